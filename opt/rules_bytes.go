package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A loadedPart is a load whose bits stand at shift in a wider integer.
type loadedPart struct {
	load          *ir.Value
	shielded      bool
	offset, shift int64 // the offset is from the address of the first part that was found
}

// combineLoads makes one load of an integer that is put together from neighbouring bytes.
//
//	p[0] | p[1] << 8   =>   load i16 p
func (s *simplifier) combineLoads(v *ir.Value) *ir.Value {
	var small [8]loadedPart
	parts, ok := s.loadedParts(v, small[:0], len(small))
	if !ok {
		return nil
	}
	slices.SortFunc(parts, func(a, b loadedPart) int { return cmp.Compare(a.offset, b.offset) })
	first, last := parts[0], parts[len(parts)-1]
	size, shift := int64(0), min(first.shift, last.shift)
	little, big := true, len(parts) >= 4 // swapping two bytes costs more than loading both
	for _, p := range parts {
		little = little && p.offset == first.offset+size && p.shift == shift+8*size
		big = big && p.offset == first.offset+size && p.shift == first.shift-8*size && p.load.Type == ir.I8
		size += p.load.Type.StoreSize()
	}
	if !little && !big || !isPowerOfTwo(uint64(size)) || shift+8*size > int64(v.Type.Bits) ||
		!readsSameMemory(v, parts) {
		return nil
	}
	whole := s.b.Load(ir.Int(8*int(size)), first.load.Arg(0), first.load.Align)
	if slices.ContainsFunc(parts, func(p loadedPart) bool { return p.shielded }) {
		whole = shield(&s.b, whole)
	}
	if !little {
		whole = s.b.Emit(ir.OpBswap, whole.Type, whole)
	}
	return s.b.BinaryInt(ir.OpShl, s.b.Cast(ir.OpZExt, whole, v.Type), shift)
}

// loadedParts appends the leaves of a tree of ors and sums, and reports whether all are loads from one array.
func (s *simplifier) loadedParts(tree *ir.Value, parts []loadedPart, depth int) (_ []loadedPart, ok bool) {
	for _, x := range tree.Args() {
		if !x.HasOneUse() || depth == 0 {
			return nil, false
		}
		if x.Op == ir.OpOr || x.Op == ir.OpAdd {
			parts, ok = s.loadedParts(x, parts, depth-1)
		} else {
			parts, ok = s.appendLoadedPart(parts, x)
		}
		if !ok {
			return nil, false
		}
	}
	return parts, true
}

func (s *simplifier) appendLoadedPart(parts []loadedPart, x *ir.Value) (_ []loadedPart, ok bool) {
	var p loadedPart
	if inner, n := withConst(x, ir.OpShl); inner != nil && n < 64 {
		x, p.shift = inner, int64(n)
	}
	if x.Op != ir.OpZExt || !x.HasOneUse() || len(parts) == cap(parts) {
		return nil, false
	}
	if p.load = x.Arg(0); p.load.Op == ir.OpFreeze && p.load.Has(ir.FlagCopy) && p.load.HasOneUse() {
		p.load, p.shielded = p.load.Arg(0), true
	}
	if p.load.Op != ir.OpLoad || !p.load.HasOneUse() || isVolatile(p.load) ||
		p.load.Type.Bits%8 != 0 {
		return nil, false
	}
	if ok = true; len(parts) > 0 {
		p.offset, ok = distance(s.f, parts[0].load.Arg(0), p.load.Arg(0))
	}
	return append(parts, p), ok
}

// distance returns q - p if that is a constant.
func distance(f *ir.Function, p, q *ir.Value) (bytes int64, ok bool) {
	pBase, pOffset := splitOffset(f, p)
	qBase, qOffset := splitOffset(f, q)
	if ok = true; pBase != qBase {
		bytes, ok = indexDistance(pBase, qBase)
	}
	return bytes + qOffset - pOffset, ok
}

// readsSameMemory reports whether all the loads come shortly before v, with no write after any of them.
func readsSameMemory(v *ir.Value, parts []loadedPart) bool {
	missing := len(parts)
	for n := nearby * len(parts); n > 0 && missing > 0; n-- {
		if v = v.Prev(); v == nil || v.Access()&ir.Writes != 0 {
			return false
		}
		if slices.ContainsFunc(parts, func(p loadedPart) bool { return p.load == v }) {
			missing--
		}
	}
	return missing == 0
}
