// Package wasm is the WebAssembly binary format: its types, instructions and
// encodings, relocatable objects as the tool-conventions linking format defines
// them, archives of objects, and a printer for linked modules.
package wasm

import (
	"fmt"
	"slices"
	"strings"
)

// A ValType is a value type, as its byte in the binary format.
type ValType byte

// The value types.
const (
	I32       ValType = 0x7f
	I64       ValType = 0x7e
	F32       ValType = 0x7d
	F64       ValType = 0x7c
	V128      ValType = 0x7b
	FuncRef   ValType = 0x70
	ExternRef ValType = 0x6f
	ExnRef    ValType = 0x69
)

// EmptyBlock is the type of a block with no parameters and no results.
// A block with one result has that ValType's byte in its place.
const EmptyBlock byte = 0x40

var valTypeNames = [256]string{
	I32: "i32", I64: "i64", F32: "f32", F64: "f64", V128: "v128",
	FuncRef: "funcref", ExternRef: "externref", ExnRef: "exnref",
}

func (t ValType) String() string {
	if name := valTypeNames[t]; name != "" {
		return name
	}
	return fmt.Sprintf("type(%#02x)", byte(t))
}

// A FuncType is the signature of a function, a tag or a block.
type FuncType struct {
	Params, Results []ValType
}

const funcTypeForm = 0x60

// Equal reports whether t and u are the same signature.
func (t FuncType) Equal(u FuncType) bool {
	return slices.Equal(t.Params, u.Params) && slices.Equal(t.Results, u.Results)
}

// Append appends the encoding of t, which also serves as a map key.
func (t FuncType) Append(b []byte) []byte {
	b = append(b, funcTypeForm)
	for _, list := range [...][]ValType{t.Params, t.Results} {
		b = AppendUleb(b, uint64(len(list)))
		for _, v := range list {
			b = append(b, byte(v))
		}
	}
	return b
}

// String returns t in the form "(i32, i64) -> f64".
func (t FuncType) String() string {
	params := "(" + joinTypes(t.Params, ", ") + ")"
	if len(t.Results) == 1 {
		return params + " -> " + t.Results[0].String()
	}
	return params + " -> (" + joinTypes(t.Results, ", ") + ")"
}

func joinTypes(types []ValType, sep string) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, sep)
}

// A GlobalType is the type of a global.
type GlobalType struct {
	Type    ValType
	Mutable bool
}

// Append appends the encoding of t.
func (t GlobalType) Append(b []byte) []byte {
	if t.Mutable {
		return append(b, byte(t.Type), 1)
	}
	return append(b, byte(t.Type), 0)
}

// String returns t as the text format spells it.
func (t GlobalType) String() string {
	if t.Mutable {
		return "(mut " + t.Type.String() + ")"
	}
	return t.Type.String()
}

// PageSize is the unit in which memory is sized, in bytes.
const PageSize = 1 << 16
