// Package adopt makes an object that LLVM has built with its own exception handling use irwasm's.
//
// LLVM throws a pointer with the tag __cpp_exception or __c_longjmp, in the standard form or the legacy one.
// Here there is one tag without parameters, and the pointer travels in memory. After [Object], the two kinds
// of code catch what the other throws, and the linker can do without the engine's exceptions for both.
//
//	try_table (catch __cpp_exception $L)  =>  block; block; try_table (catch __irwasm_tag 0) ... end; br 1; end
//	  ...                                       if the exception is no longjmp: push it; br $L
//	end                                         otherwise raise it again
//	                                          end
//
// An exnref becomes that pointer. It takes one pass over the code, and none for an object without the feature.
package adopt

import (
	"slices"
	"sort"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// LLVM's tags.
const (
	exceptionTag = "__cpp_exception"
	longjmpTag   = "__c_longjmp"
)

// A helper is a symbol of the runtime in runtime/libc.
type helper struct {
	name string
	kind wasm.SymbolKind
	// The numbers of its parameters and results, which are i32.
	params, results int
}

var (
	ownTag     = helper{wasmgen.TagName, wasm.TagSymbol, 0, 0}
	inFlight   = helper{"__irwasm_exception", wasm.DataSymbol, 0, 0}
	jump       = helper{"__irwasm_jump", wasm.DataSymbol, 0, 0} // what is in flight during a longjmp
	tlsBase    = helper{wasm.TLSBaseName, wasm.GlobalSymbol, 0, 0}
	raise      = helper{"__irwasm_raise", wasm.FuncSymbol, 1, 0}
	throw      = helper{"__irwasm_throw", wasm.FuncSymbol, 2, 0} // a raise that the compiler takes note of
	jumpTo     = helper{"__irwasm_jump_to", wasm.FuncSymbol, 1, 0}
	jumpTarget = helper{"__irwasm_jump_target", wasm.FuncSymbol, 0, 1}
)

// An adoption is the copy of an object that is being changed.
type adoption struct {
	wasm.Object
	helpers    map[helper]uint32
	catchesAll bool
}

// Object returns a changed copy of o, or o itself if it has none of LLVM's exception handling, has a tag
// of its own, or has code that is unknown. It also reports whether the copy had handlers for any tag.
func Object(o *wasm.Object) (adopted *wasm.Object, catchesAll bool) {
	if !o.Features.Has(feature.ExceptionHandling) && !slices.ContainsFunc(o.Symbols, isLLVMTag) || !isFromLLVM(o) {
		return o, false
	}
	a := &adoption{Object: *o, helpers: map[helper]uint32{}}
	a.Symbols, a.Funcs, a.Types = slices.Clone(o.Symbols), slices.Clone(o.Funcs), slices.Clone(o.Types)
	for i, t := range a.Types {
		if !hasExnRef(t) {
			continue
		}
		if a.isSignature(uint32(i)) {
			return o, false
		}
		a.Types[i] = wasm.FuncType{Params: withoutExnRef(t.Params), Results: withoutExnRef(t.Results)}
	}
	shifts, changed := make([][]shift, len(a.Funcs)), false
	for i := range a.Funcs {
		b := a.translate(&a.Funcs[i])
		if b.failed {
			return o, false
		}
		if len(b.shifts) > 0 {
			a.Funcs[i].Body, a.Funcs[i].Relocs, shifts[i], changed = b.out, b.outRelocs, b.shifts, true
		}
	}
	if !changed {
		return o, false
	}
	a.Features |= feature.ExceptionHandling
	if o.HasDebugInfo() {
		a.SetDebugSource(func() (*dwarf.Info, error) { return movedDebug(o, shifts) })
	}
	return &a.Object, a.catchesAll
}

func isLLVMTag(s wasm.Symbol) bool {
	return s.Kind == wasm.TagSymbol && (s.Name == exceptionTag || s.Name == longjmpTag)
}

// HasOwnTag reports whether o names a tag that is neither LLVM's nor irwasm's.
func HasOwnTag(o *wasm.Object) bool {
	return slices.ContainsFunc(o.Symbols, func(s wasm.Symbol) bool {
		return s.Kind == wasm.TagSymbol && !isLLVMTag(s) && s.Name != wasmgen.TagName
	})
}

// isFromLLVM allows for code that only has cleanups, and so no tag. Each of its handlers restores the stack pointer.
func isFromLLVM(o *wasm.Object) (found bool) {
	for _, s := range o.Symbols {
		if s.Kind == wasm.TagSymbol && !isLLVMTag(s) || s.GlobalType.Type == wasm.ExnRef {
			return false
		}
		found = found || isLLVMTag(s) || s.Name == wasm.StackPointerName
	}
	return found && !slices.ContainsFunc(o.Globals, func(g wasm.Global) bool { return g.Type.Type == wasm.ExnRef }) &&
		!slices.ContainsFunc(o.Tables, func(t wasm.Table) bool { return t.Elem == wasm.ExnRef })
}

func hasExnRef(t wasm.FuncType) bool {
	return slices.Contains(t.Params, wasm.ExnRef) || slices.Contains(t.Results, wasm.ExnRef)
}

// isSignature reports whether a type is that of a function, and not only of blocks.
func (a *adoption) isSignature(t uint32) bool {
	return slices.ContainsFunc(a.Funcs, func(f wasm.Func) bool { return f.Type == t }) ||
		slices.ContainsFunc(a.Symbols, func(s wasm.Symbol) bool {
			return s.Kind == wasm.FuncSymbol && s.Is(wasm.Undefined) && s.Type == t
		})
}

func plainType(t wasm.ValType) wasm.ValType {
	if t == wasm.ExnRef {
		return wasm.I32
	}
	return t
}

func withoutExnRef(types []wasm.ValType) (plain []wasm.ValType) {
	for _, t := range types {
		plain = append(plain, plainType(t))
	}
	return plain
}

// symbol returns the index of a helper, which it declares at first.
func (a *adoption) symbol(h helper) uint32 {
	index, ok := a.helpers[h]
	if !ok {
		s, word := wasm.Symbol{Name: h.name, Kind: h.kind, Flags: wasm.Undefined}, []wasm.ValType{wasm.I32}
		if h.kind == wasm.GlobalSymbol {
			s.GlobalType = wasm.GlobalType{Type: wasm.I32, Mutable: true}
		} else if h.kind != wasm.DataSymbol {
			s.Type = uint32(len(a.Types))
			a.Types = append(a.Types,
				wasm.FuncType{Params: slices.Repeat(word, h.params), Results: slices.Repeat(word, h.results)})
		}
		index, a.Symbols = uint32(len(a.Symbols)), append(a.Symbols, s)
		a.helpers[h] = index
	}
	return index
}

// A shift says where the code from some offset on has come to lie.
type shift struct{ from, to uint32 }

// movedDebug changes what it reads from o, which is a file's and so read anew each time.
func movedDebug(o *wasm.Object, shifts [][]shift) (*dwarf.Info, error) {
	info, err := o.DebugInfo(nil)
	if info == nil {
		return nil, err
	}
	for i, lines := range info.Funcs {
		info.Funcs[i] = nil
		for _, l := range lines {
			l.Offset = shifted(l.Offset, shifts[i])
			info.Funcs[i] = dwarf.AppendLine(info.Funcs[i], l)
		}
	}
	info.EachRange(func(r *dwarf.Range) {
		r.From, r.To = shifted(r.From, shifts[r.Func]), shifted(r.To, shifts[r.Func])
	})
	return info, nil
}

func shifted(offset uint32, shifts []shift) uint32 {
	later := sort.Search(len(shifts), func(i int) bool { return shifts[i].from > offset })
	if later > 0 {
		offset += shifts[later-1].to - shifts[later-1].from
	}
	if later < len(shifts) {
		return min(offset, shifts[later].to)
	}
	return offset
}
