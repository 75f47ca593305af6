package link

// Debug information. That of the inputs counts bytes with every relocation padded, and before any rewriting.
// Its lines go wherever the code goes, and package dwarf learns from them where everything else is.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Debug says where the code of a linked module came from.
type Debug struct {
	Files      []dwarf.SourceFile
	Funcs      []*dwarf.Code // by rising address
	Parts      []dwarf.Part
	CodeOffset uint32 // where the content of the code section starts in the module
}

// inputDebug is the debug information of a live input.
type inputDebug struct {
	info   *dwarf.Info
	starts []uint32 // of the marks of each function
}

// readDebug gives the live functions their lines.
func (m *module) readDebug() error {
	pool, errs := m.config.Pool, make([]error, len(m.Inputs))
	pool.Finished = nil
	err := pool.Each(len(m.Inputs), func(_, i int) error {
		if in := m.Inputs[i]; in.live {
			in.debug.info, errs[i] = in.Object.DebugInfo()
		}
		return nil
	})
	for _, unread := range errs {
		if unread != nil && m.config.Plain { // which keeps DWARF unasked
			m.warnf("", User{}, "%v", unread)
		} else {
			err = cmp.Or(err, unread)
		}
	}
	next := uint32(1)
	for _, in := range m.Inputs {
		info := in.debug.info
		if info == nil || err != nil {
			continue
		}
		var lines [][]dwarf.Line
		lines, in.debug.starts = info.Mark(in.Object.BodySizes(), next)
		next = in.debug.starts[len(lines)]
		files := make([]uint32, len(info.Files))
		for i, file := range info.Files {
			files[i] = m.sourceFiles.File(file)
		}
		for i, f := range in.funcs {
			if f != nil {
				f.lines = lines[i]
				for k := range f.lines {
					f.lines[k].File = files[f.lines[k].File]
				}
			}
		}
	}
	return err
}

// collectDebug runs once the code has been written.
func (m *module) collectDebug() *Debug {
	d := &Debug{Funcs: make([]*dwarf.Code, len(m.funcs))}
	next := uint32(len(appendIndex(nil, uint32(len(m.funcs)))))
	var scratch []byte
	var added *dwarf.Unit // for functions that rewriting has made of others
	for i, f := range m.funcs {
		scratch = m.appendBody(scratch[:0], f)
		size := uint32(len(scratch))
		next += uint32(len(appendIndex(scratch[:0], size)))
		var start, end uint32
		if f.in.debug.info != nil && f.name == "" {
			start, end = f.in.debug.starts[f.own], f.in.debug.starts[f.own+1]
		}
		f.code = dwarf.NewCode(next, size, m.moveLines(f), start, end, f.locals)
		if d.Funcs[i], next = f.code, next+size; len(f.lines) > 0 && end == 0 {
			if added == nil {
				added = dwarf.NewUnit(dwarf.SourceFile{Name: linkerName})
			}
			added.AddFunc(uint32(i), validName(m.displayName(f)), size)
		}
	}
	for _, in := range m.Inputs {
		if in.debug.info != nil {
			d.Parts = append(d.Parts, m.debugPart(in))
		}
	}
	if added != nil {
		d.Parts = append(d.Parts, dwarf.Part{Units: []*dwarf.Unit{added}, Funcs: d.Funcs, Symbol: dwarf.NoSymbols})
	}
	d.Files, d.CodeOffset = m.sourceFiles.Files, uint32(m.codeEnd)-next
	return d
}

func (m *module) debugPart(in *Input) dwarf.Part {
	part := dwarf.Part{
		Units: in.debug.info.Units, Funcs: make([]*dwarf.Code, len(in.Object.Funcs)),
		Symbol: func(index uint32) (uint32, bool) { return m.debugValue(in, &in.Object.Symbols[index]) },
	}
	for i, f := range in.funcs {
		if f != nil {
			part.Funcs[i] = f.code
		}
	}
	return part
}

// debugValue returns the address or the index of a symbol, without making anything live.
// A definition that has lost has none: the one that has won has its own description.
func (m *module) debugValue(in *Input, s *wasm.Symbol) (uint32, bool) {
	if s.Kind == wasm.GlobalSymbol {
		i := slices.IndexFunc(m.globals, func(g *entity) bool { return g.name == s.Name })
		return uint32(i), i >= 0 && !s.Is(wasm.Local)
	}
	if s.Is(wasm.Undefined|wasm.Absolute) || in.segments[s.Index] == nil {
		return 0, false
	}
	address := in.segments[s.Index].address + s.Offset
	if s.Is(wasm.TLS) { // the expression adds __tls_base
		address -= m.memory.tls.start
	}
	return address, true
}

// moveLines moves each line of f back by what the relocations before it have lost.
func (m *module) moveLines(f *function) (moved []dwarf.Line) {
	var site [wasm.PaddedSize]byte
	relocs, lost := f.def.Relocs, uint32(0)
	moved = f.lines[:0]
	for _, l := range f.lines {
		for len(relocs) > 0 && relocs[0].Offset < l.Offset {
			r := slicex.Shift(&relocs)
			l.Offset = max(l.Offset, r.Offset+r.Type.Size())
			lost += r.Type.Size() - uint32(len(m.appendSite(site[:0], f, r)))
		}
		if l.Offset -= min(lost, l.Offset); len(moved) == 0 || l.Offset >= moved[len(moved)-1].Offset {
			moved = dwarf.AppendLine(moved, l)
		}
	}
	return moved
}
