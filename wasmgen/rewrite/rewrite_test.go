package rewrite_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

var binary32 = wasm.FuncType{Params: []wasm.ValType{wasm.I32, wasm.I32}, Results: []wasm.ValType{wasm.I32}}

const (
	voidBlock, i32Block = "\x02\x40", "\x02\x7f"
	voidLoop            = "\x03\x40"
	voidIf, i32If       = "\x04\x40", "\x04\x7f"
	// vectorNoise stands for all that is not optimized.
	vectorNoise = "\x41\x00\xfd\x11\x1a"
)

func indexed(op wasm.Opcode, n int) string { return string(wasm.AppendUleb(op.Append(nil), uint64(n))) }

func get(n int) string  { return indexed(wasm.LocalGet, n) }
func set(n int) string  { return indexed(wasm.LocalSet, n) }
func tee(n int) string  { return indexed(wasm.LocalTee, n) }
func br(n int) string   { return indexed(wasm.Br, n) }
func brIf(n int) string { return indexed(wasm.BrIf, n) }

// withSquare adds an exported function, which is too long to be copied.
func withSquare(o *object) *object {
	return o.Func("square", wasm.Exported, unary, get(0), get(0), wasm.I32Mul)
}

// results returns what f gives for a few arguments. A trap counts as -1.
func results(t *testing.T, out *output) (list []int64) {
	t.Helper()
	f := start(t, out).ExportedFunction("f")
	for _, x := range []uint64{0, 1, 2, 7, 1<<32 - 4} {
		got, err := f.Call(t.Context(), x)
		if err != nil {
			list = append(list, -1)
		} else {
			list = append(list, int64(uint32(got[0])))
		}
	}
	return list
}

// expectRewrite checks that f behaves as it did, and how often text then occurs in the module.
func expectRewrite(t *testing.T, c config, text string, count int, inputs ...any) {
	t.Helper()
	out := build(t, c, inputs...)
	if got, want := results(t, out), results(t, build(t, asItIs, inputs...)); !slices.Equal(got, want) {
		t.Errorf("f gives %d, want %d", got, want)
	}
	expectCount(t, out, text, count)
}

func TestPeepholes(t *testing.T) {
	const add, eq, eqz, drop, end = wasm.I32Add, wasm.I32Eq, wasm.I32Eqz, wasm.Drop, wasm.End
	cell, square := addr("cell"), call("square", unary)
	for name, c := range map[string]struct {
		text  string
		count int
		code  []any
	}{
		"tee":                  {"local.tee", 1, []any{get(0), set(1), get(1), get(1), add}},
		"tee of another local": {"local.tee", 0, []any{get(0), set(1), get(0), get(1), add}},
		"only read":            {"(local", 0, []any{get(0), set(1), get(1)}},
		"pure drop":            {"drop", 0, []any{get(0), 3, wasm.I32Shl, drop, 1}},
		"drop that may trap":   {"i32.div_u", 1, []any{3, get(0), wasm.I32DivU, drop, 1}},
		"equals zero":          {"i32.eqz", 1, []any{get(0), 0, eq}},
		"equals one":           {"i32.eqz", 0, []any{get(0), 1, eq}},
		"equals an address":    {"i32.eqz", 0, []any{get(0), cell, eq}},
		"opposite":             {"i32.ge_u", 1, []any{get(0), 2, wasm.I32LtU, eqz}},
		"floats have none": {
			"i32.eqz", 1, []any{get(0), wasm.F32ReinterpretI32, get(0), wasm.F32ReinterpretI32, wasm.F32Le, eqz},
		},
		"two additions":        {"i32.add", 1, []any{get(0), 3, add, 4, add}},
		"adding an address":    {"i32.add", 2, []any{get(0), cell, add, 4, add}},
		"constant branch":      {"i32.const 5", 0, []any{6, 1, brIf(0), drop, 5}},
		"offset":               {"offset=4", 1, []any{cell, 4, add, load}},
		"offset of a store":    {"offset=4", 1, []any{cell, 4, add, get(0), store, cell, "\x28\x02\x03"}},
		"stored sum":           {"offset=4", 0, []any{cell, get(0), 4, add, store, cell, load}},
		"offset that may wrap": {"i32.add", 1, []any{get(0), 4, add, "\x28\x02\x80\x08"}},
		"sum that branches":    {"i32.add", 1, []any{cell, 4, add, get(0), brIf(0), load}},
		"if":                   {"block", 0, []any{voidBlock, get(0), brIf(0), 9, set(0), end, get(0)}},
		"if over a value":      {"block", 1, []any{voidBlock, 9, get(0), brIf(0), set(0), end, get(0)}},
		"if after a branch": {"block", 1, []any{
			voidBlock, get(0), voidIf, get(0), 1, eq, brIf(1), end, get(0), brIf(0), 9, set(0), end, get(0),
		}},
		"else": {"if $L1 (result i32)", 1, []any{
			voidBlock, voidBlock, get(0), brIf(0), 8, set(1), br(1), end, 9, set(1), end, get(1),
		}},
		"else of two locals": {
			"if $L1 (result i32)", 0, []any{get(0), voidIf, 8, set(1), wasm.Else, 9, set(0), end, get(0), get(1), add},
		},
		"else after a branch": {"else", 0, []any{
			voidBlock, voidBlock, get(0), 1, eq, brIf(1), get(0), brIf(0), 8, set(1), br(1), end,
			9, set(1), end, get(1),
		}},
		"else over a value": {
			"else", 0, []any{voidBlock, 7, get(0), voidIf, 8, set(1), br(1), end, set(1), end, get(1)},
		},
		"last return":          {"return", 0, []any{get(0), wasm.Return}},
		"return over a value":  {"return", 1, []any{get(0), square, get(0), wasm.Return}},
		"unknown instructions": {"i32.eqz", 0, []any{vectorNoise, get(0), 0, eq}},
	} {
		t.Run(name, func(t *testing.T) {
			o := withSquare(newObject("a.o").Data("cell", 0, wasm.Segment{Data: []byte("abcdefgh")}))
			expectRewrite(t, small, c.text, c.count,
				o.Func("f", wasm.Exported, unary, append([]any{locals(1)}, c.code...)...))
		})
	}
}

func TestForwarders(t *testing.T) {
	lib := archived{withSquare(newObject("lib.o")).
		Func("inner", 0, unary, get(0), call("square", unary)).
		Func("outer", 0, unary, get(0), call("inner", unary)).
		Func("sized", 0, binary32, get(0), call("outer", unary)).
		Func("second", 0, binary32, get(1), call("square", unary)).
		Func("minus", wasm.Exported, binary32, get(0), get(1), wasm.I32Sub, vectorNoise).
		Func("swapped", 0, binary32, get(1), get(0), call("minus", binary32)).
		Func("less5", 0, unary, get(0), 5, call("minus", binary32)).
		Func("ping", 0, unary, get(0), call("pong", unary)).
		Func("pong", 0, unary, get(0), call("ping", unary))}
	for name, c := range map[string]struct {
		text  string
		count int
		code  []any
	}{
		"chain":           {"$outer", 0, []any{vectorNoise, get(0), call("outer", unary)}},
		"fewer arguments": {"call $square", 1, []any{get(0), 16, call("sized", binary32)}},
		"effects stay":    {"i32.div_u", 1, []any{3, 1, get(0), wasm.I32DivU, call("sized", binary32)}},
		"constant":        {"$less5", 0, []any{get(0), call("less5", unary)}},
		"not the first":   {"call $second", 1, []any{1, get(0), call("second", binary32)}},
		"another order":   {"call $swapped", 1, []any{1, get(0), call("swapped", binary32)}},
		"cycle": {
			"(func $p", 1, []any{get(0), 3, wasm.I32Eq, voidIf, 0, call("ping", unary), wasm.Drop, wasm.End, 1},
		},
		"addresses": {
			"(func $inner", 1, []any{funcAddr("inner"), call("inner", unary), funcAddr("square"), wasm.I32Sub},
		},
		"reference": {
			"ref.func $inner", 1, []any{
				at(wasm.RefFunc, wasm.RelocFuncIndexLEB, "inner", wasm.FuncSymbol, unary), wasm.RefIsNull,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := newObject("a.o")
			o.Index("inner", wasm.FuncSymbol, unary)
			expectRewrite(t, fastWithNames, c.text, c.count, o.Func("f", wasm.Exported, unary, c.code...), lib)
		})
	}
	t.Run("a program's own keep their frames", func(t *testing.T) {
		o := withSquare(newObject("a.o")).Func("g", 0, unary, get(0), call("square", unary)).Func("f",
			wasm.Exported, unary, get(0), call("g", unary))
		expectRewrite(t, fastWithNames, "call $g", 1, o)
		expectRewrite(t, fast, "call ", 1, o)
	})
}

func TestTwins(t *testing.T) {
	twins := func(second int, code ...any) *object {
		return newObject("a.o").
			Func("g1", 0, unary, get(0), 3, wasm.I32Mul, vectorNoise).
			Func("g2", 0, unary, get(0), second, wasm.I32Mul, vectorNoise).
			Func("h1", 0, unary, get(0), call("g1", unary), vectorNoise).
			Func("h2", 0, unary, get(0), call("g2", unary), vectorNoise).
			Func("f", wasm.Exported, unary, append([]any{get(0), call("h1", unary), call("h2", unary)}, code...)...)
	}
	expectRewrite(t, fast, "i32x4.splat", 2, twins(3))
	expectRewrite(t, fast, "i32x4.splat", 4, twins(5))
	expectRewrite(t, fastWithNames, "i32x4.splat", 4, twins(3))
	expectRewrite(t, fast, "i32x4.splat", 2, twins(3, funcAddr("h1"), funcAddr("h2"), wasm.I32Eq, wasm.I32Add))
}

func TestInlining(t *testing.T) {
	const add, end = wasm.I32Add, wasm.End
	g := call("g", unary)
	var (
		once   = []any{get(0), g, 1, add}
		twice  = []any{get(0), g, g}
		inLoop = []any{
			locals(1), voidLoop, get(0), g, set(0), get(1), 1, add, tee(1), 3, wasm.I32LtU, brIf(0), end, get(0),
		}
		cube      = []any{locals(1), get(0), get(0), wasm.I32Mul, tee(1), get(1), wasm.I32Mul, 77, add}
		needsZero = []any{locals(1), get(0), 1, wasm.I32And, voidIf, 5, set(1), end, get(1), get(0), add}
		skipsSet  = []any{locals(1), i32Block, 1, get(0), 1, wasm.I32And, brIf(0), 5, set(1), end, get(1), add}
		setsFirst = []any{
			locals(1), get(0), voidIf, 5, set(1), wasm.Else, 6, set(1), 2, set(0), end, get(1), get(0), add,
		}
		countsUp = []any{voidLoop, get(0), 1, add, tee(0), 3, wasm.I32And, brIf(0), end, get(0)}
	)
	for name, c := range map[string]struct {
		config         config
		flags          wasm.SymbolFlags
		caller, callee []any
		calls          int
	}{
		"one call":            {small, 0, once, cube, 0},
		"with names":          {smallWithNames, 0, once, cube, 1},
		"without a goal":      {config{Strip: true}, 0, once, cube, 1},
		"two calls":           {small, 0, twice, cube, 2},
		"exported":            {small, wasm.Exported, once, cube, 1},
		"address taken":       {small, 0, []any{funcAddr("g"), g}, cube, 1},
		"tiny":                {small, wasm.Exported, twice, []any{get(0), wasm.I32Clz}, 0},
		"return":              {small, 0, once, []any{get(0), voidIf, 4, wasm.Return, end, 9}, 0},
		"sets its parameter":  {small, 0, []any{get(0), g, get(0), add}, countsUp, 0},
		"zero outside a loop": {small, 0, once, needsZero, 0},
		"zero in a loop":      {small, 0, inLoop, needsZero, 1},
		"zero after a branch": {small, 0, inLoop, skipsSet, 1},
		"no zero in a loop":   {small, 0, inLoop, setsFirst, 0},
		"a loop, for speed":   {fast, 0, once, countsUp, 1},
		"no loop, for speed":  {fast, 0, once, cube, 0},
		"recursion":           {small, 0, once, []any{get(0), 1, wasm.I32And, i32If, 0, g, wasm.Else, 3, end}, 2},
		"tail call": {
			small, 0, once, []any{
				get(0), 1, add, at(wasm.ReturnCall, wasm.RelocFuncIndexLEB, "square", wasm.FuncSymbol, unary),
			}, 2,
		},
		"try_table":          {small, 0, once, []any{"\x1f\x7f\x00", get(0), end}, 1},
		"caller has vectors": {small, 0, append([]any{vectorNoise}, once...), cube, 1},
		"too many locals":    {small, 0, append([]any{locals(127)}, once...), cube, 1},
	} {
		t.Run(name, func(t *testing.T) {
			caller := newObject("f.o")
			caller.Index("g", wasm.FuncSymbol, unary)
			caller.Func("f", wasm.Exported, unary, c.caller...)
			expectRewrite(t, c.config, "call ", c.calls, caller,
				withSquare(newObject("g.o")).Func("g", c.flags, unary, c.callee...))
		})
	}
}

func TestGeneratedCodeIsOnlyInlinedInto(t *testing.T) {
	own := newObject("ir").Func("own", 0, unary, get(0), 0, wasm.I32Eq).
		Func("f", wasm.Exported, unary, get(0), call("own", unary), call("g", unary))
	out := build(t, small, newObject("g.o").Func("g", 0, unary, get(0), wasm.I32Clz), generated{own})
	if got, want := results(t, out), []int64{31, 32, 32, 32, 32}; !slices.Equal(got, want) {
		t.Errorf("f gives %d, want %d", got, want)
	}
	expectCount(t, out, "call ", 1)
	expectCount(t, out, "i32.eqz", 0)
}

func TestCallersOfImportsStayWhole(t *testing.T) {
	o := newObject("a.o").Func("tiny", 0, unary, get(0), wasm.I32Clz).
		Func("forwarder", 0, unary, get(0), call("host", unary)).
		Func("driver", 0, unary, get(0), call("tiny", unary), call("host", unary)).
		Func("f", wasm.Exported, unary, get(0), call("forwarder", unary), call("driver", unary), call("tiny", unary))
	c := small
	c.AllowUndefined = true
	expectCount(t, build(t, c, o), "call ", 5) // only f's call of tiny goes
}

// Each function calls the one before twice, and all of them come to nothing.
func TestInliningAnEmptyTree(t *testing.T) {
	const depth = 64
	o := newObject("a.o").Func("g0", 0, void)
	for n := range depth {
		half := call(fmt.Sprint("g", n), void)
		o.Func(fmt.Sprint("g", n+1), 0, void, half, half)
	}
	o.Func("f", wasm.Exported, unary, voidBlock, get(0), brIf(0), call(fmt.Sprint("g", depth), void),
		9, set(0), wasm.End, get(0))
	out := build(t, small, o)
	expectCount(t, out, "call ", 0)
	if got, want := results(t, out), []int64{9, 1, 2, 7, 1<<32 - 4}; !slices.Equal(got, want) {
		t.Errorf("f gives %d, want %d", got, want)
	}
}

func TestLinesFollowTheirCode(t *testing.T) {
	withLines := func(o *object, file string, lines ...dwarf.Line) *object {
		o.Debug = &dwarf.Info{}
		o.Debug.Files, o.Debug.Funcs = []dwarf.SourceFile{{Name: file}}, [][]dwarf.Line{lines}
		return o
	}
	caller := newObject("f.o").Func("f", wasm.Exported, unary, get(0), 0, wasm.I32Eq, call("g", unary), wasm.I32Popcnt)
	callee := newObject("g.o").Func("g", 0, unary, get(0), wasm.I32Clz, wasm.I32Ctz)
	inputs := []any{
		withLines(caller, "f.c", dwarf.Line{Line: 1}, dwarf.Line{Offset: 6, Line: 2}, dwarf.Line{Offset: 12, Line: 3}),
		withLines(callee, "g.c", dwarf.Line{Line: 10}, dwarf.Line{Offset: 4, Line: 11}),
	}
	debug := small
	debug.Debug = true
	out := build(t, debug, inputs...)
	if !bytes.Equal(out.Module, build(t, small, inputs...).Module) {
		t.Error("asking for lines changes the module")
	}
	var got []string
	for _, f := range out.Debug.Funcs {
		for _, l := range f.Lines {
			op := wasm.Opcode(out.Module[out.Debug.CodeOffset+f.Address+max(l.Offset, 1)])
			got = append(got, fmt.Sprintf("%v %s:%d", op, out.Debug.Files[l.File].Name, l.Line))
		}
	}
	if want := []string{"local.get f.c:1", "i32.clz g.c:10", "i32.ctz g.c:11",
		"i32.popcnt f.c:3"}; !slices.Equal(got, want) {
		t.Errorf("the lines are %q, want %q", got, want)
	}
}

func TestDamagedBodiesDoNotPanic(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		inputs := randomProgram(r, r.IntN(2) == 0)
		for _, in := range inputs {
			for _, f := range in.(*object).Funcs {
				f.Body[r.IntN(len(f.Body))] = byte(r.IntN(0x48))
			}
		}
		if out := build(t, small, inputs...); !bytes.HasPrefix(out.Module, []byte(wasm.Header)) {
			t.Fatal("there is no module")
		}
	}
}

func TestMisplacedElseIsNotRewritten(t *testing.T) {
	for _, code := range [][]any{{voidBlock, wasm.Else, wasm.End}, {1, voidIf, wasm.Else, wasm.Else, wasm.End}} {
		o := newObject("a.o").Func("g", 0, void, code...).Test("f", call("g", void), 1)
		if !bytes.Equal(build(t, small, o).Module, build(t, config{Strip: true}, o).Module) {
			t.Errorf("%q is rewritten", code)
		}
	}
}
