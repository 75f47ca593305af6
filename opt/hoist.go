package opt

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// hoistInvariants moves what does not change in a loop to its preheader, and keeps
// a variable in memory that only the loop's own loads and stores touch in a register.
// The limits below make it linear.
//
//	do { s += a[i]; } ...   =>   t = s; do { t += a[i]; } ...; s = t
func hoistInvariants(c *body) bool {
	nest := c.loopNest()
	if nest == nil {
		return false
	}
	h := hoister{loopNest: nest, aliases: c.aliases()}
	var loops []*ir.Loop
	for _, l := range slices.Backward(nest.All) {
		if len(nest.Within(l)) <= mostInnerLoops && nest.preheader(l) != nil {
			loops = append(loops, l)
			h.survey(l)
			h.hoist()
		}
	}
	// Promotion adds stores at the exits, in blocks that the nest does not know.
	changedInside := map[*ir.Loop]bool{}
	for _, l := range loops {
		if !changedInside[l] {
			h.survey(l)
			changedInside[l] = h.promoteVariables()
		}
		changedInside[l.Parent] = changedInside[l.Parent] || changedInside[l]
	}
	c.promote(h.slots)
	return nest.changed
}

// hoistEarly rotates and hoists in a function with noalias parameters, because
// what those guarantee is lost once the function has been inlined.
func hoistEarly(c *body) (changed bool) {
	if !c.hasLoops() || !hasNoAliasParameter(c.f) {
		return false
	}
	for _, step := range [...]func(*body) bool{
		rotateLoops, simplify, cleanCFG, hoistInvariants, replaceLoopIdioms, cleanCFG,
	} {
		changed = step(c) || changed
		c.settle()
	}
	return changed
}

const (
	mostInnerLoops   = 32  // an instruction may be moved once for each
	mostLoopAccesses = 100 // each is compared with every other
	mostLoopExits    = 4   // each gets a store for every promoted variable
	// largestHoistedFrom is the size up to which even a loop's conditional code is
	// hoisted. In a larger loop it would only crowd the registers.
	largestHoistedFrom = 150
	longestFreeChain   = 2 // of operands that move along with their user, such as an offset and a cast
)

type hoister struct {
	*loopNest
	aliases *aliases
	slots   []*ir.Value

	loop                    *ir.Loop
	pre                     *ir.Block
	leaving                 []ir.Edge
	accesses                []*ir.Value
	size                    int
	alwaysContinues, writes bool
	plain                   bool // an iteration has no cycle, which might never end
	// Every iteration passes the blocks that dominate iterationEnd, and so does the first if it is sure to end.
	iterationEnd, firstIterationEnd *ir.Block
}

func (h *hoister) survey(l *ir.Loop) {
	h.loop, h.pre, h.leaving, h.plain = l, h.preheader(l), h.exits(l), h.isPlain(l)
	h.accesses, h.size, h.alwaysContinues, h.writes = h.accesses[:0], 0, true, false
	for b := range h.blocks(l) {
		for v := range b.Values() {
			if h.size += codeSize(v); v.Access() != 0 {
				h.accesses, h.writes = append(h.accesses, v), h.writes || v.Access()&ir.Writes != 0
			}
			h.alwaysContinues = h.alwaysContinues && v.AlwaysContinues() && v.Op != ir.OpInvoke
		}
	}
	h.iterationEnd = nil
	for _, e := range l.Header.Preds {
		if e.Block != h.pre {
			h.iterationEnd = h.commonDominator(h.iterationEnd, e.Block)
		}
	}
	h.firstIterationEnd = h.iterationEnd
	for _, e := range h.leaving {
		h.firstIterationEnd = h.commonDominator(h.firstIterationEnd, e.Block)
	}
}

func (h *hoister) commonDominator(a, b *ir.Block) *ir.Block {
	if a == nil {
		return b
	}
	for !h.dom.Dominates(a, b) {
		a = h.dom.Parent(a)
	}
	return a
}

// isSureToRun reports whether all of b runs whenever the loop is entered.
func (h *hoister) isSureToRun(b *ir.Block) bool {
	return h.alwaysContinues && (b == h.loop.Header || h.plain && h.dom.Dominates(b, h.firstIterationEnd))
}

func (h *hoister) hoist() {
	for _, b := range h.loop.Blocks {
		if h.size > largestHoistedFrom && !h.dom.Dominates(b, h.iterationEnd) {
			continue
		}
		sure := b == h.loop.Header || h.isSureToRun(b)
		quiet := b == h.loop.Header // nothing has happened yet that anyone could see
		for v := range b.Values() {
			if quiet && isComputation(v) && h.hasInvariantOperands(v, 0) {
				h.move(v, true)
				continue
			}
			quiet = quiet && !v.HasEffect()
			if sure = sure && v.AlwaysContinues(); !isFree(v) && h.hasInvariantOperands(v, longestFreeChain) &&
				(v.Op.IsPure() || h.readsInvariantMemory(v)) {
				h.move(v, sure)
			} else if v.Op == ir.OpPtrAdd || v.Op == ir.OpAdd {
				h.regroup(v)
			}
		}
	}
}

// isComputation reports whether v is a call that touches no memory, though it may never return.
func isComputation(v *ir.Value) bool {
	return v.Op == ir.OpCall && isNumbered(v) && v.Call().Has(ir.NoUnwind) && !v.Call().Has(ir.NoDuplicate)
}

// isFree reports whether v costs nothing beside its user, and a register if it is hoisted alone.
func isFree(v *ir.Value) bool {
	if isExtension(v) {
		return v.Type.Bits <= 32 && v.Arg(0).Op == ir.OpLoad
	}
	if v.Op == ir.OpExtractValue || v.Op == ir.OpTrunc { // these only take the place of their operand
		return false
	}
	return v.Op.IsPure() && codeSize(v) == 0 || v.Op == ir.OpICmp && v.Arg(1).IsConstant()
}

func (h *hoister) hasInvariantOperands(v *ir.Value, depth int) bool {
	for _, x := range v.Args() {
		if !h.isInvariant(h.loop, x) && (depth == 0 || !isFree(x) || !h.hasInvariantOperands(x, depth-1)) {
			return false
		}
	}
	return true
}

func (h *hoister) readsInvariantMemory(v *ir.Value) bool {
	if v.Op == ir.OpCall {
		return !v.HasEffect() && !h.f.ObjectOf(v).Fresh && (v.Access() == 0 || !h.writes)
	}
	if v.Op != ir.OpLoad || isVolatile(v) || len(h.accesses) > mostLoopAccesses {
		return false
	}
	l := h.aliases.accessed(v)
	return !slices.ContainsFunc(h.accesses, func(w *ir.Value) bool { return h.aliases.mayWrite(w, l) })
}

func (h *hoister) move(v *ir.Value, sureToRun bool) {
	if !sureToRun && !canSpeculate(v) {
		return
	}
	h.moveOperands(v)
	h.changed = true
	if sureToRun {
		v.MoveBefore(h.pre.Last())
	} else {
		speculate(v, h.pre.Last())
	}
}

// moveOperands hoists the free instructions that v waits for.
func (h *hoister) moveOperands(v *ir.Value) {
	for _, x := range v.Args() {
		if !h.isInvariant(h.loop, x) {
			h.moveOperands(x)
			x.MoveBefore(h.pre.Last())
		}
	}
}

// regroup turns (a + varying) + b into (a + b) + varying, and hoists the first sum.
func (h *hoister) regroup(v *ir.Value) {
	inner, b := v.Arg(0), v.Arg(1)
	if v.Op == ir.OpAdd && h.isInvariant(h.loop, inner) {
		inner, b = b, inner
	}
	if !inner.HasOneUse() || b.IsConstant() || !h.isInvariant(h.loop, b) || inner.Op != v.Op ||
		h.isInvariant(h.loop, inner) {
		return
	}
	a, varying := inner.Arg(0), inner.Arg(1)
	if v.Op == ir.OpAdd && !h.isInvariant(h.loop, a) {
		a, varying = varying, a
	}
	if !h.isInvariant(h.loop, a) {
		return
	}
	flags, at := v.Flags&inner.Flags, ir.Before(h.pre.Last())
	if flags&ir.FlagNUW == 0 || v.Op == ir.OpAdd {
		flags &= ir.FlagNUW
	}
	v.SetArgs(flagged(at.Emit(v.Op, v.Type, a, b), flags), varying)
	v.Flags, h.changed = flags, true
}

func (h *hoister) promoteVariables() (promoted bool) {
	if !h.alwaysContinues || len(h.accesses) > mostLoopAccesses || len(h.leaving) > mostLoopExits ||
		len(h.leaving) == 0 {
		return false
	}
	var landings []*ir.Block
	firstSlot := len(h.slots)
	for _, v := range h.accesses {
		if v.Op != ir.OpStore || slices.Contains(h.slots[firstSlot:], v.Arg(0)) {
			continue
		}
		group := h.variableStoredBy(v)
		if group == nil {
			continue
		}
		if !promoted {
			for _, e := range h.leaving {
				landings = append(landings, e.Block.SplitEdge(e.Index))
			}
			promoted, h.changed, h.reshaped = true, true, true
		}
		h.keepInRegister(group, landings)
	}
	return promoted
}

// variableStoredBy returns all the accesses to what store writes, store first, if they can use a register instead.
func (h *hoister) variableStoredBy(store *ir.Value) []*ir.Value {
	l := h.aliases.accessed(store)
	if !store.Arg(1).Type.IsScalar() || !h.isInvariant(h.loop, l.base) {
		return nil
	}
	group, sure := []*ir.Value{store}, false
	for _, v := range h.accesses {
		if accessedType(v) != store.Arg(1).Type || isVolatile(v) || !h.aliases.accessed(v).covers(l) {
			continue
		}
		if v.Aux != store.Aux {
			l.tag = nil
		}
		if sure = sure || v.Op == ir.OpStore && h.isSureToRun(v.Block); v != store {
			group = append(group, v)
		}
	}
	// Where no store is sure to run, the old value is written back. Only a local can take that: any caller
	// may have attributes, such as noalias, that rest on this call leaving other memory alone.
	isLocal := h.f.ObjectOf(l.base).Private && isDereferenceable(h.f, store.Arg(0), l.size) &&
		!h.aliases.mayBeShared(l.root)
	if isVolatile(store) || !sure && (!isLocal || !h.isAlive(l.base)) {
		return nil
	}
	if !sure { // a store that never runs proves nothing by its type
		l = l.untyped()
	}
	for _, v := range h.accesses {
		// The stores move past the others, and of two stores of any types the later one counts.
		if !slices.Contains(group, v) && (h.aliases.effect(v, l, ir.Reads) != 0 || h.aliases.mayWrite(v, l.untyped())) {
			return nil
		}
	}
	return group
}

// isAlive reports whether an object is sure to be within its lifetime when the loop is entered.
// Outside it, its memory may be another's. The search goes back from the loop, and must meet only starts.
func (h *hoister) isAlive(object *ir.Value) bool {
	if object.Op != ir.OpAlloca {
		return true
	}
	budget, starts, ends := searchBudget, map[*ir.Block]bool{}, map[*ir.Block]bool{}
	for u := range object.Uses() {
		if budget--; budget < 0 {
			return false
		}
		if v := u.User(); v.Op == ir.OpLifetimeStart {
			starts[v.Block] = true
		} else if v.Op == ir.OpLifetimeEnd {
			ends[v.Block] = true
		}
	}
	seen := map[*ir.Block]bool{}
	for work := []*ir.Block{h.pre}; len(work) > 0 && len(starts)+len(ends) > 0; {
		switch b := slicex.Pop(&work); {
		case ends[b] || len(seen) > searchBudget:
			return false
		case starts[b] || seen[b]:
		case len(b.Preds) == 0:
			return false
		default:
			seen[b] = true
			for _, e := range b.Preds {
				work = append(work, e.Block)
			}
		}
	}
	return true
}

func (h *hoister) keepInRegister(group []*ir.Value, landings []*ir.Block) {
	t, slot, at := group[0].Arg(1).Type, newSlot(h.f, group[0].Arg(1).Type), ir.Before(h.pre.Last())
	base, offset := splitOffset(h.f, group[0].Arg(0))
	if h.f.Trail != nil {
		h.f.Trail.DoubtObject(rootOf(h.f, base))
	}
	address := at.PtrAdd(base, h.f.Int(ir.I32, offset), 0)
	align := min(group[0].Align, alignmentOf(h.f, address))
	at.Store(slot, at.Load(t, address, align), 0)
	for _, b := range landings {
		at = ir.AtStart(b)
		at.Store(address, at.Load(t, slot, 0), align)
	}
	for _, v := range group {
		v.SetArg(0, slot)
	}
	h.slots = append(h.slots, slot)
}

func hasNoAliasParameter(f *ir.Function) bool {
	return slices.ContainsFunc(f.Params, func(p *ir.Value) bool {
		return f.ObjectOf(p).Fresh && !f.ObjectOf(p).Private
	})
}
