package opt

import "github.com/irwasm/irwasm/ir"

// joinLoads replaces a load that follows a join by a phi, if the value is at hand on
// all the ways in but one. That way gets the load instead, so no path loads more often.
// At a loop's header, this carries a value from one iteration to the next. Each load costs
// a few searches of bounded length.
//
//	loop: %x = load %p          %first = load %p
//	      ...              =>   loop: %x = phi [%first], [%y]
//	      store %y, %p                ...
func joinLoads(c *body) bool {
	if len(c.f.Blocks) == 1 {
		return false
	}
	w := forwarder{memoryIndex: c.indexMemory()}
	repeated := w.repeatedAccesses()
	type replacement struct{ load, phi *ir.Value }
	var joined []replacement
	for _, b := range c.f.Blocks {
		first, end := w.span(b)
		for i := first; i < end; i++ {
			e := &w.events[i]
			if e.v.Op != ir.OpLoad || isVolatile(e.v) || !e.v.Type.IsScalar() || !e.v.IsUsed() {
				continue
			}
			if len(joined) > 0 { // its address may have become a phi
				w.locate(e)
			}
			if e.at.base.Op != ir.OpPhi && repeated.get(e.at.base)&e.at.footprint() == 0 {
				continue
			}
			if phi := w.join(b, i); phi != nil {
				e.v.ReplaceUses(phi)
				e.forwarded, joined = true, append(joined, replacement{e.v, phi})
			}
		}
	}
	for _, r := range joined {
		r.load.Replace(r.phi)
	}
	c.promote(w.slots)
	return len(joined) > 0
}

// repeatedAccesses returns for each base the footprint of what is accessed more than once.
func (m *memoryIndex) repeatedAccesses() *table[uint64] {
	m.repeated.reset(m.f)
	for i := range m.events {
		if e := &m.events[i]; isPlainAccess(e.v) {
			l := m.place(e)
			footprint, touched := l.footprint(), m.touched.at(l.base)
			*m.repeated.at(l.base) |= *touched & footprint
			*touched |= footprint
		}
	}
	return &m.repeated
}

// mostJoinedEdges bounds the searches for one load, and the copies that its phi may need.
const mostJoinedEdges = 4

// join returns the phi that can stand for event i of b, or nil.
func (w *forwarder) join(b *ir.Block, i int) *ir.Value {
	load := &w.events[i]
	join, sure := w.joinAbove(b, i)
	if join == nil {
		return nil
	}
	var wanted [mostJoinedEdges]event
	isAtHand := func(k int) bool { return w.isAtEnd(&wanted[k], join.Pred(k)) }
	missing := -1
	for k, from := range join.Preds {
		if wanted[k] = w.onEdge(load, join, k); isAtHand(k) {
			continue
		}
		unwinds := from.Block.Last().Op == ir.OpInvoke && from.Index == 1
		if missing >= 0 || unwinds || w.isBackEdge(from.Block, join) || !sure && !canSpeculate(load.v) {
			return nil
		}
		missing = k
	}
	var values [mostJoinedEdges]*ir.Value
	for k := range join.Preds {
		if k != missing {
			values[k] = w.valueAtEnd(&wanted[k], join.Pred(k))
		}
	}
	if missing >= 0 {
		values[missing] = w.loadOnEdge(&wanted[missing], join.Preds[missing], sure)
	}
	return join.NewPhi(load.v.Type, values[:len(join.Preds)]...)
}

// isAtEnd reports whether the value of a load is at hand when b ends. If a select
// gives its address, as in a search for the greatest element, both values may be.
func (w *forwarder) isAtEnd(e *event, b *ir.Block) bool {
	_, end := w.span(b)
	if w.findSources(e, b, end) {
		return true
	}
	if e.at.base.Op != ir.OpSelect {
		return false
	}
	x, y := w.through(e, e.at.base.Arg(1)), w.through(e, e.at.base.Arg(2))
	return w.findSources(&x, b, end) && w.findSources(&y, b, end)
}

// valueAtEnd returns the value that isAtEnd has found.
func (w *forwarder) valueAtEnd(e *event, b *ir.Block) *ir.Value {
	if _, end := w.span(b); w.findSources(e, b, end) {
		return w.valueAt(e, b.Last())
	}
	choice, at := e.at.base, ir.Before(b.Last())
	x, y := w.through(e, choice.Arg(1)), w.through(e, choice.Arg(2))
	return at.Select(choice.Arg(0), w.valueAtEnd(&x, b), w.valueAtEnd(&y, b))
}

// joinAbove returns the nearest join before event i of b, if nothing since has changed the
// event's address or memory. It also reports whether the event is sure to follow the join.
func (w *forwarder) joinAbove(b *ir.Block, i int) (join *ir.Block, sure bool) {
	l, sure := &w.events[i].at, true
	for budget := searchBudget; ; budget-- {
		first, _ := w.span(b)
		for i--; i >= first; i, budget = i-1, budget-1 {
			e := &w.events[i]
			if budget < 0 || w.effectOf(e, l, ir.Writes) != 0 {
				return nil, false
			}
			sure = sure && e.v.AlwaysContinues()
		}
		switch n := len(b.Preds); {
		case n == 0, n > mostJoinedEdges, budget < 0, l.base.Block == b && (n == 1 || l.base.Op != ir.OpPhi):
			return nil, false
		case n > 1:
			return b, sure
		}
		b = b.Pred(0)
		sure = sure && len(b.Succs) == 1
		_, i = w.span(b)
	}
}

// onEdge returns the load e as it would be on incoming edge k of a join.
func (w *forwarder) onEdge(e *event, join *ir.Block, k int) event {
	if e.at.base.Block == join {
		return w.through(e, e.at.base.Arg(k))
	}
	return *e
}

// through returns the load e with another pointer for its base.
func (w *forwarder) through(e *event, base *ir.Value) event {
	moved := *e
	moved.at = w.at(base, e.at.size)
	moved.at.offset, moved.at.tag = int64(int32(moved.at.offset+e.at.offset)), e.at.tag
	return moved
}

// isBackEdge relies on the order of the blocks. Those that have been added to split an edge lie on none.
func (w *forwarder) isBackEdge(from, to *ir.Block) bool {
	return to.ID <= from.ID && from.ID < w.sorted
}

func (w *forwarder) loadOnEdge(wanted *event, from ir.Edge, sure bool) *ir.Value {
	b := from.Block
	if len(b.Succs) > 1 {
		b, w.reshaped = w.splitEdge(from), true
	}
	at := ir.Before(b.Last())
	load := at.Clone(wanted.v, at.PtrAdd(wanted.at.base, w.f.Int(ir.I32, wanted.at.offset), 0))
	if !sure {
		speculate(load, b.Last())
	}
	return load
}
