package legalize_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
)

// Each function must reach the library under its own name. How exact that is, is the library's concern.
func TestMathFunctions(t *testing.T) {
	t.Parallel()
	first := func(f func(float64) float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	functions := map[string]func(x, y float64) float64{
		"sin": first(math.Sin), "cos": first(math.Cos), "tan": first(math.Tan),
		"asin": first(math.Asin), "acos": first(math.Acos), "atan": first(math.Atan),
		"sinh": first(math.Sinh), "cosh": first(math.Cosh), "tanh": first(math.Tanh),
		"exp": first(math.Exp), "exp2": first(math.Exp2), "exp10": func(x, _ float64) float64 {
			return math.Pow(10, x)
		},
		"log": first(math.Log), "log2": first(math.Log2), "log10": first(math.Log10),
		"atan2": math.Atan2, "pow": math.Pow,
	}
	var properties []property
	for _, f := range formats[:4] {
		fraction := operand{f.typ, func(r *rand.Rand) *big.Int { return f.encode(big.NewFloat(0.1 + 0.8*r.Float64())) }}
		value := func(bits *big.Int) float64 {
			x, _ := f.decode(bits).Float64()
			return x
		}
		add := func(code string, operands []operand, want func(x []*big.Int) float64) {
			p := f.yields("%r = "+code, operands, func(x []*big.Int) *big.Float { return big.NewFloat(want(x)) })
			p.same = func(got, want *big.Int) bool { return new(big.Int).Sub(got, want).CmpAbs(big.NewInt(16)) <= 0 }
			properties = append(properties, p)
		}
		two := []operand{fraction, fraction}
		for name, want := range functions {
			used := two[:map[bool]int{true: 2, false: 1}[name == "atan2" || name == "pow"]]
			add(call(f.typ, name+"."+f.suffix, used...), two, func(x []*big.Int) float64 {
				return want(value(x[0]), value(x[1]))
			})
		}
		power := []operand{fraction, below("i32", 5)}
		add(call(f.typ, "powi."+f.suffix+".i32", power...), power, func(x []*big.Int) float64 {
			return math.Pow(value(x[0]), float64(x[1].Int64()))
		})
		for _, bits := range []int{64, 100} {
			// Powers of -1 are exact however large, and those of 2 are exact or out of range.
			for _, base := range []float64{-1, -2} {
				power := []operand{
					{f.typ, func(*rand.Rand) *big.Int { return f.encode(big.NewFloat(base)) }}, integer(bits),
				}
				add(call(f.typ, fmt.Sprint("powi.", f.suffix, ".i", bits), power...),
					power, func(x []*big.Int) float64 {
						n, _ := signed(x[1], bits).Float64()
						return math.Copysign(math.Pow(-base, n), 1-2*float64(x[1].Bit(0)))
					})
			}
		}
		scale := []operand{fraction, integer(64)}
		add(call(f.typ, "ldexp."+f.suffix+".i64", scale...), scale, func(x []*big.Int) float64 {
			return math.Ldexp(value(x[0]), int(max(-1e6, min(signed(x[1], 64).Int64(), 1e6))))
		})
	}
	check(t, feature.Default, "", properties)
}

func TestOddsAndEnds(t *testing.T) {
	t.Parallel()
	var properties []property
	add := func(code string, want func(a int64) int64) {
		properties = append(properties, property{
			code: "%p = inttoptr i32 %a to ptr\n" + code, operands: []operand{integer(32)}, result: "i32", bits: 32,
			want: func(x []*big.Int) *big.Int { return big.NewInt(want(x[0].Int64())) },
		})
	}
	always := func(n int64) func(int64) int64 { return func(int64) int64 { return n } }
	same := func(a int64) int64 { return a }
	add("%m = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 -8)\n%r = ptrtoint ptr %m to i32", func(a int64) int64 {
		return a &^ 7
	})
	for minimum, want := range map[bool]int64{true: 0, false: -1} {
		add(fmt.Sprintf("%%r = call i32 @llvm.objectsize.i32.p0(ptr %%p, i1 %t, i1 true, i1 false)", minimum),
			always(want))
	}
	add("%w = zext i32 %a to i128\n%c = call i1 @llvm.is.constant.i128(i128 %w)\n%r = zext i1 %c to i32", always(0))
	add("%w = zext i32 %a to i128\ncall void asm sideeffect \"\", \"r\"(i128 %w)\n%r = trunc i128 %w to i32", same)
	add("%w = and i128 undef, 0\n%r = trunc i128 %w to i32", always(0))
	add("%m = call float @llvm.minnum.f32(float 0x7FF8000000000000, float -0.0)\n%r = bitcast float %m to i32",
		always(1<<31))
	// Poison stays in its own lanes.
	add(`%v = insertelement <4 x i32> poison, i32 %a, i32 1
		%lost = insertelement <4 x i32> %v, i32 %a, i32 4
		%s = shufflevector <4 x i32> %v, <4 x i32> %lost, <4 x i32> <i32 1, i32 1, i32 poison, i32 4>
		%w = bitcast <4 x i32> %s to <2 x i64>
		%low = extractelement <2 x i64> %w, i32 0
		%r = trunc i64 %low to i32`, same)
	check(t, feature.Default, "", properties)
}
