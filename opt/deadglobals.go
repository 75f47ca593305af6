package opt

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// removeDeadGlobals makes references to an alias refer to its target, and removes
// the globals that nothing outside the module can reach. It is linear.
func removeDeadGlobals(o *optimizer) error {
	if removeUnreached(o.m) {
		resolveAliases(o.m)
		removeUnreached(o.m)
	}
	return nil
}

// removeUnreached reports whether anything that is left refers to an alias.
func removeUnreached(m *ir.Module) (usesAlias bool) {
	live := make([]bool, len(m.Globals))
	groups := map[*ir.Comdat][]*ir.Global{}
	work := make([]*ir.Global, 0, len(m.Globals))
	mark := func(g *ir.Global) {
		usesAlias = usesAlias || g != nil && g.Alias != nil
		if g != nil && !live[g.Index] {
			live[g.Index], work = true, append(work, g)
		}
	}
	for _, g := range m.Globals {
		if g.Comdat != nil {
			groups[g.Comdat] = append(groups[g.Comdat], g)
		}
		if isReachedFromOutside(g) {
			mark(g)
		}
	}
	usesAlias = false // being seen from outside is no reference
	for _, list := range [][]ir.Structor{m.Constructors, m.Destructors} {
		for _, s := range list {
			mark(s.Func)
			mark(s.Key)
		}
	}
	for len(work) > 0 {
		g := slicex.Pop(&work)
		g.References(mark)
		for _, member := range groups[g.Comdat] {
			mark(member)
		}
		delete(groups, g.Comdat)
	}
	m.RemoveGlobals(func(g *ir.Global) bool {
		if !live[g.Index] && g.Func != nil {
			g.Func.RecycleBody()
		}
		return !live[g.Index]
	})
	return usesAlias
}

// isReachedFromOutside reports whether something other than the module's own code may use g.
// Data in a named section can be found through the linker's __start_ symbols.
func isReachedFromOutside(g *ir.Global) bool {
	if g.IsDeclaration() {
		return g.Retained
	}
	return g.Retained || !g.Linkage.IsDiscardable() || g.Func != nil && g.Func.ExportName != "" ||
		g.Var != nil && g.Section != ""
}

func resolveAliases(m *ir.Module) {
	const longestChain = 64
	isFixed := func(g *ir.Global) bool { return !g.Linkage.IsInterposable() }
	targets := map[*ir.Global]ir.Address{}
	for _, g := range m.Globals {
		to := ir.Address{Global: g}
		for n := 0; n < longestChain && to.Global.Alias != nil && isFixed(to.Global) &&
			isFixed(to.Global.Alias.Global); n++ {
			to = ir.Address{Global: to.Global.Alias.Global, Offset: to.Offset + to.Global.Alias.Offset}
		}
		if to.Global != g {
			targets[g] = to
		}
	}
	m.Redirect(targets)
}

// dropInlineOnlyBodies makes declarations of the available_externally functions, once inlining is over.
func dropInlineOnlyBodies(o *optimizer) error {
	for _, f := range o.m.Definitions() {
		if f.Linkage == ir.AvailableExternally {
			f.DropBody()
			f.Linkage, f.Comdat = ir.External, nil
		}
	}
	return nil
}
