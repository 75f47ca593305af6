package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type placement struct {
	work []ref
	home []int32 // by node: one more than the block that dominates its uses so far
	// mobility is by node, and includes the operands that would otherwise be left behind in locals.
	mobility   []mobility
	lastWriter []ref   // by block
	first      []int32 // by block, and one more: where its nodes start in order
	order      []ref
}

type mobility uint8

const (
	movesFreely mobility = iota
	movesUntilWrite
	stuck
)

const (
	// maxSharedConstants leaves most one-byte indexes to other values, and keeps long live ranges few.
	maxSharedConstants = 32
	// maxLoadSteps is how many blocks a load may sink through.
	maxLoadSteps = 4
	// localAccessBytes is the length of a local.get, local.set or local.tee.
	localAccessBytes = 2
	// maxDominatorSteps bounds the search for a common dominator; past it a node stays where it is.
	maxDominatorSteps = 64
	// maxBlocksForEarlyConstants bounds the cost to liveness, which traces a constant
	// set before a loop through all its blocks.
	maxBlocksForEarlyConstants = 5000
)

// placeNodes finds the live nodes and gives each its block. A node sinks
// toward its uses, but not into a loop, nor if it reads memory past a write.
// A constant is repeated at each use unless a local is shorter; engines see
// through that local. It takes linear time.
//
//	a: y = x + 1; br c, b, d    b: use y   =>   a: br c, b, d    b: use x + 1
func (g *generator) placeNodes() {
	g.countUses()
	p := &g.placement
	p.mobility = slicex.Zeroed(p.mobility, len(g.nodes))
	for r := range g.nodes {
		n := &g.nodes[r]
		switch {
		case !n.isLive():
		case n.isConstant():
			if n.remat = true; g.Optimize && n.bytesSavedByLocal() > 0 {
				p.work = append(p.work, ref(r))
			}
			g.frame.used = g.frame.used || n.op == opFrameAddr
		case n.op == wasm.Call || n.op == wasm.CallIndirect:
			g.frame.calls, p.mobility[r] = true, stuck
		case g.dom != nil:
			p.mobility[r] = g.mobilityOf(ref(r))
		}
	}
	g.shareConstants(p.work)
	p.work = p.work[:0]
	if g.dom != nil {
		g.sinkNodes()
	}
	g.sortNodes()
}

// bytesSavedByLocal compares a constant at each use with one that is set once and then read.
func (n *node) bytesSavedByLocal() int {
	in, uses := n.instr(), int(n.uses)
	return (uses-1)*in.size() - (uses+1)*localAccessBytes
}

// shareConstants gives locals to the constants that gain most.
func (g *generator) shareConstants(constants []ref) {
	slices.SortStableFunc(constants, func(a, b ref) int {
		return g.nodes[b].bytesSavedByLocal() - g.nodes[a].bytesSavedByLocal()
	})
	for _, r := range constants[:min(len(constants), maxSharedConstants)] {
		g.nodes[r].remat = false
	}
}

func (n *node) isLive() bool { return n.uses > 0 || n.effects&writes != 0 }

func (g *generator) countUses() {
	p := &g.placement
	p.lastWriter = slicex.Zeroed(p.lastWriter, len(g.blocks))
	work := p.work
	for r := range g.nodes {
		if g.nodes[r].effects&writes == 0 {
			continue
		}
		if op := g.nodes[r].op; op != opBranch {
			p.lastWriter[g.nodes[r].block] = ref(r)
		}
		for work = append(work, ref(r)); len(work) > 0; {
			for _, arg := range g.args(slicex.Pop(&work)) {
				n := &g.nodes[arg]
				if !n.isLive() {
					work = append(work, arg)
				}
				n.uses++
			}
		}
	}
	g.nodes[0].uses, p.work = 0, work
}

func (g *generator) mobilityOf(r ref) mobility {
	p, n, m := &g.placement, &g.nodes[r], movesFreely
	if n.effects != 0 {
		m = movesUntilWrite
	}
	if n.isPinned() || n.effects&writes != 0 ||
		n.effects != 0 && (r < p.lastWriter[n.block] || n.op.Imm() != wasm.ImmMemArg) {
		return stuck
	}
	for _, arg := range g.args(r) {
		if a := &g.nodes[arg]; a.uses == 1 && a.block == n.block && !a.isPinned() {
			m = max(m, p.mobility[arg])
		}
	}
	return m
}

// sinkNodes visits users before their operands, so that whole expressions move.
func (g *generator) sinkNodes() {
	p := &g.placement
	p.home = slicex.Zeroed(p.home, len(g.nodes))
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
		if n.isConstant() && p.home[r] > 0 && len(g.blocks) <= maxBlocksForEarlyConstants {
			p.home[r] = g.beforeLoops(g.f.Blocks[p.home[r]-1]).ID + 1
		}
		if home := p.home[r] - 1; home >= 0 && home != n.block && !g.blocks[home].catches &&
			g.shouldSink(r, g.f.Blocks[home]) {
			n.block = home
		}
		for _, arg := range g.args(r) {
			g.noteUse(arg, g.f.Blocks[n.block])
		}
	}
}

// beforeLoops returns a dominator of b that is in no loop, if b may run often. Baseline
// compilers do set the local of a constant, and an interpreter's dispatch would set them all.
func (g *generator) beforeLoops(b *ir.Block) *ir.Block {
	for steps := 0; g.loopDepth(b) > 0 && g.frequency.Runs(b) >= 1 && steps < maxDominatorSteps; steps++ {
		b = g.dom.Parent(g.loops.Of(b).Header)
	}
	return b
}

func (g *generator) noteUse(r ref, b *ir.Block) {
	n, home := &g.nodes[r], &g.placement.home[r]
	if n.remat || n.effects&writes != 0 || n.isPinned() || *home == b.ID+1 {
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
	if m := g.placement.mobility[r]; m == stuck || m == movesUntilWrite && !g.followsWithoutWrite(n.block, to) {
		return false
	}
	return n.uses == 1 || n.numArgs == 1 || g.nodes[g.args(r)[1]].remat
}

// followsWithoutWrite reports whether the one way to a block is from another, through a few that write nothing.
func (g *generator) followsWithoutWrite(from int32, to *ir.Block) bool {
	for steps := 0; steps < maxLoadSteps && len(to.Preds) == 1; steps++ {
		if to = to.Pred(0); to.ID == from || g.placement.lastWriter[to.ID] != 0 {
			return to.ID == from
		}
	}
	return false
}

// sortNodes lists the nodes that need code, block by block.
func (g *generator) sortNodes() {
	p := &g.placement
	needsCode := func(n *node) bool { return n.isLive() && !n.remat && !n.isPinned() }
	p.first = slicex.Zeroed(p.first, len(g.blocks)+1)
	for r := range g.nodes {
		if n := &g.nodes[r]; needsCode(n) {
			p.first[n.block]++
		}
	}
	for b := range g.blocks {
		p.first[b+1] += p.first[b]
	}
	p.order = slicex.Zeroed(p.order, int(p.first[len(g.blocks)]))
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
