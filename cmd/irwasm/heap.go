package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"
)

// A compilation allocates up to about this much. A front end's output needs a third of it,
// and terse generated code all.
const (
	heapPerInputByte = 48
	heapAtLeast      = 16 << 20
	heapAtMost       = 1 << 30
)

// laterGCPercent paces the collections of a compilation that outgrows the estimate.
const laterGCPercent = 300

// prepareHeap puts off the first garbage collection until the compilation should be
// over. Most of what it allocates stays live, so collecting earlier frees little.
// Only a command may decide that for its process.
func prepareHeap(args []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	size := int64(heapAtLeast)
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() && !strings.HasSuffix(arg, ".wasm") {
			size = min(size+heapPerInputByte*info.Size(), heapAtMost)
		}
	}
	const firstCollection = 4 << 20 // at 100%; the runtime scales it
	debug.SetGCPercent(int(100 * size / firstCollection))
	useHugePages(size)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, laterGCPercent)
}

// limitHeap has garbage collected before it adds much to the memory of a program that has a limit.
func limitHeap(programMemory uint64, moduleSize int) {
	if programMemory > 0 && os.Getenv("GOMEMLIMIT") == "" {
		const ownNeeds = 48 << 20
		debug.SetMemoryLimit(int64(min(programMemory, 1<<32))*9/8 + ownNeeds + heapPerInputByte*int64(moduleSize))
	}
}
