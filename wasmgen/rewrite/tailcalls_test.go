package rewrite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// conversions takes an i32 to each type and back.
var conversions = map[wasm.ValType][2]any{
	wasm.I32:  {"", ""},
	wasm.I64:  {wasm.I64ExtendI32U, wasm.I32WrapI64},
	wasm.F32:  {wasm.F32ConvertI32U, wasm.I32TruncF32U},
	wasm.F64:  {wasm.F64ConvertI32U, wasm.I32TruncF64U},
	wasm.V128: {wasm.I32x4Splat, []any{wasm.I32x4ExtractLane, "\x03"}},
}

// relay returns an object whose f(n) passes 1, 2, 3... through n direct and n indirect tail calls.
// The last callee makes no tail call, and returns a hash of its arguments.
func relay(params []wasm.ValType) *object {
	sig := wasm.FuncType{Params: append([]wasm.ValType{wasm.I32}, params...), Results: unary.Results}
	var numbers, forward, hash []any
	for n, t := range params {
		numbers, forward = append(numbers, n+1, conversions[t][0]), append(forward, get(n+1))
		hash = append(hash, 31, wasm.I32Mul, get(n+1), conversions[t][1], wasm.I32Add)
	}
	address := func(name string) site {
		return at(wasm.I32Const, wasm.RelocTableIndexSLEB, name, wasm.FuncSymbol, sig)
	}
	indirect := []any{typed(wasm.ReturnCallIndirect, sig), table0}
	return newObject("a.o").Func("end", 0, sig, 0, hash).
		Func("ping", wasm.Exported, sig, get(0), 1, wasm.I32Sub, forward, jump("pong", sig)).
		Func("pong", 0, sig, get(0), forward, address("ping"), address("end"), get(0), wasm.Select, indirect).
		Func("f", wasm.Exported, unary, get(0), numbers, address("pong"), indirect)
}

func TestTailCallsTakeNoStack(t *testing.T) {
	const turns = 1 << 20 // more than wazero's stack holds
	r := rand.New(rand.NewPCG(5, 6))
	lists := [][]wasm.ValType{slices.Repeat([]wasm.ValType{wasm.F64}, 9)}
	for count := 4; count < 9; count++ {
		lists = append(lists, slices.Repeat(unary.Params, count))
	}
	for range 6 {
		list := make([]wasm.ValType, 10+r.IntN(30))
		for i := range list {
			list[i] = wasm.V128 + wasm.ValType(r.IntN(len(conversions)))
		}
		lists = append(lists, list)
	}
	for _, params := range lists {
		t.Run(fmt.Sprint(len(params)), func(t *testing.T) {
			want := uint32(0)
			for n := range uint32(len(params)) {
				want = want*31 + n + 1
			}
			for _, c := range []config{asItIs, small} {
				if got := startCompiled(t, build(t, c, relay(params))).call("f", turns); got != want {
					t.Errorf("with goal %d, f gives %d, want %d", c.Goal, got, want)
				}
			}
		})
	}
}

func TestNarrowTailCallsStay(t *testing.T) {
	out := build(t, asItIs, relay(slices.Concat(slices.Repeat(unary.Params, 5), slices.Repeat([]wasm.ValType{wasm.F32}, 8))))
	expectCount(t, out, "return_call_indirect", 2)
	expectCount(t, out, "global", 0)
}

func TestSplitFunctionsKeepTheirType(t *testing.T) {
	m := startCompiled(t, build(t, small, relay(slices.Repeat(unary.Params, 7))))
	if got := m.call("ping", 3, 0, 0, 0, 0, 0, 1, 2); got != 33 {
		t.Errorf("ping gives %d, want 33", got)
	}
}
