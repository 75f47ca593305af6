package ir

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Align is an alignment as a power of two. The zero value is one byte.
type Align uint8

// MaxAlign is the greatest alignment that a 32-bit address can have.
const MaxAlign Align = 31

// AlignOf returns the greatest alignment that divides n.
func AlignOf(n int64) Align { return min(Align(bits.TrailingZeros64(uint64(n))), MaxAlign) }

// Bytes returns the alignment in bytes.
func (a Align) Bytes() int64 { return 1 << a }

// Up rounds n up to a multiple of the alignment.
func (a Align) Up(n int64) int64 { return (n + a.Bytes() - 1) &^ (a.Bytes() - 1) }

// At returns the alignment of an address offset bytes from one aligned to a.
func (a Align) At(offset int64) Align { return min(a, AlignOf(offset)) }

// HugeSize is where sizes saturate, far above any that fits in memory.
const HugeSize = 1 << 48

// A Layout gives the sizes and alignments of a 32-bit little-endian target.
type Layout struct {
	// Spec is the layout as LLVM spells it.
	Spec string

	ints, floats, vectors map[int64]Align // by width in bits
	pointer, aggregate    Align
	preferred             *Layout // has the preferred alignments where this has those of the ABI
}

// Wasm32 is the layout that LLVM 22 gives wasm32.
var Wasm32, _ = ParseLayout("e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20")

// The errors of [ParseLayout] for a well-formed layout that wasm32 cannot have.
var (
	ErrBigEndian   = errors.New("the data layout is big-endian, and WebAssembly is little-endian")
	ErrPointerSize = errors.New("wasm32 has 32-bit pointers")
)

// ParseLayout reads a `target datalayout` string. With [ErrPointerSize] it
// also returns the layout in which a pointer of 32 bits takes the room of one of 64.
func ParseLayout(spec string) (*Layout, error) {
	l := defaultLayout(2, 0)
	l.Spec, l.preferred = spec, defaultLayout(3, 3)
	pointerBits, kept := int64(64), []string{}
	for item := range strings.SplitSeq(spec, "-") {
		fields := strings.Split(item, ":")
		isPointer := fields[0] == "p" || fields[0] == "p0"
		if !isPointer {
			kept = append(kept, item)
		}
		if item == "E" {
			return nil, ErrBigEndian
		}
		if !isPointer && (item == "" || !strings.Contains("ifva", item[:1])) {
			continue
		}
		if fields[0] = fields[0][1:]; isPointer {
			fields = fields[1:]
		}
		width, ok := l.set(item[0], fields)
		if len(fields) > 2 {
			fields[1] = fields[2]
		}
		if _, alsoOK := l.preferred.set(item[0], fields); !ok || !alsoOK {
			return nil, fmt.Errorf("malformed data layout item %q", item)
		}
		if isPointer {
			pointerBits = width
		}
	}
	if pointerBits != 32 && pointerBits != 64 {
		return nil, fmt.Errorf("the data layout has %d-bit pointers, and wasm32 has 32-bit ones", pointerBits)
	}
	if pointerBits == 64 {
		l.pointer, l.preferred.pointer = widePointerAlign, widePointerAlign
		l.Spec = strings.TrimPrefix(strings.Join(kept, "-")+"-p:32:64", "-")
		return l, fmt.Errorf("the data layout has %d-bit pointers, but %w", pointerBits, ErrPointerSize)
	}
	return l, nil
}

// defaultLayout returns what holds where a data layout says nothing.
func defaultLayout(i64, aggregate Align) *Layout {
	return &Layout{
		ints:    map[int64]Align{1: 0, 8: 0, 16: 1, 32: 2, 64: i64},
		floats:  map[int64]Align{16: 1, 32: 2, 64: 3, 128: 4},
		vectors: map[int64]Align{64: 3, 128: 4},
		pointer: 2, aggregate: aggregate,
	}
}

const widePointerAlign Align = 3

// IsWide reports whether this is the layout of a 64-bit host, where a pointer takes eight bytes.
func (l *Layout) IsWide() bool { return l.pointer == widePointerAlign }

// WideSlotAlign returns the alignment of a variadic argument on such a host, given that of its type.
func WideSlotAlign(own Align) Align { return max(own, widePointerAlign) }

// set reads "width:alignment", both in bits, for the kind of type that a letter names.
func (l *Layout) set(letter byte, fields []string) (width int64, ok bool) {
	if len(fields) < 2 {
		return 0, false
	}
	width, err := strconv.ParseInt("0"+fields[0], 10, 32)
	alignBits, alignErr := strconv.ParseUint(fields[1], 10, 16)
	switch align := AlignOf(int64(max(alignBits/8, 1))); letter {
	case 'p':
		l.pointer = align
	case 'i':
		l.ints[width] = align
	case 'f':
		l.floats[width] = align
	case 'v':
		l.vectors[width] = align
	case 'a':
		l.aggregate = align
	}
	return width, err == nil && alignErr == nil && alignBits%8 == 0 && alignBits&(alignBits-1) == 0
}

// DefinitionAlign returns the alignment of a variable of type t whose definition states none. LLVM's
// optimizer counts on more than the ABI's there: it may have made an or of an addition to the address.
func (l *Layout) DefinitionAlign(t *Type) Align {
	const large Align = 4 // of whatever has more bytes than that
	align := l.AlignOf(t)
	if t.StoreSize() > large.Bytes() {
		align = max(align, large)
	}
	for t.Kind == KindArray {
		t = t.Elem
	}
	if t.Kind == KindStruct {
		return max(align, l.preferred.aggregate)
	}
	return max(align, l.preferred.AlignOf(t))
}

// AlignOf returns the ABI alignment of a sized type.
func (l *Layout) AlignOf(t *Type) Align {
	width := t.TotalBits()
	switch t.Kind {
	case KindPtr:
		return l.pointer
	case KindFloat:
		return l.floats[width]
	case KindInt:
		return l.intAlign(width)
	case KindVector:
		if t.Elem == Ptr && l.IsWide() {
			return l.AlignOf(Vector(I64, t.Len))
		}
		if align, ok := l.vectors[width]; ok {
			return align
		}
		return min(Align(bits.Len64(uint64(t.StoreSize()-1))), MaxAlign)
	}
	return t.align
}

// intAlign uses the next wider integer that the layout lists, or else the widest.
func (l *Layout) intAlign(width int64) Align {
	if align, ok := l.ints[width]; ok {
		return align
	}
	var wider, widest int64
	for listed := range l.ints {
		widest = max(widest, listed)
		if listed > width && (wider == 0 || listed < wider) {
			wider = listed
		}
	}
	if wider == 0 {
		return l.ints[widest]
	}
	return l.ints[wider]
}

// SizeOf returns the distance between the elements of an array of t.
func (l *Layout) SizeOf(t *Type) int64 {
	if t.IsAggregate() {
		return t.size
	}
	return l.AlignOf(t).Up(t.StoreSize())
}

// Array returns the type of n elements.
func (l *Layout) Array(elem *Type, n int64) *Type {
	t := Type{
		Kind: KindArray, Elem: elem, Len: n, unsized: elem.unsized || elem.IsRef(),
		align: l.AlignOf(elem), stride: l.SizeOf(elem),
	}
	t.size = HugeSize
	if high, size := bits.Mul64(uint64(t.stride), uint64(n)); high == 0 && size < HugeSize {
		t.size = int64(size)
	}
	return intern(t)
}

// Struct returns a struct type. It does not keep fields.
func (l *Layout) Struct(fields []*Type, packed bool) *Type {
	t := Type{Kind: KindStruct, Fields: fields, Packed: packed, offsets: make([]int64, len(fields))}
	for i, field := range fields {
		t.unsized = t.unsized || field.unsized || field.IsRef()
		if !packed {
			t.align = max(t.align, l.AlignOf(field))
			t.size = l.AlignOf(field).Up(t.size)
		}
		t.offsets[i] = t.size
		t.size = min(t.size+l.SizeOf(field), HugeSize)
	}
	if !packed {
		t.align = max(t.align, l.aggregate)
	}
	t.size = t.align.Up(t.size)
	return intern(t)
}
