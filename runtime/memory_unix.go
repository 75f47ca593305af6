//go:build unix

package runtime

import (
	"math"

	"golang.org/x/sys/unix"
)

// A mappedMemory reserves addresses for the most that it may grow to, so it never moves.
type mappedMemory struct{ reserved []byte }

// mapMemory returns nil if the system refuses.
func mapMemory(initial, most uint64) *mappedMemory {
	if most > math.MaxInt {
		return nil
	}
	reserved, err := unix.Mmap(-1, 0, int(most), unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON|noReserve)
	if err != nil {
		return nil
	}
	m := &mappedMemory{reserved}
	if m.Reallocate(initial) == nil {
		_ = m.unmap()
		return nil
	}
	return m
}

func (m *mappedMemory) Reallocate(size uint64) []byte {
	if unix.Mprotect(m.reserved[:size], unix.PROT_READ|unix.PROT_WRITE) != nil {
		return nil
	}
	return m.reserved[:size]
}

// Free leaves it to the instance to unmap: wazero does not call it when instantiating fails.
func (*mappedMemory) Free() {}

func (m *mappedMemory) unmap() (err error) {
	if m != nil && m.reserved != nil {
		err, m.reserved = unix.Munmap(m.reserved), nil
	}
	return err
}
