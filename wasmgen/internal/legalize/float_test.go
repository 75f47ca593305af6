package legalize_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
)

// The reference is math/big, with nil for a NaN.

type format struct {
	typ, suffix    string
	bits, fraction int
}

var formats = []format{
	{"half", "f16", 16, 10}, {"bfloat", "bf16", 16, 7}, {"float", "f32", 32, 23}, {"double", "f64", 64, 52},
	{"fp128", "f128", 128, 112},
}

func (f format) exponentBits() int { return f.bits - f.fraction - 1 }
func (f format) bias() int         { return 1<<(f.exponentBits()-1) - 1 }
func (f format) exponent(x *big.Int) int {
	return int(field(x, f.fraction, f.exponentBits()).Int64())
}

// operand favours the ends of the exponent's range, and the numbers that are near integers.
func (f format) operand() operand {
	return operand{f.typ, func(r *rand.Rand) *big.Int {
		top := 2*f.bias() + 1
		exponent := [...]int{0, top, r.IntN(top), f.bias() - 2 + r.IntN(5), f.bias() + r.IntN(f.fraction+2),
			f.bias() + r.IntN(300)}[r.IntN(6)]
		x := big.NewInt(int64(r.IntN(2)<<f.exponentBits() | min(exponent, top)))
		return x.Or(x.Lsh(x, uint(f.fraction)), randomBits(r, f.fraction))
	}}
}

func (f format) decode(bits *big.Int) *big.Float {
	exponent, significand := f.exponent(bits), field(bits, 0, f.fraction)
	x := new(big.Float)
	switch {
	case exponent <= 2*f.bias():
		x.SetInt(significand.SetBit(significand, f.fraction, uint(min(exponent, 1))))
		x.SetMantExp(x, max(exponent, 1)-f.bias()-f.fraction)
	case significand.Sign() == 0:
		x.SetInf(false)
	default:
		return nil
	}
	return withSign(x, bits.Bit(f.bits-1) == 1)
}

func withSign(x *big.Float, negative bool) *big.Float {
	if x == nil || x.Signbit() == negative {
		return x
	}
	return new(big.Float).Neg(x)
}

func (f format) encode(x *big.Float) *big.Int {
	bits := new(big.Int).Lsh(big.NewInt(int64(2*f.bias()+1)), uint(f.fraction))
	switch {
	case x == nil:
		return bits.SetBit(bits, f.fraction-1, 1)
	case x.Sign() == 0:
		bits = new(big.Int)
	case !x.IsInf():
		exponent := max(x.MantExp(nil)-1, 1-f.bias())
		finite, _ := toInteger(new(big.Float).SetMantExp(x, f.fraction-exponent), big.ToNearestEven).Int(nil)
		finite.Add(finite.Abs(finite), new(big.Int).Lsh(big.NewInt(int64(exponent+f.bias()-1)), uint(f.fraction)))
		bits = slices.MinFunc([]*big.Int{bits, finite}, (*big.Int).Cmp)
	}
	return bits.SetBit(bits, f.bits-1, truth(x.Signbit()).Bit(0))
}

// toInteger adds a number so large that the sum's precision ends at the units.
func toInteger(x *big.Float, mode big.RoundingMode) *big.Float {
	if x.IsInf() || x.IsInt() {
		return x
	}
	const precision = 200
	large := withSign(new(big.Float).SetInt(pow2(precision-1)), x.Signbit())
	sum := new(big.Float).SetPrec(precision).SetMode(mode).Add(x, large)
	return withSign(sum.Sub(sum, large), x.Signbit())
}

// exact has room for any sum of the product of two fp128 and a third.
func exact() *big.Float { return new(big.Float).SetPrec(1 << 16) }

// precise has so much more precision than any format that rounding twice does no harm.
func precise() *big.Float { return new(big.Float).SetPrec(512) }

// orNaN computes with operands that may be NaN, and catches the panic of an invalid operation.
func orNaN(compute func(x ...*big.Float) *big.Float, x ...*big.Float) *big.Float {
	if slices.Contains(x, nil) {
		return nil
	}
	defer func() {
		if p := recover(); p != nil {
			_ = p.(big.ErrNaN)
		}
	}()
	return compute(x...)
}

func (f format) decodeAll(bits []*big.Int) []*big.Float {
	x := make([]*big.Float, len(bits))
	for i := range x {
		x[i] = f.decode(bits[i])
	}
	return x
}

// yields makes a property whose result is of this format. Any NaN is as good as another.
func (f format) yields(code string, operands []operand, want func(x []*big.Int) *big.Float) property {
	return property{
		code, operands, f.typ, f.bits,
		func(x []*big.Int) *big.Int { return f.encode(want(x)) },
		func(got, want *big.Int) bool { return f.decode(got) == nil && f.decode(want) == nil },
	}
}

func (f format) operands(n int) []operand { return slices.Repeat([]operand{f.operand()}, n) }

func (f format) intrinsic(name string, n int) string {
	return "%r = " + call(f.typ, name+"."+f.suffix, f.operands(n)...)
}

func remainder(x ...*big.Float) *big.Float {
	switch {
	case x[0].IsInf() || x[1].Sign() == 0:
		return nil
	case x[1].IsInf():
		return x[0]
	}
	quotient, _ := exact().Quo(x[0], x[1]).Int(nil)
	return withSign(exact().Sub(x[0], exact().Mul(exact().SetInt(quotient), x[1])), x[0].Signbit())
}

func minimum(x ...*big.Float) *big.Float {
	if order := x[0].Cmp(x[1]); order < 0 || order == 0 && x[0].Signbit() {
		return x[0]
	}
	return x[1]
}

func maximum(x ...*big.Float) *big.Float { return x[1-slices.Index(x, minimum(x...))] }

func (f format) arithmetic() (properties []property) {
	add := func(code string, n int, compute func(x ...*big.Float) *big.Float) {
		properties = append(properties, f.yields(code, f.operands(n), func(x []*big.Int) *big.Float {
			return orNaN(compute, f.decodeAll(x)...)
		}))
	}
	binary := func(op string) string { return fmt.Sprintf("%%r = %s %s %%a, %%b", op, f.typ) }
	add(binary("fadd"), 2, func(x ...*big.Float) *big.Float { return precise().Add(x[0], x[1]) })
	add(binary("fsub"), 2, func(x ...*big.Float) *big.Float { return precise().Sub(x[0], x[1]) })
	add(binary("fmul"), 2, func(x ...*big.Float) *big.Float { return precise().Mul(x[0], x[1]) })
	add(binary("fdiv"), 2, func(x ...*big.Float) *big.Float { return precise().Quo(x[0], x[1]) })
	add(binary("frem"), 2, remainder)
	add("%r = fneg "+f.typ+" %a", 1, func(x ...*big.Float) *big.Float { return precise().Neg(x[0]) })
	add(f.intrinsic("fabs", 1), 1, func(x ...*big.Float) *big.Float { return precise().Abs(x[0]) })
	add(f.intrinsic("sqrt", 1), 1, func(x ...*big.Float) *big.Float { return precise().Sqrt(x[0]) })
	add(f.intrinsic("canonicalize", 1), 1, func(x ...*big.Float) *big.Float { return x[0] })
	add(f.intrinsic("fma", 3), 3, func(x ...*big.Float) *big.Float {
		return exact().Add(precise().Mul(x[0], x[1]), x[2])
	})
	add(f.intrinsic("minimum", 2), 2, minimum)
	add(f.intrinsic("maximum", 2), 2, maximum)
	roundings := []string{
		big.ToNearestEven: "roundeven", big.ToNearestAway: "round", big.ToZero: "trunc",
		big.ToNegativeInf: "floor", big.ToPositiveInf: "ceil",
	}
	for mode, name := range roundings {
		if name != "" {
			add(f.intrinsic(name, 1), 1, func(x ...*big.Float) *big.Float {
				return toInteger(x[0], big.RoundingMode(mode))
			})
		}
	}
	part := func(name, second, suffix string, i int) string {
		pair := fmt.Sprintf("{%s, %s}", f.typ, second)
		return fmt.Sprintf("%%p = %s\n%%r = extractvalue %s %%p, %d",
			call(pair, name+"."+f.suffix+suffix, f.operand()), pair, i)
	}
	add(part("frexp", "i32", ".i32", 0), 1, func(x ...*big.Float) *big.Float { x[0].MantExp(x[0]); return x[0] })
	add(part("modf", f.typ, "", 1), 1, func(x ...*big.Float) *big.Float { return toInteger(x[0], big.ToZero) })
	add(part("modf", f.typ, "", 0), 1, func(x ...*big.Float) *big.Float {
		if x[0].IsInf() {
			return withSign(new(big.Float), x[0].Signbit())
		}
		return remainder(x[0], big.NewFloat(1))
	})
	return append(properties, property{
		code: part("frexp", "i32", ".i32", 1), operands: f.operands(1), result: "i32", bits: 32,
		want: func(bits []*big.Int) *big.Int {
			if x := f.decode(bits[0]); x != nil && !x.IsInf() {
				return big.NewInt(int64(x.MantExp(nil)))
			}
			return nil
		},
	})
}

func (f format) others() (properties []property) {
	for i, name := range []string{"minnum", "maxnum", "minimumnum", "maximumnum"} {
		properties = append(properties, f.yields(f.intrinsic(name, 2), f.operands(2), func(bits []*big.Int) *big.Float {
			x := f.decodeAll(bits)
			if nan := slices.Index(x, nil); nan >= 0 {
				return x[1-nan]
			}
			return [...]*big.Float{minimum(x...), maximum(x...)}[i%2]
		}))
	}
	scale := []operand{f.operand(), integer(9)}
	return append(properties,
		f.yields(f.intrinsic("copysign", 2), f.operands(2), func(x []*big.Int) *big.Float {
			return withSign(f.decode(x[0]), x[1].Bit(f.bits-1) == 1)
		}),
		f.yields("%r = "+call(f.typ, "ldexp."+f.suffix+".i9", scale...), scale, func(x []*big.Int) *big.Float {
			n := int(signed(x[1], 9).Int64())
			return orNaN(func(x ...*big.Float) *big.Float { return x[0].SetMantExp(x[0], n) }, f.decode(x[0]))
		}))
}

// class returns the number of the bit that stands for x in the mask of llvm.is.fpclass.
func (f format) class(bits *big.Int) int {
	x, distance := f.decode(bits), 2
	switch {
	case x == nil:
		return int(bits.Bit(f.fraction - 1))
	case x.IsInf():
		distance = 3
	case f.exponent(bits) == 0:
		distance = x.Sign() * x.Sign()
	}
	if x.Signbit() {
		return 5 - distance
	}
	return 6 + distance
}

func (f format) predicates() (properties []property) {
	names := []string{
		"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge",
		"ult", "ule", "une", "true",
	}
	for outcomes, name := range names {
		properties = append(properties, property{
			code: fmt.Sprintf("%%r = fcmp %s %s %%a, %%b", name, f.typ), operands: f.operands(2), result: "i1", bits: 1,
			want: func(bits []*big.Int) *big.Int {
				x, outcome := f.decodeAll(bits), 8
				if !slices.Contains(x, nil) {
					outcome = [...]int{4, 1, 2}[x[0].Cmp(x[1])+1]
				}
				return truth(outcomes&outcome != 0)
			},
		})
	}
	for mask := 0; mask < 1024; mask += 31 {
		properties = append(properties, property{
			code:     fmt.Sprintf("%%r = call i1 @llvm.is.fpclass.%s(%s %%a, i32 %d)", f.suffix, f.typ, mask),
			operands: f.operands(1), result: "i1", bits: 1,
			want: func(x []*big.Int) *big.Int { return truth(mask>>f.class(x[0])&1 != 0) },
		})
	}
	return properties
}

// toInt returns x rounded and clamped to an integer type, and whether it fitted.
func toInt(x *big.Float, mode big.RoundingMode, bits int, isSigned bool) (*big.Int, bool) {
	if x == nil {
		return new(big.Int), false
	}
	least, limit := new(big.Int), pow2(bits)
	if isSigned {
		least, limit = new(big.Int).Neg(pow2(bits-1)), pow2(bits-1)
	}
	n, _ := toInteger(x, mode).Int(nil)
	switch {
	case n != nil && n.Cmp(least) >= 0 && n.Cmp(limit) < 0:
		return n, true
	case x.Signbit():
		return least, false
	}
	return limit.Sub(limit, big.NewInt(1)), false
}

func (f format) integerConversions(bits int, sign string) []property {
	it := integer(bits)
	toInteger := func(code string, mode big.RoundingMode, saturates bool) property {
		return property{code: "%r = " + code, operands: f.operands(1), result: it.typ, bits: bits,
			want: func(x []*big.Int) *big.Int {
				if n, fits := toInt(f.decode(x[0]), mode, bits, sign == "s"); fits || saturates {
					return n
				}
				return nil
			}}
	}
	suffix := "." + it.typ + "." + f.suffix
	properties := []property{
		toInteger(fmt.Sprintf("fpto%si %s %%a to %s", sign, f.typ, it.typ), big.ToZero, false),
		toInteger(call(it.typ, "fpto"+sign+"i.sat"+suffix, f.operand()), big.ToZero, true),
		f.yields(fmt.Sprintf("%%r = %sitofp %s %%a to %s", sign, it.typ, f.typ), []operand{it},
			func(x []*big.Int) *big.Float {
				if sign == "s" {
					return new(big.Float).SetInt(signed(x[0], bits))
				}
				return new(big.Float).SetInt(x[0])
			}),
	}
	if sign == "s" && (bits == 32 || bits == 64) {
		properties = append(properties,
			toInteger(call(it.typ, "lround"+suffix, f.operand()), big.ToNearestAway, false),
			toInteger(call(it.typ, "lrint"+suffix, f.operand()), big.ToNearestEven, false))
	}
	return properties
}

func (f format) conversions() (properties []property) {
	for _, from := range formats {
		if op := map[bool]string{true: "fpext", false: "fptrunc"}[from.bits < f.bits]; from.bits != f.bits {
			code := fmt.Sprintf("%%r = %s %s %%a to %s", op, from.typ, f.typ)
			properties = append(properties, f.yields(code, from.operands(1), func(x []*big.Int) *big.Float {
				return from.decode(x[0])
			}))
		}
	}
	for _, bits := range []int{1, 7, 25, 32, 53, 54, 64, 65, 128, 129, 300, 1100} {
		properties = slices.Concat(properties, f.integerConversions(bits, "s"), f.integerConversions(bits, "u"))
	}
	return properties
}

func TestFloats(t *testing.T) {
	for _, f := range formats {
		t.Run(f.typ, func(t *testing.T) {
			t.Parallel()
			check(t, feature.Default, "",
				slices.Concat(f.arithmetic(), f.others(), f.predicates(), f.conversions()))
			check(t, feature.MultiValue, "", f.conversions())
		})
	}
}

// The product 1.0625 * 1.0625 lies halfway between two bfloats, and an addend
// far below the precision of a double decides.
func TestFusedMultiplyAddBreaksTies(t *testing.T) {
	f := formats[1]
	check(t, feature.Default, "", []property{f.yields(
		"%r = call bfloat @llvm.fma.bf16(bfloat 1.0625, bfloat 1.0625, bfloat %a)", f.operands(1),
		func(x []*big.Int) *big.Float {
			return orNaN(func(x ...*big.Float) *big.Float { return exact().Add(big.NewFloat(1.0625*1.0625), x[0]) },
				f.decode(x[0]))
		})})
}
