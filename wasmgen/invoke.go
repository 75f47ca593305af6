package wasmgen

// An invoke becomes a try_table around one call, whose catch clause branches like any
// other edge. The tag has no parameters, so a landing pad is an ordinary block.
//
//	block; try_table (catch tag 0); get a; call f; set r; end; normal...; end; pad...
//
// Nothing else may be inside: a handler in wazero 1.12 sees the locals as they were
// when the try_table began.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// TagName is the symbol of the tag that landing pads catch. An object with none does not refer to it.
const TagName = "__irwasm_tag"

func (b body) catches() bool {
	return slices.ContainsFunc(b.relocs, func(r wasm.Reloc) bool { return r.Type == wasm.RelocTagIndexLEB })
}

// isolateInvokes gives each invoke a block with just its call, and successors without
// phis. The OpInvoke stays, without operands, as the branch. The values of landing
// pads must be unused. It takes linear time.
func (g *generator) isolateInvokes() {
	f := g.f
	if f.Personality == nil {
		return
	}
	hoistStaticAllocas(f.Entry())
	growsStack := false
	for _, b := range f.Blocks {
		for v := range b.Values() {
			growsStack = growsStack || v.Op == ir.OpStackRestore || v.Op == ir.OpAlloca && !v.IsStaticAlloca()
		}
	}
	for _, b := range f.Blocks { // not those that are added meanwhile
		switch pad := b.FirstNonPhi(); {
		case pad.Op != ir.OpLandingPad || pad.IsUsed():
		case growsStack:
			pad.Remove()
		default:
			pad.Type = ir.Void
		}
		if v := b.Last(); v.Op == ir.OpInvoke {
			isolateInvoke(v, growsStack)
		}
	}
}

func isolateInvoke(v *ir.Value, growsStack bool) {
	before := ir.AtEnd(v.Block)
	own := ir.SplitBefore(v)
	own.SplitEdge(0)
	if landing := ir.AtStart(own.SplitEdge(1)); growsStack {
		landing.Emit(ir.OpStackRestore, ir.Void, before.Emit(ir.OpStackSave, ir.Ptr))
	}
	before.Br(own)
	end := ir.AtEnd(own)
	v.Op, end.Pos = ir.OpCall, v.Pos
	end.Emit(ir.OpInvoke, ir.Void)
}

// selectInvoke ends the block as if with a table, so that its edges stay as they are.
func (g *generator) selectInvoke(v *ir.Value) {
	b, from := &g.blocks[v.Block.ID], int32(len(g.targets))
	g.targets = append(g.targets, 0, 1)
	b.table, b.catches = span{from, from + 2}, true
}

// selectLanding releases the frames of the callees that were left. Without allocations
// of its own, a function always has the stack pointer at its frame.
func (g *generator) selectLanding(*ir.Value) {
	r := g.effect(writes, wasm.GlobalSet, 0, g.frame.pointer)
	g.nodes[r].sym, g.frame.calls = stackPointer, true
}

// returnsTo reports whether b catches and can fall into next: only its normal edge goes there.
func (g *generator) returnsTo(b, next *ir.Block) bool {
	return g.blocks[b.ID].catches && b.Succ(1) != next
}

// appendTry appends the code of a block that catches, and its branch.
func (g *generator) appendTry(out []instr, b *ir.Block) []instr {
	s := &g.structurer
	label := int32(len(s.scopes))
	s.scopes = append(s.scopes, scope{op: wasm.TryTable, handler: s.labelFor(b, b.Succ(1))})
	out = append(append(out, instr{op: wasm.TryTable, x: label}), g.codeOf(b)...)
	out = append(out, instr{op: wasm.End, x: label})
	if next := b.Succ(0); next != s.places[b.ID].fallsInto {
		out = append(out, instr{op: wasm.Br, x: s.labelFor(b, next)})
	}
	return out
}

// appendCatches encodes the immediates of a try_table. Its label counts from outside.
func (g *generator) appendCatches(out []byte, try *instr) []byte {
	e, blockType := &g.encoder, cmp.Or(byte(try.imm), wasm.EmptyBlock)
	out = e.appendSite(append(out, blockType, 1, wasm.Catch), wasm.RelocTagIndexLEB, &instr{x: int32(exceptionTag)})
	out = e.appendLabel(out, g.structurer.scopes[try.x].handler)
	e.depth++
	return out
}
