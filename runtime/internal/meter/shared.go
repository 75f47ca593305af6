package meter

// A shared memory becomes an import that the host gives to each thread. Waiting on it becomes
// a call of the host, since nothing can stop a thread that waits in the engine.

import (
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The names under which a metered module imports a shared memory.
const (
	MemoryModule = "irwasm:memory"
	MemoryName   = "memory"
)

// A Hook is a function that a metered module imports from [TickModule].
type Hook struct {
	Name string
	Type wasm.FuncType
}

// Wait32, Wait64 and Notify stand for the instructions. They take the offset after the operands.
var (
	Wait32 = Hook{"wait32", returningI32(wasm.I32, wasm.I32, wasm.I64, wasm.I32)}
	Wait64 = Hook{"wait64", returningI32(wasm.I32, wasm.I64, wasm.I64, wasm.I32)}
	Notify = Hook{"notify", returningI32(wasm.I32, wasm.I32, wasm.I32)}
)

func returningI32(params ...wasm.ValType) wasm.FuncType {
	return wasm.FuncType{Params: params, Results: []wasm.ValType{wasm.I32}}
}

// hooks lists the imports that are added, from the tick on. The others are in the order of their opcodes.
func (m *Module) hooks() []Hook {
	if m.Memory.Shared {
		return sharedHooks
	}
	return sharedHooks[:1]
}

var sharedHooks = []Hook{{Name: TickName}, Notify, Wait32, Wait64}

// findMemory reads ahead, since the types depend on it. Faults are left for the sections to report.
func (w *rewriter) findMemory(imports, memories []byte) {
	ahead, r := rewriter{types: 1 << 30}, newReader(imports)
	r.each(func() { ahead.importEntry(new(wasm.Vector), r) })
	r = newReader(memories)
	r.each(func() { ahead.addMemory(r) })
	if w.Memory = ahead.Memory; w.Memory.Shared {
		w.Unchecked = false // a thread that spins would outlive the program
	}
}

func (w *rewriter) addMemory(r *reader) {
	if w.hasMemory {
		r.failf("there is more than one memory")
	}
	if w.Memory, w.hasMemory = r.limits(), true; !w.Memory.Shared {
		w.memories.Add(w.Memory.Append(w.memories.Bytes))
	}
}

// MemoryOwner returns a module that only defines and exports the shared memory.
func (m *Module) MemoryOwner() []byte {
	memories := wasm.Vector{Count: 1, Bytes: m.Memory.Append(nil)}
	exports := wasm.Vector{Count: 1, Bytes: append(wasm.AppendName(nil, MemoryName), byte(wasm.ExternMemory), 0)}
	return exports.AppendSection(memories.AppendSection([]byte(wasm.Header), wasm.MemorySection), wasm.ExportSection)
}

// callsHost reports whether op is a wait or a notify, which it then replaces.
func (c *coder) callsHost(op wasm.Opcode) bool {
	i := slices.Index([]wasm.Opcode{wasm.AtomicNotify, wasm.AtomicWait32, wasm.AtomicWait64}, op)
	if i < 0 || !c.Memory.Shared {
		return false
	}
	if c.r.Unsigned() != uint32(op.NaturalAlign()) {
		c.r.failf("%v has the wrong alignment", op)
	}
	c.emitConst(int(int32(c.r.Unsigned())))
	c.emit(wasm.Call, c.tick+1+uint32(i))
	return true
}
