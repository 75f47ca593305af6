package legalize

import (
	"slices"
	"sync"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The instructions of simd128 are written as OpWasm, and combined with those that made their operands.

// instruction emits op, whose result is a piece.
func (l *lowering) instruction(op wasm.Opcode, args ...*ir.Value) *ir.Value {
	if combined := l.combine(op, args); combined != nil {
		return combined
	}
	return l.typedInstruction(op, v128, args...)
}

func (l *lowering) typedInstruction(op wasm.Opcode, t *ir.Type, args ...*ir.Value) *ir.Value {
	v := l.b.Emit(ir.OpWasm, t, args...)
	v.Imm, v.Aux, l.split = uint64(op), ir.WasmOp{Instruction: op.String()}, true
	return v
}

// opcodeOf returns the instruction that made a piece, or 0.
func opcodeOf(piece *ir.Value) wasm.Opcode {
	return pick(piece.Op == ir.OpWasm, wasm.Opcode(piece.Imm), 0)
}

// apply emits op for each piece of its operands, which are packed alike.
func (l *lowering) apply(op wasm.Opcode, operands ...packing) packing {
	return operands[0].mapPieces(func(i int, _ *ir.Value) *ir.Value {
		args := make([]*ir.Value, len(operands))
		for j, p := range operands {
			args[j] = p.pieces[i]
		}
		return l.instruction(op, args...)
	})
}

func (p packing) mapPieces(change func(i int, piece *ir.Value) *ir.Value) packing {
	p.pieces = slices.Clone(p.pieces)
	for i, piece := range p.pieces {
		p.pieces[i] = change(i, piece)
	}
	return p
}

func isAllOnes(piece *ir.Value) bool {
	bytes, ok := piece.VectorBytes()
	return ok && slices.Min(bytes) == 0xff
}

func samePiece(x, y *ir.Value) bool {
	a, aIsNumber := x.VectorBytes()
	b, bIsNumber := y.VectorBytes()
	return x == y || aIsNumber && bIsNumber && slices.Equal(a, b)
}

var negations = map[wasm.Opcode]wasm.Opcode{
	wasm.I8x16Sub: wasm.I8x16Neg, wasm.I16x8Sub: wasm.I16x8Neg, wasm.I32x4Sub: wasm.I32x4Neg,
	wasm.I64x2Sub: wasm.I64x2Neg,
}

// widenings lists, for lanes of 16, 32 and 64 bits, the first of four extensions and of four
// extending multiplications: of the low and the high half as signed, then as unsigned.
var widenings = [...]struct{ extend, multiply, extendedMultiply wasm.Opcode }{
	{wasm.I16x8ExtendLowI8x16S, wasm.I16x8Mul, wasm.I16x8ExtmulLowI8x16S},
	{wasm.I32x4ExtendLowI16x8S, wasm.I32x4Mul, wasm.I32x4ExtmulLowI16x8S},
	{wasm.I64x2ExtendLowI32x4S, wasm.I64x2Mul, wasm.I64x2ExtmulLowI32x4S},
}

// The distances among those four.
const highHalf, unsignedHalf, numHalves = 1, 2, 4

// combine returns a shorter form of an instruction, or nil.
func (l *lowering) combine(op wasm.Opcode, args []*ir.Value) *ir.Value {
	x, y := args[0], args[len(args)-1]
	switch {
	case op == wasm.V128Bitselect:
		return l.combineSelect(x, args[1], y)
	case op == wasm.V128Not && opcodeOf(x) == op:
		return x.Arg(0)
	case op == wasm.V128Xor && isAllOnes(y):
		return l.instruction(wasm.V128Not, x)
	case op == wasm.V128And && opcodeOf(y) == wasm.V128Not:
		return l.instruction(wasm.V128Andnot, x, y.Arg(0))
	case op == wasm.V128And && opcodeOf(x) == wasm.V128Not:
		return l.instruction(wasm.V128Andnot, y, x.Arg(0))
	case x.IsZero() && negations[op] != 0:
		return l.instruction(negations[op], y)
	}
	if pairs := l.combinePairs(op, x, y); pairs != nil {
		return pairs
	}
	for _, w := range widenings {
		if half := opcodeOf(x) - w.extend; op == w.multiply && half < numHalves && opcodeOf(x) == opcodeOf(y) {
			return l.instruction(w.extendedMultiply+half, x.Arg(0), y.Arg(0))
		}
		if (op == w.extend || op == w.extend+unsignedHalf) && startsWithHighHalf(x) {
			return l.instruction(op+highHalf, untyped(x.Arg(0)))
		}
	}
	return nil
}

// pairwise gives what adds the neighbouring lanes of the results of an instruction for the low and the high half.
var pairwise = map[wasm.Opcode]struct{ add, pairs wasm.Opcode }{
	wasm.I16x8ExtendLowI8x16S: {wasm.I16x8Add, wasm.I16x8ExtaddPairwiseI8x16S},
	wasm.I16x8ExtendLowI8x16U: {wasm.I16x8Add, wasm.I16x8ExtaddPairwiseI8x16U},
	wasm.I32x4ExtendLowI16x8S: {wasm.I32x4Add, wasm.I32x4ExtaddPairwiseI16x8S},
	wasm.I32x4ExtendLowI16x8U: {wasm.I32x4Add, wasm.I32x4ExtaddPairwiseI16x8U},
	wasm.I32x4ExtmulLowI16x8S: {wasm.I32x4Add, wasm.I32x4DotI16x8S},
}

// combinePairs finds the sum of the even and the odd lanes of something that has been widened.
func (l *lowering) combinePairs(op wasm.Opcode, even, odd *ir.Value) *ir.Value {
	if even.Op != ir.OpShuffle || odd.Op != ir.OpShuffle {
		return nil
	}
	low, high := untyped(even.Arg(0)), untyped(even.Arg(1))
	form, size := pairwise[opcodeOf(low)], pick[int32](op == wasm.I16x8Add, 2, 4)
	if form.add != op || opcodeOf(high) != opcodeOf(low)+highHalf || untyped(odd.Arg(0)) != low ||
		untyped(odd.Arg(1)) != high || !slices.EqualFunc(low.AppendArgs(nil), high.AppendArgs(nil), samePiece) {
		return nil
	}
	for i := range int32(pieceBytes) {
		if from := i/size*2*size + i%size; even.Aux.([]int32)[i] != from || odd.Aux.([]int32)[i] != from+size {
			return nil
		}
	}
	return l.instruction(form.pairs, low.AppendArgs(nil)...)
}

func startsWithHighHalf(piece *ir.Value) bool {
	return piece.Op == ir.OpShuffle &&
		slices.Equal(piece.Aux.([]int32)[:pieceBytes/2], []int32{8, 9, 10, 11, 12, 13, 14, 15})
}

// pseudoExtremes gives pmin and pmax for a comparison.
var pseudoExtremes = map[wasm.Opcode][2]wasm.Opcode{
	wasm.F32x4Lt: {wasm.F32x4Pmin, wasm.F32x4Pmax}, wasm.F64x2Lt: {wasm.F64x2Pmin, wasm.F64x2Pmax},
}

func (l *lowering) combineSelect(x, y, mask *ir.Value) *ir.Value {
	extremes, isLess := pseudoExtremes[opcodeOf(mask)]
	switch {
	case opcodeOf(mask) == wasm.V128Not:
		return l.instruction(wasm.V128Bitselect, y, x, mask.Arg(0))
	case isLess && samePiece(x, mask.Arg(0)) && samePiece(y, mask.Arg(1)):
		return l.instruction(extremes[0], y, x)
	case isLess && samePiece(x, mask.Arg(1)) && samePiece(y, mask.Arg(0)):
		return l.instruction(extremes[1], y, x)
	case y.IsZero():
		return l.instruction(wasm.V128And, x, mask)
	case x.IsZero():
		return l.instruction(wasm.V128Andnot, y, mask)
	case isAllOnes(x):
		return l.instruction(wasm.V128Or, y, mask)
	}
	return nil
}

var simdOpcodes = sync.OnceValue(func() map[string]wasm.Opcode {
	byName := map[string]wasm.Opcode{}
	for op := wasm.V128Load; op <= wasm.F64x2ConvertLowI32x4U; op++ {
		byName[op.String()] = op
	}
	return byName
})

// wasmIntrinsic emits the instruction that an llvm.wasm intrinsic names.
func (l *lowering) wasmIntrinsic(v *ir.Value) *ir.Value {
	op, args := simdOpcodes()[v.Aux.(ir.WasmOp).Instruction], v.AppendArgs(nil)
	for i, x := range args {
		args[i] = l.pack(x).pieces[0]
	}
	if v.Type.IsVector() {
		return l.retype(l.instruction(op, args...), v.Type)
	}
	return l.typedInstruction(op, v.Type, args...)
}

func (l *lowering) needsSIMD(v *ir.Value) *ir.Value {
	l.fail("%s needs the feature simd128", v.Aux.(ir.WasmOp).Instruction)
	return l.f.Poison(v.Type)
}
