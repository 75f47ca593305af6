package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// largestRotatedHeader is the codeSize that rotation may copy. For size, that is a comparison and its branch.
const largestRotatedHeader, largestRotatedForSize = 8, 2

// rotateLoops moves the test of a loop to its bottom, and guards the loop with
// a copy. That saves a jump on each iteration, and makes the body sure to run, so that
// its loads can be hoisted. It is linear, besides restoring SSA form.
//
//	while (c) { body }   =>   if (c) do { body } while (c)
func rotateLoops(c *body) bool {
	if !c.hasLoops() {
		return false
	}
	loops, values := c.findLoops(), &c.scratch.copies
	values.reset(c.f)
	var slots []*ir.Value
	var chosen []*ir.Loop
	for _, l := range loops.All {
		if shouldRotate(c, loops, l) {
			chosen = append(chosen, l)
		}
	}
	// Outer loops come first, so each new block is outside all the loops that are still to do.
	for _, l := range chosen {
		header := l.Header
		slots = routeOutsideUses(header, slots)
		guard := copyBlock(header, values, 0, 1)
		for i := len(header.Preds) - 1; i >= 0; i-- {
			if !loops.Contains(l, header.Pred(i)) {
				moveEdgeToTwin(header, i, guard)
			}
		}
		c.reshaped = true
	}
	c.promote(slots)
	return len(chosen) > 0
}

func shouldRotate(c *body, loops *ir.Loops, l *ir.Loop) bool {
	header := l.Header
	leaves := func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return !loops.Contains(l, e.Block) })
	}
	if header.Last().Op != ir.OpCondBr || !leaves(header) {
		return false
	}
	for _, e := range header.Preds {
		if loops.Contains(l, e.Block) && leaves(e.Block) {
			return false
		}
	}
	size := 0
	for v := range header.Values() {
		if v.Op != ir.OpPhi {
			size += codeSize(v)
		}
		if !canDuplicate(v) || size > largestRotatedHeader {
			return false
		}
	}
	return !c.forSize() || size <= largestRotatedForSize && startsFromConstants(loops, l)
}

// startsFromConstants reports whether the guard of a rotated loop would fold away.
func startsFromConstants(loops *ir.Loops, l *ir.Loop) bool {
	counter, _ := withConst(l.Header.Last().Arg(0), ir.OpICmp)
	if counter == nil || counter.Op != ir.OpPhi || counter.Block != l.Header {
		return false
	}
	for i, start := range counter.Args() {
		if !loops.Contains(l, l.Header.Pred(i)) && !start.IsWordConst() {
			return false
		}
	}
	return true
}
