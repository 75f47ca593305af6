// Package instrument adds the code that a front end asks for with function attributes alone:
// calls of hooks on entry and exit (hooks.go), and stack protectors (protector.go).
//
// [Prepare] runs before the optimizer and [Finish] after it, since a function that
// has been inlined has neither a frame to protect nor, for some hooks, an entry.
// Both take linear time, and next to none for a function without such attributes.
package instrument

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Calls lists the symbols that Prepare and Finish may make m refer to.
func Calls(m *ir.Module) (names []string) {
	wanted := map[string]bool{}
	for _, f := range m.Definitions() {
		if f.Hooks != nil {
			for _, name := range hooksOf(f) {
				wanted[name] = true
			}
		}
		if names == nil && f.Attrs.Has(ir.StackProtected) {
			names = []string{guardName, failName}
		}
	}
	for _, name := range slices.Concat(bareHooks, addressHooks) {
		if wanted[name] {
			names = append(names, name)
		}
	}
	return names
}

// Prepare adds the hooks that stay with a body when it is inlined.
func Prepare(m *ir.Module) error {
	for _, f := range m.Definitions() {
		if f.Hooks == nil {
			continue
		}
		for _, name := range hooksOf(f) {
			if name != "" && !isHook(name) {
				return m.Sources.Errorf(f.Pos, "unsupported instrumentation function %q", name)
			}
		}
		addHooks(m, f, f.Hooks.Entry, f.Hooks.Exit)
		late := ir.Hooks{InlinedEntry: f.Hooks.InlinedEntry, InlinedExit: f.Hooks.InlinedExit}
		if f.Hooks = nil; late != (ir.Hooks{}) {
			f.Hooks = &late
		}
	}
	return nil
}

// Finish adds the other hooks and the stack protectors.
func Finish(m *ir.Module) {
	functions := m.Definitions()
	hooked := slices.ContainsFunc(functions, func(f *ir.Function) bool { return f.Hooks != nil })
	for _, f := range functions {
		if hooked { // a hook may do anything, and so may whatever calls it
			f.Attrs = f.Attrs.Clone(0)
			f.Attrs.Func &^= ir.NoMemory | ir.WillReturn
		}
		if f.Hooks != nil {
			addHooks(m, f, f.Hooks.InlinedEntry, f.Hooks.InlinedExit)
			f.Hooks = nil
		}
		if needsProtector(f) {
			protect(m, f)
		}
	}
}

// atEntry inserts after the allocas that start f.
func atEntry(f *ir.Function) ir.Builder {
	v := f.Entry().First()
	for v.IsStaticAlloca() {
		v = v.Next()
	}
	at := ir.Before(v)
	at.Pos = f.Pos
	return at
}

// exitsOf returns the instructions that give up the frame of f: its returns, or the musttail calls before those.
func exitsOf(f *ir.Function) (exits []*ir.Value) {
	for _, b := range f.Blocks {
		if call := b.MustTailCall(); call != nil {
			exits = append(exits, call)
		} else if b.Last().Op == ir.OpRet {
			exits = append(exits, b.Last())
		}
	}
	return exits
}

// call inserts a call of a function without a result, which it declares if need be.
func call(m *ir.Module, at *ir.Builder, name string, args ...*ir.Value) {
	params := make([]*ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type
	}
	site, callee := &ir.CallSite{Sig: ir.Func(ir.Void, params, false), Attrs: ir.NoAttrs}, m.Lookup(name)
	if callee == nil {
		callee = &m.NewFunction(name, site.Sig).Global
	}
	at.Call(site, at.Func.Address(callee, 0), args...)
}
