package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// largestPeeled is the codeSize that may be copied to rid a loop of a test.
const largestPeeled = 30

// peelLoops runs the first iteration of a loop in front of it, if the loop tests a
// variable that is constant from then on. It is linear.
//
//	do { if (!first) comma(); first = false; ... }   =>   ...; do { comma(); ... }
func peelLoops(c *body) bool {
	if c.forSize() || !c.hasLoops() || !slices.ContainsFunc(c.f.Blocks, func(b *ir.Block) bool {
		return isLoopHeader(b) && settlingPhi(b) >= 0
	}) {
		return false
	}
	nest := c.loopNest()
	copier := nest.copier()
	for _, l := range nest.All {
		pre := nest.preheader(l)
		if pre == nil || !nest.isInnermost(l) || nest.copySize(l, largestPeeled) > largestPeeled ||
			hints(l)&ir.FlagNoUnroll != 0 || !nest.settlesAtOnce(l, pre) {
			continue
		}
		copier.routeResults(l)
		copier.iterate(l, copier.detach(l, pre), func(*ir.Block) int { return -1 }).jumpTo(l.Header)
	}
	changed := copier.finish()
	if copier.twins != nil { // so that threading finds the loop without its test
		simplify(c)
		c.settle()
		cleanCFG(c)
	}
	return changed
}

// settlingPhi returns the index of a tested phi of a header to which the loop gives one constant only, or -1.
func settlingPhi(header *ir.Block) int {
	for i, phi := 0, header.First(); phi.Op == ir.OpPhi; i, phi = i+1, phi.Next() {
		var in inputs
		for k, from := range header.Preds {
			if from.Block.ID >= header.ID {
				in.add(phi.Arg(k), phi, inputDepth)
			}
		}
		if in.only != nil && !in.several && in.only.IsWordConst() && isTested(phi) {
			return i
		}
	}
	return -1
}

func isTested(x *ir.Value) bool {
	for u := range x.Uses() {
		if v := u.User(); v.Op == ir.OpCondBr || v.Op == ir.OpSelect && u.Index() == 0 ||
			v.Op == ir.OpICmp && v.Arg(1).IsConstant() {
			return true
		}
	}
	return false
}

// settlesAtOnce tells a flag that the first iteration sets from one that any may set.
func (n *loopNest) settlesAtOnce(l *ir.Loop, pre *ir.Block) bool {
	i := settlingPhi(l.Header)
	if i < 0 {
		return false
	}
	if n.isNonzeroOnReturn(l, pre, i) {
		return true
	}
	r := n.rehearse(l, pre)
	if r == nil {
		return false
	}
	before := r.entry[i]
	return r.iterate() && r.entry[i].number != nil && r.entry[i] != before
}

// isNonzeroOnReturn reports whether phi i of the header is like the guard of a static variable: set if it was not.
func (n *loopNest) isNonzeroOnReturn(l *ir.Loop, pre *ir.Block, i int) bool {
	phi, k, entry := l.Header.First(), &n.scratch.simplifier.facts, pre.Succs[0].Index
	for range i {
		phi = phi.Next()
	}
	k.reset(n.f, n.dom)
	return phi.NumArgs() == 2 && k.boundsOnEdge(phi, entry, 1).umin == 0 && k.boundsOnEdge(phi, 1-entry, 1).umin > 0
}
