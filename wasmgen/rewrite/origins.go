package rewrite

import (
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// origins holds the source lines of all functions, for instructions to take along wherever they move.
type origins struct {
	lines  []dwarf.Line
	before []origin // by function index: the origin before that of its first line
}

// An origin is one more than an index into origins.lines, or 0 if the line is unknown.
type origin uint32

func newOrigins(funcs []*Func) origins {
	o := origins{before: make([]origin, len(funcs))}
	for i, f := range funcs {
		o.before[i], o.lines = origin(len(o.lines)), append(o.lines, f.Lines...)
	}
	return o
}

// appendLine says that the code from offset on has an origin.
func (o *origins) appendLine(lines []dwarf.Line, from origin, offset int) []dwarf.Line {
	var l dwarf.Line
	switch {
	case from != 0:
		l = o.lines[from-1]
	case len(lines) == 0:
		return lines
	default:
		l.File = lines[len(lines)-1].File
	}
	l.Offset = uint32(offset)
	return dwarf.AppendLine(lines, l)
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
