package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A counter is a phi of a loop's header that moves by a constant on each iteration.
type counter struct {
	phi, start, next *ir.Value
	step             int64
}

// counterOf returns the counter that v is, or is the next value of.
func (s simpleLoop) counterOf(v *ir.Value) (c counter, ok bool) {
	if c.phi = v; v.Op == ir.OpAdd || v.Op == ir.OpPtrAdd {
		c.phi = v.Arg(0)
	}
	if c.phi.Op != ir.OpPhi || c.phi.Block != s.Header || !v.Type.IsWord() {
		return c, false
	}
	c.start, c.next = c.phi.Arg(s.entry), c.phi.Arg(s.back)
	if c.next.Op != ir.OpAdd && c.next.Op != ir.OpPtrAdd || c.next.Arg(0) != c.phi || !c.next.Arg(1).IsWordConst() {
		return c, false
	}
	c.step = c.next.Arg(1).Int()
	return c, c.step != 0 && (v == c.phi || v == c.next)
}

// An exitTest says that a loop goes round again while `tested pred bound` holds,
// where tested is a counter or its next value and bound does not change.
type exitTest struct {
	counter
	tested, bound *ir.Value
	pred          ir.Pred
}

func (n *loopNest) exitTestOf(s simpleLoop) (t exitTest, ok bool) {
	cond := s.latch.Last().Arg(0)
	if cond.Op != ir.OpICmp {
		return t, false
	}
	t.pred, t.tested, t.bound = predicateIf(cond, s.exit == 1), cond.Arg(0), cond.Arg(1)
	if n.isInvariant(s.Loop, t.tested) {
		t.pred, t.tested, t.bound = t.pred.Swapped(), t.bound, t.tested
	}
	t.counter, ok = s.counterOf(t.tested)
	return t, ok && n.isInvariant(s.Loop, t.bound)
}

// constantTripCount returns how often the body runs if that is known and at most limit, and otherwise 0.
func (t exitTest) constantTripCount(f *ir.Function, limit int) int {
	startBase, x := splitOffset(f, t.start)
	boundBase, y := splitOffset(f, t.bound)
	switch {
	case t.start.IsWordConst() && t.bound.IsWordConst():
		x, y = t.start.Int(), t.bound.Int()
	case startBase != boundBase || t.pred != ir.NE:
		return 0
	}
	if t.tested == t.next {
		x += t.step
	}
	mask := t.phi.Type.Mask()
	for trips := 1; trips <= limit; trips, x = trips+1, x+t.step {
		if t.pred&arith.Compare(t.phi.Type, t.pred, uint64(x)&mask, uint64(y)&mask) == 0 {
			return trips
		}
	}
	return 0
}

// isCountable reports whether tripCount can compute how often the body runs. Such a loop is sure to end.
func (t exitTest) isCountable() bool {
	stride := uint64(max(t.step, -t.step))
	switch order := t.pred &^ ir.PredSigned; {
	case t.phi.Type.Bits != 32 || !isPowerOfTwo(stride):
		return false
	case order == ir.NE: // a longer step could pass the bound, but not without wrapping
		return stride == 1 || t.next.Flags&noWrap != 0
	case order&ir.EQ != 0 && !t.keepsOrder(): // it would never pass the greatest number
		return false
	default:
		return order&^ir.EQ == ir.ULT && t.step == 1 || order&^ir.EQ == ir.UGT && t.step == -1
	}
}

// keepsOrder reports whether the counter is marked not to wrap in the way that the test would notice.
func (t exitTest) keepsOrder() bool {
	if t.pred.IsSigned() { // on a pointer, the flag lets the address cross the sign
		return t.next.Op == ir.OpAdd && t.next.Has(ir.FlagNSW)
	}
	return t.step > 0 && t.next.Has(ir.FlagNUW)
}

// tripCount inserts the number of times that the body of a countable loop runs, modulo 2^32.
func (t exitTest) tripCount(b *ir.Builder) *ir.Value {
	first, bound := b.Reinterpret(t.start, ir.I32), b.Reinterpret(t.bound, ir.I32)
	// Counted from the start itself, the test below is the loop's guard, and folds away.
	fromStart := t.tested == t.next && (t.pred == ir.NE || t.keepsOrder())
	if t.tested == t.next && !fromStart {
		first = b.BinaryInt(ir.OpAdd, first, t.step)
	}
	from, to := first, bound
	if t.pred&ir.EQ != 0 {
		to = b.BinaryInt(ir.OpAdd, to, t.step)
	}
	if t.step < 0 {
		from, to = to, from
	}
	trips := b.BinaryInt(ir.OpLShr, b.Binary(ir.OpSub, to, from), int64(bits.TrailingZeros64(uint64(t.step))))
	if !fromStart {
		trips = b.BinaryInt(ir.OpAdd, trips, 1)
	}
	if t.pred == ir.NE {
		return trips
	}
	return b.Select(b.ICmp(t.pred, first, bound), trips, b.Func.Const(ir.I32, 1))
}

// advance inserts x, an integer or a pointer, plus an i32.
func advance(b *ir.Builder, x, by *ir.Value) *ir.Value {
	if x.Type == ir.Ptr {
		return b.PtrAdd(x, by, 0)
	}
	return b.Binary(ir.OpAdd, x, by)
}
