package legalize

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Conversions of packed vectors. A change of width doubles or halves it step by step.

func addPackedConversions(t *ruleTable) {
	t.set((*lowering).packedExtend, ir.OpZExt, ir.OpSExt)
	t.set((*lowering).packedTrunc, ir.OpTrunc)
	t.set((*lowering).packedFloatResize, ir.OpFPExt, ir.OpFPTrunc)
	t.set((*lowering).packedIntToFloat, ir.OpSIToFP, ir.OpUIToFP)
	t.set((*lowering).packedFloatToInt, ir.OpFPToSI, ir.OpFPToUI, ir.OpFPToSISat, ir.OpFPToUISat)
	t.set((*lowering).packedBitcast, ir.OpBitcast, ir.OpPtrToInt, ir.OpIntToPtr)
}

// doubled applies op, which reads the low half of a piece, to each half.
func (l *lowering) doubled(p packing, op wasm.Opcode) packing {
	wider := packing{lanes: p.lanes, bits: 2 * p.bits}
	for i := range pieceCount(wider.lanes, wider.bits) {
		half := p.pieces[i/2]
		if i%2 == 1 {
			half = l.permute(p.pieces[i/2:], pieceBytes/2, func(n int) int { return pieceBytes/2 + n })[0]
		}
		wider.pieces = append(wider.pieces, l.instruction(op, half))
	}
	return wider
}

// halved joins each two pieces in one. An odd one is paired with itself.
func halved(p packing, join func(low, high *ir.Value) *ir.Value) packing {
	narrower := packing{lanes: p.lanes, bits: p.bits / 2}
	for i := 0; i < len(p.pieces); i += 2 {
		narrower.pieces = append(narrower.pieces, join(p.pieces[i], p.pieces[min(i+1, len(p.pieces)-1)]))
	}
	return narrower
}

// widen extends lanes that are narrower than width.
func (l *lowering) widen(p packing, width int, signed bool) packing {
	for p.bits < width {
		p = l.doubled(p, widenings[bits.TrailingZeros(uint(p.bits/8))].extend+
			pick[wasm.Opcode](signed, 0, unsignedHalf))
	}
	return p
}

// narrow shortens lanes that are wider than width, and whose values fit in it: the instructions saturate.
func (l *lowering) narrow(p packing, width int, signed bool) packing {
	if p.bits == 64 && width < 64 {
		p = l.lowBytes(p, 32)
	}
	if p.bits > width {
		p = p.mapPieces(func(_ int, piece *ir.Value) *ir.Value { return l.unclamped(piece, p.bits, width, signed) })
	}
	for p.bits > width {
		op := pick(signed || width == 8, wasm.I16x8NarrowI32x4S, wasm.I16x8NarrowI32x4U)
		if p.bits == 16 {
			op = pick(signed, wasm.I8x16NarrowI16x8S, wasm.I8x16NarrowI16x8U)
		}
		p = halved(p, func(low, high *ir.Value) *ir.Value { return l.instruction(op, low, high) })
	}
	return p
}

// unclamped looks through the signed minimum and maximum that narrowing would take anyway.
func (l *lowering) unclamped(piece *ir.Value, bits, width int, signed bool) *ir.Value {
	lane := ir.Int(bits)
	least := pick(signed, int64(-1)<<(width-1), 0)
	for {
		op, bound := opcodeOf(piece), least
		if op == laneInstructions[ir.OpSMin].of(lane) {
			bound += 1<<width - 1
		} else if op != laneInstructions[ir.OpSMax].of(lane) {
			return piece
		}
		if n := l.uniformLane(piece.Arg(1), lane); n == nil || !n.IsInt(bound) {
			return piece
		}
		piece = piece.Arg(0)
	}
}

// lowBytes truncates lanes by shuffling.
func (l *lowering) lowBytes(p packing, width int) packing {
	size := width / 8
	return packing{
		l.permute(p.pieces, p.lanes*size, func(n int) int { return n/size*p.bits/8 + n%size }), p.lanes, width,
	}
}

func (l *lowering) packedExtend(v *ir.Value) *ir.Value {
	x, width := v.Arg(0), v.Type.Elem.Bits
	if !isMask(x.Type) {
		return l.unpack(v.Type, l.widen(l.pack(x), width, v.Op == ir.OpSExt))
	}
	extended := l.unpack(v.Type, l.packAt(x, width))
	if v.Op == ir.OpZExt {
		return l.sub(l.f.Zero(v.Type), extended)
	}
	return extended
}

func (l *lowering) packedTrunc(v *ir.Value) *ir.Value {
	x, width := v.Arg(0), v.Type.Elem.Bits
	switch p := l.pack(x); {
	case isMask(v.Type):
		return l.cmpInt(ir.SLT, l.shl(x, p.bits-1), 0)
	case v.Flags&(ir.FlagNUW|ir.FlagNSW) != 0:
		return l.unpack(v.Type, l.narrow(p, width, v.Has(ir.FlagNSW)))
	case len(p.pieces) == 1 || p.bits == 64:
		return l.unpack(v.Type, l.lowBytes(p, width))
	}
	return l.unpack(v.Type, l.narrow(l.pack(l.binInt(ir.OpAnd, x, 1<<width-1)), width, false))
}

// halvedBy applies op, which fills the low half of a piece, and joins the halves.
func (l *lowering) halvedBy(p packing, op wasm.Opcode) packing {
	const half = pieceBytes / 2
	halves := l.apply(op, p).pieces
	return packing{
		l.permute(halves, p.lanes*p.bits/16, func(n int) int { return n/half*pieceBytes + n%half }),
		p.lanes, p.bits / 2,
	}
}

func (l *lowering) packedFloatResize(v *ir.Value) *ir.Value {
	if v.Op == ir.OpFPExt {
		return l.unpack(v.Type, l.doubled(l.pack(v.Arg(0)), wasm.F64x2PromoteLowF32x4))
	}
	return l.unpack(v.Type, l.halvedBy(l.pack(v.Arg(0)), wasm.F32x4DemoteF64x2Zero))
}

// packedIntToFloat converts as signed where it can, which is much faster. So does packedFloatToInt.
func (l *lowering) packedIntToFloat(v *ir.Value) *ir.Value {
	x := v.Arg(0)
	if x.Type.Elem == ir.I64 {
		return l.lanewise(v)
	}
	signed := isSigned(v.Op) || x.Type.Elem != ir.I32 || v.Has(ir.FlagNonNeg)
	p := l.pack(l.cast(extension(isSigned(v.Op)), x, x.Type.WithLane(ir.I32)))
	if v.Type.Elem == ir.F64 {
		return l.unpack(v.Type, l.doubled(p, pick(signed, wasm.F64x2ConvertLowI32x4S, wasm.F64x2ConvertLowI32x4U)))
	}
	return l.unpack(v.Type, l.apply(pick(signed, wasm.F32x4ConvertI32x4S, wasm.F32x4ConvertI32x4U), p))
}

func (l *lowering) packedFloatToInt(v *ir.Value) *ir.Value {
	t := v.Type
	if t.Elem == ir.I64 || isMask(t) {
		return l.lanewise(v)
	}
	p, signed := l.pack(v.Arg(0)), isSigned(v.Op) || t.Elem != ir.I32
	if p.bits == 64 {
		p = l.halvedBy(p, pick(signed, wasm.I32x4TruncSatF64x2SZero, wasm.I32x4TruncSatF64x2UZero))
	} else {
		p = l.apply(pick(signed, wasm.I32x4TruncSatF32x4S, wasm.I32x4TruncSatF32x4U), p)
	}
	// Narrowing reads its operands as signed, and saturates as the intrinsics must.
	return l.unpack(t, l.narrow(l.narrow(p, max(t.Elem.Bits, 16), isSigned(v.Op) || t.Elem == ir.I8),
		t.Elem.Bits, isSigned(v.Op)))
}

func (l *lowering) packedBitcast(v *ir.Value) *ir.Value {
	x, from, to := v.Arg(0), v.Arg(0).Type, v.Type
	total := int(to.TotalBits())
	word := ir.Int(total)
	switch {
	case from == to:
		return x
	case isMask(from):
		return l.cast(ir.OpBitcast, l.maskToBits(x), to)
	case isMask(to):
		return l.bitsToMask(l.cast(ir.OpBitcast, x, word), to)
	case from.IsVector() && to.IsVector():
		return l.unpack(to, packing{l.pack(x).pieces, int(to.Len), to.Elem.Bits})
	case l.classOf(to) == native && to.IsScalar() && isAccessible(to):
		return l.extractLane(l.pack(x).pieces[0], 0, to)
	case l.classOf(from) == native && from.IsScalar() && isAccessible(from):
		return l.unpack(to, packing{[]*ir.Value{l.replaceLane(l.f.Undef(v128), 0, x)}, int(to.Len), to.Elem.Bits})
	}
	if limbs := ir.Vector(ir.I64, int64(max(total/limbBits, 1))); total%limbBits == 0 && from != limbs && to != limbs {
		return l.cast(ir.OpBitcast, l.cast(ir.OpBitcast, x, limbs), to)
	}
	return l.bitcast(v)
}

var bitmasks = byShape{wasm.I8x16Bitmask, wasm.I16x8Bitmask, wasm.I32x4Bitmask, wasm.I64x2Bitmask}

func (l *lowering) maskToBits(x *ir.Value) *ir.Value {
	p, s := l.pack(x), bitStream{lowering: l}
	for i, mask := range p.pieces {
		n := min(p.lanesPerPiece(), p.lanes-i*p.lanesPerPiece())
		set := l.typedInstruction(bitmasks.of(ir.Int(p.bits)), ir.I32, mask)
		s.pieces = append(s.pieces, piece{l.zext(set, ir.Int(n)), n})
	}
	return s.read(ir.Int(p.lanes))
}

// bitsToMask gives each lane all the bits of its piece, and tests its own.
func (l *lowering) bitsToMask(x *ir.Value, t *ir.Type) *ir.Value {
	p, s := packing{lanes: int(t.Len), bits: max(laneBits(t), 16)}, bitStream{lowering: l}
	s.append(x)
	lane := ir.Int(p.bits)
	own := make([]*ir.Value, p.lanesPerPiece())
	for i := range own {
		own[i] = l.bit(lane, i)
	}
	tested := l.buildPiece(own)
	for left := p.lanes; left > 0; left -= len(own) {
		all := l.splatPiece(l.zext(s.readWord(min(left, len(own))), lane))
		p.pieces = append(p.pieces,
			l.instruction(intComparisons[ir.EQ].of(lane), l.instruction(wasm.V128And, all, tested), tested))
	}
	return l.unpack(t, p)
}
