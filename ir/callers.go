package ir

import "slices"

// Callers lists the direct calls of each function. It is valid until a body or
// the list of globals changes.
type Callers struct {
	calls [][]*Value // by Global.Index
	open  []bool
}

// Callers finds the direct calls in m, in time linear in the uses of its globals.
func (m *Module) Callers() *Callers {
	c := &Callers{calls: make([][]*Value, len(m.Globals)), open: make([]bool, len(m.Globals))}
	open := func(g *Global) {
		if g != nil {
			c.open[g.Index] = true
		}
	}
	for _, g := range m.Globals {
		if g.Func != nil {
			c.addBody(g.Func)
			open(g.Func.Personality)
		} else {
			g.References(open)
		}
	}
	for _, list := range [][]Structor{m.Constructors, m.Destructors} {
		for _, s := range list {
			open(s.Func)
		}
	}
	return c
}

func (c *Callers) addBody(f *Function) {
	for address := range f.Addresses() {
		g := address.Global()
		if g.Func == nil {
			continue
		}
		for u := range address.Uses() {
			v := u.User()
			if !v.IsCall() || u.Index() != 0 || address.Imm != 0 || v.Aux.(*CallSite).Sig != g.Func.Sig {
				c.open[g.Index] = true
				continue
			}
			c.calls[g.Index] = append(c.calls[g.Index], v)
			c.open[g.Index] = c.open[g.Index] || v.Aux.(*CallSite).Tail == TailMust
		}
	}
	c.open[f.Index] = c.open[f.Index] || f.MakesMustTailCall()
}

// MakesMustTailCall reports whether f has a musttail call, in time linear in its blocks.
func (f *Function) MakesMustTailCall() bool {
	return slices.ContainsFunc(f.Blocks, func(b *Block) bool { return b.MustTailCall() != nil })
}

// MustTailCall returns the musttail call that comes just before the ret of b, or nil.
func (b *Block) MustTailCall() *Value {
	if v := b.last.prev; b.last.Op == OpRet && v != nil && v.Op == OpCall && v.Aux.(*CallSite).Tail == TailMust {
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
