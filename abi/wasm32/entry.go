package wasm32

// This file connects a module to C start-up and exit code.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// define starts an internal function.
func define(m *ir.Module, name string, result *ir.Type, params ...*ir.Type) (*ir.Function, ir.Builder) {
	f := m.NewFunction(name, ir.Func(result, params, false))
	f.Linkage = ir.Internal
	return f, ir.AtEnd(f.NewBlock())
}

// The two names by which C start-up code calls main. It turns to the second if nothing defines the first.
const (
	MainWithoutArguments = "__main_void"
	MainWithArguments    = "__main_argc_argv"
)

// Calls lists the functions of the C library that [Lower] may add calls of, or [DescribeInterface] with adapters.
func Calls(m *ir.Module, canonical bool) (names []string) {
	if len(m.Destructors) > 0 {
		names = append(names, atExitName)
	}
	if canonical {
		names = append(names, "strlen")
	}
	return names
}

const atExitName = "__cxa_atexit"

// AddMainEntry defines __main_void or __main_argc_argv as a call of main, if the modules
// define main and neither of those. A main that returns void exits with 0, and a third parameter gets environ.
func AddMainEntry(modules ...*ir.Module) error {
	var (
		m      *ir.Module
		symbol *ir.Global
	)
	for _, each := range modules {
		if each.Definition(MainWithoutArguments) != nil || each.Definition(MainWithArguments) != nil {
			return nil
		}
		if g := each.Definition("main"); g != nil && (m == nil || symbol.Linkage.IsWeak() && !g.Linkage.IsWeak()) {
			m, symbol = each, g
		}
	}
	if m == nil || functionAt(symbol) == nil {
		return nil
	}
	main := functionAt(symbol)
	params, result := main.Sig.Params(), main.Sig.Result()
	if len(params) > 3 || slices.ContainsFunc(params, func(t *ir.Type) bool { return !t.IsWord() }) ||
		result != ir.Void && !result.IsWord() {
		return m.Sources.Errorf(main.Pos,
			"@main has type %s, but must take at most argc, argv and envp, and return an integer or void", main.Sig)
	}

	name, given := MainWithoutArguments, []*ir.Type(nil)
	if len(params) > 0 {
		name, given = MainWithArguments, []*ir.Type{ir.I32, ir.Ptr}
	}
	declared := m.Lookup(name)
	f, b := define(m, name, ir.I32, given...)
	f.Linkage, f.Hidden, f.Pos, b.Pos = ir.External, true, main.Pos, main.Pos
	if symbol.Linkage.IsWeak() {
		f.Linkage = ir.Weak
	}
	args := slices.Clone(f.Params)
	if len(params) == 3 {
		args = append(args, b.Load(ir.Ptr, f.Address(environOf(m), 0), wordAlign))
	}
	for i, t := range params {
		args[i] = convert(&b, args[i], t, 0)
	}
	site := &ir.CallSite{Sig: main.Sig, Attrs: ir.NoAttrs, Conv: main.Conv}
	b.Ret(convert(&b, b.Call(site, f.Address(symbol, 0), args[:len(params)]...), ir.I32, main.Attrs.Result.Set))

	if declared != nil {
		m.Redirect(map[*ir.Global]ir.Address{declared: {Global: &f.Global}})
		m.RemoveGlobals(func(g *ir.Global) bool { return g == declared })
		m.Rename(&f.Global, name)
	}
	return nil
}

func environOf(m *ir.Module) *ir.Global {
	const name = "environ"
	if g := m.Lookup(name); g != nil && !g.Linkage.IsLocal() {
		return g
	} else if g != nil {
		m.Rename(g, name+".local")
	}
	return &m.NewVariable(name, ir.Ptr.StoreSize(), wordAlign).Global
}

// registerDestructors replaces the destructors by constructors that register
// them with __cxa_atexit, for wasm objects have no list of destructors.
func registerDestructors(m *ir.Module) {
	list := m.Destructors
	m.Destructors = nil
	slices.SortStableFunc(list, func(a, b ir.Structor) int { return cmp.Compare(a.Priority, b.Priority) })
	for len(list) > 0 {
		// Each input registers its own, since a constructor in between may register a handler too.
		entry, n := list[0], 1
		for n < len(list) && list[n].Priority == entry.Priority && list[n].Key == entry.Key &&
			list[n].Place == entry.Place {
			n++
		}
		entry.Func = &registration(m, callDestructors(m, list[:n])).Global
		m.Constructors, list = append(m.Constructors, entry), list[n:]
	}
}

// callDestructors defines an exit handler that calls the destructors, the last first.
func callDestructors(m *ir.Module, list []ir.Structor) *ir.Function {
	f, b := define(m, "call_dtors", ir.Void, ir.Ptr)
	for _, s := range slices.Backward(list) {
		site := &ir.CallSite{Sig: ir.Func(ir.Void, nil, false), Attrs: ir.NoAttrs}
		var args []*ir.Value
		if target := functionAt(s.Func); target != nil {
			site.Sig, site.Conv = target.Sig, target.Conv
			for _, t := range target.Sig.Params() {
				args = append(args, f.Zero(t))
			}
		}
		b.Call(site, f.Address(s.Func, 0), args...)
	}
	b.Ret()
	return f
}

// registration defines a constructor that registers an exit handler, and traps if it cannot.
func registration(m *ir.Module, handler *ir.Function) *ir.Function {
	site := &ir.CallSite{Sig: ir.Func(ir.I32, []*ir.Type{ir.Ptr, ir.Ptr, ir.Ptr}, false), Attrs: ir.NoAttrs}
	if m.Lookup(atExitName) == nil {
		m.NewFunction(atExitName, site.Sig)
	}
	f, b := define(m, "register_call_dtors", ir.Void)
	atExit := f.Address(m.Lookup(atExitName), 0)
	status := b.Call(site, atExit, f.Address(&handler.Global, 0), f.Zero(ir.Ptr), f.Zero(ir.Ptr))
	done, failed := ir.AtEnd(f.NewBlock()), ir.AtEnd(f.NewBlock())
	b.CondBr(b.ICmp(ir.EQ, status, f.Zero(ir.I32)), done.Block(), failed.Block())
	done.Ret()
	failed.Emit(ir.OpTrap, ir.Void)
	failed.Emit(ir.OpUnreachable, ir.Void)
	return f
}
