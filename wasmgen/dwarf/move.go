package dwarf

// Following code as it changes. [Info.Mark] starts a line wherever a range starts or ends. The linker notes in
// each where it was, and takes it wherever its code has gone; [NewCode] reads the moves of the ranges back from that.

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

// Mark returns the lines of each function with those marks.
func (info *Info) Mark(sizes []uint32) [][]Line {
	cuts, lines := make([][]uint32, len(sizes)), make([][]Line, len(sizes))
	info.EachRange(func(r *Range) { cuts[r.Func] = append(cuts[r.Func], r.From, r.To) })
	for i, size := range sizes {
		slices.Sort(cuts[i])
		lines[i] = marked(info.Funcs[i], slices.Compact(cuts[i]), size)
	}
	return lines
}

func marked(lines []Line, cuts []uint32, size uint32) (out []Line) {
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

	moves  []Move   // nil if it is as it was; rising in both fields
	locals []uint32 // nil unless it was rewritten
}

// A Move says that the code from one offset on has come from another.
type Move struct{ Was, Is uint32 }

// NewCode returns a function whose marks went from start to end, and whose lines have moved with it.
// If it was rewritten, locals is not nil and has the new number of each local.
func NewCode(address, size uint32, lines []Line, start, end uint32, locals []uint32) *Code {
	c := &Code{Address: address, Size: size, moves: []Move{{}}, locals: locals}
	for _, l := range lines {
		// Code from elsewhere goes with what is before it.
		if was := l.Was - start; l.Was >= start && l.Was < end {
			if last := c.moves[len(c.moves)-1].Was; was > last {
				c.moves = append(c.moves, Move{was, l.Offset})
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
	if i := sort.Search(len(c.moves), func(i int) bool { return c.moves[i].Was >= was }); i < len(c.moves) {
		return c.moves[i].Is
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
