package runtime

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"
)

// A Type is a wasm value type.
type Type byte

// The types that have a counterpart in Go. Vectors and references have none.
const (
	I32 = Type(api.ValueTypeI32)
	I64 = Type(api.ValueTypeI64)
	F32 = Type(api.ValueTypeF32)
	F64 = Type(api.ValueTypeF64)
)

// String returns the type's name in the wasm text format.
func (t Type) String() string {
	const v128 = 0x7b // wazero does not export it
	if t == v128 {
		return "v128"
	}
	return api.ValueTypeName(api.ValueType(t))
}

func (t Type) isInt() bool   { return t == I32 || t == I64 }
func (t Type) isFloat() bool { return t == F32 || t == F64 }

// A Signature is the type of a wasm function.
type Signature struct {
	Params, Results []Type
}

func signatureOf(def api.FunctionDefinition) Signature {
	return Signature{convertTypes[Type](def.ParamTypes()), convertTypes[Type](def.ResultTypes())}
}

func convertTypes[To, From ~byte](from []From) []To {
	var to []To
	for _, t := range from {
		to = append(to, To(t))
	}
	return to
}

// String spells the signature as Go would: "(i32, f64) i64".
func (s Signature) String() string {
	list := func(types []Type) string {
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = t.String()
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	switch len(s.Results) {
	case 0:
		return list(s.Params)
	case 1:
		return list(s.Params) + " " + s.Results[0].String()
	}
	return list(s.Params) + " " + list(s.Results)
}

// encodeArgs converts the arguments of a call to wasm values.
func (s Signature) encodeArgs(args []any) ([]uint64, error) {
	for _, t := range slices.Concat(s.Params, s.Results) {
		if !t.isInt() && !t.isFloat() {
			return nil, fmt.Errorf("%v has no counterpart in Go", t)
		}
	}
	if len(args) != len(s.Params) {
		return nil, fmt.Errorf("got %d arguments, want %d", len(args), len(s.Params))
	}
	params := make([]uint64, len(args))
	for i, arg := range args {
		var err error
		if params[i], err = encode(reflect.ValueOf(arg), s.Params[i]); err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return params, nil
}

// decodeResults converts the wasm results of a call to what Call returns.
func (s Signature) decodeResults(results []uint64) any {
	values := make([]any, len(results))
	for i, bits := range results {
		values[i] = decode(bits, s.Results[i])
	}
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	return values
}

// encode converts a Go value to a wasm value of type t.
func encode(v reflect.Value, t Type) (uint64, error) {
	isInt := v.CanInt() || v.CanUint()
	switch {
	case !v.IsValid():
		return 0, errors.New("cannot pass nil")
	case t.isInt() && v.Kind() == reflect.Bool:
		if v.Bool() {
			return 1, nil
		}
		return 0, nil
	case t == I64 && isInt:
		return v.Convert(reflect.TypeFor[uint64]()).Uint(), nil
	case t == I32 && isInt:
		if v.CanInt() && (v.Int() < math.MinInt32 || v.Int() > math.MaxUint32) || v.CanUint() && v.Uint() > math.MaxUint32 {
			return 0, fmt.Errorf("%v does not fit in i32", v)
		}
		return v.Convert(reflect.TypeFor[uint32]()).Uint(), nil
	case t == F32 && (isInt || v.CanFloat()):
		return api.EncodeF32(v.Convert(reflect.TypeFor[float32]()).Interface().(float32)), nil
	case t == F64 && (isInt || v.CanFloat()):
		return api.EncodeF64(v.Convert(reflect.TypeFor[float64]()).Float()), nil
	}
	return 0, fmt.Errorf("cannot pass a %v as %v", v.Type(), t)
}

// decode converts a wasm value of type t to the Go type of the same size.
func decode(bits uint64, t Type) any {
	switch t {
	case I32:
		return api.DecodeI32(bits)
	case I64:
		return int64(bits)
	case F32:
		return api.DecodeF32(bits)
	}
	return api.DecodeF64(bits)
}

// decodeAs converts a wasm value of type t to the Go type to, for which [stands] holds.
func decodeAs(bits uint64, t Type, to reflect.Type) reflect.Value {
	v := reflect.ValueOf(decode(bits, t))
	switch {
	case to.Kind() == reflect.Bool:
		v = reflect.ValueOf(!v.IsZero())
	case t == I32 && reflect.Zero(to).CanUint():
		v = reflect.ValueOf(uint32(bits))
	}
	return v.Convert(to)
}

// stands reports whether the Go type can stand for t in the signature of an import.
func stands(goType reflect.Type, t Type) bool {
	v := reflect.Zero(goType)
	if v.CanInt() || v.CanUint() {
		return t == I32 || t == I64 && goType.Bits() == 64
	}
	return t == I32 && v.Kind() == reflect.Bool || t.isFloat() && v.CanFloat()
}
