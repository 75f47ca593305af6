package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/irwasm/irwasm"
)

const (
	// quietTime is how long a build may take before it says what it is doing.
	quietTime      = 2 * time.Second
	redrawInterval = 100 * time.Millisecond
)

// isTerminal reports whether a person is likely to be watching w.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// watch makes a build with these options show its progress on w, unless that is no terminal or has a trace to show.
func watch(w io.Writer, opts *irwasm.Options) (stop func()) {
	if !isTerminal(w) || opts.Trace.PrintAfter != "" || opts.Trace.TimePasses || opts.Trace.RewriteLimit != nil {
		return func() {}
	}
	opts.Progress, stop = showProgress(w)
	return stop
}

// showProgress keeps one line of w up to date from quietTime on. Stopping erases it.
func showProgress(w io.Writer) (report func(irwasm.Progress), stop func()) {
	var latest atomic.Pointer[irwasm.Progress]
	latest.Store(&irwasm.Progress{Stage: "start"})
	start, stopping, stopped := time.Now(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		// Spaces erase on every terminal; escape sequences do not.
		for wait, width := quietTime, 0; ; wait = redrawInterval {
			select {
			case <-time.After(wait):
				line := describeProgress(*latest.Load(), time.Since(start))
				width = max(width, len(line))
				fmt.Fprintf(w, "\r%-*s", width, line)
			case <-stopping:
				if width > 0 {
					fmt.Fprint(w, "\r"+strings.Repeat(" ", width)+"\r")
				}
				return
			}
		}
	}()
	return func(p irwasm.Progress) { latest.Store(&p) }, func() {
		close(stopping)
		<-stopped
	}
}

func describeProgress(p irwasm.Progress, elapsed time.Duration) string {
	line := fmt.Sprintf("irwasm: %d s, %s", elapsed/time.Second, p.Stage)
	if p.Total > 1 {
		line += fmt.Sprintf(" %d/%d", p.Done, p.Total)
	}
	return line
}
