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
	if v.Op == ir.OpStore {
		return partsOf(v.Arg(1).Type)
	}
	return partsOf(v.Type)
}

// partsOf is 1 for the types of ordinary programs. It keeps inlining and unrolling from multiplying the code of
// longer vectors and wider integers, which is split by lane, and for products by each pair of words.
func partsOf(t *ir.Type) int {
	const widestOrdinary, mostOrdinaryLanes = 128, 16
	parts := 1
	if t.IsVector() && t.Len > mostOrdinaryLanes {
		parts = int(t.Len)
	}
	if bits := t.Lane().Bits; bits > widestOrdinary {
		parts *= (bits / 64) * min(bits/64, mostOrdinaryLanes)
	}
	return parts
}

func callSize(args int) int { return 1 + (args+1)/2 }
