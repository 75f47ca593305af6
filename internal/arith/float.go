package arith

// Floating-point operations. Only those on the sign bit are defined for half, bfloat and fp128.

import (
	"math"
	"math/big"

	"github.com/irwasm/irwasm/ir"
)

func isHard(t *ir.Type) bool { return t == ir.F32 || t == ir.F64 }

// Float returns the float or double with the given bits.
func Float(t *ir.Type, bits uint64) float64 {
	if t == ir.F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// FloatBits rounds x to a float or a double.
func FloatBits(t *ir.Type, x float64) uint64 {
	if t == ir.F32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// IsNaN reports whether t is a float or a double, and the bits are a NaN.
func IsNaN(t *ir.Type, bits uint64) bool { return isHard(t) && math.IsNaN(Float(t, bits)) }

// QuietBit returns the bit of a float or a double that tells a quiet NaN from a signalling one.
func QuietBit(t *ir.Type) uint64 {
	if t == ir.F32 {
		return 1 << 22
	}
	return 1 << 51
}

// ChoosesNaN reports whether o gives a float, and may give any NaN in place of another.
func (o *Operation) ChoosesNaN() bool {
	return o.To.IsFloat() && o.Op != ir.OpBitcast && o.Op != ir.OpFNeg && o.Op != ir.OpFAbs && o.Op != ir.OpCopySign
}

// IsInexact reports whether implementations of o may differ: in the last digits, or in the sign of a zero.
func (o *Operation) IsInexact() bool {
	return ir.OpSin <= o.Op && o.Op <= ir.OpPowi || o.Op == ir.OpMinNum || o.Op == ir.OpMaxNum
}

func (o *Operation) onFloats(x, y, z Number) (Number, Status) {
	var r Number
	switch from, to := o.From, o.To; {
	case to.IsFloat() && !o.ChoosesNaN():
		r = o.changeSign(x, y)
	case from.IsFloat() && !isHard(from), to.IsFloat() && !isHard(to):
		return r, Unknown
	case o.Op == ir.OpSIToFP, o.Op == ir.OpUIToFP:
		return o.fromInteger(x)
	case o.Op == ir.OpFCmp:
		r.Word = truth(o.Pred&compareFloats(Float(from, x.Word), Float(from, y.Word)) != 0)
	case o.Op == ir.OpIsFPClass:
		r.Word = o.Imm >> classOf(from, x.Word) & 1
	case to.IsInt() && o.Op != ir.OpIsConstant:
		return o.toInteger(Float(from, x.Word))
	default:
		result, known := o.calculate(x.Word, y.Word, z.Word)
		if r.Word = FloatBits(to, result); !known {
			return r, Unknown
		}
	}
	return r, poisonIf(o.Excludes(o.From, x) || !o.TakesExponent() && o.Excludes(o.From, y) ||
		o.Excludes(o.From, z) || o.Excludes(o.To, r))
}

// TakesExponent reports whether the second operand of o is an integer, of any width, and the first a float.
func (o *Operation) TakesExponent() bool { return o.Op == ir.OpPowi || o.Op == ir.OpLdexp }

// Exponent returns the i32 that is nearest to n, a signed integer of type t.
func Exponent(t *ir.Type, n Number) Number { return Wrap(clamp(n.read(t.Bits, true), 32, true), 32) }

// Excludes reports whether the fast-math flags of o rule out n, which has type t.
func (o *Operation) Excludes(t *ir.Type, n Number) bool {
	return o.Flags&ir.FlagNoNaN != 0 && IsNaN(t, n.Word) ||
		o.Flags&ir.FlagNoInf != 0 && isHard(t) && math.IsInf(Float(t, n.Word), 0)
}

func (o *Operation) changeSign(x, y Number) Number {
	top, sign := o.To.Bits-1, uint(0)
	switch o.Op {
	case ir.OpFNeg:
		sign = 1 - x.Big().Bit(top)
	case ir.OpCopySign:
		sign = y.Big().Bit(top)
	}
	return Wrap(new(big.Int).SetBit(x.Big(), top, sign), o.To.Bits)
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

// classOf returns the number of the bit that llvm.is.fpclass has for a value.
func classOf(t *ir.Type, bits uint64) int {
	const minusZero, plusZero = 5, 6
	x, distance := Float(t, bits), 2 // from zero: subnormal, normal, infinite
	switch {
	case math.IsNaN(x):
		return int(truth(bits&QuietBit(t) != 0))
	case x == 0:
		distance = 0
	case bits&(t.Mask()>>1) < 2*QuietBit(t):
		distance = 1
	case math.IsInf(x, 0):
		distance = 3
	}
	if math.Signbit(x) {
		return minusZero - distance
	}
	return plusZero + distance
}

func (o *Operation) fromInteger(n Number) (Number, Status) {
	exact := new(big.Float).SetInt(n.read(o.From.Bits, o.Op == ir.OpSIToFP))
	return Number{Word: FloatBits(o.To, roundTo(o.To, exact))},
		poisonIf(o.Flags&ir.FlagNonNeg != 0 && n.Big().Bit(o.From.Bits-1) == 1)
}

// roundTo rounds once, where going through a double might round twice.
func roundTo(t *ir.Type, exact *big.Float) float64 {
	if t == ir.F32 {
		x, _ := exact.Float32()
		return float64(x)
	}
	x, _ := exact.Float64()
	return x
}

func (o *Operation) toInteger(x float64) (Number, Status) {
	switch o.Op {
	case ir.OpLRound:
		x = math.Round(x)
	case ir.OpLRint:
		x = math.RoundToEven(x)
	}
	width, signed := o.To.Bits, o.Op != ir.OpFPToUI && o.Op != ir.OpFPToUISat
	whole := new(big.Int)
	if math.IsInf(x, 0) {
		whole.Lsh(big.NewInt(int64(math.Copysign(1, x))), uint(width))
	} else if !math.IsNaN(x) {
		big.NewFloat(x).Int(whole)
	}
	saturates, outside := o.Op == ir.OpFPToSISat || o.Op == ir.OpFPToUISat, math.IsNaN(x) || !fits(whole, width, signed)
	return Wrap(clamp(whole, width, signed), width), poisonIf(outside && !saturates)
}

// calculate works in doubles. For the exact operations on floats, rounding again gives what rounding once would.
func (o *Operation) calculate(a, b, c uint64) (_ float64, known bool) {
	x, y, z := Float(o.From, a), Float(o.From, b), Float(o.From, c)
	switch o.Op {
	case ir.OpFAdd:
		return x + y, true
	case ir.OpFSub:
		return x - y, true
	case ir.OpFMul:
		return x * y, true
	case ir.OpFDiv:
		return x / y, true
	case ir.OpFPExt, ir.OpFPTrunc, ir.OpCanonicalize:
		return x, true
	case ir.OpFMA:
		return multiplyAdd(o.To, x, y, z), true
	case ir.OpMinNum, ir.OpMinimumNum:
		return min(unlessNaN(x, y), unlessNaN(y, x)), true
	case ir.OpMaxNum, ir.OpMaximumNum:
		return max(unlessNaN(x, y), unlessNaN(y, x)), true
	case ir.OpMinimum:
		return min(x, y), true
	case ir.OpMaximum:
		return max(x, y), true
	case ir.OpFRem:
		return math.Mod(x, y), true
	case ir.OpAtan2:
		return math.Atan2(x, y), true
	case ir.OpPow:
		return math.Pow(x, y), true
	case ir.OpPowi:
		return math.Pow(x, float64(int32(b))), true
	case ir.OpLdexp:
		return math.Ldexp(x, int(int32(b))), true
	case ir.OpExp10:
		return math.Pow(10, x), true
	}
	if f := functions[o.Op]; f != nil {
		return f(x), true
	}
	return 0, false
}

var functions = [ir.NumOps]func(float64) float64{
	ir.OpSqrt: math.Sqrt, ir.OpFloor: math.Floor, ir.OpCeil: math.Ceil, ir.OpFTrunc: math.Trunc,
	ir.OpRound: math.Round, ir.OpRoundEven: math.RoundToEven,
	ir.OpSin: math.Sin, ir.OpCos: math.Cos, ir.OpTan: math.Tan, ir.OpAsin: math.Asin, ir.OpAcos: math.Acos,
	ir.OpAtan: math.Atan, ir.OpSinh: math.Sinh, ir.OpCosh: math.Cosh, ir.OpTanh: math.Tanh,
	ir.OpExp: math.Exp, ir.OpExp2: math.Exp2, ir.OpLog: math.Log, ir.OpLog2: math.Log2, ir.OpLog10: math.Log10,
}

// splitFloat computes frexp and modf.
func (o *Operation) splitFloat(x float64) [2]Number {
	if o.Op == ir.OpFrexp {
		fraction, exponent := math.Frexp(x)
		width := o.To.Part(1).Lane().Bits
		return [2]Number{{Word: FloatBits(o.From, fraction)}, Wrap(big.NewInt(int64(exponent)), width)}
	}
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return [2]Number{{Word: FloatBits(o.From, fraction)}, {Word: FloatBits(o.From, whole)}}
}

func unlessNaN(x, other float64) float64 {
	if math.IsNaN(x) {
		return other
	}
	return x
}

func multiplyAdd(t *ir.Type, x, y, z float64) float64 {
	const exactBits = 600 // span the product of two floats and a third
	r := math.FMA(x, y, z)
	if t == ir.F64 || r == 0 || math.IsNaN(r) || math.IsInf(r, 0) {
		return r
	}
	return roundTo(t, new(big.Float).SetPrec(exactBits).Add(big.NewFloat(x*y), big.NewFloat(z)))
}
