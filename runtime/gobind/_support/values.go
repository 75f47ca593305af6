package support

// Copying values into the memory, and out of it.

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strings"
)

func (m *machine) bytes(at uint32, size int64) []byte {
	view, ok := m.memory.Read(at, uint32(size))
	if !ok || size < 0 || size > math.MaxUint32 {
		failf("%d bytes at %#x are outside the memory", size, at)
	}
	return view
}

func (m *machine) load(at uint32, size int64) uint64 {
	var word [8]byte
	copy(word[:], m.bytes(at, size))
	return binary.LittleEndian.Uint64(word[:])
}

func (m *machine) store(at uint32, size int64, n uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], n)
	copy(m.bytes(at, size), word[:])
}

func (m *machine) loadAddress(at uint32) uint32 { return uint32(m.load(at, 4)) }

func (m *machine) loadBits(at uint32, shift, bits int) (n uint64) {
	view := m.bytes(at, int64(shift+bits+7)/8)
	for i := range bits {
		n |= uint64(view[(shift+i)/8]>>((shift+i)%8)&1) << i
	}
	return n
}

func (m *machine) storeBits(at uint32, shift, bits int, n uint64) {
	view := m.bytes(at, int64(shift+bits+7)/8)
	for i := range bits {
		index, place := (shift+i)/8, (shift+i)%8
		view[index] = view[index]&^(1<<place) | byte(n>>i&1)<<place
	}
}

func extend(n uint64, bits int) uint64 { return uint64(int64(n<<(64-bits)) >> (64 - bits)) }
func narrow(n uint64, bits int) uint64 { return n << (64 - bits) >> (64 - bits) }

// word makes a constant wrap like any other number.
func word(n int64) int64 { return n }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// take returns a zeroed block.
func (m *machine) take(size int64) (at uint32) {
	if 0 <= size && size <= math.MaxUint32 {
		at = uint32(m.call(0, uint64(max(size, 1)))[0])
	}
	if at == 0 {
		failf("the memory has no room for %d bytes", size)
	}
	clear(m.bytes(at, size))
	return at
}

func (m *machine) release(at uint32) { m.call(1, uint64(at)) }

// reserve returns zeroed memory that lasts until the call ends.
func (m *machine) reserve(size int64) uint32 { return m.reserveAligned(size, 16) }

func (m *machine) reserveAligned(size, align int64) uint32 {
	if at := (int64(m.top) + align - 1) &^ (align - 1); 0 <= size && size < int64(m.end)-at && m.keeping == nil {
		m.top = uint32(at + size)
		clear(m.bytes(uint32(at), size))
		return uint32(at)
	}
	if size >= 0 {
		size += align - 1
	}
	block := m.take(size)
	m.later(func() { m.release(block) })
	return uint32((int64(block) + align - 1) &^ (align - 1))
}

// room has one element to spare, which ends a string.
func (m *machine) room(count, size int64) uint32 {
	m.count = m.counted(count, 0, math.MaxUint32/size-1, "the output")
	return m.reserve((count + 1) * size)
}

func (m *machine) counted(count, least, most int64, what string) int64 {
	if count < least || count > most {
		failf("%s must have from %d to %d elements, not %d", what, least, most, count)
	}
	return count
}

func (m *machine) text(text, what string, counted bool) uint32 {
	if !counted && strings.IndexByte(text, 0) >= 0 {
		failf("%s has a NUL, which would end it", what)
	}
	at := m.room(int64(len(text)), 1)
	copy(m.bytes(at, m.count), text)
	return at
}

// member is for a string in a struct. In one that is given to C as a result, it would have no owner.
func (m *machine) member(text string) uint32 {
	if !m.frame().fromC {
		return m.text(text, "a string in a struct", false)
	} else if text != "" {
		failf("a struct that is returned to C cannot have a string")
	}
	return 0
}

// storeMember lets a callback hand back a struct's string as it has got it.
func (m *machine) storeMember(at uint32, text string) {
	if !m.frame().fromC || text != m.readText(m.loadAddress(at)) {
		m.store(at, 4, uint64(m.member(text)))
	}
}

// unless returns what lower makes, or null.
func (m *machine) unless(null bool, lower func() uint32) uint32 {
	if m.count = 0; null {
		return 0
	}
	return lower()
}

func (m *machine) readText(at uint32) string {
	if at == 0 {
		return ""
	}
	text, _, _ := bytes.Cut(m.bytes(at, min(m.size()-int64(at), math.MaxUint32)), []byte{0})
	return string(text)
}

func (m *machine) size() int64 {
	pages, _ := m.memory.Grow(0) // Size is 0 for a full memory
	return int64(pages) << 16
}

// ifAny returns what read makes, or if at is null a zero value.
func ifAny[T any](at uint32, read func() T) (value T) {
	if at != 0 {
		value = read()
	}
	return value
}

func pointerTo[T any](value T) *T { return &value }

func (m *machine) lendBytes(data []byte) uint32 {
	at := m.room(int64(len(data)), 1)
	copy(m.bytes(at, m.count), data)
	return at
}

// lend copies numbers of the given size.
func lend[T any](m *machine, numbers []T, size int64) uint32 {
	at := m.room(int64(len(numbers)), size)
	writeArray(m, at, numbers, size)
	return at
}

// share returns the place of part in the copy of whole, or if the two lie apart what lower makes.
func share[T any](m *machine, part, whole []T, at uint32, what string, lower func() uint32) uint32 {
	size := int64(reflect.TypeFor[T]().Size())
	start := int64(reflect.ValueOf(part).Pointer()) - int64(reflect.ValueOf(whole).Pointer())
	end, limit := start+int64(len(part))*size, int64(len(whole))*size
	if max(start, 0) >= min(end, limit) {
		return lower()
	} else if start < 0 || end > limit {
		failf("%s overlaps an earlier slice without being a part of it", what)
	}
	m.count = int64(len(part))
	return at + uint32(start)
}

func writeArray[T any](m *machine, at uint32, numbers []T, size int64) {
	if _, err := binary.Encode(m.bytes(at, int64(len(numbers))*size), binary.LittleEndian, numbers); err != nil {
		panic(failure{err})
	}
}

func fillArray[T any](m *machine, at uint32, numbers []T, size int64) []T {
	if _, err := binary.Decode(m.bytes(at, int64(len(numbers))*size), binary.LittleEndian, numbers); err != nil {
		panic(failure{err})
	}
	return numbers
}

// checked returns a count that C has given, if the memory has that many elements.
func (m *machine) checked(at uint32, count, size int64) int64 {
	m.bytes(at, size*m.counted(count, 0, math.MaxUint32/size, "a result"))
	return count
}

func readArray[T any](m *machine, at uint32, count, size int64) []T {
	return fillArray(m, at, make([]T, m.checked(at, count, size)), size)
}

// lendList ends the list with a zeroed element, as argv does.
func lendList[T any](m *machine, items []T, size int64, store func(at uint32, item T)) uint32 {
	at := m.room(int64(len(items)), size)
	for i, item := range items {
		store(at+uint32(int64(i)*size), item)
	}
	m.count = int64(len(items))
	return at
}

// watch returns what copies back the elements that C has since changed. A pointer that it has moved keeps its item.
func watch[T any](m *machine, items []T, at uint32, size int64, pointers bool) func(load func(at uint32) T) {
	before := slices.Clone(m.bytes(at, int64(len(items))*size))
	return func(load func(at uint32) T) {
		var moved map[uint32]T
		for i := range int64(len(items)) {
			place := at + uint32(i*size)
			if bytes.Equal(m.bytes(place, size), before[i*size:][:size]) {
				continue
			} else if pointers && moved == nil {
				moved = map[uint32]T{}
				for k, item := range items {
					moved[binary.LittleEndian.Uint32(before[int64(k)*size:])] = item
				}
			}
			if item, found := moved[m.loadAddress(place)]; found {
				items[i] = item
			} else {
				items[i] = load(place)
			}
		}
	}
}

func (m *machine) upToNull(at uint32, size int64) (count int64) {
	for m.loadAddress(at+uint32(count*size)) != 0 {
		count++
	}
	return count
}

func readList[T any](m *machine, at uint32, count, size int64, load func(at uint32) T) []T {
	items := make([]T, m.checked(at, count, size))
	for i := range items {
		items[i] = load(at + uint32(int64(i)*size))
	}
	return items
}

// keep makes an argument that outlasts the call, and returns it with what frees it.
func (m *machine) keep(lower func() uint32) (uint32, *[]func()) {
	cleanups := new([]func())
	m.onFailure(func() { runAll(cleanups) })
	m.keeping = cleanups
	at := lower()
	m.keeping = nil
	return at, cleanups
}

func (m *machine) give(cleanups *[]func(), owner *life) {
	list := &m.frame().later
	if owner != nil {
		list = &owner.root().cleanups
	}
	*list, *cleanups = append(*list, *cleanups...), nil
}
