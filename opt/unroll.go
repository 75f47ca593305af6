package opt

import "github.com/irwasm/irwasm/ir"

// A loop is unrolled whole if what remains of all its iterations has at most this codeSize.
const (
	largestUnrolled        = 80
	largestUnrolledForSize = 8
	// largestUnrolledOverLocal holds where the counter indexes a small local array, which may then go in registers.
	largestUnrolledOverLocal = 300
	smallLocalBytes          = 256

	mostUnrolledIterations = 16
)

// unrollLoops replaces an innermost loop with a small, constant number of iterations by
// that many copies of its body. Indexes become constants, and local arrays registers.
// It is linear in what it makes.
//
//	for (i = 0; i < 2; i++) s += a[i];   =>   s += a[0]; s += a[1];
func unrollLoops(c *body) bool {
	nest := c.loopNest()
	if nest == nil {
		return false
	}
	u := unroller{loopNest: nest, values: &c.scratch.copies, twins: map[*ir.Block]*ir.Block{}}
	u.values.reset(c.f)
	for _, l := range nest.All {
		if s, ok := nest.asSimple(l); ok && nest.isInnermost(l) {
			if test, ok := nest.exitTestOf(s); ok {
				u.unroll(s, test.constantTripCount(c.f, mostUnrolledIterations))
			}
		}
	}
	c.promote(u.slots)
	return nest.changed
}

type unroller struct {
	*loopNest
	values *table[*ir.Value]
	twins  map[*ir.Block]*ir.Block
	slots  []*ir.Value
}

// bodySize returns the codeSize of one iteration without the counting, or -1 if it cannot be copied.
func bodySize(s simpleLoop) int {
	const counting = 3 // an add, a comparison and a branch
	size := 0
	for _, b := range s.Blocks {
		for v := range b.Values() {
			if !canDuplicate(v) {
				return -1
			}
			if v.Op != ir.OpPhi || b != s.Header {
				size += codeSize(v)
			}
		}
	}
	return max(size-counting, 0)
}

func (u *unroller) isWorthUnrolling(s simpleLoop, trips int) bool {
	if trips == 0 || bodySize(s) < 0 {
		return false
	}
	size, indexesLocal := u.sizeOfOneIteration(s)
	switch size *= trips; {
	case trips == 1:
		return true
	case u.forSize():
		return size <= largestUnrolledForSize
	}
	return size <= largestUnrolled || indexesLocal && size <= largestUnrolledOverLocal
}

// sizeOfOneIteration leaves out what the counters decide, since that will fold.
func (u *unroller) sizeOfOneIteration(s simpleLoop) (size int, indexesLocal bool) {
	for _, b := range s.Blocks {
		for v := range b.Values() {
			fixed := u.fixedBy(s, v)
			u.values.set(v, fixed)
			switch {
			case fixed != nil, v.Op == ir.OpPhi && b == s.Header, v == s.latch.Last(),
				v.Op == ir.OpCondBr && u.isFixedNumber(s, v.Arg(0)):
				continue
			case isPlainAccess(v):
				object := u.fixed(s, v.Arg(0))
				indexesLocal = indexesLocal ||
					object != nil && object.Op == ir.OpAlloca && object.Imm <= smallLocalBytes
			}
			size += codeSize(v)
		}
	}
	return size, indexesLocal
}

// fixedBy returns v if each copy of it will be a constant, a pointer if each will be at a constant offset from that,
// or else nil.
func (u *unroller) fixedBy(s simpleLoop, v *ir.Value) *ir.Value {
	var pointer *ir.Value
	switch c, counts := s.counterOf(v); {
	case counts && v == c.phi && c.start.IsWordConst():
		return v
	case counts && v == c.phi && v.Type == ir.Ptr:
		pointer = c.start
	case v.Op == ir.OpPtrAdd && u.isFixedNumber(s, v.Arg(1)):
		if pointer = v.Arg(0); !u.isInvariant(s.Loop, pointer) {
			return u.fixed(s, pointer)
		}
	case v.Op.IsPure() && 0 < v.NumArgs() && v.NumArgs() <= 2 && u.isFixedNumber(s, v.Arg(0)) &&
		u.isFixedNumber(s, v.Arg(v.NumArgs()-1)),
		v.Op == ir.OpLoad && u.fixed(s, v.Arg(0)) != nil && isConstantAddress(u.fixed(s, v.Arg(0))):
		return v
	default:
		return nil
	}
	base, _ := splitOffset(u.f, pointer)
	return base
}

// fixed returns what fixedBy gave for an earlier value of the loop, and nil for any other.
func (u *unroller) fixed(s simpleLoop, x *ir.Value) *ir.Value {
	if u.isInvariant(s.Loop, x) {
		return nil
	}
	return u.values.get(x)
}

func (u *unroller) isFixedNumber(s simpleLoop, x *ir.Value) bool {
	return x.IsWordConst() || u.fixed(s, x) == x
}

func (u *unroller) unroll(s simpleLoop, trips int) {
	if !u.isWorthUnrolling(s, trips) {
		return
	}
	for _, b := range s.Blocks {
		u.slots = routeUses(b, u.slots, func(user *ir.Block) bool { return !u.Contains(s.Loop, user) })
	}
	for range trips - 1 {
		s.pre = u.peel(s)
	}
	s.latch.JumpTo(s.exit)
	u.reshaped, u.changed = true, true
}

// peel puts a copy of one iteration, which is known to be followed by another, between
// the preheader and the loop. It returns the new preheader.
func (u *unroller) peel(s simpleLoop) *ir.Block {
	translate := func(x *ir.Value) *ir.Value {
		if u.isInvariant(s.Loop, x) {
			return x
		}
		return u.values.get(x)
	}
	for _, b := range s.Blocks {
		u.twins[b] = u.f.NewBlock()
		at := ir.AtEnd(u.twins[b])
		for v := range b.Values() {
			switch {
			case v.Op == ir.OpPhi && b == s.Header:
				u.values.set(v, v.Arg(s.pre.Succs[0].Index))
			case v == s.latch.Last():
				at.Pos = v.Pos
				at.Emit(ir.OpBr, ir.Void)
			default:
				u.values.set(v, cloneWith(&at, v, translate))
			}
		}
	}
	for _, b := range s.Blocks {
		for i, e := range b.Succs {
			switch {
			case b == s.latch && i == s.exit:
			case e.Block == s.Header || !u.Contains(s.Loop, e.Block):
				copyEdge(u.twins[b], e, translate)
			default:
				u.twins[b].AddEdge(u.twins[e.Block])
				for phi := range e.Block.Phis() {
					u.values.get(phi).AddArg(translate(phi.Arg(e.Index)))
				}
			}
		}
	}
	s.pre.Redirect(0, u.twins[s.Header])
	return u.twins[s.latch]
}
