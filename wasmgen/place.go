package wasmgen

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type placement struct {
	work  []ref
	home  []int32 // by node: one more than the block that dominates its uses so far
	stuck []bool  // by node: moving it would strand an operand that could have stayed on the stack
	first []int32 // by block, and one more: where its nodes start in order
	order []ref
}

const (
	// localAccessBytes is the length of a local.get, local.set or local.tee.
	localAccessBytes = 2
	// maxDominatorSteps bounds the search for a common dominator; past it a node stays where it is.
	maxDominatorSteps = 64
)

// placeNodes finds the live nodes and gives each its block. A pure node sinks
// toward its uses, but not into a loop. A constant is repeated at each use unless
// a local is shorter; engines see through that local. It takes linear time.
//
//	a: y = x + 1; br c, b, d    b: use y   =>   a: br c, b, d    b: use x + 1
func (g *generator) placeNodes() {
	g.countUses()
	p := &g.placement
	p.stuck = zeroed(p.stuck, len(g.nodes))
	for r := range g.nodes {
		n := &g.nodes[r]
		switch {
		case !n.isLive():
		case n.isConstant():
			in, uses := n.instr(), int(n.uses)
			n.remat = !g.Optimize || (uses-1)*in.size() <= (uses+1)*localAccessBytes
			g.frame.used = g.frame.used || n.op == opFrameAddr
		case n.op == wasm.Call || n.op == wasm.CallIndirect:
			g.frame.calls, p.stuck[r] = true, true
		case g.dom != nil:
			p.stuck[r] = g.strandsOperand(ref(r))
		}
	}
	if g.dom != nil {
		g.sinkNodes()
	}
	g.sortNodes()
}

func (n *node) isLive() bool { return n.uses > 0 || n.effects&writes != 0 }

func (g *generator) countUses() {
	work := g.placement.work
	for r := range g.nodes {
		if g.nodes[r].effects&writes == 0 {
			continue
		}
		for work = append(work, ref(r)); len(work) > 0; {
			for _, arg := range g.args(pop(&work)) {
				n := &g.nodes[arg]
				if !n.isLive() {
					work = append(work, arg)
				}
				n.uses++
			}
		}
	}
	g.nodes[0].uses, g.placement.work = 0, work
}

func (g *generator) strandsOperand(r ref) bool {
	n := &g.nodes[r]
	if n.effects != 0 || n.isPinned() {
		return true
	}
	for _, arg := range g.args(r) {
		if a := &g.nodes[arg]; a.uses == 1 && a.block == n.block && !a.isPinned() && g.placement.stuck[arg] {
			return true
		}
	}
	return false
}

// sinkNodes visits users before their operands, so that whole expressions move.
func (g *generator) sinkNodes() {
	p := &g.placement
	p.home = zeroed(p.home, len(g.nodes))
	for _, b := range g.f.Blocks {
		for phi := g.blocks[b.ID].phis.from; phi < g.blocks[b.ID].phis.to; phi++ {
			for i, arg := range g.args(ref(phi)) {
				if g.nodes[phi].uses > 0 {
					g.noteUse(arg, b.Pred(i))
				}
			}
		}
	}
	for r := ref(len(g.nodes) - 1); r > 0; r-- {
		n := &g.nodes[r]
		if !n.isLive() || n.op == opPhi {
			continue
		}
		if home := p.home[r] - 1; home >= 0 && home != n.block && g.shouldSink(r, g.f.Blocks[home]) {
			n.block = home
		}
		for _, arg := range g.args(r) {
			g.noteUse(arg, g.f.Blocks[n.block])
		}
	}
}

func (g *generator) noteUse(r ref, b *ir.Block) {
	n, home := &g.nodes[r], &g.placement.home[r]
	if n.remat || n.effects != 0 || n.isPinned() || *home == b.ID+1 {
		return
	}
	if *home == 0 {
		*home = b.ID + 1
		return
	}
	common := g.f.Blocks[*home-1]
	for steps := 0; !g.dom.Dominates(common, b); steps++ {
		if common = g.dom.Parent(common); steps == maxDominatorSteps {
			common = g.f.Blocks[n.block]
		}
	}
	*home = common.ID + 1
}

func (g *generator) shouldSink(r ref, to *ir.Block) bool {
	n := &g.nodes[r]
	if n.isConstant() {
		return true
	}
	if l := g.loops.Of(to); l != nil && !g.loops.Contains(l, g.f.Blocks[n.block]) {
		return false
	}
	if isComparison(n.op) && n.uses == 1 && g.isHot(to) {
		return true // to fuse with its user
	}
	return !g.placement.stuck[r] && (n.uses == 1 || n.numArgs == 1 || g.nodes[g.args(r)[1]].remat)
}

// sortNodes lists the nodes that need code, block by block.
func (g *generator) sortNodes() {
	p := &g.placement
	needsCode := func(n *node) bool { return n.isLive() && !n.remat && !n.isPinned() }
	p.first = zeroed(p.first, len(g.blocks)+1)
	for r := range g.nodes {
		if n := &g.nodes[r]; needsCode(n) {
			p.first[n.block]++
		}
	}
	for b := range g.blocks {
		p.first[b+1] += p.first[b]
	}
	p.order = zeroed(p.order, int(p.first[len(g.blocks)]))
	for r := len(g.nodes) - 1; r > 0; r-- {
		if n := &g.nodes[r]; needsCode(n) {
			p.first[n.block]--
			p.order[p.first[n.block]] = ref(r)
		}
	}
}

// nodesOf returns the nodes of b that need code, in order.
func (g *generator) nodesOf(b *ir.Block) []ref {
	p := &g.placement
	return p.order[p.first[b.ID]:p.first[b.ID+1]]
}
