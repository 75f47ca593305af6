package opt

import "github.com/irwasm/irwasm/ir"

// addends reads a tree of sums, differences and constant multiples as a constant plus multiples of some values.
type addends struct {
	values   [8]*ir.Value
	factors  [8]uint64
	count    int // may pass the room in values
	constant uint64
	spent    int  // operations in the tree
	repeats  bool // a value has come up twice
}

// addendDepth reaches through a sum of as many terms as there is room for.
const addendDepth = 7

// collectTerms builds such a tree anew if a value comes up in it twice, and that is no longer.
//
//	(a + 3*b) - (b + a)   =>   2*b
func (s *simplifier) collectTerms(v *ir.Value) *ir.Value {
	var sum addends
	if sum.open(v, 1, addendDepth); !sum.repeats || sum.count > len(sum.values) {
		return nil
	}
	t := v.Type
	cost := btoi(sum.constant&t.Mask() != 0) - 1
	for _, factor := range sum.factors[:sum.count] {
		if factor &= t.Mask(); factor != 0 {
			cost += 1 + btoi(factor != 1 && factor != t.Mask())
		}
	}
	if cost > sum.spent {
		return nil
	}
	whole := s.f.Zero(t)
	for i, x := range sum.values[:sum.count] {
		whole = s.b.Binary(ir.OpAdd, whole, s.binary(ir.OpMul, x, sum.factors[i]))
	}
	return s.binary(ir.OpAdd, whole, sum.constant)
}

// add takes in a multiple of x, an operand in the given block. What a loop has had hoisted stays whole.
func (a *addends) add(x *ir.Value, factor uint64, b *ir.Block, depth int) {
	if x.IsWordConst() {
		a.constant += factor * x.Imm
		return
	}
	if depth > 0 && x.Block == b && x.HasOneUse() && a.count <= len(a.values) && a.open(x, factor, depth-1) {
		return
	}
	for i := range min(a.count, len(a.values)) {
		if a.values[i] == x {
			a.factors[i], a.repeats = a.factors[i]+factor, true
			return
		}
	}
	if a.count++; a.count <= len(a.values) {
		a.values[a.count-1], a.factors[a.count-1] = x, factor
	}
}

// open is add for the operands of x. It reports false, having done nothing, if x is no part of a sum.
func (a *addends) open(x *ir.Value, factor uint64, depth int) bool {
	switch inner, c := asMultiple(x); {
	case inner != x:
		a.add(inner, factor*c, x.Block, depth)
	case x.Op == ir.OpAdd:
		a.add(x.Arg(0), factor, x.Block, depth)
		a.add(x.Arg(1), factor, x.Block, depth)
	case x.Op == ir.OpSub:
		a.add(x.Arg(0), factor, x.Block, depth)
		a.add(x.Arg(1), -factor, x.Block, depth)
	default:
		return false
	}
	a.spent++
	return true
}

// asConditionalStep matches `cond ? base + step : base` for a constant step, however it is spelled.
func asConditionalStep(v *ir.Value) (cond, base *ir.Value, step uint64) {
	if v.Op == ir.OpSelect {
		if a, c := withConst(v.Arg(1), ir.OpAdd); a == v.Arg(2) {
			return v.Arg(0), a, c
		}
		return nil, nil, 0
	}
	for i := range 2 {
		switch x := v.Arg(i); {
		case x.Op == ir.OpSExt && x.Arg(0).Type == ir.I1:
			return x.Arg(0), v.Arg(1 - i), v.Type.Mask()
		case x.Op == ir.OpSelect && x.Arg(1).IsWordConst() && x.Arg(2).IsZero():
			return x.Arg(0), v.Arg(1 - i), x.Arg(1).Imm
		}
	}
	return nil, nil, 0
}

// roundDown recognizes a select or sum that corrects a division by a power of two to round down.
//
//	r = x % 8; r < 0 ? r + 8 : r   =>   x & 7
func (s *simplifier) roundDown(v *ir.Value) *ir.Value {
	cond, base, step := asConditionalStep(v)
	if cond == nil {
		return nil
	}
	t := v.Type
	remainder, bound := withConst(cond, ir.OpICmp)
	if remainder == nil || (cond.Pred != ir.SLT || bound != 0) && (cond.Pred != ir.UGT || bound != signBit(t)) {
		return nil
	}
	switch x, d := withConst(remainder, ir.OpSRem); {
	case !isPowerOfTwo(d) || d == signBit(t):
	case base == remainder && step == d:
		return s.binary(ir.OpAnd, x, d-1)
	case base.Op == ir.OpSDiv && base.Arg(0) == x && base.Arg(1) == remainder.Arg(1) && step == t.Mask():
		return s.binary(ir.OpAShr, x, uint64(exactly(t, d).trailingZeros()))
	}
	return nil
}
