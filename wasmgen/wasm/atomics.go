package wasm

// The atomic instructions. An access comes in seven widths, and its name here is that of the first: see [Opcode.Sized].
const (
	AtomicNotify Opcode = atomicOps + iota
	AtomicWait32
	AtomicWait64
	AtomicFence
)

// The accesses.
const (
	AtomicLoad Opcode = atomicOps + 0x10 + iota*Opcode(len(atomicWidths))
	AtomicStore
	AtomicAdd
	AtomicSub
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicXchg
	AtomicCmpXchg
	numOpcodes
)

var atomicWidths = [...]struct {
	typ, narrow string
	align       uint8
}{
	{"i32", "", 2}, {"i64", "", 3},
	{"i32", "8", 0}, {"i32", "16", 1}, {"i64", "8", 0}, {"i64", "16", 1}, {"i64", "32", 2},
}

// Sized returns the form of an atomic access for 1, 2, 4 or 8 bytes. Only the last works on an i64.
func (op Opcode) Sized(bytes int64) Opcode { return op + [...]Opcode{1: 2, 2: 3, 4: 0, 8: 1}[bytes] }

// IsAtomic reports whether op is an atomic access, a fence, a wait or a notify.
func (op Opcode) IsAtomic() bool { return atomicOps <= op && op < numOpcodes }

func init() {
	opTable[AtomicNotify] = opInfo{"memory.atomic.notify", ImmMemArg, 2}
	opTable[AtomicWait32] = opInfo{"memory.atomic.wait32", ImmMemArg, 2}
	opTable[AtomicWait64] = opInfo{"memory.atomic.wait64", ImmMemArg, 3}
	opTable[AtomicFence] = opInfo{name: "atomic.fence", imm: ImmMemory}
	op := AtomicLoad
	for _, verb := range [...]string{"load", "store", "add", "sub", "and", "or", "xor", "xchg", "cmpxchg"} {
		for _, w := range atomicWidths {
			name := "rmw" + w.narrow + "." + verb
			if op < AtomicAdd {
				name = verb + w.narrow
			}
			if w.narrow != "" && verb != "store" {
				name += "_u"
			}
			opTable[op] = opInfo{w.typ + ".atomic." + name, ImmMemArg, w.align}
			op++
		}
	}
}
