package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// PromoteReferences makes SSA values of the references that are in allocas, as every level must, and refuses
// any other that is in memory. A volatile one must keep its value across a longjmp, so it stays
// unless edgesExplicit says that each way that one can take is an edge.
//
//	%slot = alloca; store %r, %slot; use(load %slot)   =>   use(%r)
func PromoteReferences(m *ir.Module, cfg Config, edgesExplicit bool) (err error) {
	o := &optimizer{Config: cfg, m: m}
	for _, f := range m.Definitions() {
		f.SortBlocks()
		slots, stray := referenceSlots(f)
		if stray != nil {
			return m.Sources.Errorf(max(stray.Pos, f.Pos), "%s (in @%s)", ir.RefInMemory, f.Name)
		}
		if !edgesExplicit {
			slots = slices.DeleteFunc(slots, func(slot *ir.Value) bool {
				return slices.ContainsFunc(slot.AppendUsers(nil), isVolatile)
			})
		}
		o.withBody(f, func(c *body) { c.promote(slots) })
	}
	return nil
}

// referenceSlots returns the allocas that hold references, or else an instruction that has one in other memory.
func referenceSlots(f *ir.Function) (slots []*ir.Value, stray *ir.Value) {
	seen := map[*ir.Value]bool{}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Op == ir.OpVAArg && v.Type.IsRef() || v.IsCall() && passesVariadicReference(v.Call()) {
				return nil, v
			}
			t := accessedType(v)
			if t == nil || !t.IsRef() || seen[v.Arg(0)] {
				continue
			}
			slot := v.Arg(0)
			if slot.Op != ir.OpAlloca || slot.NumArgs() > 0 {
				return nil, v
			}
			for u := range slot.Uses() {
				if user := u.User(); !isLifetimeMarker(user) && (u.Index() != 0 || accessedType(user) != t) {
					return nil, user
				}
			}
			slots, seen[slot] = append(slots, slot), true
		}
	}
	return slots, nil
}

func passesVariadicReference(c ir.Call) bool {
	for i := len(c.Sig.Params()); i < c.NumArgs(); i++ {
		if c.Arg(i).Type.IsRef() {
			return true
		}
	}
	return false
}
