package opt

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// replaceLoopIdioms lets a loop skip to its last iteration, if what it carries has a closed form and
// what it writes is a fill or a copy. In any other counted loop it takes out just the fills and copies.
// It is linear, and looks again at a loop whose inner one has gone.
//
//	do { a[i] = 0; s += i; } while (++i < n)   =>   memset(a, 0, n); s += n * (n - 1) / 2
func replaceLoopIdioms(c *body) (changed bool) {
	for range deepestIdiom {
		nest, again := c.loopNest(), false
		if nest == nil {
			break
		}
		a := c.aliases()
		for s := range nest.simpleLoops() {
			if !s.seldomRepeats() && s.alwaysContinues() && s.replaceIdiom(a) {
				again = again || s.Parent != nil
			}
		}
		if changed = changed || nest.changed; !again {
			break
		}
		simplify(c)
		c.settle()
		cleanCFG(c)
		simplify(c)
		c.settle()
		removeDeadCode(c)
	}
	return changed
}

// deepestIdiom is how many nested loops may turn out to be one fill.
const deepestIdiom = 3

// replaceIdiom reports whether the loop has gone.
func (s simpleLoop) replaceIdiom(a *aliases) bool {
	var effects []*ir.Value
	for v := range s.values() {
		if v.HasEffect() && (!v.Op.IsTerminator() || v.IsCall()) && v.Op != ir.OpAssume {
			effects = append(effects, v)
		}
	}
	count, at := s.count(), ir.Before(s.pre.Last())
	if count.uncounted {
		return len(effects) == 0 && len(s.nest.exits(s.Loop)) == 1 && (s.skipBitLoop() || s.dropIdleLoop())
	}
	bulk, rest := s.findBulkWrites(a, effects)
	sole, form := count.sole(), s.closedForm()
	var carried []*ir.Value
	if len(rest) == 0 {
		carried = s.carriedFor(append(s.results(), s.branchesAnd(effects, sole == nil)...))
	}
	skips := len(rest) == 0 && form.hasAll(carried)
	switch {
	case sole != nil && (skips || len(bulk) > 0):
		passes := sole.passes(&at)
		for _, w := range bulk {
			w.emit(&at, at.BinaryInt(ir.OpAdd, at.Resize(ir.OpZExt, passes, ir.I32), 1))
			w.remove()
		}
		if s.nest.changed = true; skips {
			form.skip(carried, passes)
			s.leaveAtOnce()
		}
		return skips
	case sole == nil && skips && !s.nest.forSize():
		// The loop stays for the iteration in which a test fails.
		passes := count.surePasses(&at)
		for _, w := range bulk {
			w.emit(&at, passes)
		}
		form.skip(carried, passes)
		s.latch.MarkRareEdge(1 - s.leave)
		s.nest.changed = true
	}
	return false
}

// results returns the values of the loop that are used after it.
func (s simpleLoop) results() (results []*ir.Value) {
	for v := range s.values() {
		if s.isUsedAfter(v) {
			results = append(results, v)
		}
	}
	return results
}

// branchesAnd returns the instructions that will still act in the last iteration.
// If the loop stays whole, those are its effects and its latch too.
func (s simpleLoop) branchesAnd(effects []*ir.Value, whole bool) (acting []*ir.Value) {
	for v := range s.values() {
		if v.Op == ir.OpAssume || v.Op.IsTerminator() && (whole || v.Block != s.latch) {
			acting = append(acting, v)
		}
	}
	if whole {
		acting = append(acting, effects...)
	}
	return acting
}

// carriedFor returns the phis of the header that some instructions of the loop depend on.
func (s simpleLoop) carriedFor(work []*ir.Value) (phis []*ir.Value) {
	seen := map[*ir.Value]bool{}
	for len(work) > 0 {
		v := slicex.Pop(&work)
		if s.isInvariant(v) || seen[v] {
			continue
		}
		if seen[v], work = true, v.AppendArgs(work); v.Op == ir.OpPhi && v.Block == s.Header {
			phis = append(phis, v)
		}
	}
	return phis
}

// skip starts the loop as if n iterations were over.
func (c *closedForm) skip(phis []*ir.Value, n *ir.Value) {
	values := make([]*ir.Value, len(phis))
	for i, phi := range phis {
		values[i] = c.after(phi, n)
	}
	for i, phi := range phis {
		phi.SetArg(c.entry, values[i])
	}
}

// leaveAtOnce makes the first iteration the last.
func (s simpleLoop) leaveAtOnce() {
	for _, b := range s.Blocks {
		b.Last().Flags &^= ir.LoopHints
	}
	s.latch.JumpTo(s.leave)
	s.nest.reshaped, s.nest.changed = true, true
}

// dropIdleLoop removes a loop that has no effects and no results, where the language promises that it ends.
func (s simpleLoop) dropIdleLoop() bool {
	if !s.nest.mustProgress() || len(s.results()) > 0 {
		return false
	}
	s.leaveAtOnce()
	return true
}
