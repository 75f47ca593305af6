package opt

import (
	"iter"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A loopNest is a function's loops, each entered through a preheader: a block that only jumps to the header.
type loopNest struct {
	*body
	*ir.Loops
	dom *ir.DomTree
	// changed is what the pass reports. New preheaders count, so that cleanCFG looks again.
	changed bool
}

// hasLoops also counts cycles with several entries.
func (c *body) hasLoops() bool {
	c.settle()
	return slices.ContainsFunc(c.f.Blocks, isLoopHeader)
}

// isLoopHeader reports whether an edge leads back to b. The blocks must be sorted.
func isLoopHeader(b *ir.Block) bool {
	for _, e := range b.Preds {
		if e.Block.ID >= b.ID {
			return true
		}
	}
	return false
}

// loopNest adds the missing preheaders, which cleanCFG removes again if they stay empty.
// It returns nil if there are no loops.
func (c *body) loopNest() *loopNest {
	if !c.hasLoops() {
		return nil
	}
	n := &loopNest{body: c, dom: c.dominators()}
	n.Loops = c.f.FindLoops(n.dom)
	for _, l := range n.All {
		if n.preheader(l) == nil && l.Header.FirstNonPhi().Op != ir.OpLandingPad {
			n.addPreheader(l)
		}
	}
	if n.changed {
		n.dom = c.dominators()
		n.Loops = c.f.FindLoops(n.dom)
	}
	return n
}

// preheader returns nil only for a loop that is entered by unwinding.
func (n *loopNest) preheader(l *ir.Loop) (only *ir.Block) {
	for _, e := range l.Header.Preds {
		if n.Contains(l, e.Block) {
			continue
		}
		if only != nil || len(e.Block.Succs) > 1 {
			return nil
		}
		only = e.Block
	}
	return only
}

func (n *loopNest) addPreheader(l *ir.Loop) {
	header, pre := l.Header, n.f.NewBlock()
	at := ir.AtEnd(pre)
	at.Pos = header.Last().Pos
	var twins []*ir.Value
	for phi := range header.Phis() {
		twins = append(twins, at.Emit(ir.OpPhi, phi.Type))
	}
	for i := len(header.Preds) - 1; i >= 0; i-- {
		if !n.Contains(l, header.Pred(i)) {
			moveEdgeToTwin(header, i, pre)
		}
	}
	at.Br(header)
	for phi := range header.Phis() {
		twin := twins[0]
		if phi.AddArg(twin); len(pre.Preds) == 1 {
			twin.Replace(twin.Arg(0))
		}
		twins = twins[1:]
	}
	n.reshaped, n.changed = true, true
}

// moveEdgeToTwin sends incoming edge i of b to a block that starts with the same phis.
func moveEdgeToTwin(b *ir.Block, i int, twin *ir.Block) {
	next := twin.First()
	for phi := range b.Phis() {
		next.AddArg(phi.Arg(i))
		next = next.Next()
	}
	b.Pred(i).Redirect(b.Preds[i].Index, twin)
}

func (n *loopNest) isInnermost(l *ir.Loop) bool { return len(n.Within(l)) == 1 }

func (n *loopNest) isInvariant(l *ir.Loop, v *ir.Value) bool {
	return v.Block == nil || !n.Contains(l, v.Block)
}

// blocks iterates over the blocks of l and of the loops inside it.
func (n *loopNest) blocks(l *ir.Loop) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		for _, inner := range n.Within(l) {
			for _, b := range inner.Blocks {
				if !yield(b) {
					return
				}
			}
		}
	}
}

// exits returns the edges that leave l, each as its block and the index among its successors.
func (n *loopNest) exits(l *ir.Loop) (exits []ir.Edge) {
	for b := range n.blocks(l) {
		for i, e := range b.Succs {
			if !n.Contains(l, e.Block) {
				exits = append(exits, ir.Edge{Block: b, Index: i})
			}
		}
	}
	return exits
}

// A simpleLoop has a preheader and one latch, which decides whether to go round again.
type simpleLoop struct {
	*ir.Loop
	pre, latch  *ir.Block
	entry, back int // among the header's predecessors
	exit        int // among the latch's successors
}

func (n *loopNest) asSimple(l *ir.Loop) (s simpleLoop, ok bool) {
	s = simpleLoop{Loop: l, pre: n.preheader(l)}
	if s.pre == nil || len(l.Header.Preds) != 2 {
		return s, false
	}
	if s.back = 1; l.Header.Pred(1) == s.pre {
		s.entry, s.back = 1, 0
	}
	s.latch, s.exit = l.Header.Pred(s.back), 1-l.Header.Preds[s.back].Index
	return s, s.latch.Last().Op == ir.OpCondBr && !n.Contains(l, s.latch.Succ(s.exit))
}

func (s simpleLoop) seldomRepeats() bool { return s.latch.IsRareEdge(1 - s.exit) }
