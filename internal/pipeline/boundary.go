package pipeline

// The stages that describe the exports and imports, for bindings.

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/ir"
)

// settleExports fits the exports to the definitions that have won.
func (c *compilation) settleExports() {
	asked, all := c.symbols.Exports[:len(c.Exports)], c.symbols.Exports[len(c.Exports):]
	// What ExportAll has found may have gone with its comdat.
	exports := slices.Concat(asked, slices.DeleteFunc(all, func(name string) bool { return !c.symbols.Defines(name) }))

	const name = "memory"
	if g := c.module.Definition(name); g != nil && c.symbols.IsExported(name) {
		alias := c.module.NewAlias(name+"_", ir.Address{Global: g})
		alias.Pos = g.Pos
		for i := range exports {
			if exports[i] == name {
				exports[i] = alias.Name
			}
		}
		c.warn(g.Pos, "@"+name+" is exported as "+alias.Name+": the module's memory has its name")
	}
	c.symbols.SetExports(exports)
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
	if c.Linker.Plain {
		c.boundary = new(iface.Interface)
		return nil
	}
	c.settleExports()
	surface := wasm32.DescribeInterface(c.module, wasm32.Boundary{
		Exports: c.symbols.Exports, Strip: c.Strip, Canonical: c.WIT, Bound: c.Bind != nil, Warn: c.warn,
		HasMalloc: c.symbols.Defines("malloc"), HasFree: c.symbols.Defines("free"),
		IsImport: func(f *ir.Function) bool {
			return f.AsksForImport() || c.AllowUndefined && !c.symbols.Defines(f.Name)
		},
	})
	if c.boundary = surface.Interface; c.Bind != nil {
		return c.checkBindFile(surface)
	}
	return nil
}
