package opt_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
)

// An edit changes a module between reading and compiling it.
type edit func(*ir.Module) error

// optimized runs the passes, or with none the pipeline of -O2.
func optimized(passes ...string) edit {
	return func(m *ir.Module) error {
		return opt.Optimize(m, opt.Config{Passes: passes, VerifyEach: true, Pool: parallel.Pool{Workers: 1}})
	}
}

func read(sources *ir.Sources, source string, edits ...edit) (*ir.Module, error) {
	m, err := text.Parse(sources, "test.ll", []byte(source), text.Options{})
	for i := 0; err == nil && i < len(edits); i++ {
		err = edits[i](m)
	}
	return m, err
}

func mustRead(t *testing.T, source string, edits ...edit) *ir.Module {
	t.Helper()
	m, err := read(new(ir.Sources), source, edits...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func printed(t *testing.T, m *ir.Module) string {
	t.Helper()
	var out strings.Builder
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// hangsAfter ends a program that a wrong rewrite has made endless.
const hangsAfter = time.Minute

// A machine is a compiled module in wazero's interpreter, which starts quickly
// and shares no fault with the engine's compiler.
type machine struct {
	api.Module
	ctx context.Context
	// broken holds the numbers of the promises that were broken, if the module was edited by probePromises.
	broken map[int]bool
}

// execute compiles the edited source and hands it to use.
func execute(source string, opts irwasm.Options, use func(*machine) error, edits ...edit) error {
	ctx, cancel := context.WithTimeout(context.Background(), hangsAfter)
	defer cancel()
	opts.NoEntry, opts.AllowUndefined, opts.Workers, opts.Trace.VerifyEach = true, true, 1, true
	result, err := irwasm.Compile(ctx, opts, irwasm.IR(func(sources *ir.Sources, _ bool) (*ir.Module, error) {
		return read(sources, source, edits...)
	}))
	if err != nil {
		return err
	}
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithCloseOnContextDone(true).
		WithCoreFeatures(api.CoreFeaturesV2|experimental.CoreFeaturesTailCall|
			experimental.CoreFeaturesExceptionHandling))
	defer engine.Close(ctx)
	wasi_snapshot_preview1.MustInstantiate(ctx, engine) // for the report of an uncaught exception
	m := &machine{ctx: ctx, broken: map[int]bool{}}
	report := api.GoFunc(func(_ context.Context, args []uint64) {
		if args[1]&1 != 0 {
			m.broken[int(uint32(args[0]))] = true
		}
	})
	if _, err := engine.NewHostModuleBuilder("env").NewFunctionBuilder().
		WithGoFunction(report, []api.ValueType{api.ValueTypeI32, api.ValueTypeI32},
			nil).Export(probeName).Instantiate(ctx); err != nil {
		return err
	}
	if m.Module, err = engine.Instantiate(ctx, result.Output); err != nil {
		return err
	}
	return use(m)
}

func (m *machine) call(name string, args ...uint64) (uint64, error) {
	results, err := m.ExportedFunction(name).Call(m.ctx, args...)
	if err != nil {
		return 0, fmt.Errorf("@%s: %w", name, err)
	}
	return append(results, 0)[0], nil
}
