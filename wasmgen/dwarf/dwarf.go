// Package dwarf holds debug information in a form that survives changes of the code, and reads and writes it.
//
// An address is a function and an offset in its body as the compiler wrote it. [Read] brings DWARF 2 to 5 into
// that form. [Write] writes DWARF 4, which every reader of wasm knows, for the code as it has become.
package dwarf

import "debug/dwarf"

// Info is the debug information of one object.
type Info struct {
	LineTable
	Units []*Unit
}

// A Unit is a compilation unit. The writer gives its entry the ranges and the lines of its functions.
type Unit struct {
	Entry
	Funcs []uint32 // each function is in at most one unit
}

// An Entry is a node in the tree of a unit.
type Entry struct {
	Tag      dwarf.Tag
	Fields   []Field
	Children []*Entry

	unit   *Unit // these two are the writer's
	offset uint32
}

// A Field is an attribute. Its value is an int64, a bool, a string, a []byte, an *Entry of the same Info,
// a [SourceFile], an [Expr], a []Location, a [Range] whose start is meant, or for dwarf.AttrRanges a []Range.
// It may also be the dwarf.Offset of an entry that was left unread: see [Source].
type Field struct {
	Attr  dwarf.Attr
	Value any
}

// Set adds an attribute.
func (e *Entry) Set(attr dwarf.Attr, value any) { e.Fields = append(e.Fields, Field{attr, value}) }

// Add appends a new child.
func (e *Entry) Add(tag dwarf.Tag) *Entry {
	child := &Entry{Tag: tag}
	e.Children = append(e.Children, child)
	return child
}

func (e *Entry) walk(visit func(*Entry)) {
	visit(e)
	for _, child := range e.Children {
		child.walk(visit)
	}
}

// A Range is the bytes of a function's body from one offset up to another.
type Range struct{ Func, From, To uint32 }

// A Location says where a variable is while the code in a range runs.
type Location struct {
	Range
	Expr Expr
}

// NewUnit returns a unit of ours without entries.
func NewUnit(main SourceFile) *Unit {
	u := &Unit{Entry: Entry{Tag: dwarf.TagCompileUnit}}
	u.Set(dwarf.AttrProducer, "irwasm")
	u.Set(dwarf.AttrName, main.Path())
	return u
}

// AddFunc adds a function of which only the name and the size are known.
func (u *Unit) AddFunc(index uint32, name string, size uint32) *Entry {
	e := u.Add(dwarf.TagSubprogram)
	e.Set(dwarf.AttrName, name)
	e.Set(dwarf.AttrRanges, []Range{{index, 0, size}})
	u.Funcs = append(u.Funcs, index)
	return e
}

// A Section is one of the sections whose names start with ".debug".
type Section struct {
	Name   string
	Data   []byte
	Relocs []Reloc
}

// A Reloc is four bytes of a section that a linker fills in.
type Reloc struct {
	Kind          RelocKind
	Offset, Index uint32
	Addend        int32
}

// A RelocKind says what the Index of a [Reloc] counts.
type RelocKind uint8

// The kinds of relocations.
const (
	InFunc    RelocKind = iota // the object's functions
	InSection                  // the object's debug sections, such as those that [Write] returns
	OfData                     // the object's symbols, as does the next
	OfGlobal
	OfOther // nothing that a debugger can use
)

const addressSize = 4

// The forms of attributes.
const (
	formAddr          = 0x01
	formData4         = 0x06
	formString        = 0x08
	formBlock         = 0x09
	formSdata         = 0x0d
	formStrp          = 0x0e
	formUdata         = 0x0f
	formRefAddr       = 0x10
	formRef4          = 0x13
	formSecOffset     = 0x17
	formExprloc       = 0x18
	formFlagPresent   = 0x19
	formLineStrp      = 0x1f
	formImplicitConst = 0x21
)

// appendSleb appends a signed LEB. An unsigned one is binary.AppendUvarint's.
func appendSleb(b []byte, n int64) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n)&0x7f)
}
