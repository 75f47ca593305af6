package rewrite

// Rewriting must not bring together what wazero 1.12 compiles wrongly.

import (
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// maySelectFloats reports whether t could hold a select of floats or vectors,
// which goes wrong when registers are scarce, as they may be in a caller.
func (t *template) maySelectFloats() bool {
	return slices.ContainsFunc(t.instrs, func(i instr) bool { return i.op == wasm.Select }) &&
		slices.ContainsFunc(t.locals, func(local wasm.ValType) bool { return local != wasm.I32 && local != wasm.I64 })
}

func isOrdering(op wasm.Opcode) bool {
	return op >= wasm.I32LtS && op <= wasm.I32GeU || op >= wasm.I64LtS && op <= wasm.I64GeU
}

// mayFeedComparison reports whether inlining t could join an ordering to its operands
// in generated code, which has no zero of its own on the left of one.
func (t *template) mayFeedComparison() bool {
	if slices.ContainsFunc(t.instrs, func(i instr) bool { return isOrdering(i.op) }) {
		return true
	}
	return len(t.fn.Type.Results) > 0 && (len(t.instrs) == 0 || last(t.instrs).op != wasm.Call || t.exits > 0)
}

// An operand is what guardComparisons knows of a value.
type operand uint8

const (
	anyValue operand = iota // perhaps a constant zero
	computed
	masked // by an and, with no call or branch since
)

// guardComparisons puts `| 0` after the and in what may be `0 < a & b`, which wazero takes
// for `a & b < 0`. It sees through locals, but fuses the two only in straight-line code.
func (c *code) guardComparisons(out []instr) []instr {
	var stack []operand
	var maskedLocals []uint32
	pop := func() (top operand) {
		if n := len(stack); n > 0 {
			top, stack = stack[n-1], stack[:n-1]
		}
		return top
	}
	for n := range c.instrs {
		i := &c.instrs[n]
		pops, result := int(shapes[i.op].pops), computed
		switch {
		case i.op == wasm.Nop, i.op == wasm.Block:
		case i.op <= wasm.ReturnCallIndirect:
			stack, maskedLocals = stack[:0], maskedLocals[:0]
		case i.op == wasm.I32And, i.op == wasm.I64And:
			result = masked
		case i.op == wasm.I32Const, i.op == wasm.I64Const:
			if i.bits() == 0 || i.reloc != noReloc { // an address may be null
				result = anyValue
			}
		case i.op == wasm.LocalGet:
			if result = anyValue; len(maskedLocals) == maxMaskedLocals || slices.Contains(maskedLocals, i.index) {
				result = masked
			}
		case i.op == wasm.LocalSet, i.op == wasm.LocalTee:
			if result, pops = pop(), 0; result == masked && len(maskedLocals) < maxMaskedLocals {
				maskedLocals = append(maskedLocals, i.index)
			}
		case isOrdering(i.op):
			right, left := pop(), pop()
			if pops = 0; right == masked && left != computed {
				out = appendOrZero(out, i)
			}
		}
		if stack = stack[:max(len(stack)-pops, 0)]; shapes[i.op].pushes > 0 {
			stack = append(stack, result)
		}
		out = append(out, *i)
	}
	return out
}

// maxMaskedLocals bounds the search. With so many, every local counts as masked.
const maxMaskedLocals = 16

func appendOrZero(out []instr, comparison *instr) []instr {
	if comparison.op >= wasm.I64LtS {
		return append(out, comparison.becomes(wasm.I64Const, 0), comparison.becomes(wasm.I64Or, 0))
	}
	return append(out, comparison.becomes(wasm.I32Const, 0), comparison.becomes(wasm.I32Or, 0))
}
