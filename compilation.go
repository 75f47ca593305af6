package irwasm

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A compilation is the state of one call of the API.
type compilation struct {
	Options
	tracer
	pool    parallel.Pool
	sources *ir.Sources

	inputs    []Input    // with the files among them in memory
	module    *ir.Module // all the IR, merged
	irName    string     // of the first IR input
	objects   []*wasm.Object
	irAt      int // how many of the objects come before the IR
	libraries []*link.Library
	provided  func(name string) bool
	program   *unwind.Program // nil for an object
	features  feature.Set
	boundary  *iface.Interface // the exports and imports

	sourceMap         []byte
	progress          progressReporter
	warnings, remarks notes
	onFrame           func(function string, size int64)
}

func newCompilation(ctx context.Context, opts Options) *compilation {
	c := &compilation{Options: opts, sources: new(ir.Sources), pool: parallel.Pool{Context: ctx, Workers: opts.Workers}}
	c.trace = opts.Trace
	if c.progress.report = opts.Progress; opts.Progress != nil {
		c.pool.Finished = c.progress.finishOne
	}
	if opts.Trace.RewriteLimit != nil || opts.Trace.PrintAfter != "" { // these count and print in order
		c.pool.Workers = 1
	}
	return c
}

// A step is a stage of the pipeline.
type step struct {
	name string
	do   func() error
}

// steps runs the stages until one fails or the context ends.
func (c *compilation) steps(steps ...step) error {
	var stage string
	defer parallel.Blame(&stage, "")
	for _, s := range steps {
		if err := c.pool.Err(); err != nil {
			return err
		}
		stage = s.name
		c.progress.begin(stage)
		start := time.Now()
		if err := s.do(); err != nil {
			if fault := (*parallel.Fault)(nil); errors.As(err, &fault) && fault.Where == "" { // from a worker
				fault.Where = "pass " + stage
			}
			return err
		}
		c.stageTimes.add(s.name, time.Since(start))
	}
	return nil
}

func (c *compilation) optConfig() opt.Config {
	config := opt.Config{Level: c.Level, Pool: c.pool, Provided: c.provided, Remark: c.remarker()}
	c.configure(&config)
	return config
}

func (c *compilation) abiConfig(cleanup func(*ir.Function)) wasm32.Config {
	return wasm32.Config{
		Pool: c.pool, Optimize: c.Level != O0, Cleanup: cleanup, Remark: c.remarker(),
	}
}

// chooseFeatures starts from the defaults, adds what the IR asks for, and lets the options have the last word.
func (c *compilation) chooseFeatures() (err error) {
	features := c.module.StatedFeatures()
	// Code that asks for these is compiled without them.
	c.features, err = (features &^ (feature.Atomics | feature.RelaxedSIMD | feature.FP16)).Apply(c.Features)
	c.module.Features = c.features
	if c.program != nil {
		c.module.UnusedLowBytes = ir.LinkedUnusedLowBytes
	}
	return err
}

// finishUnwinding asks for exception handling, unless the options forbid it,
// exactly if the code is left with a need for it.
func (c *compilation) finishUnwinding() (err error) {
	if c.features &^= feature.ExceptionHandling; unwind.Finish(c.module, c.program) {
		c.features, err = (c.features | feature.ExceptionHandling).Apply(c.Features)
	}
	return err
}

func (c *compilation) warn(pos ir.Pos, text string) { c.warnings.add(pos, text) }

func (c *compilation) remarker() func(*ir.Function, ir.Pos, string) {
	if !c.Remarks {
		return nil
	}
	return func(_ *ir.Function, pos ir.Pos, text string) { c.remarks.add(pos, text) }
}

// notes collects messages from any worker.
type notes struct {
	mu  sync.Mutex
	all []note
}

type note struct {
	pos  ir.Pos
	text string
}

func (n *notes) add(pos ir.Pos, text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.all = append(n.all, note{pos, text})
}

// diagnostics returns the messages in the order of the input, each once.
func (n *notes) diagnostics(sources *ir.Sources) (list []*Diagnostic) {
	slices.SortFunc(n.all, func(a, b note) int {
		return cmp.Or(cmp.Compare(a.pos, b.pos), cmp.Compare(a.text, b.text))
	})
	for _, note := range slices.Compact(n.all) {
		list = append(list, sources.Errorf(note.pos, "%s", note.text))
	}
	return list
}
