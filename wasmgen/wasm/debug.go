package wasm

// The debug sections of objects: their relocations and symbols. Package dwarf knows their content.

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// debugInfo is the DWARF of an object file, as it was read. Most links never look at it.
type debugInfo struct {
	sections   map[uint32]*debugSection // by section number
	funcStarts []uint32
	source     func() (*dwarf.Info, error) // if not nil, it stands for the rest
}

type debugSection struct {
	name         string
	data, relocs []byte
}

// keep notes a custom section if it is DWARF.
func (d *debugInfo) keep(s *section, number uint32) {
	if !strings.HasPrefix(s.title, ".debug") {
		return
	}
	if d.sections == nil {
		d.sections = map[uint32]*debugSection{}
	}
	d.sections[number] = &debugSection{name: s.title, data: s.buf}
}

// SetDebugSource says how to find the debug information of o, whose code is no longer that of its file.
func (o *Object) SetDebugSource(source func() (*dwarf.Info, error)) { o.debug.source = source }

// DebugInfo returns o.Debug, or else reads the DWARF of the file that o came from.
// The result is nil if there is none.
func (o *Object) DebugInfo() (*dwarf.Info, error) {
	if o.debug.source != nil {
		return o.debug.source()
	}
	if o.Debug != nil || o.debug.sections == nil || small.Build {
		return o.Debug, nil
	}
	info, err := o.readDebug()
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read its DWARF: %w", o.Name, err)
	}
	return info, nil
}

// BodySizes returns the size of each function.
func (o *Object) BodySizes() []uint32 {
	sizes := make([]uint32, len(o.Funcs))
	for i := range sizes {
		sizes[i] = uint32(len(o.Funcs[i].Body))
	}
	return sizes
}

func (o *Object) readDebug() (*dwarf.Info, error) {
	source := dwarf.Source{Sections: map[string][]byte{}, Starts: o.debug.funcStarts, Sizes: o.BodySizes()}
	for _, number := range slices.Sorted(maps.Keys(o.debug.sections)) {
		if err := o.addRelocated(&source, o.debug.sections[number]); err != nil {
			return nil, err
		}
	}
	if len(source.Sections[".debug_info"]) == 0 {
		return nil, nil
	}
	return dwarf.Read(source)
}

func (o *Object) addRelocated(to *dwarf.Source, s *debugSection) error {
	if to.Sections[s.name] = s.data; s.relocs == nil {
		return nil
	}
	content, d := slices.Clone(s.data), newDecoder(s.relocs)
	d.each(func() {
		var r Reloc
		if d.reloc(&r); !within(r.Index, o.Symbols) || uint64(r.Offset)+uint64(r.Type.Size()) > uint64(len(content)) {
			d.failf("a relocation in %s is out of place", s.name)
			return
		}
		value := uint32(math.MaxUint32) // nowhere
		switch symbol, kind := &o.Symbols[r.Index], slices.Index(debugRelocs[:], r.Type); {
		case r.Type == relocSectionOffset:
			value = uint32(r.Addend)
		case r.Type == relocFuncOffset && symbol.Kind == FuncSymbol && !symbol.Is(Undefined):
			value = o.debug.funcStarts[symbol.Index] + uint32(r.Addend)
		case r.Type == RelocMemoryAddrI32 && symbol.Kind == DataSymbol,
			r.Type == RelocGlobalIndexI32 && symbol.Kind == GlobalSymbol:
			to.Symbols = append(to.Symbols, dwarf.Reloc{Kind: dwarf.RelocKind(kind), Index: r.Index, Addend: r.Addend})
			value = uint32(len(to.Symbols))
		}
		r.Type.Patch(content[r.Offset:], value)
	})
	to.Sections[s.name] = content
	return *d.err
}

var debugRelocs = [...]RelocType{
	dwarf.InFunc: relocFuncOffset, dwarf.InSection: relocSectionOffset,
	dwarf.OfData: RelocMemoryAddrI32, dwarf.OfGlobal: RelocGlobalIndexI32,
}

// addDebugSections turns the debug information of the object into custom sections, with the symbols that these need.
func (w *objectWriter) addDebugSections() {
	if w.Debug == nil {
		return
	}
	// A weak symbol may come to stand for another object's function, so each is named by a strong or a new local one.
	w.symbols, w.customs = slices.Clone(w.symbols), slices.Clip(w.customs)
	funcs, names, symbols := make([]*dwarf.Code, len(w.Funcs)), make([]string, len(w.Funcs)), make([]int, len(w.Funcs))
	for i, s := range slices.Backward(w.symbols) {
		if s.Kind == FuncSymbol && !s.Is(Undefined) {
			names[s.Index], symbols[s.Index] = s.Name, i+1
		}
	}
	for i, f := range w.Funcs {
		funcs[i] = &dwarf.Code{Size: uint32(len(f.Body)), Lines: w.Debug.Funcs[i]}
		if at := symbols[i] - 1; at < 0 || w.symbols[at].Is(Weak) || f.Comdat != 0 && !w.symbols[at].Is(Local) {
			w.symbols = append(w.symbols, Symbol{Name: names[i], Flags: Local, Index: uint32(i)})
			symbols[i] = len(w.symbols)
		}
	}
	firstSection := uint32(len(w.symbols))
	for _, section := range dwarf.Write(w.Debug.Files, dwarf.Part{Units: w.Debug.Units, Funcs: funcs}) {
		w.symbols = append(w.symbols, Symbol{
			Name: section.Name, Kind: SectionSymbol, Flags: Local, Index: uint32(len(w.customs)),
		})
		relocs := make([]Reloc, len(section.Relocs))
		for i, r := range section.Relocs {
			switch r.Kind {
			case dwarf.InSection:
				r.Index += firstSection
			case dwarf.InFunc:
				r.Index = uint32(symbols[r.Index] - 1)
			}
			relocs[i] = Reloc{debugRelocs[r.Kind], r.Offset, r.Index, r.Addend}
		}
		w.customs = append(w.customs, Custom{Name: section.Name, Data: section.Data, Relocs: relocs})
	}
}

// AppendDWARF appends debug sections to a linked module.
func AppendDWARF(module []byte, sections []dwarf.Section) []byte {
	const header = 32 // more than a section's size and name take
	size := 0
	for _, s := range sections {
		size += header + len(s.Data)
	}
	module = slices.Grow(module, size)
	for _, section := range sections {
		if len(section.Data) > 0 {
			module = AppendCustom(module, section.Name, section.Data)
		}
	}
	return module
}

// AppendSourceMapURL appends the section by which browsers find a module's source map.
func AppendSourceMapURL(module []byte, url string) []byte {
	return AppendCustom(module, "sourceMappingURL", AppendName(nil, url))
}
