package opt

import (
	"sync/atomic"

	"github.com/irwasm/irwasm/ir"
)

// What the module does with a variable, beside ir.Reads and ir.Writes.
const (
	variableEscapes = uint32(ir.Writes) << (iota + 1)
	variablePassed  // to a call that does not capture it
)

// optimizeGlobals looks at all the uses of each internal variable. One that is
// never written becomes constant, one that is never read loses its stores, and
// one whose address goes nowhere is known not to alias any pointer from elsewhere.
func optimizeGlobals(o *optimizer) error {
	uses := make([]atomic.Uint32, len(o.m.Globals))
	for _, g := range o.m.Globals {
		if g.Func == nil {
			g.References(func(target *ir.Global) { uses[target.Index].Or(variableEscapes) })
		}
	}
	functions := o.m.Definitions()
	if err := o.each(functions, "globals", func(c *body) bool {
		recordVariableUses(c.f, uses)
		return false
	}); err != nil {
		return err
	}
	o.unaddressed = map[*ir.Global]bool{}
	constant, unread := map[*ir.Global]bool{}, map[*ir.Global]bool{}
	for _, g := range o.m.Globals {
		use := uses[g.Index].Load()
		if !isPrivateVariable(g) || use&variableEscapes != 0 {
			continue
		}
		switch {
		case ir.Access(use)&ir.Writes == 0:
			g.Var.Constant, constant[g] = true, true
		case ir.Access(use)&ir.Reads == 0:
			unread[g] = true
		}
		o.unaddressed[g] = use&variablePassed == 0
	}
	return o.each(functions, "globals", func(c *body) (changed bool) {
		stores := false
		for address := range c.f.Addresses() {
			changed, stores = changed || constant[address.Global()], stores || unread[address.Global()]
		}
		return stores && removeStoresTo(c.f, unread) || changed
	})
}

func isPrivateVariable(g *ir.Global) bool {
	return g.Var != nil && g.Linkage.IsLocal() && !g.Var.Constant && !g.Var.Volatile && !g.IsCell() &&
		!isReachedFromOutside(g)
}

func recordVariableUses(f *ir.Function, uses []atomic.Uint32) {
	passed := false
	walker := useWalker{visit: func(u *ir.Use) bool {
		passed = passed || u.User().IsCall()
		return true
	}}
	for address := range f.Addresses() {
		if g := address.Global(); isPrivateVariable(g) {
			passed = false
			use := walker.walk(address)
			summary := uint32(use.access)
			if use.escapes || use.returned {
				summary |= variableEscapes
			}
			if passed {
				summary |= variablePassed
			}
			uses[g.Index].Or(summary)
		}
	}
}

func removeStoresTo(f *ir.Function, unread map[*ir.Global]bool) (changed bool) {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if (v.Op == ir.OpStore || isMemIntrinsic(v)) && unread[rootOf(f, v.Arg(0)).Global()] {
				f.Trail.DoubtObject(rootOf(f, v.Arg(0)))
				v.Remove()
				changed = true
			}
		}
	}
	return changed
}
