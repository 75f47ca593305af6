package opt

import (
	"math"
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A bundle is one scalar operation in each lane of a vector that is yet to be made. Both vectorizers
// describe what they want as bundles, and a widener chooses how wide the lanes have to be.
type bundle struct {
	op    ir.Op // OpInvalid for a leaf
	t     *ir.Type
	pred  ir.Pred
	flags ir.Flags
	args  []*bundle

	// A leaf is a vector, or a scalar for each lane, or one for all of them.
	vector  *ir.Value
	scalars []*ir.Value

	invariant bool
	lo, hi    int64 // bound an integer, read as signed
	born      int   // the width of the widest vector that it is computed from
	made      [4]*ir.Value
}

// isLane reports whether wasm has vectors of t, or masks.
func isLane(t *ir.Type) bool {
	return t == ir.I1 || t == ir.I8 || t == ir.I16 || t == ir.I32 || t == ir.I64 || isHardFloat(t) || t == ir.Ptr
}

func (b *bundle) isNumber() bool { return b.t.IsInt() && b.t != ir.I1 }

func (b *bundle) unbounded() *bundle {
	b.lo, b.hi = math.MinInt64>>(64-b.t.Bits), math.MaxInt64>>(64-b.t.Bits)
	return b
}

func vectorBundle(v *ir.Value) *bundle {
	return (&bundle{t: v.Type.Elem, vector: v, born: v.Type.Elem.Bits}).unbounded()
}

func (w *widener) scalarBundle(invariant bool, scalars ...*ir.Value) *bundle {
	if !slices.ContainsFunc(scalars, func(x *ir.Value) bool { return x != scalars[0] }) {
		scalars = scalars[:1]
	}
	b := &bundle{t: scalars[0].Type, scalars: scalars, invariant: invariant, lo: math.MaxInt64, hi: math.MinInt64}
	for i := 0; i < len(scalars) && b.t.IsInt(); i++ {
		r := intervalOfBits(b.t, w.bits.of(scalars[i]))
		b.lo, b.hi = min(b.lo, r.smin), max(b.hi, r.smax)
	}
	return b
}

func (w *widener) constant(t *ir.Type, n int64) *bundle { return w.scalarBundle(true, w.f.Int(t, n)) }

// constant returns the number that is in every lane.
func (b *bundle) constant() (n int64, ok bool) {
	if len(b.scalars) != 1 || !b.scalars[0].IsWordConst() {
		return 0, false
	}
	return b.scalars[0].Int(), true
}

// like returns the bundle for the operation of v, or nil if vectors have no good way to do it.
func (w *widener) like(v *ir.Value, args ...*bundle) *bundle {
	if len(args) == 0 || !isLane(v.Type) || slices.ContainsFunc(args, func(b *bundle) bool { return b == nil }) {
		return nil
	}
	switch v.Op {
	case ir.OpUDiv, ir.OpSDiv:
		return w.quotient(args[0], args[1], v.Op == ir.OpSDiv)
	case ir.OpURem, ir.OpSRem:
		if q := w.quotient(args[0], args[1], v.Op == ir.OpSRem); q != nil {
			return combine(ir.OpSub, v.Type, args[0], combine(ir.OpMul, v.Type, q, args[1]))
		}
	}
	if !hasVectorForm(v, args) {
		return nil
	}
	b := combine(v.Op, v.Type, args...)
	b.pred = v.Pred
	return b
}

// quotient divides by a constant: a small number by its reciprocal, or any by a power of two.
func (w *widener) quotient(x, y *bundle, signed bool) *bundle {
	n, _ := y.constant()
	shifted := func(op ir.Op, x *bundle, by int) *bundle { return combine(op, x.t, x, w.constant(x.t, int64(by))) }
	switch factor, shift, ok := reciprocal(x.hi, n); {
	case n <= 1:
	case isPowerOfTwo(uint64(n)) && signed && x.lo < 0:
		bias := combine(ir.OpAnd, x.t, shifted(ir.OpAShr, x, x.t.Bits-1), w.constant(x.t, n-1))
		return shifted(ir.OpAShr, combine(ir.OpAdd, x.t, x, bias), bits.TrailingZeros64(uint64(n)))
	case ok && x.lo >= 0 && x.t == ir.I32:
		return shifted(ir.OpLShr, combine(ir.OpMul, x.t, x, w.constant(x.t, factor)), shift)
	}
	return nil
}

// reciprocal returns a factor and a shift that divide the numbers up to most by n, within 32 bits.
func reciprocal(most, n int64) (factor int64, shift int, ok bool) {
	for ; 1 < n && n < 1<<31 && most < 1<<31 && shift < 32; shift++ {
		factor = (1<<shift + n - 1) / n
		if (factor*n-1<<shift)*most < 1<<shift {
			return factor, shift, factor*most < 1<<32
		}
	}
	return 0, 0, false
}

func combine(op ir.Op, t *ir.Type, args ...*bundle) *bundle {
	b := &bundle{op: op, t: t, args: args, invariant: true}
	for i, x := range args {
		if b.invariant = b.invariant && x.invariant; op != ir.OpSelect || i > 0 || t == ir.I1 {
			b.born = max(b.born, x.born)
		}
	}
	if b.unbounded().isNumber() {
		b.born = min(b.born, t.Bits)
		if lo, hi, ok := b.bounds(); ok && b.lo <= lo && hi <= b.hi {
			b.lo, b.hi = lo, hi
		}
	}
	return b
}

// bounds returns what b would lie between if it could not wrap.
func (b *bundle) bounds() (lo, hi int64, ok bool) {
	x, y := b.args[0], b.args[len(b.args)-1]
	if b.op == ir.OpSelect {
		x = b.args[1]
	}
	if x.t == ir.I1 && b.op == ir.OpZExt {
		return 0, 1, true
	}
	n, isConstant := y.constant()
	small := x.t.IsInt() && x.fits(32, true) && y.fits(32, true)
	natural := x.lo >= 0 && y.lo >= 0
	switch shifts := isConstant && 0 <= n && n < 32; b.op {
	case ir.OpSExt, ir.OpTrunc:
		return x.lo, x.hi, true
	case ir.OpZExt:
		if x.lo < 0 {
			return 0, int64(x.t.Mask()), true
		}
		return x.lo, x.hi, true
	case ir.OpAdd:
		return x.lo + y.lo, x.hi + y.hi, small
	case ir.OpSub:
		return x.lo - y.hi, x.hi - y.lo, small
	case ir.OpMul:
		corners := []int64{x.lo * y.lo, x.lo * y.hi, x.hi * y.lo, x.hi * y.hi}
		return slices.Min(corners), slices.Max(corners), small
	case ir.OpShl:
		return x.lo << (n & 31), x.hi << (n & 31), small && shifts
	case ir.OpLShr:
		if x.lo < 0 {
			return 0, int64(x.t.Mask() >> (n & 31)), shifts && n > 0
		}
		fallthrough
	case ir.OpAShr:
		return x.lo >> (n & 31), x.hi >> (n & 31), shifts
	case ir.OpAnd:
		if x.lo < 0 || y.lo >= 0 && y.hi < x.hi {
			x = y
		}
		return 0, x.hi, x.lo >= 0
	case ir.OpOr, ir.OpXor:
		return 0, int64(atMost(uint64(x.hi | y.hi)).max(b.t)), natural
	case ir.OpSMin, ir.OpUMin:
		return min(x.lo, y.lo), min(x.hi, y.hi), natural || b.op == ir.OpSMin
	case ir.OpSMax, ir.OpUMax:
		return max(x.lo, y.lo), max(x.hi, y.hi), natural || b.op == ir.OpSMax
	case ir.OpSelect:
		return min(x.lo, y.lo), max(x.hi, y.hi), true
	case ir.OpAbs:
		return 0, max(-x.lo, x.hi), small
	}
	return 0, 0, false
}

// fits reports whether extending the low bits of b gives all of it.
func (b *bundle) fits(bits int, signed bool) bool {
	if signed {
		return bits == 64 || -1<<(bits-1) <= b.lo && b.hi < 1<<(bits-1)
	}
	return bits >= b.t.Bits || b.lo >= 0 && b.hi < 1<<bits
}

// narrowest returns the least width of lane, from least up, that all the bundles fit.
func narrowest(least int, signed bool, bundles ...*bundle) int {
	bits := max(least, 8)
	for _, b := range bundles {
		for !b.fits(bits, signed) {
			bits *= 2
		}
	}
	return min(bits, bundles[0].t.Bits)
}

// natural returns the width at which all of b is best computed.
func (b *bundle) natural() int { return narrowest(b.born, b.lo < 0, b) }
