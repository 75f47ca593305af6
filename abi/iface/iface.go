// Package iface describes a module's exports and imports. The Go, JavaScript and WIT
// bindings are all made from this description, which a module keeps in a custom section.
//
// Every value has an image: its bytes, as it would lie in memory. A [Type] relates
// the image to a host's values, and a [Value] relates it to wasm's.
package iface

import (
	"slices"
	"strconv"
)

// MallocExport names the function through which a host gets memory for arguments that are too large
// for the stack. A module has it if it has malloc, which may take all the memory that it finds for its own.
// Without it, a host grows the memory.
const MallocExport = "__irwasm_malloc"

// FreeExport names the function that takes back such memory. Only a module with a bind file has it.
const FreeExport = "__irwasm_free"

// CallbackModule is what the host's functions that C calls through pointers are imported from.
// Each takes a slot before its own parameters. The export of the same name maps a slot to a function pointer.
const CallbackModule = "__irwasm"

// WASIModule is what WASI's functions are imported from. Every host knows their types.
const WASIModule = "wasi_snapshot_preview1"

// An Interface describes exported and imported functions.
type Interface struct {
	Exports, Imports []*Func
	// Enums are those that the functions mention, also behind pointers.
	Enums []*Type
	// Canonical says that the module has adapters for the component model's canonical ABI.
	Canonical bool
}

// A Func is an exported or imported function.
type Func struct {
	Module string // of an import
	Name   string
	Params []Value
	Result Value // its Type is nil if there is none
	// ResultAt is how many Params come before the address of an indirect Result.
	ResultAt int

	// WIT is the name of an export in the WIT world, and of its adapter. It is empty if it has neither.
	WIT string
	// Moved says that an adapter has taken the export's name; see [Func.Symbol].
	Moved bool
}

// Symbol returns the name under which wasm knows the function.
func (f *Func) Symbol() string {
	if f.Moved {
		return "c:" + f.Name
	}
	return f.Name
}

// A Value is a parameter or a result.
type Value struct {
	Name string // may be empty
	Type *Type
	// Align is not 0 for an indirect value, which travels as the address of a private copy that is so aligned.
	Align int64
	// Parts are the wasm values that hold any other.
	Parts []Part
}

// IsIndirect reports whether v travels as an address.
func (v Value) IsIndirect() bool { return v.Align != 0 }

// IsScalar reports whether v is one wasm value that is extended as its own type implies,
// so that a host needs no image of it.
func (v Value) IsScalar() bool {
	if len(v.Parts) != 1 || v.Type.IsAggregate() {
		return false
	}
	part := v.Parts[0].Type
	return part.Bits == v.Type.Bits && (part.Bits%32 == 0 || (part.Kind == Signed) == (v.Type.Kind == Signed))
}

// A Part is a wasm value and its place in an image. Its type is a reference, a float, or an integer
// of at most 64 bits. The sender extends that as its kind says, and the receiver narrows it.
type Part struct {
	Offset int64
	Type   *Type
}

// Kind is the class of a [Type].
type Kind uint8

// The kinds of type.
const (
	Bool Kind = iota
	Signed
	Unsigned
	Float
	Address // a pointer of which nothing is known
	Pointer
	String // a pointer to constant UTF-8 that ends with a NUL, or null
	Array
	Struct
	Union
	ExternRef // any value of the host. A reference has no image, and is its own one part
	FuncRef   // a wasm function, or null
)

// A Type says what the bytes of an image mean. Types are shared and have no cycles.
type Type struct {
	Kind Kind
	Name string // of a struct, a union or an enum; may be empty
	Size int64
	// Bits is the width of a scalar: at most 64, or a multiple of that. The rest of its image is zero.
	Bits  int
	Const bool  // the target of a Pointer is only read
	Elem  *Type // of an Array, or of a Pointer to numbers wider than a byte
	// Fields, of a Struct or Union, either all have distinct names or have none.
	Fields      []Field
	Enumerators []Enumerator

	// Opaque marks the bytes of something that has no description. The section does not store it.
	Opaque bool

	depth  int
	weight int64 // the steps of a walk over all of it
}

// A Field is a member of a struct or union.
type Field struct {
	Name   string
	Type   *Type
	Offset int64
	// A bit-field has Bits, which start Shift bits after Offset. Shift is less than 8.
	Shift, Bits int
}

// Size returns how many bytes the field touches.
func (f Field) Size() int64 {
	if f.Bits != 0 {
		return int64(f.Shift+f.Bits+7) / 8
	}
	return f.Type.Size
}

// An Enumerator is a named value of an integer type.
type Enumerator struct {
	Name  string
	Value int64
}

// NewScalar returns a scalar type whose image is the least power of two that holds it.
func NewScalar(kind Kind, bits int) *Type {
	size := int64(1)
	for size < 8 && 8*size < int64(bits) {
		size *= 2
	}
	return &Type{Kind: kind, Bits: bits, Size: max(size, int64(bits/8))}
}

// IsInt reports whether t is a signed or unsigned integer.
func (t *Type) IsInt() bool { return t.Kind == Signed || t.Kind == Unsigned }

// IsPointer reports whether t is any kind of address.
func (t *Type) IsPointer() bool { return t.Kind == Address || t.Kind == Pointer || t.Kind == String }

// IsAggregate reports whether t is an array, a struct or a union.
func (t *Type) IsAggregate() bool { return Array <= t.Kind && t.Kind <= Union }

// IsRef reports whether t is an externref or a funcref.
func (t *Type) IsRef() bool { return t.Kind == ExternRef || t.Kind == FuncRef }

// Reference returns the value for an ExternRef or a FuncRef.
func Reference(kind Kind) Value {
	t := &Type{Kind: kind}
	return Value{Type: t, Parts: []Part{{Type: t}}}
}

// HasNames reports whether t has fields with names.
func (t *Type) HasNames() bool { return len(t.Fields) > 0 && t.Fields[0].Name != "" }

// Len returns the number of elements or fields.
func (t *Type) Len() int {
	if t.Kind == Array {
		return int(t.Size / t.Elem.Size)
	}
	return len(t.Fields)
}

// Field returns field i, or element i as a field.
func (t *Type) Field(i int) Field {
	if t.Kind == Array {
		return Field{Type: t.Elem, Offset: int64(i) * t.Elem.Size}
	}
	return t.Fields[i]
}

// String names the type in a message.
func (t *Type) String() string {
	if t.Name != "" && t.IsAggregate() {
		return t.Name
	}
	name := [...]string{
		"bool", "i", "u", "f", "pointer", "pointer", "string", "array", "struct", "union", "externref", "funcref",
	}[t.Kind]
	if t.IsInt() || t.Kind == Float {
		name += strconv.Itoa(t.Bits)
	}
	return name
}

const (
	// MaxTypeDepth bounds the recursion of every binding.
	MaxTypeDepth = 100
	// MaxTypeSize keeps offsets within an int everywhere.
	MaxTypeSize = 1 << 30
	// maxStepsPerByte keeps a walk linear in the size, though unions and empty structs nest.
	maxStepsPerByte = 256
)

// Seal reports whether t is well formed, given that the types in it are sealed. Bindings rely on that.
func (t *Type) Seal() bool {
	t.depth, t.weight = 0, 1
	if t.Size < 0 || t.Size > MaxTypeSize || t.Kind > FuncRef {
		return false
	}
	if t.IsRef() {
		return t.Size == 0 && t.Bits == 0
	}
	if !t.IsAggregate() {
		return t.isScalar()
	}
	if t.Kind == Array {
		if t.Elem == nil || t.Elem.Size == 0 || t.Size%t.Elem.Size != 0 || len(t.Fields) > 0 {
			return false
		}
		t.depth, t.weight = t.Elem.depth+1, 1+int64(t.Len())*t.Elem.weight
	}
	names := map[string]bool{}
	for _, f := range t.Fields {
		if !f.fitsIn(t) || (f.Name != "") != t.HasNames() || names[f.Name] {
			return false
		}
		names[f.Name] = f.Name != ""
		t.depth, t.weight = max(t.depth, f.Type.depth+1), t.weight+f.Type.weight
	}
	return (t.Kind != Union || t.HasNames()) && t.depth <= MaxTypeDepth && t.weight <= maxStepsPerByte*(t.Size+1)
}

func (t *Type) isScalar() bool {
	if t.Bits <= 0 || t.Size != NewScalar(t.Kind, t.Bits).Size || len(t.Fields) > 0 {
		return false
	}
	switch {
	case t.Kind == Bool:
		return t.Bits == 1
	case t.Kind == Float:
		return t.Bits == 32 || t.Bits == 64
	case t.IsPointer():
		return t.Bits == 32 && (t.Elem == nil || t.Elem.IsWord())
	}
	return t.Bits <= 64 || t.Bits%64 == 0
}

// IsWord reports whether t is a number that one wasm value holds.
func (t *Type) IsWord() bool { return (t.IsInt() || t.Kind == Float) && t.Bits <= 64 }

func (f Field) fitsIn(t *Type) bool {
	if f.Type == nil || f.Type.IsRef() || f.Offset < 0 || f.Offset > t.Size-f.Size() {
		return false
	}
	return f.Bits == 0 || (f.Type.IsInt() || f.Type.Kind == Bool) && 0 < f.Bits && f.Bits <= f.Type.Bits &&
		f.Type.Bits <= 64 && 0 <= f.Shift && f.Shift < 8
}

// Contains reports whether is holds for t or for a type in its image.
func (t *Type) Contains(is func(*Type) bool) bool {
	return is(t) || t.Kind == Array && t.Elem.Contains(is) || slices.ContainsFunc(t.Fields, func(f Field) bool {
		return f.Type.Contains(is)
	})
}

// Values returns the parameters, and the result if there is one.
func (f *Func) Values() []Value {
	if f.Result.Type == nil {
		return f.Params
	}
	return append(slices.Clip(f.Params), f.Result)
}

// PassesReference reports whether a parameter or the result is a reference.
func (f *Func) PassesReference() bool {
	return slices.ContainsFunc(f.Values(), func(v Value) bool { return v.Type.IsRef() })
}

// isPlain reports whether the wasm type of f says all that f does.
func (f *Func) isPlain() bool {
	return f.WIT == "" && !f.Moved && !slices.ContainsFunc(f.Values(), func(v Value) bool {
		return v.Name != "" || !v.IsScalar() || v.Type.Name != "" || v.Type.Bits%32 != 0 ||
			v.Type.Kind != Signed && v.Type.Kind != Float && !v.Type.IsRef()
	})
}

// needsScratch reports whether a host may have to put something in memory to call f.
func (f *Func) needsScratch() bool {
	return slices.ContainsFunc(f.Values(), func(v Value) bool { return !v.IsScalar() }) ||
		slices.ContainsFunc(f.Params, func(v Value) bool { return v.Type.IsPointer() })
}

// NeedsScratch reports whether a host may have to put something in memory to call an export.
func (i *Interface) NeedsScratch() bool { return slices.ContainsFunc(i.Exports, (*Func).needsScratch) }

// Names hands out names that differ from each other.
type Names map[string]int

// Unique returns name if it is free, and otherwise name with separator and a number.
func (n Names) Unique(name, separator string) string {
	unique := name
	for n[unique] != 0 {
		n[name]++
		unique = name + separator + strconv.Itoa(n[name])
	}
	n[unique] = 1
	return unique
}
