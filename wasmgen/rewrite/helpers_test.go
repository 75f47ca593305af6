package rewrite_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

var (
	void   = wasm.FuncType{}
	getI32 = wasm.FuncType{Results: []wasm.ValType{wasm.I32}}
	unary  = wasm.FuncType{Params: []wasm.ValType{wasm.I32}, Results: []wasm.ValType{wasm.I32}}
)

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

func (o *object) define(name string, kind wasm.SymbolKind, flags wasm.SymbolFlags, index int) {
	s := &o.Symbols[o.index(name, kind, void)]
	s.Flags, s.Index = flags, uint32(index)
}

// A site is an instruction with a relocation. Without a name, it refers to typ.
// If op is Nop, it is a further immediate of the instruction before.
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

func jump(name string, t wasm.FuncType) site {
	return site{wasm.ReturnCall, wasm.RelocFuncIndexLEB, name, wasm.FuncSymbol, t}
}

// withTag defines the tag that throw and catchTo name.
func (o *object) withTag() *object {
	o.define("tag", wasm.TagSymbol, 0, len(o.Tags))
	o.Tags, o.Features = append(o.Tags, wasm.Tag{Type: o.typ(void)}), o.Features|feature.ExceptionHandling
	return o
}

var throw = site{wasm.Throw, wasm.RelocTagIndexLEB, "tag", wasm.TagSymbol, void}

// catchTo opens a try_table without results, whose handler is so many blocks out.
func catchTo(depth int) []any {
	tag := throw
	tag.op = wasm.Nop
	return []any{"\x1f\x40\x01\x00", tag, string(rune(depth))}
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

// fn defines a function. Its code is opcodes, sites, ints for i32.const, strings of raw bytes, and lists of those.
func (o *object) fn(name string, flags wasm.SymbolFlags, t wasm.FuncType, code ...any) *object {
	o.define(name, wasm.FuncSymbol, flags, len(o.Funcs))
	f := wasm.Func{Type: o.typ(t), Body: []byte{0}}
	for code = append(code, wasm.End); len(code) > 0; {
		next := code[0]
		switch code = code[1:]; c := next.(type) {
		case []any:
			code = slices.Concat(c, code)
		case locals:
			f.Body = append(wasm.AppendUleb([]byte{1}, uint64(c)), byte(wasm.I32))
		case wasm.Opcode:
			f.Body = c.Append(f.Body)
		case int:
			f.Body = wasm.AppendSleb(wasm.I32Const.Append(f.Body), int64(c))
		case string:
			f.Body = append(f.Body, c...)
		case site:
			if c.op != wasm.Nop {
				f.Body = c.op.Append(f.Body)
			}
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
