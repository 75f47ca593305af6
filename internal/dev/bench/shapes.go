package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// shapeScale is how much larger the second size of a shape is. Linear time grows by as much.
const shapeScale = 10

// shapes compiles the named shapes at both sizes, runs them in Node, and prints the table.
func (b *bench) shapes(names string) error {
	shapes, err := choose(corpus.Shapes(), names, func(s corpus.Shape) string { return s.Name })
	if err != nil {
		return err
	}
	t := table{{"Shape", "Base size", "Base (ms)", fmt.Sprintf("%d times (ms)", shapeScale), "Growth", "Result"}}
	var failures error
	for _, shape := range shapes {
		fmt.Fprintln(os.Stderr, "measuring", shape.Name)
		base, baseErr := b.measureShape(shape, shape.Base)
		large, largeErr := b.measureShape(shape, shape.Base*shapeScale)
		result := "right"
		if baseErr != nil || largeErr != nil {
			result, failures = "FAILED", errors.Join(failures, baseErr, largeErr)
		}
		t = append(t, []string{
			shape.Name, strconv.Itoa(shape.Base),
			fmt.Sprintf("%.0f", base), fmt.Sprintf("%.0f", large), fmt.Sprintf("%.1f", large/base), result,
		})
	}
	fmt.Printf("Compile time at %s, best of %d\n\n%s", b.level, b.repetitions, t)
	return failures
}

// measureShape returns the best compile time, or NaN if the shape does not compile.
func (b *bench) measureShape(shape corpus.Shape, size int) (best float64, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s of size %d: %w", shape.Name, size, err)
		}
	}()
	ir, want := shape.Generate(size)
	in, out := filepath.Join(b.dir, shape.Name+".ll"), filepath.Join(b.dir, "out.wasm")
	if err := os.WriteFile(in, []byte(ir), 0o666); err != nil {
		return math.NaN(), err
	}
	best = math.Inf(1)
	for range b.repetitions {
		elapsed, err := timeCommands(b.dir, b.irwasm.With("--no-entry", "--export", "test", in, "-o", out))
		if err != nil {
			return math.NaN(), err
		}
		best = min(best, elapsed)
	}
	module, err := os.ReadFile(out)
	if err != nil {
		return best, err
	}
	got, err := engines.NodeBaseline.Test(module, checkTimeout)
	if err == nil && got.Value != want {
		err = fmt.Errorf("got %d, want %d", got.Value, want)
	}
	return best, err
}
