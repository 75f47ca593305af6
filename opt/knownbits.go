package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// known is what holds for the bits of a word, wherever it is used, unless it is poison.
type known struct {
	zero, one uint64
	sign      int // how many of the top bits are equal; at least 1
}

var nothingKnown = known{sign: 1}

func signBit(t *ir.Type) uint64 { return 1 << (t.Bits - 1) }

func lowBits(n int) uint64 { return 1<<n - 1 }

func exactly(t *ir.Type, x uint64) known { return known{zero: ^x, one: x}.tidy(t) }

// atMost is what is known of an unsigned number no greater than limit.
func atMost(limit uint64) known { return known{zero: ^lowBits(bits.Len64(limit))} }

// tidy cuts k to the width of t and counts known top bits as sign bits.
func (k known) tidy(t *ir.Type) known {
	k.zero, k.one = k.zero&t.Mask(), k.one&t.Mask()
	if k.zero&k.one != 0 { // only poison is both
		return nothingKnown
	}
	spare := 64 - t.Bits
	k.sign = min(t.Bits, max(1, k.sign, bits.LeadingZeros64(^(k.zero<<spare)), bits.LeadingZeros64(^(k.one<<spare))))
	return k
}

func (k known) either(other known) known {
	return known{k.zero & other.zero, k.one & other.one, min(k.sign, other.sign)}
}

func (k known) not() known                  { return known{k.one, k.zero, k.sign} }
func (k known) max(t *ir.Type) uint64       { return ^k.zero & t.Mask() }
func (k known) nonNegative(t *ir.Type) bool { return k.zero&signBit(t) != 0 }
func (k known) trailingZeros() int          { return bits.TrailingZeros64(^k.zero) }

// bitAnalysis computes known bits on demand. Asked in dominator order, it does
// constant work for each value.
type bitAnalysis struct {
	f     *ir.Function
	cache table[cachedBits]
	epoch int32
}

type cachedBits struct {
	zero, one   uint64
	sign, epoch int32
}

// knownBitsDepth bounds the search through values that are not cached. It goes less far
// from a phi, whose operands are many and mostly still to be visited.
const knownBitsDepth, phiOperandDepth, stepDepth = 6, 3, 2

// widestAnalysedPhi keeps the analyses from visiting every arm of a dispatch loop.
const widestAnalysedPhi = 16

func (a *bitAnalysis) reset(f *ir.Function) {
	a.f, a.epoch = f, 1
	a.cache.reset(f)
}

// forget must follow the removal of a poison flag: anything may have been derived from it.
func (a *bitAnalysis) forget() { a.epoch++ }

func (a *bitAnalysis) of(v *ir.Value) known { return a.search(v, knownBitsDepth) }

// refresh recomputes v, which may have been reached early, from a phi.
func (a *bitAnalysis) refresh(v *ir.Value) known {
	a.cache.at(v).epoch = 0
	return a.of(v)
}

func (a *bitAnalysis) search(v *ir.Value, depth int) known {
	if !v.Type.IsWord() {
		return nothingKnown
	}
	if v.Op == ir.OpConst {
		return exactly(v.Type, v.Imm)
	}
	if c := a.cache.get(v); c.epoch == a.epoch {
		return known{c.zero, c.one, int(c.sign)}
	}
	if depth == 0 {
		return nothingKnown
	}
	a.cache.set(v, cachedBits{sign: 1, epoch: a.epoch}) // ends cycles
	k := a.compute(v, depth-1).tidy(v.Type)
	a.cache.set(v, cachedBits{k.zero, k.one, int32(k.sign), a.epoch})
	return k
}

func (a *bitAnalysis) compute(v *ir.Value, depth int) known {
	t := v.Type
	if v.Op.IsIntBinary() || v.Op == ir.OpPtrAdd {
		return binaryBits(v, a.search(v.Arg(0), depth), a.search(v.Arg(1), depth))
	}
	switch v.Op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpPtrToInt, ir.OpIntToPtr:
		if v.Op == ir.OpTrunc && !v.Arg(0).Type.IsWord() {
			if limit, fits := a.greatest(v.Arg(0), depth); fits {
				return atMost(limit)
			}
		}
		return castBits(v, a.search(v.Arg(0), depth))
	case ir.OpSelect:
		return a.search(v.Arg(1), depth).either(a.search(v.Arg(2), depth))
	case ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax:
		x, y := a.search(v.Arg(0), depth), a.search(v.Arg(1), depth)
		k := x.either(y)
		switch v.Op {
		case ir.OpUMin:
			k.zero |= atMost(min(x.max(t), y.max(t))).zero
		case ir.OpSMax:
			k.zero |= (x.zero | y.zero) & signBit(t)
		}
		return k
	case ir.OpAbs:
		if v.Has(ir.FlagEdgePoison) {
			return known{zero: signBit(t)}
		}
	case ir.OpCtlz, ir.OpCttz, ir.OpCtpop:
		return atMost(uint64(t.Bits))
	case ir.OpPhi:
		return a.phiBits(v, depth)
	case ir.OpGlobal, ir.OpAlloca, ir.OpParam, ir.OpCall, ir.OpInvoke, ir.OpLoad:
		return a.assumedBits(v)
	}
	return nothingKnown
}

func (a *bitAnalysis) assumedBits(v *ir.Value) known {
	t := v.Type
	if t == ir.Ptr {
		low := lowBits(int(a.f.ObjectOf(v).Align))
		if v.Op == ir.OpGlobal {
			return known{zero: ^v.Imm & low, one: v.Imm & low}
		}
		return known{zero: low}
	}
	r := a.f.RangeOf(v)
	last := (r.Hi - 1) & t.Mask()
	switch {
	case r.Lo == r.Hi:
	case r.Lo <= last:
		return atMost(last)
	case t.Signed(r.Lo) <= t.Signed(last):
		return known{sign: min(exactly(t, r.Lo).sign, exactly(t, last).sign)}
	}
	return nothingKnown
}

func (a *bitAnalysis) phiBits(phi *ir.Value, depth int) known {
	if phi.NumArgs() > widestAnalysedPhi {
		return nothingKnown
	}
	k, counts := known{^uint64(0), ^uint64(0), 64}, false
	for _, x := range phi.Args() {
		switch {
		case x == phi:
		case (x.Op == ir.OpAdd || x.Op == ir.OpPtrAdd) && x.Arg(0) == phi:
			// A counter keeps the low zeros of its step, and its sign if it rises without overflow.
			step := a.search(x.Arg(1), min(depth, stepDepth))
			kept := known{zero: lowBits(step.trailingZeros()), sign: 1}
			if x.Op == ir.OpAdd && x.Has(ir.FlagNSW) && step.nonNegative(phi.Type) {
				kept.zero |= signBit(phi.Type)
			}
			k, counts = k.either(kept), true
		default:
			k = k.either(a.search(x, min(depth, phiOperandDepth)))
		}
	}
	if counts { // a zero low bit can still receive a carry from below it
		k.zero &= lowBits(k.trailingZeros()) | signBit(phi.Type)
	}
	return k
}

func castBits(v *ir.Value, x known) known {
	from := v.Arg(0).Type
	switch {
	case !from.IsWord():
		return nothingKnown
	case v.Type.Bits <= from.Bits:
		return known{x.zero, x.one, x.sign - (from.Bits - v.Type.Bits)}
	case v.Op == ir.OpSExt:
		return known{uint64(from.Signed(x.zero)), uint64(from.Signed(x.one)), x.sign + v.Type.Bits - from.Bits}
	}
	return known{zero: x.zero | ^from.Mask(), one: x.one}
}

func binaryBits(v *ir.Value, x, y known) known {
	t := v.Type
	switch v.Op {
	case ir.OpAnd:
		return known{x.zero | y.zero, x.one & y.one, min(x.sign, y.sign)}
	case ir.OpOr:
		return known{x.zero & y.zero, x.one | y.one, min(x.sign, y.sign)}
	case ir.OpXor:
		return known{x.zero&y.zero | x.one&y.one, x.zero&y.one | x.one&y.zero, min(x.sign, y.sign)}
	case ir.OpPtrAdd:
		return sumBits(x, y, 0)
	case ir.OpAdd:
		return keepSign(v, sumBits(x, y, 0), x, y)
	case ir.OpSub:
		return keepSign(v, sumBits(x, y.not(), 1), x, y.not())
	case ir.OpMul:
		k := known{zero: lowBits(min(x.trailingZeros()+y.trailingZeros(), 64)), sign: x.sign + y.sign - t.Bits - 1}
		if high, product := bits.Mul64(x.max(t), y.max(t)); high == 0 {
			k.zero |= atMost(product).zero
		}
		return keepSign(v, k, x, y)
	case ir.OpUDiv:
		return atMost(x.max(t) / max(y.one, 1))
	case ir.OpURem:
		return atMost(min(x.max(t), y.max(t)-1))
	case ir.OpSRem:
		return known{zero: x.zero & signBit(t), sign: max(x.sign, y.sign)}
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return shiftBits(v, x, y)
	}
	return nothingKnown
}

// keepSign adds that a sum or product of non-negative numbers that does not overflow is non-negative.
func keepSign(v *ir.Value, k, x, y known) known {
	if v.Has(ir.FlagNSW) {
		k.zero |= x.zero & y.zero & signBit(v.Type)
	}
	return k
}

// sumBits compares the least and the greatest possible sum: where both carry alike, so does every sum.
func sumBits(x, y known, carry uint64) known {
	least, greatest := x.one+y.one+carry, ^x.zero+^y.zero+carry
	carryKnown := ^(greatest ^ x.zero ^ y.zero) | (least ^ x.one ^ y.one)
	sure := (x.zero | x.one) & (y.zero | y.one) & carryKnown
	return known{^greatest & sure, least & sure, min(x.sign, y.sign) - 1}
}

func shiftBits(v *ir.Value, x, amount known) known {
	t := v.Type
	if amount.one >= uint64(t.Bits) {
		return nothingKnown
	}
	n, fixed := int(amount.one), amount.one == amount.max(t)
	switch {
	case v.Op == ir.OpShl && fixed:
		return keepSign(v, known{x.zero<<n | lowBits(n), x.one << n, x.sign - n}, x, x)
	case v.Op == ir.OpShl:
		return keepSign(v, known{zero: lowBits(min(x.trailingZeros()+n, 64))}, x, x)
	case v.Op == ir.OpLShr && fixed:
		return known{zero: ^(x.max(t) >> n), one: x.one >> n}
	case v.Op == ir.OpLShr:
		return atMost(x.max(t) >> n)
	case fixed:
		return known{uint64(t.Signed(x.zero) >> n), uint64(t.Signed(x.one) >> n), x.sign + n}
	}
	return known{zero: x.zero & signBit(t), sign: x.sign + n}
}
