package legalize

import (
	"math"
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// The intrinsics that count and rearrange bits. Only funnelShift also serves wide integers.

func addBitExpansions(t *ruleTable) {
	t.set((*lowering).countInRegister, ir.OpCtlz, ir.OpCttz, ir.OpCtpop)
	t.set((*lowering).reverse, ir.OpBswap, ir.OpBitReverse)
	t.set((*lowering).funnelShift, ir.OpFshl, ir.OpFshr)
}

func (l *lowering) countInRegister(v *ir.Value) *ir.Value {
	t := registerFor(v.Type.Bits)
	x := l.zext(v.Arg(0), t)
	if v.Op == ir.OpCttz && !v.Has(ir.FlagEdgePoison) {
		x = l.or(x, l.bit(t, v.Type.Bits))
	}
	count := l.unary(v.Op, x)
	if v.Op == ir.OpCtlz {
		count = l.binInt(ir.OpSub, count, t.Bits-v.Type.Bits)
	}
	return l.zext(count, v.Type)
}

// reverse swaps ever larger groups of bits in the next type whose width is a power of two.
func (l *lowering) reverse(v *ir.Value) *ir.Value {
	t := ir.Int(1 << bits.Len(uint(v.Type.Bits-1)))
	x := l.zext(v.Arg(0), t)
	for group := pick(v.Op == ir.OpBswap, 8, 1); group < t.Bits; group *= 2 {
		evenGroups := l.f.Const(t, math.MaxUint64/(1<<group+1))
		switch {
		case t == ir.I32 && group == 8: // two rotations do the last two rounds at once
			x = l.or(l.rotateLeft(l.and(x, evenGroups), 24), l.and(l.rotateLeft(x, 8), evenGroups))
			group *= 2
		case 2*group == t.Bits:
			x = l.rotateLeft(x, group)
		default:
			x = l.or(l.shl(l.and(x, evenGroups), group), l.and(l.lshr(x, group), evenGroups))
		}
	}
	return l.zext(l.lshr(x, t.Bits-v.Type.Bits), v.Type)
}

func (l *lowering) rotateLeft(x *ir.Value, n int) *ir.Value {
	return l.emit(ir.OpFshl, x.Type, x, x, l.f.Int(x.Type, int64(n)))
}

func (l *lowering) funnelShift(v *ir.Value) *ir.Value {
	t, high, low, left := v.Type, v.Arg(0), v.Arg(1), v.Op == ir.OpFshl

	var n, complement *ir.Value // they add up to one less than the width
	if t.Bits&(t.Bits-1) == 0 {
		n = l.binInt(ir.OpAnd, v.Arg(2), t.Bits-1)
		complement = l.binInt(ir.OpXor, n, t.Bits-1)
	} else {
		n = l.binInt(ir.OpURem, v.Arg(2), t.Bits)
		complement = l.sub(l.f.Int(t, int64(t.Bits-1)), n)
	}
	switch {
	case n.IsZero():
		return pick(left, high, low)
	case left:
		return l.or(l.bin(ir.OpShl, high, n), l.shiftOneMore(ir.OpLShr, low, complement))
	}
	return l.or(l.shiftOneMore(ir.OpShl, high, complement), l.bin(ir.OpLShr, low, n))
}
