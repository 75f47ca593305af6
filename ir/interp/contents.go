package interp

// How values lie in memory.

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

const pointerBytes = 4

// contents has an entry in each slice for each byte. The last three stay nil while they would be all zero.
type contents struct {
	data, undef []byte
	poison      []ir.Pos
	pointers    []*provenance
	tags        []*ir.AccessTag // of the latest store
}

func newContents(size int64) contents {
	both := make([]byte, 2*size)
	return contents{data: both[:size:size], undef: both[size:]}
}

// mark sets n entries of a slice that, unless it is nil, has the given size.
func mark[T comparable](entries *[]T, size, at, n int, x T) {
	var zero T
	if *entries == nil && x != zero {
		*entries = make([]T, size)
	}
	if *entries != nil {
		for i := range n {
			(*entries)[at+i] = x
		}
	}
}

// marks returns n entries of a slice, or none if it is nil.
func marks[T any](entries []T, at, n int) []T {
	if entries == nil {
		return nil
	}
	return entries[at : at+n]
}

func copyMarks[T comparable](to *[]T, size, at, n int, from []T) {
	var zero T
	if *to == nil && slices.ContainsFunc(from, func(x T) bool { return x != zero }) {
		*to = make([]T, size)
	}
	if from == nil {
		clear(marks(*to, at, n))
	}
	copy(marks(*to, at, n), from)
}

func (c *contents) unmark(at, n int) {
	clear(marks(c.poison, at, n))
	clear(marks(c.pointers, at, n))
	clear(marks(c.tags, at, n))
}

func (c *contents) write(at int, data []byte) {
	c.unmark(at, len(data))
	copy(c.data[at:], data)
	clear(c.undef[at : at+len(data)])
}

// copyFrom keeps poison and provenance byte by byte, but not types.
func (c *contents) copyFrom(at int, source *contents, from, n int) {
	copy(c.data[at:at+n], source.data[from:])
	copy(c.undef[at:at+n], source.undef[from:])
	copyMarks(&c.poison, len(c.data), at, n, marks(source.poison, from, n))
	copyMarks(&c.pointers, len(c.data), at, n, marks(source.pointers, from, n))
	clear(marks(c.tags, at, n))
}

// forget makes bytes undef.
func (m *Machine) forget(c *contents, at, n int) {
	c.unmark(at, n)
	for i := at; i < at+n; i++ {
		if m.Mode == OneChoice {
			c.data[i] = byte(m.arbitrary())
		} else {
			c.undef[i] = 0xff
		}
	}
}

func (m *Machine) encode(c *contents, at int, t *ir.Type, v Value) {
	size := int(t.StoreSize())
	switch {
	case t.IsVector() && t.Elem.Bits%8 != 0:
		m.encode(c, at, ir.Int(int(t.TotalBits())), m.packLanes(t, v))
	case !t.IsScalar():
		m.forget(c, at, size)
		if m.Mode == AllChoices { // padding holds anything, even the poison that was there
			mark(&c.poison, len(c.data), at, size, m.here())
		}
		for i, part := range v.parts() {
			m.encode(c, at+offsetOfPart(t, i), t.Part(int64(i)), part)
		}
	default:
		putNumber(c.data[at:at+size], v.number())
		putNumber(c.undef[at:at+size], v.undefBits())
		mark(&c.poison, len(c.data), at, size, v.poison)
		mark(&c.pointers, len(c.data), at, size, v.from)
		if t.Bits%8 != 0 && m.Mode == AllChoices {
			c.undef[at+size-1] |= 0xff << (t.Bits % 8)
		}
	}
}

func offsetOfPart(t *ir.Type, i int) int {
	if t.IsVector() {
		return i * t.Elem.Bits / 8
	}
	return int(t.Offset(int64(i)))
}

func (m *Machine) decode(c *contents, at int, t *ir.Type) Value {
	switch {
	case t.IsVector() && t.Elem.Bits%8 != 0:
		return m.unpackLanes(t, m.decode(c, at, ir.Int(int(t.TotalBits()))))
	case t.IsScalar():
		return m.decodeScalar(c, at, t)
	}
	parts := m.newParts(t)
	for i := range parts {
		parts[i] = m.decode(c, at+offsetOfPart(t, i), t.Part(int64(i)))
	}
	return compound(parts)
}

// decodeScalar gives poison only if every byte is, and otherwise undef for those that are: so a copy may go
// through a word. The input of a rewrite is held to LLVM's rule, that one poison byte spoils all.
func (m *Machine) decodeScalar(c *contents, at int, t *ir.Type) Value {
	size := int(t.StoreSize())
	data, undef, poison := c.data[at:at+size], c.undef[at:at+size], marks(c.poison, at, size)
	if origin := cmp.Or(poison...); origin != 0 {
		if m.Mode == AllChoices || !slices.Contains(poison, 0) {
			return Value{poison: origin}
		}
		partly := newContents(int64(size))
		partly.copyFrom(0, c, at, size)
		for i := range poison {
			if poison[i] != 0 {
				m.forget(&partly, i, 1)
			}
		}
		data, undef = partly.data, partly.undef
	}
	if t.Bits%8 != 0 && m.Mode == AllChoices && data[size-1]>>(t.Bits%8) != 0 {
		return Value{poison: m.here()} // it was not stored as a t
	}
	v := scalar(numberIn(data, t.Bits), numberIn(undef, t.Bits))
	pointers := marks(c.pointers, at, size)
	if len(pointers) == pointerBytes && [pointerBytes]*provenance(pointers[:]) ==
		[...]*provenance{pointers[0], pointers[0], pointers[0], pointers[0]} {
		v.from = pointers[0]
	}
	for _, p := range pointers {
		if p != nil && (t != ir.Ptr || v.from == nil) {
			p.object.exposed = true
		}
	}
	return v
}

func putNumber(bytes []byte, n arith.Number) {
	if n.Wide != nil {
		slices.Reverse(n.Wide.FillBytes(bytes))
		return
	}
	for i := range bytes {
		bytes[i] = byte(n.Word >> (8 * i))
	}
}

func numberIn(bytes []byte, width int) (n arith.Number) {
	if width > 64 {
		bytes = slices.Clone(bytes)
		slices.Reverse(bytes)
		return arith.Wrap(new(big.Int).SetBytes(bytes), width)
	}
	for i, b := range bytes {
		n.Word |= uint64(b) << (8 * i)
	}
	n.Word &= 1<<width - 1
	return n
}

// packLanes makes one integer of lanes that are not whole bytes.
func (m *Machine) packLanes(t *ir.Type, v Value) Value {
	bits, undef := new(big.Int), new(big.Int)
	for _, lane := range slices.Backward(v.parts()) {
		if lane.poison != 0 && m.Mode == AllChoices {
			return lane
		} else if lane.poison != 0 {
			lane = m.undef(t.Elem)
		}
		bits.Or(bits.Lsh(bits, uint(t.Elem.Bits)), lane.number().Big())
		undef.Or(undef.Lsh(undef, uint(t.Elem.Bits)), lane.undefBits().Big())
	}
	return scalar(arith.Wrap(bits, int(t.TotalBits())), arith.Wrap(undef, int(t.TotalBits())))
}

func (m *Machine) unpackLanes(t *ir.Type, v Value) Value {
	lanes := m.newParts(t)
	for i := range lanes {
		cut := func(n arith.Number) arith.Number {
			return arith.Wrap(new(big.Int).Rsh(n.Big(), uint(i*t.Elem.Bits)), t.Elem.Bits)
		}
		lanes[i] = scalar(cut(v.number()), cut(v.undefBits()))
		lanes[i].poison = v.poison
	}
	return compound(lanes)
}

// CheckContents returns an error unless the object that v points into holds what that of source may,
// in the sense of [Value.Refines].
func (v Value) CheckContents(source Value) error {
	got, want := v.from.object, source.from.object
	for i := range want.data {
		if got.poison == nil && got.data[i] == want.data[i] {
			continue
		}
		x, y := got.byteAt(i), want.byteAt(i)
		if !x.Refines(y) {
			return fmt.Errorf("byte %d of %s is %v, want %v", i, want, x, y)
		}
	}
	return nil
}

func (c *contents) byteAt(i int) Value {
	v := Value{bits: uint64(c.data[i]), undef: uint64(c.undef[i]), poison: cmp.Or(marks(c.poison, i, 1)...)}
	if p := cmp.Or(marks(c.pointers, i, 1)...); p != nil && p.object.isLocal() {
		v.undef = 0xff
	}
	return v
}
