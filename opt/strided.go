package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A linear is an address as a sum: a pointer, multiples of i32 values, and a constant. It wraps.
type linear struct {
	pointer *ir.Value
	terms   [mostTerms]term // sorted by ID; the rest are zero
	offset  int32
}

type term struct {
	value  *ir.Value
	factor int32
}

const (
	mostTerms   = 4
	linearDepth = 8 // of the arithmetic between the terms and the address
)

// add adds factor times v, and tells visit of each instruction that it looks through.
func (l *linear) add(f *ir.Function, v *ir.Value, factor int32, depth int, visit func(*ir.Value)) bool {
	x, scale := asMultiple(v)
	switch {
	case v.IsWordConst() && v.Type == ir.I32:
		l.offset += factor * int32(v.Imm)
		return true
	case depth > 0 && (v.Op == ir.OpPtrAdd || v.Op == ir.OpAdd):
		visit(v)
		return l.add(f, v.Arg(0), factor, depth-1, visit) && l.add(f, v.Arg(1), factor, depth-1, visit)
	case depth > 0 && v.Op == ir.OpSub:
		visit(v)
		return l.add(f, v.Arg(0), factor, depth-1, visit) && l.add(f, v.Arg(1), -factor, depth-1, visit)
	case depth > 0 && x != v:
		visit(v)
		return l.add(f, x, factor*int32(scale), depth-1, visit)
	case v.Type == ir.Ptr:
		base, offset := splitOffset(f, v)
		l.pointer, l.offset = base, l.offset+int32(offset)
		return true
	}
	i := slices.IndexFunc(l.terms[:], func(t term) bool { return t.value == nil || t.value.ID >= v.ID })
	if i >= 0 && l.terms[i].value == v {
		l.terms[i].factor += factor
		return true
	}
	if l.terms[mostTerms-1].value != nil {
		return false
	}
	copy(l.terms[i+1:], l.terms[i:])
	l.terms[i] = term{v, factor}
	return true
}

// A strided address moves by the same stride on each iteration of a loop.
type strided struct {
	linear
	stride int32
}

// stridedAddress describes an address in a loop. It tells visit of the arithmetic that computes it.
func (n *loopNest) stridedAddress(s simpleLoop, address *ir.Value, visit func(*ir.Value)) (w strided, ok bool) {
	if !w.add(n.f, address, 1, linearDepth, visit) {
		return w, false
	}
	for _, t := range append(w.terms[:], term{w.pointer, 1}) {
		if t.value == nil || n.isInvariant(s.Loop, t.value) {
			continue
		}
		c, ok := s.counterOf(t.value)
		if !ok || c.phi != t.value {
			return w, false
		}
		w.stride += t.factor * int32(c.step)
	}
	return w, w.stride != 0
}

// first inserts the address of the first iteration.
func (w strided) first(b *ir.Builder, s simpleLoop) *ir.Value {
	start := func(v *ir.Value) *ir.Value {
		if v.Block == s.Header {
			return v.Arg(s.entry)
		}
		return v
	}
	address := start(w.pointer)
	for _, t := range w.terms {
		if t.value != nil {
			address = b.PtrAdd(address, b.BinaryInt(ir.OpMul, start(t.value), int64(t.factor)), 0)
		}
	}
	return b.PtrAdd(address, b.Func.Int(ir.I32, int64(w.offset)), 0)
}
