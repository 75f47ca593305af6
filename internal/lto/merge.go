package lto

// Making one module of all the IR. Nothing is decided here: each symbol gets one global, which is
// its definition if that is IR and else the best of its declarations, and the others are replaced.

import (
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// Modules returns the IR that has been loaded, until [Table.Merge].
func (t *Table) Modules() (all []*ir.Module) {
	for _, f := range t.files {
		if f.module != nil {
			all = append(all, f.module)
		}
	}
	return all
}

// Merge returns all the IR as one module, after [Table.Resolve]. It has the triple and layout of the
// first input that states one, and the features of all. Local globals are renamed as needed. A declaration
// of another type than the definition leaves calls whose type differs from their callee's.
func (t *Table) Merge() (*ir.Module, error) {
	t.findLiveMembers()
	var (
		files    []*file
		features feature.Set
	)
	for i, f := range t.files {
		if f.module != nil {
			files, features = append(files, f), features|f.module.Features
			f.settle(ir.Place(i + 1))
		}
	}
	if len(files) == 0 {
		t.module = ir.NewModule(t.Sources)
		return t.module, nil
	}
	for _, f := range files {
		if m := f.module; (features &^ m.Features).Has(feature.SIMD128) && len(m.Definitions()) > 0 {
			wasm32.KeepVectorsAsLanes(m)
		}
		f.offerGlobals()
	}
	t.module = files[0].module
	for _, step := range []func(*file){(*file).declareLosers, (*file).replaceGlobals, t.take} {
		for _, f := range files {
			step(f)
		}
	}
	t.module.Features = features
	if len(files) == 1 {
		return t.module, nil
	}
	return t.module, ir.VerifyGlobals(t.module)
}

// dropsStructor reports whether a constructor or destructor goes with a definition that has lost.
func (f *file) dropsStructor(s ir.Structor) bool {
	return s.Key != nil && f.hasLost(s.Key) || s.Func.Linkage.IsLocal() && f.hasLost(s.Func)
}

// settle gives all of a module its place, and takes away what goes with the comdats that have lost.
// Their local members stay, in case something that is kept uses them.
func (f *file) settle(place ir.Place) {
	m := f.module
	for _, list := range []*[]ir.Structor{&m.Constructors, &m.Destructors} {
		*list = slices.DeleteFunc(*list, f.dropsStructor)
		for i := range *list {
			(*list)[i].Place = place
		}
	}
	for i := range m.Sections {
		m.Sections[i].Place = place
	}
	for _, g := range m.Globals {
		g.Place = place
		if g.Alias == nil && f.hasLost(g) {
			g.Comdat, g.Retained, g.NoStrip = nil, false, false
		}
	}
}

// merit says how well a global would stand for its symbol.
func (m *mention) merit() int {
	score := 0
	for _, good := range []bool{
		m.own == m.global,
		m.own.Linkage == ir.AvailableExternally,
		m.used,
		m.own.Func == nil || !m.own.Func.Attrs.Has(ir.NoPrototype),
	} {
		score <<= 1
		if good {
			score++
		}
	}
	return score
}

func (f *file) offerGlobals() {
	for i := range f.mentions {
		m := &f.mentions[i]
		m.symbol = m.bound()
		if m.own != nil && (m.merged == nil || m.merit() > m.merged.merit()) {
			m.merged = m
		}
	}
}

// declareLosers puts a declaration in the place of each definition that stands for a symbol although it has lost.
func (f *file) declareLosers() {
	f.replaced = map[*ir.Global]ir.Address{}
	for i := range f.mentions {
		if m := &f.mentions[i]; m.merged == m && m.own != m.global && m.own.DefinesSymbol() {
			lost := m.own
			m.own = declarationFor(f.module, lost)
			f.replaced[lost] = ir.Address{Global: m.own}
		}
	}
}

// replaceGlobals makes the code and data of f refer to the global that stands for each symbol.
func (f *file) replaceGlobals() {
	module, targets := f.module, f.replaced
	for _, m := range f.mentions {
		if m.own != nil && m.own != m.merged.own {
			targets[m.own] = ir.Address{Global: m.merged.own}
			absorb(m.merged.own, m.own)
		}
	}
	if len(targets) == 0 {
		return
	}
	keyHasLost := func(s ir.Structor) bool { return targets[s.Key].Global != nil && s.Key.DefinesSymbol() }
	module.Constructors = slices.DeleteFunc(module.Constructors, keyHasLost)
	module.Destructors = slices.DeleteFunc(module.Destructors, keyHasLost)
	// An alias stays with its own file's definition, even if that has lost its name.
	aliases, aliased := map[*ir.Global]ir.Address{}, map[*ir.Global]bool{}
	for _, g := range module.Globals {
		if g.Alias != nil && !g.Alias.Global.IsDeclaration() {
			aliases[g] = *g.Alias
		}
	}
	module.Redirect(targets)
	for alias, at := range aliases {
		*alias.Alias = at
		if targets[alias].Global == nil {
			aliased[at.Global] = true
		}
	}
	module.RemoveGlobals(func(g *ir.Global) bool {
		switch {
		case targets[g].Global == nil:
			return false
		case aliased[g]:
			g.Linkage, g.Hidden, g.Comdat = ir.Internal, false, nil
			if g.Func != nil {
				g.Func.ExportName = ""
			}
			return false
		case g.Func != nil:
			g.Func.DropBody()
		}
		return true
	})
}

// declarationFor gives the name of a definition that has lost to a new declaration.
func declarationFor(m *ir.Module, lost *ir.Global) (g *ir.Global) {
	name, like := lost.Name, lost
	if lost.Alias != nil {
		like = lost.Alias.Global
	}
	if m.Rename(lost, name+".own"); like.Func != nil {
		f := m.NewFunction(name, like.Func.Sig)
		g, f.Attrs, f.Conv = &f.Global, like.Func.Attrs, like.Func.Conv
	} else {
		g = &m.NewVariable(name, 0, 0).Global
		g.Var.Cell = like.Var.Cell
	}
	g.Pos, g.Place = lost.Pos, lost.Place
	if lost.Linkage.IsWeak() {
		g.Linkage = ir.ExternWeak
	}
	return g
}

// absorb gives g what the global that it replaces said of their symbol.
func absorb(g, other *ir.Global) {
	g.Hidden, g.UnnamedAddr = g.Hidden || other.Hidden, g.UnnamedAddr && other.UnnamedAddr
	if other.IsDeclaration() {
		g.Retained, g.NoStrip = g.Retained || other.Retained, g.NoStrip || other.NoStrip
	}
	if g.Var != nil && other.Var != nil && g.IsDeclaration() {
		g.Var.Constant = g.Var.Constant && other.Var.Constant
	}
	// The symbol must stay defined if any input insists on that.
	if g.DefinesSymbol() && g.Linkage.IsDiscardable() && other.DefinesSymbol() && !other.Linkage.IsDiscardable() {
		g.Linkage += ir.Weak - ir.LinkOnce // or from LinkOnceODR to WeakODR
	}
}

// take moves all of a file into the merged module, which starts as the first file's own.
func (t *Table) take(f *file) {
	to, from, names := t.module, f.module, map[*ir.Global]*symbol{}
	for i := range f.mentions {
		if m := &f.mentions[i]; m.merged == m {
			t.describe(m)
			if m.ImportName != "" {
				names[m.own] = m.symbol
			}
		}
	}
	for _, g := range from.Globals {
		name := g.Name
		if g.Linkage.IsLocal() || names[g] != nil {
			name = t.freeName(g, names[g])
		}
		if from != to {
			g.Name = name
			to.Add(g)
		} else if name != g.Name {
			to.Rename(g, name)
		}
	}
	if from == to {
		return
	}
	if to.SourceName == "" {
		to.SourceName = from.SourceName
	}
	if to.Triple == "" {
		to.Triple, to.Layout = from.Triple, from.Layout
	}
	to.References = to.References || from.References
	to.OneThread, to.SharedMemory = to.OneThread || from.OneThread, to.SharedMemory || from.SharedMemory
	to.Constructors = append(to.Constructors, from.Constructors...)
	to.Destructors = append(to.Destructors, from.Destructors...)
	to.Sections = append(to.Sections, from.Sections...)
	if to.TypeNames == nil {
		to.TypeNames = map[*ir.Type]string{}
	}
	for typ, name := range from.TypeNames {
		if to.TypeNames[typ] == "" {
			to.TypeNames[typ] = name
		}
	}
}

// describe makes the global that stands for a symbol say what the table knows of it.
func (t *Table) describe(m *mention) {
	g := m.own
	// Generated code shares the declaration, and its call must load the definition.
	isThere := m.rank != undefined || m.ImportName != "" || m.called && t.memberFor(m.symbol) != nil
	switch {
	case t.Links && !isThere && m.weaklyUsed && g.IsDeclaration():
		// The optimizer must not answer that it is there. If it is required, the linker will say so.
		g.Linkage = ir.ExternWeak
	case g.Linkage == ir.ExternWeak && (isThere || m.Required):
		g.Linkage = ir.External
	}
	if g.Linkage == ir.Common {
		g.Var.Align = ir.Align(m.align)
	}
	switch f := g.Func; {
	case f == nil:
	case m.ImportName != "":
		if !f.AsksForImport() {
			f.ImportModule, f.ImportName = m.ImportModule, m.ImportName
		}
	case m.rank != undefined, m.called:
		f.ImportModule, f.ImportName = "", ""
	}
}

// freeName returns a name for a local global, or for an import, that means nothing else to the IR or to
// generated code. So a static function named fmod is not taken for the one that frem calls.
func (t *Table) freeName(g *ir.Global, imported *symbol) string {
	name := g.Name
	for n := len(t.module.Globals); ; n++ {
		sym, holder := t.lookUp(name), t.module.Lookup(name)
		if (sym.merged == nil && !sym.called || sym.bound() == imported) && (holder == nil || holder == g) {
			break
		}
		name = g.Name + "." + strconv.Itoa(n)
	}
	if imported != nil && name != g.Name {
		g.Func.ImportName = imported.ImportName
	}
	return name
}

// Internalize makes internal each definition of the merged IR that nothing outside it can name.
// The others are final too, since no definition can take their place any more.
func (t *Table) Internalize() {
	for _, g := range t.module.Globals {
		sym := t.lookUp(g.Name)
		g.Comdat = nil
		switch {
		case g.DefinesSymbol() && t.referent(g.Name) != g.Name:
			g.Linkage = ir.Weak
		case g.DefinesSymbol() && sym.exposed:
			g.Linkage = ir.External
		case g.DefinesSymbol(), t.isLastCopy(g):
			g.Linkage, g.Hidden = ir.Internal, false
		}
	}
}

// isLastCopy reports whether g is a body that is offered only for inlining, and that nothing else
// defines. It is kept, so that whether a program links does not depend on what is inlined.
func (t *Table) isLastCopy(g *ir.Global) bool {
	return g.Linkage == ir.AvailableExternally && g.Func != nil && !g.Func.AsksForImport() &&
		t.eventual(g.Name).rank == undefined
}
