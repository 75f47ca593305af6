package opt

// What the cfg pass and the rules do to a switch.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// setCases gives a switch other cases and another default, both in terms of its
// present successors, and drops the edges and cases that are no longer needed.
func setCases(v *ir.Value, cases []ir.Case, otherwise int) {
	kept, index := []int{otherwise}, make([]int, len(v.Block.Succs))
	renumbered := make([]ir.Case, 0, len(cases))
	for _, c := range cases {
		if c.Succ == otherwise {
			continue
		}
		if index[c.Succ] == 0 {
			index[c.Succ], kept = len(kept), append(kept, c.Succ)
		}
		renumbered = append(renumbered, ir.Case{Value: c.Value, Succ: index[c.Succ]})
	}
	v.Block.KeepSuccs(kept...)
	v.Aux = renumbered
}

// tidySwitch merges the edges of a switch that are alike, and makes a branch of one that needs no table.
func tidySwitch(b *ir.Block) bool {
	v := b.Last()
	cases, changed := v.Cases(), false
	// same[i] is the first edge that is like edge i. Edges to dead ends are like any other.
	same, latest := make([]int, len(b.Succs)), make(map[*ir.Block]int, len(b.Succs))
	for i, e := range b.Succs {
		if first, seen := latest[e.Block]; seen && sameEdge(b.Succs[first], e) {
			same[i], changed = first, true
		} else if same[i], latest[e.Block] = i, i; i > 0 && isDeadEnd(e.Block) {
			same[i], changed = 0, true
		}
	}
	if changed || isDeadEnd(b.Succ(0)) && len(cases) > 0 {
		cases = slices.Clone(cases)
		for i := range cases {
			cases[i].Succ = same[cases[i].Succ]
		}
		otherwise := 0
		if isDeadEnd(b.Succ(0)) {
			if cases = slices.DeleteFunc(cases, func(c ir.Case) bool { return c.Succ == 0 }); len(cases) > 0 {
				otherwise = cases[len(cases)-1].Succ
			}
		}
		setCases(v, cases, otherwise)
		return true
	}
	switch {
	case len(cases) == 0 || len(b.Succs) == 1:
		b.JumpTo(0)
	case len(b.Succs) == 2 && cases[0].Succ == 1 && isOneRun(cases) && uint64(len(cases)) <= v.Arg(0).Type.Mask():
		at := ir.Before(v)
		at.Emit(ir.OpCondBr, ir.Void, testArc(&at, v.Arg(0), arc{cases[0].Value, cases[len(cases)-1].Value}))
		v.Remove()
		b.KeepSuccs(1, 0)
	default:
		return false
	}
	return true
}

// isOneRun reports whether the cases are consecutive and share their target.
func isOneRun(cases []ir.Case) bool {
	for i, c := range cases {
		if c != (ir.Case{Value: cases[0].Value + uint64(i), Succ: cases[0].Succ}) {
			return false
		}
	}
	return true
}

// longestSplitSwitch is the number of cases up to which comparisons beat a table. They can become selects.
const longestSplitSwitch = 3

// splitSwitch makes a branch of each case of a short switch, once that is no longer wanted whole.
// One on a three-way comparison never is: each of its tests is a plain comparison.
func splitSwitch(c *body, b *ir.Block) bool {
	v := b.Last()
	x, cases := v.Arg(0), v.Cases()
	if len(cases) > longestSplitSwitch || len(cases) == longestSplitSwitch && len(b.Succs) == 2 || // a bit test
		!c.late && x.Op != ir.OpSCmp && x.Op != ir.OpUCmp {
		return false
	}
	for range cases {
		rest, first := ir.SplitBefore(v), v.Cases()[0]
		at := ir.AtEnd(b)
		at.Pos = v.Pos
		at.Emit(ir.OpCondBr, ir.Void, at.ICmp(ir.EQ, x, c.f.Const(x.Type, first.Value)))
		copyEdge(b, rest.Succs[first.Succ], unchanged)
		b.AddEdge(rest)
		setCases(v, v.Cases()[1:], 0)
		b = rest
	}
	b.JumpTo(0)
	return true
}
