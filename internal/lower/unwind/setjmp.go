package unwind

// This file lowers setjmp. Each call that may follow one becomes an invoke of the
// function's one new landing pad, which branches to just after the setjmp that was named.
//
//	%r = setjmp(%buf)            store {%frame, 1}, %buf; br after
//	call @f()               =>   after: %r = phi [0, ...], [@jump.value, pad]
//	                                    invoke @f() unwind pad
//	                             pad:   if @jump.frame == %frame { switch @jump.site }; resume

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

var setjmpNames = []string{"setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp"}

// The layout of a jmp_buf, and of the runtime's copy of it with the value.
const (
	frameOffset = iota * wordSize
	siteOffset
	valueOffset
	jumpSize
)

func (l *lowering) jump(f *ir.Function) *ir.Value { return l.variable(f, jumpName, jumpSize) }

func (l *lowering) lowerSetjmps() {
	isSetjmp := func(g *ir.Global) bool { return slices.Contains(setjmpNames, g.Name) && g.IsDeclaration() }
	if !slices.ContainsFunc(setjmpNames, func(name string) bool {
		return l.m.Lookup(name) != nil && isSetjmp(l.m.Lookup(name))
	}) {
		return
	}
	if l.jumps {
		l.allowUnwinding()
	}
	for _, f := range l.m.Definitions() {
		var calls []*ir.Value
		eachCall(f, func(v *ir.Value) {
			if c := v.Call(); c.Target() != nil && isSetjmp(&c.Target().Global) && c.NumArgs() > 0 &&
				c.Arg(0).Type == ir.Ptr && v.Type.IsInt() {
				if v.Op == ir.OpInvoke {
					v = v.InvokeToCall()
				}
				calls = append(calls, v)
			}
		})
		if len(calls) == 0 {
			continue
		}
		if l.jumps {
			l.catchJumps(f, calls)
			continue
		}
		for _, v := range calls {
			v.Replace(f.Zero(v.Type))
		}
		f.SortBlocks()
	}
}

// allowUnwinding withdraws nounwind, which C compilers put even on longjmp,
// from all that might not return. The optimizer infers it again where it is true.
func (l *lowering) allowUnwinding() {
	weakened := map[*ir.Attrs]*ir.Attrs{}
	weaken := func(a *ir.Attrs) *ir.Attrs {
		if !a.Has(ir.NoUnwind) || a.Has(ir.WillReturn) {
			return a
		}
		if weakened[a] == nil {
			weakened[a] = a.Clone(0)
			weakened[a].Func &^= ir.NoUnwind
		}
		return weakened[a]
	}
	for _, g := range l.m.Globals {
		if f := g.Func; f != nil {
			f.Attrs = weaken(f.Attrs)
			eachCall(f, func(v *ir.Value) {
				if site := *v.Call().CallSite; weaken(site.Attrs) != site.Attrs {
					site.Attrs = weaken(site.Attrs)
					v.Aux = &site
				}
			})
		}
	}
}

func (l *lowering) catchJumps(f *ir.Function, setjmps []*ir.Value) {
	growsStack := pinAllocas(f)
	entry := ir.AtStart(f.Entry())
	frame := entry.Slot(1, 0) // no two live calls share its address
	var targets []*ir.Block
	isTarget := map[*ir.Block]bool{}
	for i, v := range slices.Backward(setjmps) { // backwards, so that no instruction moves twice
		target := l.openSetjmp(v, frame, int64(len(setjmps)-i), growsStack)
		targets, isTarget[target] = append(targets, target), true
	}
	follows := reachable(f, func(b *ir.Block) bool { return isTarget[b] },
		func(b *ir.Block) []ir.Edge { return b.Succs })
	blocks := f.Blocks
	pad := l.newJumpPad(f, frame, targets)
	var resumes []*ir.Value
	for _, b := range blocks {
		if !follows[b.ID] {
			continue
		}
		if end := b.Last(); end.Op == ir.OpResume {
			b.AddEdge(pad)
			resumes = append(resumes, end)
		}
		for v := b.Last(); v != nil; v = v.Prev() {
			if v.Op == ir.OpCall && !v.Call().Has(ir.NoUnwind) && v.Call().Tail != ir.TailMust {
				v.CallToInvoke(pad)
			}
		}
	}
	pad.JoinResumes(resumes)
	f.SortBlocks()
	repairDominance(f, l.m.Layout)
}

// pinAllocas gathers the static allocas where splitting blocks cannot move them, and has all live
// throughout, since a jump may come back into a scope that has ended. It reports whether there are others.
func pinAllocas(f *ir.Function) (growsStack bool) {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			switch {
			case v.IsStaticAlloca():
				v.MoveBefore(b.First())
			case v.Op == ir.OpAlloca:
				growsStack = true
			case v.Op == ir.OpLifetimeStart, v.Op == ir.OpLifetimeEnd:
				v.Remove()
			}
		}
	}
	return growsStack
}

// openSetjmp replaces a setjmp, and returns the block that a jump to it enters by.
func (l *lowering) openSetjmp(v, frame *ir.Value, site int64, growsStack bool) *ir.Block {
	f, buffer, first := v.Block.Func, v.Call().Arg(0), ir.AtEnd(v.Block)
	after, again := ir.SplitBefore(v), ir.AtEnd(f.NewBlock())
	first.Pos, again.Pos = v.Pos, v.Pos
	first.Store(first.Field(buffer, frameOffset), frame, 0)
	first.Store(first.Field(buffer, siteOffset), f.Int(ir.I32, site), 0)
	if growsStack {
		again.Emit(ir.OpStackRestore, ir.Void, first.Emit(ir.OpStackSave, ir.Ptr))
	}
	value := again.Resize(ir.OpSExt, loadFresh(&again, ir.I32, again.Field(l.jump(f), valueOffset)), v.Type)
	first.Br(after)
	again.Br(after)
	v.Replace(after.NewPhi(v.Type, f.Zero(v.Type), value))
	return again.Block()
}

// newJumpPad adds the pad that sends a jump to this frame to targets[site-1], and all else on.
func (l *lowering) newJumpPad(f *ir.Function, frame *ir.Value, targets []*ir.Block) *ir.Block {
	pad, at := l.newPad(f)
	check, choose, passOn := ir.AtEnd(f.NewBlock()), ir.AtEnd(f.NewBlock()), ir.AtEnd(f.NewBlock())
	jump := l.jump(f)
	at.CondBr(at.ICmp(ir.EQ, at.Extract(pad, 0), jump), check.Block(), passOn.Block())
	check.CondBr(check.ICmp(ir.EQ, loadFresh(&check, ir.Ptr, check.Field(jump, frameOffset)), frame),
		choose.Block(), passOn.Block())
	passOn.Emit(ir.OpResume, ir.Void, pad)
	if len(targets) == 1 {
		choose.Br(targets[0])
		return pad.Block
	}
	var cases []ir.Case
	for i := 1; i < len(targets); i++ {
		cases = append(cases, ir.Case{Value: uint64(i + 1), Succ: i})
	}
	choose.Switch(loadFresh(&choose, ir.I32, choose.Field(jump, siteOffset)), cases, targets)
	return pad.Block
}

// repairDominance moves to memory the values that the new edges can bypass. The optimizer makes phis of them.
func repairDominance(f *ir.Function, layout *ir.Layout) {
	for _, b := range f.Blocks {
		if b.Last().Op == ir.OpInvoke && len(b.Succ(0).Preds) > 1 {
			b.SplitEdge(0)
		}
	}
	f.SortBlocks()
	dom := f.Dominators()
	var stranded []*ir.Use
	for _, b := range f.Blocks {
		for v := range b.Values() {
			home := b
			if v.Op == ir.OpInvoke {
				home = b.Succ(0)
			}
			stranded = stranded[:0]
			for u := range v.Uses() {
				if onNormalEdge := u.Block() == b && u.User().Block == home; !onNormalEdge &&
					!dom.Dominates(home, u.Block()) {
					stranded = append(stranded, u)
				}
			}
			if len(stranded) > 0 {
				demote(v, stranded, layout)
			}
		}
	}
}

// demote stores v, and has the given uses load it.
func demote(v *ir.Value, uses []*ir.Use, layout *ir.Layout) {
	var at ir.Builder
	if v.Op == ir.OpInvoke {
		at = ir.AtStart(v.Block.Succ(0)) // adding no block
	} else {
		at = ir.After(v)
	}
	align := layout.AlignOf(v.Type)
	slot := at.Slot(layout.SizeOf(v.Type), align)
	at.Store(slot, v, align)
	for _, u := range uses {
		user := u.User()
		if user.Op == ir.OpPhi {
			user = u.Block().Last()
		}
		before := ir.Before(user)
		u.Set(before.Load(v.Type, slot, align))
	}
}
