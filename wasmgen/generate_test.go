package wasmgen_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func TestStackOverflowTrapsBeforeData(t *testing.T) {
	// Each frame is untouched by the function itself, or touched only where a wrapped pointer would find data.
	const another = "%q = alloca [2147483600 x i8]\n call void @write(ptr %q)\n"
	allocas := map[string]string{
		"small":           "alloca [512 x i8]",
		"large":           "alloca [2000000 x i8]",
		"quarter":         "alloca [1073741824 x i8]",
		"nearly all":      "alloca [2147483600 x i8]\n" + another,
		"more than all":   "alloca [2147483600 x i8]\n" + another + strings.ReplaceAll(another, "%q", "%r"),
		"dynamic":         "alloca i8, i32 2000000\n br label %next\nnext:\n %q = alloca i8, i32 %n",
		"dynamic wrapped": "alloca i8, i32 %n",
	}
	for name, alloca := range allocas {
		for _, cfg := range []config{configs["O0"], fast} {
			t.Run(name, func(t *testing.T) {
				instance := instantiate(t, build(t, parse(t, `
@data = global [4096 x i8] zeroinitializer
define void @write(ptr %p) {
  store volatile i64 -1, ptr %p
  ret void
}
define void @f(i32 %n) {
  %p = `+alloca+`
  call void @write(ptr %p)
  call void @f(i32 %n)
  ret void
}`), cfg, "f", "data"), cfg.Features)
				_, err := instance.ExportedFunction("f").Call(context.Background(), 1<<32-96)
				if err == nil || !strings.Contains(err.Error(), "out of bounds memory access") {
					t.Errorf("got %v, want a memory fault", err)
				}
				data, _ := instance.Memory().Read(uint32(instance.ExportedGlobal("data").Get()), 4096)
				if !bytes.Equal(data, make([]byte, 4096)) {
					t.Error("the overflow reached the data")
				}
			})
		}
	}
}

const tailCalls = `
define i32 @count(i32 %n, i32 %sum) {
entry:
  %slot = alloca i32
  call void @put(ptr %slot, i32 %n)
  %x = load i32, ptr %slot
  %last = icmp eq i32 %x, 0
  br i1 %last, label %done, label %more
more:
  %m = add i32 %x, -1
  %s = add i32 %sum, 2
  %r = musttail call i32 @count(i32 %m, i32 %s)
  ret i32 %r
done:
  ret i32 %sum
}
define void @put(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}`

func TestTailCallReleasesFrame(t *testing.T) {
	cfg := fast
	cfg.Features |= feature.TailCall
	instance := instantiate(t, build(t, parse(t, tailCalls), cfg, "count"), cfg.Features)
	if got := call(t, instance, "count", 1000000, 0); got != 2000000 {
		t.Errorf("got %d, want 2000000", got)
	}
}

func TestTailCallNeedsFeature(t *testing.T) {
	_, err := generate(t, parse(t, tailCalls), fast)
	if err == nil || !strings.HasPrefix(err.Error(), "test.ll:12:") || !strings.Contains(err.Error(), "tail-call") {
		t.Errorf("got %v, want an error about tail-call at line 12", err)
	}
}

func TestSeveralResults(t *testing.T) {
	m := parse(t, `
define internal {i32, i64, double} @three(i32 %x) {
  %a = insertvalue {i32, i64, double} {i32 0, i64 40, double 0.5}, i32 %x, 0
  ret {i32, i64, double} %a
}
define internal {i32, i64, double} @forward(i32 %x) {
  %r = call {i32, i64, double} @three(i32 %x)
  ret {i32, i64, double} %r
}
define i64 @f(i32 %x) {
  %r = call {i32, i64, double} @forward(i32 %x)
  %a = extractvalue {i32, i64, double} %r, 0
  %b = extractvalue {i32, i64, double} %r, 1
  %wide = zext i32 %a to i64
  %s = sub i64 %b, %wide
  ret i64 %s
}`)
	if err := wasm32.Lower(m, wasm32.Config{Optimize: true}); err != nil {
		t.Fatal(err)
	}
	if result := m.Lookup("three").Func.Sig.Result(); result.Kind != ir.KindStruct {
		t.Fatalf("the ABI has made @three return %s", result)
	}
	object, err := wasmgen.Generate(m, fast.Config)
	if err != nil {
		t.Fatal(err)
	}
	if got := call(t, instantiate(t, linked(t, object, "f"), fast.Features), "f", 2); got != 38 {
		t.Errorf("got %d, want 38", got)
	}
}

// define adds the function i32 f(i32) to an empty module.
func define(t *testing.T) (*ir.Module, *ir.Function, ir.Builder) {
	m := parse(t, "")
	f := m.NewFunction("f", ir.Func(ir.I32, []*ir.Type{ir.I32}, false))
	return m, f, ir.AtEnd(f.NewBlock())
}

func TestMoreValuesThanLocals(t *testing.T) {
	m, f, at := define(t)
	values, numbers := []*ir.Value{f.Params[0]}, []uint32{7}
	for i := range 52000 {
		values, numbers = append(values, at.BinaryInt(ir.OpAdd, values[i], int64(i))),
			append(numbers, numbers[i]+uint32(i))
	}
	x, want := values[len(values)-1], numbers[len(values)-1]
	for i := range values {
		x, want = at.Binary(ir.OpSub, at.BinaryInt(ir.OpMul, x, 3), values[i]), want*3-numbers[i]
	}
	at.Ret(x)
	module := build(t, m, fast, "f")
	if code := instructions(t, module, "f"); !strings.Contains(code, "i32.store") ||
		strings.Contains(code, "local.get 50000") {
		t.Error("the function has more than 50,000 locals")
	}
	if got := call(t, instantiate(t, module, fast.Features), "f", 7); uint32(got) != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

// The least used locals go to the frame, but a reference cannot.
func TestMoreReferencesThanLocals(t *testing.T) {
	generateWith := func(numbers, references int) (*wasm.Object, error) {
		m, f, at := define(t)
		cell := func(name string, t *ir.Type) *ir.Value {
			v := m.NewVariable(name, t.StoreSize(), 0)
			v.Cell.Type, v.Init = t, &ir.Data{}
			return f.Address(&v.Global, 0)
		}
		number, reference := cell("number", ir.I32), cell("reference", ir.ExternRef)
		var values []*ir.Value
		for i := range numbers + references {
			from := map[bool]*ir.Value{true: number, false: reference}[i < numbers]
			values = append(values, at.Emit(ir.OpGlobalGet, from.Global().Var.Cell.Type, from))
		}
		for _, v := range values {
			at.Emit(ir.OpGlobalSet, ir.Void, v.Arg(0), v)
		}
		at.Ret(at.Emit(ir.OpRefIsNull, ir.I32, values[len(values)-1]))
		return generate(t, m, fast)
	}
	object, err := generateWith(50000, 100)
	if err != nil {
		t.Fatal(err)
	}
	if got := call(t, instantiate(t, linked(t, object, "f"), fast.Features), "f", 0); got != 1 {
		t.Errorf("got %d, want 1", got)
	}
	if _, err := generateWith(0, 50100); err == nil || !strings.Contains(err.Error(), "references at once") {
		t.Errorf("got the error %v", err)
	}
}

func TestMoreCasesThanLabels(t *testing.T) {
	const numCases = 70000
	m, f, at := define(t)
	var targets []*ir.Block
	for i := range 4 {
		arm := ir.AtEnd(f.NewBlock())
		arm.Ret(f.Int(ir.I32, int64(i)))
		targets = append(targets, arm.Block())
	}
	cases := make([]ir.Case, numCases)
	for i := range cases {
		cases[i] = ir.Case{Value: uint64(i), Succ: 1 + i%3}
	}
	at.Switch(f.Params[0], cases, targets)
	module := build(t, m, fast, "f")
	for in := range strings.SplitSeq(instructions(t, module, "f"), "; ") {
		if labels := strings.Count(in, " "); labels > 65520 {
			t.Errorf("a br_table has %d labels", labels)
		}
	}
	instance := instantiate(t, module, fast.Features)
	for x, want := range map[uint64]uint64{0: 1, 65515: 2, 65516: 3, 65517: 1, numCases - 1: 1, numCases: 0} {
		if got := call(t, instance, "f", x); got != want {
			t.Errorf("f(%d) = %d, want %d", x, got, want)
		}
	}
}

func TestBodyTooLarge(t *testing.T) {
	m, f, at := define(t)
	for range 40000 {
		at.MemCopy(at.Cast(ir.OpIntToPtr, f.Params[0], ir.Ptr), 0, f.Const(ir.Ptr, 1<<30), 0, 64).Op = ir.OpMemMove
		at.MemCopy(f.Const(ir.Ptr, 1<<30), 0, f.Const(ir.Ptr, 1<<29), 0, 64)
	}
	at.Ret(f.Params[0])
	if _, err := generate(t, m, fast); err == nil || !strings.Contains(err.Error(), "@f compiles to") {
		t.Errorf("got %v, want an error about the size of @f", err)
	}
}

// With this many values live through this many blocks, their ranges are estimated.
func TestLiveRangesBeyondBudget(t *testing.T) {
	const n = 3000
	m, f, at := define(t)
	cell := f.Address(&m.NewVariable("cell", 4, 2).Global, 0)
	cell.Global().Var.Init = &ir.Data{}
	load := func() *ir.Value { return at.Load(ir.I32, cell, 2) }
	var values []*ir.Value
	for i := range n {
		at.Store(cell, at.BinaryInt(ir.OpAdd, f.Params[0], int64(i)), 2)
		values = append(values, load())
	}
	header := f.NewBlock()
	at.Br(header)
	at = ir.AtEnd(header)
	turns := header.NewPhi(ir.I32, f.Zero(ir.I32))
	for _, x := range values {
		old, next := load(), f.NewBlock()
		at.Br(next)
		at = ir.AtEnd(next)
		at.Store(cell, at.Binary(ir.OpAdd, old, x), 2)
	}
	done, more := f.NewBlock(), at.BinaryInt(ir.OpAdd, turns, 1)
	at.CondBr(at.ICmp(ir.ULT, more, f.Int(ir.I32, 2)), header, done)
	turns.AddArg(more)
	at = ir.AtEnd(done)
	at.Ret(load())
	if got, want := call(t, instantiate(t, build(t, m, fast, "f"), fast.Features), "f", 0),
		uint64(n-1+n*(n-1)); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestSameBytesForAnyNumberOfWorkers(t *testing.T) {
	var modules [][]byte
	for _, workers := range []int{1, 3} {
		m, cfg := parse(t, support), configs["mvp"]
		var names []string
		for seed := range 40 {
			names = append(names, randomProgram(m, uint64(seed)).Name)
		}
		cfg.Pool.Workers = workers
		modules = append(modules, build(t, m, cfg, names...))
	}
	if !bytes.Equal(modules[0], modules[1]) {
		t.Error("the modules differ")
	}
}

func TestSymbols(t *testing.T) {
	object, err := generate(t, parse(t, `
$group = comdat any
@text = private unnamed_addr constant [3 x i8] c"hi\00"
@two = private unnamed_addr constant [4 x i8] c"a\00b\00"
@zeros = common global [8 x i8] zeroinitializer
@pointers = hidden global [3 x ptr] [ptr @maybe, ptr @imported, ptr @elsewhere], section "mine"
@second = alias i8, getelementptr (i8, ptr @pointers, i32 4)
@maybe = extern_weak global i32
@unused = external global i32
@elsewhere = available_externally global i32 1
@llvm.used = appending global [1 x ptr] [ptr @zeros]
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 9, ptr @inline, ptr null}]
declare void @imported() "wasm-import-module"="host" "wasm-import-name"="go"
define linkonce_odr void @inline() comdat($group) { ret void }
define void @exported() "wasm-export-name"="out" { ret void }`), fast)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]wasm.SymbolFlags{
		"text": wasm.Local, "two": wasm.Local, "zeros": wasm.Weak | wasm.NoStrip, "pointers": wasm.Hidden, "second": 0,
		"maybe": wasm.Undefined | wasm.Weak, "elsewhere": wasm.Undefined, "imported": wasm.Undefined,
		"inline": wasm.Weak, "exported": wasm.Exported | wasm.NoStrip,
	}
	symbols := map[string]wasm.Symbol{}
	for _, s := range object.Symbols {
		if flags, ok := want[s.Name]; !ok || flags != s.Flags {
			t.Errorf("symbol %s has the flags %#x, want %#x", s.Name, s.Flags, flags)
		}
		symbols[s.Name] = s
	}
	segment := func(name string) wasm.Segment { return object.Segments[symbols[name].Index] }
	got := fmt.Sprintln(len(symbols), segment("text").Flags, segment("two").Flags, segment("zeros").Name,
		segment("second").Name,
		symbols["second"].Offset, symbols["imported"].ImportModule, symbols["imported"].ImportName,
		symbols["exported"].ExportName,
		object.Comdats[object.Funcs[symbols["inline"].Index].Comdat-1])
	if want := "10 1 0 .bss.common.zeros mine 4 host go out group\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !slices.ContainsFunc(object.InitFuncs, func(c wasm.InitFunc) bool {
		return c.Priority == 9 && object.Symbols[c.Symbol].Name == "inline"
	}) {
		t.Errorf("the constructors are %v", object.InitFuncs)
	}
}
