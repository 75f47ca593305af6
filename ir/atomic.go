package ir

// An Ordering says which other accesses an atomic operation orders, as in LLVM.
type Ordering uint8

// The orderings, numbered as in bitcode.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcquireRelease
	SequentiallyConsistent
)

var orderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// String returns LLVM's name for o.
func (o Ordering) String() string { return orderingNames[o] }

// With returns the weakest ordering that is as strong as both.
func (o Ordering) With(other Ordering) Ordering {
	if min(o, other) == Acquire && max(o, other) == Release {
		return AcquireRelease
	}
	return max(o, other)
}

// OfLoad returns the part of o that concerns reading, which is all that holds for a cmpxchg that fails.
func (o Ordering) OfLoad() Ordering {
	switch o {
	case Release:
		return Monotonic
	case AcquireRelease:
		return Acquire
	}
	return o
}

// Ordering returns that of an atomic operation, which keeps it in Pred.
func (v *Value) Ordering() Ordering { return Ordering(v.Pred) }

// An Update says what an [OpAtomicRMW] stores.
type Update uint64

// The updates, numbered as in bitcode.
const (
	UpdateExchange Update = iota
	UpdateAdd
	UpdateSub
	UpdateAnd
	UpdateNand
	UpdateOr
	UpdateXor
	UpdateMax
	UpdateMin
	UpdateUMax
	UpdateUMin
	UpdateFAdd
	UpdateFSub
	UpdateFMax
	UpdateFMin
	UpdateIncrementWrap
	UpdateDecrementWrap
	UpdateSubIfNoWrap
	UpdateSubSat
	UpdateFMaximum
	UpdateFMinimum
	NumUpdates
)

var updates = [NumUpdates]struct {
	name string
	op   Op // if one computes it
}{
	{"xchg", 0}, {"add", OpAdd}, {"sub", OpSub}, {"and", OpAnd}, {"nand", 0}, {"or", OpOr}, {"xor", OpXor},
	{"max", OpSMax}, {"min", OpSMin}, {"umax", OpUMax}, {"umin", OpUMin},
	{"fadd", OpFAdd}, {"fsub", OpFSub}, {"fmax", OpMaxNum}, {"fmin", OpMinNum},
	{"uinc_wrap", 0}, {"udec_wrap", 0}, {"usub_cond", 0}, {"usub_sat", OpUSubSat},
	{"fmaximum", OpMaximum}, {"fminimum", OpMinimum},
}

// String returns LLVM's name for u.
func (u Update) String() string { return updates[u].name }

// Accepts reports whether u can work on values of type t.
func (u Update) Accepts(t *Type) bool {
	if u == UpdateExchange {
		return t.Lane().IsScalar()
	}
	if u.String()[0] == 'f' {
		return t.Lane().IsFloat()
	}
	return t.Lane().IsInt()
}

// Updated inserts the computation of what u stores in the place of old, given its operand x.
func (b *Builder) Updated(u Update, old, x *Value) *Value {
	if op := updates[u].op; op != 0 {
		return b.Binary(op, old, x)
	}
	zero := b.Func.Zero(x.Type)
	switch u {
	case UpdateNand:
		return b.Not(b.Binary(OpAnd, old, x))
	case UpdateIncrementWrap:
		return b.Select(b.ICmp(UGE, old, x), zero, b.BinaryInt(OpAdd, old, 1))
	case UpdateDecrementWrap:
		wraps := b.Binary(OpOr, b.ICmp(EQ, old, zero), b.ICmp(UGT, old, x))
		return b.Select(wraps, x, b.BinaryInt(OpSub, old, 1))
	case UpdateSubIfNoWrap:
		return b.Select(b.ICmp(UGE, old, x), b.Binary(OpSub, old, x), old)
	}
	return x
}

// Atomic inserts an atomic operation.
func (b *Builder) Atomic(op Op, t *Type, order Ordering, align Align, args ...*Value) *Value {
	v := b.Emit(op, t, args...)
	v.Pred, v.Align = Pred(order), align
	return v
}

// MakePlain replaces the atomic operation v by the instructions that do the same where there is one thread.
func (v *Value) MakePlain() {
	switch v.Pred = 0; v.Op {
	case OpAtomicLoad:
		v.Op = OpLoad
	case OpAtomicStore:
		v.Op = OpStore
	case OpFence:
		v.Remove()
	default:
		v.Replace(plainUpdate(v))
	}
}

func plainUpdate(v *Value) *Value {
	b, p, x := Before(v), v.Arg(0), v.Arg(1)
	old := b.Load(x.Type, p, v.Align)
	if old.Flags = v.Flags; v.Op == OpAtomicRMW {
		b.Store(p, b.Updated(Update(v.Imm), old, x), v.Align).Flags = v.Flags
		b.Func.SetName(old, b.Func.NameOf(v))
		return old
	}
	equal := b.ICmp(EQ, old, x)
	b.Store(p, b.Select(equal, v.Arg(2), old), v.Align).Flags = v.Flags
	pair := b.Insert(b.Insert(b.Func.Poison(v.Type), old, 0), equal, 1)
	b.Func.SetName(pair, b.Func.NameOf(v))
	return pair
}

// TrapIf inserts a trap under a condition. It needs no branch: it reads a word that reaches past the end of any memory.
func (b *Builder) TrapIf(cond *Value) {
	const lastAddress = 1<<32 - 1
	address := b.Select(cond, b.Func.Const(Ptr, lastAddress), b.Slot(I32.StoreSize(), 0))
	b.Load(I32, address, 0).Flags = FlagVolatile
}

func wellTypedAtomic(v *Value) bool {
	t, order := v.Type, v.Ordering()
	if order == NotAtomic || order > SequentiallyConsistent {
		return false
	}
	switch v.Op {
	case OpAtomicLoad:
		return v.takes(Ptr) && t.Lane().IsScalar() && order == order.OfLoad() && hasTagOrNone(v)
	case OpAtomicStore:
		return v.takes(Ptr, nil) && t == Void && v.Arg(1).Type.Lane().IsScalar() && order.OfLoad() != Acquire &&
			hasTagOrNone(v)
	case OpAtomicRMW:
		return v.takes(Ptr, t) && v.Imm < uint64(NumUpdates) && Update(v.Imm).Accepts(t)
	case OpCmpXchg:
		if t.Kind == KindStruct && len(t.Fields) == 2 && t.Fields[1] == I1 {
			t = t.Fields[0]
		}
		return v.takes(Ptr, t, t) && (t.IsInt() || t == Ptr)
	}
	return v.takes() && t == Void
}
