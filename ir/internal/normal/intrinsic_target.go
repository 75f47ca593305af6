package normal

import (
	"fmt"
	"math"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// The llvm.wasm intrinsics. One that is an instruction of simd128 becomes an OpWasm, unless plain IR says
// the same. A relaxed one becomes the strict instruction, whose result is among those that it allows.

// A simdForm is one overload of an intrinsic.
type simdForm struct {
	ir.WasmOp
	result *ir.Type
	params []*ir.Type
}

// simdForms lists the overloads of each name.
var simdForms = func() map[string][]simdForm {
	forms := map[string][]simdForm{}
	// add takes the number of the types, from the result on, that are part of the full name;
	// -1 means the first parameter alone.
	add := func(name, instruction string, suffixes int, types ...*ir.Type) {
		full, named := "llvm.wasm."+name, types[:max(suffixes, 0)]
		if suffixes < 0 {
			named = types[1:2]
		}
		for _, t := range named {
			full += fmt.Sprintf(".v%d%s", t.Len, t.Elem)
		}
		forms[name] = append(forms[name], simdForm{
			ir.WasmOp{Instruction: instruction, Intrinsic: full}, types[0], types[1:],
		})
	}
	for bits := 8; bits <= 64; bits *= 2 {
		t, wider, shape := simdType(ir.Int(bits)), simdType(ir.Int(2*bits)), fmt.Sprintf("i%dx%d", bits, 128/bits)
		add("anytrue", "v128.any_true", -1, ir.I32, t)
		add("alltrue", shape+".all_true", -1, ir.I32, t)
		add("bitmask", shape+".bitmask", -1, ir.I32, t)
		add("bitselect", "v128.bitselect", 1, t, t, t, t)
		if bits > 16 {
			continue
		}
		add("avgr.unsigned", shape+".avgr_u", 1, t, t, t)
		widerShape := fmt.Sprintf("i%dx%d", 2*bits, 64/bits)
		for _, sign := range []string{"signed", "unsigned"} {
			add("narrow."+sign, shape+".narrow_"+widerShape+"_"+sign[:1], 2, t, wider, wider)
			add("extadd.pairwise."+sign, widerShape+".extadd_pairwise_"+shape+"_"+sign[:1], 1, wider, t)
		}
	}
	bytes, shorts := simdType(ir.I8), simdType(ir.I16)
	add("swizzle", "i8x16.swizzle", 0, bytes, bytes, bytes)
	add("q15mulr.sat.signed", "i16x8.q15mulr_sat_s", 0, shorts, shorts, shorts)
	add("dot", "i32x4.dot_i16x8_s", 0, simdType(ir.I32), shorts, shorts)
	return forms
}()

func simdType(lane *ir.Type) *ir.Type { return ir.Vector(lane, int64(128/lane.Bits)) }

func addWasmIntrinsics(add intrinsicAdder) {
	instruction := func(name, spellings string) {
		add(0, 1, func(b *Builder, c *Call) *ir.Value { return b.simd(c, name, c.Result, c.Args...) }, spellings)
	}
	for name := range simdForms {
		instruction(name, "wasm."+name)
	}
	instruction("swizzle", "wasm.relaxed.swizzle")
	instruction("bitselect", "wasm.relaxed.laneselect")
	instruction("q15mulr.sat.signed", "wasm.relaxed.q15mulr.signed")
	add(ir.OpSSubSat, 0, (*Builder).operation, "wasm.sub.sat.signed")
	add(ir.OpUSubSat, 0, (*Builder).operation, "wasm.sub.sat.unsigned")
	add(ir.OpFPToSISat, 0, (*Builder).operation, "wasm.relaxed.trunc.signed")
	add(ir.OpFPToUISat, 0, (*Builder).operation, "wasm.relaxed.trunc.unsigned")
	add(ir.OpFPToSISat, 1, (*Builder).truncateToLowLanes, "wasm.relaxed.trunc.signed.zero")
	add(ir.OpFPToUISat, 1, (*Builder).truncateToLowLanes, "wasm.relaxed.trunc.unsigned.zero")
	add(ir.OpFPToSI, 1, (*Builder).truncateOrTrap, "wasm.trunc.signed")
	add(ir.OpFPToUI, 1, (*Builder).truncateOrTrap, "wasm.trunc.unsigned")
	add(ir.OpMinimum, 2, (*Builder).pseudoExtreme, "wasm.pmin wasm.relaxed.min")
	add(ir.OpMaximum, 2, (*Builder).pseudoExtreme, "wasm.pmax wasm.relaxed.max")
	add(0, 3, (*Builder).multiplyAdd, "wasm.relaxed.madd")
	add(0, 3, (*Builder).negatedMultiplyAdd, "wasm.relaxed.nmadd")
	add(0, 2, (*Builder).dotBytes, "wasm.relaxed.dot.i8x16.i7x16.signed")
	add(0, 3, (*Builder).dotBytesAndAdd, "wasm.relaxed.dot.i8x16.i7x16.add.signed")
	add(0, 18, (*Builder).shuffleBytes, "wasm.shuffle")
}

func (b *Builder) simd(c *Call, name string, result *ir.Type, args ...*ir.Value) *ir.Value {
	for _, form := range simdForms[name] {
		if form.result == result && slices.EqualFunc(form.params, args, func(t *ir.Type, x *ir.Value) bool {
			return x.Type == t
		}) {
			v := b.Emit(ir.OpWasm, result, args...)
			v.Aux = form.WasmOp
			return v
		}
	}
	b.wrongCall(c)
	return nil
}

func (b *Builder) pseudoExtreme(c *Call) *ir.Value {
	x, y := c.Args[0], c.Args[1]
	if b.expect(c, x.Type.Lane().IsFloat()); c.op == ir.OpMinimum {
		return b.Select(b.FCmp(ir.ULT, y, x), y, x)
	}
	return b.Select(b.FCmp(ir.ULT, x, y), y, x)
}

func (b *Builder) negatedMultiplyAdd(c *Call) *ir.Value {
	return b.Binary(ir.OpFSub, c.Args[2], b.Binary(ir.OpFMul, c.Args[0], c.Args[1]))
}

func (b *Builder) truncateToLowLanes(c *Call) *ir.Value {
	low := b.Emit(c.op, ir.Vector(ir.I32, 2), c.Args[0])
	return b.pickLanes(low, b.Func.Zero(low.Type), 4, func(i int64) int64 { return i })
}

func (b *Builder) dotBytes(c *Call) *ir.Value {
	products := func(parity int64) *ir.Value {
		factor := func(x *ir.Value) *ir.Value {
			b.expect(c, x.Type == simdType(ir.I8))
			return b.Cast(ir.OpSExt, b.pickLanes(x, x, 8, func(i int64) int64 { return 2*i + parity }),
				simdType(ir.I16))
		}
		return b.Binary(ir.OpMul, factor(c.Args[0]), factor(c.Args[1]))
	}
	return b.Binary(ir.OpSAddSat, products(0), products(1))
}

func (b *Builder) dotBytesAndAdd(c *Call) *ir.Value {
	return b.Binary(ir.OpAdd, b.simd(c, "extadd.pairwise.signed", c.Result, b.dotBytes(c)), c.Args[2])
}

func (b *Builder) shuffleBytes(c *Call) *ir.Value {
	b.expect(c, c.Args[0].Type == simdType(ir.I8))
	return b.pickLanes(c.Args[0], c.Args[1], 16, func(i int64) int64 {
		if lane := c.Args[2+i]; lane.IsUndefined() || uint64(b.immediate(c, lane)) >= 32 {
			return 0
		}
		return int64(c.Args[2+i].Imm)
	})
}

func (b *Builder) truncateOrTrap(c *Call) *ir.Value {
	x, bits := c.Args[0], c.Result.Bits
	b.expect(c, (x.Type == ir.F32 || x.Type == ir.F64) && (c.Result == ir.I32 || c.Result == ir.I64))
	least, limit := 0.0, math.Ldexp(1, bits)
	if c.op == ir.OpFPToSI {
		least, limit = -limit/2, limit/2
	}
	b.TrapIf(b.Binary(ir.OpOr,
		b.FCmp(ir.ULT, b.Emit(ir.OpFTrunc, x.Type, x), b.Func.Float(x.Type, least)),
		b.FCmp(ir.UGE|ir.PredUnordered, x, b.Func.Float(x.Type, limit))))
	return b.Emit(c.op, c.Result, x)
}
