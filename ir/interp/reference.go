package interp

// A reference is a pointer that the program cannot look into: null, that of a function, or whatever word the
// host gives. A wasm global keeps its value in the object of its variable, and a table is a list beside that.

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// longestTable is the most elements that engines allow.
const longestTable = 10_000_000

// slotType returns the type as which a t lies in an object.
func slotType(t *ir.Type) *ir.Type {
	if t.IsRef() {
		return ir.Ptr
	}
	return t
}

func (m *Machine) isNull(r Value) Value {
	switch {
	case r.poison != 0:
		return r
	case r.undef != 0:
		return Value{undef: 1}
	case r.bits == 0:
		return Word(1)
	}
	return Word(0)
}

// useCell runs an operation on a wasm global or table.
func (m *Machine) useCell(v *ir.Value) Value {
	g := v.Arg(0).Global()
	number := func(i int) uint64 { return m.defined(m.operand(v, i), "an index or length in a table") }
	if v.Access()&ir.Writes != 0 {
		m.clock++
	}
	switch v.Op {
	case ir.OpGlobalGet:
		return m.load(m.Address(g), v.Type, 0, nil)
	case ir.OpGlobalSet:
		m.store(m.Address(g), v.Arg(1).Type, m.operand(v, 1), 0, nil)
	case ir.OpTableGet:
		return m.elements(g, number(1), 1)[0]
	case ir.OpTableSet:
		m.elements(g, number(1), 1)[0] = m.operand(v, 2)
	case ir.OpTableSize:
		return Word(uint64(len(m.table(g))))
	case ir.OpTableGrow:
		old, more := m.table(g), number(2)
		if uint64(len(old))+more > longestTable {
			return Word(math.MaxUint32)
		}
		m.tables[g] = append(old, slices.Repeat([]Value{m.operand(v, 1)}, int(more))...)
		return Word(uint64(len(old)))
	case ir.OpTableFill:
		list := m.elements(g, number(1), number(3))
		for i := range list {
			list[i] = m.operand(v, 2)
		}
	case ir.OpTableCopy:
		copy(m.elements(g, number(2), number(4)), m.elements(v.Arg(1).Global(), number(3), number(4)))
	}
	return Value{}
}

func (m *Machine) table(g *ir.Global) []Value {
	if g.IsDeclaration() {
		m.stop(Unsupported, 0, "@%s has no definition to interpret", g.Name)
	}
	if m.tables == nil {
		m.tables = map[*ir.Global][]Value{}
	}
	return m.tables[g]
}

// elements returns a part of a table. To LLVM these operations always return, so one that would trap is undefined.
func (m *Machine) elements(g *ir.Global, first, n uint64) []Value {
	list := m.table(g)
	if first+n > uint64(len(list)) {
		m.undefined("an access of %d at index %d is outside the table @%s, which has %d", n, first, g.Name, len(list))
	}
	return list[first : first+n]
}
