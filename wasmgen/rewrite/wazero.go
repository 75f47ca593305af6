package rewrite

// Guards against what wazero 1.12 compiles wrongly. One pass follows the operand stack.
//
// Where a branch tests an ordering of zero and an and, wazero takes the flags of the and for those of
// a comparison. That is backwards if the zero is on the left, and on arm64 wrong for any unsigned ordering.
// It sees through locals and shifts by zero, but fuses the two only in straight-line code.
//
//	0 < a & b          =>  0 < (a & b | 0)
//
// On amd64, a select of floats or vectors may lose an operand when registers are scarce.
//
//	a; b; c; select    =>  c ? a : b, through three locals

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// mayBringFault reports whether inlining t could bring a fault into generated code, which has none of its own.
func (t *template) mayBringFault() bool {
	for _, i := range t.instrs {
		if isOrdering(i.op) || i.op == wasm.Select {
			return true
		}
	}
	return len(t.fn.Type.Results) > 0 && (len(t.instrs) == 0 || last(t.instrs).op != wasm.Call || t.exits > 0)
}

func isOrdering(op wasm.Opcode) bool {
	return op >= wasm.I32LtS && op <= wasm.I32GeU || op >= wasm.I64LtS && op <= wasm.I64GeU
}

// isUnsigned tells apart the orderings, which alternate between signed and unsigned.
func isUnsigned(ordering wasm.Opcode) bool {
	if ordering >= wasm.I64LtS {
		return (ordering-wasm.I64LtS)%2 == 1
	}
	return (ordering-wasm.I32LtS)%2 == 1
}

func isShift(op wasm.Opcode) bool {
	return op >= wasm.I32Shl && op <= wasm.I32ShrU || op >= wasm.I64Shl && op <= wasm.I64ShrU
}

// An operand is what is known of a value. The zero value could be any integer.
type operand struct {
	run      uint32       // the straight-line code in which it was made, or set to its local
	computed bool         // wazero cannot take it for a constant zero
	moves    bool         // as the count of a shift, neither can it take it for a multiple of 32
	masked   bool         // it is the result of an and
	typ      wasm.ValType // exact for a float or a vector
}

type guardedBlock struct {
	height int // of the stack beneath its parameters
	typ    wasm.FuncType
}

type guardPass struct {
	*optimizer
	*code
	stack  []operand
	blocks []guardedBlock
	held   []operand // by local
	run    uint32
	// faults are the positions of the instructions to replace, with the type of each select.
	faults  []fault
	scratch map[scratchKey]uint32
}

type fault struct {
	at  int
	typ wasm.ValType
}

type scratchKey struct {
	typ wasm.ValType
	nth int
}

// guard reports whether it changed w.code.
func (w *rewriter) guard() bool {
	p := &w.guards
	*p = guardPass{
		optimizer: w.optimizer, code: &w.code, stack: p.stack[:0], blocks: append(p.blocks[:0], guardedBlock{}),
		held: slicex.Zeroed(p.held, len(w.code.locals)), run: 1, faults: p.faults[:0],
	}
	for n := range p.instrs {
		if i := &p.instrs[n]; i.op <= wasm.ReturnCallIndirect || i.op == wasm.TryTable {
			p.control(i)
		} else {
			p.compute(n, i)
		}
	}
	if len(p.faults) == 0 {
		return false
	}
	w.pass(p.repair)
	return true
}

// pop gives an unknown value where the stack is empty, as it may be in unreachable code.
func (p *guardPass) pop() (top operand) {
	if n := len(p.stack); n > p.blocks[len(p.blocks)-1].height {
		top, p.stack = p.stack[n-1], p.stack[:n-1]
	}
	return top
}

func (p *guardPass) drop(count int) {
	p.stack = p.stack[:max(len(p.stack)-count, p.blocks[len(p.blocks)-1].height)]
}

func (p *guardPass) pushUnknown(types []wasm.ValType) {
	for _, t := range types {
		p.stack = append(p.stack, operand{typ: t})
	}
}

func (p *guardPass) control(i *instr) {
	if i.op != wasm.Nop && i.op != wasm.Block {
		p.run++
	}
	switch b := &p.blocks[len(p.blocks)-1]; {
	case opensBlock(i.op):
		t := p.blockType(p.Program, i)
		p.drop(int(shapes[i.op].pops))
		p.blocks = append(p.blocks, guardedBlock{max(len(p.stack)-len(t.Params), b.height), t})
	case i.op == wasm.Else:
		p.stack = p.stack[:b.height]
		p.pushUnknown(b.typ.Params)
	case i.op == wasm.End:
		p.stack, p.blocks = p.stack[:b.height], p.blocks[:len(p.blocks)-1]
		p.pushUnknown(b.typ.Results)
	case shapes[i.op].leaves:
		p.stack = p.stack[:b.height]
	case i.op == wasm.Call, i.op == wasm.CallIndirect:
		t, pops := p.calledType(i)
		p.drop(pops)
		p.pushUnknown(t.Results)
	default:
		p.drop(int(shapes[i.op].pops))
	}
}

func (p *guardPass) compute(at int, i *instr) {
	s := &shapes[i.op]
	result := operand{run: p.run, computed: true, moves: true, typ: s.floating}
	switch op := i.op; {
	case op == wasm.LocalGet:
		if result = p.held[i.index]; result.run != p.run {
			result = operand{}
		}
		result.typ = p.locals[i.index]
	case op == wasm.LocalSet, op == wasm.LocalTee:
		result = p.pop()
		result.masked, result.run = p.isMasked(result), p.run
		p.held[i.index], result.typ = result, p.locals[i.index]
	case op == wasm.I32Const, op == wasm.I64Const:
		result.computed = i.bits() != 0 && i.reloc == noReloc // an address may be null
		result.moves = result.computed && i.value%32 != 0
	case op == wasm.GlobalGet:
		result = operand{typ: p.Symbols[i.index].Global} // wazero remembers what was last set
	case op == wasm.Select, op == wasm.SelectTyped:
		p.drop(1)
		if result.typ = max(floatingPart(p.pop().typ), floatingPart(p.pop().typ)); result.typ != 0 {
			p.faults = append(p.faults, fault{at: at, typ: result.typ})
		}
	case isShift(op):
		if count, shifted := p.pop(), p.pop(); !count.moves {
			result = shifted
		}
	case isOrdering(op):
		right, left := p.pop(), p.pop()
		if p.isMasked(right) && !left.computed || p.isMasked(left) && !right.computed && isUnsigned(op) {
			p.faults = append(p.faults, fault{at: at})
		}
	default:
		result.masked = op == wasm.I32And || op == wasm.I64And
		p.drop(int(s.pops))
	}
	if s.pushes > 0 {
		p.stack = append(p.stack, result)
	}
}

func (p *guardPass) isMasked(x operand) bool { return x.masked && x.run == p.run }

func floatingPart(t wasm.ValType) wasm.ValType {
	if isFloating(t) {
		return t
	}
	return 0
}

// isFloating reports whether engines keep a value of type t in their registers for floats.
func isFloating(t wasm.ValType) bool { return t == wasm.F32 || t == wasm.F64 || t == wasm.V128 }

func (p *guardPass) repair(out []instr) []instr {
	done := 0
	for _, f := range p.faults {
		out, done = append(out, p.instrs[done:f.at]...), f.at
		i := &p.instrs[f.at]
		if f.typ != 0 {
			out, done = p.appendChoice(out, i, f.typ), done+1
		} else {
			out = appendOrZero(out, i) // which hides an and on the right, and a zero there just as well
		}
	}
	return append(out, p.instrs[done:]...)
}

func appendOrZero(out []instr, comparison *instr) []instr {
	if comparison.op >= wasm.I64LtS {
		return append(out, comparison.becomes(wasm.I64Const, 0), comparison.becomes(wasm.I64Or, 0))
	}
	return append(out, comparison.becomes(wasm.I32Const, 0), comparison.becomes(wasm.I32Or, 0))
}

// appendChoice stands for a select.
func (p *guardPass) appendChoice(out []instr, sel *instr, t wasm.ValType) []instr {
	condition, first, second := p.scratchLocal(wasm.I32, 0), p.scratchLocal(t, 0), p.scratchLocal(t, 1)
	choose := sel.becomes(wasm.If, p.newLabel())
	choose.small = byte(t)
	return append(out,
		sel.becomes(wasm.LocalSet, condition), sel.becomes(wasm.LocalSet, second), sel.becomes(wasm.LocalSet, first),
		p.get(sel, condition), choose, p.get(sel, first), sel.becomes(wasm.Else, 0), p.get(sel, second),
		sel.becomes(wasm.End, 0))
}

func (p *guardPass) scratchLocal(t wasm.ValType, nth int) uint32 {
	if p.scratch == nil {
		p.scratch = map[scratchKey]uint32{}
	}
	local, ok := p.scratch[scratchKey{t, nth}]
	if !ok {
		local = p.newLocal(t)
		p.scratch[scratchKey{t, nth}] = local
	}
	return local
}
