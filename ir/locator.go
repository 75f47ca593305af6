package ir

import (
	"strings"
	"sync"
)

// A Locator finds the lines that a debugger should show. It is safe for concurrent use.
//
// IR text without debug metadata is its own source: its lines are those of the text.
type Locator struct {
	sources     *Sources
	isOwnSource map[Pos]func() bool // by the base of an input
}

// NewLocator returns a Locator for the inputs that sources has now.
func NewLocator(sources *Sources) *Locator {
	l := &Locator{sources: sources, isOwnSource: map[Pos]func() bool{}}
	for _, file := range sources.files {
		l.isOwnSource[file.base] = sync.OnceValue(func() bool {
			return file.text != "" && !strings.Contains(file.text, "!DISubprogram(")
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
	if !l.isOwnSource[file.base]() {
		return inMetadata(pos)
	}
	offset := int(pos - file.base)
	line, start := file.lineAt(offset)
	return SourceLocation{File: file.name, Line: line, Column: offset - start + 1}, true
}
