package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// mostLoopPointers is how many pointers a loop may step along before they crowd the registers.
const mostLoopPointers = 5

// reduceStrength gives each array that an innermost loop walks one pointer, where that saves
// arithmetic. Neighbouring elements then share a base, and with it a bounds check. It is linear.
//
//	a[i + k] + a[i + k + 1]   =>   p[0] + p[1]; p += 4
func reduceStrength(c *body) bool {
	if c.forSize() {
		return false
	}
	nest := c.loopNest()
	if nest == nil {
		return false
	}
	for s := range nest.simpleLoops() {
		if nest.isInnermost(s.Loop) && !s.seldomRepeats() {
			r := reducer{simpleLoop: s, arithmetic: map[*ir.Value]bool{}}
			r.reduce()
		}
	}
	return nest.changed
}

type reducer struct {
	simpleLoop
	arrays     []*array
	arithmetic map[*ir.Value]bool // the accesses, and what computes their addresses in the loop
	calls      bool
	// walker is a pointer that the loop has already, and uses in each iteration.
	walker counter
}

// An array is the accesses whose addresses differ by constants. Its progression is that of the lowest.
type array struct {
	progression
	lowest   *ir.Value
	accesses []*ir.Value
	offsets  []int64
}

func (r *reducer) reduce() {
	for v := range r.values() {
		r.calls = r.calls || v.IsCall()
		if v.Op == ir.OpLoad || v.Op == ir.OpStore {
			r.add(v)
		}
		if len(r.arrays) > mostLoopPointers {
			return
		}
	}
	test := r.replaceableTest()
	saved := r.savedArithmetic()
	if test != nil {
		saved++
	}
	if saved <= len(r.arrays) {
		return
	}
	r.nest.changed = true
	for _, a := range r.arrays {
		if pointer := r.stepAlong(a); r.walker.phi == nil && r.canCount(a) {
			r.walker = pointer
		}
	}
	if test != nil {
		before, at := ir.Before(r.pre.Last()), ir.Before(r.latch.Last())
		end := r.end(&before, test)
		r.walker.next.DropAssumptions() // the last step may leave the array
		r.latch.Last().SetArg(0, at.ICmp([...]ir.Pred{ir.EQ, ir.NE}[r.leave], r.walker.next, end))
	}
}

// end inserts where the walker is when the test fails.
func (r *reducer) end(b *ir.Builder, test *exitTest) *ir.Value {
	step, length := r.walker.stride(), test.length()
	if test.pred == ir.NE && test.room.t == ir.I32 && step%length == 0 { // which needs no division
		travel := test.distance()
		travel.addConstant(length)
		return advance(b, r.walker.start, b.BinaryInt(ir.OpMul, travel.emit(b), step/length))
	}
	return r.walker.after(b, b.BinaryInt(ir.OpAdd, b.Resize(ir.OpZExt, test.passes(b), ir.I32), 1))
}

func (r *reducer) add(v *ir.Value) {
	base, _ := splitOffset(r.f, v.Arg(0))
	if c, ok := r.counterOf(base); ok {
		if r.walker.phi == nil && c.stride() != 0 && r.runsEachIteration(v.Block) {
			r.walker = c
		}
		return
	}
	p, ok := r.progressionOf(v.Arg(0))
	if !ok || p.standsStill() {
		return
	}
	if _, ok := p.offsetFromBase(); !ok {
		return
	}
	r.arithmetic[v] = true
	r.markArithmetic(v.Arg(0))
	i := slices.IndexFunc(r.arrays, func(a *array) bool {
		const farthest = 1 << 20
		distance, ok := p.distanceFrom(&a.progression)
		return ok && -farthest < distance && distance < farthest
	})
	if i < 0 {
		i, r.arrays = len(r.arrays), append(r.arrays, &array{progression: p, lowest: v})
	}
	a := r.arrays[i]
	a.accesses, a.offsets = append(a.accesses, v), append(a.offsets, p.start.constant)
	if distance, _ := p.distanceFrom(&a.progression); distance < 0 {
		a.progression, a.lowest = p, v
	}
}

func (r *reducer) markArithmetic(v *ir.Value) {
	if v.Op != ir.OpPhi && !r.isInvariant(v) && !r.arithmetic[v] {
		r.arithmetic[v] = true
		for _, x := range v.Args() {
			r.markArithmetic(x)
		}
	}
}

// servesOnlyAddresses reports whether v has no use but in the addresses and by others.
func (r *reducer) servesOnlyAddresses(v *ir.Value, others ...*ir.Value) bool {
	for u := range v.Uses() {
		user := u.User()
		if (!r.arithmetic[user] || user.Op == ir.OpStore && u.Index() == 1) && !slices.Contains(others, user) {
			return false
		}
	}
	return true
}

// savedArithmetic counts the instructions that would go. Adding a global is free: it is an offset.
func (r *reducer) savedArithmetic() (saved int) {
	for v := range r.arithmetic {
		if v.Op.IsPure() && r.servesOnlyAddresses(v) && (v.Arg(0).Op != ir.OpGlobal || !v.Has(ir.FlagNUW)) {
			saved += codeSize(v)
		}
	}
	return saved
}

// canCount reports whether the pointer for an array can end the loop.
// It must be used on every iteration to the end, or it might pass the end by wrapping.
func (r *reducer) canCount(a *array) bool {
	return a.stride() != 0 && r.runsEachIteration(a.lowest.Block)
}

// replaceableTest returns the loop's test if a pointer can take over from its counter, or nil.
func (r *reducer) replaceableTest() *exitTest {
	if r.calls || r.walker.phi == nil && !slices.ContainsFunc(r.arrays, r.canCount) {
		return nil
	}
	t := r.count().sole()
	if t == nil || t.phi == nil || t.phi == r.walker.phi || !t.cond.HasOneUse() ||
		!r.servesOnlyAddresses(t.phi, t.next, t.cond) || !r.servesOnlyAddresses(t.next, t.phi, t.cond) {
		return nil
	}
	return t
}

// startOf inserts where an array's pointer starts. The lowest address may be
// poison in the first iteration, unless that is sure to use it along with any other.
func (r *reducer) startOf(b *ir.Builder, a *array) *ir.Value {
	skipsLowest := func(v *ir.Value) bool { return !r.nest.dom.Dominates(a.lowest.Block, v.Block) }
	if r.calls || !r.runsEachIteration(a.lowest.Block) || slices.ContainsFunc(a.accesses, skipsLowest) {
		offset, _ := a.offsetFromBase()
		return b.PtrAdd(a.base, offset.emit(b), 0)
	}
	return r.first(b, a.lowest.Arg(0))
}

// stepAlong makes the pointer for an array.
func (r *reducer) stepAlong(a *array) (pointer counter) {
	before, at := ir.Before(r.pre.Last()), ir.Before(r.latch.Last())
	if cond := r.latch.Last().Arg(0); cond.Next() == r.latch.Last() && cond.Op == ir.OpICmp {
		at = ir.Before(cond)
	}
	pointer.start, pointer.by = r.startOf(&before, a), a.step.emit(&before)
	pointer.phi = r.Header.NewPhi(ir.Ptr, pointer.start, pointer.start)
	pointer.next = at.PtrAdd(pointer.phi, pointer.by, 0)
	pointer.phi.SetArg(r.back, pointer.next)
	for i, v := range a.accesses {
		var flags ir.Flags
		if !r.calls && r.nest.dom.Dominates(a.lowest.Block, v.Block) { // both are then valid addresses
			flags = ir.FlagNUW
		}
		at = ir.Before(v)
		v.SetArg(0, at.PtrAdd(pointer.phi, r.f.Int(ir.I32, a.offsets[i]-a.start.constant), flags))
	}
	return pointer
}
