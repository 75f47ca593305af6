package main

import (
	"os"
	"runtime/debug"
	"strings"
)

// heapPerInputByte is about how much a compilation allocates.
const heapPerInputByte = 16

// prepareHeap trades memory for time, which only a command may do: most of what a
// compilation allocates stays live, so collecting early frees little.
func prepareHeap(args []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(400)
	var size int64
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() && !strings.HasSuffix(arg, ".wasm") {
			size += info.Size()
		}
	}
	useHugePages(heapPerInputByte * size)
}
