package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// mostLoopPointers is how many pointers a loop may step along before they crowd the registers.
const mostLoopPointers = 5

// reduceStrength gives each array that an innermost loop walks one pointer, which
// moves by a constant, where that saves arithmetic. Neighbouring elements then share
// a base, and with it a bounds check. It is linear.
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
	for _, l := range nest.All {
		if s, ok := nest.asSimple(l); ok && nest.isInnermost(l) && !s.seldomRepeats() {
			r := reducer{loopNest: nest, simpleLoop: s, arithmetic: map[*ir.Value]bool{}}
			r.reduce()
		}
	}
	return nest.changed
}

type reducer struct {
	*loopNest
	simpleLoop
	arrays     []*array
	arithmetic map[*ir.Value]bool // the accesses, and what computes their addresses in the loop
	calls      bool
}

// An array is the accesses whose addresses differ by constants. Its address is that of the lowest.
type array struct {
	strided
	lowest   *ir.Value
	accesses []*ir.Value
	offsets  []int32
}

func (r *reducer) reduce() {
	for _, b := range r.Blocks {
		for v := range b.Values() {
			r.calls = r.calls || v.IsCall()
			if v.Op == ir.OpLoad || v.Op == ir.OpStore {
				r.add(v)
			}
			if len(r.arrays) > mostLoopPointers {
				return
			}
		}
	}
	test, replacesTest := r.replaceableTest()
	saved := r.savedArithmetic()
	if replacesTest {
		saved++
	}
	if saved <= len(r.arrays) {
		return
	}
	r.changed = true
	for i, a := range r.arrays {
		if first, next := r.stepAlong(a); replacesTest && i == 0 {
			before, at := ir.Before(r.pre.Last()), ir.Before(r.latch.Last())
			end := before.PtrAdd(first, before.BinaryInt(ir.OpMul, test.tripCount(&before), int64(a.stride)), 0)
			r.latch.Last().SetArg(0, at.ICmp([...]ir.Pred{ir.EQ, ir.NE}[r.exit], next, end))
		}
	}
}

func (r *reducer) add(v *ir.Value) {
	var seen []*ir.Value
	w, ok := r.stridedAddress(r.simpleLoop, v.Arg(0), func(x *ir.Value) { seen = append(seen, x) })
	if !ok || w.terms[0].value == nil { // it has its own pointer already
		return
	}
	for _, x := range append(seen, v) {
		if !r.isInvariant(r.Loop, x) {
			r.arithmetic[x] = true
		}
	}
	i := slices.IndexFunc(r.arrays, func(a *array) bool {
		const farthest = 1 << 20
		distance := int64(a.offset) - int64(w.offset)
		return a.pointer == w.pointer && a.terms == w.terms && -farthest < distance && distance < farthest
	})
	if i < 0 {
		i, r.arrays = len(r.arrays), append(r.arrays, &array{strided: w, lowest: v})
	}
	a := r.arrays[i]
	if a.accesses, a.offsets = append(a.accesses, v), append(a.offsets, w.offset); w.offset < a.offset {
		a.offset, a.lowest = w.offset, v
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

// replaceableTest returns the loop's test if the first array's pointer can take over from its counter.
// That pointer must be used on every iteration to the end, or it might pass the end by wrapping.
func (r *reducer) replaceableTest() (exitTest, bool) {
	test, ok := r.exitTestOf(r.simpleLoop)
	cond := r.latch.Last().Arg(0)
	return test, ok && test.isCountable() && len(r.arrays) > 0 && !r.calls && cond.HasOneUse() &&
		len(r.exits(r.Loop)) == 1 &&
		r.dom.Dominates(r.arrays[0].lowest.Block, r.latch) &&
		r.servesOnlyAddresses(test.phi, test.next, cond) && r.servesOnlyAddresses(test.next, test.phi, cond)
}

// stepAlong makes the pointer for an array, and returns its first and its next value.
func (r *reducer) stepAlong(a *array) (first, next *ir.Value) {
	before, at := ir.Before(r.pre.Last()), ir.Before(r.latch.Last())
	if cond := r.latch.Last().Arg(0); cond.Next() == r.latch.Last() && cond.Op == ir.OpICmp {
		at = ir.Before(cond)
	}
	first = a.first(&before, r.simpleLoop)
	pointer := r.Header.NewPhi(ir.Ptr, first, first)
	next = at.PtrAdd(pointer, r.f.Int(ir.I32, int64(a.stride)), 0)
	pointer.SetArg(r.back, next)
	for i, v := range a.accesses {
		var flags ir.Flags
		if !r.calls && r.dom.Dominates(a.lowest.Block, v.Block) { // both are then valid addresses
			flags = ir.FlagNUW
		}
		at = ir.Before(v)
		v.SetArg(0, at.PtrAdd(pointer, r.f.Int(ir.I32, int64(a.offsets[i]-a.offset)), flags))
	}
	return first, next
}
