package opt

import (
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Heat is a guess at how often a function runs. An interpreter's core, which loops call from all sides, has
// much, and the hundreds of built-in functions in its tables have little. Inlining spends its bytes accordingly.
const (
	// A function starts with the first if its address is taken, and with the second if other code may call it.
	addressedHeat, visibleHeat = 1, 30
	// mostHeat is where sums stop, since cycles of calls would soon pass it.
	mostHeat = 1 << 13
	// leastUsualLevel is the lowest that counts as usual. A level is the logarithm of a heat.
	leastUsualLevel = 7
	// Limits follow how far a function's level is from the usual one.
	factorPerLevel, leastHeatFactor = 3.0 / 32, 17.0 / 32
	// heatSweeps lets heat go once round a cycle of calls.
	heatSweeps = 2
)

// A weightedCall is a callee, and how often one run of the caller calls it.
type weightedCall struct {
	callee *ir.Function
	runs   float32
}

// estimateHeat gives each function the sum of what its calls contribute. The order has callees first. It is linear.
func (o *optimizer) estimateHeat(order []*ir.Function) error {
	calls := make([][]weightedCall, len(order))
	if err := o.Pool.Each(len(order), func(_, i int) error {
		o.withBody(order[i], func(c *body) { calls[i] = c.weighCalls() })
		return nil
	}); err != nil {
		return err
	}
	callers, pending := o.m.FindCallers(o.Pool), make([]float32, len(o.m.Globals))
	for range heatSweeps {
		for i, f := range slices.Backward(order) {
			heat := pending[f.Index]
			if !f.Linkage.IsLocal() && f.Name != "main" {
				heat += visibleHeat
			} else if !callers.IsClosed(f) {
				heat += addressedHeat
			}
			heat = min(heat, mostHeat)
			h := o.history[f]
			h.heat, h.calls, pending[f.Index] = heat, len(callers.Of(f)), 0
			for _, call := range calls[i] {
				pending[call.callee.Index] += float32(heat * call.runs) // the conversion rules out a fused sum
			}
		}
	}
	// A program that is hot all over gets no more bytes for that.
	levels, values := 0, 1
	for _, f := range order {
		levels, values = levels+o.history[f].level()*f.NumValues(), values+f.NumValues()
	}
	o.usualLevel = max((levels+values-1)/values, leastUsualLevel)
	return nil
}

func (h *history) level() int { return bits.Len(uint(h.heat) / 2) }

func (c *body) weighCalls() (calls []weightedCall) {
	runs := func(*ir.Block) float32 { return 1 }
	for address := range c.f.Addresses() {
		callee := address.Global().Func
		if callee == nil || !callee.IsDefined() {
			continue
		}
		if calls == nil && len(c.f.Blocks) > 1 {
			runs = c.scratch.frequency.Compute(c.f, c.dominators(), c.f.FindLoops(c.dominators())).Runs
		}
		call := weightedCall{callee: callee}
		for u := range address.Uses() {
			if u.Index() == 0 && u.User().IsCall() {
				call.runs += runs(u.User().Block)
			}
		}
		calls = append(calls, call)
	}
	return calls
}

// heatFactor is what the function's heat multiplies its limits by.
func (c *body) heatFactor() float64 {
	h := c.history[c.f]
	if c.usualLevel == 0 || h == nil {
		return 1
	}
	return max(1+factorPerLevel*float64(h.level()-c.usualLevel), leastHeatFactor)
}
