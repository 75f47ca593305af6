// Package handmade builds objects instruction by instruction, for the tests of the linker and of rewriting.
package handmade

import (
	"slices"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The code of i32.load and i32.store, with their immediates.
const (
	Load  = "\x28\x02\x00"
	Store = "\x36\x02\x00"
)

var void wasm.FuncType

// A Builder builds a wasm.Object. A symbol is undefined until it is defined.
type Builder struct{ wasm.Object }

// New returns an empty object.
func New(name string) *Builder { return &Builder{wasm.Object{Name: name}} }

// Type adds a signature.
func (o *Builder) Type(t wasm.FuncType) uint32 {
	o.Types = append(o.Types, t)
	return uint32(len(o.Types) - 1)
}

// Index returns the number of a symbol, which it adds at first.
func (o *Builder) Index(name string, kind wasm.SymbolKind, t wasm.FuncType) uint32 {
	i := slices.IndexFunc(o.Symbols, func(s wasm.Symbol) bool { return s.Name == name })
	if i < 0 {
		i = len(o.Symbols)
		o.Symbols = append(o.Symbols, wasm.Symbol{
			Name: name, Kind: kind, Flags: wasm.Undefined, Type: o.Type(t), GlobalType: wasm.GlobalType{Type: wasm.I32},
		})
	}
	return uint32(i)
}

// Define gives a symbol its definition.
func (o *Builder) Define(name string, kind wasm.SymbolKind, flags wasm.SymbolFlags, index int) {
	s := &o.Symbols[o.Index(name, kind, void)]
	s.Flags, s.Index = flags, uint32(index)
}

// A Site is an instruction with a relocation. Without a name, it refers to Type.
// If Op is Nop, it is a further immediate of the instruction before.
type Site struct {
	Op    wasm.Opcode
	Reloc wasm.RelocType
	Name  string
	Kind  wasm.SymbolKind
	Type  wasm.FuncType
}

// At returns a site.
func At(op wasm.Opcode, reloc wasm.RelocType, name string, kind wasm.SymbolKind, t wasm.FuncType) Site {
	return Site{op, reloc, name, kind, t}
}

// Call calls a function.
func Call(name string, t wasm.FuncType) Site {
	return Site{wasm.Call, wasm.RelocFuncIndexLEB, name, wasm.FuncSymbol, t}
}

// FuncAddr pushes the address of a function.
func FuncAddr(name string) Site {
	return Site{wasm.I32Const, wasm.RelocTableIndexSLEB, name, wasm.FuncSymbol, void}
}

// Addr pushes the address of data.
func Addr(name string) Site {
	return Site{wasm.I32Const, wasm.RelocMemoryAddrSLEB, name, wasm.DataSymbol, void}
}

// Typed is an instruction that names a signature.
func Typed(op wasm.Opcode, t wasm.FuncType) Site {
	return Site{Op: op, Reloc: wasm.RelocTypeIndexLEB, Type: t}
}

// Locals declares so many of type i32, at the start of a function's code.
type Locals int

// Func defines a function. Its code is opcodes, sites, ints for i32.const, strings of raw bytes, and lists of those.
func (o *Builder) Func(name string, flags wasm.SymbolFlags, t wasm.FuncType, code ...any) *Builder {
	o.Define(name, wasm.FuncSymbol, flags, len(o.Funcs))
	f := wasm.Func{Type: o.Type(t), Body: []byte{0}}
	for code = append(code, wasm.End); len(code) > 0; {
		next := code[0]
		switch code = code[1:]; c := next.(type) {
		case []any:
			code = slices.Concat(c, code)
		case Locals:
			f.Body = append(wasm.AppendUleb([]byte{1}, uint64(c)), byte(wasm.I32))
		case wasm.Opcode:
			f.Body = c.Append(f.Body)
		case int:
			f.Body = wasm.AppendSleb(wasm.I32Const.Append(f.Body), int64(c))
		case string:
			f.Body = append(f.Body, c...)
		case Site:
			if c.Op != wasm.Nop {
				f.Body = c.Op.Append(f.Body)
			}
			r := wasm.Reloc{Type: c.Reloc, Offset: uint32(len(f.Body)), Index: o.Type(c.Type)}
			if c.Name != "" {
				r.Index = o.Index(c.Name, c.Kind, c.Type)
			}
			f.Body, f.Relocs = wasm.AppendPaddedUleb(f.Body, 0), append(f.Relocs, r)
		}
	}
	o.Funcs = append(o.Funcs, f)
	return o
}

// Test defines an exported function that returns an i32.
func (o *Builder) Test(name string, code ...any) *Builder {
	return o.Func(name, wasm.Exported, wasm.FuncType{Results: []wasm.ValType{wasm.I32}}, code...)
}

// Data defines data in a segment of its own.
func (o *Builder) Data(name string, flags wasm.SymbolFlags, s wasm.Segment) *Builder {
	o.Define(name, wasm.DataSymbol, flags, len(o.Segments))
	s.Size = max(s.Size, uint32(len(s.Data)))
	o.Segments = append(o.Segments, s)
	return o
}

// Symbol returns a symbol that has been mentioned.
func (o *Builder) Symbol(name string) *wasm.Symbol { return &o.Symbols[o.Index(name, 0, void)] }

// Logger defines a function that appends a decimal digit to the data "log".
func (o *Builder) Logger(name string, flags wasm.SymbolFlags, digit int) *Builder {
	return o.Func(name, flags, void, Addr("log"), Addr("log"), Load, 10, wasm.I32Mul, digit, wasm.I32Add, Store)
}

// WithLog defines the data "log", and the export "getLog" that reads it.
func (o *Builder) WithLog() *Builder {
	return o.Data("log", 0, wasm.Segment{Size: 4, Align: 2}).Test("getLog", Addr("log"), Load)
}

// Ctor adds a constructor that is a [Builder.Logger].
func (o *Builder) Ctor(name string, priority uint32, digit int) *Builder {
	o.Logger(name, wasm.Local, digit)
	o.InitFuncs = append(o.InitFuncs, wasm.InitFunc{Priority: priority, Symbol: o.Index(name, 0, void)})
	return o
}

// InComdat puts all functions so far in one group.
func (o *Builder) InComdat() *Builder {
	o.Comdats = append(o.Comdats, "c")
	for i := range o.Funcs {
		o.Funcs[i].Comdat = wasm.ComdatID(len(o.Comdats))
	}
	return o
}

// WithTag defines the tag "tag", which has no parameters.
func (o *Builder) WithTag() *Builder {
	o.Define("tag", wasm.TagSymbol, 0, len(o.Tags))
	o.Tags, o.Features = append(o.Tags, wasm.Tag{Type: o.Type(void)}), o.Features|feature.ExceptionHandling
	return o
}
