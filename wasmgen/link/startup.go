package link

// Constructors and destructors. A recent start file calls __wasm_call_ctors and
// __wasm_call_dtors itself. If nothing live does, the entry point is wrapped:
//
//	_start.wrapper: call __wasm_call_ctors; call _start; call __wasm_call_dtors
//
// A reactor's _initialize is wrapped likewise, without the destructors.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	callCtorsName  = "__wasm_call_ctors"
	callDtorsName  = "__wasm_call_dtors"
	initializeName = "_initialize"
)

// A constructorList is the referrer of an input's constructors.
type constructorList struct{ in *input }

func (c constructorList) user() User { return User{callCtorsName, wasm.FuncSymbol, c.in.obj.Name} }

func (m *module) isReactor() bool { return m.config.Entry == "" }

func (m *module) entryName() string { return cmp.Or(m.config.Entry, initializeName) }

// findEntry exports the function that the host calls first. It is nil for a reactor that has none.
func (m *module) findEntry() (*function, error) {
	name := m.entryName()
	def := m.intern(name).def
	switch {
	case def.in == nil && m.isReactor():
		return nil, nil
	case def.in == nil:
		return nil, &MissingExportError{Name: name, Entry: true}
	case def.symbol().Kind != wasm.FuncSymbol:
		return nil, &SymbolError{name, def.in.obj.Name, "is the entry point, but is not a function"}
	}
	t := m.define(def)
	m.export(name, def.in.obj.Name, wasm.FuncSymbol, t)
	return t.fn, nil
}

// useCallCtors returns __wasm_call_ctors, whose body is written once all else is marked.
func (m *module) useCallCtors() *function {
	if m.callCtors == nil {
		m.callCtors = m.newFunc(callCtorsName, m.signature(wasm.FuncType{})).function
	}
	return m.callCtors
}

// finishStartup sees to it that constructors and destructors run once.
func (m *module) finishStartup(entry *function) {
	var dtors *function
	if m.callCtors == nil && !m.isReactor() {
		dtors = m.findDtors(entry)
		m.drain()
	}
	ctors := m.constructors()
	needsCtors := len(ctors) > 0 && (m.callCtors == nil || m.isReactor() && !entry.calls(m.callCtors))
	if entry == nil || needsCtors || dtors != nil {
		m.wrapEntry(entry, needsCtors, dtors)
	}
	if m.callCtors != nil {
		m.writeCallCtors(ctors)
	}
	if m.config.ImportMemory {
		m.zeroMemory = m.newFunc("__wasm_init_memory", m.signature(wasm.FuncType{})).finish()
	}
}

// findDtors returns __wasm_call_dtors, if it is for the wrapper to call.
func (m *module) findDtors(entry *function) *function {
	def := m.intern(callDtorsName).def
	if def.in == nil || def.symbol().Kind != wasm.FuncSymbol {
		return nil
	}
	dtors := m.define(def).fn
	if !dtors.sig.Equal(wasm.FuncType{}) {
		m.failf(callDtorsName, def.in.obj.Name, "must have no parameters and no results")
	}
	if entry.calls(dtors) {
		return nil
	}
	return dtors
}

// calls reports whether f, which may be nil, holds a direct call of callee.
func (f *function) calls(callee *function) bool {
	return f != nil && slices.ContainsFunc(f.def.Relocs, func(r wasm.Reloc) bool {
		return f.calleeAt(r) == callee
	})
}

// calleeAt returns the function that one of f's relocations calls, or nil.
func (f *function) calleeAt(r wasm.Reloc) *function {
	if r.Type != wasm.RelocFuncIndexLEB {
		return nil
	}
	return f.in.targets[r.Index].callee
}

// constructors returns those of the live inputs, by priority and then in the order of the inputs.
func (m *module) constructors() []*function {
	type ctor struct {
		priority uint32
		fn       *function
	}
	var ctors []ctor
	for _, in := range m.inputs {
		for _, c := range in.obj.InitFuncs {
			s := &in.obj.Symbols[c.Symbol]
			if !in.live || in.isLost(s) || in.targets[c.Symbol].fn == nil {
				continue
			}
			f := in.targets[c.Symbol].fn
			if len(f.sig.Params) > 0 {
				m.failf(s.Name, in.obj.Name, "is a constructor, and so cannot have parameters")
			}
			ctors = append(ctors, ctor{c.Priority, f})
		}
	}
	slices.SortStableFunc(ctors, func(a, b ctor) int { return cmp.Compare(a.priority, b.priority) })
	funcs := make([]*function, len(ctors))
	for i, c := range ctors {
		funcs[i] = c.fn
	}
	return funcs
}

func (m *module) writeCallCtors(ctors []*function) {
	b := builder{m.callCtors}
	if m.isReactor() && len(ctors) > 0 {
		// A reactor lives on, and its host or its own code may ask for this again.
		done := &entity{name: "__wasm_ctors_done", global: wasm.GlobalType{Type: wasm.I32, Mutable: true}}
		m.globals = append(m.globals, done)
		b.global(wasm.GlobalGet, done)
		b.op(wasm.BrIf, 0)
		b.i32(1)
		b.global(wasm.GlobalSet, done)
	}
	for _, f := range ctors {
		b.call(f)
		for range f.sig.Results {
			b.op(wasm.Drop)
		}
	}
	b.finish()
}

// wrapEntry exports, in entry's place, a function that calls it between the constructors
// and the destructors. Any of the three may be missing.
func (m *module) wrapEntry(entry *function, ctors bool, dtors *function) {
	name := m.entryName()
	var b builder
	if entry == nil {
		b = m.newFunc(name, m.signature(wasm.FuncType{}))
		m.export(name, linkerName, wasm.FuncSymbol, target{place: place{fn: b.function}})
	} else {
		b = m.newFunc(name+".wrapper", entry.sig)
	}
	if ctors {
		b.call(m.useCallCtors())
	}
	if entry != nil {
		for i := range entry.sig.Params {
			b.op(wasm.LocalGet, uint32(i))
		}
		b.call(entry)
	}
	if dtors != nil {
		b.call(dtors)
	}
	if i, ok := m.exportByName[name]; ok {
		m.exports[i].fn = b.function
	}
	b.finish()
}
