//go:build unix

package wasi

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// blockingPipe is like a shell's, which Go cannot interrupt.
func blockingPipe(t *testing.T) (r, w *os.File) {
	var ends [2]int
	check(t, unix.Pipe(ends[:]))
	r, w = os.NewFile(uintptr(ends[0]), "r"), os.NewFile(uintptr(ends[1]), "w")
	t.Cleanup(func() { check(t, errors.Join(r.Close(), w.Close())) })
	return r, w
}

// stops makes a call that waits for ever, and wants it to end with its context.
func (g *guest) stops(name string, args ...any) {
	g.Helper()
	var cancel context.CancelFunc
	g.ctx, cancel = context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	if code, err := g.try(name, args...); !errors.Is(err, context.DeadlineExceeded) {
		g.Errorf("%s = %d, %v; want the context's error", name, code, err)
	}
	g.ctx = context.Background()
}

func transfersInProgress() int {
	stacks := make([]byte, 1<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "created by github.com/irwasm/irwasm/runtime/internal/wasi.(*System)")
}

func awaitNoTransfers(t *testing.T) {
	for start := time.Now(); transfersInProgress() > 0; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("a goroutine is left")
		}
	}
}

func TestWaitsEndAndLeaveNothing(t *testing.T) {
	r, w := blockingPipe(t)
	near, far := net.Pipe()
	for _, ends := range [][3]io.ReadWriter{{r, w, w}, {near, near, far}} {
		g := newGuest(t, Config{Stdin: ends[0], Stdout: ends[1]})
		g.stops("fd_read", g.transfer(0, 100)...)
		awaitNoTransfers(t)
		go ends[2].Write([]byte("later")) //nolint:errcheck // the read shows that it worked
		if got := g.read(0); got != "later" {
			t.Errorf("the next read of a %T gives %q", ends[0], got)
		}
		g.stops("fd_write", g.transfer(1, 512<<10)...)
		awaitNoTransfers(t)
	}
}

func TestWaitsForOtherStreamsEnd(t *testing.T) {
	silent, _ := io.Pipe()
	_, deaf := io.Pipe()
	g := newGuest(t, Config{Stdin: silent, Stdout: deaf})
	g.stops("fd_read", g.transfer(0, 100)...)
	g.stops("fd_write", g.transfer(1, 100)...)
	check(t, errors.Join(silent.Close(), deaf.Close()))
	awaitNoTransfers(t)
}

func TestPollingAndFIFOs(t *testing.T) {
	dir := t.TempDir()
	check(t, unix.Mkfifo(filepath.Join(dir, "fifo"), 0o666))
	g := newGuest(t, Config{Mounts: []Mount{{Host: dir}}})
	g.open(errNotDir, box, "fifo", openDirectory, rightRead)
	g.stops("path_open", box, followLink, "fifo", 0, rightWrite, 0, 0, resultAt)
	reader := g.open(0, box, "fifo", 0, rightRead)
	writer := g.open(0, box, "fifo", 0, rightWrite)
	g.stops("fd_read", g.transfer(reader, 100)...)

	const subscriptionAt, eventAt = 8192, 16384
	g.memory[subscriptionAt+8], g.memory[subscriptionAt+16] = onRead, byte(reader)
	g.stops("poll_oneoff", subscriptionAt, eventAt, 1, resultAt)
	copy(g.memory[dataAt:], "text")
	g.want(0, "fd_write", g.transfer(writer, 4)...)
	g.want(0, "fd_close", writer)
	if n := g.want(0, "poll_oneoff", subscriptionAt, eventAt, 1, resultAt); n != 1 || g.memory[eventAt+24] != 1 {
		t.Errorf("got %d events, the first % x; want one that says that the writer has gone", n, g.memory[eventAt:][:eventSize])
	}
	if got := g.read(reader) + "|" + g.read(reader); got != "text|" {
		t.Errorf("read %q", got)
	}
	g.stops("fd_write", g.transfer(g.open(0, box, "fifo", 0, rightWrite), 512<<10)...)
	awaitNoTransfers(t)
}

func TestThreadsOpenBothEndsOfAFIFO(t *testing.T) {
	dir := t.TempDir()
	check(t, unix.Mkfifo(filepath.Join(dir, "fifo"), 0o666))
	g := newGuest(t, Config{Mounts: []Mount{{Host: dir}}})
	other, writer := &guest{t, g.system.Thread(), g.ctx, make([]byte, dataAt)}, make(chan uint32)
	go func() { writer <- other.open(0, box, "fifo", 0, rightWrite) }()
	time.Sleep(2 * pollInterval) // for that to wait
	if reader := g.open(0, box, "fifo", 0, rightRead); <-writer == reader {
		t.Errorf("both have the descriptor %d", reader)
	}
}
