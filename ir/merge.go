package ir

import (
	"errors"
	"slices"
)

// Merge links modules into one, by LLVM's rules, and uses them up. They share one [Sources].
//
// Of several comdats of one name the first is kept, unless the largest is asked for.
// Then each external name goes to its strongest global, and to the first of equals.
// Local globals are renamed as needed. A declaration of another type than the
// definition leaves calls whose type differs from their callee's.
// The result has the target of the first module that states one.
func Merge(modules []*Module) (*Module, error) {
	if len(modules) == 0 {
		return nil, errors.New("no module to merge")
	}
	if len(modules) == 1 {
		return modules[0], nil
	}
	out := NewModule(modules[0].Sources)
	discardComdats(modules)
	winners := map[string]*Global{}
	for _, m := range modules {
		for _, g := range m.Globals {
			if g.Linkage.IsLocal() {
				continue
			}
			old := winners[g.Name]
			if old != nil && old.strength() == strongDefinition && g.strength() == strongDefinition {
				first := out.Sources.Errorf(old.Pos, "the first definition")
				return nil, out.Sources.Errorf(g.Pos, "@%s is defined twice; see %v", g.Name, first)
			}
			if old == nil || g.beats(old) {
				winners[g.Name] = g
			}
		}
	}
	targets := map[*Global]Address{}
	for _, m := range modules {
		for _, g := range m.Globals {
			if winner := winners[g.Name]; !g.Linkage.IsLocal() && winner != g {
				targets[g] = Address{Global: winner}
			}
		}
		out.takeProperties(m, targets)
	}
	out.takeGlobals(modules, winners, targets)
	out.Redirect(targets)
	return out, VerifyGlobals(out)
}

// The strengths of globals that compete for a name.
const (
	weakReference = iota
	reference
	copyOfDefinition
	discardableDefinition
	weakDefinition
	commonDefinition
	strongDefinition
)

func (g *Global) strength() int {
	switch {
	case g.Linkage == ExternWeak:
		return weakReference
	case g.IsDeclaration():
		return reference
	case g.Linkage == AvailableExternally:
		return copyOfDefinition
	case g.Linkage == LinkOnce || g.Linkage == LinkOnceODR:
		return discardableDefinition
	case g.Linkage == Common:
		return commonDefinition
	case g.Linkage.IsWeak():
		return weakDefinition
	}
	return strongDefinition
}

func (g *Global) beats(old *Global) bool {
	if g.Linkage == Common && old.Linkage == Common {
		return g.Var.Size > old.Var.Size
	}
	if g.Func != nil && old.Func != nil && g.strength() == reference && old.strength() == reference {
		return old.Func.Attrs.Has(NoPrototype) && !g.Func.Attrs.Has(NoPrototype)
	}
	return g.strength() > old.strength()
}

// absorb gives g what the global that it replaces said of their symbol.
func (g *Global) absorb(loser *Global) {
	g.Hidden, g.Retained, g.NoStrip = g.Hidden || loser.Hidden, g.Retained || loser.Retained, g.NoStrip || loser.NoStrip
	g.UnnamedAddr = g.UnnamedAddr && loser.UnnamedAddr
	if g.Var != nil && loser.Var != nil {
		if g.Linkage == Common && loser.Linkage == Common {
			g.Var.Align = max(g.Var.Align, loser.Var.Align)
		}
		if g.IsDeclaration() {
			g.Var.Constant = g.Var.Constant && loser.Var.Constant
		}
	}
	if f, other := g.Func, loser.Func; f != nil && other != nil {
		if f.ExportName == "" {
			f.ExportName = other.ExportName
		}
		if !f.IsDefined() && f.ImportModule == "" && f.ImportName == "" {
			f.ImportModule, f.ImportName = other.ImportModule, other.ImportName
		}
	}
}

// discardComdats turns the members of each comdat that loses into declarations.
// A local member stays, outside any comdat, in case something that is kept uses it.
func discardComdats(modules []*Module) {
	sizes, kept := map[*Comdat]int64{}, map[string]*Comdat{}
	for _, m := range modules {
		for _, g := range m.Globals {
			if g.Comdat != nil && g.Var != nil && g.Name == g.Comdat.Name {
				sizes[g.Comdat] = g.Var.Size
			}
		}
		for _, g := range m.Globals {
			c := g.Comdat
			if c == nil {
				continue
			}
			// A comdat that is named after a local global is its module's own.
			if key := m.Lookup(c.Name); c.Selection == "nodeduplicate" || c.Selection == "noduplicates" ||
				key != nil && key.Linkage.IsLocal() {
				g.Comdat = nil
			} else if old := kept[c.Name]; old == nil || c.Selection == "largest" && sizes[c] > sizes[old] {
				kept[c.Name] = c
			}
		}
	}
	for _, m := range modules {
		m.discard(func(g *Global) bool { return g.Comdat != nil && kept[g.Comdat.Name] != g.Comdat })
	}
}

func (m *Module) discard(lost func(*Global) bool) {
	lostStructor := func(s Structor) bool { return s.Key != nil && lost(s.Key) }
	m.Constructors, m.Destructors = slices.DeleteFunc(m.Constructors, lostStructor),
		slices.DeleteFunc(m.Destructors, lostStructor)
	for _, g := range m.Globals {
		// An alias belongs to the comdat of what it names. As a weak one it yields to its twin.
		if g.Alias != nil && !g.Linkage.IsLocal() && lost(g.Alias.Global) {
			g.Linkage = LinkOnceODR
		}
	}
	for _, g := range m.Globals {
		if !lost(g) {
			continue
		}
		if g.Comdat = nil; g.Linkage.IsLocal() {
			g.Retained = false
			continue
		}
		if g.Linkage = External; g.Func != nil {
			g.Func.DropBody()
		} else if g.Var != nil {
			g.Var.Init = nil
		}
	}
}

// takeProperties appends all of from but its globals, of which those in targets are replaced.
func (m *Module) takeProperties(from *Module, targets map[*Global]Address) {
	if m.SourceName == "" {
		m.SourceName = from.SourceName
	}
	if m.Triple == "" {
		m.Triple, m.Layout = from.Triple, from.Layout
	}
	replaced := func(s Structor) bool { return targets[s.Key].Global != nil }
	m.Constructors = append(m.Constructors, slices.DeleteFunc(from.Constructors, replaced)...)
	m.Destructors = append(m.Destructors, slices.DeleteFunc(from.Destructors, replaced)...)
	m.Sections = append(m.Sections, from.Sections...)
	if m.TypeNames == nil {
		m.TypeNames = map[*Type]string{}
	}
	for t, name := range from.TypeNames {
		if m.TypeNames[t] == "" {
			m.TypeNames[t] = name
		}
	}
}

func (m *Module) takeGlobals(modules []*Module, winners map[string]*Global, targets map[*Global]Address) {
	for name, g := range winners { // so that no local global takes the name first
		m.byName[name] = g
	}
	for _, from := range modules {
		for _, g := range from.Globals {
			if winner := targets[g].Global; winner != nil {
				winner.absorb(g)
				continue
			}
			if m.byName[g.Name] == g {
				delete(m.byName, g.Name)
			}
			m.Add(g)
		}
	}
}
