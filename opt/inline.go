package opt

import (
	"cmp"

	"github.com/irwasm/irwasm/ir"
)

// A shape is what the inliner needs to know of a body.
type shape struct {
	size        int   // in codeSize
	frame       int64 // bytes of static allocas
	growsStack  bool  // it has other allocas
	loops       bool
	recursive   bool
	uninlinable bool
	unwinding   unwinding
}

func shapeOf(f *ir.Function) (s shape) {
	for _, b := range f.Blocks {
		s.loops = s.loops || isLoopHeader(b)
		for v := range b.Values() {
			s.size += codeSize(v)
			s.unwinding.add(v, s.loops)
			switch {
			case v.IsStaticAlloca():
				s.frame += int64(v.Imm)
			case v.Op == ir.OpAlloca:
				s.growsStack = true
			case v.Op == ir.OpVAStart, v.Op == ir.OpFrameAddress:
				s.uninlinable = true
			case v.IsCall():
				call := v.Call()
				s.recursive = s.recursive || call.Callee == f
				s.uninlinable = s.uninlinable || call.Tail == ir.TailMust || call.Has(ir.ReturnsTwice|ir.NoDuplicate)
			}
		}
	}
	return s
}

// mayInline reports whether inlining the callee, which has the given shape, is allowed at all.
func mayInline(call ir.Call, s shape) bool {
	caller, callee := call.Value.Block.Func, call.Callee
	switch {
	case s.uninlinable, s.recursive, callee.Linkage.IsInterposable(), call.Tail == ir.TailMust,
		call.Value.Op == ir.OpInvoke && !mayInlineInvoke(call.Value, s):
		return false
	case isRustAllocator(callee.Name): // its calls say more than its body
		return false
	case callee.Personality != nil && caller.Personality != nil && callee.Personality != caller.Personality:
		return false
	case callee.Attrs.Has(ir.NullIsValid) && !caller.Attrs.Has(ir.NullIsValid):
		return false
	case callee.Attrs.Has(ir.StackProtected) && !caller.Attrs.Has(ir.StackProtected) && (s.frame > 0 || s.growsStack):
		return call.Has(ir.AlwaysInline) && !call.Attrs.Has(ir.NoInline) // its buffers would lose their guard
	}
	return !call.Has(ir.NoInline|ir.OptNone) || call.Attrs.Has(ir.AlwaysInline)
}

// afterInlining returns the attributes of a caller that has taken in a callee of the given shape.
// A loop that was allowed to run for ever still is.
func afterInlining(caller, callee *ir.Attrs, s shape) *ir.Attrs {
	if s.loops && caller.Has(ir.MustProgress) && !callee.Has(ir.MustProgress|ir.WillReturn) {
		caller = caller.Clone(0)
		caller.Func &^= ir.MustProgress
	}
	return caller
}

// An inliner copies bodies into one function.
type inliner struct {
	*body
	values *table[*ir.Value] // by the callee's IDs
	blocks []*ir.Block
	// calls lists the calls among the copied instructions, each block's in order.
	calls []*ir.Value
	site  ir.Pos // of the call that is being inlined
}

// inline replaces a call by the body of its callee. It takes time in proportion
// to the callee and to what follows the call in its block, so callers go through
// a block backwards.
func (n *inliner) inline(call ir.Call, s shape) {
	n.Pool.Interrupt()
	v, callee := call.Value, call.Callee
	if v.Op == ir.OpInvoke {
		n.inlineInvoke(v, s)
		return
	}
	n.values.reset(callee)
	n.site = cmp.Or(v.Pos, n.f.Pos)
	n.f.Personality = cmp.Or(n.f.Personality, callee.Personality)
	before := ir.Before(v)
	var scoped []*ir.Value // allocas that live just as long as the call
	for i, param := range callee.Params {
		arg := call.Arg(i)
		if call.ArgPassing(i) == ir.ByCopy { // inlining keeps the copy
			size, align := call.ArgBlock(i)
			slot := before.Slot(size, max(align, callee.ObjectOf(param).Align))
			before.Emit(ir.OpLifetimeStart, ir.Void, slot)
			before.MemCopy(slot, align, arg, min(align, alignmentOf(n.f, arg)), size)
			if arg, scoped = slot, append(scoped, slot); n.Remarks != nil {
				n.Remarks.Follow(call, i, slot)
			}
		}
		n.values.set(param, arg)
	}
	if n.Remarks != nil {
		n.Remarks.Inline(call)
	}
	scoped = n.hoistAllocas(&before, callee, scoped)
	after := ir.Before(v.Next())
	if s.growsStack {
		after.Emit(ir.OpStackRestore, ir.Void, before.Emit(ir.OpStackSave, ir.Ptr))
	}
	for _, alloca := range scoped {
		after.Emit(ir.OpLifetimeEnd, ir.Void, alloca)
	}
	if ret := callee.Entry().Last(); ret.Op == ir.OpRet {
		n.copyInstructions(&before, callee.Entry())
		if ret.NumArgs() > 0 {
			v.ReplaceUses(n.translate(ret.Arg(0)))
		}
	} else {
		n.copyBlocks(v, callee)
	}
	v.Remove()
}

func (n *inliner) hoistAllocas(at *ir.Builder, callee *ir.Function, scoped []*ir.Value) []*ir.Value {
	for v := range callee.Entry().Values() {
		if !v.IsStaticAlloca() {
			continue
		}
		slot := at.Slot(int64(v.Imm), v.Align)
		if slot.Flags, slot.Aux = v.Flags, v.Aux; n.f.Trail != nil {
			slot.Pos = n.f.Trail.Inlined(v.Pos, n.site)
		}
		n.values.set(v, slot)
		if !hasLifetimeStart(v) {
			at.Emit(ir.OpLifetimeStart, ir.Void, slot)
			scoped = append(scoped, slot)
		}
	}
	return scoped
}

func hasLifetimeStart(alloca *ir.Value) bool {
	for u := range alloca.Uses() {
		if u.User().Op == ir.OpLifetimeStart {
			return true
		}
	}
	return false
}

func (n *inliner) translate(x *ir.Value) *ir.Value {
	copied := n.values.at(x)
	if *copied == nil {
		*copied = n.f.Import(x)
	}
	return *copied
}

// copyInstructions copies all of b but its terminator and the operands of its phis.
func (n *inliner) copyInstructions(at *ir.Builder, b *ir.Block) {
	for v := b.First(); v != b.Last(); v = v.Next() {
		if !v.IsStaticAlloca() {
			n.copyInstruction(at, v)
		}
	}
}

func (n *inliner) copyInstruction(at *ir.Builder, v *ir.Value) {
	copied := cloneWith(at, v, n.translate)
	copied.Pos = n.f.Trail.Inlined(v.Pos, n.site)
	n.values.set(v, copied)
	if v.IsCall() {
		if n.calls = append(n.calls, copied); v.Aux.(*ir.CallSite).Tail == ir.TailMay {
			editCall(copied)
		}
	}
}

// copyBlocks relies on the callee's blocks being sorted: definitions come before their uses.
func (n *inliner) copyBlocks(v *ir.Value, callee *ir.Function) {
	n.reshaped = true
	head := v.Block
	rest := ir.SplitBefore(v)
	n.blocks = append(n.blocks[:0], head)
	for range callee.Blocks[1:] {
		n.blocks = append(n.blocks, n.f.NewBlock())
	}
	var results []*ir.Value
	for i, b := range callee.Blocks {
		at := ir.AtEnd(n.blocks[i])
		n.copyInstructions(&at, b)
		if end := b.Last(); end.Op == ir.OpRet {
			at.Pos = n.f.Trail.Inlined(end.Pos, n.site)
			if at.Br(rest); end.NumArgs() > 0 {
				results = append(results, n.translate(end.Arg(0)))
			}
		} else {
			n.copyInstruction(&at, end)
		}
	}
	for i, b := range callee.Blocks {
		for _, e := range b.Succs {
			n.blocks[i].AddEdge(n.blocks[e.Block.ID])
			for phi := range e.Block.Phis() {
				n.values.get(phi).AddArg(n.translate(phi.Arg(e.Index)))
			}
		}
	}
	if len(results) == 1 {
		v.ReplaceUses(results[0])
	} else if len(results) > 1 {
		v.ReplaceUses(rest.NewPhi(v.Type, results...))
	}
}

// directCalls returns the calls in f that name their callee, each block's in order.
func directCalls(f *ir.Function) (calls []*ir.Value) {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.IsCall() && v.Arg(0).Op == ir.OpGlobal {
				calls = append(calls, v)
			}
		}
	}
	return calls
}
