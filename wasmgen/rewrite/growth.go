package rewrite

// A guard for shared memories in V8. A thread learns that another has grown the memory only at its next
// interrupt. Until then, the instructions that check their bounds in software trap in the new pages,
// even after the two threads have synchronized. Growing by nothing brings the size up to date.
//
//	memory.fill p, x, n   =>   if (p + n) >> 16 >= memory.size { memory.grow 0 }; memory.fill p, x, n

import (
	"bytes"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// checkedOperands has the types of the operands of those instructions. The first is an address.
var checkedOperands = map[wasm.Opcode][]wasm.ValType{
	wasm.MemoryCopy:   {wasm.I32, wasm.I32, wasm.I32},
	wasm.MemoryFill:   {wasm.I32, wasm.I32, wasm.I32},
	wasm.AtomicNotify: {wasm.I32, wasm.I32},
	wasm.AtomicWait32: {wasm.I32, wasm.I32, wasm.I64},
	wasm.AtomicWait64: {wasm.I32, wasm.I64, wasm.I64},
}

func (o *optimizer) followGrowth() error {
	mayHaveOne := func(f *Func) bool {
		for op := range checkedOperands {
			if bytes.Contains(f.Def.Body, op.Append(nil)) {
				return true
			}
		}
		return false
	}
	funcs := slices.DeleteFunc(slices.Clone(o.Funcs), func(f *Func) bool { return f.Def == nil || !mayHaveOne(f) })
	return o.each(funcs, func(w *rewriter, i int) {
		if w.decode(funcs[i]) {
			w.pass(w.code.refreshSizes)
			w.encode(funcs[i])
		}
	})
}

func (c *code) refreshSizes(out []instr) []instr {
	scratch := map[scratchKey]uint32{}
	for _, i := range c.instrs {
		types := checkedOperands[i.op]
		if types == nil {
			out = append(out, i)
			continue
		}
		operands := make([]uint32, len(types))
		for n, t := range slices.Backward(types) {
			key := scratchKey{t, n}
			if _, ok := scratch[key]; !ok {
				scratch[key] = c.newLocal(t)
			}
			operands[n], out = scratch[key], append(out, i.becomes(wasm.LocalSet, scratch[key]))
		}
		if out = c.appendRefresh(out, &i, operands[0], operands); i.op == wasm.MemoryCopy {
			out = c.appendRefresh(out, &i, operands[1], operands)
		}
		for _, local := range operands {
			out = append(out, c.get(&i, local))
		}
		out = append(out, i)
	}
	return out
}

func (c *code) appendRefresh(out []instr, i *instr, address uint32, operands []uint32) []instr {
	const pageBits = 16
	beyond := i.number(i.value) // an aligned word lies in one page
	if !i.op.IsAtomic() {
		beyond = c.get(i, operands[2])
	} else if i.reloc != noReloc {
		beyond.reloc, beyond.index = wasm.RelocMemoryAddrSLEB, i.index
	}
	return append(out,
		c.get(i, address), beyond, i.becomes(wasm.I32Add, 0), i.number(pageBits), i.becomes(wasm.I32ShrU, 0),
		i.becomes(wasm.MemorySize, 0), i.becomes(wasm.I32GeU, 0), i.becomes(wasm.If, c.newLabel()),
		i.number(0), i.becomes(wasm.MemoryGrow, 0), i.becomes(wasm.Drop, 0), i.becomes(wasm.End, 0))
}
