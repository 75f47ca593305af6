package wasm32

// This file says what remains true of a function or call once it is lowered.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	// passingAttrs are the attributes that lowering removes.
	passingAttrs = extensions | ir.ArgumentMemoryKind | ir.SRet | ir.NoCopy

	noArgAccess   = ir.NoArgRead | ir.NoArgWrite
	noOtherAccess = ir.NoOtherRead | ir.NoOtherWrite
)

// isPlain reports whether a function or call is lowered already.
func isPlain(t *ir.Type, attrs *ir.Attrs) bool {
	if t.Variadic || len(t.Params()) > maxParams || t.Result() != ir.Void && !isWasmScalar(t.Result()) {
		return false
	}
	for _, param := range t.Params() {
		if !isWasmScalar(param) {
			return false
		}
	}
	set := attrs.Result.Set
	for i := range attrs.Params {
		set |= attrs.Params[i].Set
	}
	return set&passingAttrs == 0
}

// lowerAttrs returns the attributes of the lowered form of a function or call.
func (c convention) lowerAttrs(s *signature, attrs *ir.Attrs) *ir.Attrs {
	lowered := &ir.Attrs{
		Func: attrs.Func &^ (ir.NoPrototype | ir.Thunk), Params: make([]ir.ParamAttrs, 0, len(s.lowered.Params())),
	}
	result := s.source.Result()
	if s.result.inMemory {
		lowered.Func &^= ir.NoArgWrite
		lowered.Params = append(lowered.Params, ir.ParamAttrs{
			Set: ir.NoAlias | ir.NonNull | ir.NoCapture, Dereferenceable: result.StoreSize(),
		})
	} else if len(s.result.parts) == 1 {
		lowered.Result = c.lowerValueAttrs(result, s.result.parts[0], attrs.Result)
	}
	for i, t := range s.source.Params() {
		param, parts := attrs.Param(i), s.params[i].parts
		if param.Has(ir.ArgumentMemoryKind) {
			lowered.Func &^= noArgAccess // it now reads a plain pointer
		}
		if t.IsAggregate() && slices.Contains(parts, ir.Ptr) {
			// Memory behind a pointer in an aggregate was not argument memory.
			lowered.Func &^= noArgAccess
		}
		if s.result.inMemory {
			param.Set &^= ir.CapturedByRetOnly // the result is stored now
		}
		if len(parts) != 1 {
			lowered.Params = append(lowered.Params, make([]ir.ParamAttrs, len(parts))...)
			continue
		}
		if t != result || len(s.result.parts) != 1 || !c.sameBits(t, param, attrs.Result) {
			param.Set &^= ir.Returned
		}
		lowered.Params = append(lowered.Params, c.lowerValueAttrs(t, parts[0], param))
	}
	if s.source.Variadic || s.overflows() {
		// The callee reads a buffer, and finds there pointers that were arguments.
		lowered.Func &^= noArgAccess | noOtherAccess
	}
	return lowered
}

// sameBits reports whether a parameter and a result that are the same t are
// also the same wasm value, upper bits included.
func (c convention) sameBits(t *ir.Type, param, result ir.ParamAttrs) bool {
	if t.IsAggregate() {
		return len(t.Fields) == 1 && isWasmScalar(t.Fields[0])
	}
	part, _ := c.leafParts(t)
	return part == t || param.Set&result.Set&extensions != 0 && c.extendedBits(t) == part.Bits
}

// lowerValueAttrs returns the attributes of the one part that holds a t.
func (c convention) lowerValueAttrs(t, part *ir.Type, attrs ir.ParamAttrs) ir.ParamAttrs {
	if t != part {
		return ir.ParamAttrs{Set: attrs.Set & ir.Returned, Range: c.extendedRange(t, part, attrs)}
	}
	if attrs.Has(ir.ArgumentMemoryKind) {
		// These spoke of the operand, or of memory that no caller could see.
		attrs.Set &^= ir.NoRead | ir.NoWrite | ir.NoCapture | ir.CapturedByRetOnly | ir.Returned
		attrs.Set |= ir.NonNull
		attrs.Dereferenceable = 0
	}
	if attrs.Has(ir.ByVal) {
		attrs.Set |= ir.NoAlias
	}
	attrs.Dereferenceable = max(attrs.Dereferenceable, attrs.Size)
	attrs.Set &^= passingAttrs
	attrs.Pointee, attrs.Size = nil, 0
	return attrs
}

// deniesRead reports whether the attributes of f say that it does not read through p.
func deniesRead(f *ir.Function, p *ir.Value) bool {
	switch p = baseOf(p); p.Op {
	case ir.OpAlloca:
		return false
	case ir.OpGlobal:
		return f.Attrs.Has(ir.NoOtherRead) && (p.Global().Var == nil || !p.Global().Var.Constant)
	case ir.OpParam:
		param := f.Attrs.Param(int(p.Imm))
		return !param.Has(ir.ArgumentMemoryKind) && (f.Attrs.Has(ir.NoArgRead) || param.Has(ir.NoRead))
	}
	return allowReads(f.Attrs) != f.Attrs
}

// maxOffsets bounds the search for the base of a pointer; a field of a field is about as deep as real ones go.
const maxOffsets = 8

func baseOf(p *ir.Value) *ir.Value {
	for i := 0; i < maxOffsets && p.Op == ir.OpPtrAdd; i++ {
		p = p.Arg(0)
	}
	return p
}

// allowReads returns attrs without its promises not to read, or attrs itself if it makes none.
func allowReads(attrs *ir.Attrs) *ir.Attrs {
	const noReads = ir.NoArgRead | ir.NoOtherRead
	if !attrs.Has(noReads) && !slices.ContainsFunc(attrs.Params, func(p ir.ParamAttrs) bool {
		return p.Has(ir.NoRead)
	}) {
		return attrs
	}
	attrs = attrs.Clone(0)
	attrs.Func &^= noReads
	for i := range attrs.Params {
		attrs.Params[i].Set &^= ir.NoRead
	}
	return attrs
}

// admitReads corrects functions that deny the read of a byval operand, as
// attributes inferred by LLVM may, and all that was concluded for their callers.
func admitReads(m *ir.Module, readers []*ir.Function) {
	if len(readers) == 0 {
		return
	}
	callers, seen := m.Callers(), map[*ir.Function]bool{}
	for len(readers) > 0 {
		f := readers[len(readers)-1]
		readers = readers[:len(readers)-1]
		if seen[f] {
			continue
		}
		seen[f], f.Attrs = true, allowReads(f.Attrs)
		for _, call := range callers.Of(f) {
			editSite(call, func(site *ir.CallSite) { site.Attrs = allowReads(site.Attrs) })
			readers = append(readers, call.Block.Func)
		}
	}
}

// editSite gives a call a changed copy of its description, which others may share.
func editSite(call *ir.Value, edit func(*ir.CallSite)) {
	site := *call.Aux.(*ir.CallSite)
	edit(&site)
	call.Aux = &site
}
