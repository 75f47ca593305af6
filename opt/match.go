package opt

import (
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// The bounds that many short searches share.
const (
	nearby               = 8 // instructions to look back, or uses to look at
	widestFollowedChoice = 4 // operands of a phi that a rule follows one by one
)

// withConst matches `op x, c` for a word constant c, and returns x or nil.
func withConst(v *ir.Value, op ir.Op) (x *ir.Value, c uint64) {
	if v.Op == op && v.Arg(1).IsWordConst() {
		return v.Arg(0), v.Arg(1).Imm
	}
	return nil, 0
}

// asNot returns the x of `xor x, -1`, or nil.
func asNot(v *ir.Value) *ir.Value {
	if v.Op == ir.OpXor && v.Arg(1).IsInt(-1) {
		return v.Arg(0)
	}
	return nil
}

// asNeg returns the x of `sub 0, x`, or nil.
func asNeg(v *ir.Value) *ir.Value {
	if v.Op == ir.OpSub && v.Arg(0).IsZero() {
		return v.Arg(1)
	}
	return nil
}

// firstChoice returns the index of the first alternative of a choice, which is a phi or a select.
func firstChoice(choice *ir.Value) int {
	if choice.Op == ir.OpSelect {
		return 1
	}
	return 0
}

// asLogic matches an `and` or `or` of conditions, also when it is written as
// a select so that x shields it from poison in y. Otherwise op is OpInvalid.
func asLogic(v *ir.Value) (op ir.Op, x, y *ir.Value) {
	switch {
	case v.Type != ir.I1:
	case v.Op == ir.OpAnd || v.Op == ir.OpOr:
		return v.Op, v.Arg(0), v.Arg(1)
	case v.Op == ir.OpSelect && v.Arg(2).IsInt(0):
		return ir.OpAnd, v.Arg(0), v.Arg(1)
	case v.Op == ir.OpSelect && v.Arg(1).IsInt(1):
		return ir.OpOr, v.Arg(0), v.Arg(2)
	}
	return ir.OpInvalid, nil, nil
}

// otherOperand returns the operand of a binary v that is not x, or nil if x is neither.
func otherOperand(v, x *ir.Value) *ir.Value {
	switch x {
	case v.Arg(0):
		return v.Arg(1)
	case v.Arg(1):
		return v.Arg(0)
	}
	return nil
}

// predicateIf returns what the operands of an integer comparison satisfy if it has the given result.
func predicateIf(comparison *ir.Value, holds bool) ir.Pred {
	if holds {
		return comparison.Pred
	}
	return comparison.Pred.Inverse(ir.OpICmp)
}

func isExtension(v *ir.Value) bool { return v.Op == ir.OpZExt || v.Op == ir.OpSExt }

func isPowerOfTwo(c uint64) bool { return bits.OnesCount64(c) == 1 }

// minMaxPred returns the comparison under which a minimum or maximum takes its first operand.
func minMaxPred(op ir.Op) ir.Pred {
	switch op {
	case ir.OpSMin:
		return ir.SLT
	case ir.OpSMax:
		return ir.SGT
	case ir.OpUMin:
		return ir.ULT
	}
	return ir.UGT
}

// isMemIntrinsic reports whether v is a memcpy, memmove or memset.
func isMemIntrinsic(v *ir.Value) bool { return isCopy(v) || v.Op == ir.OpMemSet }

func isCopy(v *ir.Value) bool { return v.Op == ir.OpMemCopy || v.Op == ir.OpMemMove }

func isLifetimeMarker(v *ir.Value) bool {
	return v.Op == ir.OpLifetimeStart || v.Op == ir.OpLifetimeEnd
}

func isVolatile(v *ir.Value) bool { return v.Has(ir.FlagVolatile) }

// sameOperation reports whether a and b would be the same instruction, but for
// poison flags and alignment, if they had the same operands.
func sameOperation(a, b *ir.Value) bool {
	if a.Op != b.Op || a.Type != b.Type || a.Pred != b.Pred || a.NumArgs() != b.NumArgs() ||
		(a.Flags^b.Flags)&^ir.PoisonFlags != 0 {
		return false
	}
	switch a.Op {
	case ir.OpShuffle:
		return slices.Equal(a.Aux.([]int32), b.Aux.([]int32))
	case ir.OpWasm:
		return a.Aux == b.Aux
	case ir.OpSwitch:
		return slices.Equal(a.Cases(), b.Cases())
	case ir.OpCall, ir.OpInvoke:
		x, y := a.Call(), b.Call()
		return x.Sig == y.Sig && x.Conv == y.Conv && (x.Tail == ir.TailMust) == (y.Tail == ir.TailMust) &&
			x.Attrs.Func == y.Attrs.Func && x.Attrs.Result == y.Attrs.Result &&
			slices.Equal(x.Attrs.Params, y.Attrs.Params)
	case ir.OpLoad:
		return true
	}
	return a.Imm == b.Imm
}

func sameOperands(a, b *ir.Value) bool {
	for i, x := range a.Args() {
		if x != b.Arg(i) {
			return a.Op.IsCommutative() && a.Arg(0) == b.Arg(1) && a.Arg(1) == b.Arg(0)
		}
	}
	return true
}

// accessedType returns what a load or store moves, and nil for any other instruction.
func accessedType(v *ir.Value) *ir.Type {
	switch v.Op {
	case ir.OpLoad:
		return v.Type
	case ir.OpStore:
		return v.Arg(1).Type
	}
	return nil
}

// neutralOf returns the second operand with which op gives its first.
func neutralOf(op ir.Op) (c int64, ok bool) {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpPtrAdd:
		return 0, true
	case ir.OpMul:
		return 1, true
	case ir.OpAnd:
		return -1, true
	}
	return 0, false
}

// hasInstruction reports whether any instruction of f matches.
func hasInstruction(f *ir.Function, matches func(*ir.Value) bool) bool {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if matches(v) {
				return true
			}
		}
	}
	return false
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}
