package wasm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Print returns a linked module in the text format, with the names of its name section.
// Other custom sections appear as comments.
func Print(module []byte) ([]byte, error) {
	sections, fault := readSections(module)
	p := printer{usedIDs: map[string]bool{}}
	for _, s := range sections {
		if s.title == NameSection {
			p.readNames(newDecoder(s.buf)) // apart, since a bad name section does not spoil a module
		}
	}
	p.put("(module")
	for i := 0; i < len(sections) && *fault == nil; i++ {
		p.section(&sections[i])
	}
	if *fault != nil {
		return nil, fmt.Errorf("cannot print the module: %w", *fault)
	}
	return append(p.out, "\n)\n"...), nil
}

type printer struct {
	out       []byte
	types     []FuncType
	funcTypes []uint32 // of the defined functions

	ids     [numExternKinds]map[uint32]string
	usedIDs map[string]bool
	counts  [numExternKinds]uint32 // how many of each kind have been printed
}

var externKeywords = [numExternKinds]string{"func", "table", "memory", "global", "tag"}

func (p *printer) put(text ...string) {
	for _, s := range text {
		p.out = append(p.out, s...)
	}
}

// number prints a space and v.
func (p *printer) number(v uint32) { p.out = strconv.AppendUint(append(p.out, ' '), uint64(v), 10) }

// maxIndent keeps the text linear in size when blocks nest thousands deep.
const maxIndent = 40

func (p *printer) newline(depth int) {
	p.out = append(p.out, '\n')
	for range min(depth, maxIndent) {
		p.out = append(p.out, "  "...)
	}
}

// field starts a line with a field of the module.
func (p *printer) field(keyword string) {
	p.newline(1)
	p.put("(", keyword)
}

// quoted prints a space and a string.
func (p *printer) quoted(s string) {
	const hex = "0123456789abcdef"
	p.put(` "`)
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\n':
			p.put(`\n`)
		case c == '"' || c == '\\':
			p.out = append(p.out, '\\', c)
		case c < ' ' || c > '~':
			p.out = append(p.out, '\\', hex[c>>4], hex[c&15])
		default:
			p.out = append(p.out, c)
		}
	}
	p.put(`"`)
}

func (p *printer) readNames(d decoder) {
	for d.more() {
		id, sub := d.byte(), d.nested()
		kind := ExternFunc
		if id == GlobalNames {
			kind = ExternGlobal
		} else if id != FuncNames {
			continue
		}
		p.ids[kind] = map[uint32]string{}
		sub.each(func() {
			if index, name := sub.u32(), sub.name(); name != "" && p.ids[kind][index] == "" {
				p.ids[kind][index] = p.identifier(name, index)
			}
		})
	}
}

// identifier returns an identifier like name that is valid and not yet taken.
func (p *printer) identifier(name string, index uint32) string {
	id := "$" + strings.Map(func(c rune) rune {
		if c <= ' ' || c > '~' || strings.ContainsRune(`"(),;[]{}`, c) {
			return '_'
		}
		return c
	}, name)
	for p.usedIDs[id] {
		id += "." + strconv.FormatUint(uint64(index), 10)
	}
	p.usedIDs[id] = true
	return id
}

// ref prints a space and the name or index of something.
func (p *printer) ref(kind ExternKind, index uint32) {
	if id := p.ids[kind][index]; id != "" {
		p.put(" ", id)
	} else {
		p.number(index)
	}
}

// declare prints a space and the name or index of the next thing of a kind.
func (p *printer) declare(kind ExternKind) {
	if id := p.ids[kind][p.counts[kind]]; id != "" {
		p.put(" ", id)
	} else {
		p.out = fmt.Appendf(p.out, " (;%d;)", p.counts[kind])
	}
	p.counts[kind]++
}

// define prints a section that defines things of one kind.
func (p *printer) define(d *decoder, kind ExternKind, rest func()) {
	d.each(func() {
		p.field(externKeywords[kind])
		p.declare(kind)
		rest()
		p.put(")")
	})
}

func (p *printer) section(s *section) {
	d := &s.decoder
	switch s.id {
	case TypeSection:
		p.typeSection(d)
	case ImportSection:
		d.each(func() { p.importEntry(d, d.importEntry()) })
	case FunctionSection:
		p.funcTypes = vector(d, func(t *uint32) { *t = d.u32() })
	case TableSection:
		p.define(d, ExternTable, func() { p.table(d.table()) })
	case MemorySection:
		p.define(d, ExternMemory, func() { p.limits(d.limits()) })
	case TagSection:
		p.define(d, ExternTag, func() { p.typeUse(d, d.tagType()) })
	case GlobalSection:
		p.define(d, ExternGlobal, func() { p.put(" ", d.globalType().String()); p.constant(d) })
	case ExportSection:
		d.each(func() { p.export(d) })
	case StartSection:
		p.field("start")
		p.ref(ExternFunc, d.u32())
		p.put(")")
	case ElementSection:
		d.each(func() { p.elements(d) })
	case CodeSection:
		p.define(d, ExternFunc, func() { p.function(d.nested()) })
	case DataSection:
		d.each(func() { p.data(d) })
	case CustomSection:
		p.custom(s)
	}
}

func (p *printer) typeSection(d *decoder) {
	p.types = d.funcTypes()
	for i, t := range p.types {
		p.field("type")
		p.out = fmt.Appendf(p.out, " (;%d;) (func", i)
		p.signature(t)
		p.put("))")
	}
}

func (p *printer) valTypes(keyword string, types []ValType) {
	if len(types) > 0 {
		p.put(" (", keyword, " ", joinTypes(types, " "), ")")
	}
}

func (p *printer) signature(t FuncType) {
	p.valTypes("param", t.Params)
	p.valTypes("result", t.Results)
}

// maxSpelledTypes is the longest signature that is repeated at each use. Its index says as much.
const maxSpelledTypes = 32

func (p *printer) typeUse(d *decoder, index uint32) {
	if !within(index, p.types) {
		d.failf("type %d does not exist", index)
		return
	}
	p.put(" (type")
	p.number(index)
	p.put(")")
	if t := p.types[index]; len(t.Params)+len(t.Results) <= maxSpelledTypes {
		p.signature(t)
	}
}

func (p *printer) limits(l Limits) {
	p.number(l.Min)
	if l.HasMax {
		p.number(l.Max)
	}
	if l.Shared {
		p.put(" shared")
	}
}

func (p *printer) table(t Table) {
	p.limits(t.Limits)
	p.put(" ", t.Elem.String())
}

func (p *printer) importEntry(d *decoder, e importEntry) {
	p.field("import")
	p.quoted(e.module)
	p.quoted(e.name)
	p.put(" (", externKeywords[e.kind])
	p.declare(e.kind)
	switch e.kind {
	case ExternTable:
		p.table(e.table)
	case ExternMemory:
		p.limits(e.table.Limits)
	case ExternGlobal:
		p.put(" ", e.global.String())
	default:
		p.typeUse(d, e.typ)
	}
	p.put("))")
}

func (p *printer) export(d *decoder) {
	name, kind, index := d.name(), ExternKind(d.byte()), d.u32()
	if kind >= numExternKinds {
		d.failf("unknown export kind %d", kind)
		return
	}
	p.field("export")
	p.quoted(name)
	p.put(" (", externKeywords[kind])
	p.ref(kind, index)
	p.put("))")
}

// constant prints an initializer of one instruction.
func (p *printer) constant(d *decoder) {
	p.put(" (")
	p.instruction(d, d.opcode(), 0)
	p.put(")")
	if d.opcode() != End {
		d.failf("an initializer is not a single instruction")
	}
}

func (p *printer) elements(d *decoder) {
	p.field("elem")
	switch form := d.u32(); form {
	case segmentActive:
		p.constant(d)
	case segmentIndexed:
		p.out = fmt.Appendf(p.out, " (table %d)", d.u32())
		p.constant(d)
		d.byte() // the kind of element, always a function
	default:
		d.failf("unsupported element segment form %d", form)
	}
	p.put(" func")
	d.each(func() {
		p.put("\n   ")
		p.ref(ExternFunc, d.u32())
	})
	p.put(")")
}

// bytesPerLine keeps a line of text within a screen, and one of escapes within two.
const bytesPerLine = 64

func (p *printer) data(d *decoder) {
	p.field("data")
	switch form := d.u32(); form {
	case segmentActive:
		p.constant(d)
	case segmentPassive:
	default:
		d.failf("unsupported data segment form %d", form)
	}
	content := d.sized()
	for line := range slices.Chunk(content, bytesPerLine) {
		if len(content) > bytesPerLine {
			p.put("\n   ")
		}
		p.quoted(string(line))
	}
	p.put(")")
}

func (p *printer) custom(s *section) {
	if s.title != NameSection {
		p.newline(1)
		p.put(";; custom section")
		p.quoted(s.title)
		p.out = fmt.Appendf(p.out, ", %d bytes", len(s.buf))
	}
}
