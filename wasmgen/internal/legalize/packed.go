package legalize

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// With simd128, a vector of lanes that wasm knows is packed into v128 pieces,
// laid out as in memory. What follows its last lane may hold anything.
//
//	<6 x i32>   =>   [0 1 2 3] [4 5 . .]
//
// A vector of i1 is a mask: each lane is all ones or all zeros, at whatever
// width made it. Any rule can still read and build a packed vector by lanes.

const (
	pieceBits  = 128
	pieceBytes = pieceBits / 8
	// maxPackedLanes keeps a chain of insertions cheap, as each copies the list of pieces.
	maxPackedLanes = 1024
)

var (
	v128       = ir.Vector(ir.I64, 2) // the type of a piece, where one must be chosen
	byteVector = ir.Vector(ir.I8, pieceBytes)
)

// A packing is a vector in pieces, each of any 128-bit vector type.
type packing struct {
	pieces      []*ir.Value
	lanes, bits int
}

func (p packing) lanesPerPiece() int { return pieceBits / p.bits }

func pieceCount(lanes, bits int) int { return (lanes*bits + pieceBits - 1) / pieceBits }

// byShape holds an instruction for each type of lane, or 0: i8, i16, i32, i64, float and double.
type byShape [6]wasm.Opcode

func (s byShape) of(lane *ir.Type) wasm.Opcode {
	if lane == ir.I1 {
		return 0
	}
	return s[bits.TrailingZeros(uint(lane.Bits/8))+pick(lane.IsFloat(), 2, 0)]
}

var splats = byShape{
	wasm.I8x16Splat, wasm.I16x8Splat, wasm.I32x4Splat, wasm.I64x2Splat, wasm.F32x4Splat, wasm.F64x2Splat,
}

// isPacked reports whether t is a vector that is kept in v128 values.
func (lz *Legalizer) isPacked(t *ir.Type) bool {
	if !t.IsVector() || !lz.module.Features.Has(feature.SIMD128) || t.Len == 1 || t.Len > maxPackedLanes {
		return false
	}
	return lz.classOf(t.Elem) == native && isAccessible(t.Elem)
}

func isMask(t *ir.Type) bool { return t.Lane() == ir.I1 }

// laneBits returns the width of the lanes of t. For a mask it is the default, which fills a piece.
func laneBits(t *ir.Type) int {
	if isMask(t) {
		return max(pieceBits>>bits.Len64(uint64(t.Len-1)), 8)
	}
	return t.Elem.Bits
}

// isLegalVectorUse reports whether v, whose vectors are packed, is left for instruction selection.
func (lz *Legalizer) isLegalVectorUse(v *ir.Value) bool {
	for _, x := range v.Args() {
		if lz.classOf(x.Type) != native {
			return false
		}
	}
	if lz.classOf(v.Type) != native {
		return false
	}
	switch v.Op {
	case ir.OpLoad, ir.OpStore, ir.OpPhi, ir.OpCall, ir.OpInvoke, ir.OpRet, ir.OpFreeze, ir.OpBarrier,
		ir.OpSelect, ir.OpBitcast, ir.OpPtrToInt, ir.OpIntToPtr:
		return true
	case ir.OpExtractElement, ir.OpInsertElement:
		lane, ok := constantLane(v.Arg(0).Type, v.Arg(v.NumArgs()-1))
		return ok && lane >= 0
	case ir.OpShuffle:
		return v.Type == byteVector && (v.Arg(0).Op != ir.OpInsertElement || slices.Max(v.Aux.([]int32)) > 0)
	}
	return v.Op == ir.OpWasm && v.Imm != 0
}

func (l *lowering) pack(x *ir.Value) packing {
	if b := l.bundleOf(x); b != nil {
		return packing{b.parts, int(x.Type.Len), b.laneBits}
	}
	if x.IsConstant() {
		return l.packLanes(l.parts(x), laneBits(x.Type))
	}
	return packing{[]*ir.Value{untyped(x)}, int(x.Type.Len), x.Type.Elem.Bits}
}

// packAt is pack, and brings a mask to the given width.
func (l *lowering) packAt(x *ir.Value, bits int) packing {
	if x.IsConstant() {
		return l.packLanes(l.parts(x), bits)
	}
	return l.narrow(l.widen(l.pack(x), bits, true), bits, true)
}

// packAll packs vectors of one type alike: masks at the width of the first that has one.
func (l *lowering) packAll(values ...*ir.Value) []packing {
	bits := laneBits(values[0].Type)
	for _, x := range slices.Backward(values) {
		if b := l.bundleOf(x); b != nil {
			bits = b.laneBits
		}
	}
	all := make([]packing, len(values))
	for i, x := range values {
		all[i] = l.packAt(x, bits)
	}
	return all
}

// unpack returns the value of type t that p holds.
func (l *lowering) unpack(t *ir.Type, p packing) *ir.Value {
	if l.classOf(t) == native {
		return l.retype(p.pieces[0], t)
	}
	return l.standIn(t, bundle{parts: p.pieces, laneBits: p.bits})
}

// untyped looks through the casts between 128-bit vectors.
func untyped(piece *ir.Value) *ir.Value {
	for piece.Op.IsCast() {
		piece = piece.Arg(0)
	}
	return piece
}

func (l *lowering) retype(piece *ir.Value, t *ir.Type) *ir.Value {
	if piece.IsUndefined() {
		return l.f.Undef(t)
	}
	if bytes, ok := piece.VectorBytes(); ok && piece.Type != t {
		return l.f.VectorConst(t, bytes)
	}
	return l.b.Reinterpret(piece, t)
}

func pieceOf(lane *ir.Type) *ir.Type { return ir.Vector(lane, int64(pieceBits/lane.Bits)) }

// storedLane returns the type that a lane has in a piece.
func storedLane(lane *ir.Type, bits int) *ir.Type { return pick(lane.IsFloat(), lane, ir.Int(bits)) }

func (l *lowering) toStoredLane(x *ir.Value, bits int) *ir.Value {
	switch {
	case x.Type == ir.I1: // even an undefined lane of a mask is all ones or all zeros
		return l.cast(ir.OpSExt, l.freeze(x), ir.Int(bits))
	case x.IsUndefined():
		return l.f.Undef(storedLane(x.Type, bits))
	case x.Type == ir.Ptr && x.Op == ir.OpConst:
		return l.f.Const(ir.I32, x.Imm)
	case x.Type == ir.Ptr:
		return l.cast(ir.OpPtrToInt, x, ir.I32)
	}
	return x
}

func (l *lowering) packLanes(lanes []*ir.Value, bits int) packing {
	p := packing{lanes: len(lanes), bits: bits}
	for chunk := range slices.Chunk(slices.Clone(lanes), p.lanesPerPiece()) {
		for i, lane := range chunk {
			chunk[i] = l.toStoredLane(lane, bits)
		}
		p.pieces = append(p.pieces, l.buildPiece(chunk))
	}
	return p
}

// buildPiece repeats the first lane in those that are undefined or missing, which makes splats of most constants.
func (l *lowering) buildPiece(lanes []*ir.Value) *ir.Value {
	at := slices.IndexFunc(lanes, func(x *ir.Value) bool { return !x.IsUndefined() })
	if at < 0 {
		return l.f.Undef(v128)
	}
	first, t := lanes[at], pieceOf(lanes[at].Type)
	if !slices.ContainsFunc(lanes, func(x *ir.Value) bool { return x != first && !x.IsUndefined() }) {
		return l.splatPiece(first)
	}
	piece := l.f.Undef(t)
	if slices.ContainsFunc(lanes, func(x *ir.Value) bool { return x.Op == ir.OpConst }) {
		numbers := slices.Repeat([]*ir.Value{l.f.Zero(t.Elem)}, int(t.Len))
		for i, lane := range lanes {
			numbers[i] = pick(lane.Op == ir.OpConst, lane, numbers[i])
		}
		piece = l.f.ConstParts(t, numbers)
	}
	for i, lane := range lanes {
		if !lane.IsConstant() {
			piece = l.replaceLane(piece, i, lane)
		}
	}
	return piece
}

func (l *lowering) splatPiece(x *ir.Value) *ir.Value {
	if x.IsConstant() {
		return l.f.Splat(pieceOf(x.Type), x)
	}
	return l.instruction(splats.of(x.Type), x)
}

// splat returns the vector of type t that has x in every lane.
func (l *lowering) splat(t *ir.Type, x *ir.Value) *ir.Value {
	p := packing{lanes: int(t.Len), bits: laneBits(t)}
	p.pieces = slices.Repeat([]*ir.Value{l.splatPiece(l.toStoredLane(x, p.bits))}, pieceCount(p.lanes, p.bits))
	return l.unpack(t, p)
}

func (l *lowering) replaceLane(piece *ir.Value, i int, x *ir.Value) *ir.Value {
	t := pieceOf(x.Type)
	return l.b.Emit(ir.OpInsertElement, t, l.retype(piece, t), x, l.i32(i))
}

// knownLane returns lane i of a piece, read as a t, if that takes no instruction. Otherwise it returns nil.
func (l *lowering) knownLane(piece *ir.Value, i int, t *ir.Type) *ir.Value {
	for steps := 0; piece.Op == ir.OpInsertElement && piece.Type.Elem == t && steps < pieceBytes; steps++ {
		if piece.Arg(2).Imm == uint64(i) {
			return piece.Arg(1)
		}
		piece = untyped(piece.Arg(0))
	}
	if bytes, ok := piece.VectorBytes(); ok {
		return l.f.Const(t, binary.LittleEndian.Uint64(append(bytes, make([]byte, 8)...)[i*t.Bits/8:]))
	}
	if opcodeOf(piece) == splats.of(t) {
		return piece.Arg(0)
	}
	return nil
}

// uniformLane returns the t that is known to be in every lane of a piece, or nil.
func (l *lowering) uniformLane(piece *ir.Value, t *ir.Type) *ir.Value {
	first := l.knownLane(piece, 0, t)
	for i := 1; i < pieceBits/t.Bits && first != nil; i++ {
		if l.knownLane(piece, i, t) != first {
			return nil
		}
	}
	return first
}

func (l *lowering) extractLane(piece *ir.Value, i int, t *ir.Type) *ir.Value {
	if known := l.knownLane(piece, i, t); known != nil {
		return known
	}
	return l.b.Emit(ir.OpExtractElement, t, l.retype(piece, pieceOf(t)), l.i32(i))
}

// packedLane returns lane i of x.
func (l *lowering) packedLane(x *ir.Value, i int) *ir.Value {
	p, t := l.pack(x), x.Type.Elem
	lane := l.extractLane(p.pieces[i/p.lanesPerPiece()], i%p.lanesPerPiece(), storedLane(t, p.bits))
	return l.cast(pick(t == ir.Ptr, ir.OpIntToPtr, ir.OpTrunc), lane, t)
}

func (l *lowering) newPackedPhi(b *ir.Block, t *ir.Type) *ir.Value {
	p := packing{lanes: int(t.Len), bits: laneBits(t)}
	for range pieceCount(p.lanes, p.bits) {
		p.pieces = append(p.pieces, b.NewPhi(v128))
	}
	return l.unpack(t, p)
}

func (l *lowering) addPackedIncoming(phi, x *ir.Value) {
	phis := l.pack(phi)
	for i, piece := range l.packAt(x, phis.bits).pieces {
		phis.pieces[i].AddArg(l.retype(piece, v128))
	}
}
