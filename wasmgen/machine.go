package wasmgen

import (
	"math/bits"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// machine is a function on its way from IR to bytes. Its tables hold no
// pointers. The control-flow graph stays that of the IR function throughout.
type machine struct {
	nodes    []node // nodes[0] is unused
	operands []ref
	blocks   []block // by ir.Block.ID
	code     []instr
	spare    []instr // where a stage writes the next version of code
	targets  []int32 // the entries of every br_table, each ending with its default
	literals literals
	vars     []variable
	locals   []wasm.ValType // the parameters come first
}

// Operations that wasm lacks.
const (
	opParam         wasm.Opcode = 0x1000 + iota // parameter number imm
	opPhi                                       // an operand per predecessor; 0 where any value will do
	opResult                                    // one of several results of its operand, which it follows in nodes
	opBranch                                    // leaves its operand on the stack for the block's branch
	opAddress                                   // the address of data, plus imm
	opThreadAddress                             // the same for thread-local data
	opFuncAddr                                  // the table index of a function
	opZero                                      // the zero of type imm, read from a local that nothing writes
	opFrameAddr                                 // the frame pointer plus imm
	opLeave                                     // releases the frame
)

// A ref is an index into machine.nodes, or 0 for none. Except for those of a phi,
// operands have lower indexes than their users, and effects happen in index order.
type ref int32

type effects uint8

const (
	reads  effects = 1 << iota // memory or the stack pointer
	writes                     // or has any other effect that must happen, and in order
	// A volatile access keeps its place among all others.
	volatile = reads | writes
)

// A node is one wasm operation in SSA form.
type node struct {
	imm           int64
	sym           symbolRef // for call_indirect, an index into body.signatures
	block         int32
	args, numArgs int32 // in machine.operands
	uses          int32 // 0 for a dead node, once placed
	variable      int32 // one more than its index in machine.vars, if it has one
	op            wasm.Opcode
	typ           wasm.ValType // 0 unless there is exactly one result
	align         uint8
	effects       effects
	remat         bool // computed anew at each use
}

// isConstant reports whether n has no operands and the same value throughout a call.
func (n *node) isConstant() bool {
	return wasm.I32Const <= n.op && n.op <= wasm.F64Const || n.op == wasm.V128Const ||
		opAddress <= n.op && n.op <= opFrameAddr
}

// isPinned reports whether n gets its value without an instruction of its own.
func (n *node) isPinned() bool { return opParam <= n.op && n.op <= opResult }

func (n *node) instr() instr {
	return instr{op: n.op, x: int32(n.sym), imm: n.imm, details: details{align: n.align}}
}

// An instr is one instruction of stack code.
type instr struct {
	imm int64
	// x is a label, a symbolRef, a signature, or a variable until those become locals.
	// For br_table it is an index into machine.targets, and imm their number.
	x       int32
	op      wasm.Opcode
	details // Go keeps a struct of at most four fields in registers
}

type details struct {
	align uint8
	flags instrFlags
	reach uint16 // if it gives the base of an access: how many bytes after that the access ends
	node  ref    // the one that it computes; 0 unless lines are wanted
}

type instrFlags uint8

const (
	lastUse   instrFlags = 1 << iota // nothing reads this value of the local again
	onlyUse                          // nor has anything before, or on another path
	statement                        // the stack is empty before this instruction
)

func (in *instr) usesLocal() bool { return wasm.LocalGet <= in.op && in.op <= wasm.LocalTee }

func (in instr) sets(x int32) bool {
	return (in.op == wasm.LocalSet || in.op == wasm.LocalTee) && in.x == x
}

// A span is a half-open range of indexes or positions.
type span struct{ from, to int32 }

func (s span) len() int { return int(s.to - s.from) }

// A block is the machine's side of an ir.Block. With no successor its code ends
// the function; with one it jumps; otherwise it leaves a condition or an index on the stack.
type block struct {
	phis  span // in machine.nodes
	exit  ref  // the last node, if the block does more than jump
	code  span
	table span // in machine.targets, as indexes of successors; empty unless it ends in br_table
	// negated says that the first successor is taken when the condition is zero.
	negated bool
	hot     bool
	catches bool // its code is one call, and its second successor is where that unwinds to
	// hoisted counts the instructions that follow the condition.
	hoisted int32
}

// A variable is a node whose value is kept in a local.
type variable struct {
	live  []span // sorted; after coalescing, the leader holds those of its whole class
	node  ref
	def   int32 // its position
	uses  int32 // the head of its list in liveness.uses
	class int32 // union-find link
	local int32
	fresh bool // its class gains from a local that is still zero
}

func (m *machine) args(r ref) []ref {
	n := &m.nodes[r]
	return m.operands[n.args : n.args+n.numArgs]
}

func (m *machine) codeOf(b *ir.Block) []instr {
	code := m.blocks[b.ID].code
	return m.code[code.from:code.to]
}

// variableOf returns the variable of a node, making one at first.
func (m *machine) variableOf(r ref) int32 {
	n := &m.nodes[r]
	if n.variable == 0 {
		m.vars = append(m.vars, variable{node: r, class: int32(len(m.vars))})
		n.variable = int32(len(m.vars))
	}
	return n.variable - 1
}

func (m *machine) newLocal(t wasm.ValType) int32 {
	m.locals = append(m.locals, t)
	return int32(len(m.locals) - 1)
}

// newCode returns an empty list with room for the next version of the code.
func (m *machine) newCode() []instr {
	return slicex.WithRoom(m.spare, len(m.code)+len(m.code)/8+3*len(m.blocks))
}

// replaceCode installs a list that came from newCode.
func (m *machine) replaceCode(code []instr) { m.code, m.spare = code, m.code[:0] }

func localGet(x int32) instr { return instr{op: wasm.LocalGet, x: x} }
func localSet(x int32) instr { return instr{op: wasm.LocalSet, x: x} }
func localTee(x int32) instr { return instr{op: wasm.LocalTee, x: x} }
func i32Const(n int64) instr { return instr{op: wasm.I32Const, imm: int64(int32(n))} }

// addressBytes is the usual length of a linked address, with a megabyte of stack below the data.
const addressBytes = 4

// size estimates the length of the encoded instruction.
func (in *instr) size() int {
	immediate := (bits.Len64(uint64(in.imm^in.imm>>63)) + 7) / 7
	switch in.op {
	case opAddress:
		return 1 + addressBytes
	case opThreadAddress:
		return 6
	case opFuncAddr, wasm.Call:
		return 3
	case opFrameAddr:
		if in.imm == 0 {
			return 2
		}
		return 4 + immediate
	case opZero:
		return localAccessBytes
	case opLeave:
		return 0
	case wasm.F32Const:
		return 5
	case wasm.F64Const:
		return 9
	case wasm.V128Const, wasm.I8x16Shuffle:
		return 2 + vectorBytes
	}
	switch in.op.Imm() {
	case wasm.ImmNone:
		return 1
	case wasm.ImmMemArg:
		return 2 + immediate
	}
	return 1 + immediate
}

// valType returns the wasm type that holds a t, or 0.
func valType(t *ir.Type) wasm.ValType {
	switch {
	case t.IsWord() && t.Bits <= 32:
		return wasm.I32
	case t.IsWord():
		return wasm.I64
	case t == ir.F32:
		return wasm.F32
	case t == ir.F64:
		return wasm.F64
	case t.IsVector() && t.TotalBits() == 8*vectorBytes:
		return wasm.V128
	case t == ir.ExternRef:
		return wasm.ExternRef
	case t == ir.FuncRef:
		return wasm.FuncRef
	}
	return 0
}

// resultTypes returns the types of the values that a function of type sig returns.
func resultTypes(sig *ir.Type) []*ir.Type {
	switch result := sig.Result(); result.Kind {
	case ir.KindVoid:
		return nil
	case ir.KindStruct:
		return result.Fields
	default:
		return []*ir.Type{result}
	}
}

// funcType returns the wasm signature of sig. A type that wasm lacks is 0 in it.
func funcType(sig *ir.Type) wasm.FuncType {
	convert := func(types []*ir.Type) []wasm.ValType {
		list := make([]wasm.ValType, len(types))
		for i, t := range types {
			list[i] = valType(t)
		}
		return list
	}
	return wasm.FuncType{Params: convert(sig.Params()), Results: convert(resultTypes(sig))}
}
