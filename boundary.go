package irwasm

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/link"
)

// spareMemoryName exports a symbol named "memory" under another name, since the module's memory has that one.
func (c *compilation) spareMemoryName(exports []string) {
	const name = "memory"
	g := c.module.Lookup(name)
	if g == nil || !isDefinedForLinker(g) || !slices.Contains(exports, name) {
		return
	}
	alias := c.module.NewAlias(name+"_", ir.Address{Global: g})
	alias.Pos = g.Pos
	for i := range exports {
		if exports[i] == name {
			exports[i] = alias.Name
		}
	}
	c.warn(g.Pos, "@"+name+" is exported as "+alias.Name+": the module's memory has its name")
}

// attach appends the description of the exports and imports to a linked module.
func (c *compilation) attach(module []byte) ([]byte, error) {
	module, imports, err := bindings.Attach(module, c.boundary)
	for _, f := range imports {
		if c.WIT {
			c.warn(c.positionOf(f.Name),
				fmt.Sprintf("the module imports %q.%q, but a WIT world has only its exports: "+
					"it cannot become a component", f.Module, f.Name))
		}
	}
	return module, err
}

// describe records the signatures of the exports and imports while the IR still has them,
// and asks the linker for what bindings need.
func (c *compilation) describe(l *link.Linker, exports []string) error {
	if err := c.chooseFeatures(); err != nil {
		return err
	}
	malloc := c.module.Lookup("malloc")
	c.boundary = wasm32.DescribeInterface(c.module, wasm32.Boundary{
		Exports: exports, Strip: c.Strip, Canonical: c.WIT, Warn: c.warn,
		HasMalloc: l.Resolution("malloc").External || malloc != nil && isDefinedForLinker(malloc),
		IsImport: func(f *ir.Function) bool {
			return f.ImportModule != "" || f.ImportName != "" || c.AllowUndefined && !l.Resolution(f.Name).External
		},
	})
	l.RenameExports(c.boundary.Renamings())
	if len(c.boundary.Exports) > 0 && c.features.Has(feature.MutableGlobals) {
		l.ExportStackPointer(c.boundary.NeedsScratch())
	}
	return nil
}
