package link

import "github.com/irwasm/irwasm/wasmgen/wasm"

// Tuning is irwasm.Linker, which documents the fields: the choices that wasm-ld's flags make. The zero value
// makes none. Those that concern symbols and features, such as Entry and Wrap, have had their effect before [Link].
type Tuning struct {
	Plain bool
	Entry string

	OptionalExports                 []string
	ExportVisible, ExportEverything bool
	Needed, Wrap                    []string
	KeepUnused, AllowDuplicates     bool

	Importable                                        []string
	ImportFunctions, IgnoreUndefined, WarnOfUndefined bool

	StackLast                              bool
	GlobalBase, InitialHeap, InitialMemory uint64
	FixedMemory                            bool
	MemoryModule, MemoryField, MemoryName  string
	HideMemory                             bool

	ImportTable, GrowableTable bool
	TableBase                  uint32

	AnyFeatures, KeepFeatures, Demangle bool
	AnyObjectShares, LongDoubleIO       bool
}

// OwnSymbols lists the symbols that the linker defines and that are worth exporting.
func OwnSymbols() []string {
	return []string{
		CallCtorsName, "__dso_handle", "__data_end", "__stack_low", "__stack_high", "__global_base",
		"__heap_base", "__heap_end", "__memory_base", "__table_base", "__wasm_first_page_end", wasm.FunctionTableName,
	}
}
