package opt

import (
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A bitField is some bits of a word, moved left by shift or right by -shift. The mask is of the moved bits.
type bitField struct {
	source   *ir.Value
	shift    int
	mask     uint64
	shielded bool // it must not be poison
}

// bitFields reads a tree of shifts, masks and joins as the or of a constant and some fields.
type bitFields struct {
	s        *simplifier
	fields   [8]bitField
	count    int // may pass the room in fields
	constant uint64
	spent    int  // operations in the tree
	shielded bool // the walk is within a shield
}

// fieldDepth reaches through the stores to four fields of a word.
const fieldDepth = 9

// regroupFields builds such a tree anew if that is shorter, as after copying a struct of bit-fields one by one.
//
//	x & 7 | (x >> 3 & 31) << 3   =>   x & 255
func (s *simplifier) regroupFields(v *ir.Value) *ir.Value {
	if !movesBits(v.Arg(0)) && !movesBits(v.Arg(v.NumArgs()-1)) {
		return nil
	}
	t, g := v.Type, bitFields{s: s}
	if !g.open(v, 0, t.Mask(), fieldDepth) || g.count > len(g.fields) {
		return nil
	}
	fields := slices.DeleteFunc(g.fields[:g.count], func(f bitField) bool { return f.mask&^g.constant == 0 })
	cost := len(fields) - 1 + btoi(g.constant != 0)
	if isByteSwap(t, fields) && g.constant == 0 {
		return s.b.Emit(ir.OpBswap, t, fields[0].value(&s.b))
	}
	needsMask := func(f bitField) bool {
		possible := f.source.Type.Mask()
		if !f.shielded {
			possible = s.known(f.source).max(f.source.Type)
		}
		return shifted(possible, f.shift)&t.Mask()&^(f.mask|g.constant) != 0
	}
	for _, f := range fields {
		cost += btoi(f.source.Type != t) + btoi(f.shift != 0) + btoi(needsMask(f))
	}
	if cost >= g.spent {
		return nil
	}
	whole := s.f.Zero(t)
	for _, f := range fields {
		x := s.b.Resize(ir.OpZExt, s.binary(ir.OpLShr, f.value(&s.b), uint64(max(-f.shift, 0))), t)
		if x = s.binary(ir.OpShl, x, uint64(max(f.shift, 0))); needsMask(f) {
			x = s.binary(ir.OpAnd, x, f.mask)
		}
		whole = s.b.Binary(ir.OpOr, whole, x)
	}
	return s.binary(ir.OpOr, whole, g.constant)
}

func (f bitField) value(b *ir.Builder) *ir.Value {
	if f.shielded {
		return shield(b, f.source)
	}
	return f.source
}

func shifted(x uint64, by int) uint64 { return x << max(by, 0) >> max(-by, 0) }

// movesBits reports whether x may be an inner part of a tree of fields.
func movesBits(x *ir.Value) bool {
	switch x.Op {
	case ir.OpAnd, ir.OpOr, ir.OpShl, ir.OpLShr, ir.OpZExt, ir.OpTrunc, ir.OpSelect:
		return x.HasOneUse()
	case ir.OpFreeze:
		return x.HasOneUse() && x.Has(ir.FlagCopy) && x.Arg(0).Op == ir.OpTrunc
	}
	return false
}

// add takes in the masked bits of x, after shifting them.
func (g *bitFields) add(x *ir.Value, shift int, mask uint64, depth int) {
	if x.IsWordConst() {
		g.constant |= shifted(x.Imm, shift) & mask
		return
	}
	mask &= shifted(g.s.known(x).max(x.Type), shift)
	if mask == 0 || depth > 0 && movesBits(x) && x.Block == g.s.b.Block() && g.open(x, shift, mask, depth-1) {
		return
	}
	for i := range min(g.count, len(g.fields)) {
		if f := &g.fields[i]; f.source == x && f.shift == shift && f.shielded == g.shielded {
			f.mask |= mask
			return
		}
	}
	if g.count++; g.count <= len(g.fields) {
		g.fields[g.count-1] = bitField{x, shift, mask, g.shielded}
	}
}

// open is add for the operands of x. It reports false, having done nothing, if x is no operation on fields.
func (g *bitFields) open(x *ir.Value, shift int, mask uint64, depth int) bool {
	t, a, last := x.Type, x.Arg(0), x.Arg(x.NumArgs()-1)
	isShift := last.IsWordConst() && last.Imm < uint64(t.Bits)
	switch source, from, to := asMovedBit(x); {
	case source != nil:
		g.spent += 2 // the test and its mask
		g.add(source, shift+to-from, mask&shifted(1<<to, shift), 0)
	case x.Op == ir.OpFreeze:
		outer := g.shielded
		g.shielded = true
		g.add(a, shift, mask, depth)
		g.shielded = outer
		return true
	case x.Op == ir.OpOr, x.Op == ir.OpAdd && g.s.known(a).max(t)&g.s.known(last).max(t) == 0:
		g.add(a, shift, mask, depth)
		g.add(last, shift, mask, depth)
	case x.Op == ir.OpAnd && last.IsWordConst():
		g.add(a, shift, mask&shifted(last.Imm, shift), depth)
	case x.Op == ir.OpShl && isShift:
		g.add(a, shift+int(last.Imm), mask, depth)
	case x.Op == ir.OpLShr && isShift:
		g.add(a, shift-int(last.Imm), mask, depth)
	case x.Op == ir.OpZExt, x.Op == ir.OpTrunc && a.Type.IsWord():
		g.add(a, shift, mask, depth)
	default:
		return false
	}
	g.spent++
	return true
}

// asMovedBit matches `source & 1<<from ? 1<<to : 0`, where nothing else uses the test.
func asMovedBit(x *ir.Value) (source *ir.Value, from, to int) {
	if x.Op != ir.OpSelect && x.Op != ir.OpZExt {
		return nil, 0, 0
	}
	test := x.Arg(0)
	masked, zero := withConst(test, ir.OpICmp)
	if masked == nil || zero != 0 || !test.HasOneUse() || !masked.HasOneUse() {
		return nil, 0, 0
	}
	source, bit := withConst(masked, ir.OpAnd)
	set, holds := uint64(1), ir.NE
	if x.Op == ir.OpSelect {
		yes, no := x.Arg(1), x.Arg(2)
		if yes.IsZero() {
			yes, no, holds = no, yes, ir.EQ
		}
		if set = yes.Imm; !yes.IsWordConst() || !no.IsZero() {
			return nil, 0, 0
		}
	}
	if test.Pred != holds || !isPowerOfTwo(bit) || !isPowerOfTwo(set) {
		return nil, 0, 0
	}
	return source, bits.TrailingZeros64(bit), bits.TrailingZeros64(set)
}

func isByteSwap(t *ir.Type, fields []bitField) bool {
	misplaced := func(f bitField) bool {
		to := bits.TrailingZeros64(f.mask)
		return f.source != fields[0].source || f.shielded != fields[0].shielded || f.source.Type != t ||
			to%8 != 0 || f.mask != 0xff<<to || f.shift != 2*to+8-t.Bits
	}
	return (t == ir.I32 || t == ir.I64) && 8*len(fields) == t.Bits && !slices.ContainsFunc(fields, misplaced)
}

func simplifyByteSwap(s *simplifier, v *ir.Value) *ir.Value {
	x := v.Arg(0)
	if x.Op == ir.OpBswap {
		return x.Arg(0)
	}
	if isBitwise(x) && x.HasOneUse() && (x.Arg(0).Op == ir.OpBswap || x.Arg(1).Op == ir.OpBswap) {
		return s.b.Binary(x.Op, s.b.Emit(v.Op, v.Type, x.Arg(0)), s.b.Emit(v.Op, v.Type, x.Arg(1)))
	}
	return nil
}

// countedInParallel returns the x whose set bits the shift v counts by adding up pairs, nibbles and bytes, or nil.
func countedInParallel(v *ir.Value) *ir.Value {
	t := v.Type
	// under returns the operand of an operation with a constant that has the same byte all over.
	under := func(x *ir.Value, op ir.Op, each uint64) *ir.Value {
		if x != nil {
			if a, c := withConst(x, op); c == t.Mask()/0xff*each {
				return a
			}
		}
		return nil
	}
	isShiftOf := func(x, of *ir.Value, n int64) bool {
		return x != nil && x.Op == ir.OpLShr && x.Arg(0) == of && x.Arg(1).IsInt(n)
	}
	// folded matches the sum of a word and itself shifted, each under the mask unless that is 0.
	folded := func(sum *ir.Value, n int64, mask uint64) *ir.Value {
		for i := 0; i < 2 && sum != nil && sum.Op == ir.OpAdd; i++ {
			low, high := sum.Arg(i), sum.Arg(1-i)
			if mask != 0 {
				low, high = under(low, ir.OpAnd, mask), under(high, ir.OpAnd, mask)
			}
			if isShiftOf(high, low, n) {
				return low
			}
		}
		return nil
	}
	if v.Op != ir.OpLShr || t != ir.I32 && t != ir.I64 || !v.Arg(1).IsInt(int64(t.Bits-8)) {
		return nil
	}
	pairs := folded(folded(under(under(v.Arg(0), ir.OpMul, 1), ir.OpAnd, 0x0f), 4, 0), 2, 0x33)
	if pairs == nil || pairs.Op != ir.OpSub || !isShiftOf(under(pairs.Arg(1), ir.OpAnd, 0x55), pairs.Arg(0), 1) {
		return nil
	}
	return pairs.Arg(0)
}

// packedField returns the value that truncating x to t takes out of a word that was packed from several, or nil.
func (s *simplifier) packedField(x *ir.Value, t *ir.Type) *ir.Value {
	var offset uint64
	if a, n := withConst(x, ir.OpLShr); a != nil {
		x, offset = a, n
	}
	if x.Op != ir.OpOr && x.Op != ir.OpShl || !x.Type.IsWord() || offset+uint64(t.Bits) > uint64(x.Type.Bits) {
		return nil
	}
	for range fieldDepth {
		wanted := t.Mask() << offset
		switch a, n := withConst(x, ir.OpShl); {
		case a != nil && n <= offset:
			x, offset = a, offset-n
		case x.Op == ir.OpOr && s.known(x.Arg(0)).max(x.Type)&wanted == 0:
			x = x.Arg(1)
		case x.Op == ir.OpOr && s.known(x.Arg(1)).max(x.Type)&wanted == 0:
			x = x.Arg(0)
		case x.Op == ir.OpZExt && offset == 0:
			return s.b.Cast(ir.OpTrunc, x, t)
		default:
			return nil
		}
	}
	return nil
}

// asFieldTest reads a comparison with the given result as x & mask == want.
func asFieldTest(test *ir.Value, holds bool) (x *ir.Value, mask, want uint64) {
	masked, want := withConst(test, ir.OpICmp)
	if masked == nil || !test.HasOneUse() {
		return nil, 0, 0
	}
	x, mask = withConst(masked, ir.OpAnd)
	switch p := predicateIf(test, holds); {
	case x == nil, want&^mask != 0:
		return nil, 0, 0
	case p == ir.NE && isPowerOfTwo(mask):
		want ^= mask
	case p != ir.EQ:
		return nil, 0, 0
	}
	if a, n := withConst(x, ir.OpLShr); a != nil && n < uint64(x.Type.Bits) && mask <= x.Type.Mask()>>n {
		return a, mask << n, want << n
	}
	return x, mask, want
}

// mergeFieldTests makes one test of the `and` or `or` of two on separate bits of one word.
//
//	x & 7 == 2 && x & 16 != 0   =>   x & 23 == 18
func (s *simplifier) mergeFieldTests(op ir.Op, first, second *ir.Value) *ir.Value {
	x, mask, want := asFieldTest(first, op == ir.OpAnd)
	y, otherMask, otherWant := asFieldTest(second, op == ir.OpAnd)
	if x == nil || x != y || mask&otherMask != 0 {
		return nil
	}
	p := ir.EQ
	if op == ir.OpOr {
		p = ir.NE
	}
	return s.compare(p, s.binary(ir.OpAnd, x, mask|otherMask), want|otherWant)
}
