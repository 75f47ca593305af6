package pipeline

// The stages that describe the exports and imports, for bindings.

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/ir"
)

// spareMemoryName exports a symbol named "memory" under another name, since the module's memory has that one.
func (c *compilation) spareMemoryName(m *ir.Module) {
	const name = "memory"
	g, exports := m.Definition(name), c.exports
	if g == nil || !slices.Contains(exports, name) {
		return
	}
	alias := m.NewAlias(name+"_", ir.Address{Global: g})
	alias.Pos = g.Pos
	for i := range exports {
		if exports[i] == name {
			exports[i] = alias.Name
		}
	}
	c.warn(g.Pos, "@"+name+" is exported as "+alias.Name+": the module's memory has its name")
}

// attach appends the description of the exports and imports to a linked module.
func (c *compilation) attach() error {
	module, imports, err := bindings.Attach(c.out.Bytes, c.boundary)
	for _, f := range imports {
		if c.WIT {
			c.warn(c.symbols.Position(f.Name),
				fmt.Sprintf("the module imports %q.%q, but a WIT world has only its exports: "+
					"it cannot become a component", f.Module, f.Name))
		}
	}
	c.out.Bytes = module
	return err
}

// describe records the signatures of the exports and imports while the IR still has them.
func (c *compilation) describe() error {
	c.boundary = wasm32.DescribeInterface(c.module, wasm32.Boundary{
		Exports: c.exports, Strip: c.Strip, Canonical: c.WIT, Warn: c.warn, HasMalloc: c.symbols.Defines("malloc"),
		IsImport: func(f *ir.Function) bool {
			return f.AsksForImport() || c.AllowUndefined && !c.symbols.Defines(f.Name)
		},
	})
	return nil
}
