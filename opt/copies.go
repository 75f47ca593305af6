package opt

import (
	"iter"

	"github.com/irwasm/irwasm/ir"
)

// forwardCopies makes copies unnecessary, for removeDeadStores to remove: a copy or
// a byval argument reads the source of an earlier copy instead, a call builds
// its result where it would be copied to, and an unchanged copy of a constant is
// that constant. Each costs a search of bounded length.
//
//	memcpy(%t, %p, 64)
//	call @f(byval %t)     =>   call @f(byval %p)
func forwardCopies(c *body) (changed bool) {
	m, judged := c.indexMemory(), &c.scratch.marks
	judged.reset(c.f)
	for _, b := range c.f.Blocks {
		first, end := m.span(b)
		for i := first; i < end; i++ {
			switch v := m.events[i].v; {
			case isCopy(v) && !isVolatile(v):
				changed = m.replaceByConstant(v, judged) || m.forwardIntoCopy(b, i) || m.buildInPlace(b, i) || changed
			case v.IsCall():
				changed = m.forwardIntoArguments(b, i) || changed
			}
		}
	}
	return m.finish(changed)
}

// straightBudget is less than searchBudget because a copy takes several searches, and its source is seldom far.
const straightBudget = searchBudget / 4

// earlierEvents iterates backwards from before event i, for as long as there is one path.
func (m *memoryIndex) earlierEvents(b *ir.Block, i int) iter.Seq[*event] {
	return func(yield func(*event) bool) {
		for budget := straightBudget; budget > 0; budget-- {
			if first, _ := m.span(b); i > first {
				if i--; m.events[i].v.Block != nil && !yield(&m.events[i]) {
					return
				}
			} else if len(b.Preds) == 1 {
				b = b.Pred(0)
				_, i = m.span(b)
			} else {
				return
			}
		}
	}
}

// originOf returns the copy or fill that l was last written by, if what that copied is unchanged at event i.
func (m *memoryIndex) originOf(b *ir.Block, i int, l location) (origin *ir.Value, offset int64) {
	for e := range m.earlierEvents(b, i) {
		if isMemIntrinsic(e.v) && !isVolatile(e.v) && m.place(e).covers(l) {
			origin, offset = e.v, l.offset-e.at.offset
			break
		}
		if m.effectOf(e, &l, ir.Writes) != 0 {
			return nil, 0
		}
	}
	if origin == nil || origin.Op == ir.OpMemSet {
		return origin, offset
	}
	source := m.source(origin)
	source.offset, source.size = source.offset+offset, l.size
	for e := range m.earlierEvents(b, i) {
		// A memmove may itself overwrite what it has read.
		if (e.v != origin || origin.Op == ir.OpMemMove) && m.effectOf(e, &source, ir.Writes) != 0 {
			return nil, 0
		}
		if e.v == origin {
			break
		}
	}
	return origin, offset
}

func (m *memoryIndex) forwardIntoCopy(b *ir.Block, i int) bool {
	v := m.events[i].v
	source := m.source(v)
	if source.size == unknownSize || !m.f.ObjectOf(source.root).Private {
		return false
	}
	origin, offset := m.originOf(b, i, source)
	switch at := ir.Before(v); {
	case origin == nil:
		return false
	case origin.Op == ir.OpMemSet:
		v.Op, v.Imm = ir.OpMemSet, 0
		v.SetArg(1, origin.Arg(1))
	default:
		v.SetArg(1, at.Field(origin.Arg(1), offset))
		if v.Imm = uint64(ir.Align(origin.Imm).At(offset)); m.overlap(m.source(v), m.accessed(v)) {
			v.Op = ir.OpMemMove
		}
	}
	return true
}

func (m *memoryIndex) forwardIntoArguments(b *ir.Block, i int) (changed bool) {
	call := m.events[i].v.Call()
	for k := range call.NumArgs() {
		if call.ArgPassing(k) != ir.ByCopy {
			continue
		}
		origin, offset := m.originOf(b, i, m.argument(call, k))
		if origin == nil || origin.Op == ir.OpMemSet {
			continue
		}
		_, align := call.ArgBlock(k)
		if align.At(offset) == align && (ir.Align(origin.Imm) >= align || ensureAlignment(m.f, origin.Arg(1), align)) {
			at := ir.Before(call.Value)
			call.Value.SetArg(k+1, at.Field(origin.Arg(1), offset))
			changed = true
		}
	}
	return changed
}

// replaceByConstant replaces an alloca that only this copy writes by the constant that it copies.
// Each alloca is judged once, since a second copy would be a second write.
func (m *memoryIndex) replaceByConstant(v *ir.Value, judged *table[bool]) bool {
	alloca, source := v.Arg(0), v.Arg(1)
	if alloca.Op != ir.OpAlloca || alloca.NumArgs() > 0 || !isConstantAddress(source) ||
		accessSize(v) != int64(alloca.Imm) || judged.get(alloca) {
		return false
	}
	judged.set(alloca, true)
	walker := useWalker{visit: func(u *ir.Use) bool { return u.User() != v }}
	// A block that is passed in place counts as written.
	if use := walker.walk(alloca); use.access&ir.Writes != 0 || use.captured() ||
		alignmentOf(m.f, source) < alloca.Align {
		return false
	}
	for _, user := range alloca.AppendUsers(nil) {
		if isLifetimeMarker(user) || user == v {
			user.Remove()
		}
	}
	alloca.Replace(source)
	return true
}

// buildInPlace turns `call(%t); memcpy(%d, %t)` into `call(%d)`, when the callee can tell no difference.
func (m *memoryIndex) buildInPlace(b *ir.Block, i int) bool {
	v := m.events[i].v
	temporary, target := v.Arg(1), m.accessed(v)
	if !temporary.IsStaticAlloca() || target.size != int64(temporary.Imm) || !m.f.ObjectOf(target.root).Fresh ||
		!isDereferenceable(m.f, v.Arg(0), target.size) {
		return false
	}
	use := onlyOtherUse(temporary, v)
	if use == nil || use.User().Op != ir.OpCall || use.User().Block != b || use.Index() == 0 {
		return false
	}
	call, k := use.User().Call(), use.Index()-1
	if call.ArgPassing(k) != ir.ByPointer || call.ArgCapture(k) == ir.Captured ||
		call.Value.IsUsed() && call.ArgCapture(k) != ir.NotCaptured ||
		!call.Has(ir.NoUnwind) && !m.f.ObjectOf(target.root).Temporary ||
		!call.AlwaysReturns() && m.mayBeShared(target.root) {
		return false
	}
	if !m.isUntouchedSince(call.Value, b, i, &target) || !startsUndefined(temporary, call.Value) ||
		!ensureAlignment(m.f, v.Arg(0), temporary.Align) {
		return false
	}
	at := ir.Before(call.Value)
	use.Set(at.Field(target.base, target.offset))
	editCall(call.Value)
	v.Remove()
	return true
}

// onlyOtherUse returns the one use of an alloca besides v and lifetime markers, or nil.
func onlyOtherUse(alloca, v *ir.Value) (only *ir.Use) {
	for u := range alloca.Uses() {
		if u.User() != v && !isLifetimeMarker(u.User()) {
			if only != nil {
				return nil
			}
			only = u
		}
	}
	return only
}

// isUntouchedSince reports whether nothing from call up to event i touches l or may leave the function.
func (m *memoryIndex) isUntouchedSince(call *ir.Value, b *ir.Block, i int, l *location) bool {
	if base := l.base; base.Op == ir.OpAlloca && base.Block == b && !isSoonAfter(call, func(v *ir.Value) bool {
		return v == base
	}) {
		return false
	}
	for e := range m.earlierEvents(b, i) {
		if m.effectOf(e, l, ir.ReadsWrites) != 0 || e.v != call && !e.v.AlwaysContinues() {
			return false
		}
		if e.v == call {
			return l.base.Op == ir.OpAlloca || l.base.Op == ir.OpParam
		}
	}
	return false
}

// startsUndefined reports whether an alloca that only call writes cannot hold what an earlier iteration of a loop left.
func startsUndefined(alloca, call *ir.Value) bool {
	return call.Block == alloca.Block || isSoonAfter(call, func(v *ir.Value) bool {
		return v.Op == ir.OpLifetimeStart && v.Arg(0) == alloca
	})
}

// isSoonAfter reports whether one of the instructions shortly before v in its block matches.
func isSoonAfter(v *ir.Value, matches func(*ir.Value) bool) bool {
	for range searchBudget {
		if v = v.Prev(); v == nil || matches(v) {
			return v != nil
		}
	}
	return false
}
