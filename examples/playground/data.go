package main

import "github.com/irwasm/irwasm/wasmgen/wasm"

// joinData makes one data segment of the 100,000 that Go's linker writes to leave
// out zeros. Their offsets take more room in a compressed download than the zeros do.
func joinData(module []byte) []byte {
	r := wasm.NewCodeReader(module)
	for r.Bytes(len(wasm.Header)); r.OK() && int(r.Offset()) < len(module); {
		start, id, content := r.Offset(), wasm.SectionID(r.Bytes(1)[0]), r.Bytes(r.Count())
		if id != wasm.DataSection {
			continue
		}
		var memory []byte
		section := wasm.NewCodeReader(content)
		for range section.Count() {
			section.Bytes(2) // memory 0, and i32.const
			offset := int(section.Signed())
			section.Bytes(1) // end
			data := section.Bytes(section.Count())
			memory = append(memory, make([]byte, max(offset+len(data)-len(memory), 0))...)
			copy(memory[offset:], data)
		}
		var joined wasm.Vector
		joined.Add(wasm.AppendSized(wasm.AppendI32Expr([]byte{0}, 0), memory))
		return append(joined.AppendSection(module[:start:start], id), module[r.Offset():]...)
	}
	return module
}
