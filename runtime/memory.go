package runtime

// wazero grows a memory with append. The copies that this leaves behind take several times its size.

import (
	"math"

	"github.com/tetratelabs/wazero/experimental"
)

// allocator maps the memory of a private instance from the system, which costs only the pages in use,
// and only until the instance closes. Any other memory is Go's, since a slice of it may outlive the instance.
func (in *Instance) allocator(private bool) experimental.MemoryAllocatorFunc {
	return func(initial, most uint64) experimental.LinearMemory {
		if in.process != nil {
			initial = most // see shareMemory
		}
		if private {
			if in.mapping = mapMemory(initial, most); in.mapping != nil {
				return in.mapping
			}
		}
		if in.process != nil { // it must not move
			return &heapMemory{bytes: make([]byte, 0, min(most, math.MaxInt)), most: most}
		}
		return &heapMemory{most: most, limited: in.module.limits.Memory > 0}
	}
}

// A heapMemory doubles its room when it grows. Under a limit, it takes all once it needs an eighth,
// so that all its earlier copies together stay under a quarter.
type heapMemory struct {
	bytes   []byte
	most    uint64
	limited bool
}

func (h *heapMemory) Reallocate(size uint64) []byte {
	if size > math.MaxInt {
		return nil
	}
	if h.bytes == nil || size > uint64(cap(h.bytes)) {
		room := max(size, 2*uint64(cap(h.bytes)))
		if h.limited && h.bytes != nil && room > h.most/8 {
			room = h.most
		}
		h.bytes = append(make([]byte, 0, min(room, h.most, math.MaxInt)), h.bytes...)
	}
	h.bytes = h.bytes[:size]
	return h.bytes
}

func (*heapMemory) Free() {}
