package link

// Debug information. That of the inputs counts bytes with every relocation padded, and before any rewriting.
// Each byte of their code gets a number, its origin, by which rewriting says where it has gone. The lines
// follow that, and package dwarf learns from them where everything else is.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Debug says where the code of a linked module came from. [Debug.AppendDWARF] writes that.
// Its lines lack those of DWARF that is copied.
type Debug struct {
	Files      []dwarf.SourceFile
	Funcs      []*dwarf.Code // by rising address
	CodeOffset uint32        // where the content of the code section starts in the module

	module *module
	added  *dwarf.Unit // for functions that rewriting has made of others
}

// numberOrigins runs before any code moves.
func (m *module) numberOrigins() {
	next := uint32(1)
	for _, f := range m.funcs {
		if f.in.Object.HasDebugInfo() {
			f.origin, m.described = next, append(m.described, f)
			next += uint32(len(f.def.Body))
		}
	}
}

// readDebug gives the functions their lines, as they were before any rewriting.
func (m *module) readDebug() error {
	errs := make([]error, len(m.Inputs))
	err := m.config.Pool.Each(len(m.Inputs), func(_, i int) error {
		switch in := m.Inputs[i]; {
		case !in.live:
		case !m.copiesDWARF(in):
			in.debug, errs[i] = in.Object.DebugInfo(nil)
		case slices.ContainsFunc(in.funcs, (*function).isRewritten):
			only := make([]bool, len(in.funcs))
			for k, f := range in.funcs {
				only[k] = f.isRewritten()
			}
			in.debug, errs[i] = in.Object.DebugInfo(only)
		}
		return nil
	})
	for i, in := range m.Inputs {
		if errs[i] != nil && m.config.Plain { // which keeps DWARF unasked
			m.warnf("", User{}, "%v", errs[i])
		} else if err = cmp.Or(err, errs[i]); err == nil && in.debug != nil {
			m.takeLines(in)
		}
	}
	return err
}

func (f *function) isRewritten() bool { return f != nil && f.moves != nil }

func (m *module) takeLines(in *Input) {
	files := make([]uint32, len(in.debug.Files))
	for i, file := range in.debug.Files {
		files[i] = m.sourceFiles.File(file)
	}
	for i, lines := range in.debug.Mark(in.Object.BodySizes()) {
		if f := in.funcs[i]; f != nil {
			for k, l := range lines {
				lines[k].File, lines[k].Was = files[l.File], f.origin+l.Offset
			}
			f.lines = lines
		}
	}
}

// presentLines returns the lines of f as rewriting has left it.
func (m *module) presentLines(f *function) (lines []dwarf.Line) {
	if !f.isRewritten() {
		return f.lines
	}
	for _, move := range f.moves {
		l, known := dwarf.Line{}, false
		if move.Was != 0 {
			l, known = m.lineAt(move.Was)
		} else if known = len(lines) > 0; known { // new code has no line
			l.File = lines[len(lines)-1].File
		}
		if l.Offset = move.Is; known {
			lines = dwarf.AppendLine(lines, l)
		}
	}
	return lines
}

func (m *module) lineAt(origin uint32) (dwarf.Line, bool) {
	f := m.described[sort.Search(len(m.described), func(i int) bool { return m.described[i].origin > origin })-1]
	if after := sort.Search(len(f.lines), func(i int) bool { return f.lines[i].Was > origin }); after > 0 {
		return f.lines[after-1], true
	}
	return dwarf.Line{}, false
}

// collectDebug runs once the code has been written.
func (m *module) collectDebug() (*Debug, error) {
	if err := m.readDebug(); err != nil {
		return nil, err
	}
	d := &Debug{module: m, Files: m.sourceFiles.Files, Funcs: make([]*dwarf.Code, len(m.funcs))}
	next := uint32(len(appendIndex(nil, uint32(len(m.funcs)))))
	for i, f := range m.funcs {
		var head [wasm.PaddedSize]byte
		next += uint32(len(appendIndex(head[:0], f.size)))
		end, lines := f.origin, m.presentLines(f)
		if f.origin != 0 {
			end += uint32(len(f.in.Object.Funcs[f.own].Body))
		}
		f.code = dwarf.NewCode(next, f.size, m.shortened(f, lines), f.origin, end, f.locals)
		if d.Funcs[i], next = f.code, next+f.size; len(lines) > 0 && (f.origin == 0 || f.in.debug == nil) {
			if d.added == nil {
				d.added = dwarf.NewUnit(dwarf.SourceFile{Name: linkerName})
			}
			d.added.AddFunc(uint32(i), validName(m.displayName(f)), f.size)
		}
	}
	d.CodeOffset = uint32(m.codeEnd) - next
	return d, nil
}

func (m *module) debugPart(in *Input, copied uint32) dwarf.Part {
	part := dwarf.Part{
		Units: in.debug.Units, Funcs: make([]*dwarf.Code, len(in.Object.Funcs)), Copy: copied,
		Symbol: func(index uint32) (uint32, bool) { return m.debugValue(in, &in.Object.Symbols[index]) },
	}
	for i, f := range in.funcs {
		if f != nil && !m.isPadded(f) {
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

// shortened moves each line of f back by what the relocations before it have lost.
func (m *module) shortened(f *function, lines []dwarf.Line) []dwarf.Line {
	var site [wasm.PaddedSize]byte
	relocs, lost := f.def.Relocs, uint32(0)
	moved := make([]dwarf.Line, 0, len(lines))
	for _, l := range lines {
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
