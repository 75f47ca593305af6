package ir

import "iter"

// A Value is a constant, a parameter or an instruction of one function.
// What Imm and Aux hold is listed with each [Op].
type Value struct {
	Op    Op
	Pred  Pred
	Align Align
	Flags Flags
	// ID is unique in the function and below [Function.NumValues].
	ID    int32
	Pos   Pos
	Type  *Type
	Block *Block // nil for constants and parameters
	Imm   uint64
	Aux   any // never changed in place: copies of a value share it

	args       []Use
	firstUse   *Use
	prev, next *Value
}

// A Use is one operand of an instruction, linked to the other uses of its value.
type Use struct {
	value, user *Value
	next        *Use
	prev        **Use
}

// User returns the instruction that has this operand.
func (u *Use) User() *Value { return u.user }

// Index returns which of its user's operands this is, in constant time.
func (u *Use) Index() int { return indexIn(u.user.args, u) }

// Set makes the operand w.
func (u *Use) Set(w *Value) {
	if u.value != nil {
		*u.prev = u.next
		if u.next != nil {
			u.next.prev = u.prev
		}
	}
	u.value = w
	if w != nil {
		u.next, u.prev = w.firstUse, &w.firstUse
		if u.next != nil {
			u.next.prev = &u.next
		}
		w.firstUse = u
	}
}

// moveTo puts another operand in the place of u, also in the list of uses. How much
// room a value happens to have for operands must not show in the order of that list.
func (u *Use) moveTo(to *Use) {
	if *to, *u = *u, (Use{}); to.value != nil {
		if *to.prev = to; to.next != nil {
			to.next.prev = &to.next
		}
	}
}

// Block returns where the operand is needed: for a phi, in the predecessor.
func (u *Use) Block() *Block {
	if u.user.Op == OpPhi {
		return u.user.Block.Preds[u.Index()].Block
	}
	return u.user.Block
}

// NumArgs returns the number of operands.
func (v *Value) NumArgs() int { return len(v.args) }

// Arg returns the i-th operand.
func (v *Value) Arg(i int) *Value { return v.args[i].value }

// Args iterates over the operands.
func (v *Value) Args() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range v.args {
			if !yield(i, v.args[i].value) {
				return
			}
		}
	}
}

// AppendArgs appends the operands to list.
func (v *Value) AppendArgs(list []*Value) []*Value {
	for i := range v.args {
		list = append(list, v.args[i].value)
	}
	return list
}

// SetArg changes the i-th operand. A reader may leave one nil until it knows the value.
func (v *Value) SetArg(i int, w *Value) { v.args[i].Set(w) }

// SetArgs replaces all the operands of an instruction.
func (v *Value) SetArgs(args ...*Value) {
	v.truncateArgs(0)
	v.Block.Func.setArgs(v, args)
}

// AddArg appends an operand to an instruction.
func (v *Value) AddArg(w *Value) {
	n := len(v.args)
	if n == cap(v.args) {
		grown := v.Block.Func.newUses(max(2, 2*n))[:n]
		for i := range v.args {
			v.args[i].moveTo(&grown[i])
		}
		v.args = grown
	}
	v.args = append(v.args, Use{user: v})
	v.args[n].Set(w)
}

// SwapArgs exchanges two operands.
func (v *Value) SwapArgs(i, j int) {
	x, y := v.Arg(i), v.Arg(j)
	v.SetArg(i, y)
	v.SetArg(j, x)
}

func (v *Value) truncateArgs(n int) {
	for i := n; i < len(v.args); i++ {
		v.args[i].Set(nil)
	}
	v.args = v.args[:n]
}

// Uses iterates over the uses of v. The loop may redirect the current use, but no other.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := v.firstUse; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// AppendUsers appends the user of each use of v to list, for loops that change them.
func (v *Value) AppendUsers(list []*Value) []*Value {
	for u := v.firstUse; u != nil; u = u.next {
		list = append(list, u.user)
	}
	return list
}

// IsUsed reports whether v has a use.
func (v *Value) IsUsed() bool { return v.firstUse != nil }

// HasOneUse reports whether v has exactly one use.
func (v *Value) HasOneUse() bool { return v.firstUse != nil && v.firstUse.next == nil }

// OnlyUser returns the user of a value with exactly one use, and otherwise nil.
func (v *Value) OnlyUser() *Value {
	if v.HasOneUse() {
		return v.firstUse.user
	}
	return nil
}

// ReplaceUses makes every user of v use w.
func (v *Value) ReplaceUses(w *Value) {
	for v != w && v.firstUse != nil {
		v.firstUse.Set(w)
	}
}

// Replace makes every user of the instruction v use w, and removes v.
func (v *Value) Replace(w *Value) {
	v.ReplaceUses(w)
	v.Remove()
}

// Remove deletes an instruction; any uses that are left become poison. Until
// the next [Function.Compact], v stays recognizable by its OpInvalid and nil Block.
// Removing a terminator leaves its block's edges as they are.
func (v *Value) Remove() {
	f := v.Block.Func
	v.truncateArgs(0)
	if v.firstUse != nil {
		v.ReplaceUses(f.Poison(v.Type))
	}
	v.unlink()
	v.Op, v.Block, v.Aux, v.prev = OpInvalid, nil, nil, nil
	v.next, f.removed = f.removed, v
	f.live--
}

// Next returns the following instruction of the block, or nil.
func (v *Value) Next() *Value { return v.next }

// Prev returns the preceding instruction of the block, or nil.
func (v *Value) Prev() *Value { return v.prev }

// MoveBefore moves the instruction v in front of at.
func (v *Value) MoveBefore(at *Value) {
	if v != at {
		v.unlink()
		at.Block.insert(v, at)
	}
}

// MoveToEnd moves the instruction v to the very end of b.
func (v *Value) MoveToEnd(b *Block) {
	v.unlink()
	b.insert(v, nil)
}

func (v *Value) unlink() {
	if v.prev != nil {
		v.prev.next = v.next
	} else {
		v.Block.first = v.next
	}
	if v.next != nil {
		v.next.prev = v.prev
	} else {
		v.Block.last = v.prev
	}
}

// Has reports whether v has all of the flags.
func (v *Value) Has(flags Flags) bool { return v.Flags&flags == flags }

// DropAssumptions removes whatever could make v poison where its operation alone would not.
func (v *Value) DropAssumptions() {
	v.Flags &^= PoisonFlags
	if v.Op == OpLoad {
		v.Imm = 0
	}
}

// KeepCommonAssumptions weakens v so that it can also stand for w, which computes the same.
func (v *Value) KeepCommonAssumptions(w *Value) {
	v.Flags &= w.Flags | ^PoisonFlags
	if v.Op == OpLoad && v.Imm != w.Imm {
		v.Imm = 0
	}
}

// IsStaticAlloca reports whether v is an alloca of constant size that runs once per call.
func (v *Value) IsStaticAlloca() bool {
	return v.Op == OpAlloca && len(v.args) == 0 && v.Block == v.Block.Func.Blocks[0]
}

// A Case sends one value of an [OpSwitch] to Succs[Succ]. Cases are sorted by
// Value, which is zero-extended, and several may share a successor.
type Case struct {
	Value uint64
	Succ  int
}

// Cases returns the cases of a switch.
func (v *Value) Cases() []Case { return v.Aux.([]Case) }
