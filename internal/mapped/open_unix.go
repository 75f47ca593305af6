//go:build unix

package mapped

import (
	"os"
	"syscall"
)

// Open returns nil for a file that is quicker to read, or cannot be mapped. Only [Touch] may look at the data.
func Open(path string) (data []byte, release func()) {
	const smallest = 256 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < smallest {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil
	}
	defer func() { _ = file.Close() }()
	data, _ = syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	return data, func() { _ = syscall.Munmap(data) }
}
