package legalize

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// wideShift shifts by less than a limb, and then moves whole limbs. It lists
// the limbs so that they always move towards the first: backwards for shl.
func (l *lowering) wideShift(v *ir.Value) *ir.Value {
	signed, left := v.Op == ir.OpAShr, v.Op == ir.OpShl
	limbs, amount := l.limbs(v.Arg(0), signed), l.parts(v.Arg(1))[0]
	fill := l.fill(limbs, signed)
	if left {
		slices.Reverse(limbs)
	}
	if bits := l.binInt(ir.OpAnd, amount, limbBits-1); !bits.IsZero() {
		l.shiftWithinLimbs(v.Op, limbs, bits)
	}
	l.moveLimbs(limbs, fill, amount)
	if left {
		slices.Reverse(limbs)
	}
	return l.fromLimbs(v.Type, limbs)
}

func (l *lowering) shiftWithinLimbs(op ir.Op, limbs []*ir.Value, bits *ir.Value) {
	along, against := ir.OpLShr, ir.OpShl
	if op == ir.OpShl {
		along, against = against, along
	}
	last, complement := len(limbs)-1, l.binInt(ir.OpXor, bits, limbBits-1)
	for i, next := range limbs[1:] {
		limbs[i] = l.or(l.bin(along, limbs[i], bits), l.shiftOneMore(against, next, complement))
	}
	limbs[last] = l.bin(op, limbs[last], bits)
}

// shiftOneMore shifts by n+1, which unlike in one shift may be the whole width.
func (l *lowering) shiftOneMore(op ir.Op, x, n *ir.Value) *ir.Value {
	if n.IsWordConst() && n.Imm+1 < uint64(x.Type.Bits) {
		return l.binInt(op, x, int(n.Imm)+1)
	}
	return l.bin(op, l.binInt(op, x, 1), n)
}

// maxSelectedLimbs is how many limbs are moved by selects, of which n limbs
// need n log n. More are stored and read back from an offset.
const maxSelectedLimbs = 4

// moveLimbs moves limbs towards the first by amount/64 places, and shifts in fill.
func (l *lowering) moveLimbs(limbs []*ir.Value, fill, amount *ir.Value) {
	n := len(limbs)
	padded := slices.Concat(limbs, slices.Repeat([]*ir.Value{fill}, n))
	switch places := l.lshr(amount, limbShift); {
	case places.IsWordConst():
		copy(limbs, padded[min(places.Imm, uint64(n)):])
	case n > maxSelectedLimbs:
		l.storeInScratch(padded)
		first, align := l.scratchElement(ir.I64, l.zext(places, ir.I32), n)
		for i := range limbs {
			limbs[i] = l.load(ir.I64, l.b.Field(first, int64(i)*limbBytes), align, 0)
		}
	default:
		for step := 1; step < n; step *= 2 {
			moves := l.cmpInt(ir.NE, l.binInt(ir.OpAnd, amount, step*limbBits), 0)
			for i := range limbs {
				padded[i] = l.choose(moves, padded[i+step], padded[i])
			}
		}
		copy(limbs, padded)
	}
}
