package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A loopCopier copies iterations of loops that are not inside each other. The pass ends with finish.
type loopCopier struct {
	*loopNest
	copies *table[*ir.Value]
	twins  map[*ir.Block]*ir.Block
	slots  []*ir.Value
}

func (n *loopNest) copier() *loopCopier {
	n.scratch.copies.reset(n.f)
	return &loopCopier{loopNest: n, copies: &n.scratch.copies}
}

// finish restores SSA form, and reports whether anything has changed.
func (c *loopCopier) finish() bool {
	c.promote(c.slots)
	return c.changed
}

// sortedBlocks returns the blocks of l and of the loops inside it, each definition before its uses.
func (n *loopNest) sortedBlocks(l *ir.Loop) []*ir.Block {
	return slices.SortedFunc(n.blocks(l), func(a, b *ir.Block) int { return cmp.Compare(a.ID, b.ID) })
}

// cannotCopy is the size of a loop that has something that must stay one of its kind.
const cannotCopy = 1 << 20

// copySize returns the codeSize of l without its phis, or some number above limit.
func (n *loopNest) copySize(l *ir.Loop, limit int) (size int) {
	for b := range n.blocks(l) {
		for v := range b.Values() {
			if !canDuplicate(v) || size > limit {
				return cannotCopy
			}
			if v.Op != ir.OpPhi || b != l.Header {
				size += codeSize(v)
			}
		}
	}
	return size
}

// routeResults must come before copies of l that can leave it.
func (c *loopCopier) routeResults(l *ir.Loop) {
	for b := range c.blocks(l) {
		c.slots = routeUses(b, c.slots, func(user *ir.Block) bool { return !c.Contains(l, user) })
	}
}

// A loopEntry is a place from which a loop or a copy of it is entered: an unfinished
// block, and the values there for the phis of the header.
type loopEntry struct {
	block  *ir.Block
	values []*ir.Value
}

// detach opens the end of the preheader of l.
func (c *loopCopier) detach(l *ir.Loop, pre *ir.Block) loopEntry {
	e := loopEntry{block: pre}
	for phi := range l.Header.Phis() {
		e.values = append(e.values, phi.Arg(pre.Succs[0].Index))
	}
	pre.KeepSuccs()
	pre.Last().Remove()
	c.reshaped, c.changed = true, true
	return e
}

// supply gives the values to the phis of a header that the block has just got an edge to.
func (e loopEntry) supply(header *ir.Block) {
	values := e.values
	for phi := range header.Phis() {
		phi.AddArg(values[0])
		values = values[1:]
	}
}

func (e loopEntry) jumpTo(header *ir.Block) {
	at := ir.AtEnd(e.block)
	at.Br(header)
	e.supply(header)
}

// newHeader returns a block with no predecessors and phis like those of l.
func newHeader(l *ir.Loop) loopEntry {
	e := loopEntry{block: l.Header.Func.NewBlock()}
	at := ir.AtEnd(e.block)
	for phi := range l.Header.Phis() {
		e.values = append(e.values, at.Emit(ir.OpPhi, phi.Type))
	}
	return e
}

// translate returns what stands for x in the latest copy of l.
func (c *loopCopier) translate(l *ir.Loop, x *ir.Value) *ir.Value {
	if c.isInvariant(l, x) {
		return x
	}
	return c.copies.get(x)
}

// iterate continues from an entry with a copy of one iteration of l, and returns where that would go round.
// For each block, taken gives the one successor that its copy has, or -1 for all of them.
func (c *loopCopier) iterate(l *ir.Loop, from loopEntry, taken func(*ir.Block) int) loopEntry {
	translate := func(x *ir.Value) *ir.Value { return c.translate(l, x) }
	end := newHeader(l)
	c.twins = map[*ir.Block]*ir.Block{}
	blocks := c.reachedBlocks(l, taken)
	for _, b := range blocks {
		if c.twins[b] = from.block; b != l.Header {
			c.twins[b] = c.f.NewBlock()
		}
		at := ir.AtEnd(c.twins[b])
		for v := range b.Values() {
			switch {
			case v.Op == ir.OpPhi && b == l.Header:
				c.copies.set(v, from.values[0])
				from.values = from.values[1:]
			case v == b.Last() && taken(b) >= 0:
				at.Pos = v.Pos
				at.Emit(ir.OpBr, ir.Void)
			default:
				c.copies.set(v, cloneWith(&at, v, translate))
			}
		}
	}
	for _, b := range blocks {
		for i, e := range b.Succs {
			to := e.Block
			if to == l.Header {
				to = end.block
			} else if c.Contains(l, to) {
				to = c.twins[to]
			}
			if taken(b) < 0 || taken(b) == i {
				c.twins[b].AddEdge(to)
				twin := to.First()
				for phi := range e.Block.Phis() {
					twin.AddArg(translate(phi.Arg(e.Index)))
					twin = twin.Next()
				}
			}
		}
	}
	for i := 0; len(end.block.Preds) == 1 && i < len(end.values); i++ {
		phi := end.values[i]
		end.values[i] = phi.Arg(0)
		phi.Remove()
	}
	return end
}

// reachedBlocks returns the sorted blocks that an iteration can reach.
func (n *loopNest) reachedBlocks(l *ir.Loop, taken func(*ir.Block) int) []*ir.Block {
	reached := map[*ir.Block]bool{l.Header: true}
	for work := []*ir.Block{l.Header}; len(work) > 0; work = work[1:] {
		only := taken(work[0])
		for i, e := range work[0].Succs {
			if (only < 0 || only == i) && !reached[e.Block] && n.Contains(l, e.Block) {
				reached[e.Block], work = true, append(work, e.Block)
			}
		}
	}
	return slices.DeleteFunc(n.sortedBlocks(l), func(b *ir.Block) bool { return !reached[b] })
}
