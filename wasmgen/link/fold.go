package link

// Merging identical functions. Callees come before their callers, so two callers become
// identical once their callees have merged; mutually recursive functions stay apart.
// Only functions that match another in size are encoded, once each.
//
// A function's address is its table slot and not its index. Merged functions keep
// their own slots, so their addresses still differ.

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// foldIdentical removes the functions that have a twin from m.funcs and returns them.
// It needs final addresses and slots, and distinct indices of any value.
func (m *module) foldIdentical() []*function {
	var merged []*function
	var key []byte
	seen := map[string]*function{}
	for _, f := range calleesFirst(m.funcs, m.lookalikes()) {
		index := f.index
		f.index = math.MaxUint32 // so that all calls of oneself look alike
		key = m.appendBody(wasm.AppendUleb(key[:0], uint64(f.sig.index)), f)
		if f.twin = seen[string(key)]; f.twin == nil {
			f.index = index
			seen[string(key)] = f
			continue
		}
		f.index = f.twin.index
		f.twin.uses += f.uses
		merged = append(merged, f)
	}
	m.funcs = slices.DeleteFunc(m.funcs, func(f *function) bool { return f.twin != nil })
	return merged
}

// lookalikes reports, by function index, which functions have the size of another.
func (m *module) lookalikes() []bool {
	type shape struct{ sig, size, relocs uint32 }
	alike := make([]bool, len(m.imports)+len(m.funcs))
	first := make(map[shape]uint32, len(m.funcs))
	for _, f := range m.funcs {
		if m.isWrittenLate(f) {
			continue
		}
		s := shape{f.sig.index, uint32(len(f.def.Body)), uint32(len(f.def.Relocs))}
		if other, ok := first[s]; ok {
			alike[other], alike[f.index] = true, true
		} else {
			first[s] = f.index
		}
	}
	return alike
}

// calleesFirst returns, in postorder, what roots reach through the functions whose index is set in todo.
// It clears those indices.
func calleesFirst(roots []*function, todo []bool) []*function {
	type frame struct {
		fn   *function
		rest []wasm.Reloc
	}
	var order []*function
	var stack []frame
	visit := func(f *function) {
		if f != nil && todo[f.index] {
			todo[f.index] = false
			stack = append(stack, frame{f, f.def.Relocs})
		}
	}
	for _, root := range roots {
		for visit(root); len(stack) > 0; {
			if top := &stack[len(stack)-1]; len(top.rest) > 0 {
				visit(top.fn.calleeAt(slicex.Shift(&top.rest)))
			} else {
				order = append(order, top.fn)
				stack = stack[:len(stack)-1]
			}
		}
	}
	return order
}
