package rewrite

// Inlining where it makes the module smaller: a function with one call and no other use,
// and one so tiny that its copies cost less than it and its calls do. For speed, forwarders
// that drop arguments or add constants are inlined even at the cost of a few bytes.
//
//	delete: local.get 0; call free         i32.const 16; call delete  =>  call free
//
// A template is bounded in size and its copies are not searched again, so the time is linear.

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// The most instructions in a function to inline. The gain is a few bytes whatever the size,
	// and wazero allocates registers badly in large functions.
	maxInlinedForSize  = 500
	maxInlinedForSpeed = 60
	// maxInlinedLocals lets a set of locals be one word.
	maxInlinedLocals = 64
	// maxCallerInstrs keeps a body far from the size that engines refuse.
	maxCallerInstrs = 1 << 17
	// maxForwarderGrowth is the bytes that a call may grow by to save a call at run time.
	maxForwarderGrowth = 4
)

// Usual sizes in bytes.
const (
	callSize     = 2
	localOpSize  = 2
	blockSize    = 3 // with its end
	addressSize  = 4
	functionSize = 4 // its type, size, count of locals and end
)

// A template is a function that is ready to be inlined.
type template struct {
	code // without nops and the last end

	// stacked is the number of parameters that stay on the stack, since the
	// code begins by pushing them in order and then never mentions them.
	stacked     int
	written     uint64 // the locals that it sets
	exits       int    // the branches to its end; with any, it needs a block
	needsZeros  bool   // it may read a local before setting it
	needsGuards bool   // see wazero.go
	everywhere  bool   // or else only at its one call, if that pays
}

// newTemplate returns w.code as a template, or nil if it is not to be inlined.
func (w *rewriter) newTemplate() *template {
	c, f := &w.code, w.code.fn
	only := f.Calls == 1 && !f.isRoot() && w.config.Inline
	limit := maxInlinedForSpeed
	if only && w.config.Size {
		limit = maxInlinedForSize
	}
	if len(c.instrs) > limit || len(c.locals) > maxInlinedLocals {
		return nil
	}
	t := template{code: *c} // in scratch space until it proves worth keeping
	t.reads = slicex.Zeroed(w.numbers, len(c.locals))
	t.instrs = slices.DeleteFunc(append(w.spare[:0], c.instrs[:len(c.instrs)-1]...), func(i instr) bool {
		return i.op == wasm.Nop
	})
	if !t.survey(w.config.Size) {
		return nil
	}
	forwards := t.forwards()
	if t.everywhere = w.paysEverywhere(&t, forwards); !t.everywhere && !only || !w.mayVanish(f, forwards) {
		return nil
	}
	kept := t
	kept.instrs, kept.locals, kept.reads = slices.Clone(t.instrs), slices.Clone(t.locals), slices.Clone(t.reads)
	kept.renumberLabels()
	kept.needsZeros, kept.needsGuards = kept.readsUnset(), kept.mayBringFault()
	return &kept
}

// renumberLabels forgets the labels of blocks that have gone, which would otherwise
// multiply with each level of inlining. It gives t tables of its own.
func (t *template) renumberLabels() {
	old, numbers := t.code, make([]uint32, t.labels)
	t.labels, t.tables = bodyLabel+1, nil
	for n := range t.instrs {
		switch i := &t.instrs[n]; i.op.Imm() {
		case wasm.ImmBlock:
			numbers[i.index] = t.newLabel()
			i.index = numbers[i.index]
		case wasm.ImmLabel:
			i.index = numbers[i.index]
		case wasm.ImmLabels:
			labels := old.tableOf(*i)
			i.index = uint32(len(t.tables))
			for _, label := range labels {
				t.tables = append(t.tables, numbers[label])
			}
		}
	}
}

// survey fills in what t does with locals and branches, and reports whether it can be inlined.
func (t *template) survey(forSize bool) bool {
	for _, i := range t.instrs {
		switch i.op {
		case wasm.ReturnCall, wasm.ReturnCallIndirect:
			return false
		case wasm.Loop:
			// V8 optimizes a function for its next call, which a caller that runs once never has.
			if !forSize {
				return false
			}
		case wasm.LocalGet:
			t.reads[i.index]++
		case wasm.LocalSet, wasm.LocalTee:
			t.written |= 1 << i.index
		case wasm.Br, wasm.BrIf, wasm.Return:
			if i.index == bodyLabel {
				t.exits++
			}
		case wasm.BrTable:
			if slices.Contains(t.tableOf(i), bodyLabel) {
				t.exits++
			}
		}
	}
	if t.exits > 0 {
		return len(t.fn.Type.Results) <= 1
	}
	for n, i := range t.instrs[:min(len(t.instrs), len(t.fn.Type.Params))] {
		if i.op != wasm.LocalGet || i.index != uint32(n) || t.reads[n] != 1 || t.sets(n) {
			break
		}
		t.stacked++
	}
	return true
}

func (t *template) sets(local int) bool     { return t.written>>local&1 != 0 }
func (t *template) mentions(local int) bool { return t.reads[local] > 0 || t.sets(local) }

// newLocals returns the most locals that a copy of t adds to its caller.
func (t *template) newLocals() (count int) {
	for local := t.stacked; local < len(t.locals); local++ {
		if t.mentions(local) {
			count++
		}
	}
	return count
}

// forwards reports whether t only calls a function with its first parameters and perhaps constants.
func (t *template) forwards() bool {
	rest := t.instrs[t.stacked:]
	for len(rest) > 0 && rest[0].op >= wasm.I32Const && rest[0].op <= wasm.F64Const {
		rest = rest[1:]
	}
	return len(rest) == 1 && rest[0].op == wasm.Call
}

func (o *optimizer) paysEverywhere(t *template, forwards bool) bool {
	if t.exits > 0 || t.newLocals() > 0 {
		return false
	}
	size := 0
	for _, i := range t.instrs {
		size += i.size()
	}
	// Dropping an argument mostly removes what computed it, and is taken to be free.
	growth := size - t.stacked*localOpSize - callSize
	return growth <= 0 || forwards && !o.config.Size && growth <= maxForwarderGrowth ||
		!t.fn.isRoot() && growth*int(t.fn.Calls) < size+functionSize
}

// size estimates the bytes that i takes in the module.
func (i *instr) size() int {
	var buffer [10]byte
	switch imm := i.op.Imm(); {
	case imm == wasm.ImmNone:
		return 1
	case imm == wasm.ImmI32 && i.reloc != noReloc, imm == wasm.ImmF32:
		return 1 + addressSize
	case imm == wasm.ImmMemArg && i.reloc != noReloc:
		return 2 + addressSize
	case imm == wasm.ImmMemArg, imm == wasm.ImmTwoMemories:
		return 2 + len(appendIndex(buffer[:0], i.value))
	case imm == wasm.ImmI32:
		return 1 + len(wasm.AppendSleb(buffer[:0], int64(int32(i.value))))
	case imm == wasm.ImmI64:
		return 1 + len(wasm.AppendSleb(buffer[:0], int64(i.bits())))
	case imm == wasm.ImmF64:
		return 1 + 8
	case imm == wasm.ImmLabels:
		return 2 + int(i.value)
	}
	return 2
}

// readsUnset reports whether some path reads a local that is no parameter before it sets it.
func (t *template) readsUnset() bool {
	const all = ^uint64(0)
	type open struct {
		instr
		onEntry uint64
	}
	var blocks []open
	set := uint64(1)<<len(t.fn.Type.Params) - 1
	unsetAt := make([]uint64, t.labels) // what some branch to each label has not set
	for _, i := range t.instrs {
		switch i.op {
		case wasm.LocalGet:
			if set>>i.index&1 == 0 {
				return true
			}
		case wasm.LocalSet, wasm.LocalTee:
			set |= 1 << i.index
		case wasm.Block, wasm.Loop, wasm.If:
			blocks = append(blocks, open{i, set})
		case wasm.Br, wasm.BrIf:
			unsetAt[i.index] |= ^set
		case wasm.BrTable:
			for _, label := range t.tableOf(i) {
				unsetAt[label] |= ^set
			}
		case wasm.Else:
			b := &blocks[len(blocks)-1]
			unsetAt[b.index] |= ^set
			b.op, set = wasm.Else, b.onEntry
		case wasm.End:
			b := blocks[len(blocks)-1]
			if blocks = blocks[:len(blocks)-1]; b.op == wasm.If {
				set &= b.onEntry
			}
			if b.op != wasm.Loop {
				set &^= unsetAt[b.index]
			}
		}
		if shapes[i.op].leaves {
			set = all
		}
	}
	return false
}
