package bitcode_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/ir"
)

// These tests write bitcode that LLVM 22 does not.

// An entry is a record, whose first number is its code, or a block.
type entry struct {
	numbers []uint64
	kind    uint64
	entries []entry
}

func record(numbers ...uint64) entry { return entry{numbers: numbers} }

func block(kind uint64, entries ...entry) entry { return entry{kind: kind, entries: entries} }

type bitWriter struct {
	data []byte
	bits int
}

func (w *bitWriter) fixed(n uint64, width int) {
	for i := range width {
		if w.bits%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.bits/8] |= byte(n>>i&1) << (w.bits % 8)
		w.bits++
	}
}

func (w *bitWriter) variable(n uint64, width int) {
	more := uint64(1) << (width - 1)
	for ; n >= more; n >>= width - 1 {
		w.fixed(n|more, width)
	}
	w.fixed(n, width)
}

func (w *bitWriter) align() { w.fixed(0, -w.bits&31) }

func (w *bitWriter) write(e entry) {
	const width = 2
	if e.numbers != nil {
		w.fixed(3, width)
		for _, n := range slices.Insert(slices.Clone(e.numbers), 1, uint64(len(e.numbers)-1)) {
			w.variable(n, 6)
		}
		return
	}
	w.fixed(1, width)
	w.variable(e.kind, 8)
	w.variable(width, 4)
	w.align()
	w.fixed(0, 32)
	start := len(w.data)
	for _, inner := range e.entries {
		w.write(inner)
	}
	w.fixed(0, width)
	w.align()
	binary.LittleEndian.PutUint32(w.data[start-4:], uint32(len(w.data)-start)/4)
}

func written(blocks ...entry) []byte {
	w := bitWriter{[]byte("BC\xc0\xde"), 32}
	for _, b := range blocks {
		w.write(b)
	}
	return w.data
}

func identification(producer string, epoch uint64) entry {
	name := record(1)
	for _, c := range []byte(producer) {
		name.numbers = append(name.numbers, uint64(c))
	}
	return block(13, name, record(2, epoch))
}

// withVariable is a module whose one global, value 0, has the last of the types and of the constants.
func withVariable(types, constants []entry) []byte {
	last := uint64(len(types) - 1)
	values := len(slices.DeleteFunc(slices.Clone(constants), func(e entry) bool { return e.numbers[0] == 1 }))
	return written(block(8, block(17, types...), record(7, 0, 0, last, 2, uint64(values)+1, 0),
		block(11, constants...)))
}

// withBody is a module with one function, of type i32 (i32). Its parameter is value 1.
func withBody(records ...entry) []byte {
	return written(identification("zig 9", 0),
		block(8, block(17, record(7, 32), record(21, 0, 0, 0)), record(8, 0, 0, 1, 0, 0, 0), block(12, records...)))
}

func TestVersions(t *testing.T) {
	empty := block(8, record(1, 2))
	for _, producer := range []string{"LLVM14.0.6", "LLVM22.1.2-rust-1.96.0-stable", "zig 0.15.2", "APPLE_1_1700"} {
		must[*ir.Module](t)(parse(written(identification(producer, 0), empty), 1))
	}
	checkError(t, written(identification("LLVM23.0.0git", 0), empty),
		`in.bc: this bitcode is from "LLVM23.0.0git", newer than`)
	checkError(t, written(identification("other", 1), empty), "newer than")
	checkError(t, written(identification("LLVM13.0.1", 0), empty),
		"older than the LLVM 14 to 22 that irwasm reads: turn it into IR text")
	checkError(t, written(block(8, record(1, 1))), "has format 1")
	checkError(t, written(empty, empty, empty), "more than two modules")
	checkError(t, withBody(record(1, 1), record(99)),
		`instruction 1 (unknown): unknown instruction 99: this bitcode from "zig 9" is malformed, or newer`)
}

func TestMalformedBodies(t *testing.T) {
	oneBlock, ret := record(1, 1), record(10, 1)
	must[*ir.Module](t)(parse(withBody(oneBlock, ret), 1))
	checkError(t, withBody(record(1, 1<<40), ret), "1099511627776 blocks for 1 instructions")
	checkError(t, withBody(oneBlock, record(58, 1)), "no terminator")
	checkError(t, withBody(oneBlock, ret, ret), "instruction 2 (ret): malformed bitcode: there is no block number 1")
	checkError(t, withBody(oneBlock, record(2, 1), ret),
		"instruction 1 (arithmetic): malformed bitcode: a record is too short")
	checkError(t, withBody(oneBlock, record(10, 0, 0)), "instruction 1 (ret): undefined value number 2")
	checkError(t, withBody(oneBlock, record(10, 1<<31, 0)), "there is no local value")
}

// Zig writes a wide integer as a narrow one if it is below 2^64, also where that has its sign bit set.
func TestNarrowRecordOfWideInteger(t *testing.T) {
	m := must[*ir.Module](t)(parse(withVariable([]entry{record(7, 128)}, []entry{record(1, 0), record(4, 3)}), 1))
	if got := string(m.Globals[0].Var.Init.Bytes); got != strings.Repeat("\xff", 8) {
		t.Errorf("got %q", got)
	}
}

func TestRunawayConstants(t *testing.T) {
	i32 := []entry{record(7, 32)}
	checkError(t, withVariable(i32, []entry{record(10, 0, 1, 1)}), "nest more than 500 deep")
	checkError(t, withVariable([]entry{record(11, 1, 0)}, []entry{record(2)}), "a type contains itself")

	// Each sum adds the one before to itself, and each array holds the one before twice.
	sums, types, arrays := []entry{record(4, 2)}, []entry{record(18, 0)}, []entry{record(1, 0), record(2)}
	for i := uint64(1); i <= 100; i++ {
		sums = append(sums, record(10, 0, i, i))
		types, arrays = append(types, record(11, 2, i-1)), append(arrays, record(1, i), record(7, i, i))
	}
	checkError(t, withVariable(i32, sums), "too large to write out")
	checkError(t, withVariable(types, arrays), "too large to write out")
}
