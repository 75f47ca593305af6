package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A move gives a phi's local its value on one edge.
type move struct {
	to   int32
	from instr // a local.get or a constant
}

// insertCopies leaves SSA form: variables become locals, and phis become copies
// on the edges. Copies go in front of a conditional branch if they cannot harm its
// other edge, and otherwise into a block of their own. It takes linear time.
//
//	a, b = phi(b, a)   =>   get b; get a; set b; set a
func (g *generator) insertCopies() {
	c := &g.coloring
	c.touched = slicex.Zeroed(c.touched, len(g.locals))
	out := g.newCode()
	for _, b := range g.f.Blocks { // not those that are added meanwhile
		from := len(out)
		out = append(out, g.codeOf(b)...)
		for i := from; i < len(out); i++ {
			if in := &out[i]; in.usesLocal() {
				in.x = g.vars[in.x].local
			}
		}
		own := len(out)
		var done [2]bool
		switch {
		case g.blocks[b.ID].table.len() > 0 || len(b.Succs) == 0:
		case len(b.Succs) == 1:
			c.moves = g.appendMoves(c.moves[:0], b, 0)
			out, done[0] = appendCopies(out, c.moves), true
		default:
			out, done = g.hoistCopies(out, b)
			for i := own; i < len(out); i++ {
				out[i].flags &^= statement // the condition lies under them
			}
		}
		g.blocks[b.ID].code, g.blocks[b.ID].hoisted = span{int32(from), int32(len(out))}, int32(len(out)-own)
		for i := range b.Succs {
			if i < len(done) && done[i] {
				continue
			}
			if c.moves = g.appendMoves(c.moves[:0], b, i); len(c.moves) > 0 {
				from = len(out)
				out = appendCopies(out, c.moves)
				b.SplitEdge(i)
				g.blocks = append(g.blocks, block{code: span{int32(from), int32(len(out))}, hot: g.blocks[b.ID].hot})
			}
		}
	}
	g.replaceCode(out)
	for _, b := range g.f.Blocks {
		for phi := range b.Phis() {
			phi.Remove()
		}
	}
}

// appendMoves lists what must be copied on the i-th edge from b.
func (g *generator) appendMoves(moves []move, b *ir.Block, i int) []move {
	e := b.Succs[i]
	for phi := ref(g.blocks[e.Block.ID].phis.from); phi < ref(g.blocks[e.Block.ID].phis.to); phi++ {
		arg := g.args(phi)[e.Index]
		if g.nodes[phi].uses == 0 || arg == 0 {
			continue
		}
		to, n := g.vars[g.variableOf(phi)].local, &g.nodes[arg]
		if !n.remat {
			if from := g.vars[g.variableOf(arg)].local; from != to {
				moves = append(moves, move{to, localGet(from)})
			}
		} else if !n.isZero() || !g.isStillZero(to, b) {
			moves = append(moves, move{to, n.instr()})
		}
	}
	return moves
}

// isStillZero reports whether nothing can have written a local by the end of b.
func (g *generator) isStillZero(local int32, b *ir.Block) bool {
	c, l := &g.coloring, &g.liveness
	return l.cycleEnd[b.ID] < 0 && c.busy[local][0].from >= l.extents[b.ID].to && !c.touched[local] &&
		len(g.locals) <= maxLocals
}

// appendCopies makes the moves at once, by reading every local before writing any.
func appendCopies(out []instr, moves []move) []instr {
	from := len(out)
	for _, m := range moves {
		if m.from.op == wasm.LocalGet {
			out = append(out, m.from)
		}
	}
	if len(out) > from {
		out[from].flags |= statement
	}
	for _, m := range slices.Backward(moves) {
		if m.from.op == wasm.LocalGet {
			out = append(out, localSet(m.to))
		}
	}
	for _, m := range moves {
		if m.from.op != wasm.LocalGet {
			m.from.flags |= statement
			out = append(out, m.from, localSet(m.to))
		}
	}
	return out
}

// maxHoistedMoves keeps the comparison of two edges' moves cheap.
const maxHoistedMoves = 32

// hoistCopies appends the copies of those edges of a conditional branch that may be made on both.
func (g *generator) hoistCopies(out []instr, b *ir.Block) (_ []instr, done [2]bool) {
	c := &g.coloring
	c.moves = g.appendMoves(c.moves[:0], b, 0)
	split := len(c.moves)
	c.moves = g.appendMoves(c.moves, b, 1)
	edges := [2][]move{c.moves[:split], c.moves[split:]}
	for i, moves := range edges {
		if len(moves) > maxHoistedMoves {
			continue
		}
		start := g.liveness.extents[b.Succ(1-i).ID].from
		done[i] = !slices.ContainsFunc(moves, func(m move) bool {
			// A phi of the other successor counts as live, whether its value is copied or already there.
			return overlaps(c.busy[m.to], span{start, start + 1}) ||
				!done[1-i] && slices.ContainsFunc(edges[1-i], func(other move) bool {
					return other.from == localGet(m.to)
				})
		})
		if done[i] {
			out = appendCopies(out, moves)
			for _, m := range moves {
				c.touched[m.to] = true
			}
		}
	}
	return out, done
}
