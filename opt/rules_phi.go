package opt

import "github.com/irwasm/irwasm/ir"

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

// congruenceDepth is how far the steps of two loop variables are compared.
const congruenceDepth = 3

// twinOf returns an earlier phi of the same loop that starts as phi does and takes the same steps, or nil.
// Value numbering cannot see that, since each step has its own phi for an operand.
//
//	%i = phi [0], [%i + 1]
//	%n = phi [0], [%n + 1]   =>   %n = %i
func (s *simplifier) twinOf(phi *ir.Value) *ir.Value {
	if phi.NumArgs() > widestFollowedChoice {
		return nil
	}
	for twin, n := phi.Prev(), 0; twin != nil && n < nearby; twin, n = twin.Prev(), n+1 {
		c := congruence{kept: twin, dropped: phi}
		if twin.Type == phi.Type && c.holdsOfOperands(twin, phi, congruenceDepth) {
			c.weakens = true
			c.holdsOfOperands(twin, phi, congruenceDepth)
			s.facts.bits.forget()
			return twin
		}
	}
	return nil
}

// A congruence supposes that two phis are equal.
type congruence struct {
	kept, dropped *ir.Value
	weakens       bool // the steps that are kept lose what only they assume
}

func (c congruence) holdsOfOperands(a, b *ir.Value, depth int) bool {
	for i, x := range a.Args() {
		y := b.Arg(i)
		if x == y || x == c.kept && y == c.dropped {
			continue
		}
		if depth == 0 || !stepsAlike(x, y) || !c.holdsOfOperands(x, y, depth-1) {
			return false
		}
		if c.weakens {
			x.KeepCommonAssumptions(y)
		}
	}
	return true
}

// stepsAlike reports whether x and y are equal whenever their operands are.
func stepsAlike(x, y *ir.Value) bool {
	if x.Op == ir.OpPhi {
		return y.Op == ir.OpPhi && x.Block == y.Block && x.NumArgs() <= mostJoinedEdges
	}
	return x.Op.IsPure() && x.Op != ir.OpFreeze && x.Block != nil && sameOperation(x, y)
}

// inputs collects what flows into a phi through other phis and selects, besides the phi itself.
type inputs struct {
	only    *ir.Value
	several bool
}

const inputDepth = 3

func (in *inputs) add(x, phi *ir.Value, depth int) {
	switch {
	case x == phi, x == in.only, in.several:
	case (x.Op == ir.OpPhi || x.Op == ir.OpSelect) && depth > 0 && x.NumArgs() <= widestFollowedChoice:
		for i := firstChoice(x); i < x.NumArgs(); i++ {
			in.add(x.Arg(i), phi, depth-1)
		}
	default:
		in.only, in.several = x, in.only != nil
	}
}

// mergedPhi simplifies a phi whose operands differ.
func (s *simplifier) mergedPhi(phi *ir.Value) *ir.Value {
	if w := s.carryAsFloat(phi); w != nil {
		return w
	}
	if !isLoopHeader(phi.Block) {
		return s.commonOperation(phi)
	}
	var in inputs
	for _, x := range phi.Args() {
		in.add(x, phi, inputDepth)
	}
	if !in.several && in.only != nil && in.only.IsWordConst() {
		return in.only
	}
	return s.twinOf(phi)
}

// mostPhis bounds the rewrites that would pass all the phis of a block for each of them.
const mostPhis = 256

func hasTooManyPhis(b *ir.Block) bool {
	v := b.First()
	for n := 0; n < mostPhis && v.Op == ir.OpPhi; n++ {
		v = v.Next()
	}
	return v.Op == ir.OpPhi
}

// carryAsFloat gives a phi of the bits of floats their own type, and so their own kind of register.
func (s *simplifier) carryAsFloat(phi *ir.Value) *ir.Value {
	var t *ir.Type
	for _, x := range phi.Args() {
		switch {
		case x.Op == ir.OpBitcast && isHardFloat(x.Arg(0).Type):
			t = x.Arg(0).Type
		case !x.IsWordConst():
			return nil
		}
	}
	if t == nil || !phi.Type.IsInt() || hasTooManyPhis(phi.Block) {
		return nil
	}
	floats := phi.AppendArgs(nil)
	for i, x := range floats {
		if floats[i] = s.f.Const(t, x.Imm); x.Op == ir.OpBitcast {
			floats[i] = x.Arg(0)
		}
	}
	at := ir.AtStart(phi.Block)
	return at.Cast(ir.OpBitcast, phi.Block.NewPhi(t, floats...), phi.Type)
}

// commonOperation computes once what each way into a phi has computed for it alike.
func (s *simplifier) commonOperation(phi *ir.Value) *ir.Value {
	first := phi.Arg(0)
	if first.Block == nil || !first.IsSpeculatable() || first.Op == ir.OpFreeze || phi.NumArgs() > widestAnalysedPhi {
		return nil
	}
	for _, x := range phi.Args() {
		if x.Block == nil || !s.visited[x.Block.ID] || !sameOperation(first, x) || !sameOperands(first, x) ||
			!x.HasOneUse() && codeSize(x) > 0 {
			return nil
		}
	}
	if hasTooManyPhis(phi.Block) {
		return nil
	}
	at := ir.AtStart(phi.Block)
	once := at.Clone(first, first.AppendArgs(nil)...)
	for _, x := range phi.Args() {
		once.KeepCommonAssumptions(x)
	}
	return once
}

// freezeStart makes a counter defined by freezing where it starts, so that the loop passes still know it.
func (s *simplifier) freezeStart(freeze *ir.Value) *ir.Value {
	next := freeze.Arg(0)
	phi, _ := withConst(next, ir.OpAdd)
	if phi == nil {
		phi, _ = withConst(next, ir.OpPtrAdd)
	}
	if phi == nil || phi.Op != ir.OpPhi || phi.NumArgs() != 2 {
		return nil
	}
	for entry := range 2 {
		start, back := phi.Arg(entry), phi.Arg(1-entry)
		if (back == next || back == freeze) && s.visited[phi.Block.Pred(entry).ID] && start.Op != ir.OpInvoke &&
			!s.facts.dom.Dominates(phi.Block, phi.Block.Pred(entry)) {
			at := ir.Before(phi.Block.Pred(entry).Last())
			phi.SetArg(entry, at.Emit(ir.OpFreeze, phi.Type, start))
			next.DropAssumptions()
			s.facts.bits.forget()
			return next
		}
	}
	return nil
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
