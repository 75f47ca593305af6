package dwarf

import (
	"path"
	"strings"
)

// A LineTable says where the code of some functions came from.
// Its zero value has no functions.
type LineTable struct {
	Files []SourceFile
	// Funcs holds the lines of each function, by rising offset. Those of an object are parallel to its Funcs.
	Funcs [][]Line

	numbers map[SourceFile]uint32
	last    uint32 // the result of File that is likely to come again
}

// A SourceFile is a file as the front end named it.
type SourceFile struct {
	Directory string // where the front end ran; it may be empty
	Name      string
}

// Path joins the directory and the name, with forward slashes whatever system they are from.
func (f SourceFile) Path() string {
	name := strings.ReplaceAll(f.Name, `\`, "/")
	if isAbsolute(name) {
		return name
	}
	return path.Join(strings.ReplaceAll(f.Directory, `\`, "/"), name)
}

func isAbsolute(name string) bool {
	return path.IsAbs(name) || strings.Index(name, ":/") == 1 || strings.Index(name, `:\`) == 1
}

// A Line holds for the code from its offset up to that of the next.
type Line struct {
	Offset       uint32 // from the start of the body
	File         uint32 // index into LineTable.Files
	Line, Column uint32 // from 1, or 0 if unknown
	Flags        LineFlags
	Was          uint32 // where its code was before the link: see [NewCode]
}

// LineFlags tell a debugger where to stop.
type LineFlags uint8

// The flags of a line.
const (
	NotStatement LineFlags = 1 << iota
	PrologueEnd            // the parameters are in their places
)

// File returns the index of f, adding it at first.
func (t *LineTable) File(f SourceFile) uint32 {
	if int(t.last) < len(t.Files) && t.Files[t.last] == f {
		return t.last
	}
	number, ok := t.numbers[f]
	if !ok {
		if t.numbers == nil {
			t.numbers = map[SourceFile]uint32{}
		}
		number, t.Files = uint32(len(t.Files)), append(t.Files, f)
		t.numbers[f] = number
	}
	t.last = number
	return number
}

// AppendLine appends l to the lines of a function. It leaves out what says nothing new or covers no code.
func AppendLine(lines []Line, l Line) []Line {
	if n := len(lines); n > 0 && lines[n-1].Offset == l.Offset {
		lines = lines[:n-1]
	}
	if n := len(lines); n > 0 && lines[n-1] == (Line{lines[n-1].Offset, l.File, l.Line, l.Column, l.Flags, l.Was}) {
		return lines
	}
	return append(lines, l)
}
