package interp

// Which accesses to memory are allowed.

import (
	"fmt"

	"github.com/irwasm/irwasm/ir"
)

// An access is a read or a write of size bytes.
type access struct {
	effect ir.Access
	at     Value
	size   int64
	align  ir.Align
	tag    *ir.AccessTag
}

func (a *access) spell() string {
	return fmt.Sprintf("a %s of %d bytes", [...]string{ir.Reads: "read", ir.Writes: "write"}[a.effect], a.size)
}

// objectOf returns the object that p may reach, or nil. A pointer that was made of an
// integer reaches whatever lies at its address, if that object's address has been an integer.
func (m *Machine) objectOf(p Value) *object {
	if p.from != nil {
		return p.from.object
	}
	if o := m.objectAt(p.bits); o != nil && (o.exposed || m.Mode != AllChoices) {
		return o
	}
	return nil
}

// reach checks an access, and returns its object and offset. It returns no object for a read that gives poison.
func (m *Machine) reach(a *access) (*object, int) {
	address, o := m.defined(a.at, "the address"), m.objectOf(a.at)
	switch {
	case o == nil && address < lowBytes, o != nil && o == m.low && m.frame.attrs&ir.NullIsValid == 0:
		m.undefined("%v through a null pointer", a.spell())
	case o == nil:
		m.undefined("%v at address %#x, where no object is", a.spell(), address)
	case o.global != nil && o.global.Var != nil && o.global.IsDeclaration():
		m.stop(Unsupported, 0, "@%s has no definition to interpret", o.global.Name)
	case o.offsetOf(a.at) < 0 || o.offsetOf(a.at)+a.size > int64(o.size):
		m.stop(Undefined, o.origin, "%v at offset %d is out of the bounds of %v", a.spell(), o.offsetOf(a.at), o)
	case address%uint64(a.align.Bytes()) != 0:
		m.undefined("%v that claims an alignment of %d is at an address aligned to %d",
			a.spell(), a.align.Bytes(), ir.AlignOf(int64(address)).Bytes())
	}
	at := int(o.offsetOf(a.at))
	problem, poisons := m.judge(a, o, at)
	switch {
	case a.effect == ir.Reads && (poisons || problem != "" && m.Mode == OneChoice):
		return nil, 0
	case problem != "":
		m.stop(Undefined, o.origin, "%v %s", a.spell(), problem)
	case a.effect == ir.Writes:
		m.clock++
		o.written = m.clock
	}
	return o, at
}

// judge says what is wrong with an access that could not trap, if anything, and whether a read then only gives poison.
func (m *Machine) judge(a *access, o *object, at int) (problem string, poisons bool) {
	switch {
	case o.released && o.kind == heapObject:
		return fmt.Sprintf("in %v that has been freed", o), false
	case o.released:
		return fmt.Sprintf("in %v that has been released", o), false
	case o.dormant:
		return fmt.Sprintf("in %v outside its lifetime", o), true
	case o.isConstant() && a.effect == ir.Writes:
		return fmt.Sprintf("in %v, which is constant", o), false
	case o.isConstant():
		return "", false
	}
	if a.tag != nil && a.effect == ir.Reads {
		for _, stored := range marks(o.tags, at, int(a.size)) {
			if stored != nil && !stored.MayAlias(a.tag) {
				return fmt.Sprintf("as %s, of what was stored as %s", typeName(a.tag), typeName(stored)), false
			}
		}
	}
	return m.judgeByAttributes(a, o, at)
}

func typeName(tag *ir.AccessTag) string {
	if tag.Base == tag.Access {
		return fmt.Sprintf("%q", tag.Access.Name)
	}
	return fmt.Sprintf("the %q at offset %d of %q", tag.Access.Name, tag.Offset, tag.Base.Name)
}

func (m *Machine) load(p Value, t *ir.Type, align ir.Align, tag *ir.AccessTag) Value {
	if t.StoreSize() == 0 {
		return m.build(t, m.undef)
	}
	o, at := m.reach(&access{ir.Reads, p, t.StoreSize(), align, tag})
	if o == nil {
		return m.poison(t, m.here())
	}
	return m.decode(&o.contents, at, slotType(t))
}

func (m *Machine) store(p Value, t *ir.Type, v Value, align ir.Align, tag *ir.AccessTag) {
	if size := t.StoreSize(); size > 0 {
		o, at := m.reach(&access{ir.Writes, p, size, align, tag})
		m.encode(&o.contents, at, slotType(t), v)
		mark(&o.tags, len(o.data), at, int(size), tag)
	}
}

// move copies bytes. Unless they may overlap, the two places must be the same or apart.
func (m *Machine) move(to Value, toAlign ir.Align, from Value, fromAlign ir.Align, size int64, mayOverlap bool) {
	if size == 0 {
		return
	}
	source, start := m.reach(&access{ir.Reads, from, size, fromAlign, nil})
	o, at := m.reach(&access{ir.Writes, to, size, toAlign, nil})
	switch {
	case source == nil:
		mark(&o.poison, len(o.data), at, int(size), m.here())
	case !mayOverlap && o == source && at != start && int64(max(at-start, start-at)) < size:
		m.undefined("a memcpy of %d bytes between places that overlap", size)
	default:
		o.copyFrom(at, &source.contents, start, int(size))
	}
}

func (m *Machine) fill(to Value, align ir.Align, x Value, size int64) {
	if size == 0 {
		return
	}
	o, at := m.reach(&access{ir.Writes, to, size, align, nil})
	o.unmark(at, int(size))
	for i := at; i < at+int(size); i++ {
		o.data[i], o.undef[i] = byte(x.bits), byte(x.undef)
	}
	mark(&o.poison, len(o.data), at, int(size), x.poison)
}
