package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A loop is unrolled whole if what remains of all its iterations has at most this codeSize.
const (
	largestUnrolled        = 80
	largestUnrolledForSize = 8
	// largestUnrolledOverLocal holds where the counter indexes a small local array, which may then go in registers.
	largestUnrolledOverLocal = 300
	smallLocalBytes          = 256
	largestUnrolledByHint    = 2000

	// A loop with more iterations is unrolled only if next to nothing remains of it, or by a hint.
	mostUnrolledIterations = 16
	mostFoldedIterations   = 64
)

// unrollLoops replaces a loop that constants end after a few iterations by that many copies
// of its body. Indexes become constants, and local arrays registers. It is linear in what it makes.
//
//	for (i = 0; i < 2; i++) s += a[i];   =>   s += a[0]; s += a[1];
func unrollLoops(c *body) bool {
	changed, deep := unrollInnermost(c)
	if deep { // the pass runs twice, which is enough for two loops in each other
		simplify(c)
		c.settle()
		cleanCFG(c)
		unrollInnermost(c)
	}
	return changed
}

// unrollInnermost also reports whether it has unrolled a loop that was inside two others.
func unrollInnermost(c *body) (changed, deep bool) {
	nest := c.loopNest()
	if nest == nil {
		return false, false
	}
	copier, changedInside := nest.copier(), map[*ir.Loop]bool{}
	for _, l := range slices.Backward(nest.All) {
		if pre := nest.preheader(l); !changedInside[l] && pre != nil && len(nest.Within(l)) <= mostInnerLoops {
			if r := nest.rehearse(l, pre); r != nil && r.endsSoonEnough() {
				copier.unroll(l, pre, r.taken)
				changedInside[l], deep = true, deep || l.Parent != nil && l.Parent.Parent != nil
			}
		}
		if changedInside[l] {
			changedInside[l.Parent] = true
		}
	}
	return copier.finish(), deep
}

func (c *loopCopier) unroll(l *ir.Loop, pre *ir.Block, iterations []map[*ir.Block]int) {
	c.routeResults(l)
	for _, b := range l.Blocks {
		b.Last().Flags &^= ir.LoopHints
	}
	entry := c.detach(l, pre)
	for _, decided := range iterations {
		entry = c.iterate(l, entry, func(b *ir.Block) int {
			if taken, ok := decided[b]; ok {
				return taken
			}
			return -1
		})
	}
	at := ir.AtEnd(entry.block)
	at.Emit(ir.OpUnreachable, ir.Void)
}

// endsSoonEnough runs the rehearsal, and reports whether the loop is worth unrolling.
func (r *rehearsal) endsSoonEnough() bool {
	asked := hints(r.loop)
	if asked&ir.FlagNoUnroll != 0 || r.copySize(r.loop, largestUnrolledOverLocal) > largestUnrolledOverLocal {
		return false
	}
	limit, mostTrips, insists := largestUnrolledOverLocal, mostFoldedIterations, asked&ir.FlagUnrollFully != 0
	if insists {
		limit, mostTrips = largestUnrolledByHint, largestUnrolledByHint/4
	}
	for r.iterate() {
		long := len(r.taken) >= mostUnrolledIterations && r.size > largestUnrolledForSize && !insists
		if !r.decidesExit || r.size > limit || len(r.taken) == mostTrips || long {
			return false
		}
	}
	if len(r.taken) == 1 || insists || r.size <= largestUnrolledForSize {
		return true
	}
	return !r.forSize() && (r.size <= largestUnrolled || r.indexesLocal && r.size <= limit) &&
		asChecksum(r.loop.Header) == nil
}
