package opt

import (
	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A choice is a phi or a select. firstChoice returns the index of its first alternative.
func firstChoice(choice *ir.Value) int {
	if choice.Op == ir.OpSelect {
		return 1
	}
	return 0
}

// rebuildChoice makes a choice like the old one, with other operands.
func (s *simplifier) rebuildChoice(old *ir.Value, t *ir.Type, args []*ir.Value) *ir.Value {
	if old.Op == ir.OpPhi {
		return old.Block.NewPhi(t, args...)
	}
	return s.b.Emit(ir.OpSelect, t, args...)
}

// foldIntoChoice applies an operation to each alternative of a choice between constants.
//
//	icmp eq (select %c, 1, 2), 1   =>   select %c, true, false
func (s *simplifier) foldIntoChoice(v *ir.Value) *ir.Value {
	if v.NumArgs() != 2 || !v.Type.IsScalar() {
		return nil
	}
	choice, c := v.Arg(0), v.Arg(1)
	if choice.Op != ir.OpSelect && choice.Op != ir.OpPhi || choice.NumArgs() > widestAnalysedPhi ||
		!choice.HasOneUse() && (v.Op != ir.OpICmp || choice.Op == ir.OpPhi) {
		return nil
	}
	first := firstChoice(choice)
	if choice.NumArgs() <= first || choice.Arg(first).Op != ir.OpConst {
		return nil
	}
	args := choice.AppendArgs(nil)
	for i := first; i < len(args); i++ {
		if args[i] = foldWith(s.f, v, []*ir.Value{args[i], c}); args[i] == nil {
			return nil
		}
	}
	return s.rebuildChoice(choice, v.Type, args)
}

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

func simplifyPhi(s *simplifier, phi *ir.Value) *ir.Value {
	var only, undefined *ir.Value
	for _, x := range phi.Args() {
		switch {
		case x == phi, x == only, x.Op == ir.OpPoison && undefined != nil:
		case x.IsUndefined():
			undefined = x
		case only != nil:
			if w := s.mergedPhi(phi); w != nil {
				return w
			}
			return s.phiOfBranch(phi)
		default:
			only = x
		}
	}
	switch {
	case only == nil:
		return s.f.Undef(phi.Type)
	case only.Block != nil && !s.visited[only.Block.ID]: // a cycle that nothing reaches any more
		return nil
	case undefined == nil:
		return only
	case only.Block == nil || only.Op != ir.OpInvoke && s.facts.dom.Dominates(only.Block, phi.Block):
		return s.insteadOf(undefined, only, ir.AtStart(phi.Block))
	}
	return nil
}

// phiOfBranch replaces a phi that only says which way an earlier branch went by the branch's condition.
func (s *simplifier) phiOfBranch(phi *ir.Value) *ir.Value {
	dom := s.facts.dom
	fork := dom.Parent(phi.Block)
	if phi.Type != ir.I1 || fork.Last().Op != ir.OpCondBr {
		return nil
	}
	for i, x := range phi.Args() {
		if !x.IsWordConst() {
			return nil
		}
		edge, pred := fork.Succs[1-x.Imm], phi.Block.Pred(i)
		direct := edge.Block == phi.Block && edge.Index == i
		if !direct && (len(edge.Block.Preds) != 1 || !dom.Dominates(edge.Block, pred)) {
			return nil
		}
	}
	return fork.Last().Arg(0)
}

// longestInsertChain bounds the search for the insertion that an extraction reads.
const longestInsertChain = 32

// builtPart returns part i of an aggregate that is a constant or made by insertions, or nil.
func builtPart(f *ir.Function, x *ir.Value, i int64) *ir.Value {
	for n := 0; x.Op == ir.OpInsertValue && n < longestInsertChain; n++ {
		if int64(x.Imm) == i {
			return x.Arg(1)
		}
		x = x.Arg(0)
	}
	if x.IsConstant() {
		return f.ConstPart(x, i)
	}
	return nil
}

func simplifyExtract(s *simplifier, v *ir.Value) *ir.Value {
	x, i := v.Arg(0), int64(v.Imm)
	switch part := builtPart(s.f, x, i); {
	case part != nil:
		return part
	case x.Op == ir.OpSelect && x.HasOneUse():
		return s.b.Select(x.Arg(0), s.b.Extract(x.Arg(1), i), s.b.Extract(x.Arg(2), i))
	case x.Op == ir.OpPhi:
		return s.extractFromPhi(x, i)
	}
	return nil
}

// extractFromPhi takes a part from each input of a phi of aggregates that are built in place.
func (s *simplifier) extractFromPhi(phi *ir.Value, i int64) *ir.Value {
	if phi.NumArgs() > widestAnalysedPhi {
		return nil
	}
	built := false
	for _, x := range phi.Args() {
		if x.Op == ir.OpInvoke || x.Block != nil && !s.visited[x.Block.ID] {
			return nil
		}
		built = built || x.Op == ir.OpInsertValue || x.IsConstant()
	}
	if !built {
		return nil
	}
	parts := phi.AppendArgs(nil)
	for k, x := range parts {
		if parts[k] = builtPart(s.f, x, i); parts[k] == nil {
			at := ir.Before(phi.Block.Pred(k).Last())
			parts[k] = at.Extract(x, i)
		}
	}
	return phi.Block.NewPhi(phi.Type.Part(i), parts...)
}

// simplifyInsert recognizes an aggregate that is rebuilt from the parts of another.
func simplifyInsert(_ *simplifier, v *ir.Value) *ir.Value {
	part := v.Arg(1)
	if part.Op != ir.OpExtractValue || part.Imm != v.Imm || part.Arg(0).Type != v.Type {
		return nil
	}
	whole, x := part.Arg(0), v
	if v.Arg(0) == whole {
		return whole
	}
	for i := v.Type.NumParts() - 1; i >= 0; i-- {
		if x.Op != ir.OpInsertValue || int64(x.Imm) != i {
			return nil
		}
		if part := x.Arg(1); part.Op != ir.OpExtractValue || part.Imm != x.Imm || part.Arg(0) != whole {
			return nil
		}
		x = x.Arg(0)
	}
	return whole
}

func simplifyExtractLane(s *simplifier, v *ir.Value) *ir.Value {
	x, lane := v.Arg(0), v.Arg(1)
	if !lane.IsWordConst() || lane.Imm >= uint64(x.Type.Len) {
		return nil
	}
	for n := 0; x.Op == ir.OpInsertElement && x.Arg(2).IsWordConst() && n < longestInsertChain; n++ {
		if x.Arg(2).Imm == lane.Imm {
			return x.Arg(1)
		}
		x = x.Arg(0)
	}
	if x.IsConstant() {
		return s.f.ConstPart(x, int64(lane.Imm))
	}
	if x.Op == ir.OpShuffle {
		if source, i := shuffledLane(x, int(lane.Imm)); source != nil {
			return s.b.Emit(v.Op, v.Type, source, s.f.Int(ir.I32, i))
		}
	}
	return nil
}
