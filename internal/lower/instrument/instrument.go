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

// Prepare adds the hooks that stay with a body when it is inlined. It returns the globals that it has
// marked as retained, because nothing refers to them until Finish, which is to be given the list.
func Prepare(m *ir.Module) (held []*ir.Global, err error) {
	hold := func(name string) {
		if g := m.Lookup(name); g != nil && !g.Retained && !g.IsDeclaration() {
			g.Retained, held = true, append(held, g)
		}
	}
	for _, f := range m.Definitions() {
		if f.Attrs.Has(ir.StackProtected) {
			hold(guardName)
			hold(failName)
		}
		if f.Hooks == nil {
			continue
		}
		if err := checkHooks(m, f); err != nil {
			return nil, err
		}
		addHooks(m, f, f.Hooks.Entry, f.Hooks.Exit)
		f.Hooks = &ir.Hooks{InlinedEntry: f.Hooks.InlinedEntry, InlinedExit: f.Hooks.InlinedExit}
		hold(f.Hooks.InlinedEntry)
		hold(f.Hooks.InlinedExit)
	}
	return held, nil
}

// Finish adds the other hooks and the stack protectors.
func Finish(m *ir.Module, held []*ir.Global) {
	for _, g := range held {
		g.Retained = false
	}
	for _, f := range m.Definitions() {
		if f.Hooks != nil {
			addHooks(m, f, f.Hooks.InlinedEntry, f.Hooks.InlinedExit)
			f.Hooks = nil
		}
		if needsProtector(f) {
			protect(m, f)
		}
	}
}

// Symbols lists all that the added code may refer to.
func Symbols() []string { return slices.Concat(bareHooks, addressHooks, []string{guardName, failName}) }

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
