package irwasm

import (
	"errors"
	"math"
)

// Linker holds the options that only wasm-ld's command line has flags for; a comment names each flag.
type Linker struct {
	// Plain makes the module that wasm-ld would. It has no _initialize of the linker's, no description for bindings,
	// no limit on its memory, and its stack starts at address 0. Thin archives are read, and so the files that they
	// name. If no input is IR, no code is optimized.
	Plain bool
	// Entry is the function that a command starts in; "" means _start (--entry).
	Entry string

	// OptionalExports are exported if they are defined (--export-if-defined).
	OptionalExports []string
	// ExportVisible exports each definition that is not hidden (--export-dynamic).
	// ExportEverything adds the hidden ones and the linker's own (--export-all).
	ExportVisible, ExportEverything bool
	// Needed have their archive members loaded (--undefined). References to each NAME
	// in Wrap go to __wrap_NAME, and those to __real_NAME go to NAME (--wrap).
	Needed, Wrap []string
	// KeepUnused keeps dead definitions (--no-gc-sections).
	// AllowDuplicates lets the first of two strong ones win (--allow-multiple-definition).
	KeepUnused, AllowDuplicates bool

	// Importable are imported if they are undefined (--allow-undefined-file).
	Importable []string
	// ImportFunctions imports all that is undefined but data (--import-undefined). IgnoreUndefined makes
	// the rest null (--unresolved-symbols=ignore-all), and WarnOfUndefined says so (--warn-unresolved-symbols).
	ImportFunctions, IgnoreUndefined, WarnOfUndefined bool

	// StackLast puts the stack after the data, which an overflow then overwrites (--no-stack-first).
	StackLast bool
	// These are in bytes, and 0 leaves the choice to the linker (--global-base, --initial-heap, --initial-memory).
	GlobalBase, InitialHeap, InitialMemory uint64
	// FixedMemory keeps the memory from growing (--no-growable-memory).
	FixedMemory bool
	// The memory is imported as MemoryModule.MemoryField if [Options.ImportMemory] is set, and exported
	// as MemoryName. They default to "env" and "memory" (--import-memory=, --export-memory=).
	MemoryModule, MemoryField, MemoryName string
	// HideMemory does not export the memory (--import-memory without --export-memory).
	HideMemory bool

	// ImportTable imports the function table (--import-table). GrowableTable gives it no maximum (--growable-table).
	ImportTable, GrowableTable bool
	// TableBase is the first slot that holds a function; 0 means 1 (--table-base).
	TableBase uint32

	// AnyFeatures lets objects use what [Options.Features] turns off (--no-check-features). KeepFeatures keeps
	// their list in a stripped module (--keep-section=target_features). Demangle demangles names (--demangle).
	AnyFeatures, KeepFeatures, Demangle bool
	// AnyObjectShares lets [Options.SharedMemory] go with objects made for one thread (--no-check-features).
	AnyObjectShares bool
	// LongDoubleIO links wasi-libc's printf and scanf for long double, if the program may need them (--long-double-io).
	LongDoubleIO bool
}

func (l Linker) check() error {
	const mostSlots = 10_000_000 // the limit of the JavaScript API
	if max(l.GlobalBase, l.InitialHeap, l.InitialMemory) > math.MaxUint32 {
		return errors.New("the global base, the initial heap and the initial memory must be below 4 GiB")
	}
	if l.TableBase > mostSlots {
		return errors.New("the table base cannot exceed 10,000,000")
	}
	return nil
}
