package wasm32

// This file makes the types of an interface from those of the source language, or of the IR.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// A typeMaker converts types, each once. What it cannot describe is an array of bytes.
type typeMaker struct {
	module  *ir.Module
	irTypes map[*ir.Type]*Type
	sources map[sourceKey]*Type
}

type sourceKey struct {
	*ir.SourceType
	inUnion bool // where a pointer may be garbage, and must not be followed
}

func newTypeMaker(m *ir.Module) typeMaker {
	return typeMaker{m, map[*ir.Type]*Type{}, map[sourceKey]*Type{}}
}

// orBytes returns t if it is sound, and otherwise size bytes. It is nil only if that is too many.
func orBytes(t *Type, size int64) *Type {
	if t != nil && t.Size == size && t.seal() {
		return t
	}
	if t = (&Type{Kind: Array, Size: size, Elem: orNil(NewScalar(Unsigned, 8)), opaque: true}); t.seal() {
		return t
	}
	return nil
}

func orNil(t *Type) *Type {
	if t.seal() {
		return t
	}
	return nil
}

func (tm typeMaker) fromIR(t *ir.Type) *Type {
	if known, ok := tm.irTypes[t]; ok {
		return known
	}
	size := tm.module.Layout.SizeOf(t)
	made := &Type{Size: size}
	switch {
	case t == ir.I1:
		made = NewScalar(Bool, 1)
	case t == ir.Ptr:
		made = NewScalar(Address, 32)
	case t.IsInt():
		made = NewScalar(Signed, t.Bits)
	case t.IsFloat():
		made = NewScalar(Float, t.Bits)
	case t.Depth() > maxTypeDepth, t.IsVector() && t.TotalBits() != 8*t.Len*tm.module.Layout.SizeOf(t.Elem):
		made = nil
	case t.IsVector():
		// Three lanes take the room of four.
		lanes := &Type{Kind: Array, Size: t.StoreSize(), Elem: tm.fromIR(t.Elem)}
		if made = lanes; lanes.Size != size {
			made = tm.fromFields(t, size, func(i int64) int64 { return i * t.Elem.StoreSize() })
		}
	case t.Kind == ir.KindArray:
		made.Kind, made.Elem = Array, tm.fromIR(t.Elem)
	default:
		made = tm.fromFields(t, size, t.Offset)
	}
	tm.irTypes[t] = orBytes(made, size)
	return tm.irTypes[t]
}

func (tm typeMaker) fromFields(t *ir.Type, size int64, offset func(int64) int64) *Type {
	name := tm.module.TypeNames[t]
	for _, prefix := range []string{"struct.", "class.", "union."} { // as clang writes
		name = strings.TrimPrefix(name, prefix)
	}
	made := &Type{Kind: Struct, Name: name, Size: size}
	for i := range t.NumParts() {
		made.Fields = append(made.Fields, Field{Type: tm.fromIR(t.Part(i)), Offset: offset(i)})
	}
	return made
}

func (tm typeMaker) fromSource(t *ir.SourceType, inUnion bool) *Type {
	key := sourceKey{t, inUnion}
	if known, ok := tm.sources[key]; ok {
		return known
	}
	var made *Type
	switch t.Kind {
	case ir.SourceBool, ir.SourceSigned, ir.SourceUnsigned, ir.SourceFloat:
		made = sourceNumber(t)
	case ir.SourcePointer:
		made = sourcePointer(t.Elem, inUnion)
	case ir.SourceArray:
		made = &Type{Kind: Array, Size: t.Size, Elem: tm.fromSource(t.Elem, inUnion)}
	case ir.SourceStruct, ir.SourceUnion:
		made = tm.fromRecord(t, inUnion)
	}
	tm.sources[key] = orBytes(made, t.Size)
	return tm.sources[key]
}

func sourceNumber(t *ir.SourceType) *Type {
	if t.Kind == ir.SourceBool && t.Size == 1 {
		return NewScalar(Bool, 1)
	}
	made := NewScalar(Unsigned, 8*int(min(t.Size, maxTypeSize/8)))
	switch t.Kind {
	case ir.SourceSigned:
		made.Kind = Signed
	case ir.SourceFloat:
		made.Kind = Float
	}
	for _, e := range t.Enumerators {
		made.Name, made.Enumerators = t.Name, append(made.Enumerators, Enumerator(e))
	}
	return made
}

func sourcePointer(target *ir.SourceType, inUnion bool) *Type {
	made := NewScalar(Pointer, 32)
	switch {
	case target == nil:
	case target.Char && target.Const && !inUnion:
		made.Kind = String
	case target.Size > 1 && slices.Contains([]ir.SourceKind{ir.SourceSigned, ir.SourceUnsigned, ir.SourceFloat}, target.Kind):
		if elem := sourceNumber(&ir.SourceType{Kind: target.Kind, Size: target.Size}); elem.isWord() {
			made.Elem = orNil(elem)
		}
	}
	made.Const = target != nil && target.Const
	return made
}

// fromRecord takes over the members of base classes and unnamed structs. An unnamed union is named by its place.
func (tm typeMaker) fromRecord(t *ir.SourceType, inUnion bool) *Type {
	made, names := &Type{Kind: Struct, Name: t.Name, Size: t.Size}, Names{}
	if t.Kind == ir.SourceUnion {
		made.Kind, inUnion = Union, true
	}
	add := func(f Field) {
		f.Name = names.Unique(strings.ToValidUTF8(f.Name, "_"), "_")
		made.Fields = append(made.Fields, f)
	}
	for i, m := range t.Members {
		f := Field{Name: m.Name, Type: tm.fromSource(m.Type, inUnion), Offset: m.BitOffset / 8}
		switch {
		case f.Type == nil:
			return nil
		case f.Type.Size == 0, m.Bits != 0 && m.Name == "":
			continue
		case m.Bits != 0:
			f.Shift, f.Bits = int(m.BitOffset%8), int(min(m.Bits, int64(f.Type.Bits)))
		case m.Name == "" && f.Type.Kind == Struct && made.Kind == Struct:
			for _, inner := range f.Type.Fields {
				inner.Offset += f.Offset
				add(inner)
			}
			continue
		case m.Name == "":
			f.Name = "_" + strconv.Itoa(i)
		}
		add(f)
	}
	return made
}

// onlyScalar returns the scalar that fills t, as in a struct with one member, or nil.
func onlyScalar(t *Type) *Type {
	for t.IsAggregate() {
		if t.Len() != 1 || t.Field(0).Type.Size != t.Size {
			return nil
		}
		t = t.Field(0).Type
	}
	return t
}
