package normal

// Computed gotos. The address of a block is a small number, and a jump to it is a switch.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// BlockAddress returns the address of a block. A function numbers the blocks whose address is taken from 1.
func (b *Builder) BlockAddress(number int) *ir.Value { return b.Func.Const(ir.Ptr, uint64(number)) }

// A computedJump is the switch that stands for an indirectbr, and its arms whose address is taken.
type computedJump struct {
	branch *ir.Value
	arms   []Arm
}

// IndirectBr ends the block with a jump to one of targets. Each has its number in
// numbers, or 0 if its address is never taken; highest is the function's last number.
func (b *Builder) IndirectBr(address *ir.Value, targets []*ir.Block, numbers []int, highest int) {
	if len(targets) == 0 {
		b.Emit(ir.OpUnreachable, ir.Void)
		return
	}
	b.resetMarks()
	var taken, others []Arm
	for i, to := range targets {
		mark := &b.marks[to.ID]
		switch {
		case mark.stamp == b.stamp:
		case numbers[i] != 0:
			taken = append(taken, Arm{b.Func.Int(ir.I32, int64(numbers[i])), to})
		default:
			others = append(others, Arm{b.Func.Int(ir.I32, int64(highest+1+len(others))), to})
		}
		mark.stamp = b.stamp
	}
	b.Switch(b.Convert(ir.OpPtrToInt, address, ir.I32), targets[0], slices.Concat(taken, others))
	if len(taken) > 0 {
		b.jumps = append(b.jumps, computedJump{b.Block().Last(), taken})
	}
}

// leastSharingJumps leaves alone a few jumps, whose own lists of targets may keep the graph reducible.
const leastSharingJumps = 32

// shareDispatch sends many computed jumps through one switch, as clang does from the start. That is one
// table instead of a table or a search for each, and as many edges as there are jumps and targets together.
//
// A jump can then seem to reach every target. So it keeps its own switch if one of its targets
// has phis, or lies below a block that some jump avoids, whose values it might use.
func (b *Builder) shareDispatch() {
	if len(b.jumps) < leastSharingJumps {
		return
	}
	dom := b.Func.Dominators()
	jumps := slices.DeleteFunc(b.jumps, func(j computedJump) bool { return !dom.Reachable(j.branch.Block) })
	if len(jumps) == 0 {
		return
	}
	above := jumps[0].branch.Block
	for _, j := range jumps {
		for !dom.Dominates(above, j.branch.Block) {
			above = dom.Parent(above)
		}
	}
	jumps = slices.DeleteFunc(jumps, func(j computedJump) bool {
		return slices.ContainsFunc(j.arms, func(a Arm) bool {
			return a.To.HasPhis() || !dom.Dominates(dom.Parent(a.To), above)
		})
	})
	if len(jumps) < leastSharingJumps {
		return
	}

	dispatch := b.Func.NewBlock()
	number := dispatch.NewPhi(ir.I32)
	b.Pos = jumps[0].branch.Pos
	var arms []Arm
	b.resetMarks()
	for _, j := range jumps {
		for _, arm := range j.arms {
			if mark := &b.marks[arm.To.ID]; mark.stamp != b.stamp {
				mark.stamp, arms = b.stamp, append(arms, arm)
			}
		}
		at := ir.AtEnd(j.branch.Block)
		at.Pos = j.branch.Pos
		number.AddArg(j.branch.Arg(0))
		j.branch.Block.KeepSuccs()
		j.branch.Remove()
		at.Br(dispatch)
	}
	b.Enter(dispatch)
	b.Switch(number, arms[0].To, arms)
}
