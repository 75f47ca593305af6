package legalize

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A lowering is the state of legalizing one function.
type lowering struct {
	*Legalizer
	f *ir.Function
	b ir.Builder // appends to the block that is being rebuilt

	bundles []bundle
	phis    []splitPhi
	scratch scratch

	costly  bool // see IsCostly
	charged int  // how many values are paid for

	split bool
	err   error
}

// A splitPhi waits for the end of the pass, when all its operands have parts.
type splitPhi struct{ old, parts *ir.Value }

func (l *lowering) run() {
	l.f.SortBlocks()
	if spillLargeAggregates(l.f) {
		l.split = true
		l.f.SortBlocks()
	}
	if l.checkTypes(); l.err != nil {
		return
	}
	for _, b := range slices.Clone(l.f.Blocks) {
		if l.rebuild(b); l.err != nil {
			return
		}
	}
	for _, phi := range l.phis {
		for i, x := range phi.old.Args() {
			l.b = ir.Before(phi.old.Block.Pred(i).Last()) // where a mask changes its width
			l.addIncoming(phi.parts, x)
		}
		phi.old.Remove()
	}
	removeDeadCode(l.f)
	l.f.SortBlocks()
	l.f.Compact()
}

// maxParts bounds the code that one instruction can ask for. It is more locals than engines allow.
const maxParts = 1 << 17

// checkTypes rejects what no rule should have to think of.
func (l *lowering) checkTypes() {
	for _, p := range l.f.Params {
		if l.classOf(p.Type) != native {
			l.fail("wasm has no parameter of type %s: the ABI has not lowered @%s", p.Type, l.f.Name)
		}
	}
	check := func(t *ir.Type) {
		if !t.IsScalar() && nodesLeft(t, maxParts, true) < 0 {
			l.fail("a value of type %s has too many parts: the limit is %d", t, maxParts)
		}
	}
	for _, b := range l.f.Blocks {
		for v := range b.Values() {
			l.b.Pos = v.Pos
			check(v.Type)
			for _, x := range v.Args() {
				check(x.Type)
			}
		}
	}
}

// rebuild moves the instructions of b one by one from its front to its end, or
// to the end of the block in which a rule's loop has left off, and rewrites them
// there. Splitting the block at each loop instead would be quadratic.
func (l *lowering) rebuild(b *ir.Block) {
	l.b = ir.AtEnd(b)
	terminator := b.Last()
	for v := range b.Values() {
		l.b.Pos = v.Pos
		switch {
		case v.Op == ir.OpPhi:
			l.splitPhi(v)
		case !v.IsStaticAlloca():
			v.MoveToEnd(l.b.Block())
			l.rewrite(v)
		}
		l.pool.Interrupt()
		if l.charge(); v == terminator || l.err != nil {
			return
		}
	}
}

// rewrite legalizes the last instruction of the current block and returns what stands for it.
func (l *lowering) rewrite(v *ir.Value) *ir.Value {
	r := l.ruleFor(v)
	if r == nil {
		return v
	}
	result := r(l, v)
	if result != v {
		v.Replace(result)
	}
	return result
}

func (l *lowering) splitPhi(v *ir.Value) {
	if l.classOf(v.Type) != native {
		parts := l.markShared(l.newPhi(v.Block, v.Type))
		v.ReplaceUses(parts)
		l.phis = append(l.phis, splitPhi{v, parts})
	}
}

// newPhi returns a phi without operands, or a bundle of such.
func (l *lowering) newPhi(b *ir.Block, t *ir.Type) *ir.Value {
	if l.classOf(t) == native {
		return b.NewPhi(t)
	}
	if l.isPacked(t) {
		return l.newPackedPhi(b, t)
	}
	return l.build(t, func(_ int, part *ir.Type) *ir.Value { return l.newPhi(b, part) })
}

func (l *lowering) addIncoming(phi, x *ir.Value) {
	if phi.Op == ir.OpPhi {
		phi.AddArg(x)
		return
	}
	if l.isPacked(phi.Type) {
		l.addPackedIncoming(phi, x)
		return
	}
	incoming := l.parts(x)
	for i, part := range l.parts(phi) {
		l.addIncoming(part, incoming[i])
	}
}

// repeat writes a loop that runs body count times, an i32 of at least one. The
// body gets the number of the iteration and updates state, whose values may have any type.
func (l *lowering) repeat(count *ir.Value, state []*ir.Value, body func(iteration *ir.Value)) {
	head, exit := l.f.NewBlock(), l.f.NewBlock()
	exit.TakeSuccs(l.b.Block())
	l.b.Br(head)
	l.continueIn(head)
	iteration := head.NewPhi(ir.I32, l.f.Zero(ir.I32))
	phis := make([]*ir.Value, len(state))
	for i, initial := range state {
		phis[i] = l.newPhi(head, initial.Type)
		l.addIncoming(phis[i], initial)
	}
	copy(state, phis)
	body(iteration)
	next := l.binInt(ir.OpAdd, iteration, 1)
	l.b.CondBr(l.cmp(ir.NE, next, count), head, exit)
	iteration.AddArg(next)
	for i, phi := range phis {
		l.addIncoming(phi, state[i])
	}
	l.continueIn(exit)
}

func (l *lowering) continueIn(b *ir.Block) {
	b.Pos = l.b.Pos
	l.b = ir.AtEnd(b)
	l.b.Pos = b.Pos
}

// fail records the first error. The rule that is running goes on with stand-in values.
func (l *lowering) fail(format string, args ...any) {
	if l.err == nil {
		pos := l.b.Pos
		if pos == 0 {
			pos = l.f.Pos
		}
		l.err = l.module.Sources.Errorf(pos, format, args...)
	}
}

func (l *lowering) unsupported(v *ir.Value) *ir.Value {
	t := v.Type
	for _, x := range v.Args() {
		if l.classOf(x.Type) > l.classOf(t) {
			t = x.Type
		}
	}
	l.fail("%s is not supported with the type %s", v.Op, t)
	return l.f.Poison(v.Type)
}

// removeDeadCode drops the lanes and limbs that nothing needs, in cycles too.
func removeDeadCode(f *ir.Function) {
	live := make([]bool, f.NumValues())
	var work []*ir.Value
	mark := func(v *ir.Value) {
		if v.Block != nil && !live[v.ID] {
			live[v.ID], work = true, append(work, v)
		}
	}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.HasEffect() {
				mark(v)
			}
		}
	}
	for len(work) > 0 {
		for _, x := range slicex.Pop(&work).Args() {
			mark(x)
		}
	}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if !live[v.ID] {
				v.Remove()
			}
		}
	}
}
