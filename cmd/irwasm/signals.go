package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// holdSignals puts off the signals that ask the process to end, which cancel the context instead.
// If one has come, release ends the process by it, so that a shell or make sees why.
func holdSignals(ctx context.Context) (_ context.Context, release func()) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	first := make(chan os.Signal, 1)
	go func() {
		s := <-signals
		cancel(fmt.Errorf("stopped by a signal: %v", s))
		first <- s
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		if s, ok := (<-first).(syscall.Signal); ok {
			if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
				time.Sleep(time.Second) // another thread may get it
			}
			os.Exit(statusSignal + int(s))
		}
	}
}
