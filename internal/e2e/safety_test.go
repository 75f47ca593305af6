package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/runtime"
)

// overflowSource has a recursion whose frame is made by the first %s, and ends in a leaf with a frame of its own.
const overflowSource = `@data = global [64 x i8] c"%[2]s"
define internal void @leaf() noinline {
  %%own = alloca [1900 x i8]
  store volatile i8 1, ptr %%own
  ret void
}
define internal void @write(ptr %%p) noinline {
  store volatile i8 1, ptr %%p
  ret void
}
define void @recurse(i32 %%n) {
  %[1]s
  call void @write(ptr %%frame)
  call void @leaf()
  call void @recurse(i32 %%n)
  call void @write(ptr %%frame)
  ret void
}
`

func TestStackOverflowTouchesNoData(t *testing.T) {
	const dynamic = "%frame = alloca i8, i32 %n"
	for _, test := range []struct {
		frame string
		n     uint32
	}{
		{"%frame = alloca [40 x i8]", 0},
		{"%frame = alloca [3000 x i8]", 0},
		{"%frame = alloca i8, align 4096", 0},
		{"%frame = alloca [2000000 x i8]", 0},
		{"%frame = alloca [100000000 x i8]", 0},
		{"%frame = alloca [2147000000 x i8]\n%other = alloca [2147000000 x i8]\ncall void @write(ptr %other)", 0},
		{dynamic, 100}, {dynamic, 2000000}, {dynamic, 1 << 31}, {dynamic, 1<<32 - 4096},
		{dynamic, 1<<32 - 32}, {dynamic, 1<<32 - 1},
		{"%frame = alloca i64, i32 %n", 1<<29 - 4},
	} {
		for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
			for _, stack := range []uint64{8192, 1 << 18} {
				source := fmt.Sprintf(overflowSource, test.frame, strings.Repeat("x", 64))
				opts := irwasm.Options{Level: level, StackSize: stack, NoEntry: true, ExportAll: true}
				instance := instanceOf(t, moduleOf(t, opts, irwasm.Bytes("overflow.ll", []byte(source))))
				above := instance.Memory()[1024+stack:]
				before := slices.Clone(above)
				if trap := trapOf(t, instance, "recurse", test.n); trap.Reason != runtime.StackOverflow ||
					!bytes.Equal(above, before) {
					t.Errorf("%v at level %d with a stack of %d: %s; data is intact: %t", test,
						level, stack, trap.Reason, bytes.Equal(above, before))
				}
			}
		}
	}
}

func TestMemoryLeavesTheLastPageToTheStack(t *testing.T) {
	source := fmt.Sprintf(overflowSource, "%frame = alloca i8", strings.Repeat("x", 64)) + `
declare i32 @llvm.wasm.memory.size.i32(i32)
declare i32 @llvm.wasm.memory.grow.i32(i32, i32)
define i32 @takeAll() {
  %size = call i32 @llvm.wasm.memory.size.i32(i32 0)
  %rest = sub i32 65536, %size
  %old = call i32 @llvm.wasm.memory.grow.i32(i32 0, i32 %rest)
  ret i32 %old
}`
	instance := instanceOf(t, moduleOf(t, irwasm.Options{NoEntry: true, ExportAll: true},
		irwasm.Bytes("grow.ll", []byte(source))))
	if got, err := instance.Call("takeAll"); got != int32(-1) {
		t.Errorf("growing to 4 GiB gave %v, %v", got, err)
	}
}

func manyFunctions(n int) []byte {
	var source []byte
	for i := range n {
		source = fmt.Appendf(source, "define i32 @f%d(i32 %%x) {\n  %%y = mul i32 %%x, %d\n  ret i32 %%y\n}\n", i, i+2)
	}
	return source
}

func TestProgress(t *testing.T) {
	var stages []string
	var last irwasm.Progress
	opts := irwasm.Options{NoEntry: true, ExportAll: true, Workers: 4, Progress: func(p irwasm.Progress) {
		if p.Done > p.Total || p.Done > 1 && p.Done != last.Done+1 {
			t.Errorf("%v follows %v", p, last)
		}
		if last = p; p.Done == 50 {
			stages = append(stages, p.Stage)
		}
	}}
	moduleOf(t, opts, irwasm.Bytes("many.ll", manyFunctions(50)))
	if want := []string{"read", "optimize", "lower", "generate"}; !slices.Equal(slices.Compact(stages), want) ||
		last.Stage != "link" {
		t.Errorf("finished %v and ended with %v; want %v and link", stages, last, want)
	}
}

// Promptness is counted in functions, which a clock could not do reliably.
func TestCancellingEndsEveryStage(t *testing.T) {
	const workers = 3
	for _, stage := range []string{"read", "resolve", "optimize", "lower", "generate"} {
		ctx, cancel := context.WithCancel(t.Context())
		late := 0
		opts := irwasm.Options{NoEntry: true, ExportAll: true, Workers: workers, Progress: func(p irwasm.Progress) {
			if ctx.Err() != nil {
				late++
			} else if p.Stage == stage && (p.Done > 0 || stage == "resolve") {
				cancel()
			}
		}}
		if _, err := irwasm.Compile(ctx, opts, irwasm.Bytes("many.ll", manyFunctions(200))); !errors.Is(err,
			context.Canceled) || late > 2*workers {
			t.Errorf("cancelled in %s: %v, after %d more functions", stage, err, late)
		}
		cancel()
	}
}

// A reader that skips the verifier's checks stands in for a faulty pass.
func TestFaultNamesPassAndFunction(t *testing.T) {
	broken := irwasm.IR(func(sources *ir.Sources, _ bool) (*ir.Module, error) {
		m, err := text.Parse(sources, "many.ll", manyFunctions(50), text.Options{})
		m.Lookup("f37").Func.Entry().First().SetArgs()
		return m, err
	})
	for _, level := range everyLevel {
		for _, workers := range []int{1, 4} {
			_, err := irwasm.Compile(t.Context(),
				irwasm.Options{Level: level, Workers: workers, NoEntry: true, ExportAll: true}, broken)
			if err == nil || !strings.HasPrefix(err.Error(), "internal error in pass ") ||
				!strings.Contains(err.Error(), " on function @f37: ") {
				t.Errorf("level %d, %d workers: %v", level, workers, err)
			}
		}
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("in the log") }

func TestCallbacksCannotCrashACompilation(t *testing.T) {
	source := irwasm.Bytes("many.ll", manyFunctions(50))
	for want, opts := range map[string]irwasm.Options{
		"pass optimize: in progress": {NoEntry: true, ExportAll: true, Workers: 4, Progress: func(p irwasm.Progress) {
			if p.Stage == "optimize" && p.Done == 50 {
				panic("in progress")
			}
		}},
		"in the log": {NoEntry: true, Trace: irwasm.Trace{Log: panickingWriter{}, TimePasses: true}},
	} {
		if _, err := irwasm.Compile(t.Context(), opts, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
