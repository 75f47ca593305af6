package wasmgen

// The symbols that generated code names although the IR does not. A link must know them before it compiles.

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/internal/legalize"
)

// Helpers is a set of the functions that compute with the types that wasm lacks. Sets combine with |.
type Helpers = legalize.Helpers

// LibraryCall returns the library function that computes v as it is written, or "",
// and the helpers that v, or what the optimizer makes of it, may call as well.
func LibraryCall(v *ir.Value) (name string, others Helpers) { return legalize.LibraryCall(v) }

// MemoryCalls lists the functions of libraries that any code may call to copy and fill.
func MemoryCalls(features feature.Set) []string {
	if features.Has(feature.BulkMemoryOpt) {
		return []string{"__irwasm_memmove", "__irwasm_memset"}
	}
	return []string{"memcpy", "memmove", "memset"}
}
