package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// liveStepsPerInstr bounds the blocks visited for all variables together. Real
// programs need under ten; past the bound a variable gets one span that is surely long enough.
const liveStepsPerInstr = 64

type liveness struct {
	extents []span // by block: its positions. The first is for its phis, the last for its edges
	// cycleEnd is for each block the last of a run of blocks that holds every cycle through it, or -1.
	cycleEnd []int32
	uses     []variableUse // uses[0] is unused
	reach    []blockReach
	touched  []int32
	work     []int32
	spans    []span // the memory of every variable.live
	budget   int
}

type variableUse struct{ next, block, at int32 }

// blockReach says up to which position in a block one variable is live.
type blockReach struct{ variable, until int32 }

// findLiveRanges gives each variable the spans of positions where its value is
// needed, by walking back from each use to the definition.
func (g *generator) findLiveRanges() {
	l := &g.liveness
	l.extents, l.reach = slicex.Zeroed(l.extents, len(g.blocks)), slicex.Zeroed(l.reach, len(g.blocks))
	l.uses, l.spans = append(slicex.WithRoom(l.uses, len(g.code)/3), variableUse{}),
		slicex.WithRoom(l.spans, 2*len(g.vars))
	for id, b := range g.blocks {
		l.extents[id] = span{b.code.from + 2*int32(id), b.code.to + 2*int32(id+1)}
	}
	g.findCycles()
	for _, b := range g.f.Blocks {
		g.collectUses(b)
	}
	l.budget = liveStepsPerInstr * (len(g.code) + len(l.uses))
	for x := range g.vars {
		g.Pool.Interrupt()
		from := len(l.spans)
		// A shared constant is often live everywhere, so in a huge function tracing it costs much and tells little.
		everywhere := len(g.blocks) > maxBlocksForEarlyConstants && g.nodes[g.vars[x].node].isConstant()
		if everywhere || !g.traceVariable(int32(x)) {
			g.estimateVariable(&g.vars[x])
		}
		g.vars[x].live = slices.Clip(l.spans[from:])
	}
}

func (g *generator) findCycles() {
	l := &g.liveness
	l.cycleEnd = slicex.Zeroed(l.cycleEnd, len(g.blocks))
	end := int32(-1)
	for _, b := range g.f.Blocks {
		for _, e := range b.Preds {
			end = max(end, e.Block.ID)
		}
		if l.cycleEnd[b.ID] = -1; end >= b.ID {
			l.cycleEnd[b.ID] = end
		}
	}
	for id := int32(len(g.blocks)) - 2; id >= 0; id-- {
		if l.cycleEnd[id] > id {
			l.cycleEnd[id] = l.cycleEnd[id+1]
		}
	}
}

func (g *generator) collectUses(b *ir.Block) {
	l := &g.liveness
	addUse := func(x, block, at int32) {
		l.uses = append(l.uses, variableUse{g.vars[x].uses, block, at})
		g.vars[x].uses = int32(len(l.uses) - 1)
	}
	start := l.extents[b.ID].from
	for phi := ref(g.blocks[b.ID].phis.from); phi < ref(g.blocks[b.ID].phis.to); phi++ {
		if g.nodes[phi].uses == 0 {
			continue
		}
		x := g.variableOf(phi)
		g.vars[x].def = start
		for i, arg := range g.args(phi) {
			if pred := b.Pred(i).ID; arg != 0 && !g.nodes[arg].remat {
				addUse(g.variableOf(arg), pred, l.extents[pred].to)
			}
		}
	}
	code := g.codeOf(b)
	for i := range code {
		if in, at := &code[i], start+1+int32(i); in.op == wasm.LocalGet {
			addUse(in.x, b.ID, at)
		} else if in.usesLocal() {
			g.vars[in.x].def = at
		}
	}
}

// traceVariable appends the exact spans of variable x, unless the budget runs out.
func (g *generator) traceVariable(x int32) bool {
	l, v := &g.liveness, &g.vars[x]
	home := g.nodes[v.node].block
	l.touched, l.work = append(l.touched[:0], home), l.work[:0]
	l.reach[home] = blockReach{x + 1, v.def + 1}
	reach := func(block, until int32) {
		if r := &l.reach[block]; r.variable == x+1 {
			r.until = max(r.until, until)
			return
		}
		l.reach[block] = blockReach{x + 1, until}
		l.touched, l.work = append(l.touched, block), append(l.work, block)
	}
	for u := v.uses; u != 0; u = l.uses[u].next {
		reach(l.uses[u].block, l.uses[u].at)
	}
	for len(l.work) > 0 {
		preds := g.f.Blocks[slicex.Pop(&l.work)].Preds
		if l.budget -= len(preds); l.budget < 0 {
			return false
		}
		for _, e := range preds {
			reach(e.Block.ID, l.extents[e.Block.ID].to)
		}
	}
	g.appendSpans(x, home)
	return true
}

// appendSpans turns the touched blocks into spans, and marks the last uses.
func (g *generator) appendSpans(x, home int32) {
	l := &g.liveness
	// Once a good part of the blocks is touched, looking at all of them is quicker than sorting.
	const denseShare = 8
	if len(l.touched)*denseShare > len(l.reach)-int(home) {
		l.touched = l.touched[:0]
		for block := home; int(block) < len(l.reach); block++ {
			if l.reach[block].variable == x+1 {
				l.touched = append(l.touched, block)
			}
		}
	} else {
		slices.Sort(l.touched)
	}
	for _, block := range l.touched {
		extent, until := l.extents[block], l.reach[block].until
		switch last := len(l.spans) - 1; {
		case block == home: // it dominates the others, and so comes first
			l.spans = append(l.spans, span{g.vars[x].def, until})
		case l.spans[last].to == extent.from:
			l.spans[last].to = until
		default:
			l.spans = append(l.spans, span{extent.from, until})
		}
		if until < extent.to-1 {
			if in := &g.code[until-2*block-1]; in.op == wasm.LocalGet && in.x == x {
				in.flags |= lastUse
				if v := &g.vars[x]; l.uses[v.uses].next == 0 && !g.nodes[v.node].isPinned() {
					in.flags |= onlyUse
				}
			}
		}
	}
}

// estimateVariable appends one span from the definition past every use and every cycle around a use.
func (g *generator) estimateVariable(v *variable) {
	l, end := &g.liveness, v.def+1
	for u := v.uses; u != 0; u = l.uses[u].next {
		use := l.uses[u]
		end = max(end, use.at)
		if last := l.cycleEnd[use.block]; last >= 0 && use.block != g.nodes[v.node].block {
			end = max(end, l.extents[last].to)
		}
	}
	l.spans = append(l.spans, span{v.def, end})
}

// firstEndingAfter returns the index of the first of the sorted spans that ends after a position.
func firstEndingAfter(spans []span, at int32) int {
	lo, hi := 0, len(spans)
	for lo < hi {
		if mid := (lo + hi) / 2; spans[mid].to > at {
			hi = mid
		} else {
			lo = mid + 1
		}
	}
	return lo
}

func overlaps(spans []span, s span) bool {
	i := firstEndingAfter(spans, s.from)
	return i < len(spans) && spans[i].from < s.to
}

func longerFirst(a, b []span) (long, short []span) {
	if len(a) < len(b) {
		return b, a
	}
	return a, b
}

func interfere(a, b []span) bool {
	long, short := longerFirst(a, b)
	return slices.ContainsFunc(short, func(s span) bool { return overlaps(long, s) })
}

// union merges two sorted and disjoint lists, and may overwrite either.
func (l *liveness) union(a, b []span) []span {
	long, short := longerFirst(a, b)
	rest, total := len(long), len(long)+len(short)
	if total > cap(long) {
		from := len(l.spans)
		l.spans = append(append(l.spans, long...), make([]span, 2*total-rest)...)
		long = slices.Clip(l.spans[from:])
	}
	long = long[:total]
	for j, s := range slices.Backward(short) {
		i := firstEndingAfter(long[:rest], s.from)
		copy(long[i+j+1:], long[i:rest])
		long[i+j], rest = s, i
	}
	return long
}
