package irwasm

import (
	"errors"
	"io"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/internal/lower/atomic"
	"github.com/irwasm/irwasm/internal/pipeline"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Level says how to optimize. Levels have no order: compare them only for equality.
type Level = opt.Level

// The levels. The zero value is O2.
const (
	O0 = opt.O0 // not at all
	O1 = opt.O1 // quickly
	O2 = opt.O2 // for speed
	Os = opt.Os // for size
)

// Options control a compilation. The zero value makes a WASI command at O2, with
// the built-in C library. Most fields are the command-line flag of like name.
type Options struct {
	// Level says how to optimize. The flag is -O.
	Level Level
	// Workers is the number of functions to work on at once; 0 means one for each
	// processor. It does not affect the output. The flag is -j.
	Workers int
	// Features changes the wasm features that may be used, as in "+simd128,-bulk-memory".
	// They start as those that the IR states, or else those of clang 22's generic target.
	// "+exception-handling" keeps the engine's own instructions for exceptions.
	Features string
	// Debug keeps lines, types and variables as DWARF: those of the IR's debug metadata and of the objects,
	// or else the lines of the IR text itself. It changes no code. The flag is -g.
	Debug bool
	// Retarget compiles IR for a 64-bit target, whose layout it keeps. IR that names none counts as for x86-64.
	Retarget bool
	// SpillPointers keeps on the stack, during each call, all that may be a pointer,
	// so that a conservative collector finds it.
	SpillPointers bool
	// SharedMemory compiles for several threads, which share the memory; otherwise atomics and thread-local
	// data become plain ones. Unless [Linker.Plain] is set, it implies ImportMemory, and a MaxMemory of 0 means 1 GiB.
	SharedMemory bool

	// Exports names the functions and variables to export.
	Exports []string
	// ExportAll exports every external definition of the IR inputs.
	ExportAll bool
	// NoEntry makes a WASI reactor, which has no _start.
	NoEntry bool
	// AllowUndefined imports undefined functions from "env".
	AllowUndefined bool
	// ImportMemory imports the memory as env.memory.
	ImportMemory bool
	// MaxMemory limits the memory, in bytes; 0 means all that wasm32 allows.
	MaxMemory uint64
	// StackSize is the size of the stack in bytes; 0 means 1 MiB.
	StackSize uint64
	// Strip leaves out the names of functions, and DWARF.
	Strip bool
	// SourceMap is the path, beside the module, at which the caller will store [Result.SourceMap].
	// The map names the sources from there. It needs Debug; if it is empty, there is no map.
	SourceMap string
	// WIT adds adapters for the component model's canonical ABI, and warns of each export
	// that cannot have one. Package abi/wit prints the world of such a module.
	WIT bool
	// Bind, from package abi/bind/bindfile, says what C's types do not. It adds exports, and asks for [Result.Library].
	// An empty one leaves all to the types.
	Bind *bind.File

	// Sysroot is where to find wasi-libc, to link instead of the built-in library.
	Sysroot string
	// NoLibc links no C library. The helpers that generated code calls stay.
	NoLibc bool
	// Libraries holds the NAME of each libNAME.a to link after the inputs.
	Libraries []string
	// LibraryDirs are searched for Libraries, before the sysroot.
	LibraryDirs []string
	// Linker has the finer choices of a link.
	Linker Linker

	// Remarks fills [Result.Remarks].
	Remarks bool
	// Progress, if not nil, is called as the work goes on: often, from any goroutine, one call at a time.
	Progress func(Progress)
	// Trace shows the compiler at work.
	Trace Trace
}

// Progress says how far a compilation has come.
type Progress struct {
	// Stage is a word for people, such as "read", "optimize" or "link".
	Stage string
	// Done and Total count the functions of the stage's current round, of which
	// there may be several. Both are 0 when a stage begins.
	Done, Total int
}

// Trace holds the options for studying and debugging the compiler. What they
// print, and the names of the passes, may change from one release to the next.
type Trace struct {
	// Log receives what the other fields ask for. If it is nil, that is discarded.
	Log io.Writer
	// Passes names the passes to run instead of those of the level.
	Passes []string
	// PrintAfter prints each function after each run of the named pass.
	PrintAfter string
	// VerifyEach checks the IR after every pass.
	VerifyEach bool
	// TimePasses prints the time spent in each stage and pass.
	TimePasses bool
	// RewriteLimit, if not nil, skips all but that many runs of a pass on a function,
	// and prints the last that was made. Bisecting on it finds a faulty one.
	RewriteLimit *int
}

// maxStackSize keeps the stack pointer positive, which is how code tells that it has not wrapped.
const maxStackSize = 1<<31 - wasm.PageSize

// Check reports an option that is wrong whatever the inputs are. Every compilation starts with it.
func (o Options) Check() error {
	if o.Level > Os {
		return errors.New("unknown optimization level")
	}
	if o.SourceMap != "" && !o.Debug {
		return errors.New("a source map needs the option Debug")
	}
	if o.StackSize > maxStackSize {
		return errors.New("the stack must be smaller than 2 GiB")
	}
	if o.Workers < 0 {
		return errors.New("the number of workers cannot be negative")
	}
	for _, name := range o.Trace.Passes {
		if err := opt.CheckPass(name); err != nil {
			return err
		}
	}
	if o.Trace.PrintAfter != "" {
		if err := opt.CheckPass(o.Trace.PrintAfter); err != nil {
			return err
		}
	}
	features, err := (feature.Default | atomic.Features).Apply(o.Features)
	if err == nil && o.SharedMemory && !features.Has(atomic.Features) {
		return errors.New("a shared memory needs the features atomics and bulk-memory")
	}
	if o.SharedMemory && o.Retarget {
		return errors.New("a shared memory cannot go with retargeting")
	}
	return errors.Join(err, o.Linker.check())
}

func (o Options) config() pipeline.Config {
	config := pipeline.Config{
		Level: o.Level, Workers: o.Workers, Features: o.Features, Debug: o.Debug, Retarget: o.Retarget,
		Exports: o.Exports, ExportAll: o.ExportAll, NoEntry: o.NoEntry, AllowUndefined: o.AllowUndefined,
		SharedMemory: o.SharedMemory, ImportMemory: o.ImportMemory || o.SharedMemory && !o.Linker.Plain,
		MaxMemory: o.MaxMemory, StackSize: o.StackSize,
		Strip: o.Strip, SourceMap: o.SourceMap, WIT: o.WIT, Bind: o.Bind,
		Sysroot: o.Sysroot, NoLibc: o.NoLibc, Libraries: o.Libraries, LibraryDirs: o.LibraryDirs,
		SpillPointers: o.SpillPointers, Remarks: o.Remarks, Trace: pipeline.Trace(o.Trace),
		Linker: link.Tuning(o.Linker),
	}
	if o.Progress != nil {
		config.Progress = func(stage string, done, total int) { o.Progress(Progress{stage, done, total}) }
	}
	return config
}
