package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// replaceLoopIdioms removes a counted loop that computes nothing, and turns one
// that only fills or copies an array into a memset or memcpy. It is linear.
//
//	do { a[i] = 0; } while (++i < n)   =>   memset(a + i, 0, ...)
func replaceLoopIdioms(c *body) bool {
	nest := c.loopNest()
	if nest == nil {
		return false
	}
	a := c.aliases()
	for _, l := range nest.All {
		s, ok := nest.asSimple(l)
		if !ok || !nest.isInnermost(l) || len(nest.exits(l)) != 1 {
			continue
		}
		test, ok := nest.exitTestOf(s)
		if !ok || !test.isCountable() {
			continue
		}
		effects, ok := nest.effectsOf(s)
		if ok && (len(effects) == 0 || len(effects) == 1 && nest.replaceStore(a, s, test, effects[0])) {
			s.latch.JumpTo(s.exit) // one iteration remains, which has no effect
			c.reshaped, nest.changed = true, true
		}
	}
	return nest.changed
}

// effectsOf returns the instructions of a loop that have an effect, if none of its values is used after it.
func (n *loopNest) effectsOf(s simpleLoop) (effects []*ir.Value, ok bool) {
	for _, b := range s.Blocks {
		// A cycle with several entries is in no loop of the nest, and may never end.
		if b != s.Header && isLoopHeader(b) {
			return nil, false
		}
		for v := range b.Values() {
			if v.HasEffect() && (v != b.Last() || v.IsCall()) {
				effects = append(effects, v)
			}
			if slices.ContainsFunc(v.AppendUsers(nil), func(user *ir.Value) bool {
				return !n.Contains(s.Loop, user.Block)
			}) {
				return nil, false
			}
		}
	}
	return effects, true
}

func (n *loopNest) replaceStore(a *aliases, s simpleLoop, test exitTest, store *ir.Value) bool {
	if store.Op != ir.OpStore || isVolatile(store) || len(s.Blocks) != 1 || mayImplementCopies(n.f) {
		return false
	}
	x, size, at := store.Arg(1), accessSize(store), ir.Before(s.pre.Last())
	asArray := func(p *ir.Value) (strided, bool) {
		w, ok := n.stridedAddress(s, p, func(*ir.Value) {})
		return w, ok && int64(w.stride) == size && x.Type.TotalBits() == 8*size
	}
	target, ok := asArray(store.Arg(0))
	op, fill := ir.OpMemSet, repeatedByte(n.f, x)
	switch {
	case !ok:
		return false
	case fill != nil && n.isInvariant(s.Loop, fill):
	case x.Op == ir.OpLoad && x.Block == store.Block && x.HasOneUse():
		source, ok := asArray(x.Arg(0))
		if to, from := a.around(store.Arg(0)), a.around(x.Arg(0)); !ok || to.root == from.root || a.overlap(to, from) {
			return false
		}
		op, fill = ir.OpMemCopy, source.first(&at, s)
	default:
		return false
	}
	at.Pos = store.Pos
	at.Emit(op, ir.Void, target.first(&at, s), fill, at.BinaryInt(ir.OpMul, test.tripCount(&at), size))
	store.Remove()
	return true
}

// repeatedByte returns the i8 that every byte of x equals, or nil.
func repeatedByte(f *ir.Function, x *ir.Value) *ir.Value {
	const everyByte = 0x0101010101010101
	switch {
	case x.Type == ir.I8:
		return x
	case x.IsZero(), x.IsWordConst() && x.Imm == (x.Imm&0xff*everyByte)&x.Type.Mask():
		return f.Const(ir.I8, x.Imm)
	}
	return nil
}

// mayImplementCopies reports whether a memset or memcpy in f might become a call that leads back to f.
func mayImplementCopies(f *ir.Function) bool {
	return f.Attrs.Has(ir.NoBuiltinCalls) || f.Name == "memset" || f.Name == "memcpy" || f.Name == "memmove"
}
