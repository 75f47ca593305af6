package runtime_test

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/runtime"
)

type (
	object = map[string]any
	point  struct {
		Tag int8 // not in C's order
		X   float64
	}
)

func hostImports() map[string]any {
	return map[string]any{
		"host.mirror": func(p point, label string, turns int) point {
			return point{int8(len(label)), -p.X * float64(turns)}
		},
		"host.small": func(n uint64) int { return int(n >> 56) },
	}
}

func library(t *testing.T, name string, opts irwasm.Options) *runtime.Instance {
	t.Helper()
	return instantiate(t, compile(t, fixtures.Library(t, name, opts).Output, runtime.Limits{}),
		runtime.Config{Imports: hostImports()})
}

func TestCallGeo(t *testing.T) {
	for _, opts := range []irwasm.Options{
		{}, {Level: irwasm.O0}, {Strip: true, ImportMemory: true}, {WIT: true}, {Features: "-mutable-globals"},
	} {
		in := library(t, "geo", opts)
		wantResult(t, in, object{"x": 4.5, "tag": int8(-3)}, "shift", point{X: 1.5}, -3, true)
		wantResult(t, in, object{"x": 3.0, "tag": int8(2)}, "shift", object{"x": 1, "tag": 0}, 2, false)
		wantResult(t, in, int32(-56), "widen", 200)
		wantResult(t, in, uint32(math.MaxUint32), "top")
		wantResult(t, in, int32(5), "length", "café")
		wantResult(t, in, int32(2), "length", []byte("ab"))
		wantResult(t, in, object{"only": float32(2.5)}, "single", []float64{2.5})
		p := &point{X: 7}
		if wantResult(t, in, nil, "scribble", p); p.X != 7 {
			t.Errorf("the callee has changed its caller's struct to %v", p)
		}
	}
}

func TestCallKinds(t *testing.T) {
	in := library(t, "kinds", irwasm.Options{})
	wantResult(t, in, uint8(0), "next_byte", -1)
	wantResult(t, in, true, "is_odd", 3)
	wantResult(t, in, uint64(math.MaxUint64-1), "twice", uint64(math.MaxUint64))
	wantResult(t, in, new(big.Int).Lsh(big.NewInt(1), 126), "square", int64(math.MinInt64))
	wantResult(t, in, int32(-2), "darken", 5)
	wantResult(t, in, object{"low": uint32(0), "mid": int32(-61), "on": false, "wide": uint64(1 << 39)},
		"step", []any{7, -60, true, int64(1 << 38)})
	wantResult(t, in, []byte{0, 0, 0x80, 0xbf}, "flip", object{"f": 1})
	wantResult(t, in, int32(200), "after_nothing", 200)
	wantResult(t, in, "héllo", "greeting", true)
	wantResult(t, in, object{"x": 2.0, "tag": int8(1)}, "grow", point{1, 2})
	wantResult(t, in, object{"x": -400.0, "tag": int8(5)}, "ask", point{X: 2})
	wantResult(t, in, int32(-1), "ask_small")
	wantResult(t, in, int32(4), "first", 4, nil)

	type shape struct {
		Name string
		At   [2]point
		ID   int
	}
	var got shape
	check(t, in.CallInto(&got, "move_shape", shape{"abc", [2]point{{1, 2}, {3, 4}}, 65535}, 0.5))
	if want := (shape{"bc", [2]point{{1, 2.5}, {3, 4.5}}, 0}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	wantError(t, in.CallInto(new(string), "negate", 1), "cannot store i16 in a string")
	wantError(t, in.CallInto(&struct{ x, tag float64 }{}, "grow", point{}), "not exported")
	for want, call := range map[string][]any{
		"argument 1 (b): 256 does not fit in u8":       {"next_byte", 256},
		"member low: 8 does not fit in u3":             {"step", []any{8, 0, false, 0}},
		"member tag: the map lacks it":                 {"grow", object{"x": 1}},
		"cannot pass a []int as Point, which has 2":    {"grow", []int{1}},
		"argument 2 (in): cannot pass a []float32 as ": {"scale", nil, []float32{1}, 0, 0},
	} {
		_, err := in.Call(call[0].(string), call[1:]...)
		wantError(t, err, want)
	}
}

func TestCallWithoutDebugMetadata(t *testing.T) {
	in := library(t, "plain", irwasm.Options{})
	wantResult(t, in, []any{int8(-3), 1.5}, "swap", struct {
		a int
		b float64
	}{3, 1.5})
	wantResult(t, in, int32(37), "block", []int{40, 0, -3})
	wantResult(t, in, []any{true, []any{int16(-1), int16(2)}, float32(3)}, "same", []any{true, []int{65535, 2}, 3})
	wantResult(t, in, int8(-128), "low", 0x1280)
	wantResult(t, in, int32(-1), "mask", true)
	wantResult(t, in, int64(-1), "odd", int64(1<<40-1))
	wantResult(t, in, int8('h'), "head", "hi")
}

func TestSlices(t *testing.T) {
	in := library(t, "kinds", irwasm.Options{})
	numbers := []float64{1, 2, 3}
	if wantResult(t, in, nil, "scale", numbers, numbers[1:], 1, 10); !slices.Equal(numbers, []float64{20, 2, 3}) {
		t.Errorf("scaled in place: %v", numbers)
	}
	_, err := in.Call("scale", numbers[1:], numbers[:2], 1, 10)
	wantError(t, err, "overlaps")

	large, size := make([]byte, 3<<20), 0
	for i := range 3 {
		wantResult(t, in, nil, "fill", large, len(large), i+1)
		if large[0] != byte(i+1) || large[len(large)-1] != byte(i+1) || i > 0 && len(in.Memory()) != size {
			t.Fatalf("call %d: the bytes are %d, and the memory has grown from %d to %d", i, large[0],
				size, len(in.Memory()))
		}
		size = len(in.Memory())
	}
}

func TestTrapUnwindsTheStack(t *testing.T) {
	in := library(t, "kinds", irwasm.Options{})
	before, err := in.Call("frame")
	check(t, err)
	for range 3 {
		if _, err := in.Call("crash", 1); !errors.As(err, new(*runtime.Trap)) {
			t.Fatal(err)
		}
	}
	wantResult(t, in, before, "frame")
}

func TestTrapFlushesOutput(t *testing.T) {
	const lines = 5000 // enough for the C library to start buffering
	result, err := irwasm.Compile(t.Context(), irwasm.Options{}, irwasm.Bytes("a.ll", []byte(`
		@line = constant [2 x i8] c"x\00"
		declare i32 @puts(ptr)
		declare void @llvm.trap()
		define i32 @main() {
		entry:
		  br label %loop
		loop:
		  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
		  call i32 @puts(ptr @line)
		  %next = add i32 %i, 1
		  %last = icmp eq i32 %i, 5000
		  br i1 %last, label %done, label %loop
		done:
		  call void @llvm.trap()
		  unreachable
		}`)))
	check(t, err)
	var stdout strings.Builder
	wantError(t, compile(t, result.Output, runtime.Limits{}).Run(t.Context(), runtime.Config{Stdout: &stdout}), "trap")
	if stdout.String() != strings.Repeat("x\n", lines) {
		t.Errorf("got %d bytes", stdout.Len())
	}
}

func TestImportMustFitItsDescription(t *testing.T) {
	imports := hostImports()
	imports["host.mirror"] = func(int, string, int) point { return point{} }
	_, err := compile(t, fixtures.Library(t, "kinds", irwasm.Options{}).Output,
		runtime.Limits{}).Instantiate(t.Context(), runtime.Config{Imports: imports})
	wantError(t, err, "parameter 1: cannot store Point in a int")
}
