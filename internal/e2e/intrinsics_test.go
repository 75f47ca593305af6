package e2e

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

// spellVectors expands the short form of these tests: i8[1 2] is <2 x i8> <i8 1, i8 2>, and 4xi8 is <4 x i8>.
func spellVectors(code string) string {
	code = regexp.MustCompile(`(\w+)\[([^\]]*)\]`).ReplaceAllStringFunc(code, func(short string) string {
		lane, list, _ := strings.Cut(strings.TrimSuffix(short, "]"), "[")
		lanes := strings.Fields(list)
		return fmt.Sprintf("<%d x %s> <%[2]s %s>", len(lanes), lane, strings.Join(lanes, ", "+lane+" "))
	})
	return regexp.MustCompile(`\b([1-9]\d*)x(i\d+|float|double|ptr)\b`).ReplaceAllString(code, "<$1 x $2>")
}

const (
	strictly = `metadata !"round.dynamic", metadata !"fpexcept.strict"`
	counting = "i8[0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]"
	readBack = "; %r = load 4xi32, ptr @memory"
)

// intrinsicCases holds lines of code that compute %r, or one call, and the result.
// @memory holds the i32s 1 to 4. Nothing is mapped at the address -16.
var intrinsicCases = [][2]string{
	{"@llvm.vector.reverse(i32[1 2 3])", "i32[3 2 1]"},
	{"@llvm.vector.splice.left(i32[1 2 3 4], i32[5 6 7 8], i32 1)", "i32[2 3 4 5]"},
	{"@llvm.vector.splice.right(i32[1 2 3 4], i32[5 6 7 8], i32 1)", "i32[4 5 6 7]"},
	{"@llvm.vector.splice(i32[1 2 3 4], i32[5 6 7 8], i32 -3)", "i32[2 3 4 5]"},
	{"@llvm.vector.insert(i16[1 2 3 4 5 6], i16[8 9], i64 2)", "i16[1 2 8 9 5 6]"},
	{"@llvm.vector.extract(i16[1 2 3 4 5 6], i64 4)", "i16[5 6]"},
	{"@llvm.vector.interleave2(i8[1 2 3], i8[4 5 6])", "i8[1 4 2 5 3 6]"},
	{"@llvm.vector.interleave3(i8[1 2], i8[3 4], i8[5 6])", "i8[1 3 5 2 4 6]"},
	{
		"%p = call {2xi8, 2xi8, 2xi8} @llvm.vector.deinterleave3(i8[1 2 3 4 5 6]); %r = extractvalue {2xi8, " +
			"2xi8, 2xi8} %p, 1", "i8[2 5]",
	},
	{"@llvm.vector.partial.reduce.add(i32[10 20], i32[1 1 2 2 3 3])", "i32[16 26]"},
	{"@llvm.stepvector()", "i16[0 1 2 3 4]"},
	{"@llvm.get.active.lane.mask(i32 5, i32 8)", "i1[1 1 1 0]"},
	{"@llvm.get.active.lane.mask(i32 -2, i32 -1)", "i1[1 0 0 0]"},
	{"@llvm.experimental.cttz.elts(i1[0 0 1 1], i1 false)", "i32 2"},
	{"@llvm.experimental.cttz.elts(i1[0 0 0], i1 false)", "i32 3"},
	{"@llvm.experimental.vector.extract.last.active(i32[1 2 3 4], i1[1 0 1 0], i32 9)", "i32 3"},
	{"@llvm.experimental.vector.compress(i32[1 2 3 4], i1[0 1 0 1], i32[5 6 7 8])", "i32[2 4 7 8]"},
	{"@llvm.matrix.transpose(i32[1 2 3 4 5 6], i32 2, i32 3)", "i32[1 3 5 2 4 6]"},
	{"@llvm.matrix.multiply(i32[1 2 3 4 5 6], i32[1 0 2 0 1 0], i32 2, i32 3, i32 2)", "i32[11 14 3 4]"},
	{"@llvm.matrix.column.major.load(ptr @memory, i64 3, i1 false, i32 1, i32 2)", "i32[1 4]"},
	{
		"call void @llvm.matrix.column.major.store(i32[8 9], ptr @memory, i64 2, i1 false, i32 1, i32 2)" + readBack,
		"i32[8 2 9 4]",
	},

	{"@llvm.masked.load(ptr @memory, i1[1 0 1 0], i32[5 6 7 8])", "i32[1 6 3 8]"},
	{"@llvm.masked.load(ptr inttoptr (i32 -16 to ptr), i1[0 0], i32[5 6])", "i32[5 6]"},
	{"@llvm.masked.expandload(ptr @memory, i1[0 1 0 1], i32[5 6 7 8])", "i32[5 1 7 2]"},
	{
		"%p = getelementptr i32, ptr @memory, i32[3 500000000 0]; " +
			"%r = call 3xi32 @llvm.masked.gather(3xptr %p, i1[1 0 1], i32[5 6 7])", "i32[4 6 1]",
	},
	{"call void @llvm.masked.store(i32[5 6 7 8], ptr @memory, i1[0 1 1 0])" + readBack, "i32[1 6 7 4]"},
	{"call void @llvm.masked.compressstore(i32[5 6 7 8], ptr @memory, i1[0 1 0 1])" + readBack, "i32[6 8 3 4]"},
	{
		"%p = getelementptr i32, ptr @memory, i32[3 500000000 3]; call void @llvm.masked.scatter(i32[5 6 7], " +
			"3xptr %p, i1[1 0 1])" + readBack, "i32[1 2 3 7]",
	},

	{"call void @llvm.experimental.memset.pattern(ptr @memory, i32 9, i32 3, i1 false)" + readBack, "i32[9 9 9 4]"},
	{
		"%n = load volatile i32, ptr getelementptr (i32, ptr @memory, i32 2); " +
			"call void @llvm.experimental.memset.pattern(ptr @memory, i32 9, i32 %n, i1 false)" + readBack,
		"i32[9 9 9 4]",
	},
	{"call void @llvm.experimental.memset.pattern(ptr @memory, i32 9, i32 0, i1 false)" + readBack, "i32[1 2 3 4]"},
	{
		"call void @llvm.memset.element.unordered.atomic(ptr align 4 @memory, i8 0, i32 8, i32 4)" + readBack,
		"i32[0 0 3 4]",
	},
	{"%p = call ptr @llvm.load.relative(ptr @memory, i32 12); %r = load i32, ptr %p", "i32 2"},
	{"@llvm.clmul(i8 -57, i8 11)", "i8 113"},

	{"@llvm.experimental.constrained.fdiv(double 1.0, double 4.0, " + strictly + ")", "double 0.25"},
	{"@llvm.experimental.constrained.sqrt(float[4.0 9.0], " + strictly + ")", "float[2.0 3.0]"},
	{"@llvm.experimental.constrained.sitofp(i32 -3, " + strictly + ")", "float -3.0"},
	{
		`@llvm.experimental.constrained.fcmp(float[1.0 2.0 3.0], float[2.0 2.0 2.0], metadata !"ole", metadata !"fpexcept.strict")`, "i1[1 1 0]",
	},
	{
		`@llvm.experimental.constrained.fcmps(float 1.0, float 2.0, metadata !"ugt", metadata !"fpexcept.strict")`,
		"i1 false",
	},
	{
		`@llvm.fptrunc.round(double[16777217.0 -16777217.0 2.0 1.0e-60], metadata !"round.upward")`,
		"float[16777218.0 -16777216.0 2.0 0x36A0000000000000]",
	},
	{
		`@llvm.fptrunc.round(double[16777219.0 -16777217.0], metadata !"round.downward")`,
		"float[16777218.0 -16777218.0]",
	},
	{
		`@llvm.fptrunc.round(double[-16777219.0 1.0e60], metadata !"round.towardzero")`,
		"float[-16777218.0 0x47EFFFFFE0000000]",
	},

	{"@llvm.wasm.trunc.signed(double -2147483648.9)", "i32 -2147483648"},
	{"@llvm.wasm.trunc.unsigned(float -0.5)", "i64 0"},
	{"@llvm.wasm.memory.atomic.wait32(ptr @memory, i32 7, i64 -1)", "i32 1"},
	{"@llvm.wasm.memory.atomic.wait64(ptr @memory, i64 8589934593, i64 10)", "i32 2"},
	{"@llvm.wasm.memory.atomic.notify(ptr @memory, i32 1)", "i32 0"},
	{"@llvm.wasm.tls.align()", "i32 1"},
	{"@llvm.wasm.relaxed.madd(double[2.0 3.0], double[4.0 5.0], double[1.0 1.0])", "double[9.0 16.0]"},
	{"@llvm.wasm.relaxed.nmadd(double[2.0 3.0], double[4.0 5.0], double[1.0 1.0])", "double[-7.0 -14.0]"},
	{"@llvm.wasm.relaxed.max(double[2.0 6.0], double[4.0 5.0])", "double[4.0 6.0]"},
	{"@llvm.wasm.relaxed.trunc.signed.zero(double[2.5 -6.5])", "i32[2 -6 0 0]"},
	{
		"@llvm.wasm.relaxed.dot.i8x16.i7x16.signed(16xi8 splat (i8 -2), " + counting + ")",
		"i16[-2 -10 -18 -26 -34 -42 -50 -58]",
	},
	{
		"@llvm.wasm.shuffle(" + counting + ", 16xi8 splat (i8 -1)" + strings.Repeat(", i32 3, i32 16", 8) + ")",
		"i8[" + strings.Repeat("3 -1 ", 8) + "]",
	},
}

// simdCases need simd128.
var simdCases = [][2]string{
	{
		"@llvm.wasm.relaxed.dot.i8x16.i7x16.add.signed(16xi8 splat (i8 -2), " + counting + ", i32[1 1 1 1])",
		"i32[-11 -43 -75 -107]",
	},
	{"@llvm.wasm.relaxed.laneselect(i64[1 2], i64[3 4], i64[0 -1])", "i64[3 2]"},
	{"@llvm.wasm.relaxed.swizzle(" + counting + ", 16xi8 splat (i8 5))", "16xi8 splat (i8 5)"},
	{"@llvm.wasm.narrow.unsigned(i32[-1 70000 3 4], i32[5 6 7 8])", "i16[0 -1 3 4 5 6 7 8]"},
	{"@llvm.wasm.bitmask(i32[-1 0 -5 4])", "i32 5"},
	{
		"%v = load volatile 4xi32, ptr @memory; %p = call i32 @llvm.wasm.alltrue(4xi32 %v); " +
			"%q = call i32 @llvm.wasm.bitmask(4xi32 %v); %r = sub i32 %p, %q", "i32 1",
	},
}

// intrinsicModule returns a module whose test() is the number of a case that fails, from 1 on, or 0.
func intrinsicModule(cases [][2]string) string {
	source := "target triple = \"wasm32-unknown-unknown\"\n@memory = global 4xi32 zeroinitializer\n" +
		"define i32 @test() {\n%failed0 = add i32 0, 0\n"
	for i, c := range cases {
		code, want := c[0], spellVectors(c[1])
		resultType := regexp.MustCompile(`^(<[^>]*>|\w+)`).FindString(want)
		if strings.HasPrefix(code, "@") {
			code = "%r = call " + resultType + " " + code
		}
		compare, lanes := "icmp eq", "1"
		if strings.Contains(resultType, "float") || strings.Contains(resultType, "double") {
			compare = "fcmp oeq"
		}
		equal := "i1"
		if resultType[0] == '<' {
			lanes = strings.Fields(resultType[1:])[0]
			equal = lanes + "xi1"
		}
		code = fmt.Sprintf("store i32[1 2 3 4], ptr @memory; %s; %%e = %s %s, %%r; "+
			"%%b = bitcast %s %%e to i%s; %%k = icmp eq i%[5]s %%b, -1",
			code, compare, want, equal, lanes)
		source += regexp.MustCompile(`%\w`).ReplaceAllString(strings.ReplaceAll(code, "; ", "\n"),
			fmt.Sprint("${0}", i))
		source += fmt.Sprintf("\n%%failed%d = select i1 %%k%d, i32 %%failed%[2]d, i32 %[1]d\n", i+1, i)
	}
	return spellVectors(source + fmt.Sprintf("ret i32 %%failed%d\n}\n", len(cases)))
}

func expectCasesPass(t *testing.T, cases [][2]string, source, features string) {
	t.Helper()
	for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
		if result, err := engines.Wazero.Test(compileTest(t, source, level, features), 0); err != nil {
			t.Errorf("%v, %s: %v", level, features, err)
		} else if result.Value != 0 {
			t.Errorf("%v, %s: not true: %q", level, features, cases[result.Value-1])
		}
	}
}

func TestIntrinsics(t *testing.T) {
	cases := append(simdCases, intrinsicCases...)
	expectCasesPass(t, intrinsicCases, intrinsicModule(intrinsicCases), "mvp")
	expectCasesPass(t, cases, intrinsicModule(cases), "+simd128")

	printed, err := irwasm.Optimize(t.Context(), irwasm.Options{Level: irwasm.O0},
		irwasm.Bytes("test.ll", []byte(intrinsicModule(cases))))
	if err != nil {
		t.Fatal(err)
	}
	expectCasesPass(t, cases, string(printed.Output), "+simd128")
	for _, source := range []string{string(printed.Output), intrinsicModule(cases)} {
		expectCasesPass(t, cases, string(outputOf(t, source, "llvm-as-22")), "+simd128")
	}
}

func TestIntrinsicsThatTrap(t *testing.T) {
	for _, call := range []string{
		"@llvm.wasm.trunc.signed(double 2147483648.0)", "@llvm.wasm.trunc.unsigned(float -1.0)",
		"@llvm.wasm.trunc.signed(float 0x7FF8000000000000)",
		"@llvm.wasm.memory.atomic.wait32(ptr @memory, i32 1, i64 -1)",
	} {
		binary := compileTest(t, intrinsicModule([][2]string{{call, "i32 0"}}), irwasm.O2, "")
		if _, err := engines.Wazero.Test(binary, 0); err == nil {
			t.Errorf("%s does not trap", call)
		}
	}
}

// Whatever the arguments of an intrinsic are, the answer is a module or an error with a position.
func TestIntrinsicsWithWrongTypes(t *testing.T) {
	results := []string{"void", "i32", "4xi32", "2xdouble", "{i32, i32}"}
	operands := []string{"i32 1", "i32 -7", "4xi32 undef", "4xi1 undef", "ptr null", "double 1.0", "{i32} undef"}
	p := newVectorProgram(1)
	for _, c := range append(simdCases, intrinsicCases...) {
		name := regexp.MustCompile(`@llvm[\w.]+`).FindString(c[0])
		for range 60 {
			args, usual := make([]string, p.IntN(7)), oneOf(p, operands...)
			for i := range args {
				args[i] = oneOf(p, usual, oneOf(p, operands...))
			}
			source := spellVectors(fmt.Sprintf("define void @f() {\ncall %s %s(%s)\nret void\n}",
				oneOf(p, results...), name, strings.Join(args, ", ")))
			_, err := irwasm.CompileObject(t.Context(), irwasm.Options{Level: irwasm.O0, Features: "+simd128"},
				irwasm.Bytes("test.ll", []byte(source)))
			if err != nil && !strings.HasPrefix(err.Error(), "test.ll:2:") {
				t.Fatalf("%s\n%v", source, err)
			}
		}
	}
}

// outputOf returns what an outside program prints for an input.
func outputOf(t *testing.T, input, tool string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(testenv.Tool(t, tool), args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", tool, err, &stderr)
	}
	return out
}

const simdHeaderProgram = `#include <stdio.h>
#include <string.h>
#include <wasm_simd128.h>
static unsigned long long state = 1, hash, memory[4];
static unsigned long long next(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  unsigned long long mixed = state ^ state >> 29;
  return state >> 62 ? mixed : mixed & mixed >> 7 & 0x8103810381038103;
}
// With an exponent bit clear no lane is a NaN, whose bits may differ between compilers.
static v128_t any(int floats) {
  unsigned long long keep = floats ? ~0x1000000010000000 : -1;
  return wasm_i64x2_make(next() & keep, next() & keep);
}
static void note(const void *p, int n) {
  while (n--) hash = (hash ^ ((const unsigned char *)p)[n]) * 1099511628211;
}
#define NOTE(x) { __auto_type r = x; note(&r, sizeof r); }
#define TRY(name, floats, code) __attribute__((noinline)) static void try_##name(void) { \
  for (int i = 0; i < 40; i++) { \
    v128_t a = any(floats), b = i % 8 ? any(floats) : a, c = any(floats); \
    long long n = next(); \
    memory[0] = next(), memory[1] = next(); \
    code; \
    note(memory, sizeof memory); \
  } \
  printf("%s %llx\n", #name, hash), hash = 0; \
}
`

// simdHeaderCalls returns a program that calls each function of simd128 that the header defines.
func simdHeaderCalls(header string) (program string, count int) {
	calls := map[string]string{
		"wasm_i8x16_shuffle": "a, b, 0, 31, 7, 7, 16, 2, 9, 20, 1, 1, 30, 15, 4, 5, 6, 17",
		"wasm_i16x8_shuffle": "a, b, 15, 0, 3, 3, 8, 9, 1, 12", "wasm_i32x4_shuffle": "a, b, 7, 0, 2, 5",
		"wasm_i64x2_shuffle": "a, b, 3, 0",
	}
	program, main := simdHeaderProgram, "int main(void) {\n"
	add := func(name, code string) {
		program += fmt.Sprintf("TRY(%s, %d, %s)\n", name,
			bit(strings.Contains(name, "f32x4") || strings.Contains(name, "f64x2")), code)
		main, count = main+"try_"+name+"();\n", count+1
	}
	for _, m := range regexp.MustCompile(
		`static __inline__ (\w+) __DEFAULT_FN_ATTRS\s+(wasm_\w+)\(([^)]*)\)([^{]*)`).FindAllStringSubmatch(header, -1) {
		var args []string
		for i, param := range strings.Split(m[3], ",") {
			switch words := strings.Fields(param); {
			case strings.Contains(param, "*"):
				args = append(args, "(char *)memory + 1")
			case words[0] == "v128_t":
				args = append(args, string(rune('a'+i)))
			case strings.Contains(m[4], "("+words[1]+")"): // it must be a constant
				args = append(args, fmt.Sprint(1+uint64(i)*bit(strings.Contains(m[2], "const"))))
			default:
				args = append(args, fmt.Sprintf("n >> %d", i))
			}
		}
		if call := m[2] + "(" + strings.Join(args, ", ") + ")"; m[1] == "void" {
			add(m[2], call)
		} else {
			add(m[2], "NOTE("+call+")")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		add(name, "NOTE("+name+"("+calls[name]+"))")
	}
	return program + main + "}\n", count
}

func TestSIMDHeader(t *testing.T) {
	testenv.File(t, "/usr/lib/wasm32-wasi/libc.a")
	testenv.Tool(t, "wasm-ld-22")
	header, err := os.ReadFile(filepath.Join(
		strings.TrimSpace(string(outputOf(t, "", "clang-22", "-print-resource-dir"))), "include", "wasm_simd128.h"))
	if err != nil {
		t.Fatal(err)
	}
	program, count := simdHeaderCalls(string(header))
	clang := func(args ...string) []byte {
		return outputOf(t, program, "clang-22", append(args, "--target=wasm32-wasi", "-msimd128", "-w", "-xc", "-")...)
	}
	run := func(binary []byte) []string {
		result, err := engines.Wazero.Run(binary, 0)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(result.Stdout), "\n")
	}
	peer := filepath.Join(t.TempDir(), "peer.wasm")
	clang("-O1", "--no-wasm-opt", "-o", peer)
	binary, err := os.ReadFile(peer)
	if err != nil {
		t.Fatal(err)
	}
	want := run(binary)
	if len(want) != count || count < 250 {
		t.Fatalf("%d lines for %d functions", len(want), count)
	}
	for _, level := range []string{"-O0", "-O2"} {
		result, err := irwasm.Compile(t.Context(), irwasm.Options{},
			irwasm.Bytes("simd.bc", clang(level, "-c", "-emit-llvm", "-o", "-")))
		if err != nil {
			t.Fatal(err)
		}
		got := run(result.Output)
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Errorf("from clang %s, the result is not %s", level, want[i])
			}
		}
	}
}
