package pipeline

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// ownForcedBodies stands in for the inliner where there is none. C lets a function that is always inlined have
// no definition elsewhere, unless its address is taken. So the module keeps a copy of each for itself.
func ownForcedBodies(m *ir.Module) {
	forced := slices.DeleteFunc(m.Definitions(), func(f *ir.Function) bool {
		return f.Linkage != ir.AvailableExternally || !f.Attrs.Has(ir.AlwaysInline)
	})
	if len(forced) == 0 {
		return
	}
	taken := make([]bool, len(m.Globals))
	for _, g := range m.Globals {
		if g.Func == nil {
			g.References(func(target *ir.Global) { taken[target.Index] = true })
			continue
		}
		for address := range g.Func.Addresses() {
			for u := range address.Uses() {
				if !u.User().IsCall() || u.Index() != 0 {
					taken[address.Global().Index] = true
				}
			}
		}
	}
	for _, f := range forced {
		if !taken[f.Index] {
			m.Rename(&f.Global, f.Name+".inline")
			f.Linkage, f.Comdat = ir.Internal, nil
		}
	}
}
