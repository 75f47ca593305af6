package legalize

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Spilling runs before the pass and keeps each large aggregate in a frame
// slot, so that the code does not grow with its size:
//
//	%a = load [8000 x i32], ptr %p        memcpy(%slot, %p, 32000)
//	%b = insertvalue %a, i32 %x, 5   =>   store i32 %x, ptr %slot+20
//	store %b, ptr %q                      memcpy(%q, %slot, 32000)
//
// Every user copies out what it needs, so a slot is free after the last one.
// The next value of that size takes it, which makes a chain of insertions work in place.

// maxSplitNodes is the size of the largest type tree that is split into values.
// Beyond it, a copy in memory is shorter and about as fast.
const maxSplitNodes = 40

// slotAlign suits every scalar that wasm can load.
const slotAlign ir.Align = 3

func isLarge(t *ir.Type) bool { return t.IsAggregate() && nodesLeft(t, maxSplitNodes, false) < 0 }

// nodesLeft counts the nodes of t, and its lanes if asked, off budget. It stops once that is negative.
func nodesLeft(t *ir.Type, budget int64, lanes bool) int64 {
	if budget--; lanes && t.IsVector() {
		budget -= t.Len
	}
	for i := int64(0); t.IsAggregate() && i < t.NumParts() && budget >= 0; i++ {
		budget = nodesLeft(t.Part(i), budget, lanes)
	}
	return budget
}

type spiller struct {
	f     *ir.Function
	b     ir.Builder
	slots map[*ir.Value]*ir.Value // of the large values that have been seen
	free  map[int64][]*ir.Value   // by size
	phis  []splitPhi              // each with the phi of its operands' slots
	done  []*ir.Value             // rewritten, but still the key of a slot

	inCycle bool // the current block may be part of one
}

// spillLargeAggregates reports whether f, whose blocks are sorted, had any.
func spillLargeAggregates(f *ir.Function) bool {
	s := spiller{f: f, slots: map[*ir.Value]*ir.Value{}, free: map[int64][]*ir.Value{}}
	blocks, lastLatch := slices.Clone(f.Blocks), int32(-1)
	latches := make([]int32, len(blocks))
	for i, b := range blocks {
		for _, e := range b.Preds {
			lastLatch = max(lastLatch, e.Block.ID)
		}
		latches[i] = lastLatch
	}
	for i, b := range blocks {
		s.inCycle = latches[i] >= b.ID
		first := b.FirstNonPhi()
		s.spillPhis(b)
		for v := first; v != nil; {
			next := v.Next()
			s.spill(v)
			v = next
		}
	}
	for _, phi := range s.phis {
		for i, x := range phi.old.Args() {
			s.b = ir.Before(phi.old.Block.Pred(i).Last())
			phi.parts.AddArg(s.address(x))
		}
	}
	for _, v := range s.done {
		v.Remove()
	}
	return len(s.done) > 0
}

// spillPhis copies in two steps if there are several, as one may be the operand of another.
func (s *spiller) spillPhis(b *ir.Block) {
	var phis []*ir.Value
	for v := range b.Phis() {
		if isLarge(v.Type) {
			phis = append(phis, v)
		}
	}
	s.b = ir.AtStart(b)
	sources := make([]*ir.Value, len(phis))
	for i, v := range phis {
		sources[i] = b.NewPhi(ir.Ptr)
		s.phis, s.done = append(s.phis, splitPhi{v, sources[i]}), append(s.done, v)
		if len(phis) > 1 {
			sources[i] = s.copy(s.b.Slot(v.Type.StoreSize(), slotAlign), sources[i], v.Type)
		}
	}
	for i, v := range phis {
		s.copy(s.allocate(v), sources[i], v.Type)
	}
}

func (s *spiller) spill(v *ir.Value) {
	large := isLarge(v.Type)
	for _, x := range v.Args() {
		large = large || isLarge(x.Type)
	}
	if !large || !isExit(v) && isLegalStructUse(v) {
		return
	}
	s.b = ir.Before(v)
	switch v.Op {
	case ir.OpLoad:
		s.load(v)
	case ir.OpStore:
		s.write(v.Arg(0), v.Align, v.Arg(1), v.Flags)
	case ir.OpExtractValue:
		s.extract(v)
	case ir.OpInsertValue:
		s.overwrite(v)
		offset := v.Type.Offset(int64(v.Imm))
		s.write(s.b.Field(s.slots[v], offset), slotAlign.At(offset), v.Arg(1), 0)
	case ir.OpFreeze:
		if v.Arg(0).IsUndefined() {
			v.SetArg(0, s.f.Zero(v.Type))
		}
		s.overwrite(v) // whatever else is in a slot reads the same each time
	case ir.OpSelect:
		cond := s.b.Emit(ir.OpFreeze, ir.I1, v.Arg(0)) // a poison address could not be read
		source := s.b.Select(cond, s.address(v.Arg(1)), s.address(v.Arg(2)))
		s.copy(s.allocate(v), source, v.Type)
	default:
		s.keepWhole(v)
		return
	}
	for i := range v.NumArgs() {
		s.release(v, i)
	}
	s.done = append(s.done, v)
}

// load needs no slot if the aggregate is stored at once, or only small parts of
// it are read. It leaves such users with a poison operand, which costs nothing.
func (s *spiller) load(v *ir.Value) {
	if store := v.OnlyUser(); store == v.Next() && store.Op == ir.OpStore {
		move := s.b.MemCopy(store.Arg(0), store.Align, v.Arg(0), v.Align, v.Type.StoreSize())
		move.Op, move.Flags = ir.OpMemMove, (v.Flags|store.Flags)&ir.FlagVolatile
		store.SetArg(1, s.f.Poison(v.Type))
		return
	}
	users := v.AppendUsers(nil)
	readsMore := func(user *ir.Value) bool { return user.Op != ir.OpExtractValue || isLarge(user.Type) }
	if v.Has(ir.FlagVolatile) || slices.ContainsFunc(users, readsMore) {
		s.b.MemCopy(s.allocate(v), slotAlign, v.Arg(0), v.Align, v.Type.StoreSize()).Flags = v.Flags & ir.FlagVolatile
		return
	}
	for _, user := range users {
		offset := v.Type.Offset(int64(user.Imm))
		user.ReplaceUses(s.b.Load(user.Type, s.b.Field(v.Arg(0), offset), v.Align.At(offset)))
		user.SetArg(0, s.f.Poison(v.Type))
	}
}

func (s *spiller) extract(v *ir.Value) {
	whole := v.Arg(0)
	if whole.IsConstant() {
		v.ReplaceUses(s.f.ConstPart(whole, int64(v.Imm)))
		return
	}
	offset := whole.Type.Offset(int64(v.Imm))
	field := s.b.Field(s.slots[whole], offset)
	if isLarge(v.Type) {
		s.b.MemCopy(s.allocate(v), slotAlign, field, slotAlign.At(offset), v.Type.StoreSize())
	} else {
		v.ReplaceUses(s.b.Load(v.Type, field, slotAlign.At(offset)))
	}
}

// overwrite gives v a slot that starts out as its first operand: that operand's own, if it dies here.
func (s *spiller) overwrite(v *ir.Value) {
	old := v.Arg(0)
	s.release(v, 0)
	if slot := s.allocate(v); slot != s.slots[old] {
		s.write(slot, slotAlign, old, 0)
	}
}

// keepWhole serves an instruction that needs real values, such as a call with many results.
func (s *spiller) keepWhole(v *ir.Value) {
	for i, x := range v.Args() {
		if slot := s.slots[x]; slot != nil {
			v.SetArg(i, s.b.Load(x.Type, slot, slotAlign))
		}
	}
	if isLarge(v.Type) {
		spilled := s.b.Emit(ir.OpFreeze, v.Type)
		v.ReplaceUses(spilled)
		s.done = append(s.done, spilled)
		after := ir.After(v)
		after.Store(s.allocate(spilled), v, slotAlign)
	}
}

// write stores x, which is of any size.
func (s *spiller) write(p *ir.Value, align ir.Align, x *ir.Value, flags ir.Flags) {
	size := x.Type.StoreSize()
	switch {
	case !isLarge(x.Type):
		s.b.Store(p, x, align).Flags = flags
	case x.IsUndefined():
	case x.IsZero():
		s.b.MemSet(p, align, s.f.Zero(ir.I8), size).Flags = flags
	case x.IsConstant():
		for i, part := range x.Args() {
			offset := x.Type.Offset(int64(i))
			s.write(s.b.Field(p, offset), align.At(offset), part, flags)
		}
	default:
		s.b.MemCopy(p, align, s.slots[x], slotAlign, size).Flags = flags
	}
}

func (s *spiller) copy(to, from *ir.Value, t *ir.Type) *ir.Value {
	s.b.MemCopy(to, slotAlign, from, slotAlign, t.StoreSize())
	return to
}

// address returns where the large value x is. A constant is written out for this one use.
func (s *spiller) address(x *ir.Value) *ir.Value {
	if !x.IsConstant() {
		return s.slots[x]
	}
	slot := s.b.Slot(x.Type.StoreSize(), slotAlign)
	s.write(slot, slotAlign, x, 0)
	return slot
}

func (s *spiller) allocate(v *ir.Value) *ir.Value {
	size := v.Type.StoreSize()
	if free := s.free[size]; len(free) > 0 {
		s.slots[v], s.free[size] = free[len(free)-1], free[:len(free)-1]
	} else {
		s.slots[v] = s.b.Slot(size, slotAlign)
	}
	return s.slots[v]
}

// release drops operand i of v. Its slot is free if no user is left and none
// that has been rewritten can run again before the operand is computed anew.
func (s *spiller) release(v *ir.Value, i int) {
	x := v.Arg(i)
	v.SetArg(i, nil)
	if slot := s.slots[x]; slot != nil && !x.IsUsed() && (x.Block == v.Block || !s.inCycle) {
		size := x.Type.StoreSize()
		s.free[size] = append(s.free[size], slot)
	}
}
