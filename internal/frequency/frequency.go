// Package frequency guesses how often the blocks of a function run, from its loops,
// its branch hints and its paths that never return.
package frequency

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	// rareEdge is the chance of an edge that is hinted to be rare, unwinds or leads to no return.
	rareEdge = 1.0 / 10000
	// Plain branches do not take a chance below leastPlain, nor that of entering a loop below leastLoop:
	// a long function gets past most of its guards.
	leastPlain, leastLoop = 1.0 / 32, 1.0 / 4
	// tripsPerLoop is low for a loop, and only deepestLoop of them count, because deep nests are as often slow paths.
	tripsPerLoop, deepestLoop = 4, 2
	// leastCase keeps the arms of a wide switch from counting as rare: an interpreter is nothing else.
	leastCase = 1.0 / 4
)

// An Estimate is the guess for one function. The zero value is ready for Compute.
type Estimate struct {
	loops  *ir.Loops
	chance []float32 // by block: that it runs in a call, or in one iteration of each loop around it
	doomed []bool
}

// Runs returns how often b runs in one call. A block that is newer than the estimate runs once.
func (e *Estimate) Runs(b *ir.Block) float32 {
	if int(b.ID) >= len(e.chance) {
		return 1
	}
	runs := e.chance[b.ID]
	for range min(e.loops.Depth(b), deepestLoop) {
		runs *= tripsPerLoop
	}
	return runs
}

// IsRare reports whether every way to b is hinted to be rare, unwinds or leads to no return.
func (e *Estimate) IsRare(b *ir.Block) bool {
	return int(b.ID) < len(e.chance) && e.chance[b.ID] < leastPlain*leastCase
}

// Compute estimates f, whose blocks must be sorted, in linear time. It reuses the memory of e, and returns e.
func (e *Estimate) Compute(f *ir.Function, dom *ir.DomTree, loops *ir.Loops) *Estimate {
	e.loops = loops
	e.findDoomed(f)
	e.chance = append(e.chance[:0], make([]float32, len(f.Blocks))...)
	e.chance[0] = 1
	for _, b := range f.Blocks {
		chance := &e.chance[b.ID]
		if parent := dom.Parent(b); parent != nil {
			*chance = min(*chance, e.chance[outside(parent, b, loops).ID])
		}
		if l := loops.Of(b); !e.IsRare(b) && l != nil && l.Header == b {
			*chance = max(*chance, leastLoop)
		} else if !e.IsRare(b) {
			*chance = max(*chance, leastPlain)
		}
		for i, to := range b.Succs {
			if to.Block.ID > b.ID {
				e.chance[to.Block.ID] += e.edgeChance(b, i, loops)
			}
		}
	}
	return e
}

// findDoomed marks the blocks from which every path ends in unreachable or unwinds, without a loop on the way.
func (e *Estimate) findDoomed(f *ir.Function) {
	e.doomed = append(e.doomed[:0], make([]bool, len(f.Blocks))...)
	for _, b := range slices.Backward(f.Blocks) {
		e.doomed[b.ID] = b.Last().Op != ir.OpRet && !slices.ContainsFunc(b.Succs, func(to ir.Edge) bool {
			return !e.doomed[to.Block.ID]
		})
	}
}

// outside returns from, or the header of its loop if the way from it to b leaves that loop.
func outside(from, b *ir.Block, loops *ir.Loops) *ir.Block {
	if l := loops.Of(from); l != nil && !loops.Contains(l, b) {
		return l.Header
	}
	return from
}

func (e *Estimate) isRareEdge(b *ir.Block, i int) bool {
	return b.IsRareEdge(i) || e.doomed[b.Succ(i).ID] && !e.doomed[b.ID] || b.Last().Op == ir.OpInvoke && i == 1
}

func (e *Estimate) edgeChance(b *ir.Block, i int, loops *ir.Loops) float32 {
	own, l := e.chance[b.ID], loops.Of(b)
	leaves := func(i int) bool { return l != nil && !loops.Contains(l, b.Succ(i)) }
	switch n := len(b.Succs); {
	case leaves(i) && !e.doomed[b.Succ(i).ID]: // sooner or later, however unlikely on one iteration
		return e.chance[l.Header.ID]
	case e.isRareEdge(b, i):
		return own * rareEdge
	case n == 2 && (e.isRareEdge(b, 1-i) || leaves(1-i)):
		return own
	default:
		return own * max(1/float32(n), leastCase)
	}
}
