package legalize

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Operations that move the lanes of packed vectors: among themselves, and to and from scalars and memory.

func addPackedMoves(t *ruleTable) {
	t.set((*lowering).packedLoad, ir.OpLoad)
	t.set((*lowering).packedStore, ir.OpStore)
	t.set((*lowering).packedExtract, ir.OpExtractElement)
	t.set((*lowering).packedInsert, ir.OpInsertElement)
	t.set((*lowering).packedShuffle, ir.OpShuffle)
	t.set((*lowering).packedBswap, ir.OpBswap)
	t.setRange((*lowering).packedReduce, ir.OpReduceAdd, ir.OpReduceFMaximum)
}

// eachAccess covers the bytes of a packed vector with whole pieces, the highest
// first so that wazero checks bounds once, and what is left over with integers.
func eachAccess(t *ir.Type, visit func(offset int64, part *ir.Type)) {
	size := t.StoreSize()
	whole := size - size%pieceBytes
	if size > whole {
		eachChunk(ir.Int(int(size-whole)*8), func(offset int64, chunk *ir.Type) { visit(whole+offset, chunk) })
	}
	for offset := whole - pieceBytes; offset >= 0; offset -= pieceBytes {
		visit(offset, v128)
	}
}

func (l *lowering) packedLoad(v *ir.Value) *ir.Value {
	t := v.Type
	if isMask(t) {
		return l.splitLoad(v)
	}
	p := packing{lanes: int(t.Len), bits: t.Elem.Bits}
	p.pieces = slices.Repeat([]*ir.Value{l.f.Undef(v128)}, pieceCount(p.lanes, p.bits))
	eachAccess(t, func(offset int64, part *ir.Type) {
		x := l.load(part, l.b.Field(v.Arg(0), offset), v.Align.At(offset), v.Flags&ir.FlagVolatile)
		if part != v128 {
			x = l.replaceLane(p.pieces[offset/pieceBytes], int(offset%pieceBytes/part.StoreSize()), x)
		}
		p.pieces[offset/pieceBytes] = x
	})
	return l.unpack(t, p)
}

func (l *lowering) packedStore(v *ir.Value) *ir.Value {
	if isMask(v.Arg(1).Type) {
		return l.splitStore(v)
	}
	p := l.pack(v.Arg(1))
	eachAccess(v.Arg(1).Type, func(offset int64, part *ir.Type) {
		x := p.pieces[offset/pieceBytes]
		if part != v128 {
			x = l.extractLane(x, int(offset%pieceBytes/part.StoreSize()), part)
		}
		l.store(l.b.Field(v.Arg(0), offset), x, v.Align.At(offset), v.Flags)
	})
	return nil
}

func (l *lowering) packedExtract(v *ir.Value) *ir.Value {
	whole := v.Arg(0)
	if _, ok := constantLane(whole.Type, v.Arg(1)); ok || isMask(whole.Type) {
		return l.extractElement(v)
	}
	return l.extractFromScratch(v, func() { l.store(l.takeScratch(whole.Type.StoreSize()), whole, scratchAlign, 0) })
}

func (l *lowering) packedInsert(v *ir.Value) *ir.Value {
	t, x := v.Type, v.Arg(1)
	lane, ok := constantLane(t, v.Arg(2))
	if !ok {
		numbers := t.WithLane(ir.Int(max(laneBits(t), pick(t.Len > 1<<8, 16, 8))))
		own := l.build(numbers, func(i int, t *ir.Type) *ir.Value { return l.f.Int(t, int64(i)) })
		return l.choose(l.cmp(ir.EQ, l.splat(numbers, l.zext(v.Arg(2), numbers.Elem)), own), l.splat(t, x), v.Arg(0))
	}
	if lane < 0 {
		return l.f.Poison(t)
	}
	p := l.pack(v.Arg(0))
	at := lane / p.lanesPerPiece()
	p.pieces = slices.Clone(p.pieces)
	p.pieces[at] = l.replaceLane(p.pieces[at], lane%p.lanesPerPiece(), l.toStoredLane(x, p.bits))
	return l.unpack(t, p)
}

func (l *lowering) packedShuffle(v *ir.Value) *ir.Value {
	mask, n := v.Aux.([]int32), int(v.Arg(0).Type.Len)
	operands := l.packAll(v.Arg(0), v.Arg(1))
	first, size := operands[0], operands[0].bits/8
	sources := slices.Concat(first.pieces, operands[1].pieces)
	start := func(lane int) int { return lane/n*len(first.pieces)*pieceBytes + lane%n*size }

	only := slices.Max(mask)
	if only >= 0 && !isMask(v.Type) && !slices.ContainsFunc(mask, func(lane int32) bool {
		return lane >= 0 && lane != only
	}) {
		at := start(int(only))
		if x := l.knownLane(sources[at/pieceBytes], at%pieceBytes/size, storedLane(v.Type.Elem, first.bits)); x != nil {
			return l.splat(v.Type, x)
		}
	}
	pieces := l.permute(sources, len(mask)*size, func(i int) int {
		lane := int(mask[i/size])
		if lane < 0 && isMask(v.Type) {
			lane = 0 // a lane that is frozen later must still be all ones or all zeros
		}
		if lane < 0 {
			return -1
		}
		return start(lane) + i%size
	})
	return l.unpack(v.Type, packing{pieces, len(mask), first.bits})
}

// permute returns pieces for count bytes. Byte n is byte from(n) of the sources, or anything if that is negative.
func (l *lowering) permute(sources []*ir.Value, count int, from func(n int) int) (pieces []*ir.Value) {
	for first := 0; first < count; first += pieceBytes {
		var bytes [pieceBytes]sourceByte
		for i := range min(pieceBytes, count-first) {
			if n := from(first + i); n >= 0 && !sources[n/pieceBytes].IsUndefined() {
				bytes[i] = sourceByte{sources[n/pieceBytes], int32(n % pieceBytes)}
			}
		}
		pieces = append(pieces, l.gather(bytes))
	}
	return pieces
}

// A sourceByte is a byte of a piece, or none.
type sourceByte struct {
	piece *ir.Value
	index int32
}

// gather makes a piece with one shuffle for each source after the first.
func (l *lowering) gather(bytes [pieceBytes]sourceByte) *ir.Value {
	for {
		var pair []*ir.Value
		mask, inPlace := slices.Repeat([]int32{-1}, pieceBytes), true
		for i, b := range bytes {
			if b.piece != nil && len(pair) < 2 && !slices.Contains(pair, b.piece) {
				pair = append(pair, b.piece)
			}
			if which := slices.Index(pair, b.piece); which >= 0 {
				mask[i] = int32(which)*pieceBytes + b.index
				inPlace = inPlace && mask[i] == int32(i)
			}
		}
		switch {
		case len(pair) == 0:
			return l.f.Undef(v128)
		case inPlace:
			return pair[0]
		}
		merged := l.b.Emit(ir.OpShuffle, byteVector, l.retype(pair[0], byteVector),
			l.retype(pair[len(pair)-1], byteVector))
		merged.Aux = mask
		for i := range bytes {
			if mask[i] >= 0 {
				bytes[i] = sourceByte{merged, int32(i)}
			}
		}
	}
}

func (l *lowering) packedBswap(v *ir.Value) *ir.Value {
	p := l.pack(v.Arg(0))
	p.pieces = l.permute(p.pieces, p.lanes*p.bits/8, func(n int) int { return n ^ (p.bits/8 - 1) })
	return l.unpack(v.Type, p)
}

// packedReduce folds the upper half of the lanes onto the lower, unless their order matters.
func (l *lowering) packedReduce(v *ir.Value) *ir.Value {
	x := v.Arg(v.NumArgs() - 1)
	if isMask(x.Type) {
		return l.reduceMask(v)
	}
	if x.Type.Len%2 != 0 || x.Type.Len == 2 || v.NumArgs() == 2 && !v.Has(ir.FlagReassoc) {
		return l.reduce(v)
	}
	half := func(which int32) *ir.Value {
		mask := make([]int32, x.Type.Len/2)
		for i := range mask {
			mask[i] = which*int32(len(mask)) + int32(i)
		}
		lanes := l.b.Emit(ir.OpShuffle, ir.Vector(v.Type, x.Type.Len/2), x, l.f.Poison(x.Type))
		lanes.Aux = mask
		return l.rewrite(lanes)
	}
	args := v.AppendArgs(nil)
	args[len(args)-1] = l.bin(reductionSteps[v.Op], half(0), half(1))
	return l.like(v, v.Type, args...)
}

var allTrue = byShape{wasm.I8x16AllTrue, wasm.I16x8AllTrue, wasm.I32x4AllTrue, wasm.I64x2AllTrue}

func (l *lowering) reduceMask(v *ir.Value) *ir.Value {
	if v.Op == ir.OpReduceAdd || v.Op == ir.OpReduceXor {
		return l.zext(l.unary(ir.OpCtpop, l.maskToBits(v.Arg(0))), ir.I1)
	}
	p, asksAny := l.pack(v.Arg(0)), v.Op == ir.OpReduceOr || v.Op == ir.OpReduceUMax || v.Op == ir.OpReduceSMin
	if p.lanes%p.lanesPerPiece() != 0 {
		return l.cmpInt(pick(asksAny, ir.NE, ir.EQ), l.maskToBits(v.Arg(0)), pick(asksAny, 0, -1))
	}
	all := p.pieces[0]
	for _, piece := range p.pieces[1:] {
		all = l.instruction(pick(asksAny, wasm.V128Or, wasm.V128And), all, piece)
	}
	return l.cmpInt(ir.NE, l.typedInstruction(pick(asksAny, wasm.V128AnyTrue, allTrue.of(ir.Int(p.bits))), ir.I32, all),
		0)
}
