package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

// Random expressions over vectors of many lengths and lane types. Each is evaluated
// in Go as it is written, and the module compares its own result with that.

var vectorSeeds = flag.Int("vector-seeds", 2, "how many modules of random vector code to run")

// A laneType is an integer type, float or double.
type laneType struct {
	bits  int
	float bool
}

var (
	maskLane  = laneType{bits: 1}
	indexLane = laneType{bits: 32}
	laneTypes = []laneType{{1, false}, {8, false}, {16, false}, {32, false}, {64, false}, {32, true}, {64, true}}
	lengths   = []int{1, 2, 2, 3, 4, 4, 4, 5, 6, 7, 8, 8, 12, 15, 16, 16, 24, 32, 33}
)

func (t laneType) String() string {
	if t.float {
		return map[int]string{32: "float", 64: "double"}[t.bits]
	}
	return fmt.Sprint("i", t.bits)
}

func (t laneType) mask() uint64          { return math.MaxUint64 >> (64 - t.bits) }
func (t laneType) signed(x uint64) int64 { return int64(x<<(64-t.bits)) >> (64 - t.bits) }

func (t laneType) number(x uint64) float64 {
	if t.bits == 32 {
		return float64(math.Float32frombits(uint32(x)))
	}
	return math.Float64frombits(x)
}

// encode rounds x, and gives every NaN the same bits.
func (t laneType) encode(x float64) uint64 {
	switch {
	case math.IsNaN(x):
		return map[int]uint64{32: 0x7fc << 20, 64: 0x7ff8 << 48}[t.bits]
	case t.bits == 32:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func (t laneType) literal(x uint64) string {
	switch {
	case t.float && math.IsNaN(t.number(x)):
		return fmt.Sprintf("%s 0x%016X", t, x>>(t.bits-1)<<63|0x7ff8<<48)
	case t.float:
		return fmt.Sprintf("%s 0x%016X", t, math.Float64bits(t.number(x)))
	}
	return fmt.Sprintf("%s %d", t, t.signed(x))
}

// A vec is a value of the IR, and what it holds.
type vec struct {
	laneType
	name  string
	lanes []uint64
}

func vectorType(t laneType, n int) string { return fmt.Sprintf("<%d x %s>", n, t) }

func (v vec) typ() string    { return vectorType(v.laneType, len(v.lanes)) }
func (v vec) String() string { return v.typ() + " " + v.name }

func (v vec) suffix() string {
	return fmt.Sprintf("v%d%s%d", len(v.lanes), map[bool]string{true: "f", false: "i"}[v.float], v.bits)
}

func constantVec(t laneType, n int, lane func(i int) uint64) vec {
	v, literals := vec{laneType: t}, make([]string, n)
	for i := range n {
		v.lanes = append(v.lanes, lane(i)&t.mask())
		literals[i] = t.literal(v.lanes[i])
	}
	v.name = "<" + strings.Join(literals, ", ") + ">"
	return v
}

func splatVec(t laneType, n int, x uint64) vec {
	return constantVec(t, n, func(int) uint64 { return x })
}

type vectorProgram struct {
	*rand.Rand
	body    strings.Builder
	globals map[string]bool
	names   int
}

func newVectorProgram(seed uint64) *vectorProgram {
	return &vectorProgram{Rand: rand.New(rand.NewPCG(seed, 0)), globals: map[string]bool{}}
}

func oneOf[T any](p *vectorProgram, list ...T) T { return list[p.IntN(len(list))] }

func (p *vectorProgram) line(format string, args ...any) string {
	p.names++
	name := fmt.Sprintf("%%v%d", p.names)
	fmt.Fprintf(&p.body, "  %s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

// define adds an instruction that computes the given lanes.
func (p *vectorProgram) define(t laneType, n int, lane func(i int) uint64, format string, args ...any) vec {
	v := constantVec(t, n, lane)
	v.name = p.line(format, args...)
	return v
}

// intrinsicCall spells a call of an intrinsic, which needs no declaration.
func intrinsicCall(result, name string, args ...any) string {
	spelled := make([]string, len(args))
	for i, x := range args {
		spelled[i] = fmt.Sprint(x)
	}
	return fmt.Sprintf("call %s @llvm.%s(%s)", result, name, strings.Join(spelled, ", "))
}

func (p *vectorProgram) randomLane(t laneType) uint64 {
	if t.float {
		return t.encode(oneOf(p, 0, math.Copysign(0, -1), 0.5, -2.5, 255.5, math.Inf(1), math.Inf(-1),
			math.NaN(), 1<<31,
			p.NormFloat64(), p.NormFloat64()*200, p.NormFloat64()*5e4, p.NormFloat64()*3e9, float64(p.IntN(9))))
	}
	return oneOf(p, 0, 1, t.mask(), t.mask()/2, t.mask()/2+1, p.Uint64N(300), -p.Uint64N(300),
		p.Uint64(), p.Uint64(), p.Uint64()) & t.mask()
}

// global returns a variable that holds v.
func (p *vectorProgram) global(v vec) string {
	p.names++
	name := fmt.Sprint("@g", p.names)
	p.globals[fmt.Sprintf("%s = internal global %s\n", name, v)] = true
	return name
}

// scalar returns a number that the optimizer cannot see.
func (p *vectorProgram) scalar(t laneType, x uint64) string {
	return fmt.Sprint(t, " ", p.line("load volatile %s, ptr %s", t, p.global(splatVec(t, 1, x))))
}

func (p *vectorProgram) splat(t laneType, n int, x uint64) vec {
	v := splatVec(t, n, x)
	if p.IntN(2) == 0 {
		first := p.line("insertelement %s poison, %s, i32 0", v.typ(), p.scalar(t, x))
		v.name = p.line("shufflevector %s %s, %[1]s poison, <%[3]d x i32> zeroinitializer", v.typ(), first, n)
	}
	return v
}

func (p *vectorProgram) leaf(t laneType, n int) vec {
	v := constantVec(t, n, func(int) uint64 { return p.randomLane(t) })
	switch p.IntN(8) {
	case 0:
	case 1:
		return p.splat(t, n, oneOf(p, v.lanes[0], 0))
	default:
		v.name = p.line("load volatile %s, ptr %s", v.typ(), p.global(v))
	}
	return v
}

// A vectorRule makes a vector of a type from operands that it asks for.
// It returns the zero vec if it has none of that type.
type vectorRule func(p *vectorProgram, t laneType, n int, operand func(laneType, int) vec) vec

func (p *vectorProgram) expression(t laneType, n, depth int) vec {
	if depth == 0 {
		return p.leaf(t, n)
	}
	operand := func(t laneType, n int) vec { return p.expression(t, n, p.IntN(depth)) }
	for {
		if v := oneOf(p, vectorRules...)(p, t, n, operand); v.name != "" {
			return v
		}
	}
}

// addCase adds a function that reports whether an expression is right. It compares bytes of memory.
func (p *vectorProgram) addCase(number int) string {
	const depth = 4
	p.body.Reset()
	v := p.expression(oneOf(p, laneTypes...), oneOf(p, lengths...), depth)
	if v.laneType == maskLane {
		v = p.define(laneType{bits: 8}, len(v.lanes), func(i int) uint64 { return v.lanes[i] },
			"zext %s to <%d x i8>", v, len(v.lanes))
	}
	return fmt.Sprintf("define internal i1 @case%d() noinline {\n%s  store %s, ptr @out\n"+
		"  %%same = call i1 @same(ptr %s, i32 %d)\n  ret i1 %%same\n}\n",
		number, &p.body, v, p.global(constantVec(v.laneType, len(v.lanes), func(i int) uint64 { return v.lanes[i] })),
		len(v.lanes)*v.bits/8)
}

const vectorPrelude = `target triple = "wasm32-unknown-unknown"
@out = internal global [4096 x i8] zeroinitializer
define internal i1 @same(ptr %want, i32 %n) noinline {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %more]
  %p = getelementptr i8, ptr @out, i32 %i
  %q = getelementptr i8, ptr %want, i32 %i
  %a = load volatile i8, ptr %p
  %b = load volatile i8, ptr %q
  %equal = icmp eq i8 %a, %b
  br i1 %equal, label %more, label %end
more:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret i1 %equal
}
`

// vectorModule returns a module whose test() is the number of a case that fails, or 0, and those cases from 1 on.
func vectorModule(seed uint64) (source string, cases []string) {
	const count = 300
	p := newVectorProgram(seed)
	test := "define i32 @test() {\n  %r0 = add i32 0, 0\n"
	for i := 1; i <= count; i++ {
		cases = append(cases, p.addCase(i))
		test += fmt.Sprintf("  %%ok%d = call i1 @case%[1]d()\n  %%r%[1]d = select i1 %%ok%[1]d, i32 %%r%d, i32 %[1]d\n",
			i, i-1)
	}
	test += fmt.Sprintf("  ret i32 %%r%d\n}\n", count)
	return vectorPrelude + strings.Join(slices.Sorted(maps.Keys(p.globals)), "") + strings.Join(cases, "") + test, cases
}

func compileTest(t *testing.T, source string, level irwasm.Level, features string) []byte {
	t.Helper()
	options := irwasm.Options{
		Level: level, Features: features, NoEntry: true, Exports: []string{"test"},
		Trace: irwasm.Trace{VerifyEach: true},
	}
	result, err := irwasm.Compile(t.Context(), options, irwasm.Bytes("test.ll", []byte(source)))
	if err != nil {
		t.Fatal(err)
	}
	return result.Output
}

// interpretTest runs test() in wazero's interpreter, which first validates the module under config.
func interpretTest(t *testing.T, config wazero.RuntimeConfig, binary []byte) (int32, error) {
	t.Helper()
	engine := wazero.NewRuntimeWithConfig(t.Context(), config)
	defer func() { _ = engine.Close(t.Context()) }()
	module, err := engine.Instantiate(t.Context(), binary)
	if err != nil {
		return 0, err
	}
	results, err := module.ExportedFunction("test").Call(t.Context())
	if err != nil {
		return 0, err
	}
	return int32(results[0]), nil
}

func TestRandomVectors(t *testing.T) {
	for seed := range uint64(*vectorSeeds) {
		source, cases := vectorModule(seed)
		for _, features := range []string{"+simd128", "-simd128"} {
			for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
				t.Run(fmt.Sprintf("seed %d/%s/%v", seed, features, level), func(t *testing.T) {
					t.Parallel()
					binary := compileTest(t, source, level, features)
					check := func(engine any, failed int32, err error) {
						if err != nil {
							t.Errorf("in %s: %v", engine, err)
						} else if failed != 0 {
							t.Errorf("wrong in %s:\n%s", engine, cases[failed-1])
						}
					}
					failed, err := interpretTest(t, wazero.NewRuntimeConfigInterpreter(), binary)
					check("the interpreter", failed, err)
					result, err := engines.Wazero.Test(binary, 0)
					check(engines.Wazero, result.Value, err)
					testenv.Tool(t, "node")
					result, err = engines.Node.Test(binary, 0)
					check(engines.Node, result.Value, err)
				})
			}
		}
	}
}

// oddVectorOperations take vectors of type T, with N lanes of type E. A, B and M stand for operands, the last a mask.
var oddVectorOperations = map[string][]string{
	"": {
		"T select <N x i1> M, T A, T B", "T select i1 %c, T A, T B", "T freeze T A", "E extractelement T A, i32 %i",
		"E extractelement T A, i32 5000", "T insertelement T A, E poison, i32 1",
		"T insertelement T A, E undef, i32 %i",
		"T insertelement T A, E zeroinitializer, i128 1", "T shufflevector T A, T B, <N x i32> poison",
		"<3 x E> shufflevector T A, T B, <3 x i32> <i32 poison, i32 N, i32 1>", "T bitcast T A to T",
	},
	"ptr": {"<N x i1> icmp ult T A, B", "<N x i64> ptrtoint T A to <N x i64>", "T getelementptr i32, T A, i32 %i"},
	"i": {
		"T mul T A, B", "T ashr T A, B", "T shl T A, B", "T srem T A, B", "<N x i1> icmp uge T A, B",
		"<N x double> uitofp T A to <N x double>",
		"<N x ptr> inttoptr T A to <N x ptr>", "T call T @llvm.fshl(T A, T B, T A)",
		"T call T @llvm.ssub.sat(T A, T B)",
		"T call T @llvm.ctlz(T A, i1 false)", "T call T @llvm.umax(T A, T B)", "E call E @llvm.vector.reduce.mul(T A)",
		"{T,<N x i1>} call {T,<N x i1>} @llvm.uadd.with.overflow(T A, T B)",
	},
	"f": {
		"<N x i1> fcmp ueq T A, B", "<N x i16> fptoui T A to <N x i16>", "T call T @llvm.minnum(T A, T B)",
		"T call T @llvm.copysign(T A, T B)",
		"<N x i1> call <N x i1> @llvm.is.fpclass(T A, i32 3)",
		"E call reassoc E @llvm.vector.reduce.fadd(E zeroinitializer, T A)",
	},
}

// Undefined operands, and lanes or lengths that v128 cannot hold, still give a valid module.
func TestOddVectorsValidate(t *testing.T) {
	p, source := newVectorProgram(1), "define i32 @test() { ret i32 0 }\n"
	for _, group := range [][2]string{{"ptr", "ptr"}, {"i", "i1 i7 i8 i32 i64 i128"}, {"f", "half float double"}} {
		kind, lanes := group[0], group[1]
		for lane := range strings.FieldsSeq(lanes) {
			for i, code := range slices.Concat(oddVectorOperations[""], oddVectorOperations[kind]) {
				for _, n := range []int{2, 4, 19} {
					operand := func(name string) string {
						return oneOf(p, name, name, "undef", "poison", "zeroinitializer")
					}
					end := regexp.MustCompile(`^(\{.*?\}|<.*?>|\w+) `).FindString(code)
					function := fmt.Sprintf(
						"define %s @f.%s.%d.%d(T %%a, T %%b, <N x i1> %%m, i1 %%c, i32 %%i) {\n%%r = %s\n"+
							"ret %[1]s %%r\n}\n", end, lane, i, n, code[len(end):])
					source += strings.NewReplacer("T", fmt.Sprintf("<%d x %s>", n, lane), "N", fmt.Sprint(n), "E", lane,
						"A", operand("%a"), "B", operand("%b"), "M", operand("%m")).Replace(function)
				}
			}
		}
	}
	for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
		options := irwasm.Options{
			Level: level, Features: "+simd128", NoEntry: true, ExportAll: true, Trace: irwasm.Trace{VerifyEach: true},
		}
		result, err := irwasm.Compile(t.Context(), options, irwasm.Bytes("test.ll", []byte(source)))
		if err == nil {
			_, err = interpretTest(t, wazero.NewRuntimeConfigInterpreter(), result.Output)
		}
		if err != nil {
			t.Errorf("%v: %v", level, err)
		}
	}
}
