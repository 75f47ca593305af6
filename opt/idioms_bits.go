package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// skipBitLoop skips the iterations of a loop that takes the bits of a word away until none is left, or shifts it
// until one shows. The loop has one exit and no effects. It reports whether the loop has gone.
//
//	do { x &= x - 1; n++; } while (x)   =>   n += max(popcount(x), 1)
func (s simpleLoop) skipBitLoop() bool {
	cond := s.latch.Last().Arg(0)
	tested, bound := withConst(cond, ir.OpICmp)
	if tested == nil || !tested.Type.IsInt() || !tested.Type.IsWord() {
		return false
	}
	goesOn := bitTestOf(predicateIf(cond, s.leave == 1), tested, bound)
	phi := goesOn.word
	if phi != nil && phi.Op != ir.OpPhi && phi.NumArgs() == 2 {
		if phi = goesOn.word.Arg(0); phi.Op != ir.OpPhi {
			phi = goesOn.word.Arg(1)
		}
	}
	if phi == nil || phi.Op != ir.OpPhi || phi.Block != s.Header ||
		goesOn.word != phi && goesOn.word != phi.Arg(s.back) {
		return false
	}
	passes, exact := s.bitLoopPasses(phi, goesOn)
	form, carried := s.closedForm(), s.carriedFor(append(s.results(), s.branchesAnd(nil, !exact)...))
	if passes == nil || !form.hasAll(carried) {
		return false
	}
	at, first := ir.Before(s.pre.Last()), phi.Arg(s.entry)
	if goesOn.word != phi {
		first = s.first(&at, goesOn.word)
	}
	if form.skip(carried, passes(&at, first)); exact {
		s.leaveAtOnce()
	} else {
		s.latch.MarkRareEdge(1 - s.leave)
		s.nest.changed = true
	}
	return exact
}

// A bitTest holds if any of the bits of a mask is set in a word, or else if none is.
type bitTest struct {
	word *ir.Value
	mask uint64
	any  bool
}

// bitTestOf reads x p c as a bitTest. If it is none, the word is nil.
func bitTestOf(p ir.Pred, x *ir.Value, c uint64) bitTest {
	all := x.Type.Mask()
	switch word, mask := withConst(x, ir.OpAnd); {
	case p.IsEquality() && c == 0 && word != nil:
		return bitTest{word, mask, p == ir.NE}
	case p.IsEquality() && c == 0:
		return bitTest{x, all, p == ir.NE}
	case (p == ir.UGT || p == ir.ULE) && isPowerOfTwo(c+1):
		return bitTest{x, all &^ c, p == ir.UGT}
	case (p == ir.UGE || p == ir.ULT) && isPowerOfTwo(c):
		return bitTest{x, all &^ (c - 1), p == ir.UGE}
	case p == ir.SGT && c == all, p == ir.SGE && c == 0:
		return bitTest{x, signBit(x.Type), false}
	}
	return bitTest{}
}

// A bitCounter inserts how many iterations pass a test, given the first word that it sees.
type bitCounter func(b *ir.Builder, first *ir.Value) *ir.Value

// bitLoopPasses returns nil for a loop of another kind. If the count is not exact, the loop may go on after it.
func (s simpleLoop) bitLoopPasses(phi *ir.Value, t bitTest) (passes bitCounter, exact bool) {
	width, all, next := int64(phi.Type.Bits), phi.Type.Mask(), phi.Arg(s.back)
	count := func(b *ir.Builder, op ir.Op, x *ir.Value) *ir.Value { return b.Emit(op, x.Type, x) }
	if next.Op == ir.OpAnd && otherOperand(next, phi) != nil && t.any && t.mask == all {
		if less, c := withConst(otherOperand(next, phi), ir.OpAdd); less == phi && c == all {
			return func(b *ir.Builder, x *ir.Value) *ir.Value { return count(b, ir.OpCtpop, x) }, true
		}
	}
	if s.shiftOf(phi) == nil || t.mask == 0 || width < 8 {
		return nil, false
	}
	by, low := int64(next.Arg(1).Imm), int64(bits.TrailingZeros64(t.mask))
	high := width - int64(bits.Len64(t.mask)) // the bits above the mask
	// The shift moves bits from the far end of the word through the mask, and out at the near end.
	fromNear, fromFar, dropNear, near, far := ir.OpCttz, ir.OpCtlz, ir.OpLShr, low, high
	if next.Op == ir.OpShl {
		fromNear, fromFar, dropNear, near, far = ir.OpCtlz, ir.OpCttz, ir.OpShl, high, low
	}
	switch contiguous := int64(bits.OnesCount64(t.mask)) == width-low-high; {
	case contiguous && t.any && far == 0:
		return func(b *ir.Builder, x *ir.Value) *ir.Value {
			left := b.Binary(ir.OpSub, s.f.Int(x.Type, width+by-1), count(b, fromFar, b.BinaryInt(dropNear, x, near)))
			return b.BinaryInt(ir.OpUDiv, left, by)
		}, true
	case isPowerOfTwo(t.mask) && !t.any && by == 1 && !s.nest.forSize(): // with no bit set, it never ends
		return func(b *ir.Builder, x *ir.Value) *ir.Value {
			return count(b, fromNear, b.BinaryInt(dropNear, x, near))
		}, false
	}
	return nil, false
}
