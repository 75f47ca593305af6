package runtime

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// stackShare lets one argument take an eighth of the stack that is left. The callee needs the rest.
const stackShare = 8

// A block is memory for arguments that are too large for the stack. An instance keeps its blocks for later calls.
type block struct{ address, size int64 }

// A scratch is the memory that holds the arguments and the result of one call.
type scratch struct {
	in     *Instance
	top    uint64 // the stack pointer before the call
	blocks []block
	loans  []loan
}

// A loan is a slice that has been copied into the memory.
type loan struct {
	slice   reflect.Value
	size    uintptr
	address uint32
	written bool // the callee may change it
}

func (in *Instance) newScratch() *scratch {
	s := &scratch{in: in}
	if in.stackPointer != nil {
		s.top = in.stackPointer.Get()
	}
	return s
}

// release also frees the frames that a trap has left on the stack.
func (s *scratch) release() {
	if s.in.stackPointer != nil {
		s.in.stackPointer.Set(s.top)
	}
	s.in.spare = append(s.in.spare, s.blocks...)
}

// place returns the address of a copy of data.
func (s *scratch) place(data []byte, align int64) (uint32, error) {
	align = max(align, stackAlignment)
	address, err := s.reserve(int64(len(data)), align)
	if err != nil {
		return 0, err
	}
	memory, err := s.in.bytesAt(address, int64(len(data)))
	copy(memory, data)
	return address, err
}

func (s *scratch) reserve(size, align int64) (uint32, error) {
	if pointer := s.in.stackPointer; pointer != nil {
		if top := int64(api.DecodeU32(pointer.Get())); size+align <= top/stackShare {
			pointer.Set(uint64((top - size) & -align))
			return api.DecodeU32(pointer.Get()), nil
		}
	}
	b, err := s.in.takeBlock(size + align)
	if err != nil {
		return 0, err
	}
	s.blocks = append(s.blocks, b)
	return uint32((b.address + align - 1) & -align), nil
}

func (in *Instance) takeBlock(size int64) (block, error) {
	if i := slices.IndexFunc(in.spare, func(b block) bool { return b.size >= size }); i >= 0 {
		b := in.spare[i]
		in.spare = slices.Delete(in.spare, i, i+1)
		return b, nil
	}
	// Doubling keeps ever larger arguments from taking quadratic room.
	roomy := size
	for _, b := range in.spare {
		roomy = max(roomy, 2*b.size)
	}
	for _, size := range []int64{roomy, size} {
		if address, err := in.allocate(size); address != 0 || err != nil {
			return block{address, size}, err
		}
	}
	return block{}, fmt.Errorf("the memory has no room for %d bytes", size)
}

// allocate returns 0 if there is no room.
func (in *Instance) allocate(size int64) (address int64, err error) {
	if size > math.MaxUint32 || in.Memory() == nil {
		return 0, nil
	}
	if sig := in.module.exports[iface.MallocExport]; len(sig.Params) == 1 && len(sig.Results) == 1 {
		words := []uint64{uint64(size)}
		if err := in.call(in.export(iface.MallocExport), words); err != nil {
			return 0, err
		}
		return int64(api.DecodeU32(words[0])), nil
	}
	pages, _ := in.wasm.Memory().Grow(uint32((size + wasm.PageSize - 1) / wasm.PageSize))
	return int64(pages) * wasm.PageSize, nil
}

// findLoan returns where the bytes of Go's at start already are, so that arguments alias as they do in Go.
func (s *scratch) findLoan(start, size uintptr, written bool) (address uint32, found bool, err error) {
	for i := range s.loans {
		l := &s.loans[i]
		switch first := l.slice.Pointer(); {
		case size > 0 && first <= start && start+size <= first+l.size:
			l.written = l.written || written
			return l.address + uint32(start-first), true, nil
		case max(start, first) < min(start+size, first+l.size) && (written || l.written):
			return 0, false, errors.New("the slice overlaps an earlier one without being a part of it")
		}
	}
	return 0, false, nil
}

// copyBack gives the slices what the callee has written.
func (s *scratch) copyBack() error {
	for _, l := range s.loans {
		if l.written && l.size > 0 {
			written := s.in.Memory()[l.address:]
			if _, err := binary.Decode(written, binary.LittleEndian, l.slice.Interface()); err != nil {
				return err
			}
		}
	}
	return nil
}
