// Package wasm32 defines how signatures are passed on wasm32.
package wasm32

import (
	"errors"
	"io"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
)

// Config says how to lower a module.
type Config struct {
	Pool                       parallel.Pool
	Optimize, MultiValue, SIMD bool
	Cleanup                    func(*ir.Function)
	Remark                     func(f *ir.Function, pos ir.Pos, text string)
}

// Lower rewrites every function and call of m to a wasm signature.
func Lower(m *ir.Module, cfg Config) error { return errors.New("the ABI cannot be lowered yet") }

// AdaptCalls makes direct calls agree with the definitions that they reach.
func AdaptCalls(m *ir.Module, external func(name string) (*ir.Type, bool), warn func(pos ir.Pos, text string)) {
}

// AddMainEntry defines the function that C start-up code calls to reach main.
func AddMainEntry(m *ir.Module) error { return nil }

// A Table says how the functions of a module are passed their arguments.
type Table struct{}

// Describe tabulates a module that has not been lowered.
func Describe(m *ir.Module, cfg Config) *Table { return &Table{} }

// Write prints the table. frameSize gives the bytes of shadow stack that a function needs.
func (t *Table) Write(w io.Writer, frameSize func(name string) (int64, bool)) error { return nil }
