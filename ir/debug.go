package ir

// Debug metadata is most of a file that has it, and code generation needs none of it.
// So a reader only registers a [DebugReader], and nodes are read when someone asks.

// A DebugRef names a metadata node of one input. Zero is null; the rest is up to the reader.
type DebugRef uint64

// A DebugReader reads the debug metadata of one input. An offset is a [Pos] less the input's base.
// It must be comparable, as a pointer is.
// Its methods may run concurrently. Metadata that is missing or malformed gives zero values.
type DebugReader interface {
	// Subprogram returns the !dbg node of the function whose position is at offset.
	Subprogram(offset int) DebugRef
	// Global returns the first !dbg node of the global variable whose position is at offset.
	Global(offset int) DebugRef
	// Records returns the debug records and intrinsics of a function, in order.
	Records(offset int) []DebugRecord
	// Location returns the !dbg node of the instruction whose position is at offset.
	Location(offset int) DebugRef
	// Node reads one node.
	Node(DebugRef) DebugNode
}

// A DebugRecord says where a variable is, or what value it has from some place on.
type DebugRecord struct {
	Offset                         int  // it holds from the first instruction at or after this
	Declares                       bool // the operand is the variable's address, throughout
	Operand                        DebugOperand
	Variable, Expression, Location DebugRef
}

// A DebugOperand is the value in a [DebugRecord].
type DebugOperand struct {
	Kind   DebugOperandKind
	Number int64
}

// A DebugOperandKind says what the Number of a [DebugOperand] is. Zero is for a value that is unknown.
type DebugOperandKind uint8

// The kinds of operand.
const (
	DebugResult  DebugOperandKind = 1 + iota // the offset of an instruction
	DebugParam                               // an index
	DebugInteger                             // the value itself
)

// DebugKind is the class of a [DebugNode].
type DebugKind uint8

// The classes of node, each with the fields of [DebugNode] that are used.
// Those with a Name may also have a Scope, a File, a Line and Flags.
const (
	DebugOther          DebugKind = iota
	DebugTuple                    // !{...}: Operands
	DebugFile                     // Name (the filename), Directory
	DebugLocation                 // Line, Column, Scope, InlinedAt
	DebugBlock                    // DILexicalBlock: Scope, File
	DebugBlockFile                // Scope, File
	DebugSubprogram               // Name, LinkageName, Type, Elements (the retainedNodes), Unit, Declaration, Local
	DebugVariable                 // DILocalVariable: Name, Type, Arg
	DebugSubroutineType           // Elements (the types)
	DebugBasicType                // Tag, Name, Size, Encoding
	DebugDerivedType              // Tag, Name, Type (the baseType), Size, Offset, and the extraData as Extra or Value
	DebugCompositeType            // Tag, Name, Type, Size, Elements, Templates, Extra (the discriminator)
	DebugSubrange                 // Value (the count if it is a constant, and otherwise -1)
	DebugEnumerator               // Name, Value
	DebugUnit                     // File, Encoding (the language)
	DebugNamespace                // Name
	DebugGlobal                   // DIGlobalVariable: Name, LinkageName, Type, Declaration, Local
	DebugGlobalPlace              // DIGlobalVariableExpression: Declaration (the variable), Extra (the expression)
	DebugExpression               // Numbers
	DebugTemplateType             // Name, Type
)

// A DebugNode holds the fields of a metadata node that matter here, with LLVM's meanings.
type DebugNode struct {
	Kind                                           DebugKind
	HasValue                                       bool   // of a derived type
	Local                                          bool   // to its unit
	Tag, Encoding                                  uint16 // DWARF's DW_TAG and DW_ATE numbers
	Flags                                          uint32 // LLVM's DIFlag bits
	Line, Column, Arg                              int
	Name, LinkageName, Directory                   string
	Size, Offset                                   int64 // in bits
	Value                                          int64
	Scope, File, Type, Elements                    DebugRef
	InlinedAt, Unit, Declaration, Templates, Extra DebugRef
	Operands                                       []DebugRef // zero for an operand that is no node
	Numbers                                        []int64
}

// The DWARF tags that a [DebugNode] is tested for.
const (
	TagArray           = 0x01
	TagClass           = 0x02
	TagEnumeration     = 0x04
	TagMember          = 0x0d
	TagPointer         = 0x0f
	TagReference       = 0x10
	TagStructure       = 0x13
	TagTypedef         = 0x16
	TagUnion           = 0x17
	TagInheritance     = 0x1c
	TagPointerToMember = 0x1f
	TagConst           = 0x26
	TagVariantPart     = 0x33
	TagVariable        = 0x34
	TagVolatile        = 0x35
	TagRestrict        = 0x37
	TagUnspecified     = 0x3b
	TagRvalueReference = 0x42
	TagAtomic          = 0x47
)

// The DWARF encodings that a [DebugNode] is tested for.
const (
	EncodingBoolean      = 0x02
	EncodingComplex      = 0x03
	EncodingFloat        = 0x04
	EncodingSigned       = 0x05
	EncodingSignedChar   = 0x06
	EncodingUnsigned     = 0x07
	EncodingUnsignedChar = 0x08
	EncodingUTF          = 0x10
)

// The flags that a [DebugNode] is tested for.
const (
	DebugForward         = 1 << 2
	DebugVirtual         = 1 << 5
	DebugArtificial      = 1 << 6
	DebugStaticMember    = 1 << 12
	DebugPassByValue     = 1 << 22
	DebugEnumClass       = 1 << 24
	DebugBitField        = 1 << 19
	DebugPassByReference = 1 << 23
)

// SetDebug gives the input that starts at base its debug metadata. Like an Add, it must not run beside a lookup.
func (s *Sources) SetDebug(base Pos, reader DebugReader) { s.fileAt(base).debug = reader }

// DebugAt returns the metadata of the input that holds pos, or nil.
func (s *Sources) DebugAt(pos Pos) (reader DebugReader, offset int) {
	file := s.fileAt(pos)
	if file == nil {
		return nil, 0
	}
	return file.debug, int(s.trail.Original(pos) - file.base)
}

// A SourceLocation is a place in what the front end compiled.
type SourceLocation struct {
	Directory, File string
	Line, Column    int // from 1; the column is 0 if it is unknown
}

// Locate returns where the instruction at pos came from. Of code that the front end
// has inlined, that is the place in the callee.
func (s *Sources) Locate(pos Pos) (SourceLocation, bool) {
	reader, offset := s.DebugAt(pos)
	if reader == nil {
		return SourceLocation{}, false
	}
	at := reader.Node(reader.Location(offset))
	return locationIn(reader.Node(reader.Node(at.Scope).File), at)
}

// LocateFunction returns where the source defines the function at pos.
func (s *Sources) LocateFunction(pos Pos) (SourceLocation, bool) {
	reader, offset := s.DebugAt(pos)
	if reader == nil {
		return SourceLocation{}, false
	}
	at := reader.Node(reader.Subprogram(offset))
	return locationIn(reader.Node(at.File), at)
}

func locationIn(file, at DebugNode) (SourceLocation, bool) {
	if file.Kind != DebugFile || at.Line <= 0 {
		return SourceLocation{}, false
	}
	return SourceLocation{file.Directory, file.Name, at.Line, at.Column}, true
}

// LocateText returns the place of pos in its input, if that is IR text without debug metadata.
// Such text is its own source.
func (s *Sources) LocateText(pos Pos) (SourceLocation, bool) {
	file := s.fileAt(pos)
	if file == nil || file.describe != nil || file.hasSubprograms() {
		return SourceLocation{}, false
	}
	offset := int(s.trail.Original(pos) - file.base)
	line, start := file.lineAt(offset)
	return SourceLocation{File: file.name, Line: line, Column: offset - start + 1}, true
}
