package rewrite_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// withRisk defines risky, which throws for an odd argument and otherwise returns it.
func withRisk() *object {
	return newObject("a.o").WithTag().Func("risky", 0, unary, get(0), 1, wasm.I32And, voidIf, throw, wasm.End, get(0))
}

// catching defines an f that returns what code leaves, or 99 if that throws.
func catching(o *object, code ...any) *object {
	return o.Func("f", wasm.Exported, unary, voidBlock, catchTo(0), code, wasm.Return, wasm.End, wasm.End, 99)
}

func TestOnlyCallsThatMayThrowAreTested(t *testing.T) {
	risky, g := call("risky", unary), call("g", unary)
	wide := wasm.FuncType{Params: unary.Params, Results: []wasm.ValType{wasm.V128, wasm.I64, wasm.F64, wasm.I32}}
	for name, c := range map[string]struct {
		tests  int
		object *object
	}{
		"direct":    {1, catching(withSquare(withRisk()), 0, call("square", unary), get(0), risky, wasm.I32Add)},
		"passed on": {2, catching(withRisk().Func("g", 0, unary, get(0), risky, 0, wasm.I32Add), get(0), g)},
		"last call": {1, catching(withRisk().Func("g", 0, unary, get(0), risky), get(0), g)},
		"tail call leaves its handler": {1, catching(withRisk().
			Func("g", 0, unary, voidBlock, catchTo(0), get(0), jump("risky", unary), wasm.End, wasm.End, 5),
			get(0), g)},
		"other results": {2, catching(withRisk().Func("g", 0, wide,
			1, wasm.I32x4Splat, 1, wasm.I64ExtendI32S, 1, wasm.F64ConvertI32S, get(0), risky, wasm.Nop),
			get(0), call("g", wide), set(0), wasm.Drop, wasm.Drop, wasm.Drop, get(0))},
		"indirect": {1, catching(withRisk().Func("idle", 0, void), funcAddr("idle"), typed(wasm.CallIndirect, void), table0,
			get(0), funcAddr("risky"), typed(wasm.CallIndirect, unary), table0)},
		"handler is a loop": {1, withRisk().Func("f", wasm.Exported, unary, locals(1),
			voidLoop, get(1), voidIf, 99, wasm.Return, wasm.End, 1, set(1),
			catchTo(0), get(0), risky, set(0), wasm.End, wasm.End, get(0))},
	} {
		t.Run(name, func(t *testing.T) {
			out := build(t, config{Forbidden: feature.ExceptionHandling}, c.object)
			if got, want := results(t, out), []int64{0, 99, 2, 99, 1<<32 - 4}; !slices.Equal(got, want) {
				t.Errorf("f gives %d, want %d", got, want)
			}
			expectCount(t, out, "global.get", c.tests)
			expectCount(t, out, "(tag", 0)
		})
	}
}

func TestExceptionLeavingAnExportTraps(t *testing.T) {
	out := build(t, asItIs, withRisk().Func("f", wasm.Exported, unary, get(0), call("risky", unary)))
	if got, want := results(t, out), []int64{0, -1, 2, -1, 1<<32 - 4}; !slices.Equal(got, want) {
		t.Errorf("f gives %d, want %d", got, want)
	}
}

func TestWhatKeepsExceptionsNative(t *testing.T) {
	const relaxedSwizzle = "\xfd\x80\x02"
	risky := []any{get(0), call("risky", unary)}
	foreign := func(code ...any) *object {
		o := newObject("foreign.o").Func("g", 0, unary, code)
		o.Features = feature.ExceptionHandling
		return o
	}
	caller := func() *object { return catching(withRisk(), get(0), call("g", unary)) }
	otherTag := foreign(get(0), voidIf, at(wasm.Throw, wasm.RelocTagIndexLEB, "other", wasm.TagSymbol, void), wasm.End, risky)
	otherTag.Define("other", wasm.TagSymbol, 0, 0)
	otherTag.Tags = []wasm.Tag{{Type: otherTag.Type(wasm.FuncType{Params: unary.Params})}}
	for name, c := range map[string]struct {
		blamed  string
		exports []string
		inputs  []any
	}{
		"catch_all":   {"foreign.o", nil, []any{caller(), foreign(voidBlock, "\x1f\x40\x01\x02\x00", risky, wasm.Return, wasm.End, wasm.End, 1)}},
		"another tag": {"foreign.o", nil, []any{caller(), otherTag}},
		"unknown instruction": {"does not know", nil, []any{
			caller(), newObject("b.o").Func("g", 0, unary, risky, wasm.Return, relaxedSwizzle, wasm.Unreachable),
		}},
		"exported table": {"exported table", []string{wasm.FunctionTableName}, []any{
			catching(withRisk(), funcAddr("risky"), call("risky", unary)),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			out := build(t, config{Exports: c.exports}, c.inputs...)
			if !strings.Contains(string(out.Module), "exception-handling") {
				t.Error("the module does not ask for exception handling")
			}
			_, err := tryBuild(t, config{Exports: c.exports, Forbidden: feature.ExceptionHandling}, c.inputs...)
			if err == nil || !strings.Contains(err.Error(), c.blamed) {
				t.Errorf("without the feature: %v", err)
			}
		})
	}
}
