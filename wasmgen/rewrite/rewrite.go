// Package rewrite improves finished wasm code, which no compiler has seen as a whole,
// and keeps out of it what engines are known to run wrongly.
//
// Calls go past forwarders (forward.go). Then the bodies are rewritten, callees first (waves.go):
// each is decoded (decode.go), takes in the callees that are worth it (inline.go, splice.go),
// is simplified (peephole.go, blocks.go), is made safe for wazero (wazero.go)
// and is encoded again (encode.go). The time is linear.
//
// A generated body is decoded only if it calls something to inline. A body with an instruction
// that decode does not know stays as it is. Counts of uses only guide choices:
// a function goes when nothing reaches it any more.
package rewrite

import (
	"slices"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config says what to rewrite.
type Config struct {
	Optimize bool // without it, code changes only where an engine would run it wrongly
	Size     bool // prefer fewer bytes to speed
	Inline   bool // functions may vanish from backtraces; otherwise only the forwarders of libraries do
	// UnusedLowBytes is how many of the first bytes of memory hold nothing. A smaller constant
	// may move from an address into an offset, which does not wrap.
	UnusedLowBytes uint32
	Pool           parallel.Pool
}

// A Program is all the code of a module, with its symbols resolved.
// The symbols of all its objects are numbered in one series, and so are their types.
type Program struct {
	Funcs []*Func
	// Callees holds, for each symbol that is called, where the calls go. Run may redirect them.
	Callees []*Func
	Types   []*wasm.FuncType
}

// A Source is where the code of a function came from.
type Source uint8

// The sources.
const (
	Object    Source = iota
	Library          // a member of an archive
	Generated        // this build's code generator, which has already done its best
)

// A Func is a function of a Program. Run updates the fields from Def on.
type Func struct {
	Type    *wasm.FuncType
	Source  Source
	Root    bool // it is used other than by calls
	Indexed bool // something other than a call holds its index, through a symbol that calls may share

	// Def is nil for an import. Run may replace it, and never changes what it points to.
	Def *wasm.Func
	// FirstSymbol and FirstType are added to the indices in the relocations of Def.
	// Both are zero in a function that has been rewritten.
	FirstSymbol, FirstType uint32
	Lines                  []wasm.Line // may be nil; the numbers of files are only passed on
	Calls                  uint32      // how many direct calls of it remain
	Dead                   bool        // no root reaches it any more

	index uint32 // in Program.Funcs
	// whole is set if it calls an import. Tools that run after the link, such as Asyncify and
	// wasm-bindgen, treat those functions specially, so no code moves into or out of them.
	whole bool
}

// Index returns the position of f in Program.Funcs, once Run has started.
func (f *Func) Index() int { return int(f.index) }

// An optimizer holds the state of one run.
type optimizer struct {
	*Program
	config    Config
	templates []*template // by function index; nil for a function that is not to be inlined
	origins   origins
}

// Run rewrites p. The result is the same for any number of workers.
func Run(p *Program, config Config) error {
	o := &optimizer{Program: p, config: config, templates: make([]*template, len(p.Funcs))}
	for i, f := range p.Funcs {
		f.index = uint32(i)
		f.whole = f.Def != nil && slices.ContainsFunc(f.Def.Relocs, func(r wasm.Reloc) bool {
			callee := p.calleeAt(f, r)
			return callee != nil && callee.Def == nil
		})
	}
	if config.Optimize {
		o.origins = newOrigins(p.Funcs)
		o.bypassForwarders()
		if err := o.rewriteAll(o.prune()); err != nil {
			return err
		}
	}
	o.prune()
	return nil
}

// calleeAt returns the function that one of f's relocations calls, or nil.
func (p *Program) calleeAt(f *Func, r wasm.Reloc) *Func {
	if r.Type != wasm.RelocFuncIndexLEB {
		return nil
	}
	return p.Callees[f.FirstSymbol+r.Index]
}

// prune marks what the roots do not reach as dead, counts the calls
// of the rest, and returns the live definitions with callees before their callers.
func (p *Program) prune() (order []*Func) {
	for _, f := range p.Funcs {
		f.Dead, f.Calls = f.Def != nil, 0
	}
	type frame struct {
		fn   *Func
		rest []wasm.Reloc
	}
	var stack []frame
	visit := func(f *Func) {
		if f.Dead {
			f.Dead, stack = false, append(stack, frame{f, f.Def.Relocs})
		}
	}
	for _, f := range p.Funcs {
		if f.Root {
			visit(f)
		}
		for len(stack) > 0 {
			if top := &stack[len(stack)-1]; len(top.rest) == 0 {
				order, stack = append(order, top.fn), stack[:len(stack)-1]
			} else if callee := p.calleeAt(top.fn, slicex.Shift(&top.rest)); callee != nil {
				callee.Calls++
				visit(callee)
			}
		}
	}
	return order
}

// mayVanish reports whether backtraces and later tools can do without f.
// What became of generated functions was for the optimizer to say.
func (o *optimizer) mayVanish(f *Func, forwards bool) bool {
	return f.Source != Generated && !f.whole && (o.config.Inline || forwards && f.Source == Library)
}
