package wasmgen

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

const (
	// lifetimeStepsPerValue bounds the blocks visited for all slots together. Slots beyond it are not shared.
	lifetimeStepsPerValue = 32
	// hostsTried bounds the search for a free slot.
	hostsTried = 32
)

type lifetimes struct {
	position []int32      // by value ID
	blocks   []blockMarks // by block ID
	work     []*ir.Block
	order    []int
	hosts    []int
	budget   int
}

// blockMarks describe a block for the slot with the given stamp.
type blockMarks struct {
	stamp    int32
	firstEnd int32 // positions of markers, or 0
	lastEnd  int32
	visited  bool
}

// shareSlots lets allocas with disjoint lifetimes use the same memory. A lifetime
// is the span of positions, in block order, that a lifetime.start reaches without
// passing a lifetime.end. An alloca that is used outside it lives throughout.
//
//	start a; ...; end a; start b; ...; end b   =>   one slot
func (g *generator) shareSlots() {
	slots, l := g.frame.slots, &g.frame.lifetimes
	if !l.number(g.f) {
		return
	}
	l.order, l.hosts = l.order[:0], l.hosts[:0]
	for i := range slots {
		if live, ok := l.find(slots[i].alloca, int32(i+1)); ok {
			slots[i].live, l.order = live, append(l.order, i)
		}
	}
	slices.SortStableFunc(l.order, func(a, b int) int { return cmp.Compare(slots[a].live.from, slots[b].live.from) })
	for _, i := range l.order {
		s := &slots[i]
		best := -1
		for _, h := range l.hosts[max(len(l.hosts)-hostsTried, 0):] {
			if slots[h].live.to <= s.live.from && (best < 0 || misfit(&slots[h], s) < misfit(&slots[best], s)) {
				best = h
			}
		}
		// A small slot in a place of its own keeps its short offset, and does not push the others' up.
		if best < 0 || max(s.size, slots[best].size) > maxSizeRatio*min(s.size, slots[best].size) {
			l.hosts = append(l.hosts, i)
			continue
		}
		host := &slots[best]
		s.host, host.live.to, host.size, host.align = best, s.live.to, max(host.size, s.size), max(host.align, s.align)
	}
}

// maxSizeRatio is how much larger one user of a slot may be than another.
const maxSizeRatio = 8

func misfit(host, s *slot) int64 { return max(host.size-s.size, s.size-host.size) }

// number gives each instruction a position. It reports whether there are markers, and all name their alloca.
func (l *lifetimes) number(f *ir.Function) bool {
	l.position, l.blocks = slicex.Zeroed(l.position, f.NumValues()), slicex.Zeroed(l.blocks, f.NumBlocks())
	marked, position := false, int32(0)
	for _, b := range f.Blocks {
		for v := b.First(); v != nil; v = v.Next() {
			position++
			l.position[v.ID] = position
			if v.Op == ir.OpLifetimeStart || v.Op == ir.OpLifetimeEnd {
				if marked = true; v.Arg(0).Op != ir.OpAlloca && !v.Arg(0).IsConstant() {
					return false
				}
			}
		}
	}
	l.budget = lifetimeStepsPerValue * int(position)
	return marked
}

func (l *lifetimes) marks(b *ir.Block, stamp int32) *blockMarks {
	m := &l.blocks[b.ID]
	if m.stamp != stamp {
		*m = blockMarks{stamp: stamp}
	}
	return m
}

// find returns the lifetime of an alloca, if its markers can be trusted.
func (l *lifetimes) find(alloca *ir.Value, stamp int32) (live span, ok bool) {
	for use := range alloca.Uses() {
		if end := use.User(); end.Op == ir.OpLifetimeEnd {
			m, at := l.marks(end.Block, stamp), l.position[end.ID]
			if m.firstEnd == 0 || at < m.firstEnd {
				m.firstEnd = at
			}
			m.lastEnd = max(m.lastEnd, at)
		}
	}
	l.work = l.work[:0]
	// cover adds the part of b that starts at from and stops at end, if that is later.
	cover := func(b *ir.Block, from, end int32) {
		if end < from {
			end = l.position[b.Last().ID]
			for _, e := range b.Succs {
				if m := l.marks(e.Block, stamp); !m.visited {
					m.visited, l.work = true, append(l.work, e.Block)
				}
			}
			l.budget -= len(b.Succs)
		}
		if !ok {
			live, ok = span{from, end}, true
		}
		live = span{min(live.from, from), max(live.to, end+1)}
	}
	for use := range alloca.Uses() {
		if start := use.User(); start.Op == ir.OpLifetimeStart && l.budget > 0 {
			cover(start.Block, l.position[start.ID], l.marks(start.Block, stamp).lastEnd)
		}
	}
	for len(l.work) > 0 && l.budget > 0 {
		b := slicex.Pop(&l.work)
		cover(b, l.position[b.First().ID], l.marks(b, stamp).firstEnd)
	}
	return live, ok && l.budget > 0 && l.isAccessedOnlyIn(alloca, live, maxAddressChain)
}

func (l *lifetimes) isAccessedOnlyIn(p *ir.Value, live span, depth int) bool {
	for use := range p.Uses() {
		user := use.User()
		at := l.position[user.ID]
		switch {
		case user.Op == ir.OpPtrAdd && depth > 0 && !l.isAccessedOnlyIn(user, live, depth-1):
			return false
		case (at < live.from || at >= live.to) && user.Op != ir.OpLifetimeEnd && user.Access() != 0:
			return false
		}
	}
	return true
}
