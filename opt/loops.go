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
	dom     *ir.DomTree
	changed bool // what the pass reports; new preheaders do not count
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
	n := &loopNest{body: c, Loops: c.findLoops(), dom: c.dominators()}
	for _, l := range n.All {
		if n.preheader(l) == nil && l.Header.FirstNonPhi().Op != ir.OpLandingPad {
			n.addPreheader(l)
		}
	}
	if n.reshaped {
		n.Loops, n.dom = c.findLoops(), c.dominators()
	}
	return n
}

// findLoops keeps its result for as long as the dominators.
func (c *body) findLoops() *ir.Loops {
	if c.settle(); c.domTree == nil || c.loops == nil {
		dom := c.dominators()
		c.loops = c.f.FindLoops(dom)
	}
	return c.loops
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
	n.reshaped, n.scaffolded = true, true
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

// isPlain reports whether an iteration has no cycles of its own. One with several entries is in no loop of the nest.
func (n *loopNest) isPlain(l *ir.Loop) bool {
	return n.isInnermost(l) && !slices.ContainsFunc(l.Blocks[1:], isLoopHeader)
}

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
// The analyses of progression.go, induction.go and dependence.go are of such loops.
type simpleLoop struct {
	*ir.Loop
	nest        *loopNest
	f           *ir.Function
	pre, latch  *ir.Block
	entry, back int // among the header's predecessors
	leave       int // among the latch's successors
}

// simpleLoops iterates over the simple loops, outer ones first.
func (n *loopNest) simpleLoops() iter.Seq[simpleLoop] {
	return func(yield func(simpleLoop) bool) {
		for _, l := range n.All {
			if s, ok := n.asSimple(l); ok && len(n.Within(l)) <= mostInnerLoops && !yield(s) {
				return
			}
		}
	}
}

func (n *loopNest) asSimple(l *ir.Loop) (s simpleLoop, ok bool) {
	s = simpleLoop{Loop: l, nest: n, f: n.f, pre: n.preheader(l)}
	if s.pre == nil || len(l.Header.Preds) != 2 {
		return s, false
	}
	if s.back = 1; l.Header.Pred(1) == s.pre {
		s.entry, s.back = 1, 0
	}
	s.latch, s.leave = l.Header.Pred(s.back), 1-l.Header.Preds[s.back].Index
	return s, s.latch.Last().Op == ir.OpCondBr && !n.Contains(l, s.latch.Succ(s.leave)) && n.Of(s.latch) == l
}

func (s simpleLoop) seldomRepeats() bool { return s.latch.IsRareEdge(1 - s.leave) }

func (s simpleLoop) isInvariant(v *ir.Value) bool {
	return s.Loop == nil || s.nest.isInvariant(s.Loop, v)
}

func (s simpleLoop) isPlain() bool { return s.nest.isPlain(s.Loop) }

// runsEachIteration reports whether every iteration that is followed by another passes b.
func (s simpleLoop) runsEachIteration(b *ir.Block) bool {
	return s.nest.Of(b) == s.Loop && s.nest.dom.Dominates(b, s.latch)
}

// values iterates over the instructions of the loop, but not those of inner loops.
func (s simpleLoop) values() iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		for _, b := range s.Blocks {
			for v := range b.Values() {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// alwaysContinues reports whether each iteration is sure to reach the latch or an exit.
func (s simpleLoop) alwaysContinues() bool {
	for v := range s.values() {
		if !v.AlwaysContinues() {
			return false
		}
	}
	return s.isPlain()
}

func (s simpleLoop) isUsedAfter(v *ir.Value) bool {
	for u := range v.Uses() {
		if s.isInvariant(u.User()) {
			return true
		}
	}
	return false
}

// hints returns what the source asks of l.
func hints(l *ir.Loop) (all ir.Flags) {
	for _, b := range l.Blocks {
		all |= b.Last().Flags & ir.LoopHints
	}
	return all
}

// passHints keeps the hints of a branch that is about to go.
func passHints(from, to *ir.Block) {
	if branch := to.Last(); branch.Op == ir.OpBr || branch.Op == ir.OpCondBr {
		branch.Flags |= from.Last().Flags & ir.LoopHints
	}
}
