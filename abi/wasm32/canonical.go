package wasm32

// This file says how the component model's canonical ABI passes the types of an interface.
// Structs with names are records; other structs and arrays are tuples; all three are laid out alike.

import (
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

// The canonical ABI passes more parameters or results than these in memory.
const maxFlatParams, maxFlatResults = 16, 1

// A leaf is a scalar or a string, with its place in an image and in canonical memory.
type leaf struct {
	iface.Field
	value int // which of the values it is in
	at    int64
}

// A flattening lists the leaves of some values, which lie in canonical memory as a tuple.
type flattening struct {
	leaves []leaf
	flat   []*ir.Type
	size   int64
}

func flatten(values ...iface.Value) *flattening {
	var fl flattening
	for i, v := range values {
		fl.add(iface.Field{Type: v.Type}, i)
	}
	return &fl
}

func (fl *flattening) add(f iface.Field, value int) {
	t, align := f.Type, canonicalAlign(f.Type)
	fl.size = align.Up(fl.size)
	if t.IsAggregate() {
		for i := range t.Len() {
			inner := t.Field(i)
			inner.Offset += f.Offset
			fl.add(inner, value)
		}
		fl.size = align.Up(fl.size)
		return
	}
	fl.leaves = append(fl.leaves, leaf{f, value, fl.size})
	if t.Kind == iface.String {
		fl.flat, fl.size = append(fl.flat, ir.Ptr, ir.I32), fl.size+2*t.Size
		return
	}
	part, _ := scalarParts(storedType(t))
	fl.flat, fl.size = append(fl.flat, part), fl.size+t.Size
}

func canonicalAlign(t *iface.Type) (align ir.Align) {
	if !t.IsAggregate() {
		return ir.AlignOf(t.Size)
	}
	for i := range t.Len() {
		align = max(align, canonicalAlign(t.Field(i).Type))
	}
	return align
}

// storedType returns the IR type that fills the image of a number or a bool.
func storedType(t *iface.Type) *ir.Type {
	switch {
	case t.Kind != iface.Float:
		return ir.Int(8 * int(t.Size))
	case t.Bits == 32:
		return ir.F32
	}
	return ir.F64
}
