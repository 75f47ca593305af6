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
	// Variables returns the variables that the debug records and intrinsics
	// of that function mention. Other nodes among them do no harm.
	Variables(offset int) []DebugRef
	// Location returns the !dbg node of the instruction whose position is at offset.
	Location(offset int) DebugRef
	// Node reads one node.
	Node(DebugRef) DebugNode
}

// DebugKind is the class of a [DebugNode].
type DebugKind uint8

// The classes of node, each with the fields of [DebugNode] that are used.
const (
	DebugOther          DebugKind = iota
	DebugTuple                    // !{...}: Operands
	DebugFile                     // Name (the filename), Directory
	DebugLocation                 // Line, Column, Scope
	DebugBlock                    // DILexicalBlock and DILexicalBlockFile: File
	DebugSubprogram               // Name, File, Line, Type, Elements (the retainedNodes)
	DebugVariable                 // DILocalVariable: Name, Scope, Arg
	DebugSubroutineType           // Elements (the types)
	DebugBasicType                // Name, Size, Encoding
	DebugDerivedType              // Tag, Name, Type (the baseType), Size, Offset, Flags
	DebugCompositeType            // Tag, Name, Type (the baseType), Size, Flags, Elements
	DebugSubrange                 // Value (the count if it is a constant, and otherwise -1)
	DebugEnumerator               // Name, Value
)

// A DebugNode holds the fields of a metadata node that matter here, with LLVM's meanings.
type DebugNode struct {
	Kind                        DebugKind
	Tag, Encoding               uint16 // DWARF's DW_TAG and DW_ATE numbers
	Flags                       uint32 // LLVM's DIFlag bits
	Line, Column, Arg           int
	Name, Directory             string
	Size, Offset                int64 // in bits
	Value                       int64
	Scope, File, Type, Elements DebugRef
	Operands                    []DebugRef // zero for an operand that is no node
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
	TagConst           = 0x26
	TagVariantPart     = 0x33
	TagVolatile        = 0x35
	TagRestrict        = 0x37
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
	DebugStaticMember    = 1 << 12
	DebugBitField        = 1 << 19
	DebugPassByReference = 1 << 23
)

// SetDebug gives the input that starts at base its debug metadata. Like an Add, it must not run beside a lookup.
func (s *Sources) SetDebug(base Pos, reader DebugReader) { s.fileAt(base).debug = reader }

// debugAt returns the metadata of the input that holds pos, or nil.
func (s *Sources) debugAt(pos Pos) (reader DebugReader, offset int) {
	file := s.fileAt(pos)
	if file == nil {
		return nil, 0
	}
	return file.debug, int(pos - file.base)
}

// A SourceLocation is a place in what the front end compiled.
type SourceLocation struct {
	Directory, File string
	Line, Column    int // from 1; the column is 0 if it is unknown
}

// Locate returns where the instruction at pos came from. Of code that the front end
// has inlined, that is the place in the callee.
func (s *Sources) Locate(pos Pos) (SourceLocation, bool) {
	reader, offset := s.debugAt(pos)
	if reader == nil {
		return SourceLocation{}, false
	}
	at := reader.Node(reader.Location(offset))
	return locationIn(reader.Node(reader.Node(at.Scope).File), at)
}

// LocateFunction returns where the source defines the function at pos.
func (s *Sources) LocateFunction(pos Pos) (SourceLocation, bool) {
	reader, offset := s.debugAt(pos)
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
