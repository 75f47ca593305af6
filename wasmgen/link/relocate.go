package link

import (
	"encoding/binary"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// value returns the number that belongs at a relocation of in, in content that lies at base.
func (m *module) value(in *Input, r wasm.Reloc, base uint32) uint32 {
	if r.Type == wasm.RelocTypeIndexLEB {
		return in.types[r.Index].index
	}
	t := &in.targets[r.Index]
	switch r.Type {
	case wasm.RelocFuncIndexLEB, wasm.RelocFuncIndexI32:
		return t.callee.index
	case wasm.RelocGlobalIndexLEB, wasm.RelocGlobalIndexI32, wasm.RelocTagIndexLEB, wasm.RelocTableNumberLEB:
		return t.entity.index
	}
	address := t.address() + uint32(r.Addend)
	switch r.Type {
	case wasm.RelocTableIndexRelSLEB:
		return address - m.memory.firstSlot
	case wasm.RelocMemoryAddrTLSSLEB:
		return address - m.memory.tls.start
	case wasm.RelocMemoryAddrLocRel:
		return address - (base + r.Offset)
	}
	return address
}

// appendBody appends the body of f with the shortest LEB at each relocation, unless it is padded.
func (m *module) appendBody(b []byte, f *function) []byte {
	body := f.def.Body
	var done uint32
	moved := m.funcTable != nil && m.funcTable.index != 0
	for i, r := range f.def.Relocs {
		b = m.appendSite(append(b, body[done:r.Offset]...), f, r)
		if done = r.Offset + r.Type.Size(); moved && namesFuncTable(f.def, i) {
			b, done = append(b, body[done]|byte(m.funcTable.index)), done+1
		}
	}
	return append(b, body[done:]...)
}

func (m *module) appendSite(b []byte, f *function, r wasm.Reloc) []byte {
	switch v := m.value(f.in, r, 0); {
	case r.Type.Size() != wasm.PaddedSize:
		return binary.LittleEndian.AppendUint32(b, v)
	case m.isPadded(f):
		b = append(b, make([]byte, wasm.PaddedSize)...)
		r.Type.Patch(b[len(b)-wasm.PaddedSize:], v)
		return b
	case r.Type.Signed(), r.Type == wasm.RelocTypeIndexLEB && opcodeBefore(f.def.Body, r).Imm() != wasm.ImmTypeTable:
		return wasm.AppendSleb(b, int64(int32(v))) // the type of a block is signed too
	default:
		return wasm.AppendUleb(b, uint64(v))
	}
}

// appendPatched appends data that lies at base, with its relocations filled in.
func (m *module) appendPatched(b []byte, in *Input, data []byte, relocs []wasm.Reloc, base uint32) []byte {
	b = append(b, data...)
	patched := b[len(b)-len(data):]
	for _, r := range relocs {
		r.Type.Patch(patched[r.Offset:], m.value(in, r, base))
	}
	return b
}
