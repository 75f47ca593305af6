package meter

// The metered module has none of the original's custom sections, whose indices and offsets would be wrong.
// The engine names a place by the new ones, and this file looks it up in the original.

import (
	"debug/dwarf"
	"fmt"
	"math"
	"sort"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A shift pairs the offsets of an instruction in the two code sections. It holds up to the next.
type shift struct{ metered, original uint32 }

// appendOffsetTable gives all the code one source line, because wazero reports offsets only beside lines.
func (m *Module) appendOffsetTable() {
	if m.hasDWARF {
		table := wasm.LineTable{Files: []wasm.SourceFile{{Name: "metered"}}, Funcs: [][]wasm.Line{{{Line: 1}}}}
		m.Binary = table.AppendDWARF(m.Binary, []wasm.DebugFunc{{Address: 1, Size: math.MaxInt32}})
	}
}

// FunctionName returns the name of a function of the metered module, or else "$" and its original index.
func (m *Module) FunctionName(index uint32) string {
	if index > m.tick {
		index -= uint32(len(m.hooks()))
	}
	name := fmt.Sprintf("$%d", index)
	for r := newReader(m.customs[wasm.NameSection]); r.more(); {
		if id, names := r.byte(), newReader(r.sized()); id == wasm.FuncNames {
			names.each(func() {
				if i, text := names.Unsigned(), names.sized(); i == index && len(text) > 0 {
					name = string(text)
				}
			})
		}
	}
	return name
}

// Position returns "file:line:column" for an offset in the metered code section, or as much as is known.
func (m *Module) Position(offset uint32) (position string) {
	at := sort.Search(len(m.shifts), func(i int) bool { return m.shifts[i].metered > offset }) - 1
	if at < 0 {
		return ""
	}
	line := m.lineAt(uint64(m.shifts[at].original + offset - m.shifts[at].metered))
	if line.File == nil {
		return ""
	}
	if position = line.File.Name; line.Line != 0 {
		if position += fmt.Sprintf(":%d", line.Line); line.Column != 0 {
			position += fmt.Sprintf(":%d", line.Column)
		}
	}
	return position
}

func (m *Module) lineAt(offset uint64) dwarf.LineEntry {
	defer func() { _ = recover() }() // package dwarf does not promise to survive a hostile file
	section := func(name string) []byte { return m.customs[".debug_"+name] }
	data, err := dwarf.New(section("abbrev"), nil, nil, section("info"), section("line"), nil, nil, section("str"))
	if err != nil {
		return dwarf.LineEntry{}
	}
	for _, name := range []string{"addr", "line_str", "str_offsets"} {
		_ = data.AddSection(".debug_"+name, section(name)) // it only stores them
	}
	for units := data.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if unit == nil || err != nil {
			return dwarf.LineEntry{}
		}
		if lines, _ := data.LineReader(unit); lines != nil {
			if line := seek(lines, offset); line.File != nil {
				return line
			}
		}
	}
}

// seek is like SeekPC, for sequences in any order. Some linkers leave those of dropped code at address 0.
func seek(lines *dwarf.LineReader, offset uint64) dwarf.LineEntry {
	line, dropped := dwarf.LineEntry{EndSequence: true}, false
	for next := line; lines.Next(&next) == nil; line = next {
		if line.EndSequence {
			dropped = next.Address == 0
		} else if !dropped && line.Address <= offset && offset < next.Address {
			return line
		}
	}
	return dwarf.LineEntry{}
}
