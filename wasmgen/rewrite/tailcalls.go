package rewrite

// Tail calls with many arguments. wazero 1.12 jumps only if all arguments are in registers, and
// on amd64 an indirect jump overwrites the last of those. So a function that has more parameters, and
// passes control on with a tail call, is split: its body takes the surplus from globals.
//
//	f(a, ..., g, h): body     =>  f(a, ..., g, h): set $0 = g, $1 = h; return_call f'(a, ...)
//	                              f'(a, ...):      g = $0, h = $1; body
//	return_call f             =>  set $1; set $0; return_call f'
//	return_call_indirect T    =>  set $slot; set $1; set $0; return_call dispatch.T
//
// The dispatcher of a type branches on the slot to the functions that were split. Any other makes no tail call,
// so the chain ends there and a plain call will do. Types, exports and the table stay as they were.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// The arguments that wazero passes in registers, and leaves intact, on both amd64 and arm64.
	integerRegisters = 6
	floatRegisters   = 8
	// maxTableLabels is below what engines allow in a br_table.
	maxTableLabels = 1 << 15
)

// narrowCount returns how many of the first parameters of t fit in registers.
func narrowCount(t *wasm.FuncType) int {
	integers, floats := 0, 0
	for n, param := range t.Params {
		if isFloating(param) {
			floats++
		} else {
			integers++
		}
		if integers > integerRegisters || floats > floatRegisters {
			return n
		}
	}
	return len(t.Params)
}

func isWide(t *wasm.FuncType) bool { return t != nil && narrowCount(t) < len(t.Params) }

func narrowed(t *wasm.FuncType) *wasm.FuncType {
	return &wasm.FuncType{Params: t.Params[:narrowCount(t)], Results: t.Results}
}

type narrower struct {
	*rewriter
	bodies      map[*Func]uint32  // the symbol of the body of each function that is split
	dispatchers map[string]uint32 // symbols, by typeKey
	unwritten   []dispatcher
	globals     map[scratchKey]uint32
}

// A dispatcher stands for the indirect tail calls of one type.
type dispatcher struct {
	fn   *Func
	call instr // one of them
}

func (o *optimizer) narrowTailCalls() {
	jumpers, targets, types := o.findTailCalls()
	if len(targets)+len(types) == 0 {
		return
	}
	n := narrower{
		rewriter: o.worker(0), bodies: map[*Func]uint32{}, dispatchers: map[string]uint32{},
		globals: map[scratchKey]uint32{},
	}
	// What cannot be decoded does not run in wazero, and elsewhere it would break the chain.
	if slices.ContainsFunc(jumpers, func(f *Func) bool { return !n.decode(f) }) {
		return
	}
	split := map[string][]*Func{} // those in the table, by type
	for _, f := range jumpers {
		key := typeKey(f.Type)
		if f.Slot != 0 && types[key] {
			split[key] = append(split[key], f)
		} else if !targets[f] {
			continue
		}
		body := o.newFunc(f, "", narrowed(f.Type))
		body.Source, body.Features = f.Source, f.Features
		n.bodies[f] = o.newSymbol(Symbol{Callee: body})
	}
	for _, f := range jumpers {
		n.narrow(f)
	}
	for _, d := range n.unwritten {
		n.writeDispatcher(d, split[typeKey(o.Types[d.call.index])])
	}
}

// findTailCalls returns the functions that make any, and the callees and types of the wide ones.
func (p *Program) findTailCalls() (jumpers []*Func, targets map[*Func]bool, types map[string]bool) {
	targets, types = map[*Func]bool{}, map[string]bool{}
	for _, f := range p.Funcs {
		jumps := false
		for _, r := range f.relocs() {
			op := f.opcodeAt(r)
			if callee := p.calleeAt(f, r); callee != nil && op == wasm.ReturnCall {
				if jumps = true; isWide(callee.Type) {
					targets[callee] = true
				}
			} else if t := p.typeCalledAt(f, r); t != nil && op == wasm.ReturnCallIndirect {
				if jumps = true; isWide(t) {
					types[typeKey(t)] = true
				}
			}
		}
		if jumps {
			jumpers = append(jumpers, f)
		}
	}
	return jumpers, targets, types
}

// global returns the symbol of the nth global of a type. All calls share them, since nothing runs between
// their setting and their reading.
func (n *narrower) global(t wasm.ValType, nth int) uint32 {
	symbol, ok := n.globals[scratchKey{t, nth}]
	if !ok {
		symbol = n.newSymbol(Symbol{Global: t, Name: fmt.Sprintf("__tail_call.%v.%d", t, nth)})
		n.globals[scratchKey{t, nth}] = symbol
	}
	return symbol
}

// slotGlobal holds the address that a dispatcher is to call.
func (n *narrower) slotGlobal() uint32 { return n.global(wasm.I32, 0) }

// surplus returns the globals for the parameters of t that do not fit.
func (n *narrower) surplus(t *wasm.FuncType) (globals []uint32) {
	counts := map[wasm.ValType]int{}
	for _, param := range t.Params[narrowCount(t):] {
		counts[param]++
		globals = append(globals, n.global(param, counts[param]))
	}
	return globals
}

// appendJump calls a narrow function with the arguments of t, which are on the stack.
func (n *narrower) appendJump(out []instr, at *instr, t *wasm.FuncType, symbol uint32) []instr {
	for _, global := range slices.Backward(n.surplus(t)) {
		out = append(out, at.refers(wasm.GlobalSet, global))
	}
	return append(out, at.refers(wasm.ReturnCall, symbol))
}

// narrow rewrites the tail calls of f, and splits it if it is to be.
func (n *narrower) narrow(f *Func) {
	n.decode(f)
	c := &n.code
	body, isSplit := n.bodies[f]
	start := &instr{origin: c.origin}
	n.pass(func(out []instr) []instr {
		if isSplit {
			for k, global := range n.surplus(f.Type) {
				param := uint32(narrowCount(f.Type) + k)
				out = append(out, start.refers(wasm.GlobalGet, global), start.becomes(wasm.LocalSet, param))
			}
		}
		for k := range c.instrs {
			out = n.appendNarrowed(out, &c.instrs[k])
		}
		return out
	})
	if !isSplit {
		n.encode(f)
		return
	}
	n.encode(n.Symbols[body].Callee)
	n.begin(f)
	c.instrs = n.appendJump(c.appendParams(c.instrs, len(f.Type.Params)), nowhere, f.Type, body)
	n.finish()
}

func (n *narrower) appendNarrowed(out []instr, i *instr) []instr {
	switch {
	case i.op == wasm.ReturnCall:
		callee := n.Symbols[i.index].Callee
		if body, isSplit := n.bodies[callee]; isSplit {
			return n.appendJump(out, i, callee.Type, body)
		}
	case i.op == wasm.ReturnCallIndirect && isWide(n.Types[i.index]) &&
		(i.value == noTable || n.Symbols[i.value].FuncTable):
		return n.appendJump(append(out, i.refers(wasm.GlobalSet, n.slotGlobal())), i, n.Types[i.index], n.dispatcher(i))
	}
	return append(out, *i)
}

func (n *narrower) dispatcher(call *instr) uint32 {
	t := n.Types[call.index]
	symbol, ok := n.dispatchers[typeKey(t)]
	if !ok {
		f := n.newFunc(nil, "__tail_call_indirect", narrowed(t))
		symbol, n.unwritten = n.newSymbol(Symbol{Callee: f}), append(n.unwritten, dispatcher{f, *call})
		n.dispatchers[typeKey(t)] = symbol
	}
	return symbol
}

func (n *narrower) writeDispatcher(d dispatcher, callees []*Func) {
	c := n.begin(d.fn)
	slices.SortFunc(callees, func(f, g *Func) int { return cmp.Compare(f.Slot, g.Slot) })
	for len(callees) > 0 {
		count, _ := slices.BinarySearchFunc(callees, callees[0].Slot+maxTableLabels, func(f *Func, slot uint32) int {
			return cmp.Compare(f.Slot, slot)
		})
		n.branchToBodies(callees[:count])
		callees = callees[count:]
	}
	c.instrs = c.appendParams(c.instrs, len(d.fn.Type.Params))
	for _, global := range append(n.surplus(n.Types[d.call.index]), n.slotGlobal()) {
		c.instrs = append(c.instrs, nowhere.refers(wasm.GlobalGet, global))
	}
	d.call.op, d.call.origin = wasm.CallIndirect, 0
	c.instrs = append(c.instrs, d.call)
	n.finish()
}

// branchToBodies jumps to the body of the callee that has the wanted slot, or else falls through.
func (n *narrower) branchToBodies(callees []*Func) {
	c := &n.code
	first, other := callees[0].Slot, c.newLabel()
	labels := slices.Repeat([]uint32{other}, int(callees[len(callees)-1].Slot-first)+2) // the last is the default
	c.instrs = append(c.instrs, nowhere.becomes(wasm.Block, other))
	for _, f := range slices.Backward(callees) {
		labels[f.Slot-first] = c.newLabel()
		c.instrs = append(c.instrs, nowhere.becomes(wasm.Block, labels[f.Slot-first]))
	}
	table := nowhere.becomes(wasm.BrTable, uint32(len(c.tables)))
	table.value, c.tables = uint32(len(labels)), append(c.tables, labels...)
	c.instrs = append(c.instrs,
		nowhere.refers(wasm.GlobalGet, n.slotGlobal()), nowhere.number(first), nowhere.becomes(wasm.I32Sub, 0), table)
	for _, f := range callees {
		c.instrs = c.appendParams(append(c.instrs, nowhere.becomes(wasm.End, 0)), len(c.fn.Type.Params))
		c.instrs = append(c.instrs, nowhere.refers(wasm.ReturnCall, n.bodies[f]))
	}
	c.instrs = append(c.instrs, nowhere.becomes(wasm.End, 0))
}
