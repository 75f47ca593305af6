package opt

import "github.com/irwasm/irwasm/ir"

// compareSelect moves a comparison with a constant into the arms of a select, if that decides one of them.
//
//	(c ? null : p) != null   =>   !c && p != null
func (s *simplifier) compareSelect(p ir.Pred, choice, c *ir.Value) *ir.Value {
	decided := 0
	arms := [2]*ir.Value{choice.Arg(1), choice.Arg(2)}
	var results [2]*ir.Value
	for i, arm := range arms {
		if result, ok := decide(p, s.facts.possible(p, arm, c)); ok {
			results[i], decided = s.f.Bool(result), decided+1
		}
	}
	// Behind a test for null, the select itself is usually known.
	if decided == 0 || decided == 1 && !choice.HasOneUse() && c.Type != ir.Ptr {
		return nil
	}
	for i, arm := range arms {
		if results[i] == nil {
			results[i] = s.b.ICmp(p, arm, c)
		}
	}
	return s.b.Select(choice.Arg(0), results[0], results[1])
}

// resolveOutgoing gives the phis after b the conditions and selects that are decided on the way there.
func (s *simplifier) resolveOutgoing(b *ir.Block) {
	for i, e := range b.Succs {
		depth, entered := len(s.facts.stack), false
		for phi := range e.Block.Phis() {
			x := phi.Arg(e.Index)
			if x.Op != ir.OpSelect && (x.Type != ir.I1 || x.IsConstant()) {
				continue
			}
			if !entered && b.Last().Op == ir.OpCondBr {
				s.facts.learn(b.Last().Arg(0), i == 0, b, conditionDepth)
			}
			entered = true
			if known := s.facts.substitute(x); known != nil {
				s.setArg(phi, e.Index, known)
				s.changed = true
			}
		}
		for len(s.facts.stack) > depth {
			s.facts.dropNewest()
		}
	}
	s.removeUnused()
}
