package dwarf

// Line tables. For DWARF 5, package debug/dwarf allocates as many files as a header claims, joins even an absolute
// name to its directory, and joins no directory to the unit's. So the paths of that version are read here.

import (
	"bytes"
	"debug/dwarf"
	"errors"
	"io"
	"math"
)

// openLines returns a reader of the rows of a unit, or nil if it has none.
func openLines(data *dwarf.Data, sections map[string][]byte, unit *dwarf.Entry) (*dwarf.LineReader, error) {
	offset, hasLines := unit.Val(dwarf.AttrStmtList).(int64)
	if !hasLines {
		return nil, nil
	}
	paths, err := cursorAt(sections[".debug_line"], uint64(offset)).lineHeader(sections)
	if err != nil {
		return nil, err
	}
	rows, err := data.LineReader(unit)
	for i := 0; rows != nil && i < min(len(paths), len(rows.Files())); i++ {
		rows.Files()[i].Name = paths[i]
	}
	return rows, err
}

// lineHeader returns the whole path of each file, or none before DWARF 5.
func (c *cursor) lineHeader(sections map[string][]byte) (paths []string, err error) {
	const beforeOpcodeBase = 11 // bytes after the version
	if c.fixed(4) == math.MaxUint32 {
		return nil, errors.New("64-bit DWARF is not supported")
	}
	if c.fixed(2) >= 5 {
		c.bytes(beforeOpcodeBase)
		c.bytes(max(c.fixed(1), 1) - 1)
		directories := c.paths(sections, nil)
		for i := 1; i < len(directories); i++ {
			directories[i] = SourceFile{directories[0], directories[i]}.Path()
		}
		paths = c.paths(sections, directories)
	}
	if c.bad {
		return nil, errors.New("a line table is malformed")
	}
	return paths, nil
}

// paths reads a table of directories, or of the files in those.
func (c *cursor) paths(sections map[string][]byte, directories []string) (paths []string) {
	const pathColumn, directoryColumn = 1, 2
	columns := make([]struct{ meaning, form uint64 }, c.fixed(1))
	for i := range columns {
		columns[i].meaning, columns[i].form = c.uleb(), c.uleb()
	}
	count := c.uleb()
	for c.bad = c.bad || count > uint64(len(c.rest)); count > 0 && !c.bad; count-- {
		var file SourceFile
		for _, column := range columns {
			switch value := *c; {
			case !c.skipValue(column.form):
				c.bad = true
			case column.meaning == pathColumn:
				file.Name = value.text(column.form, sections)
			case column.meaning == directoryColumn:
				if i := value.number(column.form); i < uint64(len(directories)) {
					file.Directory = directories[i]
				}
			}
		}
		paths = append(paths, file.Path())
	}
	return paths
}

func (c *cursor) text(form uint64, sections map[string][]byte) string {
	switch form {
	case formLineStrp:
		c = cursorAt(sections[".debug_line_str"], c.fixed(4))
	case formStrp:
		c = cursorAt(sections[".debug_str"], c.fixed(4))
	}
	text, _, _ := bytes.Cut(c.rest, []byte{0})
	return string(text)
}

func (c *cursor) number(form uint64) uint64 {
	if form < uint64(len(formSizes)) && formSizes[form] != 0 {
		return c.fixed(uint64(formSizes[form]))
	}
	return c.uleb()
}

// readRows gives each function the rows that lie in it.
func (r *reader) readRows(rows *dwarf.LineReader) error {
	var file *dwarf.LineFile
	var number uint32
	for row := (dwarf.LineEntry{}); ; r.budget-- {
		if err := rows.Next(&row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		at, ok := r.place(row.Address, row.Address)
		if !ok || row.EndSequence || row.File == nil {
			continue
		}
		if row.File != file {
			file, number = row.File, r.File(SourceFile{Name: row.File.Name})
		}
		l := Line{Offset: at.From, File: number, Line: uint32(row.Line), Column: uint32(row.Column)}
		if !row.IsStmt {
			l.Flags |= NotStatement
		}
		if row.PrologueEnd {
			l.Flags |= PrologueEnd
		}
		if lines := &r.Funcs[at.Func]; len(*lines) == 0 || (*lines)[len(*lines)-1].Offset <= l.Offset {
			*lines = AppendLine(*lines, l)
			r.own(at.Func)
		}
	}
}
