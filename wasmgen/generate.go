// Package wasmgen generates a relocatable WebAssembly object from lowered IR.
//
// Each function passes through the stages of one table, in this file. It is
// first IR, then SSA nodes with wasm opcodes, then stack code in basic blocks,
// and last one structured list of instructions. docs/backend.md is the tour.
package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/frequency"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/debuginfo"
	"github.com/irwasm/irwasm/wasmgen/internal/legalize"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config says how to generate code.
type Config struct {
	Pool parallel.Pool
	// Optimize spends time on better code; Size then prefers small code to fast code.
	Optimize, Size bool
	// MemoryFunctions says that the link will have an archive of package bulkmemory,
	// whose functions then serve for lengths that vary.
	MemoryFunctions bool
	// Relocatable says that any linker may link the object.
	Relocatable bool
	// Debug, if not nil, gives the object debug information.
	Debug *debuginfo.Survey
	// Cleanup, if not nil, simplifies a function whose values legalizing has taken apart.
	Cleanup func(*ir.Function)
	// Frame, if not nil, is told the bytes of shadow stack that each function takes. Calls may be concurrent.
	Frame func(function string, size int64)
}

// Generate compiles m, whose ABI has been lowered. It drops the function bodies of m.
func Generate(m *ir.Module, cfg Config) (*wasm.Object, error) {
	object := newObjectBuilder(m)
	legalizer := legalize.New(m, cfg.Pool)
	workers := make([]*generator, cfg.Pool.Size())
	bodies := make([]body, len(object.functions))
	compile := func(worker, i int) error {
		if workers[worker] == nil {
			workers[worker] = &generator{
				Config: cfg, Target: m.Target, module: m, legalizer: legalizer,
			}
			if cfg.Debug != nil {
				workers[worker].lines.Worker = cfg.Debug.NewWorker()
			}
		}
		bodies[i].index = uint32(i)
		return workers[worker].compile(object.functions[i], &bodies[i])
	}
	// The costly functions share a budget. They go one by one, so that the same one always exhausts it.
	costly := make([]bool, len(bodies))
	size := func(i int) int { return object.functions[i].NumValues() }
	err := cfg.Pool.EachBySize(len(bodies), size, func(worker, i int) error {
		bodies[i].legal = legalizer.IsLegal(object.functions[i])
		if costly[i] = !bodies[i].legal && legalize.IsCostly(object.functions[i]); costly[i] {
			return nil
		}
		return compile(worker, i)
	})
	for i := 0; i < len(bodies) && err == nil; i++ {
		if costly[i] {
			err = parallel.Guard(func() error { return compile(0, i) })
		}
	}
	for _, f := range object.functions {
		f.DropBody()
	}
	if err != nil {
		return nil, err
	}
	if object.Features &^= feature.ExceptionHandling; slices.ContainsFunc(bodies, body.catches) {
		object.Features |= feature.ExceptionHandling // the linker can take that need away again
	}
	return object.finish(bodies, cfg.Debug)
}

var stages = [...]struct {
	name string
	run  func(*generator)
}{
	{"legalize", (*generator).legalize},
	{"invokes", (*generator).isolateInvokes},
	{"expand", (*generator).expandControl},
	{"select", (*generator).selectNodes},
	{"place", (*generator).placeNodes},
	{"stackify", (*generator).stackify},
	{"liveness", (*generator).findLiveRanges},
	{"color", (*generator).colorVariables},
	{"copies", (*generator).insertCopies},
	{"flow", (*generator).simplifyFlow},
	{"structure", (*generator).structure},
	{"spill", (*generator).spillLocals},
	{"frame", (*generator).expandFrame},
	{"shrink", (*generator).shrink},
	{"checks", (*generator).keepChecks},
	{"encode", (*generator).encode},
	{"describe", (*generator).describe},
}

// A generator compiles one function after another, reusing its tables.
type generator struct {
	Config
	ir.Target
	module    *ir.Module
	legalizer *legalize.Legalizer

	f     *ir.Function
	out   *body
	err   error
	small bool        // this function prefers small code to fast code
	dom   *ir.DomTree // nil unless optimizing
	loops *ir.Loops   // nil unless optimizing
	// tree is the memory of dom, and frequency is current wherever loops is.
	tree      ir.DomTree
	frequency frequency.Estimate

	machine
	frame frame
	lines lineTracker

	// Each stage's own scratch space.
	selection  selection
	placement  placement
	stack      stackifier
	prober     prober
	liveness   liveness
	coloring   coloring
	flow       flow
	structurer structurer
	shrinker   shrinker
	checks     checkKeeper
	encoder    encoder
}

func (g *generator) compile(f *ir.Function, out *body) error {
	var stage string
	defer parallel.Blame(&stage, f.Name)
	g.f, g.out, g.err, g.lines.positions = f, out, nil, g.lines.positions[:0]
	g.lines.rows, g.lines.offsets = nil, g.lines.offsets[:0]
	g.small = g.Size || f.Attrs.Has(ir.OptSize|ir.MinSize|ir.Cold)
	for i := 0; i < len(stages) && g.err == nil; i++ {
		stage = stages[i].name
		if g.err = g.Pool.Err(); g.err == nil {
			stages[i].run(g)
		}
	}
	if g.Frame != nil && g.err == nil {
		g.Frame(f.Name, g.frame.size)
	}
	f.ReleaseBody() // other workers must still see a definition
	return g.err
}

func (g *generator) legalize() {
	if g.out.legal {
		return
	}
	split, err := g.legalizer.Function(g.f)
	if err == nil && split && g.Cleanup != nil {
		g.Cleanup(g.f)
		_, err = g.legalizer.Function(g.f)
	}
	g.err = err
}

// failf records the function's first error. The current stage stops as soon as it can.
func (g *generator) failf(pos ir.Pos, format string, args ...any) {
	if pos == 0 {
		pos = g.f.Pos
	}
	if g.err == nil {
		g.err = g.module.Sources.Errorf(pos, format, args...)
	}
}

// loopDepth returns the number of loops around b, as far as they were looked for.
func (g *generator) loopDepth(b *ir.Block) int {
	if g.loops == nil {
		return 0
	}
	return g.loops.Depth(b)
}

// isHot reports whether code in b is worth some bytes to make it faster.
func (g *generator) isHot(b *ir.Block) bool { return g.loopDepth(b) > 0 && !g.isCold(b) }

// isCold reports whether code in b is worth none.
func (g *generator) isCold(b *ir.Block) bool {
	return g.small || g.loops != nil && g.frequency.IsRare(b)
}
