package adopt

// Copying one body. Whatever needs no change is copied in runs, with its relocations.

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The instructions that package wasm does not know: those of the legacy form.
const (
	legacyTry      wasm.Opcode = 0x06
	legacyCatch    wasm.Opcode = 0x07
	legacyRethrow  wasm.Opcode = 0x09
	legacyDelegate wasm.Opcode = 0x18
	legacyCatchAll wasm.Opcode = 0x19
)

type body struct {
	*adoption
	wasm.CodeReader
	in     []byte
	relocs []wasm.Reloc // those of in that are not yet passed
	copied uint32       // how much of in is dealt with

	out       []byte
	outRelocs []wasm.Reloc
	shifts    []shift // empty if nothing has changed
	failed    bool

	scopes     []scope
	depth      uint32 // how many blocks are open in out
	firstSpare uint32 // the first local that is added
	spares     uint32 // how many there are
	handlers   uint32 // how many handlers of the legacy form are open
	// wraps says that a block around all the code stands for the caller, which a delegate may name.
	wraps, needsWrap bool
}

// translate goes over a body with handlers twice, since its start depends on what comes later.
func (a *adoption) translate(f *wasm.Func) *body {
	first := a.pass(f, 0, false)
	if first.failed || first.spares == 0 && !first.needsWrap {
		return first
	}
	return a.pass(f, first.spares, first.needsWrap)
}

func (a *adoption) pass(f *wasm.Func, spares uint32, wraps bool) *body {
	b := &body{
		adoption: a, CodeReader: wasm.NewCodeReader(f.Body), in: f.Body, relocs: f.Relocs,
		scopes: []scope{{catcher: noCatcher}}, wraps: wraps,
	}
	b.declareLocals(len(a.Types[f.Type].Params), spares)
	if wraps {
		b.open(wasm.Block, blockType{})
	}
	for len(b.scopes) > 0 && !b.failed {
		b.instruction()
		b.failed = b.failed || !b.OK()
	}
	if len(b.shifts) > 0 {
		b.copyUpTo(uint32(len(b.in)))
	}
	return b
}

func (b *body) declareLocals(params int, spares uint32) {
	locals := b.Locals(nil)
	if b.firstSpare = uint32(params + len(locals)); spares == 0 && !slices.Contains(locals, wasm.ExnRef) {
		return
	}
	b.replace(0)
	locals = append(withoutExnRef(locals), slices.Repeat([]wasm.ValType{wasm.I32}, int(spares))...)
	var runs wasm.Vector
	for start, i := 0, 1; i <= len(locals); i++ {
		if i == len(locals) || locals[i] != locals[start] {
			runs.Add(append(wasm.AppendUleb(runs.Bytes, uint64(i-start)), byte(locals[start])))
			start = i
		}
	}
	b.out = append(wasm.AppendUleb(b.out, uint64(runs.Count)), runs.Bytes...)
}

// spare returns the local for a pointer, which a handler of the legacy form keeps while it is open.
func (b *body) spare() uint32 {
	b.spares = max(b.spares, b.handlers+1)
	return b.firstSpare + b.handlers
}

func (b *body) copyUpTo(end uint32) {
	b.shifts = append(b.shifts, shift{b.copied, uint32(len(b.out))})
	for len(b.relocs) > 0 && b.relocs[0].Offset < end {
		if r := slicex.Shift(&b.relocs); r.Offset >= b.copied {
			b.failed = b.failed || r.Offset+r.Type.Size() > end
			r.Offset += uint32(len(b.out)) - b.copied
			b.outRelocs = append(b.outRelocs, r)
		}
	}
	b.out = append(b.out, b.in[b.copied:end]...)
}

// replace leaves out what has been read from start on.
func (b *body) replace(start uint32) {
	b.copyUpTo(start)
	b.copied = b.Offset()
}

// site reads an index, which must have a relocation of the given type, and returns what that names.
func (b *body) site(t wasm.RelocType) (index uint32) {
	i, found := slices.BinarySearchFunc(b.relocs, b.Offset(), func(r wasm.Reloc, at uint32) int {
		return int(int64(r.Offset) - int64(at))
	})
	if b.Bytes(wasm.PaddedSize); !found || b.relocs[i].Type != t {
		b.failed = true
		return 0
	}
	return b.relocs[i].Index
}

func (b *body) emit(op wasm.Opcode, immediates ...uint32) {
	b.out = op.Append(b.out)
	for _, n := range immediates {
		b.out = wasm.AppendUleb(b.out, uint64(n))
	}
}

func (b *body) emitSite(t wasm.RelocType, index uint32) {
	b.outRelocs = append(b.outRelocs, wasm.Reloc{Type: t, Offset: uint32(len(b.out)), Index: index})
	b.out = wasm.AppendPaddedUleb(b.out, 0)
}

func (b *body) peek() byte {
	if int(b.Offset()) < len(b.in) {
		return b.in[b.Offset()]
	}
	return byte(wasm.Nop)
}

func (b *body) opcode() wasm.Opcode {
	switch op := wasm.Opcode(b.peek()); op {
	case legacyTry, legacyCatch, legacyRethrow, legacyDelegate, legacyCatchAll:
		b.Bytes(1)
		return op
	}
	return b.Opcode()
}

func (b *body) instruction() {
	start := b.Offset()
	switch op := b.opcode(); op {
	case wasm.Block, wasm.Loop, wasm.If:
		t := b.blockType()
		if b.scopes = append(b.scopes, b.inner()); t.simple == wasm.ExnRef {
			b.replace(start)
			b.open(op, t)
		} else {
			b.depth++
		}
	case wasm.Br, wasm.BrIf, wasm.BrTable:
		b.branch(op, start)
	case wasm.RefNull:
		if wasm.ValType(b.Bytes(1)[0]) == wasm.ExnRef {
			b.replace(start)
			b.emit(wasm.I32Const, 0)
		}
	case wasm.SelectTyped:
		if wasm.ValType(b.Bytes(2)[1]) == wasm.ExnRef {
			b.replace(start)
			b.emit(wasm.Select)
		}
	default:
		if !b.handling(op, start) {
			b.skipImmediates(op.Imm())
		}
	}
}

func (b *body) branch(op wasm.Opcode, start uint32) {
	var labels []uint32
	count, moves := 0, false
	if op == wasm.BrTable {
		count = b.Count()
		labels = append(labels, uint32(count))
	}
	for range count + 1 {
		old := b.Unsigned()
		label := b.depth - b.scope(old).label
		labels, moves = append(labels, label), moves || label != old
	}
	if moves {
		b.replace(start)
		b.emit(op, labels...)
	}
}

func (b *body) skipImmediates(imm wasm.Imm) {
	const vectorBytes = 16
	switch imm {
	case wasm.ImmNone:
	case wasm.ImmI32, wasm.ImmI64:
		b.Signed()
	case wasm.ImmF32:
		b.Bytes(4)
	case wasm.ImmF64:
		b.Bytes(8)
	case wasm.ImmV128, wasm.ImmShuffle:
		b.Bytes(vectorBytes)
	case wasm.ImmLane:
		b.Bytes(1)
	case wasm.ImmMemArgLane:
		b.skipImmediates(wasm.ImmMemArg)
		b.Bytes(1)
	case wasm.ImmTypeTable, wasm.ImmTwoTables, wasm.ImmElemTable, wasm.ImmTwoMemories, wasm.ImmDataMemory,
		wasm.ImmMemArg:
		b.Unsigned()
		b.Unsigned()
	default:
		b.Unsigned()
	}
}
