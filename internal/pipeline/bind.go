package pipeline

// What the stages do for a bind file.

import (
	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
)

// addBoundExports adds what the bind file selects, and the functions that its rules call.
func (c *compilation) addBoundExports(exports []string, modules []*ir.Module) []string {
	selects, named := c.Bind.Selection()
	exports, c.helpers = append(exports, named...), map[string]bool{}
	for _, name := range c.Bind.Helpers() {
		c.helpers[name] = true
	}
	for _, m := range modules {
		for _, g := range m.Globals {
			if g.DefinesSymbol() && (g.Func != nil || g.Alias != nil) && selects(g.Name) {
				exports = append(exports, g.Name)
			}
			if g.Func != nil {
				delete(c.helpers, g.Func.ExportName)
			}
		}
	}
	for _, name := range exports {
		delete(c.helpers, name)
	}
	return append(exports, c.Bind.Helpers()...)
}

func (c *compilation) checkBindFile(surface *wasm32.Surface) (err error) {
	program := bind.Program{Surface: surface, IR: c.module, Defines: c.symbols.Defines, Hidden: c.helpers}
	c.out.Library, c.out.Warnings, err = bind.Check(c.Bind, program)
	return err
}

// completeLibrary comes when nothing will change the module any more.
func (c *compilation) completeLibrary() error {
	if c.out.Library == nil {
		return nil
	}
	return c.out.Library.Attach(c.out.Bytes)
}
