package ir

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Pos is a place in one of the inputs of a compilation. Zero is nowhere.
type Pos uint32

// Sources maps positions back to the inputs of one compilation.
// Lookups may run concurrently, but not with an Add.
type Sources struct {
	files []sourceFile
	end   Pos
	trail *Trail
}

type sourceFile struct {
	name     string
	base     Pos
	text     string
	describe func(offset int) string
	debug    DebugReader
	// lineStarts indexes text on first use, so that many messages do not each count its lines.
	lineStarts     func() []uint32
	hasSubprograms func() bool
}

func findLineStarts(text string) []uint32 {
	starts, end := make([]uint32, 1, 1+strings.Count(text, "\n")), 0
	for line := range strings.Lines(text) {
		if end += len(line); text[end-1] == '\n' {
			starts = append(starts, uint32(end))
		}
	}
	return starts
}

// lineAt returns the number, from 1, of the line of a text input that holds offset, and where it starts.
func (file *sourceFile) lineAt(offset int) (number, start int) {
	starts := file.lineStarts()
	number, _ = slices.BinarySearch(starts, uint32(offset)+1)
	return number, int(starts[number-1])
}

// AddText registers a text input. Byte i of it has position base+i.
func (s *Sources) AddText(name, text string) (base Pos, err error) {
	lineStarts := sync.OnceValue(func() []uint32 { return findLineStarts(text) })
	hasSubprograms := sync.OnceValue(func() bool { return strings.Contains(text, "!DISubprogram(") })
	return s.add(sourceFile{name: name, text: text, lineStarts: lineStarts, hasSubprograms: hasSubprograms}, len(text))
}

// AddBinary registers an input without lines that has size places, and a way to name each in a message.
func (s *Sources) AddBinary(name string, size int, describe func(offset int) string) (base Pos, err error) {
	return s.add(sourceFile{name: name, describe: describe}, size)
}

func (s *Sources) add(file sourceFile, size int) (Pos, error) {
	if uint64(s.end)+uint64(size) >= math.MaxUint32 {
		return 0, errors.New(file.name + ": the IR inputs are larger than 4 GiB in all")
	}
	file.base = s.end + 1
	s.files, s.end = append(s.files, file), file.base+Pos(size)
	return file.base, nil
}

// fileAt returns the input that holds pos, or nil.
func (s *Sources) fileAt(pos Pos) *sourceFile {
	if s == nil || pos == 0 || len(s.files) == 0 {
		return nil
	}
	pos = s.trail.Original(pos)
	return &s.files[sort.Search(len(s.files), func(i int) bool { return s.files[i].base > pos })-1]
}

// Errorf returns a diagnostic at pos. It shares no memory with the input, which its owner may reuse.
func (s *Sources) Errorf(pos Pos, format string, args ...any) *Error {
	e := &Error{Message: fmt.Sprintf(format, args...)}
	file := s.fileAt(pos)
	if file == nil {
		return e
	}
	e.File, pos = file.name, s.trail.Original(pos)
	if file.describe != nil {
		e.Message = file.describe(int(pos-file.base)) + ": " + e.Message
		return e
	}
	offset := min(int(pos-file.base), len(file.text))
	number, start := file.lineAt(offset)
	line, _, _ := strings.Cut(file.text[start:], "\n")
	e.Line, e.Column = number, utf8.RuneCountInString(file.text[start:offset])+1
	e.SourceLine = strings.Clone(strings.TrimSuffix(line, "\r"))
	return e
}

// An Error is a diagnostic about an input.
type Error struct {
	File         string // the name of the input; empty if the message is about no one input
	Line, Column int    // from 1, the column in characters; 0 if the input has no lines
	Message      string // without the file, line and column
	SourceLine   string // the text of that line, without its end
}

// Error returns "file:line:col: message".
func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
	case e.File != "":
		return e.File + ": " + e.Message
	}
	return e.Message
}
