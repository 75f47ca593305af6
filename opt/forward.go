package opt

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// forwardLoads replaces a load by what was last stored or loaded there, on every
// path to it, and removes a store of what the memory holds already. Each access
// costs a search of bounded length, and only if its address has come up before.
//
//	store %x, %p
//	store %y, %elsewhere    =>   %v = %x
//	%v = load %p
func forwardLoads(c *body) (changed bool) {
	w := forwarder{memoryIndex: c.indexMemory()}
	for _, b := range c.f.Blocks {
		first, end := w.span(b)
		for i := first; i < end; i++ {
			e := &w.events[i]
			if !isPlainAccess(e.v) || isVolatile(e.v) {
				continue
			}
			if changed || e.at.base == nil {
				w.locate(e)
			}
			footprint, touched := e.at.footprint(), w.touched.at(e.at.base)
			seen := *touched&footprint == footprint
			if *touched |= footprint; seen && !isMemIntrinsic(e.v) && w.findSources(e, b, i) {
				changed = w.reuse(e) || changed
			}
		}
	}
	c.promote(w.slots)
	return w.finish(changed)
}

type forwarder struct {
	*memoryIndex
	sources []*event
	slots   []*ir.Value
}

// mostSources bounds the phis that one load can turn into.
const mostSources = 4

// findSources looks back from event i of b for the accesses that say what the
// memory of wanted holds, and reports whether every path has one.
func (w *forwarder) findSources(wanted *event, b *ir.Block, i int) bool {
	l := wanted.at
	if w.sources = w.sources[:0]; wanted.v.Op == ir.OpStore {
		l = l.untyped()
	}
	w.beginSearch()
	for budget := searchBudget; ; budget-- {
		first, _ := w.span(b)
		for i--; i >= first; i, budget = i-1, budget-1 {
			e := &w.events[i]
			if e == wanted && e.v.Op == ir.OpLoad { // round a loop without a change
				break
			}
			if w.supplies(e, wanted) {
				w.sources = append(w.sources, e)
				break
			}
			if budget < 0 || w.effectOf(e, &l, ir.Writes) != 0 {
				return false
			}
		}
		if i < first {
			if len(b.Preds) == 0 || b == wanted.at.base.Block || budget < len(b.Preds) || len(w.sources) > mostSources {
				return false
			}
			w.enqueue(b.Preds)
		}
		if len(w.work) == 0 {
			return len(w.sources) > 0
		}
		b = slicex.Pop(&w.work)
		_, i = w.span(b)
	}
}

// supplies reports whether the value for wanted can be had from e.
func (w *forwarder) supplies(e, wanted *event) bool {
	if !isPlainAccess(e.v) || w.place(e).base != wanted.at.base || !e.at.covers(wanted.at) || isVolatile(e.v) {
		return false
	}
	if e.forwarded && assumesMore(e.v, wanted.v) { // weakening it would not reach its own sources
		return false
	}
	have, want := accessedType(e.v), accessedType(wanted.v)
	switch {
	case have == want:
		return true
	case want.IsAggregate():
		return false
	case have == nil:
		// Reading a copy's source instead pays only if the copy can then go.
		return e.v.Op == ir.OpMemSet ||
			wanted.v.Op == ir.OpLoad && (e.at.root.Op == ir.OpAlloca || isConstantAddress(e.v.Arg(1)))
	case have.IsAggregate() || have.TotalBits()%8 != 0 || wanted.v.Op == ir.OpStore:
		return false
	}
	return e.at.size == wanted.at.size || e.v.Op == ir.OpStore && have.IsScalar()
}

// assumesMore reports whether a load may be poison where another access to its bytes is not.
func assumesMore(load, other *ir.Value) bool {
	flags, limit := load.Flags&ir.PoisonFlags, load.Imm
	if load.Type != other.Type {
		return flags != 0 || limit != 0
	}
	return flags&^other.Flags != 0 || limit != 0 && limit != other.Imm
}

func isConstantAddress(p *ir.Value) bool {
	return p.Op == ir.OpGlobal && constantData(p.Global()) != nil
}

// valueFrom returns the value that e supplies for a load, available just after e.
func (w *forwarder) valueFrom(e, load *event, after *ir.Builder) *ir.Value {
	t, offset := load.v.Type, load.at.offset-e.at.offset
	switch x := e.v; x.Op {
	case ir.OpMemSet:
		return filledWith(after, x.Arg(1), t)
	case ir.OpMemCopy, ir.OpMemMove:
		before := ir.Before(x)
		return before.Load(t, before.Field(x.Arg(1), offset), ir.Align(x.Imm).At(offset))
	case ir.OpStore:
		return bytesOf(after, x.Arg(1), offset, t)
	}
	if e.v.Type == t {
		e.v.KeepCommonAssumptions(load.v)
	} else {
		e.v.DropAssumptions()
	}
	return bytesOf(after, e.v, 0, t)
}

func (w *forwarder) reuse(e *event) bool {
	v := e.v
	if v.Op == ir.OpStore {
		for _, source := range w.sources {
			// A store of the same bits under another type changes what later loads may alias.
			// A load does not show which type they were stored under.
			if source == e || !holds(source.v, v.Arg(1)) || source.v.Op != ir.OpMemSet && source.v.Aux != v.Aux ||
				source.v.Op == ir.OpLoad && !w.untyped {
				return false
			}
		}
		v.Remove()
		return true
	}
	if len(w.sources) == 1 {
		v.Replace(w.valueAt(e, v))
	} else {
		v.SetArg(0, w.gatherSources(e))
		e.forwarded = true
	}
	return true
}

// valueAt returns the value of a load whose sources have been searched for from the instruction at.
func (w *forwarder) valueAt(load *event, at *ir.Value) *ir.Value {
	if len(w.sources) == 1 {
		after := ir.After(w.sources[0].v)
		return w.valueFrom(w.sources[0], load, &after)
	}
	before := ir.Before(at)
	return before.Load(load.v.Type, w.gatherSources(load), 0)
}

// gatherSources returns a slot into which each source puts the value of a load.
func (w *forwarder) gatherSources(load *event) *ir.Value {
	slot := newSlot(w.f, load.v.Type)
	for _, source := range w.sources {
		after := ir.After(source.v)
		after.Store(slot, w.valueFrom(source, load, &after), 0)
	}
	w.slots = append(w.slots, slot)
	return slot
}

// holds reports whether memory has x in it after an access to it.
func holds(source, x *ir.Value) bool {
	if source.Op == ir.OpMemSet {
		return source.Arg(1).IsZero() && x.IsZero()
	}
	return source == x || source.Op == ir.OpStore && source.Arg(1) == x
}
