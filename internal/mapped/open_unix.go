//go:build unix

package mapped

import (
	"os"

	"golang.org/x/sys/unix"
)

// Open returns nil for a file that is quicker to read, or cannot be mapped.
func Open(path string) *File {
	const smallest = 256 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < smallest {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	return &File{data}
}

// Evict takes the pages that have been touched out of the process's memory. The data stays as it is.
func (f *File) Evict() { _ = unix.Madvise(f.Data, unix.MADV_DONTNEED) }

// Close ends the mapping.
func (f *File) Close() { _ = unix.Munmap(f.Data) }
