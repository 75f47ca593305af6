package ir

import (
	"iter"
	"math"
	"math/big"
)

// constPool makes each constant of a function unique, so that equal constants
// are the same *Value. OpConstParts is the exception.
type constPool struct {
	all   []*Value // in order of creation
	slots []*Value // open addressing; the length is a power of two
}

func constHash(op Op, t *Type, imm uint64, aux any) uint64 {
	h := imm + t.id<<40 + uint64(op)<<32
	switch aux := aux.(type) {
	case *Global:
		h += aux.serial * 0x51ed270b
	case *big.Int:
		for _, word := range aux.Bits() {
			h = h*0x51ed270b + uint64(word)
		}
	}
	return h * 0x9e3779b97f4a7c15 >> 32
}

func (p *constPool) slot(op Op, t *Type, imm uint64, aux any) **Value {
	mask := uint64(len(p.slots) - 1)
	for i := constHash(op, t, imm, aux); ; i++ {
		slot := &p.slots[i&mask]
		v := *slot
		if v == nil {
			return slot
		}
		if v.Imm == imm && v.Type == t && v.Op == op {
			if wide, ok := aux.(*big.Int); v.Aux == aux || ok && wide.Cmp(v.Aux.(*big.Int)) == 0 {
				return slot
			}
		}
	}
}

func (p *constPool) rehash(size int) {
	if size == len(p.slots) {
		clear(p.slots)
	} else {
		room := make([]*Value, size+size/2) // the table is never more than half full
		p.slots, p.all = room[:size:size], append(room[size:size], p.all...)
	}
	for _, v := range p.all {
		if v.Op != OpConstParts {
			*p.slot(v.Op, v.Type, v.Imm, v.Aux) = v
		}
	}
}

func (f *Function) constant(op Op, t *Type, imm uint64, aux any) *Value {
	p := &f.consts
	for 2*len(p.all) >= len(p.slots) {
		p.rehash(max(16, 2*len(p.slots)))
	}
	slot := p.slot(op, t, imm, aux)
	if *slot == nil {
		v := f.newValue(op, t)
		v.Imm, v.Aux = imm, aux
		*slot, p.all = v, append(p.all, v)
	}
	return *slot
}

// Const returns the scalar of type t with the given bits, truncated or zero-extended.
func (f *Function) Const(t *Type, bits uint64) *Value {
	if t.Bits > 64 {
		return f.constant(OpConst, t, bits, new(big.Int).SetUint64(bits))
	}
	return f.constant(OpConst, t, bits&t.Mask(), nil)
}

// Int returns n, truncated or sign-extended to t. For a vector type it fills every lane.
func (f *Function) Int(t *Type, n int64) *Value {
	switch {
	case t.IsVector():
		return f.Splat(t, f.Int(t.Elem, n))
	case t.Bits > 64:
		return f.BigConst(t, big.NewInt(n))
	}
	return f.Const(t, uint64(n))
}

// BigConst returns the scalar of type t whose bits are the low ones of n in two's complement.
func (f *Function) BigConst(t *Type, n *big.Int) *Value {
	wrapped := new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))
	wrapped.And(n, wrapped.Sub(wrapped, big.NewInt(1)))
	low := new(big.Int).And(wrapped, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	if t.Bits <= 64 {
		return f.Const(t, low)
	}
	return f.constant(OpConst, t, low, wrapped)
}

// Bool returns an i1.
func (f *Function) Bool(b bool) *Value {
	if b {
		return f.Const(I1, 1)
	}
	return f.Const(I1, 0)
}

// Float returns x as a float or a double.
func (f *Function) Float(t *Type, x float64) *Value {
	if t == F32 {
		return f.Const(t, uint64(math.Float32bits(float32(x))))
	}
	return f.Const(t, math.Float64bits(x))
}

// Zero returns the value of any type whose bits are all zero.
func (f *Function) Zero(t *Type) *Value {
	if t.IsScalar() {
		return f.Const(t, 0)
	}
	return f.constant(OpConst, t, 0, nil)
}

// Undef returns LLVM's undef.
func (f *Function) Undef(t *Type) *Value { return f.constant(OpUndef, t, 0, nil) }

// Poison returns LLVM's poison.
func (f *Function) Poison(t *Type) *Value { return f.constant(OpPoison, t, 0, nil) }

// Address returns the address of g plus offset bytes.
func (f *Function) Address(g *Global, offset int64) *Value {
	return f.constant(OpGlobal, Ptr, uint64(int32(offset)), g)
}

// ConstParts returns the aggregate or vector made of the given constants.
func (f *Function) ConstParts(t *Type, parts []*Value) *Value {
	for _, part := range parts {
		if !part.IsZero() {
			v := f.newValue(OpConstParts, t)
			f.setArgs(v, parts)
			f.consts.all = append(f.consts.all, v)
			return v
		}
	}
	return f.Zero(t)
}

// Splat returns the vector of type t with a constant in every lane.
func (f *Function) Splat(t *Type, lane *Value) *Value {
	parts := make([]*Value, t.Len)
	for i := range parts {
		parts[i] = lane
	}
	return f.ConstParts(t, parts)
}

// ConstPart returns the i-th part of a constant aggregate or vector.
func (f *Function) ConstPart(c *Value, i int64) *Value {
	switch c.Op {
	case OpConstParts:
		return c.Arg(int(i))
	case OpConst:
		return f.Zero(c.Type.Part(i))
	}
	return f.constant(c.Op, c.Type.Part(i), 0, nil)
}

// Import returns the constant of f that equals c, a constant of any function.
func (f *Function) Import(c *Value) *Value {
	if c.Op != OpConstParts {
		return f.constant(c.Op, c.Type, c.Imm, c.Aux)
	}
	parts := c.AppendArgs(nil)
	for i, part := range parts {
		parts[i] = f.Import(part)
	}
	return f.ConstParts(c.Type, parts)
}

// Addresses iterates over the OpGlobal values that f uses, in a fixed order.
func (f *Function) Addresses() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, v := range f.consts.all {
			if v.Op == OpGlobal && v.IsUsed() && !yield(v) {
				return
			}
		}
	}
}

// IsConstant reports whether v is a constant of any kind.
func (v *Value) IsConstant() bool { return v.Op.IsConstant() }

// IsUndefined reports whether v is undef or poison.
func (v *Value) IsUndefined() bool { return v.Op == OpUndef || v.Op == OpPoison }

// IsWordConst reports whether v is an integer or pointer constant that Imm holds in full.
func (v *Value) IsWordConst() bool { return v.Op == OpConst && v.Type.IsWord() }

// IsZero reports whether v is a constant whose bits are all zero.
func (v *Value) IsZero() bool {
	return v.Op == OpConst && v.Imm == 0 && (v.Aux == nil || v.Aux.(*big.Int).Sign() == 0)
}

// IsInt reports whether v is the word constant n, taken at the width of v.
func (v *Value) IsInt(n int64) bool { return v.IsWordConst() && v.Imm == uint64(n)&v.Type.Mask() }

// Int returns a word constant as a signed number.
func (v *Value) Int() int64 { return v.Type.Signed(v.Imm) }

// Big returns the bits of a scalar constant as an unsigned number, which must not be changed.
func (v *Value) Big() *big.Int {
	if wide, ok := v.Aux.(*big.Int); ok {
		return wide
	}
	return new(big.Int).SetUint64(v.Imm)
}

// Float returns a float or double constant.
func (v *Value) Float() float64 {
	if v.Type == F32 {
		return float64(math.Float32frombits(uint32(v.Imm)))
	}
	return math.Float64frombits(v.Imm)
}

// Global returns the global that v is the address of or an offset from, or nil.
func (v *Value) Global() *Global {
	g, _ := v.Aux.(*Global)
	return g
}
