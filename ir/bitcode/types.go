package bitcode

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// The records of the type table.
const (
	typeCount         = 1
	typeVoid          = 2
	typeOpaque        = 6
	typeInteger       = 7
	typeTypedPointer  = 8
	typeArray         = 11
	typeVector        = 12
	typeMetadata      = 16
	typeLiteralStruct = 18
	typeName          = 19
	typeNamedStruct   = 20
	typeFunction      = 21
	typePointer       = 25
)

var (
	plainTypes = map[uint64]*ir.Type{
		typeVoid: ir.Void, 3: ir.F32, 4: ir.F64, typeOpaque: ir.Opaque, 10: ir.F16, 14: ir.F128,
		22: ir.Token, 23: ir.BF16,
	}
	unsupportedTypes = map[uint64]string{
		5: "label", 13: "x86_fp80", 15: "ppc_fp128", typeMetadata: "metadata", 17: "x86_mmx",
		24: "x86_amx", 26: "target",
	}
)

// A typeEntry is a type, or why there is none. That is an error only where it is used:
// the table also lists what is merely pointed to, and the types of unused intrinsics.
type typeEntry struct {
	t       *ir.Type
	problem error
	record
	name    string // for messages
	started bool
}

func (r *reader) readTypes() {
	const unnamed = "this type"
	name := unnamed
	for _, rec := range r.records(r.blocks[blockTypes]) {
		switch rec.code {
		case typeCount:
		case typeName:
			name = "%" + stringOf(rec.ops)
		default:
			r.types, name = append(r.types, typeEntry{record: rec, name: name}), unnamed
		}
	}
	for i := range r.types {
		if e := r.resolveType(uint64(i)); e.t != nil && e.name != unnamed {
			r.module.NameType(e.t, e.name[len("%"):])
		}
	}
}

// resolveType makes the parts of a type first. With typed pointers, they may come later in the table.
func (r *reader) resolveType(i uint64) *typeEntry {
	e := element(r.types, i, "type")
	switch {
	case e.t != nil || e.problem != nil:
	case e.started:
		panic(malformed("a type contains itself"))
	case r.depth > normal.MaxNesting:
		r.b.Fail("types nest more than %d deep", normal.MaxNesting)
	default:
		e.started = true
		r.depth++
		e.problem = attempt(func() { e.t = r.makeType(e.record) })
		r.depth--
	}
	return e
}

func (r *reader) partType(i uint64) *ir.Type {
	e := r.resolveType(i)
	normal.Check(e.problem)
	return e.t
}

// count makes a number of the input safe to compute with.
func count(n uint64) int64 { return int64(min(n, ir.HugeSize)) }

func (r *reader) makeType(rec record) *ir.Type {
	switch rec.code {
	case typeInteger:
		return r.b.IntType(count(rec.take()))
	case typePointer:
		return r.b.PointerType(count(rec.take()))
	case typeTypedPointer:
		return r.b.PointerType(count(rec.op(1)))
	case typeArray:
		n := count(rec.take())
		return r.b.ArrayType(r.partType(rec.take()), n)
	case typeVector:
		if scalable := rec.op(2) != 0; scalable {
			r.b.Fail("unsupported type: a scalable vector")
		}
		n := count(rec.take())
		return r.b.VectorType(r.partType(rec.take()), n)
	case typeLiteralStruct, typeNamedStruct:
		packed := rec.take() != 0
		fields := make([]*ir.Type, len(rec.ops))
		for i, field := range rec.ops {
			fields[i] = r.partType(field)
		}
		return r.b.StructType(fields, packed)
	case typeFunction:
		variadic, result := rec.take() != 0, r.partType(rec.take())
		params := make([]*ir.Type, 0, len(rec.ops))
		for _, param := range rec.ops {
			if element(r.types, param, "type").code != typeMetadata {
				params = append(params, r.partType(param))
			}
		}
		return r.b.FuncType(result, params, variadic)
	}
	if name := unsupportedTypes[rec.code]; name != "" {
		r.b.Fail("unsupported type %s", name)
	} else if plainTypes[rec.code] == nil {
		r.unknown("type", rec.code)
	}
	return plainTypes[rec.code]
}

// unknown refuses a number that has no meaning in the bitcode that we know.
func (r *reader) unknown(what string, number uint64) {
	r.b.Fail("unknown %s %d: this bitcode from %q is malformed, or newer than that of LLVM %d",
		what, number, r.producer, newestLLVM)
}

func (r *reader) typeAt(i uint64) *ir.Type {
	if i >= uint64(len(r.types)) || r.types[i].t == nil {
		r.b.Fail("%v", element(r.types, i, "type").problem)
	}
	return r.types[i].t
}

// valueType returns the type of an operand or result.
func (r *reader) valueType(i uint64) *ir.Type {
	t := r.typeAt(i)
	r.b.CheckValueType(t)
	return t
}

func (r *reader) signature(i uint64) *ir.Type {
	t := r.typeAt(i)
	if t.Kind != ir.KindFunc {
		panic(malformedf("%s is no function type", t))
	}
	return t
}

// paramTypes returns the numbers of the parameter types of a signature, metadata included.
func (im *image) paramTypes(signature uint64) []uint64 { return im.types[signature].ops[2:] }
