package debuginfo

// Where each variable of a function is.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// A Row is the code from an offset on. Its line is 0 if it has none, and its position if it stands for several.
type Row struct {
	Offset uint32
	Pos    ir.Pos
	ir.SourceLocation
}

// A Machine knows where the encoded function keeps the values of its IR, which go by their IDs.
type Machine interface {
	// FramePointer returns the local that holds it, if there is a frame.
	FramePointer() (local uint32, ok bool)
	// Slot returns the offset in the frame that a value is the address of, if no other object shares that memory.
	Slot(id int32) (offset int64, ok bool)
	// Held returns where some local is sure to hold a value.
	Held(id int32) []Held
}

// Held says that a local holds a value while the code in a range is about to run.
type Held struct{ From, To, Local uint32 }

// A Function is the description of one.
type Function struct {
	rows      []Row
	size      uint32
	top       *scope
	frameBase dwarf.Expr
}

type located struct {
	ref
	everywhere dwarf.Expr // or else
	locations  []dwarf.Location
}

// stepsPerRow bounds the rows that are looked at for all variables together. Those past it get no locations.
const stepsPerRow = 512

type locator struct {
	*Worker
	Machine
	budget int
}

// End describes the current function, which is number index in its object, and keeps rows.
func (w *Worker) End(index, size uint32, rows []Row, m Machine) *Function {
	f := &Function{rows: rows, size: size, top: w.top}
	w.top.ranges = []dwarf.Range{{Func: index, To: size}}
	if small.Build {
		return f
	}
	for i, row := range rows {
		code := dwarf.Range{Func: index, From: row.Offset, To: size}
		if i+1 < len(rows) {
			code.To = rows[i+1].Offset
		}
		if code.From < code.To {
			w.cover(code, cmp.Or(row.Pos, w.f.Pos))
		}
	}
	if local, ok := m.FramePointer(); ok {
		f.frameBase = dwarf.Expr{{Code: dwarf.OpWasm, Index: local}, {Code: dwarf.OpStackValue}}
	}
	l := locator{w, m, stepsPerRow * len(rows)}
	for _, b := range w.bodies {
		if b.original == nil {
			continue
		}
		slices.SortStableFunc(b.rows, func(x, y bodyRow) int { return cmp.Compare(x.number, y.number) })
		for i := range b.original.variables {
			l.locate(b, &b.original.variables[i])
		}
	}
	return f
}

func (l *locator) locate(b *body, v *variable) {
	found := located{ref: b.original.subprogram.to(v.node)}
	n := l.node(found.ref)
	key := scopeKey{body: b, ref: found.to(n.Scope), inlinedAt: v.inlinedAt}
	if b == l.root && key.ref == l.top.subprogram && v.inlinedAt == 0 {
		l.scopes[key] = l.top // even if no line is in it
	}
	s := l.scopes[key]
	if n.Kind != ir.DebugVariable || s == nil || s.depth >= maxNesting {
		return
	}
	if address := &l.classes[l.evaluate(b, v.address)]; len(address.ids) > 0 && !l.isStale(v.address, address) {
		if offset, ok := l.Slot(address.ids[0]); ok {
			found.everywhere = append(dwarf.Expr{dwarf.Signed(dwarf.OpFbreg, offset)}, v.path...)
		} else if address.op != ir.OpAlloca || !l.optimized {
			found.locations = l.appendLocations(nil, b, holding{-1, everywhere, v.address}, v.path)
		}
	}
	for i := 0; found.everywhere == nil && i < len(v.values); i++ {
		found.locations = l.appendLocations(found.locations, b, v.values[i], dwarf.Expr{{Code: dwarf.OpStackValue}})
	}
	found.locations = joined(found.locations)
	s.variables = append(s.variables, found)
}

// isStale reports whether the memory at an address may lack what the source has stored there.
func (l *locator) isStale(v *value, address *class) bool {
	return l.optimized && (l.trail.IsDoubted(v.pos) || l.trail.IsDoubted(address.site.pos) ||
		address.op != ir.OpAlloca && address.op != ir.OpParam)
}

// appendLocations adds the code that both is at the instructions of h and has its value at hand.
func (l *locator) appendLocations(list []dwarf.Location, b *body, h holding, rest dwarf.Expr) []dwarf.Location {
	c := l.classes[l.evaluate(b, h.value)]
	var held []Held
	if c.op == ir.OpConst {
		held = []Held{{To: everywhere}}
	}
	for i := 0; i < len(c.ids) && l.budget > 0; i++ {
		l.budget--
		held = append(held, l.Held(c.ids[i])...)
	}
	first := sort.Search(len(b.rows), func(i int) bool { return b.rows[i].number >= h.from })
	for _, in := range held {
		expr := append(dwarf.Expr{{Code: dwarf.OpWasm, Index: in.Local}}, rest...)
		if c.op == ir.OpConst {
			expr[0] = dwarf.Unsigned(dwarf.OpConstu, c.imm)
		}
		for _, row := range b.rows[first:] {
			if l.budget--; row.number >= h.to || l.budget < 0 {
				break
			}
			if row.From, row.To = max(row.From, in.From), min(row.To, in.To); row.From < row.To {
				list = append(list, dwarf.Location{Range: row.Range, Expr: expr})
			}
		}
	}
	return list
}

// joined sorts locations, joins neighbours that agree, and keeps the first of those that overlap.
func joined(list []dwarf.Location) []dwarf.Location {
	slices.SortStableFunc(list, func(a, b dwarf.Location) int { return cmp.Compare(a.From, b.From) })
	var out []dwarf.Location
	for _, l := range list {
		if n := len(out); n > 0 && l.From <= out[n-1].To && slices.Equal(l.Expr, out[n-1].Expr) {
			out[n-1].To = max(out[n-1].To, l.To)
			continue
		} else if n > 0 {
			l.From = max(l.From, out[n-1].To)
		}
		if l.From < l.To {
			out = append(out, l)
		}
	}
	return out
}
