package main

import (
	"encoding/binary"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// joinData makes one data segment of the 100,000 that Go's linker writes to leave
// out zeros. Their offsets take more room in a compressed download than the zeros do.
func joinData(module []byte) []byte {
	for rest := module[min(len(wasm.Header), len(module)):]; len(rest) > 0; {
		id, start := wasm.SectionID(rest[0]), len(module)-len(rest)
		rest = rest[1:]
		section := takeSized(&rest)
		if id != wasm.DataSection {
			continue
		}
		var memory []byte
		for range takeNumber(&section) {
			section = section[2:]               // memory 0, and i32.const
			offset := int(takeNumber(&section)) // it is not negative, and so reads as unsigned
			section = section[1:]               // end
			data := takeSized(&section)
			memory = append(memory, make([]byte, max(offset+len(data)-len(memory), 0))...)
			copy(memory[offset:], data)
		}
		var joined wasm.Vector
		joined.Add(wasm.AppendSized(wasm.AppendI32Expr([]byte{0}, 0), memory))
		return append(joined.AppendSection(module[:start:start], id), rest...)
	}
	return module
}

func takeNumber(b *[]byte) uint64 {
	n, size := binary.Uvarint(*b)
	*b = (*b)[size:]
	return n
}

func takeSized(b *[]byte) []byte {
	size := takeNumber(b)
	content := (*b)[:size]
	*b = (*b)[size:]
	return content
}
