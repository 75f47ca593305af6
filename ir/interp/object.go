package interp

// Objects, and where they lie.

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/ir"
)

type objectKind uint8

const (
	globalObject objectKind = iota
	stackObject             // an alloca, a byval copy or variadic arguments
	heapObject
	outsideObject // made by the machine's user
)

// An object is one allocation. It outlives its storage, so that a pointer to it is known to dangle.
type object struct {
	contents
	self          provenance
	kind          objectKind
	address, size uint32
	global        *ir.Global
	origin        ir.Pos
	owner         *frame // of an alloca
	place         int    // in heap.places
	born, written uint64 // by the machine's clock

	released bool // freed, or its function has returned
	dormant  bool // outside its lifetime markers
	exposed  bool // its address has been an integer
}

func (o *object) pointer() Value { return Value{bits: uint64(o.address), from: &o.self} }

func (o *object) offsetOf(p Value) int64 { return int64(int32(uint32(p.bits) - o.address)) }

// spans reports whether an address is in o or just past its end.
func (o *object) spans(address uint64) bool { return uint32(address)-o.address <= o.size }

// isLocal reports whether o may lie elsewhere in another version of the program.
func (o *object) isLocal() bool { return o.kind == stackObject || o.kind == heapObject }

func (o *object) isConstant() bool {
	return o.global != nil && o.global.Var != nil && o.global.Var.Constant
}

func (o *object) String() string {
	if o.global != nil {
		return fmt.Sprintf("@%s (%d bytes)", o.global.Name, o.size)
	}
	kind := [...]string{stackObject: "a stack object", heapObject: "a heap object", outsideObject: "an object"}
	return fmt.Sprintf("%s of %d bytes", kind[o.kind], o.size)
}

// A heap gives each object that is no global a place whose size is a power of two, with a gap after it.
type heap struct {
	places []place // in the order of their addresses
	vacant [][]int // indexes of places, by the logarithm of their size
	next   uint64  // the address after the last place
	live   int64   // bytes
}

type place struct {
	start  uint32
	class  uint8
	object *object // the latest
}

const (
	lowBytes   = 1024 // at which no object lies
	heapStep   = 1 << 24
	mostMemory = 1 << 28 // bytes at once; each takes up to 16 of the host's
)

func (m *Machine) newObject(kind objectKind, size int64) *object {
	if m.live += size; m.live > mostMemory {
		m.stop(Exhausted, 0, "the program needs more than the interpreter's %d MiB of memory", mostMemory>>20)
	}
	m.clock++
	o := &object{kind: kind, size: uint32(size), origin: m.here(), born: m.clock, contents: newContents(size)}
	o.self.object = o
	return o
}

// allocate returns uninitialized memory that has the given alignment and no more.
func (m *Machine) allocate(kind objectKind, size int64, align ir.Align) *object {
	o, class := m.newObject(kind, size), bits.Len64(uint64(size+2*align.Bytes()))
	m.forget(&o.contents, 0, int(size))
	if class < len(m.vacant) && len(m.vacant[class]) > 0 {
		last := len(m.vacant[class]) - 1
		o.place, m.vacant[class] = m.vacant[class][last], m.vacant[class][:last]
	} else {
		if m.Seed != 0 && o.isLocal() {
			m.next += m.arbitrary() % 4096
		}
		start := ir.Align(class).Up(int64(m.next))
		if m.next = uint64(start) + 1<<class; m.next > math.MaxUint32 {
			m.stop(Exhausted, 0, "the interpreter is out of addresses")
		}
		o.place, m.places = len(m.places), append(m.places, place{start: uint32(start), class: uint8(class)})
	}
	m.places[o.place].object, o.address = o, m.places[o.place].start+uint32(align.Bytes())
	return o
}

func (m *Machine) release(o *object) {
	class := int(m.places[o.place].class)
	m.vacant = append(m.vacant, make([][]int, max(class+1-len(m.vacant), 0))...)
	o.released, o.contents, m.vacant[class] = true, contents{}, append(m.vacant[class], o.place)
	m.live -= int64(o.size)
	m.clock++
}

// objectAt returns the latest object that holds an address or ends at it, or nil.
func (m *Machine) objectAt(address uint64) *object {
	i := sort.Search(len(m.places), func(i int) bool { return uint64(m.places[i].start) > address })
	if i > 0 && m.places[i-1].object.spans(address) {
		return m.places[i-1].object
	}
	if address < lowBytes && m.frame != nil && m.frame.attrs&ir.NullIsValid != 0 {
		if m.low == nil {
			m.low = m.newObject(outsideObject, lowBytes)
			m.low.born, m.low.exposed = 0, true
			m.forget(&m.low.contents, 0, lowBytes)
		}
		return m.low
	}
	return nil
}

// NewObject returns a pointer to a copy of data, for an argument of [Machine.Call].
func (m *Machine) NewObject(data []byte, align ir.Align) Value {
	o := m.allocate(outsideObject, int64(len(data)), align)
	o.write(0, data)
	o.exposed = true
	return o.pointer()
}

// placeGlobals packs the globals without gaps, as a linker does, so that the end of one can be the start of the next.
func (m *Machine) placeGlobals() {
	end := max(lowBytes, int64(m.Addresses[""])) // no global has that name
	records := m.Addresses != nil && len(m.Addresses) == 0
	m.globals, m.places = make([]Value, len(m.module.Globals)), make([]place, 0, 2*len(m.module.Globals))
	for _, g := range m.module.Globals {
		if g.Alias != nil || g.Linkage == ir.ExternWeak && g.IsDeclaration() {
			continue
		}
		size, align := int64(0), ir.Align(0)
		if g.Var != nil {
			size, align = g.Var.Size, g.Var.Align
		}
		o := m.newObject(globalObject, size)
		if o.global, o.origin, o.address = g, g.Pos, m.Addresses[g.Name]; o.address == 0 {
			o.address, end = uint32(align.Up(end)), align.Up(end)+max(size, 1)
		}
		if records {
			m.Addresses[g.Name], m.Addresses[""] = o.address, uint32(end)
		}
		m.globals[g.Index], m.places = o.pointer(), append(m.places, place{start: o.address, object: o})
	}
	slices.SortFunc(m.places, func(a, b place) int { return cmp.Compare(a.start, b.start) })
	m.next = uint64(end)/heapStep*heapStep + heapStep
	for _, g := range m.module.Globals {
		if g.Alias != nil {
			m.globals[g.Index] = m.resolve(*g.Alias)
		} else if g.Var != nil && g.Var.Init != nil {
			m.initialize(m.Address(g), g.Var.Init)
		}
	}
}

func (m *Machine) resolve(a ir.Address) Value {
	for n := 0; a.Global.Alias != nil && n < len(m.globals); n++ {
		a = ir.Address{Global: a.Global.Alias.Global, Offset: a.Offset + a.Global.Alias.Offset}
	}
	return m.Address(a.Global).Plus(a.Offset)
}

func (m *Machine) initialize(start Value, init *ir.Data) {
	o := start.from.object
	o.write(0, init.Dense(init.End()))
	for _, r := range init.Relocs {
		p := m.resolve(r.Address)
		if r.Relative {
			binary.LittleEndian.PutUint32(o.data[r.At:], uint32(p.bits)-uint32(start.bits)-uint32(r.At))
			continue
		}
		binary.LittleEndian.PutUint32(o.data[r.At:], uint32(p.bits))
		mark(&o.pointers, len(o.data), int(r.At), pointerBytes, p.from)
	}
}
