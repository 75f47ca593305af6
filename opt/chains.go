package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// joinComparisons makes a switch of a chain of branches that compare one value with constants,
// and a bit test of a condition that lists several. It is linear.
//
//	br %x == 1, %a, %next    next: br %x == 2 || %x == 7, %b, ...   =>   switch %x [1 -> %a, 2 -> %b, 7 -> %b, ...]
//	%x == 9 || %x == 13 || %x == 32                                 =>   %x - 9 < 24 && 0x800011 >> (%x - 9) & 1
func joinComparisons(c *body) (changed bool) {
	var ch chain
	for _, b := range c.f.Blocks {
		if isLive(b) && ch.follow(b) {
			ch.makeSwitch()
			changed, c.reshaped = true, true
		}
	}
	c.settle()
	for _, b := range c.f.Blocks {
		for v := b.Last(); v != nil; { // whole conditions before their parts
			previous := v.Prev()
			if op, _, _ := asLogic(v); op != ir.OpInvalid && (!v.IsUsed() || ch.testBits(v, op == ir.OpOr)) {
				v.Remove()
				changed = true
			}
			v = previous
		}
	}
	return changed
}

const (
	// Fewer comparisons are as fast and as short as what would replace them.
	fewestChained, fewestBitTested = 4, 3
	// widestListedArc leaves a longer range its one comparison.
	widestListedArc = 8
	// longestCondition bounds the comparisons, and the instructions, that are followed in one block.
	longestCondition = 64
)

// A chain is a series of blocks that each send some values of x away, and pass the others on.
type chain struct {
	x      *ir.Value
	links  []link
	values []ir.Case // in the order of the tests; Succ indexes exits
	exits  []ir.Edge // the outgoing edges, by source and index
	tests  int
}

type link struct {
	block  *ir.Block
	onward int
}

func (ch *chain) reset() {
	*ch = chain{links: ch.links[:0], values: ch.values[:0], exits: ch.exits[:0]}
}

// list adds the values for which cond has the given result, if those are few.
func (ch *chain) list(cond *ir.Value, holds bool, exit, depth int) bool {
	if op, x, y := asLogic(cond); op == ir.OpOr && holds || op == ir.OpAnd && !holds {
		isOwn := func(part *ir.Value) bool { return part.Op == ir.OpICmp || part.HasOneUse() }
		return depth > 0 && isOwn(x) && isOwn(y) && ch.list(x, holds, exit, depth-1) && ch.list(y, holds, exit, depth-1)
	}
	x, a, ok := asArc(cond)
	if !ok || ch.x != nil && x != ch.x || x.IsConstant() {
		return false
	}
	if !holds {
		a = a.complement(x.Type)
	}
	width := (a.last - a.first) & x.Type.Mask()
	if width >= widestListedArc {
		return false
	}
	for i := range width + 1 {
		ch.values = append(ch.values, ir.Case{Value: (a.first + i) & x.Type.Mask(), Succ: exit})
	}
	ch.x = x
	ch.tests++
	return true
}

// add makes b the next link, if it is one.
func (ch *chain) add(b *ir.Block) bool {
	end, before := b.Last(), *ch
	switch {
	case end.Op == ir.OpSwitch && end.Arg(0) == ch.x && len(end.Cases()) <= longestCondition:
		for _, c := range end.Cases() {
			ch.values = append(ch.values, ir.Case{Value: c.Value, Succ: len(ch.exits) + c.Succ})
		}
		for i := range b.Succs {
			ch.exits = append(ch.exits, ir.Edge{Block: b, Index: i})
		}
		ch.links, ch.tests = append(ch.links, link{b, -1}), ch.tests+len(end.Cases())
		return true
	case end.Op != ir.OpCondBr, b.IsRareEdge(0), b.IsRareEdge(1): // the order of hinted tests matters
		return false
	}
	for exit := range 2 {
		if ch.list(end.Arg(0), exit == 0, len(ch.exits), longestCondition) {
			ch.exits, ch.links = append(ch.exits, ir.Edge{Block: b, Index: exit}), append(ch.links, link{b, 1 - exit})
			return true
		}
		*ch = before
	}
	return false
}

// follow finds the chain that starts with b, and reports whether it is worth a switch.
func (ch *chain) follow(b *ir.Block) bool {
	for ch.reset(); ch.add(b); {
		onward := ch.links[len(ch.links)-1].onward
		if onward < 0 {
			break
		}
		if b = b.Succ(onward); len(b.Preds) != 1 || !onlyTests(b) {
			break
		}
	}
	return len(ch.links) > 1 && ch.tests >= fewestChained
}

// onlyTests reports whether b computes nothing but its own branch.
func onlyTests(b *ir.Block) bool {
	for v, n := b.First(), 0; v != b.Last(); v, n = v.Next(), n+1 {
		if user := v.OnlyUser(); n == longestCondition || !v.IsSpeculatable() || user == nil || user.Block != b {
			return false
		}
	}
	return true
}

func (ch *chain) makeSwitch() {
	head, last := ch.links[0].block, ch.links[len(ch.links)-1]
	slices.SortStableFunc(ch.values, func(a, b ir.Case) int { return cmp.Compare(a.Value, b.Value) })
	cases := slices.Clone(slices.CompactFunc(ch.values, func(a, b ir.Case) bool { return a.Value == b.Value }))
	// The new edges are added to the old ones, which setCases then drops.
	otherwise := len(head.Succs)
	copyEdge(head, last.block.Succs[max(last.onward, 0)], unchanged)
	for _, exit := range ch.exits {
		copyEdge(head, exit.Block.Succs[exit.Index], unchanged)
	}
	for i := range cases {
		cases[i].Succ += otherwise + 1
	}
	old := head.Last()
	at := ir.Before(old)
	v := at.Emit(ir.OpSwitch, ir.Void, ch.x)
	old.Remove()
	setCases(v, cases, otherwise)
	for _, l := range ch.links[1:] {
		l.block.MakeUnreachable()
	}
}

// testBits replaces cond if it has the given result for a few values that lie close together.
func (ch *chain) testBits(cond *ir.Value, holds bool) bool {
	if ch.reset(); !ch.list(cond, holds, 0, longestCondition) || ch.tests < fewestBitTested {
		return false
	}
	span := spanOf(ch.x.Type, ch.values)
	if (span.last-span.first)&ch.x.Type.Mask() >= 64 {
		return false
	}
	if span.first <= span.last && span.last < 32 {
		span.first = 0
	}
	var mask uint64
	for _, c := range ch.values {
		mask |= 1 << ((c.Value - span.first) & ch.x.Type.Mask())
	}
	at := ir.Before(cond)
	result := testMask(&at, at.BinaryInt(ir.OpAdd, ch.x, -int64(span.first)), mask)
	if !holds {
		result = at.Not(result)
	}
	cond.ReplaceUses(result)
	return true
}

// spanOf returns the shorter of the unsigned and the signed range around the values of some cases.
func spanOf(t *ir.Type, cases []ir.Case) arc {
	around := func(bias uint64) arc {
		a := arc{t.Mask(), 0}
		for _, c := range cases {
			a = arc{min(a.first, c.Value^bias), max(a.last, c.Value^bias)}
		}
		return a
	}
	unsigned, signed := around(0), around(signBit(t))
	if signed.last-signed.first < unsigned.last-unsigned.first {
		return signed.plus(t, signBit(t))
	}
	return unsigned
}

// testMask inserts the test of whether mask, which is not zero, has a bit at an index.
func testMask(b *ir.Builder, index *ir.Value, mask uint64) *ir.Value {
	f, t := b.Func, ir.I32
	if mask > t.Mask() {
		t = ir.I64
	}
	index = b.Emit(ir.OpFreeze, index.Type, index) // both uses must see one value
	within := b.ICmp(ir.ULE, index, f.Const(index.Type, min(uint64(t.Bits-1), index.Type.Mask())))
	shifted := b.Binary(ir.OpLShr, f.Const(t, mask), b.Resize(ir.OpZExt, index, t))
	return b.Select(within, b.Cast(ir.OpTrunc, shifted, ir.I1), f.Bool(false))
}
