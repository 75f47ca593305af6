package ir

import (
	"encoding/binary"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"weak"
)

// Kind is the class of a type.
type Kind uint8

// The kinds of type.
const (
	KindVoid Kind = iota
	KindInt
	KindFloat
	KindPtr
	KindVector
	KindArray
	KindStruct
	KindFunc
	KindOpaque // a struct without a body
	KindToken
	KindRef // see reference.go
)

// A Type is immutable and unique: two types are equal when their pointers are.
// Aggregates come from a [Layout], and their offsets are part of their identity.
type Type struct {
	Kind     Kind
	Packed   bool // struct
	Variadic bool // function
	unsized  bool
	align    Align // array and struct

	Bits    int     // integer, float and pointer
	Len     int64   // array and vector
	Elem    *Type   // element of an array or vector; result of a function
	Fields  []*Type // fields of a struct; parameters of a function
	offsets []int64
	stride  int64 // array
	size    int64 // array and struct, with tail padding; reference
	name    string
	id      uint64
	depth   int
	weight  int64
}

// MaxIntBits is the width of the widest integer type.
const MaxIntBits = 1 << 16

// The types that have no parts.
var (
	Void   = basic(Type{Kind: KindVoid, unsized: true, name: "void"})
	Opaque = basic(Type{Kind: KindOpaque, unsized: true, name: "opaque"})
	Token  = basic(Type{Kind: KindToken, unsized: true, name: "token"})
	Ptr    = basic(Type{Kind: KindPtr, Bits: 32, name: "ptr"})
	F16    = basic(Type{Kind: KindFloat, Bits: 16, name: "half"})
	BF16   = basic(Type{Kind: KindFloat, Bits: 16, name: "bfloat"})
	F32    = basic(Type{Kind: KindFloat, Bits: 32, name: "float"})
	F64    = basic(Type{Kind: KindFloat, Bits: 64, name: "double"})
	F128   = basic(Type{Kind: KindFloat, Bits: 128, name: "fp128"})

	I1   = smallInts[1]
	I8   = smallInts[8]
	I16  = smallInts[16]
	I32  = smallInts[32]
	I64  = smallInts[64]
	I128 = smallInts[128]
)

var smallInts = func() (ints [129]*Type) {
	for bits := 1; bits < len(ints); bits++ {
		ints[bits] = basic(Type{Kind: KindInt, Bits: bits})
	}
	return ints
}()

var lastTypeID atomic.Uint64

func basic(t Type) *Type {
	t.id, t.weight = lastTypeID.Add(1), 1
	for _, field := range t.Fields {
		t.depth, t.weight = max(t.depth, field.depth+1), min(t.weight+field.weight, maxWeight)
	}
	if t.Elem != nil {
		t.depth = max(t.depth, t.Elem.depth+1)
		t.weight = min(t.weight+min(max(t.Len, 1), maxWeight)*t.Elem.weight, maxWeight)
	}
	return &t
}

// maxWeight is where weights saturate, so that the product of two cannot overflow.
const maxWeight = 1 << 30

// Depth returns how deeply t nests other types.
func (t *Type) Depth() int { return t.depth }

// Weight returns the number of steps in a walk over all the parts of a t, up to 2^30.
func (t *Type) Weight() int64 { return t.weight }

// Hash returns a number for hash tables. It differs from run to run.
func (t *Type) Hash() uint64 { return t.id }

// typeTable holds types weakly, so that a long-running process forgets those
// of the modules it has finished with.
var typeTable sync.Map // string to weak.Pointer[Type]

func intern(t Type) *Type {
	key := t.key()
	var fresh *Type
	for {
		old, found := typeTable.Load(key)
		if found {
			if live := old.(weak.Pointer[Type]).Value(); live != nil {
				return live
			}
			typeTable.CompareAndDelete(key, old)
		}
		if fresh == nil {
			t.Fields = append([]*Type(nil), t.Fields...)
			fresh = basic(t)
		}
		ref := weak.Make(fresh)
		if _, raced := typeTable.LoadOrStore(key, ref); !raced {
			runtime.AddCleanup(fresh, func(key string) { typeTable.CompareAndDelete(key, ref) }, key)
			return fresh
		}
	}
}

func (t *Type) key() string {
	key := append(make([]byte, 0, 64), byte(t.Kind), byte(t.align), 0)
	if t.Packed || t.Variadic {
		key[2] = 1
	}
	for _, n := range [...]int64{int64(t.Bits), t.Len, t.stride, t.size, int64(len(t.Fields))} {
		key = binary.AppendVarint(key, n)
	}
	if t.Elem != nil {
		key = binary.AppendUvarint(key, t.Elem.id)
	}
	for _, field := range t.Fields {
		key = binary.AppendUvarint(key, field.id)
	}
	for _, offset := range t.offsets {
		key = binary.AppendVarint(key, offset)
	}
	return string(key)
}

// Int returns the integer type of a width from 1 to [MaxIntBits].
func Int(bits int) *Type {
	if bits < len(smallInts) {
		return smallInts[bits]
	}
	return intern(Type{Kind: KindInt, Bits: bits})
}

// Vector returns the type of n lanes of an integer, float or pointer type.
func Vector(elem *Type, n int64) *Type {
	return intern(Type{Kind: KindVector, Elem: elem, Len: n})
}

// Func returns a function type. It does not keep params.
func Func(result *Type, params []*Type, variadic bool) *Type {
	return intern(Type{Kind: KindFunc, Elem: result, Fields: params, Variadic: variadic, unsized: true})
}

// IsInt reports whether t is a scalar integer.
func (t *Type) IsInt() bool { return t.Kind == KindInt }

// IsFloat reports whether t is a scalar floating-point type.
func (t *Type) IsFloat() bool { return t.Kind == KindFloat }

// IsVector reports whether t is a vector.
func (t *Type) IsVector() bool { return t.Kind == KindVector }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == KindArray || t.Kind == KindStruct }

// IsScalar reports whether t is an integer, a float or a pointer.
func (t *Type) IsScalar() bool { return t.Bits != 0 }

// IsWord reports whether t is an integer or pointer that fits [Value.Imm].
func (t *Type) IsWord() bool { return (t.Kind == KindInt || t.Kind == KindPtr) && t.Bits <= 64 }

// Sized reports whether a t can be held in memory or, if it is a reference, in a slot.
func (t *Type) Sized() bool { return !t.unsized }

// Result returns what a function type returns.
func (t *Type) Result() *Type { return t.Elem }

// Params returns the fixed parameters of a function type.
func (t *Type) Params() []*Type { return t.Fields }

// Lane returns the element type of a vector, and any other type as it is.
func (t *Type) Lane() *Type {
	if t.Kind == KindVector {
		return t.Elem
	}
	return t
}

// WithLane returns lane, or as long a vector of lane if t is a vector.
func (t *Type) WithLane(lane *Type) *Type {
	if t.Kind == KindVector {
		return Vector(lane, t.Len)
	}
	return lane
}

// NumParts returns the number of fields, elements or lanes.
func (t *Type) NumParts() int64 {
	if t.Kind == KindStruct {
		return int64(len(t.Fields))
	}
	return t.Len
}

// Part returns the type of the i-th field, element or lane.
func (t *Type) Part(i int64) *Type {
	if t.Kind == KindStruct {
		return t.Fields[i]
	}
	return t.Elem
}

// Offset returns where the i-th part of an aggregate starts, in bytes.
func (t *Type) Offset(i int64) int64 {
	if t.Kind == KindStruct {
		return t.offsets[i]
	}
	return i * t.stride
}

// TotalBits returns the width of a scalar, or of all the lanes of a vector.
func (t *Type) TotalBits() int64 {
	if t.Kind == KindVector {
		return t.Len * int64(t.Elem.Bits)
	}
	return int64(t.Bits)
}

// StoreSize returns the number of bytes that a load or store of t touches.
func (t *Type) StoreSize() int64 {
	if t.IsAggregate() || t.IsRef() {
		return t.size
	}
	return (t.TotalBits() + 7) / 8
}

// Mask returns the bits that a scalar of at most 64 bits occupies.
func (t *Type) Mask() uint64 { return ^uint64(0) >> (64 - t.Bits) }

// Signed reads the low bits of x as a signed value of t, a scalar of at most 64 bits.
func (t *Type) Signed(x uint64) int64 { return int64(x<<(64-t.Bits)) >> (64 - t.Bits) }

// String spells t as LLVM does, for messages: a very long type is cut short.
func (t *Type) String() string {
	var s strings.Builder
	t.spell(&s)
	return s.String()
}

const longestTypeSpelling = 200

func (t *Type) spell(s *strings.Builder) {
	list := func(open, end string) {
		s.WriteString(open)
		for i, field := range t.Fields {
			if i > 0 {
				s.WriteString(", ")
			}
			if s.Len() > longestTypeSpelling {
				s.WriteString("…")
				break
			}
			field.spell(s)
		}
		s.WriteString(end)
	}
	switch {
	case t.name != "":
		s.WriteString(t.name)
	case t.Kind == KindInt:
		s.WriteString("i" + strconv.Itoa(t.Bits))
	case t.Kind == KindVector:
		s.WriteString("<" + strconv.FormatInt(t.Len, 10) + " x " + t.Elem.String() + ">")
	case t.Kind == KindArray:
		s.WriteString("[" + strconv.FormatInt(t.Len, 10) + " x ")
		t.Elem.spell(s)
		s.WriteString("]")
	case t.Kind == KindFunc:
		t.Elem.spell(s)
		list(" (", "")
		if t.Variadic && len(t.Fields) > 0 {
			s.WriteString(", ")
		}
		if t.Variadic {
			s.WriteString("...")
		}
		s.WriteString(")")
	case t.Packed:
		list("<{ ", " }>")
	default:
		list("{ ", " }")
	}
}
