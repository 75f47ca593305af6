package coro

// What must outlast a suspension, and where in the frame it lies. There are two kinds.
//
// A variable is an alloca that is only loaded and stored whole; a value that is live across a suspension
// becomes one. It stays on the stack, where the optimizer makes values of it. Each store also goes
// to the frame, and a part reads it back where it enters, if it is live there.
//
// Any other alloca moves to the frame, unless it cannot be in use at a suspension.

import (
	"cmp"
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

type frame struct {
	size         int64
	align        ir.Align
	promised     ir.Align // what the allocator guarantees
	numberOffset int64
	promise      *ir.Value
	fields       []*field
}

// A field is the place of an alloca in the frame.
type field struct {
	alloca   *ir.Value
	variable *ir.Type // nil if the alloca itself moves
	offset   int64
}

// beginFrame places what lies at a known offset.
func (c *coroutine) beginFrame() error {
	id := c.begin.Arg(1)
	if !slices.Contains(c.calls["id"], id) {
		return c.errorf(c.begin, "the token of @llvm.coro.begin must come from @llvm.coro.id")
	}
	c.size, c.align = numEntries*c.pointerSize, c.m.Layout.AlignOf(ir.Ptr)
	if c.promised = ir.AlignOf(cmp.Or(id.Arg(1).Int(), c.size)); len(c.calls["align"]) > 0 {
		c.promised = ir.MaxAlign
	}
	switch promise := id.Arg(2); {
	case promise.IsZero():
	case promise.Op != ir.OpAlloca || promise.NumArgs() > 0:
		return c.errorf(id, "the promise of a coroutine must be an alloca of a constant size")
	default:
		c.promise, c.align = promise, max(c.align, promise.Align)
		c.fields = append(c.fields, &field{alloca: promise, offset: c.promiseOffset(promise.Align)})
		c.size = c.fields[0].offset + int64(promise.Imm)
	}
	c.numberOffset = c.reserve(ir.I32.StoreSize(), wordAlign)
	c.replace("id", func(*ir.Value) *ir.Value { return c.f.Zero(ir.Token) })
	return nil
}

func (fr *frame) reserve(size int64, align ir.Align) (offset int64) {
	offset = align.Up(fr.size)
	fr.size, fr.align = offset+size, max(fr.align, align)
	return offset
}

// realigns reports whether a field needs more alignment than the frame is sure to have, and so gets room to move.
func (fr *frame) realigns(x *field) bool {
	return x.variable == nil && x.alloca != fr.promise && x.alloca.Align > fr.promised
}

// finishFrame places the rest, the most aligned first.
func (c *coroutine) finishFrame() error {
	slices.SortStableFunc(c.fields, func(x, y *field) int { return cmp.Compare(y.alloca.Align, x.alloca.Align) })
	for _, x := range c.fields {
		size, align := max(int64(x.alloca.Imm), 1), min(x.alloca.Align, c.promised)
		if c.realigns(x) {
			size += x.alloca.Align.Bytes() - align.Bytes()
		}
		if x.alloca != c.promise {
			x.offset = c.reserve(size, align)
		}
	}
	if c.size = c.align.Up(c.size); c.size > math.MaxInt32 {
		return c.errorf(c.begin, "the frame of this coroutine is too large: the limit is 2 GiB")
	}
	c.replace("size", func(v *ir.Value) *ir.Value { return c.f.Int(v.Type, c.size) })
	c.replace("align", func(v *ir.Value) *ir.Value { return c.f.Int(v.Type, c.align.Bytes()) })
	return nil
}

func (fr *frame) address(at *ir.Builder, start *ir.Value, x *field) *ir.Value {
	if !fr.realigns(x) {
		return at.Field(start, x.offset)
	}
	past := at.Field(start, x.offset+x.alloca.Align.Bytes()-fr.promised.Bytes())
	return at.Emit(ir.OpPtrMask, ir.Ptr, past, at.Func.Int(ir.I32, -x.alloca.Align.Bytes()))
}

// alignOf returns the alignment of the copy of a variable.
func (fr *frame) alignOf(x *field) ir.Align { return min(x.alloca.Align, fr.promised) }

// An analysis finds the fields of one frame.
type analysis struct {
	*coroutine
	search
	parts     []*part
	away      *region // what the ramp does once it has suspended, when the frame may be gone
	dom       *ir.DomTree
	positions map[*ir.Value]int // rising through the function
	crosses   map[*ir.Value]bool
}

func (a *analysis) findFields() error {
	var allocas, values []*ir.Value
	for _, b := range a.f.Blocks {
		values = slices.AppendSeq(values, b.Values())
	}
	for _, v := range slices.Concat(a.f.Params, values) {
		if a.crosses[v] = a.isLiveAcross(v); a.crosses[v] && v.Op == ir.OpStackSave {
			return a.errorf(v, "a coroutine cannot keep the stack pointer across a suspension")
		}
	}
	for _, v := range slices.Concat(a.f.Params, values) {
		if a.crosses[v] && v.Op != ir.OpAlloca {
			a.demote(v)
		}
	}
	for _, b := range a.f.Blocks {
		for v := range b.Values() {
			if a.positions[v] = len(a.positions); v.Op == ir.OpAlloca {
				allocas = append(allocas, v)
			}
		}
	}
	for _, v := range allocas {
		if err := a.place(v); err != nil {
			return err
		}
	}
	return nil
}

// isLiveAcross leaves out the values that each part has of its own.
func (a *analysis) isLiveAcross(v *ir.Value) bool {
	if !v.IsUsed() || v == a.begin || a.inRamp[v] || v.Block != nil && v.IsStaticAlloca() ||
		v.IsCall() && a.intrinsics[v.Arg(0).Global()] != "" {
		return false
	}
	return slices.ContainsFunc(a.parts, func(p *part) bool {
		a.start()
		a.bar(cmp.Or(v.Block, a.f.Entry()))
		for u := range v.Uses() {
			if p.needs(u) {
				a.add(u.Block())
			}
		}
		return len(a.backToEntries(p.region)) > 0
	})
}

// demote makes a variable of v. It adds no block.
func (a *analysis) demote(v *ir.Value) {
	var at ir.Builder
	switch v.Op {
	case ir.OpParam:
		at = ir.Before(a.f.Entry().Last())
	case ir.OpInvoke:
		at = ir.AtStart(v.Block.Succ(0))
	default:
		at = ir.After(v)
	}
	align := a.m.Layout.AlignOf(v.Type)
	slot := at.Slot(a.m.Layout.SizeOf(v.Type), align)
	for u := range v.Uses() {
		if user := u.User(); u.Block() != at.Block() && u.Block() != v.Block {
			if user.Op == ir.OpPhi {
				user = u.Block().Last()
			}
			before := ir.Before(user)
			u.Set(before.Load(v.Type, slot, align))
		}
	}
	at.Store(slot, v, align)
	if v.Op == ir.OpPtrAdd && !a.dom.Dominates(a.body, v.Block) { // its alloca may move to the frame meanwhile
		again := ir.AtStart(a.body)
		again.Store(slot, v, align)
	}
}

func (a *analysis) place(alloca *ir.Value) error {
	t := variableType(alloca)
	switch {
	case alloca == a.promise:
	case alloca.Has(ir.FlagOutsideFrame):
		alloca.Flags &^= ir.FlagOutsideFrame
	case t != nil:
		a.saveVariable(&field{alloca: alloca, variable: t})
	case !a.spansSuspension(alloca) && !a.hasLastingAddress(alloca):
		return nil
	case a.belongsToRamp(alloca):
	case alloca.NumArgs() > 0:
		return a.errorf(alloca, "a coroutine cannot keep an alloca of a variable size across a suspension")
	default:
		a.fields = append(a.fields, &field{alloca: alloca})
	}
	for _, user := range alloca.AppendUsers(nil) {
		if isMarker(user) {
			user.Remove()
		}
	}
	return nil
}

func isMarker(v *ir.Value) bool { return v.Op == ir.OpLifetimeStart || v.Op == ir.OpLifetimeEnd }

// variableType returns nil unless the alloca is a variable.
func variableType(alloca *ir.Value) (t *ir.Type) {
	for u := range alloca.Uses() {
		user, accessed := u.User(), u.User().Type
		if user.Op == ir.OpStore {
			accessed = user.Arg(1).Type
		}
		if isMarker(user) {
			continue
		}
		if user.Op != ir.OpLoad && user.Op != ir.OpStore || u.Index() != 0 || user.Has(ir.FlagVolatile) ||
			t != nil && t != accessed || accessed.StoreSize() > int64(alloca.Imm) || !alloca.IsStaticAlloca() {
			return nil
		}
		t = accessed
	}
	return t
}

// saveVariable notes where each part must read a variable back. If nowhere, it needs no field.
func (a *analysis) saveVariable(x *field) {
	accesses := slices.DeleteFunc(x.alloca.AppendUsers(nil), isMarker)
	slices.SortFunc(accesses, func(v, w *ir.Value) int { return a.positions[v] - a.positions[w] })
	isLive := false
	for _, p := range a.parts {
		a.start()
		for i, v := range accesses {
			if isFirst := i == 0 || accesses[i-1].Block != v.Block; isFirst && v.Op == ir.OpStore {
				a.bar(v.Block)
			} else if isFirst && p.reached[v.Block.ID] {
				a.add(v.Block)
			}
		}
		for _, point := range a.backToEntries(p.region) {
			p.reloads[point], isLive = append(p.reloads[point], x), true
		}
	}
	if isLive {
		a.fields = append(a.fields, x)
	}
}

// spansSuspension reports whether a suspension can come between the start and the end of an alloca's lifetime.
func (a *analysis) spansSuspension(alloca *ir.Value) bool {
	var starts []*ir.Value
	lastEnds := map[*ir.Block]int{}
	ends := func(v *ir.Value) { lastEnds[v.Block] = max(lastEnds[v.Block], a.positions[v]) }
	for u := range alloca.Uses() {
		if v := u.User(); v.Op == ir.OpLifetimeStart {
			starts = append(starts, v)
		} else if v.Op == ir.OpLifetimeEnd {
			ends(v)
		}
	}
	if len(starts) == 0 && alloca.IsStaticAlloca() {
		return len(a.points) > 0
	}
	if len(starts) == 0 { // it lasts until the stack is as it was before
		starts = append(starts, alloca)
		for v := alloca; v != nil; v = v.Prev() {
			for u := range v.Uses() {
				if v.Op == ir.OpStackSave && u.User().Op == ir.OpStackRestore {
					ends(u.User())
				}
			}
		}
	}
	a.start()
	for _, v := range starts {
		if lastEnds[v.Block] < a.positions[v] {
			a.addSuccs(v.Block)
		}
	}
	for len(a.work) > 0 {
		b := slicex.Pop(&a.work)
		if a.away.entries[b.ID] != nil {
			return true
		}
		if lastEnds[b] == 0 {
			a.addSuccs(b)
		}
	}
	return false
}

func (s *search) addSuccs(b *ir.Block) {
	for _, e := range b.Succs {
		s.add(e.Block)
	}
}

// derived returns an alloca and what is computed from its address.
func derived(alloca *ir.Value) []*ir.Value {
	list, seen := []*ir.Value{alloca}, map[*ir.Value]bool{}
	for i := 0; i < len(list); i++ {
		for u := range list[i].Uses() {
			if v := u.User(); !seen[v] && v.Op != ir.OpICmp && (v.Op == ir.OpPhi || v.Op.IsPure()) {
				list, seen[v] = append(list, v), true
			}
		}
	}
	return list
}

// hasLastingAddress reports whether a pointer into an alloca is kept across a suspension,
// as one that was hoisted from a loop may be.
func (a *analysis) hasLastingAddress(alloca *ir.Value) bool {
	return slices.ContainsFunc(derived(alloca), func(v *ir.Value) bool { return a.crosses[v] })
}

// belongsToRamp reports whether no other part names an alloca, and the ramp uses it only while there is no frame,
// or still does when that may be gone. So it is with the object that becomes the result.
func (a *analysis) belongsToRamp(alloca *ir.Value) bool {
	withFrame, afterFrame := false, false
	for _, v := range derived(alloca) {
		for u := range v.Uses() {
			if isMarker(u.User()) {
				continue
			}
			if slices.ContainsFunc(a.parts, func(p *part) bool { return p.needs(u) }) {
				return false
			}
			withFrame = withFrame || a.crosses[v] || a.dom.Dominates(a.body, u.Block())
			afterFrame = afterFrame || a.away.needs(u)
		}
	}
	return afterFrame || !withFrame
}
