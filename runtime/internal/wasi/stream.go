package wasi

// Pipes, terminals, sockets and the caller's readers and writers may wait for ever. A read or write
// cannot be taken back, so where the host can tell, it is not begun until it would not wait.

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"time"
)

const (
	// grace is how long output is still waited for once the context is done.
	grace = 200 * time.Millisecond
	// pollInterval is the longest that waiting for a file goes without a look at the context.
	pollInterval = 20 * time.Millisecond
)

// GraceEnd returns until when a program whose context is done may still write. The first call starts that time.
func (s *System) GraceEnd() time.Time {
	if s.graceEnd.IsZero() {
		s.graceEnd = time.Now().Add(grace)
	}
	return s.graceEnd
}

func (s *System) graceIsOver() bool { return s.ctx.Err() != nil && time.Now().After(s.GraceEnd()) }

func inputStream(r io.Reader) *descriptor {
	if r == nil {
		r = strings.NewReader("")
	}
	d := givenStream(r)
	d.reader = r
	return d
}

func outputStream(w io.Writer) *descriptor {
	if w == nil {
		w = io.Discard
	}
	d := givenStream(w)
	d.writer = w
	return d
}

func givenStream(stream any) *descriptor {
	d := &descriptor{given: true, waits: true}
	switch stream := stream.(type) {
	case *os.File:
		if info, err := stream.Stat(); err == nil && !info.IsDir() {
			d.describe(stream, info)
		}
	case *bytes.Buffer, *bytes.Reader, *strings.Builder, *strings.Reader:
		d.waits = false
	default:
		d.waits = stream != io.Discard
	}
	return d
}

// A watch is a wait for a file to be ready.
type watch struct {
	file          *os.File
	write         bool
	ready, hungUp bool
}

// await returns once reading or writing d would not wait, as far as the host can tell.
func (d *descriptor) await(ctx context.Context, write, nonblock bool) error {
	for watches := []watch{{file: d.host, write: write}}; d.host != nil && ctx.Err() == nil; {
		timeout := pollInterval
		if nonblock {
			timeout = 0
		}
		if err := pollFiles(watches, timeout); err != nil || watches[0].ready {
			return err
		} else if nonblock {
			return errAgain
		}
	}
	return ctx.Err()
}

// takeTurn reports whether it has. A turn that is free is taken even if the context is done.
func (s *System) takeTurn(turn chan struct{}) bool {
	select {
	case turn <- struct{}{}:
		return true
	default:
	}
	select {
	case turn <- struct{}{}:
		return true
	case <-s.ctx.Done():
		return false
	}
}

// readStream returns what one read gives. The result is valid until the next read or write.
func (s *System) readStream(d *descriptor, size int) ([]byte, error) {
	buffer, nonblock := s.scratch(size), d.flags&flagNonblock != 0
	defer s.letOthersCall()()
	if d.given {
		if !s.takeTurn(s.reading) {
			return nil, s.ctx.Err()
		}
		defer func() { <-s.reading }()
	}
	if n := transferAtOnce(d.host, buffer, false); n > 0 {
		return buffer[:n], nil
	}
	var setDeadline func(time.Time) error
	if conn, ok := d.reader.(interface{ SetReadDeadline(time.Time) error }); ok && d.host == nil {
		setDeadline = conn.SetReadDeadline
	}
	n, err := s.interruptibly(time.Now, setDeadline, func(ctx context.Context) (n int, err error) {
		for n == 0 && err == nil && size > 0 {
			if err = d.await(ctx, false, nonblock); err == nil {
				n, err = d.reader.Read(buffer)
			}
		}
		return n, err
	})
	return buffer[:n], err
}

func (s *System) writeStream(d *descriptor, data []byte) (int, error) {
	nonblock := d.flags&flagNonblock != 0
	defer s.letOthersCall()()
	if d.given {
		if !s.takeTurn(s.writing) {
			return 0, s.ctx.Err()
		}
		defer func() { <-s.writing }()
	}
	if s.ctx.Done() == nil && !nonblock {
		return d.writer.Write(data)
	}
	done := transferAtOnce(d.host, data, true)
	if data = data[done:]; len(data) == 0 {
		return done, nil
	}
	step := len(data)
	var setDeadline func(time.Time) error
	if d.host != nil {
		step = readyRoom()
	} else if conn, ok := d.writer.(interface{ SetWriteDeadline(time.Time) error }); ok {
		setDeadline = conn.SetWriteDeadline
	}
	n, err := s.interruptibly(s.GraceEnd, setDeadline, func(ctx context.Context) (total int, err error) {
		for n := step; total < len(data) && n == step && err == nil; total += n {
			if n, err = 0, d.await(ctx, true, nonblock); err == nil {
				n, err = d.writer.Write(data[total:min(total+step, len(data))])
			}
		}
		return total, err
	})
	return done + n, err
}

// interruptibly reads or writes the buffer on another goroutine. Once the call's context is done and the
// time that until gives has come, it stops the transfer through its context, and setDeadline unless that
// is nil. One that still does not return is left behind.
func (s *System) interruptibly(
	until func() time.Time, setDeadline func(time.Time) error, transfer func(context.Context) (int, error),
) (int, error) {
	if s.ctx.Done() == nil {
		return transfer(s.ctx)
	}
	var (
		n        int
		err      error
		panicked any
	)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { panicked = recover() }()
		n, err = transfer(ctx)
	}()
	if !closesBefore(done, s.ctx.Done()) && !closesBefore(done, time.After(time.Until(until()))) {
		if stop(); setDeadline != nil && setDeadline(time.Now()) == nil {
			defer setDeadline(time.Time{}) //nolint:errcheck // it has just worked
		}
		if !closesBefore(done, time.After(2*pollInterval)) {
			s.buffer = nil // it is the goroutine's now
			return 0, s.ctx.Err()
		}
	}
	if panicked != nil {
		panic(panicked)
	}
	return n, err
}

func closesBefore[T any](c <-chan struct{}, other <-chan T) bool {
	select {
	case <-c:
		return true
	case <-other:
		return false
	}
}
