package bitcode_test

//go:generate llvm-as-22 testdata/globals.ll
//go:generate llvm-as-22 testdata/instructions.ll
//go:generate llvm-as-22 testdata/funclets.ll
//go:generate llvm-as-22 testdata/debug.ll
//go:generate llvm-as-14 testdata/typed.14.ll
//go:generate llvm-as-14 testdata/debug.14.ll

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/bitcode"
	"github.com/irwasm/irwasm/ir/text"
)

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func fixture(t testing.TB, name string) []byte {
	return must[[]byte](t)(os.ReadFile(filepath.Join("testdata", name)))
}

func fixtureNames(t testing.TB) (names []string) {
	for _, path := range must[[]string](t)(filepath.Glob("testdata/*.ll")) {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".ll"))
	}
	return names
}

func parse(data []byte, workers int) (*ir.Module, error) {
	return bitcode.Parse(new(ir.Sources), "in.bc", data, bitcode.Options{Pool: parallel.Pool{Workers: workers}})
}

// printed leaves out the source's name, which llvm-as makes up.
func printed(t testing.TB, m *ir.Module) string {
	var out strings.Builder
	m.SourceName = ""
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// debugInfo lists all that the debug metadata says.
func debugInfo(m *ir.Module) (facts []any) {
	signatures := ir.NewSignatures(m.Sources)
	for _, g := range m.Globals {
		if g.Func == nil {
			continue
		}
		place, _ := m.Sources.LocateFunction(g.Pos)
		facts = append(facts, place, signatures.Of(g.Pos))
		for _, b := range g.Func.Blocks {
			for v := b.Last(); v != nil; v = v.Prev() {
				place, _ := m.Sources.Locate(v.Pos)
				facts = append(facts, place)
			}
		}
	}
	return facts
}

func checkSame(t *testing.T, source, data []byte) {
	t.Helper()
	want := must[*ir.Module](t)(text.Parse(new(ir.Sources), "in.ll", source, text.Options{}))
	for workers := 1; workers <= 3; workers += 2 {
		got := must[*ir.Module](t)(parse(data, workers))
		gotLines := strings.Split(printed(t, got)+"the end", "\n")
		for i, line := range strings.Split(printed(t, want)+"the end", "\n") {
			if gotLines[i] != line {
				t.Fatalf("in line %d bitcode gives\n%s\nand text gives\n%s", i+1, gotLines[i], line)
			}
		}
		if got, want := debugInfo(got), debugInfo(want); !reflect.DeepEqual(got, want) {
			t.Fatalf("the debug metadata of bitcode says\n%+v\nthat of text says\n%+v", got, want)
		}
	}
	got, listed := must[[]string](t)(bitcode.Definitions("in.bc", data)),
		must[[]string](t)(text.Definitions("in.ll", source))
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(listed))) {
		t.Errorf("bitcode defines %q, and text %q", got, listed)
	}
}

func TestSameAsText(t *testing.T) {
	for _, name := range fixtureNames(t) {
		t.Run(name, func(t *testing.T) { checkSame(t, fixture(t, name+".ll"), fixture(t, name+".bc")) })
	}
}

// Zig has a writer of its own, which uses the format differently. Its verbose text is the same module.
func TestZig(t *testing.T) {
	const source = `
const Pair = extern struct { low: u8, high: i64 };
export fn fits(pair: *const Pair, scale: u64) bool {
    const product = @as(u128, pair.low) *% scale;
    return product <= 0xffffffffffffffff and pair.high < 0;
}`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "in.zig"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(testenv.Tool(t, "zig"),
		strings.Fields("build-obj in.zig -target wasm32-wasi -fno-emit-bin -femit-llvm-bc=out.bc "+
			"--verbose-llvm-ir=in.ll --verbose-llvm-bc=in.bc")...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	must[[]byte](t)(cmd.Output())
	checkSame(t, must[[]byte](t)(os.ReadFile(filepath.Join(dir, "in.ll"))),
		must[[]byte](t)(os.ReadFile(filepath.Join(dir, "in.bc"))))
}

func TestDefinitions(t *testing.T) {
	got := must[[]string](t)(bitcode.Definitions("in.bc", fixture(t, "globals.bc")))
	want := "floats,words,bits,odd,two words,exact,distance,callees,own,tentative,device,first,other,inner"
	if strings.Join(got, ",") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestDebugMetadata(t *testing.T) {
	for _, name := range []string{"debug.bc", "debug.14.bc"} {
		m := must[*ir.Module](t)(parse(fixture(t, name), 1))
		f := m.Lookup("measure").Func
		sig := ir.NewSignatures(m.Sources).Of(f.Pos)
		if sig == nil || sig.Params[1].Name != "scale" || sig.Result.Members[1].Type.Enumerators[0].Value != -1 ||
			sig.Result.Members[2].Type.Count != 3 {
			t.Errorf("%s: the signature is %+v", name, sig)
		}
		ret := f.Entry().Last()
		if place, _ := m.Sources.Locate(ret.Pos); place != (ir.SourceLocation{
			Directory: "/src", File: "box.c", Line: 6, Column: 3,
		}) {
			t.Errorf("%s: the ret is at %+v", name, place)
		}
		if got := m.Sources.Errorf(ret.Pos, "note").Error(); !strings.HasSuffix(got, " (ret, from box.c:6): note") {
			t.Errorf("%s: a message reads %q", name, got)
		}
	}
}

func TestWrapperAndPadding(t *testing.T) {
	data := fixture(t, "globals.bc")
	var header []byte
	for _, word := range []uint32{0x0b17c0de, 0, 20, uint32(len(data)), 7} {
		header = binary.LittleEndian.AppendUint32(header, word)
	}
	checkSame(t, fixture(t, "globals.ll"), slices.Concat(header, data, []byte("any trailing bytes at all")))
	checkSame(t, fixture(t, "globals.ll"), slices.Concat(data, make([]byte, 100)))
	checkError(t, slices.Concat(header, data[:100]),
		"in.bc: malformed bitcode: the file is shorter than its wrapper says")
}

func checkError(t *testing.T, data []byte, want string) {
	t.Helper()
	_, err := parse(data, 2)
	if placed := (*ir.Error)(nil); !errors.As(err, &placed) || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func assemble(t *testing.T, source string) []byte {
	cmd := exec.Command(testenv.Tool(t, "llvm-as-22"), "--disable-verify")
	cmd.Stdin, cmd.Stderr = strings.NewReader(source), os.Stderr
	return must[[]byte](t)(cmd.Output())
}

func TestUnsupported(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{`target triple = "x86_64-linux"`, "in.bc: the target x86_64-linux is 64-bit"},
		{`module asm "nop"`, `in.bc: unsupported asm "nop"`},
		{"@f = ifunc void (), ptr @g\ndeclare ptr @g()", "in.bc: unsupported ifunc @f"},
		{"@g = global [1 x x86_fp80] zeroinitializer", "in.bc: @g: unsupported type x86_fp80"},
		{"@g = addrspace(256) global i8 0", "in.bc: @g: unsupported address space 256"},
		{"@g = appending global [0 x i8] poison", "in.bc: @g: unsupported linkage"},
		{"declare void @f(<vscale x 1 x i8>)", "in.bc: @f: unsupported type: a scalable vector"},
		{"declare swiftcc void @f(...)", "in.bc: @f: unsupported variadic function"},
		{"declare void @f() gc \"x\"", "in.bc: @f: unsupported garbage collector"},
		{"declare void @f() prefix i8 0", "in.bc: @f: unsupported prefix"},
		{
			"define void @f() {\n fence acquire\n call void asm \"pause\", \"\"()\n ret void }",
			`in.bc: @f, instruction 2 (call): unsupported asm "pause"`,
		},
		{
			"define void @f() {\n call void @llvm.x86.sse2.pause()\n ret void }",
			"in.bc: @f, instruction 1 (call): unsupported intrinsic @llvm.x86.sse2.pause",
		},
		{
			"define void @f() {\n call void @f() [\"odd\"()]\n ret void }",
			`in.bc: @f, instruction 1 (call): unsupported operand bundle "odd"`,
		},
		{
			"define void @f() {\n callbr void asm \"\", \"\"() to label %a []\na: ret void }",
			"in.bc: @f, instruction 1 (callbr): unsupported instruction",
		},
		{
			"define i8 @f() {\n %a = add i8 %b, 1\n %b = add i8 1, 1\n ret i8 %a }",
			"in.bc: @f, instruction 1 (arithmetic): the definition of %b does not dominate",
		},
	} {
		checkError(t, assemble(t, test.source), test.want)
	}
}

// checkAnyInput wants a module that is well formed, or an error that names the file.
func checkAnyInput(t *testing.T, data []byte) {
	_, _ = bitcode.Definitions("in.bc", data)
	m, err := parse(data, 1)
	if err == nil {
		debugInfo(m)
		if err := ir.Verify(m); err != nil {
			t.Fatalf("the module is ill formed: %v", err)
		}
	} else if fault := (*parallel.Fault)(nil); errors.As(err, &fault) {
		t.Fatalf("%v\n%s", err, fault.Stack)
	} else if !strings.HasPrefix(err.Error(), "in.bc: ") {
		t.Fatalf("the error does not name the file: %v", err)
	}
}

func TestDamage(t *testing.T) {
	const rounds = 3000
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtureNames(t) {
		data := fixture(t, name+".bc")
		for size := 0; size < len(data); size += 7 {
			checkAnyInput(t, data[:size])
		}
		for range rounds {
			damaged := bytes.Clone(data)
			for range 1 + random.IntN(2) {
				damaged[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			checkAnyInput(t, damaged)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range fixtureNames(f) {
		f.Add(fixture(f, name+".bc"))
	}
	f.Fuzz(checkAnyInput)
}

// BenchmarkParse reads the file that $IRWASM_BENCH_BC names, or else a fixture, and the .ll beside it.
func BenchmarkParse(b *testing.B) {
	path := cmp.Or(os.Getenv("IRWASM_BENCH_BC"), "testdata/instructions.bc")
	data, source := must[[]byte](b)(os.ReadFile(path)),
		must[[]byte](b)(os.ReadFile(strings.TrimSuffix(path, ".bc")+".ll"))
	b.Run("bitcode", func(b *testing.B) {
		for b.Loop() {
			must[*ir.Module](b)(parse(data, 0))
		}
	})
	b.Run("text", func(b *testing.B) {
		for b.Loop() {
			must[*ir.Module](b)(text.Parse(new(ir.Sources), "in.ll", source, text.Options{}))
		}
	})
}
