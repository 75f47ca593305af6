package bitcode

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir/internal/normal"
)

// This file reads the container, in which blocks hold records and other blocks.
// A record is a code and a list of numbers. All positions are in bits.

// malformed is what reading panics with when the input is no valid bitcode.
type malformed string

func (m malformed) Error() string { return "malformed bitcode: " + string(m) }

func malformedf(format string, args ...any) malformed { return malformed(fmt.Sprintf(format, args...)) }

// attempt returns the fault in the input that makes do give up, if any.
func attempt(do func()) (err error) {
	defer normal.Catch(&err)
	defer func() {
		switch value := recover().(type) {
		case nil:
		case malformed:
			err = value
		default:
			panic(value)
		}
	}()
	do()
	return nil
}

// The blocks that are read.
const (
	blockInfo           = 0
	blockModule         = 8
	blockAttrLists      = 9
	blockAttrGroups     = 10
	blockConstants      = 11
	blockFunction       = 12
	blockIdentification = 13
	blockNames          = 14
	blockMetadata       = 15
	blockAttachments    = 16
	blockTypes          = 17
	blockBundleTags     = 21
	blockMetadataKinds  = 22
	blockStrings        = 23
	numBlockKinds       = 24
)

// A block is where the contents of a block are. The zero value reads as an empty one.
type block struct {
	kind       uint64
	width      uint64 // of the number that starts each entry
	start, end uint64
}

func (b block) holds(at uint64) bool { return b.start <= at && at < b.end }

// An abbreviation is a layout for records, with a field for the code and each operand.
type abbreviation []field

type field struct {
	encoding encoding
	n        uint64 // the value of a literal, and otherwise a width
}

type encoding uint8

const (
	literal encoding = iota
	fixed
	variable
	array // of the next field
	char6
	blob
)

const (
	maxWidth = 32
	// maxFields bounds the operands that a record can have without taking up any bits. Writers use about 20.
	maxFields = 64

	char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
)

// A stream is a file of at least eight bytes, with the abbreviations that all blocks of a kind share.
type stream struct {
	data   []byte
	shared [numBlockKinds][]abbreviation
	info   block // where they are defined; they hold for the blocks after it
}

// A cursor reads the entries of one block. Its buffers are reused from block to block.
type cursor struct {
	block
	data        []byte
	at          uint64
	shared, own []abbreviation

	// The latest entry is a record, or if isBlock a block that has been passed over.
	record
	isBlock bool
	inner   block
	blob    []byte   // of the latest record that had one
	buffer  []uint64 // the code and the operands of each record that was kept, and of the latest
	kept    int      // where in buffer the latest starts
}

// A record is consumed from the front.
type record struct {
	code uint64
	pos  uint64
	ops  []uint64
}

func (r *record) take() uint64 {
	if len(r.ops) == 0 {
		panic(malformed("a record is too short"))
	}
	n := r.ops[0]
	r.ops = r.ops[1:]
	return n
}

// takeMany takes n operands.
func (r *record) takeMany(n uint64) []uint64 {
	if n > uint64(len(r.ops)) {
		panic(malformed("a record is too short"))
	}
	taken := r.ops[:n]
	r.ops = r.ops[n:]
	return taken
}

// op returns an operand that writers may leave out, or 0.
func (r *record) op(i int) uint64 {
	if i < len(r.ops) {
		return r.ops[i]
	}
	return 0
}

func bytesOf(ops []uint64) []byte {
	bytes := make([]byte, len(ops))
	for i, c := range ops {
		bytes[i] = byte(c)
	}
	return bytes
}

func stringOf(ops []uint64) string { return string(bytesOf(ops)) }

// signed decodes a number whose sign is its lowest bit.
func signed(n uint64) uint64 {
	switch {
	case n&1 == 0:
		return n >> 1
	case n == 1:
		return 1 << 63
	}
	return -(n >> 1)
}

// element returns the entry of a table that the input refers to by number.
func element[T any](table []T, i uint64, what string) *T {
	if i >= uint64(len(table)) {
		panic(malformedf("there is no %s number %d", what, i))
	}
	return &table[i]
}

func (s *stream) open(b block) *cursor {
	c := new(cursor)
	c.open(s, b)
	return c
}

func (c *cursor) open(s *stream, b block) {
	c.block, c.data, c.at, c.shared, c.own, c.kept, c.blob = b, s.data, b.start, nil, c.own[:0], 0, nil
	if b.start > s.info.end {
		c.shared = s.shared[b.kind]
	}
}

// window returns at least the next 57 bits. Beyond the end of the file they are zero.
func (c *cursor) window() uint64 { return windowAt(c.data, c.at) }

func windowAt(data []byte, at uint64) uint64 {
	i := min(at/8, uint64(len(data)-8))
	return binary.LittleEndian.Uint64(data[i:i+8]) >> (at - 8*i)
}

func (c *cursor) fixed(width uint64) uint64 {
	n := c.window() & (1<<(width&63) - 1)
	c.at += width
	return n
}

// variable reads a number in chunks, of which the highest bit says that another follows.
func (c *cursor) variable(width uint64) (n uint64) {
	more := uint64(1) << ((width - 1) & 63)
	for shift := uint64(0); shift < 64; shift += width - 1 {
		chunk := c.window()
		c.at += width
		if n |= chunk & (more - 1) << shift; chunk&more == 0 {
			return n
		}
	}
	panic(malformed("a number has more than 64 bits"))
}

func (c *cursor) align() { c.at = (c.at + 31) &^ 31 }

// room checks that the block has space left for n things of some bits each.
func (c *cursor) room(n, bits uint64) uint64 {
	if c.at > c.end || n > c.end-c.at || n*bits > c.end-c.at {
		panic(malformed("the file is cut short, or a length in it is wrong"))
	}
	return n
}

// next reads an entry, and reports whether there was one before the end of the block.
func (c *cursor) next() bool {
	const endBlock, enterBlock, defineAbbreviation, unabbreviated, firstAbbreviation = 0, 1, 2, 3, 4
	for {
		c.pos, c.isBlock = c.at, false
		switch id := c.fixed(c.room(c.width, 1)); id {
		case endBlock:
			return false
		case enterBlock:
			c.passBlock()
			return true
		case defineAbbreviation:
			c.own = append(c.own, c.abbreviation())
			continue
		case unabbreviated:
			c.buffer = c.appendArray(append(c.buffer[:c.kept], c.variable(6)), field{variable, 6})
		default:
			if id -= firstAbbreviation; id < uint64(len(c.shared)) {
				c.abbreviated(c.shared[id])
			} else {
				c.abbreviated(*element(c.own, id-uint64(len(c.shared)), "abbreviation"))
			}
		}
		if c.at > c.end {
			panic(malformed("a record runs past the end of its block"))
		}
		c.code, c.ops = c.buffer[c.kept], c.buffer[c.kept+1:]
		return true
	}
}

// nextRecord is next, but passes over blocks.
func (c *cursor) nextRecord() bool {
	for c.next() {
		if !c.isBlock {
			return true
		}
	}
	return false
}

func (c *cursor) passBlock() {
	kind, width := c.variable(8), c.variable(4)
	c.align()
	size := 32 * c.room(c.fixed(32), 32)
	if width < 2 || width > maxWidth {
		panic(malformedf("a block has entries of %d bits", width))
	}
	c.isBlock, c.inner = true, block{kind, width, c.at, c.at + size}
	c.at += size
}

func (c *cursor) abbreviation() abbreviation {
	n := c.variable(5)
	if n == 0 || n > maxFields {
		panic(malformedf("an abbreviation has %d fields", n))
	}
	a := make(abbreviation, n)
	for i := range a {
		a[i] = c.field()
	}
	last := a[n-1].encoding
	for i, f := range a {
		isArray := f.encoding == array && i == len(a)-2 && (last == fixed || last == variable || last == char6)
		isBlob := f.encoding == blob && i == len(a)-1
		if (f.encoding == array || f.encoding == blob) && (i == 0 || !isArray && !isBlob) {
			return nil // Zig defines such, and never uses them
		}
	}
	return a
}

func (c *cursor) field() field {
	if c.fixed(1) != 0 {
		return field{literal, c.variable(8)}
	}
	switch e := encoding(c.fixed(3)); e {
	case array, blob:
		return field{e, 0}
	case char6:
		return field{e, 6}
	case fixed, variable:
		if width := c.variable(5); width == 0 {
			return field{literal, 0}
		} else if width <= maxWidth && (e == fixed || width > 1) {
			return field{e, width}
		}
	}
	panic(malformed("an abbreviation has an invalid field"))
}

func (c *cursor) abbreviated(a abbreviation) {
	if a == nil {
		panic(malformed("an abbreviation has a misplaced array or blob"))
	}
	ops := c.buffer[:c.kept]
	for i := 0; i < len(a); i++ {
		switch f := a[i]; f.encoding {
		case literal:
			ops = append(ops, f.n)
		case fixed:
			ops = append(ops, c.fixed(f.n))
		case variable:
			n := c.window() & (1<<(f.n&63) - 1)
			if n>>((f.n-1)&63) == 0 { // one chunk, as most are
				c.at += f.n
			} else {
				n = c.variable(f.n)
			}
			ops = append(ops, n)
		case char6:
			ops = append(ops, uint64(char6Alphabet[c.fixed(6)]))
		case array:
			i++
			ops = c.appendArray(ops, a[i])
		case blob:
			size := c.variable(6)
			c.align()
			c.at += 8 * c.room(size, 8)
			c.blob = c.data[c.at/8-size : c.at/8]
			c.align()
		}
	}
	c.buffer = ops
}

func (c *cursor) appendArray(ops []uint64, f field) []uint64 {
	first, n := len(ops), int(c.room(c.variable(6), f.n))
	ops = slices.Grow(ops, n)[:first+n]
	switch elements := ops[first:]; f.encoding {
	case variable:
		c.fillVariable(elements, f.n)
	case fixed:
		for i := range elements {
			elements[i] = c.fixed(f.n)
		}
	default:
		for i := range elements {
			elements[i] = uint64(char6Alphabet[c.fixed(6)])
		}
	}
	return ops
}

// fillVariable reads many numbers. Most operands are read here,
// so it takes all the chunks that it can from each window.
func (c *cursor) fillVariable(numbers []uint64, width uint64) {
	const windowBits = 57
	width &= 63
	more := uint64(1) << ((width - 1) & 63)
	var window, left uint64
	for i := range numbers {
		if left < 2*width {
			window, left = c.window(), windowBits
		}
		n, used := window&(more-1), width
		if window&more != 0 {
			second := window >> width
			if used += width; second&more != 0 || used > left {
				numbers[i], left = c.variable(width), 0
				continue
			}
			n |= second & (more - 1) << ((width - 1) & 63)
		}
		numbers[i], window, left, c.at = n, window>>(used&63), left-used, c.at+used
	}
}

// readBlockInfo takes in a block that defines abbreviations for other blocks.
func (s *stream) readBlockInfo(b block) {
	const setKind = 1
	setOnce(&s.info, b)
	c, kind := s.open(b), uint64(numBlockKinds)
	for more := true; more; {
		if more = c.nextRecord(); kind < numBlockKinds {
			s.shared[kind] = append(s.shared[kind], c.own...)
		}
		if c.own = c.own[:0]; more && c.code == setKind {
			kind = c.take()
		}
	}
}

// A keptRecord is a record that is still in its cursor's buffer.
type keptRecord struct {
	pos        uint64
	start, end int
}

// keep holds on to the latest record, without copying it, until the cursor opens another block.
func (c *cursor) keep() keptRecord {
	k := keptRecord{c.pos, c.kept, len(c.buffer)}
	c.kept = k.end
	return k
}

func (c *cursor) recall(k keptRecord) record {
	return record{c.buffer[k.start], k.pos, c.buffer[k.start+1 : k.end]}
}

// hold is like keep, for a record that is used as it is.
// Its operands stay where they are, so a full buffer is left behind.
func (c *cursor) hold() record {
	const fullBuffer = 1 << 12
	if c.kept = len(c.buffer); c.kept > fullBuffer {
		c.buffer, c.kept = make([]uint64, 0, fullBuffer+fullBuffer/4), 0
	}
	return c.record
}

// records returns all the records of a block.
func (s *stream) records(b block) (all []record) {
	for c := s.open(b); c.nextRecord(); {
		all = append(all, c.hold())
	}
	return all
}
