package link

// The layout of memory, from address 0:
//
//	unused | stack | data | strings | named sections | thread-local | zeros | heap
//
// The stack grows down, so an overflow wraps around to addresses past the end of memory
// and traps. Data is sorted by alignment, which leaves little padding to store, and what
// is all zero comes last, where the module need not mention it. Config.StackLast puts the stack after that.

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// stackAlign, a power of two, is what the C ABI asks of the stack and malloc of the heap.
	stackAlign = 4
	// maxPages is all of the 32-bit address space.
	maxPages = 1 << 16
	// maxSize leaves out one page, so that __heap_end is an address and a stack that wraps finds no heap.
	maxSize = (maxPages - 1) * wasm.PageSize
)

type layout struct {
	stackLow, stackHigh, dataStart, dataEnd, heapBase uint32

	flags     uint32 // of a shared memory: see flagsSize
	firstSlot uint32 // of the function table

	limits   wasm.Limits
	tls      span
	sections map[string]span
	stored   []*segment // those that may hold something other than zeros, by address
	markers  []marker

	profileNames []*segment // stored apart from the rest

	next uint64 // the first free address; wide, so that too much data cannot wrap around
}

// A span is a run of segments that stay together.
type span struct {
	start, end uint32
	align      uint8
}

// A marker is an address that depends on the layout.
type marker struct {
	*segment
	value func(*layout) uint32
}

// marker returns a place that will be at the address that value computes.
func (l *layout) marker(value func(*layout) uint32) place {
	s := new(segment)
	l.markers = append(l.markers, marker{s, value})
	return place{segment: s}
}

func (l *layout) alignTo(log2 uint8) { l.next = (l.next + 1<<log2 - 1) &^ (1<<log2 - 1) }

// place puts segments at the next free addresses, in order.
func (l *layout) place(segments ...*segment) span {
	var sp span
	for _, s := range segments {
		sp.align = max(sp.align, s.def.Align)
	}
	l.alignTo(sp.align)
	sp.start = uint32(l.next)
	for _, s := range segments {
		l.alignTo(s.def.Align)
		s.address = uint32(l.next)
		l.next += uint64(s.def.Size)
	}
	sp.end = uint32(l.next)
	return sp
}

// store places segments and notes that their bytes go into the module.
func (l *layout) store(segments ...*segment) span {
	l.stored = append(l.stored, segments...)
	return l.place(segments...)
}

func hasSectionPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && (rest == "" || rest[0] == '.')
	})
}

// isNamedSection reports whether the program, and not the compiler, chose a segment's name.
func isNamedSection(name string) bool {
	return name != "" && !hasSectionPrefix(name, ".rodata", ".data", ".bss")
}

func isZero(s *wasm.Segment) bool {
	data := s.Data
	return len(s.Relocs) == 0 && (len(data) == 0 || data[0] == 0 && bytes.Equal(data[1:], data[:len(data)-1]))
}

// segmentClasses sorts the live segments by where they go.
type segmentClasses struct {
	data, strings, tls, zeros []*segment

	named map[string][]*segment
	names []string // the keys of named, as first seen
}

func classify(segments []*segment) segmentClasses {
	c := segmentClasses{named: map[string][]*segment{}}
	for _, s := range segments {
		switch def := s.def; {
		case isThreadLocal(def):
			c.tls = append(c.tls, s)
		case isNamedSection(def.Name):
			if c.named[def.Name] == nil {
				c.names = append(c.names, def.Name)
			}
			c.named[def.Name] = append(c.named[def.Name], s)
		case isMergeable(def):
			c.strings = append(c.strings, s)
		case isZero(def):
			c.zeros = append(c.zeros, s)
		default:
			c.data = append(c.data, s)
		}
	}
	return c
}

func (m *module) layOut() error {
	l, config := &m.memory, &m.config
	stack := min(cmp.Or(config.StackSize, DefaultStackSize), math.MaxInt64)
	if !config.Plain { // there, the unused bytes are the far end of the stack, as hosts may know the addresses
		l.next = uint64(config.UnusedLowBytes)
	}
	if !config.StackLast {
		l.placeStack(stack)
		if config.GlobalBase != 0 && config.GlobalBase < l.next {
			return fmt.Errorf("the data cannot start at %d, since the stack ends at %d", config.GlobalBase, l.next)
		}
	}
	if config.StackLast || config.GlobalBase != 0 {
		l.next = cmp.Or(config.GlobalBase, DefaultGlobalBase)
	}
	l.placeData(classify(m.segments))
	if config.SharedMemory {
		l.alignTo(wordAlign)
		l.flags, l.next = uint32(l.next), l.next+flagsSize
		l.dataEnd = uint32(l.next)
	}
	if config.StackLast {
		l.placeStack(stack)
	}
	l.alignTo(stackAlign)
	l.heapBase = uint32(l.next)
	l.next += config.InitialHeap
	if err := m.sizeMemory(stack); err != nil {
		return err
	}
	for _, mark := range l.markers {
		mark.address = mark.value(l)
	}
	return nil
}

func (l *layout) placeStack(size uint64) {
	l.alignTo(stackAlign)
	l.stackLow = uint32(l.next)
	l.next += size
	l.alignTo(stackAlign)
	l.stackHigh = uint32(l.next)
}

func (l *layout) placeData(c segmentClasses) {
	l.dataStart = uint32(l.next)
	for _, s := range sortedBy(c.data, func(s *segment) uint32 { return ^uint32(s.def.Align) }) {
		l.store(s)
	}
	l.storeStrings(c.strings)
	l.sections = map[string]span{}
	for _, name := range c.names {
		if segments := sortedBy(c.named[name], (*segment).place); name == profileNames {
			l.profileNames = segments
		} else {
			l.sections[name] = l.store(segments...)
		}
	}
	l.tls = l.store(c.tls...)
	l.sections[profileNames] = l.place(l.profileNames...)
	// The small ones first, so that a large array does not lengthen their addresses.
	for _, s := range sortedBy(c.zeros, func(s *segment) uint32 { return s.def.Size }) {
		l.place(s)
	}
	l.dataEnd = uint32(l.next)
}

// sizeMemory sets the limits of the memory, once all has its place.
func (m *module) sizeMemory(stack uint64) error {
	l, config, limit := &m.memory, &m.config, uint64(maxSize)
	if config.MaxMemory > 0 {
		limit = min(limit, config.MaxMemory&^(wasm.PageSize-1))
	}
	if config.SharedMemory && config.MaxMemory == 0 && !config.Plain && l.next < DefaultSharedMemory/2 {
		limit = DefaultSharedMemory
	}
	if room := min(limit, cmp.Or(config.InitialMemory, limit)); l.next > room {
		return m.memoryError(room, stack)
	}
	if config.InitialMemory > limit {
		return fmt.Errorf("the memory cannot start with %d bytes, since its limit is %d", config.InitialMemory, limit)
	}
	l.limits.Min = uint32((max(l.next, config.InitialMemory) + wasm.PageSize - 1) / wasm.PageSize)
	// The maximum of an imported memory is a demand on the host, so it is not made unasked.
	guardsStack := !config.ImportMemory && !config.Plain && slices.ContainsFunc(m.globals, (*entity).isStackPointer)
	l.limits.Shared = config.SharedMemory
	if config.FixedMemory || config.SharedMemory && config.Plain && config.MaxMemory == 0 {
		l.limits.Max, l.limits.HasMax = l.limits.Min, true
	} else if config.MaxMemory > 0 || guardsStack || config.SharedMemory {
		l.limits.Max, l.limits.HasMax = uint32(limit/wasm.PageSize), true
	}
	return nil
}

func (m *module) memoryError(limit, stack uint64) error {
	err := &MemoryError{Need: m.memory.next, Limit: limit, Stack: stack}
	if len(m.segments) > 0 {
		s := slices.MaxFunc(m.segments, func(a, b *segment) int { return cmp.Compare(a.def.Size, b.def.Size) })
		err.Largest, err.LargestSize = s.user(), uint64(s.def.Size)
	}
	return err
}
