package iface

// This file stores an interface in a custom section. Every number is an unsigned LEB128,
// a list or a name starts with its length, and a type is 0 for none or its place in the table, from 1.
//
//	section = version canonical type* export:func* import:func*
//	type    = kind size (scalar, reference: bits) (pointer: const elem | array: elem | struct, union: name field*)
//	          (integer: name enumerator*)
//	field   = name type offset bits (if bits: shift)
//	func    = module name wit moved resultAt result:value params:value*
//	value   = type (if any: name align part*)
//	part    = offset type
//
// A type refers only to earlier ones. An enum is in the table even if nothing refers to it.
// One function both writes and reads each production.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

// SectionName names the custom section that holds an [Interface].
const SectionName = "irwasm.abi"

// Version 2 adds the kinds of reference. A section without any has version 1, which every irwasm reads.
const firstVersion, sectionVersion = 1, 2

// Encode returns the content of the section, or nil if there is nothing to say.
// It leaves out the functions that their wasm types describe.
func (i *Interface) Encode() []byte {
	told := Interface{
		Exports:   slices.DeleteFunc(slices.Clone(i.Exports), (*Func).isPlain),
		Imports:   slices.DeleteFunc(slices.Clone(i.Imports), (*Func).isPlain),
		Canonical: i.Canonical,
	}
	if len(told.Exports)+len(told.Imports) == 0 && !i.Canonical {
		return nil
	}
	table := &typeTable{byPointer: map[*Type]int{}, byContent: map[string]int{}}
	funcs := codec{table: table}
	funcs.funcs(&told)
	for _, t := range i.Enums {
		table.index(t)
	}
	head := codec{data: []byte{firstVersion}}
	for t := range table.byPointer {
		if t.IsRef() {
			head.data[0] = sectionVersion
		}
	}
	head.flag(&told.Canonical)
	return slices.Concat(binary.AppendUvarint(head.data, uint64(len(table.byContent))), table.data, funcs.data)
}

// Decode reads and checks the content of the section.
func Decode(data []byte) (*Interface, error) {
	c, face, version := codec{data: data, reading: true}, &Interface{}, 0
	if number(&c, &version); (version < firstVersion || version > sectionVersion) && !c.bad {
		return nil, fmt.Errorf("the %s section has version %d, but this irwasm reads up to version %d",
			SectionName, version, sectionVersion)
	}
	c.flag(&face.Canonical)
	var types []Type
	list(&c, &types, func(t *Type) {
		c.definition(t)
		c.require(!c.bad && t.Seal())
		if c.types = append(c.types, t); len(t.Enumerators) > 0 {
			face.Enums = append(face.Enums, t)
		}
	})
	if c.funcs(face); c.bad || len(c.data) > 0 {
		return nil, errors.New("the " + SectionName + " section is malformed")
	}
	return face, nil
}

// A codec appends to data, or takes from it.
type codec struct {
	data         []byte
	reading, bad bool
	table        *typeTable // when writing
	types        []*Type    // when reading
}

// A typeTable holds each distinct type once.
type typeTable struct {
	data      []byte
	byPointer map[*Type]int
	byContent map[string]int
}

func (table *typeTable) index(t *Type) int {
	if t == nil || table.byPointer[t] != 0 {
		return table.byPointer[t]
	}
	c := codec{table: table}
	c.definition(t)
	if table.byContent[string(c.data)] == 0 {
		table.data = append(table.data, c.data...)
		index := len(table.byContent) + 1
		table.byContent[string(c.data)] = index
	}
	table.byPointer[t] = table.byContent[string(c.data)]
	return table.byPointer[t]
}

func (c *codec) require(ok bool) {
	if c.reading && !ok {
		c.bad, c.data = true, nil
	}
}

func (c *codec) word(n *uint64) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, *n)
		return
	}
	value, size := binary.Uvarint(c.data)
	if c.require(size > 0); !c.bad {
		*n, c.data = value, c.data[size:]
	}
}

// number passes a size, a count or an index.
func number[T int | int64 | Kind](c *codec, n *T) {
	word := uint64(*n)
	c.word(&word)
	if c.require(word <= math.MaxInt32 && uint64(T(word)) == word); c.reading && !c.bad {
		*n = T(word)
	}
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	number(c, &n)
	*b = n != 0
}

// length passes the length of something whose every element takes at least a byte.
func (c *codec) length(n int) int {
	number(c, &n)
	if c.require(n <= len(c.data)); c.bad {
		return 0
	}
	return n
}

func (c *codec) name(s *string) {
	if n := c.length(len(*s)); c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

func list[T any](c *codec, items *[]T, item func(*T)) {
	if n := c.length(len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := 0; i < len(*items) && !c.bad; i++ {
		item(&(*items)[i])
	}
}

func (c *codec) reference(t **Type) {
	index := 0
	if !c.reading {
		index = c.table.index(*t)
	}
	number(c, &index)
	if c.require(index <= len(c.types)); c.reading && !c.bad && index > 0 {
		*t = c.types[index-1]
	}
}

func (c *codec) definition(t *Type) {
	number(c, &t.Kind)
	number(c, &t.Size)
	if !t.IsAggregate() {
		number(c, &t.Bits)
	}
	switch t.Kind {
	case Signed, Unsigned:
		c.name(&t.Name)
		list(c, &t.Enumerators, func(e *Enumerator) {
			value := uint64(e.Value)
			c.name(&e.Name)
			c.word(&value)
			e.Value = int64(value)
		})
	case Pointer, String:
		c.flag(&t.Const)
		c.reference(&t.Elem)
	case Array:
		c.reference(&t.Elem)
	case Struct, Union:
		c.name(&t.Name)
		list(c, &t.Fields, c.field)
	}
}

func (c *codec) field(f *Field) {
	c.name(&f.Name)
	c.require(utf8.ValidString(f.Name))
	c.reference(&f.Type)
	number(c, &f.Offset)
	if number(c, &f.Bits); f.Bits != 0 {
		number(c, &f.Shift)
	}
}

func (c *codec) funcs(face *Interface) {
	list(c, &face.Exports, c.function)
	list(c, &face.Imports, c.function)
}

func (c *codec) function(p **Func) {
	if c.reading {
		*p = &Func{}
	}
	f := *p
	c.name(&f.Module)
	c.name(&f.Name)
	c.name(&f.WIT)
	c.flag(&f.Moved)
	number(c, &f.ResultAt)
	c.value(&f.Result)
	list(c, &f.Params, func(v *Value) {
		c.value(v)
		c.require(v.Type != nil)
	})
	c.require(f.ResultAt <= len(f.Params))
}

func (c *codec) value(v *Value) {
	if c.reference(&v.Type); v.Type == nil {
		return
	}
	c.name(&v.Name)
	number(c, &v.Align)
	list(c, &v.Parts, func(p *Part) {
		number(c, &p.Offset)
		c.reference(&p.Type)
		c.require(p.Type != nil && (p.Type.IsWord() || p.Type == v.Type && p.Type.IsRef()) &&
			p.Offset+p.Type.Size <= v.Type.Size)
	})
	c.require(!v.Type.IsRef() || len(v.Parts) == 1)
	c.require(v.Align&(v.Align-1) == 0 && (v.Align == 0 || len(v.Parts) == 0))
}
