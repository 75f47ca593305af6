package wasm

// A line table is written as DWARF 4, which every reader of wasm knows: one compilation unit
// with an entry and a sequence of lines for each function. The unit lists its ranges, since
// wazero would give code between them, which has no lines, those of the function before it.

import (
	"debug/dwarf"
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

const (
	abbrevSection = ".debug_abbrev"
	infoSection   = ".debug_info"
	lineSection   = ".debug_line"
	rangesSection = ".debug_ranges"

	dwarfVersion = 4
	addressSize  = 4
)

// The places of the sections in what dwarfSections returns.
const (
	abbrevAt = iota
	infoAt
	lineAt
	rangesAt
)

// The forms of attributes.
const (
	formAddr      = 0x01
	formString    = 0x08
	formUdata     = 0x0f
	formSecOffset = 0x17
	formData4     = 0x06
)

// The opcodes of a line program, and the parameters of its special ones.
const (
	lineExtended    = 0
	lineAdvancePC   = 2
	lineAdvanceLine = 3
	lineSetFile     = 4
	lineSetColumn   = 5

	lineEndSequence = 1 // extended
	lineSetAddress  = 2 // extended

	firstSpecial = 13
	lineBase     = -3
	lineRange    = 9
)

// standardOperands is the number of operands of each opcode below firstSpecial.
const standardOperands = "\x00\x01\x01\x01\x01\x00\x00\x00\x01\x00\x00\x01"

// The codes of the two abbreviations.
const (
	unitEntry = 1 + iota
	funcEntry
)

var abbreviations = [...]byte{
	unitEntry, byte(dwarf.TagCompileUnit), 1,
	byte(dwarf.AttrProducer), formString, byte(dwarf.AttrName), formString, byte(dwarf.AttrStmtList), formSecOffset,
	byte(dwarf.AttrLowpc), formAddr, byte(dwarf.AttrRanges), formSecOffset, 0, 0,
	funcEntry, byte(dwarf.TagSubprogram), 0,
	byte(dwarf.AttrLowpc), formAddr, byte(dwarf.AttrHighpc), formData4, byte(dwarf.AttrName), formString,
	byte(dwarf.AttrDeclFile), formUdata, byte(dwarf.AttrDeclLine), formUdata, 0, 0,
	0,
}

// AppendDWARF appends the debug sections of a linked module. The funcs are parallel to t.Funcs.
func (t *LineTable) AppendDWARF(module []byte, funcs []DebugFunc) []byte {
	for _, section := range t.dwarfSections(funcs) {
		module = AppendCustom(module, section.Name, section.Data)
	}
	return module
}

// dwarfSections returns nil if there are no lines. The Index of a relocation is
// an index into funcs, or into the result.
func (t *LineTable) dwarfSections(funcs []DebugFunc) []Custom {
	first := slices.IndexFunc(t.Funcs, func(lines []Line) bool { return len(lines) > 0 })
	if first < 0 {
		return nil
	}
	sections := []Custom{
		abbrevAt: {Name: abbrevSection, Data: slices.Clone(abbreviations[:])},
		infoAt:   {Name: infoSection}, lineAt: {Name: lineSection}, rangesAt: {Name: rangesSection},
	}
	info, program, ranges := dwarfWriter{&sections[infoAt], funcs}, dwarfWriter{&sections[lineAt], funcs},
		dwarfWriter{&sections[rangesAt], funcs}
	info.unitHeader(t.Files[t.Funcs[first][0].File])
	program.lineHeader(t.Files)
	for i, lines := range t.Funcs {
		if len(lines) > 0 {
			info.function(i, lines[0])
			program.sequence(i, lines)
			ranges.address(i, 0)
			ranges.address(i, funcs[i].Size)
		}
	}
	info.bytes(0)
	info.endLength(0)
	program.endLength(0)
	ranges.u32(0)
	ranges.u32(0)
	return sections
}

type dwarfWriter struct {
	*Custom
	funcs []DebugFunc
}

func (w dwarfWriter) bytes(b ...byte) { w.Data = append(w.Data, b...) }
func (w dwarfWriter) uleb(v uint32)   { w.Data = appendU32(w.Data, v) }
func (w dwarfWriter) u32(v uint32)    { w.Data = binary.LittleEndian.AppendUint32(w.Data, v) }

// text writes a string. An empty one would end a list, and a zero byte the string.
func (w dwarfWriter) text(s string) {
	if s == "" {
		s = "?"
	}
	w.Data = append(append(w.Data, strings.ReplaceAll(s, "\x00", "?")...), 0)
}

// beginLength leaves room for the length of what follows, up to the call of endLength.
func (w dwarfWriter) beginLength() (at int) {
	w.u32(0)
	return len(w.Data) - 4
}

func (w dwarfWriter) endLength(at int) {
	binary.LittleEndian.PutUint32(w.Data[at:], uint32(len(w.Data)-at-4))
}

func (w dwarfWriter) address(function int, offset uint32) {
	w.Relocs = append(w.Relocs, Reloc{relocFuncOffset, uint32(len(w.Data)), uint32(function), int32(offset)})
	w.u32(w.funcs[function].Address + offset)
}

func (w dwarfWriter) startOf(section uint32) {
	w.Relocs = append(w.Relocs, Reloc{Type: relocSectionOffset, Offset: uint32(len(w.Data)), Index: section})
	w.u32(0)
}

func (w dwarfWriter) unitHeader(main SourceFile) {
	w.beginLength()
	w.bytes(dwarfVersion, 0)
	w.startOf(abbrevAt)
	w.bytes(addressSize, unitEntry)
	w.text("irwasm")
	w.text(main.Path())
	w.startOf(lineAt)
	w.u32(0) // the base of the ranges
	w.startOf(rangesAt)
}

func (w dwarfWriter) function(i int, start Line) {
	w.bytes(funcEntry)
	w.address(i, 0)
	w.u32(w.funcs[i].Size)
	w.text(w.funcs[i].Name)
	w.uleb(start.File + 1)
	w.uleb(start.Line)
}

func (w dwarfWriter) lineHeader(files []SourceFile) {
	const instructionLength, operationsEach, isStatement = 1, 1, 1
	w.beginLength()
	w.bytes(dwarfVersion, 0)
	header := w.beginLength()
	w.bytes(instructionLength, operationsEach, isStatement, lineBase&0xff, lineRange, firstSpecial)
	w.bytes([]byte(standardOperands)...)
	w.bytes(0) // no directories: each file has its whole path
	for _, f := range files {
		w.text(f.Path())
		w.bytes(0, 0, 0) // no directory, time or size
	}
	w.bytes(0)
	w.endLength(header)
}

func (w dwarfWriter) sequence(function int, lines []Line) {
	w.bytes(lineExtended, 1+addressSize, lineSetAddress)
	w.address(function, 0)
	last := Line{Line: 1}
	for _, l := range lines {
		if l.File != last.File {
			w.bytes(lineSetFile)
			w.uleb(l.File + 1)
		}
		if l.Column != last.Column {
			w.bytes(lineSetColumn)
			w.uleb(l.Column)
		}
		w.advance(l.Offset-last.Offset, int64(l.Line)-int64(last.Line))
		last = l
	}
	w.bytes(lineAdvancePC)
	w.uleb(w.funcs[function].Size - last.Offset)
	w.bytes(lineExtended, 1, lineEndSequence)
}

// advance adds a row with a special opcode, after ordinary ones for what that cannot hold.
func (w dwarfWriter) advance(offset uint32, lines int64) {
	if lines < lineBase || lines >= lineBase+lineRange {
		w.Data, lines = AppendSleb(append(w.Data, lineAdvanceLine), lines), 0
	}
	special := firstSpecial + lines - lineBase
	if special+int64(offset)*lineRange > math.MaxUint8 {
		w.Data, offset = appendU32(append(w.Data, lineAdvancePC), offset), 0
	}
	w.bytes(byte(special + int64(offset)*lineRange))
}

// addDebugSections turns the lines of the object into custom sections, with the symbols that these need.
func (w *objectWriter) addDebugSections() {
	if w.Lines == nil {
		return
	}
	// A weak symbol may come to stand for another object's function, so each is named by a strong or a new local one.
	w.symbols = slices.Clone(w.symbols)
	funcs, symbols := make([]DebugFunc, len(w.Funcs)), make([]int, len(w.Funcs))
	for i, s := range slices.Backward(w.symbols) {
		if s.Kind == FuncSymbol && !s.Is(Undefined) {
			funcs[s.Index].Name, symbols[s.Index] = s.Name, i+1
		}
	}
	for i, f := range w.Funcs {
		funcs[i].Size = uint32(len(f.Body))
		if at := symbols[i] - 1; at < 0 || w.symbols[at].Is(Weak) || f.Comdat != 0 && !w.symbols[at].Is(Local) {
			w.symbols = append(w.symbols, Symbol{Name: funcs[i].Name, Flags: Local, Index: uint32(i)})
			symbols[i] = len(w.symbols)
		}
	}
	sections, firstSection := w.Lines.dwarfSections(funcs), uint32(len(w.symbols))
	for i, section := range sections {
		w.symbols = append(w.symbols, Symbol{
			Name: section.Name, Kind: SectionSymbol, Flags: Local, Index: uint32(len(w.Customs) + i),
		})
		for k := range section.Relocs {
			if r := &section.Relocs[k]; r.Type == relocSectionOffset {
				r.Index += firstSection
			} else {
				r.Index = uint32(symbols[r.Index] - 1)
			}
		}
	}
	w.customs = slices.Concat(w.Customs, sections)
}
