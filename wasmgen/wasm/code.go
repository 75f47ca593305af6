package wasm

// A CodeReader reads the parts of a function body. After a fault it gives zeros, and OK is false.
type CodeReader struct{ d decoder }

// NewCodeReader returns a reader at the start of body.
func NewCodeReader(body []byte) CodeReader { return CodeReader{newDecoder(body)} }

// OK reports whether all so far was well formed.
func (r *CodeReader) OK() bool { return r.d.ok() }

// Offset returns the number of bytes read.
func (r *CodeReader) Offset() uint32 { return uint32(r.d.pos) }

// Locals reads the declarations that start a body, and appends the type of each local.
func (r *CodeReader) Locals(list []ValType) []ValType { return r.d.locals(list) }

// Opcode reads an instruction up to its immediates.
func (r *CodeReader) Opcode() Opcode {
	if d := &r.d; d.pos < len(d.buf) && opTable[d.buf[d.pos]].name != "" { // no prefix, as nearly always
		d.pos++
		return Opcode(d.buf[d.pos-1])
	}
	return r.d.opcode()
}

// Unsigned reads an unsigned LEB of 32 bits.
func (r *CodeReader) Unsigned() uint32 {
	if d := &r.d; d.pos < len(d.buf) && d.buf[d.pos] < 0x80 {
		d.pos++
		return uint32(d.buf[d.pos-1])
	}
	return r.d.u32()
}

// Count reads the length of a vector, which cannot exceed the bytes that are left.
func (r *CodeReader) Count() int { return r.d.count() }

// Signed reads a signed LEB.
func (r *CodeReader) Signed() int64 { return r.d.s64() }

// Bytes reads n bytes, where n is small.
func (r *CodeReader) Bytes(n int) []byte { return r.d.fixed(n) }
