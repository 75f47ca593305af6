// Package link lays out and writes a module, from objects whose symbols have been resolved.
//
// [Link] marks what is live (live.go), has the code improved (rewrite.go), lays out
// memory (layout.go), numbers the index spaces (number.go), merges identical functions
// (fold.go) and writes the module (emit.go).
package link

import (
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir/feature"
)

// The size of the stack, and where data starts that precedes the stack, unless Config says otherwise.
const (
	DefaultStackSize  = 1 << 20
	DefaultGlobalBase = 1024
)

// A Goal says to what end the linker rewrites code.
type Goal uint8

// The goals.
const (
	AsItIs Goal = iota // rewrite nothing
	Speed
	Size
)

// Config says what kind of module to make.
type Config struct {
	// Entry is the function that a command starts in, usually "_start".
	// Without one the module is a reactor, whose constructors run in "_initialize".
	Entry string
	// Exports are the symbols to export, beside those that the inputs mark.
	// Data is exported as a global that holds its address.
	Exports []string
	// EvenSlots makes the address of every function even. C++ for x86 marks a pointer to a virtual member as odd.
	EvenSlots bool
	// Renamings gives each export that is a key its value as a name.
	Renamings map[string]string
	// ExportStackPointer exports the stack pointer if the code uses it; NeedStackPointer, even if not.
	ExportStackPointer, NeedStackPointer bool
	// UnusedLowBytes is how much memory stays empty below the stack. Code may rely on that: see ir.Target.
	UnusedLowBytes uint32

	AllowUndefined bool          // import undefined functions from "env"; undefined data is at address 0
	ImportMemory   bool          // import the memory as env.memory
	MaxMemory      uint64        // in bytes, rounded down to pages; 0 for no limit
	StackSize      uint64        // in bytes; 0 for DefaultStackSize
	Strip          bool          // omit names and the list of features, and merge identical functions
	Goal           Goal          // with Strip, any but AsItIs also inlines
	Pool           parallel.Pool // for the rewriting that Goal asks for
	Debug          bool          // fill Output.Debug
	CopyDWARF      bool          // with Debug and without Strip: prefer a quick link to short code; see debugcopy.go
	Forbidden      feature.Set   // an input that is used and needs one of these is an error

	// SharedMemory lets several instances, each a thread, use one memory. Without a MaxMemory
	// it has DefaultSharedMemory, or in a plain link cannot grow.
	SharedMemory bool

	// NativeExceptions keeps try_table and throw even where tests of a flag could do their work.
	NativeExceptions bool

	Tuning
}

// Output is the result of a link.
type Output struct {
	Module   []byte
	Warnings []Warning
	Debug    *Debug // nil unless Config.Debug is set
}

// Link writes the module. It uses up the inputs of the program, but does not change their objects.
//
// The errors worth telling apart are *UndefinedError, *MissingExportError, *SymbolError and *MemoryError.
func Link(program Program, config Config) (*Output, error) {
	config.Pool.Finished = nil // a link has no one total to report
	m := newModule(program, config)
	if err := m.markLive(); err != nil {
		return nil, err
	}
	if config.SharedMemory {
		if err := m.checkShared(); err != nil {
			return nil, err
		}
		m.guardStacks()
	}
	if config.Debug {
		m.numberOrigins()
	}
	if err := m.rewriteCode(); err != nil {
		return nil, err
	}
	if err := m.layOut(); err != nil {
		return nil, err
	}
	m.number()
	out := &Output{Module: m.emit()}
	if config.Debug {
		var err error
		if out.Debug, err = m.collectDebug(); err != nil {
			return nil, err
		}
	}
	out.Warnings = m.warnings
	return out, nil
}
