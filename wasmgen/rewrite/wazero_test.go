package rewrite_test

import (
	"slices"
	"testing"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Each f(2) is 1.
func TestComparisonsOfZeroAndAnd(t *testing.T) {
	const and, less, eqz, end = wasm.I32And, wasm.I32LtS, wasm.I32Eqz, wasm.End
	for name, code := range map[string][]any{
		"as it came":          {0, get(0), 6, and, less},
		"beside vectors":      {vectorNoise, 0, get(0), 6, and, less},
		"through locals":      {get(0), 6, and, set(0), get(1), get(0), less},
		"through shifts":      {0, 0, wasm.I32Shl, get(0), 6, and, 32, wasm.I32ShrU, less},
		"64 bits":             {"\x42\x00", get(0), wasm.I64ExtendI32U, "\x42\x06", wasm.I64And, wasm.I64LtS},
		"unsigned, for arm64": {get(0), 6, and, 0, wasm.I32GtU},
		"inlined comparison":  {0, get(0), 6, and, call("less", binary32)},
		"call that goes":      {0, get(0), 6, and, call("nothing", void), less},
		"inverted comparison": {0, get(0), 6, and, wasm.I32GeS, eqz},
		"block that goes":     {0, i32Block, get(0), 6, and, end, less},
		"null address":        {addr("absent"), get(0), 6, and, call("less", binary32)},
	} {
		t.Run(name, func(t *testing.T) {
			o := newObject("a.o").Func("nothing", 0, void).Func("less", 0, binary32, get(0), get(1), less)
			o.Symbols[o.Index("absent", wasm.DataSymbol, void)].Flags |= wasm.Weak
			o.Func("f", wasm.Exported, unary, locals(1), code, i32If, 1, wasm.Else, 2, end)
			for _, c := range []config{asItIs, small} {
				if got := startCompiled(t, build(t, c, o)).call("f", 2); got != 1 {
					t.Errorf("with goal %d, f gives %d, want 1", c.Goal, got)
				}
			}
		})
	}
}

func TestOnlyDoubtfulComparisonsAreGuarded(t *testing.T) {
	masked := []any{get(0), 6, wasm.I32And}
	for name, c := range map[string]struct {
		guards int
		code   []any
	}{
		"unsigned":            {1, []any{masked, 0, wasm.I32GtU}},
		"signed":              {0, []any{masked, 0, wasm.I32GtS}},
		"another constant":    {0, []any{1, masked, wasm.I32LtU}},
		"equality":            {0, []any{0, masked, wasm.I32Eq}},
		"a real shift":        {0, []any{0, masked, 1, wasm.I32Shl, wasm.I32LtS}},
		"a branch in between": {0, []any{0, masked, 0, voidIf, wasm.End, wasm.I32LtS}},
	} {
		t.Run(name, func(t *testing.T) {
			expectCount(t, build(t, asItIs, newObject("a.o").Func("f", wasm.Exported, unary, c.code)), "i32.or", c.guards)
		})
	}
}

func TestSelectsOfFloatsBecomeBranches(t *testing.T) {
	const toFloat, toVector = wasm.F32ConvertI32S, wasm.I32x4Splat
	getF32 := wasm.FuncType{Results: []wasm.ValType{wasm.F32}}
	pick := wasm.FuncType{Params: []wasm.ValType{wasm.F32, wasm.F32, wasm.I32}, Results: getF32.Results}
	swap := wasm.FuncType{Params: []wasm.ValType{wasm.F32}, Results: []wasm.ValType{wasm.F32, wasm.F32}}
	five, back := call("five", getF32), []any{get(0), wasm.Select, wasm.I32TruncF32S}
	for name, c := range map[string]struct {
		selects int
		code    []any
	}{
		"integers":     {1, []any{5, 9, get(0), wasm.Select}},
		"comparisons":  {1, []any{five, five, wasm.F32Eq, 5, wasm.I32Mul, 9, get(0), wasm.Select}},
		"floats":       {0, []any{5, toFloat, 9, toFloat, back}},
		"typed":        {0, []any{5, toFloat, 9, toFloat, get(0), "\x1c\x01\x7d", wasm.I32TruncF32S}},
		"across calls": {0, []any{five, 9, toFloat, five, wasm.Drop, back}},
		"from a block": {0, []any{five, typed(wasm.Block, swap), 9, toFloat, wasm.End, back}},
		"nested":       {0, []any{five, five, 9, toFloat, 0, wasm.Select, back}},
		"inlined":      {0, []any{five, 9, toFloat, get(0), call("pick", pick), wasm.I32TruncF32S}},
		"vectors":      {0, []any{5, toVector, 9, toVector, get(0), wasm.Select, wasm.I32x4ExtractLane, "\x02"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := newObject("a.o").Func("five", 0, getF32, 5, toFloat).Func("pick", 0, pick, get(0), get(1), get(2), wasm.Select).
				Func("f", wasm.Exported, unary, c.code)
			for _, config := range []config{asItIs, small} {
				out := build(t, config, o)
				if got := results(t, out); !slices.Equal(got, []int64{9, 5, 5, 5, 5}) {
					t.Errorf("with goal %d, f gives %d", config.Goal, got)
				}
				expectCount(t, out, "select", c.selects)
			}
		})
	}
}
