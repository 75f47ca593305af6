package link

// Constructors and destructors. A recent start file calls __wasm_call_ctors and
// __wasm_call_dtors itself. If nothing live does, the entry point is wrapped:
//
//	_start.wrapper: call __wasm_call_ctors; call _start; call __wasm_call_dtors
//
// A reactor's _initialize is wrapped likewise, without the destructors. So are the other
// exports of a command that has constructors, since the host may call them first.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The symbols that a link looks for by name.
const (
	CallCtorsName  = "__wasm_call_ctors"
	CallDtorsName  = "__wasm_call_dtors"
	InitializeName = "_initialize"
)

// A constructorList is the referrer of an input's constructors.
type constructorList struct{ in *Input }

func (c constructorList) user() User {
	return User{Name: CallCtorsName, Kind: wasm.FuncSymbol, File: c.in.Object.Name}
}

func (m *module) isReactor() bool { return m.config.Entry == "" }

func (m *module) entryName() string { return cmp.Or(m.config.Entry, InitializeName) }

// findEntry exports the function that the host calls first. It is nil for a reactor that has none.
func (m *module) findEntry() (*function, error) {
	name := m.entryName()
	def := m.Definition(name)
	switch {
	case m.isReactor() && (def.Input == nil || m.config.Plain && !m.isAskedFor(def)):
		return nil, nil
	case def.Input == nil:
		return nil, &MissingExportError{Name: name, Entry: true}
	case def.symbol().Kind != wasm.FuncSymbol:
		return nil, &SymbolError{name, def.Input.Object.Name, "is the entry point, but is not a function"}
	}
	t := m.define(def)
	m.export(name, def.Input.Object.Name, wasm.FuncSymbol, t)
	return t.fn, nil
}

func (m *module) isAskedFor(def Ref) bool {
	s := def.symbol()
	return s.Is(wasm.Exported) || slices.Contains(m.config.Exports, s.Name) ||
		slices.Contains(m.config.OptionalExports, s.Name)
}

// useCallCtors returns __wasm_call_ctors, whose body is written once all else is marked.
func (m *module) useCallCtors() *function {
	if m.callCtors == nil {
		m.callCtors = m.newFunc(CallCtorsName, m.signature(wasm.FuncType{})).function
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
	// A program that calls __wasm_call_ctors from elsewhere, or lets the host do so, has chosen its own time.
	wrapsAll := len(ctors) > 0 && !m.isReactor() && (m.callCtors == nil || entry.calls(m.callCtors))
	if entry == nil && m.config.Plain { // it has no function that the host calls first
		wrapsAll = len(ctors) > 0 && m.callCtors == nil
	} else if entry == nil || needsCtors || dtors != nil {
		m.wrapEntry(entry, needsCtors, dtors)
	}
	wrapsAll = wrapsAll && m.wrapOtherExports()
	if m.callCtors != nil {
		m.writeCallCtors(ctors, wrapsAll || m.isReactor() && (entry != nil || !m.config.Plain))
	}
	if m.config.ImportMemory || m.config.SharedMemory {
		m.initMemory = m.newFunc("__wasm_init_memory", m.signature(wasm.FuncType{})).finish()
	}
}

// findDtors returns __wasm_call_dtors, if it is for the wrapper to call.
func (m *module) findDtors(entry *function) *function {
	def := m.Definition(CallDtorsName)
	if def.Input == nil || def.symbol().Kind != wasm.FuncSymbol {
		return nil
	}
	dtors := m.define(def).fn
	if !dtors.sig.Equal(wasm.FuncType{}) {
		m.failf(CallDtorsName, def.Input.Object.Name, "must have no parameters and no results")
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
		priority, place uint32
		fn              *function
	}
	var ctors []ctor
	for _, in := range m.Inputs {
		for _, c := range in.Object.InitFuncs {
			s := &in.Object.Symbols[c.Symbol]
			if !in.live || in.IsDropped(c) || in.targets[c.Symbol].fn == nil {
				continue
			}
			f := in.targets[c.Symbol].fn
			if len(f.sig.Params) > 0 {
				m.failf(s.Name, in.Object.Name, "is a constructor, and so cannot have parameters")
			}
			ctors = append(ctors, ctor{c.Priority, in.placeOf(c.Place), f})
		}
	}
	slices.SortStableFunc(ctors, func(a, b ctor) int {
		return cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(a.place, b.place))
	})
	funcs := make([]*function, len(ctors))
	for i, c := range ctors {
		funcs[i] = c.fn
	}
	return funcs
}

// writeCallCtors is told whether the function may be called again, and must then do nothing.
func (m *module) writeCallCtors(ctors []*function, once bool) {
	b := builder{m.callCtors}
	if once && len(ctors) > 0 && m.config.SharedMemory {
		m.claimCtors(b)
		b.op(wasm.BrIf, 0)
	} else if once && len(ctors) > 0 {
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

// wrapEntry exports a wrapper in the place of entry, which may be nil.
func (m *module) wrapEntry(entry *function, ctors bool, dtors *function) {
	name := m.entryName()
	if entry == nil {
		m.export(name, linkerName, wasm.FuncSymbol, target{place: place{fn: m.wrap(name, nil, ctors, dtors)}})
	} else if i, ok := m.exportByName[name]; ok {
		m.exports[i].fn = m.wrap(name+".wrapper", entry, ctors, dtors)
	}
}

// wrapOtherExports has the constructors run before each exported function but the entry point.
// It reports whether there is one.
func (m *module) wrapOtherExports() (wrapped bool) {
	for i, e := range m.exports {
		if e.fn != nil && e.fn != m.callCtors && e.fn != m.initTLS && e.name != m.entryName() &&
			e.name != wasm.ThreadStartName {
			m.exports[i].fn, wrapped = m.wrap(e.name+".wrapper", e.fn, true, nil), true
		}
	}
	return wrapped
}

// wrap returns a function that calls f between the constructors and the destructors. Any of the three may be missing.
func (m *module) wrap(name string, f *function, ctors bool, dtors *function) *function {
	var sig wasm.FuncType
	if f != nil {
		sig = f.sig.FuncType
	}
	b := m.newFunc(name, m.signature(sig))
	if ctors {
		b.call(m.useCallCtors())
	}
	if f != nil {
		for i := range sig.Params {
			b.op(wasm.LocalGet, uint32(i))
		}
		b.call(f)
	}
	if dtors != nil {
		b.call(dtors)
	}
	return b.finish()
}
