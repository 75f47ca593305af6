package rewrite

// The decoded form of a body. A branch names a label and not a depth,
// so blocks may come and go, and code may move between functions.

import "github.com/irwasm/irwasm/wasmgen/wasm"

// An instr is a scalar instruction. What its fields hold depends on its immediates:
//
//	                      index             value              small
//	block, loop, if       label                                block type
//	br, br_if             label
//	br_table              start in tables   number of labels
//	local.*               local
//	load, store                             offset             alignment
//	constant              high half         low half
//	with a relocation     symbol            its Addend
//	call_indirect         type              table's symbol, or noTable
type instr struct {
	op           wasm.Opcode
	reloc        wasm.RelocType // noReloc if it has none
	small        byte
	index, value uint32
	origin       origin
}

const (
	noReloc wasm.RelocType = 0xff
	noTable                = ^uint32(0)
	// bodyLabel is the label of the function itself.
	bodyLabel = 0
)

// becomes returns another instruction from the same source line.
func (i *instr) becomes(op wasm.Opcode, index uint32) instr {
	return instr{op: op, reloc: noReloc, small: wasm.EmptyBlock, index: index, origin: i.origin}
}

func (i *instr) bits() uint64 { return uint64(i.index)<<32 | uint64(i.value) }

func (i *instr) setBits(bits uint64) { i.index, i.value = uint32(bits>>32), uint32(bits) }

// isNumber reports whether i is an i32.const that is no address.
func (i *instr) isNumber() bool { return i.op == wasm.I32Const && i.reloc == noReloc }

// A code is the body of fn. The last instruction is its end.
type code struct {
	fn     *Func
	instrs []instr
	locals []wasm.ValType // with the parameters
	reads  []uint32       // by local: at least the number of its local.get
	labels uint32         // how many have been given out
	tables []uint32       // the labels of each br_table
	origin origin         // of the declarations
}

func (c *code) newLabel() uint32 {
	c.labels++
	return c.labels - 1
}

func (c *code) newLocal(t wasm.ValType) uint32 {
	c.locals, c.reads = append(c.locals, t), append(c.reads, 0)
	return uint32(len(c.locals) - 1)
}

func (c *code) tableOf(i instr) []uint32 { return c.tables[i.index:][:i.value] }

// A shape is what an instruction does to the operand stack, unless that depends on a type or a label.
type shape struct {
	known        bool // decode accepts the instruction
	pure         bool // it has no effect and cannot trap
	leaves       bool // control never reaches the next instruction
	pops, pushes uint8
}

// shapes is indexed by opcode. It lacks exceptions, references, tables, segments and vectors.
var shapes = func() (table [wasm.MemoryFill + 1]shape) {
	set := func(s shape, ranges ...wasm.Opcode) {
		for s.known = true; len(ranges) > 0; ranges = ranges[2:] {
			for op := ranges[0]; op <= ranges[1]; op++ {
				table[op] = s
			}
		}
	}
	// Each pair is the first and the last of a range. Later lines make exceptions to earlier ones.
	set(shape{}, wasm.Nop, wasm.Else, wasm.End, wasm.End, wasm.Call, wasm.CallIndirect)
	set(shape{leaves: true}, wasm.Unreachable, wasm.Unreachable, wasm.Br, wasm.Return, wasm.ReturnCall,
		wasm.ReturnCallIndirect)
	set(shape{pops: 1}, wasm.If, wasm.If, wasm.BrIf, wasm.BrIf, wasm.Drop, wasm.Drop, wasm.LocalSet, wasm.GlobalSet)
	set(shape{pure: true, pushes: 1}, wasm.LocalGet, wasm.LocalGet, wasm.GlobalGet, wasm.GlobalGet,
		wasm.MemorySize, wasm.MemorySize, wasm.I32Const, wasm.F64Const)
	set(shape{pure: true, pops: 2, pushes: 1}, wasm.I32Eq, wasm.F64Copysign)
	set(shape{pure: true, pops: 1, pushes: 1}, wasm.I32Eqz, wasm.I32Eqz, wasm.I64Eqz, wasm.I64Eqz,
		wasm.I32Clz, wasm.I32Popcnt, wasm.I64Clz, wasm.I64Popcnt, wasm.F32Abs, wasm.F32Sqrt, wasm.F64Abs, wasm.F64Sqrt,
		wasm.I32WrapI64, wasm.I64Extend32S, wasm.I32TruncSatF32S, wasm.I64TruncSatF64U)
	set(shape{pops: 1, pushes: 1}, wasm.LocalTee, wasm.LocalTee, wasm.I32Load, wasm.I64Load32U,
		wasm.MemoryGrow, wasm.MemoryGrow,
		wasm.I32TruncF32S, wasm.I32TruncF64U, wasm.I64TruncF32S, wasm.I64TruncF64U)
	set(shape{pops: 2, pushes: 1}, wasm.I32DivS, wasm.I32RemU, wasm.I64DivS, wasm.I64RemU)
	set(shape{pops: 2}, wasm.I32Store, wasm.I64Store32)
	set(shape{pops: 3, pushes: 1}, wasm.Select, wasm.Select)
	set(shape{pops: 3}, wasm.MemoryCopy, wasm.MemoryFill)
	return table
}()

func opensBlock(op wasm.Opcode) bool { return op >= wasm.Block && op <= wasm.If }
