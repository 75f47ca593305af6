package libc_test

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
)

func namesOf[T any](table map[string]T) []string { return slices.Sorted(maps.Keys(table)) }

func signed(x *big.Int, width int) *big.Int {
	if x.Bit(width-1) == 0 {
		return x
	}
	return new(big.Int).Sub(x, twoTo(width))
}

func TestWideIntegers(t *testing.T) {
	t.Parallel()
	m, r := library(t, "__multi3 __udivti3 __umodti3 __divti3 __modti3 __ashlti3 __lshrti3 "+
		"__ashrti3 __muloti4 __mulodi4 __mulosi4"), newRandom()
	for range 10000 {
		a, b, n := randomBits(r, pick(r, 128, 128, 1+r.IntN(128))+1), randomBits(r, pick(r, 128, 2+r.IntN(127))),
			uint(r.IntN(128))
		a = lowBits(a, 128)
		expect := func(name string, got, want *big.Int) {
			if got.Cmp(lowBits(want, 128)) != 0 {
				t.Fatalf("%s of %#x and %#x or %d: got %#x, want %#x", name, a, b, n, got, want)
			}
		}
		binary := func(name string, want *big.Int) { expect(name, m.apply(name, 128, 128, a, b), want) }
		shift := func(name string, want *big.Int) {
			expect(name, m.callWide(name, 128, append(words(a, 128), uint64(n))...), want)
		}
		z, sa, sb := new(big.Int), signed(a, 128), signed(b, 128)
		binary("__multi3", z.Mul(a, b))
		shift("__ashlti3", z.Lsh(a, n))
		shift("__lshrti3", z.Rsh(a, n))
		shift("__ashrti3", z.Rsh(sa, n))
		if b.Sign() != 0 {
			binary("__udivti3", z.Quo(a, b))
			binary("__umodti3", z.Rem(a, b))
			binary("__divti3", z.Quo(sa, sb))
			binary("__modti3", z.Rem(sa, sb))
		}
		for name, width := range map[string]int{"__muloti4": 128, "__mulodi4": 64, "__mulosi4": 32} {
			x, y := lowBits(a, width), lowBits(b, width)
			product := z.Mul(signed(x, width), signed(y, width))
			wrapped := lowBits(product, width)
			expect(name, m.callWide(name, width, slices.Concat(words(x, width), words(y, width), []uint64{slotA})...),
				wrapped)
			if got, want := m.readBits(slotA, 32).Sign() != 0, signed(wrapped, width).Cmp(product) != 0; got != want {
				t.Fatalf("%s(%#x, %#x) reports overflow %v", name, x, y, got)
			}
		}
	}
	if _, err := m.try("__udivti3", slotD, 1, 1, 0, 0); err == nil {
		t.Error("division by zero did not trap")
	}
}

// rounded returns what an operation of math/big gives in a format, where a nil
// operand or an invalid operation gives a NaN.
func rounded(f format, operation func(x []*big.Float) *big.Float, from format, operands ...*big.Int) (bits *big.Int) {
	bits = f.assemble(false, f.allOnes(), big.NewInt(1))
	var values []*big.Float
	for _, operand := range operands {
		values = append(values, from.decode(operand))
	}
	if slices.Contains(values, nil) {
		return bits
	}
	defer func() {
		if problem := recover(); problem != nil {
			_ = problem.(big.ErrNaN)
		}
	}()
	return f.encode(operation(values))
}

// No quotient or root of quads is within 2^-400 of a tie without being one.
func ample() *big.Float { return new(big.Float).SetPrec(400) }

func fused(x []*big.Float) *big.Float { return exact().Add(exact().Mul(x[0], x[1]), x[2]) }

func TestCorrectlyRoundedArithmetic(t *testing.T) {
	t.Parallel()
	operations := map[string]struct {
		format   format
		operands int
		want     func(x []*big.Float) *big.Float
	}{
		"__addtf3": {quad, 2, func(x []*big.Float) *big.Float { return exact().Add(x[0], x[1]) }},
		"__subtf3": {quad, 2, func(x []*big.Float) *big.Float { return exact().Sub(x[0], x[1]) }},
		"__multf3": {quad, 2, func(x []*big.Float) *big.Float { return exact().Mul(x[0], x[1]) }},
		"__divtf3": {quad, 2, func(x []*big.Float) *big.Float { return ample().Quo(x[0], x[1]) }},
		"sqrtl":    {quad, 1, func(x []*big.Float) *big.Float { return ample().Sqrt(ample().Set(x[0])) }},
		"fmaf":     {single, 3, fused},
		"fma":      {double, 3, fused},
		"fmal":     {quad, 3, fused},
	}
	m, r := library(t, strings.Join(namesOf(operations), " ")), newRandom()
	for _, name := range namesOf(operations) {
		op := operations[name]
		f := op.format
		for i := range 8000 {
			x := []*big.Int{f.random(r), f.random(r), f.random(r)}[:op.operands]
			if op.operands == 3 && i%3 == 0 { // make the sum cancel
				x[2] = rounded(f,
					func(x []*big.Float) *big.Float { return exact().Neg(exact().Mul(x[0], x[1])) }, f, x[:2]...)
			}
			if got, want := m.apply(name, f.width(), f.width(), x...),
				rounded(f, op.want, f, x...); !f.same(got, want) {
				t.Fatalf("%s%#x = %#x, want %#x", name, x, got, want)
			}
		}
	}
}

func TestQuadComparisons(t *testing.T) {
	t.Parallel()
	unordered := map[string]int32{"__eqtf2": 1, "__netf2": 1, "__lttf2": 1, "__letf2": 1, "__gttf2": -1, "__getf2": -1}
	m, r := library(t, "__unordtf2 "+strings.Join(namesOf(unordered), " ")), newRandom()
	for range 5000 {
		a := quad.random(r)
		b := pick(r, quad.random(r), new(big.Int).Xor(a, twoTo(pick(r, 0, 64, 127, 128))))
		x, y := quad.decode(a), quad.decode(lowBits(b, 128))
		for name, want := range unordered {
			if x != nil && y != nil {
				want = int32(x.Cmp(y))
			}
			if got := int32(m.apply(name, 32, 128, a, b).Int64()); got != want {
				t.Fatalf("%s(%#x, %#x) = %d, want %d", name, a, b, got, want)
			}
		}
		if got := m.apply("__unordtf2", 32, 128, a, b).Sign() != 0; got != (x == nil || y == nil) {
			t.Fatalf("__unordtf2(%#x, %#x) = %v", a, b, got)
		}
	}
}

var formatsByCode = map[string]format{"hf": half, "bf": bfloat, "sf": single, "df": double, "tf": quad}

func TestFloatConversions(t *testing.T) {
	t.Parallel()
	const names = `__extendhfsf2 __extendbfsf2 __extendhfdf2 __extendhftf2 __extendsftf2 __extenddftf2
		__truncsfhf2 __truncsfbf2 __truncdfhf2 __truncdfbf2 __trunctfhf2 __trunctfbf2 __trunctfsf2 __trunctfdf2`
	m, r := library(t, names), newRandom()
	for name := range strings.FieldsSeq(names) {
		codes := name[len(name)-5:]
		from, to := formatsByCode[codes[:2]], formatsByCode[codes[2:4]]
		for range 4000 {
			x := from.random(r)
			want := rounded(to, func(x []*big.Float) *big.Float { return x[0] }, from, x)
			if from.width() == 16 {
				x.SetUint64(x.Uint64() | uint64(r.Uint32()<<16)) // the upper bits must not matter
			}
			if got := m.apply(name, to.width(), from.width(), x); !to.same(got, want) {
				t.Fatalf("%s(%#x) = %#x, want %#x", name, x, got, want)
			}
		}
	}
}

// saturated truncates x, or nil for a NaN, to the integers in [low, high].
func saturated(x *big.Float, low, high *big.Int) *big.Int {
	switch {
	case x == nil:
		return new(big.Int)
	case x.Cmp(new(big.Float).SetInt(low)) < 0:
		return low
	case x.Cmp(new(big.Float).SetInt(high)) > 0:
		return high
	}
	whole, _ := x.Int(nil)
	return whole
}

func TestIntegerConversions(t *testing.T) {
	t.Parallel()
	widths := map[string]int{"si": 32, "di": 64, "ti": 128}
	const names = `__fixtfsi __floatsitf __fixunstfsi __floatunsitf __fixtfdi __floatditf __fixunstfdi __floatunditf
		__fixtfti __floattitf __fixunstfti __floatuntitf __fixdfti __floattidf __fixunsdfti __floatuntidf
		__fixsfti __floattisf __fixunssfti __floatuntisf`
	m, r := library(t, names), newRandom()
	for pair := range slices.Chunk(strings.Fields(names), 2) {
		fix, float := pair[0], pair[1]
		f, width, isSigned := formatsByCode[float[len(float)-2:]], widths[fix[len(fix)-2:]],
			!strings.Contains(fix, "uns")
		low, high := new(big.Int), lowBits(big.NewInt(-1), width)
		if isSigned {
			high.Rsh(high, 1)
			low.Not(high)
		}
		for range 3000 {
			x, n := f.random(r), randomBits(r, pick(r, width, 2+r.IntN(width-1)))
			if got, want := m.apply(fix, width, f.width(), x),
				lowBits(saturated(f.decode(x), low, high), width); got.Cmp(want) != 0 {
				t.Fatalf("%s(%#x) = %#x, want %#x", fix, x, got, want)
			}
			got := m.apply(float, f.width(), width, n)
			if isSigned {
				n = signed(n, width)
			}
			if want := f.encode(new(big.Float).SetInt(n)); got.Cmp(want) != 0 {
				t.Fatalf("%s(%d) = %#x, want %#x", float, n, got, want)
			}
		}
	}
}

// canonical prints a value so that all NaNs look alike.
func (f format) canonical(bits *big.Int) string {
	if x := f.decode(bits); x != nil {
		return x.Text('p', 0)
	}
	return "NaN"
}

func TestComplexAndPowersMatchCompilerRT(t *testing.T) {
	t.Parallel()
	const names = "__mulsc3 __muldc3 __multc3 __divsc3 __divdc3 __divtc3 __powisf2 __powidf2 __powitf2"
	got, want, r := library(t, names), reference(t, names), newRandom()
	for _, code := range []string{"s", "d", "t"} {
		f := formatsByCode[code+"f"]
		for range 3000 {
			var operands []uint64
			for range 4 {
				huge := math.Ldexp(1.5, min(f.allOnes()/2-30, 990))
				x := pick(r, r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64()*1e6,
					0, math.Inf(1), huge) * pick(r, 1., -1.)
				bits := f.encode(big.NewFloat(x))
				if r.IntN(10) == 0 {
					bits = f.assemble(false, f.allOnes(), twoTo(f.fractionBits-1))
				}
				operands = append(operands, words(bits, f.width())...)
			}
			for _, name := range []string{"__mul" + code + "c3", "__div" + code + "c3"} {
				agree(t, got, want, func(m *instance) string {
					m.call(name, append([]uint64{slotD}, operands...)...)
					return fmt.Sprint(f.canonical(m.readBits(slotD, f.width())), " ",
						f.canonical(m.readBits(slotD+uint64(f.width()/8), f.width())))
				}, "%s%#x", name, operands)
			}
			name, arguments := "__powi"+code+"f2",
				append(operands[:len(operands)/4], uint64(uint32(pick(r, r.IntN(81)-40, math.MinInt32))))
			agree(t, got, want, func(m *instance) string {
				return f.canonical(
					m.callWide(name, f.width(), arguments...))
			}, "%s%#x", name, arguments)
		}
	}
}
