package legalize

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// An integer of more than 64 bits is a bundle of i64 limbs, the lowest first.
// The bits of the top limb that lie beyond the type are always zero.

const (
	limbShift = 6
	limbBits  = 1 << limbShift
	limbBytes = limbBits / 8
)

func limbCount(bits int) int { return (bits + limbBits - 1) / limbBits }

// limbWidth returns how many bits of t lie in limb i.
func limbWidth(t *ir.Type, i int) int { return min(limbBits, t.Bits-i*limbBits) }

func addWideRules(t *ruleTable) {
	t.set((*lowering).wideLogic, ir.OpAnd, ir.OpOr, ir.OpXor)
	t.set((*lowering).wideAdd, ir.OpAdd)
	t.set((*lowering).wideSub, ir.OpSub)
	t.set((*lowering).wideMul, ir.OpMul)
	t.set((*lowering).wideDivide, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem)
	t.set((*lowering).wideShift, ir.OpShl, ir.OpLShr, ir.OpAShr)
	t.set((*lowering).wideCompare, ir.OpICmp)
	t.set((*lowering).wideResize, ir.OpTrunc, ir.OpZExt, ir.OpSExt)
	t.set((*lowering).wideCountZeros, ir.OpCtlz, ir.OpCttz)
	t.set((*lowering).wideCountOnes, ir.OpCtpop)
	t.set((*lowering).wideReverse, ir.OpBswap, ir.OpBitReverse)
	t.set((*lowering).minMaxBySelect, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax)
	t.set((*lowering).wideAbs, ir.OpAbs)
	t.set((*lowering).intToFloat, ir.OpSIToFP, ir.OpUIToFP)
	t.set((*lowering).floatToInt, ir.OpFPToSI, ir.OpFPToUI)
}

// limbs returns a fresh list of the limbs of an integer of any width, with the top one extended.
func (l *lowering) limbs(x *ir.Value, signed bool) []*ir.Value {
	if x.Type.IsWord() {
		return []*ir.Value{l.cast(extension(signed), x, ir.I64)}
	}
	limbs := slices.Clone(l.parts(x))
	if top := len(limbs) - 1; signed {
		spare := limbBits - limbWidth(x.Type, top)
		limbs[top] = l.binInt(ir.OpAShr, l.shl(limbs[top], spare), spare)
	}
	return limbs
}

// fromLimbs returns the integer of type t that the low bits of limbs make up. It keeps the slice.
func (l *lowering) fromLimbs(t *ir.Type, limbs []*ir.Value) *ir.Value {
	if t.IsWord() {
		return l.zext(limbs[0], t)
	}
	top := limbCount(t.Bits) - 1
	limbs[top] = l.and(limbs[top], l.f.Const(ir.I64, ir.Int(limbWidth(t, top)).Mask()))
	return l.join(t, limbs[:top+1]...)
}

// fill returns the limb that extends limbs upwards.
func (l *lowering) fill(limbs []*ir.Value, signed bool) *ir.Value {
	if signed {
		return l.signMask(limbs[len(limbs)-1])
	}
	return l.f.Zero(ir.I64)
}

func (l *lowering) wideResize(v *ir.Value) *ir.Value {
	signed := v.Op == ir.OpSExt
	limbs := l.limbs(v.Arg(0), signed)
	for fill := l.fill(limbs, signed); len(limbs) < limbCount(v.Type.Bits); {
		limbs = append(limbs, fill)
	}
	return l.fromLimbs(v.Type, limbs)
}

func (l *lowering) wideLogic(v *ir.Value) *ir.Value {
	x, y := l.parts(v.Arg(0)), l.parts(v.Arg(1))
	return l.build(v.Type, func(i int, _ *ir.Type) *ir.Value { return l.bin(v.Op, x[i], y[i]) })
}

// addWithCarry returns x+y and, as an i1, whether that wrapped.
func (l *lowering) addWithCarry(x, y *ir.Value) (sum, carry *ir.Value) {
	sum = l.add(x, y)
	return sum, l.cmp(ir.ULT, sum, pick(y.IsConstant(), y, x))
}

func (l *lowering) wideAdd(v *ir.Value) *ir.Value {
	x, y := l.limbs(v.Arg(0), false), l.parts(v.Arg(1))
	carry := l.f.Bool(false)
	for i := range x {
		partial, first := l.addWithCarry(x[i], y[i])
		sum, second := l.addWithCarry(partial, l.zext(carry, ir.I64))
		x[i], carry = sum, l.or(first, second)
	}
	return l.fromLimbs(v.Type, x)
}

func (l *lowering) wideSub(v *ir.Value) *ir.Value {
	x, y := l.limbs(v.Arg(0), false), l.parts(v.Arg(1))
	borrow := l.f.Zero(ir.I64)
	for i := range x {
		partial := l.sub(x[i], y[i])
		wraps := l.or(l.cmp(ir.ULT, x[i], y[i]), l.cmp(ir.ULT, partial, borrow))
		x[i], borrow = l.sub(partial, borrow), l.zext(wraps, ir.I64)
	}
	return l.fromLimbs(v.Type, x)
}

func (l *lowering) wideCompare(v *ir.Value) *ir.Value {
	x, y := l.limbs(v.Arg(0), v.Pred.IsSigned()), l.limbs(v.Arg(1), v.Pred.IsSigned())
	if v.Pred.IsEquality() {
		differ := l.f.Zero(ir.I64)
		for i := range x {
			differ = l.or(differ, l.xor(x[i], y[i]))
		}
		return l.cmpInt(v.Pred, differ, 0)
	}
	// The result so far is that of the lower limbs, which counts if this one is equal.
	result := l.f.Bool(v.Pred&ir.PredEqual != 0)
	for i := range x {
		p := pick(i == len(x)-1, v.Pred, v.Pred&^ir.PredSigned) &^ ir.PredEqual
		switch {
		case result.IsInt(1):
			result = l.cmp(p|ir.PredEqual, x[i], y[i])
		case result.IsZero():
			result = l.cmp(p, x[i], y[i])
		default:
			result = l.choose(l.cmp(ir.EQ, x[i], y[i]), result, l.cmp(p, x[i], y[i]))
		}
	}
	return result
}

func (l *lowering) wideAbs(v *ir.Value) *ir.Value { return l.negateIf(l.signMask(v.Arg(0)), v.Arg(0)) }

func (l *lowering) wideCountZeros(v *ir.Value) *ir.Value {
	limbs := l.limbs(v.Arg(0), false)
	top := len(limbs) - 1
	spare := limbBits - limbWidth(v.Type, top)
	if v.Op == ir.OpCttz {
		limbs[top] = l.or(limbs[top], l.bit(ir.I64, limbBits-spare))
		slices.Reverse(limbs)
		spare = 0
	}
	// The count starts at the last of limbs, so a later one that is not zero decides.
	var count *ir.Value
	for i, limb := range limbs {
		here := l.binInt(ir.OpAdd, l.unary(v.Op, limb), (top-i)*limbBits-spare)
		if i > 0 {
			here = l.choose(l.cmpInt(ir.NE, limb, 0), here, count)
		}
		count = here
	}
	return l.zext(count, v.Type)
}

func (l *lowering) wideCountOnes(v *ir.Value) *ir.Value {
	count := l.f.Zero(ir.I64)
	for _, limb := range l.parts(v.Arg(0)) {
		count = l.add(count, l.unary(ir.OpCtpop, limb))
	}
	return l.zext(count, v.Type)
}

func (l *lowering) wideReverse(v *ir.Value) *ir.Value {
	limbs := l.limbs(v.Arg(0), false)
	for i, limb := range limbs {
		limbs[i] = l.unary(v.Op, limb)
	}
	slices.Reverse(limbs)
	full := registerFor(v.Type.Bits)
	return l.zext(l.lshr(l.join(full, limbs...), full.Bits-v.Type.Bits), v.Type)
}
