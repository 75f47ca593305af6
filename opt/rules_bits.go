package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// demandDepth bounds how far withoutUndemanded looks.
const demandDepth = 4

// withoutUndemanded returns a simpler value that agrees with x in the demanded bits, or nil.
func (s *simplifier) withoutUndemanded(x *ir.Value, demanded uint64, depth int) *ir.Value {
	t := x.Type
	if depth == 0 || !t.IsWord() {
		return nil
	}
	demanded &= t.Mask()
	switch x.Op {
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpAdd, ir.OpSub, ir.OpMul:
		if x.Op >= ir.OpAdd && x.Op <= ir.OpMul { // carries move up
			demanded = lowBits(bits.Len64(demanded))
		}
		if kept := s.operandThatDecides(x, demanded); kept != nil {
			return kept
		}
		for i := 0; i < 2 && x.HasOneUse(); i++ {
			if simpler := s.withoutUndemanded(x.Arg(i), demanded, depth-1); simpler != nil {
				rebuilt := s.b.Binary(x.Op, x.Arg(0), x.Arg(1))
				rebuilt.SetArg(i, simpler)
				return rebuilt
			}
		}
	case ir.OpSRem: // it differs from the dividend by a multiple of the divisor
		if d := x.Arg(1); d.IsWordConst() && demanded&^lowBits(bits.TrailingZeros64(d.Imm)) == 0 {
			return x.Arg(0)
		}
	case ir.OpZExt, ir.OpSExt:
		inner := x.Arg(0)
		if demanded&^inner.Type.Mask() == 0 && inner.Op == ir.OpTrunc && inner.Arg(0).Type == t {
			return inner.Arg(0)
		}
	case ir.OpAShr, ir.OpLShr:
		if a, n := withConst(x.Arg(0), ir.OpShl); a != nil && x.Arg(1).IsInt(int64(n)) && demanded&^(t.Mask()>>n) == 0 {
			return a
		}
	}
	return nil
}

// operandThatDecides returns the operand of x that equals it in the demanded bits, or nil.
func (s *simplifier) operandThatDecides(x *ir.Value, demanded uint64) *ir.Value {
	for i := range 2 {
		kept, other := s.known(x.Arg(i)), s.known(x.Arg(1-i))
		var neutral uint64
		switch {
		case x.Op == ir.OpAnd:
			neutral = other.one | kept.zero
		case x.Op == ir.OpOr:
			neutral = other.zero | kept.one
		case x.Op == ir.OpXor, x.Op == ir.OpAdd, x.Op == ir.OpSub && i == 0:
			neutral = other.zero
		}
		if demanded&^neutral == 0 {
			return x.Arg(i)
		}
	}
	return nil
}

// simplifyBitwise has what and, or and xor share.
func (s *simplifier) simplifyBitwise(v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	if kept := s.operandThatDecides(v, v.Type.Mask()); kept != nil {
		return kept
	}
	if y.IsWordConst() {
		if a, c := withConst(x, v.Op); a != nil {
			return s.b.Binary(v.Op, a, s.binary(v.Op, y, c))
		}
		if x.Op == ir.OpZExt && x.Arg(0).Type == ir.I1 && y.Imm == 1 {
			return s.b.Cast(ir.OpZExt, s.binary(v.Op, x.Arg(0), 1), v.Type)
		}
		return nil
	}
	if w := s.byTruthTable(v); w != nil {
		return w
	}
	if x.Op != y.Op || !x.HasOneUse() || !y.HasOneUse() {
		return nil
	}
	switch x.Op {
	case ir.OpZExt:
		if x.Arg(0).Type == ir.I1 && y.Arg(0).Type == ir.I1 {
			return s.b.Cast(ir.OpZExt, s.b.Binary(v.Op, x.Arg(0), y.Arg(0)), v.Type)
		}
	case ir.OpAnd, ir.OpShl, ir.OpLShr, ir.OpAShr: // these distribute
		if x.Arg(1) == y.Arg(1) {
			return s.b.Binary(x.Op, s.b.Binary(v.Op, x.Arg(0), y.Arg(0)), x.Arg(1))
		}
	}
	return nil
}

// absorb simplifies `and` and `or` of x with something that contains x.
func (s *simplifier) absorb(v *ir.Value, dual ir.Op) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	for range 2 {
		switch {
		case x == y, y.Op == dual && otherOperand(y, x) != nil:
			return x
		case y.Op == v.Op && otherOperand(y, x) != nil:
			return y
		case asNot(y) == x && v.Op == ir.OpAnd:
			return s.f.Zero(v.Type)
		case asNot(y) == x:
			return s.f.Int(v.Type, -1)
		}
		x, y = y, x
	}
	if a, b := asNot(x), asNot(y); a != nil && b != nil && x.HasOneUse() && y.HasOneUse() {
		return s.b.Not(s.b.Binary(dual, a, b))
	}
	if v.Type == ir.I1 {
		return s.mergeComparisons(v)
	}
	return nil
}

func simplifyAnd(s *simplifier, v *ir.Value) *ir.Value {
	if w := s.simplifyBitwise(v); w != nil {
		return w
	}
	x, y := v.Arg(0), v.Arg(1)
	if !y.IsWordConst() {
		return s.absorb(v, ir.OpOr)
	}
	if simpler := s.withoutUndemanded(x, y.Imm, demandDepth); simpler != nil {
		return s.b.Binary(ir.OpAnd, simpler, y)
	}
	if a, n := withConst(x, ir.OpAShr); a != nil && x.HasOneUse() && y.Imm&^(v.Type.Mask()>>n) == 0 {
		return s.b.Binary(ir.OpAnd, s.binary(ir.OpLShr, a, n), y)
	}
	if x.Op == ir.OpSExt && y.Imm&^x.Arg(0).Type.Mask() == 0 {
		return s.b.Binary(ir.OpAnd, s.b.Cast(ir.OpZExt, x.Arg(0), v.Type), y)
	}
	return s.regroupFields(v)
}

func simplifyOr(s *simplifier, v *ir.Value) *ir.Value {
	if w := s.simplifyBitwise(v); w != nil {
		return w
	}
	if w := s.absorb(v, ir.OpAnd); w != nil {
		return w
	}
	x, y := v.Arg(0), v.Arg(1)
	if a, c := withConst(x, ir.OpAnd); a != nil {
		if b, d := withConst(y, ir.OpAnd); a == b {
			return s.binary(ir.OpAnd, a, c|d)
		}
	}
	if w := s.combineLoads(v); w != nil {
		return w
	}
	if w := s.rotation(x, y); w != nil {
		return w
	}
	if w := s.rotation(y, x); w != nil {
		return w
	}
	return s.regroupFields(v)
}

// rotation recognizes the or of a left and a right shift of one register.
func (s *simplifier) rotation(left, right *ir.Value) *ir.Value {
	t := left.Type
	if left.Op != ir.OpShl || right.Op != ir.OpLShr || left.Arg(0) != right.Arg(0) || t != ir.I32 && t != ir.I64 {
		return nil
	}
	width := uint64(t.Bits)
	unmasked := func(n *ir.Value) *ir.Value {
		if a, mask := withConst(n, ir.OpAnd); a != nil && mask == width-1 {
			return a
		}
		return n
	}
	negates := func(a, b *ir.Value) bool {
		return a.Op == ir.OpSub && a.Arg(0).IsWordConst() && a.Arg(0).Imm%width == 0 && unmasked(a.Arg(1)) == b
	}
	x, n, m := left.Arg(0), unmasked(left.Arg(1)), unmasked(right.Arg(1))
	switch {
	case n.IsWordConst() && m.IsWordConst() && n.Imm+m.Imm == width, negates(m, n):
		return s.b.Emit(ir.OpFshl, t, x, x, n)
	case negates(n, m):
		return s.b.Emit(ir.OpFshr, t, x, x, m)
	}
	return nil
}

func simplifyXor(s *simplifier, v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	switch {
	case x == y:
		return s.f.Zero(v.Type)
	case x.Op == ir.OpXor && otherOperand(x, y) != nil:
		return otherOperand(x, y)
	case y.Op == ir.OpXor && otherOperand(y, x) != nil:
		return otherOperand(y, x)
	case y.IsInt(-1) && (x.Op == ir.OpICmp || x.Op == ir.OpFCmp) && x.HasOneUse():
		inverse := s.b.Clone(x, x.Arg(0), x.Arg(1))
		inverse.Pred = x.Pred.Inverse(x.Op)
		return inverse
	}
	return s.simplifyBitwise(v)
}

func simplifyShift(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	switch {
	case x.IsZero(), y.IsZero(), v.Op == ir.OpAShr && s.known(x).sign == t.Bits:
		return x
	case v.Op == ir.OpAShr && s.known(x).nonNegative(t):
		return flagged(s.b.Binary(ir.OpLShr, x, y), v.Flags)
	case !y.IsWordConst():
		return nil
	case y.Imm >= uint64(t.Bits):
		return s.f.Poison(t)
	}
	if x.Op == ir.OpShl || x.Op == ir.OpLShr || x.Op == ir.OpAShr {
		if a, m := withConst(x, x.Op); a != nil && m < uint64(t.Bits) {
			if w := s.shiftOfShift(v, a, m, y.Imm); w != nil {
				return w
			}
		}
	}
	demanded := t.Mask() << y.Imm
	if v.Op == ir.OpShl {
		if w := s.scale(x, 1<<y.Imm); w != nil {
			return w
		}
		demanded = t.Mask() >> y.Imm
	}
	if simpler := s.withoutUndemanded(x, demanded, demandDepth); simpler != nil {
		return s.b.Binary(v.Op, simpler, y)
	}
	if counted := countedInParallel(v); counted != nil {
		return s.b.Emit(ir.OpCtpop, t, counted)
	}
	return s.regroupFields(v)
}

// shiftOfShift simplifies v, a shift by n of a shift of a by m.
func (s *simplifier) shiftOfShift(v, a *ir.Value, m, n uint64) *ir.Value {
	t, x := v.Type, v.Arg(0)
	// net shifts a by the difference of the amounts, in the direction of the longer.
	net := func() *ir.Value {
		if m > n {
			return s.binary(x.Op, a, m-n)
		}
		return s.binary(v.Op, a, n-m)
	}
	k := s.known(a)
	switch {
	case x.Op == v.Op && m+n < uint64(t.Bits):
		return flagged(s.binary(v.Op, a, m+n), v.Flags&x.Flags)
	case x.Op == v.Op && v.Op == ir.OpAShr:
		return s.binary(v.Op, a, uint64(t.Bits-1))
	case x.Op == v.Op:
		return s.f.Zero(t)
	case v.Op == ir.OpShl && (x.Has(ir.FlagExact) || k.trailingZeros() >= int(m)),
		v.Op == ir.OpLShr && x.Op == ir.OpShl && (x.Has(ir.FlagNUW) || k.max(t) <= t.Mask()>>m),
		v.Op == ir.OpAShr && x.Op == ir.OpShl && (x.Has(ir.FlagNSW) || k.sign > int(m)):
		return net() // the first shift lost nothing
	case v.Op == ir.OpShl && m == n:
		return s.binary(ir.OpAnd, a, t.Mask()<<n)
	case v.Op == ir.OpLShr && x.Op == ir.OpShl && m == n:
		return s.binary(ir.OpAnd, a, t.Mask()>>n)
	case v.Op == ir.OpAShr && x.Op == ir.OpShl && m == n && x.HasOneUse():
		if kept := t.Bits - int(n); kept == 8 || kept == 16 || kept == 32 {
			return s.b.Cast(ir.OpSExt, s.b.Cast(ir.OpTrunc, a, ir.Int(kept)), t)
		}
	case v.Op == ir.OpLShr && x.Op == ir.OpAShr && n == uint64(t.Bits-1):
		return s.binary(ir.OpLShr, a, n)
	}
	return nil
}

func isBitwise(v *ir.Value) bool { return v.Op == ir.OpAnd || v.Op == ir.OpOr || v.Op == ir.OpXor }

// byTruthTable makes one operation of two bitwise ones on the same operands and a third, or a difference, of those.
//
//	(a | b) - (a & b)   =>   a ^ b
func (s *simplifier) byTruthTable(v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	if !isBitwise(x) || !isBitwise(y) || otherOperand(y, x.Arg(0)) != x.Arg(1) {
		return nil
	}
	apply := func(op ir.Op, p, q int) int {
		return [...]int{ir.OpAnd: p & q, ir.OpOr: p | q, ir.OpXor: p ^ q, ir.OpSub: p ^ q}[op]
	}
	const a, b = 0b1100, 0b1010 // the four ways that a bit of each can be
	p, q := apply(x.Op, a, b), apply(y.Op, a, b)
	for _, op := range [...]ir.Op{ir.OpAnd, ir.OpOr, ir.OpXor} {
		if apply(v.Op, p, q) == apply(op, a, b) && (v.Op != ir.OpSub || q&^p == 0) { // nothing is borrowed
			return s.b.Binary(op, x.Arg(0), x.Arg(1))
		}
	}
	return nil
}

// simplifyLeadingZeros measures a word that is not zero, instead of its half.
func simplifyLeadingZeros(s *simplifier, v *ir.Value) *ir.Value {
	if x, n := withConst(v.Arg(0), ir.OpLShr); n == 1 && v.Type.Bits > 1 && s.facts.bounds(x).umin > 0 {
		return s.b.BinaryInt(ir.OpAdd, s.b.Emit(v.Op, v.Type, x), 1)
	}
	return nil
}

// simplifyPopulation counts a word that is not zero, instead of the word without its lowest bit.
func simplifyPopulation(s *simplifier, v *ir.Value) *ir.Value {
	for i := 0; i < 2 && v.Arg(0).Op == ir.OpAnd; i++ {
		x, less := v.Arg(0).Arg(i), v.Arg(0).Arg(1-i)
		if a, c := withConst(less, ir.OpAdd); a == x && c == v.Type.Mask() && s.facts.bounds(x).umin > 0 {
			return s.b.BinaryInt(ir.OpAdd, s.b.Emit(v.Op, v.Type, x), -1)
		}
	}
	return nil
}
