package refine

import (
	"fmt"
	"math/rand/v2"

	"github.com/irwasm/irwasm/internal/dev/irgen"
	"github.com/irwasm/irwasm/opt"
)

// A Result is what came of one seed.
type Result struct {
	Kind      string // the generator
	Functions int    // that it made; 0 if the program is defined on no input
	Trials    int
	// Finding is nil if all is well. Otherwise Source and Plan lead to it.
	Finding *Finding
	Source  string
	Plan    Plan
}

// Seed makes a random program, and checks it at one level and with every pass in a random order.
func Seed(seed uint64) (Result, error) {
	r := rand.New(rand.NewPCG(seed, 0))
	result, s, err := generate(r, Kind(seed))
	if err != nil {
		return result, fmt.Errorf("seed %d: %w", seed, err)
	}
	if result.Source, result.Trials = s.Source, s.Trials(); result.Trials == 0 {
		result.Functions = 0
		return result, nil
	}
	for _, result.Plan = range []Plan{{Level: pick(r, opt.O2, opt.O2, opt.O2, opt.Os, opt.O1)}, randomPlan(r)} {
		if result.Finding = s.Check(result.Plan); result.Finding != nil {
			break
		}
	}
	return result, nil
}

// kinds lists the generators, each as often as it is to be used.
var kinds = []string{
	"small formula", "small formula", "formula", "formula", "calls", "code", "code", "code", "code", "code", "kernel",
}

// Kind names the generator that a seed uses.
func Kind(seed uint64) string { return kinds[seed%uint64(len(kinds))] }

func generate(r *rand.Rand, kind string) (result Result, s *Subject, err error) {
	switch result = (Result{Kind: kind, Functions: 1}); kind {
	case "small formula", "formula":
		s, err = New(irgen.Formula(r, kind != "formula"))
	case "calls":
		result.Functions = 2 + r.IntN(3)
		s, err = New(irgen.Calls(r, result.Functions))
	case "kernel":
		s, err = New(irgen.Kernel(r, false))
	default:
		result.Functions = pick(r, 1, 1, 2)
		s, err = Tame(r, irgen.Code(r, result.Functions, false))
	}
	return result, s, err
}

// randomPlan usually starts by making SSA values, since the generators keep their variables in memory.
func randomPlan(r *rand.Rand) (plan Plan) {
	if r.IntN(4) > 0 {
		plan.Passes = []string{"sroa"}
	}
	names := opt.PassNames()
	for _, i := range r.Perm(len(names)) {
		if plan.Passes = append(plan.Passes, names[i]); r.IntN(6) == 0 {
			plan.Passes = append(plan.Passes, pick(r, "simplify", "cfg", "infer"))
		}
	}
	return plan
}

// Report shrinks a finding, and describes it with the module before and after.
func (r Result) Report() string {
	source, plan := Shrink(r.Source, r.Plan, r.Finding.Pass)
	found := r.Finding
	if s, err := New(source); err == nil && source != r.Source {
		found = s.Check(plan)
	}
	return fmt.Sprintf("; irwasm opt %v\n; %v\n%s\n; ----- becomes -----\n%s", plan, found, source, found.Output)
}
