package legalize

import (
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A limb is multiplied and divided in halves, whose products fit in an i64.
const halfBits = limbBits / 2

func (l *lowering) halves(x *ir.Value) (low, high *ir.Value) {
	return l.and(x, l.f.Const(ir.I64, 1<<halfBits-1)), l.lshr(x, halfBits)
}

// mulHigh returns the upper limb of the product of two limbs.
func (l *lowering) mulHigh(x, y *ir.Value) *ir.Value {
	x0, x1 := l.halves(x)
	y0, y1 := l.halves(y)
	if x1.IsZero() && y1.IsZero() {
		return x1
	}
	middle, carry := l.halves(l.add(l.mul(x1, y0), l.lshr(l.mul(x0, y0), halfBits)))
	second := l.lshr(l.add(l.mul(x0, y1), middle), halfBits)
	return l.add(l.add(l.mul(x1, y1), carry), second)
}

// mulAdd returns x*y + a + b, which always fits in two limbs.
func (l *lowering) mulAdd(x, y, a, b *ir.Value) (low, high *ir.Value) {
	low, first := l.addWithCarry(l.mul(x, y), a)
	low, second := l.addWithCarry(low, b)
	return low, l.add(l.add(l.mulHigh(x, y), l.zext(first, ir.I64)), l.zext(second, ir.I64))
}

// maxInlineProducts lets the full product of two i256 be written out, at about
// 25 instructions for each pair of limbs. Anything longer is a loop.
const maxInlineProducts = 16

// wideMul is schoolbook multiplication.
func (l *lowering) wideMul(v *ir.Value) *ir.Value {
	x, y := l.parts(v.Arg(0)), l.parts(v.Arg(1))
	usedX, usedY := limbCount(l.significantBits(v.Arg(0))), limbCount(l.significantBits(v.Arg(1)))
	if usedX*usedY > maxInlineProducts {
		return l.fromLimbs(v.Type, l.mulInLoops(x[:usedX], y))
	}
	zero := l.f.Zero(ir.I64)
	product := slices.Repeat([]*ir.Value{zero}, len(x))
	for i := range usedX {
		carry := zero
		for j := range min(usedY+1, len(product)-i) {
			product[i+j], carry = l.mulAdd(x[i], y[j], product[i+j], carry)
		}
	}
	return l.fromLimbs(v.Type, product)
}

// mulInLoops returns as many limbs of the product as y has, which is no fewer than x.
func (l *lowering) mulInLoops(x, y []*ir.Value) []*ir.Value {
	n, zero := len(y), l.f.Zero(ir.I64)
	product := slices.Repeat([]*ir.Value{zero}, n)
	l.storeInScratch(slices.Concat(product, y, x))
	address := func(array int, i *ir.Value) *ir.Value {
		return l.b.Field(l.element(l.scratch.slot, ir.I64, i), int64(array*n)*limbBytes)
	}
	load := func(p *ir.Value) *ir.Value { return l.load(ir.I64, p, slotAlign, 0) }
	l.repeat(l.i32(len(x)), nil, func(i *ir.Value) {
		factor, carry := load(address(2, i)), []*ir.Value{zero}
		l.repeat(l.sub(l.i32(n), i), carry, func(j *ir.Value) {
			p := address(0, l.add(i, j))
			low, high := l.mulAdd(factor, load(address(1, j)), load(p), carry[0])
			l.store(p, low, slotAlign, 0)
			carry[0] = high
		})
	})
	for i := range product {
		product[i] = load(address(0, l.i32(i)))
	}
	return product
}

var divisionHelpers = map[ir.Op]string{
	ir.OpUDiv: "__udivti3", ir.OpSDiv: "__divti3", ir.OpURem: "__umodti3", ir.OpSRem: "__modti3",
}

func (l *lowering) wideDivide(v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	wantsQuotient := v.Op == ir.OpUDiv || v.Op == ir.OpSDiv
	unsignedOp := pick(wantsQuotient, ir.OpUDiv, ir.OpURem)
	width := max(l.significantBits(x), l.significantBits(y))
	signed := v.Op != unsignedOp && width == t.Bits
	switch narrow, helper := registerFor(width), divisionHelpers[pick(signed, v.Op, unsignedOp)]; {
	case narrow.Bits < t.Bits:
		return l.zext(l.bin(unsignedOp, l.zext(x, narrow), l.zext(y, narrow)), t)
	case !signed && l.significantBits(y) <= halfBits:
		quotient, remainder := l.divideByHalfLimb(x, l.parts(y)[0])
		return pick(wantsQuotient, quotient, remainder)
	case !signed && isLimbConstant(l.parts(y)):
		quotient, remainder := l.divideByConstant(x, l.parts(y)[0].Imm)
		return pick(wantsQuotient, quotient, remainder)
	case t.Bits <= 128 && !l.isCurrentFunction(helper) && !isLimbConstant(l.parts(y)):
		extend := extension(signed)
		return l.zext(l.callLibrary(helper, ir.I128, l.cast(extend, x, ir.I128), l.cast(extend, y, ir.I128)), t)
	case signed:
		signX, signY := l.signMask(x), l.signMask(y)
		magnitude := l.bin(unsignedOp, l.negateIf(signX, x), l.negateIf(signY, y))
		return l.negateIf(pick(wantsQuotient, l.xor(signX, signY), signX), magnitude)
	}
	quotient, remainder := l.divideInLoop(x, y)
	return pick(wantsQuotient, quotient, remainder)
}

// divideByHalfLimb is short division, with digits of half a limb.
func (l *lowering) divideByHalfLimb(x, divisor *ir.Value) (quotient, remainder *ir.Value) {
	limbs, rest := l.limbs(x, false), l.f.Zero(ir.I64)
	step := func(digits *ir.Value) *ir.Value {
		dividend := l.or(l.shl(rest, halfBits), digits)
		q := l.bin(ir.OpUDiv, dividend, divisor)
		rest = l.sub(dividend, l.mul(q, divisor))
		return q
	}
	top := len(limbs) - 1
	limbs[top] = step(limbs[top])
	for i := top - 1; i >= 0; i-- {
		low, high := l.halves(limbs[i])
		upper := l.shl(step(high), halfBits)
		limbs[i] = l.or(upper, step(low))
	}
	return l.fromLimbs(x.Type, limbs), l.zext(rest, x.Type)
}

// isLimbConstant reports whether limbs make up a constant that is not zero and fits in the first.
// Longer numbers than an i256 are left to the loop, which is shorter.
func isLimbConstant(limbs []*ir.Value) bool {
	return len(limbs)*len(limbs) <= maxInlineProducts && limbs[0].IsWordConst() && !limbs[0].IsZero() &&
		!slices.ContainsFunc(limbs[1:], func(limb *ir.Value) bool { return !limb.IsZero() })
}

// divideByConstant finds each limb of the quotient with a reciprocal, as in algorithm 4
// of Möller and Granlund's "Improved division by invariant integers".
func (l *lowering) divideByConstant(x *ir.Value, divisor uint64) (quotient, remainder *ir.Value) {
	shift := bits.LeadingZeros64(divisor)
	inverse, _ := bits.Div64(^(divisor << shift), ^uint64(0), divisor<<shift)
	d, reciprocal := l.f.Const(ir.I64, divisor<<shift), l.f.Const(ir.I64, inverse)
	limbs := l.limbs(l.freeze(x), false)
	top := len(limbs) - 1
	rest := l.bin(ir.OpURem, limbs[top], l.f.Const(ir.I64, divisor))
	limbs[top] = l.bin(ir.OpUDiv, limbs[top], l.f.Const(ir.I64, divisor))
	for i := top - 1; i >= 0; i-- {
		high, low := l.or(l.shl(rest, shift), l.lshr(l.lshr(limbs[i], 1), limbBits-1-shift)), l.shl(limbs[i], shift)
		fraction, q := l.mulAdd(high, reciprocal, low, l.f.Zero(ir.I64))
		q = l.binInt(ir.OpAdd, l.add(q, high), 1)
		rest = l.sub(low, l.mul(q, d))
		over := l.cmp(ir.UGT, rest, fraction)
		q, rest = l.sub(q, l.zext(over, ir.I64)), l.choose(over, l.add(rest, d), rest)
		under := l.cmp(ir.UGE, rest, d)
		limbs[i], rest = l.add(q, l.zext(under, ir.I64)), l.lshr(l.choose(under, l.sub(rest, d), rest), shift)
	}
	return l.fromLimbs(x.Type, limbs), l.zext(rest, x.Type)
}

// divideInLoop finds one bit of the quotient in each iteration, starting at the highest that can be set.
func (l *lowering) divideInLoop(x, y *ir.Value) (quotient, remainder *ir.Value) {
	t := x.Type
	x = l.freeze(x) // it decides how long the loop runs
	leadingZeros := func(x *ir.Value) *ir.Value { return l.zext(l.unary(ir.OpCtlz, x), ir.I32) }
	top := l.binInt(ir.OpSMax, l.sub(leadingZeros(y), leadingZeros(x)), 0)
	state := []*ir.Value{l.f.Zero(t), x, l.bin(ir.OpShl, y, l.zext(top, t))}
	l.repeat(l.binInt(ir.OpAdd, top, 1), state, func(*ir.Value) {
		quotient, rest, divisor := state[0], state[1], state[2]
		fits := l.cmp(ir.UGE, rest, divisor)
		state[0] = l.or(l.shl(quotient, 1), l.zext(fits, t))
		state[1] = l.choose(fits, l.sub(rest, divisor), rest)
		state[2] = l.lshr(divisor, 1)
	})
	return state[0], state[1]
}
