package link_test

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
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// returns is an object whose one function returns n.
func returns(name string, flags wasm.SymbolFlags, n int) *object {
	return newObject(fmt.Sprintf("%s%d.o", name, n)).Func(name, flags, getI32, n)
}

func callsF() *object { return newObject("main.o").Test("test", call("f", getI32)) }

func TestWhichDefinitionWins(t *testing.T) {
	for name, inputs := range map[string][]any{
		"strong over weak": {returns("f", wasm.Weak, 2), returns("f", 0, 1), returns("f", wasm.Weak, 3)},
		"first weak":       {returns("f", wasm.Weak, 1), returns("f", wasm.Weak, 2)},
		"not a local":      {returns("f", wasm.Local, 2), returns("f", 0, 1)},
		"first comdat":     {returns("f", wasm.Weak, 1).InComdat(), returns("f", 0, 2).InComdat()},
		"weak over lazy":   {library(t, returns("f", 0, 2)), returns("f", wasm.Weak, 1)},
		"first library":    {library(t, returns("f", wasm.Weak, 1)), library(t, returns("f", 0, 2))},
		"first member":     {library(t, "notes", returns("f", 0, 1), returns("f", 0, 2))},
		"an earlier library too": {
			library(t, returns("g", 0, 1)), library(t, newObject("f.o").Func("f", 0, getI32, call("g", getI32))),
		},
	} {
		t.Run(name, func(t *testing.T) { start(t, linked(t, link.Config{}, append(inputs, callsF())...)).expect("test", 1) })
	}
}

func TestBuiltInLibraryYields(t *testing.T) {
	both := newObject("both.o").Func("f", 0, getI32, 2).Func("g", 0, getI32, call("f", getI32))
	main := newObject("main.o").Test("test", call("g", getI32)).Test("direct", call("f", getI32))
	for want, input := range map[uint32]any{
		2: nil, 3: returns("f", 0, 3), 4: returns("f", wasm.Weak, 4), 5: library(t, returns("f", 0, 5)),
	} {
		start(t, linked(t, link.Config{}, main, input, builtIn(archive(t, both)))).expect("test", want)
	}
}

func TestWeakUndefined(t *testing.T) {
	o := callsF().Test("fn", funcAddr("f")).Test("data", addr("d"))
	o.Symbol("f").Flags |= wasm.Weak
	o.Symbol("d").Flags |= wasm.Weak
	m := start(t, linked(t, link.Config{AllowUndefined: true}, o, library(t, returns("f", 0, 1))))
	m.expect("fn", 0)
	m.expect("data", 0)
	m.expectTrap("test")
}

func TestUndefined(t *testing.T) {
	o := newObject("a.o").Func("dead", 0, getI32, call("unneeded", getI32))
	for i := range 5 {
		o.Test(fmt.Sprint("user", i), call("f", getI32), call("f", getI32), wasm.Drop)
	}
	o.Data("table", wasm.NoStrip, wasm.Segment{
		Data: make([]byte, 4), Relocs: []wasm.Reloc{{
			Type: wasm.RelocMemoryAddrI32, Index: o.Index("d", wasm.DataSymbol, void),
		}},
	})
	want := `undefined symbol f
	needed by function user0 in a.o
	needed by function user1 in a.o
	needed by function user2 in a.o
	and by 2 more
undefined symbol d
	needed by data table in a.o`
	undefined := linkError[*link.UndefinedError](t, link.Config{}, o).Symbols
	if got := fmt.Sprintf("%v\n%v", undefined[0], undefined[1]); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	out := linked(t, link.Config{AllowUndefined: true}, o)
	expectCount(t, out, `(import "env" "f"`, 1)
	expectCount(t, out, "unneeded", 0)
	if len(out.Warnings) != 1 || out.Warnings[0].Symbol != "d" {
		t.Errorf("the warnings are %v", out.Warnings)
	}
}

func TestErrors(t *testing.T) {
	data := func(name string, size uint32) *object {
		return newObject(name+".o").Data(name, wasm.Exported, wasm.Segment{Size: size})
	}
	renamed := returns("g", wasm.Exported, 1)
	renamed.Symbol("g").ExportName = "f"
	withParam := newObject("c.o").Func("c", 0, takeI32)
	withParam.InitFuncs = []wasm.InitFunc{{}}
	var many []any
	for range 23 {
		many = append(many, returns("f", 0, 1))
	}
	for want, err := range map[string]error{
		"f: defined in f1.o and in f2.o": linkError[error](t, link.Config{}, returns("f", 0, 1),
			returns("f", 0, 2)),
		"and 2 more duplicate symbols":      linkError[error](t, link.Config{}, many...),
		"entry point _start is not defined": linkError[*link.MissingExportError](t, link.Config{Entry: "_start"}),
		"cannot export f":                   linkError[*link.MissingExportError](t, link.Config{Exports: []string{"f"}}),
		"is not a function":                 linkError[*link.SymbolError](t, link.Config{Entry: "f"}, data("f", 4)),
		"used as a function, but is data":   linkError[*link.SymbolError](t, link.Config{}, callsF(), data("f", 4)),
		"memory has that name":              linkError[*link.SymbolError](t, link.Config{}, data("memory", 4)),
		"not UTF-8":                         linkError[*link.SymbolError](t, link.Config{}, data("\xff", 4)),
		"two different exports": linkError[*link.SymbolError](t, link.Config{},
			returns("f", wasm.Exported, 1), renamed),
		"cannot have parameters":              linkError[*link.SymbolError](t, link.Config{}, withParam),
		"data b in b.o takes 3221225472":      linkError[*link.MemoryError](t, link.Config{}, data("a", 2<<30), data("b", 3<<30)),
		"limit is 65536; the stack takes 104": linkError[*link.MemoryError](t, link.Config{MaxMemory: 70000}),
		"memory too large":                    linkError[*link.MemoryError](t, link.Config{StackSize: 1<<64 - 1}),
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestForbiddenFeatures(t *testing.T) {
	simd := returns("f", 0, 1)
	simd.Features = feature.SIMD128 | feature.SignExt
	config := link.Config{Forbidden: feature.SIMD128}
	linked(t, config, newObject("dead.o").Func("dead", 0, getI32, call("f", getI32)), library(t, simd))
	if err := linkError[error](t, config, callsF(), simd); !strings.HasSuffix(err.Error(), "turned off: simd128") {
		t.Error(err)
	}
}

func TestSignatureMismatch(t *testing.T) {
	right := newObject("right.o").Func("f", 0, unary, wasm.LocalGet, "\x00").Test("address", funcAddr("f"))
	wrong := callsF().Test("sameAddress", funcAddr("f")).Test("indirect", 7, funcAddr("f"),
		typed(wasm.CallIndirect, unary), table0)
	addressOnly := newObject("vtable.o").Test("unknown", funcAddr("f"))
	out := linked(t, link.Config{}, right, wrong, addressOnly)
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
	first := newObject("first.o").Test("viaTable", funcAddr("f"), typed(wasm.CallIndirect, getI32), table0)
	o := callsF().Func("inner", wasm.Exported, getI32, 5)
	o.Symbol("f").ImportModule, o.Symbol("f").ImportName = "host", "answer"
	o.Symbol("inner").ExportName = "outer"
	config := link.Config{Exports: []string{"lazy", "outer", "lazy", "memory", "_initialize", wasm.FunctionTableName}}
	out := linked(t, config, first, o, library(t, returns("lazy", wasm.Hidden, 6)))
	expectCount(t, out, `(export "__indirect_function_table" (table 0))`, 1)
	r := newRuntime(t)
	startIn(t, r, linked(t, link.Config{}, returns("answer", wasm.Exported, 42)), "host")
	m := startIn(t, r, out, "")
	for name, want := range map[string]uint32{"test": 42, "viaTable": 42, "outer": 5, "lazy": 6} {
		m.expect(name, want)
	}
}

func TestLinksShareInputs(t *testing.T) {
	build := func() *object { return callsF().WithLog().Ctor("c", 1, 1) }
	main, lib := build(), library(t, returns("f", 0, 1))
	modules := make([][]byte, 8)
	var wg sync.WaitGroup
	for i := range modules {
		wg.Go(func() {
			if out, err := tryLink(t, link.Config{Strip: true}, &main.Object, lib); err == nil {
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
	o := callsF().WithLog().Ctor("c", 1, 1).InComdat().
		Test("more", funcAddr("test"), typed(wasm.CallIndirect, getI32), table0, globalGet("__tls_base"),
			addr("__start_s")).
		Data("s", wasm.Exported, wasm.Segment{Name: "s", Data: []byte{1}}).
		Data("text", wasm.NoStrip, wasm.Segment{Name: ".rodata", Flags: wasm.SegmentStrings, Data: []byte("ab\x00")})
	for _, goal := range []link.Goal{link.AsItIs, link.Speed, link.Size} {
		f.Add(must[[]byte](f)(o.Encode()), true, uint8(goal))
	}
	f.Fuzz(func(t *testing.T, data []byte, flag bool, goal uint8) {
		obj, err := wasm.ReadObject("fuzz.o", data)
		if err != nil {
			return
		}
		config := link.Config{Strip: flag, ImportMemory: flag, AllowUndefined: true, Goal: link.Goal(goal) % (link.Size + 1)}
		out, err := tryLink(t, config, obj, returns("f", wasm.Weak, 1))
		if fault := (*parallel.Fault)(nil); errors.As(err, &fault) {
			t.Fatal(err)
		}
		if err == nil && !wasm.IsWasm(out.Module) {
			t.Fatal("no module and no error")
		}
	})
}
