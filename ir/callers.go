package ir

import (
	"slices"

	"github.com/irwasm/irwasm/internal/parallel"
)

// Callers lists the direct calls of each function. It is valid until a body or
// the list of globals changes.
type Callers struct {
	calls [][]*Value // by Global.Index
	open  []bool
}

// Callers finds the direct calls in m, in time linear in the uses of its globals.
func (m *Module) Callers() *Callers { return m.FindCallers(parallel.Pool{Workers: 1}) }

// FindCallers is [Module.Callers] on the workers of a pool.
func (m *Module) FindCallers(pool parallel.Pool) *Callers {
	found := make([][]reference, parallel.Spans(len(m.Globals)))
	pool.EachSpan(len(m.Globals), func(span, first, end int) {
		const valuesPerCall = 12
		expected := end - first
		for _, g := range m.Globals[first:end] {
			if g.Func != nil {
				expected += g.Func.NumValues() / valuesPerCall
			}
		}
		list := make([]reference, 0, expected)
		for _, g := range m.Globals[first:end] {
			list = appendReferences(list, g)
		}
		found[span] = list
	})
	c := &Callers{calls: make([][]*Value, len(m.Globals)), open: make([]bool, len(m.Globals))}
	counts, total := make([]int32, len(m.Globals)), 0
	for _, list := range found {
		for _, r := range list {
			counts[r.target]++
		}
		total += len(list)
	}
	room := make([]*Value, total)
	for i, n := range counts {
		c.calls[i], room = room[:0:n], room[n:]
	}
	for _, list := range found {
		for _, r := range list {
			if r.call == nil {
				c.open[r.target] = true
			} else {
				c.calls[r.target] = append(c.calls[r.target], r.call)
			}
		}
	}
	for _, s := range slices.Concat(m.Constructors, m.Destructors) {
		if s.Func != nil {
			c.open[s.Func.Index] = true
		}
	}
	return c
}

// A reference is a direct call of the global with some index or, without a call, a reason why that is open.
type reference struct {
	target int
	call   *Value
}

func appendReferences(list []reference, from *Global) []reference {
	open := func(g *Global) { list = append(list, reference{target: g.Index}) }
	f := from.Func
	if f == nil {
		from.References(open)
		return list
	}
	for address := range f.Addresses() {
		g := address.Global()
		if g.Func == nil {
			continue
		}
		for u := range address.Uses() {
			v := u.User()
			isDirect := v.IsCall() && u.Index() == 0 && address.Imm == 0 && v.Aux.(*CallSite).Sig == g.Func.Sig
			if isDirect {
				list = append(list, reference{g.Index, v})
			}
			if !isDirect || v.Aux.(*CallSite).Tail == TailMust {
				open(g)
			}
		}
	}
	if f.MakesMustTailCall() {
		open(from)
	}
	if f.Personality != nil {
		open(f.Personality)
	}
	return list
}

// MakesMustTailCall reports whether f has a musttail call, in time linear in its blocks.
func (f *Function) MakesMustTailCall() bool {
	return slices.ContainsFunc(f.Blocks, func(b *Block) bool { return len(b.Succs) == 0 && b.MustTailCall() != nil })
}

// MustTailCall returns the musttail call that comes just before the ret of b, or nil.
func (b *Block) MustTailCall() *Value {
	if b.last.Op != OpRet {
		return nil
	}
	if v := b.last.prev; v != nil && v.Op == OpCall && v.Aux.(*CallSite).Tail == TailMust {
		return v
	}
	return nil
}

// Of returns the calls that name f and have its type, in a fixed order.
func (c *Callers) Of(f *Function) []*Value { return c.calls[f.Index] }

// IsClosed reports whether f is internal, every use of it is a direct call of its
// own type, and it neither makes nor receives a musttail call. Only then may its
// signature change.
func (c *Callers) IsClosed(f *Function) bool {
	return f.IsDefined() && f.Linkage.IsLocal() && !f.Retained && f.ExportName == "" && !c.open[f.Index]
}

// IsOpen reports whether f is used other than by direct calls of its own type, or has to do with a musttail call.
func (c *Callers) IsOpen(f *Function) bool { return c.open[f.Index] }
