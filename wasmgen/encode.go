package wasmgen

import (
	"encoding/binary"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// maxBodyBytes is the limit of the JavaScript embedding, which other engines follow.
const maxBodyBytes = 7654321

type encoder struct {
	bytes   []byte
	relocs  []wasm.Reloc
	depths  []int32 // by label: how many scopes are open there; 0, as for the function, if it was removed
	depth   int32
	counts  []int32 // by local
	ranked  []int32
	indexes []int32 // by local: its number in the binary
}

// encode writes the function's bytes, with a padded site for each symbol.
func (g *generator) encode() {
	e := &g.encoder
	e.relocs, e.depths, e.depth = e.relocs[:0], slicex.Zeroed(e.depths, len(g.structurer.scopes)), 0
	out := g.declareLocals(e.bytes[:0])
	for i := range g.code {
		if g.Debug != nil {
			g.noteLine(&g.code[i], len(out))
		}
		switch in := &g.code[i]; in.op {
		case wasm.Nop:
		case opAddress:
			out = e.appendSite(wasm.I32Const.Append(out), wasm.RelocMemoryAddrSLEB, in)
		case opThreadAddress:
			out = e.appendThreadAddress(out, in)
		case opFuncAddr:
			out = e.appendSite(wasm.I32Const.Append(out), wasm.RelocTableIndexSLEB, in)
		case wasm.End:
			out = in.op.Append(out)
			e.depth--
		default:
			out = g.appendImmediates(in.op.Append(out), in)
		}
	}
	e.bytes = wasm.End.Append(out)
	if len(e.bytes) > maxBodyBytes {
		g.failf(g.f.Pos, "function @%s compiles to %d bytes, and engines take at most %d; split it",
			g.f.Name, len(e.bytes), maxBodyBytes)
	}
	g.out.code, g.out.relocs = slices.Clone(e.bytes), append([]wasm.Reloc(nil), e.relocs...)
}

func (e *encoder) appendSite(out []byte, t wasm.RelocType, in *instr) []byte {
	r := wasm.Reloc{Type: t, Offset: uint32(len(out)), Index: uint32(in.x)}
	if t == wasm.RelocMemoryAddrLEB || t == wasm.RelocMemoryAddrSLEB || t == wasm.RelocMemoryAddrTLSSLEB {
		r.Addend = int32(in.imm)
	}
	e.relocs = append(e.relocs, r)
	return wasm.AppendPaddedUleb(out, 0)
}

func (e *encoder) appendLabel(out []byte, label int32) []byte {
	return wasm.AppendUleb(out, uint64(e.depth-e.depths[label]))
}

func (g *generator) appendImmediates(out []byte, in *instr) []byte {
	e := &g.encoder
	switch in.op.Imm() {
	case wasm.ImmLocal:
		return wasm.AppendUleb(out, uint64(e.indexes[in.x]))
	case wasm.ImmI32, wasm.ImmI64:
		return wasm.AppendSleb(out, in.imm)
	case wasm.ImmF32:
		return binary.LittleEndian.AppendUint32(out, uint32(in.imm))
	case wasm.ImmF64:
		return binary.LittleEndian.AppendUint64(out, uint64(in.imm))
	case wasm.ImmV128, wasm.ImmShuffle:
		return append(out, g.literals.list[in.imm][:]...)
	case wasm.ImmLane:
		return append(out, byte(in.imm))
	case wasm.ImmMemArg:
		if out = append(out, in.align); in.x != 0 {
			return e.appendSite(out, wasm.RelocMemoryAddrLEB, in)
		}
		return wasm.AppendUleb(out, uint64(uint32(in.imm)))
	case wasm.ImmBlock:
		e.depth++
		if e.depths[in.x] = e.depth; in.imm == 0 {
			return append(out, wasm.EmptyBlock)
		}
		return append(out, byte(in.imm))
	case wasm.ImmCatches:
		return g.appendCatches(out, in)
	case wasm.ImmLabel:
		return e.appendLabel(out, in.x)
	case wasm.ImmLabels:
		return g.appendTable(out, g.targets[in.x:][:in.imm])
	case wasm.ImmFunc:
		return e.appendSite(out, wasm.RelocFuncIndexLEB, in)
	case wasm.ImmTypeTable:
		return g.appendCallTable(e.appendSite(out, wasm.RelocTypeIndexLEB, in), in)
	case wasm.ImmTable:
		return e.appendTableSite(out, symbolRef(in.x))
	case wasm.ImmTwoTables:
		return e.appendTableSite(e.appendTableSite(out, symbolRef(in.x)), symbolRef(in.imm))
	case wasm.ImmGlobal:
		return e.appendSite(out, wasm.RelocGlobalIndexLEB, in)
	case wasm.ImmMemory:
		return append(out, 0)
	case wasm.ImmTwoMemories:
		return append(out, 0, 0)
	}
	return out
}

func (g *generator) appendTable(out []byte, labels []int32) []byte {
	for len(labels) > 1 && labels[len(labels)-2] == labels[len(labels)-1] {
		labels = labels[:len(labels)-1]
	}
	out = wasm.AppendUleb(out, uint64(len(labels)-1))
	for _, label := range labels {
		out = g.encoder.appendLabel(out, label)
	}
	return out
}
