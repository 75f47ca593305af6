package wasm32_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/remarks"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

var configs = map[string]wasm32.Config{
	"public":  {},
	"private": {Optimize: true},
}

// TestFiles runs each file in testdata with and without private conventions.
// Its comments say what @test returns and what the lowered functions hold:
//
//	; expect: 42
//	; both: @f has REGEX
//	; private: @f lacks REGEX
func TestFiles(t *testing.T) {
	directive := regexp.MustCompile(`(?m)^; (expect|both|public|private): (.*)$`)
	for _, file := range testFiles(t) {
		for name, cfg := range configs {
			t.Run(file+"/"+name, func(t *testing.T) {
				source := read(t, file)
				m, lines := lower(t, parse(t, source), cfg), directive.FindAllStringSubmatch(source, -1)
				for _, line := range lines {
					if line[1] == "both" || line[1] == name {
						expectText(t, m, line[2])
					}
				}
				got, err := callTest(t, m)
				must(t, err)
				if want := lines[0][2]; strconv.Itoa(int(got)) != want {
					t.Errorf("got %d, want %s", got, want)
				}
			})
		}
	}
}

func formatModule(m *ir.Module) string {
	var s strings.Builder
	for _, f := range m.Definitions() {
		s.WriteString(text.FormatFunction(f))
	}
	return s.String()
}

func TestWorkersDoNotMatter(t *testing.T) {
	for _, file := range testFiles(t) {
		var outputs []string
		for _, workers := range []int{1, 5} {
			cfg := wasm32.Config{Optimize: true, Pool: parallel.Pool{Workers: workers}}
			outputs = append(outputs, formatModule(lower(t, parse(t, read(t, file)), cfg)))
		}
		if outputs[0] != outputs[1] {
			t.Errorf("%s depends on the number of workers", file)
		}
	}
}

func TestMSVCInalloca(t *testing.T) {
	for _, level := range []string{"-O0", "-O2"} {
		source := tool(t, read(t, "testdata/inalloca.cpp"), "clang-22", "--target=i686-pc-windows-msvc", level,
			"-fno-exceptions", "-fno-rtti", "-S", "-emit-llvm", "-xc++", "-", "-o", "-")
		m := lower(t, parse(t, string(source)), configs["private"])
		expectText(t, m, "@test lacks stackrestore")
		if got, err := callTest(t, m); got != 42 || err != nil {
			t.Errorf("at %s got %d, %v", level, got, err)
		}
	}
}

func TestX86Varargs(t *testing.T) {
	source := tool(t, `#include <stdarg.h>
		struct s { int a; char b[5]; };
		int snprintf(char *, unsigned, const char *, ...), atoi(const char *);
		static int sum(int n, ...) {
			va_list list;
			va_start(list, n);
			n += va_arg(list, int);
			n += va_arg(list, double);
			n += va_arg(list, struct s).b[4];
			return n + va_arg(list, long long);
		}
		int test(void) {
			char text[9];
			snprintf(text, 9, "%d%lld", 5, sum(1, 20, 300.0, (struct s){.b[4] = 3}, 4000LL) + 0LL);
			return atoi(text);
		}`, "clang-22", "--target=i686-linux-gnu", "-S", "-emit-llvm", "-xc", "-", "-o", "-")
	if got, err := callTest(t, lower(t, parse(t, string(source)), wasm32.Config{})); got != 54324 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestExtensionWidthIsAField(t *testing.T) {
	const source = `define signext i8 @f(i32 %x, i8 signext %y) {
		%r = trunc i32 %x to i8
		ret i8 %r
	}`
	for width, claims := range map[int][]string{
		32: {"@f has sext i8 .* to i32", `@f has range\(i32 -128, 128\)`},
		16: {"@f has sext i8 .* to i16", "@f lacks range"},
		0:  {"@f has ret i32 %x", "@f lacks range"},
	} {
		m := parse(t, source)
		must(t, wasm32.LowerExtendingTo(m, width))
		for _, claim := range claims {
			expectText(t, m, claim)
		}
	}
}

func TestNoCopy(t *testing.T) {
	// What a musttail call writes, the optimizer cannot see.
	for callee, want := range map[string]int32{"bump": 7, "jump": 1} {
		m := parse(t, `
			@other = global i32 2
			define void @bump(ptr byval(i32) %p) {
				store i32 7, ptr %p
				ret void
			}
			define void @jump(ptr byval(i32) %p) {
				musttail call void @bump(ptr byval(i32) @other)
				ret void
			}
			define i32 @test() {
				%a = alloca i32
				store i32 1, ptr %a
				tail call void @`+callee+`(ptr byval(i32) %a)
				%r = load i32, ptr %a
				ret i32 %r
			}`)
		call := m.Lookup("test").Func.Entry().First().Next().Next()
		site := *call.Call().CallSite
		site.Attrs = site.Attrs.Clone(1)
		site.Attrs.Params[0].Set |= ir.NoCopy
		call.Aux = &site
		expectText(t, lower(t, m, wasm32.Config{}), "@test lacks tail")
		if got, err := callTest(t, m); got != want || err != nil {
			t.Errorf("after @%s got %d, %v; want %d", callee, got, err, want)
		}
	}
}

func TestInvoke(t *testing.T) {
	m := parse(t, `
		@cell = global i32 40
		define i128 @wide(ptr byval(i32) %p, i8 signext %k) {
			%v = load i32, ptr %p
			store i32 0, ptr %p
			%w = sext i8 %k to i32
			%sum = add i32 %v, %w
			%r = zext i32 %sum to i128
			ret i128 %r
		}
		define i32 @personality(...) { ret i32 0 }
		define i32 @test() personality ptr @personality {
		entry:
			%a = invoke i128 @wide(ptr @cell, i8 -1) to label %adapted unwind label %pad
		adapted:
			%first = phi i128 [%a, %entry]
			%b = invoke i32 @wide(ptr @cell, i64 3) to label %join unwind label %pad
		never:
			%c = invoke i32 @wide(double 1.0) to label %join unwind label %pad
		join:
			%second = phi i32 [%b, %adapted], [%c, %never]
			%low = trunc i128 %first to i32
			%r = add i32 %low, %second
			ret i32 %r
		pad:
			%where = phi i32 [-1, %entry], [-2, %adapted], [-3, %never]
			landingpad { ptr, i32 } cleanup
			ret i32 %where
		}`)
	wasm32.AdaptCalls(m, parallel.Pool{}, library, func(ir.Pos, string) {})
	if got, err := callTestIn(t, generate(t, lower(t, m, wasm32.Config{}))); got != 82 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestManyParameters(t *testing.T) {
	for _, n := range []int{995, 996, 997, 998, 1100} {
		m := parse(t, strings.ReplaceAll(`
			define i128 @last([N x i32] %all, ptr byval(i32) %p, i8 signext %k, ...) {
				%ap = alloca ptr
				call void @llvm.va_start.p0(ptr %ap)
				%a = extractvalue [N x i32] %all, 990
				%b = load i32, ptr %p
				%c = sext i8 %k to i32
				%d = va_arg ptr %ap, i32
				%ab = add i32 %a, %b
				%cd = add i32 %c, %d
				%sum = add i32 %ab, %cd
				%r = zext i32 %sum to i128
				ret i128 %r
			}
			define i128 @hop([N x i32] %all, ptr byval(i32) %p, i8 signext %k, ...) {
				%new = insertvalue [N x i32] %all, i32 1000, 990
				%r = musttail call i128 ([N x i32], ptr, i8, ...) @last([N x i32] %new, ptr byval(i32) @other, i8 signext %k, ...)
				ret i128 %r
			}
			@mine = global i32 500
			@other = global i32 200
			define i32 @test() {
				%r = call i128 ([N x i32], ptr, i8, ...) @hop([N x i32] zeroinitializer, ptr byval(i32) @mine, i8 signext -1, i32 35)
				%low = trunc i128 %r to i32
				ret i32 %low
			}
			declare void @llvm.va_start.p0(ptr)`, "N", strconv.Itoa(n)))
		lower(t, m, wasm32.Config{})
		if n == 996 && len(m.Lookup("last").Func.Params) != 1000 {
			t.Error("a signature of exactly 1,000 values should need no memory")
		}
		if got, err := callTest(t, m); got != 1234 || err != nil {
			t.Errorf("with %d elements got %d, %v", n, got, err)
		}
	}
}

func TestCallsShareSlots(t *testing.T) {
	source := "declare void @f(ptr byval([16 x i32]))\ndefine void @g(ptr %p) {\n" +
		strings.Repeat("call void @f(ptr %p)\n", 30000) + "ret void\n}"
	slots := 0
	for v := range lower(t, parse(t, source), wasm32.Config{}).Lookup("g").Func.Entry().Values() {
		if v.Op == ir.OpAlloca {
			slots++
		}
	}
	if slots != 1 {
		t.Errorf("got %d slots, want 1", slots)
	}
}

func TestMismatchedCallTraps(t *testing.T) {
	m := parse(t, `
		define i32 @f(double %x) { ret i32 1 }
		define i32 @test() {
			%r = call i32 @f(i32 1)
			ret i32 %r
		}`)
	if got, err := callTest(t, lower(t, m, wasm32.Config{})); err == nil {
		t.Errorf("got %d, want a trap", got)
	}
}

func TestErrors(t *testing.T) {
	for want, source := range map[string]string{
		"test.ll:3:1: this musttail call cannot be compiled: a byval": "declare tailcc void " +
			"@g(ptr byval(i64))\ndefine tailcc void @f(ptr %p) {\n" +
			"musttail call tailcc void @g(ptr byval(i64) %p)\nret void }",
		"test.ll:3:1: a variadic argument of type [70000 x i8]": "declare void " +
			"@g(...)\ndefine void @f() {\ncall void (...) @g([70000 x i8] zeroinitializer)\nret void }",
	} {
		if err := wasm32.Lower(parse(t, source), wasm32.Config{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCleanupAndRemarks(t *testing.T) {
	m := parse(t, read(t, "testdata/private.ll"))
	var (
		mu   sync.Mutex
		seen []string
	)
	note := func(s string) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, s)
	}
	cfg := configs["private"]
	cfg.Remarks = remarks.New(func(_ ir.Pos, text string) { note(text) })
	cfg.Cleanup = func(f *ir.Function) {
		note(fmt.Sprint("cleanup ", f.Name, " sees ", m.Lookup("open_byte").Func.Sig))
	}
	lower(t, m, cfg)
	for _, want := range []string{
		"the extension of the result of @stored_byte is dropped: no receiver needs it",
		"the extension of argument 1 of @widened_byte stays: the callee needs it",
		"the extension of the result of @open_byte stays: it follows the C ABI",
		"@pair returns its result as 2 values, not through memory",
		"@useless no longer returns parameter 1: no caller gains from it",
		"@chained now returns parameter 1, which its callers use next",
		"cleanup pair sees i32 (i32)",
	} {
		if !slices.Contains(seen, want) {
			t.Errorf("missing %q in:\n%s", want, strings.Join(seen, "\n"))
		}
	}
	if slices.Contains(seen, "cleanup once sees i32 (i32)") {
		t.Error("an unchanged function was cleaned up")
	}
}

func TestDescribe(t *testing.T) {
	table := wasm32.Describe(parse(t, `
		define signext i8 @f(ptr byval([4 x i64]) align 8 %s, i1 zeroext %flag, i128 %wide, i16 %raw, [0 x i8] %none) {
			ret i8 0
		}
		declare { i32, float } @g(double, [6 x i32], ...)`))
	var got strings.Builder
	must(t, table.Write(&got, func(string) (int64, bool) { return 48, true }))
	if want := read(t, "testdata/table.txt"); got.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &got, want)
	}
}
