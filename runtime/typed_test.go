package runtime_test

import (
	"errors"
	"math"
	goruntime "runtime"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
)

func numbersWasm(t testing.TB) []byte {
	const source = `
define i32 @sub(i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  ret i32 %r
}
define i8 @narrow(i8 %a) {
  %r = add i8 %a, 1
  ret i8 %r
}
define i64 @round(float %a) {
  %r = fptosi float %a to i64
  ret i64 %r
}
define double @fourth(i64 %a, i64 %b, i64 %c, i64 %d) {
  %r = sitofp i64 %d to double
  ret double %r
}
define void @fill(i32 %at) {
  %frame = alloca [8192 x i8]
  %p = getelementptr i8, ptr %frame, i32 %at
  store volatile i8 1, ptr %p
  ret void
}`
	opts := irwasm.Options{NoEntry: true, ExportAll: true}
	result, err := irwasm.Compile(t.Context(), opts, irwasm.Bytes("numbers.ll", []byte(source)))
	check(t, err)
	return result.Output
}

func typed[F any](t testing.TB, in *runtime.Instance, name string) F {
	t.Helper()
	f, err := runtime.Func[F](in, name)
	check(t, err)
	return f
}

func gives[T comparable](t *testing.T, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		if got != want || err != nil {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestFuncOfNumbers(t *testing.T) {
	in := instantiate(t, compile(t, numbersWasm(t), runtime.Limits{}), runtime.Config{})
	sub := typed[func(int32, int32) (int32, error)](t, in, "sub")
	gives[int32](t, -5)(sub(-2, 3))
	gives[int64](t, -1<<40)(typed[func(float32) (int64, error)](t, in, "round")(-1 << 40))
	gives(t, -7.0)(typed[func(a, b, c, d int64) (float64, error)](t, in, "fourth")(1, 2, 3, -7))

	// These need conversions, which the direct way would leave out.
	gives[int64](t, -5)(typed[func(int32, int32) (int64, error)](t, in, "sub")(-2, 3))
	gives[int32](t, -128)(typed[func(int32) (int32, error)](t, in, "narrow")(127))
	gives[int64](t, 3)(typed[func(int32) (int64, error)](t, in, "round")(3))
	_, err := typed[func(int64, int64) (int32, error)](t, in, "sub")(1<<40, 0)
	wantError(t, err, "does not fit")

	fill := typed[func(int32) error](t, in, "fill")
	for range 1000 { // each trap leaves a frame behind
		if trap := new(runtime.Trap); !errors.As(fill(math.MaxInt32), &trap) || trap.Reason == runtime.StackOverflow {
			t.Fatalf("got %v, want an access out of bounds", trap)
		}
	}
	check(t, fill(0))

	if n := testing.AllocsPerRun(100, func() { _, _ = sub(1, 2) }); n > 0 {
		t.Errorf("a call allocates %v times", n)
	}
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	for range 1000 {
		_, _ = in.Call("sub", 1, 2)
	}
	if goruntime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 256*1000 {
		t.Errorf("Call allocates %d bytes", (after.TotalAlloc-before.TotalAlloc)/1000)
	}
	check(t, in.Close())
	_, err = sub(1, 2)
	wantError(t, err, "has ended")
}

func TestFuncConverts(t *testing.T) {
	in := library(t, "geo", irwasm.Options{})
	gives(t, point{-3, 4.5})(typed[func(point, int, bool) (point, error)](t, in, "shift")(point{X: 1.5}, -3, true))
	gives(t, 5)(typed[func(string) (int, error)](t, in, "length")("café"))
	check(t, typed[func(string) error](t, in, "length")(""))
}

func TestFuncIsReentrant(t *testing.T) {
	var scale func(int, float64) (float64, error)
	in := instantiate(t, compile(t, hostWasm, runtime.Limits{}), runtime.Config{Imports: map[string]any{
		"env.log": func(_, _ int) {},
		"math.scale": func(n int, x float64) (float64, error) {
			if n == 0 {
				return x, nil
			}
			return scale(n-1, 2*x)
		},
	}})
	scale = typed[func(int, float64) (float64, error)](t, in, "scale")
	gives(t, 8.0)(scale(3, 1))
	gives(t, 16.0)(scale(4, 1))
}

func TestFuncChecksItsType(t *testing.T) {
	in := instantiate(t, compile(t, numbersWasm(t), runtime.Limits{}), runtime.Config{})
	errorOf := func(_ any, err error) error { return err }
	wantError(t, errorOf(runtime.Func[func() error](in, "absent")), "exports no function")
	wantError(t, errorOf(runtime.Func[int](in, "sub")), "no function with")
	wantError(t, errorOf(runtime.Func[func(int, int) int](in, "sub")), "a value and an error")
	wantError(t, errorOf(runtime.Func[func(int) error](in, "sub")), "it has 2 parameters")
	wantError(t, errorOf(runtime.Func[func(int, int) (float64, error)](in, "sub")), "cannot store")
	wantError(t, errorOf(runtime.Func[func(int) (int, error)](in, "fill")), "it has no result")
}

func BenchmarkCall(b *testing.B) {
	binary := numbersWasm(b)
	in, err := compile(b, binary, runtime.Limits{}).Instantiate(b.Context(), runtime.Config{})
	check(b, err)
	plain, err := wazero.NewRuntime(b.Context()).Instantiate(b.Context(), binary)
	check(b, err)
	ctx, own, sub := b.Context(), plain.ExportedFunction("sub"), typed[func(int32, int32) (int32, error)](b, in, "sub")
	for name, call := range map[string]func(){
		"wazero": func() { _, err = own.Call(ctx, 1, 2) },
		"Func":   func() { _, err = sub(1, 2) },
		"Call":   func() { _, err = in.Call("sub", 1, 2) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				call()
			}
			check(b, err)
		})
	}
}
