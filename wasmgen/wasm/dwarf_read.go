package wasm

import (
	"debug/dwarf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/small"
)

// debugInfo is the DWARF of an object file, as it was read. Most links never look at it.
type debugInfo struct {
	sections   map[uint32]*debugSection // by section number
	funcStarts []uint32
	source     func() (*LineTable, error) // if not nil, it stands for the rest
}

type debugSection struct {
	name         string
	data, relocs []byte
}

// lineSections are all that it takes to find and read line tables. The last four are new in DWARF 5.
var lineSections = [...]string{
	abbrevSection, infoSection, lineSection, ".debug_str", ".debug_addr", ".debug_line_str",
	".debug_rnglists", ".debug_str_offsets",
}

const firstDWARF5Section = 4

// keep notes a custom section if it is one of lineSections.
func (d *debugInfo) keep(s *section, number uint32) {
	if !strings.HasPrefix(s.title, ".debug") || !slices.Contains(lineSections[:], s.title) {
		return
	}
	if d.sections == nil {
		d.sections = map[uint32]*debugSection{}
	}
	d.sections[number] = &debugSection{name: s.title, data: s.buf}
}

// SetLineSource says how to find the lines of o, whose code is no longer that of its file.
func (o *Object) SetLineSource(source func() (*LineTable, error)) { o.debug.source = source }

// SourceLines returns o.Lines, or else reads the line tables of the file that o came from.
// The result is nil if there are none.
func (o *Object) SourceLines() (*LineTable, error) {
	if o.debug.source != nil {
		return o.debug.source()
	}
	if o.Lines != nil || o.debug.sections == nil || small.Build {
		return o.Lines, nil
	}
	table, err := o.readLines()
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read its DWARF: %w", o.Name, err)
	}
	return table, nil
}

func (o *Object) readLines() (*LineTable, error) {
	content, err := o.debugContent()
	if err != nil || len(content[infoSection]) == 0 {
		return nil, err
	}
	data, err := openDWARF(content)
	if err != nil {
		return nil, err
	}
	table := &LineTable{Funcs: make([][]Line, len(o.Funcs))}
	seen := map[int64]bool{}
	entries := data.Reader()
	for _, start := range unitEntries(content[infoSection]) {
		entries.Seek(start)
		unit, err := entries.Next()
		if err != nil {
			return nil, err
		}
		if unit == nil || unit.Tag == 0 {
			return nil, errors.New("a unit is malformed")
		}
		if program, ok := unit.Val(dwarf.AttrStmtList).(int64); ok && !seen[program] {
			seen[program] = true
			if err := checkLineHeader(content[lineSection], program); err != nil {
				return nil, err
			}
			rows, err := data.LineReader(unit)
			if err == nil && rows != nil {
				err = o.readRows(table, rows)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return table, nil
}

// unitEntries returns where the entry of each compilation unit is, in a section that debug/dwarf
// has accepted. Its own way from one to the next decodes every type and variable in between.
func unitEntries(info []byte) (starts []dwarf.Offset) {
	const (
		lengthSize, headerSize      = 4, 11 // DWARF 5 has a byte more, for the type of the unit
		compile, partial, skeleton  = 1, 3, 4
		versionAt, typeAt, idLength = 4, 6, 8
	)
	for at := 0; at+headerSize < len(info); {
		length := binary.LittleEndian.Uint32(info[at:])
		switch header := info[at:]; {
		case length == 0:
		case header[versionAt] < 5:
			starts = append(starts, dwarf.Offset(at+headerSize))
		case header[typeAt] == compile || header[typeAt] == partial:
			starts = append(starts, dwarf.Offset(at+headerSize+1))
		case header[typeAt] == skeleton:
			starts = append(starts, dwarf.Offset(at+headerSize+1+idLength))
		}
		at += lengthSize + int(min(uint64(length), uint64(len(info))))
	}
	return starts
}

func (o *Object) debugContent() (map[string][]byte, error) {
	content := map[string][]byte{}
	for _, number := range slices.Sorted(maps.Keys(o.debug.sections)) {
		s := o.debug.sections[number]
		var err error
		if content[s.name], err = o.relocateDebug(s); err != nil {
			return nil, err
		}
	}
	return content, nil
}

func openDWARF(content map[string][]byte) (*dwarf.Data, error) {
	data, err := dwarf.New(content[abbrevSection], nil, nil, content[infoSection], content[lineSection],
		nil, nil, content[".debug_str"])
	for _, name := range lineSections[firstDWARF5Section:] {
		if err == nil {
			err = data.AddSection(name, content[name])
		}
	}
	return data, err
}

// checkLineHeader bounds the numbers of directories and files in a header of
// DWARF 5, for which debug/dwarf allocates before it has seen them.
func checkLineHeader(section []byte, at int64) error {
	const (
		dwarf64                = "\xff\xff\xff\xff"
		beforeOpcodeBase       = 11 // bytes after the version
		formStrp, formLineStrp = 0x0e, 0x1f
	)
	if at < 0 || at > int64(len(section)) {
		return errors.New("a line table is out of place")
	}
	d := newDecoder(section[at:])
	if string(d.fixed(4)) == dwarf64 {
		return errors.New("64-bit DWARF is not supported")
	}
	if binary.LittleEndian.Uint16(d.fixed(2)) < 5 {
		return *d.err
	}
	d.fixed(beforeOpcodeBase)
	d.fixed(max(int(d.byte())-1, 0))
	readForms := func() (forms []uint32) {
		for range d.byte() {
			d.u32() // what the field means
			forms = append(forms, d.u32())
		}
		return forms
	}
	forms := readForms()
	d.each(func() {
		for _, form := range forms {
			switch form {
			case formString:
				for d.byte() != 0 { // the end of the data gives 0 too
				}
			case formStrp, formLineStrp:
				d.fixed(4)
			default:
				d.failf("a directory has the unsupported form %#x", form)
			}
		}
	})
	readForms()
	d.count()
	return *d.err
}

// relocateDebug returns the content of s with addresses in the object's own code section.
func (o *Object) relocateDebug(s *debugSection) ([]byte, error) {
	if s.relocs == nil {
		return s.data, nil
	}
	const nowhere = math.MaxUint32
	content, d := slices.Clone(s.data), newDecoder(s.relocs)
	d.each(func() {
		var r Reloc
		if d.reloc(&r); !within(r.Index, o.Symbols) || uint64(r.Offset)+uint64(r.Type.Size()) > uint64(len(content)) {
			d.failf("a relocation in %s is out of place", s.name)
			return
		}
		switch symbol := &o.Symbols[r.Index]; {
		case r.Type == relocSectionOffset:
			r.Type.Patch(content[r.Offset:], uint32(r.Addend))
		case r.Type != relocFuncOffset:
		case symbol.Kind != FuncSymbol || symbol.Is(Undefined):
			r.Type.Patch(content[r.Offset:], nowhere)
		default:
			r.Type.Patch(content[r.Offset:], o.debug.funcStarts[symbol.Index]+uint32(r.Addend))
		}
	})
	return content, *d.err
}

// readRows gives each function the rows that lie in it.
func (o *Object) readRows(table *LineTable, rows *dwarf.LineReader) error {
	for row := (dwarf.LineEntry{}); ; {
		if err := rows.Next(&row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if row.EndSequence || row.File == nil || row.Address >= math.MaxUint32 {
			continue
		}
		after, _ := slices.BinarySearch(o.debug.funcStarts, uint32(row.Address)+1)
		if after == 0 {
			continue
		}
		lines, offset := &table.Funcs[after-1], uint32(row.Address)-o.debug.funcStarts[after-1]
		if within(offset, o.Funcs[after-1].Body) && (len(*lines) == 0 || (*lines)[len(*lines)-1].Offset <= offset) {
			*lines = AppendLine(*lines, Line{
				offset, table.File(SourceFile{Name: row.File.Name}), uint32(row.Line), uint32(row.Column),
			})
		}
	}
}
