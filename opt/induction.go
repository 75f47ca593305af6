package opt

import (
	"math"

	"github.com/irwasm/irwasm/ir"
)

// An exitTest is a comparison that each iteration must pass for the loop to go on: tested pred bound,
// where tested moves by a constant stride and bound stays.
type exitTest struct {
	simpleLoop
	counter // the one that is tested, if any

	exit                ir.Edge // the block and the index among its successors
	cond, tested, bound *ir.Value
	pred                ir.Pred
	stride              int64
	// room is how far tested may move from its first value, given that this one passes.
	room sum
	// exact says that passes is no mere lower bound: the next test fails.
	exact bool
	// exactIfLeft says the same of a loop that leaves by this test, or has no other way out.
	exactIfLeft bool
}

// loopCount is what is known of how often a loop runs.
type loopCount struct {
	tests  []exitTest
	guards []guard
	// uncounted says that the loop can also leave for other reasons than those.
	uncounted bool
}

// A guard is a condition that does not change, and must have some value for the loop to go on.
type guard struct {
	exit  ir.Edge
	cond  *ir.Value
	stays bool
}

// mostExitTests keeps comparing each with each linear.
const mostExitTests = 8

func (s simpleLoop) count() (c loopCount) {
	for _, e := range s.nest.exits(s.Loop) {
		if branch := e.Block.Last(); branch.Op == ir.OpCondBr && s.runsEachIteration(e.Block) {
			c.addTests(s, e, branch.Arg(0), e.Index == 1, conditionDepth)
		} else {
			c.uncounted = true
		}
	}
	c.uncounted = c.uncounted || len(c.tests) == 0
	return c
}

// addTests adds the comparisons that must hold if cond is to have the value that stays in the loop.
func (c *loopCount) addTests(s simpleLoop, exit ir.Edge, cond *ir.Value, stays bool, depth int) {
	if s.isInvariant(cond) {
		c.guards = append(c.guards, guard{exit, cond, stays})
		return
	}
	if op, x, y := asLogic(cond); depth > 0 && (op == ir.OpAnd && stays || op == ir.OpOr && !stays) {
		c.addTests(s, exit, x, stays, depth-1)
		c.addTests(s, exit, y, stays, depth-1)
		return
	}
	t := exitTest{simpleLoop: s, exit: exit, cond: cond}
	if cond.Op == ir.OpICmp && len(c.tests) < mostExitTests && t.analyse(predicateIf(cond, stays)) {
		c.tests = append(c.tests, t)
	} else {
		c.uncounted = true
	}
}

func (t *exitTest) analyse(pred ir.Pred) bool {
	t.pred, t.tested, t.bound = pred, t.cond.Arg(0), t.cond.Arg(1)
	if t.isInvariant(t.tested) {
		t.pred, t.tested, t.bound = t.pred.Swapped(), t.bound, t.tested
	}
	if !t.isInvariant(t.bound) || t.pred == ir.EQ {
		return false
	}
	tested, ok := t.progressionOf(t.tested)
	if t.stride = tested.stride(); !ok || t.stride == 0 || uint64(t.length()) >= signBit(t.tested.Type) {
		return false
	}
	t.counter, _ = t.counterOf(t.tested)
	direction := t.stride / t.length()
	if t.room.t = tested.start.t; t.approaches() {
		bound, ok := t.progressionOf(t.bound)
		if !ok || !t.room.add(&bound.start, direction) {
			return false
		}
		t.room.addConstant(int64(t.pred&ir.EQ) - 1)
	} else { // it passes until it wraps
		t.room.addConstant(direction * t.extreme())
	}
	if !t.room.add(&tested.start, -direction) {
		return false
	}
	t.judgeExactness()
	return true
}

func (t *exitTest) length() int64 { return magnitude(t.stride) }

func (t *exitTest) approaches() bool {
	return t.pred&ir.PredLess != 0 && t.stride > 0 || t.pred&ir.PredGreater != 0 && t.stride < 0
}

// extreme returns the last number before tested wraps.
func (t *exitTest) extreme() int64 {
	var least int64
	if t.pred.IsSigned() {
		least = int64(signBit(t.tested.Type))
	}
	if t.stride > 0 {
		return least - 1
	}
	return least
}

func (t *exitTest) judgeExactness() {
	switch distance := t.distance(); {
	case t.pred == ir.NE: // a longer step could pass the bound, but not without wrapping
		t.exact = isPowerOfTwo(uint64(t.length())) && distance.isMultipleOf(t.length())
		t.exactIfLeft = t.phi != nil && (t.next.Has(ir.FlagNSW) || t.next.Has(ir.FlagNUW) && t.stride > 0)
	case t.approaches():
		overshoot := uint64(t.length()) - 1 + uint64(t.pred&ir.EQ)
		margin := uint64((t.extreme()-int64(t.bound.Imm))*(t.stride/t.length())) & t.room.t.Mask()
		t.exact, t.exactIfLeft = overshoot == 0 || t.bound.IsWordConst() && overshoot <= margin, t.keepsOrder()
	}
	t.exactIfLeft = t.exactIfLeft || t.exact
}

// distance is how far a strict test's first value is from its bound.
func (t *exitTest) distance() sum {
	distance := t.room
	distance.addConstant(1)
	return distance
}

// keepsOrder reports whether the counter is marked not to wrap in the way that the test would notice.
func (t *exitTest) keepsOrder() bool {
	if t.phi != nil && t.pred.IsSigned() { // on a pointer, the flag lets the address cross the sign
		return t.next.Op == ir.OpAdd && t.next.Has(ir.FlagNSW)
	}
	return t.phi != nil &&
		(t.stride > 0 && t.next.Has(ir.FlagNUW) || t.next.Op == ir.OpPtrAdd && t.next.Has(ir.FlagNSW))
}

// passes inserts how many iterations in a row are sure to pass the test, as an integer of its width.
func (t *exitTest) passes(b *ir.Builder) *ir.Value {
	room, first, extra := t.room, t.first(b, t.tested), int64(1)
	if t.pred == ir.NE {
		room = t.distance()
		return b.BinaryInt(ir.OpUDiv, room.emit(b), t.length())
	}
	// Counted from the counter's start, the test below is the loop's guard, and folds away.
	if t.tested == t.next && t.approaches() && t.keepsOrder() {
		room.addConstant(t.length())
		first, extra = t.start, 0
	}
	passes := b.BinaryInt(ir.OpAdd, b.BinaryInt(ir.OpUDiv, room.emit(b), t.length()), extra)
	return b.Select(b.ICmp(t.pred, first, t.bound), passes, b.Func.Zero(room.t))
}

// isWhole reports whether the test is all that its branch asks.
func (t *exitTest) isWhole() bool { return t.exit.Block.Last().Arg(0) == t.cond }

// sole returns the test that alone ends the loop, from its latch and after exactly its passes, or nil.
func (c loopCount) sole() *exitTest {
	if len(c.tests) != 1 || len(c.guards) > 0 || c.uncounted || !c.tests[0].exactIfLeft {
		return nil
	}
	return &c.tests[0]
}

// mostTrips guesses how often the body runs at the most. It is only for judging what pays.
func (c loopCount) mostTrips() int64 {
	most := uint64(math.MaxInt32)
	for i := range c.tests {
		most = min(most, min(c.tests[i].likelyRoom()/uint64(c.tests[i].length()), most)+2)
	}
	return int64(most)
}

// likelyRoom returns about how far the tested value moves at the most.
func (t *exitTest) likelyRoom() uint64 {
	if t.room.isConstant() && t.exactIfLeft {
		return uint64(t.room.constant) & t.room.t.Mask()
	}
	if !t.room.isConstant() && t.stride > 0 && t.bound.IsWordConst() && t.bound.Int() > 0 {
		return t.bound.Imm // few counters start below zero
	}
	if t.phi != nil { // the count of a shift stays below its width
		for u := range t.phi.Uses() {
			v := u.User()
			if (v.Op == ir.OpShl || v.Op == ir.OpLShr) && u.Index() == 1 && t.runsEachIteration(v.Block) {
				return uint64(v.Type.Bits)
			}
		}
	}
	return math.MaxUint64
}

// surePasses inserts an i32: how many iterations are sure to pass all the tests.
func (c loopCount) surePasses(b *ir.Builder) (least *ir.Value) {
	for i := range c.tests {
		n := c.tests[i].passes(b)
		if c.sole() == nil || !c.tests[i].alwaysContinues() { // the loop may never ask
			n = b.Emit(ir.OpFreeze, n.Type, n)
		}
		if n.Type.Bits > 32 {
			n = b.BinaryInt(ir.OpUMin, n, math.MaxUint32)
		}
		if n = b.Resize(ir.OpZExt, n, ir.I32); i > 0 {
			n = b.Binary(ir.OpUMin, least, n)
		}
		least = n
	}
	for _, g := range c.guards {
		passes := b.ICmp(ir.EQ, b.Emit(ir.OpFreeze, ir.I1, g.cond), b.Func.Bool(g.stays))
		least = b.Select(passes, least, b.Func.Zero(ir.I32))
	}
	return least
}

// passedExit returns the successor that a block takes if its branch is one of the tests, or else -1.
func (c loopCount) passedExit(b *ir.Block) int {
	for i := range c.tests {
		if t := &c.tests[i]; t.exit.Block == b && (t.isWhole() || !c.uncounted) {
			return 1 - t.exit.Index
		}
	}
	for _, g := range c.guards {
		if g.exit.Block == b && (b.Last().Arg(0) == g.cond || !c.uncounted) {
			return 1 - g.exit.Index
		}
	}
	return -1
}
