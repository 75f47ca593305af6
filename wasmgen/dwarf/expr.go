package dwarf

import "encoding/binary"

// An Expr is a DWARF expression, taken apart so that locals and addresses in it can change.
type Expr []Op

// An Op is one operation.
type Op struct {
	Code   byte
	Space  Space  // of OpWasm
	Index  uint32 // of OpWasm; of OpAddr, the symbol
	Addend int32  // of OpAddr
	Rest   string // the encoded operands of any other
}

// A Space is the first operand of DW_OP_WASM_location.
type Space uint8

// The spaces. The index of a global is that of its symbol.
const (
	Local Space = iota
	_
	operandStack
	Global
)

// The operations that are named here.
const (
	OpAddr       = 0x03
	OpDeref      = 0x06
	OpConstu     = 0x10
	OpDup        = 0x12
	OpMinus      = 0x1c
	OpPlus       = 0x22
	OpPlusUconst = 0x23
	OpFbreg      = 0x91
	OpStackValue = 0x9f
	OpWasm       = 0xed

	opConsts        = 0x11
	opPiece         = 0x93
	opBitPiece      = 0x9d
	opImplicitValue = 0x9e
	opAddrx         = 0xa1
)

// Unsigned returns an operation with an unsigned operand.
func Unsigned(code byte, n uint64) Op {
	return Op{Code: code, Rest: string(binary.AppendUvarint(nil, n))}
}

// Signed returns an operation with a signed operand.
func Signed(code byte, n int64) Op { return Op{Code: code, Rest: string(appendSleb(nil, n))} }

// skipOperands passes those of an operation that means the same wherever it is written.
// It refuses branches, registers, and what names an entry.
func (c *cursor) skipOperands(code byte) bool {
	const const1u, const8s, pick, bra, skip, lit31, derefSize, nop, pushObject = 0x08, 0x0f, 0x15, 0x28, 0x2f,
		0x4f, 0x94, 0x96, 0x97
	switch {
	case const1u <= code && code <= const8s:
		c.bytes(1 << ((code - const1u) / 2))
	case code == pick, code == derefSize:
		c.bytes(1)
	case code == OpConstu, code == opConsts, code == OpPlusUconst, code == OpFbreg, code == opPiece:
		c.uleb()
	case code == opBitPiece:
		c.uleb()
		c.uleb()
	case code == opImplicitValue:
		c.bytes(c.uleb())
	default:
		return code == OpDeref || code == OpStackValue || code == nop || code == pushObject ||
			OpDup <= code && code <= lit31 && code != bra && code != skip
	}
	return true
}

// A cursor reads a section. Past the end it gives zeros, and is bad.
type cursor struct {
	rest []byte
	bad  bool
}

func cursorAt(section []byte, offset uint64) *cursor {
	c := &cursor{rest: section}
	c.bytes(offset)
	return c
}

func (c *cursor) bytes(n uint64) (b []byte) {
	if n > uint64(len(c.rest)) {
		c.rest, c.bad = nil, true
		return nil
	}
	b, c.rest = c.rest[:n], c.rest[n:]
	return b
}

// fixed reads a number of n bytes.
func (c *cursor) fixed(n uint64) (value uint64) {
	for i, b := range c.bytes(n) {
		value |= uint64(b) << (8 * i)
	}
	return value
}

func (c *cursor) uleb() (value uint64) {
	for i, b := range c.rest {
		if value |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			c.rest = c.rest[i+1:]
			return value
		}
	}
	c.rest, c.bad = nil, true
	return 0
}
