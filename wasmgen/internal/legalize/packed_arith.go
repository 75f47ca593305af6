package legalize

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Arithmetic on packed vectors: one instruction for each piece if wasm has it,
// otherwise a few other vector operations, and failing that lane by lane.

// addPackedRules refines a table that holds the rules for lanes.
func addPackedRules(t *ruleTable) {
	t.set((*lowering).packedMultiply, ir.OpMul)
	t.set((*lowering).minMaxBySelect, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax)
	t.setRange((*lowering).packedSaturating, ir.OpSAddSat, ir.OpUSubSat)
	t.set((*lowering).packedCtpop, ir.OpCtpop)
	for op, opcodes := range laneInstructions {
		otherwise := t[op]
		t[op] = func(l *lowering, v *ir.Value) *ir.Value {
			if opcode := opcodes.of(v.Type.Elem); opcode != 0 {
				return l.packedInstruction(v, opcode)
			}
			if isMask(v.Type) {
				return l.lanewise(v)
			}
			return otherwise(l, v)
		}
	}
	for op, opcode := range bitwiseInstructions {
		t[op] = func(l *lowering, v *ir.Value) *ir.Value { return l.packedInstruction(v, opcode) }
	}
	t.set((*lowering).packedShift, ir.OpShl, ir.OpLShr, ir.OpAShr)
	t.set((*lowering).packedFunnelShift, ir.OpFshl, ir.OpFshr)
	t.set((*lowering).packedCopySign, ir.OpCopySign)
	t.set((*lowering).packedMinMaxNumber, ir.OpMinNum, ir.OpMaxNum, ir.OpMinimumNum, ir.OpMaximumNum)
	t.set((*lowering).packedICmp, ir.OpICmp)
	t.set((*lowering).packedFCmp, ir.OpFCmp)
	t.set((*lowering).packedSelect, ir.OpSelect)
	t.set((*lowering).packedFreeze, ir.OpFreeze)
	t.set((*lowering).wasmIntrinsic, ir.OpWasm)
	addPackedConversions(t)
	addPackedMoves(t)
}

func floatShapes(f32, f64 wasm.Opcode) byShape { return byShape{4: f32, 5: f64} }

var laneInstructions = map[ir.Op]byShape{
	ir.OpAdd:       {wasm.I8x16Add, wasm.I16x8Add, wasm.I32x4Add, wasm.I64x2Add},
	ir.OpSub:       {wasm.I8x16Sub, wasm.I16x8Sub, wasm.I32x4Sub, wasm.I64x2Sub},
	ir.OpMul:       {0, wasm.I16x8Mul, wasm.I32x4Mul, wasm.I64x2Mul},
	ir.OpAbs:       {wasm.I8x16Abs, wasm.I16x8Abs, wasm.I32x4Abs, wasm.I64x2Abs},
	ir.OpSMin:      {wasm.I8x16MinS, wasm.I16x8MinS, wasm.I32x4MinS},
	ir.OpSMax:      {wasm.I8x16MaxS, wasm.I16x8MaxS, wasm.I32x4MaxS},
	ir.OpUMin:      {wasm.I8x16MinU, wasm.I16x8MinU, wasm.I32x4MinU},
	ir.OpUMax:      {wasm.I8x16MaxU, wasm.I16x8MaxU, wasm.I32x4MaxU},
	ir.OpSAddSat:   {wasm.I8x16AddSatS, wasm.I16x8AddSatS},
	ir.OpUAddSat:   {wasm.I8x16AddSatU, wasm.I16x8AddSatU},
	ir.OpSSubSat:   {wasm.I8x16SubSatS, wasm.I16x8SubSatS},
	ir.OpUSubSat:   {wasm.I8x16SubSatU, wasm.I16x8SubSatU},
	ir.OpCtpop:     {wasm.I8x16Popcnt},
	ir.OpFAdd:      floatShapes(wasm.F32x4Add, wasm.F64x2Add),
	ir.OpFSub:      floatShapes(wasm.F32x4Sub, wasm.F64x2Sub),
	ir.OpFMul:      floatShapes(wasm.F32x4Mul, wasm.F64x2Mul),
	ir.OpFDiv:      floatShapes(wasm.F32x4Div, wasm.F64x2Div),
	ir.OpFNeg:      floatShapes(wasm.F32x4Neg, wasm.F64x2Neg),
	ir.OpFAbs:      floatShapes(wasm.F32x4Abs, wasm.F64x2Abs),
	ir.OpSqrt:      floatShapes(wasm.F32x4Sqrt, wasm.F64x2Sqrt),
	ir.OpFloor:     floatShapes(wasm.F32x4Floor, wasm.F64x2Floor),
	ir.OpCeil:      floatShapes(wasm.F32x4Ceil, wasm.F64x2Ceil),
	ir.OpFTrunc:    floatShapes(wasm.F32x4Trunc, wasm.F64x2Trunc),
	ir.OpRoundEven: floatShapes(wasm.F32x4Nearest, wasm.F64x2Nearest),
	ir.OpMinimum:   floatShapes(wasm.F32x4Min, wasm.F64x2Min),
	ir.OpMaximum:   floatShapes(wasm.F32x4Max, wasm.F64x2Max),
}

var bitwiseInstructions = map[ir.Op]wasm.Opcode{ir.OpAnd: wasm.V128And, ir.OpOr: wasm.V128Or, ir.OpXor: wasm.V128Xor}

func (l *lowering) packedInstruction(v *ir.Value, op wasm.Opcode) *ir.Value {
	return l.unpack(v.Type, l.apply(op, l.packAll(v.AppendArgs(nil)...)...))
}

// packedMultiply multiplies bytes as i16.
func (l *lowering) packedMultiply(v *ir.Value) *ir.Value {
	t := v.Type.WithLane(ir.I16)
	return l.cast(ir.OpTrunc, l.mul(l.cast(ir.OpZExt, v.Arg(0), t), l.cast(ir.OpZExt, v.Arg(1), t)), v.Type)
}

// signBits returns the constant of type t that has the highest bit of each lane set.
func (l *lowering) signBits(t *ir.Type) *ir.Value {
	return l.f.Splat(t, l.f.Const(t.Elem, 1<<(t.Elem.Bits-1)))
}

func (l *lowering) packedSaturating(v *ir.Value) *ir.Value {
	x, y := l.defined(v.Arg(0)), l.defined(v.Arg(1))
	switch v.Op {
	case ir.OpUAddSat:
		return l.add(l.bin(ir.OpUMin, x, l.binInt(ir.OpXor, y, -1)), y)
	case ir.OpUSubSat:
		return l.sub(l.bin(ir.OpUMax, x, y), y)
	}
	result, overflows := l.checked(v.Op == ir.OpSAddSat, true, x, y)
	return l.choose(overflows, l.xor(l.binInt(ir.OpAShr, result, v.Type.Elem.Bits-1), l.signBits(v.Type)), result)
}

func (l *lowering) packedCtpop(v *ir.Value) *ir.Value {
	if v.Type.Elem == ir.I64 {
		return l.lanewise(v)
	}
	counts := l.apply(wasm.I16x8ExtaddPairwiseI8x16U, l.apply(wasm.I8x16Popcnt, l.pack(v.Arg(0))))
	if v.Type.Elem == ir.I32 {
		counts = l.apply(wasm.I32x4ExtaddPairwiseI16x8U, counts)
	}
	return l.unpack(v.Type, counts)
}

var shiftInstructions = map[ir.Op]byShape{
	ir.OpShl:  {wasm.I8x16Shl, wasm.I16x8Shl, wasm.I32x4Shl, wasm.I64x2Shl},
	ir.OpLShr: {wasm.I8x16ShrU, wasm.I16x8ShrU, wasm.I32x4ShrU, wasm.I64x2ShrU},
	ir.OpAShr: {wasm.I8x16ShrS, wasm.I16x8ShrS, wasm.I32x4ShrS, wasm.I64x2ShrS},
}

// uniform returns the integer that is known to be in every lane of x, or nil.
func (l *lowering) uniform(x *ir.Value) *ir.Value {
	if isMask(x.Type) {
		return nil
	}
	pieces := l.pack(x).pieces
	first := l.uniformLane(pieces[0], x.Type.Elem)
	if slices.ContainsFunc(pieces[1:], func(piece *ir.Value) bool {
		return l.uniformLane(piece, x.Type.Elem) != first
	}) {
		return nil
	}
	return first
}

func (l *lowering) packedShift(v *ir.Value) *ir.Value {
	x, t := v.Arg(0), v.Type
	if n := l.uniform(v.Arg(1)); n != nil {
		if n.Type == ir.I64 {
			n = l.zext(n, ir.I32)
		}
		op := shiftInstructions[v.Op].of(t.Elem)
		return l.unpack(t, l.pack(x).mapPieces(func(_ int, piece *ir.Value) *ir.Value {
			return l.instruction(op, piece, n)
		}))
	}
	if v.Op == ir.OpShl && v.Arg(1).IsConstant() && !isMask(t) {
		return l.mul(x, l.build(t, func(i int, lane *ir.Type) *ir.Value {
			return l.bin(ir.OpShl, l.f.Int(lane, 1), l.part(v.Arg(1), i))
		}))
	}
	return l.lanewise(v)
}

func (l *lowering) packedFunnelShift(v *ir.Value) *ir.Value {
	n, t := l.uniform(v.Arg(2)), v.Type
	if n == nil {
		return l.lanewise(v)
	}
	kept, other, toward, away := v.Arg(0), v.Arg(1), ir.OpShl, ir.OpLShr
	if v.Op == ir.OpFshr {
		kept, other, toward, away = other, kept, away, toward
	}
	last := t.Elem.Bits - 1
	n = l.binInt(ir.OpAnd, n, last)
	rest := l.binInt(ir.OpXor, n, last) // one short, as a shift by the whole width is poison
	if n.Op == ir.OpConst && !n.IsZero() {
		rest = l.binInt(ir.OpAdd, rest, 1)
	} else {
		other = l.binInt(away, other, 1)
	}
	return l.or(l.bin(toward, kept, l.splat(t, n)), l.bin(away, other, l.splat(t, rest)))
}

func (l *lowering) packedCopySign(v *ir.Value) *ir.Value {
	return l.unpack(v.Type, l.apply(wasm.V128Bitselect, l.packAll(v.Arg(1), v.Arg(0), l.signBits(v.Type))...))
}

func (l *lowering) packedMinMaxNumber(v *ir.Value) *ir.Value {
	return l.minMaxUnless(v, func(x *ir.Value) *ir.Value { return l.fcmp(ir.NE|ir.PredUnordered, x, x) })
}

var intComparisons = map[ir.Pred]byShape{
	ir.EQ:  {wasm.I8x16Eq, wasm.I16x8Eq, wasm.I32x4Eq, wasm.I64x2Eq},
	ir.NE:  {wasm.I8x16Ne, wasm.I16x8Ne, wasm.I32x4Ne, wasm.I64x2Ne},
	ir.SLT: {wasm.I8x16LtS, wasm.I16x8LtS, wasm.I32x4LtS, wasm.I64x2LtS},
	ir.SGT: {wasm.I8x16GtS, wasm.I16x8GtS, wasm.I32x4GtS, wasm.I64x2GtS},
	ir.SLE: {wasm.I8x16LeS, wasm.I16x8LeS, wasm.I32x4LeS, wasm.I64x2LeS},
	ir.SGE: {wasm.I8x16GeS, wasm.I16x8GeS, wasm.I32x4GeS, wasm.I64x2GeS},
	ir.ULT: {wasm.I8x16LtU, wasm.I16x8LtU, wasm.I32x4LtU},
	ir.UGT: {wasm.I8x16GtU, wasm.I16x8GtU, wasm.I32x4GtU},
	ir.ULE: {wasm.I8x16LeU, wasm.I16x8LeU, wasm.I32x4LeU},
	ir.UGE: {wasm.I8x16GeU, wasm.I16x8GeU, wasm.I32x4GeU},
}

// packedICmp compares masks as they are: extending keeps both orders.
func (l *lowering) packedICmp(v *ir.Value) *ir.Value {
	p := v.Pred
	if v.Has(ir.FlagSameSign) && !p.IsEquality() {
		p |= ir.PredSigned // which processors compare in one instruction
	}
	if t := v.Arg(0).Type; t.Elem == ir.I64 && !p.IsSigned() && !p.IsEquality() {
		return l.cmp(p|ir.PredSigned, l.xor(v.Arg(0), l.signBits(t)), l.xor(v.Arg(1), l.signBits(t)))
	}
	operands := l.packAll(v.Arg(0), v.Arg(1))
	op := intComparisons[p].of(ir.Int(operands[0].bits))
	if op == 0 { // masks of 64 bits, where one that is set is the lesser as signed
		op = intComparisons[p.Swapped()|ir.PredSigned].of(ir.I64)
	}
	return l.unpack(v.Type, l.apply(op, operands...))
}

var floatComparisons = map[ir.Pred]byShape{
	ir.EQ:                    floatShapes(wasm.F32x4Eq, wasm.F64x2Eq),
	ir.NE | ir.PredUnordered: floatShapes(wasm.F32x4Ne, wasm.F64x2Ne),
	ir.ULT:                   floatShapes(wasm.F32x4Lt, wasm.F64x2Lt),
	ir.ULE:                   floatShapes(wasm.F32x4Le, wasm.F64x2Le),
}

func (l *lowering) packedFCmp(v *ir.Value) *ir.Value {
	p, x, y := v.Pred, v.Arg(0), v.Arg(1)
	switch op := floatComparisons[p].of(x.Type.Elem); {
	case op != 0:
		return l.packedInstruction(v, op)
	case p&ir.PredUnordered != 0:
		return l.binInt(ir.OpXor, l.fcmp(p.Inverse(ir.OpFCmp), x, y), -1)
	case p == 0:
		return l.f.Zero(v.Type)
	case p == ir.NE:
		return l.or(l.fcmp(ir.ULT, x, y), l.fcmp(ir.ULT, y, x))
	case p == ir.EQ|ir.NE:
		return l.and(l.fcmp(ir.EQ, x, x), l.fcmp(ir.EQ, y, y))
	}
	return l.fcmp(p.Swapped(), y, x)
}

func (l *lowering) packedSelect(v *ir.Value) *ir.Value {
	cond := v.Arg(0)
	if cond.Type == v.Type {
		return l.unpack(v.Type, l.apply(wasm.V128Bitselect, l.packAll(v.Arg(1), v.Arg(2), cond)...))
	}
	arms := l.packAll(v.Arg(1), v.Arg(2))
	if cond.Type.IsVector() {
		return l.unpack(v.Type, l.apply(wasm.V128Bitselect, arms[0], arms[1], l.packAt(cond, arms[0].bits)))
	}
	for i, arm := range arms { // first, so that the selects are neighbours and share one branch
		arms[i] = arm.mapPieces(func(_ int, piece *ir.Value) *ir.Value { return l.retype(piece, v128) })
	}
	return l.unpack(v.Type, arms[0].mapPieces(func(i int, piece *ir.Value) *ir.Value {
		return l.choose(cond, piece, arms[1].pieces[i])
	}))
}

func (l *lowering) packedFreeze(v *ir.Value) *ir.Value {
	return l.unpack(v.Type, l.pack(v.Arg(0)).mapPieces(func(_ int, piece *ir.Value) *ir.Value {
		return l.freeze(piece)
	}))
}
