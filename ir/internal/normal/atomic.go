package normal

import "github.com/irwasm/irwasm/ir"

// OrderingNamed returns the ordering that LLVM calls name, or NotAtomic.
func OrderingNamed(name string) ir.Ordering {
	for o := ir.Unordered; o <= ir.SequentiallyConsistent; o++ {
		if o.String() == name {
			return o
		}
	}
	return ir.NotAtomic
}

// Order gives a load or store its ordering, which may be none. It keeps its Op until the
// body ends, so that metadata is attached to both kinds alike.
func (b *Builder) Order(v *ir.Value, order ir.Ordering) *ir.Value {
	if order != ir.NotAtomic {
		v.Pred = ir.Pred(order)
		b.noteAtomic(v)
	}
	return v
}

func (b *Builder) noteAtomic(v *ir.Value) *ir.Value {
	b.atomics = append(b.atomics, v)
	return b.forThreads(v)
}

func (b *Builder) forThreads(v *ir.Value) *ir.Value {
	b.Func.ReadWithThreads = true
	return v
}

func (b *Builder) completeAtomics() {
	for _, v := range b.atomics {
		switch v.Op {
		case ir.OpLoad:
			v.Op = ir.OpAtomicLoad
		case ir.OpStore:
			v.Op = ir.OpAtomicStore
		}
	}
}

// dropAtomics comes before a body for a 64-bit host is widened. Such a program has one thread.
func (b *Builder) dropAtomics() {
	for _, v := range b.atomics {
		if v.Op.IsAtomic() { // else it was unreachable
			v.MakePlain()
		}
		b.droppedAtomics.Store(true)
	}
}

// Fence inserts a fence.
func (b *Builder) Fence(order ir.Ordering, singleThread bool) {
	if v := b.noteAtomic(b.Atomic(ir.OpFence, ir.Void, order, 0)); singleThread {
		v.Imm = 1
	}
}

// An Access is what follows the operands of an atomic update.
type Access struct {
	Order ir.Ordering // of a cmpxchg, both together
	Align int64       // in bytes, or 0
	Flags ir.Flags    // FlagVolatile or none
}

// CmpXchg inserts a compare-and-exchange.
func (b *Builder) CmpXchg(p, expected, desired *ir.Value, a Access) *ir.Value {
	return b.update(ir.OpCmpXchg, b.StructType([]*ir.Type{expected.Type, ir.I1}, false), a, p, expected, desired)
}

// AtomicRMW inserts the atomicrmw that LLVM calls name.
func (b *Builder) AtomicRMW(name string, p, x *ir.Value, a Access) *ir.Value {
	u := ir.Update(0)
	for u < ir.NumUpdates && u.String() != name {
		u++
	}
	if u == ir.NumUpdates {
		b.Fail("unsupported operation atomicrmw %s", name)
	} else if !u.Accepts(x.Type) {
		b.Fail("atomicrmw %s cannot work on %s", name, x.Type)
	}
	v := b.update(ir.OpAtomicRMW, x.Type, a, p, x)
	v.Imm = uint64(u)
	return v
}

func (b *Builder) update(op ir.Op, t *ir.Type, a Access, args ...*ir.Value) *ir.Value {
	v := b.Atomic(op, t, a.Order, b.Alignment(a.Align, args[1].Type), args...)
	v.Flags = a.Flags
	return b.noteAtomic(v)
}

func addThreadIntrinsics(add intrinsicAdder) {
	read := func(b *Builder, c *Call) *ir.Value { return b.forThreads(b.operation(c)) }
	for op := ir.OpWait32; op <= ir.OpTLSAlign; op++ {
		add(op, 0, read, op.String()[len("llvm."):])
	}
	add(ir.OpTLSBase, 0, read, "thread.pointer")
}
