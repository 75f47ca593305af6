package e2e

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/corpus"
)

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsARunningPass(t *testing.T) {
	const size, cuts = 300, 25
	for _, shape := range corpus.Shapes() {
		if shape.Name != "big_array" && shape.Name != "always_chain" {
			continue
		}
		source, _ := shape.Generate(size)
		compile := func(steps int64) (taken int64, err error) {
			ctx := &countdown{Context: t.Context()}
			ctx.left.Store(steps)
			opts := irwasm.Options{NoEntry: true, Exports: []string{"test"}, Workers: 3}
			_, err = irwasm.Compile(ctx, opts, irwasm.Bytes("shape.ll", []byte(source)))
			return steps - ctx.left.Load(), err
		}
		total, err := compile(1 << 40)
		if err != nil || total < 20*size {
			t.Fatalf("%s: %v, after looking at the context %d times", shape.Name, err, total)
		}
		for cut := range int64(cuts) {
			if _, err := compile(total * cut / cuts); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled at step %d of %d: %v", shape.Name, total*cut/cuts, total, err)
			}
		}
	}
}

// Work is counted in allocated bytes, which do not depend on the machine.
func TestSmallInputsAllocateLittle(t *testing.T) {
	const most = 16 << 20
	repeat := func(n int, format string) (text string) {
		for i := range n {
			text += fmt.Sprintf(format+"\n", i, i+1)
		}
		return text
	}
	const keep = "@test = global ptr @b\n"
	for _, source := range []string{
		repeat(20, "@b%d = internal global {[260000000 x i8], i8} {[260000000 x i8] zeroinitializer, i8 %d}"),
		repeat(20, "@b%d = internal global i8 %d, align 268435456"),
		keep + "@b = constant [2000000000 x i8] undef",
		keep + "@b = global %t30 zeroinitializer\n%t0 = type {i8}\n" +
			repeat(30, "%%t%[2]d = type {%%t%[1]d, %%t%[1]d}"),
		`define internal <512 x i1024> @f(<512 x i1024> %x) {
		   %y = sdiv <512 x i1024> %x, splat (i1024 7)
		   ret <512 x i1024> %y
		 }`,
		`define void @test(ptr %p, ptr %q) {
		   %a = load volatile [1000000 x i32], ptr %p
		   store volatile [1000000 x i32] %a, ptr %q
		   ret void
		 }`,
	} {
		if !strings.Contains(source, "@test") {
			source += "\n@test = global i8 0"
		}
		for _, level := range everyLevel {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			moduleOf(t, irwasm.Options{
				Level: level, NoEntry: true, Exports: []string{"test"}, Workers: 1 << 30, StackSize: 1 << 30,
			}, irwasm.Bytes("small.ll", []byte(source)))
			if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > most {
				t.Errorf("level %d allocates %d bytes for\n%s", level, after.TotalAlloc-before.TotalAlloc, source)
			}
		}
	}
}
