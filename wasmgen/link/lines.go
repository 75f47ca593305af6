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
func (m *module) collectLines() *Lines {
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
		lines.Funcs[i] = m.moveLines(f, &lines.LineTable)
	}
	lines.CodeOffset = uint32(m.codeEnd) - next
	return lines
}

// moveLines returns the lines of f as they belong in the module's table.
func (m *module) moveLines(f *function, to *wasm.LineTable) (moved []wasm.Line) {
	var site [wasm.PaddedSize]byte
	relocs, lost := f.def.Relocs, uint32(0)
	moved = f.lines[:0] // they are not needed again
	for _, l := range f.lines {
		for len(relocs) > 0 && relocs[0].Offset < l.Offset {
			r := slicex.Shift(&relocs)
			l.Offset = max(l.Offset, r.Offset+r.Type.Size())
			lost += r.Type.Size() - uint32(len(m.appendSite(site[:0], f, r)))
		}
		if l.Offset -= min(lost, l.Offset); len(moved) == 0 || l.Offset >= moved[len(moved)-1].Offset {
			l.File = to.File(m.sourceFiles.Files[l.File])
			moved = wasm.AppendLine(moved, l)
		}
	}
	return moved
}

func (in *Input) sourceLines() (*wasm.LineTable, error) {
	if in.lines == nil {
		in.lines = sync.OnceValues(in.Object.SourceLines)
	}
	return in.lines()
}

// findLines sets f.lines, if the output is to have lines.
func (m *module) findLines(f *function) error {
	if !m.config.Debug || f.def == nil {
		return nil
	}
	table, err := f.in.sourceLines()
	if table != nil {
		f.lines = make([]wasm.Line, 0, len(table.Funcs[f.own]))
		for _, l := range table.Funcs[f.own] {
			l.File = m.sourceFiles.File(table.Files[l.File])
			f.lines = append(f.lines, l)
		}
	}
	return err
}
