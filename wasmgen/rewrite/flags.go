package rewrite

// Giving one body the tests of the flag that exceptions.go describes.

import (
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// handlers holds, for each open block, the label that an exception in it goes to.
type handlers []uint32

const noHandler = ^uint32(0)

func (h handlers) innermost() uint32 {
	if len(h) == 0 {
		return noHandler
	}
	return h[len(h)-1]
}

// follow steps over i.
func (h *handlers) follow(c *code, i *instr) {
	switch {
	case i.op == wasm.TryTable && len(c.clausesOf(i)) > 0:
		*h = append(*h, c.clausesOf(i)[0].label) // all have the same tag
	case opensBlock(i.op):
		*h = append(*h, h.innermost())
	case i.op == wasm.End && len(*h) > 0:
		*h = (*h)[:len(*h)-1]
	}
}

type flagPass struct {
	*unwinder
	*code
	handlers handlers
	open     []instr // what opened each block
	// These are by label.
	branchedTo, catches []bool
	// outer is the label of a block around the whole body, or 0 if none is needed. A function with results
	// leaves it to pass an exception on. In one without, it stands for the body as the label of a handler.
	outer uint32
}

func (p *flagPass) run(out []instr) []instr {
	p.findTargets()
	out = append(out, instr{op: wasm.Nop, reloc: noReloc, origin: p.origin}) // may become the outer block
	end := len(p.instrs) - 1
	for n := range p.instrs[:end] {
		i := &p.instrs[n]
		p.handlers.follow(p.code, i)
		switch {
		case opensBlock(i.op):
			out = p.appendOpening(out, *i)
		case i.op == wasm.End:
			out = p.appendEnd(out, i)
		case i.op == wasm.Throw:
			out = p.appendThrow(out, i)
		case i.op == wasm.Call, i.op == wasm.CallIndirect:
			out = p.appendTest(append(out, *i), i, p.instrs[n+1].op == wasm.Return || n+1 == end)
		default:
			out = append(out, *i)
		}
	}
	final := &p.instrs[end]
	if p.outer != 0 {
		out[0] = out[0].becomes(wasm.Block, p.outer)
		if len(p.fn.Type.Results) == 0 {
			out = p.appendFlag(append(out, *final), final, 0)
		} else {
			out = p.appendAnyResults(append(out, final.becomes(wasm.Return, bodyLabel), *final), final)
		}
	}
	return append(out, *final)
}

func (p *flagPass) findTargets() {
	p.branchedTo, p.catches = make([]bool, p.labels), make([]bool, p.labels)
	for n := range p.instrs {
		switch i := &p.instrs[n]; i.op {
		case wasm.Br, wasm.BrIf:
			p.branchedTo[i.index] = true
		case wasm.BrTable:
			for _, label := range p.tableOf(*i) {
				p.branchedTo[label] = true
			}
		case wasm.TryTable:
			for _, k := range p.clausesOf(i) {
				p.branchedTo[k.label], p.catches[k.label] = true, true
			}
		}
	}
}

// appendOpening turns a try_table into a block, or into nothing. A handler clears the flag even
// if other paths lead to it too, on which that changes nothing.
func (p *flagPass) appendOpening(out []instr, i instr) []instr {
	if i.op == wasm.TryTable {
		if i.op, i.value = wasm.Block, p.tries[i.value].typ; !p.branchedTo[i.index] {
			i.op = wasm.Nop
		}
	}
	out, p.open = append(out, i), append(p.open, i)
	if i.op == wasm.Loop && p.catches[i.index] {
		return p.appendFlag(out, &i, 0)
	}
	return out
}

func (p *flagPass) appendEnd(out []instr, end *instr) []instr {
	opening := *last(p.open)
	if p.open = p.open[:len(p.open)-1]; opening.op == wasm.Nop {
		return out
	}
	if out = append(out, *end); opening.op != wasm.Loop && p.catches[opening.index] {
		return p.appendFlag(out, end, 0)
	}
	return out
}

func (p *flagPass) outerLabel() uint32 {
	if p.outer == 0 {
		p.outer = p.newLabel()
	}
	return p.outer
}

// handler returns the label of the innermost handler, if there is one.
func (p *flagPass) handler() (label uint32, exists bool) {
	if label = p.handlers.innermost(); label == bodyLabel {
		return p.outerLabel(), true
	}
	return label, label != noHandler
}

func (p *flagPass) appendThrow(out []instr, throw *instr) []instr {
	out = p.appendFlag(out, throw, 1)
	if label, exists := p.handler(); exists {
		return append(out, throw.becomes(wasm.Br, label))
	}
	return append(p.appendAnyResults(out, throw), throw.becomes(wasm.Return, bodyLabel))
}

// appendTest follows a call. isLast says that the function returns right after it.
func (p *flagPass) appendTest(out []instr, call *instr, isLast bool) []instr {
	if called, _ := p.calledBy(call); !p.throws[called] {
		return out
	}
	label, exists := p.handler()
	switch t, _ := p.calledType(call); {
	case exists:
	case isLast:
		return out
	case len(p.fn.Type.Results) == 0 || slices.Equal(t.Results, p.fn.Type.Results):
		label = bodyLabel
	default:
		label = p.outerLabel()
	}
	return append(out, call.refers(wasm.GlobalGet, p.flag), call.becomes(wasm.BrIf, label))
}

// appendAnyResults pushes results that no caller will look at.
func (p *flagPass) appendAnyResults(out []instr, at *instr) []instr {
	for _, t := range p.fn.Type.Results {
		switch local := slices.Index(p.locals, t); {
		case t >= wasm.F64: // the types of numbers count down as their constants count up
			out = append(out, at.becomes(wasm.I32Const+wasm.Opcode(wasm.I32-t), 0))
		case local >= 0:
			out = append(out, p.get(at, uint32(local)))
		default:
			out = append(out, p.get(at, p.newLocal(t)))
		}
	}
	return out
}
