package normal

import "github.com/irwasm/irwasm/ir"

// There is one thread, so an atomic update is a load, a computation and a store.

// DropAtomic notes that an atomic operation is read as a plain one.
func (b *Builder) DropAtomic() { b.hasAtomics.Store(true) }

// CmpXchg inserts a compare-and-exchange. Its flags are FlagVolatile or none.
func (b *Builder) CmpXchg(p, expected, desired *ir.Value, align int64, flags ir.Flags) *ir.Value {
	t := expected.Type
	var old, equal *ir.Value
	b.update(p, t, align, flags, func(loaded *ir.Value) *ir.Value {
		old, equal = loaded, b.ICmp(ir.EQ, loaded, expected)
		return b.Select(equal, desired, old)
	})
	pair := b.Func.Poison(b.StructType([]*ir.Type{t, ir.I1}, false))
	return b.Insert(b.Insert(pair, old, 0), equal, 1)
}

// AtomicRMW inserts the atomicrmw that LLVM calls name.
func (b *Builder) AtomicRMW(name string, p, x *ir.Value, align int64, flags ir.Flags) *ir.Value {
	if name != "xchg" && !x.Type.Lane().IsInt() && !x.Type.Lane().IsFloat() {
		b.Fail("atomicrmw %s cannot work on %s", name, x.Type)
	}
	return b.update(p, x.Type, align, flags, func(old *ir.Value) *ir.Value { return b.modify(name, old, x) })
}

func (b *Builder) update(
	p *ir.Value, t *ir.Type, bytes int64, flags ir.Flags, change func(old *ir.Value) *ir.Value,
) *ir.Value {
	b.DropAtomic()
	align := b.Alignment(bytes, t)
	old := b.Load(t, p, align)
	old.Flags = flags
	b.Store(p, change(old), align).Flags = flags
	return old
}

var updateOps = map[string]ir.Op{
	"add": ir.OpAdd, "sub": ir.OpSub, "and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor,
	"max": ir.OpSMax, "min": ir.OpSMin, "umax": ir.OpUMax, "umin": ir.OpUMin, "usub_sat": ir.OpUSubSat,
	"fadd": ir.OpFAdd, "fsub": ir.OpFSub, "fmax": ir.OpMaxNum, "fmin": ir.OpMinNum,
	"fmaximum": ir.OpMaximum, "fminimum": ir.OpMinimum,
}

func (b *Builder) modify(name string, old, x *ir.Value) *ir.Value {
	if op, ok := updateOps[name]; ok {
		return b.Binary(op, old, x)
	}
	zero := b.Func.Zero(x.Type)
	switch name {
	case "xchg":
		return x
	case "nand":
		return b.Not(b.Binary(ir.OpAnd, old, x))
	case "uinc_wrap":
		return b.Select(b.ICmp(ir.UGE, old, x), zero, b.BinaryInt(ir.OpAdd, old, 1))
	case "udec_wrap":
		wraps := b.Binary(ir.OpOr, b.ICmp(ir.EQ, old, zero), b.ICmp(ir.UGT, old, x))
		return b.Select(wraps, x, b.BinaryInt(ir.OpSub, old, 1))
	case "usub_cond":
		return b.Select(b.ICmp(ir.UGE, old, x), b.Binary(ir.OpSub, old, x), old)
	}
	b.Fail("unsupported operation atomicrmw %s", name)
	return nil
}
