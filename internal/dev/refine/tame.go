package refine

import (
	"math/rand/v2"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

// mostRepairs bounds the runs that one program takes.
const mostRepairs = 16

// Tame is [New] for a random program with a @test. It first removes the undefined behaviour that a run meets,
// and most of the flags that do not hold, but leaves the rest of the poison. It may fail to: then there is no trial.
func Tame(r *rand.Rand, source string) (*Subject, error) {
	m, err := parse(source)
	if err != nil {
		return nil, err
	}
	s := &Subject{module: m, addresses: map[string]uint32{}}
	keptOneIn, kept := pick(r, 2, 4, 16), map[*ir.Value]bool{}
	for range mostRepairs {
		changed, in := false, input{function: "test"}
		o := s.run(m, in, interp.Config{Mode: interp.AllChoices, Steps: mostSteps, Broken: func(v *ir.Value) {
			if kept[v] = kept[v] || r.IntN(keptOneIn) == 0; !kept[v] {
				v.DropAssumptions()
			}
		}})
		if o.isDefined() {
			s.trials = []trial{{in, o}}
		} else if o.stop.Reason == interp.Undefined {
			changed = repair(r, m, o.stop)
		}
		if !changed {
			break
		}
	}
	s.Source = format(m)
	return s, nil
}

// repair drops the flags that made poison, or else the tag of the instruction that stopped, or else all of that.
func repair(r *rand.Rand, m *ir.Module, stop *interp.Stop) (changed bool) {
	for v := range instructions(m) {
		if v.Pos == stop.Origin && (v.Flags&ir.PoisonFlags != 0 || v.Op == ir.OpLoad && v.Imm != 0) {
			v.DropAssumptions()
			changed = true
		}
	}
	switch v := stop.Stack[0]; {
	case changed:
	case v.Op == ir.OpLoad && v.Aux != nil:
		v.Aux = nil
	case v.Op == ir.OpCondBr || v.Op == ir.OpSwitch:
		v.SetArg(0, v.Block.Func.Const(v.Arg(0).Type, r.Uint64N(2)))
	default:
		return remove(v, nil)
	}
	return true
}
