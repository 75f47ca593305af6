package rewrite

import (
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An origin is the number of the byte at which an instruction started, as [Func.Origin] counts, or 0 if it is new.
// Instructions take theirs along wherever they move.
type origin uint32

// A tracer gives the origins of the code of a function, from its start on.
type tracer struct {
	first   uint32
	moves   []dwarf.Move
	current origin
}

func (t *tracer) at(offset uint32) origin {
	if t.first != 0 {
		return origin(t.first + offset)
	}
	for ; len(t.moves) > 0 && t.moves[0].Is <= offset; t.moves = t.moves[1:] {
		t.current = origin(t.moves[0].Was)
	}
	return t.current
}

// countWrites returns how many instructions write each local.
func (c *code) countWrites() []uint32 {
	writes := make([]uint32, len(c.locals))
	for _, i := range c.instrs {
		if i.op == wasm.LocalSet || i.op == wasm.LocalTee {
			writes[i.index]++
		}
	}
	return writes
}

// followLocals tells f which locals still hold what they did: those that are written just as they were.
func (e *encoder) followLocals(f *Func) {
	writes, numbers := e.countWrites(), []uint32{}
	for local := 0; local < len(e.writes) && f == e.fn; local++ {
		if numbers = append(numbers, e.numbers[local]); writes[local] != e.writes[local] ||
			e.reads[local] == 0 && (writes[local] > 0 || local >= len(f.Type.Params)) ||
			len(f.Type.Params) != e.params {
			numbers[local] = dwarf.Gone
		}
	}
	if f.Locals == nil {
		f.Locals = numbers
		return
	}
	for i, local := range f.Locals {
		if f.Locals[i] = dwarf.Gone; local < uint32(len(numbers)) {
			f.Locals[i] = numbers[local]
		}
	}
}
