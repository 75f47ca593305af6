package rewrite

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A Program is all the code of a module, with its symbols resolved. The symbols of all its objects
// are numbered in one series, and so are their types. [Run] may append to Funcs and Symbols.
type Program struct {
	Funcs   []*Func
	Symbols []Symbol
	Types   []*wasm.FuncType
	// SharesTable says that the host can call the functions in the table.
	SharesTable bool
	// Escaped, if not nil, is called before the trap for an exception that leaves an export. Its type is empty.
	Escaped *Func

	// Lowered is set by Run if it was asked to lower exceptions and has left no instruction for them.
	// That fails if code catches all exceptions or cannot be decoded, or if one may leave through a shared table.
	Lowered bool
}

// A Symbol is what rewriting must know of the target of a relocation.
// One that Run appends is a function, or else a new mutable global that starts as zero.
type Symbol struct {
	Callee    *Func        // where calls go, if there are any; Run may redirect them
	Global    wasm.ValType // the type of a global
	Name      string       // of a global that Run appends
	FuncTable bool         // it is the table that Func.Slot counts in
}

// A Source is where the code of a function came from.
type Source uint8

// The sources.
const (
	Object    Source = iota
	Library          // a member of an archive
	Generated        // this build's code generator, which has already done its best
)

// A Func is a function of a Program. Run updates the fields from Def on.
type Func struct {
	Type     *wasm.FuncType
	Source   Source
	Features feature.Set // of its object
	Exported bool
	Slot     uint32 // its final place in the function table, or 0
	Indexed  bool   // something other than a call holds its index, through a symbol that calls may share

	// Def is nil for an import. Run may replace it, and never changes what it points to.
	Def *wasm.Func
	// FirstSymbol and FirstType are added to the indices in the relocations of Def.
	// Both are zero in a function that has been rewritten.
	FirstSymbol, FirstType uint32
	// Origin is a number for the first byte of the body, and the other bytes count on from it. It may be 0 if it
	// does not matter where the code goes. A function that is rewritten gets Moves, which name such numbers, instead.
	Origin uint32
	Moves  []dwarf.Move
	Locals []uint32 // with Moves: the new number of each local, or dwarf.Gone
	Calls  uint32   // how many direct calls of it remain
	Dead   bool     // nothing reaches it any more
	Entry  *Func    // if not nil, what to export in its place

	// A function that Run appends is named Name, after the name of Parent if it has one.
	Parent *Func
	Name   string

	index uint32 // in Program.Funcs
	// whole is set if it calls an import. Tools that run after the link, such as Asyncify and
	// wasm-bindgen, treat those functions specially, so no code moves into or out of them.
	whole bool
}

// Index returns the position of f in Program.Funcs, once Run has started.
func (f *Func) Index() int { return int(f.index) }

// isRoot reports whether f is used other than by calls.
func (f *Func) isRoot() bool { return f.Exported || f.Slot != 0 || f.Indexed }

func (f *Func) relocs() []wasm.Reloc {
	if f.Def == nil {
		return nil
	}
	return f.Def.Relocs
}

// programIndex returns the index in Program.Types or Program.Symbols that one of f's relocations names.
func (f *Func) programIndex(r wasm.Reloc) uint32 {
	if r.Type == wasm.RelocTypeIndexLEB {
		return f.FirstType + r.Index
	}
	return f.FirstSymbol + r.Index
}

// opcodeAt returns the one-byte instruction whose first immediate is at one of f's relocations.
func (f *Func) opcodeAt(r wasm.Reloc) wasm.Opcode {
	if r.Offset == 0 {
		return wasm.Nop
	}
	return wasm.Opcode(f.Def.Body[r.Offset-1])
}

// calleeAt returns the function that one of f's relocations calls, or nil.
func (p *Program) calleeAt(f *Func, r wasm.Reloc) *Func {
	if r.Type != wasm.RelocFuncIndexLEB {
		return nil
	}
	return p.Symbols[f.FirstSymbol+r.Index].Callee
}

// typeCalledAt returns the type of the indirect call at one of f's relocations, or nil.
func (p *Program) typeCalledAt(f *Func, r wasm.Reloc) *wasm.FuncType {
	if r.Type != wasm.RelocTypeIndexLEB || f.opcodeAt(r).Imm() != wasm.ImmTypeTable {
		return nil
	}
	return p.Types[f.FirstType+r.Index]
}

// typeKey is equal for equal types.
func typeKey(t *wasm.FuncType) string { return string(t.Append(nil)) }

func (p *Program) newSymbol(s Symbol) uint32 {
	p.Symbols = append(p.Symbols, s)
	return uint32(len(p.Symbols) - 1)
}

// newFunc appends a function whose body is yet to be written.
func (p *Program) newFunc(parent *Func, name string, t *wasm.FuncType) *Func {
	f := &Func{Type: t, Source: Generated, Def: &wasm.Func{}, Parent: parent, Name: name, index: uint32(len(p.Funcs))}
	p.Funcs = append(p.Funcs, f)
	return f
}

// prune marks what the roots do not reach as dead, counts the calls
// of the rest, and returns the live definitions with callees before their callers.
func (p *Program) prune() (order []*Func) {
	for _, f := range p.Funcs {
		f.Dead, f.Calls = f.Def != nil, 0
	}
	type frame struct {
		fn   *Func
		rest []wasm.Reloc
	}
	var stack []frame
	visit := func(f *Func) {
		if f.Dead {
			f.Dead, stack = false, append(stack, frame{f, f.Def.Relocs})
		}
	}
	for _, f := range p.Funcs {
		if f.isRoot() {
			visit(f)
		}
		for len(stack) > 0 {
			if top := &stack[len(stack)-1]; len(top.rest) == 0 {
				order, stack = append(order, top.fn), stack[:len(stack)-1]
			} else if callee := p.calleeAt(top.fn, slicex.Shift(&top.rest)); callee != nil {
				callee.Calls++
				visit(callee)
			}
		}
	}
	return order
}
