package opt

import (
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// jump folds the terminator v into a branch along one edge.
func (s *simplifier) jump(v *ir.Value, succ int) *ir.Value {
	b := v.Block
	s.dead, s.reshaped = v.AppendArgs(s.dead), true
	b.JumpTo(succ)
	return v
}

func simplifyCondBr(s *simplifier, v *ir.Value) *ir.Value {
	switch cond := v.Arg(0); {
	case cond.IsInt(1):
		return s.jump(v, 0)
	case cond.IsZero(), cond.IsUndefined():
		return s.jump(v, 1)
	case asNot(cond) != nil:
		v.Block.KeepSuccs(1, 0)
		s.reshaped = true
		return s.setArg(v, 0, asNot(cond))
	}
	return nil
}

func simplifySwitch(s *simplifier, v *ir.Value) *ir.Value {
	x, cases := v.Arg(0), v.Cases()
	t := x.Type
	if x.IsWordConst() || x.IsUndefined() {
		return s.jump(v, arith.TakenEdge(v, x.Imm))
	}
	k, r := s.known(x), s.facts.bounds(x)
	impossible := func(c ir.Case) bool {
		return c.Value&k.zero != 0 || ^c.Value&k.one != 0 || c.Value < r.umin || c.Value > r.umax ||
			t.Signed(c.Value) < r.smin || t.Signed(c.Value) > r.smax
	}
	switch {
	case slices.ContainsFunc(cases, impossible):
		setCases(v, slices.DeleteFunc(slices.Clone(cases), impossible), 0)
	case len(cases) > 0 && uint64(len(cases)-1) == r.umax-r.umin:
		setCases(v, cases, cases[len(cases)-1].Succ) // the default cannot be taken
	default:
		return nil
	}
	s.reshaped = true
	return v
}

func simplifyAssume(s *simplifier, v *ir.Value) *ir.Value {
	if v.Arg(0).IsConstant() || s.late {
		return s.gone()
	}
	s.facts.learn(v.Arg(0), true, v.Block, conditionDepth)
	return nil
}

func simplifyIsConstant(s *simplifier, v *ir.Value) *ir.Value {
	if known := v.Arg(0).Op == ir.OpConst; known || s.late {
		return s.f.Bool(known)
	}
	return nil
}
