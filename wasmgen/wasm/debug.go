package wasm

// The debug sections of objects: their relocations and symbols. Package dwarf knows their content.

import (
	"fmt"
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// debugInfo is the DWARF of an object file, as it was read. Most links never look at it.
type debugInfo struct {
	sections   []DebugSection
	funcStarts []uint32
	source     func() (*dwarf.Info, error) // if not nil, it stands for the rest
}

// A DebugSection is a section of DWARF in an object file. [Object.Relocate] fills it in.
type DebugSection struct {
	Name   string
	Comdat ComdatID // it holds a type unit
	Data   []byte
	relocs []byte
}

// SetDebugSource says how to find the debug information of o, whose code is no longer that of its file.
func (o *Object) SetDebugSource(source func() (*dwarf.Info, error)) {
	o.debug = debugInfo{source: source}
}

// DebugSections returns the DWARF of the file that o came from, if that still describes its code.
func (o *Object) DebugSections() []DebugSection { return o.debug.sections }

// HasDebugInfo reports whether [Object.DebugInfo] may find any.
func (o *Object) HasDebugInfo() bool {
	return o.Debug != nil || o.debug.source != nil || o.debug.sections != nil
}

// DebugInfo returns o.Debug, or else reads the DWARF of the file that o came from. The result is nil if there is none.
// For an object with [Object.DebugSections], only may choose among the functions, as in [dwarf.Source].
func (o *Object) DebugInfo(only []bool) (*dwarf.Info, error) {
	if o.debug.source != nil {
		return o.debug.source()
	}
	if o.Debug != nil || o.debug.sections == nil || small.Build {
		return o.Debug, nil
	}
	source := dwarf.Source{Sections: map[string][]byte{}, Starts: o.debug.funcStarts, Sizes: o.BodySizes(), Only: only}
	for _, s := range o.debug.sections {
		if s.Comdat != 0 {
			continue
		}
		if err := o.addRelocated(&source, s); err != nil {
			return nil, err
		}
	}
	if len(source.Sections[".debug_info"]) == 0 {
		return nil, nil
	}
	info, err := dwarf.Read(source)
	return info, o.blameDWARF(err)
}

func (o *Object) blameDWARF(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: cannot read its DWARF: %w", o.Name, err)
}

// BodySizes returns the size of each function.
func (o *Object) BodySizes() []uint32 {
	sizes := make([]uint32, len(o.Funcs))
	for i := range sizes {
		sizes[i] = uint32(len(o.Funcs[i].Body))
	}
	return sizes
}

func (o *Object) addRelocated(to *dwarf.Source, s DebugSection) error {
	if to.Sections[s.Name] = s.Data; s.relocs == nil {
		return nil
	}
	to.Sections[s.Name] = slices.Clone(s.Data)
	return o.Relocate(s, to.Sections[s.Name], func(r dwarf.Reloc) uint32 {
		switch r.Kind {
		case dwarf.InSection:
			return uint32(r.Addend)
		case dwarf.InFunc:
			return o.debug.funcStarts[r.Index] + uint32(r.Addend)
		case dwarf.OfData, dwarf.OfGlobal:
			to.Symbols = append(to.Symbols, r)
			return uint32(len(to.Symbols))
		}
		return math.MaxUint32 // nowhere
	})
}

// Relocate stores the value of each relocation of s in content, which is a copy of its data.
func (o *Object) Relocate(s DebugSection, content []byte, value func(dwarf.Reloc) uint32) error {
	if s.relocs == nil {
		return nil
	}
	d := newDecoder(s.relocs)
	for n := d.count(); n > 0; n-- {
		var r Reloc
		if d.reloc(&r); !within(r.Index, o.Symbols) || uint64(r.Offset)+uint64(r.Type.Size()) > uint64(len(content)) {
			d.failf("a relocation in %s is out of place", s.Name)
		}
		if !d.ok() {
			break
		}
		target := dwarf.Reloc{Kind: dwarf.OfOther, Index: r.Index, Addend: r.Addend}
		switch symbol := &o.Symbols[r.Index]; {
		case r.Type == relocSectionOffset && symbol.Kind == SectionSymbol && within(symbol.Index, o.debug.sections):
			target.Kind, target.Index = dwarf.InSection, symbol.Index
		case r.Type == relocFuncOffset && symbol.Kind == FuncSymbol && !symbol.Is(Undefined):
			target.Kind, target.Index = dwarf.InFunc, symbol.Index
		case r.Type == RelocMemoryAddrI32 && symbol.Kind == DataSymbol:
			target.Kind = dwarf.OfData
		case r.Type == RelocGlobalIndexI32 && symbol.Kind == GlobalSymbol:
			target.Kind = dwarf.OfGlobal
		}
		r.Type.Patch(content[r.Offset:], value(target))
	}
	return o.blameDWARF(*d.err)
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

// AppendSourceMapURL appends the section by which browsers find a module's source map.
func AppendSourceMapURL(module []byte, url string) []byte {
	return AppendCustom(module, "sourceMappingURL", AppendName(nil, url))
}
