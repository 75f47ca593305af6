package dwarf

import (
	"cmp"
	"math"
)

// The opcodes of a line program, and the parameters of its special ones.
const (
	lineExtended    = 0
	lineAdvancePC   = 2
	lineAdvanceLine = 3
	lineSetFile     = 4
	lineSetColumn   = 5
	lineNegateStmt  = 6
	linePrologueEnd = 10

	lineEndSequence = 1 // extended
	lineSetAddress  = 2 // extended

	firstSpecial = 13
	lineBase     = -3
	lineRange    = 9
)

// standardOperands is the number of operands of each opcode below firstSpecial.
const standardOperands = "\x00\x01\x01\x01\x01\x00\x00\x00\x01\x00\x00\x01"

// fileNumber returns the number of a file in the current unit. Those of one path share it.
func (w *writer) fileNumber(f SourceFile) uint64 {
	number := w.unitFiles[f]
	if number == 0 {
		whole := SourceFile{Name: f.Path()}
		if number = w.unitFiles[whole]; number == 0 {
			w.unitFileSet = append(w.unitFileSet, whole)
			number = uint64(len(w.unitFileSet))
		}
		w.unitFiles[f], w.unitFiles[whole] = number, number
	}
	return number
}

// writeLines writes the line program of the current unit, with a sequence for each function.
func (w *writer) writeLines(funcs []Range) {
	const instructionLength, operationsEach, isStatement = 1, 1, 1
	program, out := &w.scratch, &w.sections[lineAt]
	program.reset()
	for _, r := range funcs {
		w.sequence(program, r.Func)
	}
	whole := out.beginLength()
	out.bytes(version, 0)
	header := out.beginLength()
	out.bytes(instructionLength, operationsEach, isStatement, lineBase&0xff, lineRange, firstSpecial)
	out.bytes([]byte(standardOperands)...)
	out.bytes(0) // no directories: each file has its whole path
	for _, f := range w.unitFileSet {
		out.text(cmp.Or(f.Name, "?")) // an empty name would end the list
		out.bytes(0, 0, 0)            // no directory, time or size
	}
	out.bytes(0)
	out.endLength(header)
	out.append(program)
	out.endLength(whole)
}

func (w *writer) sequence(out *section, function uint32) {
	code := w.Funcs[function]
	if len(code.Lines) == 0 {
		return
	}
	out.bytes(lineExtended, 1+addressSize, lineSetAddress)
	w.address(out, function, 0)
	last := Line{File: math.MaxUint32, Line: 1}
	for _, l := range code.Lines {
		if l.File != last.File {
			out.bytes(lineSetFile)
			out.uleb(w.fileNumber(w.files[l.File]))
		}
		if l.Column != last.Column {
			out.bytes(lineSetColumn)
			out.uleb(uint64(l.Column))
		}
		if (l.Flags^last.Flags)&NotStatement != 0 {
			out.bytes(lineNegateStmt)
		}
		if l.Flags&PrologueEnd != 0 {
			out.bytes(linePrologueEnd)
		}
		out.advance(l.Offset-last.Offset, int64(l.Line)-int64(last.Line))
		last = l
	}
	out.bytes(lineAdvancePC)
	out.uleb(uint64(code.Size - last.Offset))
	out.bytes(lineExtended, 1, lineEndSequence)
}

// advance adds a row with a special opcode, after ordinary ones for what that cannot hold.
func (s *section) advance(offset uint32, lines int64) {
	if lines < lineBase || lines >= lineBase+lineRange {
		s.Data, lines = appendSleb(append(s.Data, lineAdvanceLine), lines), 0
	}
	special := firstSpecial + lines - lineBase
	if special+int64(offset)*lineRange > math.MaxUint8 {
		s.bytes(lineAdvancePC)
		s.uleb(uint64(offset))
		offset = 0
	}
	s.bytes(byte(special + int64(offset)*lineRange))
}
