package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// longestStoreRun bounds the stores that are sorted together.
const longestStoreRun = 64

// mergeStores makes one store of neighbouring ones that write constants, or the
// bytes of one integer in order, with no other access between them. It is linear.
//
//	store i32 1, %p
//	store i32 0, (%p + 4)   =>   store i64 1, %p
func mergeStores(c *body) (changed bool) {
	var run []storedPart
	flush := func() {
		if len(run) > 1 {
			changed = mergeRun(run) || changed
		}
		run = run[:0]
	}
	for _, b := range c.f.Blocks {
		for v := range b.Values() {
			if v.Op != ir.OpStore || isVolatile(v) {
				if len(run) > 0 && (v.Access() != 0 || !v.AlwaysContinues()) {
					flush()
				}
				continue
			}
			p := storedPartOf(c.f, v)
			if len(run) == longestStoreRun || len(run) > 0 && run[0].base != p.base {
				flush()
			}
			p.order = len(run)
			run = append(run, p)
		}
		flush()
	}
	return changed
}

// A storedPart is a store of the bits of source from shift on.
type storedPart struct {
	store, base, source *ir.Value
	offset, size, shift int64
	order               int
}

func storedPartOf(f *ir.Function, store *ir.Value) storedPart {
	p := storedPart{store: store, source: store.Arg(1), size: accessSize(store)}
	p.base, p.offset = splitOffset(f, store.Arg(0))
	if p.source.Op == ir.OpTrunc {
		p.source = p.source.Arg(0)
		if x, n := withConst(p.source, ir.OpLShr); x != nil && n < 64 {
			p.source, p.shift = x, int64(n)
		}
	}
	return p
}

// joins reports whether p can be written by a store that starts with first and has size bytes so far.
func (p storedPart) joins(first storedPart, size int64) bool {
	if t := p.store.Arg(1).Type; p.offset != first.offset+size || !t.IsScalar() || int64(t.Bits) != 8*p.size {
		return false
	}
	if first.source.Op == ir.OpConst && first.source == first.store.Arg(1) {
		return p.source.Op == ir.OpConst && p.source == p.store.Arg(1)
	}
	return p.source == first.source && p.source.Type.IsInt() && p.shift == first.shift+8*size &&
		p.shift+8*p.size <= int64(p.source.Type.Bits)
}

func mergeRun(run []storedPart) (changed bool) {
	slices.SortFunc(run, func(a, b storedPart) int { return cmp.Compare(a.offset, b.offset) })
	for i := 1; i < len(run); i++ {
		if run[i].offset < run[i-1].offset+run[i-1].size { // their order matters
			return false
		}
	}
	for len(run) > 1 {
		count, merged := 1, int64(0)
		for n, size := 0, int64(0); n < len(run) && run[n].joins(run[0], size); n++ {
			if size += run[n].size; size <= 8 && isPowerOfTwo(uint64(size)) {
				count, merged = n+1, size
			}
		}
		if count > 1 {
			storeTogether(run[:count], ir.Int(8*int(merged)))
			changed = true
		}
		run = run[count:]
	}
	return changed
}

func storeTogether(parts []storedPart, t *ir.Type) {
	first, last := parts[0], slices.MaxFunc(parts, func(a, b storedPart) int { return cmp.Compare(a.order, b.order) })
	b := ir.Before(last.store)
	whole := first.source
	if whole == first.store.Arg(1) {
		var bits uint64
		for _, p := range parts {
			bits |= p.source.Imm << (8 * (p.offset - first.offset))
		}
		whole = b.Func.Const(t, bits)
	} else if first.shift > 0 {
		whole = b.BinaryInt(ir.OpLShr, whole, first.shift)
	}
	b.Store(first.store.Arg(0), b.Resize(ir.OpZExt, whole, t), first.store.Align)
	for _, p := range parts {
		p.store.Remove()
	}
}
