package interp

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A Value is what an instruction gives. It does not know its type, and is never changed in place.
type Value struct {
	bits, undef uint64      // the low 64 bits of a scalar, and which of them are undef
	from        *provenance // of a pointer, or of an i32 that is a copy of one; nil if only the address counts
	more        *more
	poison      ir.Pos // if not zero, the scalar is poison that was made there
}

// more is the rest of a value that is no word.
type more struct {
	parts       []Value  // of an aggregate or vector
	bits, undef *big.Int // of a wide scalar; see arith.Number
}

// nowhere is the origin of poison that has no position.
const nowhere = ^ir.Pos(0)

// Word returns the scalar of at most 64 bits that has the given ones, zero-extended.
func Word(bits uint64) Value { return Value{bits: bits} }

// Poison returns a scalar that is poison.
func Poison() Value { return Value{poison: nowhere} }

// Bits returns the low 64 bits of a scalar, and which of them are defined.
func (v Value) Bits() (bits, defined uint64) {
	if v.poison != 0 {
		return 0, 0
	}
	return v.bits &^ v.undef, ^v.undef
}

// Plus returns the pointer that lies offset bytes after v, in the same object.
func (v Value) Plus(offset int64) Value {
	v.bits = uint64(uint32(int64(v.bits) + offset))
	return v
}

func scalar(n, undef arith.Number) Value {
	v := Value{bits: n.Word, undef: undef.Word}
	if n.Wide != nil || undef.Wide != nil {
		v.more = &more{bits: n.Wide, undef: undef.Wide}
	}
	return v
}

func compound(parts []Value) Value { return Value{more: &more{parts: parts}} }

func (v *Value) number() arith.Number {
	if v.more == nil {
		return arith.Number{Word: v.bits}
	}
	return arith.Number{Word: v.bits, Wide: v.more.bits}
}

func (v *Value) undefBits() arith.Number {
	if v.more == nil {
		return arith.Number{Word: v.undef}
	}
	return arith.Number{Word: v.undef, Wide: v.more.undef}
}

func (v *Value) parts() []Value {
	if v.more == nil {
		return nil
	}
	return v.more.parts
}

func (v *Value) hasUndef() bool { return v.undef != 0 || v.more != nil && v.more.undef != nil }

// firstUndefined returns a scalar of v that is poison or has an undef bit, or nil.
func (v *Value) firstUndefined() *Value {
	for i := range v.parts() {
		if part := v.more.parts[i].firstUndefined(); part != nil {
			return part
		}
	}
	if v.poison != 0 || v.hasUndef() {
		return v
	}
	return nil
}

// Refines reports whether v, from a OneChoice run, is one of the values that source, from an AllChoices run,
// stands for. Pointers to local objects need only have the same offset, since those may lie anywhere.
func (v Value) Refines(source Value) bool {
	switch {
	case source.parts() != nil:
		return slices.EqualFunc(v.parts(), source.parts(), Value.Refines)
	case source.poison != 0 || v.poison != 0:
		return source.poison != 0
	case source.from != nil && source.from.object.isLocal():
		return v.from == nil || v.from.object.offsetOf(v) == source.from.object.offsetOf(source)
	case source.from != nil && v.from != nil && v.from.object.address != source.from.object.address:
		return false
	case v.more == nil && source.more == nil:
		return (v.bits^source.bits)&^source.undef == 0
	}
	differs := new(big.Int).Xor(v.number().Big(), source.number().Big())
	return differs.AndNot(differs, source.undefBits().Big()).Sign() == 0
}

// String spells v for messages.
func (v Value) String() string {
	switch {
	case v.parts() != nil:
		parts := make([]string, len(v.parts()))
		for i, part := range v.parts() {
			parts[i] = part.String()
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case v.poison != 0:
		return "poison"
	case v.hasUndef():
		return fmt.Sprintf("%#x with undef in %#x", v.number().Big(), v.undefBits().Big())
	case v.from != nil:
		return fmt.Sprintf("offset %d in %s", v.from.object.offsetOf(v), v.from.object)
	}
	return fmt.Sprintf("%#x", v.number().Big())
}

// largestValue is the most scalars that a value may have.
const largestValue = 1 << 20

// build returns the value of type t that has the scalars that each gives.
func (m *Machine) build(t *ir.Type, each func(t *ir.Type) Value) Value {
	if !t.IsAggregate() && !t.IsVector() {
		return each(t)
	}
	parts := m.newParts(t)
	for i := range parts {
		parts[i] = m.build(t.Part(int64(i)), each)
	}
	return compound(parts)
}

func (m *Machine) newParts(t *ir.Type) []Value {
	if t.Weight() > largestValue {
		m.stop(Exhausted, 0, "a value of type %s is too large to interpret", t)
	}
	return make([]Value, t.NumParts())
}

func allOnes(t *ir.Type) arith.Number {
	if t = slotType(t); t.Bits <= 64 {
		return arith.Number{Word: t.Mask()}
	}
	return arith.Wrap(big.NewInt(-1), t.Bits)
}

// undef returns the undef of a scalar type.
func (m *Machine) undef(t *ir.Type) Value {
	if m.Mode == OneChoice {
		return Word(m.arbitrary() & allOnes(t).Word)
	}
	return scalar(arith.Number{}, allOnes(t))
}

func (m *Machine) poison(t *ir.Type, origin ir.Pos) Value {
	return m.build(t, func(*ir.Type) Value { return Value{poison: origin} })
}

func (m *Machine) constant(c *ir.Value) Value {
	switch c.Op {
	case ir.OpGlobal:
		return m.Address(c.Global()).Plus(int64(c.Imm))
	case ir.OpConstParts:
		parts := m.newParts(c.Type)
		for i, part := range c.Args() {
			parts[i] = m.constant(part)
		}
		return compound(parts)
	case ir.OpUndef:
		return m.build(c.Type, m.undef)
	case ir.OpPoison:
		return m.poison(c.Type, m.here())
	}
	return m.build(c.Type, func(*ir.Type) Value { return scalar(arith.NumberOf(c), arith.Number{}) })
}

// defined returns the bits of a word that the program may not leave open. The role is for the message.
func (m *Machine) defined(v Value, role string) uint64 {
	if v.poison != 0 || v.undef != 0 || v.more != nil {
		m.requireDefined(v, role)
	}
	return v.bits
}

func (m *Machine) requireDefined(v Value, role string) {
	switch part := v.firstUndefined(); {
	case part == nil:
	case part.poison != 0:
		m.stop(Undefined, part.poison, "%s is poison", role)
	default:
		m.undefined("%s depends on undef or on uninitialized memory", role)
	}
}
