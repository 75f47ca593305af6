// Package legalize rewrites the types and operations that wasm lacks into ones that it has.
package legalize

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config says what the target has.
type Config struct {
	Features wasm.Features
}

// A Legalizer serves the functions of one module.
type Legalizer struct {
	module *ir.Module
	config Config
}

// New returns a legalizer for m. Nothing may change m while it runs.
func New(m *ir.Module, config Config) *Legalizer { return &Legalizer{module: m, config: config} }

// Function makes f legal. It may run concurrently for different functions. split
// reports that values were taken apart, so that a cleanup is likely to pay.
func (lz *Legalizer) Function(f *ir.Function) (split bool, err error) {
	return false, nil
}
