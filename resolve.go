package irwasm

import (
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// resolve finds the definition of every symbol, and makes internal all the IR that
// neither the exports nor the objects need. It also loads the definitions of needed.
func (c *compilation) resolve(needed []string) (l *link.Linker, err error) {
	err = c.steps(step{"resolve", func() error {
		config := c.linkConfig() // while all the globals are those of the inputs
		if err := wasm32.AddMainEntry(c.module); err != nil {
			return err
		}
		c.spareMemoryName(config.Exports)
		l = link.New(config)
		l.Reserve(unwind.RuntimeSymbols())
		symbols := symbolsOf(c.irName, c.module)
		for _, name := range needed {
			symbols.Symbols = append(symbols.Symbols, link.IRSymbol{Name: name, Flags: wasm.Undefined})
		}
		for _, object := range c.objects[:c.irAt] {
			l.AddObject(object)
		}
		l.AddIR(symbols)
		for _, object := range c.objects[c.irAt:] {
			l.AddObject(object)
		}
		if err := c.addLibraries(l); err != nil {
			return err
		}
		if err := l.Resolve(); err != nil {
			return c.explain(err)
		}
		return c.adopt(l, needed, config.Exports)
	}})
	return l, err
}

var linkGoals = [...]link.Goal{O0: link.AsItIs, O1: link.Speed, O2: link.Speed, Os: link.Size}

func (c *compilation) linkConfig() link.Config {
	everything := ^feature.Set(0)
	allowed, _ := everything.Apply(c.Features) // Options.Check has seen the list
	config := link.Config{
		Exports: slices.Clone(c.Exports), AllowUndefined: c.AllowUndefined, ImportMemory: c.ImportMemory,
		MaxMemory: c.MaxMemory, StackSize: c.StackSize, Strip: c.Strip, Debug: c.Debug,
		Forbidden: everything &^ allowed,
		Goal:      linkGoals[c.Level], Pool: c.pool,
	}
	if !c.NoEntry {
		config.Entry = "_start"
	}
	for _, g := range c.module.Globals {
		if c.ExportAll && isDefinedForLinker(g) {
			config.Exports = append(config.Exports, g.Name)
		}
	}
	return config
}

func isDefinedForLinker(g *ir.Global) bool {
	return !g.IsDeclaration() && !g.Linkage.IsLocal() && g.Linkage != ir.AvailableExternally
}

// symbolsOf describes a module to the linker. An unused declaration must load no archive member.
func symbolsOf(name string, m *ir.Module) *link.IR {
	used := make([]bool, len(m.Globals))
	for _, g := range m.Globals {
		g.References(func(target *ir.Global) { used[target.Index] = true })
	}
	for _, s := range slices.Concat(m.Constructors, m.Destructors) {
		used[s.Func.Index] = true
	}
	described, sections := &link.IR{Name: name, Source: m}, map[string]bool{}
	for _, g := range m.Globals {
		if g.Var != nil && g.Section != "" && !sections[g.Section] {
			described.Sections, sections[g.Section] = append(described.Sections, g.Section), true
		}
		symbol := link.IRSymbol{Name: g.Name}
		if g.Linkage.IsWeak() {
			symbol.Flags |= wasm.Weak
		}
		switch {
		case g.Linkage.IsLocal(), !isDefinedForLinker(g) && !used[g.Index] && !g.Retained:
			continue
		case !isDefinedForLinker(g):
			symbol.Flags |= wasm.Undefined
		case g.Comdat != nil:
			symbol.Comdat = g.Comdat.Name
		}
		described.Symbols = append(described.Symbols, symbol)
	}
	return described
}

// adopt brings the IR in line with what the linker has decided.
func (c *compilation) adopt(l *link.Linker, needed, exports []string) (err error) {
	if members := l.PulledIR(); len(members) > 0 {
		modules := []*ir.Module{c.module}
		for _, member := range members {
			modules = append(modules, member.Source.(*ir.Module))
		}
		if c.module, err = ir.Merge(modules); err != nil {
			return err
		}
	}
	if err := c.describe(l, exports); err != nil {
		return err
	}
	var lost []*ir.Global
	for _, g := range c.module.Globals {
		if !isDefinedForLinker(g) {
			if g.Comdat = nil; isLastCopy(g, l) {
				g.Linkage, g.Hidden = ir.Internal, false
			}
			continue
		}
		// A library's late members may call the program's own malloc or memcpy, but any copy of a template will do.
		switch r := l.Resolution(g.Name); {
		case r.External:
			lost = append(lost, g)
		case r.Referenced, r.InLibrary && !g.Linkage.IsDiscardable(), slices.Contains(needed, g.Name):
			g.Linkage, g.Comdat = ir.External, nil
		default:
			g.Linkage, g.Hidden, g.Comdat = ir.Internal, false, nil
		}
	}
	c.module.DropDefinitions(lost)
	c.provided = func(name string) bool {
		r := l.Resolution(name)
		return r.External || r.InLibrary
	}
	wasm32.AdaptCalls(c.module, func(name string) (*ir.Type, bool) { return signatureOf(l.Resolution(name)) }, c.warn)
	c.program = &unwind.Program{Exports: exports, ObjectsUse: l.ObjectsUse, ObjectsCatch: l.ObjectsUse(wasmgen.TagName)}
	return nil
}

// isLastCopy reports whether g is a body that is offered only for inlining, and that nothing else
// defines. It is kept, so that whether a program links does not depend on what is inlined.
func isLastCopy(g *ir.Global, l *link.Linker) bool {
	if g.Linkage != ir.AvailableExternally || g.Func == nil || g.Func.ImportModule != "" || g.Func.ImportName != "" {
		return false
	}
	r := l.Resolution(g.Name)
	return !r.External && !r.InLibrary
}

var irTypes = map[wasm.ValType]*ir.Type{wasm.I32: ir.I32, wasm.I64: ir.I64, wasm.F32: ir.F32, wasm.F64: ir.F64}

// signatureOf returns the type of a function that an object defines, if IR can spell it.
func signatureOf(r link.Resolution) (*ir.Type, bool) {
	if !r.External || r.Kind != wasm.FuncSymbol || len(r.Type.Results) > 1 {
		return nil, false
	}
	types := make([]*ir.Type, 0, len(r.Type.Params)+1)
	for _, t := range slices.Concat(r.Type.Params, r.Type.Results) {
		types = append(types, irTypes[t])
	}
	if types = append(types, ir.Void); slices.Contains(types, nil) {
		return nil, false
	}
	return ir.Func(types[len(r.Type.Params)], types[:len(r.Type.Params)], false), true
}
