package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// threadJumps sends the predecessors that decide a block's branch straight to the
// branch's target, through a copy of the block if that is short. It is linear
// in the edges, besides restoring SSA form.
//
//	a: br %join                          a: br %yes
//	join: %c = phi [true, %a], ...   =>
//	      br %c, %yes, %no
func threadJumps(c *body) (changed bool) {
	for range mostThreadingRounds {
		c.settle()
		t := threader{body: c, values: &c.scratch.copies}
		t.values.reset(c.f)
		var candidates []ir.Edge // each with the one successor that may be threaded to, or -1
		for _, b := range c.f.Blocks {
			if op := b.Last().Op; len(b.Preds) < 2 || op != ir.OpCondBr && op != ir.OpSwitch {
				continue
			}
			if !isLoopHeader(b) {
				candidates = append(candidates, ir.Edge{Block: b, Index: -1})
			} else if exit := c.exitByPhi(b); exit >= 0 { // threading into a loop would give it a second entry
				candidates = append(candidates, ir.Edge{Block: b, Index: exit})
			}
		}
		for _, e := range candidates {
			t.thread(e.Block, e.Index)
		}
		changed = changed || c.reshaped
		if c.promote(t.slots); len(t.slots) == 0 {
			break
		}
	}
	return changed
}

const (
	// mostThreadingRounds: a value that went through a slot shows its phis only in the next round.
	mostThreadingRounds = 3
	// largestThreadedBlock is the codeSize that threading may copy for one target.
	largestThreadedBlock, largestThreadedForSize = 4, 1
	longestThreadedBlock                         = 24 // instructions, the free ones and phis too
)

type threader struct {
	*body
	values *table[*ir.Value] // what the instructions of the current block are on one edge
	slots  []*ir.Value
}

// exitByPhi returns the successor by which a header leaves its loop, if it tests a phi to which the loop
// may give a constant. Otherwise it is -1.
func (c *body) exitByPhi(header *ir.Block) int {
	phi := header.Last().Arg(0)
	if tested, _ := withConst(phi, ir.OpICmp); tested != nil {
		phi = tested
	}
	if phi.Op != ir.OpPhi || phi.Block != header || len(header.Succs) != 2 {
		return -1
	}
	for i, from := range header.Preds {
		if from.Block.ID < header.ID || !phi.Arg(i).IsWordConst() {
			continue
		}
		loops := c.findLoops()
		if l := loops.Of(header); l != nil && l.Header == header {
			return slices.IndexFunc(header.Succs, func(e ir.Edge) bool { return !loops.Contains(l, e.Block) })
		}
	}
	return -1
}

func (t *threader) thread(b *ir.Block, only int) {
	if len(b.Preds) < 2 || !t.isWorthCopying(b) {
		return
	}
	var copies map[int]*ir.Block // by successor
	for i := len(b.Preds) - 1; i >= 0; i-- {
		succ := t.outcome(b, i)
		if succ < 0 || only >= 0 && succ != only {
			continue
		}
		if copies == nil {
			copies, t.reshaped = map[int]*ir.Block{}, true
			t.slots = routeOutsideUses(b, t.slots)
		}
		if copies[succ] == nil {
			copies[succ] = copyBlock(b, t.values, succ)
		}
		if from := b.Preds[i]; b.IsRareEdge(succ) && from.Block.Last().Op == ir.OpCondBr {
			from.Block.MarkRareEdge(from.Index)
		}
		moveEdgeToTwin(b, i, copies[succ])
	}
	if len(b.Preds) == 0 {
		b.MakeUnreachable()
	}
}

func (t *threader) isWorthCopying(b *ir.Block) bool {
	size, length, cond := 0, 0, b.Last().Arg(0)
	for v := b.First(); v != b.Last(); v = v.Next() {
		if length++; length > longestThreadedBlock || !canDuplicate(v) {
			return false
		}
		if v.Op != ir.OpPhi && v != cond && !t.isSlotAccess(v) {
			size += codeSize(v)
		}
	}
	return size <= largestThreadedBlock && (size <= largestThreadedForSize || !t.forSize())
}

func (t *threader) isSlotAccess(v *ir.Value) bool {
	return (v.Op == ir.OpLoad || v.Op == ir.OpStore) && v.Arg(0).Op == ir.OpAlloca && t.isNewSlot(v.Arg(0))
}

// isNewSlot relies on IDs growing.
func (t *threader) isNewSlot(alloca *ir.Value) bool {
	return len(t.slots) > 0 && alloca.ID >= t.slots[0].ID
}

// outcome returns the successor that b takes when it is entered by edge pred, or -1.
func (t *threader) outcome(b *ir.Block, pred int) int {
	from := b.Preds[pred]
	valueOf := func(x *ir.Value) *ir.Value {
		if x.Block == b {
			x = t.values.get(x)
		}
		return constantOnEdge(t.f, x, from)
	}
	for v := b.First(); v != b.Last(); v = v.Next() {
		var value *ir.Value
		switch {
		case v.Op == ir.OpPhi && v.Arg(pred).Block != b:
			value = v.Arg(pred)
		case v.Op.IsPure() && v.NumArgs() == 1:
			value = foldWith(t.f, v, []*ir.Value{valueOf(v.Arg(0))})
		case v.Op.IsPure() && v.NumArgs() == 2:
			x, y := valueOf(v.Arg(0)), valueOf(v.Arg(1))
			if value = foldWith(t.f, v, []*ir.Value{x, y}); value == nil && v.Op == ir.OpICmp && x != nil && y != nil {
				value = compareOnEdge(t.f, v.Pred, x, y, from)
			}
		}
		t.values.set(v, value)
	}
	if cond := valueOf(b.Last().Arg(0)); cond != nil && cond.IsWordConst() {
		return arith.TakenEdge(b.Last(), cond.Imm)
	}
	return -1
}

// constantOnEdge returns the constant that x is on an edge, or else x.
func constantOnEdge(f *ir.Function, x *ir.Value, from ir.Edge) *ir.Value {
	if x == nil || x.Type != ir.I1 || x.IsConstant() {
		return x
	}
	for cond, holds := range conditionsAbove(from) {
		if cond == x {
			return f.Bool(holds)
		}
	}
	if x.Op == ir.OpICmp {
		return cmp.Or(compareOnEdge(f, x.Pred, x.Arg(0), x.Arg(1), from), x)
	}
	return x
}

// compareOnEdge returns the result that a comparison has on an edge, or nil.
func compareOnEdge(f *ir.Function, p ir.Pred, x, y *ir.Value, from ir.Edge) *ir.Value {
	if !x.Type.IsWord() {
		return nil
	}
	possible := anyOutcome
	if x == y {
		possible = ir.EQ
	} else if x.Type == ir.Ptr && y.IsZero() && f.ObjectOf(x).NonNull && (x.Op != ir.OpGlobal || x.Imm == 0) {
		possible = ir.NE
	}
	for cond, holds := range conditionsAbove(from) {
		if cond.Op != ir.OpICmp || cond.Arg(0) != x {
			continue
		}
		fact := predicateIf(cond, holds)
		if t, bound := x.Type, cond.Arg(1); bound == y {
			possible &= outcomesGiven(fact, p)
		} else if bound.IsWordConst() && y.IsWordConst() {
			r := intervalOfBits(t, nothingKnown).given(t, fact, intervalOfBits(t, exactly(t, bound.Imm)))
			possible &= r.outcomes(intervalOfBits(t, exactly(t, y.Imm)), p.IsSigned())
		}
	}
	if result, ok := decide(p, possible); ok {
		return f.Bool(result)
	}
	return nil
}
