package instrument

// The calls that -finstrument-functions, its variants and -pg ask for.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// The name of a hook tells its arguments, so there are no others.
var (
	bareHooks = []string{"__cyg_profile_func_enter_bare", "mcount", ".mcount", "_mcount", "__mcount"}
	// addressHooks take the address of the function and that of its call, which wasm does not reveal.
	addressHooks = []string{"__cyg_profile_func_enter", "__cyg_profile_func_exit"}
)

func isHook(name string) bool {
	return slices.Contains(bareHooks, name) || slices.Contains(addressHooks, name)
}

func hooksOf(f *ir.Function) [4]string {
	return [...]string{f.Hooks.Entry, f.Hooks.Exit, f.Hooks.InlinedEntry, f.Hooks.InlinedExit}
}

// addHooks takes an empty name for none. Like LLVM, it does not count unwinding as an exit.
func addHooks(m *ir.Module, f *ir.Function, entry, exit string) {
	add := func(at ir.Builder, name string) {
		if slices.Contains(addressHooks, name) {
			call(m, &at, name, f.Address(&f.Global, 0), f.Zero(ir.Ptr))
		} else if name != "" {
			call(m, &at, name)
		}
	}
	add(atEntry(f), entry)
	for _, v := range exitsOf(f) {
		add(ir.Before(v), exit)
	}
}
