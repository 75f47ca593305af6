package rewrite

// The decoded form of a body. A branch names a label and not a depth,
// so blocks may come and go, and code may move between functions.

import "github.com/irwasm/irwasm/wasmgen/wasm"

// An instr is an instruction. What its fields hold depends on its immediates:
//
//	                      index             value              small
//	block, loop, if       label             type, if relocated block type
//	try_table             label             index in tries     block type
//	br, br_if             label
//	br_table              start in tables   number of labels
//	local.*               local
//	load, store                             offset             alignment
//	constant              high half         low half
//	with a relocation     symbol            its Addend
//	call_indirect         type              table's symbol, or noTable
//	any other             start in the body length of its immediates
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

// nowhere is the origin of code that has no source line.
var nowhere = &instr{}

// refers returns an instruction from the same source line that names a function or a global.
func (i *instr) refers(op wasm.Opcode, symbol uint32) instr {
	result := i.becomes(op, symbol)
	if result.reloc = wasm.RelocFuncIndexLEB; op.Imm() == wasm.ImmGlobal {
		result.reloc = wasm.RelocGlobalIndexLEB
	}
	return result
}

// number returns an i32.const from the same source line.
func (i *instr) number(n uint32) instr {
	result := i.becomes(wasm.I32Const, 0)
	result.value = n
	return result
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
	writes []uint32       // by local, as decoded; only with Config.Follow
	params int            // as decoded
	labels uint32         // how many have been given out
	tables []uint32       // the labels of each br_table
	tries  []try
	origin origin // of the declarations
	plain  bool   // all its instructions are, and no block has several values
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

// A try holds the immediates of a try_table.
type try struct {
	typ     uint32 // as in the value of a block
	clauses []clause
}

type clause struct {
	kind       byte
	tag, label uint32
}

func (c *code) clausesOf(i *instr) []clause { return c.tries[i.value].clauses }

// get returns a local.get from the same source line as at.
func (c *code) get(at *instr, local uint32) instr {
	c.reads[local]++
	return at.becomes(wasm.LocalGet, local)
}

// appendParams pushes the first count parameters.
func (c *code) appendParams(out []instr, count int) []instr {
	for param := range uint32(count) {
		out = append(out, c.get(nowhere, param))
	}
	return out
}

// everyType lets the type of a block with one result be a slice of it.
var everyType = func() (all [256]wasm.ValType) {
	for t := range all {
		all[t] = wasm.ValType(t)
	}
	return all
}()

func (c *code) blockType(p *Program, i *instr) wasm.FuncType {
	switch {
	case i.small == wasm.EmptyBlock:
		return wasm.FuncType{}
	case i.reloc == noReloc:
		return wasm.FuncType{Results: everyType[i.small:][:1]}
	case i.op == wasm.TryTable:
		return *p.Types[c.tries[i.value].typ]
	}
	return *p.Types[i.value]
}

// calledType returns the type that a call or call_indirect calls, and how many operands it takes.
func (p *Program) calledType(i *instr) (t *wasm.FuncType, pops int) {
	if i.op == wasm.CallIndirect {
		return p.Types[i.index], len(p.Types[i.index].Params) + 1
	}
	t = p.Symbols[i.index].Callee.Type
	return t, len(t.Params)
}
