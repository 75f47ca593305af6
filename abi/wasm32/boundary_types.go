package wasm32

// This file makes the types of an interface from those of the source language, or of the IR.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

// A typeMaker converts types, each once. What it cannot describe is an array of bytes.
type typeMaker struct {
	module  *ir.Module
	irTypes map[*ir.Type]*iface.Type
	sources map[sourceKey]*iface.Type
}

type sourceKey struct {
	*ir.SourceType
	inUnion bool // where a pointer may be garbage, and must not be followed
}

func newTypeMaker(m *ir.Module) typeMaker {
	return typeMaker{m, map[*ir.Type]*iface.Type{}, map[sourceKey]*iface.Type{}}
}

// orBytes returns t if it is sound, and otherwise size bytes. It is nil only if that is too many.
func orBytes(t *iface.Type, size int64) *iface.Type {
	if t != nil && t.Size == size && t.Seal() {
		return t
	}
	if t = (&iface.Type{Kind: iface.Array, Size: size, Elem: orNil(iface.NewScalar(iface.Unsigned, 8)),
		Opaque: true}); t.Seal() {
		return t
	}
	return nil
}

func orNil(t *iface.Type) *iface.Type {
	if t.Seal() {
		return t
	}
	return nil
}

func (tm typeMaker) fromIR(t *ir.Type) *iface.Type {
	if known, ok := tm.irTypes[t]; ok {
		return known
	}
	size := tm.module.Layout.SizeOf(t)
	made := &iface.Type{Size: size}
	switch {
	case t == ir.I1:
		made = iface.NewScalar(iface.Bool, 1)
	case t == ir.Ptr:
		made, size = iface.NewScalar(iface.Address, 32), ir.Ptr.StoreSize()
	case t.IsInt():
		made = iface.NewScalar(iface.Signed, t.Bits)
	case t.IsFloat():
		made = iface.NewScalar(iface.Float, t.Bits)
	case t.Depth() > iface.MaxTypeDepth, t.IsVector() && t.TotalBits() != 8*t.Len*tm.module.Layout.SizeOf(t.Elem):
		made = nil
	case t.IsVector():
		// Three lanes take the room of four.
		lanes := &iface.Type{Kind: iface.Array, Size: t.StoreSize(), Elem: tm.fromIR(t.Elem)}
		if made = lanes; lanes.Size != size {
			made = tm.fromFields(t, size, func(i int64) int64 { return i * t.Elem.StoreSize() })
		}
	case t.Kind == ir.KindArray:
		made.Kind, made.Elem = iface.Array, tm.element(tm.fromIR(t.Elem))
	default:
		made = tm.fromFields(t, size, t.Offset)
	}
	tm.irTypes[t] = orBytes(made, size)
	return tm.irTypes[t]
}

// element makes a 64-bit number of a pointer in an array that has a 64-bit host's layout.
// In a struct it stays a pointer, whose upper half counts as padding and so is written as zero.
func (tm typeMaker) element(t *iface.Type) *iface.Type {
	if t != nil && t.IsPointer() && tm.module.Layout.IsWide() {
		return iface.NewScalar(iface.Unsigned, 64)
	}
	return t
}

func (tm typeMaker) fromFields(t *ir.Type, size int64, offset func(int64) int64) *iface.Type {
	name := tm.module.TypeNames[t]
	for _, prefix := range []string{"struct.", "class.", "union."} { // as clang writes
		name = strings.TrimPrefix(name, prefix)
	}
	made := &iface.Type{Kind: iface.Struct, Name: name, Size: size}
	for i := range t.NumParts() {
		made.Fields = append(made.Fields, iface.Field{Type: tm.fromIR(t.Part(i)), Offset: offset(i)})
	}
	return made
}

func (tm typeMaker) fromSource(t *ir.SourceType, inUnion bool) *iface.Type {
	key := sourceKey{t, inUnion}
	if known, ok := tm.sources[key]; ok {
		return known
	}
	var made *iface.Type
	size := t.Size
	switch t.Kind {
	case ir.SourceBool, ir.SourceSigned, ir.SourceUnsigned, ir.SourceFloat:
		made = sourceNumber(t)
	case ir.SourcePointer:
		made = sourcePointer(t.Elem, inUnion)
		if t.Size == tm.module.Layout.SizeOf(ir.Ptr) {
			size = made.Size
		}
	case ir.SourceArray:
		made = &iface.Type{Kind: iface.Array, Size: t.Size, Elem: tm.element(tm.fromSource(t.Elem, inUnion))}
	case ir.SourceStruct, ir.SourceUnion:
		made = tm.fromRecord(t, inUnion)
	}
	tm.sources[key] = orBytes(made, size)
	return tm.sources[key]
}

func sourceNumber(t *ir.SourceType) *iface.Type {
	if t.Kind == ir.SourceBool && t.Size == 1 {
		return iface.NewScalar(iface.Bool, 1)
	}
	made := iface.NewScalar(iface.Unsigned, 8*int(min(t.Size, iface.MaxTypeSize/8)))
	switch t.Kind {
	case ir.SourceSigned:
		made.Kind = iface.Signed
	case ir.SourceFloat:
		made.Kind = iface.Float
	}
	for _, e := range t.Enumerators {
		made.Name, made.Enumerators = t.Name, append(made.Enumerators, iface.Enumerator(e))
	}
	return made
}

func sourcePointer(target *ir.SourceType, inUnion bool) *iface.Type {
	made := iface.NewScalar(iface.Pointer, 32)
	switch {
	case target == nil:
	case target.Char && target.Const && !inUnion:
		made.Kind = iface.String
	case target.Size > 1 && slices.Contains([]ir.SourceKind{ir.SourceSigned, ir.SourceUnsigned, ir.SourceFloat},
		target.Kind):
		if elem := sourceNumber(&ir.SourceType{Kind: target.Kind, Size: target.Size}); elem.IsWord() {
			made.Elem = orNil(elem)
		}
	}
	made.Const = target != nil && target.Const
	return made
}

// fromRecord takes over the members of base classes and unnamed structs. An unnamed union is named by its place.
func (tm typeMaker) fromRecord(t *ir.SourceType, inUnion bool) *iface.Type {
	made, names := &iface.Type{Kind: iface.Struct, Name: t.Name, Size: t.Size}, iface.Names{}
	if t.Kind == ir.SourceUnion {
		made.Kind, inUnion = iface.Union, true
	}
	add := func(f iface.Field) {
		f.Name = names.Unique(strings.ToValidUTF8(f.Name, "_"), "_")
		made.Fields = append(made.Fields, f)
	}
	for i, m := range t.Members {
		f := iface.Field{Name: m.Name, Type: tm.fromSource(m.Type, inUnion), Offset: m.BitOffset / 8}
		switch {
		case f.Type == nil:
			return nil
		case f.Type.Size == 0, m.Bits != 0 && m.Name == "":
			continue
		case m.Bits != 0:
			f.Shift, f.Bits = int(m.BitOffset%8), int(min(m.Bits, int64(f.Type.Bits)))
		case m.Name == "" && f.Type.Kind == iface.Struct && made.Kind == iface.Struct:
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
func onlyScalar(t *iface.Type) *iface.Type {
	for t.IsAggregate() {
		if t.Len() != 1 || t.Field(0).Type.Size != t.Size {
			return nil
		}
		t = t.Field(0).Type
	}
	return t
}
