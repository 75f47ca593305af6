// Package bindings reads what the Go, JavaScript and WIT bindings need to know of a linked module.
package bindings

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/runtime/libc"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The entry points of a WASI command and of a WASI reactor.
const (
	CommandEntry = "_start"
	ReactorEntry = "_initialize"
)

// A Module is the outside of a wasm module. Its Interface has every function that a host can
// call or must supply, WASI's too, as the module describes it or else as its wasm type does.
// Only those with vectors, exnref, or a reference among several results are missing.
type Module struct {
	iface.Interface
	Outline *wasm.Outline
}

// Read reads any module, whoever made it. It ignores the description of a function whose type is no longer that.
func Read(module []byte) (*Module, error) {
	outline, err := wasm.ReadOutline(module)
	if err != nil {
		return nil, err
	}
	stored := &iface.Interface{}
	for _, section := range outline.Customs {
		if section.Name == iface.SectionName {
			if stored, err = iface.Decode(section.Data); err != nil {
				return nil, err
			}
		}
	}
	m := &Module{iface.Interface{Enums: stored.Enums, Canonical: stored.Canonical}, outline}
	m.Imports = complete(stored.Imports, outline.Imports)
	m.Exports = complete(stored.Exports, outline.Exports)
	if m.Canonical {
		adapters := map[string]bool{}
		for _, f := range m.Exports {
			adapters[f.WIT] = f.WIT != ""
		}
		m.Exports = slices.DeleteFunc(m.Exports, func(f *iface.Func) bool {
			return adapters[f.Symbol()] || iface.IsAdapterSupport(f.Name)
		})
	}
	return m, nil
}

// Attach appends to a module the description of those functions of face that it has.
// If there is one, it also returns the functions that the module imports from outside WASI.
func Attach(module []byte, face *iface.Interface) ([]byte, []*iface.Func, error) {
	if face.Encode() == nil {
		return module, nil, nil
	}
	outline, err := wasm.ReadOutline(module)
	if err != nil {
		return nil, nil, err
	}
	live := *face
	live.Imports = slices.DeleteFunc(complete(face.Imports, outline.Imports), func(f *iface.Func) bool {
		return f.Module == iface.WASIModule
	})
	if section := live.Encode(); section != nil {
		module = wasm.AppendCustom(module, iface.SectionName, section)
	}
	return module, live.Imports, nil
}

// IsInternal reports whether an export is there for the bindings and not for their users.
func IsInternal(name string) bool {
	return name == ReactorEntry || name == libc.FlushExport || name == wasm.StackPointerName ||
		name == wasm.ThreadStartName || strings.HasPrefix(name, iface.CallbackModule+"_")
}

// Exported reports whether the module exports something of that name and kind.
func (m *Module) Exported(name string, kind wasm.ExternKind) bool {
	return slices.ContainsFunc(m.Outline.Exports, func(e wasm.Extern) bool { return e.Name == name && e.Kind == kind })
}

func complete(described []*iface.Func, externs []wasm.Extern) (funcs []*iface.Func) {
	byName := map[[2]string]*iface.Func{}
	for _, f := range described {
		byName[[2]string{f.Module, f.Symbol()}] = f
	}
	for _, e := range externs {
		f := byName[[2]string{e.Module, e.Name}]
		if e.Kind != wasm.ExternFunc {
			continue
		}
		if f == nil || !WasmType(f).Equal(e.Type) {
			f = plainFunc(e)
		}
		if f != nil {
			funcs = append(funcs, f)
		}
	}
	return funcs
}

// WasmType returns the type that a function has in the module.
func WasmType(f *iface.Func) (t wasm.FuncType) {
	for i, v := range f.Params {
		if f.Result.IsIndirect() && i == f.ResultAt {
			t.Params = append(t.Params, wasm.I32)
		}
		t.Params = append(t.Params, wasmTypes(v)...)
	}
	if !f.Result.IsIndirect() {
		t.Results = wasmTypes(f.Result)
	} else if f.ResultAt == len(f.Params) {
		t.Params = append(t.Params, wasm.I32)
	}
	return t
}

func wasmTypes(v iface.Value) (types []wasm.ValType) {
	if v.IsIndirect() {
		return []wasm.ValType{wasm.I32}
	}
	for _, p := range v.Parts {
		narrow, wide := wasm.I32, wasm.I64
		switch p.Type.Kind {
		case iface.Float:
			narrow, wide = wasm.F32, wasm.F64
		case iface.ExternRef:
			narrow = wasm.ExternRef
		case iface.FuncRef:
			narrow = wasm.FuncRef
		}
		if p.Type.Bits > 32 {
			narrow = wide
		}
		types = append(types, narrow)
	}
	return types
}

var plainTypes = map[wasm.ValType]*iface.Type{
	wasm.I32: iface.NewScalar(iface.Signed, 32), wasm.I64: iface.NewScalar(iface.Signed, 64),
	wasm.F32: iface.NewScalar(iface.Float, 32), wasm.F64: iface.NewScalar(iface.Float, 64),
	wasm.ExternRef: {Kind: iface.ExternRef}, wasm.FuncRef: {Kind: iface.FuncRef},
}

// plainFunc describes a function by its wasm type, or returns nil. Several results are a struct without names.
func plainFunc(e wasm.Extern) *iface.Func {
	if slices.ContainsFunc(slices.Concat(e.Type.Params, e.Type.Results), func(t wasm.ValType) bool {
		return plainTypes[t] == nil
	}) {
		return nil
	}
	scalar := func(t wasm.ValType) iface.Value {
		return iface.Value{Type: plainTypes[t], Parts: []iface.Part{{Type: plainTypes[t]}}}
	}
	f := &iface.Func{Module: e.Module, Name: e.Name}
	for _, t := range e.Type.Params {
		f.Params = append(f.Params, scalar(t))
	}
	if len(e.Type.Results) == 1 {
		f.Result = scalar(e.Type.Results[0])
	} else if len(e.Type.Results) > 1 {
		tuple := &iface.Type{Kind: iface.Struct}
		for _, t := range e.Type.Results {
			if plainTypes[t].IsRef() {
				return nil
			}
			f.Result.Parts = append(f.Result.Parts, iface.Part{Offset: tuple.Size, Type: plainTypes[t]})
			tuple.Fields = append(tuple.Fields, iface.Field{Offset: tuple.Size, Type: plainTypes[t]})
			tuple.Size += plainTypes[t].Size
		}
		f.Result.Type = tuple
	}
	return f
}
