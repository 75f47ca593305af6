// Package wasmgen generates a relocatable WebAssembly object from lowered IR.
package wasmgen

import (
	"errors"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config says how to generate code.
type Config struct {
	Pool     parallel.Pool
	Features wasm.Features
	// Optimize spends time on better code; Size then prefers small code to fast code.
	Optimize, Size bool
	// Cleanup, if not nil, simplifies a function whose values legalizing has taken apart.
	Cleanup func(*ir.Function)
}

// Generate compiles m, whose ABI has been lowered. It drops the function bodies of m.
func Generate(m *ir.Module, cfg Config) (*wasm.Object, error) {
	return nil, errors.New("code cannot be generated yet")
}
