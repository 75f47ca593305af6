package heap

import (
	"runtime"
	"syscall"
)

// useHugePages asks for huge pages under the next size bytes of the heap. Faulting
// in small ones takes a fifth of a compilation, and most systems give huge ones
// only on request. The block is never touched, so what stays unused costs nothing.
func useHugePages(size int64) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()                                                   // returns the block to the heap
}
