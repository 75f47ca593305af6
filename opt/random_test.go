package opt_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/irgen"
	"github.com/irwasm/irwasm/internal/dev/refine"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/ir/interp"
	"github.com/irwasm/irwasm/opt"
)

var (
	firstSeed   = flag.Uint64("seed", 1, "the first seed of the random programs")
	seedCount   = flag.Uint64("seeds", 16, "how many random programs each test compiles")
	throughLLVM = flag.Bool("llvm", false, "also have opt-22 optimize what we make of the random programs")
)

func TestEveryPassRefines(t *testing.T) {
	const seeds, fewestDefined = 1000, 950
	defined := 0
	for seed := range uint64(seeds) {
		result, err := refine.Seed(seed + 1)
		if err != nil {
			t.Fatal(err)
		}
		if result.Finding != nil {
			t.Fatalf("seed %d:\n%s", seed+1, result.Report())
		}
		defined += min(result.Trials, 1)
	}
	if defined < fewestDefined {
		t.Errorf("only %d of %d programs are defined", defined, seeds)
	}
}

func forSeeds(t *testing.T, check func(*testing.T, *rand.Rand)) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { check(t, rand.New(rand.NewPCG(seed, 0))) })
	}
}

func TestRandomCodeRunsAsInterpreted(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *rand.Rand) {
		s, err := refine.Tame(r, irgen.Code(r, 5, true))
		if err != nil {
			t.Fatal(err)
		}
		if s.Trials() == 0 {
			t.Skip("its behaviour is undefined")
		}
		expectLevels(t, s, r.IntN(2) == 0)
	})
}

// The interpreter has checked what the passes make of these. This is about the vector instructions that come of it.
func TestRandomKernelsRunAsUnoptimized(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *rand.Rand) {
		source := irgen.Kernel(r, true)
		want, err := execute(source, irwasm.Options{Level: irwasm.O0})
		if err != nil {
			t.Fatal(err, source)
		}
		if got, err := execute(source, irwasm.Options{ExportAll: true}); err != nil || got[0] != want[0] {
			t.Fatalf("got %v, %v, want %v\n%s", got, err, want, source)
		}
	})
}

// Lowering makes the copies and extensions of arguments, and what it may leave out depends on the passes before it.
func TestRandomCallsRunAsInterpreted(t *testing.T) {
	const orders = 8
	forSeeds(t, func(t *testing.T, r *rand.Rand) {
		s, err := refine.New(irgen.Calls(r, 7))
		if err != nil {
			t.Fatal(err)
		}
		if s.Trials() == 0 {
			t.Skip("it runs too long, or compares addresses that may be equal")
		}
		opts, names := irwasm.Options{ExportAll: r.IntN(2) == 0}, opt.PassNames()
		for range orders {
			opts.Trace.Passes = []string{"infer", "noalias-args"}[2*r.IntN(2):]
			for _, i := range r.Perm(len(names))[:1+r.IntN(len(names))] {
				opts.Trace.Passes = append(opts.Trace.Passes, names[i])
			}
			expect(t, s, "--passes "+strings.Join(opts.Trace.Passes, ","), s.Source, opts)
		}
		expectLevels(t, s, opts.ExportAll)
	})
}

func expectLevels(t *testing.T, s *refine.Subject, exportAll bool) {
	for name, level := range map[string]irwasm.Level{
		"-O0": irwasm.O0, "-O1": irwasm.O1, "-O2": irwasm.O2, "-Os": irwasm.Os,
	} {
		expect(t, s, name, s.Source, irwasm.Options{Level: level, ExportAll: exportAll})
	}
	if *throughLLVM {
		llvm := exec.Command(testenv.Tool(t, "opt-22"), "-O2", "-S")
		llvm.Stdin = strings.NewReader(optimized(t, s.Source))
		out, err := llvm.CombinedOutput()
		if err != nil {
			t.Fatalf("opt-22: %v\n%s", err, out)
		}
		expect(t, s, "-O2 and then LLVM", string(out), irwasm.Options{Level: irwasm.O0})
	}
}

// expect compiles a version of the subject, and holds what its @test shows and returns to the interpreter.
func expect(t *testing.T, s *refine.Subject, what, source string, opts irwasm.Options) {
	t.Helper()
	got, err := execute(source, opts)
	want := s.Values()
	for i := 0; err == nil && i < max(len(got), len(want)); i++ {
		if i >= min(len(got), len(want)) {
			err = fmt.Errorf("got %d values, want %d", len(got), len(want))
		} else if !interp.Word(got[i]).Refines(want[i]) {
			err = fmt.Errorf("value %d is %#x, want %v", i+1, got[i], want[i])
		}
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", what, err, source)
	}
}

// hangsAfter ends a program that a wrong rewrite has made endless.
const hangsAfter = time.Minute

// execute uses wazero's interpreter, which starts quickly and shares no fault with the engine's compiler.
func execute(source string, opts irwasm.Options) (values []uint64, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), hangsAfter)
	defer cancel()
	opts.NoEntry, opts.Exports, opts.AllowUndefined = true, []string{"test"}, true
	opts.Workers, opts.Trace.VerifyEach = 1, true
	result, err := irwasm.Compile(ctx, opts, irwasm.Bytes("test.ll", []byte(source)))
	if err != nil {
		return nil, err
	}
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithCloseOnContextDone(true).
		WithCoreFeatures(api.CoreFeaturesV2|experimental.CoreFeaturesTailCall|
			experimental.CoreFeaturesExceptionHandling))
	defer engine.Close(ctx)
	wasi_snapshot_preview1.MustInstantiate(ctx, engine) // for the report of an uncaught exception
	if _, err := engine.NewHostModuleBuilder("env").NewFunctionBuilder().
		WithFunc(func(x uint64) { values = append(values, x) }).Export(irgen.Show).Instantiate(ctx); err != nil {
		return nil, err
	}
	module, err := engine.Instantiate(ctx, result.Output)
	if err != nil {
		return nil, err
	}
	results, err := module.ExportedFunction("test").Call(ctx)
	if err != nil {
		return nil, err
	}
	return append(values, uint64(uint32(results[0]))), nil
}
