package wasm32

// This file serves bindings that look behind pointers.

import (
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

// A Surface is the exports and imports of a module, with their types in the source language.
type Surface struct {
	*iface.Interface
	*ir.Signatures
	// Sources has a parameter for each of the function's. Its types are nil where they are not known.
	Sources map[*iface.Func]*ir.SourceSignature
	// PointerSize is the room that a pointer takes in memory.
	PointerSize int64

	d         *describer
	callbacks int
}

// Describe returns what the bytes of a t mean, or nil if it is too large.
func (s *Surface) Describe(t *ir.SourceType) *iface.Type { return s.d.fromSource(t, false) }

// scalarType returns the IR type as which C passes a t, or nil unless that is one wasm value.
func (s *Surface) scalarType(t *ir.SourceType) (*ir.Type, ir.ParamAttrs) {
	switch desc := s.Describe(t); {
	case desc == nil || desc.IsAggregate() || desc.Bits > 64:
		return nil, ir.ParamAttrs{}
	case desc.IsPointer():
		return ir.Ptr, ir.ParamAttrs{}
	case desc.Kind == iface.Float:
		return storedType(desc), ir.ParamAttrs{}
	case desc.Bits >= 32:
		return ir.Int(desc.Bits), ir.ParamAttrs{}
	case desc.Kind == iface.Signed:
		return ir.Int(desc.Bits), ir.ParamAttrs{Set: ir.SignExt}
	default:
		return ir.Int(desc.Bits), ir.ParamAttrs{Set: ir.ZeroExt}
	}
}

// CanCallBack reports whether a host's function can have that signature.
func (s *Surface) CanCallBack(sig *ir.SourceSignature) bool {
	isScalar := func(t *ir.SourceType) bool { scalar, _ := s.scalarType(t); return scalar != nil }
	return !sig.Variadic && (sig.Result == nil || isScalar(sig.Result)) &&
		!slices.ContainsFunc(sig.Params, func(p ir.SourceParam) bool { return !isScalar(p.Type) })
}

// AddCallback defines as many functions of a signature as there are slots. Each passes its
// slot and its arguments to one new import, which it describes without the slot.
// See [iface.CallbackModule].
func (s *Surface) AddCallback(sig *ir.SourceSignature, slots int) *iface.Func {
	m, result, attrs := s.d.module, ir.Void, &ir.Attrs{}
	s.callbacks++
	desc := &iface.Func{Module: iface.CallbackModule, Name: iface.CallbackModule + "_" + strconv.Itoa(s.callbacks)}
	s.Sources[desc], s.d.classifier = sig, s.d.classifiers.of(attrs)
	if sig.Result != nil {
		result, attrs.Result = s.scalarType(sig.Result)
		desc.Result, _ = s.d.direct(result, attrs.Result, sig.Result)
	}
	var params []*ir.Type
	for _, p := range sig.Params {
		t, extension := s.scalarType(p.Type)
		v, _ := s.d.direct(t, extension, p.Type)
		params, attrs.Params, desc.Params = append(params, t), append(attrs.Params, extension), append(desc.Params, v)
	}
	host := m.NewFunction(desc.Name+".host", ir.Func(result, append([]*ir.Type{ir.I32}, params...), false))
	host.ImportModule, host.ImportName = desc.Module, desc.Name

	find, b := defineExport(m, desc.Name, ir.Ptr, ir.I32)
	found := find.Zero(ir.Ptr)
	for slot := range int64(slots) {
		f, body := define(m, desc.Name+"."+strconv.FormatInt(slot, 10), result, params...)
		f.Attrs = attrs
		if v := body.CallFunc(host, append([]*ir.Value{f.Int(ir.I32, slot)}, f.Params...)...); result != ir.Void {
			body.Ret(v)
		} else {
			body.Ret()
		}
		found = b.Select(b.ICmp(ir.EQ, find.Params[0], find.Int(ir.I32, slot)), find.Address(&f.Global, 0), found)
	}
	b.Ret(found)
	return desc
}

// An enumSearch finds the enums in signatures. It follows pointers, but not those in a struct that is
// itself behind one, which lead to a library's private types.
type enumSearch struct {
	*Surface
	seen map[enumVisit]bool
}

type enumVisit struct {
	*ir.SourceType
	behind, private bool
}

func (s enumSearch) signature(sig *ir.SourceSignature) {
	for _, p := range sig.Params {
		s.visit(enumVisit{SourceType: p.Type})
	}
	s.visit(enumVisit{SourceType: sig.Result})
}

func (s enumSearch) visit(v enumVisit) {
	if v.SourceType == nil || s.seen[v] {
		return
	}
	s.seen[v] = true
	switch sig := s.Function(v.SourceType); {
	case sig != nil:
		s.signature(sig)
	case len(v.Enumerators) > 0 && v.Name != "":
		if t := s.Describe(v.SourceType); t != nil && t.IsInt() {
			s.Enums = append(s.Enums, t)
		}
	case v.Kind == ir.SourcePointer && !v.private:
		s.visit(enumVisit{s.Target(v.SourceType), true, false})
	case v.Kind == ir.SourceArray:
		s.visit(enumVisit{v.Elem, v.behind, v.private})
	}
	for _, member := range v.Members {
		s.visit(enumVisit{member.Type, v.behind, v.behind})
	}
}
