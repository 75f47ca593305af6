package normal

// The pointers of a 64-bit host. One fills eight bytes in memory, and is 32 bits in a register, where it
// stands for its sign extension: memory ends at 2 GiB, so that is right for addresses and for (void *)-1.
//
// A pointer that is loaded, or made from an integer, may be any 64 bits, as when a union is copied.
// It is loose, and its upper half goes along as a second value, made only where something needs it:
//
//	%p = load ptr, %from          %p = load ptr, %from;  %upper = load i32, %from + 4
//	store %p, %to          =>     store %p, %to;         store %upper, %to + 4
//
// Only the lower half crosses a call or a return, which therefore traps if the upper one says more.
// It takes time linear in the pointers that the values of a function hold.

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

const (
	halfSize           = 4
	halfAlign ir.Align = 2
	// mostHeldPointers bounds the copying of lists of upper halves.
	mostHeldPointers = 1024
)

// convertWide is Convert between pointers and integers. The pair of casts that it leaves is what widener looks for.
func (b *Builder) convertWide(op ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	lower, whole := b.withLane(t, ir.I32), b.withLane(t, ir.I64)
	if op == ir.OpPtrToInt {
		if x.IsWordConst() {
			return b.Resize(ir.OpZExt, b.Func.Int(whole, x.Int()), t)
		}
		return b.Resize(ir.OpZExt, b.Emit(ir.OpSExt, whole, b.Emit(op, lower, x)), t)
	}
	if x = b.Resize(ir.OpZExt, x, whole); x.IsWordConst() && x.Int() == int64(int32(x.Int())) {
		return b.Func.Int(t, x.Int())
	}
	return b.Emit(op, t, b.Emit(ir.OpTrunc, lower, x))
}

// wholeOf returns the 64 bits that a pointer was converted from, or nil.
func wholeOf(p *ir.Value) *ir.Value {
	if p.Op == ir.OpIntToPtr && p.Arg(0).Op == ir.OpTrunc && p.Arg(0).Arg(0).Type.Lane() == ir.I64 {
		return p.Arg(0).Arg(0)
	}
	return nil
}

type widener struct {
	*Builder
	f      *ir.Function
	counts map[*ir.Type]int64
	loose  map[*ir.Value]bool
	// uppers has the upper half of each pointer that a value holds, in order. Nil stands for the sign extension.
	uppers  map[*ir.Value][]*ir.Value
	phis    []*ir.Value // whose upper halves lack their operands
	checks  []*ir.Value // each is true if the instruction after it would lose bits
	failure *ir.Block
}

// widen rewrites the body, which has been verified and sorted.
func (b *Builder) widen() {
	b.spellLists()
	w := &widener{
		Builder: b, f: b.Func, counts: map[*ir.Type]int64{}, loose: map[*ir.Value]bool{},
		uppers: map[*ir.Value][]*ir.Value{},
	}
	var all []*ir.Value
	for _, block := range w.f.Blocks {
		all = slices.AppendSeq(all, block.Values())
	}
	w.findLoose(all)
	var stale [][2]*ir.Value // replaced last, since upper halves are found from the operands as they were
	for _, v := range all {
		if b.Pos = v.Pos; v.NumArgs() == 0 {
			continue
		}
		if exact := w.rewrite(v); exact != nil {
			stale = append(stale, [2]*ir.Value{v, exact})
		}
	}
	for len(w.phis) > 0 {
		w.completeUppers(slicex.Pop(&w.phis))
	}
	for _, pair := range stale {
		pair[0].Replace(pair[1])
	}
	for _, v := range slices.Backward(all) { // so that they stay in the entry block when it is split
		if len(w.checks) > 0 && v.Op == ir.OpAlloca && v.IsStaticAlloca() && v != w.f.Entry().First() {
			v.MoveBefore(w.f.Entry().First())
		}
	}
	for _, check := range slices.Backward(w.checks) { // backwards, so that no instruction moves twice
		w.trapIf(check)
	}
	w.f.SortBlocks()
}

// count returns how many pointers a t holds.
func (w *widener) count(t *ir.Type) int64 {
	if t == ir.Ptr {
		return 1
	}
	n, known := w.counts[t]
	if !known && t.Kind == ir.KindStruct {
		for _, field := range t.Fields {
			n += w.count(field)
		}
	} else if !known && (t.Kind == ir.KindArray || t.IsVector()) {
		n = t.Len * w.count(t.Elem)
	}
	if w.counts[t] = n; n > mostHeldPointers {
		w.Fail("with --retarget, a value may hold at most %d pointers, and %s has more", mostHeldPointers, t)
	}
	return n
}

// span returns which of the pointers of a t are in its part i.
func (w *widener) span(t *ir.Type, i int64) (from, to int64) {
	if t.Kind != ir.KindStruct {
		return i * w.count(t.Elem), (i + 1) * w.count(t.Elem)
	}
	for _, field := range t.Fields[:i] {
		from += w.count(field)
	}
	return from, from + w.count(t.Fields[i])
}

// offsets returns where the pointers of a t are in memory.
func (w *widener) offsets(list []int64, t *ir.Type, at int64) []int64 {
	if t == ir.Ptr {
		return append(list, at)
	}
	for i := int64(0); w.count(t) > 0 && i < t.NumParts(); i++ {
		if t.IsVector() {
			list = append(list, at+i*2*halfSize)
		} else if part := t.Part(i); part.IsVector() && w.count(part) > 0 {
			w.Fail("with --retarget, a vector of pointers cannot be loaded or stored as a part of %s", t)
		} else {
			list = w.offsets(list, part, at+t.Offset(i))
		}
	}
	return list
}

// lowers returns the pointers that v holds.
func (w *widener) lowers(at *ir.Builder, list []*ir.Value, v *ir.Value) []*ir.Value {
	if v.Type == ir.Ptr {
		return append(list, v)
	}
	for i := int64(0); w.count(v.Type) > 0 && i < v.Type.NumParts(); i++ {
		if w.count(v.Type.Part(i)) > 0 {
			list = w.lowers(at, list, partOf(at, v, i))
		}
	}
	return list
}

func partOf(at *ir.Builder, v *ir.Value, i int64) *ir.Value {
	switch {
	case v.IsConstant():
		return at.Func.ConstPart(v, i)
	case v.Type.IsVector():
		return at.Emit(ir.OpExtractElement, v.Type.Elem, v, at.Func.Int(ir.I32, i))
	}
	return at.Extract(v, i)
}

// carries reports whether the upper halves of v follow from those of its operands.
func carries(v *ir.Value) bool {
	switch v.Op {
	case ir.OpPhi, ir.OpSelect, ir.OpFreeze, ir.OpBitcast, ir.OpExtractValue, ir.OpInsertValue,
		ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffle:
		return true
	}
	return v.Op == ir.OpPtrAdd && !v.Has(ir.InBounds) // what is in bounds is an address
}

func (w *widener) findLoose(all []*ir.Value) {
	var work []*ir.Value
	mark := func(v *ir.Value) {
		if w.Pos = v.Pos; !w.loose[v] && w.count(v.Type) > 0 {
			w.loose[v], work = true, append(work, v)
		}
	}
	for _, v := range all {
		if v.Op == ir.OpLoad || wholeOf(v) != nil {
			mark(v)
		}
	}
	for len(work) > 0 {
		for use := range slicex.Pop(&work).Uses() {
			if carries(use.User()) {
				mark(use.User())
			}
		}
	}
}

func bitsOf(at *ir.Builder, p *ir.Value) *ir.Value { return at.Emit(ir.OpPtrToInt, ir.I32, p) }

// signOf returns the upper half of a pointer that is not loose.
func signOf(at *ir.Builder, p *ir.Value) *ir.Value {
	base := p
	if base.Op == ir.OpPtrAdd && base.Has(ir.InBounds) {
		base = base.Arg(0)
	}
	switch {
	case p.IsUndefined():
		return at.Func.Undef(ir.I32)
	case p.IsWordConst():
		return at.Func.Int(ir.I32, p.Int()>>31)
	case base.Op == ir.OpAlloca || base.Op == ir.OpGlobal: // and no conversion hides where it goes
		return at.Func.Zero(ir.I32)
	}
	return at.BinaryInt(ir.OpAShr, bitsOf(at, p), 31)
}

// halves returns both halves of each pointer in v.
func (w *widener) halves(at *ir.Builder, v *ir.Value) (lower, upper []*ir.Value) {
	lower, upper = w.lowers(at, nil, v), slices.Clone(w.upper(v))
	for i := range upper {
		if upper[i] == nil {
			upper[i] = signOf(at, lower[i])
		}
	}
	return lower, upper
}

// upper returns the upper halves of v, which stand beside it. The list must not be changed.
func (w *widener) upper(v *ir.Value) []*ir.Value {
	if !w.loose[v] {
		return make([]*ir.Value, w.count(v.Type))
	}
	if w.uppers[v] == nil {
		w.uppers[v] = w.makeUpper(v)
	}
	return w.uppers[v]
}

func (w *widener) makeUpper(v *ir.Value) []*ir.Value {
	at, list := ir.Before(v), make([]*ir.Value, w.count(v.Type))
	switch v.Op {
	case ir.OpLoad:
		for i, offset := range w.offsets(nil, v.Type, halfSize) {
			list[i] = likeAccess(at.Load(ir.I32, at.Field(v.Arg(0), offset), v.Align.At(offset)), v)
		}
	case ir.OpIntToPtr:
		for i := range list {
			list[i] = at.Cast(ir.OpTrunc, at.BinaryInt(ir.OpLShr, laneOf(&at, wholeOf(v), i), 32), ir.I32)
		}
	case ir.OpPhi:
		for i := range list {
			list[i] = v.Block.NewPhi(ir.I32)
		}
		w.phis = append(w.phis, v)
	case ir.OpPtrAdd: // what the upper half has beyond the sign stays
		after := ir.After(v)
		beyond := at.Binary(ir.OpSub, w.upper(v.Arg(0))[0], signOf(&at, v.Arg(0)))
		list[0] = after.Binary(ir.OpAdd, beyond, signOf(&after, v))
	case ir.OpSelect:
		_, x := w.halves(&at, v.Arg(1))
		_, y := w.halves(&at, v.Arg(2))
		for i := range list {
			list[i] = at.Select(laneOf(&at, v.Arg(0), i), x[i], y[i])
		}
	case ir.OpFreeze:
		for i, half := range w.upper(v.Arg(0)) {
			if half != nil {
				list[i] = at.Emit(ir.OpFreeze, ir.I32, half)
			}
		}
	case ir.OpShuffle:
		both := slices.Concat(w.upper(v.Arg(0)), w.upper(v.Arg(1)))
		for i, lane := range v.Aux.([]int32) {
			list[i] = both[max(lane, 0)]
		}
	default:
		return w.moveUpper(v)
	}
	return list
}

// moveUpper follows an instruction that takes out or puts in a part.
func (w *widener) moveUpper(v *ir.Value) []*ir.Value {
	whole, index := w.upper(v.Arg(0)), int64(v.Imm)
	switch v.Op {
	case ir.OpBitcast:
		return whole
	case ir.OpExtractElement, ir.OpInsertElement:
		lane := v.Arg(v.NumArgs() - 1)
		if !lane.IsWordConst() {
			w.FailAt(v.Pos, "with --retarget, the lane of a vector of pointers must be a constant")
		}
		index = int64(min(lane.Imm, uint64(len(whole)-1))) // any other gives poison
	}
	from, to := w.span(v.Arg(0).Type, index)
	if v.Op == ir.OpExtractValue || v.Op == ir.OpExtractElement {
		return whole[from:to]
	}
	return slices.Concat(whole[:from], w.upper(v.Arg(1)), whole[to:])
}

func (w *widener) completeUppers(phi *ir.Value) {
	byBlock := map[*ir.Block][]*ir.Value{} // two edges from one block must agree
	for i, x := range phi.Args() {
		from := phi.Block.Pred(i)
		if byBlock[from] == nil {
			at := ir.Before(from.Last())
			if x == from.Last() { // the result of an invoke
				at = ir.After(x)
			}
			_, byBlock[from] = w.halves(&at, x)
		}
		for k, half := range byBlock[from] {
			w.uppers[phi][k].AddArg(half)
		}
	}
}

func laneOf(at *ir.Builder, v *ir.Value, i int) *ir.Value {
	if !v.Type.IsVector() {
		return v
	}
	return partOf(at, v, int64(i))
}

func likeAccess(half, access *ir.Value) *ir.Value {
	half.Flags, half.Aux = access.Flags&ir.FlagVolatile, access.Aux
	return half
}

// rewrite makes an instruction mind the upper halves of its operands. It returns what is to replace it, or nil.
func (w *widener) rewrite(v *ir.Value) *ir.Value {
	at := ir.Before(v)
	switch x := v.Arg(0); {
	case v.Op == ir.OpLoad && v.Type.IsVector() && w.count(v.Type) > 0:
		return fromLanes(&at, v.Type, func(i int64) *ir.Value {
			offset := i * 2 * halfSize
			return likeAccess(at.Load(ir.Ptr, at.Field(x, offset), v.Align.At(offset)), v)
		})
	case v.Op == ir.OpStore && w.count(v.Arg(1).Type) > 0:
		w.store(v)
	case v.Op == ir.OpSExt && x.Op == ir.OpPtrToInt && w.loose[x.Arg(0)]:
		lower, upper := w.halves(&at, x.Arg(0))
		return fromLanes(&at, v.Type, func(i int64) *ir.Value { return joined(&at, lower[i], upper[i]) })
	case v.Op == ir.OpICmp && (w.loose[x] || w.loose[v.Arg(1)]):
		return w.compare(&at, v)
	case v.Op == ir.OpRet:
		w.narrow(v, x)
	case v.IsCall():
		for i := range v.Call().NumArgs() {
			if v.Call().ArgPassing(i) == ir.ByPointer {
				w.narrow(v, v.Call().Arg(i))
			}
		}
	}
	return nil
}

func joined(at *ir.Builder, lower, upper *ir.Value) *ir.Value {
	high := at.BinaryInt(ir.OpShl, at.Resize(ir.OpZExt, upper, ir.I64), 32)
	return at.Binary(ir.OpOr, high, at.Resize(ir.OpZExt, bitsOf(at, lower), ir.I64))
}

func (w *widener) store(v *ir.Value) {
	at, p, x := ir.After(v), v.Arg(0), v.Arg(1)
	lower, upper := w.halves(&at, x)
	for i, offset := range w.offsets(nil, x.Type, 0) {
		if x.Type.IsVector() {
			likeAccess(at.Store(at.Field(p, offset), lower[i], v.Align.At(offset)), v)
		}
		likeAccess(at.Store(at.Field(p, offset+halfSize), upper[i], v.Align.At(offset+halfSize)), v)
	}
	if x.Type.IsVector() {
		v.Remove()
	}
}

func (w *widener) compare(at *ir.Builder, v *ir.Value) *ir.Value {
	x, xUpper := w.halves(at, v.Arg(0))
	y, yUpper := w.halves(at, v.Arg(1))
	return fromLanes(at, v.Type, func(i int64) *ir.Value {
		switch v.Pred {
		case ir.EQ:
			return at.Binary(ir.OpAnd, at.ICmp(ir.EQ, x[i], y[i]), at.ICmp(ir.EQ, xUpper[i], yUpper[i]))
		case ir.NE:
			return at.Binary(ir.OpOr, at.ICmp(ir.NE, x[i], y[i]), at.ICmp(ir.NE, xUpper[i], yUpper[i]))
		}
		return at.ICmp(v.Pred, joined(at, x[i], xUpper[i]), joined(at, y[i], yUpper[i]))
	})
}

// narrow checks, before v, that the lower halves of the pointers in x say all.
func (w *widener) narrow(v, x *ir.Value) {
	if !w.loose[x] {
		return
	}
	at := ir.Before(v)
	for i, p := range w.lowers(&at, nil, x) {
		if half := w.upper(x)[i]; half != nil {
			differs := at.Emit(ir.OpFreeze, ir.I1, at.ICmp(ir.NE, half, signOf(&at, p)))
			w.checks = append(w.checks, differs)
		}
	}
}

func (w *widener) trapIf(condition *ir.Value) {
	if w.failure == nil {
		w.failure = w.f.NewBlock()
		at := ir.AtEnd(w.failure)
		at.Pos = w.f.Pos
		at.CallFunc(w.tooWide)
		at.Emit(ir.OpUnreachable, ir.Void)
	}
	block := condition.Block
	rest := ir.SplitBefore(condition.Next())
	at := ir.AtEnd(block)
	at.Pos = condition.Pos
	at.CondBr(condition, w.failure, rest)
	block.MarkRareEdge(0)
}
