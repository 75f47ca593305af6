// Package unwind lowers C++ exceptions.
package unwind

import "github.com/irwasm/irwasm/ir"

// origins are the functions without which no exception comes to be.
var origins = []string{"__cxa_throw", "__cxa_init_primary_exception"}

// Prepare turns the invokes of a whole program that never throws into calls.
func Prepare(m *ir.Module, usedByObjects func(name string) bool) {
	for _, name := range origins {
		if g := m.Lookup(name); g != nil && g.IsDeclaration() || usedByObjects(name) {
			return
		}
	}
	for _, f := range m.Definitions() {
		if f.Personality == nil {
			continue
		}
		for _, b := range f.Blocks {
			if b.Last().Op == ir.OpInvoke {
				b.Last().InvokeToCall()
			}
		}
		f.SortBlocks()
		f.Personality = nil
	}
}
