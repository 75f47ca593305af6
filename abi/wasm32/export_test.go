package wasm32

import "github.com/irwasm/irwasm/ir"

// LowerExtendingTo is Lower for an ABI that extends narrow integers to another width.
func LowerExtendingTo(m *ir.Module, bits int) error {
	c := basicC(false)
	c.extendInI32 = bits
	return lower(m, Config{}, c)
}
