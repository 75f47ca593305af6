package refine

import "github.com/irwasm/irwasm/ir"

// A fingerprint is a hash of a module. Module passes do not say whether they changed anything, and most do not.
type fingerprint uint64

// changes takes the fingerprint of m, and reports whether it differs from the one before.
func (p *fingerprint) changes(m *ir.Module) bool {
	var h uint64
	mix := func(words ...uint64) {
		for _, word := range words {
			h = (h ^ h>>31 + word) * 0x9e3779b97f4a7c15
		}
	}
	for _, g := range m.Globals {
		if g.Var != nil && g.Var.Constant {
			mix(uint64(g.Index))
		} else if g.Func != nil {
			mix(uint64(g.Func.Attrs.Func), uint64(g.Func.Attrs.Result.Set), g.Func.Sig.Hash())
			for _, param := range g.Func.Attrs.Params {
				mix(uint64(param.Set))
			}
			for _, b := range g.Func.Blocks {
				for _, e := range b.Succs {
					mix(uint64(e.Block.ID))
				}
				for v := range b.Values() {
					mix(uint64(v.Op)<<48|uint64(v.Align)<<40|uint64(v.Pred)<<32|uint64(v.Flags), v.Imm)
					for _, x := range v.Args() {
						mix(uint64(x.ID))
					}
				}
			}
		}
	}
	old := *p
	*p = fingerprint(h)
	return *p != old
}
