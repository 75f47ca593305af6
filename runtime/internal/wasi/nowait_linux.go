package wasi

import (
	"os"

	"golang.org/x/sys/unix"
)

// transferAtOnce reads or writes what it can without waiting, and without changing the file's mode.
// It spares a busy pipe the poll and the goroutine. It returns 0 for all else, errors and a nil file too.
func transferAtOnce(file *os.File, data []byte, write bool) (n int) {
	call := unix.Preadv2
	if write {
		call = unix.Pwritev2
	}
	if conn, err := file.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { n, _ = call(int(fd), [][]byte{data}, -1, unix.RWF_NOWAIT) })
	}
	return max(n, 0)
}
