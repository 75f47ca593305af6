package wasm

import "encoding/binary"

// Header starts every module and object: the magic number and version 1.
const Header = "\x00asm\x01\x00\x00\x00"

// A SectionID is the first byte of a section.
type SectionID byte

// The sections, in the order in which a module holds them. Custom sections may stand anywhere.
const (
	CustomSection    SectionID = 0
	TypeSection      SectionID = 1
	ImportSection    SectionID = 2
	FunctionSection  SectionID = 3
	TableSection     SectionID = 4
	MemorySection    SectionID = 5
	TagSection       SectionID = 13
	GlobalSection    SectionID = 6
	ExportSection    SectionID = 7
	StartSection     SectionID = 8
	ElementSection   SectionID = 9
	DataCountSection SectionID = 12
	CodeSection      SectionID = 10
	DataSection      SectionID = 11
)

// An ExternKind says what an import or export is.
type ExternKind byte

// The kinds of imports and exports.
const (
	ExternFunc ExternKind = iota
	ExternTable
	ExternMemory
	ExternGlobal
	ExternTag
)

// NameSection is the custom section that names functions and globals for debuggers.
const NameSection = "name"

// The subsections of the name section that the linker writes and the printer reads.
const (
	FuncNames   byte = 1
	GlobalNames byte = 7
	DataNames   byte = 9
)

// PaddedSize is the length of a padded LEB, which leaves room for any 32-bit value.
const PaddedSize = 5

// AppendUleb appends the shortest unsigned LEB128 encoding of v.
func AppendUleb(b []byte, v uint64) []byte { return binary.AppendUvarint(b, v) }

// AppendSleb appends the shortest signed LEB128 encoding of v.
// The operand of i32.const must be sign-extended from 32 bits.
func AppendSleb(b []byte, v int64) []byte {
	for v < -0x40 || v >= 0x40 {
		b = append(b, byte(v)|0x80)
		v >>= 7
	}
	return append(b, byte(v)&0x7f)
}

// AppendPaddedUleb appends v as an unsigned LEB128 of PaddedSize bytes.
func AppendPaddedUleb(b []byte, v uint32) []byte {
	return append(b, byte(v)|0x80, byte(v>>7)|0x80, byte(v>>14)|0x80, byte(v>>21)|0x80, byte(v>>28))
}

// appendPaddedSleb appends v as a signed LEB128 of PaddedSize bytes.
func appendPaddedSleb(b []byte, v int32) []byte {
	return append(b, byte(v)|0x80, byte(v>>7)|0x80, byte(v>>14)|0x80, byte(v>>21)|0x80, byte(v>>28)&0x7f)
}

// AppendName appends the length of s and its bytes.
func AppendName(b []byte, s string) []byte {
	return append(AppendUleb(b, uint64(len(s))), s...)
}

// AppendSized appends the length of content and its bytes.
func AppendSized(b, content []byte) []byte {
	return append(AppendUleb(b, uint64(len(content))), content...)
}

// AppendI32Expr appends the constant expression that yields v.
func AppendI32Expr(b []byte, v uint32) []byte {
	return append(AppendSleb(append(b, byte(I32Const)), int64(int32(v))), byte(End))
}

// AppendCustom appends a custom section.
func AppendCustom(b []byte, name string, content []byte) []byte {
	return append(AppendCustomHead(b, name, len(content)), content...)
}

// AppendCustomHead appends what goes before the content of a custom section.
func AppendCustomHead(b []byte, name string, size int) []byte {
	head := AppendName(nil, name)
	return append(AppendUleb(append(b, byte(CustomSection)), uint64(len(head)+size)), head...)
}

// A Vector collects the entries of a section or subsection, which start with their count.
type Vector struct {
	Count int
	Bytes []byte
}

// Add counts one more entry, and takes b, which is v.Bytes with that entry appended.
func (v *Vector) Add(b []byte) {
	v.Count++
	v.Bytes = b
}

// AppendSection appends v as a section, unless it is empty.
func (v *Vector) AppendSection(b []byte, id SectionID) []byte {
	return v.AppendSubsection(b, byte(id))
}

// AppendSubsection appends v as a part of a custom section, unless it is empty.
func (v *Vector) AppendSubsection(b []byte, id byte) []byte {
	if v.Count == 0 {
		return b
	}
	count := AppendUleb(make([]byte, 0, PaddedSize), uint64(v.Count))
	b = AppendUleb(append(b, id), uint64(len(count)+len(v.Bytes)))
	return append(append(b, count...), v.Bytes...)
}
