package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// Both vectorizers make the vector code first, and keep it if it costs less than what it replaces. A cost is
// in additions, and stands between what V8 and wazero take on x86-64: BenchmarkVectorOperations measures those.

const vectorBytes = 16

func (c *body) hasVectors() bool { return c.m.Features.Has(feature.SIMD128) && !c.lowered }

// hasVectorForm reports whether the operation of v can be done on all lanes at once, whatever they hold.
func hasVectorForm(v *ir.Value, args []*bundle) bool {
	if slices.ContainsFunc(args, func(b *bundle) bool { return !isLane(b.t) }) {
		return false
	}
	x, y := args[0], args[len(args)-1]
	switch v.Op {
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSelect, ir.OpICmp, ir.OpFCmp, ir.OpZExt, ir.OpSExt, ir.OpTrunc, ir.OpFreeze,
		ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFNeg, ir.OpFAbs, ir.OpCopySign, ir.OpSqrt, ir.OpFloor,
		ir.OpCeil, ir.OpFTrunc, ir.OpRoundEven, ir.OpMinimum, ir.OpMaximum, ir.OpMinNum, ir.OpMaxNum,
		ir.OpFPExt, ir.OpFPTrunc, ir.OpBitcast:
		return true
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax, ir.OpAbs, ir.OpCtpop, ir.OpBswap,
		ir.OpSAddSat, ir.OpUAddSat, ir.OpSSubSat, ir.OpUSubSat:
		return v.Type != ir.I1
	case ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpFshl, ir.OpFshr:
		return v.Type != ir.I1 && len(y.scalars) == 1
	case ir.OpSIToFP, ir.OpUIToFP:
		return x.isNumber() && x.t != ir.I64
	case ir.OpFPToSI, ir.OpFPToUI, ir.OpFPToSISat, ir.OpFPToUISat:
		return v.Type != ir.I64 && v.Type != ir.I1
	}
	return false
}

// scalarCost is that of an instruction that a vectorizer replaces.
func scalarCost(v *ir.Value) int {
	switch v.Op {
	case ir.OpPhi, ir.OpPtrAdd, ir.OpZExt, ir.OpTrunc:
		return 0
	case ir.OpLoad, ir.OpStore, ir.OpSelect, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax, ir.OpMul:
		return 2
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem,
		ir.OpFDiv, ir.OpSqrt, ir.OpFPToSI, ir.OpFPToUI, ir.OpFPToSISat, ir.OpFPToUISat, ir.OpMinimum, ir.OpMaximum,
		ir.OpMinNum, ir.OpMaxNum, ir.OpSAddSat, ir.OpUAddSat, ir.OpSSubSat, ir.OpUSubSat:
		return 4
	}
	return codeSize(v)
}

// vectorCost is that of an instruction that a vectorizer has made.
func vectorCost(v *ir.Value) int {
	t := v.Type
	for _, x := range v.Args() {
		if x.Type.IsVector() && (!t.IsVector() || x.Type.TotalBits() > t.TotalBits()) && v.Op != ir.OpShuffle {
			t = x.Type
		}
	}
	if !t.IsVector() {
		return scalarCost(v)
	}
	registers := int((t.StoreSize() + vectorBytes - 1) / vectorBytes)
	switch v.Op {
	case ir.OpInsertElement, ir.OpExtractElement:
		return 2
	case ir.OpShuffle:
		return shuffleCost(v)
	}
	if ir.OpReduceAdd <= v.Op && v.Op <= ir.OpReduceFMaximum {
		return registers + 6
	}
	return registers * registerCost(v, t.Elem)
}

// registerCost is that of the operation of v on one v128.
func registerCost(v *ir.Value, lane *ir.Type) int {
	switch v.Op {
	case ir.OpPhi, ir.OpBitcast, ir.OpFreeze:
		return 0
	case ir.OpLoad, ir.OpStore:
		return 2
	case ir.OpFshl, ir.OpFshr, ir.OpBswap, ir.OpCopySign, ir.OpSelect:
		return 3
	case ir.OpMul:
		return map[*ir.Type]int{ir.I8: 9, ir.I16: 2, ir.I32: 2, ir.I64: 7}[lane]
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if lane == ir.I8 || lane == ir.I64 && v.Op == ir.OpAShr {
			return 6
		}
	case ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax, ir.OpAbs:
		if lane == ir.I64 {
			return 4
		}
	case ir.OpICmp:
		if !v.Pred.IsSigned() && v.Pred != ir.EQ {
			return 3
		}
	case ir.OpTrunc:
		if v.Flags == 0 {
			return 2
		}
	case ir.OpFDiv, ir.OpSqrt:
		return 4
	case ir.OpFPToSI, ir.OpFPToSISat, ir.OpUIToFP, ir.OpMinimum, ir.OpMaximum:
		return 8
	case ir.OpFPToUI, ir.OpFPToUISat:
		return 14
	case ir.OpMinNum, ir.OpMaxNum, ir.OpCtpop:
		return 24
	}
	return 1
}

// shuffleCost counts the registers that each one of the result is drawn from. Those that stay whole are free.
func shuffleCost(v *ir.Value) (cost int) {
	each := int32(vectorBytes * 8 / max(v.Type.Elem.Bits, 8))
	for lanes := range slices.Chunk(v.Aux.([]int32), int(each)) {
		var sources []int32
		moves := false
		for i, lane := range lanes {
			if moves = moves || lane >= 0 && lane%each != int32(i); lane >= 0 && !slices.Contains(sources, lane/each) {
				sources = append(sources, lane/each)
			}
		}
		if moves || len(sources) > 1 {
			cost += max(2, 3*(len(sources)-1))
		}
	}
	return cost
}
