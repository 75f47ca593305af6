package opt

import "github.com/irwasm/irwasm/ir"

// codeSize estimates the code for v, in units of a simple operation with its
// operands, which is about four bytes.
func codeSize(v *ir.Value) int {
	switch v.Op {
	case ir.OpAlloca, ir.OpLifetimeStart, ir.OpLifetimeEnd, ir.OpAssume, ir.OpBr, ir.OpRet, ir.OpUnreachable,
		ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBitcast, ir.OpFreeze,
		ir.OpExtractValue, ir.OpInsertValue, ir.OpIsConstant, ir.OpObjectSize:
		return 0
	case ir.OpPtrAdd:
		if v.Arg(1).IsWordConst() {
			return 0
		}
	case ir.OpStore:
		if v.Arg(1).IsUndefined() {
			return 0
		}
	case ir.OpCall, ir.OpInvoke:
		return callSize(v.NumArgs() - 1)
	case ir.OpMemCopy, ir.OpMemMove, ir.OpMemSet:
		return 3
	case ir.OpSwitch:
		return 2 + len(v.Block.Succs) + len(v.Cases())/4
	}
	return 1
}

func callSize(args int) int { return 1 + (args+1)/2 }
