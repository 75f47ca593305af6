package wasi

import (
	"encoding/binary"
	"math"
	"strings"
)

// An address is a place in the program's memory.
type address uint32

var le = binary.LittleEndian

// bytes returns a part of the memory. A function gets the places of its results before it changes anything.
func (s *System) bytes(at address, size uint64) []byte {
	if uint64(at)+size > uint64(len(s.memory)) {
		panic(errFault)
	}
	return s.memory[at:][:size]
}

func (s *System) path(at address, size uint32) string {
	if size >= maxPath {
		panic(errNameTooLong)
	}
	path := string(s.bytes(at, uint64(size)))
	if path == "" {
		panic(errNoEnt)
	} else if strings.Contains(path, "\x00") {
		panic(errInval)
	}
	return path
}

// vectors holds what is left of the parts of memory that one read fills, or that one write takes.
type vectors struct {
	parts [][]byte
	size  int
}

func (s *System) vectors(at address, count uint32) *vectors {
	if count > maxVectors {
		panic(errInval)
	}
	v := &vectors{parts: make([][]byte, count)}
	list := s.bytes(at, 8*uint64(count))
	for i := range v.parts {
		part := s.bytes(address(le.Uint32(list[8*i:])), uint64(le.Uint32(list[8*i+4:])))
		v.parts[i] = part[:min(len(part), math.MaxInt32-v.size)] // the total must fit an ssize_t
		v.size += len(v.parts[i])
	}
	return v
}

// take moves the next bytes to all of buffer, and put fills the next with all of data.
func (v *vectors) take(buffer []byte) {
	v.move(buffer, func(b, part []byte) int { return copy(b, part) })
}
func (v *vectors) put(data []byte) { v.move(data, func(b, part []byte) int { return copy(part, b) }) }

func (v *vectors) move(b []byte, move func(b, part []byte) int) {
	for v.size -= len(b); len(b) > 0; {
		n := move(b, v.parts[0])
		if b, v.parts[0] = b[n:], v.parts[0][n:]; len(v.parts[0]) == 0 {
			v.parts = v.parts[1:]
		}
	}
}

// scratch returns the buffer, with room for as much of size as one step moves.
func (s *System) scratch(size int) []byte {
	if size = min(size, chunk); size > len(s.buffer) {
		s.buffer = make([]byte, min(2*size, chunk))
	}
	return s.buffer[:size]
}
