package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A memoryIndex lists the instructions of a function that touch memory, so that
// searches can skip the others.
type memoryIndex struct {
	*aliases
	events  []event
	starts  []int // block i has events[starts[i]:starts[i+1]]
	sorted  int32 // the number of blocks when the index was made
	visited []int32
	search  int32
	work    []*ir.Block
	// By base, see location.footprint.
	touched, repeated table[uint64]
}

type event struct {
	v  *ir.Value
	at location // of a load, store, copy or fill
	// forwarded marks a load that stays only to lend its value, which comes from elsewhere, to later ones.
	forwarded bool
}

// searchBudget limits one search, in events and blocks together.
const searchBudget = 200

func isPlainAccess(v *ir.Value) bool {
	return v.Op == ir.OpLoad || v.Op == ir.OpStore || isMemIntrinsic(v)
}

func (c *body) indexMemory() *memoryIndex {
	c.settle()
	m := &c.scratch.memory
	m.touched.reset(c.f)
	if c.indexedFor != 0 && c.indexedFor == c.passCount {
		c.indexedFor = 0
		return m
	}
	m.aliases, m.events, m.starts = c.aliases(), m.events[:0], m.starts[:0]
	m.visited, m.search, m.sorted = slicex.Zeroed(m.visited, c.f.NumBlocks()), 0, int32(c.f.NumBlocks())
	for _, b := range c.f.Blocks {
		m.starts = append(m.starts, len(m.events))
		for v := range b.Values() {
			if v.IsCall() || v.Access() != 0 {
				m.events = slicex.Extended(m.events)
				m.events[len(m.events)-1].v = v
			}
		}
	}
	m.starts = append(m.starts, len(m.events))
	return m
}

// finish returns what a pass reports. If it has changed nothing, the next pass can use the same index.
func (m *memoryIndex) finish(changed bool) bool {
	if !changed && !m.reshaped {
		m.indexedFor = m.passCount + 1
	}
	return changed
}

func (m *memoryIndex) span(b *ir.Block) (first, end int) { return m.starts[b.ID], m.starts[b.ID+1] }

// splitEdge puts a block on an edge, given as its source. The index has no events for it.
func (m *memoryIndex) splitEdge(from ir.Edge) *ir.Block {
	m.starts, m.visited = append(m.starts, len(m.events)), append(m.visited, 0)
	return from.Block.SplitEdge(from.Index)
}

// place returns what a plain access touches. It follows the replacement of pointers.
func (m *memoryIndex) place(e *event) *location {
	if e.at.base == nil || e.at.base.Op == ir.OpInvalid || e.at.root.Op == ir.OpInvalid {
		m.locate(e)
	}
	return &e.at
}

// locate is e.at = accessed(e.v), without the copies that would take most of its time.
func (m *memoryIndex) locate(e *event) {
	l := &e.at
	l.base, l.offset = splitOffset(m.f, e.v.Arg(0))
	l.root, l.size = rootOf(m.f, l.base), accessSize(e.v)
	l.tag, _ = e.v.Aux.(*ir.AccessTag)
}

// effectOf is aliases.effect for an event, which may have been removed.
func (m *memoryIndex) effectOf(e *event, l *location, asked ir.Access) ir.Access {
	var own ir.Access
	switch e.v.Op {
	case ir.OpInvalid:
	case ir.OpLoad:
		own = ir.Reads
	case ir.OpStore:
		own = ir.Writes
	default:
		return m.effect(e.v, *l, asked)
	}
	if own&asked != 0 && m.mayMeet(m.place(e), l) {
		return own
	}
	return 0
}

// footprint has a bit for each word that l touches, modulo 64. It makes the
// search for an earlier access unnecessary where there can be none.
func (l *location) footprint() uint64 {
	if l.size > 64 {
		return ^uint64(0)
	}
	first, last := l.offset>>2, (l.end()-1)>>2
	return bits.RotateLeft64(lowBits(int(last-first+1)), int(first&63))
}

func (m *memoryIndex) beginSearch() {
	m.Pool.Interrupt()
	m.search, m.work = m.search+1, m.work[:0]
}

func (m *memoryIndex) enqueue(edges []ir.Edge) {
	for _, e := range edges {
		if m.visited[e.Block.ID] != m.search {
			m.visited[e.Block.ID], m.work = m.search, append(m.work, e.Block)
		}
	}
}

// isDeadAfter reports whether nothing can read what l holds just after event i of b.
func (m *memoryIndex) isDeadAfter(b *ir.Block, i int, l *location) bool {
	o := m.f.ObjectOf(l.root)
	m.beginSearch()
	for budget := searchBudget; ; budget-- {
		_, end := m.span(b)
		for i++; i < end; i, budget = i+1, budget-1 {
			e := &m.events[i]
			if m.isFreeOf(e.v, l.root) {
				break
			}
			if budget < 0 || m.effectOf(e, l, ir.Reads) != 0 ||
				!o.Temporary && e.v.Block != nil && !e.v.AlwaysContinues() {
				return false
			}
			if m.overwrites(e, l, o) {
				break
			}
		}
		if i == end {
			if len(b.Succs) == 0 && !o.Temporary || budget < len(b.Succs) {
				return false
			}
			m.enqueue(b.Succs)
		}
		if len(m.work) == 0 {
			return true
		}
		// On another iteration of a loop, the base or what it is computed from would be another value.
		if b = slicex.Pop(&m.work); l.base.Block != nil && b.ID <= l.base.Block.ID {
			return false
		}
		i = m.starts[b.ID] - 1
	}
}

// overwrites reports whether e is sure to end the life of all that l holds. The object of l is o.
func (m *memoryIndex) overwrites(e *event, l *location, o ir.Object) bool {
	switch {
	case isLifetimeMarker(e.v):
		return e.v.Arg(0) == l.root
	case e.v.Op != ir.OpStore && !isMemIntrinsic(e.v):
		return false
	}
	written := m.place(e)
	return written.covers(*l) || o.Whole && written.covers(location{base: l.root, size: o.Size})
}
