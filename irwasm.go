// Package irwasm compiles LLVM IR to WebAssembly. It does the work of
// `opt | llc | wasm-ld`, in Go alone.
//
//	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.File("hello.ll"))
//
// Package [github.com/irwasm/irwasm/runtime] runs the result.
package irwasm

import (
	"context"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/internal/pipeline"
	"github.com/irwasm/irwasm/ir"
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
	// Library, if [Options.Bind] is set, is what packages runtime/js and runtime/gobind make bindings of.
	Library *bind.Library
	// Warnings are about things that compile but are unlikely to work.
	Warnings []*Diagnostic
	// Remarks, if [Options.Remarks] is set, say what became of each copy and extension of an argument.
	Remarks []*Diagnostic
	// Files has the path of each file that was read: inputs, libraries and start files.
	Files []string
}

// Compile links the inputs into a module. The same inputs and options always give
// the same bytes. It never panics, ends early once ctx is done, and may be called
// from many goroutines at once.
func Compile(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, pipeline.Module, opts, inputs)
}

// CompileObject compiles IR inputs into one relocatable object, which [Compile] and
// wasm-ld can link. The options that concern linking have no effect.
func CompileObject(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, pipeline.Object, opts, inputs)
}

// Optimize returns optimized IR as text for LLVM 22. Every external symbol keeps its meaning.
func Optimize(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, pipeline.Text, opts, inputs)
}

// DescribeABI returns a table for each function that says how its parameters and
// result are passed, who copies or extends them, and how much stack it takes.
func DescribeABI(ctx context.Context, opts Options, inputs ...Input) (*Result, error) {
	return run(ctx, pipeline.ABITable, opts, inputs)
}

func run(ctx context.Context, job pipeline.Job, opts Options, inputs []Input) (*Result, error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	sources := make([]pipeline.Input, len(inputs))
	for i, in := range inputs {
		sources[i] = in.source
	}
	out, err := pipeline.Run(ctx, job, opts.config(), sources)
	if err != nil {
		return nil, err
	}
	return &Result{
		Output: out.Bytes, SourceMap: out.SourceMap, Warnings: out.Warnings, Remarks: out.Remarks, Files: out.Files,
		Library: out.Library,
	}, nil
}
