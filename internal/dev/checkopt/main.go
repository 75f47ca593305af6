// Command checkopt checks that every pass of the optimizer refines random programs. See docs/checking.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/irwasm/irwasm/internal/dev/refine"
)

var (
	first     = flag.Uint64("seed", 1, "the first seed")
	functions = flag.Int("functions", 200_000, "stop after `N` generated functions")
	kind      = flag.String("kind", "", "use only this `generator`, such as kernel")
	most      = flag.Int("findings", 1, "stop after `N` findings")
	shrink    = flag.Bool("shrink", true, "shrink and print the program of each finding")
	workers   = flag.Int("j", runtime.GOMAXPROCS(0), "check `N` programs at once")
)

// A tally hands out the seeds, and counts what comes of them.
type tally struct {
	sync.Mutex
	next                          uint64
	functions, trials             int
	programs, undefined, findings int
	byKind                        map[string]int
}

func main() {
	flag.Parse()
	debug.SetGCPercent(400) // next to nothing outlives its seed
	t := &tally{next: *first, byKind: map[string]int{}}
	var group sync.WaitGroup
	for range *workers {
		group.Go(func() {
			for seed, ok := t.take(); ok; seed, ok = t.take() {
				result, err := refine.Seed(seed)
				t.add(seed, result, err)
			}
		})
	}
	group.Wait()
	for _, kind := range slices.Sorted(maps.Keys(t.byKind)) {
		fmt.Printf("%8d functions: %s\n", t.byKind[kind], kind)
	}
	fmt.Printf("%d functions in %d programs, on %d inputs; %d more programs were undefined; %d findings\n",
		t.functions, t.programs, t.trials, t.undefined, t.findings)
	if t.findings > 0 {
		os.Exit(1)
	}
}

func (t *tally) take() (seed uint64, ok bool) {
	t.Lock()
	defer t.Unlock()
	for skipped := 0; *kind != "" && refine.Kind(t.next) != *kind; skipped++ {
		if t.next++; skipped > 100 {
			log.Fatalf("there is no generator %q", *kind)
		}
	}
	t.next++
	return t.next - 1, t.functions < *functions && t.findings < *most
}

func (t *tally) add(seed uint64, r refine.Result, err error) {
	t.Lock()
	defer t.Unlock()
	if r.Functions == 0 {
		t.undefined++
	} else {
		t.programs++
	}
	t.functions, t.trials, t.byKind[r.Kind] = t.functions+r.Functions, t.trials+r.Trials, t.byKind[r.Kind]+r.Functions
	switch {
	case err != nil:
		fmt.Println(err)
	case r.Finding == nil:
		return
	case *shrink:
		fmt.Printf("; seed %d\n%s\n", seed, r.Report())
	default:
		fmt.Printf("seed %d: %v\n", seed, r.Finding)
	}
	t.findings++
}
