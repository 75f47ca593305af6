package wasm32

// This file says how the component model's canonical ABI passes the types of an interface.
// Structs with names are records; other structs and arrays are tuples; all three are laid out alike.

import (
	"fmt"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

const (
	// The canonical ABI passes more parameters or results than these in memory.
	maxFlatParams, maxFlatResults = 16, 1
	// maxCanonicalWeight bounds the size of an adapter, which has code for every scalar.
	maxCanonicalWeight = 1000
)

// WhyNotWIT returns what keeps f out of a WIT world, or "".
func (f *Func) WhyNotWIT() string {
	for i, v := range f.values() {
		which := "its result"
		if i < len(f.Params) {
			if which = fmt.Sprintf("parameter %d", i+1); v.Name != "" {
				which = fmt.Sprintf("parameter %q", v.Name)
			}
		}
		why := ""
		if v.Type.weight > maxCanonicalWeight {
			return which + " has too many members"
		}
		if v.Type.contains(func(t *Type) bool { why = foreignToWIT(t); return why != "" }) {
			return which + " has " + why
		}
	}
	return ""
}

func foreignToWIT(t *Type) string {
	switch {
	case t.Kind == Address:
		return "a pointer (only debug metadata, from -g, can show that one is a string)"
	case t.Kind == Pointer:
		return "a pointer other than const char *"
	case t.opaque:
		return "a type that WIT lacks, such as long double"
	case t.Kind == Union:
		return "a union"
	case t.Bits > 64:
		return "an integer of more than 64 bits"
	case t.IsAggregate() && t.Len() == 0:
		return "an empty " + t.String()
	}
	return ""
}

// KebabName returns the WIT identifier for a name: "parseHTTPHeader_2" becomes "parse-http-header2".
// A name without letters becomes fallback.
func KebabName(name, fallback string) string {
	isIn := func(i int, first, last byte) bool {
		return 0 <= i && i < len(name) && first <= name[i] && name[i] <= last
	}
	var b strings.Builder
	apart := false
	for i := range len(name) {
		switch upper := isIn(i, 'A', 'Z'); {
		case isIn(i, '0', '9'): // no word may start with a digit
			if b.Len() == 0 {
				b.WriteString(fallback)
			}
			b.WriteByte(name[i])
			apart = false
		case upper || isIn(i, 'a', 'z'):
			startsWord := upper && (!isIn(i-1, 'A', 'Z') || isIn(i+1, 'a', 'z'))
			if (apart || startsWord) && b.Len() > 0 {
				b.WriteByte('-')
			}
			b.WriteByte(name[i] | 0x20)
			apart = false
		default:
			apart = true
		}
	}
	if b.Len() == 0 {
		return fallback
	}
	return b.String()
}

// A leaf is a scalar or a string, with its place in an image and in canonical memory.
type leaf struct {
	Field
	value int // which of the values it is in
	at    int64
}

// A flattening lists the leaves of some values, which lie in canonical memory as a tuple.
type flattening struct {
	leaves []leaf
	flat   []*ir.Type
	size   int64
}

func flatten(values ...Value) *flattening {
	var fl flattening
	for i, v := range values {
		fl.add(Field{Type: v.Type}, i)
	}
	return &fl
}

func (fl *flattening) add(f Field, value int) {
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
	if t.Kind == String {
		fl.flat, fl.size = append(fl.flat, ir.Ptr, ir.I32), fl.size+2*t.Size
		return
	}
	part, _ := scalarParts(storedType(t))
	fl.flat, fl.size = append(fl.flat, part), fl.size+t.Size
}

func canonicalAlign(t *Type) (align ir.Align) {
	if !t.IsAggregate() {
		return ir.AlignOf(t.Size)
	}
	for i := range t.Len() {
		align = max(align, canonicalAlign(t.Field(i).Type))
	}
	return align
}

// storedType returns the IR type that fills the image of a number or a bool.
func storedType(t *Type) *ir.Type {
	switch {
	case t.Kind != Float:
		return ir.Int(8 * int(t.Size))
	case t.Bits == 32:
		return ir.F32
	}
	return ir.F64
}
