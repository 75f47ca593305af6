package legalize

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// Conversions between integers and floats where one of the two is not native.

// helperModes is how the names of compiler helpers spell integer types.
var helperModes = map[*ir.Type]string{ir.I32: "si", ir.I64: "di", ir.I128: "ti"}

// doublePrecision is the width of the widest integers that a double holds exactly.
const doublePrecision = 53

func (l *lowering) intToFloat(v *ir.Value) *ir.Value {
	t, x, signed := v.Type, v.Arg(0), isSigned(v.Op)
	register := registerFor(x.Type.Bits)
	helper := floatHelper(signed, register, t)
	switch {
	case t == ir.F16: // a float is exact until long after a half has become infinite
		return l.cast(ir.OpFPTrunc, l.cast(v.Op, x, ir.F32), t)
	case t == ir.BF16 && x.Type.Bits <= doublePrecision:
		return l.cast(ir.OpFPTrunc, l.cast(v.Op, x, ir.F64), t)
	case t == ir.BF16:
		return l.cast(ir.OpFPTrunc, l.scaledToFloat(x, signed, doublePrecision, ir.F64), t)
	case t == ir.F128 && register.Bits > 128:
		return l.scaledToFloat(x, signed, 128, t)
	case t != ir.F128 && (register.Bits > 128 || l.isCurrentFunction(helper)):
		return l.scaledToFloat(x, signed, limbBits, t)
	}
	return l.callLibrary(helper, t, l.cast(extension(signed), x, register))
}

// scaledToFloat converts the leading keep bits of x and scales the result.
// The lowest of them is set if any that are dropped are. That leaves the
// rounding to any precision of at most keep-2 bits as it would be for all of x.
func (l *lowering) scaledToFloat(x *ir.Value, signed bool, keep int, t *ir.Type) *ir.Value {
	magnitude := x
	if signed {
		magnitude = l.unary(ir.OpAbs, x)
	}
	zeros := l.zext(l.unary(ir.OpCtlz, magnitude), ir.I32)
	dropped := l.binInt(ir.OpSMax, l.sub(l.i32(x.Type.Bits-keep), zeros), 0)
	inexact := l.cmp(ir.ULT, l.zext(l.unary(ir.OpCttz, magnitude), ir.I32), dropped)
	leading := l.zext(l.bin(ir.OpLShr, magnitude, l.zext(dropped, x.Type)), registerFor(keep))
	leading = l.or(leading, l.zext(inexact, leading.Type))

	bias, bits := exponentBias(t), ir.Int(t.Bits)
	exponent := l.binInt(ir.OpAdd, l.binInt(ir.OpUMin, dropped, bias), bias)
	scale := l.shl(l.zext(exponent, bits), formats[t].fractionBits)
	if signed {
		scale = l.or(scale, l.shl(l.zext(l.cmpInt(ir.SLT, x, 0), bits), t.Bits-1))
	}
	return l.bin(ir.OpFMul, l.cast(ir.OpUIToFP, leading, t), l.cast(ir.OpBitcast, scale, t))
}

func (l *lowering) floatToInt(v *ir.Value) *ir.Value {
	x, register := v.Arg(0), registerFor(v.Type.Bits)
	helper := fixHelper(isSigned(v.Op), x.Type, register)
	switch {
	case isShortFloat(x.Type):
		return l.cast(v.Op, l.cast(ir.OpFPExt, x, ir.F32), v.Type)
	case register.Bits > 128 || l.isCurrentFunction(helper):
		return l.shiftedToInt(x, v.Type, isSigned(v.Op))
	}
	return l.zext(l.callLibrary(helper, register, x), v.Type)
}

// shiftedToInt shifts the significand of x by its exponent: to the right or to the left, the other by zero.
func (l *lowering) shiftedToInt(x *ir.Value, t *ir.Type, signed bool) *ir.Value {
	fractionBits, bias, bits := formats[x.Type].fractionBits, exponentBias(x.Type), l.bitsOf(x)
	significand := l.or(l.and(bits, l.ones(bits.Type, fractionBits)), l.bit(bits.Type, fractionBits))
	biased := l.binInt(ir.OpAnd, l.zext(l.lshr(bits, fractionBits), ir.I32), 2*bias+1)
	exponent := l.binInt(ir.OpSub, biased, bias+fractionBits)
	left := l.binInt(ir.OpSMax, exponent, 0)
	right := l.binInt(ir.OpUMin, l.sub(left, exponent), fractionBits+1)
	whole := l.zext(l.bin(ir.OpLShr, significand, l.zext(right, bits.Type)), t)
	magnitude := l.bin(ir.OpShl, whole, l.zext(left, t))
	if signed {
		return l.negateIf(l.resize(ir.OpSExt, l.signMask(bits), t), magnitude)
	}
	return magnitude
}

func (l *lowering) floatToIntSaturating(v *ir.Value) *ir.Value {
	t, x, signed := v.Type, v.Arg(0), isSigned(v.Op)
	if isShortFloat(x.Type) {
		return l.emit(v.Op, t, l.cast(ir.OpFPExt, x, ir.F32))
	}
	if t.IsWord() && x.Type != ir.F128 && l.module.Features.Has(feature.NontrappingFPToInt) {
		return l.clamp(l.emit(v.Op, registerFor(t.Bits), x), t, signed)
	}
	least, greatest := l.limits(t, t.Bits, signed)
	bound := powerBits(x.Type, t.Bits-pick(signed, 1, 0))
	result := l.cast(pick(signed, ir.OpFPToSI, ir.OpFPToUI), x, t)
	result = l.choose(l.fcmp(ir.UGE, x, l.f.BigConst(x.Type, bound)), greatest, result)
	if !signed {
		return l.choose(l.fcmp(ir.UGT, x, l.f.Zero(x.Type)), result, least)
	}
	result = l.choose(l.fcmp(ir.ULE, x, l.f.BigConst(x.Type, bound.SetBit(bound, x.Type.Bits-1, 1))), least, result)
	return l.choose(l.isNaN(x), l.f.Zero(t), result)
}
