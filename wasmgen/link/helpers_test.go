package link_test

import (
	"bytes"
	"errors"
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
	void    = wasm.FuncType{}
	getI32  = wasm.FuncType{Results: []wasm.ValType{wasm.I32}}
	unary   = wasm.FuncType{Params: []wasm.ValType{wasm.I32}, Results: []wasm.ValType{wasm.I32}}
	takeI32 = wasm.FuncType{Params: []wasm.ValType{wasm.I32}}
)

var goals = map[string]link.Goal{"plain": link.AsItIs, "speed": link.Speed, "size": link.Size}

type (
	object = handmade.Builder
	site   = handmade.Site
)

var (
	newObject, at, typed = handmade.New, handmade.At, handmade.Typed
	call, addr, funcAddr = handmade.Call, handmade.Addr, handmade.FuncAddr
)

const load, store, table0 = handmade.Load, handmade.Store, "\x00"

func globalGet(name string) site {
	return at(wasm.GlobalGet, wasm.RelocGlobalIndexLEB, name, wasm.GlobalSymbol, void)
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

// archive returns an archive without a symbol table. A member is an *object or a string.
func archive(t testing.TB, members ...any) []byte {
	b := []byte("!<arch>\n")
	for _, m := range members {
		name, data := "text", fmt.Append(nil, m)
		if o, ok := m.(*object); ok {
			name, data = o.Name, must[[]byte](t)(o.Encode())
		}
		b = fmt.Appendf(b, "%-48s%-10d`\n%s%s", name+"/", len(data), data, "\n"[:len(data)%2])
	}
	return b
}

func library(t testing.TB, members ...any) *lto.Archive {
	return must[*lto.Archive](t)(lto.ReadArchive("lib.a", archive(t, members...), nil))
}

// builtIn is an archive to be taken for the built-in library.
type builtIn []byte

// tryLink links inputs, which are of type *object, *wasm.Object, *lto.Archive or builtIn.
func tryLink(t testing.TB, config link.Config, inputs ...any) (*link.Output, error) {
	table := lto.New(lto.Config{Entry: config.Entry, Exports: config.Exports, AllowUndefined: config.AllowUndefined})
	var last []*lto.Archive
	for _, in := range inputs {
		switch in := in.(type) {
		case *object:
			check(t, in.Verify())
			table.AddObject(&in.Object)
		case *wasm.Object:
			table.AddObject(in)
		case *lto.Archive:
			table.AddArchive(in)
		case builtIn:
			last = append(last, must[*lto.Archive](t)(lto.BuiltIn("built-in", in, nil)))
		}
	}
	if err := table.Resolve(last...); err != nil {
		return nil, err
	}
	config.UnusedLowBytes = ir.LinkedUnusedLowBytes
	return table.Link(nil, config)
}

func linked(t testing.TB, config link.Config, inputs ...any) *link.Output {
	t.Helper()
	return must[*link.Output](t)(tryLink(t, config, inputs...))
}

func linkError[E error](t *testing.T, config link.Config, inputs ...any) E {
	t.Helper()
	var want E
	if _, err := tryLink(t, config, inputs...); !errors.As(err, &want) {
		t.Fatalf("got %v, want a %T", err, want)
	}
	return want
}

func newRuntime(t testing.TB) wazero.Runtime {
	features := api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling | experimental.CoreFeaturesTailCall
	r := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(features))
	t.Cleanup(func() { check(t, r.Close(t.Context())) })
	return r
}

type instance struct {
	t *testing.T
	api.Module
}

// start instantiates a module and calls nothing in it.
func start(t *testing.T, out *link.Output) instance { return startIn(t, newRuntime(t), out, "") }

func startIn(t *testing.T, r wazero.Runtime, out *link.Output, name string) instance {
	t.Helper()
	config := wazero.NewModuleConfig().WithStartFunctions().WithName(name)
	return instance{t, must[api.Module](t)(r.InstantiateWithConfig(t.Context(), out.Module, config))}
}

func (m instance) call(name string, args ...uint64) uint32 {
	m.t.Helper()
	results := must[[]uint64](m.t)(m.ExportedFunction(name).Call(m.t.Context(), args...))
	return uint32(append(results, 0)[0])
}

func (m instance) expect(name string, want uint32) {
	m.t.Helper()
	if got := m.call(name); got != want {
		m.t.Errorf("%s returns %d, want %d", name, got, want)
	}
}

func (m instance) expectTrap(name string) {
	m.t.Helper()
	if _, err := m.ExportedFunction(name).Call(m.t.Context()); err == nil {
		m.t.Errorf("%s does not trap", name)
	}
}

// address returns where exported data is.
func (m instance) address(name string) uint32 { return uint32(m.ExportedGlobal(name).Get()) }

func (m instance) expectBytes(address uint32, want []byte) {
	m.t.Helper()
	if got, _ := m.Memory().Read(address, uint32(len(want))); !bytes.Equal(got, want) {
		m.t.Errorf("at %d there is %.80q, want %.80q", address, got, want)
	}
}

// expectCount checks how often text occurs in the printed module.
func expectCount(t *testing.T, out *link.Output, text string, want int) {
	t.Helper()
	printed := must[[]byte](t)(wasm.Print(out.Module))
	if got := bytes.Count(printed, []byte(text)); got != want {
		t.Errorf("%q occurs %d times, want %d, in\n%.4000s", text, got, want, printed)
	}
}
