// Package rewrite improves finished wasm code, which no compiler has seen as a whole,
// and keeps out of it what engines run wrongly or slowly. docs/rewriting.md is the tour.
//
// [Run] takes three steps, each in linear time:
//
//  1. Tail calls with many arguments pass some in globals (tailcalls.go).
//  2. Exceptions become tests of a flag (exceptions.go), and a shared memory gets a guard (growth.go).
//  3. Calls go past forwarders (forward.go), and to one of several equal functions (twins.go). Then, callees
//     first (waves.go), each body takes in the callees that are worth it (inline.go, splice.go), is
//     simplified (peephole.go, blocks.go), and is made safe for wazero (wazero.go).
//
// Each step decodes only the bodies that it may change (decode.go), and encodes them again (encode.go).
// A body with an instruction that package wasm does not know stays as it is.
package rewrite

import (
	"slices"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config says what to rewrite.
type Config struct {
	Optimize bool // without it, code changes only for the sake of engines
	Size     bool // prefer fewer bytes to speed
	Inline   bool // functions may vanish from backtraces; otherwise only the forwarders of libraries do
	// UnusedLowBytes is how many of the first bytes of memory hold nothing. A smaller constant
	// may move from an address into an offset, which does not wrap.
	UnusedLowBytes uint32
	// LowerExceptions asks for a program that needs no exception handling of the engine.
	// The program must have at most one tag, which has no parameters and is not shared with the host.
	LowerExceptions bool
	SharedMemory    bool // other threads may grow the memory
	Follow          bool // fill in the Moves and Locals of the functions that change
	Pool            parallel.Pool
}

// An optimizer holds the state of one run.
type optimizer struct {
	*Program
	config    Config
	workers   []*rewriter
	templates []*template // by function index; nil for a function that is not to be inlined
}

// Run rewrites p. The result is the same for any number of workers.
func Run(p *Program, config Config) error {
	o := &optimizer{Program: p, config: config, workers: make([]*rewriter, config.Pool.Size())}
	o.config.Pool.Finished = nil
	for i, f := range p.Funcs {
		f.index = uint32(i)
	}
	o.narrowTailCalls()
	if config.LowerExceptions {
		if err := o.lowerExceptions(); err != nil {
			return err
		}
	}
	if config.SharedMemory {
		if err := o.followGrowth(); err != nil {
			return err
		}
	}
	o.templates = make([]*template, len(p.Funcs))
	if config.Optimize {
		o.findCallersOfImports()
		o.bypassForwarders()
		if config.Inline {
			o.mergeTwins(p.prune())
		}
	}
	if err := o.rewriteAll(p.prune()); err != nil {
		return err
	}
	p.prune()
	return nil
}

func (o *optimizer) findCallersOfImports() {
	for _, f := range o.Funcs {
		f.whole = slices.ContainsFunc(f.relocs(), func(r wasm.Reloc) bool {
			callee := o.calleeAt(f, r)
			return callee != nil && callee.Def == nil
		})
	}
}

// mayVanish reports whether backtraces and later tools can do without f.
// What became of generated functions was for the optimizer to say.
func (o *optimizer) mayVanish(f *Func, forwards bool) bool {
	return f.Source != Generated && !f.whole && (o.config.Inline || forwards && f.Source == Library)
}

// A rewriter is one worker's buffers.
type rewriter struct {
	*optimizer
	code    code
	spare   []instr // what the next pass over code writes to
	open    []openBlock
	blocks  blockPass
	guards  guardPass
	numbers []uint32
	depths  []uint32
}

func (o *optimizer) worker(n int) *rewriter {
	if o.workers[n] == nil {
		o.workers[n] = &rewriter{optimizer: o}
	}
	return o.workers[n]
}

// minSharedWork is the bytes of code that pay for waking another worker.
const minSharedWork = 4000

// each calls do for every one of funcs, in parallel if they are large enough.
func (o *optimizer) each(funcs []*Func, do func(w *rewriter, i int)) error {
	pool, size := o.config.Pool, 0
	for _, f := range funcs {
		size += len(f.Def.Body)
	}
	if size < minSharedWork {
		pool.Workers = 1
	}
	return pool.Each(len(funcs), func(worker, i int) error {
		do(o.worker(worker), i)
		return nil
	})
}

// pass replaces the instructions of the body with what run appends to an empty list.
func (w *rewriter) pass(run func(out []instr) []instr) {
	w.code.instrs, w.spare = run(slices.Grow(w.spare[:0], len(w.code.instrs))), w.code.instrs
}
