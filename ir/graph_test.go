package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/ir"
)

// randomGraph has unreachable blocks, repeated edges and loops with several entries.
func randomGraph(r *rand.Rand) (*ir.Module, *ir.Function) {
	m := ir.NewModule(&ir.Sources{})
	f := m.NewFunction("f", ir.Func(ir.Void, []*ir.Type{ir.I32}, false))
	for range 2 + r.IntN(14) {
		f.NewBlock()
	}
	for _, b := range f.Blocks {
		targets := make([]*ir.Block, 1+r.IntN(3))
		for i := range targets {
			targets[i] = f.Blocks[1+r.IntN(len(f.Blocks)-1)]
		}
		if at := ir.AtEnd(b); r.IntN(8) == 0 {
			at.Ret()
		} else {
			at.Switch(f.Params[0], []ir.Case{}, targets)
		}
	}
	return m, f
}

// reach returns the blocks on paths from start that avoid a block, which may be nil.
func reach(start, avoid *ir.Block) map[*ir.Block]bool {
	seen := map[*ir.Block]bool{}
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		if b != avoid && !seen[b] {
			seen[b] = true
			for _, e := range b.Succs {
				visit(e.Block)
			}
		}
	}
	visit(start)
	return seen
}

func forRandomGraphs(check func(r *rand.Rand, m *ir.Module, f *ir.Function)) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		m, f := randomGraph(r)
		check(r, m, f)
	}
}

func TestDominators(t *testing.T) {
	forRandomGraphs(func(r *rand.Rand, _ *ir.Module, f *ir.Function) {
		if r.IntN(2) == 0 { // sorted blocks have an algorithm of their own
			f.SortBlocks()
		}
		dom, reachable := f.Dominators(), reach(f.Entry(), nil)
		above := map[*ir.Block]int{}
		for _, a := range f.Blocks {
			without := reach(f.Entry(), a)
			for _, b := range f.Blocks {
				want := reachable[b] && !without[b]
				if dom.Dominates(a, b) != want {
					t.Fatalf("Dominates(%d, %d) is not %v", a.ID, b.ID, want)
				}
				if want && a != b {
					above[b]++
				}
			}
		}
		for _, b := range dom.Preorder[1:] {
			if parent := dom.Parent(b); dom.Depth(b) != above[b] || !dom.Dominates(parent, b) ||
				above[parent] != above[b]-1 {
				t.Fatalf("block %d has a wrong parent or depth", b.ID)
			}
		}
		if len(dom.Preorder) != len(reachable) {
			t.Fatalf("%d blocks in the tree, %d reachable", len(dom.Preorder), len(reachable))
		}
	})
}

func TestLoops(t *testing.T) {
	forRandomGraphs(func(_ *rand.Rand, _ *ir.Module, f *ir.Function) {
		dom := f.Dominators()
		nest, depths := f.FindLoops(dom), map[*ir.Block]int{}
		for _, header := range dom.Preorder {
			reachesLatch := func(b *ir.Block) bool {
				return slices.ContainsFunc(header.Preds, func(e ir.Edge) bool {
					return dom.Dominates(header, e.Block) && (b == header || reach(b, header)[e.Block])
				})
			}
			l := nest.Of(header)
			if isHeader := l != nil && l.Header == header; isHeader != reachesLatch(header) {
				t.Fatalf("block %d is a header: %v", header.ID, isHeader)
			} else if !isHeader {
				continue
			}
			for _, b := range dom.Preorder {
				if inside := nest.Contains(l, b); inside != reachesLatch(b) {
					t.Fatalf("block %d is in the loop of %d: %v", b.ID, header.ID, inside)
				} else if inside {
					depths[b]++
				}
			}
		}
		for _, b := range dom.Preorder {
			if nest.Depth(b) != depths[b] {
				t.Fatalf("block %d has depth %d, want %d", b.ID, nest.Depth(b), depths[b])
			}
		}
	})
}

func TestEditsKeepPhisWithTheirEdges(t *testing.T) {
	forRandomGraphs(func(r *rand.Rand, m *ir.Module, f *ir.Function) {
		// Each phi says which block it came from.
		origin := map[*ir.Block]*ir.Value{}
		for _, b := range f.Blocks {
			origin[b] = f.Int(ir.I32, int64(b.ID))
		}
		for _, b := range f.Blocks[1:] {
			phi := b.NewPhi(ir.I32)
			for _, e := range b.Preds {
				phi.AddArg(origin[e.Block])
			}
		}
		for _, b := range slices.Clone(f.Blocks) {
			if len(b.Succs) == 0 {
				continue
			}
			switch i := r.IntN(len(b.Succs)); r.IntN(4) {
			case 0:
				b.JumpTo(i)
			case 1:
				origin[b.SplitEdge(i)] = origin[b]
			case 2:
				to := f.Blocks[1]
				b.Redirect(i, to)
				to.First().AddArg(origin[b])
			}
		}
		reachable := reach(f.Entry(), nil)
		f.SortBlocks()
		f.Compact()
		if err := ir.Verify(m); err != nil || len(f.Blocks) != len(reachable) {
			t.Fatalf("%d blocks of %d are left; error %v", len(f.Blocks), len(reachable), err)
		}
		for _, b := range f.Blocks {
			for phi := range b.Phis() {
				for i, arg := range phi.Args() {
					if arg != origin[b.Pred(i)] {
						t.Fatalf("operand %d of the phi in block %d is from another edge", i, b.ID)
					}
				}
			}
		}
	})
}
