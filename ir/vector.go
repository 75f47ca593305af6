package ir

import "encoding/binary"

// A WasmOp says what an [OpWasm] computes.
type WasmOp struct {
	Instruction string // its name in wasm's text format
	Intrinsic   string // its full name in LLVM, if it was read as one
}

// HasByteLanes reports whether t is a vector whose lanes are one to eight whole bytes.
func (t *Type) HasByteLanes() bool { return t.IsVector() && t.Elem.Bits%8 == 0 && t.Elem.Bits <= 64 }

// VectorBytes returns a constant whose type [Type.HasByteLanes] as it lies in memory, and for any
// other value nil. Undefined lanes and addresses are zeros; exact says that there is no address.
func (v *Value) VectorBytes() (bytes []byte, exact bool) {
	if !v.IsConstant() || !v.Type.HasByteLanes() {
		return nil, false
	}
	size := v.Type.Elem.Bits / 8
	bytes, exact = make([]byte, size*int(v.Type.Len), size*int(v.Type.Len)+8), true
	for i, lane := range v.Args() {
		if lane.Op == OpConst {
			binary.LittleEndian.AppendUint64(bytes[:i*size], lane.Imm) // in place; its excess is zeros
		}
		exact = exact && lane.Op != OpGlobal
	}
	return bytes, exact
}

// VectorConst is the reverse of [Value.VectorBytes].
func (f *Function) VectorConst(t *Type, bytes []byte) *Value {
	size, lanes := t.Elem.Bits/8, make([]*Value, t.Len)
	for i := range lanes {
		var word [8]byte
		copy(word[:size], bytes[i*size:])
		lanes[i] = f.Const(t.Elem, binary.LittleEndian.Uint64(word[:]))
	}
	return f.ConstParts(t, lanes)
}
