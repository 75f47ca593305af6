package normal

import "github.com/irwasm/irwasm/ir"

// LoopProperties spells each hint as a property in an !llvm.loop node.
var LoopProperties = [...]struct {
	Hint     ir.Flags
	Operands string
}{
	{ir.FlagNoUnroll, `!"llvm.loop.unroll.disable"`},
	{ir.FlagUnroll, `!"llvm.loop.unroll.count", i32 4`},
	{ir.FlagUnrollFully, `!"llvm.loop.unroll.full"`},
	{ir.FlagNoVectorize, `!"llvm.loop.vectorize.width", i32 1`},
	{ir.FlagVectorize, `!"llvm.loop.vectorize.enable", i1 true`},
}

// mostLoopProperties is more than a front end gives to one loop.
const mostLoopProperties = 16

// SetLoopHints reads the !llvm.loop node of a branch, whose first operand is itself. The others come from tuple.
func SetLoopHints(branch *ir.Value, node []Operand, tuple func(number uint64) []Operand) {
	for i := 1; i < min(len(node), mostLoopProperties); i++ {
		if node[i].Kind == NodeOperand {
			branch.Flags |= loopHint(tuple(node[i].Number))
		}
	}
}

func loopHint(property []Operand) ir.Flags {
	if len(property) == 0 {
		return 0
	}
	switch name, n := property[0].String, property[len(property)-1].Number; {
	case name == "llvm.loop.unroll.disable", name == "llvm.loop.unroll.runtime.disable",
		name == "llvm.loop.unroll.count" && n == 1:
		return ir.FlagNoUnroll
	case name == "llvm.loop.unroll.count":
		return ir.FlagUnroll
	case name == "llvm.loop.unroll.full":
		return ir.FlagUnrollFully
	case name == "llvm.loop.unroll.enable":
		return ir.FlagUnroll | ir.FlagUnrollFully
	case name == "llvm.loop.isvectorized" && n != 0, name == "llvm.loop.vectorize.width" && n == 1,
		name == "llvm.loop.vectorize.enable" && n == 0:
		return ir.FlagNoVectorize
	case name == "llvm.loop.vectorize.enable":
		return ir.FlagVectorize
	}
	return 0
}
