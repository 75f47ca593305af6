package llir

import (
	"fmt"
	"slices"
	"strings"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// declareGlobals declares every global, and returns what defines each.
func (c *converter) declareGlobals() (definitions []func()) {
	names := map[string]bool{}
	visit := func(kind string, i int, name string) {
		where := kind + " @" + name
		if name == "" {
			where = fmt.Sprintf("%s %d", kind, i)
		}
		if c.at(place{global: where}); names[name] {
			c.b.Fail("the module has two globals named @%s", name)
		}
		names[name] = name != ""
	}
	later := func(define func()) {
		pos := c.b.Pos
		definitions = append(definitions, func() {
			c.b.BeginConstants()
			c.b.Pos, c.locals = pos, locals{}
			define()
		})
	}
	for i, v := range entries(c, c.source.Globals, "Globals") {
		if visit("variable", i, v.GlobalName); normal.IsReserved(v.GlobalName) {
			later(func() { c.reservedArray(v) })
			continue
		}
		g := c.declare(normal.Variable, v, v.GlobalName)
		c.places[len(c.places)-1].variable = v
		later(func() { c.variable(g.Var, v) })
	}
	for i, a := range entries(c, c.source.Aliases, "Aliases") {
		visit("alias", i, a.GlobalName)
		g := c.declare(normal.Alias, a, a.GlobalName)
		later(func() {
			c.qualify(g, true, a.Linkage, a.Visibility, a.UnnamedAddr)
			*g.Alias = c.b.Address(c.value(a.Aliasee))
		})
	}
	for i, f := range entries(c, c.source.Funcs, "Funcs") {
		if visit("function", i, f.GlobalName); normal.IsReserved(f.GlobalName) {
			if c.intrinsics[f] = normal.FindIntrinsic(f.GlobalName); len(f.Blocks) > 0 {
				c.b.Fail("an intrinsic cannot be defined")
			}
			continue
		}
		g := c.declare(normal.Function, f, f.GlobalName)
		c.places[len(c.places)-1].function = f
		later(func() { c.function(g.Func, f) })
	}
	return definitions
}

// entries returns a field of the module, none of whose elements may be nil.
func entries[T any](c *converter, list []*T, field string) []*T {
	if i := slices.Index(list, nil); i >= 0 {
		c.b.FailAt(c.base, "%s[%d] is nil", field, i)
	}
	return list
}

func (c *converter) declare(kind normal.Kind, source constant.Constant, name string) *ir.Global {
	if c.globals[source] != nil {
		c.b.Fail("it is in the module twice")
	}
	g := c.b.Declare(kind, name, c.b.Pos)
	c.globals[source] = g
	return g
}

// address returns the address of a function, variable or alias.
func (c *converter) address(source constant.Constant, name string) *ir.Value {
	g := c.globals[source]
	switch {
	case g != nil:
	case normal.IsReserved(name):
		c.b.Fail("@%s is LLVM's own, and has no address", name)
	case name == "":
		c.b.Fail("an unnamed %s that it uses is not in the module", kindOf(source))
	default:
		c.b.Fail("@%s is not in the module", name)
	}
	return c.b.Func.Address(g, 0)
}

func (c *converter) qualify(
	g *ir.Global, defined bool, linkage enum.Linkage, visibility enum.Visibility, unnamed enum.UnnamedAddr,
) {
	if linkage != enum.LinkageNone {
		i := slices.Index(normal.Linkages[:], linkage.String())
		if i < 0 {
			c.b.Fail("unsupported linkage %s", linkage)
		}
		g.Linkage = ir.Linkage(i)
	}
	if !defined && g.Linkage != ir.External && g.Linkage != ir.ExternWeak {
		c.b.Fail("it is %s, but has no definition", linkage)
	}
	g.Hidden = visibility == enum.VisibilityHidden && !g.Linkage.IsLocal()
	g.UnnamedAddr = unnamed == enum.UnnamedAddrUnnamedAddr ||
		unnamed == enum.UnnamedAddrLocalUnnamedAddr && g.Linkage.IsLocal()
}

// requireName refuses a declaration that nothing could ever define.
func (c *converter) requireName(name string) {
	if name == "" {
		c.b.Fail("a declaration needs a name")
	}
}

func (c *converter) comdat(def *ll.ComdatDef) *ir.Comdat {
	if def == nil {
		return nil
	}
	if c.comdats[def.Name] == nil {
		c.comdats[def.Name] = &ir.Comdat{Name: strings.TrimPrefix(def.Name, "\x01"), Selection: def.Kind.String()}
	}
	return c.comdats[def.Name]
}

func (c *converter) variable(v *ir.Variable, source *ll.Global) {
	defined := source.Init != nil
	if !defined {
		c.requireName(source.GlobalName)
	}
	c.qualify(&v.Global, defined, source.Linkage, source.Visibility, source.UnnamedAddr)
	v.Constant, v.Volatile, v.ThreadLocal = source.Immutable, source.ExternallyInitialized,
		source.TLSModel != enum.TLSModelNone
	v.Section, v.Comdat = source.Section, c.comdat(source.Comdat)
	t := c.convertType(source.ContentType)
	if c.b.SetType(v, t, int64(source.AddrSpace), defined); defined {
		c.initializer(v.Init, 0, t, source.Init)
	}
	if source.Align != 0 {
		v.Align = c.b.Alignment(int64(source.Align), t)
	}
}

func (c *converter) reservedArray(v *ll.Global) {
	if v.Init != nil {
		c.b.ReservedArray(v.GlobalName, c.value(v.Init))
	}
}

func (c *converter) function(f *ir.Function, source *ll.Func) {
	defined := len(source.Blocks) > 0
	if !defined {
		c.requireName(source.GlobalName)
	}
	if source.GC != "" || source.Prefix != nil || source.Prologue != nil {
		c.b.Fail("unsupported garbage collector (gc), prefix or prologue on a function")
	}
	c.qualify(&f.Global, defined, source.Linkage, source.Visibility, source.UnnamedAddr)
	f.Section, f.Comdat = source.Section, c.comdat(source.Comdat)
	if source.Personality != nil {
		f.Personality = c.value(source.Personality).Global()
	}
	sig := c.convertType(c.signature(source))
	attrs := ir.Attrs{Result: c.resultAttrs(source.ReturnAttrs, sig.Result())}
	for i, param := range source.Params {
		attrs.Params = append(attrs.Params, c.paramAttrs(param.Attrs, param, sig.Params()[i]))
	}
	c.b.Describe(f, sig, &attrs, c.convention(source.CallingConv), c.funcAttrs(source.FuncAttrs))
	if defined {
		c.body(f, source)
	} else {
		normal.Check(ir.VerifyFunction(c.b.Module.Module, f))
	}
}
