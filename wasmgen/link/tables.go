package link

// Imported tables come first in their index space, so the function table need not be table 0.
// A call_indirect that has a plain zero for it gets the number in that same byte.

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func (m *module) checkTables() error {
	if n := len(slices.DeleteFunc(slices.Clone(m.tables), isDefined)); n >= oneByteUnsigned {
		return fmt.Errorf("the module imports %d tables, and the limit is %d", n, oneByteUnsigned-1)
	}
	return nil
}

func isDefined(e *entity) bool { return !e.imported() }

func (m *module) numberTables() {
	if m.config.ImportTable {
		m.useFuncTable().from = importName{wasm.DefaultImportModule, wasm.FunctionTableName}
	}
	if m.funcTable != nil {
		m.funcTable.table = m.functionTable()
		m.tables = slices.Insert(m.tables, 0, m.funcTable)
	}
	m.tables = sortedBy(m.tables, func(t *entity) uint32 {
		if t.imported() {
			return 0
		}
		return 1
	})
	for i, t := range m.tables {
		t.index = uint32(i)
	}
}

// namesFuncTable reports whether relocation i of f is the type of a call_indirect whose table has none.
func namesFuncTable(f *wasm.Func, i int) bool {
	r := f.Relocs[i]
	return isCallType(f.Body, r) && int(r.Offset+wasm.PaddedSize) < len(f.Body) &&
		(i+1 == len(f.Relocs) || f.Relocs[i+1].Offset != r.Offset+wasm.PaddedSize)
}

func isCallType(body []byte, r wasm.Reloc) bool {
	return r.Type == wasm.RelocTypeIndexLEB && opcodeBefore(body, r).Imm() == wasm.ImmTypeTable
}

// appendElementHead starts the segment that fills the function table.
func (m *module) appendElementHead(b []byte) []byte {
	const withTable, functions = 2, 0
	if m.funcTable.index == 0 {
		return appendActive(b, m.memory.firstSlot)
	}
	b = appendIndex(append(b, withTable), m.funcTable.index)
	return append(wasm.AppendI32Expr(b, m.memory.firstSlot), functions)
}

// sharesFunctions reports whether the host may come to call a function whose address is taken.
func (m *module) sharesFunctions() bool {
	return m.config.ImportTable || m.makesFuncRefs ||
		m.funcTable != nil && slices.ContainsFunc(m.exports, func(e export) bool { return e.entity == m.funcTable })
}
