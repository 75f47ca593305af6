package wasm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// linearMemoryName is the import through which an object has a memory.
const linearMemoryName = "__linear_memory"

// maxObjectData leaves room for the headers in a data section, whose size has 32 bits.
const maxObjectData = math.MaxInt32

// Encode returns o as a standard relocatable file. The format has no way to omit
// zeros or to rename an export that is not a function.
func (o *Object) Encode() ([]byte, error) {
	if err := o.Verify(); err != nil {
		return nil, fmt.Errorf("%s: %w", o.Name, err)
	}
	w := objectWriter{Object: o, symbols: o.withFunctionTable(), customs: o.Customs, out: []byte(Header)}
	if size := w.placeSegments(); size > maxObjectData {
		return nil, fmt.Errorf("%s: %d bytes of data are too many for an object file, which stores every zero",
			o.Name, size)
	}
	w.addDebugSections()
	w.writeDeclarations()
	w.writeExports()
	w.writeCode()
	w.writeData()
	w.writeCustoms()
	w.writeLinking()
	return AppendFeatures(append(w.out, w.relocSections...), o.Features, o.OneThread), nil
}

type objectWriter struct {
	*Object
	symbols []Symbol
	customs []Custom

	out           []byte
	relocSections []byte // they follow the linking section
	sections      uint32 // how many are in out
	firstCustom   uint32

	imported  [numExternKinds]uint32
	indices   []uint32 // of each symbol, in the index space of its kind
	numbers   []uint32 // of each symbol, in a symbol table with only those that are written
	addresses []uint32 // of each segment
	bodies    []uint32 // where each starts in the code section
}

// withFunctionTable returns the symbols of o, and one for the function table if
// call_indirect uses that without naming it. No relocation keeps it, so NoStrip must.
func (o *Object) withFunctionTable() []Symbol {
	callsIndirectly := slices.ContainsFunc(o.Funcs, func(f Func) bool {
		return slices.ContainsFunc(f.Relocs, func(r Reloc) bool { return r.Type == RelocTypeIndexLEB })
	})
	if !callsIndirectly {
		return o.Symbols
	}
	symbols := slices.Clone(o.Symbols)
	if i := slices.IndexFunc(symbols, func(s Symbol) bool { return s.Name == FunctionTableName }); i >= 0 {
		symbols[i].Flags |= NoStrip
		return symbols
	}
	return append(symbols, Symbol{
		Name: FunctionTableName, Kind: TableSymbol, Flags: Undefined | NoStrip, GlobalType: GlobalType{Type: FuncRef},
	})
}

// placeSegments gives the segments addresses from 0 on, and returns their end.
func (w *objectWriter) placeSegments() uint64 {
	var next uint64
	for _, s := range w.Segments {
		next = (next + 1<<s.Align - 1) &^ (1<<s.Align - 1)
		w.addresses = append(w.addresses, uint32(next))
		next += uint64(s.Size)
	}
	return next
}

func (w *objectWriter) section(id SectionID, v Vector) {
	if v.Count > 0 {
		w.out = v.AppendSection(w.out, id)
		w.sections++
	}
}

func appendU32(b []byte, values ...uint32) []byte {
	for _, v := range values {
		b = AppendUleb(b, uint64(v))
	}
	return b
}

func (w *objectWriter) writeDeclarations() {
	var types, funcs, tables, tags, globals Vector
	for _, t := range w.Types {
		types.Add(t.Append(types.Bytes))
	}
	for _, f := range w.Funcs {
		funcs.Add(appendU32(funcs.Bytes, f.Type))
	}
	for _, t := range w.Tables {
		tables.Add(t.Append(tables.Bytes))
	}
	for _, t := range w.Tags {
		tags.Add(appendU32(tags.Bytes, 0, t.Type))
	}
	for _, g := range w.Globals {
		globals.Add(append(g.Type.Append(globals.Bytes), g.Init...))
	}
	w.section(TypeSection, types)
	w.section(ImportSection, w.numberSymbols())
	w.section(FunctionSection, funcs)
	w.section(TableSection, tables)
	w.section(TagSection, tags)
	w.section(GlobalSection, globals)
}

// numberSymbols gives each symbol its index, and returns the imports of the undefined ones.
func (w *objectWriter) numberSymbols() (imports Vector) {
	head := func(module, name string, kind ExternKind) []byte {
		return append(AppendName(AppendName(imports.Bytes, module), name), byte(kind))
	}
	var memory Limits
	if n := len(w.Segments); n > 0 {
		memory.Min = (w.addresses[n-1] + w.Segments[n-1].Size + PageSize - 1) / PageSize
	}
	imports.Add(memory.Append(head(DefaultImportModule, linearMemoryName, ExternMemory)))

	w.indices = make([]uint32, len(w.symbols))
	for i, s := range w.symbols {
		if !s.Is(Undefined) || s.Kind == DataSymbol {
			continue
		}
		kind := externKinds[s.Kind]
		w.indices[i] = w.imported[kind]
		w.imported[kind]++
		b := head(cmp.Or(s.ImportModule, DefaultImportModule), cmp.Or(s.ImportName, s.Name), kind)
		switch kind {
		case ExternFunc:
			b = appendU32(b, s.Type)
		case ExternGlobal:
			b = s.GlobalType.Append(b)
		case ExternTag:
			b = appendU32(b, 0, s.Type)
		default:
			b = Table{Elem: cmp.Or(s.GlobalType.Type, FuncRef)}.Append(b)
		}
		imports.Add(b)
	}
	var number uint32
	for i, s := range w.symbols {
		if !s.Is(Undefined) {
			w.indices[i] = w.imported[externKinds[s.Kind]] + s.Index
		}
		w.numbers = append(w.numbers, number)
		if isWritten(&s) {
			number++
		}
	}
	return imports
}

// isWritten leaves out the symbols of the debug sections that an object was read with, which have no names.
func isWritten(s *Symbol) bool { return s.Kind != SectionSymbol || s.Name != "" }

// writeExports lists the export names. They belong to a function rather than a symbol,
// so a function with any has an entry for each of its exported symbols, in order.
func (w *objectWriter) writeExports() {
	isExport := func(s *Symbol) bool { return s.Kind == FuncSymbol && s.Is(Exported) && !s.Is(Undefined) }
	renamed := map[uint32]bool{}
	for i := range w.symbols {
		if s := &w.symbols[i]; isExport(s) && s.ExportName != "" {
			renamed[s.Index] = true
		}
	}
	var v Vector
	for i := range w.symbols {
		if s := &w.symbols[i]; isExport(s) && renamed[s.Index] {
			v.Add(appendU32(AppendName(v.Bytes, cmp.Or(s.ExportName, s.Name)), uint32(ExternFunc), w.indices[i]))
		}
	}
	w.section(ExportSection, v)
}

// provisional returns what a relocation stands for within the object, so that tools can show it.
func (w *objectWriter) provisional(r Reloc) uint32 {
	if r.Type == RelocTypeIndexLEB {
		return r.Index
	}
	switch s := &w.symbols[r.Index]; {
	case r.Type == relocFuncOffset:
		return w.bodies[s.Index] + uint32(r.Addend)
	case r.Type == relocSectionOffset:
		return uint32(r.Addend)
	case s.Kind == DataSymbol && !s.Is(Undefined|Absolute) && relocTable[r.Type].addend:
		return w.addresses[s.Index] + s.Offset + uint32(r.Addend)
	case s.Kind == DataSymbol:
		return 0
	}
	return w.indices[r.Index]
}

// appendPart appends content to b, a section less its first skipped bytes, and lists its relocations.
func (w *objectWriter) appendPart(b []byte, skipped int, content []byte, relocs []Reloc, list *Vector) []byte {
	start := len(b)
	b = append(b, content...)
	for _, r := range relocs {
		r.Type.Patch(b[start+int(r.Offset):], w.provisional(r))
		if r.Type != RelocTypeIndexLEB {
			r.Index = w.numbers[r.Index]
		}
		entry := appendU32(list.Bytes, uint32(r.Type), uint32(skipped+start)+r.Offset, r.Index)
		if relocTable[r.Type].addend {
			entry = AppendSleb(entry, int64(r.Addend))
		}
		list.Add(entry)
	}
	return b
}

// addRelocs notes the relocations of the section that is written next.
func (w *objectWriter) addRelocs(name string, list Vector) {
	if list.Count > 0 {
		content := append(appendU32(nil, w.sections, uint32(list.Count)), list.Bytes...)
		w.relocSections = AppendCustom(w.relocSections, relocPrefix+name, content)
	}
}

func (w *objectWriter) writeCode() {
	var v, relocs Vector
	countSize := len(appendU32(nil, uint32(len(w.Funcs))))
	for _, f := range w.Funcs {
		v.Add(w.appendPart(appendU32(v.Bytes, uint32(len(f.Body))), countSize, f.Body, f.Relocs, &relocs))
		w.bodies = append(w.bodies, uint32(countSize+len(v.Bytes)-len(f.Body)))
	}
	w.addRelocs("CODE", relocs)
	w.section(CodeSection, v)
}

func (w *objectWriter) writeData() {
	var v, relocs Vector
	countSize := len(appendU32(nil, uint32(len(w.Segments))))
	for i, s := range w.Segments {
		b := appendU32(AppendI32Expr(append(v.Bytes, segmentActive), w.addresses[i]), s.Size)
		b = w.appendPart(b, countSize, s.Data, s.Relocs, &relocs)
		v.Add(append(b, make([]byte, int(s.Size)-len(s.Data))...))
	}
	w.addRelocs("DATA", relocs)
	w.section(DataSection, v)
}

func (w *objectWriter) writeCustoms() {
	w.firstCustom = w.sections
	for _, c := range w.customs {
		var relocs Vector
		w.out = AppendCustom(w.out, c.Name, w.appendPart(nil, 0, c.Data, c.Relocs, &relocs))
		w.addRelocs(c.Name, relocs)
		w.sections++
	}
}

func (w *objectWriter) writeLinking() {
	var symbols, segments, ctors Vector
	for i := range w.symbols {
		if s := &w.symbols[i]; s.Kind == SectionSymbol && isWritten(s) {
			symbols.Add(appendU32(symbols.Bytes, uint32(s.Kind), uint32(s.Flags), w.firstCustom+s.Index))
		} else if isWritten(s) {
			symbols.Add(appendSymbol(symbols.Bytes, s, w.indices[i]))
		}
	}
	for _, s := range w.Segments {
		segments.Add(appendU32(AppendName(segments.Bytes, s.Name), uint32(s.Align), uint32(s.Flags)))
	}
	for _, f := range w.InitFuncs {
		ctors.Add(appendU32(ctors.Bytes, f.Priority, w.numbers[f.Symbol]))
	}
	comdats := w.comdats()
	b := symbols.AppendSubsection([]byte{linkingVersion}, symbolTable)
	b = segments.AppendSubsection(b, segmentInfo)
	b = ctors.AppendSubsection(b, initFuncs)
	w.out = AppendCustom(w.out, linkingSection, comdats.AppendSubsection(b, comdatInfo))
}

func appendSymbol(b []byte, s *Symbol, index uint32) []byte {
	flags := s.Flags
	if s.Is(Undefined) && s.Kind != DataSymbol && (s.ImportModule != "" || s.ImportName != "") {
		flags |= explicitName
	}
	b = appendU32(b, uint32(s.Kind), uint32(flags))
	switch {
	case s.Kind == DataSymbol && s.Is(Undefined):
		return AppendName(b, s.Name)
	case s.Kind == DataSymbol:
		return appendU32(AppendName(b, s.Name), s.Index, s.Offset, s.Size)
	case s.Is(Undefined) && flags&explicitName == 0:
		return appendU32(b, index)
	}
	return AppendName(appendU32(b, index), s.Name)
}

func (w *objectWriter) comdats() (v Vector) {
	members := make([]Vector, 1+len(w.Comdats))
	add := func(id ComdatID, kind, index uint32) {
		if id != 0 {
			members[id].Add(appendU32(members[id].Bytes, kind, index))
		}
	}
	for i, s := range w.Segments {
		add(s.Comdat, comdatData, uint32(i))
	}
	for i, f := range w.Funcs {
		add(f.Comdat, comdatFunc, w.imported[ExternFunc]+uint32(i))
	}
	for i, c := range w.Customs {
		add(c.Comdat, comdatSection, w.firstCustom+uint32(i))
	}
	for i, name := range w.Comdats {
		list := members[i+1]
		v.Add(append(appendU32(AppendName(v.Bytes, name), 0, uint32(list.Count)), list.Bytes...))
	}
	return v
}
