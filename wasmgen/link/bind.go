package link

// Binding turns a symbol that live code uses into a part of the module: an input's
// definition, one of the linker's, an import, or null. Only here is a symbol found
// to be undefined or misused, so dead code causes no errors.

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// diagnostics gathers the faults of a link, so that all undefined symbols are reported at once.
type diagnostics struct {
	err       error // the first fault of another kind
	warnings  []Warning
	undefined []Undefined
	blamed    map[*Symbol]*blame
}

type blame struct {
	index int // in undefined
	last  referrer
}

func (d *diagnostics) failf(name, file, format string, args ...any) {
	if d.err == nil {
		d.err = &SymbolError{name, file, fmt.Sprintf(format, args...)}
	}
}

func (d *diagnostics) warnf(symbol string, user User, format string, args ...any) {
	d.warnings = append(d.warnings, Warning{symbol, user, fmt.Sprintf(format, args...)})
}

func (d *diagnostics) reportUndefined(sym *Symbol, kind wasm.SymbolKind, from referrer) {
	b := d.blamed[sym]
	if b == nil {
		if d.blamed == nil {
			d.blamed = map[*Symbol]*blame{}
		}
		b = &blame{index: len(d.undefined)}
		d.blamed[sym] = b
		d.undefined = append(d.undefined, Undefined{Name: sym.Name, Kind: kind})
	}
	if b.last == from {
		return
	}
	b.last = from
	if u := &d.undefined[b.index]; len(u.Users) < maxUsersKept {
		u.Users = append(u.Users, from.user())
	} else {
		u.MoreUsers++
	}
}

func (d *diagnostics) failure() error {
	if d.err == nil && len(d.undefined) > 0 {
		return &UndefinedError{d.undefined}
	}
	return d.err
}

// bind finds the target of a symbol in a live input. An undefined symbol
// stays unbound, so that each of its users comes here and is reported.
func (m *module) bind(from referrer, r Ref) {
	t := &r.Input.targets[r.Index]
	if t.bound {
		return
	}
	sym := r.Input.Symbols[r.Index]
	switch {
	case sym == nil:
		*t = m.define(r)
	case sym.Definition.Input != nil:
		if m.agree(r, sym.Definition) {
			*t = m.define(sym.Definition)
		}
	default:
		found, ok := m.bindUndefined(from, r, sym)
		if !ok {
			m.reportUndefined(sym, r.symbol().Kind, from)
			return
		}
		*t = found
	}
	t.bound = true
}

// define makes the definition r live and returns it.
func (m *module) define(r Ref) target {
	in, s := r.Input, r.symbol()
	m.wake(in)
	switch {
	case s.Kind == wasm.FuncSymbol:
		return target{place: place{fn: m.liveFunc(in, s.Index)}}
	case s.Kind != wasm.DataSymbol:
		return target{entity: m.liveEntity(in, s)}
	case s.Is(wasm.Absolute):
		return target{place: place{offset: s.Offset}}
	}
	return target{place: place{segment: m.liveSegment(in, s.Index), offset: s.Offset}}
}

func (m *module) liveEntity(in *Input, s *wasm.Symbol) *entity {
	key := entityKey{s.Kind, s.Index}
	if e := in.entities[key]; e != nil {
		return e
	}
	e := &entity{name: s.Name}
	switch s.Kind {
	case wasm.GlobalSymbol:
		e.global, e.init = in.Object.Globals[s.Index].Type, in.Object.Globals[s.Index].Init
		m.globals = append(m.globals, e)
	case wasm.TagSymbol:
		e.sig = m.typeOf(in, in.Object.Tags[s.Index].Type)
		m.tags = append(m.tags, e)
	default:
		e.table = in.Object.Tables[s.Index]
		m.tables = append(m.tables, e)
	}
	if in.entities == nil {
		in.entities = map[entityKey]*entity{}
	}
	in.entities[key] = e
	return e
}

// agree checks that a reference and the definition mean the same kind of thing.
// The signatures of functions are left to callee, since only calls depend on them.
func (m *module) agree(use, def Ref) bool {
	s := use.symbol()
	if s.Kind == def.symbol().Kind && (s.Kind == wasm.FuncSymbol || s.Kind == wasm.DataSymbol) {
		return true
	}
	used, defined := use.describe(), def.describe()
	if used != defined {
		m.failf(s.Name, use.Input.Object.Name, "is used as %s, but is %s in %s", used, defined, def.Input.Object.Name)
	}
	return used == defined
}

// describe returns the kind of r, and its type if all inputs must agree on that.
func (r Ref) describe() string {
	s, obj := r.symbol(), r.Input.Object
	t := s.GlobalType
	switch s.Kind {
	case wasm.FuncSymbol:
		return "a function"
	case wasm.TagSymbol:
		return "a tag of type " + r.Type().String()
	case wasm.GlobalSymbol:
		if !s.Is(wasm.Undefined) {
			t = obj.Globals[s.Index].Type
		}
		return "a global of type " + t.String()
	case wasm.TableSymbol:
		if !s.Is(wasm.Undefined) {
			t.Type = obj.Tables[s.Index].Elem
		}
		return "a table of " + t.Type.String()
	}
	return "data"
}

// An unresolvedKey identifies an import or a definition by the linker, which all inputs share.
type unresolvedKey struct {
	name string
	kind wasm.SymbolKind
	from importName
}

// bindUndefined finds a target for a symbol that no input defines.
func (m *module) bindUndefined(from referrer, r Ref, sym *Symbol) (target, bool) {
	s := r.symbol()
	if t, ok := m.builtin(sym.Name, s.Kind); ok {
		return t, true
	}
	if !sym.Required {
		return target{}, s.Kind == wasm.FuncSymbol || s.Kind == wasm.DataSymbol
	}
	if !m.mayImport(sym, s.Kind) {
		ignored := m.config.IgnoreUndefined && (s.Kind == wasm.FuncSymbol || s.Kind == wasm.DataSymbol)
		if ignored && m.config.WarnOfUndefined {
			m.warnf(sym.Name, from.user(), "undefined symbol %s, needed by %v", Demangle(sym.Name), from.user())
		}
		return target{}, ignored
	}
	key := unresolvedKey{sym.Name, s.Kind, importName{
		cmp.Or(sym.ImportModule, wasm.DefaultImportModule), cmp.Or(sym.ImportName, sym.Name),
	}}
	t, ok := m.unresolved[key]
	if !ok {
		t = m.newImport(from, r, key.from)
		m.unresolved[key] = t
	}
	return t, true
}

func (m *module) mayImport(sym *Symbol, kind wasm.SymbolKind) bool {
	return sym.ImportModule != "" || sym.ImportName != "" || m.config.AllowUndefined ||
		m.config.ImportFunctions && kind != wasm.DataSymbol || slices.Contains(m.config.Importable, sym.Name)
}

func (m *module) newImport(from referrer, r Ref, name importName) target {
	s := r.symbol()
	if !utf8.ValidString(name.module) || !utf8.ValidString(name.field) {
		m.failf(s.Name, r.Input.Object.Name, "cannot be imported: its name is not UTF-8")
	}
	switch s.Kind {
	case wasm.FuncSymbol:
		f := &function{sig: m.typeOf(r.Input, s.Type), in: r.Input, from: name, name: s.Name}
		m.imports = append(m.imports, f)
		return target{place: place{fn: f}}
	case wasm.GlobalSymbol:
		g := &entity{name: s.Name, from: name, global: s.GlobalType}
		m.globals = append(m.globals, g)
		return target{entity: g}
	case wasm.TagSymbol:
		tag := &entity{name: s.Name, from: name, sig: m.typeOf(r.Input, s.Type)}
		m.tags = append(m.tags, tag)
		return target{entity: tag}
	case wasm.TableSymbol:
		table := &entity{name: s.Name, from: name, table: wasm.Table{Elem: s.GlobalType.Type}}
		m.tables = append(m.tables, table)
		return target{entity: table}
	}
	m.warnf(s.Name, from.user(), "undefined data %s, needed by %v, is placed at address 0",
		Demangle(s.Name), from.user())
	return target{}
}

type stubKey struct {
	name string
	sig  *signature
}

// callee returns the function that calls through r reach, given that r stands for f.
// A call of null or with the wrong signature goes to a stub, which adapts it if it can and else traps.
func (m *module) callee(from referrer, r Ref, f *function) *function {
	sig := m.typeOf(r.Input, r.typeIndex())
	if f != nil && f.def == nil && !f.called {
		// An input that only takes an address need not know the signature.
		f.sig, f.in, f.called = sig, r.Input, true
	}
	if f != nil && f.sig == sig {
		return f
	}
	key := stubKey{r.symbol().Name, sig}
	switch {
	case m.stubs[key] != nil:
	case f == nil:
		m.stubs[key] = m.trap("undefined_weak:"+key.name, sig)
	default:
		outcome := "is adapted"
		if m.stubs[key] = m.adapter("adapter:"+key.name, sig, f); m.stubs[key] == nil {
			outcome, m.stubs[key] = "will trap", m.trap("signature_mismatch:"+key.name, sig)
		}
		m.warnf(key.name, from.user(), "%v calls %s as %v, but it is %v in %s; the call %s",
			from.user(), Demangle(key.name), sig.FuncType, f.sig.FuncType, f.in.Object.Name, outcome)
	}
	return m.stubs[key]
}
