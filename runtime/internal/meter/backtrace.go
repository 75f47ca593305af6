package meter

// The metered module has none of the original's custom sections, whose indices and offsets would be wrong.
// The engine names a place by the new ones, and this file looks it up in the original.

import (
	"fmt"
	"math"
	"sort"

	"github.com/ianlancetaylor/demangle"

	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A shift pairs the offsets of an instruction in the two code sections. It holds up to the next.
type shift struct{ metered, original uint32 }

// appendOffsetTable gives all the code one source line, because wazero reports offsets only beside lines.
func (m *Module) appendOffsetTable() {
	if m.hasDWARF {
		files, unit := []dwarf.SourceFile{{Name: "metered"}}, dwarf.NewUnit(dwarf.SourceFile{})
		unit.AddFunc(0, "all", math.MaxInt32)
		for _, s := range dwarf.Write(files, dwarf.Part{
			Units: []*dwarf.Unit{unit}, Symbol: dwarf.NoSymbols,
			Funcs: []*dwarf.Code{{Address: 1, Size: math.MaxInt32, Lines: []dwarf.Line{{Line: 1}}}},
		}) {
			if len(s.Data) > 0 {
				m.Binary = wasm.AppendCustom(m.Binary, s.Name, s.Data)
			}
		}
	}
}

// functionName returns the name of a function of the metered module, or else "$" and its original index.
func (m *Module) functionName(index uint32) string {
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

// A Frame is one call. Its position is "file:line:column", or as much as is known.
type Frame struct{ Function, Position string }

// Frames returns the calls that are under way at an offset in the metered code section, which lies in a function.
// The innermost comes first, and that function last.
func (m *Module) Frames(function, offset uint32) (frames []Frame) {
	calls := []dwarf.Call{{}}
	if at := sort.Search(len(m.shifts), func(i int) bool { return m.shifts[i].metered > offset }) - 1; at >= 0 {
		calls = dwarf.CallsAt(m.customs, uint64(m.shifts[at].original+offset-m.shifts[at].metered))
	}
	calls[len(calls)-1].Function = m.functionName(function)
	for _, c := range calls {
		position := c.File
		if c.Line != 0 {
			if position += fmt.Sprintf(":%d", c.Line); c.Column != 0 {
				position += fmt.Sprintf(":%d", c.Column)
			}
		}
		name := demangle.Filter(c.Function, demangle.NoParams, demangle.NoClones, demangle.MaxLength(log2LongestName))
		frames = append(frames, Frame{name, position})
	}
	return frames
}

// log2LongestName bounds a demangled name, which may be exponentially longer than its symbol.
const log2LongestName = 9
