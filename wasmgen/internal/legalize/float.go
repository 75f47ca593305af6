package legalize

import (
	"math"
	"math/big"

	"github.com/irwasm/irwasm/ir"
)

// The float intrinsics that are short in terms of other operations.

func addFloatExpansions(t *ruleTable) {
	t.set((*lowering).minMaxNumber, ir.OpMinNum, ir.OpMaxNum, ir.OpMinimumNum, ir.OpMaximumNum)
	t.set((*lowering).round, ir.OpRound)
	t.set((*lowering).roundToInt, ir.OpLRound, ir.OpLRint)
	t.set((*lowering).modf, ir.OpModf)
	t.set((*lowering).canonicalize, ir.OpCanonicalize)
	t.set((*lowering).isClass, ir.OpIsFPClass)
	t.set((*lowering).floatToIntSaturating, ir.OpFPToSISat, ir.OpFPToUISat)
}

// A format describes a floating-point type.
type format struct {
	fractionBits int
	mode         string // how the names of compiler helpers spell it
	suffix       string // how those of the C library do
}

var formats = map[*ir.Type]format{
	ir.F16:  {10, "hf", ""},
	ir.BF16: {7, "bf", ""},
	ir.F32:  {23, "sf", "f"},
	ir.F64:  {52, "df", ""},
	ir.F128: {112, "tf", "l"},
}

// exponentBias is also the exponent of the greatest finite number.
func exponentBias(t *ir.Type) int { return 1<<(t.Bits-formats[t].fractionBits-2) - 1 }

// powerBits returns the bits of 2^n, or of infinity if t cannot hold that.
func powerBits(t *ir.Type, n int) *big.Int {
	bias := exponentBias(t)
	return new(big.Int).Lsh(big.NewInt(int64(bias+min(n, bias+1))), uint(formats[t].fractionBits))
}

func (l *lowering) one(t *ir.Type) *ir.Value { return l.f.BigConst(t, powerBits(t, 0)) }

func infinityBits(t *ir.Type) *big.Int { return powerBits(t, math.MaxInt32) }

func quietNaNBits(t *ir.Type) *big.Int {
	bits := infinityBits(t)
	return bits.SetBit(bits, formats[t].fractionBits-1, 1)
}

func (l *lowering) isNaN(x *ir.Value) *ir.Value {
	if x.Op == ir.OpConst {
		magnitude := new(big.Int).SetBit(x.Big(), x.Type.Bits-1, 0)
		return l.f.Bool(magnitude.Cmp(infinityBits(x.Type)) > 0)
	}
	return l.fcmp(ir.PredUnordered, x, x)
}

func (l *lowering) minMaxNumber(v *ir.Value) *ir.Value { return l.minMaxUnless(v, l.isNaN) }

// minMaxUnless lets the other operand stand in for a NaN.
func (l *lowering) minMaxUnless(v *ir.Value, isNaN func(*ir.Value) *ir.Value) *ir.Value {
	x, y := l.defined(v.Arg(0)), l.defined(v.Arg(1))
	if !v.Has(ir.FlagNoNaN) {
		x, y = l.choose(isNaN(x), y, x), l.choose(isNaN(y), x, y)
	}
	return l.bin(pick(v.Op == ir.OpMinNum || v.Op == ir.OpMinimumNum, ir.OpMinimum, ir.OpMaximum), x, y)
}

// round adds the greatest number below one half. One half itself would carry that number up to 1.
func (l *lowering) round(v *ir.Value) *ir.Value {
	x, half := v.Arg(0), powerBits(v.Type, -1)
	nudge := l.bin(ir.OpCopySign, l.f.BigConst(v.Type, half.Sub(half, big.NewInt(1))), x)
	return l.unary(ir.OpFTrunc, l.bin(ir.OpFAdd, x, nudge))
}

// roundToInt freezes its result, which out of range is unspecified but not poison.
func (l *lowering) roundToInt(v *ir.Value) *ir.Value {
	whole := l.unary(pick(v.Op == ir.OpLRound, ir.OpRound, ir.OpRoundEven), v.Arg(0))
	return l.freeze(l.cast(ir.OpFPToSI, whole, v.Type))
}

func (l *lowering) modf(v *ir.Value) *ir.Value {
	x := v.Arg(0)
	whole := l.unary(ir.OpFTrunc, x)
	fraction := l.choose(l.fcmp(ir.EQ, x, whole), l.f.Zero(x.Type), l.bin(ir.OpFSub, x, whole)) // zero for infinity too
	return l.join(v.Type, l.bin(ir.OpCopySign, fraction, x), whole)
}

// canonicalize makes a NaN quiet, as any arithmetic does.
func (l *lowering) canonicalize(v *ir.Value) *ir.Value {
	return l.bin(ir.OpFMul, v.Arg(0), l.one(v.Type))
}

// classBits lists the classes by rising magnitude, each with its bit in the
// mask of llvm.is.fpclass when positive and when negative: zero, subnormal,
// normal, infinite, signalling NaN and quiet NaN.
var classBits = [...][2]uint{{6, 5}, {7, 4}, {8, 3}, {9, 2}, {0, 0}, {1, 1}}

// isClass tests the bits against a range for each run of neighbouring classes.
func (l *lowering) isClass(v *ir.Value) *ir.Value {
	t, bits := v.Arg(0).Type, l.bitsOf(v.Arg(0))
	one := big.NewInt(1)
	starts := [len(classBits) + 1]*big.Int{
		new(big.Int), one, powerOfTwo(formats[t].fractionBits), infinityBits(t),
		new(big.Int).Add(infinityBits(t), one), quietNaNBits(t), powerOfTwo(t.Bits - 1),
	}
	result := l.f.Bool(false)
	test := func(magnitude *ir.Value, positive, negative uint64) {
		wanted := func(c int) bool {
			return c < len(classBits) && v.Imm>>classBits[c][0]&1 == positive && v.Imm>>classBits[c][1]&1 == negative
		}
		for first, end := 0, 0; first < len(classBits); first = end + 1 {
			for end = first; wanted(end); {
				end++
			}
			offset := l.sub(magnitude, l.f.BigConst(bits.Type, starts[first]))
			length := l.f.BigConst(bits.Type, new(big.Int).Sub(starts[end], starts[first]))
			result = l.or(result, l.cmp(ir.ULT, offset, length))
		}
	}
	test(l.and(bits, l.ones(bits.Type, t.Bits-1)), 1, 1)
	test(bits, 1, 0)
	test(l.xor(bits, l.bit(bits.Type, t.Bits-1)), 0, 1)
	return result
}
