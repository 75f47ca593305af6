package wasm

import (
	"encoding/binary"
	"strings"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// An Object is a relocatable file, held in the form that suits a compiler and a linker.
// It has no index spaces: code and data refer to Symbols through relocations, and
// a defined symbol refers to an entry of Funcs, Segments, Globals, Tags or Tables.
//
// The linker never changes an Object, so concurrent links may share one.
type Object struct {
	Name      string     // for messages: "a.o" or "libc.a(puts.o)"
	Types     []FuncType // may hold duplicates
	Symbols   []Symbol
	Funcs     []Func
	Segments  []Segment
	Globals   []Global
	Tags      []Tag
	Tables    []Table
	InitFuncs []InitFunc
	Comdats   []string // of the groups with one name, a link keeps the first
	Customs   []Custom
	Features  feature.Set // those that the code uses
	// OneThread says that atomics or thread-local data were made plain, so that the memory must not be shared.
	OneThread bool
	// Debug, if not nil, is written as DWARF. An object that was read has none here: see DebugInfo.
	Debug *dwarf.Info

	debug debugInfo
}

// The symbols that the linker defines for generated code.
const (
	StackPointerName  = "__stack_pointer"           // a mutable i32 global
	FunctionTableName = "__indirect_function_table" // the table of call_indirect
)

// DefaultImportModule is the module of an import that names none.
const DefaultImportModule = "env"

// A SymbolKind says what a symbol stands for.
type SymbolKind uint8

// The kinds of symbols.
const (
	FuncSymbol SymbolKind = iota
	DataSymbol
	GlobalSymbol
	SectionSymbol // serves debug sections only
	TagSymbol
	TableSymbol
)

func (k SymbolKind) String() string {
	return [...]string{"function", "data", "global", "section", "tag", "table"}[k]
}

// SymbolFlags are the binding, visibility and attributes of a symbol.
// Without any, a symbol is defined, strong and seen by other objects.
type SymbolFlags uint32

// The symbol flags.
const (
	Weak      SymbolFlags = 0x01  // yields to a strong definition; if undefined, may stay so, at address 0
	Local     SymbolFlags = 0x02  // not seen by other objects; its name need not be unique
	Hidden    SymbolFlags = 0x04  // hidden visibility
	Undefined SymbolFlags = 0x10  // defined elsewhere, or imported
	Exported  SymbolFlags = 0x20  // the linked module exports it
	NoStrip   SymbolFlags = 0x80  // kept even if nothing refers to it
	TLS       SymbolFlags = 0x100 // thread-local data
	Absolute  SymbolFlags = 0x200 // data whose Offset is an address, in no segment

	explicitName SymbolFlags = 0x40 // in files only; an Object has Symbol.ImportName instead
)

// A Symbol names a function, a range of data, a global, a tag or a table.
// Aliases are several symbols with the same Index.
type Symbol struct {
	Name  string
	Kind  SymbolKind
	Flags SymbolFlags

	// Index is the definition's place in Funcs, Segments, Globals, Tags, Tables or DebugSections.
	Index uint32
	// Offset and Size are the place of defined data within its segment.
	Offset, Size uint32

	// Type is the signature of an undefined function or tag, as an index into Types.
	Type uint32
	// GlobalType is the type of an undefined global, or the element type of an undefined table.
	GlobalType GlobalType

	// An undefined symbol with either of these is imported if no input defines it.
	// They default to DefaultImportModule and Name.
	ImportModule, ImportName string
	// ExportName is the name of an Exported symbol in the module. It defaults to Name.
	ExportName string
}

// Is reports whether s has any of the flags.
func (s *Symbol) Is(flags SymbolFlags) bool { return s.Flags&flags != 0 }

// A ComdatID is one more than an index into Object.Comdats. Zero means no group.
type ComdatID uint32

// A Func is a defined function.
type Func struct {
	Type   uint32 // index into Types
	Comdat ComdatID
	Body   []byte  // the local declarations and the code through its last end, with no size in front
	Relocs []Reloc // by rising offset
}

// SegmentFlags are the attributes of a data segment.
type SegmentFlags uint8

// The segment flags.
const (
	SegmentStrings SegmentFlags = 1 << iota // zero-terminated byte strings that may share storage
	SegmentTLS                              // thread-local
	SegmentRetain                           // kept even if nothing refers to it
)

// A Segment is data that is kept or dropped as a whole, usually one variable.
type Segment struct {
	// Name is ".data.x", ".rodata.x", ".bss.x" or the like. Segments that share any other
	// name are laid out together, between the symbols __start_NAME and __stop_NAME.
	Name   string
	Align  uint8 // log2 of the alignment
	Flags  SegmentFlags
	Comdat ComdatID
	Size   uint32 // at least len(Data); the rest is zero
	Data   []byte
	Relocs []Reloc // by rising offset, all within Data
	Place  uint32  // as of an InitFunc
}

// CommonPrefix and the name of a common symbol make the name of its segment. The format
// has no flag for those, so other linkers take it for a weak one, and do not keep the largest.
const CommonPrefix = ".bss.common."

// IsCommon reports whether s holds a common symbol of that name.
func (s *Segment) IsCommon(symbol string) bool {
	name, ok := strings.CutPrefix(s.Name, CommonPrefix)
	return ok && name == symbol
}

// A Global is a defined global.
type Global struct {
	Type GlobalType
	Init []byte // a constant instruction and end
}

// A Tag is a defined exception tag.
type Tag struct {
	Type uint32 // index into Types
}

// A Table is a defined table. The function table is not one: the linker makes it.
type Table struct {
	Elem   ValType
	Limits Limits
}

// Limits bound the size of a table or memory.
type Limits struct {
	Min, Max uint32
	HasMax   bool
	Shared   bool // among threads; it then has a maximum
}

// Append appends the encoding of l.
func (l Limits) Append(b []byte) []byte {
	if l.Shared {
		return AppendUleb(AppendUleb(append(b, 3), uint64(l.Min)), uint64(l.Max))
	}
	if l.HasMax {
		return AppendUleb(AppendUleb(append(b, 1), uint64(l.Min)), uint64(l.Max))
	}
	return AppendUleb(append(b, 0), uint64(l.Min))
}

// Append appends the encoding of t.
func (t Table) Append(b []byte) []byte { return t.Limits.Append(append(b, byte(t.Elem))) }

// An InitFunc is a constructor. Those of lower priority run first.
type InitFunc struct {
	Priority uint32
	Symbol   uint32 // a function without parameters
	// Place, in an object that was compiled from several inputs of a link, is the ir.Place of one. No file holds it.
	Place uint32
}

// A Custom is a custom section. The linker joins those of the same name.
type Custom struct {
	Name   string
	Comdat ComdatID
	Data   []byte
	Relocs []Reloc // by rising offset
	Place  uint32  // as of an InitFunc
}

// A Reloc is a place in a body, segment or custom section that the linker fills in.
// The Type.Size() bytes that stand there are ignored.
type Reloc struct {
	Type   RelocType
	Offset uint32 // from the start of Body or Data
	Index  uint32 // into Symbols; for RelocTypeIndexLEB, into Types
	Addend int32  // for memory addresses only
}

// A RelocType says what a relocation stands for and how it is encoded.
type RelocType uint8

// The relocation types of wasm32. LEB and SLEB sites are PaddedSize bytes long, I32 sites four.
//
// The table operand of call_indirect may be a plain zero byte with no relocation.
const (
	RelocFuncIndexLEB      RelocType = 0  // call, return_call, ref.func
	RelocTableIndexSLEB    RelocType = 1  // a function's address in i32.const
	RelocTableIndexI32     RelocType = 2  // a function's address in data
	RelocMemoryAddrLEB     RelocType = 3  // an address as the offset of a load or store
	RelocMemoryAddrSLEB    RelocType = 4  // an address in i32.const
	RelocMemoryAddrI32     RelocType = 5  // an address in data
	RelocTypeIndexLEB      RelocType = 6  // call_indirect, or a block type; right after the opcode
	RelocGlobalIndexLEB    RelocType = 7  // a global; for a function or data, a global that holds its address
	RelocTagIndexLEB       RelocType = 10 // throw, or a catch clause
	RelocMemoryAddrRelSLEB RelocType = 11 // an address less __memory_base
	RelocTableIndexRelSLEB RelocType = 12 // a function's address less __table_base
	RelocGlobalIndexI32    RelocType = 13 // a global's index in a custom section
	RelocTableNumberLEB    RelocType = 20 // a table
	RelocMemoryAddrTLSSLEB RelocType = 21 // an address less __tls_base
	RelocMemoryAddrLocRel  RelocType = 23 // an address less that of the site, as an I32 in data
	RelocFuncIndexI32      RelocType = 26 // a function's index in a custom section

	// These are only in debug sections, which keep their relocations apart: see [Object.Relocate].
	relocFuncOffset    RelocType = 8 // a place in a function, as an I32 offset in the code section
	relocSectionOffset RelocType = 9 // a place in a custom section, as an I32
)

type relocInfo struct {
	size   uint8 // zero for a type that is not supported
	signed bool
	addend bool
	kinds  uint8 // a bit for each SymbolKind that it may refer to
}

var relocTable = [256]relocInfo{
	RelocFuncIndexLEB:      {size: PaddedSize, kinds: 1 << FuncSymbol},
	RelocTableIndexSLEB:    {size: PaddedSize, signed: true, kinds: 1 << FuncSymbol},
	RelocTableIndexI32:     {size: 4, kinds: 1 << FuncSymbol},
	RelocMemoryAddrLEB:     {size: PaddedSize, addend: true, kinds: 1 << DataSymbol},
	RelocMemoryAddrSLEB:    {size: PaddedSize, signed: true, addend: true, kinds: 1 << DataSymbol},
	RelocMemoryAddrI32:     {size: 4, addend: true, kinds: 1 << DataSymbol},
	RelocTypeIndexLEB:      {size: PaddedSize},
	RelocGlobalIndexLEB:    {size: PaddedSize, kinds: 1<<GlobalSymbol | 1<<FuncSymbol | 1<<DataSymbol},
	RelocTagIndexLEB:       {size: PaddedSize, kinds: 1 << TagSymbol},
	RelocMemoryAddrRelSLEB: {size: PaddedSize, signed: true, addend: true, kinds: 1 << DataSymbol},
	RelocTableIndexRelSLEB: {size: PaddedSize, signed: true, kinds: 1 << FuncSymbol},
	RelocGlobalIndexI32:    {size: 4, kinds: 1 << GlobalSymbol},
	RelocTableNumberLEB:    {size: PaddedSize, kinds: 1 << TableSymbol},
	RelocMemoryAddrTLSSLEB: {size: PaddedSize, signed: true, addend: true, kinds: 1 << DataSymbol},
	RelocMemoryAddrLocRel:  {size: 4, addend: true, kinds: 1<<DataSymbol | 1<<FuncSymbol},
	RelocFuncIndexI32:      {size: 4, kinds: 1 << FuncSymbol},
	relocFuncOffset:        {size: 4, addend: true},
	relocSectionOffset:     {size: 4, addend: true},
}

// Size returns the number of bytes that a site of type t occupies in an object.
func (t RelocType) Size() uint32 { return uint32(relocTable[t].size) }

// Signed reports whether a site of type t is a signed LEB.
func (t RelocType) Signed() bool { return relocTable[t].signed }

// Patch stores v in the site of type t at the start of b, keeping the site's size.
func (t RelocType) Patch(b []byte, v uint32) {
	switch {
	case t.Size() != PaddedSize:
		binary.LittleEndian.PutUint32(b, v)
	case t.Signed():
		appendPaddedSleb(b[:0], int32(v))
	default:
		AppendPaddedUleb(b[:0], v)
	}
}

// The globals that tell where the thread-local data of a thread is, and what room it needs.
const (
	TLSBaseName  = "__tls_base"
	TLSSizeName  = "__tls_size"
	TLSAlignName = "__tls_align"
)

// The names of wasi-threads: the import that starts a thread, and the export that the thread runs.
const (
	SpawnModule     = "wasi"
	SpawnName       = "thread-spawn"
	ThreadStartName = "wasi_thread_start"
)
