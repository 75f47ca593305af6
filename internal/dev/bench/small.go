package main

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
)

var (
	//go:embed testdata/puts.ll
	putsIR []byte
	//go:embed testdata/printf.ll
	printfIR []byte
)

// A smallRun is one trip from IR to output in this process, with the built-in C library.
type smallRun struct {
	size           int
	compile, total float64 // in milliseconds
}

func runSmall(ir []byte, want string) (run smallRun, err error) {
	ctx, start := context.Background(), time.Now()
	result, err := irwasm.Compile(ctx, irwasm.Options{Strip: true}, irwasm.Bytes("small.ll", ir))
	if err != nil {
		return run, err
	}
	run.size, run.compile = len(result.Output), milliseconds(time.Since(start))
	module, err := runtime.Compile(ctx, result.Output, runtime.Limits{})
	if err != nil {
		return run, err
	}
	defer module.Close()
	var out strings.Builder
	if err := module.Run(ctx, runtime.Config{Stdout: &out}); err != nil {
		return run, err
	}
	if run.total = milliseconds(time.Since(start)); out.String() != want {
		return run, fmt.Errorf("a small program printed %q, not %q", &out, want)
	}
	return run, nil
}

// smallPrograms measures what a front end's tests pay for each case.
func smallPrograms(repetitions int) (table, error) {
	t := table{{"Small program, at -O2", "Stripped (bytes)", "IR to module (ms)", "IR to output (ms)"}}
	for _, p := range []struct {
		name string
		ir   []byte
		want string
	}{
		{"Hello world with puts", putsIR, "Hello, world!\n"},
		{"100 lines with printf", printfIR, "below 100: 25 primes, sum 1060, 25.00%\n"},
	} {
		best := smallRun{total: math.Inf(1)}
		for range repetitions {
			run, err := runSmall(p.ir, p.want)
			if err != nil {
				return nil, err
			}
			if run.total < best.total {
				best = run
			}
		}
		t = append(t, []string{
			p.name, strconv.Itoa(best.size), fmt.Sprintf("%.1f", best.compile), fmt.Sprintf("%.1f", best.total),
		})
	}
	return t, nil
}
