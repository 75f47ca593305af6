package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// sinkCommonCode does once, after a join, what the ways into it each do last. Arms that differed in a
// constant are left empty, for a table or a select. It is linear.
//
//	a: call @f(1); br %join        a: br %join
//	b: call @f(2); br %join   =>   b: br %join
//	                               join: call @f(phi 1, 2)
func sinkCommonCode(c *body) (changed bool) {
	var loops *ir.Loops
	var s sinker
	for _, join := range c.f.Blocks { // not those that are added meanwhile
		if len(join.Preds) < 2 || isLoopHeader(join) || hasTooManyPhis(join) {
			continue
		}
		changed = factorPhis(join) || changed
		for n := 0; n < mostSunkGroups && s.findGroup(join); n++ {
			to := join
			if len(s.group) < len(join.Preds) {
				if loops == nil {
					loops = c.f.FindLoops(c.scratch.dom.Compute(c.f))
				}
				if !s.paysForJump(join, loops.Depth(join) > 0 && !c.forSize()) {
					break
				}
				to, c.reshaped = s.gather(join), true
			}
			for changed = true; len(s.group) == len(to.Preds) && !hasTooManyPhis(to); {
				if s.sink(to); !s.findGroup(to) {
					break
				}
			}
			factorPhis(to)
		}
	}
	return changed
}

const (
	// mostSunkGroups bounds the kinds of ending that are looked for among the ways into one join.
	mostSunkGroups = 4
	// sunkChainDepth is how far back operands that differ are followed, to see whether they will sink too.
	sunkChainDepth = 3
	// leastSunkSaving is the codeSize that pays for another block.
	leastSunkSaving = 2
)

type sinker struct {
	group []*ir.Value // the last instructions of some predecessors, in their order
}

// lastMovable returns the instruction after which the block of an edge only jumps, if it could follow the jump.
func lastMovable(from ir.Edge) *ir.Value {
	end := from.Block.Last()
	if v := end.Prev(); end.Op == ir.OpBr && v != nil && isSinkable(v) {
		user := v.OnlyUser()
		if to := from.Block.Succs[0]; !v.IsUsed() ||
			user != nil && user.Op == ir.OpPhi && user.Block == to.Block && user.Arg(to.Index) == v {
			return v
		}
	}
	return nil
}

func isSinkable(v *ir.Value) bool {
	return v.Op != ir.OpPhi && v.Op != ir.OpAssume && canDuplicate(v) && !isVolatile(v)
}

// findGroup looks for the largest set of ways into join that end alike.
func (s *sinker) findGroup(join *ir.Block) bool {
	var tried [mostSunkGroups]*ir.Value
	var group []*ir.Value
	s.group = s.group[:0]
	for i, n := 0, 0; i < len(join.Preds)-1 && n < len(tried); i++ {
		first := lastMovable(join.Preds[i])
		isLike := func(v *ir.Value) bool { return v != nil && v.OnlyUser() == first.OnlyUser() && mayMerge(first, v) }
		if first == nil || slices.ContainsFunc(tried[:n], isLike) {
			continue
		}
		tried[n], n, group = first, n+1, group[:0]
		for _, e := range join.Preds[i:] {
			if v := lastMovable(e); isLike(v) {
				group = append(group, v)
			}
		}
		if len(group) > max(len(s.group), 1) && phisNeeded(group, sunkChainDepth) <= 1 {
			s.group = append(s.group[:0], group...)
		}
	}
	return len(s.group) > 0
}

// mayMerge reports whether one instruction can stand for both, with phis for the operands that differ.
func mayMerge(v, w *ir.Value) bool {
	if !sameOperation(v, w) {
		return false
	}
	for i, x := range v.Args() {
		if y := w.Arg(i); x != y && (x.Type != y.Type || !mayVary(v, i) || !mayVary(w, i)) {
			return false
		}
	}
	return true
}

// mayVary reports whether operand i of v loses nothing by becoming a phi.
func mayVary(v *ir.Value, i int) bool {
	x := v.Arg(i)
	switch {
	case !x.Type.IsScalar(), x.Op == ir.OpAlloca, x.Op == ir.OpPtrAdd && x.Arg(0).Op == ir.OpAlloca:
		return false
	case v.Op == ir.OpCall:
		return i > 0 && v.Call().ArgPassing(i-1) == ir.ByPointer
	case v.Op == ir.OpLoad, v.Op == ir.OpStore: // an address has an offset that costs nothing where it is
		return i > 0
	case isDivision(v.Op), v.Op == ir.OpPtrAdd:
		return i == 0 || !x.IsConstant()
	}
	return v.Op.IsIntBinary() || v.Op.IsFloatBinary() || v.Op.IsCast()
}

func isDivision(op ir.Op) bool { return ir.OpUDiv <= op && op <= ir.OpSRem }

// phisNeeded returns how many phis it takes to merge like instructions, and those just before that only they use.
func phisNeeded(group []*ir.Value, depth int) (phis int) {
	first := group[0]
	for i, x := range first.Args() {
		if !slices.ContainsFunc(group, func(v *ir.Value) bool { return v.Arg(i) != x }) {
			continue
		}
		if depth == 0 || slices.ContainsFunc(group, func(v *ir.Value) bool {
			y := v.Arg(i)
			return y != v.Prev() || !y.HasOneUse() || !isSinkable(y) || !mayMerge(x, y)
		}) {
			phis++
			continue
		}
		operands := make([]*ir.Value, len(group))
		for k, v := range group {
			operands[k] = v.Arg(i)
		}
		phis += min(phisNeeded(operands, depth-1), 1)
	}
	return phis
}

// paysForJump reports whether the group should get a join of its own. In a loop, that takes
// the arms of a switch with nothing else in them, which may then become a table.
func (s *sinker) paysForJump(join *ir.Block, hot bool) bool {
	if hot && (len(s.group) < fewestTableCases || slices.ContainsFunc(s.group, func(v *ir.Value) bool {
		return v.Prev() != nil || len(v.Block.Preds) != 1 || v.Block.Pred(0).Last().Op != ir.OpSwitch
	})) {
		return false
	}
	first := s.group[0]
	for phi := range join.Phis() {
		x := phi.Arg(first.Block.Succs[0].Index)
		if x != first && slices.ContainsFunc(s.group, func(v *ir.Value) bool {
			return phi.Arg(v.Block.Succs[0].Index) != x
		}) {
			return false
		}
	}
	return codeSize(first)*(len(s.group)-1) >= leastSunkSaving
}

// gather sends the blocks of the group to a new block in front of join, which it returns.
// They agree in every phi but the one of their results.
func (s *sinker) gather(join *ir.Block) *ir.Block {
	to, first := join.Func.NewBlock(), s.group[0]
	var result *ir.Value
	if first.IsUsed() {
		result = to.NewPhi(first.Type, s.group...)
	}
	at := ir.AtEnd(to)
	at.Emit(ir.OpBr, ir.Void)
	copyEdge(to, first.Block.Succs[0], func(x *ir.Value) *ir.Value {
		if x == first {
			return result
		}
		return x
	})
	for _, v := range s.group {
		v.Block.Redirect(0, to)
	}
	return to
}

// sink merges the group, which has an instruction for each way into join.
func (s *sinker) sink(join *ir.Block) {
	first, result := s.group[0], s.group[0].OnlyUser()
	for i, x := range first.Args() {
		if slices.ContainsFunc(s.group, func(v *ir.Value) bool { return v.Arg(i) != x }) {
			phi := join.NewPhi(x.Type)
			for _, v := range s.group {
				phi.AddArg(v.Arg(i))
			}
			first.SetArg(i, phi)
		}
	}
	first.MoveBefore(join.FirstNonPhi())
	if first.IsCall() {
		editCall(first) // an argument may now point into the frame
	}
	if result != nil {
		result.Replace(first)
	}
	for _, v := range s.group[1:] {
		mergeInto(first, v)
	}
}

func factorPhis(b *ir.Block) (changed bool) {
	for _, phi := range slices.Collect(b.Phis()) {
		changed = factorPhi(phi) || changed
	}
	return changed
}

// factorPhi makes one operation of those that the operands of phi apply to one value, each with its own constant.
//
//	phi (add %x, 3), (add %x, 17), %x   =>   add %x, (phi 3, 17, 0)
func factorPhi(phi *ir.Value) bool {
	var model *ir.Value
	for _, v := range phi.Args() {
		if _, ok := neutralOf(v.Op); ok && v.HasOneUse() && v.Arg(1).IsWordConst() {
			model = v
			break
		}
	}
	if model == nil {
		return false
	}
	x, t, operations := model.Arg(0), model.Arg(1).Type, 0
	constants := phi.AppendArgs(nil)
	for i, v := range constants {
		switch neutral, _ := neutralOf(model.Op); {
		case v == x:
			constants[i] = phi.Block.Func.Int(t, neutral)
		case v.Op == model.Op && v.HasOneUse() && v.Arg(0) == x && v.Arg(1).IsWordConst():
			constants[i], operations = v.Arg(1), operations+1
		default:
			return false
		}
	}
	if operations < 2 || x.Block == phi.Block {
		return false
	}
	old, at := phi.AppendArgs(nil), ir.AtStart(phi.Block)
	phi.Replace(at.Emit(model.Op, phi.Type, x, phi.Block.NewPhi(t, constants...)))
	for _, v := range old {
		if v != x {
			v.Remove()
		}
	}
	return true
}
