package runtime

import (
	"slices"

	"github.com/irwasm/irwasm/abi/iface"
)

// An externref is a number that the host chooses, and that the program cannot look into. wazero cannot tell
// when the last copy of one has gone, so a table of Go values kept here could only grow.
var externRefType = iface.NewScalar(iface.Unsigned, 64)

// withoutReferences makes a number of each externref. It leaves out the functions that pass a funcref,
// which to wazero is an address in the engine.
func withoutReferences(funcs []*iface.Func) []*iface.Func {
	convert := func(v *iface.Value) {
		if v.Type != nil && v.Type.Kind == iface.ExternRef {
			v.Type, v.Parts = externRefType, []iface.Part{{Type: externRefType}}
		}
	}
	for _, f := range funcs {
		convert(&f.Result)
		for i := range f.Params {
			convert(&f.Params[i])
		}
	}
	return slices.DeleteFunc(funcs, (*iface.Func).PassesReference)
}
