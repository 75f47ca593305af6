// Package pipeline runs a compilation, from reading its inputs to writing its output.
// stages.go lists the stages; the other files hold what each does.
package pipeline

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/remarks"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen/debuginfo"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config holds options that have been checked. irwasm.Options documents the fields.
type Config struct {
	Level                       opt.Level
	Workers                     int
	Features                    string
	Debug, Retarget, Remarks    bool
	SpillPointers, SharedMemory bool

	Exports                                          []string
	ExportAll, NoEntry, AllowUndefined, ImportMemory bool
	MaxMemory, StackSize                             uint64
	Strip, WIT                                       bool
	Bind                                             *bind.File
	SourceMap                                        string

	Sysroot                string
	NoLibc                 bool
	Libraries, LibraryDirs []string
	Linker                 link.Tuning

	Progress func(phase string, done, total int)
	Trace    Trace

	// Inspect makes the job Module fill Output.Text and Output.Table too, which then tell of that very module.
	Inspect bool
}

// Trace is irwasm.Trace.
type Trace struct {
	Log          io.Writer
	Passes       []string
	PrintAfter   string
	VerifyEach   bool
	TimePasses   bool
	RewriteLimit *int
}

// Output is what a compilation makes.
type Output struct {
	Bytes, SourceMap  []byte
	Text, Table       []byte // the optimized IR and the ABI table, where they are made
	Warnings, Remarks []*ir.Error
	Library           *bind.Library
	Files             []string   // the paths of those that were read
	IR                *ir.Module // for the job Merged
}

// A compilation is the state that the stages share. A field is valid once the stage in its comment has run.
type compilation struct {
	Config
	tracer
	job               Job
	inputs            []Input
	pool              parallel.Pool
	sources           *ir.Sources
	progress          progressReporter
	warnings, remarks notes
	out               Output

	units    []unit     // read
	mappings []*mapping // read, and resolve

	symbols    *lto.Table      // resolve
	helpers    map[string]bool // resolve: the exports that only the rules of a bind file ask for
	bulkMemory bool            // resolve: the built-in memory functions that use bulk memory are linked

	module   *ir.Module        // merge
	abi      *wasm32.Table     // tabulate
	log      *remarks.Log      // survey, if remarks are wanted
	frames   frameSizes        // generate, for the ABI table
	boundary *iface.Interface  // describe
	origin   *wasm32.Origin    // merge
	program  *unwind.Program   // internalize
	object   *wasm.Object      // generate
	survey   *debuginfo.Survey // variables
	debug    *link.Debug       // link
}

// Run does a job with the inputs. It never panics, and ends early once ctx is done.
func Run(ctx context.Context, job Job, config Config, inputs []Input) (*Output, error) {
	c := &compilation{
		Config: config, tracer: tracer{trace: config.Trace}, job: job, inputs: inputs, sources: new(ir.Sources),
		pool: parallel.Pool{Context: ctx, Workers: config.Workers},
	}
	defer func() {
		for _, m := range c.mappings {
			go m.close() // nobody need wait for it
		}
	}()
	c.progress.report = config.Progress
	if config.Progress != nil {
		c.pool.Finished = c.progress.finishOne
	}
	if config.Trace.RewriteLimit != nil || config.Trace.PrintAfter != "" { // these count and print in order
		c.pool.Workers = 1
	}
	if err := parallel.Guard(c.runStages); err != nil {
		return nil, err
	}
	out := c.out // a copy, so that the rest can be collected
	out.Warnings, out.Remarks = append(out.Warnings, c.warnings.diagnostics(c.sources)...),
		slices.DeleteFunc(c.remarks.diagnostics(c.sources), isInWideLibrary)
	return &out, nil
}

func (c *compilation) runStages() error {
	defer c.report()
	var name string
	defer parallel.Blame(&name, "")
	jobs := c.job
	if c.Inspect {
		jobs |= Text | ABITable
	}
	for _, s := range stages {
		if s.jobs&jobs == 0 {
			continue
		}
		if err := c.pool.Err(); err != nil {
			return err
		}
		name = s.name
		c.progress.begin(s.phase)
		start := time.Now()
		if err := s.run(c); err != nil {
			if fault := (*parallel.Fault)(nil); errors.As(err, &fault) && fault.Where == "" { // from a worker
				fault.Where = "pass " + name
			}
			return err
		}
		c.stageTimes.add(name, time.Since(start))
	}
	return nil
}
