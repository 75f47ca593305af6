// Package spill keeps values on the shadow stack, where a conservative collector can find them.
// Wasm's locals are in no memory, so a pointer that only they hold would be lost.
//
//	%p = call @allocate()          %p = call @allocate();  store volatile %p, %slot
//	call @collect()          =>    call @collect()
//	load %p                        load %p
//
// A value gets a slot if it may hold an address and may be needed after a call. Those that stay in
// one block share theirs with other blocks. It takes linear time, and must follow every optimization.
package spill

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const wordAlign ir.Align = 2

// Pointers rewrites a function whose ABI has been lowered.
func Pointers(f *ir.Function) {
	// callsBefore counts the calls that come before each instruction in its block.
	callsBefore, calls := make([]int, f.NumValues()), 0
	for _, b := range f.Blocks {
		inBlock := 0
		for v := range b.Values() {
			if callsBefore[v.ID] = inBlock; v.IsCall() {
				inBlock, calls = inBlock+1, calls+1
			}
		}
	}
	if calls == 0 {
		return
	}
	var lasting []*ir.Value
	local := make([][]*ir.Value, len(f.Blocks))
	consider := func(v *ir.Value, block int) {
		if !mayHoldAddress(v) {
			return
		}
		if leaves, crosses := reach(v, f.Blocks[block], callsBefore); leaves {
			lasting = append(lasting, v)
		} else if crosses {
			local[block] = append(local[block], v)
		}
	}
	for _, p := range f.Params {
		consider(p, 0)
	}
	for i, b := range f.Blocks {
		for v := range b.Values() {
			consider(v, i)
		}
	}
	store(f, lasting, local)
}

func mayHoldAddress(v *ir.Value) bool {
	t := v.Type
	switch v.Op {
	case ir.OpAlloca, ir.OpLandingPad:
		return false
	case ir.OpZExt, ir.OpSExt:
		return v.Arg(0).Type.Lane().Bits >= ir.Ptr.Bits
	}
	// A double can be a pointer in disguise, and so can bytes that are being copied.
	return t.IsAggregate() && t.StoreSize() > 0 || t.IsVector() && t.Lane() != ir.I1 ||
		t.Lane().Bits >= ir.Ptr.Bits && t != ir.F32
}

// reach reports whether v is used outside its block, and whether it is needed while a call in that runs.
func reach(v *ir.Value, home *ir.Block, callsBefore []int) (leaves, crosses bool) {
	start := 0
	if v.Op != ir.OpParam {
		start = callsBefore[v.ID]
	}
	if v.IsCall() {
		start++
	}
	for use := range v.Uses() {
		user := use.User()
		if user.Block != home || user.Op == ir.OpPhi {
			return true, true
		}
		// A function of this module keeps its own parameters. Any other may not.
		isOutside := user.IsCall() && (user.Call().Callee == nil || !user.Call().Callee.IsDefined())
		crosses = crosses || callsBefore[user.ID] > start || isOutside
	}
	return false, crosses
}

func store(f *ir.Function, lasting []*ir.Value, local [][]*ir.Value) {
	if len(lasting) == 0 && !slices.ContainsFunc(local, func(list []*ir.Value) bool { return len(list) > 0 }) {
		return
	}
	entry := ir.AtStart(f.Entry())
	frame := entry.Alloca(0, wordAlign)
	place := func(list []*ir.Value, offset int64) int64 {
		for _, v := range list {
			at := ir.After(frame)
			if v.Op != ir.OpParam {
				at = ir.After(v)
			}
			at.Store(at.Field(frame, offset), v, wordAlign).Flags = ir.FlagVolatile
			offset = wordAlign.Up(offset + v.Type.StoreSize())
		}
		frame.Imm = max(frame.Imm, uint64(offset))
		return offset
	}
	shared := place(lasting, 0)
	for _, list := range local {
		place(list, shared)
	}
}
