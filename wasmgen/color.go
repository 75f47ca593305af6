package wasmgen

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type coloring struct {
	affinities   []affinity
	starts, ends []uint64 // a position above the leader of a class
	free         [numValTypes][]int32
	busy         [][]span // by local: where it holds a value
	moves        []move
	touched      []bool // by local: a copy has been hoisted into it
}

// numValTypes bounds typeIndex.
const numValTypes = int(wasm.I32-wasm.ExnRef) + 1

func typeIndex(t wasm.ValType) int { return int(wasm.I32 - t) }

// An affinity is a copy that vanishes if its two variables get the same local.
type affinity struct{ phi, operand, weight int32 }

const (
	// shortLocals is how many locals have an index of one byte.
	shortLocals = 128
	// localsTried bounds the search for a local with gaps that a class fits.
	localsTried = 32
)

// colorVariables assigns locals. Phis first join their operands wherever the live
// ranges allow, inner loops first. One pass over the resulting classes then hands
// each a local whose last user has ended, or whose gaps it fits. It takes O(n log n) time.
//
//	i = phi(start, next); next = i + 1   =>   one local, perhaps the parameter start
func (g *generator) colorVariables() {
	c := &g.coloring
	g.findAffinities()
	for _, a := range c.affinities {
		g.coalesce(g.classOf(a.phi), g.classOf(a.operand))
	}
	c.starts, c.ends = c.starts[:0], c.ends[:0]
	for x := range g.vars {
		if v := &g.vars[x]; v.class == int32(x) {
			c.starts = append(c.starts, uint64(v.live[0].from)<<32|uint64(x))
			c.ends = append(c.ends, uint64(v.live[len(v.live)-1].to)<<32|uint64(x))
		}
	}
	slices.Sort(c.starts)
	slices.Sort(c.ends)
	g.assignLocals()
	for x := range g.vars {
		g.vars[x].local = g.vars[g.classOf(int32(x))].local
	}
}

func (g *generator) findAffinities() {
	c := &g.coloring
	c.affinities = c.affinities[:0]
	for _, b := range g.f.Blocks {
		for _, e := range b.Succs {
			weight := 2 * int32(min(g.loopDepth(b), g.loopDepth(e.Block)))
			if e.Block.ID <= b.ID {
				weight++
			}
			for phi := ref(g.blocks[e.Block.ID].phis.from); phi < ref(g.blocks[e.Block.ID].phis.to); phi++ {
				switch arg := g.args(phi)[e.Index]; {
				case g.nodes[phi].uses == 0 || arg == 0:
				case !g.nodes[arg].remat:
					c.affinities = append(c.affinities, affinity{g.variableOf(phi), g.variableOf(arg), weight})
				case g.nodes[arg].isZero() && g.liveness.cycleEnd[b.ID] < 0:
					g.vars[g.variableOf(phi)].fresh = true
				}
			}
		}
	}
	slices.SortStableFunc(c.affinities, func(a, b affinity) int { return cmp.Compare(b.weight, a.weight) })
}

func (n *node) isZero() bool {
	return n.op == opZero || (n.op == wasm.I32Const || n.op == wasm.I64Const) && n.imm == 0
}

func (g *generator) classOf(x int32) int32 {
	for g.vars[x].class != x {
		g.vars[x].class = g.vars[g.vars[x].class].class
		x = g.vars[x].class
	}
	return x
}

// coalesce joins two classes unless they interfere. The lower leader stays, so a parameter leads its class.
func (g *generator) coalesce(x, y int32) {
	if x == y {
		return
	}
	leader, other := &g.vars[min(x, y)], &g.vars[max(x, y)]
	if interfere(leader.live, other.live) {
		return
	}
	leader.live, leader.fresh = g.liveness.union(leader.live, other.live), leader.fresh || other.fresh
	other.live, other.class = nil, leader.class
}

func (g *generator) assignLocals() {
	c := &g.coloring
	for t := range c.free {
		c.free[t] = c.free[t][:0]
	}
	c.busy = c.busy[:0]
	ends := c.ends
	for _, start := range c.starts { // the parameters first, in order
		for ; ends[0]>>32 <= start>>32; ends = ends[1:] {
			local := g.vars[uint32(ends[0])].local
			if busy := c.busy[local]; busy[len(busy)-1].to == int32(ends[0]>>32) && g.mayReuse(local) {
				free := &c.free[typeIndex(g.locals[local])]
				*free = append(*free, local)
			}
		}
		v := &g.vars[uint32(start)]
		if v.local = g.reusableLocal(v); v.local >= 0 {
			c.busy[v.local] = g.liveness.union(c.busy[v.local], v.live)
		} else {
			v.local, c.busy = g.newLocal(g.nodes[v.node].typ), append(c.busy, v.live)
		}
	}
}

// reusableLocal returns a local that holds nothing while the class of v is live, or -1.
func (g *generator) reusableLocal(v *variable) int32 {
	c, t := &g.coloring, g.nodes[v.node].typ
	if v.fresh && len(g.locals) < shortLocals {
		return -1
	}
	if free := &c.free[typeIndex(t)]; len(*free) > 0 {
		return slicex.Pop(free)
	}
	for local := len(g.locals) - 1; local >= max(len(g.locals)-localsTried, 0); local-- {
		if g.locals[local] == t && g.mayReuse(int32(local)) && !interfere(c.busy[local], v.live) {
			return int32(local)
		}
	}
	return -1
}

// mayReuse keeps the pointers that unoptimized code is passed, since a debugger may find a variable through one.
func (g *generator) mayReuse(local int32) bool {
	return g.Optimize || int(local) >= len(g.f.Params) || g.f.Params[local].Type != ir.Ptr
}
