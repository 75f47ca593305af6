package opt

import (
	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

func simplifySelect(s *simplifier, v *ir.Value) *ir.Value {
	cond, x, y := v.Arg(0), v.Arg(1), v.Arg(2)
	switch {
	case x == y, cond.IsInt(1):
		return x
	case cond.IsZero(), cond.IsUndefined():
		return y
	case y.IsUndefined():
		return s.insteadOf(y, x, s.b)
	case x.IsUndefined():
		return s.insteadOf(x, y, s.b)
	case cond.Type != ir.I1:
		return nil
	case asNot(cond) != nil && (v.Type != ir.I1 || !x.IsConstant() && !y.IsConstant()):
		return s.b.Select(asNot(cond), y, x)
	case x.Op == ir.OpSelect && x.Arg(0) == cond:
		return s.setArg(v, 1, x.Arg(1))
	case y.Op == ir.OpSelect && y.Arg(0) == cond:
		return s.setArg(v, 2, y.Arg(2))
	case v.Type == ir.I1:
		return s.selectCondition(v)
	case x.Op == ir.OpSelect && x.HasOneUse() && x.Arg(0).Type == ir.I1 && x.Arg(2) == y:
		return s.b.Select(s.b.Select(cond, x.Arg(0), s.f.Bool(false)), x.Arg(1), y)
	case y.Op == ir.OpSelect && y.HasOneUse() && y.Arg(0).Type == ir.I1 && y.Arg(1) == x:
		return s.b.Select(s.b.Select(cond, s.f.Bool(true), y.Arg(0)), x, y.Arg(2))
	case v.Type.IsInt() && x.IsInt(1) && y.IsZero():
		return s.b.Cast(ir.OpZExt, cond, v.Type)
	case v.Type.IsInt() && x.IsZero() && y.IsInt(1):
		return s.b.Cast(ir.OpZExt, s.b.Not(cond), v.Type)
	}
	if w := s.selectOnEdges(v); w != nil {
		return w
	}
	if s.resolveInArms(v) {
		return v
	}
	if a, one := withConst(x, ir.OpAdd); a == y && one == 1 && x.HasOneUse() {
		return s.b.Binary(ir.OpAdd, y, s.b.Cast(ir.OpZExt, cond, v.Type))
	}
	if cond.Op == ir.OpICmp && cond.Pred == ir.EQ && x.IsZero() && cond.Arg(1) == x && cond.Arg(0) == y {
		return y // a pointer too: it only gains an object
	}
	if cond.Op == ir.OpICmp && v.Type.IsInt() && v.Type.IsWord() {
		if w := s.roundDown(v); w != nil {
			return w
		}
		if w := s.selectByValue(v); w != nil {
			return w
		}
		return s.selectByComparison(cond, x, y)
	}
	return nil
}

func (s *simplifier) selectCondition(v *ir.Value) *ir.Value {
	cond, x, y := v.Arg(0), v.Arg(1), v.Arg(2)
	switch {
	case x.IsInt(1) && y.IsZero():
		return cond
	case x.IsZero() && y.IsInt(1):
		return s.b.Not(cond)
	case x == cond:
		return s.setArg(v, 1, s.f.Bool(true))
	case y == cond:
		return s.setArg(v, 2, s.f.Bool(false))
	case x.IsZero(), y.IsInt(1):
		return s.b.Select(s.b.Not(cond), y, x)
	}
	return s.mergeComparisons(v)
}

func (s *simplifier) selectByComparison(cond, x, y *ir.Value) *ir.Value {
	p, a, b := cond.Pred, cond.Arg(0), cond.Arg(1)
	if a == y && b == x {
		p, a, b = p.Swapped(), b, a
	}
	if a != x || b != y {
		return s.selectClamp(cond, x, y)
	}
	switch p {
	case ir.EQ:
		return y
	case ir.NE:
		return x
	}
	if !cond.HasOneUse() {
		return nil
	}
	for _, op := range [...]ir.Op{ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax} {
		if minMaxPred(op) == p&^ir.EQ {
			return s.b.Binary(op, x, y)
		}
	}
	return nil
}

// selectClamp finds the minimum or maximum of a constant and a value, which may have been clamped on its other side.
//
//	select (icmp sgt %a, 255), 255, (smax %a, 0)   =>   smin (smax %a, 0), 255
func (s *simplifier) selectClamp(cond, x, y *ir.Value) *ir.Value {
	a, c := withConst(cond, ir.OpICmp)
	p := cond.Pred
	if !x.IsWordConst() {
		p, x, y = p.Inverse(ir.OpICmp), y, x
	}
	if a == nil || a.Type != x.Type || !x.IsWordConst() || p.IsEquality() {
		return nil
	}
	// The constant is chosen for all that lies beyond it, and perhaps for itself.
	chosen, ok := arcOf(a.Type, p, c)
	beyond, alsoOK := arcOf(a.Type, p&^ir.EQ, x.Imm)
	if from, _ := arcOf(a.Type, p|ir.EQ, x.Imm); !ok || !alsoOK || chosen != beyond && chosen != from {
		return nil
	}
	if inner, other := withConst(y, minMaxOp(p, p.IsSigned())); y != a &&
		(inner != a || p&^ir.EQ&arith.Compare(a.Type, p, x.Imm, other)&anyOutcome == 0) {
		return nil
	}
	return s.b.Binary(minMaxOp(p.Swapped(), p.IsSigned()), y, x)
}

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

// evaluationDepth reaches through the selects that a short switch becomes.
const evaluationDepth = 5

// A trial works out integers for one value of x.
type trial struct {
	f     *ir.Function
	x     *ir.Value
	steps []*ir.Value // whose flags it has not heeded
}

// value returns the number that v is when x is n, or nil.
func (t *trial) value(v *ir.Value, n uint64, depth int) *ir.Value {
	switch {
	case v == t.x:
		return t.f.Const(v.Type, n)
	case !v.Type.IsInt() || !v.Type.IsWord():
		return nil
	case v.Op == ir.OpConst:
		return v
	case depth == 0 || !v.Op.IsPure() || v.NumArgs() == 0 || v.NumArgs() > 2 && v.Op != ir.OpSelect:
		return nil
	}
	first := t.value(v.Arg(0), n, depth-1)
	if first == nil {
		return nil
	}
	if v.Op == ir.OpSelect {
		return t.value(v.Arg(2-int(first.Imm)), n, depth-1)
	}
	args := []*ir.Value{first}
	if v.NumArgs() == 2 {
		second := t.value(v.Arg(1), n, depth-1)
		if second == nil || !v.Op.IsIntBinary() && v.Op != ir.OpICmp ||
			(v.Op == ir.OpShl || v.Op == ir.OpLShr || v.Op == ir.OpAShr) && second.Imm >= uint64(v.Type.Bits) {
			return nil
		}
		args = append(args, second)
	}
	t.steps = append(t.steps, v)
	if result := foldWith(t.f, v, args); result != nil && result.IsWordConst() {
		return result
	}
	return nil
}

// mostLinearValues bounds the values for which a chain of selects is tried.
const mostLinearValues = 8

// selectByValue simplifies a select on whether a word equals a constant: the other
// arm may give the same there, or all the arms together be a multiple of the word.
//
//	x == 0 ? 0 : popcount(x)   =>   popcount(x)
func (s *simplifier) selectByValue(v *ir.Value) *ir.Value {
	cond, equal, other := v.Arg(0), v.Arg(1), v.Arg(2)
	x, c := cond.Arg(0), cond.Arg(1)
	if !cond.Pred.IsEquality() || !c.IsWordConst() || !x.Type.IsInt() || !x.Type.IsWord() {
		return nil
	}
	if cond.Pred == ir.NE {
		equal, other = other, equal
	}
	t := trial{f: s.f, x: x}
	at := func(v *ir.Value, n uint64) *ir.Value { return t.value(v, n, evaluationDepth) }
	there := at(equal, c.Imm)
	if there == nil {
		return nil
	}
	if at(other, c.Imm) == there {
		for _, step := range t.steps {
			step.DropAssumptions()
		}
		s.facts.bits.forget()
		return other
	}
	if other.Op != ir.OpSelect {
		return nil
	}
	r := s.facts.bounds(x)
	if r.umin != 0 || r.umax == 0 || r.umax >= mostLinearValues || at(v, 0) == nil || at(v, 1) == nil {
		return nil
	}
	first, step := at(v, 0).Imm, at(v, 1).Imm-at(v, 0).Imm
	for n := uint64(2); n <= r.umax; n++ {
		if at(v, n) != s.f.Const(v.Type, first+n*step) {
			return nil
		}
	}
	return s.binary(ir.OpAdd, s.binary(ir.OpMul, s.b.Resize(ir.OpZExt, x, v.Type), step), first)
}

// resolveInArms lets an operation that only serves one arm of a select see past other selects on that condition.
func (s *simplifier) resolveInArms(v *ir.Value) (changed bool) {
	for side := 1; side <= 2; side++ {
		arm := v.Arg(side)
		if !arm.Op.IsIntBinary() || !arm.HasOneUse() || !arm.IsSpeculatable() {
			continue
		}
		for i, x := range arm.Args() {
			if x.Op == ir.OpSelect && x.Arg(0) == v.Arg(0) {
				s.setArg(arm, i, x.Arg(side))
				s.facts.bits.refresh(arm)
				changed = true
			}
		}
	}
	return changed
}

// selectOnEdges makes a phi of a select that tests one, if that is a constant on all the ways in but one.
// It does for a select what threading does for a branch, as in Rust's unwrap_or.
func (s *simplifier) selectOnEdges(v *ir.Value) *ir.Value {
	b, cond := v.Block, v.Arg(0)
	tag, _ := withConst(cond, ir.OpICmp)
	if tag == nil || tag.Op != ir.OpPhi || tag.Block != b || !tag.HasOneUse() || !cond.HasOneUse() ||
		tag.NumArgs() > widestFollowedChoice || isLoopHeader(b) {
		return nil
	}
	open := 0
	for i, x := range tag.Args() {
		if open += btoi(!x.IsWordConst()); open > 1 || b.Pred(i).Last().Op == ir.OpInvoke {
			return nil
		}
	}
	for _, arm := range [...]*ir.Value{v.Arg(1), v.Arg(2)} {
		if arm.Block == b && arm.Op != ir.OpPhi {
			return nil
		}
	}
	results := make([]*ir.Value, tag.NumArgs())
	for i, x := range tag.Args() {
		arm := func(side int) *ir.Value {
			if v.Arg(side).Block == b {
				return v.Arg(side).Arg(i)
			}
			return v.Arg(side)
		}
		if x.IsWordConst() {
			results[i] = arm(2 - btoi(cond.Pred&arith.Compare(x.Type, cond.Pred, x.Imm, cond.Arg(1).Imm) != 0))
		} else {
			at := ir.Before(b.Pred(i).Last())
			results[i] = at.Select(at.ICmp(cond.Pred, x, cond.Arg(1)), arm(1), arm(2))
		}
	}
	return b.NewPhi(v.Type, results...)
}
