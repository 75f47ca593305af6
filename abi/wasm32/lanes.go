package wasm32

import "github.com/irwasm/irwasm/ir"

// KeepVectorsAsLanes marks the functions and calls of a module without SIMD, so that
// they pass vectors as before once it is merged into one that has it.
func KeepVectorsAsLanes(m *ir.Module) {
	both, marked := newClassifiers(basicC(true), m.Layout), map[*ir.Attrs]*ir.Attrs{}
	mark := func(attrs *ir.Attrs) *ir.Attrs {
		if marked[attrs] == nil {
			marked[attrs] = attrs.Clone(0)
			marked[attrs].Func |= ir.VectorsAsLanes
		}
		return marked[attrs]
	}
	for _, g := range m.Globals {
		if g.Func == nil {
			continue
		}
		g.Func.Attrs = mark(g.Func.Attrs)
		for _, b := range g.Func.Blocks {
			for v := range b.Values() {
				if !v.IsCall() {
					continue
				}
				t := ir.Func(v.Type, argTypes(v), false)
				if both.own.classify(t, false).lowered != both.lanes.classify(t, false).lowered {
					editSite(v, func(site *ir.CallSite) { site.Attrs = mark(site.Attrs) })
				}
			}
		}
	}
}
