package dwarf

// Looking up an address of a linked module, for a backtrace.

import (
	"debug/dwarf"
	"slices"
)

// A Call is a function and the place in it that is running. What is unknown is zero.
type Call struct {
	Function, File string // the function's symbol, if it is known, or else its name
	Line, Column   int
}

// CallsAt returns the inlined calls at an address, innermost first, and then the function around them, unnamed.
func CallsAt(sections map[string][]byte, address uint64) (calls []Call) {
	calls = []Call{{}}
	defer func() { _ = recover() }() // package dwarf does not promise to survive a hostile file
	data, err := Open(sections)
	if err != nil {
		return calls
	}
	for entries := data.Reader(); ; entries.SkipChildren() {
		unit, err := entries.Next()
		if unit == nil || err != nil {
			return calls
		}
		if ranges, _ := data.Ranges(unit); len(ranges) > 0 && !holds(ranges, address) {
			continue
		}
		lines, _ := openLines(data, sections, unit)
		if lines == nil {
			continue
		}
		if line := seek(lines, address); line.File != nil {
			calls[0] = Call{File: line.File.Name, Line: line.Line, Column: line.Column}
			for _, e := range slices.Backward(inlinedAt(data, entries, address)) {
				calls[len(calls)-1].Function = nameOf(data, e)
				calls = append(calls, callSite(e, lines.Files()))
			}
			return calls
		}
	}
}

func holds(ranges [][2]uint64, address uint64) bool {
	// Some linkers leave dropped code at address 0.
	return slices.ContainsFunc(ranges, func(r [2]uint64) bool { return r[0] != 0 && r[0] <= address && address < r[1] })
}

// seek is like SeekPC, for sequences in any order.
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

// inlinedAt reads the rest of a unit, and returns the inlined calls at an address, outermost first.
func inlinedAt(data *dwarf.Data, entries *dwarf.Reader, address uint64) (found []*dwarf.Entry) {
	for depth := 1; depth > 0 && len(found) < maxDepth; {
		e, _ := entries.Next()
		switch {
		case e == nil:
			return found
		case e.Tag == 0:
			depth--
		case e.Tag == dwarf.TagSubprogram, e.Tag == dwarf.TagInlinedSubroutine:
			if ranges, _ := data.Ranges(e); !holds(ranges, address) {
				entries.SkipChildren()
				continue
			} else if e.Tag == dwarf.TagInlinedSubroutine {
				found = append(found, e)
			}
			if depth = 0; e.Children { // nothing outside it matters any more
				depth = 1
			}
		case e.Children:
			depth++
		}
	}
	return found
}

func nameOf(data *dwarf.Data, e *dwarf.Entry) (name string) {
	const longestChain = 4
	for steps := 0; e != nil && steps < longestChain; steps++ {
		if symbol, ok := e.Val(dwarf.AttrLinkageName).(string); ok {
			return symbol
		} else if own, ok := e.Val(dwarf.AttrName).(string); ok {
			name = own
		}
		next, ok := e.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset)
		if !ok {
			if next, ok = e.Val(dwarf.AttrSpecification).(dwarf.Offset); !ok {
				break
			}
		}
		entries := data.Reader()
		entries.Seek(next)
		e, _ = entries.Next()
	}
	return name
}

func callSite(e *dwarf.Entry, files []*dwarf.LineFile) (c Call) {
	number := func(attr dwarf.Attr) int {
		n, _ := e.Val(attr).(int64)
		return int(n)
	}
	if i, ok := e.Val(dwarf.AttrCallFile).(int64); ok && uint64(i) < uint64(len(files)) && files[i] != nil {
		c = Call{File: files[i].Name, Line: number(dwarf.AttrCallLine), Column: number(dwarf.AttrCallColumn)}
	}
	return c
}
