// Package refine checks the optimizer against the interpreter. It runs a module's external functions
// on the same inputs before and after each pass: what they do may only become more defined.
package refine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/check"
	"github.com/irwasm/irwasm/internal/dev/irgen"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
)

const (
	mostSteps = 20_000
	// slowdown is how many times as many steps an optimized module may take.
	slowdown = 10
	// otherLayouts is how often a run is repeated with local objects elsewhere, before a pass is blamed.
	otherLayouts = 12
)

// A Subject is a module, and what it does for each input on which it is defined.
type Subject struct {
	Source    string
	module    *ir.Module
	addresses map[string]uint32
	trials    []trial
}

type trial struct {
	input
	want outcome
}

// An outcome is all that can be seen of a run.
type outcome struct {
	shown   []interp.Value
	result  interp.Value
	stop    *interp.Stop
	objects []interp.Value // the external variables, and those that the arguments point into
}

// isDefined reports whether a run says what the function must do.
func (o outcome) isDefined() bool {
	return o.stop == nil || !slices.Contains([]interp.Reason{interp.Undefined, interp.Unsupported, interp.Exhausted},
		o.stop.Reason)
}

func parse(source string) (*ir.Module, error) {
	return text.Parse(new(ir.Sources), "input.ll", []byte(source), text.Options{})
}

func format(m *ir.Module) string {
	var out strings.Builder
	_ = text.Print(&out, m) // a Builder takes every write
	return out.String()
}

// New runs each external function of a module on every input, if there are few, and otherwise on samples.
func New(source string) (*Subject, error) {
	m, err := parse(source)
	if err != nil {
		return nil, err
	}
	s := &Subject{Source: source, module: m, addresses: map[string]uint32{}}
	for _, in := range inputsOf(m) {
		if want := s.run(m, in, interp.Config{Mode: interp.AllChoices, Steps: mostSteps}); want.isDefined() {
			s.trials = append(s.trials, trial{in, want})
		}
	}
	return s, nil
}

// Trials returns the number of inputs on which the module is defined.
func (s *Subject) Trials() int { return len(s.trials) }

// Values returns what the first trial passes to [irgen.Show], and then its result.
func (s *Subject) Values() []interp.Value {
	return append(slices.Clone(s.trials[0].want.shown), s.trials[0].want.result)
}

func (o *outcome) show(c *interp.HostCall) interp.Value {
	o.shown = append(o.shown, c.Args...)
	return interp.Value{}
}

func (s *Subject) run(m *ir.Module, in input, cfg interp.Config) (o outcome) {
	cfg.Addresses, cfg.Host = s.addresses, func(f *ir.Function) func(*interp.HostCall) interp.Value {
		if f.Name == irgen.Show {
			return o.show
		}
		return check.Library(f)
	}
	machine, err := interp.New(m, cfg)
	if err == nil {
		var args []interp.Value
		args, o.objects = in.arguments(machine)
		for _, g := range s.module.Globals {
			if g.Var != nil && g.Linkage == ir.External && !g.IsDeclaration() {
				o.objects = append(o.objects, machine.Address(m.Lookup(g.Name)))
			}
		}
		o.result, err = machine.Call(context.Background(), m.Lookup(in.function).Func, args...)
	}
	errors.As(err, &o.stop)
	return o
}

// check returns an error unless o is something that want allows.
func (o outcome) check(want outcome) error {
	// An optimized loop may count for a long time before its state repeats.
	if want.stop != nil && want.stop.Reason == interp.Endless && o.stop != nil && o.stop.Reason == interp.Exhausted {
		return nil
	}
	for i := range min(len(o.shown), len(want.shown)) {
		if !o.shown[i].Refines(want.shown[i]) {
			return fmt.Errorf("value %d that it shows is %v, want %v", i+1, o.shown[i], want.shown[i])
		}
	}
	switch {
	case o.stop != nil && (want.stop == nil || o.stop.Reason != want.stop.Reason):
		return o.stop
	case o.stop == nil && want.stop != nil:
		return fmt.Errorf("it returns, where before %w", want.stop)
	case len(o.shown) != len(want.shown):
		return fmt.Errorf("it shows %d values, want %d", len(o.shown), len(want.shown))
	case !o.result.Refines(want.result):
		return fmt.Errorf("it returns %v, want %v", o.result, want.result)
	}
	for i := 0; i < len(o.objects) && (o.stop == nil || o.stop.Reason == interp.Uncaught); i++ {
		if err := o.objects[i].CheckContents(want.objects[i]); err != nil {
			return err
		}
	}
	return nil
}

// A Finding is a run of a pass after which the module no longer refines its source.
type Finding struct {
	Pass    string
	Problem string
	Output  string // the module after the pass
}

func (f *Finding) Error() string { return fmt.Sprintf("after %s: %s", f.Pass, f.Problem) }

// A Plan is a level or, if there are any, a list of passes.
type Plan struct {
	Level  opt.Level
	Passes []string
}

// String spells p as flags of irwasm.
func (p Plan) String() string {
	if len(p.Passes) > 0 {
		return "--passes " + strings.Join(p.Passes, ",")
	}
	return [...]string{opt.O0: "-O0", opt.O1: "-O1", opt.O2: "-O2", opt.Os: "-Os"}[p.Level]
}

// Check optimizes a copy of the module, and returns the first finding or nil.
//
// Each result is compared with the source, not with the result before it. The optimizer's own output may
// copy poison bytes as part of a word, which a source may not, so it could not stand in as one.
func (s *Subject) Check(plan Plan) (found *Finding) {
	m, err := parse(s.Source)
	if err != nil {
		return &Finding{Pass: "printing", Problem: err.Error(), Output: s.Source}
	}
	var last fingerprint
	last.changes(m)
	err = opt.Optimize(m, opt.Config{
		Level: plan.Level, Passes: plan.Passes, Pool: parallel.Pool{Workers: 1},
		Allow: func(string, string) bool { return found == nil },
		Changed: func(pass string) {
			if found != nil || !last.changes(m) {
				return
			}
			err := ir.Verify(m)
			for i := 0; err == nil && i < len(s.trials); i++ {
				err = s.try(m, s.trials[i])
			}
			if err != nil {
				found = &Finding{pass, err.Error(), format(m)}
			}
		},
	})
	if err != nil && found == nil {
		return &Finding{Pass: "a crash", Problem: err.Error()}
	}
	return found
}

func (s *Subject) try(m *ir.Module, t trial) error {
	got := s.run(m, t.input, interp.Config{Mode: interp.OneChoice, Steps: slowdown * mostSteps})
	err := got.check(t.want)
	if err == nil {
		return nil
	}
	for seed := range uint64(otherLayouts) {
		again := s.run(s.module, t.input, interp.Config{Mode: interp.AllChoices, Steps: mostSteps, Seed: seed + 1})
		if !again.isDefined() || again.check(t.want) != nil {
			return nil // the source depends on its addresses
		}
	}
	return fmt.Errorf("%v: %w", t.input, err)
}
