package runtime

// The instructions memory.atomic.wait and notify, in a form that a context can end.

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// waitQueues holds the threads that wait, the earliest first. There are too few to need an index.
type waitQueues struct {
	mu      sync.Mutex
	waiters []waiter
}

type waiter struct {
	word  *byte
	woken chan struct{}
}

// word returns the place of an atomic access of size bytes.
func (in *Instance) word(base, offset, size uint64) (*byte, error) {
	memory, address := in.Memory(), uint64(uint32(base))+uint64(uint32(offset))
	if address+size > uint64(len(memory)) {
		return nil, &Trap{Reason: OutOfBounds}
	}
	if address%size != 0 {
		return nil, &Trap{Reason: "unaligned atomic"}
	}
	return &memory[address], nil
}

// wordHolds reports whether the size bytes at word, read at once, are the low ones of value.
func wordHolds(word *byte, size, value uint64) bool {
	want := binary.LittleEndian.AppendUint64(make([]byte, 0, 8), value)
	if size == 4 {
		return atomic.LoadUint32((*uint32)(unsafe.Pointer(word))) == binary.NativeEndian.Uint32(want)
	}
	return atomic.LoadUint64((*uint64)(unsafe.Pointer(word))) == binary.NativeEndian.Uint64(want)
}

func (in *Instance) wait32(stack []uint64) error { return in.wait(stack, 4) }
func (in *Instance) wait64(stack []uint64) error { return in.wait(stack, 8) }

func (in *Instance) wait(stack []uint64, size uint64) error {
	const woken, notEqual, timedOut = 0, 1, 2
	word, err := in.word(stack[0], stack[3], size)
	if err != nil {
		return err
	}
	q, self := &in.process.waits, waiter{word, make(chan struct{})}
	q.mu.Lock()
	defer q.mu.Unlock()
	if !wordHolds(word, size, stack[1]) {
		stack[0] = notEqual
		return nil
	}
	q.waiters = append(q.waiters, self)
	q.mu.Unlock()

	var expired <-chan time.Time
	if timeout := time.Duration(stack[2]); timeout >= 0 {
		expired = time.After(timeout)
	}
	select {
	case <-self.woken:
	case <-expired:
	case <-in.ctx.Done():
	}

	q.mu.Lock()
	stack[0] = woken // whatever else has happened, if a notify has counted it
	if i := slices.Index(q.waiters, self); i >= 0 {
		q.waiters, stack[0] = slices.Delete(q.waiters, i, i+1), timedOut
	}
	return in.ctx.Err()
}

func (in *Instance) notify(stack []uint64) error {
	word, err := in.word(stack[0], stack[2], 4)
	if err != nil {
		return err
	}
	q, most, count := &in.process.waits, uint32(stack[1]), uint32(0)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiters = slices.DeleteFunc(q.waiters, func(w waiter) bool {
		if w.word != word || count == most {
			return false
		}
		close(w.woken)
		count++
		return true
	})
	stack[0] = uint64(count)
	return nil
}
