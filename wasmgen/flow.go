package wasmgen

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type flow struct {
	forward []*ir.Block // by block: where a jump to it ends up, once known
	path    []*ir.Block
	before  []*ir.Block
	blocks  []block
	tails   tailMerger
}

// simplifyFlow tidies the graph now that no phis constrain it, and makes it
// reducible. Afterwards the blocks are in reverse postorder and g.dom is current.
func (g *generator) simplifyFlow() {
	g.dom, g.loops = nil, nil
	if len(g.f.Blocks) == 1 {
		return
	}
	g.skipEmptyBlocks()
	if g.Optimize {
		g.returnEarly()
		g.sortBlocks()
		g.mergeTails()
		g.skipEmptyBlocks()
	}
	g.sortBlocks()
	g.dom = g.tree.Compute(g.f)
	if g.addDispatchers() {
		g.sortBlocks()
		g.dom = g.tree.Compute(g.f)
	}
}

// sortBlocks drops unreachable blocks and renumbers the rest.
func (g *generator) sortBlocks() {
	fl := &g.flow
	fl.before = append(fl.before[:0], g.f.Blocks...)
	g.f.SortBlocks()
	fl.blocks = slicex.Zeroed(fl.blocks, len(g.f.Blocks))
	for old, b := range fl.before {
		if b.ID >= 0 {
			fl.blocks[b.ID] = g.blocks[old]
		}
	}
	g.blocks, fl.blocks = fl.blocks, g.blocks
}

// newBlock adds a block with the given code and no edges.
func (g *generator) newBlock(code ...instr) *ir.Block {
	from := len(g.code)
	g.code = append(g.code, code...)
	g.blocks = append(g.blocks, block{code: span{int32(from), int32(len(g.code))}})
	return g.f.NewBlock()
}

// appendCode adds instructions to a block, whose code moves to the end of g.code.
func (g *generator) appendCode(b *ir.Block, code ...instr) {
	from := len(g.code)
	g.code = append(append(g.code, g.codeOf(b)...), code...)
	g.blocks[b.ID].code = span{int32(from), int32(len(g.code))}
}

// jumps reports whether b ends in an unconditional branch.
func (g *generator) jumps(b *ir.Block) bool {
	return len(b.Succs) == 1 && g.blocks[b.ID].table.len() == 0
}

// branches reports whether b ends in a two-way branch.
func (g *generator) branches(b *ir.Block) bool {
	return len(b.Succs) == 2 && g.blocks[b.ID].table.len() == 0
}

func (g *generator) skipEmptyBlocks() {
	g.flow.forward = slicex.Zeroed(g.flow.forward, len(g.blocks))
	for _, b := range g.f.Blocks {
		for i, e := range b.Succs {
			if to := g.destination(e.Block); to != e.Block {
				b.Redirect(i, to)
			}
		}
		if g.branches(b) && b.Succ(0) == b.Succ(1) {
			b.KeepSuccs(0)
			g.appendCode(b, instr{op: wasm.Drop})
		}
	}
}

// destination follows jumps from b through empty blocks. In an empty cycle it stops anywhere.
func (g *generator) destination(b *ir.Block) *ir.Block {
	fl := &g.flow
	for fl.path = fl.path[:0]; fl.forward[b.ID] == nil && g.jumps(b) && g.blocks[b.ID].code.len() == 0; b = b.Succ(0) {
		fl.forward[b.ID], fl.path = b, append(fl.path, b)
	}
	if known := fl.forward[b.ID]; known != nil {
		b = known
	}
	for _, skipped := range fl.path {
		fl.forward[skipped.ID] = b
	}
	return b
}

// returnEarly replaces a jump to a block that only returns by a copy of it, where that is shorter.
//
//	set x; br exit ... exit: get x; return   =>   return
func (g *generator) returnEarly() {
	if g.frame.movesStackPointer() {
		return
	}
	for _, b := range g.f.Blocks {
		if !g.jumps(b) || len(b.Succ(0).Succs) > 0 {
			continue
		}
		code, exit := g.codeOf(b), g.codeOf(b.Succ(0))
		if exit[len(exit)-1].op != wasm.Return {
			continue
		}
		const bareReturn = 2 // opLeave and return
		last := len(code) - 1
		if len(exit) == bareReturn+1 && exit[0].op == wasm.LocalGet && last >= 0 && code[last] == localSet(exit[0].x) {
			g.blocks[b.ID].code.to--
			b.KeepSuccs()
			g.appendCode(b, exit[1:]...)
		}
	}
}
