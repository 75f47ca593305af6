package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// addDispatchers gives each loop with several entries one header, and reports whether there was any.
//
// Such a loop is a cycle among siblings in the dominator tree, where each sibling
// stands for its whole subtree. The edges that enter the cycle and those that go
// backward in it set a local and jump to a br_table instead. Loops with one entry
// are left alone, no code is duplicated, and the time is linear.
//
//	br c, a, b    a: br b    b: br a   =>   n = c ? 0 : 1; loop: br_table n, a, b    a: br b    b: n = 0; br loop
func (g *generator) addDispatchers() bool {
	if g.isReducible() {
		return false
	}
	sources := g.siblingEdges()
	cycleOf, cycles := findSiblingCycles(sources)
	selector := g.newLocal(wasm.I32)
	blocks := g.f.Blocks
	for i, members := range cycles {
		dispatcher := g.newBlock(localGet(selector))
		from := len(g.targets)
		for _, id := range members {
			var entering, backward []ir.Edge
			for j, source := range sources[id] {
				if cycleOf[source] != int32(i+1) {
					entering = append(entering, blocks[id].Preds[j])
				} else if source > id {
					backward = append(backward, blocks[id].Preds[j])
				}
			}
			if len(entering)+len(backward) == 0 {
				continue
			}
			entry := len(dispatcher.Succs)
			// One block for both kinds would be a second entry to the loop.
			g.detour(entering, dispatcher, i32Const(int64(entry)), localSet(selector))
			g.detour(backward, dispatcher, i32Const(int64(entry)), localSet(selector))
			dispatcher.AddEdge(blocks[id])
			g.targets = append(g.targets, int32(entry))
		}
		g.blocks[dispatcher.ID].table = span{int32(from), int32(len(g.targets))}
	}
	return true
}

// detour sends the edges to another block, by way of some code.
func (g *generator) detour(edges []ir.Edge, to *ir.Block, code ...instr) {
	way := g.newBlock(code...)
	way.AddEdge(to)
	for _, e := range edges {
		e.Block.Redirect(e.Index, way)
	}
}

func (g *generator) isReducible() bool {
	for _, b := range g.f.Blocks {
		for _, e := range b.Succs {
			if e.Block.ID <= b.ID && !g.dom.Dominates(e.Block, b) {
				return false
			}
		}
	}
	return true
}

// siblingEdges returns for each predecessor of each block the sibling of that
// block, or the block itself, which dominates the predecessor; or else the parent.
func (g *generator) siblingEdges() [][]int32 {
	sources := make([][]int32, len(g.f.Blocks))
	for _, b := range g.f.Blocks {
		sources[b.ID] = make([]int32, len(b.Preds))
	}
	var ancestors []int32
	for _, b := range g.dom.Preorder {
		ancestors = append(ancestors[:g.dom.Depth(b)], b.ID)
		for _, e := range b.Succs {
			sources[e.Block.ID][e.Index] = ancestors[min(g.dom.Depth(e.Block), len(ancestors)-1)]
		}
	}
	return sources
}

// findSiblingCycles returns the strongly connected components with several members, and for each
// block one more than the index of its own. This is the second half of Kosaraju's
// algorithm; the blocks' reverse postorder serves as the first.
func findSiblingCycles(sources [][]int32) (cycleOf []int32, cycles [][]int32) {
	cycleOf = make([]int32, len(sources))
	seen := make([]bool, len(sources))
	var members []int32
	for root := range sources {
		if seen[root] {
			continue
		}
		seen[root], members = true, append(members[:0], int32(root))
		for i := 0; i < len(members); i++ {
			for _, source := range sources[members[i]] {
				if !seen[source] {
					seen[source], members = true, append(members, source)
				}
			}
		}
		if len(members) > 1 {
			cycles = append(cycles, slices.Sorted(slices.Values(members)))
			for _, id := range members {
				cycleOf[id] = int32(len(cycles))
			}
		}
	}
	return cycleOf, cycles
}
