package link

import (
	"cmp"
	"unicode/utf8"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// memoryName is the name under which the memory is exported, and imported if it is.
const memoryName = "memory"

func (m *module) exportStackPointer() {
	_, used := m.unresolved[unresolvedKey{name: wasm.StackPointerName, kind: wasm.GlobalSymbol}]
	if m.config.ExportStackPointer && (used || m.config.NeedStackPointer) &&
		m.Definition(wasm.StackPointerName).Input == nil {
		t, _ := m.builtin(wasm.StackPointerName, wasm.GlobalSymbol)
		m.export(wasm.StackPointerName, linkerName, wasm.GlobalSymbol, t)
	}
}

// exportMarked exports a definition that asks for it.
func (m *module) exportMarked(r Ref) {
	s := r.symbol()
	m.export(cmp.Or(s.ExportName, s.Name), r.Input.Object.Name, s.Kind, m.define(r))
}

// exportRequested exports what Config lists. A name may be a symbol's or an export's.
func (m *module) exportRequested() error {
	for _, name := range m.config.Exports {
		if _, done := m.exportByName[name]; done {
			continue
		}
		if def := m.Definition(name); def.Input != nil {
			m.export(name, def.Input.Object.Name, def.symbol().Kind, m.define(def))
		} else if kind, ok := m.builtinKind(name); ok {
			t, _ := m.builtin(name, kind)
			m.export(name, linkerName, kind, t)
		} else if name != memoryName && (name != InitializeName || m.config.Entry != "") {
			return &MissingExportError{Name: name}
		}
	}
	return nil
}

func (m *module) export(name, file string, kind wasm.SymbolKind, t target) {
	e := export{name: name, entity: t.entity}
	switch kind {
	case wasm.FuncSymbol:
		e.kind, e.fn = wasm.ExternFunc, t.fn
	case wasm.DataSymbol:
		e.kind, e.entity = wasm.ExternGlobal, m.addressGlobal(t.place, name)
	case wasm.GlobalSymbol:
		e.kind = wasm.ExternGlobal
	case wasm.TagSymbol:
		e.kind = wasm.ExternTag
	default:
		e.kind = wasm.ExternTable
	}
	i, taken := m.exportByName[name]
	switch {
	case name == memoryName:
		m.failf(name, file, "cannot be exported: the module's memory has that name")
	case !utf8.ValidString(name):
		m.failf(name, file, "cannot be exported: its name is not UTF-8")
	case !taken:
		m.exportByName[name] = len(m.exports)
		m.exports = append(m.exports, e)
	case m.exports[i] != e:
		m.failf(name, file, "is the name of two different exports")
	}
}
