package opt_test

// Fast-math flags allow other results, so refinement cannot judge the rewrites that rely on them.
// These tests try each set of flags, and hold the result to what just that set allows.

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
	"github.com/irwasm/irwasm/opt"
)

var floatInputs = []float64{0, math.Copysign(0, -1), 1, -1, 0.1, 7, -2.3, math.Inf(1), math.Inf(-1), math.NaN()}

func TestFastMath(t *testing.T) {
	constants := []string{"0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "7.0"}
	bodies := []string{"%a = call INNER T @llvm.sqrt.S(T %x)\n%r = fmul OUTER T %a, %a"}
	for _, c := range constants {
		bodies = append(bodies, "%r = call OUTER T @llvm.pow.S(T %x, T "+c+")")
	}
	for _, op := range []string{"fadd", "fsub", "fmul", "fdiv"} {
		bodies = append(bodies, "%r = "+op+" OUTER T %x, %x",
			"%a = "+op+" INNER T %x, 3.0\n%r = "+op+" OUTER T %a, 7.0",
			"%a = "+op+" INNER T %x, 3.0\n%r = "+op+" OUTER T %a, -3.0")
		for _, c := range constants {
			bodies = append(bodies, "%r = "+op+" OUTER T %x, "+c, "%r = "+op+" OUTER T "+c+", %x")
		}
	}
	checkFastMath(t, bodies, []string{"nnan", "nsz", "arcp", "afn", "reassoc"}, floatInputs, []uint64{0})
}

func TestFastMathReductions(t *testing.T) {
	const loop = `br label %loop
loop:
  %k = phi i32 [ 0, %0 ], [ %next, %loop ]
  %old = phi T [ %x, %0 ], [ %r, %loop ]
  %at = getelementptr inbounds T, ptr @data, i32 %k
  %v = load T, ptr %at
  %large = fcmp ogt T %v, 1.0
  STEP
  %next = add nuw i32 %k, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:`
	var bodies []string
	for _, step := range []string{
		"fadd FLAGS T A, B", "fsub FLAGS T A, B", "fsub FLAGS T B, A", "fmul FLAGS T A, B",
		"call FLAGS T @llvm.minnum.S(T A, T B)", "call FLAGS T @llvm.maxnum.S(T A, T B)",
	} {
		apply := func(flags, a, b string) string {
			return strings.NewReplacer("FLAGS", flags, "A", a, "B", b).Replace(step)
		}
		for _, steps := range []string{
			"%r = " + apply("OUTER", "%old", "%v"),
			"%a = " + apply("INNER", "%old", "%v") + "\n%r = " + apply("OUTER", "%a", "%v"),
			"%a = " + apply("OUTER", "%old", "%v") + "\n%r = select i1 %large, T %a, T %old",
		} {
			bodies = append(bodies, strings.Replace(loop, "STEP", steps, 1))
		}
		straight, total := "", "%x"
		for i := range 16 {
			straight += fmt.Sprintf("%%in%d = load T, ptr getelementptr (T, ptr @data, i32 %[1]d)\n%%a%[1]d = %s\n",
				i, apply("INNER", total, fmt.Sprintf("%%in%d", i)))
			total = fmt.Sprintf("%%a%d", i)
		}
		bodies = append(bodies, straight+"%r = "+apply("OUTER", total, "2.0"))
	}
	starts := []float64{math.Copysign(0, -1), 0.1, math.NaN()}
	output := checkFastMath(t, bodies, []string{"nnan", "nsz", "reassoc"}, starts, []uint64{1, 8, 19})
	for _, op := range []string{"fadd", "fmul", "fmin", "fmax"} {
		if !strings.Contains(output, "llvm.vector.reduce."+op) {
			t.Errorf("no reduction by %s is vectorized", op)
		}
	}
}

// A floatCase is a function, and the flags that its last instruction and all of them have.
type floatCase struct {
	text          string
	outer, shared []string
}

// floatCases gives each body each set of flags as OUTER. As INNER it gets the same, or none.
func floatCases(bodies, flags []string) (cases []floatCase) {
	for set := range 1 << len(flags) {
		var chosen []string
		for i, flag := range flags {
			if set>>i&1 != 0 {
				chosen = append(chosen, flag)
			}
		}
		for _, body := range bodies {
			body = strings.ReplaceAll(body, "OUTER", strings.Join(chosen, " "))
			cases = append(cases, floatCase{strings.ReplaceAll(body, "INNER", strings.Join(chosen, " ")), chosen, chosen})
			if strings.Contains(body, "INNER") {
				cases = append(cases, floatCase{strings.ReplaceAll(body, "INNER", ""), chosen, nil})
			}
		}
	}
	return cases
}

// allows reports whether the flags let one result stand for another.
func (c floatCase) allows(got, want float64) bool {
	const tolerance = 1e-5
	rounds := slices.Contains(c.shared, "reassoc") ||
		slices.Contains(c.outer, "arcp") && strings.Contains(c.text, "fdiv") ||
		slices.Contains(c.outer, "afn") && strings.Contains(c.text, "llvm.pow")
	switch {
	case math.IsNaN(want):
		return math.IsNaN(got)
	case got == want:
		return math.Signbit(got) == math.Signbit(want) || slices.Contains(c.outer, "nsz")
	}
	return rounds && !math.IsInf(want, 0) && math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

// checkFastMath runs bodies that compute %r from %x and %n, in float and double, before and after -O2.
// It returns the optimized IR.
func checkFastMath(t *testing.T, bodies, flags []string, xs []float64, ns []uint64) (output string) {
	cases := floatCases(bodies, flags)
	for _, typ := range []*ir.Type{ir.F32, ir.F64} {
		var source strings.Builder
		var data []string
		for i := range 20 {
			data = append(data, fmt.Sprintf("T 0x%016X", math.Float64bits(arith.Float(typ,
				arith.FloatBits(typ, 0.6+float64(i*7%11)/13)))))
		}
		fmt.Fprintf(&source, "@data = global [%d x T] [%s]\n", len(data), strings.Join(data, ", "))
		for i, c := range cases {
			fmt.Fprintf(&source, "define T @f%d(T %%x, i32 %%n) #0 {\n%s\nret T %%r\n}\n", i, c.text)
		}
		source.WriteString(`attributes #0 = { "target-features"="+simd128" }
!0 = distinct !{!0, !{!"llvm.loop.vectorize.enable", i1 true}}`)
		text := strings.NewReplacer("T", typ.String(), ".S(", fmt.Sprintf(".f%d(", typ.Bits)).Replace(source.String())
		before, after := mustRead(t, text), mustRead(t, text)
		if err := opt.Optimize(after, opt.Config{}); err != nil {
			t.Fatal(err)
		}
		runBefore, runAfter := floatRunner(t, before, typ), floatRunner(t, after, typ)
		for i, c := range cases {
			for _, x := range xs {
				for _, n := range ns {
					want, defined := runBefore(i, x, n)
					if got, ok := runAfter(i, x, n); defined && (!ok || !c.allows(got, want)) {
						t.Fatalf("%v %v, %d gives %v (defined: %t), want %v:\n%s", typ, x, n, got, ok, want, c.text)
					}
				}
			}
		}
		output += printed(t, after)
	}
	return output
}

func floatRunner(t *testing.T, m *ir.Module, typ *ir.Type) func(function int, x float64, n uint64) (float64, bool) {
	machine, err := interp.New(m, interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return func(function int, x float64, n uint64) (_ float64, defined bool) {
		f := m.Lookup(fmt.Sprint("f", function)).Func
		result, err := machine.Call(context.Background(), f, interp.Word(arith.FloatBits(typ, x)), interp.Word(n))
		if err != nil {
			t.Fatal(err)
		}
		bits, known := result.Bits()
		return arith.Float(typ, bits), known == math.MaxUint64
	}
}
