package libc_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The reference functions sum their series with this many bits, which covers
// the cancellation in the formulas below for every argument that is tried.
const precision = 256

func number(x float64) *big.Float          { return new(big.Float).SetPrec(precision).SetFloat64(x) }
func add(a, b *big.Float) *big.Float       { return new(big.Float).Add(a, b) }
func sub(a, b *big.Float) *big.Float       { return new(big.Float).Sub(a, b) }
func mul(a, b *big.Float) *big.Float       { return new(big.Float).Mul(a, b) }
func quo(a, b *big.Float) *big.Float       { return new(big.Float).Quo(a, b) }
func root(x *big.Float) *big.Float         { return new(big.Float).Sqrt(x) }
func shift(x *big.Float, n int) *big.Float { return new(big.Float).SetMantExp(x, n) }

var (
	one = number(1)
	ln2 = shift(oddSeries(quo(one, number(3)), 1), 1)
	pi  = shift(bigAtan(new(big.Float).SetPrec(1400).SetInt64(1)), 2) // long enough to reduce any double
)

// series sums terms that start at first; each is the last times x times ratio(n).
func series(first, x *big.Float, ratio func(n float64) (top, bottom float64)) *big.Float {
	sum, term := new(big.Float).Set(first), new(big.Float).Set(first)
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > first.MantExp(nil)-int(first.Prec()); n++ {
		top, bottom := ratio(n)
		sum.Add(sum, term.Quo(term.Mul(term.Mul(term, x), big.NewFloat(top)), big.NewFloat(bottom)))
	}
	return sum
}

// oddSeries is atanh for a sign of 1, and atan for -1.
func oddSeries(x *big.Float, sign float64) *big.Float {
	return series(x, mul(x, x), func(n float64) (_, _ float64) { return sign * (2*n - 1), 2*n + 1 })
}

func bigExp(x *big.Float) *big.Float {
	k, _ := quo(x, ln2).Int64()
	return shift(series(one, sub(x, mul(ln2, number(float64(k)))), func(n float64) (_, _ float64) {
		return 1, n
	}), int(k))
}

func bigLog(x *big.Float) *big.Float {
	k := mul(x, number(math.Sqrt2)).MantExp(nil) - 1
	m := shift(x, -k)
	return add(shift(oddSeries(quo(sub(m, one), add(m, one)), 1), 1), mul(ln2, number(float64(k))))
}

func bigAtan(x *big.Float) *big.Float {
	const halvings = 3
	for range halvings {
		x = quo(x, add(one, root(add(one, mul(x, x)))))
	}
	return shift(oddSeries(x, -1), halvings)
}

func bigSin(x *big.Float) *big.Float {
	turns, _ := quo(x, shift(pi, 1)).Int(nil)
	r := sub(x, mul(shift(pi, 1), new(big.Float).SetInt(turns))).SetPrec(precision)
	return series(r, mul(r, r), func(n float64) (_, _ float64) { return -1, 2 * n * (2*n + 1) })
}

func bigCos(x *big.Float) *big.Float { return bigSin(add(x, shift(pi, -1))) }
func bigAsin(x *big.Float) *big.Float {
	return shift(bigAtan(quo(x, add(one, root(sub(one, mul(x, x)))))), 1)
}
func bigSinh(x *big.Float) *big.Float { e := bigExp(x); return shift(sub(e, quo(one, e)), -1) }
func bigCosh(x *big.Float) *big.Float { e := bigExp(x); return shift(add(e, quo(one, e)), -1) }

// withSignOf extends a function of positive numbers to an odd one.
func withSignOf(x *big.Float, f func(*big.Float) *big.Float) *big.Float {
	return mul(f(new(big.Float).Abs(x)), number(float64(x.Sign())))
}

// A sampler draws arguments.
type sampler func(*rand.Rand) float64

// sizes draws numbers of either sign whose logarithms are uniform in [low, high).
func sizes(low, high float64) sampler {
	return func(r *rand.Rand) float64 { return math.Exp2(low+r.Float64()*(high-low)) * pick(r, 1., -1.) }
}

func positive(s sampler) sampler { return func(r *rand.Rand) float64 { return math.Abs(s(r)) } }

func around(centre float64, s sampler) sampler {
	return func(r *rand.Rand) float64 { return centre + s(r) }
}

func anyOf(choices ...sampler) sampler {
	return func(r *rand.Rand) float64 { return pick(r, choices...)(r) }
}

var (
	anySize   = anyOf(sizes(-1074, 1023), sizes(-30, 30), sizes(-3, 3))
	exponents = anyOf(sizes(-60, 9.6), sizes(-7, 2), sizes(9.4, 9.55))
	belowOne  = anyOf(sizes(-60, 0), sizes(-2, 0), func(r *rand.Rand) float64 {
		return 1 - math.Abs(sizes(-53, -1)(r))
	})
	logarithms = anyOf(positive(anySize), around(1, sizes(-53, -1)))
	angles     = anyOf(sizes(-30, 1023), sizes(-2, 22), sizes(-1, 1), func(r *rand.Rand) float64 {
		return math.Round(sizes(0, 30)(r)) * (math.Pi / 2)
	})
)

type unary = func(x *big.Float) *big.Float

var unaryFunctions = map[string]struct {
	arguments sampler
	want      unary
}{
	"exp":   {exponents, bigExp},
	"exp2":  {anyOf(exponents, sizes(9, 10.1)), func(x *big.Float) *big.Float { return bigExp(mul(x, ln2)) }},
	"exp10": {exponents, func(x *big.Float) *big.Float { return bigExp(mul(x, bigLog(number(10)))) }},
	"expm1": {exponents, func(x *big.Float) *big.Float { return sub(bigExp(x), one) }},
	"log":   {logarithms, bigLog},
	"log2":  {logarithms, func(x *big.Float) *big.Float { return quo(bigLog(x), ln2) }},
	"log10": {logarithms, func(x *big.Float) *big.Float { return quo(bigLog(x), bigLog(number(10))) }},
	"log1p": {anyOf(belowOne, positive(sizes(-8, 1023))), func(x *big.Float) *big.Float { return bigLog(add(x, one)) }},
	"sin":   {angles, bigSin},
	"cos":   {angles, bigCos},
	"tan":   {angles, func(x *big.Float) *big.Float { return quo(bigSin(x), bigCos(x)) }},
	"asin":  {belowOne, bigAsin},
	"acos":  {belowOne, func(x *big.Float) *big.Float { return shift(bigAsin(root(shift(sub(one, x), -1))), 1) }},
	"atan":  {anySize, bigAtan},
	"sinh":  {exponents, bigSinh},
	"cosh":  {exponents, bigCosh},
	"tanh":  {exponents, func(x *big.Float) *big.Float { return quo(bigSinh(x), bigCosh(x)) }},
	"asinh": {anyOf(belowOne, sizes(0, 40), sizes(0, 1023)), func(x *big.Float) *big.Float {
		return withSignOf(x, func(x *big.Float) *big.Float { return bigLog(add(x, root(add(mul(x, x), one)))) })
	}},
	"acosh": {around(1, positive(anySize)), func(x *big.Float) *big.Float {
		return bigLog(add(x, root(sub(mul(x, x), one))))
	}},
	"atanh": {belowOne, func(x *big.Float) *big.Float { return shift(bigLog(quo(add(one, x), sub(one, x))), -1) }},
	"cbrt": {anySize, func(x *big.Float) *big.Float {
		return withSignOf(x, func(x *big.Float) *big.Float { return bigExp(quo(bigLog(x), number(3))) })
	}},
	"erf": {anyOf(sizes(-1074, 0), sizes(-3, 2.7)), func(x *big.Float) *big.Float {
		sum := series(x, mul(x, x), func(n float64) (_, _ float64) { return 1 - 2*n, n * (2*n + 1) })
		return quo(shift(sum, 1), root(pi))
	}},
}

// checkUlps calls the double and float forms of a function, and allows an error below one ulp.
func checkUlps(t *testing.T, m *instance, name string, want func(x ...*big.Float) *big.Float, arguments ...float64) {
	for suffix, f := range map[string]format{"": double, "f": single} {
		var operands []*big.Int
		var values []*big.Float
		for _, x := range arguments {
			bits := f.encode(big.NewFloat(x))
			operands, values = append(operands, bits), append(values, f.decode(bits).SetPrec(precision))
			if value := f.decode(bits); value.IsInf() || value.Sign() == 0 || value.Cmp(one) == 0 {
				operands = nil // TestMathAtSpecialValues has these
				break
			}
		}
		if operands == nil {
			continue
		}
		bits, truth := m.apply(name+suffix, f.width(), f.width(), operands...), want(values...)
		if bits.Cmp(f.encode(truth)) == 0 {
			continue
		}
		got, ulps := f.decode(bits), math.NaN()
		if got != nil {
			ulps, _ = shift(sub(got, truth), -max(truth.MantExp(nil)-1-f.fractionBits, f.leastExponent())).Float64()
		}
		if !(math.Abs(ulps) < 1) {
			t.Fatalf("%s%s%x = %x is %.2f ulp from %.20g", name, suffix, values, got, ulps, truth)
		}
	}
}

func withFloatForms(names string) string {
	return names + " " + strings.Join(strings.Fields(names), "f ") + "f"
}

func TestMathIsWithinOneUlp(t *testing.T) {
	t.Parallel()
	const samples = 400
	m, r := library(t, withFloatForms("pow atan2 hypot "+strings.Join(namesOf(unaryFunctions), " "))), newRandom()
	for _, name := range namesOf(unaryFunctions) {
		f := unaryFunctions[name]
		for range samples {
			checkUlps(t, m, name, func(x ...*big.Float) *big.Float { return f.want(x[0]) }, f.arguments(r))
		}
	}
	// The double nearest to a multiple of pi/2.
	checkUlps(t, m, "cos", func(x ...*big.Float) *big.Float { return bigCos(x[0]) }, 6381956970095103*0x1p797)

	for range 2 * samples {
		base, x := logarithms(r), anySize(r)
		y := pick(r, anySize(r), x*sizes(-5, 0)(r))
		logarithm, _ := bigLog(number(base)).Float64()
		checkUlps(t, m, "pow", func(x ...*big.Float) *big.Float { return bigExp(mul(x[1], bigLog(x[0]))) },
			base, exponents(r)/logarithm)
		checkUlps(t, m, "hypot", func(x ...*big.Float) *big.Float {
			return root(add(mul(x[0], x[0]), mul(x[1], x[1])))
		}, y, x)
		checkUlps(t, m, "atan2", func(x ...*big.Float) *big.Float {
			return add(bigAtan(quo(x[0], x[1])), mul(pi, number(float64(x[0].Sign()*max(-x[1].Sign(), 0)))))
		}, y, x)
	}
}

func (m *instance) callDouble(name string, arguments ...float64) float64 {
	var bits []uint64
	for _, x := range arguments {
		bits = append(bits, math.Float64bits(x))
	}
	return math.Float64frombits(m.call(name, bits...))
}

// near tells whether two doubles are both NaN, or of one sign and at most ulps apart.
// Zeros and infinities must match exactly.
func near(a, b float64, ulps uint64) bool {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.IsNaN(a) && math.IsNaN(b)
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	if a == 0 || b == 0 || math.IsInf(a, 0) || math.IsInf(b, 0) {
		return x == y
	}
	return max(x, y)-min(x, y) <= ulps
}

func TestMathAtSpecialValues(t *testing.T) {
	t.Parallel()
	unaries, binaries := append(namesOf(unaryFunctions), "erfc", "tgamma", "lgamma"), []string{"pow", "atan2", "hypot"}
	names := strings.Join(append(binaries, unaries...), " ")
	got, want := library(t, names), reference(t, names)
	values := []float64{math.NaN()}
	for _, x := range []float64{
		0, 5e-324, 0x1p-1022, 1e-200, 1e-20, 0.5, 1, 1 + 1e-15, 1.0015, 1.5, 1.9985, 2, 2 + 1e-12,
		3, 7.25, 20.5, 26, 170.5, 200.5, 710, 1e4, 1<<53 - 1, 1e200, math.MaxFloat64, math.Inf(1),
	} {
		values = append(values, x, -x)
	}
	compare := func(name string, arguments ...float64) {
		const slack = 8 // wasi-libc's gamma functions err by several ulps
		if g, w := got.callDouble(name, arguments...), want.callDouble(name, arguments...); !near(g, w, slack) {
			t.Errorf("%s%v = %v, want %v", name, arguments, g, w)
		}
	}
	for _, x := range values {
		for _, name := range unaries {
			compare(name, x)
		}
		for _, name := range binaries {
			for _, y := range values {
				compare(name, x, y)
			}
		}
	}
}

// Programs count on these, although an error of one ulp would allow otherwise.
func TestMathKeepsExactResults(t *testing.T) {
	t.Parallel()
	m := library(t, "pow exp2 exp10 log2 log10 cbrt hypot tgamma")
	expect := func(want float64, name string, arguments ...float64) {
		if got := m.callDouble(name, arguments...); got != want {
			t.Errorf("%s%v = %v, want %v", name, arguments, got, want)
		}
	}
	for n := -1074; n < 1024; n++ {
		expect(math.Ldexp(1, n), "exp2", float64(n))
		expect(math.Ldexp(1, n), "pow", 2, float64(n))
		expect(float64(n), "log2", math.Ldexp(1, n))
	}
	for n, factorial := 0, 1.0; n <= 22; n, factorial = n+1, factorial*float64(n+1) {
		expect(math.Pow10(n), "exp10", float64(n))
		expect(math.Pow10(n), "pow", 10, float64(n))
		expect(float64(n), "log10", math.Pow10(n))
		expect(factorial, "tgamma", float64(n+1))
	}
	for x := 2.0; x < 300; x++ {
		expect(x, "cbrt", x*x*x)
		expect(5*x, "hypot", 3*x, 4*x)
		for n, power := 1.0, -x; math.Abs(power) < 1<<53; n, power = n+1, power*-x {
			expect(power, "pow", -x, n)
		}
	}
}

func TestExactMathMatchesWasiLibc(t *testing.T) {
	t.Parallel()
	// A signature is the result and the parameters: x a float, n an int, N a
	// long long, and p or q a pointer to a float or an int.
	signatures := map[string]string{
		"fabs": "xx", "floor": "xx", "ceil": "xx", "trunc": "xx", "round": "xx", "rint": "xx",
		"nearbyint": "xx", "logb": "xx",
		"fmod": "xxx", "fmin": "xxx", "fmax": "xxx", "fdim": "xxx", "copysign": "xxx", "nextafter": "xxx",
		"remainder": "xxx",
		"ldexp":     "xxn", "frexp": "xxq", "modf": "xxp", "remquo": "xxxq", "ilogb": "nx",
		"lround": "nx", "lrint": "nx", "llround": "Nx", "llrint": "Nx",
	}
	for suffix, f := range map[string]format{"f": single, "": double, "l": quad} {
		var names []string
		for _, name := range namesOf(signatures) {
			if f != quad || !strings.HasPrefix(name, "rem") { // wasi-libc gets some of these wrong
				names = append(names, name+suffix)
			}
		}
		got, want, r := library(t, strings.Join(names, " ")), reference(t, strings.Join(names, " ")), newRandom()
		for _, name := range names {
			signature := signatures[name[:len(name)-len(suffix)]]
			for range 600 {
				arguments := randomArguments(r, f, signature,
					strings.HasPrefix(name, "lr") || strings.HasPrefix(name, "llr"))
				agree(t, got, want, func(m *instance) string { return m.observe(name, f, signature, arguments) },
					"%s%#x", name, arguments)
			}
		}
	}
}

func TestLongDoubleRemaindersAreExact(t *testing.T) {
	t.Parallel()
	m, r := library(t, "remquol"), newRandom()
	for range 600 {
		x, y := quad.randomFinite(r), quad.randomFinite(r)
		a, b := quad.decode(x), quad.decode(y)
		if a.Sign() == 0 || b.Sign() == 0 {
			continue
		}
		a = pick(r, a, shift(a, b.MantExp(nil)-a.MantExp(nil)+r.IntN(200)-3), mul(b, number(float64(r.IntN(9))+0.5)))
		if x = quad.encode(a); quad.decode(x).IsInf() {
			continue
		}
		dividend, _ := quad.decode(x).Rat(nil)
		divisor, _ := b.Rat(nil)
		// The quotient is the floor of x/y + 1/2, and even in a tie.
		up := new(big.Rat).Add(new(big.Rat).Quo(dividend, divisor), big.NewRat(1, 2))
		quotient := new(big.Int).Div(up.Num(), up.Denom())
		if up.IsInt() && quotient.Bit(0) == 1 {
			quotient.Sub(quotient, big.NewInt(1))
		}
		want := new(big.Rat).Sub(dividend, new(big.Rat).Mul(new(big.Rat).SetInt(quotient), divisor))
		bits := m.callWide("remquol", 128, slices.Concat(words(x, 128), words(y, 128), []uint64{slotC})...)
		got, _ := quad.decode(bits).Rat(nil)
		lowBits := int32(m.readBits(slotC, 32).Int64())
		if got.Cmp(want) != 0 || int64(lowBits) != quotient.Rem(quotient, big.NewInt(1<<31)).Int64() {
			t.Fatalf("remquol(%#x, %#x) gives %#x and %d", x, y, bits, lowBits)
		}
	}
}

// randomArguments draws floats that fit an int if small, and no signalling NaN.
func randomArguments(r *rand.Rand, f format, signature string, small bool) (arguments []uint64) {
	for _, kind := range signature[1:] {
		switch kind {
		case 'x':
			x := f.random(r)
			for small && f.field(x) > f.allOnes()/2+29 {
				x = f.random(r)
			}
			if f.decode(x) == nil {
				x.SetBit(x, f.fractionBits-1, 1)
			}
			arguments = append(arguments, words(x, f.width())...)
		case 'n':
			arguments = append(arguments, uint64(uint32(int32(math.Round(pick(r, sizes(0, 16), sizes(16, 31))(r))))))
		default:
			arguments = append(arguments, slotA)
		}
	}
	return arguments
}

func (m *instance) observe(name string, f format, signature string, arguments []uint64) string {
	if signature[0] != 'x' {
		return fmt.Sprint(m.call(name, arguments...))
	}
	m.write(slotA, make([]byte, 16))
	result := f.canonical(m.callWide(name, f.width(), arguments...))
	if strings.HasSuffix(signature, "p") {
		return result + " " + f.canonical(m.readBits(slotA, f.width()))
	}
	return fmt.Sprint(result, " ", m.readBits(slotA, 32))
}
