package dwarf

import (
	"debug/dwarf"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/slicex"
)

// A Part is the units of one object, and what has become of its code and data.
type Part struct {
	Units []*Unit
	Funcs []*Code // nil for one that is gone
	// Symbol returns the address of data or the index of a global, unless that is gone.
	// It is nil when the output is an object, which gets relocations instead.
	Symbol func(index uint32) (value uint32, ok bool)
	// Copy is where the entries that were left unread will start, counting from the end of those that are written.
	Copy uint32
}

// NoSymbols is the Symbol of a linked part that names none.
func NoSymbols(uint32) (value uint32, ok bool) { return 0, false }

// The places of the sections in what Write returns.
const (
	abbrevAt = iota
	infoAt
	lineAt
	rangesAt
	locAt
	strAt
	numSections
)

const version = 4

type writer struct {
	Part
	sections [numSections]section
	files    []SourceFile
	strings  map[string]uint32
	abbrevs  map[string]uint64
	links    []link

	unit        *Unit
	unitFiles   map[SourceFile]uint64
	unitFileSet []SourceFile

	shape   []byte  // the abbreviation of the entry that is being written
	values  section // and its attributes
	pending []link  // among those
	scratch section
}

// A link is a reference to an entry, which may be written later.
type link struct {
	at    uint32
	to    *Entry // nil for one that is copied; the reference then holds its place among those
	from  *Unit
	reloc int // its index, if it has one
}

// Write returns the sections that describe the parts, or nil if there is nothing to say. The lines of all
// functions count in files. Whatever names code, data or a local that is gone is left out.
func Write(files []SourceFile, parts ...Part) []Section {
	w := &writer{files: files, strings: map[string]uint32{}, abbrevs: map[string]uint64{}}
	for _, w.Part = range parts {
		for _, u := range w.Units {
			u.walk(func(e *Entry) { e.unit = u })
		}
		for _, u := range w.Units {
			w.writeUnit(u)
		}
	}
	info := &w.sections[infoAt]
	if len(info.Data) == 0 {
		return nil
	}
	for _, l := range w.links {
		w.complete(l)
	}
	w.sections[abbrevAt].bytes(0)
	sections := make([]Section, numSections)
	for i, name := range [...]string{"abbrev", "info", "line", "ranges", "loc", "str"} {
		sections[i] = Section{".debug_" + name, w.sections[i].Data, w.sections[i].Relocs}
	}
	return sections
}

func (w *writer) complete(l link) {
	info := &w.sections[infoAt]
	var target uint32
	switch {
	case l.to == nil:
		target = info.size() + binary.LittleEndian.Uint32(info.Data[l.at:])
	case l.to.unit == l.from:
		target = l.to.offset - l.from.offset + unitHeaderSize
	default:
		if target = l.to.offset; l.reloc >= 0 {
			info.Relocs[l.reloc].Addend = int32(target)
		}
	}
	binary.LittleEndian.PutUint32(info.Data[l.at:], target)
}

type section Section

func (s *section) bytes(b ...byte) { s.Data = append(s.Data, b...) }
func (s *section) uleb(v uint64)   { s.Data = binary.AppendUvarint(s.Data, v) }
func (s *section) u32(v uint32)    { s.Data = binary.LittleEndian.AppendUint32(s.Data, v) }
func (s *section) size() uint32    { return uint32(len(s.Data)) }
func (s *section) reset()          { s.Data, s.Relocs = s.Data[:0], s.Relocs[:0] }

// text writes a string, which a zero byte would end.
func (s *section) text(text string) {
	s.reserve(len(text) + 1)
	s.Data = append(append(s.Data, strings.ReplaceAll(text, "\x00", "?")...), 0)
}

func (s *section) append(other *section) {
	for _, r := range other.Relocs {
		r.Offset += s.size()
		s.Relocs = append(s.Relocs, r)
	}
	s.reserve(len(other.Data))
	s.bytes(other.Data...)
}

// reserve doubles a section that is full. Left to append, one of megabytes would be copied five times over.
func (s *section) reserve(n int) {
	if cap(s.Data)-len(s.Data) < n+binary.MaxVarintLen64 {
		s.Data = slices.Grow(s.Data, len(s.Data)+n)
	}
}

// beginLength leaves room for the length of what follows, up to the call of endLength.
func (s *section) beginLength() (at uint32) {
	s.u32(0)
	return s.size() - 4
}

func (s *section) endLength(at uint32) { binary.LittleEndian.PutUint32(s.Data[at:], s.size()-at-4) }

func (w *writer) site(s *section, kind RelocKind, index uint32, addend int32, value uint32) {
	if w.Symbol == nil {
		s.Relocs = append(s.Relocs, Reloc{kind, s.size(), index, addend})
	}
	s.u32(value)
}

func (w *writer) address(s *section, function, offset uint32) {
	w.site(s, InFunc, function, int32(offset), w.Funcs[function].Address+offset)
}

func (w *writer) pointInto(s *section, target, offset uint32) {
	w.site(s, InSection, target, int32(offset), offset)
}

const unitHeaderSize = 11

// writeUnit lists the unit's ranges even if there is one, so that all lists count from address 0.
func (w *writer) writeUnit(u *Unit) {
	w.unit, w.unitFiles, w.unitFileSet = u, map[SourceFile]uint64{}, w.unitFileSet[:0]
	info := &w.sections[infoAt]
	length := info.beginLength()
	info.bytes(version, 0)
	w.pointInto(info, abbrevAt, 0)
	info.bytes(addressSize)
	w.beginEntry(&u.Entry, nil)
	w.form(dwarf.AttrStmtList, formSecOffset)
	w.pointInto(&w.values, lineAt, w.sections[lineAt].size())
	var ranges []Range
	for _, i := range u.Funcs {
		if code := w.Funcs[i]; code != nil {
			ranges = append(ranges, Range{i, 0, code.Size})
		}
	}
	if len(ranges) > 0 {
		w.form(dwarf.AttrLowpc, formAddr)
		w.values.u32(0)
		w.rangeList(ranges)
	}
	w.endEntry(&u.Entry, nil)
	info.endLength(length)
	w.writeLines(ranges)
}

// A frame is the function that an entry lies in.
type frame struct {
	*Code
	hasBase bool
}

// beginEntry writes the attributes aside, and returns the frame of the children.
func (w *writer) beginEntry(e *Entry, in *frame) *frame {
	w.values.reset()
	w.shape, w.pending = append(binary.AppendUvarint(w.shape[:0], uint64(e.Tag)), byte(min(len(e.Children), 1))),
		w.pending[:0]
	if e.Tag == dwarf.TagSubprogram {
		in = nil
		for _, f := range e.Fields {
			if ranges, ok := f.Value.([]Range); ok && len(ranges) > 0 && w.Funcs[ranges[0].Func] != nil {
				in = &frame{Code: w.Funcs[ranges[0].Func]}
			}
		}
	}
	for _, f := range e.Fields {
		w.writeField(f, in)
	}
	return in
}

func (w *writer) endEntry(e *Entry, in *frame) {
	code, info := w.abbrevs[string(w.shape)], &w.sections[infoAt]
	if code == 0 {
		code = uint64(len(w.abbrevs) + 1)
		w.abbrevs[string(w.shape)] = code
		w.sections[abbrevAt].uleb(code)
		w.sections[abbrevAt].bytes(append(w.shape, 0, 0)...)
	}
	e.offset = info.size()
	info.uleb(code)
	for _, l := range w.pending {
		if l.at += info.size(); l.reloc >= 0 {
			l.reloc += len(info.Relocs)
		}
		w.links = append(slicex.Doubled(w.links), l)
	}
	info.append(&w.values)
	for _, child := range e.Children {
		w.endEntry(child, w.beginEntry(child, in))
	}
	if len(e.Children) > 0 {
		info.bytes(0)
	}
}

func (w *writer) form(attr dwarf.Attr, form byte) {
	w.shape = append(binary.AppendUvarint(w.shape, uint64(attr)), form)
}

func (w *writer) writeField(f Field, in *frame) {
	out := &w.values
	switch v := f.Value.(type) {
	case int64:
		if v < 0 {
			w.form(f.Attr, formSdata)
			out.Data = appendSleb(out.Data, v)
		} else {
			w.form(f.Attr, formUdata)
			out.uleb(uint64(v))
		}
	case bool:
		if v {
			w.form(f.Attr, formFlagPresent)
		}
	case string:
		w.form(f.Attr, formStrp)
		w.pointInto(out, strAt, w.intern(v))
	case []byte:
		w.form(f.Attr, formBlock)
		out.uleb(uint64(len(v)))
		out.bytes(v...)
	case SourceFile:
		w.form(f.Attr, formUdata)
		out.uleb(w.fileNumber(v))
	case *Entry:
		w.reference(f.Attr, v)
	case dwarf.Offset:
		w.form(f.Attr, formRefAddr)
		w.pending = append(w.pending, link{at: out.size(), reloc: -1})
		out.u32(w.Copy + uint32(v))
	case Range:
		if code := w.Funcs[v.Func]; code != nil {
			w.form(f.Attr, formAddr)
			w.address(out, v.Func, code.offset(v.From))
		}
	case []Range:
		w.ranges(v)
	case []Location:
		w.locations(f.Attr, v, in)
	case Expr:
		if w.encode(v, in) {
			w.form(f.Attr, formExprloc)
			out.uleb(uint64(w.scratch.size()))
			if out.append(&w.scratch); f.Attr == dwarf.AttrFrameBase && in != nil {
				in.hasBase = true
			}
		}
	}
}

func (w *writer) intern(s string) uint32 {
	offset, ok := w.strings[s]
	if !ok {
		offset = w.sections[strAt].size()
		w.strings[s] = offset
		w.sections[strAt].text(s)
	}
	return offset
}

func (w *writer) reference(attr dwarf.Attr, to *Entry) {
	l := link{at: w.values.size(), to: to, from: w.unit, reloc: -1}
	if to.unit == w.unit {
		w.form(attr, formRef4)
		w.values.u32(0)
	} else {
		w.form(attr, formRefAddr)
		if w.pointInto(&w.values, infoAt, 0); w.Symbol == nil {
			l.reloc = len(w.values.Relocs) - 1
		}
	}
	w.pending = append(w.pending, l)
}

// moved returns where a range is now, and whether it has any code left.
func (w *writer) moved(r Range) (Range, bool) {
	code := w.Funcs[r.Func]
	if code == nil {
		return r, false
	}
	r.From, r.To = code.offset(r.From), code.offset(r.To)
	return r, r.From < r.To
}

func (w *writer) ranges(old []Range) {
	ranges := make([]Range, 0, 8)
	for _, r := range old {
		r, ok := w.moved(r)
		if n := len(ranges); ok && n > 0 && ranges[n-1].Func == r.Func && ranges[n-1].To == r.From {
			ranges[n-1].To = r.To
		} else if ok {
			ranges = append(ranges, r)
		}
	}
	if len(ranges) > 1 {
		w.rangeList(ranges)
	} else if len(ranges) == 1 {
		w.form(dwarf.AttrLowpc, formAddr)
		w.address(&w.values, ranges[0].Func, ranges[0].From)
		w.form(dwarf.AttrHighpc, formData4)
		w.values.u32(ranges[0].To - ranges[0].From)
	}
}

func (w *writer) rangeList(ranges []Range) {
	list := &w.sections[rangesAt]
	w.form(dwarf.AttrRanges, formSecOffset)
	w.pointInto(&w.values, rangesAt, list.size())
	for _, r := range ranges {
		w.address(list, r.Func, r.From)
		w.address(list, r.Func, r.To)
	}
	list.u32(0)
	list.u32(0)
}

func (w *writer) locations(attr dwarf.Attr, locations []Location, in *frame) {
	list := &w.sections[locAt]
	start := list.size()
	for _, l := range locations {
		if r, ok := w.moved(l.Range); ok && in != nil && in.Code == w.Funcs[r.Func] && w.encode(l.Expr, in) &&
			w.scratch.size() <= math.MaxUint16 {
			w.address(list, r.Func, r.From)
			w.address(list, r.Func, r.To)
			list.Data = binary.LittleEndian.AppendUint16(list.Data, uint16(w.scratch.size()))
			list.append(&w.scratch)
		}
	}
	if list.size() > start {
		list.u32(0)
		list.u32(0)
		w.form(attr, formSecOffset)
		w.pointInto(&w.values, locAt, start)
	}
}

// encode writes an expression to w.scratch, and reports whether all that it names is still there.
func (w *writer) encode(expr Expr, in *frame) bool {
	out := &w.scratch
	out.reset()
	for _, op := range expr {
		out.bytes(op.Code)
		switch {
		case op.Code == OpAddr:
			if !w.symbol(OfData, op) {
				return false
			}
		case op.Code != OpWasm:
			if out.Data = append(out.Data, op.Rest...); op.Code == OpFbreg && (in == nil || !in.hasBase) {
				return false
			}
		case op.Space == Global:
			if out.bytes(byte(Global)); !w.symbol(OfGlobal, op) {
				return false
			}
		case in == nil, op.Space == Local && in.local(op.Index) == Gone, op.Space != Local && in.locals != nil:
			return false
		default:
			out.bytes(byte(op.Space))
			out.uleb(uint64(in.local(op.Index)))
		}
	}
	return len(expr) > 0
}

func (w *writer) symbol(kind RelocKind, op Op) bool {
	value, ok := uint32(0), true
	if w.Symbol != nil {
		value, ok = w.Symbol(op.Index)
	}
	w.site(&w.scratch, kind, op.Index, op.Addend, value+uint32(op.Addend))
	return ok
}
