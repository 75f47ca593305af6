package dwarf

// Following code as it changes. A tool that moves instructions takes their lines along. So [Info.Mark] starts
// a line wherever a range starts or ends, and notes in each where it was; [NewCode] reads the moves back from that.

import (
	"slices"
	"sort"
)

// EachRange visits the code that entries name, and lets visit move it.
func (info *Info) EachRange(visit func(*Range)) {
	for _, u := range info.Units {
		u.walk(func(e *Entry) {
			for k, f := range e.Fields {
				switch v := f.Value.(type) {
				case Range:
					visit(&v)
					e.Fields[k].Value = v
				case []Range:
					for i := range v {
						visit(&v[i])
					}
				case []Location:
					for i := range v {
						visit(&v[i].Range)
					}
				}
			}
		})
	}
}

// Mark returns the lines of each function with those marks. The offsets of the first function count from first,
// which is not 0, in Line.Was, and each other's follow on; starts has where they start, and then where the last ends.
func (info *Info) Mark(sizes []uint32, first uint32) (lines [][]Line, starts []uint32) {
	cuts := make([][]uint32, len(sizes))
	info.EachRange(func(r *Range) { cuts[r.Func] = append(cuts[r.Func], r.From, r.To) })
	lines, starts = make([][]Line, len(sizes)), []uint32{first}
	for i, size := range sizes {
		slices.Sort(cuts[i])
		lines[i] = marked(info.Funcs[i], slices.Compact(cuts[i]), size, starts[i])
		starts = append(starts, starts[i]+size)
	}
	return lines, starts
}

func marked(lines []Line, cuts []uint32, size, start uint32) (out []Line) {
	if len(lines) == 0 {
		return nil
	}
	out = make([]Line, 0, len(lines)+len(cuts)/2)
	current := Line{File: lines[0].File}
	for len(lines) > 0 || len(cuts) > 0 && cuts[0] < size {
		if len(lines) > 0 && (len(cuts) == 0 || lines[0].Offset <= cuts[0]) {
			current, lines = lines[0], lines[1:]
		} else {
			current.Offset, current.Flags = cuts[0], current.Flags&^PrologueEnd
		}
		if len(cuts) > 0 && cuts[0] == current.Offset {
			cuts = cuts[1:]
		}
		current.Was = start + current.Offset
		out = append(out, current)
	}
	return out
}

// Gone is the number of a local that no longer holds what it did.
const Gone = ^uint32(0)

// Code is a function as it is written.
type Code struct {
	// Address is the offset of the body in the content of the code section.
	Address, Size uint32
	Lines         []Line

	moves  []move   // nil if it is as it was; rising in both fields
	locals []uint32 // nil unless it was rewritten
}

type move struct{ was, is uint32 }

// NewCode returns a function whose marks went from start to end, and whose lines have moved with it.
// If it was rewritten, locals is not nil and has the new number of each local.
func NewCode(address, size uint32, lines []Line, start, end uint32, locals []uint32) *Code {
	c := &Code{Address: address, Size: size, moves: []move{{}}, locals: locals}
	for _, l := range lines {
		// Code from elsewhere goes with what is before it.
		if was := l.Was - start; l.Was >= start && l.Was < end {
			if last := c.moves[len(c.moves)-1].was; was > last {
				c.moves = append(c.moves, move{was, l.Offset})
			} else if was < last {
				c.locals = []uint32{} // out of order, so no range is exact
			}
		}
		l.Was = 0
		c.Lines = AppendLine(c.Lines, l)
	}
	return c
}

func (c *Code) offset(was uint32) uint32 {
	if c.moves == nil {
		return was
	}
	if i := sort.Search(len(c.moves), func(i int) bool { return c.moves[i].was >= was }); i < len(c.moves) {
		return c.moves[i].is
	}
	return c.Size
}

// local returns the present number of a local, or Gone.
func (c *Code) local(was uint32) uint32 {
	switch {
	case c.locals == nil:
		return was
	case was < uint32(len(c.locals)):
		return c.locals[was]
	}
	return Gone
}
