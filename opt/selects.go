package opt

import "github.com/irwasm/irwasm/ir"

// A branch becomes selects when running both of its arms costs less than a
// misprediction now and then. One with a hint is predicted well, and stays.
const (
	dearestSpeculation = 6 // in speculationCost, both arms and the selects together: enough for a step of a merge
	longestArm         = 6 // instructions, the free ones too
	// chainAllowance is added to both where the branch is one more test for a select in its arm, as in a
	// chain of Options. The two selects become one, and the chain is only as predictable as its first test.
	chainAllowance = 2
)

// makeSelects flattens a triangle or diamond that starts at b.
func makeSelects(c *body, b *ir.Block) bool {
	var arms [2]*ir.Block
	var joins [2]ir.Edge
	kept, allowance := 0, 0
	for i, e := range b.Succs {
		if joins[i] = e; len(e.Block.Preds) == 1 && e.Block.Last().Op == ir.OpBr {
			arms[i], joins[i] = e.Block, e.Block.Succs[0]
		}
	}
	for i, e := range b.Succs {
		// An empty block that other branches share stays for those.
		if c.late && arms[i] == nil && e.Block.First().Op == ir.OpBr && e.Block.Succ(0) == joins[1-i].Block &&
			e.Block != joins[1-i].Block {
			joins[i], kept = e.Block.Succs[0], 1-i
			break
		}
	}
	join := joins[0].Block
	if join != joins[1].Block || (b.IsRareEdge(0) || b.IsRareEdge(1)) && !c.forSize() {
		return false
	}
	cost := 0
	for phi := range join.Phis() {
		x, y := phi.Arg(joins[0].Index), phi.Arg(joins[1].Index)
		switch {
		case x == y, x.IsUndefined(), y.IsUndefined():
		case phi.Type.IsAggregate(),
			!c.late && (x.IsConstant() || y.IsConstant()) && mayDecideBranch(phi, decisionDepth):
			return false // threading does better
		case fallsBackOn(x, y, arms[0]), fallsBackOn(y, x, arms[1]):
			allowance = chainAllowance
			cost++
		default:
			cost++
		}
	}
	if cost+armCost(arms[0], allowance)+armCost(arms[1], allowance) > dearestSpeculation+allowance {
		return false
	}
	for _, arm := range arms {
		for arm != nil && arm.First() != arm.Last() {
			speculate(arm.First(), b.Last())
		}
	}
	at := ir.Before(b.Last())
	for phi := range join.Phis() {
		if x, y := phi.Arg(joins[0].Index), phi.Arg(joins[1].Index); x != y {
			phi.SetArg(joins[kept].Index, at.Select(b.Last().Arg(0), x, y))
		}
	}
	if b.JumpTo(kept); arms[1-kept] != nil {
		arms[1-kept].MakeUnreachable()
	}
	return true
}

// decisionDepth reaches from a phi through a pair or a join, and a comparison, to a branch.
const decisionDepth = 3

// mayDecideBranch reports whether a branch tests x, or may do so once the function has been inlined.
func mayDecideBranch(x *ir.Value, depth int) bool {
	budget := nearby
	for u := range x.Uses() {
		switch v := u.User(); {
		case v.Op == ir.OpCondBr, v.Op == ir.OpSwitch, v.Op == ir.OpRet && (x.Type == ir.Ptr || x.Type.IsAggregate()):
			return true
		case depth == 0:
		case v.Op == ir.OpICmp && v.Arg(1).IsConstant(), v.Op.IsCast(), v.Op == ir.OpInsertValue,
			v.Op == ir.OpExtractValue, v.Op == ir.OpPhi && !isLoopHeader(v.Block):
			if mayDecideBranch(v, depth-1) {
				return true
			}
		}
		if budget--; budget == 0 {
			break
		}
	}
	return false
}

// fallsBackOn reports whether x is a select in the arm that may give y, as the way past the arm does.
func fallsBackOn(x, y *ir.Value, arm *ir.Block) bool {
	return x.Op == ir.OpSelect && x.Block == arm && (x.Arg(1) == y || x.Arg(2) == y)
}

func armCost(arm *ir.Block, allowance int) (cost int) {
	if arm == nil {
		return 0
	}
	length := 0
	for v := arm.First(); v != arm.Last(); v = v.Next() {
		if length++; length > longestArm+allowance || !canSpeculate(v) {
			return dearestSpeculation + allowance + 1
		}
		cost += speculationCost(v)
	}
	return cost
}

// speculationCost is roughly the cycles that v takes.
func speculationCost(v *ir.Value) int {
	switch {
	case v.Op.IsLibraryCall(), !v.Type.IsScalar(), v.Type.Bits > 64:
		return dearestSpeculation + chainAllowance + 1
	case v.Op == ir.OpTrunc, v.Op == ir.OpPtrToInt, v.Op == ir.OpIntToPtr, v.Op == ir.OpFreeze:
		return 0
	}
	switch v.Op {
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpFDiv, ir.OpSqrt, ir.OpFPToSI, ir.OpFPToUI:
		return dearestSpeculation
	case ir.OpLoad, ir.OpMul, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpSIToFP, ir.OpUIToFP:
		return 2
	}
	return 1
}

// decidesBranch reports whether the branch that ends the block of phi tests it.
func decidesBranch(phi *ir.Value) bool {
	branch := phi.Block.Last()
	if branch.Op != ir.OpCondBr && branch.Op != ir.OpSwitch {
		return false
	}
	cond := branch.Arg(0)
	return cond == phi || cond.Op == ir.OpICmp && cond.Arg(0) == phi && cond.Arg(1).IsConstant()
}
