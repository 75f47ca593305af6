package opt

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/internal/frequency"
	"github.com/irwasm/irwasm/ir"
)

// How much larger, in codeSize, one inlined call may make its caller. Over 22 programs, each 4% of
// size that these limits allow saves about 1% of the work, and they spend what there is to spare against LLVM.
const (
	// For a call that runs once. The limit follows the square root of how often it does, from least to most.
	// The heat of the caller then scales it.
	usualGrowth, hintedGrowth = 32, 44
	leastGrowth, mostGrowth   = 6, 64
	// growthPerLocal is added for each alloca that only calls keep in memory. Even a rare one slows all its accesses.
	growthPerLocal = 14
	growthForSize  = 0
	// fewCalls is how many a callee may have for a caller with little heat to treat it as usual.
	fewCalls = 3
	// rarestInlined is how seldom a call runs on a path that is hinted to be rare, unwinds or never returns.
	rarestInlined = 1.0 / 128
	// dearestCopy bounds what a byval copy counts for, at one for each word: a longer one is a single memcpy.
	dearestCopy = 16

	// largestCaller keeps engines' register allocators, which are not linear, in hand.
	largestCaller = 20000
	// largestEstimated bounds the callees that are searched for code that constant arguments remove.
	largestEstimated = 400
	// largestInlinedFrame keeps a recursive caller from using much more stack than it did.
	largestInlinedFrame = 512
	// deepestForced bounds how often alwaysinline can have the same code copied, which is quadratic along
	// a chain of calls. What it leaves of a chain is for inlineOnce.
	deepestForced = 24
)

// inlineSmall inlines the calls whose finished callee is small, or becomes small
// for the arguments of that call. Each call costs a bounded time.
func inlineSmall(c *body) (changed bool) {
	type site struct {
		call  *ir.Value
		limit int
	}
	var sites []site
	var estimate *frequency.Estimate
	var heat float64
	for _, v := range directCalls(c.f) {
		if call := v.Call(); call.Callee != nil && c.finished(call.Callee) != nil {
			if estimate == nil {
				estimate = c.scratch.frequency.Compute(c.f, c.dominators(), c.f.FindLoops(c.dominators()))
				heat = c.heatFactor()
			}
			sites = append(sites, site{v, c.growthLimit(call, estimate.Runs(v.Block), heat)})
		}
	}
	if len(sites) == 0 {
		return false
	}
	n, size := c.newInliner(), shapeOf(c.f).size
	for _, site := range slices.Backward(sites) {
		call := site.call.Call()
		if call.Callee == nil {
			continue
		}
		callee := c.finished(call.Callee)
		s := callee.shape
		if size > largestCaller || !mayInline(call, s) {
			continue
		}
		forced := call.Has(ir.AlwaysInline) && callee.forcedDepth < deepestForced
		if forced || s.frame <= largestInlinedFrame && n.growth(call, s, site.limit) <= site.limit {
			own := &c.summaries[c.f.Index]
			own.attrs = afterInlining(own.attrs, callee.attrs, s)
			n.inline(call, s)
			size, changed = size+s.size, true
			if forced && s.size > mostGrowth {
				own.forcedDepth = max(own.forcedDepth, callee.forcedDepth+1)
			}
		}
	}
	return changed
}

func (c *body) newInliner() *inliner { return &inliner{body: c, values: &c.scratch.copies} }

func (c *body) growthLimit(call ir.Call, runs float32, heat float64) int {
	usual := float64(usualGrowth)
	switch {
	case c.forSize(), call.Has(ir.Cold | ir.NoReturn):
		return growthForSize
	case call.Has(ir.InlineHint):
		usual = hintedGrowth
	}
	if c.Level != O2 {
		runs = min(runs, 1)
	}
	// A loop has heat of its own, and a callee with few calls may go once they have.
	if runs > 1 || c.history[call.Callee].calls <= fewCalls {
		heat = max(heat, 1)
	}
	limit := max(int(heat*min(usual*math.Sqrt(float64(runs)), mostGrowth)), leastGrowth)
	if runs < rarestInlined {
		limit = growthForSize
	}
	for i := range call.NumArgs() {
		if base, _ := splitOffset(c.f, call.Arg(i)); base.Op == ir.OpAlloca && hasFewCalls(base) {
			limit += growthPerLocal
		}
	}
	return limit
}

// hasFewCalls reports whether inlining a call or two may be all that it takes to put an alloca in registers.
func hasFewCalls(alloca *ir.Value) bool {
	const mostUses, mostCalls = 32, 2
	uses, calls := 0, 0
	for u := range alloca.Uses() {
		if u.User().IsCall() {
			calls++
		}
		if uses++; uses > mostUses || calls > mostCalls {
			return false
		}
	}
	return true
}

// growth estimates how much inlining the call adds to the caller. It may stop counting above limit.
func (n *inliner) growth(call ir.Call, s shape, limit int) int {
	saved := callSize(call.NumArgs())
	if s.size-saved <= limit || s.size > largestEstimated {
		return s.size - saved
	}
	// known maps the callee's values to constants, or to an alloca that they point into.
	callee, known, helps := call.Callee, n.values, false
	known.reset(callee)
	for i, param := range callee.Params {
		arg := call.Arg(i)
		if base, _ := splitOffset(n.f, arg); base.Op == ir.OpAlloca {
			arg = base
		}
		if arg.IsConstant() || arg.Op == ir.OpAlloca {
			known.set(param, arg)
			helps = true
		}
		if call.ArgPassing(i) == ir.ByCopy {
			size, _ := call.ArgBlock(i)
			saved += int(min(size/4, dearestCopy))
		}
	}
	if !helps {
		return s.size - saved
	}
	size, reached := -saved, make([]bool, callee.NumBlocks())
	reached[0] = true
	for _, b := range callee.Blocks {
		if size > limit {
			break
		}
		if reached[b.ID] {
			size += n.remainingSize(b, reached)
		}
	}
	return size
}

// remainingSize counts what is left of a callee's block once the known values fold, and marks its live successors.
func (n *inliner) remainingSize(b *ir.Block, reached []bool) (size int) {
	valueOf := func(x *ir.Value) *ir.Value {
		if x.Op == ir.OpConst {
			return x
		}
		return n.values.get(x)
	}
	for v := range b.Values() {
		var first *ir.Value
		if v.NumArgs() > 0 && v.Op != ir.OpPhi {
			first = valueOf(v.Arg(0))
		}
		switch {
		case first == nil:
		case first.Op == ir.OpAlloca && v.Op == ir.OpPtrAdd && v.Arg(1).IsWordConst():
			n.values.set(v, first)
		case first.Op == ir.OpAlloca && (v.Op == ir.OpLoad || v.Op == ir.OpStore):
			continue // it may well become a register
		case first.IsWordConst() && (v.Op == ir.OpCondBr || v.Op == ir.OpSwitch):
			reached[b.Succ(arith.TakenEdge(v, first.Imm)).ID] = true
			return size
		case v.Op.IsPure() && v.NumArgs() <= 2:
			if c := foldWith(n.f, v, []*ir.Value{first, valueOf(v.Arg(v.NumArgs() - 1))}[:v.NumArgs()]); c != nil {
				n.values.set(v, c)
				continue
			}
		}
		size += codeSize(v)
	}
	for _, e := range b.Succs {
		reached[e.Block.ID] = true
	}
	return size
}
