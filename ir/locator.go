package ir

import (
	"slices"
	"strings"
	"sync"
)

// A Locator finds the lines that a debugger should show. It is safe for concurrent use.
//
// IR text without debug metadata is its own source: its lines are those of the text.
type Locator struct {
	sources *Sources
	// lineStarts is by the base of an input, and gives nil unless that is its own source.
	lineStarts map[Pos]func() []uint32
}

// NewLocator returns a Locator for the inputs that sources has now.
func NewLocator(sources *Sources) *Locator {
	l := &Locator{sources: sources, lineStarts: map[Pos]func() []uint32{}}
	for _, file := range sources.files {
		l.lineStarts[file.base] = sync.OnceValue(func() (starts []uint32) {
			if strings.Contains(file.text, "!DISubprogram(") {
				return nil
			}
			var start uint32
			for line := range strings.Lines(file.text) {
				starts, start = append(starts, start), start+uint32(len(line))
			}
			return starts
		})
	}
	return l
}

// Instruction returns where the instruction at pos came from.
func (l *Locator) Instruction(pos Pos) (SourceLocation, bool) { return l.locate(pos, l.sources.Locate) }

// Function returns where the function at pos is defined.
func (l *Locator) Function(pos Pos) (SourceLocation, bool) {
	return l.locate(pos, l.sources.LocateFunction)
}

func (l *Locator) locate(pos Pos, inMetadata func(Pos) (SourceLocation, bool)) (SourceLocation, bool) {
	file := l.sources.fileAt(pos)
	if file == nil {
		return SourceLocation{}, false
	}
	starts, offset := l.lineStarts[file.base](), uint32(pos-file.base)
	if starts == nil {
		return inMetadata(pos)
	}
	line, _ := slices.BinarySearch(starts, offset+1)
	return SourceLocation{File: file.name, Line: line, Column: int(offset-starts[line-1]) + 1}, true
}
