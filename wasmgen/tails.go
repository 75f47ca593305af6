package wasmgen

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type tailMerger struct {
	work  []*ir.Block
	tails []tail
}

// A tail is a block with a hash of its last statement, and of the one before an unreachable.
type tail struct {
	hash  uint64
	block *ir.Block
}

// The bytes that a merge may add: a scope, and for blocks that went nowhere a branch each.
const (
	scopeBytes  = 3
	branchBytes = 2
)

// mergeTails keeps one copy of the statements that several blocks end with before
// they go to the same place, or leave the function. Hot blocks keep their own:
// the shared copy is one more jump away. It takes O(n log n) time.
//
//	a: x; z; br j    b: y; z; br j   =>   a: x; br t    b: y; br t    t: z; br j
func (g *generator) mergeTails() {
	t := &g.flow.tails
	t.work, t.tails = append(t.work[:0], g.f.Blocks...), t.tails[:0]
	for _, b := range g.f.Blocks {
		if len(b.Succs) == 0 {
			g.addTail(b, 0)
		}
	}
	g.mergeEqualTails(nil)
	for len(t.work) > 0 {
		join := slicex.Pop(&t.work)
		if len(join.Preds) < 2 {
			continue
		}
		t.tails = t.tails[:0]
		for _, e := range join.Preds {
			// A tail shared by the way into a loop and the way round it would be a second entry.
			if g.jumps(e.Block) && e.Block.ID < join.ID {
				g.addTail(e.Block, 0)
			} else if g.jumps(e.Block) {
				g.addTail(e.Block, 1)
			}
		}
		g.mergeEqualTails(join)
	}
}

// addTail lists b. It will be merged only with blocks of the same seed.
func (g *generator) addTail(b *ir.Block, seed uint64) {
	code := g.codeOf(b)
	if len(code) == 0 || g.blocks[b.ID].hot {
		return
	}
	hash := seed << 63
	for _, in := range slices.Backward(code) {
		hash = (hash ^ uint64(in.imm) ^ uint64(in.x)<<24 ^ uint64(in.op)<<48) * 0x9e3779b97f4a7c15
		if hash ^= hash >> 32; in.flags&statement != 0 && in.op != wasm.Unreachable {
			break
		}
	}
	g.flow.tails.tails = append(g.flow.tails.tails, tail{hash, b})
}

// mergeEqualTails takes blocks that all jump to join, or all leave the function if that is nil.
func (g *generator) mergeEqualTails(join *ir.Block) {
	tails := g.flow.tails.tails
	slices.SortStableFunc(tails, func(a, b tail) int { return cmp.Compare(a.hash, b.hash) })
	for len(tails) > 1 {
		n := 1
		for n < len(tails) && tails[n].hash == tails[0].hash {
			n++
		}
		if n > 1 {
			g.mergeGroup(tails[:n], join)
		}
		tails = tails[n:]
	}
}

func (g *generator) mergeGroup(group []tail, join *ir.Block) {
	first := group[0].block
	shared := g.codeOf(first)
	for _, other := range group[1:] {
		shared = commonStatements(shared, g.codeOf(other.block))
	}
	saved, cost := 0, scopeBytes
	for i := range shared {
		if in := &shared[i]; in.op == opLeave && g.frame.movesStackPointer() {
			saved += epilogueBytes
		} else {
			saved += in.size()
		}
	}
	if join == nil {
		cost += branchBytes * (len(group) - 1)
	} else if len(group) == len(join.Preds) {
		cost = 0
	}
	if saved*(len(group)-1) <= cost {
		return
	}
	merged := g.newBlock(shared...)
	for i := range shared {
		g.codeOf(merged)[i].flags &^= onlyUse // it now serves several variables
	}
	for _, member := range group {
		b := member.block
		g.mergePositions(g.codeOf(merged), g.codeOf(b))
		g.blocks[b.ID].code.to -= int32(len(shared))
		if join == nil {
			b.AddEdge(merged)
		} else {
			b.Redirect(0, merged)
		}
	}
	if join != nil {
		merged.AddEdge(join)
	}
	g.flow.tails.work = append(g.flow.tails.work, merged)
}

// commonStatements returns the longest end of a that is whole statements and also ends b.
func commonStatements(a, b []instr) []instr {
	from := len(a)
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0 && a[i].sameAs(b[j]); i, j = i-1, j-1 {
		if a[i].flags&statement != 0 {
			from = i
		}
	}
	return a[from:]
}
