package link

// Line tables. Those of the inputs count bytes with every relocation padded,
// so each offset moves back by what the sites before it have lost.

import (
	"cmp"
	"slices"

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
	moved = make([]wasm.Line, 0, len(f.lines))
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

// readLines reads the line tables of the live inputs, if the output is to have lines.
func (m *module) readLines() error {
	if !m.config.Debug {
		return nil
	}
	pool, errs := m.config.Pool, make([]error, len(m.Inputs))
	pool.Finished = nil
	err := pool.Each(len(m.Inputs), func(_, i int) error {
		if in := m.Inputs[i]; slices.ContainsFunc(in.funcs, func(f *function) bool { return f != nil }) {
			in.lines, errs[i] = in.Object.SourceLines()
		}
		return nil
	})
	for _, unread := range errs {
		if unread != nil && m.config.Plain { // which keeps lines unasked
			m.warnf("", User{}, "%v", unread)
		} else {
			err = cmp.Or(err, unread)
		}
	}
	return err
}

// findLines sets f.lines.
func (m *module) findLines(f *function) {
	if table := f.in.lines; table != nil {
		f.lines = slices.Clone(table.Funcs[f.own])
		for i := range f.lines {
			f.lines[i].File = m.sourceFiles.File(table.Files[f.lines[i].File])
		}
	}
}
