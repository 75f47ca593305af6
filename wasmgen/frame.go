package wasmgen

// A frame lies on the shadow stack, which grows down from __stack_pointer and is
// lowest in memory. An overflow therefore wraps the pointer, and the next access traps.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	stackAlign ir.Align = 4
	// probedFrame is the size from which a frame is touched on entry. Smaller ones that
	// nothing touches exhaust an engine's own stack long before they carry the pointer back into memory.
	probedFrame = 2048
	// hugeFrame is the size from which one subtraction might wrap into a large memory.
	hugeFrame = 1 << 24
	// overflowed is a stack pointer at which every access traps, and the greatest frame size.
	overflowed = 1<<32 - 16
	// epilogueBytes is the usual length of the code that releases a frame.
	epilogueBytes = 7
)

type frame struct {
	size    int64
	align   ir.Align
	pointer ref   // the node for offset 0
	local   int32 // that holds it
	used    bool  // something needs the frame pointer
	dynamic bool  // the body moves the stack pointer
	calls   bool
	busy    bool // it has so many accesses that a probe on entry pays

	addresses map[int64]ref // by offset, so that equal addresses can share a local
	slots     []slot
	lifetimes lifetimes
}

// A slot is the memory of a static alloca.
type slot struct {
	alloca *ir.Value
	live   span // positions of instructions
	size   int64
	align  ir.Align
	host   int // the slot whose memory this one uses, which may be itself
	offset int64
}

// layOutFrame defines the static allocas. Small ones come first, where offsets are short,
// and the guard of a stack protector last.
func (g *generator) layOutFrame() {
	fr := &g.frame
	*fr = frame{align: stackAlign, addresses: fr.addresses, slots: fr.slots[:0], lifetimes: fr.lifetimes}
	if fr.addresses == nil || len(fr.addresses) > 0 {
		fr.addresses = map[int64]ref{}
	}
	fr.pointer = g.leaf(opFrameAddr, wasm.I32, 0)
	for v := g.f.Entry().First(); v.IsStaticAlloca(); v = v.Next() {
		// Even empty objects have addresses of their own.
		fr.slots = append(fr.slots, slot{alloca: v, size: max(int64(v.Imm), 1), align: v.Align})
	}
	slices.SortStableFunc(fr.slots, func(a, b slot) int {
		const last = ir.FlagGuard
		return cmp.Or(cmp.Compare(a.alloca.Flags&last, b.alloca.Flags&last), cmp.Compare(a.size, b.size))
	})
	for i := range fr.slots {
		fr.slots[i].host = i
	}
	if g.Optimize && len(fr.slots) > 1 {
		g.shareSlots()
	}
	for i := range fr.slots {
		if s := &fr.slots[i]; s.host == i && s.alloca.IsUsed() {
			s.offset = fr.reserve(s.size, s.align)
		}
	}
	for _, s := range fr.slots {
		g.define(s.alloca, g.leaf(opFrameAddr, wasm.I32, fr.slots[s.host].offset))
	}
	if g.Debug != nil {
		g.noteSlots()
	}
	clear(fr.slots)
}

func (fr *frame) reserve(size int64, align ir.Align) (offset int64) {
	offset = min(align.Up(fr.size), overflowed)
	fr.size, fr.align = min(offset+size, overflowed), max(fr.align, align)
	return offset
}

func (g *generator) frameAddress(offset int64) ref {
	r := g.frame.addresses[offset]
	if r == 0 {
		r = g.leaf(opFrameAddr, wasm.I32, offset)
		g.frame.addresses[offset] = r
	}
	return r
}

func (g *generator) getStackPointer() ref {
	r := g.effect(reads, wasm.GlobalGet, wasm.I32)
	g.nodes[r].sym = stackPointer
	return r
}

func (g *generator) setStackPointer(to ref) {
	r := g.effect(writes, wasm.GlobalSet, 0, to)
	g.nodes[r].sym = stackPointer
	g.frame.dynamic, g.frame.used = true, true
}

// touch traps unless a plus offset is in memory.
func (g *generator) touch(a address, offset int64) {
	r := g.access(wasm.I32Load8U, wasm.I32, a, offset, 0)
	g.nodes[r].effects = volatile
}

func (g *generator) selectAlloca(v *ir.Value) {
	if v.IsStaticAlloca() {
		return
	}
	size := g.constant(wasm.I32, int64(min(v.Imm, overflowed)))
	if v.NumArgs() > 0 {
		size = g.use(v.Arg(0))
	}
	old := g.getStackPointer()
	lowered := g.withConstant(wasm.I32And, g.binary(wasm.I32Sub, old, size), -max(v.Align, stackAlign).Bytes())
	if v.NumArgs() > 0 || v.Imm >= hugeFrame {
		// Compared as signed, a pointer that has wrapped already is too small for any size.
		fits := g.binary(wasm.I32And, g.compare(ir.ULE, size, old), g.compare(ir.SGE, old, g.selection.zero))
		lowered = g.node(wasm.Select, wasm.I32, lowered, g.constant(wasm.I32, overflowed), fits)
	}
	g.setStackPointer(lowered)
	g.touch(address{base: lowered}, 0)
	g.define(v, lowered)
}

func (g *generator) selectStackOp(v *ir.Value) {
	switch v.Op {
	case ir.OpStackSave:
		g.frame.dynamic = true
		g.define(v, g.getStackPointer())
	case ir.OpStackRestore:
		g.setStackPointer(g.use(v.Arg(0)))
	default:
		g.define(v, g.frame.pointer)
	}
}

// movesStackPointer reports whether others must know of the frame.
// A leaf uses the memory below the pointer unannounced.
func (fr *frame) movesStackPointer() bool {
	return fr.used && (fr.dynamic || fr.calls && fr.size > 0 || fr.size >= probedFrame)
}

// expandFrame writes the prologue, the epilogues and the frame addresses, now that
// the frame's size is final. It also gives the zeros their locals, which are thus never spilled.
func (g *generator) expandFrame() {
	fr := &g.frame
	if fr.size = stackAlign.Up(fr.size); !fr.used {
		fr.size = 0
	}
	out := g.newCode()
	var pointer, saved int32
	if fr.used {
		pointer, saved = g.newLocal(wasm.I32), g.newLocal(wasm.I32)
		fr.local, out = pointer, fr.appendPrologue(out, pointer, saved)
	}
	var zeros [numValTypes]int32 // one more than the local
	for _, in := range g.code {
		switch {
		case in.op == opZero:
			zero := &zeros[typeIndex(wasm.ValType(in.imm))]
			if *zero == 0 {
				*zero = g.newLocal(wasm.ValType(in.imm)) + 1
			}
			out = append(out, instr{op: wasm.LocalGet, x: *zero - 1, details: in.details})
		case in.op == opFrameAddr:
			out = append(out, instr{op: wasm.LocalGet, x: pointer, details: in.details})
			out = appendSum(out, in.imm)
		case in.op != opLeave:
			out = append(out, in)
		case fr.movesStackPointer() && fr.align > stackAlign:
			out = append(out, localGet(saved), stackPointerOp(wasm.GlobalSet))
		case fr.movesStackPointer():
			out = append(appendSum(append(out, localGet(pointer)), fr.size), stackPointerOp(wasm.GlobalSet))
		}
	}
	g.replaceCode(out)
}

func stackPointerOp(op wasm.Opcode) instr { return instr{op: op, x: int32(stackPointer)} }

// appendSum adds n to the i32 on the stack, with the shorter of two constants.
func appendSum(out []instr, n int64) []instr {
	plus, minus := i32Const(n), i32Const(-n)
	switch {
	case n == 0:
		return out
	case minus.size() < plus.size():
		return append(out, minus, instr{op: wasm.I32Sub})
	}
	return append(out, plus, instr{op: wasm.I32Add})
}

func (fr *frame) appendPrologue(out []instr, pointer, saved int32) []instr {
	out = append(out, stackPointerOp(wasm.GlobalGet))
	if fr.align > stackAlign || fr.size >= hugeFrame {
		out = append(out, localTee(saved))
	}
	out = appendSum(out, -fr.size)
	if fr.align > stackAlign {
		out = append(out, i32Const(-fr.align.Bytes()), instr{op: wasm.I32And})
	}
	if fr.size >= hugeFrame {
		out = append(out, i32Const(overflowed),
			localGet(saved), i32Const(min(fr.size, 1<<31-1)), instr{op: wasm.I32GeS}, instr{op: wasm.Select})
	}
	if fr.movesStackPointer() {
		out = append(out, localTee(pointer), stackPointerOp(wasm.GlobalSet))
	} else {
		out = append(out, localSet(pointer))
	}
	if fr.size >= probedFrame || fr.busy {
		// Offsets do not wrap. Touching the last byte also spares wazero the checks of all the others.
		out = append(out, localGet(pointer).reaching(fr.size),
			instr{op: wasm.I32Load8U, imm: fr.size - 1}, instr{op: wasm.Drop})
	}
	return out
}
