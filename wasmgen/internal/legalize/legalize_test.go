package legalize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen/internal/legalize"
)

// operations lists the instructions of @f.
func operations(m *ir.Module) (names []string) {
	for _, b := range m.Lookup("f").Func.Blocks {
		for v := range b.Values() {
			names = append(names, strings.TrimPrefix(v.Op.String(), "llvm."))
		}
	}
	return names
}

func TestCodeIsShort(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{`define i64 @f(i128 %x) { %h = lshr i128 %x, 64  %r = trunc i128 %h to i64  ret i64 %r }`, "ret"},
		{`define i1 @f(i128 %x) { %r = icmp slt i128 %x, 0  ret i1 %r }`, "icmp zext ret"},
		{`define i64 @f(i128 %x, i128 %y) { %p = mul i128 %x, %y  %r = trunc i128 %p to i64  ret i64 %r }`, "mul ret"},
		{
			`define void @f(fp128 %x, ptr %p) { %n = fneg fp128 %x  store fp128 %n, ptr %p  ret void }`,
			"xor store getelementptr store ret",
		},
		{`define i64 @f(i64 %x, i64 %y) { %a = zext i64 %x to i128  %b = zext i64 %y to i128  %p = mul i128 %a, %b
			%h = lshr i128 %p, 64  %r = trunc i128 %h to i64  ret i64 %r }`,
			"and lshr and lshr mul mul lshr add and lshr mul add lshr mul add add ret"},
		{`define i32 @f(i32 %x) { %r = call i32 @llvm.bswap.i32(i32 %x)  ret i32 %r }`, "and fshl fshl and or ret"},
		{
			`define i32 @f(i32 %x, i32 %n) { %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %n)  ret i32 %r }`,
			"fshl ret",
		},
		{
			`define i32 @f(ptr %p) { %v = load <8 x i32>, ptr %p  %r = extractelement <8 x i32> %v, i32 0  ret i32 %r }`, "load ret",
		},
		{
			`define i32 @f(ptr %p) { %v = load [900 x i32], ptr %p  %r = extractvalue [900 x i32] %v, 0  ret i32 %r }`,
			"load ret",
		},
		{
			`define void @f(ptr %p, ptr %q) { %v = load [900 x i32], ptr %p  store [900 x i32] %v, ptr %q  ret void }`,
			"memmove ret",
		},
		{`define void @f(ptr %p) { %v = load volatile i24, ptr %p  ret void }`, "load getelementptr load ret"},
		{`define void @f(ptr %p) { %a = load [80000 x i32], ptr %p  %b = insertvalue [80000 x i32] %a, i32 1, 9
			%c = insertvalue [80000 x i32] %b, i32 2, 0  store [80000 x i32] %c, ptr %p  ret void }`,
			"alloca memcpy getelementptr store store memcpy ret"},
	} {
		if got := strings.Join(operations(legalized(t, c.source, feature.Default)), " "); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestCodeIsLinearInTheWidth(t *testing.T) {
	const instructionsPerLimb = 120
	for _, op := range []string{"add", "mul", "sdiv", "urem", "shl", "ashr"} {
		source := fmt.Sprintf(
			"define void @f(ptr %%p, ptr %%q) { %%x = load i%d, ptr %%p  %%y = load i%[1]d, ptr %%q\n"+
				"%%r = %s i%[1]d %%x, %%y  store i%[1]d %%r, ptr %%p  ret void }", ir.MaxIntBits, op)
		if n := len(operations(legalized(t, source, feature.Default))); n > instructionsPerLimb*ir.MaxIntBits/64 {
			t.Errorf("%s takes %d instructions", op, n)
		}
	}
}

func TestExceptionsKeepTheirPairs(t *testing.T) {
	m := legalized(t, `declare i32 @personality(...)
		define internal {i32, i64} @g() { ret {i32, i64} {i32 1, i64 2} }
		define i64 @f(i1 %c) personality ptr @personality {
		entry:
			br i1 %c, label %call, label %done
		call:
			%pair = invoke {i32, i64} @g() to label %done unwind label %pad
		done:
			%both = phi {i32, i64} [zeroinitializer, %entry], [%pair, %call]
			%r = extractvalue {i32, i64} %both, 1
			ret i64 %r
		pad:
			%e = landingpad {ptr, i32} cleanup
			resume {ptr, i32} %e
		}`, feature.Default)
	if got, want := strings.Join(operations(m), " "),
		"landingpad extractvalue extractvalue insertvalue insertvalue resume"; !strings.Contains(got, want) {
		t.Errorf("got %s, want it to contain %s", got, want)
	}
}

func TestLibraryFunctions(t *testing.T) {
	const user = "define double @f(double %x) { %r = frem double %x, 3.0  ret double %r }\n"
	for other, wantOwn := range map[string]bool{
		"":                                     false,
		"declare double @fmod(double, double)": true,
		"declare i32 @fmod(i32)":               false,
		"define internal double @fmod(double %x, double %y) { ret double %x }": false,
	} {
		m := lowered(t, user+other)
		f, globals := m.Lookup("f").Func, len(m.Globals)
		must(legalize.New(m, parallel.Pool{}).Function(f))(t)
		callee := f.Entry().First().Call().Callee
		if own := callee.Index >= 0; callee.Name != "fmod" || own != wantOwn || len(m.Globals) != globals {
			t.Errorf("beside %q, frem calls @%s with index %d", other, callee.Name, callee.Index)
		}
	}
}

func TestHelpersDoNotCallThemselves(t *testing.T) {
	for _, source := range []string{
		"define i128 @__multi3(i128 %x, i128 %y) { %r = mul i128 %x, %y  ret i128 %r }",
		"define i128 @__udivti3(i128 %x, i128 %y) { %r = udiv i128 %x, %y  ret i128 %r }",
		"define double @__floattidf(i128 %x) { %r = sitofp i128 %x to double  ret double %r }",
		"define i128 @__fixdfti(double %x) { %r = fptosi double %x to i128  ret i128 %r }",
	} {
		f := legalized(t, source, feature.Default).Definitions()[0]
		for callee := range f.Addresses() {
			t.Errorf("@%s calls @%s", f.Name, callee.Global().Name)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"define double @fmod(double %x, double %y) {\n%r = frem double %x, %y  ret double %r }":        "part of @fmod",
		"define void @f(ptr %p) {\n%v = load volatile [20 x <8192 x i8>], ptr %p, align 1  ret void }": "too many parts",
	} {
		m := lowered(t, source)
		_, err := legalize.New(m, parallel.Pool{}).Function(m.Definitions()[0])
		if err == nil || !strings.HasPrefix(err.Error(), "test.ll:3:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot the error %v, want %q on line 3", source, err, want)
		}
	}
}

func TestWholeVectorsMixWithSplitOnes(t *testing.T) {
	m := lowered(t, `define void @f(ptr %p) {
		%a = load <2 x i64>, ptr %p
		%b = add <2 x i64> %a, %a
		%c = udiv <2 x i64> %b, %a
		store <2 x i64> %c, ptr %p
		ret void
	}`)
	m.Features = feature.SIMD128
	lz := legalize.New(m, parallel.Pool{})
	must(lz.Function(m.Lookup("f").Func))(t)
	must(m, ir.Verify(m))(t)
	const lane = "extractelement extractelement udiv "
	if got, want := strings.Join(operations(m), " "),
		"load wasm "+lane+lane+"insertelement insertelement store ret"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// The ABI never asks for this many results, but they are as legal as a few.
func TestManyResults(t *testing.T) {
	source := strings.ReplaceAll(`declare T @g()
		define T @f(i32 %x) { %a = call T @g()  %b = insertvalue T %a, i32 %x, 3  ret T %b }`,
		"T", "{i32"+strings.Repeat(", i32", 59)+"}")
	m := must(text.Parse(new(ir.Sources), "test.ll", []byte(header+source), text.Options{}))(t)
	f, lz := m.Lookup("f").Func, legalize.New(m, parallel.Pool{})
	must(lz.Function(f))(t)
	must(m, ir.Verify(m))(t)
	if must(lz.Function(f))(t) || strings.Count(strings.Join(operations(m), " "), "insertvalue") != 60 {
		t.Errorf("got %s", operations(m))
	}
}

func TestSignaturesMustBeLowered(t *testing.T) {
	for _, source := range []string{
		"define void @f(i128 %x, ptr %p) { store i128 %x, ptr %p  ret void }", "define half @f() { ret half 1.0 }",
	} {
		m := must(text.Parse(new(ir.Sources), "test.ll", []byte(header+source), text.Options{}))(t)
		if _, err := legalize.New(m, parallel.Pool{}).Function(m.Definitions()[0]); err == nil {
			t.Errorf("%s is accepted", source)
		}
	}
}
