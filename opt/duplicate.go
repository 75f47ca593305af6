package opt

import "github.com/irwasm/irwasm/ir"

func canDuplicate(v *ir.Value) bool {
	if v.IsCall() {
		return v.Op == ir.OpCall && !v.Call().Has(ir.NoDuplicate|ir.ReturnsTwice)
	}
	return v.Op != ir.OpAlloca && v.Op != ir.OpLandingPad && v.Type != ir.Token
}

// routeOutsideUses passes the values of b that other blocks use through slots, which it appends.
func routeOutsideUses(b *ir.Block, slots []*ir.Value) []*ir.Value {
	return routeUses(b, slots, func(user *ir.Block) bool { return user != b })
}

// routeUses passes the values of b through slots, which it appends, to their uses in the blocks that are far.
func routeUses(b *ir.Block, slots []*ir.Value, far func(*ir.Block) bool) []*ir.Value {
	afterPhis := ir.AtStart(b)
	for v := range b.Values() {
		slot := readFromSlot(v, far)
		if slot == nil {
			continue
		}
		at := afterPhis
		if v.Op != ir.OpPhi {
			at = ir.After(v)
		}
		at.Store(slot, v, 0)
		slots = append(slots, slot)
	}
	return slots
}

// readFromSlot makes the far uses of v read a new slot instead. It returns the slot, or nil if there are none.
func readFromSlot(v *ir.Value, far func(*ir.Block) bool) (slot *ir.Value) {
	for u := range v.Uses() {
		if !far(u.Block()) {
			continue
		}
		if slot == nil {
			slot = newSlot(v.Block.Func, v.Type)
		}
		at := ir.Before(u.User())
		if u.User().Op == ir.OpPhi {
			at = ir.Before(u.Block().Last())
		}
		u.Set(at.Load(v.Type, slot, 0))
	}
	return slot
}

// copyBlock returns a copy of b that has no predecessors yet, and either all its
// successors or just one. No other block may use the values of b.
func copyBlock(b *ir.Block, values *table[*ir.Value], succs ...int) *ir.Block {
	twin := b.Func.NewBlock()
	at := ir.AtEnd(twin)
	translate := translationOf(b, values)
	for v := range b.Values() {
		if v == b.Last() && len(succs) == 1 {
			at.Pos = v.Pos
			at.Emit(ir.OpBr, ir.Void)
		} else {
			values.set(v, cloneWith(&at, v, translate))
		}
	}
	for _, i := range succs {
		copyEdge(twin, b.Succs[i], translate)
	}
	return twin
}

// translationOf returns the function that gives the copy of each value of b, and leaves the others.
func translationOf(b *ir.Block, copies *table[*ir.Value]) func(*ir.Value) *ir.Value {
	return func(x *ir.Value) *ir.Value {
		if x.Block == b {
			return copies.get(x)
		}
		return x
	}
}

// cloneWith inserts a copy of v with translated operands. A phi gets none: they come with its edges.
func cloneWith(at *ir.Builder, v *ir.Value, translate func(*ir.Value) *ir.Value) *ir.Value {
	var small [8]*ir.Value
	args := small[:0]
	for i := 0; v.Op != ir.OpPhi && i < v.NumArgs(); i++ {
		args = append(args, translate(v.Arg(i)))
	}
	if at.Func.Trail != nil && at.Func == v.Block.Func && !v.Op.IsPure() {
		at.Func.Trail.Doubt(v.Pos)
	}
	return at.Clone(v, args...)
}

// copyEdge gives from a successor like the one that another block has.
func copyEdge(from *ir.Block, like ir.Edge, translate func(*ir.Value) *ir.Value) {
	from.AddEdge(like.Block)
	for phi := range like.Block.Phis() {
		phi.AddArg(translate(phi.Arg(like.Index)))
	}
}

func unchanged(x *ir.Value) *ir.Value { return x }
