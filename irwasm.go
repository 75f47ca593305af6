// Package irwasm compiles LLVM IR to WebAssembly. It does the work of
// `opt | llc | wasm-ld`, in Go alone.
//
//	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.File("hello.ll"))
//
// Package [github.com/irwasm/irwasm/runtime] runs the result.
package irwasm

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A Diagnostic is a message about a place in an input. It is also the type of
// the errors that have one: find it with [errors.As].
type Diagnostic = ir.Error

// A Result is the outcome of a compilation.
type Result struct {
	// Output is the module, or the object or text that was asked for instead.
	Output []byte
	// SourceMap is the source map of a module, if [Options.SourceMap] asks for one.
	SourceMap []byte
	// Warnings are about things that compile but are unlikely to work.
	Warnings []*Diagnostic
	// Remarks, if [Options.Remarks] is set, explain each copy and extension of an argument.
	Remarks []*Diagnostic
}

// Compile links the inputs into a module. The same inputs and options always give
// the same bytes. It never panics, ends early once ctx is done, and may be called
// from many goroutines at once.
func Compile(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	var needed []string
	for {
		result, err := run(ctx, opts, inputs, func(c *compilation) ([]byte, error) {
			inputs = c.inputs // for another try, since a pipe can be read only once
			return c.compile(needed)
		})
		// Code generation may call for an archive member that is itself IR.
		var late *link.LateIRError
		if !errors.As(err, &late) || slices.Contains(needed, late.Symbol) {
			return result, err
		}
		needed = append(needed, late.Symbol)
	}
}

// compile is the pipeline.
func (c *compilation) compile(needed []string) ([]byte, error) {
	linker, err := c.resolve(needed)
	if err != nil {
		return nil, err
	}
	if c.Level == O0 {
		opt.RemoveUnreached(c.module) // the linker would, after the trouble of compiling them
	}
	object, err := c.generate(c.usesBulkMemoryLibrary())
	if err != nil {
		return nil, err
	}
	return c.link(linker, object)
}

// generate optimizes the merged IR, lowers its ABI and makes one object of it.
func (c *compilation) generate(memoryFunctions bool) (object *wasm.Object, err error) {
	m, optimize := c.module, c.Level != O0
	if err := c.chooseFeatures(); err != nil {
		return nil, err
	}
	config := c.optConfig()
	var cleanup func(*ir.Function)
	if optimize {
		cleanup = opt.Cleanup(m, config)
	}
	err = c.steps(
		step{"optimize", func() error { return unwind.Prepare(m, c.program) }},
		step{"optimize", func() error { return opt.Optimize(m, config) }},
		step{"lower", func() error {
			if optimize {
				if err := opt.PrepareLowering(m, config); err != nil {
					return err
				}
			}
			return wasm32.Lower(m, c.abiConfig(cleanup))
		}},
		step{"lower", c.finishUnwinding},
		step{"generate", func() (err error) {
			m.Features = c.features
			object, err = wasmgen.Generate(m, wasmgen.Config{
				Pool: c.pool, Optimize: optimize, Size: c.Level == Os, Cleanup: cleanup,
				Frame: c.onFrame, Debug: c.Debug, MemoryFunctions: memoryFunctions,
			})
			return err
		}},
	)
	return object, err
}

// CompileObject compiles IR inputs into one relocatable object, which [Compile] and
// wasm-ld can link. The options that concern linking have no effect.
func CompileObject(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, opts, inputs, func(c *compilation) ([]byte, error) {
		if err := c.requireOnlyIR(); err != nil {
			return nil, err
		}
		if err := wasm32.AddMainEntry(c.module); err != nil {
			return nil, err
		}
		wasm32.AdaptCalls(c.module, func(string) (*ir.Type, bool) { return nil, false }, c.warn)
		object, err := c.generate(false)
		if err != nil {
			return nil, err
		}
		return object.Encode()
	})
}

// Optimize returns optimized IR as text for LLVM 22. Every external symbol keeps its meaning.
func Optimize(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, opts, inputs, func(c *compilation) ([]byte, error) {
		var out bytes.Buffer
		err := c.steps(
			step{"check", c.requireOnlyIR},
			step{"optimize", func() error { return opt.Optimize(c.module, c.optConfig()) }},
			step{"print", func() error { return text.Print(&out, c.module) }},
		)
		return out.Bytes(), err
	})
}

// DescribeABI returns a table for each function that says how its parameters and
// result are passed, who copies or extends them, and how much stack it takes.
func DescribeABI(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, opts, inputs, func(c *compilation) ([]byte, error) {
		if err := c.steps(step{"check", c.requireOnlyIR}, step{"check", c.chooseFeatures}); err != nil {
			return nil, err
		}
		var frames sync.Map
		c.onFrame = func(function string, size int64) { frames.Store(function, size) }
		table := wasm32.Describe(c.module)
		if _, err := c.generate(false); err != nil {
			return nil, err
		}
		var out bytes.Buffer
		err := table.Write(&out, func(function string) (int64, bool) {
			stored, ok := frames.Load(function)
			size, _ := stored.(int64)
			return size, ok
		})
		return out.Bytes(), err
	})
}

// run reads the inputs and does one job with them.
func run(ctx context.Context, opts Options, inputs []Input, job func(*compilation) ([]byte, error)) (*Result, error) {
	c := newCompilation(ctx, opts)
	var result *Result
	err := parallel.Guard(func() error {
		defer c.report()
		if err := c.steps(step{"check", opts.Check}, step{"read", func() error { return c.read(inputs) }}); err != nil {
			return err
		}
		output, err := job(c)
		if err == nil {
			result = &Result{
				Output: output, SourceMap: c.sourceMap, Warnings: c.warnings.diagnostics(c.sources),
				Remarks: c.remarks.diagnostics(c.sources),
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}
