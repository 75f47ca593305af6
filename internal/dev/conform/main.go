// Conform checks that irwasm compiles the outside test suites correctly.
//
//	go run ./internal/dev/conform [flags] [SUITE...]
//
// With no suite named it runs them all. See docs/testing.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// settings holds the command line.
type settings struct {
	irwasm, flags string
	levels        []corpus.Level   // nil for each suite's own
	engines       []engines.Engine // likewise
	filter        *regexp.Regexp
	seed, count   int
	quick, bisect bool
	workers       int
	timeout       time.Duration
}

func main() {
	s := parseFlags()
	if err := s.run(flag.Args()); err != nil {
		if !errors.Is(err, errFailures) {
			fmt.Fprintln(os.Stderr, "conform:", err)
		}
		os.Exit(1)
	}
}

func parseFlags() *settings {
	s := &settings{filter: regexp.MustCompile("")}
	flag.StringVar(&s.irwasm, "irwasm", "", "the irwasm `command` (default: built from this checkout)")
	flag.StringVar(&s.flags, "flags", "", "more `arguments` for irwasm build, such as --verify-each")
	flag.Func("levels", "comma-separated `levels` among 0, 1, 2 and s (default: the suite's)",
		func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				level, err := corpus.ParseLevel(name)
				if err != nil {
					return err
				}
				s.levels = append(s.levels, level)
			}
			return nil
		})
	flag.Func("engines", "comma-separated `engines` among wazero, node and node-baseline (default: the suite's)",
		func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				s.engines = append(s.engines, engines.Engine(name))
			}
			return nil
		})
	flag.Func("run", "check only the programs whose names match `regexp`", func(pattern string) (err error) {
		s.filter, err = regexp.Compile(pattern)
		return err
	})
	flag.IntVar(&s.seed, "seed", 1, "the first Csmith `seed`")
	flag.IntVar(&s.count, "count", 0,
		fmt.Sprintf("check the first `n` programs or seeds of each suite (default: all, and %d seeds)", csmithSeeds))
	flag.BoolVar(&s.quick, "quick", false, "check a fixed part of each suite")
	flag.BoolVar(&s.bisect, "bisect", false, "find the first bad rewrite of each failure")
	flag.IntVar(&s.workers, "j", runtime.GOMAXPROCS(0), "check `n` programs at once")
	flag.DurationVar(&s.timeout, "timeout", time.Minute, "the longest that a program may run")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: conform [flags] [%s]\n", strings.Join(suiteNames(), "] ["))
		flag.PrintDefaults()
	}
	flag.Parse()
	return s
}

// errFailures stands for failures that have been printed.
var errFailures = errors.New("some checks failed")

func (s *settings) run(wanted []string) (err error) {
	c, err := corpus.Open()
	if err != nil {
		return err
	}
	checks, err := s.plan(c, wanted)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "conform-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	irwasm, err := corpus.Irwasm(s.irwasm, dir)
	if err != nil {
		return err
	}

	queue := make(chan check, len(checks))
	for _, c := range checks {
		queue <- c
	}
	close(queue)
	outcomes := make(chan error)
	var workers sync.WaitGroup
	for i := range max(s.workers, 1) {
		w := worker{s, irwasm, filepath.Join(dir, fmt.Sprintf("%d.wasm", i))}
		workers.Go(func() {
			for c := range queue {
				outcomes <- w.perform(c)
			}
		})
	}
	defer workers.Wait()
	return tally(outcomes, len(checks))
}

// tally prints failures as they come, and then the totals.
func tally(outcomes <-chan error, count int) error {
	var passed, failed, skipped, refused int
	for range count {
		switch err := <-outcomes; {
		case err == nil:
			passed++
		case errors.Is(err, corpus.ErrTooSlow):
			skipped++
		case errors.Is(err, errRefused):
			refused++
		default:
			failed++
			fmt.Println("FAIL", strings.ReplaceAll(err.Error(), "\n", "\n    "))
		}
	}
	if skipped > 0 {
		fmt.Printf("%d skipped: %v\n", skipped, corpus.ErrTooSlow)
	}
	if refused > 0 {
		fmt.Printf("%d refused: %v\n", refused, errRefused)
	}
	fmt.Printf("%d passed, %d failed\n", passed, failed)
	if failed > 0 {
		return errFailures
	}
	return nil
}
