// Package opt optimizes IR. It knows what operations cost in WebAssembly
// engines, but nothing of their encoding.
//
// Each pass and each analysis has a file, and pipeline.go says in which order
// they run. Passes learn about attributes only through [ir.Call] and [ir.Object].
// The result never depends on the number of workers.
package opt

import (
	"fmt"
	"strings"
	"time"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
)

// Level chooses a pipeline.
type Level uint8

// The levels. The zero value is the default.
const (
	O2 Level = iota // fast code
	O0              // no optimization
	O1              // the cheap passes
	Os              // small code
)

// Config says how to optimize. The zero value runs the O2 pipeline on every processor.
type Config struct {
	Level Level
	// Passes, if not empty, names the passes to run instead of the level's.
	Passes []string
	Pool   parallel.Pool

	// Provided reports whether a library that is linked defines a name. If it is
	// nil, declarations with standard names are trusted but no new ones are added.
	Provided func(name string) bool
	// Remark, if not nil, is told what was done about each copy of an argument.
	Remark func(f *ir.Function, pos ir.Pos, text string)

	// VerifyEach checks the IR after every pass.
	VerifyEach bool
	// Print is called for each function after each run of the pass named PrintAfter.
	PrintAfter string
	Print      func(pass string, f *ir.Function)
	// Time, if not nil, is told how long each run of a pass took.
	Time func(pass string, spent time.Duration)
	// Allow, if not nil, is asked before each run of a pass on a function, or with
	// an empty name on the module, and may skip it. The IR stays right either way.
	Allow func(pass, function string) bool
}

// Optimize rewrites m, which must be valid. Each global that is visible outside keeps its meaning.
// The callbacks of cfg are called from all of the pool's workers.
func Optimize(m *ir.Module, cfg Config) error {
	stages := pipelines[cfg.Level]
	if len(cfg.Passes) > 0 {
		stages = nil
		for _, name := range cfg.Passes {
			if err := CheckPass(name); err != nil {
				return err
			}
			stages = append(stages, stage{passes: name, bottomUp: passByName[name].consultsCallees})
		}
	}
	if len(stages) == 0 {
		return nil
	}
	return (&optimizer{Config: cfg, m: m}).run(stages)
}

// RemoveUnreached removes the globals that nothing outside m can reach, and changes no code.
func RemoveUnreached(m *ir.Module) { removeUnreached(m) }

// PassNames lists the passes.
func PassNames() []string {
	names := make([]string, len(passes))
	for i, p := range passes {
		names[i] = p.name
	}
	return names
}

// CheckPass returns an error that lists the passes unless one has the given name.
func CheckPass(name string) error {
	if passByName[name] == nil {
		return fmt.Errorf("there is no pass %q; the passes are %s", name, strings.Join(PassNames(), ", "))
	}
	return nil
}

// PrepareLowering marks the byval arguments that need no copy. Nothing but
// ABI lowering may follow it.
func PrepareLowering(m *ir.Module, cfg Config) error {
	return (&optimizer{Config: cfg, m: m}).runOnModule([]*pass{{name: "elide-copies", onModule: elideCopies}})
}

// Cleanup returns a function that tidies one function of m after ABI lowering or
// legalization. It may be called for several functions at once.
func Cleanup(m *ir.Module, cfg Config) func(*ir.Function) {
	o := &optimizer{Config: cfg, m: m, late: true, lowered: true}
	steps := afterLowering.resolve()
	return func(f *ir.Function) {
		f.SortBlocks()
		o.runOn(f, steps)
	}
}
