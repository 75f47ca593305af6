//go:build unix

package wasi

import (
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// openWithoutWaiting keeps open from waiting for the other end of a FIFO, and from taking a terminal.
const openWithoutWaiting = unix.O_NONBLOCK | unix.O_NOCTTY

// readyRoom is PIPE_BUF: what a pipe that is ready takes without waiting.
func readyRoom() int {
	if runtime.GOOS == "linux" {
		return 4096
	}
	return 512
}

// pollFiles waits until a file is ready, for at most timeout. It may return early.
func pollFiles(watches []watch, timeout time.Duration) error {
	list := make([]unix.PollFd, len(watches))
	for i, w := range watches {
		list[i].Events = unix.POLLIN
		if w.write {
			list[i].Events = unix.POLLOUT
		}
		conn, err := w.file.SyscallConn() // Fd would change the file's mode
		if err == nil {
			err = conn.Control(func(fd uintptr) { list[i].Fd = int32(fd) })
		}
		if err != nil {
			return os.ErrClosed
		}
	}
	if _, err := unix.Poll(list, int((timeout+time.Millisecond-1)/time.Millisecond)); err != nil && err != unix.EINTR {
		return err
	}
	for i, p := range list {
		watches[i].ready, watches[i].hungUp = p.Revents != 0, p.Revents&unix.POLLHUP != 0
	}
	return nil
}
