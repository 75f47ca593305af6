// Package link resolves symbols and links wasm objects and archives into a module.
//
// A link has two steps, because the optimizer must know what the objects need of the IR,
// and the code generator adds calls that the IR did not have:
//
//	l := link.New(config)
//	l.AddObject(crt1)
//	l.AddIR(symbols)
//	l.AddLibrary(libc)
//	err := l.Resolve()            // loads the archive members that are needed
//	r := l.Resolution("main")     // may the optimizer treat it as internal?
//	out, err := l.Link(generated) // resolves again, and writes the module
//
// Link marks what is live (live.go), improves the code of objects (rewrite.go), lays out
// memory (layout.go), numbers the index spaces (number.go), merges identical functions
// (fold.go) and writes the module (emit.go).
package link

import (
	"fmt"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// DefaultStackSize is the size of the stack unless Config says otherwise.
const DefaultStackSize = 1 << 20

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

	AllowUndefined bool          // import undefined functions from "env"; undefined data is at address 0
	ImportMemory   bool          // import the memory as env.memory
	MaxMemory      uint64        // in bytes, rounded down to pages; 0 for no limit
	StackSize      uint64        // in bytes; 0 for DefaultStackSize
	Strip          bool          // omit names and the list of features, and merge identical functions
	Goal           Goal          // with Strip, any but AsItIs also inlines
	Pool           parallel.Pool // for the rewriting that Goal asks for
	Debug          bool          // fill Output.Lines
	Forbidden      feature.Set   // an input that is used and needs one of these is an error

	// NativeExceptions keeps try_table and throw even where tests of a flag could do their work.
	NativeExceptions bool
}

// IR stands for an LLVM module that has not been compiled yet.
type IR struct {
	Name     string
	Symbols  []IRSymbol // all but the internal ones
	Sections []string   // the explicit sections of its data, for __start_NAME and __stop_NAME
	Source   any        // for the caller, who may keep the module here
}

// An IRSymbol is a definition or declaration in IR.
type IRSymbol struct {
	Name   string
	Flags  wasm.SymbolFlags // only Weak and Undefined matter
	Comdat string
}

// A Resolution is what the other inputs have to say about a symbol of the IR.
type Resolution struct {
	// Referenced is set if an object, the entry point or an export refers to the symbol.
	// The generated object must then keep the IR's definition, under this name.
	Referenced bool
	// InLibrary is set if a library defines the symbol too, in a member that is not loaded.
	// Members that code generation pulls in may then refer to it, as they do to memcpy or malloc.
	InLibrary bool
	// External is set if an object or the linker defines the symbol.
	// If the IR defines it too, that definition has lost and should be dropped.
	External bool

	// These describe an External definition.
	File string
	Kind wasm.SymbolKind
	Type wasm.FuncType // of a function or tag
}

// Output is the result of a link.
type Output struct {
	Module   []byte
	Warnings []Warning
	Lines    *Lines // nil unless Config.Debug is set
}

// A Linker performs one link. Of two weak definitions, two comdats of one name
// or two libraries that define a symbol, the one added first wins.
type Linker struct {
	config Config
	symbolTable
	renamed                   map[string]string
	exportStack, requireStack bool
}

// New returns a Linker with no inputs.
func New(config Config) *Linker {
	return &Linker{config: config, symbolTable: newSymbolTable()}
}

// AddObject adds an object that has passed Verify, as those from wasm.ReadObject have.
func (l *Linker) AddObject(obj *wasm.Object) { l.add(&input{obj: obj}) }

// AddIR adds the symbols of a module that will be part of the object given to Link.
func (l *Linker) AddIR(ir *IR) { l.add(irInput(ir)) }

// AddLibrary adds an archive, whose members are loaded when they define
// a symbol that some input needs and none defines.
// It is not searched for the symbols in except.
func (l *Linker) AddLibrary(lib *Library, except ...string) { l.addLibrary(lib, false, except) }

// AddFallback adds an archive that is searched after all others, and whose
// definitions silently yield to those of any other input.
func (l *Linker) AddFallback(lib *Library) { l.addLibrary(lib, true, nil) }

// Reserve has only the fallbacks searched for the given symbols, whatever other libraries define.
func (l *Linker) Reserve(names []string) { l.reserved = append(l.reserved, names...) }

// ObjectsUse reports, after Resolve, whether an object that is no fallback declares a symbol.
func (l *Linker) ObjectsUse(name string) bool { return l.intern(name).used }

// Resolve loads the archive members that the inputs, the entry point and the exports need.
// Undefined symbols are no error yet, since the code that uses them may prove dead.
func (l *Linker) Resolve() error {
	if l.config.Entry != "" {
		l.require(l.config.Entry)
		l.intern(callDtorsName).referenced = true
	} else {
		l.intern(initializeName).referenced = true
	}
	for _, name := range l.config.Exports {
		l.require(name)
	}
	if err := l.loadMembers(l.config.Pool); err != nil {
		return err
	}
	if len(l.duplicates) > 0 {
		return &DuplicateError{l.duplicates}
	}
	return nil
}

// PulledIR returns the archive members that Resolve loaded and that are IR.
// The caller compiles them with the rest.
func (l *Linker) PulledIR() []*IR {
	var pulled []*IR
	for _, in := range l.inputs {
		if in.ir != nil && in.lazy {
			pulled = append(pulled, in.ir)
		}
	}
	return pulled
}

// Resolution tells, after Resolve, how a symbol was resolved.
func (l *Linker) Resolution(name string) Resolution {
	sym := l.intern(name)
	r := Resolution{Referenced: sym.referenced}
	_, _, r.InLibrary = l.findMember(name, true)
	switch in := sym.def.in; {
	case in == nil:
		if r.Kind, r.External = l.builtinKind(name); r.External {
			r.File = linkerName
		}
	case in.ir == nil:
		s := sym.def.symbol()
		r.External, r.File, r.Kind = true, in.obj.Name, s.Kind
		if s.Kind == wasm.FuncSymbol || s.Kind == wasm.TagSymbol {
			r.Type = in.obj.Types[sym.def.typeIndex()]
		}
	}
	return r
}

// Link puts generated in the place of all IR, resolves again and writes the module.
// It may be nil if there is no IR. The Linker cannot be used afterwards.
//
// The errors worth telling apart are *UndefinedError, *DuplicateError, *MissingExportError,
// *SymbolError, *MemoryError and *LateIRError.
func (l *Linker) Link(generated *wasm.Object) (*Output, error) {
	if generated != nil {
		if err := generated.Verify(); err != nil {
			return nil, fmt.Errorf("%s: %w", generated.Name, err)
		}
	}
	l.replaceIR(generated)
	if err := l.Resolve(); err != nil {
		return nil, err
	}
	m := newModule(l)
	if err := m.markLive(); err != nil {
		return nil, err
	}
	if err := m.rewriteCode(); err != nil {
		return nil, err
	}
	if err := m.layOut(); err != nil {
		return nil, err
	}
	m.number()
	out := &Output{Module: m.emit(), Warnings: m.warnings}
	if l.config.Debug {
		out.Lines = m.collectLines()
	}
	return out, nil
}
