package wasm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir/feature"
)

const (
	linkingSection = "linking"
	relocPrefix    = "reloc."
	linkingVersion = 2
)

// The subsections of the linking section.
const (
	segmentInfo = 5
	initFuncs   = 6
	comdatInfo  = 7
	symbolTable = 8
)

// The kinds of comdat members.
const (
	comdatData    = 0
	comdatFunc    = 1
	comdatSection = 5
)

// externKinds gives the index space of each kind of symbol that has one.
var externKinds = [...]ExternKind{
	FuncSymbol: ExternFunc, GlobalSymbol: ExternGlobal, TagSymbol: ExternTag, TableSymbol: ExternTable,
}

// ErrLinked is why [ReadObject] refuses a finished module.
var ErrLinked = errors.New("a linked module, not a relocatable object: it has no linking section. " +
	"Run it alone with irwasm run, or pass the IR or objects (clang -c) that it was linked from")

// ReadObject parses a relocatable file. Bodies and data stay slices of data, which must not change.
// Sections that a link would make stale are left out, but [Object.DebugInfo] can read the DWARF.
func ReadObject(name string, data []byte) (*Object, error) {
	r := objectReader{obj: &Object{Name: name}, customs: map[uint32]int{}, debug: map[uint32]int{}}
	if err := r.read(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r.obj, nil
}

type objectReader struct {
	obj      *Object
	sections []section
	imports  [numExternKinds][]importEntry
	exports  map[uint32][]string // by function index; each serves one exported symbol, in order
	customs  map[uint32]int      // from section number to index in obj.Customs
	debug    map[uint32]int      // and to index in its debug sections

	// Where each body and each segment's bytes start in their section.
	funcStarts, segmentStarts []uint32
}

func (r *objectReader) read(data []byte) error {
	var fault *error
	r.sections, fault = readSections(data)
	if *fault != nil {
		return *fault
	}
	linking := slices.IndexFunc(r.sections, func(s section) bool { return s.title == linkingSection })
	if linking < 0 {
		return ErrLinked
	}
	for i := range r.sections {
		r.readSection(&r.sections[i], uint32(i))
	}
	r.readLinking(&r.sections[linking].decoder)
	for i := range r.sections {
		if s := &r.sections[i]; strings.HasPrefix(s.title, relocPrefix) && s.ok() {
			r.readRelocs(&s.decoder)
		}
	}
	if *fault != nil {
		return *fault
	}
	if r.obj.debug.sections != nil {
		r.obj.debug.funcStarts = r.funcStarts
	}
	return r.obj.Verify()
}

func (r *objectReader) readSection(s *section, number uint32) {
	o, d := r.obj, &s.decoder
	switch s.id {
	case TypeSection:
		o.Types = d.funcTypes()
	case ImportSection:
		r.readImports(d)
	case FunctionSection:
		o.Funcs = vector(d, func(f *Func) { f.Type = d.u32() })
	case TableSection:
		o.Tables = vector(d, func(t *Table) { *t = d.table() })
	case TagSection:
		o.Tags = vector(d, func(t *Tag) { t.Type = d.tagType() })
	case GlobalSection:
		o.Globals = vector(d, func(g *Global) { *g = Global{d.globalType(), d.constExpr()} })
	case ExportSection:
		r.readExports(d)
	case CodeSection:
		r.readCode(d)
	case DataSection:
		r.readData(d)
	case CustomSection:
		r.readCustom(s, number)
	}
}

func (r *objectReader) readImports(d *decoder) {
	n := d.count()
	r.imports[ExternFunc] = make([]importEntry, 0, n)
	for ; n > 0 && d.ok(); n-- {
		e := d.importEntry()
		r.imports[e.kind] = append(r.imports[e.kind], e)
	}
}

func (r *objectReader) readExports(d *decoder) {
	r.exports = map[uint32][]string{}
	d.each(func() {
		if name, kind, index := d.name(), ExternKind(d.byte()), d.u32(); kind == ExternFunc {
			r.exports[index] = append(r.exports[index], name)
		}
	})
}

func (r *objectReader) readCode(d *decoder) {
	funcs := r.obj.Funcs
	if d.count() != len(funcs) {
		d.failf("the function and code sections differ in length")
		return
	}
	r.funcStarts = make([]uint32, len(funcs))
	for i := range funcs {
		funcs[i].Body = d.sized()
		r.funcStarts[i] = uint32(d.pos - len(funcs[i].Body))
	}
}

func (r *objectReader) readData(d *decoder) {
	r.obj.Segments = vector(d, func(s *Segment) {
		form := d.u32()
		if form == segmentIndexed {
			d.u32()
		}
		if form != segmentPassive {
			d.constExpr()
		}
		s.Data = d.sized()
		s.Size = uint32(len(s.Data))
		r.segmentStarts = append(r.segmentStarts, uint32(d.pos-len(s.Data)))
	})
}

func (r *objectReader) readCustom(s *section, number uint32) {
	switch {
	case s.title == featuresSection:
		s.each(func() {
			if prefix, name := s.byte(), s.name(); prefix != featureBanned {
				r.obj.Features |= feature.Named(name)
			} else if name == sharedMemory {
				r.obj.OneThread = true
			}
		})
	case strings.HasPrefix(s.title, ".debug"):
		r.debug[number] = len(r.obj.debug.sections)
		r.obj.debug.sections = append(r.obj.debug.sections, DebugSection{Name: s.title, Data: s.buf})
	case !describesObject(s.title):
		r.customs[number] = len(r.obj.Customs)
		r.obj.Customs = append(r.obj.Customs, Custom{Name: s.title, Data: s.buf})
	}
}

// describesObject reports whether a custom section is about the file that holds it,
// and so has no place in a linked module.
func describesObject(name string) bool {
	switch name {
	case linkingSection, NameSection, "producers", ".llvmbc", ".llvmcmd":
		return true
	}
	return strings.HasPrefix(name, relocPrefix) || strings.HasPrefix(name, "metadata.code.")
}

func (r *objectReader) readLinking(d *decoder) {
	if v := d.u32(); v != linkingVersion {
		d.failf("unsupported version %d of the linking section", v)
	}
	for d.more() {
		id, sub := d.byte(), d.nested()
		switch id {
		case symbolTable:
			r.obj.Symbols = vector(&sub, func(s *Symbol) { r.readSymbol(&sub, s) })
		case segmentInfo:
			r.readSegmentInfo(&sub)
		case initFuncs:
			r.obj.InitFuncs = vector(&sub, func(f *InitFunc) { *f = InitFunc{Priority: sub.u32(), Symbol: sub.u32()} })
		case comdatInfo:
			r.readComdats(&sub)
		}
	}
}

func (r *objectReader) readSymbol(d *decoder, s *Symbol) {
	s.Kind, s.Flags = SymbolKind(d.byte()), SymbolFlags(d.u32())
	switch {
	case s.Kind > TableSymbol:
		d.failf("unknown symbol kind %d", uint8(s.Kind))
	case s.Kind == SectionSymbol:
		s.Flags, s.Index = Local, math.MaxUint32
		if i, isDebug := r.debug[d.u32()]; isDebug {
			s.Index = uint32(i)
		}
	case s.Kind == DataSymbol:
		s.Name = d.name()
		if !s.Is(Undefined) {
			s.Index, s.Offset, s.Size = d.u32(), d.u32(), d.u32()
		}
	case s.Is(Undefined):
		r.readImportedSymbol(d, s)
	default:
		index := d.u32()
		s.Name = d.name()
		// An index among the imports wraps around, and Verify refuses it.
		s.Index = index - uint32(len(r.imports[externKinds[s.Kind]]))
		if s.Kind == FuncSymbol && s.Is(Exported) && len(r.exports[index]) > 0 {
			s.ExportName, r.exports[index] = r.exports[index][0], r.exports[index][1:]
		}
	}
	s.Flags &^= explicitName
}

func (r *objectReader) readImportedSymbol(d *decoder, s *Symbol) {
	imports, index := r.imports[externKinds[s.Kind]], d.u32()
	if uint64(index) >= uint64(len(imports)) {
		d.failf("an undefined %v symbol has no import", s.Kind)
		return
	}
	e := &imports[index]
	s.Name, s.Type, s.GlobalType = e.name, e.typ, e.global
	if s.Kind == TableSymbol {
		s.GlobalType.Type = e.table.Elem
	}
	if s.Is(explicitName) {
		s.Name, s.ImportName = d.name(), e.name
	}
	if e.module != DefaultImportModule {
		s.ImportModule = e.module
	}
}

func (r *objectReader) readSegmentInfo(d *decoder) {
	n := d.count()
	if n > len(r.obj.Segments) {
		d.failf("the linking section describes %d of %d data segments", n, len(r.obj.Segments))
		return
	}
	for i := range n {
		s := &r.obj.Segments[i]
		s.Name, s.Align, s.Flags = d.name(), uint8(min(d.u32(), maxAlign+1)), SegmentFlags(d.u32())
	}
}

func (r *objectReader) readComdats(d *decoder) {
	o := r.obj
	d.each(func() {
		o.Comdats = append(o.Comdats, d.name())
		id := ComdatID(len(o.Comdats))
		d.u32() // flags, none defined
		d.each(func() {
			kind, index := d.byte(), d.u32()
			fn := index - uint32(len(r.imports[ExternFunc]))
			switch {
			case kind == comdatData && within(index, o.Segments):
				o.Segments[index].Comdat = id
			case kind == comdatFunc && within(fn, o.Funcs):
				o.Funcs[fn].Comdat = id
			case kind == comdatSection:
				if i, kept := r.customs[index]; kept {
					o.Customs[i].Comdat = id
				} else if i, isDebug := r.debug[index]; isDebug {
					o.debug.sections[i].Comdat = id
				}
			default:
				d.failf("comdat %s has a bad member", o.Comdats[id-1])
			}
		})
	})
}

func (r *objectReader) readRelocs(d *decoder) {
	o, number := r.obj, d.u32()
	if !within(number, r.sections) {
		d.failf("relocations for section %d, which does not exist", number)
		return
	}
	switch id := r.sections[number].id; id {
	case CodeSection:
		distributeRelocs(d, r.funcStarts, func(i int, list []Reloc) { o.Funcs[i].Relocs = list })
	case DataSection:
		distributeRelocs(d, r.segmentStarts, func(i int, list []Reloc) { o.Segments[i].Relocs = list })
	case CustomSection:
		if i, kept := r.customs[number]; kept {
			o.Customs[i].Relocs = vector(d, d.reloc)
		} else if i, isDebug := r.debug[number]; isDebug {
			o.debug.sections[i].relocs = d.buf[d.pos:]
		}
	default:
		d.failf("unsupported relocations for section %d", id)
	}
}

// distributeRelocs reads the relocations of a section and hands each part of the section
// its own, with offsets from that part's start. Verify catches those that fall outside.
func distributeRelocs(d *decoder, starts []uint32, assign func(part int, list []Reloc)) {
	relocs := vector(d, d.reloc)
	for part := len(starts) - 1; part >= 0; part-- {
		first := len(relocs)
		for first > 0 && relocs[first-1].Offset >= starts[part] {
			first--
			relocs[first].Offset -= starts[part]
		}
		if first < len(relocs) {
			assign(part, slices.Clip(relocs[first:]))
			relocs = relocs[:first]
		}
	}
	if len(relocs) > 0 {
		d.failf("a relocation is out of place")
	}
}

func (d *decoder) reloc(r *Reloc) {
	r.Type, r.Offset, r.Index = RelocType(d.byte()), d.u32(), d.u32()
	if r.Type.Size() == 0 {
		d.failf("unsupported relocation type %d", r.Type)
	}
	if relocTable[r.Type].addend {
		r.Addend = int32(d.s64())
	}
}
