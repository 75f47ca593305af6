package llir

import (
	"fmt"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// llir has a Go type for each opcode, and another for its constant expression.
// This file is the table that brings those of one shape together.

type binary struct {
	op    ir.Op
	x, y  value.Value
	flags ir.Flags
}

func asBinary(source any) (e binary, ok bool) {
	switch v := source.(type) {
	case *ll.InstAdd:
		e = binary{ir.OpAdd, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *ll.InstSub:
		e = binary{ir.OpSub, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *ll.InstMul:
		e = binary{ir.OpMul, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *ll.InstShl:
		e = binary{ir.OpShl, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *ll.InstUDiv:
		e = binary{ir.OpUDiv, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *ll.InstSDiv:
		e = binary{ir.OpSDiv, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *ll.InstLShr:
		e = binary{ir.OpLShr, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *ll.InstAShr:
		e = binary{ir.OpAShr, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *ll.InstFAdd:
		e = binary{ir.OpFAdd, v.X, v.Y, flagsOf(v.FastMathFlags)}
	case *ll.InstFSub:
		e = binary{ir.OpFSub, v.X, v.Y, flagsOf(v.FastMathFlags)}
	case *ll.InstFMul:
		e = binary{ir.OpFMul, v.X, v.Y, flagsOf(v.FastMathFlags)}
	case *ll.InstFDiv:
		e = binary{ir.OpFDiv, v.X, v.Y, flagsOf(v.FastMathFlags)}
	case *ll.InstFRem:
		e = binary{ir.OpFRem, v.X, v.Y, flagsOf(v.FastMathFlags)}
	case *ll.InstURem:
		e = binary{ir.OpURem, v.X, v.Y, 0}
	case *ll.InstSRem:
		e = binary{ir.OpSRem, v.X, v.Y, 0}
	case *ll.InstAnd:
		e = binary{ir.OpAnd, v.X, v.Y, 0}
	case *ll.InstOr:
		e = binary{ir.OpOr, v.X, v.Y, 0}
	case *ll.InstXor:
		e = binary{ir.OpXor, v.X, v.Y, 0}
	default:
		return asConstantBinary(source)
	}
	return e, true
}

func asConstantBinary(source any) (e binary, ok bool) {
	switch v := source.(type) {
	case *constant.ExprAdd:
		e = binary{ir.OpAdd, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *constant.ExprSub:
		e = binary{ir.OpSub, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *constant.ExprMul:
		e = binary{ir.OpMul, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *constant.ExprShl:
		e = binary{ir.OpShl, v.X, v.Y, flagsOf(v.OverflowFlags)}
	case *constant.ExprUDiv:
		e = binary{ir.OpUDiv, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *constant.ExprSDiv:
		e = binary{ir.OpSDiv, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *constant.ExprLShr:
		e = binary{ir.OpLShr, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *constant.ExprAShr:
		e = binary{ir.OpAShr, v.X, v.Y, flagIf(v.Exact, ir.FlagExact)}
	case *constant.ExprFAdd:
		e = binary{ir.OpFAdd, v.X, v.Y, 0}
	case *constant.ExprFSub:
		e = binary{ir.OpFSub, v.X, v.Y, 0}
	case *constant.ExprFMul:
		e = binary{ir.OpFMul, v.X, v.Y, 0}
	case *constant.ExprFDiv:
		e = binary{ir.OpFDiv, v.X, v.Y, 0}
	case *constant.ExprFRem:
		e = binary{ir.OpFRem, v.X, v.Y, 0}
	case *constant.ExprURem:
		e = binary{ir.OpURem, v.X, v.Y, 0}
	case *constant.ExprSRem:
		e = binary{ir.OpSRem, v.X, v.Y, 0}
	case *constant.ExprAnd:
		e = binary{ir.OpAnd, v.X, v.Y, 0}
	case *constant.ExprOr:
		e = binary{ir.OpOr, v.X, v.Y, 0}
	case *constant.ExprXor:
		e = binary{ir.OpXor, v.X, v.Y, 0}
	default:
		return e, false
	}
	return e, true
}

func asCast(source any) (op ir.Op, from value.Value, to types.Type, ok bool) {
	switch v := source.(type) {
	case *ll.InstTrunc:
		return ir.OpTrunc, v.From, v.To, true
	case *ll.InstZExt:
		return ir.OpZExt, v.From, v.To, true
	case *ll.InstSExt:
		return ir.OpSExt, v.From, v.To, true
	case *ll.InstFPTrunc:
		return ir.OpFPTrunc, v.From, v.To, true
	case *ll.InstFPExt:
		return ir.OpFPExt, v.From, v.To, true
	case *ll.InstFPToUI:
		return ir.OpFPToUI, v.From, v.To, true
	case *ll.InstFPToSI:
		return ir.OpFPToSI, v.From, v.To, true
	case *ll.InstUIToFP:
		return ir.OpUIToFP, v.From, v.To, true
	case *ll.InstSIToFP:
		return ir.OpSIToFP, v.From, v.To, true
	case *ll.InstPtrToInt:
		return ir.OpPtrToInt, v.From, v.To, true
	case *ll.InstIntToPtr:
		return ir.OpIntToPtr, v.From, v.To, true
	case *ll.InstBitCast:
		return ir.OpBitcast, v.From, v.To, true
	case *ll.InstAddrSpaceCast:
		return ir.OpBitcast, v.From, v.To, true
	}
	return asConstantCast(source)
}

func asConstantCast(source any) (op ir.Op, from value.Value, to types.Type, ok bool) {
	switch v := source.(type) {
	case *constant.ExprTrunc:
		return ir.OpTrunc, v.From, v.To, true
	case *constant.ExprZExt:
		return ir.OpZExt, v.From, v.To, true
	case *constant.ExprSExt:
		return ir.OpSExt, v.From, v.To, true
	case *constant.ExprFPTrunc:
		return ir.OpFPTrunc, v.From, v.To, true
	case *constant.ExprFPExt:
		return ir.OpFPExt, v.From, v.To, true
	case *constant.ExprFPToUI:
		return ir.OpFPToUI, v.From, v.To, true
	case *constant.ExprFPToSI:
		return ir.OpFPToSI, v.From, v.To, true
	case *constant.ExprUIToFP:
		return ir.OpUIToFP, v.From, v.To, true
	case *constant.ExprSIToFP:
		return ir.OpSIToFP, v.From, v.To, true
	case *constant.ExprPtrToInt:
		return ir.OpPtrToInt, v.From, v.To, true
	case *constant.ExprIntToPtr:
		return ir.OpIntToPtr, v.From, v.To, true
	case *constant.ExprBitCast:
		return ir.OpBitcast, v.From, v.To, true
	case *constant.ExprAddrSpaceCast:
		return ir.OpBitcast, v.From, v.To, true
	}
	return 0, nil, nil, false
}

func flagsOf[T fmt.Stringer](list []T) (flags ir.Flags) {
	for _, flag := range list {
		for _, known := range normal.FlagNames {
			if known.Name == flag.String() {
				flags |= known.Flags
			}
		}
	}
	return flags
}

func flagIf(set bool, flag ir.Flags) ir.Flags {
	if set {
		return flag
	}
	return 0
}
