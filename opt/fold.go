package opt

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// fold returns the constant that a pure instruction gives for scalar operands
// that are all numbers, or nil if it does not know.
func fold(f *ir.Function, v *ir.Value) *ir.Value {
	var small [3]*ir.Value
	if v.NumArgs() == 0 || v.NumArgs() > len(small) {
		return nil
	}
	return foldWith(f, v, v.AppendArgs(small[:0]))
}

// foldWith is fold with other operands. The result is a constant of f, whatever function v is in.
func foldWith(f *ir.Function, v *ir.Value, args []*ir.Value) *ir.Value {
	for _, x := range args {
		if x == nil || x.Op != ir.OpConst || !x.Type.IsScalar() {
			return nil
		}
	}
	x, y := args[0], args[len(args)-1]
	switch {
	case v.Op == ir.OpBitcast && v.Type.IsScalar():
		return f.BigConst(v.Type, x.Big())
	case x.Type.IsFloat() || v.Type.IsFloat():
		return foldFloat(f, v, x, y)
	case x.Type.IsWord() && v.Type.IsWord():
		if result, ok := foldWord(v, x.Type, x.Imm, y.Imm); ok {
			return f.Const(v.Type, result)
		}
	}
	return foldBig(f, v, args)
}

// foldWord is the fast path for the common operations on words of type t. The result may have excess bits.
func foldWord(v *ir.Value, t *ir.Type, x, y uint64) (result uint64, ok bool) {
	switch v.Op {
	case ir.OpAdd, ir.OpPtrAdd:
		return x + y, true
	case ir.OpSub:
		return x - y, true
	case ir.OpMul:
		return x * y, true
	case ir.OpAnd:
		return x & y, true
	case ir.OpOr:
		return x | y, true
	case ir.OpXor:
		return x ^ y, true
	case ir.OpShl:
		return x << y, true
	case ir.OpLShr:
		return x >> y, true
	case ir.OpAShr:
		return uint64(t.Signed(x) >> y), true
	case ir.OpTrunc, ir.OpZExt, ir.OpPtrToInt, ir.OpIntToPtr:
		return x, true
	case ir.OpSExt:
		return uint64(t.Signed(x)), true
	case ir.OpICmp:
		return uint64(bits.OnesCount8(uint8(v.Pred & compareWords(t, v.Pred, x, y)))), true
	}
	return 0, false
}

// compareWords returns the outcome of comparing x and y in the way p does.
func compareWords(t *ir.Type, p ir.Pred, x, y uint64) ir.Pred {
	if p.IsSigned() {
		x, y = x^signBit(t), y^signBit(t)
	}
	return outcomesOf(x, x, y, y)
}

func isHardFloat(t *ir.Type) bool { return t == ir.F32 || t == ir.F64 }

// foldFloat folds only what IEEE 754 defines exactly, and nothing that gives a
// NaN, whose bits would be the host's.
func foldFloat(f *ir.Function, v, a, b *ir.Value) *ir.Value {
	t := v.Type
	if t.IsFloat() && t.Bits <= 64 {
		switch v.Op {
		case ir.OpFNeg:
			return f.Const(t, a.Imm^signBit(t))
		case ir.OpFAbs:
			return f.Const(t, a.Imm&^signBit(t))
		case ir.OpCopySign:
			return f.Const(t, a.Imm&^signBit(t)|b.Imm&signBit(t))
		}
	}
	if (v.Op == ir.OpSIToFP || v.Op == ir.OpUIToFP) && isHardFloat(t) {
		exact := new(big.Float).SetInt(bigOperand(a, v.Op == ir.OpSIToFP))
		x, _ := exact.Float64()
		if t == ir.F32 {
			narrow, _ := exact.Float32()
			x = float64(narrow)
		}
		return f.Float(t, x)
	}
	if !isHardFloat(a.Type) || b.Type != a.Type {
		return nil
	}
	x, y := a.Float(), b.Float()
	switch v.Op {
	case ir.OpFCmp:
		return f.Bool(v.Pred&compareFloats(x, y) != 0)
	case ir.OpFPToSI, ir.OpFPToUI:
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return nil
		}
		whole, _ := big.NewFloat(x).Int(nil)
		if clamp(whole, t.Bits, v.Op == ir.OpFPToSI).Cmp(whole) != 0 {
			return nil // poison: better what the instruction gives than what the host would
		}
		return f.BigConst(t, whole)
	}
	// Rounding these twice, to double and then to float, gives the same as rounding once.
	if result := floatArithmetic(v.Op, x, y); isHardFloat(t) && !math.IsNaN(result) {
		return f.Float(t, result)
	}
	return nil
}

func compareFloats(x, y float64) ir.Pred {
	switch {
	case x < y:
		return ir.PredLess
	case x > y:
		return ir.PredGreater
	case x == y:
		return ir.PredEqual
	}
	return ir.PredUnordered
}

// floatArithmetic returns NaN for an operation that it does not know.
func floatArithmetic(op ir.Op, x, y float64) float64 {
	switch op {
	case ir.OpFAdd:
		return x + y
	case ir.OpFSub:
		return x - y
	case ir.OpFMul:
		return x * y
	case ir.OpFDiv:
		return x / y
	case ir.OpFRem:
		return math.Mod(x, y)
	case ir.OpFPExt, ir.OpFPTrunc:
		return x
	case ir.OpSqrt:
		return math.Sqrt(x)
	case ir.OpFloor:
		return math.Floor(x)
	case ir.OpCeil:
		return math.Ceil(x)
	case ir.OpFTrunc:
		return math.Trunc(x)
	case ir.OpRound:
		return math.Round(x)
	case ir.OpRoundEven:
		return math.RoundToEven(x)
	}
	return math.NaN()
}
