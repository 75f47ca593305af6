package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// keepBindgenCasts marks as replaceable the functions that wasm-bindgen replaces by imports after the link.
// They call an import such as __wbindgen_describe_cast, and must keep their type and their callers.
func keepBindgenCasts(m *ir.Module) {
	isMarker := func(g *ir.Global) bool {
		return g.Func != nil && g.Func.ImportModule == "__wbindgen_placeholder__" &&
			strings.HasPrefix(cmp.Or(g.Func.ImportName, g.Name), "__wbindgen_describe_")
	}
	if !slices.ContainsFunc(m.Globals, isMarker) {
		return
	}
	for _, f := range m.Definitions() {
		for address := range f.Addresses() {
			if isMarker(address.Global()) {
				f.Linkage, f.Hidden = ir.Weak, true
			}
		}
	}
}
