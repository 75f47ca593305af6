package text_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

var (
	update    = flag.Bool("update", false, "rewrite the expected output in testdata")
	mutations = flag.Int("mutations", 1000, "how many mutations of each input to try")
)

func parse(src string, opts text.Options) (*ir.Module, error) {
	return text.Parse(&ir.Sources{}, "in.ll", []byte(src), opts)
}

func mustParse(t testing.TB, src string) *ir.Module {
	t.Helper()
	m, err := parse(src, text.Options{})
	if err == nil {
		err = ir.Verify(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func printed(t testing.TB, m *ir.Module) string {
	t.Helper()
	var out strings.Builder
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// files returns the contents of the files in testdata that match a pattern, by path.
func files(t testing.TB, pattern string) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	contents := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		contents[path] = string(data)
	}
	return contents
}

// roundTrip prints m, and checks that reading and printing that changes nothing.
func roundTrip(t testing.TB, m *ir.Module) string {
	t.Helper()
	first := printed(t, m)
	if second := printed(t, mustParse(t, first)); second != first {
		t.Fatalf("printed\n%s\nand then\n%s", first, second)
	}
	return first
}

func run(t *testing.T, input, tool string, args ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Tool(t, tool), args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, &stderr)
	}
	return string(out)
}

func checkWithLLVM(t *testing.T, src string) {
	t.Helper()
	t.Run("llvm-as", func(t *testing.T) { run(t, src, "llvm-as-22", "--disable-output") })
}

func TestNormalForm(t *testing.T) {
	for path, src := range files(t, "normal/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got, golden := roundTrip(t, mustParse(t, src)), strings.TrimSuffix(path, ".ll")+".out"
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := os.ReadFile(golden); got != string(want) {
				t.Errorf("differs from %s:\n%s", golden, got)
			}
			checkWithLLVM(t, got)
		})
	}
}

func TestEncodings(t *testing.T) {
	src := files(t, "normal/typed.ll")[filepath.Join("testdata", "normal", "typed.ll")] + `@"café" = global i8 0` + "\n"
	wide := func(s string, order binary.AppendByteOrder) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(s)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
	want := printed(t, mustParse(t, src))
	for name, variant := range map[string]string{
		"NULs":            strings.ReplaceAll(src, "}\n", "}\x00\n") + "\x00\x00",
		"CRLF":            strings.ReplaceAll(src, "\n", "\r\n"),
		"CR":              strings.ReplaceAll("; comment\n"+src, "\n", "\r"),
		"tabs":            strings.ReplaceAll(src, " ", "\t"),
		"no last newline": strings.TrimSpace(src),
		"UTF-8 mark":      "\uFEFF" + src,
		"UTF-16LE mark":   wide("\uFEFF"+src, binary.LittleEndian),
		"UTF-16BE mark":   wide("\uFEFF"+src, binary.BigEndian),
	} {
		if got := printed(t, mustParse(t, variant)); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, unmarked := range []string{src, "; comment", "@x = global i8 0"} {
			_, err := text.Parse(new(ir.Sources), "a.ll", []byte(wide(unmarked, order)), text.Options{})
			if err == nil || !strings.Contains(err.Error(), "a.ll:1:1: this looks like UTF-16 without") {
				t.Errorf("%v without a mark gives %v", order, err)
			}
		}
	}
}

// Each intrinsic must have the name and signature that LLVM knows, which llvm-as would otherwise quietly correct.
func TestEveryIntrinsic(t *testing.T) {
	pair := func(a, b *ir.Type) *ir.Type { return ir.Wasm32.Struct([]*ir.Type{a, b}, false) }
	m := ir.NewModule(&ir.Sources{})
	f := m.NewFunction("f", ir.Func(ir.Void, nil, true))
	b := ir.AtEnd(f.NewBlock())
	slot, table := b.Alloca(4, 2), m.NewVariable("table", 0, 0)
	table.Cell = ir.Cell{Type: ir.ExternRef, Table: true}
	for op := ir.OpAbs; op < ir.NumOps; op++ {
		sig := op.Signature()
		types := map[byte]*ir.Type{
			'i': ir.I16, 'f': ir.F64, 'I': ir.Vector(ir.I16, 4), 'F': ir.Vector(ir.F32, 4), 'j': ir.I32,
			'b': ir.I1, 'e': ir.I16,
			'o': pair(ir.I16, ir.I1), 'x': pair(ir.F64, ir.I32), 'm': pair(ir.F64, ir.F64), 'n': ir.I32,
			'a': pair(ir.Ptr, ir.BF16),
			'l': ir.I64, 'w': ir.I32, 'c': ir.I8, 't': ir.I1, 'v': ir.Void, 'p': ir.Ptr, 'r': ir.ExternRef,
		}
		if strings.Contains(sig.Params, "F") {
			types['e'] = ir.F32
		}
		var args []*ir.Value
		for _, letter := range []byte(sig.Params) {
			if len(args) < op.NumCells() {
				args = append(args, f.Address(&table.Global, 0))
			} else if letter == 'p' {
				args = append(args, slot)
			} else if !ir.IsImmediate(letter) {
				args = append(args, f.Zero(types[letter]))
			}
		}
		b.Emit(op, types[sig.Result], args...)
	}
	b.Ret()
	src := roundTrip(t, m)
	known := run(t, src, "opt-22", "-S")
	for line := range strings.Lines(src) {
		if _, rest, ok := strings.Cut(line, "@llvm."); ok && strings.HasPrefix(line, "declare") {
			name, _, _ := strings.Cut(rest, "(")
			_, declaration, _ := strings.Cut(known[strings.Index(known, "\n}"):], "@llvm."+name+"(")
			if declaration, _, _ = strings.Cut(declaration, "\n"); !strings.Contains(declaration, "#") {
				t.Errorf("LLVM does not know @llvm.%s", name)
			}
		}
	}
}

func TestClangOutput(t *testing.T) {
	src := files(t, "sample.c")[filepath.Join("testdata", "sample.c")]
	for _, clang := range []string{"clang-22", "clang-14"} {
		for _, flags := range []string{"-O0 -g", "-O2 -g", "-O3 -msimd128", "-O1 --target=i686-pc-windows-msvc"} {
			t.Run(clang+" "+flags, func(t *testing.T) {
				args := strings.Fields("--target=wasm32-wasi -S -emit-llvm -o - " + flags + " -x c -")
				checkWithLLVM(t, roundTrip(t, mustParse(t, run(t, src, clang, args...))))
			})
		}
	}
}

func TestDuplicateEdgesGetTrampolines(t *testing.T) {
	m := ir.NewModule(&ir.Sources{})
	f := m.NewFunction("f", ir.Func(ir.I32, []*ir.Type{ir.I1}, false))
	entry, join := ir.AtEnd(f.NewBlock()), ir.AtEnd(f.NewBlock())
	entry.CondBr(f.Params[0], join.Block(), join.Block())
	join.Ret(join.Block().NewPhi(ir.I32, f.Int(ir.I32, 10), f.Int(ir.I32, 20)))
	got := roundTrip(t, m)
	if !strings.Contains(got, "br i1 %0, label %3, label %2") || !strings.Contains(got, "[ 10, %1 ], [ 20, %2 ]") {
		t.Errorf("got\n%s", got)
	}
	checkWithLLVM(t, got)
}

func TestFormatBrokenFunction(t *testing.T) {
	f := mustParse(t, "define i32 @f(i32 %x) { %a = add i32 %x, 1  %b = call i32 @f(i32 %a)  ret i32 %b }").Lookup(
		"f").Func
	add := f.Entry().First()
	add.SetArg(1, nil)
	add.Next().Aux = nil
	if got := text.FormatFunction(f); !strings.Contains(got, "add i32 %x, <nil>\n  %b =  <broken>\n  ret i32 %b") {
		t.Errorf("got\n%s", got)
	}
}

func TestRetarget(t *testing.T) {
	const src = `target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
@p = global [2 x ptr] zeroinitializer`
	m, err := parse(src, text.Options{Retarget: true})
	if err != nil {
		t.Fatal(err)
	}
	if size := m.Lookup("p").Var.Size; size != 16 {
		t.Errorf("two pointers take %d bytes", size)
	}
	roundTrip(t, m)
}

func TestOffsetsFromAddressesInWideIntegers(t *testing.T) {
	for expression, want := range map[string]int64{
		"add (i64 ptrtoint (ptr @g to i64), i64 -4)":                                  -4,
		"sub (i64 ptrtoint (ptr getelementptr (i8, ptr @g, i32 -4) to i64), i64 -12)": 8,
		"zext (i32 add (i32 ptrtoint (ptr @g to i32), i32 u0xFFFFFFFF) to i64)":       -1,
	} {
		if got := mustParse(t, "@g = global i64 "+expression).Lookup("g").Var.Init.Relocs[0].Offset; got != want {
			t.Errorf("%s has the offset %d, want %d", expression, got, want)
		}
	}
}

func TestAtomicAccessesInAsmStayAtomic(t *testing.T) {
	got := roundTrip(t, mustParse(t, `define void @f(ptr %p) {
  call void asm "local.get $0; local.get $0; i32.atomic.load 0; i32.atomic.store8 4", "r"(ptr %p)
  ret void
}`))
	if !strings.Contains(got, "load atomic volatile i32") || !strings.Contains(got, "store atomic volatile i8") {
		t.Errorf("got\n%s", got)
	}
}

func TestEmbeddedBitcodeIsNotRetained(t *testing.T) {
	m := mustParse(t, `@llvm.embedded.module = private constant [2 x i8] c"BC", section ".llvmbc"
@llvm.cmdline = private constant [4 x i8] c"-cc1", section ".llvmcmd"
@kept = internal global i8 0
@llvm.compiler.used = appending global [3 x ptr] [ptr @llvm.embedded.module, ptr @llvm.cmdline, ptr @kept]`)
	if got := roundTrip(t, m); !strings.Contains(got, "[1 x ptr] [ptr @kept]") {
		t.Errorf("got\n%s", got)
	}
}

func wantError(t *testing.T, src string, line int, word string) {
	t.Helper()
	_, err := parse(src, text.Options{})
	var e *ir.Error
	if !errors.As(err, &e) || e.Line != line || !strings.Contains(e.Message, word) {
		t.Errorf("got error %v, want %q on line %d of\n%.300s", err, word, line, src)
	}
}

func TestTrailingCommaIsBlamedOnItsOwnLine(t *testing.T) {
	for _, lines := range []string{
		"store i32 1, ptr %p,\nret void", "%a = add i32 1,\n%b = add i32 1, 2\nret void", "ret void, ; why\n\n",
		"%q = getelementptr i8, ptr %p, i32 1,\n%x = load i8, ptr %q\nret void", "br label %next,\nnext:\nret void",
		"%a = alloca i32,\ncall void @f(ptr %a)\nret void", "call void @f(ptr %p,\n)\nret void",
	} {
		wantError(t, "define void @f(ptr %p) {\n"+lines+"\n}", 2, "comma")
	}
	wantError(t, "%T = type { i32,\n}", 1, "comma")
	wantError(t, "@a = global i32 1,\n@b = global i32 2", 1, "comma")
	wantError(t, "@a = global [2 x i32] [i32 1,\n i8 2]", 2, "type")
	wantError(t, "define i32 @f() {\n%a = add i32 1,\n ptrtoint (ptr @f to i32)\nret i32 %b\n}", 4, "undefined")
}

func TestBadFiles(t *testing.T) {
	for path, src := range files(t, "bad/*.ll") {
		var line int
		var word string
		if _, err := fmt.Sscanf(src, "; error: %d %s", &line, &word); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		wantError(t, src, line, word)
	}
}

func TestBadModules(t *testing.T) {
	for src, word := range map[string]string{
		"BC\xc0\xde":                                  "bitcode",
		"hello":                                       "not LLVM IR",
		`target triple = "aarch64-apple-macosx"`:      "--retarget",
		`module asm "nop"`:                            "unsupported",
		"@f = ifunc void (), ptr @g":                  "unsupported ifunc",
		"@g = global x86_fp80 0xK0":                   "unsupported type",
		"@g = global <vscale x 1 x i8> poison":        "scalable",
		"@g = global ptr addrspace(256) null":         "unsupported address space",
		"@g = appending global [0 x i8] poison":       "appending",
		"@g = global i65537 0":                        "65536",
		"@g = global <9000 x i8> poison":              "8192",
		"@g = global float 0.1":                       "exactly",
		"@g = global [2 x i8] [i8 1]":                 "too few",
		`@g = global [2 x i8] c"abc"`:                 "[3 x i8]",
		`@g = global [2 x i8] c"a`:                    "end of file",
		"@g = global ptr @h":                          "undefined global @h",
		"@g = global i8 0, align 3":                   "power of two",
		"@g = global i8 0, comdat":                    "undefined comdat",
		"@g = global i8 ptrtoint (ptr @g to i8)":      "unsupported initializer",
		"@a = alias i8, ptr @b @b = alias i8, ptr @a": "alias of itself",
		"declare swiftcc void @f(...)":                "swiftcc",
		"declare void @f(float signext)":              "signext",
		"declare void @f(<1 x i8> zeroext)":           "zeroext",
		"@g = global i64 add (i64 ptrtoint (ptr @g to i64), i64 u0x100000000)":  "32 bits",
		"declare i8 @f(i8 returned, i8 returned)":                               "second",
		`define void @f() gc "shadow-stack" { unreachable }`:                    "gc",
		"@g = global " + strings.Repeat("[1 x ", 100000):                        "nest",
		"@g = global { [999999999 x i8], i8 } { [999999999 x i8] undef, i8 1 }": "too large",
	} {
		wantError(t, src, 1, word)
	}
}

func TestBadInstructions(t *testing.T) {
	for instruction, word := range map[string]string{
		"%a = add i32 %a, 1":                                             "dominate",
		"%a = add float 1.0, 2.0":                                        "invalid add",
		"%a = trunc i32 %x to i64":                                       "cannot convert",
		"%x = add i32 1, 1":                                              "defined twice",
		"%a = store i8 1, ptr null":                                      "no result",
		"%a = alloca [3000000000 x i8]":                                  "too large",
		"%a = extractvalue { i8 } undef, 1":                              "no part 1",
		"%a = phi i32 [ 0, %0 ]":                                         "entry",
		"br label %0":                                                    "entry",
		"br label %nowhere other:":                                       "undefined block %nowhere",
		"br label %x other:":                                             "not a block",
		"frobnicate i32 1":                                               "expected",
		"call void (i32) @f(i64 1)":                                      "argument 1",
		"musttail call void @f(i32 1) call void @f()":                    "musttail",
		"musttail call i64 null()":                                       "the function returns void",
		`call void @f(i32 1) [ "deopt"() ]`:                              "unsupported operand bundle",
		"call void @llvm.eh.sjlj.longjmp(ptr null)":                      "unsupported intrinsic",
		"call i8 @llvm.ctpop.i8(i16 1)":                                  "invalid llvm.ctpop",
		"call i8 @llvm.ctlz.i8(i8 1)":                                    "wrong arguments",
		"callbr void @f() to label %a []":                                "unsupported",
		"store ptr blockaddress(@f, %gone), ptr null":                    "blockaddress",
		"switch i32 %x, label %b [ i32 1, label %b i32 1, label %b ] b:": "two cases",
		"br i1 true, label %a, label %b a: %v = add i32 1, 1 br label %b b: freeze i32 %v": "dominate",
		"invoke void @f(i32 1) to label %a unwind label %a a:":                             "landingpad",
	} {
		wantError(t, "define void @f(i32 %x) {\n"+instruction+"\nret void\n}", 2, word)
	}
}

func TestErrorDoesNotDependOnWorkers(t *testing.T) {
	src := "define void @slow() {\n" + strings.Repeat("fence acquire\n", 50000) + "ret i8 0 }\n"
	for i := range 20 {
		src += fmt.Sprintf("define void @f%d() { oops }\n", i)
	}
	for _, workers := range []int{1, 2, 8} {
		_, err := parse(src, text.Options{Pool: parallel.Pool{Workers: workers}})
		if err == nil || !strings.Contains(err.Error(), "@slow") {
			t.Errorf("%d workers: %v", workers, err)
		}
	}
}

func addSeeds(f *testing.F) {
	for _, src := range files(f, "*/*.ll") {
		f.Add(src)
	}
}

// parseAnything returns a valid module, or nil for input that was refused properly.
func parseAnything(t *testing.T, src string) *ir.Module {
	t.Helper()
	m, err := parse(src, text.Options{Retarget: true})
	if err == nil {
		if err := ir.Verify(m); err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
	} else if e := (*ir.Error)(nil); !errors.As(err, &e) || e.Line == 0 {
		t.Fatalf("%v is no diagnostic with a position, for\n%s", err, src)
	}
	return m
}

// Swapping whole tokens reaches far more of the reader than changing bytes does.
func TestMutatedTokens(t *testing.T) {
	token := regexp.MustCompile(`"[^"]*"|[-\w.%@$!#]+:?|\s+|.`)
	inputs := files(t, "normal/*.ll")
	r := rand.New(rand.NewPCG(3, 4))
	for _, path := range slices.Sorted(maps.Keys(inputs)) {
		tokens := token.FindAllString(inputs[path], -1)
		for range *mutations {
			mutated := slices.Clone(tokens)
			for range 1 + r.IntN(2) {
				i, j := r.IntN(len(tokens)), r.IntN(len(tokens))
				for alike := r.IntN(4) > 0; alike && tokens[i][0] != tokens[j][0]; {
					j = r.IntN(len(tokens))
				}
				mutated[i] = tokens[j]
			}
			if m := parseAnything(t, strings.Join(mutated, "")); m != nil {
				roundTrip(t, m)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, src string) { parseAnything(t, src) })
}

func FuzzRoundTrip(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, src string) {
		if m := parseAnything(t, src); m != nil {
			roundTrip(t, m)
		}
	})
}
