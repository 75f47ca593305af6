package opt

import "github.com/irwasm/irwasm/ir"

func simplifyICmp(s *simplifier, v *ir.Value) *ir.Value {
	p, x, y := v.Pred, v.Arg(0), v.Arg(1)
	switch {
	case x.IsConstant() && !y.IsConstant(), x.Op == ir.OpConst && y.Op == ir.OpGlobal:
		return s.b.ICmp(p.Swapped(), y, x)
	case !x.Type.IsWord():
		return nil
	}
	possible := s.facts.possible(p, x, y)
	if result, ok := decide(p, possible); ok {
		return s.f.Bool(result)
	}
	if x.Op == ir.OpSelect && y.IsWordConst() {
		if w := s.compareThreeWay(p, x, y.Imm); w != nil {
			return w
		}
		if w := s.compareSelect(p, x, y); w != nil {
			return w
		}
	}
	if x.Type == ir.Ptr {
		return s.comparePointers(p, x, y)
	}
	if y.IsWordConst() {
		return s.compareWithConstant(p, x, y.Imm, possible)
	}
	switch {
	case x.Type == ir.I1 && p == ir.ULT:
		return s.b.Binary(ir.OpAnd, s.b.Not(x), y)
	case x.Type == ir.I1 && p == ir.UGT:
		return s.b.Binary(ir.OpAnd, x, s.b.Not(y))
	case p.IsEquality() && x.Op == ir.OpUDiv && x.HasOneUse() && x.Type == ir.I32 && x.Arg(0).Op == ir.OpMul &&
		otherOperand(x.Arg(0), x.Arg(1)) == y: // a * y / a asks whether the product has wrapped
		product := s.b.Binary(ir.OpMul, s.b.Cast(ir.OpZExt, x.Arg(1), ir.I64), s.b.Cast(ir.OpZExt, y, ir.I64))
		return s.compare(p, s.binary(ir.OpLShr, product, 32), 0)
	case x.Op == ir.OpPtrToInt && y.Op == ir.OpPtrToInt && x.Type == ir.I32:
		return s.b.ICmp(p, x.Arg(0), y.Arg(0))
	case isExtension(x) && x.Op == y.Op && x.Arg(0).Type == y.Arg(0).Type && narrowsComparison(x):
		if x.Op == ir.OpZExt {
			p &^= ir.PredSigned
		}
		return s.b.ICmp(p, x.Arg(0), y.Arg(0))
	case x.Op == ir.OpAdd && otherOperand(x, y) != nil && addKeepsOrder(p, x):
		return s.compare(p, otherOperand(x, y), 0)
	case y.Op == ir.OpAdd && otherOperand(y, x) != nil && addKeepsOrder(p, y):
		return s.compare(p.Swapped(), otherOperand(y, x), 0)
	case x.Op == ir.OpAdd && y.Op == ir.OpAdd && x.Arg(1) == y.Arg(1) && addKeepsOrder(p, x) &&
		addKeepsOrder(p, y) && x.HasOneUse():
		return s.b.ICmp(p, x.Arg(0), y.Arg(0))
	}
	return nil
}

// narrowsComparison reports whether it pays to compare the operand of an extension instead.
// A narrow integer has to be extended for the comparison anyway.
func narrowsComparison(extension *ir.Value) bool {
	inner := extension.Arg(0)
	return inner.Type == ir.I1 || extension.Type.Bits > 32 ||
		extension.HasOneUse() && (inner.Op == ir.OpPhi || inner.Op.IsIntBinary())
}

// addKeepsOrder reports whether a sum or difference does not wrap in the way that p would notice.
func addKeepsOrder(p ir.Pred, sum *ir.Value) bool {
	return p.IsEquality() || p.IsSigned() && sum.Has(ir.FlagNSW) || !p.IsSigned() && sum.Has(ir.FlagNUW)
}

func (s *simplifier) compareWithConstant(p ir.Pred, x *ir.Value, c uint64, possible ir.Pred) *ir.Value {
	t := x.Type
	if w := s.compareThreeWay(p, x, c); w != nil {
		return w
	}
	if !p.IsEquality() {
		// The extremes were decided already, so c can move by one.
		switch p & possible &^ ir.PredSigned {
		case ir.EQ:
			return s.compare(ir.EQ, x, c)
		case possible &^ ir.EQ:
			return s.compare(ir.NE, x, c)
		}
		switch {
		case p&ir.EQ != 0 && p&ir.PredLess != 0:
			return s.compare(p&^ir.EQ, x, c+1)
		case p&ir.EQ != 0:
			return s.compare(p&^ir.EQ, x, c-1)
		case c == 1 && (p == ir.ULT || p == ir.SLT && s.known(x).nonNegative(t)):
			return s.compare(ir.EQ, x, 0)
		}
	}
	switch {
	case t == ir.I1 && p.IsEquality():
		if (p == ir.EQ) == (c == 1) {
			return x
		}
		return s.b.Not(x)
	case isExtension(x) && narrowsComparison(x):
		return s.compareExtended(p, x, c)
	case x.Op == ir.OpPtrToInt && t == ir.I32 && c == 0:
		return s.compare(p, x.Arg(0), 0)
	case x.Op == ir.OpSub && c == 0 && (p.IsEquality() || p.IsSigned() && x.Has(ir.FlagNSW)) && x.HasOneUse():
		return s.b.ICmp(p, x.Arg(0), x.Arg(1))
	case p.IsEquality():
		return s.equalsConstant(p, x, c)
	}
	if a, n := withConst(x, ir.OpLShr); a != nil && x.HasOneUse() && !p.IsSigned() && n < uint64(t.Bits) &&
		c <= t.Mask()>>n && c<<n < shortConstants {
		if p == ir.UGT {
			return s.compare(p, a, c<<n|lowBits(int(n)))
		}
		return s.compare(p, a, c<<n)
	}
	if a, d := withConst(x, ir.OpUDiv); a != nil && d != 0 && p == ir.ULT && c <= t.Mask()/d {
		return s.compare(p, a, c*d)
	}
	if a, addend := withConst(x, ir.OpAdd); a != nil && x.HasOneUse() && addKeepsOrder(p, x) {
		moved := (c - addend) & t.Mask()
		if p.IsSigned() && (c^addend)&(c^moved)&signBit(t) == 0 || !p.IsSigned() && c >= addend {
			return s.compare(p, a, moved)
		}
	}
	return nil
}

func (s *simplifier) compareExtended(p ir.Pred, x *ir.Value, c uint64) *ir.Value {
	narrow := x.Arg(0)
	fits := c <= narrow.Type.Mask()
	if x.Op == ir.OpSExt {
		fits = narrow.Type.Signed(c) == x.Type.Signed(c)
	} else {
		p &^= ir.PredSigned
	}
	if !fits {
		return nil
	}
	return s.compare(p, narrow, c)
}

// shortConstants is the bound below which a constant takes at most two bytes of code.
const shortConstants = 1 << 13

func (s *simplifier) equalsConstant(p ir.Pred, x *ir.Value, c uint64) *ir.Value {
	if k := s.known(x); c != 0 && k.max(x.Type) == c && isPowerOfTwo(c) {
		return s.compare(p.Inverse(ir.OpICmp), x, 0)
	}
	if a, n := withConst(x, ir.OpLShr); a != nil && c == 0 && n == uint64(x.Type.Bits-1) {
		return compareSign(&s.b, p, a)
	}
	if !x.HasOneUse() {
		return nil
	}
	if x.Op == ir.OpBswap {
		return s.b.ICmp(p, x.Arg(0), s.b.Emit(x.Op, x.Type, s.f.Const(x.Type, c)))
	}
	if x.Op == ir.OpXor && c == 0 {
		return s.b.ICmp(p, x.Arg(0), x.Arg(1))
	}
	if !x.Op.IsIntBinary() || !x.Arg(1).IsWordConst() {
		return nil
	}
	a, k := x.Arg(0), x.Arg(1).Imm
	switch op := x.Op; {
	case op == ir.OpAdd:
		return s.compare(p, a, c-k)
	case op == ir.OpXor:
		return s.compare(p, a, c^k)
	case c != 0:
		return nil
	case x.Has(ir.FlagExact), (op == ir.OpShl || op == ir.OpMul && k != 0) && x.Flags&noWrap != 0:
		return s.compare(p, a, 0)
	case op == ir.OpSRem && isPowerOfTwo(k):
		return s.compare(p, s.binary(ir.OpAnd, a, k-1), 0)
	case op == ir.OpAnd && k == signBit(x.Type):
		return compareSign(&s.b, p, a)
	case op == ir.OpAnd && a.HasOneUse():
		if shifted, n := withConst(a, ir.OpLShr); shifted != nil && n < uint64(x.Type.Bits) && k<<n < shortConstants {
			return s.compare(p, s.binary(ir.OpAnd, shifted, k<<n), 0)
		}
	}
	return nil
}

// compareSign inserts the test of whether the top bit of x equals, or differs from, zero.
func compareSign(b *ir.Builder, p ir.Pred, x *ir.Value) *ir.Value {
	if p == ir.NE {
		return b.ICmp(ir.SLT, x, b.Func.Zero(x.Type))
	}
	return b.ICmp(ir.SGE, x, b.Func.Zero(x.Type))
}

func (s *simplifier) comparePointers(p ir.Pred, x, y *ir.Value) *ir.Value {
	if x.Op == ir.OpIntToPtr && x.Arg(0).Type == ir.I32 && y.IsWordConst() {
		return s.compare(p, x.Arg(0), y.Imm)
	}
	xBase, xOffset := splitOffset(s.f, x)
	yBase, yOffset := splitOffset(s.f, y)
	if xBase == yBase {
		inBounds := func(v *ir.Value) bool { return v == xBase || v.Has(ir.FlagInBounds) && v.Arg(0) == xBase }
		if p.IsEquality() || !p.IsSigned() && inBounds(x) && inBounds(y) {
			return s.f.Bool(p&outcomesOf(xOffset, xOffset, yOffset, yOffset) != 0)
		}
		return nil
	}
	if !p.IsEquality() {
		return nil
	}
	switch {
	case s.hasOwnAddress(xBase, xOffset) && s.hasOwnAddress(yBase, yOffset) &&
		(xBase.Op == ir.OpGlobal || yBase.Op == ir.OpGlobal):
		return s.f.Bool(p == ir.NE)
	case x.Op == ir.OpPtrAdd && x.Has(ir.FlagInBounds) && y.IsZero() && !s.f.Attrs.Has(ir.NullIsValid):
		return s.b.ICmp(p, x.Arg(0), y)
	case y.IsZero() && !s.f.Attrs.Has(ir.NullIsValid) && s.isAccessedAbove(x, true):
		return s.f.Bool(p == ir.NE)
	case x.Op == ir.OpPtrAdd && x.Arg(0) == y:
		return s.compare(p, x.Arg(1), 0)
	case y.Op == ir.OpPtrAdd && y.Arg(0) == x:
		return s.compare(p, y.Arg(1), 0)
	}
	return nil
}

// isAccessedAbove reports whether one of the first uses of p, or of an address within
// its object, is a load or store that must have happened before the present instruction.
func (s *simplifier) isAccessedAbove(p *ir.Value, throughFields bool) bool {
	here, uses := s.b.Block(), 0
	for u := range p.Uses() {
		switch v := u.User(); {
		case uses == 2*nearby:
			return false
		case u.Index() != 0:
		case v.Op == ir.OpPtrAdd && throughFields && v.Has(ir.FlagInBounds) && s.isAccessedAbove(v, false),
			(v.Op == ir.OpLoad || v.Op == ir.OpStore) && !isVolatile(v) && accessSize(v) > 0 &&
				v.Block != here && s.facts.dom.Dominates(v.Block, here):
			return true
		}
		uses++
	}
	return false
}

// hasOwnAddress reports whether the pointer is inside an object that shares its place with no global.
// Two allocas may share one, if their lifetimes are apart.
func (s *simplifier) hasOwnAddress(base *ir.Value, offset int64) bool {
	o := s.f.ObjectOf(base)
	if g := base.Global(); g != nil && (g.UnnamedAddr || g.Func != nil) {
		return o.Identified && !g.UnnamedAddr && offset == 0
	}
	return o.Identified && o.Whole && 0 <= offset && offset < o.Size
}

// asArc reads a condition as a test of whether a word lies in an arc.
func asArc(cond *ir.Value) (x *ir.Value, a arc, ok bool) {
	x, c := withConst(cond, ir.OpICmp)
	if x == nil || !x.Type.IsInt() {
		return nil, arc{}, false
	}
	a, ok = arcOf(x.Type, cond.Pred, c)
	if inner, addend := withConst(x, ir.OpAdd); inner != nil {
		x, a = inner, a.plus(x.Type, -addend)
	}
	return x, a, ok
}

// testArc inserts the one comparison that tells whether x lies in a.
func testArc(b *ir.Builder, x *ir.Value, a arc) *ir.Value {
	t := x.Type
	compare := func(p ir.Pred, x *ir.Value, c uint64) *ir.Value { return b.ICmp(p, x, b.Func.Const(t, c)) }
	switch outside := a.complement(t); {
	case a.first == a.last:
		return compare(ir.EQ, x, a.first)
	case outside.first == outside.last:
		return compare(ir.NE, x, outside.first)
	case a.last == t.Mask():
		return compare(ir.UGE, x, a.first)
	case a.first == signBit(t):
		return compare(ir.SLE, x, a.last)
	case outside.first == signBit(t):
		return compare(ir.SGE, x, a.first)
	case a.first > a.last:
		return compare(ir.UGT, b.BinaryInt(ir.OpAdd, x, -int64(outside.first)), outside.last-outside.first)
	}
	return compare(ir.ULE, b.BinaryInt(ir.OpAdd, x, -int64(a.first)), a.last-a.first)
}

// mergeComparisons makes one comparison of the `and` or `or` of two on the same operands.
func (s *simplifier) mergeComparisons(v *ir.Value) *ir.Value {
	op, first, second := asLogic(v)
	if op == ir.OpInvalid || first.Op != second.Op || first.Op != ir.OpICmp && first.Op != ir.OpFCmp {
		return nil
	}
	if first.Arg(0) == second.Arg(0) && first.Arg(1) == second.Arg(1) {
		return s.mergePredicates(op, first, second)
	}
	if w := s.mergeFieldTests(op, first, second); w != nil {
		return w
	}
	x, a, ok := asArc(first)
	y, b, alsoOK := asArc(second)
	if !ok || !alsoOK || x != y {
		return nil
	}
	t := x.Type
	if op == ir.OpOr {
		a, b = a.complement(t), b.complement(t)
	}
	both, empty, ok := a.intersect(t, b)
	switch {
	case !ok:
		return nil
	case empty:
		return s.f.Bool(op == ir.OpOr)
	case op == ir.OpOr:
		both = both.complement(t)
	}
	return testArc(&s.b, x, both)
}

func (s *simplifier) mergePredicates(op ir.Op, first, second *ir.Value) *ir.Value {
	p, q := first.Pred, second.Pred
	all, signed := anyOutcome|ir.PredUnordered, (p|q)&ir.PredSigned
	if first.Op == ir.OpICmp {
		if all = anyOutcome; p.IsSigned() != q.IsSigned() && !p.IsEquality() && !q.IsEquality() {
			return nil
		}
	}
	merged := p & q & all
	if op == ir.OpOr {
		merged = (p | q) & all
	}
	if result, ok := decide(merged, all); ok {
		return s.f.Bool(result)
	}
	if !merged.IsEquality() {
		merged |= signed
	}
	w := s.b.Emit(first.Op, ir.I1, first.Arg(0), first.Arg(1))
	w.Pred = merged
	return w
}
