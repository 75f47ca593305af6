package normal

// Both of LLVM's ways to say where a branch goes, llvm.expect and !prof, become a mark on its rare edge.

import "github.com/irwasm/irwasm/ir"

// rareOdds is how many times more often one edge must be taken for the other to count as rare.
const rareOdds = 100

// SetWeights reads the !prof node of a conditional branch.
func SetWeights(branch *ir.Value, node []Operand) {
	if len(node) < 3 || node[0].String != "branch_weights" {
		return
	}
	weights := node[len(node)-2:] // a string may say where they came from
	if weights[0].Kind != IntOperand || weights[1].Kind != IntOperand {
		return
	}
	for i := range weights {
		if own, other := uint64(uint32(weights[i].Number)), uint64(uint32(weights[1-i].Number)); own*rareOdds < other {
			branch.Block.MarkRareEdge(i)
		}
	}
}

// An expectation is a value, and the constant that it nearly always is.
type expectation struct{ value, usual *ir.Value }

func (b *Builder) expectation(c *Call) *ir.Value {
	x, usual, last := c.Args[0], c.Args[1], c.Args[len(c.Args)-1]
	nearlyAlways := last == usual || last.Op == ir.OpConst && last.Type == ir.F64 && last.Float() >= 1-1.0/rareOdds
	if nearlyAlways && usual.IsWordConst() && usual.Type == x.Type && !x.IsConstant() {
		b.expectations = append(b.expectations, expectation{x, usual})
	}
	return x
}

// mostExpectedUses keeps many expectations of one value from taking quadratic time.
const mostExpectedUses = 8

// markExpectedBranches finds the branches on an expected value, or on its comparison with a constant.
func (b *Builder) markExpectedBranches() {
	for _, e := range b.expectations {
		forFirstUsers(resolved(e.value), func(user *ir.Value) {
			if user.Op == ir.OpICmp && user.Pred.IsEquality() && user.Arg(1).IsWordConst() {
				holds := (user.Arg(1).Imm == e.usual.Imm) == (user.Pred == ir.EQ)
				forFirstUsers(user, func(branch *ir.Value) { markUsualOutcome(branch, holds) })
			}
			markUsualOutcome(user, e.usual.Imm != 0)
		})
	}
}

func forFirstUsers(v *ir.Value, do func(user *ir.Value)) {
	n := 0
	for u := range v.Uses() {
		if n++; n > mostExpectedUses {
			return
		}
		do(u.User())
	}
}

func markUsualOutcome(branch *ir.Value, holds bool) {
	switch {
	case branch.Op != ir.OpCondBr:
	case holds:
		branch.Block.MarkRareEdge(1)
	default:
		branch.Block.MarkRareEdge(0)
	}
}
