package llir_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/llir/llvm/asm"
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/llir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/runtime/wasmtest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parse(path string) *ll.Module { return must(asm.ParseFile(path)) }

func convert(m *ll.Module) (*ir.Module, error) { return llir.Module(m)(new(ir.Sources), false) }

func library(t *testing.T, m *ll.Module) *wasmtest.Program {
	t.Helper()
	return wasmtest.Compile(t, irwasm.Options{NoEntry: true, ExportAll: true}, irwasm.IR(llir.Module(m)))
}

func i32(n int64) *constant.Int { return constant.NewInt(types.I32, n) }

func printed(t *testing.T, m *ir.Module) []string {
	var out strings.Builder
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return strings.Split(out.String(), "\n")
}

func TestGivesTheSameIRAsTheTextReader(t *testing.T) {
	const path = "testdata/every.ll"
	want := printed(t, must(text.Parse(new(ir.Sources), path, must(os.ReadFile(path)), text.Options{})))
	got := printed(t, must(convert(parse(path))))
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d:\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("got %d lines, want %d", len(got), len(want))
	}
}

func TestClangsProgramsBehaveAsThroughTheTextReader(t *testing.T) {
	testenv.Tool(t, "clang-14")
	testenv.File(t, "/usr/include/wasm32-wasi")
	testenv.File(t, "/usr/src/gcc-12")
	for name, level := range map[string]corpus.Level{"rays": corpus.O0, "zlib": corpus.O2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var files, modules []irwasm.Input
			for _, path := range must(must(corpus.Open()).TypedPointerIR(name, level)) {
				files, modules = append(files, irwasm.File(path)), append(modules, irwasm.IR(llir.Module(parse(path))))
			}
			run := func(inputs []irwasm.Input) engines.Result {
				return must(engines.Wazero.Run(must(irwasm.Compile(t.Context(), irwasm.Options{}, inputs...)).Output,
					0))
			}
			if got, want := run(modules), run(files); got.Stdout != want.Stdout || got.Stdout == "" || got.Status != 0 {
				t.Errorf("got %q and status %d, want %q", got.Stdout, got.Status, want.Stdout)
			}
		})
	}
}

func TestLooseDeclarations(t *testing.T) {
	m := parse("testdata/loose.ll")
	m.TargetTriple = "x86_64-pc-linux-gnu"
	if _, err := convert(m); err == nil || !strings.Contains(err.Error(), "retarget") {
		t.Errorf("a 64-bit target gave %v", err)
	}
	got := wasmtest.Compile(t, irwasm.Options{Retarget: true}, irwasm.IR(llir.Module(m))).Run()
	if want := "ok 5000000000 1024.00\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The module holds its source lines, and the names and types of its exports' parameters.
func TestDebugMetadataGivesTheSameModuleAsText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "debug.ll")
	clang := corpus.Command{
		testenv.Tool(t, "clang-14"), "--target=wasm32", "-g", "-S", "-emit-llvm", "testdata/debug.c", "-o", path,
	}
	must(clang.Run("."))
	opts := irwasm.Options{NoEntry: true, ExportAll: true, Debug: true}
	got := must(irwasm.Compile(t.Context(), opts, irwasm.IR(llir.Module(parse(path))))).Output
	want := must(irwasm.Compile(t.Context(), opts, irwasm.File(path))).Output
	if !bytes.Equal(got, want) || !bytes.Contains(got, []byte("debug.c")) || !bytes.Contains(got, []byte("weights")) {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

func TestBlockAddresses(t *testing.T) {
	p := library(t, parse("testdata/jump.ll"))
	if first, second := p.Call("jump", 0), p.Call("jump", 1); first != int32(20) || second != int32(10) {
		t.Errorf("got %v and %v, want 20 and 10", first, second)
	}
}

func TestFuncletMayFollowItsUses(t *testing.T) {
	const source = `
declare i32 @personality(...)
declare void @g()
define void @f() personality i32 (...)* @personality {
entry:
  invoke void @g() to label %done unwind label %pad
rest:
  call void @g() [ "funclet"(token %token) ]
  cleanupret from %token unwind to caller
pad:
  %token = cleanuppad within none []
  br label %rest
done:
  ret void
}`
	got := printed(t, must(convert(must(asm.ParseString("", source)))))
	if want := printed(t, must(text.Parse(new(ir.Sources), "", []byte(source), text.Options{}))); !slices.Equal(got,
		want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A front end's own value and type.
type (
	typedValue struct {
		value.Value
		notes []string
	}
	record struct{ *types.StructType }
)

func TestHabitsOfFrontEnds(t *testing.T) {
	m := ll.NewModule()
	pair := record{types.NewStruct(types.I32, types.I32)}
	unnamed := m.NewGlobalDef("", constant.NewStruct(pair.StructType, i32(30), i32(4)))

	// The parameter comes after the function, and byval has no type and is not on the call.
	first := m.NewFunc("", types.I32)
	p := ll.NewParam("", types.NewPointer(pair))
	p.Attrs, first.Params = []ll.ParamAttribute{&ll.Byval{}}, []*ll.Param{p}
	b := first.NewBlock("")
	field := b.NewBitCast(p, types.I32Ptr)
	old := b.NewLoad(types.I32, field)
	b.NewStore(i32(0), field)
	b.NewRet(typedValue{old, nil})

	abs := m.NewFunc("abs", types.I32, ll.NewParam("", types.I32))
	b = m.NewFunc("test", types.I32).NewBlock("")
	sum := &ll.InstAdd{X: b.NewCall(first, unnamed), Y: &typedValue{Value: b.NewCall(first, unnamed)}}
	b.Insts = append(b.Insts, sum)
	b.NewRet(b.NewAdd(sum, b.NewCall(abs, constant.NewInt(types.I64, -5))))
	if got := library(t, m).Call("test"); got != int32(65) {
		t.Errorf("got %v, want 65", got)
	}
}

func TestFloatsAreRoundedToNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	inputs := []float64{
		0, math.Copysign(0, -1), 0.1, math.Inf(-1), math.MaxFloat64, 5e-324, 0x1p-150, 0x1.8p-149,
		0x1.ffffffp127, 0x1.000001p0,
	}
	for range 2000 {
		inputs = append(inputs, math.Ldexp(random.NormFloat64(), random.IntN(300)-160))
	}
	for _, x := range inputs {
		m := ll.NewModule()
		m.NewGlobalDef("float", constant.NewFloat(types.Float, x))
		m.NewGlobalDef("double", constant.NewFloat(types.Double, x))
		converted := must(convert(m))
		for name, want := range map[string]uint64{
			"float": uint64(math.Float32bits(float32(x))), "double": math.Float64bits(x),
		} {
			var got uint64
			for i, b := range converted.Lookup(name).Var.Init.Bytes {
				got |= uint64(b) << (8 * i)
			}
			if got != want {
				t.Errorf("%s %x: got %#x, want %#x", name, x, got, want)
			}
		}
	}
}

func TestQuadConstants(t *testing.T) {
	m := ll.NewModule()
	m.NewGlobalDef("x", constant.NewFloat(types.FP128, -1.5))
	if got := must(convert(m)).Lookup("x").Var.Init.Bytes; !bytes.Equal(got,
		append(make([]byte, 13), 0x80, 0xff, 0xbf)) {
		t.Errorf("got % x", got)
	}
	if _, err := convert(must(asm.ParseString("", "@x = global fp128 0xL00000000000000003FFF000000000000"))); err ==
		nil {
		t.Error("a literal that llir misreads was accepted")
	}
}

// walk visits each pointer and interface that can be set from x, once.
func walk(x reflect.Value, name string, seen map[any]bool, visit func(name string, slot reflect.Value)) {
	switch x.Kind() {
	case reflect.Pointer, reflect.Interface:
		if x.IsNil() {
			return
		}
		// llir's predefined types and constants are shared by all tests.
		target := x.Interface()
		if x.CanSet() {
			visit(name, x)
		}
		if reflect.ValueOf(target).Kind() == reflect.Pointer && !seen[target] && target != constant.True &&
			target != constant.False {
			seen[target] = true
			walk(reflect.ValueOf(target).Elem(), name, seen, visit)
		}
	case reflect.Slice:
		for i := range x.Len() {
			walk(x.Index(i), name, seen, visit)
		}
	case reflect.Struct:
		for i := range x.NumField() {
			if field := x.Type().Field(i); field.IsExported() {
				walk(x.Field(i), x.Type().Name()+"."+field.Name, seen, visit)
			}
		}
	}
}

func TestModuleIsNotChanged(t *testing.T) {
	uncached := func() *ll.Module {
		m := parse("testdata/every.ll")
		walk(reflect.ValueOf(m), "", map[any]bool{}, func(name string, slot reflect.Value) {
			if strings.HasSuffix(name, ".Typ") && (strings.HasPrefix(name, "Inst") ||
				strings.HasPrefix(name, "Expr") || name == "Func.Typ" || name == "Global.Typ") {
				slot.SetZero()
			}
		})
		return m
	}
	m := uncached()
	must(convert(m))
	if !reflect.DeepEqual(m, uncached()) {
		t.Error("the module changed")
	}
}

// Each part in turn becomes nil, a nil pointer, and other parts of the module.
// The result may be an error or a module, which was verified; it must not be a panic.
func TestBrokenModulesNeverPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, path := range []string{"testdata/every.ll", "testdata/jump.ll"} {
		m, refused := parse(path), 0
		var slots []reflect.Value
		var names []string
		walk(reflect.ValueOf(m), "", map[any]bool{}, func(name string, slot reflect.Value) {
			slots, names = append(slots, slot), append(names, name)
		})
		for i, slot := range slots {
			original := reflect.ValueOf(slot.Interface())
			replacements := []reflect.Value{reflect.Zero(slot.Type()), reflect.Zero(original.Type())}
			if original.Kind() == reflect.Pointer {
				replacements = append(replacements, reflect.New(original.Type().Elem()))
			}
			for range 12 {
				if other := reflect.ValueOf(
					slots[random.IntN(len(slots))].Interface()); other.Type().AssignableTo(slot.Type()) {
					replacements = append(replacements, other)
				}
			}
			for _, replacement := range replacements {
				slot.Set(replacement)
				func() {
					defer func() {
						if problem := recover(); problem != nil {
							t.Errorf("%s = %s: %v", names[i], replacement.Type(), problem)
						}
					}()
					if _, err := convert(m); err != nil {
						refused++
					}
				}()
			}
			slot.Set(original)
		}
		if refused < len(slots) {
			t.Errorf("%s: only %d changes to %d parts were refused", path, refused, len(slots))
		}
	}
}
