package pipeline

// The stages from the inputs to one module of IR.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/internal/lower/instrument"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// resolve gives the symbol table the inputs in their order, and then the libraries that the options imply.
func (c *compilation) resolve() error {
	var modules []*ir.Module
	for _, u := range c.units {
		if u.module != nil {
			modules = append(modules, u.module)
		}
	}
	config := lto.Config{Pool: c.pool, Sources: c.sources}
	if c.job&code != 0 {
		config.MayCall = c.mayCall
	}
	if c.job == Module {
		config.Exports, config.AllowUndefined = c.chooseExports(modules), c.AllowUndefined
		if !c.NoEntry {
			config.Entry = cmp.Or(c.Linker.Entry, bindings.CommandEntry)
		}
		config.OptionalExports, config.Needed = c.Linker.OptionalExports, c.Linker.Needed
		config.Wrap, config.AllowDuplicates = c.Linker.Wrap, c.Linker.AllowDuplicates
	}
	if c.job&(Module|Object) != 0 {
		config.Preferred = unwind.AddNothrowForms(modules)
		if err := wasm32.AddMainEntry(c.withoutLosingMain(modules)...); err != nil {
			return err
		}
	}
	config.Links = c.job == Module
	c.symbols = lto.New(config)
	if c.job == Module {
		return c.resolveWithLibraries()
	}
	if err := c.addUnits(c.units...); err != nil {
		return err
	}
	return c.symbols.Resolve()
}

func (c *compilation) addUnits(units ...unit) error {
	for _, u := range units {
		switch {
		case u.module != nil:
			c.symbols.AddIR(u.name, u.module)
		case u.object != nil:
			c.symbols.AddObject(u.object)
		case u.archive != nil && u.whole:
			c.symbols.AddMembers(u.archive)
		case u.archive != nil:
			if err := c.addLongDoubleIO(u.name); err != nil {
				return err
			}
			c.symbols.AddArchive(u.archive, c.withheld(u.name)...)
		}
	}
	return nil
}

// withoutLosingMain leaves out the modules whose main is weak, if that of an object is not.
func (c *compilation) withoutLosingMain(modules []*ir.Module) []*ir.Module {
	isStrongMain := func(s wasm.Symbol) bool {
		return link.IsMain(s.Name) && !s.Is(wasm.Undefined|wasm.Weak|wasm.Local)
	}
	return slices.DeleteFunc(slices.Clone(modules), func(m *ir.Module) bool {
		main := m.Definition("main")
		return main != nil && main.Linkage.IsWeak() && slices.ContainsFunc(c.units, func(u unit) bool {
			return u.object != nil && slices.ContainsFunc(u.object.Symbols, isStrongMain)
		})
	})
}

// mayCall lists the symbols that the stages after merging may add to a module.
func (c *compilation) mayCall(m *ir.Module) []string {
	return slices.Concat(instrument.Calls(m), unwind.Calls(m, c.symbols.ObjectsUse), wasm32.Calls(m, c.WIT),
		wasmgen.MemoryCalls(m.Features))
}

// chooseExports comes while all the globals are still those of the inputs.
func (c *compilation) chooseExports(modules []*ir.Module) []string {
	exports := slices.Clone(c.Exports)
	for _, m := range modules {
		for _, g := range m.Globals {
			if c.ExportAll && g.DefinesSymbol() && !ir.IsMark(g.Name) {
				exports = append(exports, g.Name)
			}
		}
	}
	if c.Bind != nil {
		return c.addBoundExports(exports, modules)
	}
	return exports
}

func (c *compilation) merge() (err error) {
	if c.job&code != 0 {
		if c.origin, err = wasm32.OriginOf(c.symbols.Modules(), c.symbols.IsOwn); err != nil {
			return err
		}
	}
	c.module, err = c.symbols.Merge()
	if c.job == Merged {
		c.out.IR = c.module
	}
	return err
}

// internalize tells the IR what it may assume of a program that is whole.
func (c *compilation) internalize() error {
	c.symbols.Internalize()
	keepBindgenCasts(c.module)
	c.module.UnusedLowBytes = c.unusedLowBytes()
	c.program = &unwind.Program{
		IsExported: c.symbols.IsExported, ObjectsUse: c.symbols.ObjectsUse,
		ObjectsCatch: c.symbols.ObjectsUse(wasmgen.TagName),
	}
	return nil
}
