package link_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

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

// An object builds a wasm.Object. A symbol is undefined until it is defined.
type object struct{ wasm.Object }

func newObject(name string) *object { return &object{wasm.Object{Name: name}} }

func (o *object) typ(t wasm.FuncType) uint32 {
	o.Types = append(o.Types, t)
	return uint32(len(o.Types) - 1)
}

func (o *object) index(name string, kind wasm.SymbolKind, t wasm.FuncType) uint32 {
	i := slices.IndexFunc(o.Symbols, func(s wasm.Symbol) bool { return s.Name == name })
	if i < 0 {
		i = len(o.Symbols)
		o.Symbols = append(o.Symbols, wasm.Symbol{
			Name: name, Kind: kind, Flags: wasm.Undefined, Type: o.typ(t), GlobalType: wasm.GlobalType{Type: wasm.I32},
		})
	}
	return uint32(i)
}

// sym returns a symbol that has been mentioned.
func (o *object) sym(name string) *wasm.Symbol { return &o.Symbols[o.index(name, 0, void)] }

func (o *object) define(name string, kind wasm.SymbolKind, flags wasm.SymbolFlags, index int) {
	s := &o.Symbols[o.index(name, kind, void)]
	s.Flags, s.Index = flags, uint32(index)
}

// A site is an instruction with a relocation. Without a name, it refers to typ.
type site struct {
	op    wasm.Opcode
	reloc wasm.RelocType
	name  string
	kind  wasm.SymbolKind
	typ   wasm.FuncType
}

func call(name string, t wasm.FuncType) site {
	return site{wasm.Call, wasm.RelocFuncIndexLEB, name, wasm.FuncSymbol, t}
}

func funcAddr(name string) site {
	return site{wasm.I32Const, wasm.RelocTableIndexSLEB, name, wasm.FuncSymbol, void}
}

func addr(name string) site {
	return site{wasm.I32Const, wasm.RelocMemoryAddrSLEB, name, wasm.DataSymbol, void}
}

func globalGet(name string) site {
	return site{wasm.GlobalGet, wasm.RelocGlobalIndexLEB, name, wasm.GlobalSymbol, void}
}

func typed(op wasm.Opcode, t wasm.FuncType) site {
	return site{op: op, reloc: wasm.RelocTypeIndexLEB, typ: t}
}

const (
	load   = "\x28\x02\x00"
	store  = "\x36\x02\x00"
	table0 = "\x00"
)

// locals declares so many of type i32, at the start of a function's code.
type locals int

// fn defines a function. Its code is opcodes, sites, ints for i32.const, and strings of raw bytes.
func (o *object) fn(name string, flags wasm.SymbolFlags, t wasm.FuncType, code ...any) *object {
	o.define(name, wasm.FuncSymbol, flags, len(o.Funcs))
	f := wasm.Func{Type: o.typ(t), Body: []byte{0}}
	for _, c := range append(code, wasm.End) {
		switch c := c.(type) {
		case locals:
			f.Body = append(wasm.AppendUleb([]byte{1}, uint64(c)), byte(wasm.I32))
		case wasm.Opcode:
			f.Body = c.Append(f.Body)
		case int:
			f.Body = wasm.AppendSleb(wasm.I32Const.Append(f.Body), int64(c))
		case string:
			f.Body = append(f.Body, c...)
		case site:
			f.Body = c.op.Append(f.Body)
			r := wasm.Reloc{Type: c.reloc, Offset: uint32(len(f.Body)), Index: o.typ(c.typ)}
			if c.name != "" {
				r.Index = o.index(c.name, c.kind, c.typ)
			}
			f.Body, f.Relocs = wasm.AppendPaddedUleb(f.Body, 0), append(f.Relocs, r)
		}
	}
	o.Funcs = append(o.Funcs, f)
	return o
}

// test defines an exported function that returns an i32.
func (o *object) test(name string, code ...any) *object {
	return o.fn(name, wasm.Exported, getI32, code...)
}

func (o *object) data(name string, flags wasm.SymbolFlags, s wasm.Segment) *object {
	o.define(name, wasm.DataSymbol, flags, len(o.Segments))
	s.Size = max(s.Size, uint32(len(s.Data)))
	o.Segments = append(o.Segments, s)
	return o
}

// logger defines a function that appends a decimal digit to the data "log".
func (o *object) logger(name string, flags wasm.SymbolFlags, digit int) *object {
	return o.fn(name, flags, void, addr("log"), addr("log"), load, 10, wasm.I32Mul, digit, wasm.I32Add, store)
}

func (o *object) withLog() *object {
	return o.data("log", 0, wasm.Segment{Size: 4, Align: 2}).test("getLog", addr("log"), load)
}

func (o *object) ctor(name string, priority uint32, digit int) *object {
	o.logger(name, wasm.Local, digit)
	o.InitFuncs = append(o.InitFuncs, wasm.InitFunc{Priority: priority, Symbol: o.index(name, 0, void)})
	return o
}

// inComdat puts all functions so far in one group.
func (o *object) inComdat() *object {
	o.Comdats = append(o.Comdats, "c")
	for i := range o.Funcs {
		o.Funcs[i].Comdat = wasm.ComdatID(len(o.Comdats))
	}
	return o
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
