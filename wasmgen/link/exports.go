package link

import (
	"cmp"
	"unicode/utf8"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// memoryName is the usual name under which the memory is exported, and imported if it is.
const memoryName = "memory"

func (m *module) memoryExport() string { return cmp.Or(m.config.MemoryName, memoryName) }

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

// exportRequested exports what Config lists.
func (m *module) exportRequested() error {
	for _, name := range m.config.Exports {
		isImplied := name == m.memoryExport() || name == InitializeName && m.isReactor() && !m.config.Plain
		if !m.exportNamed(name) && !isImplied {
			return &MissingExportError{Name: name}
		}
	}
	for _, name := range m.config.OptionalExports {
		m.exportNamed(name)
	}
	return nil
}

// exportNamed reports whether a name is an export's, or that of a symbol, which it then exports.
func (m *module) exportNamed(name string) bool {
	_, found := m.exportByName[name]
	switch def := m.Definition(name); {
	case found:
	case def.Input == nil:
		var kind wasm.SymbolKind
		if kind, found = m.builtinKind(name); !found {
			return false
		}
		t, _ := m.builtin(name, kind)
		m.export(name, linkerName, kind, t)
	case !m.config.Plain || !def.symbol().Is(wasm.Exported): // wasm-ld gives it only the name that it asks for
		m.export(name, def.Input.Object.Name, def.symbol().Kind, m.define(def))
	}
	return true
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
	case name == m.memoryExport() && !m.config.HideMemory:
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
