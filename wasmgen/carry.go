package wasmgen

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A carrier leaves a value on the stack, under the statements that follow it,
// when a later statement of the same scope begins by reading it.
//
//	load p; set x; store ...; get x; call f   =>   load p; store ...; call f
type carrier struct {
	// waiting holds the local.set instructions that left the stack empty and whose values could still be on top.
	waiting []int32
	bases   []int32 // by open scope: how many of those lie outside it
	locals  []carriedLocal
	// lastBranch is the index of the last instruction by which control may have left.
	lastBranch int32
}

type carriedLocal struct {
	waitsAt int32 // one more than an index into waiting, or 0
	read    bool  // since it was set
}

func (c *carrier) reset(locals int) {
	c.waiting, c.bases, c.locals, c.lastBranch = c.waiting[:0], append(c.bases[:0], 0),
		slicex.Zeroed(c.locals, locals), -1
}

// absorbs is told of each instruction before it is appended to out.
// It reports whether the instruction has become needless.
func (c *carrier) absorbs(out []instr, in instr) bool {
	last := int32(len(out) - 1)
	if last >= 0 && out[last].op == wasm.LocalSet &&
		(in.flags&statement != 0 || in.op == wasm.Block || in.op == wasm.Loop) {
		c.waiting = append(c.waiting, last)
		c.locals[out[last].x] = carriedLocal{waitsAt: int32(len(c.waiting))}
	}
	switch in.op {
	case wasm.LocalGet:
		return c.carry(out, in)
	case wasm.LocalSet, wasm.LocalTee:
		c.locals[in.x].waitsAt = 0
	case wasm.Block, wasm.Loop, wasm.If:
		c.bases = append(c.bases, int32(len(c.waiting)))
	case wasm.TryTable:
		c.bases, c.lastBranch = append(c.bases, int32(len(c.waiting))), last+1
	case wasm.Else:
		c.waiting = c.waiting[:c.bases[len(c.bases)-1]]
	case wasm.End:
		c.waiting = c.waiting[:slicex.Pop(&c.bases)]
	case wasm.Br, wasm.BrIf, wasm.BrTable:
		c.lastBranch = last + 1
	}
	return false
}

func (c *carrier) carry(out []instr, get instr) bool {
	x := &c.locals[get.x]
	i, wasRead := x.waitsAt-1, x.read
	x.read = true
	if get.flags&statement == 0 || i < c.bases[len(c.bases)-1] || int(i) >= len(c.waiting) {
		return false
	}
	at := c.waiting[i]
	if out[at] != localSet(get.x) {
		return false // its place in waiting has gone to another
	}
	c.waiting, out[at].op, out[at].reach = c.waiting[:i], wasm.LocalTee, get.reach
	if get.flags&onlyUse != 0 || get.flags&lastUse != 0 && !wasRead && c.lastBranch < at {
		out[at] = instr{op: wasm.Nop}
	}
	return true
}
