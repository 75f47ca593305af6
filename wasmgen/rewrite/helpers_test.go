package rewrite_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/internal/dev/handmade"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

var (
	void  = wasm.FuncType{}
	unary = wasm.FuncType{Params: []wasm.ValType{wasm.I32}, Results: []wasm.ValType{wasm.I32}}
)

type (
	object = handmade.Builder
	site   = handmade.Site
	locals = handmade.Locals
)

var (
	newObject, at, typed = handmade.New, handmade.At, handmade.Typed
	call, addr, funcAddr = handmade.Call, handmade.Addr, handmade.FuncAddr
)

const load, store, table0 = handmade.Load, handmade.Store, "\x00"

func jump(name string, t wasm.FuncType) site {
	return at(wasm.ReturnCall, wasm.RelocFuncIndexLEB, name, wasm.FuncSymbol, t)
}

var throw = at(wasm.Throw, wasm.RelocTagIndexLEB, "tag", wasm.TagSymbol, void)

// catchTo opens a try_table without results, whose handler is so many blocks out.
func catchTo(depth int) []any {
	tag := throw
	tag.Op = wasm.Nop
	return []any{"\x1f\x40\x01\x00", tag, string(rune(depth))}
}

func must[T any](t testing.TB) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An archived object is the one member of a library, and a generated one stands for the code generator's.
type (
	archived  struct{ *object }
	generated struct{ *object }
)

type (
	config = link.Config
	output = link.Output
)

var (
	asItIs = config{}
	small  = config{Goal: link.Size, Strip: true}
	fast   = config{Goal: link.Speed, Strip: true}

	smallWithNames = config{Goal: link.Size}
	fastWithNames  = config{Goal: link.Speed}
)

// build links inputs, which are of type *object, archived or generated. The linker calls rewrite.Run.
func build(t testing.TB, c config, inputs ...any) *output {
	t.Helper()
	return must[*output](t)(tryBuild(t, c, inputs...))
}

func tryBuild(t testing.TB, c config, inputs ...any) (*output, error) {
	t.Helper()
	l := lto.New(lto.Config{Entry: c.Entry, Exports: c.Exports, AllowUndefined: c.AllowUndefined})
	var compiled *wasm.Object
	for _, in := range inputs {
		switch in := in.(type) {
		case *object:
			check(t, in.Verify())
			l.AddObject(&in.Object)
		case archived:
			data := must[[]byte](t)(in.Encode())
			data = fmt.Appendf(nil, "!<arch>\n%-48s%-10d`\n%s%s", in.Name+"/", len(data), data, "\n"[:len(data)%2])
			l.AddArchive(must[*lto.Archive](t)(lto.ReadArchive("lib.a", data, nil)))
		case generated:
			compiled = &in.Object
		}
	}
	check(t, l.Resolve())
	c.UnusedLowBytes = ir.LinkedUnusedLowBytes
	return l.Link(compiled, c)
}

func newRuntime(t testing.TB, c wazero.RuntimeConfig) wazero.Runtime {
	features := api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling | experimental.CoreFeaturesTailCall
	r := wazero.NewRuntimeWithConfig(t.Context(), c.WithCoreFeatures(features))
	t.Cleanup(func() { check(t, r.Close(t.Context())) })
	return r
}

type instance struct {
	t *testing.T
	api.Module
}

// start instantiates a module in wazero's interpreter, and calls nothing in it.
func start(t *testing.T, out *output) instance {
	return startIn(t, newRuntime(t, wazero.NewRuntimeConfigInterpreter()), out)
}

// startCompiled uses wazero's compiler, which has the faults that rewriting guards against.
func startCompiled(t *testing.T, out *output) instance {
	return startIn(t, newRuntime(t, wazero.NewRuntimeConfig()), out)
}

func startIn(t *testing.T, r wazero.Runtime, out *output) instance {
	t.Helper()
	config := wazero.NewModuleConfig().WithStartFunctions()
	return instance{t, must[api.Module](t)(r.InstantiateWithConfig(t.Context(), out.Module, config))}
}

func (m instance) call(name string, args ...uint64) uint32 {
	m.t.Helper()
	results := must[[]uint64](m.t)(m.ExportedFunction(name).Call(m.t.Context(), args...))
	return uint32(append(results, 0)[0])
}

// expectCount checks how often text occurs in the printed module.
func expectCount(t *testing.T, out *output, text string, want int) {
	t.Helper()
	printed := must[[]byte](t)(wasm.Print(out.Module))
	if got := bytes.Count(printed, []byte(text)); got != want {
		t.Errorf("%q occurs %d times, want %d, in\n%.4000s", text, got, want, printed)
	}
}
