//go:build unix

package files

import (
	"os"
	"syscall"
)

// smallestMapped is the size below which reading is quicker.
const smallestMapped = 256 << 10

// mapLarge returns nil for a file that is small or cannot be mapped.
func mapLarge(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < smallestMapped {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	data, _ := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	return data
}
