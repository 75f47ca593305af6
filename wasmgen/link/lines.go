package link

// Line tables. Those of the inputs count bytes with every relocation padded,
// so each offset moves back by what the sites before it have lost.

import (
	"sync"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Lines says where the code of a linked module came from.
type Lines struct {
	wasm.LineTable
	Functions  []wasm.DebugFunc // parallel to Funcs
	CodeOffset uint32           // where the content of the code section starts in the module
}

// collectLines runs once the code has been written.
func (m *module) collectLines() (*Lines, error) {
	lines := &Lines{Functions: make([]wasm.DebugFunc, len(m.funcs))}
	lines.Funcs = make([][]wasm.Line, len(m.funcs))
	next := uint32(len(appendIndex(nil, uint32(len(m.funcs)))))
	var scratch []byte
	for i, f := range m.funcs {
		scratch = m.appendBody(scratch[:0], f)
		size := uint32(len(scratch))
		next += uint32(len(appendIndex(scratch[:0], size)))
		lines.Functions[i], next = wasm.DebugFunc{Name: validName(m.displayName(f)), Address: next, Size: size},
			next+size

		table, err := f.in.sourceLines()
		switch {
		case err != nil:
			return nil, err
		case f.lines != nil:
			lines.Funcs[i] = m.moveLines(f, f.lines, m.origins.files.Files, &lines.LineTable)
		case table != nil:
			lines.Funcs[i] = m.moveLines(f, table.Funcs[f.own], table.Files, &lines.LineTable)
		}
	}
	lines.CodeOffset = uint32(m.codeEnd) - next
	return lines, nil
}

// moveLines returns the lines of f as they belong in the module's table.
func (m *module) moveLines(
	f *function, lines []wasm.Line, files []wasm.SourceFile, to *wasm.LineTable,
) (moved []wasm.Line) {
	var site [wasm.PaddedSize]byte
	relocs, lost := f.def.Relocs, uint32(0)
	for _, l := range lines {
		for len(relocs) > 0 && relocs[0].Offset < l.Offset {
			r := slicex.Shift(&relocs)
			l.Offset = max(l.Offset, r.Offset+r.Type.Size())
			lost += r.Type.Size() - uint32(len(m.appendSite(site[:0], f, r)))
		}
		if l.Offset -= min(lost, l.Offset); len(moved) == 0 || l.Offset >= moved[len(moved)-1].Offset {
			l.File = to.File(files[l.File])
			moved = wasm.AppendLine(moved, l)
		}
	}
	return moved
}

func (in *input) sourceLines() (*wasm.LineTable, error) {
	if in.lines == nil {
		in.lines = sync.OnceValues(in.obj.SourceLines)
	}
	return in.lines()
}

// origins holds the source lines of decoded instructions, which take them along wherever they move.
type origins struct {
	files wasm.LineTable
	lines []wasm.Line
}

// An origin is one more than an index into origins.lines, or 0 if the line is unknown.
type origin uint32

// add returns the lines of f, and the origin before that of the first.
func (o *origins) add(f *function) ([]wasm.Line, origin) {
	before := len(o.lines)
	if table, err := f.in.sourceLines(); err == nil && table != nil { // collectLines reports the error
		for _, l := range table.Funcs[f.own] {
			l.File = o.files.File(table.Files[l.File])
			o.lines = append(o.lines, l)
		}
	}
	return o.lines[before:], origin(before)
}

// appendLine says that the code from offset on has an origin.
func (o *origins) appendLine(lines []wasm.Line, from origin, offset int) []wasm.Line {
	var l wasm.Line
	switch {
	case from != 0:
		l = o.lines[from-1]
	case len(lines) == 0:
		return lines
	default:
		l.File = lines[len(lines)-1].File
	}
	l.Offset = uint32(offset)
	return wasm.AppendLine(lines, l)
}
