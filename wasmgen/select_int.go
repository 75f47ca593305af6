package wasmgen

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// intOpcodes holds the i32 instruction of each operation.
var intOpcodes = [ir.NumOps]wasm.Opcode{
	ir.OpAdd: wasm.I32Add, ir.OpSub: wasm.I32Sub, ir.OpMul: wasm.I32Mul,
	ir.OpUDiv: wasm.I32DivU, ir.OpSDiv: wasm.I32DivS, ir.OpURem: wasm.I32RemU, ir.OpSRem: wasm.I32RemS,
	ir.OpShl: wasm.I32Shl, ir.OpLShr: wasm.I32ShrU, ir.OpAShr: wasm.I32ShrS,
	ir.OpAnd: wasm.I32And, ir.OpOr: wasm.I32Or, ir.OpXor: wasm.I32Xor,
	ir.OpCtlz: wasm.I32Clz, ir.OpCttz: wasm.I32Ctz, ir.OpCtpop: wasm.I32Popcnt,
	ir.OpFshl: wasm.I32Rotl, ir.OpFshr: wasm.I32Rotr,
}

// forType turns an arithmetic instruction on i32 or f32 into its twin for t.
func forType(op wasm.Opcode, t wasm.ValType) wasm.Opcode {
	switch t {
	case wasm.I64:
		return op + (wasm.I64Add - wasm.I32Add)
	case wasm.F64:
		return op + (wasm.F64Add - wasm.F32Add)
	}
	return op
}

// binary applies op, given for 32 bits, at the type of its operands.
func (g *generator) binary(op wasm.Opcode, x, y ref) ref {
	t := g.nodes[x].typ
	return g.node(forType(op, t), t, x, y)
}

func (g *generator) withConstant(op wasm.Opcode, x ref, n int64) ref {
	return g.binary(op, x, g.constant(g.nodes[x].typ, n))
}

// add returns x + y, as a subtraction if the constant is then a byte shorter.
func (g *generator) add(x, y ref) ref {
	if c := &g.nodes[y]; c.op == wasm.I32Const && (c.imm == 1<<6 || c.imm == 1<<13) {
		return g.withConstant(wasm.I32Sub, x, -c.imm)
	}
	return g.binary(wasm.I32Add, x, y)
}

func (g *generator) selectArithmetic(v *ir.Value) {
	f, width := anyForm, v.Type.Bits
	if isNarrow(v.Type) {
		if v.Has(ir.FlagNUW) && g.hasForm(v.Arg(0), zeroForm) && g.hasForm(v.Arg(1), zeroForm) {
			f = zeroForm
		} else if v.Has(ir.FlagNSW) && g.hasForm(v.Arg(0), signForm) && g.hasForm(v.Arg(1), signForm) {
			f = signForm
		}
	}
	x, y := g.as(v.Arg(0), f), g.as(v.Arg(1), f)
	unsigned, signed := int(max(x.unsigned, y.unsigned))+1, int(max(x.signed, y.signed))+1
	var r ref
	switch v.Op {
	case ir.OpAdd:
		r = g.add(x.node, y.node)
	case ir.OpSub:
		r, unsigned = g.binary(wasm.I32Sub, x.node, y.node), unbounded
	default:
		r, unsigned, signed = g.multiply(x.node, y.node), int(x.unsigned+y.unsigned), int(x.signed+y.signed)
	}
	g.selection.values[v.ID].operand = g.derived(r, x, y, unsigned, signed).assume(f, width)
}

func (g *generator) multiply(x, y ref) ref {
	if c := &g.nodes[y]; (c.op == wasm.I32Const || c.op == wasm.I64Const) && c.imm > 0 && c.imm&(c.imm-1) == 0 {
		if c.imm == 1 {
			return x
		}
		return g.withConstant(wasm.I32Shl, x, int64(bits.TrailingZeros64(uint64(c.imm))))
	}
	return g.binary(wasm.I32Mul, x, y)
}

func (g *generator) selectDivision(v *ir.Value) {
	f := zeroForm
	if v.Op == ir.OpSDiv || v.Op == ir.OpSRem {
		f = signForm
	}
	x, y := g.as(v.Arg(0), f), g.as(v.Arg(1), f)
	r := g.divideByConstant(v, x, y.node)
	if r == 0 {
		r = g.binary(intOpcodes[v.Op], x.node, y.node)
	}
	result := g.derived(r, x, y, unbounded, unbounded)
	switch v.Op {
	case ir.OpUDiv:
		result = result.inForm(f, int(x.unsigned))
	case ir.OpURem:
		result = result.inForm(f, int(min(x.unsigned, y.unsigned)))
	case ir.OpSDiv:
		result = result.inForm(f, min(int(x.signed)+1, v.Type.Bits)) // overflow is undefined behaviour
	default:
		result = result.inForm(f, int(min(x.signed, y.signed)))
	}
	g.selection.values[v.ID].operand = result
}

// shiftAmount returns a count for wasm's shifts, which read only its low five or six bits.
func (g *generator) shiftAmount(v *ir.Value) ref {
	mask := uint64(bitsOf(valType(v.Type)) - 1)
	if v.Type.Mask() < mask {
		return g.as(v, zeroForm).node
	}
	if v.Op == ir.OpAnd && v.Arg(1).IsWordConst() && v.Arg(1).Imm&mask == mask {
		v = v.Arg(0)
	}
	return g.use(v)
}

func (g *generator) selectShift(v *ir.Value) {
	f, least, most := anyForm, 0, unbounded
	switch v.Op {
	case ir.OpLShr:
		f = zeroForm
	case ir.OpAShr:
		f = signForm
	}
	if amount := v.Arg(1); amount.IsWordConst() && amount.Imm < uint64(v.Type.Bits) {
		least, most = int(amount.Imm), int(amount.Imm)
	}
	x := g.as(v.Arg(0), f)
	var r ref
	switch {
	case most == 0: // wazero sees through this, and so must mayTestBackwards
		r = x.node
	case v.Op == ir.OpShl && v.Type == ir.I32 && g.Optimize:
		r = g.shared(wasm.I32Shl, x.node, g.shiftAmount(v.Arg(1))) // splitIndex may make the same
	default:
		r = g.binary(intOpcodes[v.Op], x.node, g.shiftAmount(v.Arg(1)))
	}
	var result operand
	switch v.Op {
	case ir.OpLShr:
		result = g.derived(r, x, x, max(int(x.unsigned)-least, 0), unbounded)
	case ir.OpAShr:
		result = g.derived(r, x, x, unbounded, max(int(x.signed)-least, 1))
	default:
		result = g.derived(r, x, x, int(x.unsigned)+most, int(x.signed)+most)
		if v.Has(ir.FlagNUW) && x.has(zeroForm, v.Type.Bits) {
			result = result.assume(zeroForm, v.Type.Bits)
		}
	}
	g.selection.values[v.ID].operand = result
}

func (g *generator) selectBitwise(v *ir.Value) {
	left, right, s := v.Arg(0), v.Arg(1), &g.selection.values[v.ID]
	if v.Op == ir.OpXor && v.Type == ir.I1 && right.IsInt(1) && g.hasForm(left, zeroForm) {
		s.operand = g.truth(g.not(g.use(left), left.HasOneUse()))
		return
	}
	f := g.commonForm(left, right)
	x, y := g.as(left, f), g.as(right, f)
	unsigned := max(x.unsigned, y.unsigned)
	if v.Op == ir.OpAnd {
		if right.IsWordConst() {
			y = g.as(right, zeroForm)
			if x.unsigned < unbounded && int(x.unsigned) <= bits.TrailingZeros64(^right.Imm) {
				s.operand = x
				return
			}
		}
		unsigned = min(x.unsigned, y.unsigned)
	}
	s.operand = g.derived(g.binary(intOpcodes[v.Op], x.node, y.node), x, y, int(unsigned), int(max(x.signed, y.signed)))
}

func (g *generator) selectBitCount(v *ir.Value) {
	if isNarrow(v.Type) {
		g.unsupported(v)
		return
	}
	t := valType(v.Type)
	r := g.node(forType(intOpcodes[v.Op], t), t, g.use(v.Arg(0)))
	g.selection.values[v.ID].operand = g.unknown(r).inForm(zeroForm, bits.Len(uint(v.Type.Bits)))
}

func (g *generator) selectRotate(v *ir.Value) {
	if isNarrow(v.Type) || v.Arg(0) != v.Arg(1) {
		g.unsupported(v)
		return
	}
	g.define(v, g.binary(intOpcodes[v.Op], g.use(v.Arg(0)), g.shiftAmount(v.Arg(2))))
}

var minMaxPreds = [ir.NumOps]ir.Pred{ir.OpSMin: ir.SLT, ir.OpSMax: ir.SGT, ir.OpUMin: ir.ULT, ir.OpUMax: ir.UGT}

func (g *generator) selectMinMax(v *ir.Value) {
	pred := minMaxPreds[v.Op]
	x, y := g.comparable(pred, v.Arg(0), v.Arg(1))
	g.selection.values[v.ID].operand = g.choose(g.compare(pred, x.node, y.node), x, y)
}

func (g *generator) selectAbs(v *ir.Value) {
	x := g.as(v.Arg(0), signForm)
	sign := g.withConstant(wasm.I32ShrS, x.node, int64(bitsOf(valType(v.Type))-1))
	r := g.binary(wasm.I32Sub, g.binary(wasm.I32Xor, x.node, sign), sign)
	g.selection.values[v.ID].operand = g.derived(r, x, x, int(x.signed), unbounded)
}
