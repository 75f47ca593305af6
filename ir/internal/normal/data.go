package normal

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// BeginConstants prepares b for constants outside a body. Their expressions become
// instructions of a function that is thrown away, and [Builder.Put] evaluates those.
func (b *Builder) BeginConstants() {
	const scratchValues = 4096 // starting over keeps the pool of constants in the cache
	if b.scratch == nil || b.scratch.NumValues() > scratchValues {
		b.scratch = &ir.Function{Sig: b.FuncType(ir.Void, nil, false), Attrs: ir.NoAttrs}
		b.scratch.NewBlock()
	}
	b.Enter(b.scratch.Entry())
}

// SetType gives v, which is in an address space, the size of t and, until the reader learns of another, its alignment.
func (b *Builder) SetType(v *ir.Variable, t *ir.Type, space int64, defined bool) {
	if b.setCell(v, t, space); v.Cell.Table {
		t = v.Cell.Type
	}
	if !defined && !t.Sized() {
		return
	}
	if v.Size, v.Align = b.sizeOf(t, "a variable"), b.alignOf(t); v.Size > math.MaxUint32 {
		b.FailAt(v.Pos, "@%s has type %s, which does not fit in a 32-bit memory of 4 GiB", v.Name, t)
	}
	if defined {
		v.Init, v.Align, b.variable = &ir.Data{}, b.Layout.DefinitionAlign(t), &v.Global
	}
}

// Reserve returns n bytes of d, to fill in. They must not come before those of an earlier call.
func (b *Builder) Reserve(d *ir.Data, at, n int64) []byte {
	if at+n > maxInitialized {
		b.Fail("the initializer is too large: only its first %d MiB may be other than zero", maxInitialized>>20)
	}
	if at-d.End() > ir.LongestGap {
		d.Distant = append(d.Distant, ir.Run{At: at})
	}
	last := &d.Bytes
	if i := len(d.Distant) - 1; i >= 0 {
		last, at = &d.Distant[i].Bytes, at-d.Distant[i].At
	}
	if missing := int(at+n) - len(*last); missing > 0 {
		*last = append(*last, make([]byte, missing)...)
	}
	return (*last)[at : at+n]
}

// PutWord stores a scalar of at most 64 bits.
func (b *Builder) PutWord(d *ir.Data, at int64, t *ir.Type, bits uint64) {
	if bits &= t.Mask(); bits != 0 {
		var buffer [8]byte
		binary.LittleEndian.PutUint64(buffer[:], bits)
		copy(b.Reserve(d, at, t.StoreSize()), buffer[:])
	}
}

func (b *Builder) putBig(d *ir.Data, at int64, bits *big.Int) {
	if bits.Sign() != 0 {
		slices.Reverse(bits.FillBytes(b.Reserve(d, at, int64(bits.BitLen()+7)/8)))
	}
}

// Put stores a constant, or the value of a constant expression, in an initializer.
// A reader takes large aggregates apart itself, and puts their parts in order.
func (b *Builder) Put(d *ir.Data, at int64, v *ir.Value) {
	switch t := v.Type; {
	case v.IsZero() || v.IsUndefined():
	case t.IsRef():
		b.Fail("unsupported initializer: a reference must start as null")
	case t == ir.Ptr && b.host != nil && wholeOf(v) != nil:
		b.Put(d, at, wholeOf(v))
	case t == ir.Ptr && b.host != nil:
		b.Put(d, at, b.convertWide(ir.OpPtrToInt, v, ir.I64))
	case t.IsScalar():
		b.putScalar(d, at, t, b.evaluate(v))
	case t.IsVector() && t.Elem.Bits%8 != 0:
		packed := new(big.Int)
		for i, lane := range b.parts(v) {
			n := b.number(lane)
			for bit := range n.BitLen() {
				packed.SetBit(packed, i*t.Elem.Bits+bit, n.Bit(bit))
			}
		}
		b.putBig(d, at, packed)
	default:
		for i, part := range b.parts(v) {
			if t.IsVector() && t.Elem == ir.Ptr {
				b.Put(d, at+int64(i)*b.Layout.SizeOf(ir.Ptr), part)
			} else if t.IsVector() {
				b.Put(d, at+int64(i*t.Elem.Bits/8), part)
			} else {
				b.Put(d, at+t.Offset(int64(i)), part)
			}
		}
	}
}

// parts undoes [Builder.Compound].
func (b *Builder) parts(v *ir.Value) []*ir.Value {
	parts := make([]*ir.Value, v.Type.NumParts())
	for ; !v.IsConstant(); v = v.Arg(0) {
		index := v.Imm
		if v.Op == ir.OpInsertElement && v.Arg(2).IsWordConst() {
			index = v.Arg(2).Imm
		} else if v.Op != ir.OpInsertValue {
			b.notConstant(v)
		}
		if index >= uint64(len(parts)) || v.Arg(1).Type != v.Type.Part(int64(index)) {
			b.notConstant(v)
		}
		parts[index] = cmp.Or(parts[index], v.Arg(1))
	}
	for i, part := range parts {
		if part == nil {
			parts[i] = b.Func.ConstPart(v, int64(i))
		}
	}
	return parts
}

func (b *Builder) putScalar(d *ir.Data, at int64, t *ir.Type, x term) {
	if x.global == nil {
		b.putBig(d, at, x.n)
		return
	}
	if t.Bits < ir.Ptr.Bits {
		b.Fail("the address of @%s does not fit in %s", x.global.Name, t)
	}
	r := ir.Reloc{At: at, Address: x.address(), Relative: x.relative}
	if r.Relative {
		if r.Offset = int64(int32(r.Offset + at)); t != ir.I32 {
			b.Fail("unsupported initializer: the distance to @%s must be an i32, not %s", x.global.Name, t)
		}
	}
	d.Relocs = append(d.Relocs, r)
}

// Address returns the global and offset that a constant expression stands for.
func (b *Builder) Address(v *ir.Value) ir.Address {
	b.variable = nil
	x := b.evaluate(v)
	if x.global == nil {
		b.Fail("expected the address of a global")
	}
	return x.address()
}

// A term is a number n, which is unsigned and fits its type, or else the address of global plus n.
// Then n is a signed offset of 32 bits, and the sum is zero-extended to wider types.
type term struct {
	global *ir.Global
	n      *big.Int
	// relative says that the address of the variable that is being initialized is subtracted.
	relative bool
}

func (x term) address() ir.Address {
	return ir.Address{Global: x.global, Offset: x.n.Int64()}
}

func (b *Builder) notConstant(v *ir.Value) {
	b.Fail("unsupported initializer: this %s is neither a number nor an address plus a number, "+
		"nor the distance to an address from this variable", v.Op)
}

func (b *Builder) number(v *ir.Value) *big.Int {
	x := b.evaluate(v)
	if x.global != nil {
		b.Fail("unsupported initializer: it computes with the address of @%s", x.global.Name)
	}
	return x.n
}

func wrap(n *big.Int, bits int) *big.Int {
	if n.Sign() >= 0 && n.BitLen() <= bits {
		return n
	}
	return new(big.Int).Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
}

func wrapSigned(n *big.Int, bits int) *big.Int {
	if n = wrap(n, bits); n.BitLen() < bits {
		return n
	}
	return new(big.Int).Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
}

func (b *Builder) signed(v *ir.Value) *big.Int { return wrapSigned(b.number(v), v.Type.Bits) }

// evaluate visits each operand once, so it takes linear time. Readers bound the depth of expressions.
func (b *Builder) evaluate(v *ir.Value) term {
	if !v.Type.IsScalar() || v.Op.IsIntBinary() && !v.Type.IsInt() {
		b.notConstant(v)
	}
	x := b.evaluateUnwrapped(v)
	if x.global == nil {
		return term{n: wrap(x.n, v.Type.Bits)}
	}
	if v.Type.Bits < ir.Ptr.Bits {
		b.notConstant(v)
	}
	offset := wrapSigned(x.n, v.Type.Bits)
	if !offset.IsInt64() || offset.Int64() != int64(int32(offset.Int64())) {
		b.Fail("unsupported initializer: the offset from @%s does not fit in 32 bits", x.global.Name)
	}
	return term{x.global, offset, x.relative}
}

func (b *Builder) evaluateUnwrapped(v *ir.Value) term {
	switch v.Op {
	case ir.OpConst, ir.OpUndef, ir.OpPoison:
		return term{n: v.Big()}
	case ir.OpGlobal:
		return term{global: v.Global(), n: v.Big()}
	case ir.OpIntToPtr:
		if b.host == nil || wholeOf(v) == nil {
			return b.evaluate(v.Arg(0))
		}
		if x := b.evaluate(wholeOf(v)); x.global != nil || wrapSigned(x.n, 64).Cmp(wrapSigned(x.n, 32)) == 0 {
			return x
		}
	case ir.OpPtrToInt, ir.OpBitcast, ir.OpZExt, ir.OpTrunc:
		return b.evaluate(v.Arg(0))
	case ir.OpSExt:
		x := b.evaluate(v.Arg(0))
		if x.global == nil {
			return term{n: wrapSigned(x.n, v.Arg(0).Type.Bits)}
		} else if b.host != nil { // every address is positive
			return x
		}
	case ir.OpAdd, ir.OpPtrAdd:
		if x, y := b.evaluate(v.Arg(0)), b.evaluate(v.Arg(1)); x.global == nil || y.global == nil {
			return term{cmp.Or(x.global, y.global), new(big.Int).Add(x.n, y.n), x.relative || y.relative}
		}
	case ir.OpSub:
		if x, y := b.evaluate(v.Arg(0)), b.evaluate(v.Arg(1)); y.global == nil {
			return term{x.global, new(big.Int).Sub(x.n, y.n), x.relative}
		} else if x.global == y.global && x.relative == y.relative {
			return term{n: new(big.Int).Sub(x.n, y.n)}
		} else if x.global != nil && y.global == b.variable && !x.relative && !y.relative {
			return term{x.global, new(big.Int).Sub(x.n, y.n), true}
		}
	case ir.OpSelect:
		if b.number(v.Arg(0)).Sign() != 0 {
			return b.evaluate(v.Arg(1))
		}
		return b.evaluate(v.Arg(2))
	case ir.OpICmp:
		return term{n: b.compare(v)}
	default:
		if v.Op.IsIntBinary() {
			return term{n: b.arithmetic(v)}
		}
	}
	b.notConstant(v)
	return term{}
}

func (b *Builder) compare(v *ir.Value) *big.Int {
	read := b.number
	if v.Pred.IsSigned() {
		read = b.signed
	}
	outcomes := [...]ir.Pred{ir.PredLess, ir.PredEqual, ir.PredGreater}
	if v.Pred&outcomes[read(v.Arg(0)).Cmp(read(v.Arg(1)))+1] != 0 {
		return big.NewInt(1)
	}
	return new(big.Int)
}

func (b *Builder) arithmetic(v *ir.Value) *big.Int {
	read := b.number
	if v.Op == ir.OpSDiv || v.Op == ir.OpSRem || v.Op == ir.OpAShr {
		read = b.signed
	}
	x, y, z := read(v.Arg(0)), read(v.Arg(1)), new(big.Int)
	shift := uint(min(y.Uint64(), uint64(v.Type.Bits)))
	switch v.Op {
	case ir.OpMul:
		return z.Mul(x, y)
	case ir.OpAnd:
		return z.And(x, y)
	case ir.OpOr:
		return z.Or(x, y)
	case ir.OpXor:
		return z.Xor(x, y)
	case ir.OpShl:
		return z.Lsh(x, shift)
	case ir.OpLShr, ir.OpAShr:
		return z.Rsh(x, shift)
	}
	if y.Sign() == 0 {
		b.Fail("the initializer divides by zero")
	}
	if v.Op == ir.OpUDiv || v.Op == ir.OpSDiv {
		return z.Quo(x, y)
	}
	return z.Rem(x, y)
}
