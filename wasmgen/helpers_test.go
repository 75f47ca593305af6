package wasmgen_test

import (
	"context"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type config struct {
	wasmgen.Config
	Features feature.Set
}

var (
	fast = config{wasmgen.Config{Optimize: true}, feature.Default | feature.SIMD128}

	configs = map[string]config{
		"O0":  {Features: feature.Default},
		"O2":  fast,
		"Os":  {wasmgen.Config{Optimize: true, Size: true}, feature.Default},
		"mvp": {Config: wasmgen.Config{Optimize: true}},
	}
)

func parse(t testing.TB, source string) *ir.Module {
	t.Helper()
	m, err := text.Parse(&ir.Sources{}, "test.ll", []byte(source), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func generate(t testing.TB, m *ir.Module, cfg config) (*wasm.Object, error) {
	t.Helper()
	m.Features, m.UnusedLowBytes = cfg.Features, ir.LinkedUnusedLowBytes
	if err := wasm32.Lower(m, wasm32.Config{}); err != nil {
		t.Fatal(err)
	}
	return wasmgen.Generate(m, cfg.Config)
}

// build compiles and links a module that exports the named functions.
func build(t testing.TB, m *ir.Module, cfg config, exports ...string) []byte {
	t.Helper()
	object, err := generate(t, m, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return linked(t, object, exports...)
}

func linked(t testing.TB, object *wasm.Object, exports ...string) []byte {
	t.Helper()
	out, err := fixtures.Link(link.Config{Exports: exports}, object)
	if err != nil {
		t.Fatal(err)
	}
	return out.Module
}

// instantiate loads a module into a wazero that has no more than the given features.
func instantiate(t testing.TB, module []byte, features feature.Set) api.Module {
	t.Helper()
	allowed := api.CoreFeaturesV1
	if features.Has(feature.Default) {
		allowed = api.CoreFeaturesV2
	}
	if features.Has(feature.TailCall) {
		allowed |= experimental.CoreFeaturesTailCall
	}
	ctx := context.Background()
	r := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCoreFeatures(allowed))
	t.Cleanup(func() { _ = r.Close(ctx) })
	instance, err := r.InstantiateWithConfig(ctx, module, wazero.NewModuleConfig().WithStartFunctions("_initialize"))
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

func call(t testing.TB, instance api.Module, name string, args ...uint64) uint64 {
	t.Helper()
	results, err := instance.ExportedFunction(name).Call(context.Background(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}
