package legalize

import "github.com/irwasm/irwasm/ir"

// The arithmetic intrinsics, in terms of plain operations at any width.

func addIntegerExpansions(t *ruleTable) {
	t.set((*lowering).threeWayCompare, ir.OpSCmp, ir.OpUCmp)
	t.setRange((*lowering).addOverflow, ir.OpSAddOverflow, ir.OpUSubOverflow)
	t.set((*lowering).mulOverflow, ir.OpSMulOverflow, ir.OpUMulOverflow)
	t.setRange((*lowering).addSaturating, ir.OpSAddSat, ir.OpUSubSat)
	t.set((*lowering).shlSaturating, ir.OpSShlSat, ir.OpUShlSat)
	t.setRange((*lowering).mulFixed, ir.OpSMulFix, ir.OpUMulFixSat)
	t.setRange((*lowering).divFixed, ir.OpSDivFix, ir.OpUDivFixSat)
	t.set((*lowering).ptrMask, ir.OpPtrMask)
	t.set((*lowering).unknownObjectSize, ir.OpObjectSize)
	t.set((*lowering).notConstant, ir.OpIsConstant)
}

// isSigned reports whether op is the signed one of two twins.
func isSigned(op ir.Op) bool {
	switch op {
	case ir.OpSCmp, ir.OpSAddOverflow, ir.OpSSubOverflow, ir.OpSMulOverflow, ir.OpSAddSat, ir.OpSSubSat, ir.OpSShlSat,
		ir.OpSMulFix, ir.OpSMulFixSat, ir.OpSDivFix, ir.OpSDivFixSat, ir.OpSIToFP, ir.OpFPToSI, ir.OpFPToSISat:
		return true
	}
	return false
}

// limits returns, as values of t, the least and greatest integer of the given width.
func (l *lowering) limits(t *ir.Type, bits int, signed bool) (least, greatest *ir.Value) {
	if !signed {
		return l.f.Zero(t), l.ones(t, bits)
	}
	n := powerOfTwo(bits - 1)
	return l.f.BigConst(t, n.Neg(n)), l.ones(t, bits-1)
}

// clamp returns the value of the type t that is nearest to x, which is at least as wide.
func (l *lowering) clamp(x *ir.Value, t *ir.Type, signed bool) *ir.Value {
	least, greatest := l.limits(x.Type, t.Bits, signed)
	if signed {
		return l.zext(l.bin(ir.OpSMax, l.bin(ir.OpSMin, x, greatest), least), t)
	}
	return l.zext(l.bin(ir.OpUMin, x, greatest), t)
}

// saturated returns the limit that an overflow ends at, for a true result of the same sign as x.
func (l *lowering) saturated(x *ir.Value, signed bool) *ir.Value {
	_, greatest := l.limits(x.Type, x.Type.Bits, signed)
	if signed {
		return l.xor(l.signMask(x), greatest)
	}
	return greatest
}

var minMaxPreds = map[ir.Op]ir.Pred{ir.OpSMin: ir.SLT, ir.OpSMax: ir.SGT, ir.OpUMin: ir.ULT, ir.OpUMax: ir.UGT}

func (l *lowering) minMaxBySelect(v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	return l.choose(l.cmp(minMaxPreds[v.Op], x, y), x, y)
}

func (l *lowering) threeWayCompare(v *ir.Value) *ir.Value {
	greater := pick(isSigned(v.Op), ir.SGT, ir.UGT)
	holds := func(p ir.Pred) *ir.Value { return l.zext(l.cmp(p, v.Arg(0), v.Arg(1)), ir.I32) }
	return l.resize(ir.OpSExt, l.sub(holds(greater), holds(greater.Swapped())), v.Type)
}

// checked returns the wrapped sum or difference, and whether the true one differs.
func (l *lowering) checked(adds, signed bool, x, y *ir.Value) (result, overflows *ir.Value) {
	if adds && !signed {
		return l.addWithCarry(x, y)
	}
	result = l.bin(pick(adds, ir.OpAdd, ir.OpSub), x, y)
	if !signed {
		return result, l.cmp(ir.ULT, x, y)
	}
	// The result moves from x in the direction that the sign of y says, unless it wraps.
	return result, l.xor(l.cmp(pick(adds, ir.SLT, ir.SGT), result, x), l.cmpInt(ir.SLT, y, 0))
}

func (l *lowering) addOverflow(v *ir.Value) *ir.Value {
	adds := v.Op == ir.OpSAddOverflow || v.Op == ir.OpUAddOverflow
	result, overflows := l.checked(adds, isSigned(v.Op), v.Arg(0), v.Arg(1))
	return l.join(v.Type, result, overflows)
}

func (l *lowering) addSaturating(v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	adds, signed := v.Op == ir.OpSAddSat || v.Op == ir.OpUAddSat, isSigned(v.Op)
	if signed && v.Type.Bits < 32 {
		exact := l.bin(pick(adds, ir.OpAdd, ir.OpSub), l.cast(ir.OpSExt, x, ir.I32), l.cast(ir.OpSExt, y, ir.I32))
		return l.clamp(exact, v.Type, signed)
	}
	result, overflows := l.checked(adds, signed, x, y)
	if !adds && !signed {
		return l.choose(overflows, l.f.Zero(v.Type), result)
	}
	return l.choose(overflows, l.saturated(x, signed), result)
}

func (l *lowering) shlSaturating(v *ir.Value) *ir.Value {
	x, n, signed := v.Arg(0), v.Arg(1), isSigned(v.Op)
	shifted := l.bin(ir.OpShl, x, n)
	return l.choose(l.cmp(ir.NE, l.bin(rightShift(signed), shifted, n), x), l.saturated(x, signed), shifted)
}

// exactProduct returns x*y in a type that is at least twice as wide.
func (l *lowering) exactProduct(x, y *ir.Value, signed bool) *ir.Value {
	bits := x.Type.Bits
	if !signed || bits <= limbBits {
		t := registerFor(2 * bits)
		return l.mul(l.cast(extension(signed), x, t), l.cast(extension(signed), y, t))
	}
	// Correcting the unsigned product is much shorter than multiplying sign limbs.
	t := ir.Int(2 * bits)
	excess := l.add(l.and(l.signMask(x), y), l.and(l.signMask(y), x))
	return l.sub(l.mul(l.zext(x, t), l.zext(y, t)), l.shl(l.zext(excess, t), bits))
}

func (l *lowering) mulOverflow(v *ir.Value) *ir.Value {
	x, y, signed := v.Arg(0), v.Arg(1), isSigned(v.Op)
	t := x.Type
	if !signed && y.IsWordConst() && y.Imm != 0 {
		return l.join(v.Type, l.mul(x, y), l.cmp(ir.UGT, x, l.f.Const(t, t.Mask()/y.Imm)))
	}
	exact := l.exactProduct(x, y, signed)
	result := l.zext(exact, t)
	if signed {
		return l.join(v.Type, result, l.cmp(ir.NE, exact, l.cast(ir.OpSExt, result, exact.Type)))
	}
	return l.join(v.Type, result, l.cmpInt(ir.NE, l.lshr(exact, t.Bits), 0))
}

// mulFixed rounds down, as does divFixed.
func (l *lowering) mulFixed(v *ir.Value) *ir.Value {
	signed := isSigned(v.Op)
	exact := l.binInt(rightShift(signed), l.exactProduct(v.Arg(0), v.Arg(1), signed), int(v.Imm))
	if v.Op == ir.OpSMulFixSat || v.Op == ir.OpUMulFixSat {
		return l.clamp(exact, v.Type, signed)
	}
	return l.zext(exact, v.Type)
}

func (l *lowering) divFixed(v *ir.Value) *ir.Value {
	signed, scale := isSigned(v.Op), int(v.Imm)
	t := registerFor(v.Type.Bits + scale + pick(signed, 1, 0)) // so that dividing by -1 cannot overflow
	x, y := l.shl(l.cast(extension(signed), v.Arg(0), t), scale), l.cast(extension(signed), v.Arg(1), t)
	exact := l.bin(pick(signed, ir.OpSDiv, ir.OpUDiv), x, y)
	if signed {
		roundedUp := l.and(l.cmp(ir.NE, l.mul(exact, y), x), l.cmpInt(ir.SLT, l.xor(x, y), 0))
		exact = l.sub(exact, l.zext(roundedUp, t))
	}
	if v.Op == ir.OpSDivFixSat || v.Op == ir.OpUDivFixSat {
		return l.clamp(exact, v.Type, signed)
	}
	return l.zext(exact, v.Type)
}

func (l *lowering) ptrMask(v *ir.Value) *ir.Value {
	address := l.cast(ir.OpPtrToInt, v.Arg(0), ir.I32)
	return l.cast(ir.OpIntToPtr, l.and(address, l.zext(v.Arg(1), ir.I32)), ir.Ptr)
}

func (l *lowering) unknownObjectSize(v *ir.Value) *ir.Value {
	return l.f.Int(v.Type, pick[int64](v.Imm&ir.ObjectSizeMin != 0, 0, -1))
}

func (l *lowering) notConstant(*ir.Value) *ir.Value { return l.f.Bool(false) }
