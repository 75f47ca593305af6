package wasm32

// This file describes functions before they are optimized or lowered. The classifier says how
// values travel. Debug metadata, where it agrees with the IR, says what they mean.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

// Boundary says where a module meets its host.
type Boundary struct {
	// Exports names the symbols to export, beside the functions that ask for it.
	Exports []string
	// IsImport reports whether a declared function will be imported.
	IsImport func(*ir.Function) bool
	// HasMalloc and HasFree say that the program uses an allocator with functions of those names.
	HasMalloc, HasFree bool
	// Bound asks for the allocator that bindings with a bind file need.
	Bound bool
	// Strip leaves out the names that parameters have in the IR.
	Strip bool
	// Canonical asks for adapters to the canonical ABI.
	Canonical bool
	// Warn is told of each export that gets no adapter.
	Warn func(pos ir.Pos, text string)
}

type describer struct {
	Boundary
	typeMaker
	*classifier // of the function that is being described
	classifiers classifiers
	surface     *Surface
}

// An export is a symbol and its description. Either of the last two may be nil.
type export struct {
	name   string
	symbol *ir.Global
	desc   *iface.Func
}

// DescribeInterface describes the functions that m exports and imports, and adds to it the
// functions that bindings need. It must come before [AdaptCalls].
func DescribeInterface(m *ir.Module, boundary Boundary) *Surface {
	d := &describer{Boundary: boundary, typeMaker: newTypeMaker(m), classifiers: classifiersOf(m)}
	face := &Surface{
		Interface: &iface.Interface{Canonical: boundary.Canonical}, Signatures: ir.NewSignatures(m.Sources),
		Sources: map[*iface.Func]*ir.SourceSignature{}, PointerSize: m.Layout.SizeOf(ir.Ptr), d: d,
	}
	d.surface = face
	exports := d.exports()
	for _, e := range exports {
		if e.desc != nil {
			face.Exports = append(face.Exports, e.desc)
		}
	}
	for _, g := range m.Globals {
		if f := g.Func; f != nil && !f.IsDefined() && f.ImportModule != iface.WASIModule &&
			!f.Attrs.Has(ir.NoPrototype) && d.IsImport(f) {
			if desc := d.function(f, cmp.Or(f.ImportName, f.Name)); desc != nil {
				desc.Module = cmp.Or(f.ImportModule, "env")
				face.Imports = append(face.Imports, desc)
			}
		}
	}
	search := enumSearch{face, map[enumVisit]bool{}}
	for _, f := range slices.Concat(face.Exports, face.Imports) {
		search.signature(face.Sources[f])
	}
	h := &heap{module: m, hasMalloc: boundary.HasMalloc, hasFree: boundary.HasMalloc && boundary.HasFree}
	if boundary.Canonical {
		addAdapters(h, exports, boundary.Warn)
	}
	if boundary.Bound {
		f, b := defineExport(m, iface.MallocExport, ir.Ptr, ir.I32)
		b.Ret(h.allocate(&b, f.Params[0]))
		f, b = defineExport(m, iface.FreeExport, ir.Void, ir.Ptr)
		h.free(&b, f.Params[0])
		b.Ret()
	} else if boundary.HasMalloc && face.NeedsScratch() {
		f, b := defineExport(m, iface.MallocExport, ir.Ptr, ir.I32)
		b.Ret(callLibrary(m, &b, "malloc", ir.Ptr, f.Params[0]))
	}
	return face
}

// exports lists what is exported, apart from the entry points and variables.
func (d *describer) exports() (list []export) {
	seen := map[string]bool{"_start": true, "_initialize": true, "memory": true}
	add := func(name string, g *ir.Global) {
		if seen[name] {
			return
		}
		seen[name] = true
		if g == nil || g.IsDeclaration() {
			list = append(list, export{name: name})
		} else if f := functionAt(g); f != nil {
			list = append(list, export{name, g, d.function(f, name)})
		}
	}
	for _, g := range d.module.Globals {
		if g.Func != nil && g.Func.IsDefined() && g.Func.ExportName != "" {
			add(g.Func.ExportName, g)
		}
	}
	for _, name := range d.Exports {
		if g := d.module.Lookup(name); g == nil || g.Linkage.IsLocal() {
			add(name, nil)
		} else {
			add(name, g)
		}
	}
	return list
}

// function returns nil if something travels in a way that a description cannot say.
func (d *describer) function(f *ir.Function, name string) *iface.Func {
	d.classifier = d.classifiers.of(f.Attrs)
	sig, desc := d.classify(f.Sig, false), &iface.Func{Name: name}
	if sig.overflows() {
		return nil
	}
	source := cmp.Or(d.surface.Of(f.Pos), &ir.SourceSignature{})
	sret, ok := resultParam(f), true
	switch result := f.Sig.Result(); {
	case sret >= 0:
		desc.ResultAt = sret
		desc.Result, ok = d.inMemory(f.Attrs.Param(sret).Pointee, f.Attrs.Param(sret), source.Result)
	case sig.result.inMemory:
		desc.Result, ok = d.inMemory(result, f.Attrs.Result, source.Result)
	case len(sig.result.parts) > 0:
		desc.Result, ok = d.direct(result, f.Attrs.Result, source.Result)
	}
	sources := slices.Clone(sourceParams(source, f, sret))
	for i := 0; ok && i < len(f.Sig.Params()); i++ {
		if i == sret {
			continue
		}
		var v iface.Value
		from := sources[len(desc.Params)]
		v, ok = d.param(f.Sig.Params()[i], f.Attrs.Param(i), from.Type)
		if v.Name = strings.ToValidUTF8(from.Name, "_"); v.Name == "" && !d.Strip && f.IsDefined() {
			v.Name = strings.ToValidUTF8(f.NameOf(f.Params[i]), "_")
		}
		if ok && v.Type.IsRef() { // debug metadata takes a funcref for a pointer
			sources[len(desc.Params)].Type = nil
		}
		desc.Params = append(desc.Params, v)
	}
	if !ok {
		return nil
	}
	if f.Sig.Variadic {
		buffer, _ := d.direct(ir.Ptr, ir.ParamAttrs{}, &ir.SourceType{Kind: ir.SourcePointer, Size: ir.Ptr.StoreSize()})
		buffer.Name = "varargs"
		desc.Params, sources = append(desc.Params, buffer), append(slices.Clip(sources), ir.SourceParam{})
	}
	d.surface.Sources[desc] = &ir.SourceSignature{Params: sources, Result: source.Result, Variadic: f.Sig.Variadic}
	return desc
}

// resultParam returns the index of the sret parameter, or -1.
func resultParam(f *ir.Function) int {
	return slices.IndexFunc(f.Attrs.Params, func(p ir.ParamAttrs) bool {
		return p.Has(ir.SRet) && p.Pointee != nil && f.Sig.Result() == ir.Void
	})
}

// sourceParams returns a source parameter for each of f's but sret. They are blank unless they pair off.
func sourceParams(source *ir.SourceSignature, f *ir.Function, sret int) []ir.SourceParam {
	want := len(f.Sig.Params())
	if sret >= 0 {
		want--
	}
	params := source.Params
	if len(params) > want { // C passes nothing for an empty struct
		params = slices.DeleteFunc(slices.Clone(params), func(p ir.SourceParam) bool {
			return p.Type.Kind == ir.SourceStruct && len(p.Type.Members) == 0 && !p.Type.ByReference
		})
	}
	if len(params) != want || slices.ContainsFunc(f.Attrs.Params, func(p ir.ParamAttrs) bool {
		return p.Has(ir.InAlloca)
	}) {
		return make([]ir.SourceParam, want)
	}
	return params
}

func (d *describer) param(t *ir.Type, attrs ir.ParamAttrs, source *ir.SourceType) (iface.Value, bool) {
	if attrs.Has(ir.ArgumentMemoryKind) {
		return d.inMemory(attrs.Pointee, attrs, source)
	}
	// rustc passes a struct as a plain pointer to the caller's copy.
	if t == ir.Ptr && source != nil && len(source.Members) > 0 && !source.ByReference {
		if whole := d.fromSource(source, false); whole != nil &&
			(whole.Size != t.StoreSize() || !whole.Contains((*iface.Type).IsPointer)) {
			return iface.Value{Type: whole, Align: int64(1) << max(attrs.Align, stackAlign)}, true
		}
	}
	return d.direct(t, attrs, source)
}

func (d *describer) inMemory(t *ir.Type, attrs ir.ParamAttrs, source *ir.SourceType) (iface.Value, bool) {
	v := iface.Value{Type: d.fromIR(t), Align: int64(1) << max(attrs.Align, d.module.Layout.AlignOf(t))}
	if v.Type != nil && source != nil && source.Size == v.Type.Size && source.Kind != ir.SourceOpaque {
		v.Type = d.fromSource(source, false)
	}
	return v, v.Type != nil
}

func (d *describer) direct(t *ir.Type, attrs ir.ParamAttrs, source *ir.SourceType) (iface.Value, bool) {
	switch t {
	case ir.ExternRef:
		return iface.Reference(iface.ExternRef), true
	case ir.FuncRef:
		return iface.Reference(iface.FuncRef), true
	}
	v := iface.Value{Type: d.fromIR(t)}
	if v.Type == nil || !d.addParts(&v, t, 0) {
		return v, false
	}
	if t.IsInt() && t != ir.I1 && attrs.Has(ir.ZeroExt) && v.Type.IsInt() {
		v.Type = orNil(iface.NewScalar(iface.Unsigned, t.Bits))
	}
	if source != nil && source.Size == v.Type.Size && source.Kind != ir.SourceOpaque && !source.ByReference {
		v.Type = reconcile(d.fromSource(source, false), v.Type)
	}
	if t.IsInt() && len(v.Parts) == 1 && !attrs.Has(ir.SignExt) &&
		(attrs.Has(ir.ZeroExt) || v.Type.Kind != iface.Signed) {
		v.Parts[0].Type = orNil(iface.NewScalar(iface.Unsigned, t.Bits))
	}
	return v, true
}

// reconcile chooses between what the source and the IR say of a value of one size.
func reconcile(source, plain *iface.Type) *iface.Type {
	scalar := onlyScalar(source)
	switch {
	case scalar == nil || plain.IsAggregate():
		return source
	case (scalar.Kind == iface.Float) != (plain.Kind == iface.Float) && !source.IsAggregate():
		return plain
	case source.IsInt() && plain.IsInt() && source.Bits != plain.Bits: // as for _BitInt
		return orNil(iface.NewScalar(source.Kind, plain.Bits))
	}
	return source
}

// addParts appends the parts of a t that lies at offset, in the classifier's order.
// It reports whether a host can pass them.
func (d *describer) addParts(v *iface.Value, t *ir.Type, offset int64) bool {
	if d.countParts(t) == 0 {
		return true
	}
	if t.IsAggregate() {
		for i := range t.NumParts() {
			if !d.addParts(v, t.Part(i), offset+t.Offset(i)) {
				return false
			}
		}
		return true
	}
	part, n := d.leafParts(t)
	lane, kind := t.Lane(), iface.Signed
	bits := min(lane.Bits, 64)
	switch {
	case part.IsVector(), lane == ir.BF16, lane.Bits%bits != 0,
		t.IsVector() && int64(bits) != 8*iface.NewScalar(kind, bits).Size:
		return false
	case part.IsFloat():
		kind = iface.Float
	}
	for i := range n {
		v.Parts = append(v.Parts, iface.Part{
			Offset: offset + i*int64(bits/8), Type: orNil(iface.NewScalar(kind, bits)),
		})
	}
	return true
}

// defineExport starts a function that is exported under the given name.
func defineExport(m *ir.Module, name string, result *ir.Type, params ...*ir.Type) (*ir.Function, ir.Builder) {
	f, b := define(m, name, result, params...)
	f.ExportName = name
	return f, b
}

// callLibrary calls a function of the C library, or the program's own definition of it.
func callLibrary(m *ir.Module, b *ir.Builder, name string, result *ir.Type, args ...*ir.Value) *ir.Value {
	params, given := make([]*ir.Type, len(args)), result
	for i, arg := range args {
		if params[i] = arg.Type; arg.Type == ir.I32 && m.Layout.IsWide() { // each integer here is a size_t
			params[i], args[i] = ir.I64, b.Resize(ir.OpZExt, arg, ir.I64)
		}
	}
	if result == ir.I32 && m.Layout.IsWide() {
		given = ir.I64
	}
	site := &ir.CallSite{Sig: ir.Func(given, params, false), Attrs: ir.NoAttrs}
	if g := m.Lookup(name); g != nil && g.Linkage.IsLocal() {
		m.Rename(g, name+".local")
	}
	if m.Lookup(name) == nil {
		m.NewFunction(name, site.Sig)
	}
	return convert(b, b.Call(site, b.Func.Address(m.Lookup(name), 0), args...), result, 0)
}
