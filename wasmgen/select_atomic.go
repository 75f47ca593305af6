package wasmgen

// The instructions for threads, as package atomic leaves them. All are sequentially consistent in wasm.

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

var (
	atomicAccesses = map[ir.Op]wasm.Opcode{
		ir.OpAtomicLoad: wasm.AtomicLoad, ir.OpAtomicStore: wasm.AtomicStore, ir.OpCmpXchg: wasm.AtomicCmpXchg,
	}
	atomicUpdates = [ir.NumUpdates]wasm.Opcode{
		ir.UpdateExchange: wasm.AtomicXchg, ir.UpdateAdd: wasm.AtomicAdd, ir.UpdateSub: wasm.AtomicSub,
		ir.UpdateAnd: wasm.AtomicAnd, ir.UpdateOr: wasm.AtomicOr, ir.UpdateXor: wasm.AtomicXor,
	}
	waitOpcodes = map[ir.Op]wasm.Opcode{
		ir.OpWait32: wasm.AtomicWait32, ir.OpWait64: wasm.AtomicWait64, ir.OpNotify: wasm.AtomicNotify,
	}
)

func (g *generator) selectAtomic(v *ir.Value) {
	op, t := atomicAccesses[v.Op], v.Type
	if v.Op == ir.OpAtomicRMW {
		op = atomicUpdates[v.Imm]
	}
	if t == ir.Void {
		t = v.Arg(1).Type
	}
	if op == 0 || !t.IsWord() || !isAccessible(t) || !g.SharedMemory {
		g.unsupported(v)
		return
	}
	if x := g.unknown(g.atomic(op.Sized(t.StoreSize()), v)); isNarrow(v.Type) {
		g.selection.values[v.ID].operand = x.inForm(zeroForm, t.Bits)
	} else if v.Type != ir.Void {
		g.selection.values[v.ID].operand = x
	}
}

func (g *generator) selectWait(v *ir.Value) { g.define(v, g.atomic(waitOpcodes[v.Op], v)) }

// atomic adds the instruction op with the operands of v, of which the first is the address.
func (g *generator) atomic(op wasm.Opcode, v *ir.Value) ref {
	a := g.addressOf(v.Arg(0))
	args := []ref{a.base}
	for i := 1; i < v.NumArgs(); i++ {
		f := anyForm
		if v.Op == ir.OpCmpXchg && i == 1 { // an engine that compares whole registers is then right too
			f = zeroForm
		}
		args = append(args, g.as(v.Arg(i), f).node)
	}
	r := g.effect(writes, op, valType(v.Type), args...)
	n := &g.nodes[r]
	n.sym, n.imm, n.align = a.sym, int64(a.offset), op.NaturalAlign()
	return r
}

// selectFence gives no code to a barrier, or to a fence for one thread. Other threads still see the order around it.
func (g *generator) selectFence(v *ir.Value) {
	if v.Op == ir.OpFence && v.Imm == 0 {
		g.effect(writes, wasm.AtomicFence, 0)
	} else if g.SharedMemory {
		g.effect(writes, wasm.Nop, 0)
	}
}

func (g *generator) selectTLSGlobal(v *ir.Value) {
	r := g.effect(reads, wasm.GlobalGet, wasm.I32)
	g.nodes[r].sym = tlsBase - symbolRef(v.Op-ir.OpTLSBase)
	g.define(v, r)
}

// appendThreadAddress encodes an opThreadAddress.
func (e *encoder) appendThreadAddress(out []byte, in *instr) []byte {
	out = e.appendSite(wasm.GlobalGet.Append(out), wasm.RelocGlobalIndexLEB, &instr{x: int32(tlsBase)})
	return wasm.I32Add.Append(e.appendSite(wasm.I32Const.Append(out), wasm.RelocMemoryAddrTLSSLEB, in))
}
