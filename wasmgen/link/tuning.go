package link

import "github.com/irwasm/irwasm/wasmgen/wasm"

// Tuning holds the choices that wasm-ld's flags make. The zero value makes none. irwasm.Linker documents the fields.
type Tuning struct {
	Plain bool

	OptionalExports []string
	KeepUnused      bool

	Importable                         []string
	ImportFunctions                    bool
	IgnoreUndefined, WarnOfUndefined   bool
	StackLast, FixedMemory, HideMemory bool

	GlobalBase, InitialHeap, InitialMemory uint64
	MemoryModule, MemoryField, MemoryName  string

	ImportTable, GrowableTable bool
	TableBase                  uint32

	KeepFeatures, Demangle bool
}

// OwnSymbols lists the symbols that the linker defines and that are worth exporting.
func OwnSymbols() []string {
	return []string{
		CallCtorsName, "__dso_handle", "__data_end", "__stack_low", "__stack_high", "__global_base",
		"__heap_base", "__heap_end", "__memory_base", "__table_base", "__wasm_first_page_end", wasm.FunctionTableName,
	}
}
