package atomic

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// Features are those that code for a shared memory needs.
const Features = feature.Atomics | feature.BulkMemory | feature.BulkMemoryOpt

// Share readies a module that has just been read for several threads, and refuses what wasm cannot do atomically.
func Share(m *ir.Module) error {
	m.SharedMemory, m.Features = true, m.Features|Features
	for _, f := range m.Definitions() {
		forgetEffects(f)
		if !f.ReadWithThreads {
			continue
		}
		for _, b := range f.Blocks {
			for v := range b.Values() {
				if err := check(m, v); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// forgetEffects drops a memory attribute that may hide a lock. LLVM infers memory(argmem: readwrite) for a
// function whose atomic operations are all on its parameters, though they order all other memory too.
// It counts each that orders anything as a write. The optimizer infers again what does hold.
func forgetEffects(f *ir.Function) {
	const onlyReads = ir.NoArgWrite | ir.NoOtherWrite
	if f.Attrs.Has(ir.NoMemory) && f.Attrs.Func&onlyReads != onlyReads {
		f.Attrs = f.Attrs.Clone(len(f.Params))
		f.Attrs.Func &^= ir.NoMemory
	}
}

func check(m *ir.Module, v *ir.Value) error {
	if !v.Op.IsAtomic() || v.Op == ir.OpFence {
		return nil
	}
	t := accessed(v)
	if !slices.Contains([]int64{8, 16, 32, 64}, t.TotalBits()) {
		return m.Sources.Errorf(v.Pos, "unsupported %s of %s: atomic instructions have 8, 16, 32 or 64 bits", v.Op, t)
	}
	if v.Align.Bytes() < t.StoreSize() {
		return m.Sources.Errorf(v.Pos, "unsupported %s of %s at an alignment of %d: it must be aligned to its size",
			v.Op, t, v.Align.Bytes())
	}
	return nil
}

func accessed(v *ir.Value) *ir.Type {
	if v.Op == ir.OpAtomicLoad {
		return v.Type
	}
	return v.Arg(1).Type
}

// Expand leaves only the atomic operations that are instructions: those on integers and pointers,
// with the six updates that wasm has, and a cmpxchg that gives just the old value.
//
//	atomicrmw fadd %p, %x   =>   do { old = seen; seen = cmpxchg %p, old, old + %x } while (seen != old)
func Expand(f *ir.Function) {
	var list []*ir.Value
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Op.IsAtomic() && v.Op != ir.OpFence {
				list = append(list, v)
			}
		}
	}
	for _, v := range slices.Backward(list) { // so that splitting a block moves each instruction once
		switch {
		case v.Op == ir.OpCmpXchg:
			dropOutcome(v)
		case v.Op == ir.OpAtomicRMW && (ir.Update(v.Imm) > ir.UpdateXor || ir.Update(v.Imm) == ir.UpdateNand):
			updateInLoop(v)
		case !accessed(v).IsWord():
			accessAsInteger(v)
		}
	}
	if len(list) > 0 {
		f.SortBlocks()
	}
}

func dropOutcome(v *ir.Value) {
	b := ir.Before(v)
	old := b.Clone(v, v.AppendArgs(nil)...)
	old.Type = v.Arg(1).Type
	v.Replace(b.Insert(b.Insert(b.Func.Poison(v.Type), old, 0), b.ICmp(ir.EQ, old, v.Arg(1)), 1))
}

func accessAsInteger(v *ir.Value) {
	b, t := ir.Before(v), accessed(v)
	bits := ir.Int(int(t.TotalBits()))
	if v.Op != ir.OpAtomicLoad {
		v.SetArg(1, b.Reinterpret(v.Arg(1), bits))
	}
	if v.Op != ir.OpAtomicStore {
		old := b.Clone(v, v.AppendArgs(nil)...)
		old.Type = bits
		v.Replace(b.Reinterpret(old, t))
	}
}

func updateInLoop(v *ir.Value) {
	b, p, bits := ir.Before(v), v.Arg(0), ir.Int(int(v.Type.TotalBits()))
	first := b.Atomic(ir.OpAtomicLoad, bits, ir.Monotonic, v.Align, p)
	before, loop := v.Block, b.Func.NewBlock()
	after := ir.SplitBefore(v)
	b = ir.AtEnd(before)
	b.Br(loop)

	b = ir.AtEnd(loop)
	b.Pos = v.Pos
	expected := loop.NewPhi(bits, first)
	old := b.Reinterpret(expected, v.Type)
	desired := b.Reinterpret(b.Updated(ir.Update(v.Imm), old, v.Arg(1)), bits)
	seen := b.Atomic(ir.OpCmpXchg, bits, v.Ordering(), v.Align, p, expected, desired)
	b.CondBr(b.ICmp(ir.EQ, seen, expected), after, loop)
	expected.AddArg(seen)
	v.Replace(old)
}
