package link

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// returns is an object whose one function returns n.
func returns(name string, flags wasm.SymbolFlags, n int) *object {
	return newObject(fmt.Sprintf("%s%d.o", name, n)).fn(name, flags, getI32, n)
}

func callsF() *object { return newObject("main.o").test("test", call("f", getI32)) }

func TestWhichDefinitionWins(t *testing.T) {
	for name, inputs := range map[string][]any{
		"strong over weak":      {returns("f", wasm.Weak, 2), returns("f", 0, 1), returns("f", wasm.Weak, 3)},
		"first weak":            {returns("f", wasm.Weak, 1), returns("f", wasm.Weak, 2)},
		"not a local":           {returns("f", wasm.Local, 2), returns("f", 0, 1)},
		"first comdat":          {returns("f", wasm.Weak, 1).inComdat("c"), returns("f", 0, 2).inComdat("c")},
		"a lost comdat at need": {returns("g", 0, 2).inComdat("c"), returns("f", 0, 1).inComdat("c")},
		"weak over lazy":        {library(t, returns("f", 0, 2)), returns("f", wasm.Weak, 1)},
		"first library":         {library(t, returns("f", wasm.Weak, 1)), library(t, returns("f", 0, 2))},
		"first member":          {library(t, "notes", returns("f", 0, 1), returns("f", 0, 2))},
		"an earlier library too": {
			library(t, returns("g", 0, 1)), library(t, newObject("f.o").fn("f", 0, getI32, call("g", getI32))),
		},
	} {
		t.Run(name, func(t *testing.T) { start(t, link(t, Config{}, append(inputs, callsF())...)).expect("test", 1) })
	}
}

func TestFallbackYields(t *testing.T) {
	both := newObject("both.o").fn("f", 0, getI32, 2).fn("g", 0, getI32, call("f", getI32))
	main := newObject("main.o").test("test", call("g", getI32)).test("direct", call("f", getI32))
	for want, input := range map[uint32]any{
		2: nil, 3: returns("f", 0, 3), 4: returns("f", wasm.Weak, 4), 5: library(t, returns("f", 0, 5)),
	} {
		l := linker(t, Config{}, main, input)
		l.AddFallback(library(t, both))
		start(t, must[*Output](t)(l.Link(nil))).expect("test", want)
	}
}

func TestWeakUndefined(t *testing.T) {
	o := callsF().test("fn", funcAddr("f")).test("data", addr("d"))
	o.sym("f").Flags |= wasm.Weak
	o.sym("d").Flags |= wasm.Weak
	m := start(t, link(t, Config{AllowUndefined: true}, o, library(t, returns("f", 0, 1))))
	m.expect("fn", 0)
	m.expect("data", 0)
	m.expectTrap("test")
}

func TestUndefined(t *testing.T) {
	o := newObject("a.o").fn("dead", 0, getI32, call("unneeded", getI32))
	for i := range 5 {
		o.test(fmt.Sprint("user", i), call("f", getI32), call("f", getI32), wasm.Drop)
	}
	o.data("table", wasm.NoStrip, wasm.Segment{
		Data: make([]byte, 4), Relocs: []wasm.Reloc{{
			Type: wasm.RelocMemoryAddrI32, Index: o.index("d", wasm.DataSymbol, void),
		}},
	})
	want := `undefined symbol f
	needed by function user0 in a.o
	needed by function user1 in a.o
	needed by function user2 in a.o
	and by 2 more
undefined symbol d
	needed by data table in a.o`
	if got := linkError[*UndefinedError](t, Config{}, o).Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	out := link(t, Config{AllowUndefined: true}, o)
	expectCount(t, out, `(import "env" "f"`, 1)
	expectCount(t, out, "unneeded", 0)
	if len(out.Warnings) != 1 || out.Warnings[0].Symbol != "d" {
		t.Errorf("the warnings are %v", out.Warnings)
	}
}

func TestErrors(t *testing.T) {
	data := func(name string, size uint32) *object {
		return newObject(name+".o").data(name, wasm.Exported, wasm.Segment{Size: size})
	}
	renamed := returns("g", wasm.Exported, 1)
	renamed.sym("g").ExportName = "f"
	withParam := newObject("c.o").fn("c", 0, takeI32)
	withParam.InitFuncs = []wasm.InitFunc{{}}
	var many []any
	for range maxSymbolsShown + 3 {
		many = append(many, returns("f", 0, 1))
	}
	for want, err := range map[string]error{
		"f: defined in f1.o and in f2.o": linkError[*DuplicateError](t, Config{}, returns("f", 0, 1),
			returns("f", 0, 2)),
		"and 2 more duplicate symbols":      linkError[*DuplicateError](t, Config{}, many...),
		"entry point _start is not defined": linkError[*MissingExportError](t, Config{Entry: "_start"}),
		"cannot export f":                   linkError[*MissingExportError](t, Config{Exports: []string{"f"}}),
		"is not a function":                 linkError[*SymbolError](t, Config{Entry: "f"}, data("f", 4)),
		"used as a function, but is data":   linkError[*SymbolError](t, Config{}, callsF(), data("f", 4)),
		"memory has that name":              linkError[*SymbolError](t, Config{}, data("memory", 4)),
		"not UTF-8":                         linkError[*SymbolError](t, Config{}, data("\xff", 4)),
		"two different exports": linkError[*SymbolError](t, Config{},
			returns("f", wasm.Exported, 1), renamed),
		"cannot have parameters":              linkError[*SymbolError](t, Config{}, withParam),
		"data b in b.o takes 3221225472":      linkError[*MemoryError](t, Config{}, data("a", 2<<30), data("b", 3<<30)),
		"limit is 65536; the stack takes 104": linkError[*MemoryError](t, Config{MaxMemory: 70000}),
		"memory too large":                    linkError[*MemoryError](t, Config{StackSize: 1<<64 - 1}),
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestForbiddenFeatures(t *testing.T) {
	simd := returns("f", 0, 1)
	simd.Features = feature.SIMD128 | feature.SignExt
	config := Config{Forbidden: feature.SIMD128}
	link(t, config, newObject("dead.o").fn("dead", 0, getI32, call("f", getI32)), library(t, simd))
	if err := linkError[error](t, config, callsF(), simd); !strings.HasSuffix(err.Error(), "turned off: simd128") {
		t.Error(err)
	}
}

func TestSignatureMismatch(t *testing.T) {
	right := newObject("right.o").fn("f", 0, unary, wasm.LocalGet, "\x00").test("address", funcAddr("f"))
	wrong := callsF().test("sameAddress", funcAddr("f")).test("indirect", 7, funcAddr("f"),
		typed(wasm.CallIndirect, unary), table0)
	addressOnly := newObject("vtable.o").test("unknown", funcAddr("f"))
	out := link(t, Config{}, right, wrong, addressOnly)
	want := "function test in main.o calls f as () -> i32, but it is (i32) -> i32 in right.o; the call will trap"
	if len(out.Warnings) != 1 || out.Warnings[0].String() != want {
		t.Errorf("the warnings are %v", out.Warnings)
	}
	m := start(t, out)
	m.expectTrap("test")
	m.expect("sameAddress", m.call("address"))
	m.expect("indirect", 7)
}

func TestImportsAndExports(t *testing.T) {
	// The first input only takes the address, and knows neither the signature nor the import's name.
	first := newObject("first.o").test("viaTable", funcAddr("f"), typed(wasm.CallIndirect, getI32), table0)
	o := callsF().fn("inner", wasm.Exported, getI32, 5)
	o.sym("f").ImportModule, o.sym("f").ImportName = "host", "answer"
	o.sym("inner").ExportName = "outer"
	config := Config{Exports: []string{"lazy", "outer", "lazy", "memory", "_initialize", wasm.FunctionTableName}}
	out := link(t, config, first, o, library(t, returns("lazy", wasm.Hidden, 6)))
	expectCount(t, out, `(export "__indirect_function_table" (table 0))`, 1)
	r := newRuntime(t)
	startIn(t, r, link(t, Config{}, returns("answer", wasm.Exported, 42)), "host")
	m := startIn(t, r, out, "")
	for name, want := range map[string]uint32{"test": 42, "viaTable": 42, "outer": 5, "lazy": 6} {
		m.expect(name, want)
	}
}

func TestTwoSteps(t *testing.T) {
	ir := &IR{Name: "a.ll", Sections: []string{"hooks"}, Symbols: []IRSymbol{
		{Name: "main"}, {Name: "helper"}, {Name: "memcpy"}, {Name: "soft", Flags: wasm.Weak},
		{Name: "inline", Flags: wasm.Weak, Comdat: "inline"},
		{Name: "puts", Flags: wasm.Undefined}, {Name: "optional", Flags: wasm.Undefined | wasm.Weak},
	}}
	crt := returns("inline", wasm.Weak, 1).inComdat("inline").fn("soft", 0, getI32, 1).fn("_start",
		0, getI32, call("begin", getI32))
	libc := library(t, newObject("begin.o").fn("begin", 0, getI32, call("main", getI32)), returns("puts", 0, 1),
		returns("memcpy", 0, 1), returns("optional", 0, 1),
		newObject("late.o").fn("__multi3", 0, getI32, call("memcpy", getI32)))
	l := linker(t, Config{Entry: "_start"}, crt, ir, libc)
	check(t, l.Resolve())
	getI32 := wasm.FuncType{Params: []wasm.ValType{}, Results: getI32.Results}
	for name, want := range map[string]Resolution{
		"main":          {Referenced: true},
		"helper":        {},
		"memcpy":        {InLibrary: true},
		"optional":      {InLibrary: true},
		"soft":          {Referenced: true, External: true, File: crt.Name, Type: getI32},
		"inline":        {Referenced: true, External: true, File: crt.Name, Type: getI32},
		"puts":          {Referenced: true, External: true, File: "lib.a(puts1.o)", Type: getI32},
		"__heap_base":   {External: true, File: linkerName, Kind: wasm.DataSymbol},
		"__start_hooks": {External: true, File: linkerName, Kind: wasm.DataSymbol},
		"__start_other": {},
	} {
		if got := l.Resolution(name); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
	generated := newObject("gen.o").fn("main", 0, getI32, call("__multi3", getI32)).fn("memcpy", 0, getI32, 9)
	start(t, must[*Output](t)(l.Link(&generated.Object))).expect("_start", 9)
}

// A member that comes late may need its own copy of a group that the optimizer removed from the IR.
func TestLateMemberKeepsItsComdat(t *testing.T) {
	ir := &IR{Symbols: []IRSymbol{{Name: "inline", Flags: wasm.Weak, Comdat: "inline"}}}
	late := returns("inline", wasm.Weak, 3).inComdat("inline").fn("f", 0, getI32, call("inline", getI32))
	l := linker(t, Config{}, ir, library(t, late))
	check(t, l.Resolve())
	start(t, must[*Output](t)(l.Link(&callsF().Object))).expect("test", 3)
}

// wordsReader takes a member "ir f g" for IR that defines f and needs g.
type wordsReader struct{}

func (wordsReader) Definitions(_ string, data []byte) ([]string, error) {
	if words := strings.Fields(string(data)); words[0] == "ir" {
		return words[1:2], nil
	}
	return nil, nil
}

func (wordsReader) Read(name string, data []byte) (*IR, error) {
	words := strings.Fields(string(data))
	return &IR{Name: name, Source: words[1],
		Symbols: []IRSymbol{{Name: words[1]}, {Name: words[2], Flags: wasm.Undefined}}}, nil
}

func TestIRMembers(t *testing.T) {
	data := archive(t, "ir f g", "notes", "ir late g", returns("g", 0, 4))
	lib := must[*Library](t)(NewLibrary("lib.a", data, wordsReader{}))
	compile := func(callee string) (*Output, error) {
		l := linker(t, Config{}, callsF(), lib)
		check(t, l.Resolve())
		if pulled := l.PulledIR(); len(pulled) != 1 || pulled[0].Source != "f" || !l.Resolution("g").External {
			t.Fatalf("pulled %v", pulled)
		}
		return l.Link(&newObject("gen.o").fn("f", 0, getI32, call(callee, getI32)).Object)
	}
	start(t, must[*Output](t)(compile("g"))).expect("test", 4)
	var late *LateIRError
	if _, err := compile("late"); !errors.As(err, &late) || late.Symbol != "late" {
		t.Errorf("got %v", err)
	}
}

func TestLinksShareInputs(t *testing.T) {
	build := func() *object { return callsF().withLog().ctor("c", 1, 1) }
	main, lib := build(), library(t, returns("f", 0, 1))
	modules := make([][]byte, 8)
	var wg sync.WaitGroup
	for i := range modules {
		wg.Go(func() {
			if out, err := linker(t, Config{Strip: true}, &main.Object, lib).Link(nil); err == nil {
				modules[i] = out.Module
			}
		})
	}
	wg.Wait()
	if modules[0] == nil || len(slices.CompactFunc(modules, bytes.Equal)) != 1 {
		t.Error("the links differ")
	}
	if !reflect.DeepEqual(main, build()) {
		t.Error("a link changed its input")
	}
}

// FuzzLink checks that no object that the reader accepts makes the linker panic.
func FuzzLink(f *testing.F) {
	o := callsF().withLog().ctor("c", 1, 1).inComdat("c").
		test("more", funcAddr("test"), typed(wasm.CallIndirect, getI32), table0, globalGet("__tls_base"),
			addr("__start_s")).
		data("s", wasm.Exported, wasm.Segment{Name: "s", Data: []byte{1}}).
		data("text", wasm.NoStrip, wasm.Segment{Name: ".rodata", Flags: wasm.SegmentStrings, Data: []byte("ab\x00")})
	for _, goal := range []Goal{AsItIs, Speed, Size} {
		f.Add(must[[]byte](f)(o.Encode()), true, uint8(goal))
	}
	f.Fuzz(func(t *testing.T, data []byte, flag bool, goal uint8) {
		obj, err := wasm.ReadObject("fuzz.o", data)
		if err != nil {
			return
		}
		config := Config{Strip: flag, ImportMemory: flag, AllowUndefined: true, Goal: Goal(goal) % (Size + 1)}
		out, err := linker(t, config, obj, returns("f", wasm.Weak, 1)).Link(nil)
		if fault := (*parallel.Fault)(nil); errors.As(err, &fault) {
			t.Fatal(err)
		}
		if err == nil && !wasm.IsWasm(out.Module) {
			t.Fatal("no module and no error")
		}
	})
}
