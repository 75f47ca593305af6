package rewrite

// Exceptions without the engine's help. A throw sets a flag and returns. After each call that may throw,
// a test of the flag branches to the handler, which clears it, or returns in turn.
//
//	block $pad                                 block $pad
//	  try_table (catch $tag $pad)                call $f; global.get $flag; br_if $pad
//	    call $f                          =>      ...
//	  end ...                                  end
//	end                                        i32.const 0; global.set $flag
//
// Doing this to finished code serves libraries such as qsort as well as generated code, and shows all callers:
// a function may throw if it does so itself, or calls one that may, outside any handler. An indirect call may
// throw if a function of its type in the table may. An exception that leaves an export is a trap.

import (
	"slices"
	"sync/atomic"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An unwinder holds what may throw. Functions are numbered by their index, and the types of indirect calls after them.
type unwinder struct {
	*optimizer
	typeNumbers map[string]uint32
	numberOf    []uint32   // by index in Program.Types; 0 until it is needed
	spreadsTo   [][]uint32 // what may throw if this may
	throws      []bool
	flag        uint32 // the symbol of the global
}

func (o *optimizer) lowerExceptions() error {
	u := &unwinder{
		optimizer: o, typeNumbers: map[string]uint32{}, numberOf: make([]uint32, len(o.Types)),
		spreadsTo: make([][]uint32, len(o.Funcs)), throws: make([]bool, len(o.Funcs)),
	}
	if !u.findThrowers() {
		return nil
	}
	var affected []*Func
	for _, f := range o.Funcs {
		if o.SharesTable && f.Slot != 0 && u.throws[f.index] {
			return nil
		}
		if u.isAffected(f) {
			affected = append(affected, f)
		}
	}
	if len(affected) == 0 {
		o.Lowered = true
		return nil
	}
	u.flag = o.newSymbol(Symbol{Global: wasm.I32, Name: "__unwinding"})
	lowered := make([]Func, len(affected)) // kept apart until all have succeeded
	var failed atomic.Bool
	err := o.each(affected, func(w *rewriter, i int) {
		if lowered[i] = *affected[i]; !w.decode(affected[i]) || !w.code.catchesOnlyByTag() {
			failed.Store(true)
			return
		}
		w.pass((&flagPass{unwinder: u, code: &w.code}).run)
		w.encode(&lowered[i])
	})
	if err != nil || failed.Load() {
		o.Symbols = o.Symbols[:u.flag]
		return err
	}
	for i, f := range affected {
		*f = lowered[i]
	}
	u.guardExports()
	o.Lowered = true
	return nil
}

// typeNumber returns the number of the indirect calls that have a type.
func (u *unwinder) typeNumber(t *wasm.FuncType) uint32 {
	key := typeKey(t)
	if u.typeNumbers[key] == 0 {
		u.typeNumbers[key] = uint32(len(u.throws))
		u.throws, u.spreadsTo = append(u.throws, false), append(u.spreadsTo, nil)
	}
	return u.typeNumbers[key]
}

// calledAt returns the number of what one of f's relocations calls.
func (u *unwinder) calledAt(f *Func, r wasm.Reloc) (number uint32, isCall bool) {
	if callee := u.calleeAt(f, r); callee != nil {
		return callee.index, true
	}
	t := u.typeCalledAt(f, r)
	if t == nil {
		return 0, false
	}
	known := &u.numberOf[f.FirstType+r.Index]
	if *known == 0 {
		*known = u.typeNumber(t)
	}
	return *known, true
}

// calledBy returns the number of what an instruction calls. calledAt has seen its relocation.
func (u *unwinder) calledBy(i *instr) (number uint32, isCall bool) {
	switch i.op {
	case wasm.Call, wasm.ReturnCall:
		return u.Symbols[i.index].Callee.index, true
	case wasm.CallIndirect, wasm.ReturnCallIndirect:
		return u.numberOf[i.index], true
	}
	return 0, false
}

func namesTag(r wasm.Reloc) bool { return r.Type == wasm.RelocTagIndexLEB }

// findThrowers fills in throws, and reports whether a flag can do all that the code asks for.
func (u *unwinder) findThrowers() bool {
	var work []uint32
	for _, f := range u.Funcs {
		if f.Slot != 0 {
			number := u.typeNumber(f.Type)
			u.spreadsTo[f.index] = append(u.spreadsTo[f.index], number)
		}
		// Only decoding tells which calls have a handler, and whether an object catches without a tag.
		mayHandle := f.Def != nil && f.Source != Generated && f.Features.Has(feature.ExceptionHandling) ||
			slices.ContainsFunc(f.relocs(), namesTag)
		for _, r := range f.relocs() {
			if called, isCall := u.calledAt(f, r); isCall && !mayHandle {
				u.spreadsTo[called] = append(u.spreadsTo[called], f.index)
			}
		}
		if w := u.worker(0); mayHandle {
			if !w.decode(f) || !w.code.catchesOnlyByTag() {
				return false
			}
			if u.followUnhandled(&w.code) {
				work = append(work, f.index)
			}
		}
	}
	for len(work) > 0 {
		next := work[len(work)-1]
		if work = work[:len(work)-1]; !u.throws[next] {
			u.throws[next], work = true, append(work, u.spreadsTo[next]...)
		}
	}
	return true
}

// followUnhandled notes the calls of c that no handler covers, and reports whether it has such a throw.
func (u *unwinder) followUnhandled(c *code) (throws bool) {
	var open handlers
	for n := range c.instrs {
		i := &c.instrs[n]
		open.follow(c, i)
		if open.innermost() != noHandler && i.op != wasm.ReturnCall && i.op != wasm.ReturnCallIndirect {
			continue
		}
		if called, isCall := u.calledBy(i); isCall {
			u.spreadsTo[called] = append(u.spreadsTo[called], c.fn.index)
		}
		throws = throws || i.op == wasm.Throw
	}
	return throws
}

func (c *code) catchesOnlyByTag() bool {
	return c.plain || !slices.ContainsFunc(c.instrs, func(i instr) bool {
		return i.op == wasm.ThrowRef || i.op == wasm.TryTable &&
			slices.ContainsFunc(c.clausesOf(&i), func(k clause) bool { return k.kind != wasm.Catch })
	})
}

func (u *unwinder) isAffected(f *Func) bool {
	return slices.ContainsFunc(f.relocs(), func(r wasm.Reloc) bool {
		called, isCall := u.calledAt(f, r)
		return isCall && u.throws[called] || namesTag(r)
	})
}

// guardExports gives each export that may throw an entry, which keeps the host from taking an exception for a result.
func (u *unwinder) guardExports() {
	funcs, w := u.Funcs, u.worker(0)
	uncaught := u.newFunc(nil, "__uncaught_exception", &wasm.FuncType{}) // its name explains the trap
	c := w.begin(uncaught)
	if c.instrs = u.appendFlag(c.instrs, nowhere, 0); u.Escaped != nil {
		c.instrs = append(c.instrs, nowhere.refers(wasm.Call, u.newSymbol(Symbol{Callee: u.Escaped})))
		c.instrs = u.appendFlag(c.instrs, nowhere, 0) // it may have thrown in turn
	}
	c.instrs = append(c.instrs, nowhere.becomes(wasm.Unreachable, 0))
	w.finish()
	trap := nowhere.refers(wasm.Call, u.newSymbol(Symbol{Callee: uncaught}))
	for _, f := range funcs {
		if !f.Exported || !u.throws[f.index] {
			continue
		}
		f.Entry = u.newFunc(f, ".entry", f.Type)
		f.Entry.Exported = true
		c = w.begin(f.Entry)
		c.instrs = append(c.appendParams(c.instrs, len(f.Type.Params)),
			nowhere.refers(wasm.Call, u.newSymbol(Symbol{Callee: f})), nowhere.refers(wasm.GlobalGet, u.flag),
			nowhere.becomes(wasm.If, c.newLabel()), trap, nowhere.becomes(wasm.End, 0))
		w.finish()
	}
}

func (u *unwinder) appendFlag(out []instr, at *instr, value uint32) []instr {
	return append(out, at.number(value), at.refers(wasm.GlobalSet, u.flag))
}
