// Package opt optimizes IR. It knows what operations cost in WebAssembly
// engines, but nothing of their encoding.
//
// Each pass and each analysis has a file, and levels.go says in which order
// they run. Passes learn about attributes only through [ir.Call] and [ir.Object].
// The result never depends on the number of workers.
package opt

import (
	"time"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/remarks"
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

	// Provided reports whether a name stands for the C library's function, which does what the standard
	// says. If it is nil, declarations are trusted unless the module defines one of them, and none is added.
	Provided func(name string) bool
	// Remarks, if not nil, is told what is done about each copy of an argument.
	Remarks *remarks.Log

	// VerifyEach checks the IR after every pass.
	VerifyEach bool
	// Print is called for each function after each run of the pass named PrintAfter.
	PrintAfter string
	Print      func(pass string, f *ir.Function)
	// Time, if not nil, is told how long each run of a pass took.
	Time func(pass string, spent time.Duration)
	// Changed, if not nil, is called after each run of a pass that may have changed something.
	// It may look at the whole module, and so needs a Pool of one worker.
	Changed func(pass string)
	// Allow, if not nil, is asked before each run of a pass on a function, or with
	// an empty name on the module, and may skip it. The IR stays right either way.
	Allow func(pass, function string) bool
}

// Optimize rewrites m, which must be valid. Each global that is visible outside keeps its meaning.
// The callbacks of cfg are called from all of the pool's workers.
func Optimize(m *ir.Module, cfg Config) error {
	rounds := levels[cfg.Level]
	if len(cfg.Passes) > 0 {
		rounds = nil
		for _, name := range cfg.Passes {
			id, err := passNamed(name)
			if err != nil {
				return err
			}
			rounds = append(rounds, round{passes: []passID{id}, bottomUp: passes[id].consultsCallees})
		}
	}
	if len(rounds) == 0 {
		return nil
	}
	return (&optimizer{Config: cfg, m: m}).run(rounds)
}

// RemoveUnreached removes the globals that nothing outside m can reach, and changes no code.
func RemoveUnreached(m *ir.Module) { removeUnreached(m) }

// PrepareLowering marks the byval arguments that need no copy. Nothing but
// ABI lowering may follow it.
func PrepareLowering(m *ir.Module, cfg Config) error {
	return (&optimizer{Config: cfg, m: m}).runOnModule(&pass{name: "elide-copies", onModule: elideCopies})
}

// Cleanup returns a function that tidies one function of m after ABI lowering or
// legalization. It may be called for several functions at once.
func Cleanup(m *ir.Module, cfg Config) func(*ir.Function) {
	o := &optimizer{Config: cfg, m: m, late: true, lowered: true}
	return func(f *ir.Function) {
		f.SortBlocks()
		o.runOn(f, afterLowering)
	}
}
