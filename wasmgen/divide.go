package wasmgen

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// divideByConstant returns the quotient or remainder v without a hardware
// division, which wazero would keep, or 0 if that is impossible or not worth its bytes.
//
//	udiv x, 10   =>   wrap(extend_u(x) * 0xcccccccd >> 35)
func (g *generator) divideByConstant(v *ir.Value, x operand, divisor ref) ref {
	c := g.nodes[divisor]
	if c.op != wasm.I32Const && c.op != wasm.I64Const || c.imm < 2 {
		return 0
	}
	d := uint64(c.imm)
	signed := (v.Op == ir.OpSDiv || v.Op == ir.OpSRem) && int(x.unsigned) == bitsOf(c.typ)
	remainder, isPower := v.Op == ir.OpURem || v.Op == ir.OpSRem, d&(d-1) == 0
	var quotient ref
	switch {
	case isPower && !signed && remainder:
		return g.withConstant(wasm.I32And, x.node, c.imm-1)
	case isPower && !signed:
		quotient = g.withConstant(wasm.I32ShrU, x.node, int64(bits.TrailingZeros64(d)))
	case isPower && v.Has(ir.FlagExact):
		quotient = g.withConstant(wasm.I32ShrS, x.node, int64(bits.TrailingZeros64(d)))
	case !g.isHot(v.Block):
		return 0
	case isPower:
		quotient = g.shiftTowardZero(x.node, bits.TrailingZeros64(d))
	case c.typ == wasm.I64:
		return 0 // wasm has no high half of a 64-bit product
	case signed:
		quotient = g.signedReciprocal(x.node, d)
	default:
		quotient = g.unsignedReciprocal(x, d)
	}
	if remainder {
		return g.binary(wasm.I32Sub, x.node, g.multiply(quotient, divisor))
	}
	return quotient
}

// shiftTowardZero adds 2^shift-1 to a negative x before shifting it.
func (g *generator) shiftTowardZero(x ref, shift int) ref {
	width, sign := bitsOf(g.nodes[x].typ), x
	if shift > 1 {
		sign = g.withConstant(wasm.I32ShrS, x, int64(width-1))
	}
	bias := g.withConstant(wasm.I32ShrU, sign, int64(width-shift))
	return g.withConstant(wasm.I32ShrS, g.binary(wasm.I32Add, x, bias), int64(shift))
}

// reciprocal returns the least shift, and a factor, such that x*factor>>shift is
// x/d for all x up to 2^width. The factor has at most width+1 bits; d is below 2^31.
func reciprocal(d uint64, width int) (factor uint64, shift int) {
	for shift = width; ; shift++ {
		factor = 1<<shift/d + 1
		if excess := factor*d - 1<<shift; excess < 1<<(shift-width) {
			return factor, shift
		}
	}
}

func (g *generator) unsignedReciprocal(x operand, d uint64) ref {
	factor, shift := reciprocal(d, int(x.unsigned))
	productBits := bits.Len64(factor) + int(x.unsigned)
	if productBits <= 32 && shift < 32 {
		return g.withConstant(wasm.I32ShrU, g.withConstant(wasm.I32Mul, x.node, int64(factor)), int64(shift))
	}
	wide := g.node(wasm.I64ExtendI32U, wasm.I64, x.node)
	var product ref
	if productBits <= 64 {
		product = g.withConstant(wasm.I32Mul, wide, int64(factor))
	} else { // the factor's 33rd bit is added after the low half of the product is gone
		low := g.withConstant(wasm.I32Mul, wide, int64(uint32(factor)))
		product, shift = g.binary(wasm.I32Add, g.withConstant(wasm.I32ShrU, low, 32), wide), shift-32
	}
	return g.node(wasm.I32WrapI64, wasm.I32, g.withConstant(wasm.I32ShrU, product, int64(shift)))
}

// signedReciprocal rounds down, and then adds one if x is negative.
func (g *generator) signedReciprocal(x ref, d uint64) ref {
	factor, shift := reciprocal(d, 31)
	product := g.withConstant(wasm.I32Mul, g.node(wasm.I64ExtendI32S, wasm.I64, x), int64(factor))
	floor := g.node(wasm.I32WrapI64, wasm.I32, g.withConstant(wasm.I32ShrS, product, int64(shift)))
	return g.binary(wasm.I32Add, floor, g.withConstant(wasm.I32ShrU, x, 31))
}
