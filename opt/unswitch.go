package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// Engines predict an invariant branch well, so a second loop pays only where the branch is much of an iteration
// or keeps it from being vectorized. These bound the codeSize that it may add.
const (
	mostUnswitchedGrowth       = 8
	mostUnswitchedGrowthInSIMD = 30
	largestUnswitched          = 200 // the loop itself, to keep the pass quick
	unswitchRounds             = 3
)

// unswitchLoops asks a question whose answer a loop cannot change once, in front of
// it, and makes a loop for each answer. Each round is linear.
//
//	do { if (c) a(); else b(); } while (d)   =>   if (c) do a(); while (d); else do b(); while (d);
func unswitchLoops(c *body) (changed bool) {
	for range unswitchRounds {
		nest := c.loopNest()
		if nest == nil {
			break
		}
		copier, changedInside := nest.copier(), map[*ir.Loop]bool{}
		for _, l := range slices.Backward(nest.All) {
			if changedInside[l] || len(nest.Within(l)) <= mostInnerLoops && copier.unswitch(l) {
				changedInside[l.Parent] = true
			}
		}
		if changed = copier.finish() || changed; len(changedInside) == 0 {
			break
		}
	}
	return changed
}

func (c *loopCopier) unswitch(l *ir.Loop) bool {
	pre := c.preheader(l)
	for _, b := range l.Blocks {
		if b.Last().Op != ir.OpCondBr || pre == nil {
			continue
		}
		cond := c.invariantPart(l, b.Last().Arg(0))
		if cond == nil {
			continue
		}
		size := c.copySize(l, largestUnswitched)
		if size > largestUnswitched {
			return false
		}
		var sizes [2]int
		repeats := true
		for answer := range sizes {
			var again bool
			sizes[answer], again = c.versionSize(l, decidedBy(cond, answer == 1))
			repeats = repeats && again
		}
		limit := mostUnswitchedGrowth
		if c.forSize() || b.IsRareEdge(0) && repeats || b.IsRareEdge(1) && repeats {
			limit = 0
		} else if repeats && c.isInnermost(l) && c.m.Features.Has(feature.SIMD128) {
			limit = mostUnswitchedGrowthInSIMD
		}
		if sizes[0]+sizes[1]-size <= limit {
			c.version(l, pre, b, cond, sizes[1] < sizes[0])
			return true
		}
	}
	return false
}

// invariantPart returns the condition, or a side of it, that does not change in l. It may be a comparison inside l.
func (n *loopNest) invariantPart(l *ir.Loop, cond *ir.Value) *ir.Value {
	_, x, y := asLogic(cond)
	for _, part := range [...]*ir.Value{cond, x, y} {
		if part != nil && !part.IsConstant() && (n.isInvariant(l, part) ||
			part.Op == ir.OpICmp && n.isInvariant(l, part.Arg(0)) && n.isInvariant(l, part.Arg(1))) {
			return part
		}
	}
	return nil
}

// decidedBy returns which successor each block takes once a condition has an answer.
func decidedBy(cond *ir.Value, answer bool) func(*ir.Block) int {
	return func(b *ir.Block) int {
		if b.Last().Op != ir.OpCondBr {
			return -1
		}
		asked := b.Last().Arg(0)
		op, x, y := asLogic(asked)
		switch {
		case asked != cond && (x != cond && y != cond || (op == ir.OpOr) != answer):
			return -1
		case answer:
			return 0
		}
		return 1
	}
}

// versionSize also reports whether that version is still a loop.
func (n *loopNest) versionSize(l *ir.Loop, taken func(*ir.Block) int) (size int, repeats bool) {
	for _, b := range n.reachedBlocks(l, taken) {
		for v := b.FirstNonPhi(); v != nil; v = v.Next() {
			if v != b.Last() || taken(b) < 0 {
				size += codeSize(v)
			}
		}
		for i, e := range b.Succs {
			repeats = repeats || e.Block == l.Header && (taken(b) < 0 || taken(b) == i)
		}
	}
	return size, repeats
}

// version makes a copy of l for one answer, and leaves l to the other.
func (c *loopCopier) version(l *ir.Loop, pre, asking *ir.Block, cond *ir.Value, copied bool) {
	if !c.isInvariant(l, cond) {
		cond.MoveBefore(pre.Last())
	}
	question, at := cond, ir.Before(pre.Last())
	if !isAskedAtOnce(l, asking, cond) { // it may be poison where the loop does not ask
		question = at.Emit(ir.OpFreeze, ir.I1, cond)
	}
	c.routeResults(l)
	entry, header := c.detach(l, pre), newHeader(l)
	end := c.iterate(l, header, decidedBy(cond, copied))
	end.jumpTo(header.block)
	for b := range c.blocks(l) {
		if taken := decidedBy(cond, !copied)(b); taken >= 0 {
			b.JumpTo(taken)
		}
		substitute(b, cond, c.f.Bool(!copied))
		if twin := c.twins[b]; twin != nil {
			substitute(twin, cond, c.f.Bool(copied))
		}
	}
	at = ir.AtEnd(pre)
	if at.Pos = asking.Last().Pos; copied {
		at.CondBr(question, header.block, l.Header)
	} else {
		at.CondBr(question, l.Header, header.block)
	}
	entry.supply(header.block)
	entry.supply(l.Header)
}

func substitute(b *ir.Block, old, constant *ir.Value) {
	for v := b.FirstNonPhi(); v != nil; v = v.Next() {
		for i, x := range v.Args() {
			if x == old {
				v.SetArg(i, constant)
			}
		}
	}
}

func isAskedAtOnce(l *ir.Loop, asking *ir.Block, cond *ir.Value) bool {
	for v := range asking.Values() {
		if !v.AlwaysContinues() {
			return false
		}
	}
	return asking == l.Header && asking.Last().Arg(0) == cond
}
