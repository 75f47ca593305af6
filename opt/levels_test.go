package opt

import (
	"slices"
	"testing"
)

func TestRoundsAreWellFormed(t *testing.T) {
	for level, rounds := range levels {
		for i, r := range rounds {
			for _, id := range r.passes {
				p, first := passes[id], passes[r.passes[0]]
				if (p.onModule == nil) != (first.onModule == nil) {
					t.Errorf("level %d, round %d: %s and %s work on different things", level, i, first.name, p.name)
				}
				if p.consultsCallees && !r.bottomUp {
					t.Errorf("level %d, round %d: %s needs its callees done first", level, i, p.name)
				}
			}
		}
	}
}

// The first run of one pass comes before that of the other.
func TestOrderOfPasses(t *testing.T) {
	var order []passID
	for _, r := range levels[O2] {
		order = append(order, r.passes...)
	}
	for id, p := range passes {
		if !slices.Contains(order, passID(id)) {
			t.Errorf("no round runs %s", p.name)
		}
	}
	for reason, rule := range map[string][2]passID{
		"calls of the library fold only once it is known":     {passLibrary, passSimplify},
		"only a call of the callee's own type is inlined":     {passMatchCalls, passInline},
		"a body that is only for inlining must get its turn":  {passInline, passDropInlineOnly},
		"inlining loses noalias":                              {passHoistEarly, passInlineOnce},
		"a parameter is promoted by what was inferred of it":  {passInfer, passPromoteArgs},
		"only a loop that is tested at its bottom is counted": {passRotate, passUnroll},
		"a partly unrolled loop is no longer an idiom":        {passLoopIdioms, passUnrollPartly},
		"stepped pointers hide an array's stride":             {passUnrollPartly, passReduceStrength},
	} {
		if slices.Index(order, rule[0]) > slices.Index(order, rule[1]) {
			t.Errorf("%s must come before %s: %s", passes[rule[0]].name, passes[rule[1]].name, reason)
		}
	}
}
