package legalize

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// Loads and stores are split into ones that wasm has, which together touch
// exactly the bytes of the original.

func addMemoryRules(t *ruleTable) {
	t.set((*lowering).splitLoad, ir.OpLoad)
	t.set((*lowering).splitStore, ir.OpStore)
}

// isAccessible reports whether one instruction loads or stores the native type t.
func isAccessible(t *ir.Type) bool {
	return !t.IsInt() || t == ir.I1 || t == ir.I8 || t == ir.I16 || isRegister(t)
}

// isBitPacked reports whether t is a vector whose lanes do not start at whole bytes.
func isBitPacked(t *ir.Type) bool { return t.IsVector() && t.Elem.Bits%8 != 0 }

// inMemory returns where part i of t lies, and as which type.
func inMemory(t *ir.Type, i int) (offset int64, stored *ir.Type) {
	switch {
	case t.IsInt():
		return int64(i) * limbBytes, ir.Int(limbWidth(t, i))
	case t.IsFloat():
		return 0, partType(t, i)
	case t.IsVector():
		return int64(i) * t.Elem.StoreSize(), t.Elem
	}
	return t.Offset(int64(i)), partType(t, i)
}

// eachChunk divides the bytes of a narrow integer into accessible types, the largest first.
func eachChunk(t *ir.Type, visit func(offset int64, chunk *ir.Type)) {
	for offset, size := int64(0), t.StoreSize(); offset < size; {
		n := 1 << (bits.Len64(uint64(size-offset)) - 1)
		visit(offset, ir.Int(8*n))
		offset += int64(n)
	}
}

func (l *lowering) load(t *ir.Type, p *ir.Value, align ir.Align, flags ir.Flags) *ir.Value {
	v := l.b.Load(t, p, align)
	v.Flags = flags
	return l.rewrite(v)
}

func (l *lowering) store(p, x *ir.Value, align ir.Align, flags ir.Flags) {
	v := l.b.Store(p, x, align)
	v.Flags = flags
	l.rewrite(v)
}

func (l *lowering) splitLoad(v *ir.Value) *ir.Value {
	t := v.Type
	load := func(offset int64, part *ir.Type) *ir.Value {
		return l.load(part, l.b.Field(v.Arg(0), offset), v.Align.At(offset), v.Flags&ir.FlagVolatile)
	}
	switch {
	case isBitPacked(t):
		return l.cast(ir.OpBitcast, load(0, ir.Int(int(t.TotalBits()))), t)
	case t.IsWord():
		word := l.f.Zero(registerFor(t.Bits))
		eachChunk(t, func(offset int64, chunk *ir.Type) {
			word = l.or(word, l.shl(l.zext(load(offset, chunk), word.Type), 8*int(offset)))
		})
		return l.zext(word, t)
	}
	return l.build(t, func(i int, part *ir.Type) *ir.Value { return l.cast(ir.OpZExt, load(inMemory(t, i)), part) })
}

func (l *lowering) splitStore(v *ir.Value) *ir.Value {
	x := v.Arg(1)
	t := x.Type
	store := func(offset int64, part *ir.Value) {
		if part.Op != ir.OpPoison || v.Has(ir.FlagVolatile) {
			l.store(l.b.Field(v.Arg(0), offset), part, v.Align.At(offset), v.Flags)
		}
	}
	switch {
	case isBitPacked(t):
		// Frozen, so that a poison lane does not spoil those that share its byte.
		store(0, l.cast(ir.OpBitcast, l.freeze(x), ir.Int(int(t.TotalBits()))))
	case t.IsWord():
		word := l.zext(x, registerFor(t.Bits))
		eachChunk(t, func(offset int64, chunk *ir.Type) { store(offset, l.zext(l.lshr(word, 8*int(offset)), chunk)) })
	default:
		for i, part := range l.parts(x) {
			offset, stored := inMemory(t, i)
			if stored != part.Type {
				part = l.zext(part, stored)
			}
			store(offset, part)
		}
	}
	return nil
}

// scratch is the one frame slot in which rules keep something for a moment.
type scratch struct {
	slot  *ir.Value
	holds *ir.Value // the vector whose lanes are there, as long as block is the current one
	block *ir.Block
}

// scratchAlign is what library functions expect of a 128-bit result.
const scratchAlign ir.Align = 4

// takeScratch returns size bytes, which are the caller's until it emits something that needs them too.
func (l *lowering) takeScratch(size int64) *ir.Value {
	s := &l.scratch
	if s.slot == nil {
		s.slot = l.b.Slot(size, scratchAlign)
	}
	s.slot.Imm, s.holds = max(s.slot.Imm, uint64(size)), nil
	return s.slot
}

// storeInScratch makes the scratch slot an array of scalars of one type.
func (l *lowering) storeInScratch(values []*ir.Value) {
	stride := values[0].Type.StoreSize()
	slot := l.takeScratch(stride * int64(len(values)))
	for i, x := range values {
		offset := stride * int64(i)
		l.store(l.b.Field(slot, offset), x, scratchAlign.At(offset), 0)
	}
}

// scratchElement returns the address of one of the first n elements of that
// array. An index that is too large or poison picks any of them, and does not trap.
func (l *lowering) scratchElement(t *ir.Type, index *ir.Value, n int) (*ir.Value, ir.Align) {
	index = l.binInt(pick(n&(n-1) == 0, ir.OpAnd, ir.OpUMin), l.freeze(index), n-1)
	return l.element(l.scratch.slot, t, index), scratchAlign.At(t.StoreSize())
}

// element returns the address of an element of a packed array.
func (l *lowering) element(array *ir.Value, t *ir.Type, index *ir.Value) *ir.Value {
	return l.b.PtrAdd(array, l.binInt(ir.OpMul, index, int(t.StoreSize())), ir.InBounds|ir.FlagNUW)
}
