package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	// largestPeeled is the codeSize that may be copied to rid a loop of a test.
	largestPeeled = 42
	mostPeeled    = 3 // iterations
)

// peelLoops runs the first iterations of a loop in front of it, if a test in the
// loop always has the same answer from then on. It is linear.
//
//	do { if (i > 0) comma(); ... }   =>   ...; do { comma(); ... }
func peelLoops(c *body) bool {
	if c.forSize() || !c.hasLoops() || !slices.ContainsFunc(c.f.Blocks, func(b *ir.Block) bool {
		return isLoopHeader(b) && (settlingPhi(b) >= 0 || earlyIterations(b, func(*ir.Value) bool { return true }) > 0)
	}) {
		return false
	}
	nest := c.loopNest()
	copier := nest.copier()
	c.scratch.simplifier.facts.reset(c.f, nest.dom)
	for _, l := range nest.All {
		pre := nest.preheader(l)
		if pre == nil || !nest.isInnermost(l) || hints(l)&ir.FlagNoUnroll != 0 {
			continue
		}
		size := nest.copySize(l, largestPeeled)
		n := earlyIterations(l.Header, func(test *ir.Value) bool { return nest.choosesWithin(l, test) })
		if n == 0 && size <= largestPeeled && nest.settlesAtOnce(l, pre) {
			n = 1
		}
		if n == 0 || n*size > largestPeeled {
			continue
		}
		copier.routeResults(l)
		entry := copier.detach(l, pre)
		for range n {
			entry = copier.iterate(l, entry, func(*ir.Block) int { return -1 })
		}
		entry.jumpTo(l.Header)
	}
	changed := copier.finish()
	if copier.twins != nil { // so that threading finds the loop without its test
		simplify(c)
		c.settle()
		cleanCFG(c)
	}
	return changed
}

// earlyIterations returns how few iterations decide some comparison of a rising counter with a constant, or 0.
func earlyIterations(header *ir.Block, matters func(test *ir.Value) bool) int {
	for phi := range header.Phis() {
		start, next := risingCounter(phi)
		if start == nil || !next.Arg(1).IsInt(1) || start.Int() < 0 {
			continue
		}
		for u := range phi.Uses() {
			test := u.User()
			x, c := withConst(test, ir.OpICmp)
			if x == nil || c < start.Imm || c-start.Imm > mostPeeled || test.Pred.IsSigned() && !next.Has(ir.FlagNSW) {
				continue
			}
			// The bound itself is early too, if it gets another answer than what is above it.
			n := int(c-start.Imm) + btoi((test.Pred&ir.PredEqual != 0) != (test.Pred&ir.PredGreater != 0))
			if 0 < n && n <= mostPeeled && matters(test) {
				return n
			}
		}
	}
	return 0
}

// choosesWithin reports whether a condition is that of a select, or of a branch between two ways on through l.
func (n *loopNest) choosesWithin(l *ir.Loop, cond *ir.Value) bool {
	v := cond.OnlyUser()
	return v != nil && n.Contains(l, v.Block) && (v.Op == ir.OpSelect ||
		v.Op == ir.OpCondBr && n.Contains(l, v.Block.Succ(0)) && n.Contains(l, v.Block.Succ(1)))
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
	return phi.NumArgs() == 2 && k.boundsOnEdge(phi, entry, 1).umin == 0 && k.boundsOnEdge(phi, 1-entry, 1).umin > 0
}
