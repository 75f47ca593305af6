package link

// The data section. Fresh memory is zero, so the module stores only the runs of bytes between
// long stretches of zeros. An imported memory may not be fresh, so a start function clears
// those stretches. The cost follows the stored bytes, not the size of memory.

import (
	"bytes"
	"cmp"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// minGap is the shortest stretch of zeros that is longer than the header of another segment.
	minGap = 10
	// minClearedGap also pays for the instructions that clear the stretch.
	minClearedGap = 48
	// maxDataSegments is the limit that the JavaScript API sets.
	maxDataSegments = 100_000
)

// A run is bytes to be stored at an address.
type run struct {
	address uint32
	data    []byte
}

func (r run) end() uint32 { return r.address + uint32(len(r.data)) }

// dataRuns returns the contents of memory, by address.
func (m *module) dataRuns() []run {
	gap := minGap
	if m.config.ImportMemory || m.config.SharedMemory {
		gap = minClearedGap
	}
	for ; ; gap *= 2 {
		var runs []run
		zeros := make([]byte, gap)
		for _, r := range m.joinSegments(gap) {
			runs = r.split(runs, zeros)
		}
		if m.config.SharedMemory {
			runs = cutAt(cutAt(runs, m.memory.tls.start), m.memory.tls.end)
		}
		if len(runs) <= maxDataSegments {
			return runs
		}
	}
}

// joinSegments relocates the stored segments, and joins those that are less than gap bytes apart.
func (m *module) joinSegments(gap int) []run {
	size := 0
	for _, s := range m.memory.stored {
		size += len(s.def.Data) + minGap
	}
	var runs []run
	current := run{data: make([]byte, 0, size)}
	for _, s := range m.memory.stored {
		if padding := s.address - current.end(); uint64(padding) < uint64(gap) {
			current.data = append(current.data, make([]byte, padding)...)
		} else {
			runs = append(runs, current)
			current = run{s.address, current.data[len(current.data):]}
		}
		current.data = m.appendPatched(current.data, s.in, s.def.Data, s.def.Relocs, s.address)
	}
	return append(runs, current)
}

// split appends the parts of r that lie between stretches at least as long as zeros.
func (r run) split(runs []run, zeros []byte) []run {
	for rest := r.data; ; {
		if rest = bytes.TrimLeft(rest, "\x00"); len(rest) == 0 {
			return runs
		}
		address := r.end() - uint32(len(rest))
		var part []byte
		part, rest, _ = bytes.Cut(rest, zeros)
		runs = append(runs, run{address, bytes.TrimRight(part, "\x00")})
	}
}

// writeZeroMemory writes the start function, which clears the data that lies outside runs.
func (m *module) writeZeroMemory(runs []run) {
	b := builder{m.initMemory}
	b.def.Body = []byte{1, 1, byte(wasm.I32)} // one local, for clearLoop
	clearRange := b.clearLoop
	if m.features&(feature.BulkMemory|feature.BulkMemoryOpt) != 0 {
		clearRange = b.clearFill
	}
	m.clearGaps(runs, clearRange)
	b.finish()
}

func (m *module) clearGaps(runs []run, clearRange func(start, end uint32)) {
	start := m.memory.dataStart
	for _, r := range append(runs, run{address: cmp.Or(m.memory.flags, m.memory.dataEnd)}) {
		if start < r.address {
			clearRange(start, r.address)
		}
		start = r.end()
	}
}

func (b builder) clearFill(start, end uint32) {
	b.i32(start)
	b.i32(0)
	b.i32(end - start)
	b.op(wasm.MemoryFill, 0)
}

func (b builder) clearLoop(start, end uint32) {
	b.i32(end - start)
	b.op(wasm.LocalSet, 0)
	b.op(wasm.Loop, uint32(wasm.EmptyBlock))
	b.op(wasm.LocalGet, 0)
	b.i32(1)
	b.op(wasm.I32Sub)
	b.op(wasm.LocalTee, 0)
	b.i32(0)
	b.op(wasm.I32Store8, 0, start)
	b.op(wasm.LocalGet, 0)
	b.op(wasm.BrIf, 0)
	b.op(wasm.End)
}
