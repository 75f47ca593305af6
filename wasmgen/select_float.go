package wasmgen

import (
	"math"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// floatOpcodes holds the f32 instruction of each operation.
var floatOpcodes = [ir.NumOps]wasm.Opcode{
	ir.OpFAdd: wasm.F32Add, ir.OpFSub: wasm.F32Sub, ir.OpFMul: wasm.F32Mul, ir.OpFDiv: wasm.F32Div,
	ir.OpFNeg: wasm.F32Neg, ir.OpFAbs: wasm.F32Abs, ir.OpCopySign: wasm.F32Copysign, ir.OpSqrt: wasm.F32Sqrt,
	ir.OpFloor: wasm.F32Floor, ir.OpCeil: wasm.F32Ceil, ir.OpFTrunc: wasm.F32Trunc, ir.OpRoundEven: wasm.F32Nearest,
	ir.OpMinimum: wasm.F32Min, ir.OpMaximum: wasm.F32Max,
}

func (g *generator) selectFloat(v *ir.Value) {
	op, t, x := floatOpcodes[v.Op], valType(v.Type), g.use(v.Arg(0))
	if v.NumArgs() == 1 {
		g.define(v, g.node(forType(op, t), t, x))
	} else {
		g.define(v, g.binary(op, x, g.use(v.Arg(1))))
	}
}

func (g *generator) selectFloatResize(v *ir.Value) {
	op := wasm.F64PromoteF32
	if v.Op == ir.OpFPTrunc {
		op = wasm.F32DemoteF64
	}
	g.define(v, g.node(op, valType(v.Type), g.use(v.Arg(0))))
}

// conversion picks from four instructions that start at first: signed and
// unsigned from 32 bits, then the same from 64.
func conversion(first wasm.Opcode, from wasm.ValType, unsigned bool) wasm.Opcode {
	if bitsOf(from) == 64 {
		first += 2
	}
	if unsigned {
		first++
	}
	return first
}

func (g *generator) selectIntToFloat(v *ir.Value) {
	f, first, from := signForm, wasm.F32ConvertI32S, valType(v.Arg(0).Type)
	if v.Op == ir.OpUIToFP {
		f = zeroForm
	}
	if v.Type == ir.F64 {
		first = wasm.F64ConvertI32S
	}
	// Processors convert signed numbers faster.
	x := g.as(v.Arg(0), f)
	unsigned := f == zeroForm && int(x.unsigned) == bitsOf(from) && !v.Has(ir.FlagNonNeg)
	g.define(v, g.node(conversion(first, from, unsigned), valType(v.Type), x.node))
}

func (g *generator) selectFloatToInt(v *ir.Value) {
	x, t, saturates := g.use(v.Arg(0)), valType(v.Type), g.Features.Has(feature.NontrappingFPToInt)
	if (v.Op == ir.OpFPToSISat || v.Op == ir.OpFPToUISat) && (!saturates || isNarrow(v.Type)) {
		g.unsupported(v)
		return
	}
	f := signForm
	if v.Op == ir.OpFPToUI || v.Op == ir.OpFPToUISat {
		f = zeroForm
	}
	unsigned := f == zeroForm && !isNarrow(v.Type)
	first, wide := wasm.I32TruncSatF32S, wasm.I64TruncSatF32S
	if !saturates {
		first, wide, x = wasm.I32TruncF32S, wasm.I64TruncF32S, g.convertible(x, bitsOf(t), unsigned)
	}
	if t == wasm.I64 {
		first = wide
	}
	r := g.node(conversion(first, valType(v.Arg(0).Type), unsigned), t, x)
	g.selection.values[v.ID].operand = g.unknown(r).assume(f, v.Type.Bits)
}

// convertible replaces a float on which a conversion would trap by the least integer.
func (g *generator) convertible(x ref, width int, unsigned bool) ref {
	t := g.nodes[x].typ
	floatBits := func(n float64) int64 {
		if t == wasm.F32 {
			return int64(math.Float32bits(float32(n)))
		}
		return int64(math.Float64bits(n))
	}
	least, limit := -math.Ldexp(1, width-1), math.Ldexp(1, width-1)
	if unsigned {
		least, limit = 0, math.Ldexp(1, width)
	}
	inRange := g.binary(wasm.I32And,
		g.compare(ir.UGT, x, g.constant(t, floatBits(least))), g.compare(ir.ULT, x, g.constant(t, floatBits(limit))))
	bits := g.reinterpret(x)
	intType := g.nodes[bits].typ
	return g.reinterpret(g.node(wasm.Select, intType, bits, g.constant(intType, floatBits(least)), inRange))
}

// reinterpret turns a float into the integer with its bits, or the reverse.
func (g *generator) reinterpret(x ref) ref {
	switch g.nodes[x].typ {
	case wasm.I32:
		return g.node(wasm.F32ReinterpretI32, wasm.F32, x)
	case wasm.I64:
		return g.node(wasm.F64ReinterpretI64, wasm.F64, x)
	case wasm.F32:
		return g.node(wasm.I32ReinterpretF32, wasm.I32, x)
	}
	return g.node(wasm.I64ReinterpretF64, wasm.I64, x)
}

func (g *generator) selectBitcast(v *ir.Value) {
	if x := g.value(v.Arg(0)).operand; v.Type.IsFloat() == v.Arg(0).Type.IsFloat() {
		g.selection.values[v.ID].operand = x
	} else {
		g.define(v, g.reinterpret(x.node))
	}
}
