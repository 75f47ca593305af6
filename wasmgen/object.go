package wasmgen

import (
	"bytes"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/debuginfo"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A symbolRef names a symbol while functions are compiled in parallel: one more
// than an ir.Global's Index, 0 for none, one of these constants, or below them one of body.helpers.
type symbolRef int32

const (
	stackPointer  symbolRef = -1
	exceptionTag  symbolRef = -2
	functionTable symbolRef = -3
	callTable     symbolRef = -4
	tlsBase       symbolRef = -5
	tlsSize       symbolRef = -6
	tlsAlign      symbolRef = -7
	firstHelper   symbolRef = -8
)

// A body is a compiled function. The Index of each relocation is still a
// symbolRef, or an index into signatures.
type body struct {
	code       []byte
	relocs     []wasm.Reloc
	signatures []*ir.Type
	helpers    []*ir.Function // called, but unknown to the module
	index      uint32         // in the object
	legal      bool           // its IR needs no legalizing
	debug      *debuginfo.Function
}

// resolve returns the module's global for one that legalizing may have made up.
func (g *generator) resolve(global *ir.Global) *ir.Global {
	if global.Index < 0 {
		if own := g.module.Lookup(global.Name); own != nil {
			return own
		}
	}
	return global
}

// symbolOf takes a resolved global.
func (g *generator) symbolOf(global *ir.Global) symbolRef {
	if global.Index >= 0 {
		return symbolRef(global.Index + 1)
	}
	i := slices.IndexFunc(g.out.helpers, func(f *ir.Function) bool { return f.Name == global.Name })
	if i < 0 {
		i, g.out.helpers = len(g.out.helpers), append(g.out.helpers, global.Func)
	}
	return firstHelper - symbolRef(i)
}

// aliasee returns the function or variable that a global stands for, once aliases are flattened.
func aliasee(global *ir.Global) ir.Address {
	if global.Alias != nil {
		return *global.Alias
	}
	return ir.Address{Global: global}
}

// An objectBuilder numbers symbols and types in an order that depends on the module alone.
type objectBuilder struct {
	wasm.Object
	module    *ir.Module
	functions []*ir.Function // those to compile
	variables []*ir.Variable // those to define

	// By ir.Global.Index, and one more than the index.
	gaps       int64    // so far, see maxGaps
	definition []uint32 // in Funcs, Segments, Globals or Tables
	symbols    []uint32

	outside map[string]uint32 // the symbols that are no globals of the module
	types   map[*ir.Type]uint32
	comdats map[string]wasm.ComdatID
	err     error
}

// newObjectBuilder notes what m defines, before its bodies are dropped.
func newObjectBuilder(m *ir.Module) *objectBuilder {
	m.FlattenAliases()
	o := &objectBuilder{
		module: m, definition: make([]uint32, len(m.Globals)), symbols: make([]uint32, len(m.Globals)),
		outside: map[string]uint32{}, types: map[*ir.Type]uint32{}, comdats: map[string]wasm.ComdatID{},
	}
	o.Name, o.Features, o.OneThread = m.SourceName, m.Features, m.OneThread
	for i, global := range m.Globals {
		switch {
		case global.IsDeclaration() || global.Linkage == ir.AvailableExternally:
		case global.Func != nil:
			o.functions = append(o.functions, global.Func)
			o.definition[i] = uint32(len(o.functions))
		case global.IsCell():
			o.definition[i] = uint32(o.defineCell(global.Var))
		case global.Var != nil:
			o.variables = append(o.variables, global.Var)
			o.definition[i] = uint32(len(o.variables))
		}
	}
	return o
}

func (o *objectBuilder) finish(bodies []body, survey *debuginfo.Survey) (*wasm.Object, error) {
	o.Symbols = make([]wasm.Symbol, 0, len(o.module.Globals)+1)
	for _, global := range o.module.Globals {
		if o.defines(global) {
			o.symbol(global)
		}
	}
	o.Funcs = make([]wasm.Func, len(bodies))
	for i, f := range o.functions {
		o.numberRelocs(&bodies[i])
		o.Funcs[i] = wasm.Func{
			Type: o.typeIndex(f.Sig, f.Pos), Comdat: o.comdat(f.Comdat), Body: bodies[i].code, Relocs: bodies[i].relocs,
		}
	}
	o.Segments = make([]wasm.Segment, len(o.variables))
	for i, v := range o.variables {
		o.Segments[i] = o.segment(v)
	}
	o.addConstructors()
	for _, section := range o.module.Sections {
		o.Customs = append(o.Customs, wasm.Custom{Name: section.Name, Data: section.Data, Place: uint32(section.Place)})
	}
	if o.err != nil {
		return nil, o.err
	}
	if survey != nil {
		o.Debug = o.debugInfo(survey, bodies)
	}
	object := o.Object // a copy, so that the module can be collected
	return &object, nil
}

func (o *objectBuilder) failf(pos ir.Pos, format string, args ...any) {
	if o.err == nil {
		o.err = o.module.Sources.Errorf(pos, format, args...)
	}
}

func (o *objectBuilder) defines(global *ir.Global) bool {
	return o.definition[aliasee(global).Global.Index] != 0 && global.Linkage != ir.AvailableExternally
}

func (o *objectBuilder) numberRelocs(b *body) {
	for i := range b.relocs {
		r := &b.relocs[i]
		switch sym := symbolRef(r.Index); {
		case r.Type == wasm.RelocTypeIndexLEB:
			r.Index = o.typeIndex(b.signatures[r.Index], 0)
		case sym == stackPointer:
			r.Index = o.outsideSymbol(wasm.Symbol{
				Name: wasm.StackPointerName, Kind: wasm.GlobalSymbol,
				GlobalType: wasm.GlobalType{Type: wasm.I32, Mutable: true},
			})
		case sym == exceptionTag:
			r.Index = o.outsideSymbol(wasm.Symbol{
				Name: TagName, Kind: wasm.TagSymbol, Type: o.typeIndex(ir.Func(ir.Void, nil, false), 0),
			})
		case sym == functionTable:
			r.Index = o.outsideSymbol(wasm.Symbol{
				Name: wasm.FunctionTableName, Kind: wasm.TableSymbol, GlobalType: wasm.GlobalType{Type: wasm.FuncRef},
			})
		case sym == callTable:
			r.Index = o.callTableSymbol()
		case sym == tlsBase, sym == tlsSize, sym == tlsAlign:
			r.Index = o.outsideSymbol(wasm.Symbol{
				Name: [...]string{wasm.TLSBaseName, wasm.TLSSizeName, wasm.TLSAlignName}[tlsBase-sym],
				Kind: wasm.GlobalSymbol, GlobalType: wasm.GlobalType{Type: wasm.I32, Mutable: sym == tlsBase},
			})
		case sym <= firstHelper:
			f := b.helpers[firstHelper-sym]
			r.Index = o.outsideSymbol(wasm.Symbol{Name: f.Name, Type: o.typeIndex(f.Sig, 0)})
		default:
			r.Index = o.symbol(o.module.Globals[sym-1])
		}
	}
}

func (o *objectBuilder) outsideSymbol(s wasm.Symbol) uint32 {
	index, ok := o.outside[s.Name]
	if !ok {
		s.Flags = wasm.Undefined
		index, o.Symbols = uint32(len(o.Symbols)), append(o.Symbols, s)
		o.outside[s.Name] = index
	}
	return index
}

func (o *objectBuilder) typeIndex(sig *ir.Type, pos ir.Pos) uint32 {
	index, ok := o.types[sig]
	if !ok {
		t := funcType(sig)
		if slices.Contains(t.Params, 0) || slices.Contains(t.Results, 0) {
			o.failf(pos, "WebAssembly has no function type like %s", sig)
		}
		index, o.Types = uint32(len(o.Types)), append(o.Types, t)
		o.types[sig] = index
	}
	return index
}

func (o *objectBuilder) comdat(c *ir.Comdat) wasm.ComdatID {
	if c == nil || c.Selection == "nodeduplicate" {
		return 0
	}
	if o.comdats[c.Name] == 0 {
		o.Comdats = append(o.Comdats, c.Name)
		o.comdats[c.Name] = wasm.ComdatID(len(o.Comdats))
	}
	return o.comdats[c.Name]
}

// symbol returns the index of the symbol of a global, adding it at first.
func (o *objectBuilder) symbol(global *ir.Global) uint32 {
	if index := o.symbols[global.Index]; index != 0 {
		return index - 1
	}
	target := aliasee(global)
	s := wasm.Symbol{Name: global.Name, Flags: symbolFlags(global, o.defines(global))}
	if !s.Is(wasm.Undefined) {
		s.Index = o.definition[target.Global.Index] - 1
	} else if global.Alias != nil && global.Linkage != ir.AvailableExternally {
		o.failf(global.Pos, "alias @%s points at @%s, which is not defined here", global.Name, target.Global.Name)
	}
	if o.module.IsPerThread(global) {
		s.Flags |= wasm.TLS
	}
	if f := target.Global.Func; f != nil {
		o.describeFunction(&s, global, f)
		o.checkFunctionOffset(global.Pos, target)
	} else if global.IsCell() {
		describeCell(&s, global.Var.Cell)
	} else if s.Kind = wasm.DataSymbol; !s.Is(wasm.Undefined) {
		size := target.Global.Var.Size
		if target.Offset < 0 || target.Offset > size {
			o.failf(global.Pos, "alias @%s points outside @%s", global.Name, target.Global.Name)
		}
		s.Offset, s.Size = uint32(target.Offset), uint32(size-target.Offset)
	}
	o.Symbols = append(o.Symbols, s)
	o.symbols[global.Index] = uint32(len(o.Symbols))
	return uint32(len(o.Symbols) - 1)
}

func (o *objectBuilder) checkFunctionOffset(pos ir.Pos, at ir.Address) {
	if at.Offset != 0 {
		o.failf(pos, "a constant cannot add an offset to the address of function @%s", at.Global.Name)
	}
}

func (o *objectBuilder) describeFunction(s *wasm.Symbol, global *ir.Global, f *ir.Function) {
	switch {
	case s.Is(wasm.Undefined):
		s.Type, s.ImportModule, s.ImportName = o.typeIndex(f.Sig, f.Pos), f.ImportModule, f.ImportName
	case global.Func != nil && f.ExportName != "":
		s.Flags, s.ExportName = s.Flags|wasm.Exported|wasm.NoStrip, f.ExportName
	}
}

func symbolFlags(global *ir.Global, defined bool) wasm.SymbolFlags {
	var flags wasm.SymbolFlags
	switch {
	case !defined && global.Linkage == ir.ExternWeak:
		flags = wasm.Undefined | wasm.Weak
	case !defined:
		flags = wasm.Undefined
	case global.Linkage.IsLocal():
		flags = wasm.Local
	case global.Linkage.IsWeak():
		flags = wasm.Weak
	}
	if global.Hidden {
		flags |= wasm.Hidden
	}
	if global.NoStrip && defined {
		flags |= wasm.NoStrip
	}
	return flags
}

const (
	addressSize = 4
	// maxGaps bounds the zeros that initializers leave out and segments must store.
	maxGaps = 1 << 28
)

func (o *objectBuilder) segment(v *ir.Variable) wasm.Segment {
	s := wasm.Segment{
		Name: segmentName(v), Align: uint8(v.Align), Comdat: o.comdat(v.Comdat), Size: uint32(v.Size),
		Place: uint32(v.Place),
	}
	end, perThread := v.Init.End(), o.module.IsPerThread(&v.Global)
	if perThread {
		s.Name, s.Flags = ".tdata."+v.Name, wasm.SegmentTLS
	}
	for _, r := range v.Init.Relocs {
		if o.module.IsPerThread(r.Global) {
			o.failf(v.Pos, "@%s cannot start with the address of @%s, which is thread-local", v.Name, r.Global.Name)
		}
		reloc := wasm.Reloc{
			Type: wasm.RelocMemoryAddrI32, Offset: uint32(r.At), Index: o.symbol(r.Global), Addend: int32(r.Offset),
		}
		if r.Relative {
			reloc.Type = wasm.RelocMemoryAddrLocRel
		} else if o.Symbols[reloc.Index].Kind == wasm.FuncSymbol {
			reloc.Type = wasm.RelocTableIndexI32
			o.checkFunctionOffset(v.Pos, r.Address)
		}
		s.Relocs, end = append(s.Relocs, reloc), max(end, r.At+addressSize)
	}
	if isString(v) && !perThread {
		s.Flags, end = wasm.SegmentStrings, v.Size
	}
	if v.NoStrip {
		s.Flags |= wasm.SegmentRetain
	}
	if gaps := end - int64(len(v.Init.Bytes)); gaps > ir.LongestGap {
		o.gaps += gaps
	}
	if o.gaps > maxGaps {
		o.failf(v.Pos, "with @%s, the variables hold too much data behind long runs of zeros: the limit is %d MiB",
			v.Name, maxGaps>>20)
	} else {
		s.Data = v.Init.Dense(end)
	}
	return s
}

func segmentName(v *ir.Variable) string {
	switch {
	case v.Section != "":
		return v.Section
	case v.Linkage == ir.Common:
		return wasm.CommonPrefix + v.Name
	case v.Constant:
		return ".rodata." + v.Name
	case len(v.Init.Relocs)+len(v.Init.Distant) == 0 && len(bytes.TrimLeft(v.Init.Bytes, "\x00")) == 0:
		return ".bss." + v.Name
	}
	return ".data." + v.Name
}

// isString reports whether v may share its bytes with others that end alike: its only zero is its last byte.
func isString(v *ir.Variable) bool {
	if !v.Constant || !v.UnnamedAddr || !v.Linkage.IsLocal() || v.Align != 0 ||
		v.Section != "" || v.Comdat != nil || v.Retained || len(v.Init.Relocs)+len(v.Init.Distant) > 0 {
		return false
	}
	length := bytes.IndexByte(v.Init.Bytes, 0)
	if length < 0 {
		length = len(v.Init.Bytes)
	}
	return int64(length) == v.Size-1
}

func (o *objectBuilder) addConstructors() {
	for _, c := range o.module.Constructors {
		if c.Key == nil || o.defines(c.Key) {
			o.InitFuncs = append(o.InitFuncs, wasm.InitFunc{
				Priority: c.Priority, Symbol: o.symbol(c.Func), Place: uint32(c.Place),
			})
		}
	}
}
