package legalize

import "github.com/irwasm/irwasm/ir"

// A half, bfloat or fp128 is held as its bits. An fp128 is computed by library
// functions. The short floats are computed in float, which has more than twice
// their precision, so that rounding the basic operations twice does no harm.

func addSoftFloatRules(t *ruleTable) {
	t.setRange((*lowering).callMath, ir.OpFAdd, ir.OpFDiv)
	t.set((*lowering).callMath, ir.OpSqrt, ir.OpFloor, ir.OpCeil, ir.OpFTrunc, ir.OpRoundEven, ir.OpRound)
	t.set((*lowering).quadMinMax, ir.OpMinimum, ir.OpMaximum)
	t.set((*lowering).quadCompare, ir.OpFCmp)
	for op, quad := range t {
		if computesInFloat(ir.Op(op)) {
			t[op] = func(l *lowering, v *ir.Value) *ir.Value {
				if isShortFloat(v.Arg(0).Type) {
					return l.inFloat(v)
				}
				return quad(l, v)
			}
		}
	}
	t.set((*lowering).softFMA, ir.OpFMA)
	t.set((*lowering).changeSign, ir.OpFNeg, ir.OpFAbs, ir.OpCopySign)
	t.set((*lowering).resizeFloat, ir.OpFPExt, ir.OpFPTrunc)
	t.set((*lowering).intToFloat, ir.OpSIToFP, ir.OpUIToFP)
	t.set((*lowering).floatToInt, ir.OpFPToSI, ir.OpFPToUI)
}

func isShortFloat(t *ir.Type) bool { return t == ir.F16 || t == ir.BF16 }

func computesInFloat(op ir.Op) bool {
	return op.IsFloatBinary() || op == ir.OpFCmp || ir.OpSqrt <= op && op <= ir.OpCanonicalize ||
		ir.OpSin <= op && op <= ir.OpModf
}

// inFloat computes v with float in place of its short floats.
func (l *lowering) inFloat(v *ir.Value) *ir.Value {
	args := v.AppendArgs(nil)
	for i, x := range args {
		switch {
		case i > 0 && x == v.Arg(0):
			args[i] = args[0]
		case isShortFloat(x.Type):
			args[i] = l.cast(ir.OpFPExt, x, ir.F32)
		}
	}
	widened := func(t *ir.Type) *ir.Type { return pick(isShortFloat(t), ir.F32, t) }
	if v.Type.IsScalar() {
		return l.cast(ir.OpFPTrunc, l.like(v, widened(v.Type), args...), v.Type)
	}
	pair := l.like(v, l.module.Layout.Struct([]*ir.Type{ir.F32, widened(v.Type.Part(1))}, false), args...)
	return l.build(v.Type, func(i int, t *ir.Type) *ir.Value { return l.cast(ir.OpFPTrunc, l.part(pair, i), t) })
}

// softFMA uses double for the short floats, where their product is exact. The
// sum is rounded to odd, so that an addend too small to change it still breaks a tie.
func (l *lowering) softFMA(v *ir.Value) *ir.Value {
	if !isShortFloat(v.Type) {
		return l.callMath(v)
	}
	operand := func(i int) *ir.Value { return l.cast(ir.OpFPExt, v.Arg(i), ir.F64) }
	minus := func(x, y *ir.Value) *ir.Value { return l.bin(ir.OpFSub, x, y) }
	product, addend := l.bin(ir.OpFMul, operand(0), operand(1)), operand(2)
	sum := l.bin(ir.OpFAdd, product, addend)
	added := minus(sum, product)
	lost := l.bin(ir.OpFAdd, minus(product, minus(sum, added)), minus(addend, added))
	bits := l.bitsOf(sum)
	odd := l.binInt(ir.OpOr, l.add(bits, l.signMask(l.xor(bits, l.bitsOf(lost)))), 1)
	bits = l.choose(l.fcmp(ir.NE, lost, l.f.Zero(ir.F64)), odd, bits)
	return l.cast(ir.OpFPTrunc, l.cast(ir.OpBitcast, bits, ir.F64), v.Type)
}

func (l *lowering) changeSign(v *ir.Value) *ir.Value {
	bits := l.bitsOf(v.Arg(0))
	sign := l.bit(bits.Type, v.Type.Bits-1)
	if v.Op == ir.OpFNeg {
		return l.join(v.Type, l.xor(bits, sign))
	}
	bits = l.and(bits, l.ones(bits.Type, v.Type.Bits-1))
	if v.Op == ir.OpCopySign {
		bits = l.or(bits, l.and(l.bitsOf(v.Arg(1)), sign))
	}
	return l.join(v.Type, bits)
}

// resizeFloat extends a short float by way of float. Nothing is truncated from one.
func (l *lowering) resizeFloat(v *ir.Value) *ir.Value {
	x := v.Arg(0)
	switch {
	case isShortFloat(x.Type) && v.Type != ir.F32:
		return l.cast(v.Op, l.cast(v.Op, x, ir.F32), v.Type)
	case x.Type == ir.BF16:
		return l.cast(ir.OpBitcast, l.shl(l.zext(l.bitsOf(x), ir.I32), 16), ir.F32)
	}
	return l.callLibrary(resizeHelper(v.Op, x.Type, v.Type), v.Type, x)
}

// quadComparisons has, for most ordered predicates, a helper whose result
// stands in the same relation to zero, and in some other for a NaN.
var quadComparisons = map[ir.Pred]string{
	ir.EQ: "__eqtf2", ir.ULT: "__lttf2", ir.ULE: "__letf2", ir.UGT: "__gttf2", ir.UGE: "__getf2",
}

func (l *lowering) quadCompare(v *ir.Value) *ir.Value {
	p, negated := v.Pred, v.Pred&ir.PredUnordered != 0
	if negated {
		p = p.Inverse(ir.OpFCmp)
	}
	test := func(helper string, p ir.Pred) *ir.Value {
		if negated {
			p = p.Inverse(ir.OpICmp)
		}
		return l.cmpInt(p, l.callLibrary(helper, ir.I32, v.Arg(0), v.Arg(1)), 0)
	}
	switch p {
	case 0:
		return l.f.Bool(negated)
	case ir.EQ | ir.NE:
		return test("__unordtf2", ir.EQ)
	case ir.NE:
		return l.bin(pick(negated, ir.OpOr, ir.OpAnd), test("__unordtf2", ir.EQ), test(quadComparisons[ir.EQ], ir.NE))
	}
	return test(quadComparisons[p], pick(p == ir.EQ, p, p|ir.PredSigned))
}

// quadMinMax compares bits, which orders the two zeros too: as signed
// integers, and the other way round if both numbers are negative.
func (l *lowering) quadMinMax(v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	a, b := l.bitsOf(x), l.bitsOf(y)
	first := l.xor(l.cmp(pick(v.Op == ir.OpMinimum, ir.SLT, ir.SGT), a, b), l.cmpInt(ir.SLT, l.and(a, b), 0))
	return l.choose(l.fcmp(ir.PredUnordered, x, y), l.f.BigConst(v.Type, quietNaNBits(v.Type)), l.choose(first, x, y))
}
