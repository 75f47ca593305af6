package dwarf

import (
	"debug/dwarf"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
)

// A Source is the DWARF of an object, with its relocations filled in.
type Source struct {
	// Sections has code addresses that count in the object's code section.
	// An address of data or the index of a global is one more than an index into Symbols.
	Sections      map[string][]byte
	Symbols       []Reloc
	Starts, Sizes []uint32 // of each function's body
	// Only, if not nil, says which functions to read. The rest is to be copied as it is, so entries may refer to it.
	Only []bool
}

// maxDepth bounds the nesting of entries. Real ones are a twentieth as deep.
const maxDepth = 2000

type reader struct {
	Source
	*Info
	data    *dwarf.Data
	cursor  *dwarf.Reader
	entries []*Entry
	offsets []dwarf.Offset // of those, rising
	owned   []bool         // by function: some unit has it
	budget  int            // any number of entries may name one long list, string or abbreviation

	unit                          *Unit
	files                         []*dwarf.LineFile
	base, addrBase, locationsBase uint64
}

// Read reads DWARF 2 to 5. It leaves out call sites, macros, type units, and locations that it cannot move.
func Read(source Source) (info *Info, err error) {
	defer func() {
		if p := recover(); p != nil { // package dwarf does not promise to survive a hostile file
			info, err = nil, fmt.Errorf("it is malformed: %v", p)
		}
	}()
	r := &reader{
		Source: source, Info: &Info{LineTable: LineTable{Funcs: make([][]Line, len(source.Starts))}},
		owned: make([]bool, len(source.Starts)),
	}
	for _, data := range source.Sections {
		r.budget += 16 * len(data)
	}
	if r.data, err = Open(source.Sections); err != nil {
		return nil, err
	}
	if r.cursor = r.data.Reader(); r.Only == nil {
		err = r.readUnits()
	} else {
		err = r.readChosen()
	}
	if err != nil {
		return nil, err
	}
	for _, e := range r.entries {
		r.resolve(e)
	}
	return r.Info, nil
}

// Open gives sections, by their names, to the standard library's reader.
func Open(sections map[string][]byte) (*dwarf.Data, error) {
	named := func(name string) []byte { return sections[".debug_"+name] }
	data, err := dwarf.New(named("abbrev"), nil, nil, named("info"), named("line"), nil, named("ranges"), named("str"))
	for _, name := range [...]string{"addr", "line_str", "rnglists", "str_offsets"} {
		if err == nil {
			err = data.AddSection(".debug_"+name, named(name))
		}
	}
	return data, err
}

var errMalformed = errors.New("a unit is malformed")

// next returns the next entry, or nil at the end. Real entries share long names, so those cost little of the budget.
func (r *reader) next() (*dwarf.Entry, error) {
	old, err := r.cursor.Next()
	if old == nil {
		return nil, err
	}
	r.budget -= len(old.Field)
	for _, f := range old.Field {
		text, _ := f.Val.(string)
		r.budget -= len(text) / 16
	}
	if r.budget < 0 {
		return nil, errMalformed
	}
	return old, nil
}

func (r *reader) readUnits() error {
	for {
		old, err := r.next()
		switch {
		case old == nil:
			return err
		case old.Tag == 0:
			return errMalformed
		case old.Tag == dwarf.TagTypeUnit:
			err = r.readTree(nil, old, 0)
		default:
			if err = r.beginUnit(old); err == nil {
				err = r.readTree(&r.unit.Entry, old, 0)
			}
		}
		if err != nil {
			return err
		}
	}
}

// readTree fills e from the entry that has just been read, and from those below it. If e is nil, it passes them,
// which SkipChildren would do without a budget.
func (r *reader) readTree(e *Entry, old *dwarf.Entry, depth int) error {
	const tagGNUCallSite = 0x4109
	if depth > maxDepth {
		return errMalformed
	}
	if e != nil {
		r.entries, r.offsets = append(slicex.Doubled(r.entries), e), append(slicex.Doubled(r.offsets), old.Offset)
		r.readFields(e, old)
	}
	for old.Children {
		child, err := r.next()
		if child == nil || child.Tag == 0 {
			return err
		}
		var kept *Entry
		if e != nil && child.Tag != dwarf.TagCallSite && child.Tag != tagGNUCallSite {
			kept = e.Add(child.Tag)
		}
		if err := r.readTree(kept, child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) beginUnit(old *dwarf.Entry) error {
	r.unit, r.files = &Unit{Entry: Entry{Tag: dwarf.TagCompileUnit}}, nil
	r.Units = append(r.Units, r.unit)
	offset := func(attr dwarf.Attr) uint64 {
		n, _ := old.Val(attr).(int64)
		return uint64(n)
	}
	r.base, _ = old.Val(dwarf.AttrLowpc).(uint64)
	r.addrBase, r.locationsBase = offset(dwarf.AttrAddrBase), offset(dwarf.AttrLoclistsBase)
	rows, err := openLines(r.data, r.Sections, old)
	if rows != nil && err == nil {
		err, r.files = r.readRows(rows), rows.Files()
		r.budget -= len(r.files)
	}
	return err
}

// place returns the part of a body that starts at an address, if that function is to be read.
func (r *reader) place(from, to uint64) (Range, bool) {
	after, _ := slices.BinarySearch(r.Starts, uint32(from)+1)
	if after == 0 || from > to || from >= math.MaxUint32 || r.Only != nil && !r.Only[after-1] {
		return Range{}, false
	}
	start, size := uint64(r.Starts[after-1]), uint64(r.Sizes[after-1])
	return Range{uint32(after - 1), uint32(from - start), uint32(min(to-start, size))}, from-start < size
}

func (r *reader) own(function uint32) {
	if !r.owned[function] {
		r.owned[function], r.unit.Funcs = true, append(r.unit.Funcs, function)
	}
}

func (r *reader) readFields(e *Entry, old *dwarf.Entry) {
	const attrGNUAllCallSites, attrGNUPubnames = 0x2117, 0x2134
	e.Fields = make([]Field, 0, len(old.Field))
	hasRanges := old.Val(dwarf.AttrHighpc) != nil || old.Val(dwarf.AttrRanges) != nil
	if hasRanges && e != &r.unit.Entry {
		e.Set(dwarf.AttrRanges, r.readRanges(old))
	}
	for _, f := range old.Field {
		switch f.Attr {
		case dwarf.AttrSibling, dwarf.AttrHighpc, dwarf.AttrRanges, dwarf.AttrCallAllCalls, attrGNUAllCallSites,
			attrGNUPubnames:
		case dwarf.AttrCompDir: // each file has been joined to it, and a debugger would do that again if it is relative
			if dir, _ := f.Val.(string); isAbsolute(dir) {
				e.Set(f.Attr, dir)
			}
		case dwarf.AttrDeclFile, dwarf.AttrCallFile:
			if n, ok := f.Val.(int64); ok && uint64(n) < uint64(len(r.files)) && r.files[n] != nil {
				e.Set(f.Attr, SourceFile{Name: r.files[n].Name})
			}
		default:
			if value := r.value(f); value != nil && (f.Attr != dwarf.AttrLowpc || !hasRanges && e != &r.unit.Entry) {
				e.Set(f.Attr, value)
			}
		}
	}
}

func (r *reader) readRanges(old *dwarf.Entry) (ranges []Range) {
	pairs, _ := r.data.Ranges(old) // none is as good as any for an entry that is malformed
	r.budget -= len(pairs)
	for _, pair := range pairs {
		if at, ok := r.place(pair[0], pair[1]); ok {
			ranges = append(ranges, at)
			r.own(at.Func)
		}
	}
	return ranges
}

// value returns nil for what is not kept.
func (r *reader) value(f dwarf.Field) any {
	switch f.Class {
	case dwarf.ClassConstant, dwarf.ClassFlag, dwarf.ClassString, dwarf.ClassBlock, dwarf.ClassReference:
		return f.Val
	case dwarf.ClassAddress:
		if at, ok := r.place(f.Val.(uint64), f.Val.(uint64)); ok {
			return at
		}
	case dwarf.ClassExprLoc:
		return r.readExpr(f.Val.([]byte))
	case dwarf.ClassLocListPtr:
		if r.Sections[".debug_loc"] == nil {
			return r.readLocations(uint64(f.Val.(int64)))
		}
		return r.readOldLocations(uint64(f.Val.(int64)))
	case dwarf.ClassLocList:
		return r.readLocations(r.locationsBase +
			cursorAt(r.Sections[".debug_loclists"], r.locationsBase+4*f.Val.(uint64)).fixed(4))
	}
	return nil
}

// resolve turns the offsets of entries into entries.
func (r *reader) resolve(e *Entry) {
	for i, f := range e.Fields {
		if offset, ok := f.Value.(dwarf.Offset); ok {
			if at, found := slices.BinarySearch(r.offsets, offset); found {
				e.Fields[i].Value = r.entries[at]
			} else if r.Only == nil {
				e.Fields[i].Value = nil
			}
		}
	}
}
