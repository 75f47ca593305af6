package unwind

// This file finds the landing pads that a whole program can do without. Besides
// taking space, they stand in the way of inlining and of keeping values on the operand stack.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A search marks globals, and visits each once.
type search struct {
	marked []bool
	work   []*ir.Global
}

func (l *lowering) newSearch() *search { return &search{marked: make([]bool, len(l.m.Globals))} }

func (s *search) mark(g *ir.Global) {
	if !s.marked[g.Index] {
		s.marked[g.Index], s.work = true, append(s.work, g)
	}
}

func (s *search) run(visit func(*ir.Global)) {
	for ; len(s.work) > 0; s.work = s.work[1:] {
		visit(s.work[0])
	}
}

// mayCall reports whether live code refers to one of the runtime's functions.
func (l *lowering) mayCall(names []string) bool {
	if l.program == nil || slices.ContainsFunc(names, l.program.ObjectsUse) {
		return true
	}
	var declared []*ir.Global
	for _, name := range names {
		if g := l.m.Lookup(name); g != nil && g.IsDeclaration() {
			declared = append(declared, g)
		}
	}
	if len(declared) == 0 {
		return false
	}
	live := l.newSearch()
	for _, g := range l.m.Globals {
		if !g.IsDeclaration() && (!g.Linkage.IsDiscardable() || g.Retained || g.Section != "" || l.isEntry(g)) {
			live.mark(g)
		}
	}
	for _, s := range slices.Concat(l.m.Constructors, l.m.Destructors) {
		live.mark(s.Func)
	}
	live.run(func(g *ir.Global) { g.References(live.mark) })
	return slices.ContainsFunc(declared, func(g *ir.Global) bool { return live.marked[g.Index] })
}

// dropUnguardedPads removes the cleanups that no handler can be waiting for. An
// exception there ends the program, and C++ does not ask that destructors run first.
func (l *lowering) dropUnguardedPads(functions []*ir.Function) {
	if l.program == nil || l.program.ObjectsCatch {
		return
	}
	guarded, escaped := l.newSearch(), false
	follow := func(call ir.Call) {
		switch target := call.Target(); {
		case call.Has(ir.NoUnwind):
		case target != nil && target.IsDefined():
			guarded.mark(&target.Global)
		case !escaped && (target == nil || !isLeaf(target.Name)):
			escaped = true
			l.eachCallback(guarded.mark)
		}
	}
	handlers := map[*ir.Block]bool{}
	for _, f := range functions {
		for _, pad := range handlersOf(f) {
			handlers[pad] = true
			for _, e := range pad.Preds {
				follow(e.Block.Last().Call())
			}
		}
	}
	guarded.run(func(g *ir.Global) { eachCall(g.Func, func(v *ir.Value) { follow(v.Call()) }) })
	for _, f := range functions {
		// The search stops at nounwind, so the pads that enforce it must stay.
		if !guarded.marked[f.Index] && (len(handlers) == 0 || !f.Attrs.Has(ir.NoUnwind)) {
			dropPads(f, func(pad *ir.Block) bool { return handlers[pad] })
		}
	}
}

// isLeaf reports whether a function of the runtime throws without calling the program.
func isLeaf(name string) bool { return name == "__cxa_rethrow" || slices.Contains(throwers, name) }

func eachCall(f *ir.Function, visit func(*ir.Value)) {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.IsCall() {
				visit(v)
			}
		}
	}
}

// eachCallback visits the functions that an indirect call, or an object, may reach.
func (l *lowering) eachCallback(visit func(*ir.Global)) {
	found := func(g *ir.Global) {
		if g.Func != nil {
			visit(g)
		}
	}
	for _, g := range l.m.Globals {
		if g.Func == nil {
			if !slices.Contains(startNames, g.Name) {
				g.References(found)
			}
			continue
		}
		if !g.Linkage.IsLocal() && !slices.Contains(startNames, g.Name) {
			visit(g)
		}
		for address := range g.Func.Addresses() {
			for u := range address.Uses() {
				if !u.User().IsCall() || u.Index() != 0 {
					found(address.Global())
				}
			}
		}
	}
}

// handlersOf returns the blocks of the landing pads after which the program may go on.
func handlersOf(f *ir.Function) (pads []*ir.Block) {
	returns := reachable(f, func(b *ir.Block) bool { return b.Last().Op == ir.OpRet },
		func(b *ir.Block) []ir.Edge { return b.Preds })
	for _, b := range f.Blocks {
		if pad := padOf(b); pad != nil && (returns[b.ID] || pad.NumArgs() > 0 && !terminates(b)) {
			pads = append(pads, b)
		}
	}
	return pads
}

// reachable marks, by ID, the blocks that edges lead to from those where start is true.
func reachable(f *ir.Function, start func(*ir.Block) bool, edges func(*ir.Block) []ir.Edge) []bool {
	marked := make([]bool, f.NumBlocks())
	var work []*ir.Block
	for _, b := range f.Blocks {
		if start(b) {
			marked[b.ID], work = true, append(work, b)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, e := range edges(work[0]) {
			if !marked[e.Block.ID] {
				marked[e.Block.ID], work = true, append(work, e.Block)
			}
		}
	}
	return marked
}

// terminates recognizes the pad by which clang enforces noexcept.
func terminates(b *ir.Block) bool {
	const mostBlocks = 8 // cleanups may come first; missing a pad only costs time
	for steps := 0; steps < mostBlocks && b.Last().Op == ir.OpBr; steps++ {
		b = b.Succ(0)
	}
	v := b.Last().Prev()
	return v != nil && v.Op == ir.OpCall && v.Call().Target() != nil &&
		v.Call().Target().Name == "__clang_call_terminate"
}

// markAllocatorsNoUnwind notes that a library's operator new aborts rather than throws,
// unless it has a handler to call.
func (l *lowering) markAllocatorsNoUnwind() {
	if l.program == nil || l.program.ObjectsCatch || slices.ContainsFunc(throwers, l.program.ObjectsUse) ||
		l.mayCall([]string{"_ZSt15set_new_handlerPFvvE"}) {
		return
	}
	var allocators []*ir.Function
	for _, g := range l.m.Globals {
		if g.Func != nil && isOperatorNew(g.Name) && !g.Linkage.IsWeak() {
			if allocators = append(allocators, g.Func); g.Func.IsDefined() && !g.Func.Attrs.Has(ir.NoUnwind) {
				return // the library's forms call the program's own
			}
		}
	}
	for _, f := range allocators {
		f.Attrs = f.Attrs.Clone(0)
		f.Attrs.Func |= ir.NoUnwind
	}
}
