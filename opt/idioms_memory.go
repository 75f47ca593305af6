package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A bulkWrite is some writes of a loop that together fill or copy to all the bytes that they pass.
type bulkWrite struct {
	simpleLoop
	op     ir.Op // OpMemSet, OpMemCopy or OpMemMove
	strips []strip
}

// A strip is a store, fill or copy whose address is a progression.
type strip struct {
	v        *ir.Value
	to, from progression
	size     sum
	fill     *ir.Value // the i8 that it repeats; or else it copies:
	source   *ir.Value // the address that it reads,
	reader   *ir.Value // with this load, or itself
}

// mostBulkEffects keeps comparing each with every access linear.
const mostBulkEffects = 16

// findBulkWrites returns the effects of a loop that can all be done in front of it, and the others.
func (s simpleLoop) findBulkWrites(a *aliases, effects []*ir.Value) (bulk []*bulkWrite, rest []*ir.Value) {
	if len(effects) > mostBulkEffects || mayImplementCopies(s.f) {
		return nil, effects
	}
	for _, v := range effects {
		p, ok := s.asStrip(v)
		if !ok {
			continue
		}
		if i := slices.IndexFunc(bulk, func(w *bulkWrite) bool { return w.strips[0].goesWith(&p) }); i >= 0 {
			bulk[i].strips = append(bulk[i].strips, p)
		} else {
			bulk = append(bulk, &bulkWrite{simpleLoop: s, strips: []strip{p}})
		}
	}
	bulk = slices.DeleteFunc(bulk, func(w *bulkWrite) bool { return !w.leavesNoGap() || !w.choose(a) || !w.isAlone(a) })
	return bulk, slices.DeleteFunc(slices.Clone(effects), func(v *ir.Value) bool {
		return slices.ContainsFunc(bulk, func(w *bulkWrite) bool { return w.has(v) })
	})
}

func (s simpleLoop) asStrip(v *ir.Value) (p strip, ok bool) {
	if v.Op != ir.OpStore && !isMemIntrinsic(v) || isVolatile(v) || !s.runsEachIteration(v.Block) {
		return p, false
	}
	switch x := v.Arg(1); {
	case v.Op == ir.OpMemSet:
		p.fill = x
	case v.Op != ir.OpStore:
		p.source, p.reader = x, v
	case x.Type.IsAggregate() || x.Type.TotalBits() != 8*x.Type.StoreSize():
		return p, false
	case x.Op == ir.OpLoad && !s.isInvariant(x) && x.HasOneUse() && !isVolatile(x):
		p.source, p.reader = x.Arg(0), x
	default:
		p.fill = repeatedByte(s.f, x)
	}
	if p.v, p.size = v, (sum{t: ir.I32, constant: accessSize(v)}); v.Op != ir.OpStore {
		size, ok := s.progressionOf(v.Arg(2))
		if p.size = size.start; !ok || !size.standsStill() {
			return p, false
		}
	}
	if p.to, ok = s.progressionOf(v.Arg(0)); !ok || p.source == nil {
		return p, ok && p.fill != nil && s.isInvariant(p.fill)
	}
	p.from, ok = s.progressionOf(p.source)
	return p, ok && p.from.step == p.to.step
}

// repeatedByte returns the i8 that every byte of x equals, or nil.
func repeatedByte(f *ir.Function, x *ir.Value) *ir.Value {
	const everyByte = 0x0101010101010101
	switch {
	case x.Type == ir.I8:
		return x
	case x.IsZero(), x.IsWordConst() && x.Imm == (x.Imm&0xff*everyByte)&x.Type.Mask():
		return f.Const(ir.I8, x.Imm)
	}
	return nil
}

// mayImplementCopies reports whether a memset or memcpy in f might become a call that leads back to f.
func mayImplementCopies(f *ir.Function) bool {
	return f.Attrs.Has(ir.NoBuiltinCalls) || f.Name == "memset" || f.Name == "memcpy" || f.Name == "memmove"
}

// goesWith reports whether two strips do the same to different fields of one element.
func (p *strip) goesWith(other *strip) bool {
	distance, ok := p.to.distanceFrom(&other.to)
	if !ok || p.fill != other.fill || magnitude(distance) >= p.to.length() {
		return false
	}
	if p.fill != nil {
		return true
	}
	sources, ok := p.from.distanceFrom(&other.from)
	return ok && sources == distance
}

func (w *bulkWrite) has(v *ir.Value) bool {
	return slices.ContainsFunc(w.strips, func(p strip) bool { return p.v == v || p.reader == v })
}

// leavesNoGap also sorts the strips by address.
func (w *bulkWrite) leavesNoGap() bool {
	slices.SortFunc(w.strips, func(p, q strip) int {
		distance, _ := p.to.distanceFrom(&q.to)
		return cmp.Compare(distance, 0)
	})
	first := &w.strips[0]
	if !first.size.isConstant() {
		return len(w.strips) == 1 && first.size == first.to.step
	}
	var end int64
	for i := range w.strips {
		p := &w.strips[i]
		distance, _ := p.to.distanceFrom(&first.to)
		if distance != end || !p.size.isConstant() || p.size.constant <= 0 {
			return false
		}
		end += p.size.constant
	}
	return end == first.to.length()
}

// choose picks the operation. A copy within one array must read each element before it overwrites it.
func (w *bulkWrite) choose(a *aliases) bool {
	p := &w.strips[0]
	if w.op = ir.OpMemSet; p.fill != nil {
		return true
	}
	if w.op = ir.OpMemCopy; !a.overlap(a.around(p.to.base), a.around(p.from.base)) {
		return true
	}
	ahead, ok := p.from.distanceFrom(&p.to)
	w.op = ir.OpMemMove
	return ok && ahead*p.to.stride() > 0 && (len(w.strips) == 1 || magnitude(ahead) >= p.to.length())
}

// isAlone reports whether the rest of the loop keeps away from the memory.
func (w *bulkWrite) isAlone(a *aliases) bool {
	p, accesses := &w.strips[0], 0
	for v := range w.values() {
		if v.Access() == 0 || w.has(v) {
			continue
		}
		if accesses++; accesses > mostLoopAccesses || isVolatile(v) || w.touches(a, v, p.to.base, ir.ReadsWrites) ||
			p.fill == nil && w.touches(a, v, p.from.base, ir.Writes) {
			return false
		}
	}
	return true
}

func (w *bulkWrite) touches(a *aliases, v, base *ir.Value, asked ir.Access) bool {
	if v.Op == ir.OpLoad || v.Op == ir.OpStore { // a pointer that the loop steps along hides its object
		if p, ok := w.progressionOf(v.Arg(0)); ok {
			return v.Access()&asked != 0 && a.overlap(a.around(p.base), a.around(base))
		}
	}
	return a.effect(v, a.around(base), asked) != 0
}

// emit inserts the writes of the first n iterations.
func (w *bulkWrite) emit(b *ir.Builder, n *ir.Value) {
	p := &w.strips[0]
	lowest := func(address *ir.Value) *ir.Value {
		if address = w.first(b, address); p.to.stride() >= 0 {
			return address
		}
		return b.PtrAdd(address, b.BinaryInt(ir.OpMul, b.BinaryInt(ir.OpAdd, n, -1), p.to.stride()), 0)
	}
	b.Pos = p.v.Pos
	each := w.f.Int(ir.I32, p.to.length())
	if each.IsZero() { // with no iterations, nothing has shown that the step is not poison
		each = b.Emit(ir.OpFreeze, ir.I32, p.to.step.emit(b))
	}
	length, operand := b.Binary(ir.OpMul, n, each), p.fill
	if operand == nil {
		operand = lowest(p.source)
	}
	b.Emit(w.op, ir.Void, lowest(p.v.Arg(0)), operand, length)
}

func (w *bulkWrite) remove() {
	for _, p := range w.strips {
		if p.v.Remove(); p.reader != nil && p.reader != p.v {
			p.reader.Remove()
		}
	}
}
