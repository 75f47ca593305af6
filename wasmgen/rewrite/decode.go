package rewrite

import (
	"encoding/binary"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// bytesPerInstr is a little under the mean, for sizing a buffer.
const bytesPerInstr = 2

// A decoder turns one body into code.
type decoder struct {
	wasm.CodeReader
	*code
	relocs []wasm.Reloc // those not yet reached
	open   []openBlock  // those around the next instruction
}

type openBlock struct {
	label     uint32
	takesElse bool // it is an if that has had none
}

// begin empties w.code, to hold a body for f.
func (w *rewriter) begin(f *Func) *code {
	c := &w.code
	*c = code{
		fn: f, instrs: c.instrs[:0], locals: append(c.locals[:0], f.Type.Params...),
		reads: slicex.Zeroed(c.reads, len(f.Type.Params)), labels: bodyLabel + 1, tables: c.tables[:0],
		tries: c.tries[:0], plain: true,
	}
	return c
}

// decode fills w.code, and reports whether it understood all of f.
// It checks indices and nesting, but not types.
func (w *rewriter) decode(f *Func) bool {
	body, c := f.Def.Body, w.begin(f)
	d := decoder{wasm.NewCodeReader(body), c, f.Def.Relocs, append(w.open[:0], openBlock{label: bodyLabel})}
	c.locals = d.Locals(c.locals)
	c.reads = slicex.Zeroed(c.reads, len(c.locals))
	origins := tracer{first: f.Origin, moves: f.Moves}
	c.origin = origins.at(0)
	instrs := slices.Grow(c.instrs[:0], len(body)/bytesPerInstr)
	for len(d.open) > 0 {
		current := origins.at(d.Offset())
		// Filled in place, since copying a struct whose fields were just stored stalls the processor.
		instrs = append(instrs, instr{})
		i, op := last(instrs), d.Opcode()
		i.op, i.reloc, i.origin = op, noReloc, current
		if int(op) >= len(shapes) || !shapes[op].known || !d.immediates(i) || !d.OK() {
			return false
		}
		c.plain = c.plain && shapes[op].plain
	}
	if c.instrs, w.open = instrs, d.open; w.config.Follow {
		c.writes, c.params = c.countWrites(), len(f.Type.Params)
	}
	return len(d.relocs) == 0 && int(d.Offset()) == len(body)
}

func (d *decoder) immediates(i *instr) (ok bool) {
	switch i.op.Imm() {
	case wasm.ImmNone:
		switch i.op {
		case wasm.End:
			d.open = d.open[:len(d.open)-1]
		case wasm.Else:
			b := &d.open[len(d.open)-1]
			ok, b.takesElse = b.takesElse, false
			return ok
		}
	case wasm.ImmLocal:
		if i.index = d.Unsigned(); i.index >= uint32(len(d.locals)) {
			return false
		}
		if i.op == wasm.LocalGet {
			d.reads[i.index]++
		}
	case wasm.ImmI32:
		if !d.site(i) {
			i.value = uint32(d.Signed())
		}
	case wasm.ImmMemArg:
		align := d.Unsigned()
		if i.small = byte(align); !d.site(i) {
			i.value = d.Unsigned()
		}
		return align <= uint32(i.op.NaturalAlign()) // a higher bit announces another memory
	case wasm.ImmBlock:
		ok = d.blockType(i)
		d.openBlock(i)
		return ok
	case wasm.ImmLabel:
		i.index, ok = d.label()
		return ok
	case wasm.ImmFunc:
		return d.site(i) && i.reloc == wasm.RelocFuncIndexLEB
	case wasm.ImmGlobal, wasm.ImmTag:
		return d.site(i) && i.reloc != wasm.RelocTypeIndexLEB
	default:
		return d.rareImmediates(i)
	}
	return true
}

func (d *decoder) rareImmediates(i *instr) bool {
	switch i.op.Imm() {
	case wasm.ImmI64:
		i.setBits(uint64(d.Signed()))
	case wasm.ImmF32:
		i.value = binary.LittleEndian.Uint32(d.Bytes(4))
	case wasm.ImmF64:
		i.setBits(binary.LittleEndian.Uint64(d.Bytes(8)))
	case wasm.ImmMemory:
		return d.Unsigned() == 0
	case wasm.ImmTwoMemories:
		return binary.LittleEndian.Uint16(d.Bytes(2)) == 0
	case wasm.ImmLabels:
		i.index, i.value = uint32(len(d.tables)), uint32(d.Count()+1)
		for range i.value {
			label, ok := d.label()
			if !ok {
				return false
			}
			d.tables = append(d.tables, label)
		}
	case wasm.ImmTypeTable:
		if !d.site(i) || i.reloc != wasm.RelocTypeIndexLEB {
			return false
		}
		if table := (instr{}); d.site(&table) {
			i.value = table.index
			return table.reloc == wasm.RelocTableNumberLEB
		}
		i.value = noTable
		return d.Unsigned() == 0
	case wasm.ImmCatches:
		return d.catches(i)
	default:
		i.index = d.Offset()
		ok := d.skipImmediates(i.op.Imm())
		i.value = d.Offset() - i.index
		return ok
	}
	return true
}

// skipImmediates passes over those that no rewrite looks at.
func (d *decoder) skipImmediates(imm wasm.Imm) bool {
	const vectorBytes = 16
	numbers, bytes := 0, 0
	switch imm {
	case wasm.ImmTable, wasm.ImmSegment:
		numbers = 1
	case wasm.ImmTwoTables, wasm.ImmElemTable, wasm.ImmDataMemory:
		numbers = 2
	case wasm.ImmMemArgLane:
		numbers, bytes = 2, 1
	case wasm.ImmLane, wasm.ImmHeapType:
		bytes = 1
	case wasm.ImmValTypes:
		bytes = 2 // there is one
	case wasm.ImmShuffle, wasm.ImmV128:
		bytes = vectorBytes
	default:
		return false
	}
	for range numbers {
		if !d.site(&instr{}) {
			d.Unsigned()
		}
	}
	d.Bytes(bytes)
	return true
}

func (d *decoder) blockType(i *instr) bool {
	if d.site(i) {
		i.value, d.plain = i.index, false
		return i.reloc == wasm.RelocTypeIndexLEB
	}
	i.small = d.Bytes(1)[0]
	isScalar := i.small >= byte(wasm.F64) && i.small <= byte(wasm.I32)
	d.plain = d.plain && (i.small == wasm.EmptyBlock || isScalar)
	return i.small == wasm.EmptyBlock || i.small >= byte(wasm.ExnRef) && i.small <= byte(wasm.I32)
}

func (d *decoder) openBlock(i *instr) {
	i.index = d.newLabel()
	d.open = append(d.open, openBlock{i.index, i.op == wasm.If})
}

// catches reads the immediates of a try_table, whose labels count from outside it.
func (d *decoder) catches(i *instr) bool {
	ok := d.blockType(i)
	t := try{typ: i.value, clauses: make([]clause, d.Count())}
	for n := 0; n < len(t.clauses) && ok; n++ {
		k, tag := &t.clauses[n], instr{}
		if k.kind = d.Bytes(1)[0]; k.kind > wasm.CatchAllRef ||
			k.kind < wasm.CatchAll && (!d.site(&tag) || tag.reloc != wasm.RelocTagIndexLEB) {
			return false
		}
		k.tag = tag.index
		k.label, ok = d.label()
	}
	i.value, d.tries = uint32(len(d.tries)), append(d.tries, t)
	d.openBlock(i)
	return ok
}

func (d *decoder) label() (uint32, bool) {
	depth := d.Unsigned()
	if depth >= uint32(len(d.open)) {
		return 0, false
	}
	return d.open[len(d.open)-1-int(depth)].label, true
}

// site reads the next immediate into i if it has a relocation.
func (d *decoder) site(i *instr) bool {
	if len(d.relocs) == 0 || d.relocs[0].Offset != d.Offset() || d.relocs[0].Type.Size() != wasm.PaddedSize {
		return false
	}
	r := slicex.Shift(&d.relocs)
	i.reloc, i.index, i.value = r.Type, d.fn.programIndex(r), uint32(r.Addend)
	d.Bytes(wasm.PaddedSize)
	return true
}
