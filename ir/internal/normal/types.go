package normal

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Limits on input, far above real use. docs/limits.md lists them.
const (
	// MaxNesting bounds the recursion over types, constants and metadata.
	MaxNesting = 500
	// These three bound the work per instruction: code generation takes values apart.
	maxLanes       = 1 << 13
	maxVectorBits  = 1 << 19
	maxValueWeight = 1 << 20
	// maxAlloca keeps offsets in a frame positive as i32.
	maxAlloca = math.MaxInt32
	// maxInitialized bounds the part of a variable, up to its last byte that is not zero, which is held in memory.
	maxInitialized = 1 << 28
)

// typeCache finds the types that this goroutine has seen without building the key that ir interns them by.
type typeCache struct {
	sequences map[sequence]*ir.Type
	lists     map[uint64]*ir.Type // structs and functions by hash; a collision replaces the entry
}

type sequence struct {
	elem *ir.Type
	n    int64 // negative for a vector
}

func mix(hash, x uint64) uint64 { return (hash ^ x ^ hash>>29) * 0x9e3779b97f4a7c15 }

// IntType returns the integer type of a width.
func (b *Builder) IntType(bits int64) *ir.Type {
	if bits < 1 || bits > ir.MaxIntBits {
		b.Fail("the width of an integer must be from 1 to %d bits", ir.MaxIntBits)
	}
	return ir.Int(int(bits))
}

// PointerType returns the type of pointers into an address space.
func (b *Builder) PointerType(space int64) *ir.Type {
	switch space {
	case CellSpace, externRefSpace, funcRefSpace:
		return b.wasmPointerType(space)
	case 256, 257, 258, 272:
		b.Fail("unsupported address space %d: x86 segments and 64-bit pointers", space)
	}
	return ir.Ptr
}

// ArrayType returns an array type.
func (b *Builder) ArrayType(elem *ir.Type, n int64) *ir.Type {
	t := b.types.sequences[sequence{elem, n}]
	if t == nil {
		b.checkMember(elem)
		t = b.Layout.Array(elem, n)
		b.types.sequences[sequence{elem, n}] = t
	}
	return t
}

// VectorType returns a vector type.
func (b *Builder) VectorType(lane *ir.Type, n int64) *ir.Type {
	if n < 1 || n > maxLanes {
		b.Fail("the length of a vector must be from 1 to %d", maxLanes)
	}
	t := b.types.sequences[sequence{lane, -n}]
	if t == nil {
		if !lane.IsScalar() {
			b.Fail("a vector cannot hold %s", lane)
		}
		if n*int64(lane.Bits) > maxVectorBits {
			b.Fail("a vector of %d %s is too large: the limit is %d KiB", n, lane, maxVectorBits/8>>10)
		}
		t = ir.Vector(lane, n)
		b.types.sequences[sequence{lane, -n}] = t
	}
	return t
}

// withLane is [ir.Type.WithLane] through the cache.
func (b *Builder) withLane(shape, lane *ir.Type) *ir.Type {
	if shape.IsVector() {
		return b.VectorType(lane, shape.Len)
	}
	return lane
}

func hashTypes(hash uint64, types []*ir.Type, flag bool) uint64 {
	for _, t := range types {
		hash = mix(hash, t.Hash())
	}
	if flag {
		return ^hash
	}
	return hash
}

// StructType returns a struct type. It does not keep fields.
func (b *Builder) StructType(fields []*ir.Type, packed bool) *ir.Type {
	hash := hashTypes(0, fields, packed)
	t := b.types.lists[hash]
	if t == nil || t.Kind != ir.KindStruct || t.Packed != packed || !slices.Equal(t.Fields, fields) {
		for _, field := range fields {
			if b.checkMember(field); field.IsRef() {
				b.Fail("a struct cannot hold a reference")
			}
		}
		t = b.Layout.Struct(fields, packed)
		b.types.lists[hash] = t
	}
	return t
}

// FuncType returns a function type. It does not keep params.
func (b *Builder) FuncType(result *ir.Type, params []*ir.Type, variadic bool) *ir.Type {
	hash := hashTypes(mix(1, result.Hash()), params, variadic)
	t := b.types.lists[hash]
	if t == nil || t.Elem != result || t.Variadic != variadic || !slices.Equal(t.Fields, params) {
		if result != ir.Void {
			b.checkPassedType(result)
		}
		for _, param := range params {
			b.checkPassedType(param)
		}
		t = ir.Func(result, params, variadic)
		b.types.lists[hash] = t
	}
	return t
}

func (b *Builder) checkMember(t *ir.Type) {
	if t == ir.Void || t == ir.Token || t.Kind == ir.KindFunc {
		b.Fail("an array or struct cannot hold %s", t)
	}
	if t.Depth() >= MaxNesting {
		b.Fail("types nest more than %d deep", MaxNesting)
	}
}

// CheckValueType refuses a type that no parameter, operand or result can have.
func (b *Builder) CheckValueType(t *ir.Type) {
	if !t.IsScalar() {
		b.checkCompoundValue(t)
	}
}

func (b *Builder) checkPassedType(t *ir.Type) {
	if b.CheckValueType(t); isHuge(t) {
		b.refuseHuge(t)
	}
}

func (b *Builder) checkCompoundValue(t *ir.Type) {
	if !t.Sized() && t != ir.Token {
		b.Fail("a value cannot have type %s", t)
	}
	if isHuge(t) && b.inBody {
		b.hasHugeValues = true // see copyHugeValues
	} else if isHuge(t) {
		b.refuseHuge(t)
	}
}

// sizeOf returns the size of t in memory, which what needs.
func (b *Builder) sizeOf(t *ir.Type, what string) int64 {
	if !t.Sized() {
		b.Fail("%s of type %s, which has no size", what, t)
	}
	if t.IsAggregate() {
		return t.StoreSize()
	}
	return b.alignOf(t).Up(t.StoreSize())
}

// alignOf is [ir.Layout.AlignOf], without its map for the commonest types.
func (b *Builder) alignOf(t *ir.Type) ir.Align {
	if t == ir.I8 {
		return 0
	}
	return b.Layout.AlignOf(t)
}

// Alignment converts a stated alignment in bytes. Zero means none was stated, and gives that of t.
func (b *Builder) Alignment(bytes int64, t *ir.Type) ir.Align {
	if bytes == 0 {
		return b.alignOf(t)
	}
	if bytes < 0 || bytes&(bytes-1) != 0 {
		b.Fail("alignment %d is not a power of two", bytes)
	}
	return ir.AlignOf(bytes)
}
