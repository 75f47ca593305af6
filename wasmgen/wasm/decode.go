package wasm

import (
	"bytes"
	"errors"
	"fmt"
)

// A decoder reads the binary format from a slice. The first fault sticks: it empties
// the decoder, later reads give zeros, and the caller checks once at the end.
type decoder struct {
	buf  []byte
	pos  int
	err  *error // shared with the decoders of nested parts
	text string // buf as a string, so that all its names share one allocation
}

func newDecoder(buf []byte) decoder { return decoder{buf: buf, err: new(error)} }

func (d *decoder) failf(format string, args ...any) {
	if *d.err == nil {
		*d.err = fmt.Errorf(format, args...)
	}
	d.pos = len(d.buf)
}

func (d *decoder) ok() bool   { return *d.err == nil }
func (d *decoder) more() bool { return d.pos < len(d.buf) && d.ok() }

func (d *decoder) truncated() { d.failf("unexpected end of data") }

func (d *decoder) byte() byte {
	if d.pos >= len(d.buf) {
		d.truncated()
		return 0
	}
	d.pos++
	return d.buf[d.pos-1]
}

func (d *decoder) u32() uint32 {
	var v uint64
	for i, b := range d.buf[d.pos:] {
		v |= uint64(b&0x7f) << (7 * i & 63) // the mask spares the shift a check
		if i == PaddedSize || v>>32 != 0 {
			d.failf("an integer is too large")
			return 0
		}
		if b < 0x80 {
			d.pos += i + 1
			return uint32(v)
		}
	}
	d.truncated()
	return 0
}

func (d *decoder) s64() int64 {
	var v int64
	for shift := 0; shift < 64; shift += 7 {
		b := d.byte()
		v |= int64(b&0x7f) << shift
		if b < 0x80 {
			if b&0x40 != 0 {
				v |= -1 << (shift + 7)
			}
			return v
		}
	}
	d.failf("an integer is too large")
	return 0
}

// count reads the length of a vector. Each entry takes at least a byte, which bounds
// what a caller allocates by the size of the input.
func (d *decoder) count() int {
	n := d.u32()
	if uint64(n) > uint64(len(d.buf)-d.pos) {
		d.truncated()
		return 0
	}
	return int(n)
}

// each reads a vector, calling entry until the end or the first fault.
func (d *decoder) each(entry func()) {
	for n := d.count(); n > 0 && d.ok(); n-- {
		entry()
	}
}

// vector reads a vector into a slice.
func vector[T any](d *decoder, entry func(*T)) []T {
	list := make([]T, d.count())
	for i := 0; i < len(list) && d.ok(); i++ {
		entry(&list[i])
	}
	return list
}

// fixed reads n bytes, where n is small.
func (d *decoder) fixed(n int) []byte {
	if n > len(d.buf)-d.pos {
		d.truncated()
		return make([]byte, n)
	}
	d.pos += n
	return d.buf[d.pos-n : d.pos : d.pos]
}

// sized reads a length and that many bytes.
func (d *decoder) sized() []byte { return d.fixed(d.count()) }

// nested reads a length and returns a decoder for that many bytes.
func (d *decoder) nested() decoder { return decoder{buf: d.sized(), err: d.err} }

func (d *decoder) name() string {
	if d.text == "" {
		d.text = string(d.buf)
	}
	n := len(d.sized())
	return d.text[d.pos-n : d.pos]
}

func (d *decoder) valType() ValType {
	t := ValType(d.byte())
	if valTypeNames[t] == "" {
		d.failf("unsupported value type %#02x", byte(t))
	}
	return t
}

func (d *decoder) valTypes() []ValType {
	return vector(d, func(t *ValType) { *t = d.valType() })
}

// maxLocals is the most that engines accept in a function.
const maxLocals = 50_000

// locals reads the declarations of a body, and appends the type of each local.
func (d *decoder) locals(list []ValType) []ValType {
	d.each(func() {
		n, t := d.u32(), d.valType()
		if uint64(n)+uint64(len(list)) > maxLocals {
			d.failf("a function has more than %d locals", maxLocals)
			return
		}
		for range n {
			list = append(list, t)
		}
	})
	return list
}

func (d *decoder) funcTypes() []FuncType {
	return vector(d, func(t *FuncType) {
		if form := d.byte(); form != funcTypeForm {
			d.failf("unsupported type form %#02x", form)
		}
		t.Params = d.valTypes()
		t.Results = d.valTypes()
	})
}

func (d *decoder) globalType() GlobalType { return GlobalType{d.valType(), d.byte() != 0} }

func (d *decoder) table() Table { return Table{d.valType(), d.limits()} }

func (d *decoder) tagType() uint32 {
	d.byte() // the attribute, always "exception"
	return d.u32()
}

func (d *decoder) limits() Limits {
	const hasMax, shared, is64 = 1, 2, 4
	flags := d.byte()
	if flags&is64 != 0 {
		d.failf("built for wasm64; only wasm32 is supported")
	}
	l := Limits{Min: d.u32(), HasMax: flags&hasMax != 0, Shared: flags&shared != 0}
	if l.HasMax {
		l.Max = d.u32()
	}
	return l
}

func (d *decoder) opcode() Opcode {
	op := Opcode(d.byte())
	if miscPrefix <= op && op <= atomicPrefix {
		sub := d.u32()
		if sub > 0xff {
			d.failf("unsupported instruction %#x %#x", uint16(op), sub)
			return Unreachable
		}
		op = miscOps + (op-miscPrefix)<<8 + Opcode(sub)
	}
	if !op.valid() {
		d.failf("unsupported instruction %v", op)
		return Unreachable
	}
	return op
}

// constExpr reads one constant instruction and its end.
func (d *decoder) constExpr() []byte {
	start := d.pos
	switch op := d.opcode(); op.Imm() {
	case ImmI32, ImmI64:
		d.s64()
	case ImmF32:
		d.fixed(4)
	case ImmF64:
		d.fixed(8)
	case ImmV128:
		d.fixed(16)
	case ImmHeapType:
		d.valType()
	default:
		d.failf("unsupported initializer %v", op)
	}
	if Opcode(d.byte()) != End {
		d.failf("an initializer is not a single constant")
	}
	return d.buf[start:d.pos:d.pos]
}

// The forms of a data or element segment.
const (
	segmentActive  = 0
	segmentPassive = 1
	segmentIndexed = 2 // active, with the index of a memory or table
)

// An importEntry is one entry of the import section.
type importEntry struct {
	module, name string
	kind         ExternKind
	typ          uint32 // of a function or tag
	global       GlobalType
	table        Table // for a memory, only the limits
}

func (d *decoder) importEntry() importEntry {
	e := importEntry{module: d.name(), name: d.name(), kind: ExternKind(d.byte())}
	switch e.kind {
	case ExternFunc:
		e.typ = d.u32()
	case ExternTable:
		e.table = d.table()
	case ExternMemory:
		e.table.Limits = d.limits()
	case ExternGlobal:
		e.global = d.globalType()
	case ExternTag:
		e.typ = d.tagType()
	default:
		d.failf("unknown import kind %d", e.kind)
		e.kind = ExternFunc
	}
	return e
}

const numExternKinds = ExternTag + 1

// A section is one section of a file. A custom section's content starts after its name.
type section struct {
	id    SectionID
	title string
	decoder
}

// IsWasm reports whether data starts like a wasm module or object.
func IsWasm(data []byte) bool { return bytes.HasPrefix(data, []byte(Header[:4])) }

// readSections splits a file into its sections, whose decoders share the returned fault.
func readSections(data []byte) ([]section, *error) {
	d := newDecoder(data)
	switch {
	case !IsWasm(data):
		*d.err = errors.New("not a WebAssembly file")
	case string(d.fixed(len(Header))) != Header:
		d.failf("unsupported WebAssembly version")
	}
	sections := make([]section, 0, typicalSections)
	var seen [TagSection + 1]bool
	for d.more() {
		s := section{id: SectionID(d.byte()), decoder: d.nested()}
		switch {
		case s.id == CustomSection:
			s.title = string(s.sized())
			s.buf, s.pos = s.buf[s.pos:], 0
		case s.id > TagSection || seen[s.id]:
			d.failf("unknown or repeated section %d", s.id)
		default:
			seen[s.id] = true
		}
		sections = append(sections, s)
	}
	return sections, d.err
}

// typicalSections is enough for an object with debug information.
const typicalSections = 24
