package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks for huge pages under the next size bytes of the heap. Faulting
// in small ones takes a fifth of a compilation, and most systems give huge ones
// only on request. The block is never touched, so what stays unused costs nothing.
func useHugePages(size int64) {
	const least, slack, most = 4 << 20, 16 << 20, 1 << 30
	if size < least {
		return
	}
	_ = syscall.Madvise(make([]byte, min(size+slack, most)), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()                                                                    // returns the block to the heap
}
