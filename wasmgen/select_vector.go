package wasmgen

// Legalizing has chosen the instructions for vectors. What is left here is
// constants, lanes, shuffles, and the loads that fill a v128 from fewer bytes.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const vectorBytes = 16

// literals holds the immediates of v128.const and i8x16.shuffle, whose imm is an index into list.
type literals struct {
	list      [][vectorBytes]byte
	indexes   map[[vectorBytes]byte]int64
	constants []ref // by index: the v128.const, if there is one
}

func (l *literals) reset() {
	if len(l.list) > 0 {
		*l = literals{}
	}
}

func (l *literals) index(bytes [vectorBytes]byte) int64 {
	i, known := l.indexes[bytes]
	if !known {
		if l.indexes == nil {
			l.indexes = map[[vectorBytes]byte]int64{}
		}
		i = int64(len(l.list))
		l.list, l.constants, l.indexes[bytes] = append(l.list, bytes), append(l.constants, 0), i
	}
	return i
}

// A shape holds the instructions for one type of lane.
type shape struct{ splat, extract, replace wasm.Opcode }

func shapeOf(lane *ir.Type) shape {
	switch lane {
	case ir.I8:
		return shape{wasm.I8x16Splat, wasm.I8x16ExtractLaneU, wasm.I8x16ReplaceLane}
	case ir.I16:
		return shape{wasm.I16x8Splat, wasm.I16x8ExtractLaneU, wasm.I16x8ReplaceLane}
	case ir.I64:
		return shape{wasm.I64x2Splat, wasm.I64x2ExtractLane, wasm.I64x2ReplaceLane}
	case ir.F32:
		return shape{wasm.F32x4Splat, wasm.F32x4ExtractLane, wasm.F32x4ReplaceLane}
	case ir.F64:
		return shape{wasm.F64x2Splat, wasm.F64x2ExtractLane, wasm.F64x2ReplaceLane}
	}
	return shape{wasm.I32x4Splat, wasm.I32x4ExtractLane, wasm.I32x4ReplaceLane}
}

// vectorConstant adds the lanes that are addresses in the entry block.
func (g *generator) vectorConstant(v *ir.Value) ref {
	if v.Op != ir.OpConstParts {
		return g.constant(wasm.V128, 0)
	}
	bytes, _ := v.VectorBytes()
	i := g.literals.index([vectorBytes]byte(bytes))
	if g.literals.constants[i] == 0 {
		g.literals.constants[i] = g.leaf(wasm.V128Const, wasm.V128, i)
	}
	r := g.literals.constants[i]
	for lane, x := range v.Args() {
		if x.Op == ir.OpGlobal {
			r = g.withImmediate(int64(lane), wasm.I32x4ReplaceLane, wasm.V128, r, g.use(x))
			g.nodes[r].block = 0
		}
	}
	return r
}

func (g *generator) withImmediate(imm int64, op wasm.Opcode, t wasm.ValType, args ...ref) ref {
	r := g.node(op, t, args...)
	g.nodes[r].imm = imm
	return r
}

func (g *generator) selectExtractLane(v *ir.Value) {
	op, f := shapeOf(v.Type).extract, anyForm
	if isNarrow(v.Type) {
		if f = zeroForm; g.wantedForm(v) == signForm {
			op, f = op-(wasm.I8x16ExtractLaneU-wasm.I8x16ExtractLaneS), signForm
		}
	}
	r := g.withImmediate(int64(v.Arg(1).Imm), op, valType(v.Type), g.use(v.Arg(0)))
	g.selection.values[v.ID].operand = g.unknown(r).inForm(f, v.Type.Bits)
}

func (g *generator) selectReplaceLane(v *ir.Value) {
	whole, x, lane := v.Arg(0), v.Arg(1), int64(v.Arg(2).Imm)
	bytes, isNumber := whole.VectorBytes()
	zeroAbove := lane == 0 && isNumber && slices.Max(bytes[x.Type.StoreSize():]) == 0
	if zeroAbove && g.fuseLoad(v, x, wasm.V128Load32Zero, wasm.V128Load64Zero) {
		return
	}
	if s := shapeOf(x.Type); whole.IsUndefined() {
		g.define(v, g.node(s.splat, wasm.V128, g.use(x)))
	} else {
		g.define(v, g.withImmediate(lane, s.replace, wasm.V128, g.use(whole), g.use(x)))
	}
}

// selectShuffle lets a byte that may be anything continue the run before it, so that engines recognize wider lanes.
func (g *generator) selectShuffle(v *ir.Value) {
	var mask [vectorBytes]byte
	for i, from := range v.Aux.([]int32) {
		if mask[i] = byte(from); from < 0 {
			mask[i] = 0
			if i > 0 {
				mask[i] = mask[i-1]&vectorBytes | (mask[i-1]+1)%vectorBytes
			}
		}
	}
	g.define(v, g.withImmediate(g.literals.index(mask), wasm.I8x16Shuffle, wasm.V128, g.use(v.Arg(0)), g.use(v.Arg(1))))
}

// fusedLoads gives the load that does the work of an instruction and of the load before it.
var fusedLoads = map[wasm.Opcode]wasm.Opcode{
	wasm.I8x16Splat: wasm.V128Load8Splat, wasm.I16x8Splat: wasm.V128Load16Splat,
	wasm.I32x4Splat: wasm.V128Load32Splat, wasm.F32x4Splat: wasm.V128Load32Splat,
	wasm.I64x2Splat: wasm.V128Load64Splat, wasm.F64x2Splat: wasm.V128Load64Splat,
	wasm.I16x8ExtendLowI8x16S: wasm.V128Load8x8S, wasm.I16x8ExtendLowI8x16U: wasm.V128Load8x8U,
	wasm.I32x4ExtendLowI16x8S: wasm.V128Load16x4S, wasm.I32x4ExtendLowI16x8U: wasm.V128Load16x4U,
	wasm.I64x2ExtendLowI32x4S: wasm.V128Load32x2S, wasm.I64x2ExtendLowI32x4U: wasm.V128Load32x2U,
}

var resultBits = map[wasm.Opcode]int{
	wasm.I8x16Bitmask: 16, wasm.I16x8Bitmask: 8, wasm.I32x4Bitmask: 4, wasm.I64x2Bitmask: 2,
	wasm.V128AnyTrue: 1, wasm.I8x16AllTrue: 1, wasm.I16x8AllTrue: 1, wasm.I32x4AllTrue: 1, wasm.I64x2AllTrue: 1,
}

func (g *generator) selectWasm(v *ir.Value) {
	op, s := wasm.Opcode(v.Imm), &g.selection
	if load := fusedLoads[op]; load != 0 && g.fuseLoad(v, v.Arg(0), load) {
		return
	}
	s.args = s.args[:0]
	for _, x := range v.Args() {
		s.args = append(s.args, g.use(x))
	}
	x := g.unknown(g.node(op, valType(v.Type), s.args...))
	if width, known := resultBits[op]; known {
		x = x.inForm(zeroForm, width)
	}
	s.values[v.ID].operand = x
}

// fuseLoad turns the load that x is, if only v uses it, into the one of ops that reads as many bytes.
// It stays where it is among the other accesses.
func (g *generator) fuseLoad(v, x *ir.Value, ops ...wasm.Opcode) bool {
	r := g.use(x)
	n := &g.nodes[r]
	if !x.HasOneUse() || x.Op != ir.OpLoad && (x.Op != ir.OpInsertElement || n.op != wasm.V128Load64Zero) {
		return false
	}
	for _, op := range ops {
		if op.NaturalAlign() == n.op.NaturalAlign() {
			n.op, n.typ = op, wasm.V128
			g.define(v, r)
			return true
		}
	}
	return false
}
