package link

// A shared memory, as tool-conventions has it. Each thread is an instance of the module, so data
// segments are passive, and the start function stores them only in the first instance:
//
//	switch cmpxchg(flag, fresh, filling):
//	  fresh:   store the data; flag = filled; notify
//	  filling: wait
//	drop the segments, but those that __wasm_init_tls copies for each thread

import (
	"fmt"
	"math"
	"slices"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// DefaultSharedMemory is the limit of a shared memory. It must have one, and engines reserve all of it at once.
	DefaultSharedMemory = 1 << 30

	initTLSName = "__wasm_init_tls"
	// stackLimitName is a global that the built-in library sets for a stack which has the heap below it.
	stackLimitName = "__irwasm_stack_limit"

	wordAlign = 2
	// After the data lie two words that all instances share: the flag above, and whether the constructors have run.
	ctorsFlagOffset, flagsSize = 4, 8
)

// checkShared refuses an input that has live parts and is unfit for a shared memory.
func (m *module) checkShared() error {
	m.features |= feature.Atomics | feature.BulkMemory | feature.BulkMemoryOpt
	for _, in := range m.Inputs {
		if in.live && in.Object.OneThread && !m.config.AnyObjectShares {
			return fmt.Errorf("%s: cannot go with --shared-memory, since its atomics or thread-local data were "+
				"compiled for one thread: compile it with clang's -pthread, or irwasm's --shared-memory",
				in.Object.Name)
		}
	}
	for _, f := range m.funcs {
		if err := checkThreadLocal(f.in, f.def.Relocs); err != nil {
			return err
		}
	}
	return nil
}

// checkThreadLocal refuses code that takes thread-local data for the other kind, or the reverse.
func checkThreadLocal(in *Input, relocs []wasm.Reloc) error {
	for _, r := range relocs {
		relative := r.Type == wasm.RelocMemoryAddrTLSSLEB
		if !relative && r.Type != wasm.RelocMemoryAddrLEB && r.Type != wasm.RelocMemoryAddrSLEB {
			continue
		}
		if s := in.targets[r.Index].segment; s != nil && s.def != nil && isThreadLocal(s.def) != relative {
			u := s.user()
			return fmt.Errorf("%s: disagrees with %s on whether %s is thread-local", in.Object.Name, u.File, u.Name)
		}
	}
	return nil
}

func isThreadLocal(s *wasm.Segment) bool {
	return s.Flags&wasm.SegmentTLS != 0 || hasSectionPrefix(s.Name, ".tdata", ".tbss")
}

// useInitTLS returns __wasm_init_tls, whose body is written after the layout.
func (m *module) useInitTLS() *function {
	if m.initTLS == nil {
		m.initTLS = m.newFunc(initTLSName, m.signature(wasm.FuncType{Params: []wasm.ValType{wasm.I32}})).finish()
		m.builtin(wasm.TLSBaseName, wasm.GlobalSymbol)
	}
	return m.initTLS
}

func (m *module) writeInitTLS(runs []run) {
	b, tls := builder{m.initTLS}, m.memory.tls
	b.def.Body = []byte{0}
	base, _ := m.builtin(wasm.TLSBaseName, wasm.GlobalSymbol)
	b.op(wasm.LocalGet, 0)
	b.global(wasm.GlobalSet, base.entity)
	b.i32(0) // the block may lie in pages of which V8 has not yet told this thread
	b.op(wasm.MemoryGrow, 0)
	b.op(wasm.Drop)
	b.op(wasm.LocalGet, 0)
	b.i32(0)
	b.i32(tls.end - tls.start)
	b.op(wasm.MemoryFill, 0)
	for i, r := range runs {
		if tls.holds(r) {
			b.op(wasm.LocalGet, 0)
			b.i32(r.address - tls.start)
			b.op(wasm.I32Add)
			b.storeRun(i, r)
		}
	}
	b.finish()
}

func (s span) holds(r run) bool { return s.start <= r.address && r.address < s.end }

// storeRun takes the address from the stack.
func (b builder) storeRun(index int, r run) {
	b.i32(0)
	b.i32(uint32(len(r.data)))
	b.op(wasm.MemoryInit, uint32(index), 0)
}

// cutAt splits the run that reaches across an address, if any does.
func cutAt(runs []run, address uint32) []run {
	for i, r := range runs {
		if r.address < address && address < r.end() {
			n := address - r.address
			return slices.Replace(runs, i, i+1, run{r.address, r.data[:n]}, run{address, r.data[n:]})
		}
	}
	return runs
}

func (m *module) writeSharedStart(runs []run) {
	const fresh, filling, filled = 0, 1, 2
	b, flag := builder{m.initMemory}, m.memory.flags
	b.def.Body = []byte{0}
	for range 3 {
		b.op(wasm.Block, uint32(wasm.EmptyBlock))
	}
	b.i32(flag)
	b.i32(fresh)
	b.i32(filling)
	b.op(wasm.AtomicCmpXchg, wordAlign, 0)
	b.op(wasm.BrTable, 2, fresh, filling, filled)
	b.op(wasm.End)

	if m.config.ImportMemory {
		m.clearGaps(runs, b.clearFill)
	}
	for i, r := range runs {
		b.i32(r.address)
		b.storeRun(i, r)
	}
	b.i32(flag)
	b.i32(filled)
	b.op(wasm.AtomicStore, wordAlign, 0)
	b.i32(flag)
	b.i32(math.MaxUint32)
	b.op(wasm.AtomicNotify, wordAlign, 0)
	b.op(wasm.Drop)
	b.op(wasm.Br, 1)
	b.op(wasm.End)

	b.i32(flag)
	b.i32(filling)
	b.def.Body = wasm.AppendSleb(wasm.I64Const.Append(b.def.Body), -1)
	b.op(wasm.AtomicWait32, wordAlign, 0)
	b.op(wasm.Drop)
	b.op(wasm.End)

	for i, r := range runs {
		if !m.memory.tls.holds(r) {
			b.op(wasm.DataDrop, uint32(i))
		}
	}
	b.finish()
}

// claimCtors pushes whether any instance has been here before.
func (m *module) claimCtors(b builder) {
	flag := m.memory.marker(func(l *layout) uint32 { return l.flags + ctorsFlagOffset })
	b.refer(wasm.I32Const, wasm.RelocMemoryAddrSLEB, target{place: flag})
	b.i32(1)
	b.op(wasm.AtomicXchg, wordAlign, 0)
}

// guardStacks makes an overflow trap in a thread whose stack lies in the heap. Each global.set of the stack
// pointer becomes a call, which is as long, of a function that first compares it with the limit.
func (m *module) guardStacks() {
	limit := m.unresolved[unresolvedKey{name: stackLimitName, kind: wasm.GlobalSymbol}].entity
	pointer := m.unresolved[unresolvedKey{name: wasm.StackPointerName, kind: wasm.GlobalSymbol}].entity
	if limit == nil || pointer == nil {
		return
	}
	setter, indexIn := m.newStackSetter(pointer, limit), map[*Input]uint32{}
	for _, f := range m.funcs {
		shared := f.def // with its object, which must not change
		for i, r := range shared.Relocs {
			if r.Type != wasm.RelocGlobalIndexLEB || f.in.targets[r.Index].entity != pointer ||
				opcodeBefore(shared.Body, r) != wasm.GlobalSet {
				continue
			}
			if f.def == shared {
				own := *shared
				own.Body, own.Relocs, f.def = slices.Clone(own.Body), slices.Clone(own.Relocs), &own
			}
			if _, known := indexIn[f.in]; !known {
				indexIn[f.in], f.in.targets = uint32(len(f.in.targets)), append(f.in.targets, target{callee: setter})
			}
			f.def.Body[r.Offset-1] = byte(wasm.Call)
			f.def.Relocs[i].Type, f.def.Relocs[i].Index = wasm.RelocFuncIndexLEB, indexIn[f.in]
			setter.uses++
		}
	}
	m.funcs = append(m.funcs, setter)
}

// newStackSetter traps as an overflow of the first thread's stack does: beyond the memory, with a wrapped pointer.
func (m *module) newStackSetter(pointer, limit *entity) *function {
	const wrapped = 1<<32 - 1<<stackAlign
	b := m.newFunc("__irwasm_move_stack", m.signature(wasm.FuncType{Params: []wasm.ValType{wasm.I32}}))
	b.op(wasm.LocalGet, 0)
	b.global(wasm.GlobalGet, limit)
	b.op(wasm.I32LtU)
	b.op(wasm.If, uint32(wasm.EmptyBlock))
	b.i32(wrapped)
	b.global(wasm.GlobalSet, pointer)
	b.i32(wrapped)
	b.op(wasm.I32Load, wordAlign, 0)
	b.op(wasm.Unreachable)
	b.op(wasm.End)
	b.op(wasm.LocalGet, 0)
	b.global(wasm.GlobalSet, pointer)
	return b.finish()
}
