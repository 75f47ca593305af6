package runtime

import (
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
