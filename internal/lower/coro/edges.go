package coro

// This file turns the intrinsics that steer control into edges of the function, while it is still one.

import (
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// The outcomes of a suspension. Each is one more than what llvm.coro.suspend gives for it.
const (
	suspended = iota
	resumed
	destroyed
	numOutcomes
)

// A suspension is a switch that always takes its first edge. The others are where the parts enter.
type suspension struct {
	branch   *ir.Value
	outcomes [numOutcomes]*ir.Block // each has no other predecessor
	number   int64
	final    bool
}

// makeEdges ends a block at the begin, and at each suspension, transfer and end.
func (c *coroutine) makeEdges() {
	f := c.f
	for v := range f.Entry().Values() {
		if v.IsStaticAlloca() {
			v.MoveBefore(f.Entry().First())
		}
	}
	c.replace("frame", func(*ir.Value) *ir.Value { return c.begin })
	c.replace("is_in_ramp", c.askIfInRamp)
	c.numberSuspensions()
	pads, points := c.funcletsOfEnds(), map[*ir.Value]*suspension{}
	for i, v := range c.calls["suspend"] {
		points[v] = c.points[i]
	}
	var stops []*ir.Value
	for _, b := range f.Blocks { // not those that are added meanwhile
		if v := b.Last(); v.Op == ir.OpInvoke && v.IsUsed() {
			b.SplitEdge(0) // a place to store the result
		}
		var previous *ir.Value
		for v := b.Last(); v != nil; v = previous { // backwards, so that nothing moves twice
			switch previous = v.Prev(); {
			case v == c.begin:
				c.body = endBlockAfter(v)
			case c.transfers[v]:
				endBlockAfter(v)
				stops = append(stops, b.Last())
			case points[v] != nil:
				suspend(v, points[v])
			case v.IsCall() && c.intrinsics[v.Arg(0).Global()] == "end":
				if v.Arg(2).IsZero() {
					endBlockAfter(v)
					stops = append(stops, b.Last())
				} else {
					c.unwindEnd(v, pads[v])
				}
				c.removeEnd(v)
			}
		}
	}
	for _, branch := range stops {
		c.stops[branch.Block] = true
	}
}

// endBlockAfter moves what follows v to a new block, and returns that.
func endBlockAfter(v *ir.Value) *ir.Block {
	at := ir.AtEnd(v.Block)
	at.Pos = v.Pos
	rest := ir.SplitBefore(v.Next())
	at.Br(rest)
	return rest
}

// askIfInRamp inserts a value before v that each part replaces.
func (c *coroutine) askIfInRamp(v *ir.Value) *ir.Value {
	at := ir.Before(v)
	answer := at.Emit(ir.OpFreeze, ir.I1, c.f.Bool(true))
	c.inRamp[answer] = true
	return answer
}

// numberSuspensions has each note in the frame where it is. That happens at its
// save, since from there on, an awaiter may resume or destroy the coroutine.
func (c *coroutine) numberSuspensions() {
	for i, v := range c.calls["suspend"] {
		p, at := &suspension{number: int64(i), final: !v.Arg(2).IsZero()}, ir.Before(v)
		if save := v.Arg(1); save.Block != nil {
			at = ir.Before(save)
		}
		c.points = append(c.points, p)
		c.markPlace(&at, p)
	}
	c.replace("save", func(*ir.Value) *ir.Value { return c.f.Zero(ir.Token) })
}

func (c *coroutine) markPlace(at *ir.Builder, p *suspension) {
	at.Store(at.Field(c.begin, c.numberOffset), c.f.Int(ir.I32, p.number), wordAlign)
	if p.final {
		at.Store(c.begin, c.f.Zero(ir.Ptr), wordAlign)
	}
}

// suspend gives each outcome an edge. If a switch on the result is all that follows, as it
// nearly always is, the edge goes straight to that outcome's case.
func suspend(v *ir.Value, p *suspension) {
	f, at := v.Block.Func, ir.AtEnd(v.Block)
	at.Pos = v.Pos
	next := v.Next()
	rest, direct := ir.SplitBefore(next), next.Op == ir.OpSwitch && v.OnlyUser() == next
	result := rest.NewPhi(v.Type)
	for i := range p.outcomes {
		p.outcomes[i] = f.NewBlock()
		edge, value := ir.AtEnd(p.outcomes[i]), f.Int(v.Type, int64(i-1))
		if edge.Pos = v.Pos; !direct {
			edge.Br(rest)
			result.AddArg(value)
			continue
		}
		to := rest.Succs[arith.TakenEdge(next, value.Imm)]
		edge.Br(to.Block)
		for phi := range to.Block.Phis() {
			phi.AddArg(phi.Arg(to.Index))
		}
	}
	v.Replace(result)
	cases := []ir.Case{{Value: resumed, Succ: resumed}, {Value: destroyed, Succ: destroyed}}
	p.branch = at.Switch(f.Int(ir.I32, suspended), cases, p.outcomes[:])
}

// removeEnd answers for LLVM 21 and earlier, whose llvm.coro.end says whether it is outside the ramp.
func (c *coroutine) removeEnd(v *ir.Value) {
	if v.IsUsed() {
		answer := c.askIfInRamp(v)
		answer.SetArg(0, c.f.Bool(false))
		v.ReplaceUses(answer)
	}
	v.Remove()
}

// unwindEnd is where an exception leaves the coroutine, which then counts as at its final suspension.
// The cleanups that follow are the ramp's own. In a funclet, whose pad is given, no branch says so.
func (c *coroutine) unwindEnd(v, pad *ir.Value) {
	at := ir.Before(v)
	if i := slices.IndexFunc(c.points, func(p *suspension) bool { return p.final }); i >= 0 {
		c.markPlace(&at, c.points[i])
	} else {
		at.Store(c.begin, c.f.Zero(ir.Ptr), wordAlign)
	}
	if pad == nil {
		return
	}
	inRamp, leave := c.askIfInRamp(v), ir.AtEnd(c.f.NewBlock())
	at = ir.AtEnd(v.Block)
	at.Pos, leave.Pos = v.Pos, v.Pos
	at.CondBr(inRamp, ir.SplitBefore(v.Next()), leave.Block())
	leave.Emit(ir.OpResume, ir.Void, pad)
}

// funcletsOfEnds finds the exception at each end, if the function came with the funclets of -fwasm-exceptions.
// The reader has made a landing pad of each, or a phi of pads.
func (c *coroutine) funcletsOfEnds() map[*ir.Value]*ir.Value {
	if c.f.Personality == nil || c.f.Personality.Name != "__gxx_wasm_personality_v0" {
		return nil
	}
	pads, dom := map[*ir.Value]*ir.Value{}, c.f.Dominators()
	for _, end := range c.calls["end"] {
		for b := end.Block; b != nil && !end.Arg(2).IsZero() && pads[end] == nil; b = dom.Parent(b) {
			for v := b.First(); v.Op == ir.OpPhi || v.Op == ir.OpLandingPad; v = v.Next() {
				if v.Type == ir.ExceptionType() {
					pads[end] = v
				}
			}
		}
	}
	return pads
}
