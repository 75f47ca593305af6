package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// findStringLengths lets a loop that only looks for the end of a string start there. The library
// looks at a word at a time. The pass is on the module since it may declare strlen, and is linear.
//
//	while (*p) p++;   =>   p += strlen(p);
func findStringLengths(o *optimizer) error {
	if o.library == nil {
		return nil
	}
	searches := func(b *ir.Block) bool { return zeroSearch(b) != nil }
	for _, f := range o.m.Definitions() {
		if !o.keepsSmall(f) && f.Name != "strlen" && slices.ContainsFunc(f.Blocks, searches) {
			o.withBody(f, replaceSearches)
			o.touch(f)
		}
	}
	return nil
}

// zeroSearch returns the load of a byte, if b repeats itself until that is zero and has no effects.
func zeroSearch(b *ir.Block) *ir.Value {
	if b.Last().Op != ir.OpCondBr || b.Succ(0) != b && b.Succ(1) != b {
		return nil
	}
	test := b.Last().Arg(0)
	load, c := withConst(test, ir.OpICmp)
	if load == nil || c != 0 || load.Op != ir.OpLoad || load.Type != ir.I8 || load.Block != b ||
		predicateIf(test, b.Succ(0) == b) != ir.NE {
		return nil
	}
	for v := b.First(); v != b.Last(); v = v.Next() {
		if v.HasEffect() {
			return nil
		}
	}
	return load
}

func replaceSearches(c *body) {
	for s := range c.loopNest().simpleLoops() {
		load := zeroSearch(s.Header)
		if load == nil || s.latch != s.Header {
			continue
		}
		p, ok := s.progressionOf(load.Arg(0))
		form, carried := s.closedForm(), s.carriedFor(s.results())
		if !ok || !form.hasAll(carried) || p.stride() != 1 || c.standard("strlen") == nil {
			continue
		}
		at := ir.Before(s.pre.Last())
		form.skip(carried, at.CallFunc(c.standard("strlen"), s.first(&at, load.Arg(0))))
		s.leaveAtOnce()
	}
}
