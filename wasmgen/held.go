package wasmgen

// Where the encoded function keeps values, for package debuginfo. This is read off the final code,
// so that no stage has to keep track: a local holds a value from where that is stored into it,
// for as long as no other store and no other way into the code can come between.

import (
	"slices"

	"github.com/irwasm/irwasm/wasmgen/debuginfo"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// heldStepsPerInstr bounds the instructions visited for all values together. Those past it are held nowhere.
const heldStepsPerInstr = 256

type holdings struct {
	*generator
	stores map[ref][]int32 // the instructions that put a node into a local
	writes [][]int32       // by local: all that write it
	// By label: where its scope ends, and the first instruction from which control may jump there.
	ends, firstJumps []int32
	known            map[ref][]debuginfo.Held
	budget           int
}

func (h *holdings) FramePointer() (uint32, bool) {
	if !h.frame.used || h.encoder.counts[h.frame.local] == 0 {
		return 0, false
	}
	return uint32(h.encoder.indexes[h.frame.local]), true
}

func (h *holdings) Slot(id int32) (int64, bool) {
	offset, ok := h.lines.slots[id]
	return offset, ok
}

func (h *holdings) Held(id int32) []debuginfo.Held {
	r := h.selection.values[id].node
	if h.known == nil {
		h.index()
	}
	held, known := h.known[r]
	// A comparison may have been inverted for its user.
	if n := &h.nodes[r]; known || r == 0 || isComparison(n.op) || n.op == wasm.I32Eqz || n.op == wasm.I64Eqz {
		return held
	} else if n.op == opParam {
		held = append(held, h.heldAfter(-1, int32(n.imm)))
	}
	for _, at := range h.stores[r] {
		held = append(held, h.heldAfter(at, h.code[at].x))
	}
	h.known[r] = held
	return held
}

func (h *holdings) index() {
	h.known, h.stores, h.writes = map[ref][]debuginfo.Held{}, map[ref][]int32{}, make([][]int32, len(h.locals))
	h.ends, h.budget = make([]int32, len(h.structurer.scopes)), heldStepsPerInstr*len(h.code)
	h.firstJumps = slices.Repeat([]int32{int32(len(h.code))}, len(h.ends))
	var top ref // the node whose value was pushed last
	for i, in := range h.code {
		at := int32(i)
		jump := func(label int32) { h.firstJumps[label] = min(h.firstJumps[label], at) }
		switch in.op {
		case wasm.LocalSet, wasm.LocalTee:
			if i > 0 && isSameValue(h.code[i-1], in.x) { // as after keepChecks
				break
			}
			if h.writes[in.x] = append(h.writes[in.x], at); top != 0 {
				h.stores[top] = append(h.stores[top], at)
			}
		case wasm.Br, wasm.BrIf, wasm.If:
			jump(in.x)
		case wasm.TryTable:
			jump(h.structurer.scopes[in.x].handler)
		case wasm.BrTable:
			for _, label := range h.targets[in.x:][:in.imm] {
				jump(label)
			}
		case wasm.End:
			h.ends[in.x] = at
		}
		if in.op != wasm.LocalTee { // a nop may have been a local.get or a local.set
			top = in.node
		}
	}
}

// heldAfter returns how far a local keeps what the instruction at store has put there.
func (h *holdings) heldAfter(store, local int32) debuginfo.Held {
	overwritten := int32(len(h.code))
	if i, _ := slices.BinarySearch(h.writes[local], store+1); i < len(h.writes[local]) {
		overwritten = h.writes[local][i]
	}
	end := store + 1
	for ; end < overwritten && h.budget > 0; end, h.budget = end+1, h.budget-1 {
		in := &h.code[end]
		if in.op == wasm.Loop && overwritten < h.ends[in.x] || (in.op == wasm.Else ||
			in.op == wasm.End && h.structurer.scopes[in.x].op != wasm.Loop) && h.firstJumps[in.x] < store {
			break
		}
	}
	if end == overwritten { // it has yet to run
		end++
	}
	offsets := h.lines.offsets
	return debuginfo.Held{From: offsets[store+1], To: offsets[end], Local: uint32(h.encoder.indexes[local])}
}
