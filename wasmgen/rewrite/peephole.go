package rewrite

// Peepholes on values. Each instruction is weighed against the end of what has been kept,
// so one rewrite exposes the next. Code that control cannot reach goes too.
//
//	local.set 1; local.get 1            =>  local.tee 1, or nothing if that was the only read
//	local.get 0; i32.const 4; shl; drop =>  nothing
//	i32.const 0; i32.eq                 =>  i32.eqz

import "github.com/irwasm/irwasm/wasmgen/wasm"

func (c *code) simplifyValues(out []instr) []instr {
	out = append(out, instr{op: wasm.Nop, reloc: noReloc}) // so that there is always a last one
	for n := 0; n < len(c.instrs); n++ {
		switch i := &c.instrs[n]; i.op {
		case wasm.LocalGet:
			if before := last(out); before.op != wasm.LocalSet || before.index != i.index {
				out = append(out, *i)
				continue
			}
			c.reads[i.index]--
			if last(out).op = wasm.LocalTee; c.reads[i.index] == 0 {
				out = out[:len(out)-1]
			}
		case wasm.LocalSet, wasm.LocalTee:
			if c.reads[i.index] > 0 {
				out = append(out, *i)
			} else if i.op == wasm.LocalSet {
				out = c.appendDrop(out, i.becomes(wasm.Drop, 0))
			}
		case wasm.Drop:
			out = c.appendDrop(out, *i)
		case wasm.I32Eq, wasm.I32Eqz:
			out = appendEquality(out, *i)
		case wasm.I32Add:
			out = appendAdd(out, i)
		case wasm.BrIf:
			if out = appendBrIf(out, i); last(out).op == wasm.Br {
				n += unreachableAfter(c.instrs[n:])
			}
		default:
			if out = append(out, *i); shapes[i.op].leaves {
				n += unreachableAfter(c.instrs[n:])
			}
		}
	}
	return out
}

func last(list []instr) *instr { return &list[len(list)-1] }

// unreachableAfter counts the instructions between the first and the else or end of its block.
func unreachableAfter(list []instr) int {
	depth := 0
	for n, i := range list[1:] {
		switch {
		case opensBlock(i.op):
			depth++
		case depth == 0 && (i.op == wasm.End || i.op == wasm.Else):
			return n
		case i.op == wasm.End:
			depth--
		}
	}
	return 0
}

// appendDrop removes what computes the dropped value, as far as that has no effect.
func (c *code) appendDrop(out []instr, drop instr) []instr {
	unwanted := 1
	for ; unwanted > 0 && shapes[last(out).op].pure; out = out[:len(out)-1] {
		i := last(out)
		if unwanted += int(shapes[i.op].pops) - 1; i.op == wasm.LocalGet {
			c.reads[i.index]--
		}
	}
	if i := last(out); unwanted > 0 && i.op == wasm.LocalTee {
		i.op = wasm.LocalSet
		unwanted--
	}
	for range unwanted {
		out = append(out, drop)
	}
	return out
}

// opposites gives each comparison of integers the one with the other result.
var opposites = [len(shapes)]wasm.Opcode{
	wasm.I32Eq: wasm.I32Ne, wasm.I32Ne: wasm.I32Eq, wasm.I64Eq: wasm.I64Ne, wasm.I64Ne: wasm.I64Eq,
	wasm.I32LtS: wasm.I32GeS, wasm.I32GeS: wasm.I32LtS, wasm.I32GtS: wasm.I32LeS, wasm.I32LeS: wasm.I32GtS,
	wasm.I32LtU: wasm.I32GeU, wasm.I32GeU: wasm.I32LtU, wasm.I32GtU: wasm.I32LeU, wasm.I32LeU: wasm.I32GtU,
	wasm.I64LtS: wasm.I64GeS, wasm.I64GeS: wasm.I64LtS, wasm.I64GtS: wasm.I64LeS, wasm.I64LeS: wasm.I64GtS,
	wasm.I64LtU: wasm.I64GeU, wasm.I64GeU: wasm.I64LtU, wasm.I64GtU: wasm.I64LeU, wasm.I64LeU: wasm.I64GtU,
}

func appendEquality(out []instr, i instr) []instr {
	if before := last(out); i.op == wasm.I32Eq {
		if !before.isNumber() || before.value != 0 {
			return append(out, i)
		}
		i.op, out = wasm.I32Eqz, out[:len(out)-1]
	}
	switch before := last(out); {
	case opposites[before.op] != 0:
		before.op = opposites[before.op]
	case before.isNumber():
		before.value = 1 - min(before.value, 1)
	default:
		return append(out, i)
	}
	return out
}

// appendAdd joins the constants of two additions in a row.
func appendAdd(out []instr, add *instr) []instr {
	n := len(out)
	if !out[n-1].isNumber() || out[n-2].op != wasm.I32Add || !out[n-3].isNumber() {
		return append(out, *add)
	}
	out[n-3].value += out[n-1].value
	return out[:n-1]
}

// appendBrIf settles a branch on a constant, as inlining leaves them.
func appendBrIf(out []instr, branch *instr) []instr {
	switch before := last(out); {
	case !before.isNumber():
		return append(out, *branch)
	case before.value == 0:
		return out[:len(out)-1]
	default:
		*before = branch.becomes(wasm.Br, branch.index)
		return out
	}
}
