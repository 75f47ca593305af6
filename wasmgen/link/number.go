package link

// Numbering. An index is a LEB, so the most used types, functions, globals
// and table slots get the indices that fit in one byte.

import (
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The number of values that one byte of a LEB holds. Each further byte holds 7 bits more.
const (
	oneByteUnsigned = 128
	oneByteSigned   = 64
)

// sortKeys returns each item's key above its position, in order.
func sortKeys[T any](items []T, key func(T) uint32) []uint64 {
	keys := make([]uint64, len(items))
	for i, item := range items {
		keys[i] = uint64(key(item))<<32 | uint64(i)
	}
	slices.Sort(keys)
	return keys
}

// sortedBy returns items by rising key, and in their old order among equals.
func sortedBy[T any](items []T, key func(T) uint32) []T {
	sorted := make([]T, len(items))
	for i, k := range sortKeys(items, key) {
		sorted[i] = items[uint32(k)]
	}
	return sorted
}

// byUse orders items, to be numbered from first, so that the most used have the shortest LEBs.
// Those of one length keep their order, which reads and compresses better.
func byUse[T any](items []T, first, oneByte int, uses func(T) uint32) []T {
	if first+len(items) <= oneByte {
		return items
	}
	lengths := make([]uint8, len(items))
	length, limit := uint8(0), oneByte
	for i, k := range sortKeys(items, func(item T) uint32 { return ^uses(item) }) {
		for first+i >= limit {
			length, limit = length+1, limit<<7
		}
		lengths[uint32(k)] = length
	}
	ordered := make([]T, 0, len(items))
	for want := range length + 1 {
		for i, item := range items {
			if lengths[i] == want {
				ordered = append(ordered, item)
			}
		}
	}
	return ordered
}

// numberSlots settles the addresses of functions.
func (m *module) numberSlots() {
	ordered := byUse(m.slots, int(m.memory.firstSlot), oneByteSigned, func(f *function) uint32 { return f.slotUses })
	m.slots = make([]*function, 0, len(ordered))
	for _, f := range ordered {
		if f.slot = m.memory.firstSlot + uint32(len(m.slots)); m.config.EvenSlots && f.slot%2 != 0 {
			m.slots, f.slot = append(m.slots, f), f.slot+1 // it fills the gap too
		}
		m.slots = append(m.slots, f)
	}
}

func (m *module) number() {
	m.numberTables()
	m.globals, m.tags = numberEntities(m.globals), numberEntities(m.tags)
	m.numberFuncs()
	m.numberTypes()
}

func (e *entity) isStackPointer() bool { return e.name == wasm.StackPointerName }

// numberEntities puts the imports first, as the format demands, then the
// stack pointer, which is where tools look for it, and then the most used.
func numberEntities(list []*entity) []*entity {
	list = sortedBy(list, func(e *entity) uint32 {
		if e.imported() {
			return 0
		}
		if e.isStackPointer() {
			return 1
		}
		return ^e.uses
	})
	for i, e := range list {
		e.index = uint32(i)
	}
	return list
}

// indexFuncs numbers the functions in their present order.
func (m *module) indexFuncs() {
	for i, f := range m.imports {
		f.index = uint32(i)
	}
	for i, f := range m.funcs {
		f.index = uint32(len(m.imports) + i)
	}
}

func (m *module) numberFuncs() {
	var merged []*function
	if m.config.Strip {
		m.indexFuncs()
		merged = m.foldIdentical()
	}
	uses := func(f *function) uint32 { return f.uses }
	m.imports = byUse(m.imports, 0, oneByteUnsigned, uses)
	m.funcs = byUse(m.funcs, len(m.imports), oneByteUnsigned, uses)
	m.indexFuncs()
	for _, f := range merged {
		f.index = f.twin.index
	}
}

func (m *module) numberTypes() {
	for _, f := range m.imports {
		f.sig.uses++
	}
	for _, f := range m.funcs {
		f.sig.uses++
	}
	for _, tag := range m.tags {
		tag.sig.uses++
	}
	m.types = slices.DeleteFunc(m.types, func(sig *signature) bool { return sig.uses == 0 })
	m.types = byUse(m.types, 0, oneByteUnsigned, func(sig *signature) uint32 { return sig.uses })
	for i, sig := range m.types {
		sig.index = uint32(i)
	}
}
