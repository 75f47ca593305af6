package wasm32_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// passedTypes has each way in which a type can be passed, and the borders between them.
var passedTypes = strings.Split("i1;i8;i17;i33;i64;i65;i96;i128;i129;i200;i1024;half;double;fp128;"+
	"{i8};{i8, i64};{{}, float};<{i8, i32}>;[3 x i16];{i128};{half, i1};{i32, [2 x {i8, double}], ptr};{i32, "+
	"i128, <4 x i32>};"+
	"<1 x i8>;<1 x i64>;<1 x i128>;<1 x half>;<1 x i1>;<2 x i1>;<3 x i1>;<3 x i24>;<4 x i1>;"+
	"<16 x i1>;<32 x i1>;<2 x i8>;<3 x i8>;<9 x i8>;"+
	"<16 x i8>;<17 x i8>;<32 x i8>;<3 x i16>;<7 x i16>;<2 x i32>;<3 x i32>;<4 x i32>;<6 x "+
	"i32>;<16 x i32>;<2 x float>;<3 x float>;"+
	"<3 x double>;<4 x i64>;<2 x i128>;<4 x half>;<2 x ptr>;<8 x ptr>;<2 x i24>;<4 x i24>;<8 x i24>;<2 x i40>;<8 x i4>",
	";")

// forEachType repeats a template, with TYPE and N standing for each type and its number from 1.
func forEachType(template string) string {
	var s strings.Builder
	for i, t := range passedTypes {
		s.WriteString(strings.NewReplacer("TYPE", t, "PREV", fmt.Sprint(i), "N", fmt.Sprint(i+1)).Replace(template))
	}
	return s.String()
}

// The receivers take a value as a fixed or variadic argument, store it and return it.
const (
	echoes = `define TYPE @echoN(TYPE %x, ptr %out) {
		store TYPE %x, ptr %out
		ret TYPE %x
	}
	`
	takers = `define i32 @takeN(ptr %out, ...) {
		%ap = alloca ptr
		call void @llvm.va_start.p0(ptr %ap)
		%first = va_arg ptr %ap, i32
		%x = va_arg ptr %ap, TYPE
		%last = va_arg ptr %ap, i32
		store TYPE %x, ptr %out
		ret i32 %last
	}
	`
)

// senders defines @test, which returns the number of a type that does not arrive intact, or 0.
func senders() string {
	var pattern strings.Builder
	for i := range 128 {
		b := (i*37+1)%0x78 + i%3/2*0x80 // no float is a NaN
		if i&(i-1) == 0 {
			b = 1 // the last byte of an i1, i17 and so on, whose other bits must be clear
		}
		fmt.Fprintf(&pattern, `\%02X`, b)
	}
	return `@in = global [128 x i8] c"` + pattern.String() + `", align 128
	declare i32 @memcmp(ptr, ptr, i32)
	declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
	` + forEachType(`
	@wantN = global [128 x i8] zeroinitializer, align 128
	@fixedN = global [128 x i8] zeroinitializer, align 128
	@resultN = global [128 x i8] zeroinitializer, align 128
	@variadicN = global [128 x i8] zeroinitializer, align 128
	define i32 @differsN(ptr %p) {
		%x = load TYPE, ptr %p
		%copy = alloca [128 x i8], align 128
		call void @llvm.memset.p0.i32(ptr %copy, i8 0, i32 128, i1 false)
		store TYPE %x, ptr %copy
		%r = call i32 @memcmp(ptr %copy, ptr @wantN, i32 128)
		ret i32 %r
	}
	define i32 @checkN(i32 %sofar) {
		%x = load TYPE, ptr @in
		store TYPE %x, ptr @wantN
		%y = call TYPE @echoN(TYPE %x, ptr @fixedN)
		store TYPE %y, ptr @resultN
		%last = call i32 (ptr, ...) @takeN(ptr @variadicN, i32 1, TYPE %x, i32 77)
		%a = call i32 @differsN(ptr @fixedN)
		%b = call i32 @differsN(ptr @resultN)
		%c = call i32 @differsN(ptr @variadicN)
		%d = xor i32 %last, 77
		%ab = or i32 %a, %b
		%cd = or i32 %c, %d
		%any = or i32 %ab, %cd
		%bad = icmp ne i32 %any, 0
		%r = select i1 %bad, i32 N, i32 %sofar
		ret i32 %r
	}`) + "\ndefine i32 @test() {\n%r0 = add i32 0, 0\n" + forEachType("%rN = call i32 @checkN(i32 %rPREV)\n") +
		fmt.Sprintf("ret i32 %%r%d\n}\n", len(passedTypes))
}

const vaStart = "declare void @llvm.va_start.p0(ptr)\n"

func expectIntact(t *testing.T, source string, cfg wasm32.Config, simd bool, objects ...*wasm.Object) {
	t.Helper()
	m := parse(t, source)
	if simd {
		m.Features |= feature.SIMD128
	}
	got, err := callTest(t, lower(t, m, cfg), objects...)
	must(t, err)
	if got != 0 {
		t.Errorf("with SIMD %t, %s does not arrive intact", simd, passedTypes[got-1])
	}
}

func TestEveryTypeArrives(t *testing.T) {
	source := senders() + vaStart + strings.ReplaceAll(forEachType(echoes+takers), "define", "define internal")
	expectIntact(t, source, configs["public"], false)
	expectIntact(t, source, configs["private"], false)
	expectIntact(t, source, configs["public"], true)
}

func TestBFloatTravelsAsFloat(t *testing.T) {
	m := lower(t, parse(t, `
		define bfloat @negate(bfloat %x) {
			%r = fneg bfloat %x
			ret bfloat %r
		}
		define i32 @test() {
			%f = call float @negate(float 3.5)
			%r = bitcast float %f to i32
			ret i32 %r
		}`), wasm32.Config{})
	if got, err := callTest(t, m); uint32(got) != math.Float32bits(-3.5) || err != nil {
		t.Errorf("got %#x, %v", got, err)
	}
}

// LLVM is the sender, since it cannot compile a va_arg of most types.
func TestEveryTypeArrivesFromLLVM(t *testing.T) {
	source := senders() + forEachType("declare TYPE @echoN(TYPE, ptr)\ndeclare i32 @takeN(ptr, ...)\n")
	for features, simd := range map[string]bool{"-simd128": false, "+simd128": true} {
		peer := object(t, tool(t, source, "llc-22", "-mtriple=wasm32", "-mattr="+features, "-filetype=obj"))
		expectIntact(t, vaStart+forEachType(echoes+takers), wasm32.Config{}, simd, peer)
	}
}
