package link

// The functions that stand between a call and a definition of another type.

import (
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func (m *module) trap(name string, sig *signature) *function {
	b := m.newFunc(name, sig)
	b.op(wasm.Unreachable)
	return b.finish()
}

// resizes converts between the integer types, as C would.
var resizes = map[[2]wasm.ValType]wasm.Opcode{
	{wasm.I64, wasm.I32}: wasm.I32WrapI64,
	{wasm.I32, wasm.I64}: wasm.I64ExtendI32S,
}

func canAdapt(call, def wasm.FuncType) bool {
	converts := func(from, to wasm.ValType) bool { return from == to || resizes[[2]wasm.ValType{from, to}] != 0 }
	switch want, got, surplus := call.Results, def.Results, len(call.Params)-len(def.Params); {
	case surplus < 0, !slices.EqualFunc(call.Params[:len(def.Params)], def.Params, converts):
		return false
	case len(want) > 1, len(want) != len(got) && surplus > 0: // as when one has sret
		return false
	case len(want) == 1 && len(got) == 0: // the caller gets a zero
		return converts(wasm.I32, want[0])
	default:
		return len(want) == 0 || slices.EqualFunc(got, want, converts)
	}
}

// adapter returns a function of type sig that calls f, by the rules for loose declarations in IR, or nil.
func (m *module) adapter(name string, sig *signature, f *function) *function {
	// An import has no type of its own: one of its callers is simply wrong.
	if f.def == nil || !canAdapt(sig.FuncType, f.sig.FuncType) {
		return nil
	}
	b, want, got := m.newFunc(name, sig), sig.Results, f.sig.Results
	convert := func(from, to wasm.ValType) {
		if from != to {
			b.op(resizes[[2]wasm.ValType{from, to}])
		}
	}
	for i, t := range f.sig.Params {
		b.op(wasm.LocalGet, uint32(i))
		convert(sig.Params[i], t)
	}
	b.call(f)
	switch {
	case len(want) == 0:
		for range got {
			b.op(wasm.Drop)
		}
	case len(got) == 0:
		b.i32(0)
		convert(wasm.I32, want[0])
	default:
		convert(got[0], want[0])
	}
	return b.finish()
}
