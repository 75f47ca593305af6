//go:build linux

package runtime_test

import (
	"errors"
	"os"
	"path/filepath"
	goruntime "runtime"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/runtime"
)

// BenchmarkChecks gives the CPU time of each benchmark program under a time limit, over that without checks.
// The two run at once, so on a single processor they meet the same noise:
//
//	taskset -c 0 go test ./runtime -run '^$' -bench Checks -cpu 4 -benchtime 5x
func BenchmarkChecks(b *testing.B) {
	programs, openErr := corpus.Open()
	irwasm, err := corpus.Irwasm("", b.TempDir())
	check(b, errors.Join(openErr, err))
	for _, p := range programs.Benchmarks() {
		b.Run(p.Name, func(b *testing.B) {
			ir, err := p.IR()
			check(b, err)
			path := filepath.Join(b.TempDir(), "a.wasm")
			_, err = irwasm.With("build", ir, "-o", path).With(p.LinkArgs()...).Run(".")
			check(b, err)
			binary, err := os.ReadFile(path)
			check(b, err)
			modules := []*runtime.Module{
				compile(b, binary, runtime.Limits{Time: time.Hour}), compile(b, binary, runtime.Limits{Unchecked: true}),
			}
			var used [2]int64
			for b.Loop() {
				var group sync.WaitGroup
				for i, m := range modules {
					group.Go(func() { used[i] += cpuTimeOfRun(b, m) })
				}
				group.Wait()
			}
			b.ReportMetric(float64(used[0])/float64(used[1]), "ratio")
		})
	}
}

func cpuTimeOfRun(b *testing.B, m *runtime.Module) int64 {
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	var start, end unix.Timespec
	if err := errors.Join(
		unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &start),
		m.Run(b.Context(), runtime.Config{}),
		unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &end),
	); err != nil {
		b.Error(err)
	}
	return end.Nano() - start.Nano()
}
