// Package heap fits the garbage collector to a compilation. Only a command may decide that for its process.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// A compilation allocates up to about this much. A front end's output needs a third of it,
// and terse generated code all.
const (
	perInputByte = 48
	atLeast      = 16 << 20
	atMost       = 1 << 30
)

// laterGCPercent paces the collections of a compilation that outgrows the estimate.
const laterGCPercent = 300

var (
	headStart sync.WaitGroup
	reserved  int64
)

// Getting huge pages takes a collection, which is as slow as initializing the other packages.
// This one imports little, so it comes early, and has another processor do that meanwhile.
func init() {
	var paths []string
	for _, arg := range os.Args[min(1, len(os.Args)):] {
		if strings.HasSuffix(arg, ".ll") || strings.HasSuffix(arg, ".bc") {
			paths = append(paths, arg)
		}
	}
	if size := estimate(paths); size >= worthHugePages && os.Getenv("GOGC") == "" {
		headStart.Go(func() { reserve(size) })
	}
}

// Prepare puts off the first garbage collection until the compilation of the files should be
// over. Most of what it allocates stays live, so collecting earlier frees little.
func Prepare(paths []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	size := estimate(paths)
	if headStart.Wait(); size > 2*reserved {
		reserve(size)
	}
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, laterGCPercent)
}

func estimate(paths []string) int64 {
	size := int64(atLeast)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !strings.HasSuffix(path, ".wasm") {
			size = min(size+perInputByte*info.Size(), atMost)
		}
	}
	return size
}

// worthHugePages is the estimate from which they save more than getting them costs.
const worthHugePages = atLeast + 20<<20

func reserve(size int64) {
	if reserved = size; size >= worthHugePages {
		debug.SetGCPercent(-1) // or the block would start a second collection
		useHugePages(size)
	}
	const firstCollection = 4 << 20 // at 100%; the runtime scales it
	debug.SetGCPercent(int(100 * size / firstCollection))
}

// Limit has garbage collected before it adds much to the memory of a program that has a limit.
func Limit(programMemory uint64, moduleSize int) {
	if programMemory > 0 && os.Getenv("GOMEMLIMIT") == "" {
		const ownNeeds = 48 << 20
		debug.SetMemoryLimit(int64(min(programMemory, 1<<32))*9/8 + ownNeeds + perInputByte*int64(moduleSize))
	}
}
