package wasm32_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
)

// library gives the wasm signatures of some functions of the built-in library.
func library(f *ir.Function) wasm32.Outside {
	words, ok := map[string]int{"malloc": 1, "puts": 1, "putchar": 1, "strlen": 1, "strcpy": 2,
		"printf": 2, "scanf": 2, "snprintf": 4}[f.Name]
	if !ok {
		return wasm32.Outside{}
	}
	return wasm32.Outside{Sig: ir.Func(ir.I32, slices.Repeat([]*ir.Type{ir.I32}, words), false), InLibrary: true}
}

func adapt(t *testing.T, source string) (m *ir.Module, warnings []string) {
	t.Helper()
	m = parse(t, source)
	wasm32.AdaptCalls(m, parallel.Pool{}, library, func(_ ir.Pos, text string) { warnings = append(warnings, text) })
	must(t, wasm32.AddMainEntry(m))
	must(t, ir.Verify(m))
	return m, warnings
}

func expectWarnings(t *testing.T, got []string, want ...string) {
	t.Helper()
	ok := len(got) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = strings.Contains(got[i], want[i])
	}
	if !ok {
		t.Errorf("got warnings %q, want %q", got, want)
	}
}

func TestLooseLibraryDeclarations(t *testing.T) {
	m, warnings := adapt(t, `
		@word = constant [3 x i8] c"ok\00"
		@format = constant [17 x i8] c"%s %lld %.1f %d\0A\00"
		declare ptr @malloc(i64)
		declare void @strcpy(ptr, ptr)
		declare i64 @strlen(ptr)
		declare i32 @printf(ptr, ptr, i64, float, ...)
		declare i32 @puts(...)
		declare i32 @putchar(i8)
		define void @main() {
			%p = call ptr @malloc(i64 8)
			%q = call ptr @malloc(i64 8)
			call void @strcpy(ptr %p, ptr @word)
			%n = call i64 @strlen(ptr %p)
			%big = mul i64 %n, 2500000000
			%odd = trunc i64 -1 to i1
			call i32 (ptr, ptr, i64, float, ...) @printf(ptr @format, ptr %p, i64 %big, float 1.5, i1 %odd)
			call i32 (...) @puts(ptr %p)
			call i32 @putchar(i8 33)
			ret void
		}`)
	expectWarnings(t, warnings, "@malloc is called as ptr (i64) but defined as ptr (i32); the call is adapted",
		"@strcpy", "@strlen", "@printf", "@puts")
	if got := runCommand(t, m); got.Stdout != "ok 5000000000 1.5 1\nok\n!" || got.Status != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestNarrowArgumentsOfObjects(t *testing.T) {
	m, warnings := adapt(t, `
		declare i32 @putchar(i8)
		define void @unsaid(i8 %c) { call i32 @putchar(i8 %c)  ret void }
		define void @signed(i8 %c) { call i32 @putchar(i8 signext %c)  ret void }`)
	expectWarnings(t, warnings)
	lower(t, m, wasm32.Config{})
	expectText(t, m, "@unsaid has zext")
	expectText(t, m, "@signed has sext")
}

func TestCallsOfDefinitions(t *testing.T) {
	const definitions = `
		@input = global i32 456
		@alias = alias i64 (i64), ptr @half
		define i64 @half(i64 %x) { %r = sdiv i64 %x, 2  ret i64 %r }
		define void @nothing() { ret void }
		define signext i8 @narrow(i8 signext %x) { ret i8 %x }
		define i32 @deref(ptr %p) { %r = load i32, ptr %p  ret i32 %r }
		define i32 @sized(ptr byval([2 x i32]) %p) { ret i32 5 }
		define i32 @owner(ptr inalloca(i32) %p) { %r = load i32, ptr %p  ret i32 %r }
		define i128 @wide(i32 %x) { ret i128 9 }
		define i32 @next(i32 %unused, ...) {
			%ap = alloca ptr
			call void @llvm.va_start.p0(ptr %ap)
			%r = va_arg ptr %ap, i32
			ret i32 %r
		}
		declare void @llvm.va_start.p0(ptr)`
	const adapted, traps = "is adapted", "traps if it is reached"
	for _, c := range []struct {
		body, warning string
		want          int32
	}{
		{"%r = call i32 @half(i32 -8)", adapted, -4},
		{"%r = call i32 @alias(i8 zeroext -8)", adapted, 124},
		{"%r = call i32 @nothing()", adapted, 0},
		{"call void @half(i64 1)  %r = add i32 1, 2", adapted, 3},
		{"%r = call i32 @deref(ptr @input, double 1.0)", adapted, 456},
		{"%r = call i32 (...) @deref(ptr @input)", adapted, 456},
		{"%a = ptrtoint ptr @input to i64  %r = call i32 @deref(i64 %a)", adapted, 456},
		{"%r = call i32 @next(i32 0, i32 11)", adapted, 11},
		{"%r = call i32 @narrow(i32 456)", "", -56},
		{"%a = ptrtoint ptr @input to i32  %r = call i32 @owner(i32 %a)", "", 456},
		{"%m = alloca i128  call void @wide(ptr sret(i128) %m, i32 0)  %r = load i32, ptr %m", "", 9},
		{"%r = call i32 @half(double 1.0)", traps, 0},
		{"%r = call i32 @deref()", traps, 0},
		{"%r = call i32 @sized(ptr byval(i32) @input, i32 1)", traps, 0},
		{"%b = alloca inalloca i32  %r = call i32 @nothing(ptr inalloca(i32) %b)", traps, 0},
	} {
		t.Run(c.body, func(t *testing.T) {
			m, warnings := adapt(t, definitions+"\ndefine i32 @test() {\n"+c.body+"\nret i32 %r\n}")
			expectWarnings(t, warnings, strings.FieldsFunc(c.warning, func(rune) bool { return false })...)
			got, err := callTest(t, lower(t, m, wasm32.Config{}))
			if got != c.want || (err != nil) != (c.warning == traps) {
				t.Errorf("got %d, %v; want %d", got, err, c.want)
			}
		})
	}
}

func TestDeclarationsWithoutPrototype(t *testing.T) {
	const source = `
		@text = constant [4 x i8] c"abc\00"
		declare i32 @strlen(...) "no-prototype"
		declare void @unused(...) "no-prototype"
		define i32 @test() {
			%r = call i32 @strlen(ptr @text)
			ret i32 %r
		}`
	adapted, warnings := adapt(t, source)
	expectWarnings(t, warnings)
	for _, m := range []*ir.Module{adapted, parse(t, source)} {
		expectText(t, lower(t, m, wasm32.Config{}), `@unused has @unused\(\)`)
		if got, err := callTest(t, m); got != 3 || err != nil {
			t.Errorf("got %d, %v", got, err)
		}
	}
}

func TestFormatWarnings(t *testing.T) {
	for _, c := range []struct {
		callee, format, args string
		want                 []string
	}{
		{"printf", "%-8ld", "i64 1", []string{"%-8ld prints i32 on wasm32, but argument 2 is i64; write %-8lld"}},
		{"printf", "%% %*s %llx", "i32 1, ptr null, i32 1", []string{"argument 4 is i32; write %x"}},
		{"printf", "%f", "float 1.0", []string{"extend it with fpext"}},
		{"printf", "%d", "double 1.0", []string{"write %f"}},
		{"printf", "%lld %ld %hhd %c %lf %p %jd", "i64 1, i32 1, i32 1, i8 1, double 1.0, ptr null, i64 1", nil},
		{"printf", "%2$lld %1$d", "i32 1, i64 1", nil},
		{
			"scanf", "%*d %ld", "ptr %long",
			[]string{"%ld stores i32 on wasm32, but argument 2 points to i64; write %lld"},
		},
		{"scanf", "%[^]%d] %lld", "ptr null, ptr %long", nil},
	} {
		_, warnings := adapt(t, strings.NewReplacer("CALLEE", c.callee, "ARGS", c.args, "FORMAT",
			(c.format + strings.Repeat(" ", 40))[:40]).Replace(`
			@format = constant [40 x i8] c"FORMAT"
			declare i32 @CALLEE(ptr, ...)
			define i64 @f() {
				%long = alloca i64
				call i32 (ptr, ...) @CALLEE(ptr @format, ARGS)
				%r = load i64, ptr %long
				ret i64 %r
			}`))
		expectWarnings(t, warnings, c.want...)
	}
}

func TestMainEntry(t *testing.T) {
	for source, want := range map[string]int{
		"define void @main() { ret void }":                                                                               0,
		"define i64 @main() { ret i64 7 }":                                                                               7,
		"declare i32 @__main_void()\ndefine i32 @main() { ret i32 6 }":                                                   6,
		"define i32 @main(i32 %n, ptr %v) { %r = add i32 %n, 4  ret i32 %r }":                                            5,
		"define i32 @main() { ret i32 1 }\ndefine i32 @__main_void() {ret i32 3 }":                                       3,
		"define i32 @main(i64 %n, ptr %v, ptr %env) { %first = load i32, ptr %env  %r = add i32 %first, 9  ret i32 %r }": 9,
	} {
		m, _ := adapt(t, source)
		if got := runCommand(t, m); got.Status != want {
			t.Errorf("%s\nexits with %d, want %d", source, got.Status, want)
		}
	}
	if err := wasm32.AddMainEntry(parse(t, "define double @main() { ret double 0.0 }")); err == nil {
		t.Error("a main that returns a double was accepted")
	}
}

func TestDestructors(t *testing.T) {
	m, _ := adapt(t, `
		@llvm.global_dtors = appending global [3 x { i32, ptr, ptr }] [
			{ i32, ptr, ptr } { i32 200, ptr @b, ptr null },
			{ i32, ptr, ptr } { i32 101, ptr @c, ptr null },
			{ i32, ptr, ptr } { i32 200, ptr @a, ptr null }]
		declare i32 @putchar(i32)
		define internal void @a() { call i32 @putchar(i32 97)  ret void }
		define internal i32 @b() { call i32 @putchar(i32 98)  ret i32 0 }
		define internal void @c() { call i32 @putchar(i32 99)  ret void }
		define void @main() { call i32 @putchar(i32 109)  ret void }`)
	if got := runCommand(t, m).Stdout; got != "mabc" {
		t.Errorf("got %q, want mabc", got)
	}
}
