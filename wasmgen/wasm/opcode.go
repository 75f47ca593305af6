package wasm

import "fmt"

// An Opcode names an instruction. Opcodes are dense enough to index an array:
// a one-byte instruction has its byte as its value, and each prefix has a range above those.
type Opcode uint16

const (
	miscOps   Opcode = 0x100
	simdOps   Opcode = 0x200
	atomicOps Opcode = 0x300

	miscPrefix   = 0xfc
	simdPrefix   = 0xfd
	atomicPrefix = 0xfe
)

// An Imm says which immediates follow an opcode. Indices are unsigned LEBs.
type Imm uint8

// The kinds of immediates.
const (
	ImmNone        Imm = iota
	ImmBlock           // EmptyBlock, a ValType, or a type index as a signed LEB
	ImmCatches         // a block type, then a vector of catch clauses
	ImmLabel           // a depth
	ImmLabels          // a vector of depths, then the default
	ImmFunc            // a function index
	ImmTypeTable       // a type index and a table index
	ImmTag             // a tag index
	ImmLocal           // a local index
	ImmGlobal          // a global index
	ImmTable           // a table index
	ImmTwoTables       // the destination and source tables
	ImmElemTable       // an element segment and a table
	ImmSegment         // a data or element segment
	ImmMemory          // a zero byte
	ImmTwoMemories     // two zero bytes
	ImmDataMemory      // a data segment and a zero byte
	ImmMemArg          // log2 of the alignment, and an offset
	ImmMemArgLane      // the same, and a lane byte
	ImmLane            // a lane byte
	ImmShuffle         // 16 lane bytes
	ImmI32             // a signed LEB
	ImmI64             // a signed LEB
	ImmF32             // 4 bytes
	ImmF64             // 8 bytes
	ImmV128            // 16 bytes
	ImmValTypes        // a vector of value types
	ImmHeapType        // the byte of a reference type
)

// The clauses of try_table. The first two name a tag; all end with a label.
const (
	Catch byte = iota
	CatchRef
	CatchAll
	CatchAllRef
)

type opInfo struct {
	name  string
	imm   Imm
	align uint8
}

func (op Opcode) valid() bool { return op < numOpcodes && opTable[op].name != "" }

// String returns the name of op in the text format.
func (op Opcode) String() string {
	if !op.valid() {
		return fmt.Sprintf("opcode(%#x)", uint16(op))
	}
	return opTable[op].name
}

// Imm returns the kind of immediates that follow op.
func (op Opcode) Imm() Imm { return opTable[op].imm }

// NaturalAlign returns log2 of the number of bytes that a load or store touches,
// which is the largest alignment it may state.
func (op Opcode) NaturalAlign() uint8 { return opTable[op].align }

// Append appends the encoding of op, without its immediates.
func (op Opcode) Append(b []byte) []byte {
	switch {
	case op < miscOps:
		return append(b, byte(op))
	case op < simdOps:
		return AppendUleb(append(b, miscPrefix), uint64(op-miscOps))
	case op < atomicOps:
		return AppendUleb(append(b, simdPrefix), uint64(op-simdOps))
	default:
		return append(b, atomicPrefix, byte(op-atomicOps))
	}
}
