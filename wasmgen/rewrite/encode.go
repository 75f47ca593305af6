package rewrite

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// shortIndices is how many indices take one byte.
const shortIndices = 128

func appendIndex(b []byte, index uint32) []byte { return wasm.AppendUleb(b, uint64(index)) }

// An encoder turns code back into a body with relocations.
type encoder struct {
	*code
	relocs  []wasm.Reloc
	numbers []uint32 // the new index of each local
	depths  []uint32 // by label: how many blocks are around its own
	depth   uint32
}

// finish ends the body that begin started, and gives it to its function.
func (w *rewriter) finish() {
	w.code.instrs = append(w.code.instrs, nowhere.becomes(wasm.End, 0))
	w.encode(w.code.fn)
}

// encode gives f the body in w.code. Any parameters that f lacks become locals.
func (w *rewriter) encode(f *Func) {
	c := &w.code
	w.numbers, w.depths = slicex.Zeroed(w.numbers, len(c.locals)), slicex.Zeroed(w.depths, int(c.labels))
	e := encoder{code: c, relocs: make([]wasm.Reloc, 0, len(c.fn.Def.Relocs)), numbers: w.numbers, depths: w.depths}
	b := e.appendLocals(make([]byte, 0, len(c.fn.Def.Body)), len(f.Type.Params))
	current := c.origin
	if w.config.Follow {
		e.followLocals(f)
		f.Origin, f.Moves = 0, []dwarf.Move{{Was: uint32(current)}}
	}
	for n := range c.instrs {
		i := &c.instrs[n]
		if i.op == wasm.Nop {
			continue
		}
		if i.origin != current {
			current, f.Moves = i.origin, append(f.Moves, dwarf.Move{Was: uint32(i.origin), Is: uint32(len(b))})
		}
		b = e.appendInstr(b, i)
	}
	f.Def, f.FirstSymbol, f.FirstType = &wasm.Func{Body: b, Relocs: e.relocs}, 0, 0
}

// appendLocals declares and numbers the locals that are still read.
func (e *encoder) appendLocals(b []byte, params int) []byte {
	order := make([]uint32, 0, shortIndices)
	for local, reads := range e.reads {
		if local < params {
			e.numbers[local] = uint32(local)
		} else if reads > 0 {
			order = append(order, uint32(local))
		}
	}
	if params+len(order) <= shortIndices { // or else the order decides which indices are short
		slices.SortStableFunc(order, func(x, y uint32) int { return int(e.locals[y]) - int(e.locals[x]) })
	}
	runs, start := wasm.Vector{}, 0
	for n, local := range order {
		e.numbers[local] = uint32(params + n)
		if t := e.locals[local]; n+1 == len(order) || e.locals[order[n+1]] != t {
			runs.Count++
			runs.Bytes, start = append(appendIndex(runs.Bytes, uint32(n+1-start)), byte(t)), n+1
		}
	}
	return append(appendIndex(b, uint32(runs.Count)), runs.Bytes...)
}

func (e *encoder) appendInstr(b []byte, i *instr) []byte {
	if i.op <= wasm.I64Extend32S {
		b = append(b, byte(i.op))
	} else {
		b = i.op.Append(b)
	}
	switch i.op.Imm() {
	case wasm.ImmNone:
		if i.op == wasm.End {
			e.depth--
		}
	case wasm.ImmLocal:
		if e.reads[i.index] > 0 {
			return appendIndex(b, e.numbers[i.index])
		}
		if b = b[:len(b)-1]; i.op == wasm.LocalSet { // the local is gone
			return append(b, byte(wasm.Drop))
		}
	case wasm.ImmI32:
		if i.reloc == noReloc {
			return wasm.AppendSleb(b, int64(int32(i.value)))
		}
		return e.appendSite(b, i.reloc, i.index, i.value)
	case wasm.ImmMemArg:
		if b = append(b, i.small); i.reloc == noReloc {
			return appendIndex(b, i.value)
		}
		return e.appendSite(b, i.reloc, i.index, i.value)
	case wasm.ImmFunc, wasm.ImmGlobal, wasm.ImmTag:
		return e.appendSite(b, i.reloc, i.index, i.value)
	case wasm.ImmBlock:
		e.enter(i.index)
		return e.appendBlockType(b, i, i.value)
	case wasm.ImmLabel:
		return appendIndex(b, e.depth-e.depths[i.index])
	default:
		return e.appendRareImmediates(b, i)
	}
	return b
}

func (e *encoder) appendRareImmediates(b []byte, i *instr) []byte {
	switch i.op.Imm() {
	case wasm.ImmI64:
		return wasm.AppendSleb(b, int64(i.bits()))
	case wasm.ImmF32:
		return binary.LittleEndian.AppendUint32(b, i.value)
	case wasm.ImmF64:
		return binary.LittleEndian.AppendUint64(b, i.bits())
	case wasm.ImmTwoMemories:
		return append(b, 0, 0)
	case wasm.ImmLabels:
		b = appendIndex(b, i.value-1)
		for _, label := range e.tableOf(*i) {
			b = appendIndex(b, e.depth-e.depths[label])
		}
		return b
	case wasm.ImmTypeTable:
		if b = e.appendSite(b, i.reloc, i.index, 0); i.value != noTable {
			return e.appendSite(b, wasm.RelocTableNumberLEB, i.value, 0)
		}
		return append(b, 0)
	case wasm.ImmMemory:
		return append(b, 0)
	case wasm.ImmCatches:
		return e.appendCatches(b, i)
	}
	return e.appendUnchanged(b, i.index, i.index+i.value)
}

func (e *encoder) enter(label uint32) {
	e.depth++
	e.depths[label] = e.depth
}

func (e *encoder) appendBlockType(b []byte, i *instr, typ uint32) []byte {
	if i.reloc == noReloc {
		return append(b, i.small)
	}
	return e.appendSite(b, i.reloc, typ, 0)
}

func (e *encoder) appendCatches(b []byte, i *instr) []byte {
	t := e.tries[i.value]
	b = appendIndex(e.appendBlockType(b, i, t.typ), uint32(len(t.clauses)))
	for _, k := range t.clauses {
		if b = append(b, k.kind); k.kind < wasm.CatchAll {
			b = e.appendSite(b, wasm.RelocTagIndexLEB, k.tag, 0)
		}
		b = appendIndex(b, e.depth-e.depths[k.label])
	}
	e.enter(i.index)
	return b
}

// appendUnchanged copies a part of the body that was decoded, with its relocations.
func (e *encoder) appendUnchanged(b []byte, from, to uint32) []byte {
	relocs := e.fn.Def.Relocs
	n, _ := slices.BinarySearchFunc(relocs, from, func(r wasm.Reloc, at uint32) int {
		return cmp.Compare(r.Offset, at)
	})
	for ; n < len(relocs) && relocs[n].Offset < to; n++ {
		r := relocs[n]
		r.Offset, r.Index = r.Offset-from+uint32(len(b)), e.fn.programIndex(r)
		e.relocs = append(e.relocs, r)
	}
	return append(b, e.fn.Def.Body[from:to]...)
}

func (e *encoder) appendSite(b []byte, t wasm.RelocType, index, addend uint32) []byte {
	e.relocs = append(e.relocs, wasm.Reloc{Type: t, Offset: uint32(len(b)), Index: index, Addend: int32(addend)})
	return wasm.AppendPaddedUleb(b, 0)
}
