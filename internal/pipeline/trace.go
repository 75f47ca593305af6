package pipeline

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
)

// A tracer carries out the options of [Trace].
type tracer struct {
	trace                 Trace
	stageTimes, passTimes timings
	rewrites              int
	lastRewrite           string
}

func (t *tracer) logf(format string, args ...any) {
	if t.trace.Log != nil {
		_, _ = fmt.Fprintf(t.trace.Log, format, args...) // a broken log is no reason to fail a build
	}
}

func (t *tracer) configure(config *opt.Config) {
	config.Passes, config.VerifyEach, config.PrintAfter = t.trace.Passes, t.trace.VerifyEach, t.trace.PrintAfter
	config.Print = func(pass string, f *ir.Function) { t.logf("; after %s\n%s\n", pass, text.FormatFunction(f)) }
	if t.trace.TimePasses {
		config.Time = t.passTimes.add
	}
	if limit := t.trace.RewriteLimit; limit != nil {
		config.Allow = func(pass, function string) bool {
			if t.rewrites++; t.rewrites == *limit {
				t.lastRewrite = "pass " + pass
				if function != "" {
					t.lastRewrite += " on function @" + function
				}
			}
			return t.rewrites <= *limit
		}
	}
}

// report prints what is known only at the end.
func (t *tracer) report() {
	if t.trace.TimePasses {
		t.printTimes("stage (wall clock)", &t.stageTimes)
		t.printTimes("pass (all workers)", &t.passTimes)
	}
	if t.lastRewrite != "" {
		t.logf("last rewrite: %s\n", t.lastRewrite)
	} else if limit := t.trace.RewriteLimit; limit != nil && t.rewrites < *limit {
		t.logf("rewrites: %d\n", t.rewrites)
	}
}

func (t *tracer) printTimes(title string, times *timings) {
	t.logf("%-22s %10s\n", title, "ms")
	for _, row := range times.rows {
		t.logf("  %-20s %10.1f\n", row.name, row.spent.Seconds()*1000)
	}
}

// timings sums durations by name, in order of first appearance.
type timings struct {
	mu   sync.Mutex
	rows []timing
}

type timing struct {
	name  string
	spent time.Duration
}

func (t *timings) add(name string, spent time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.rows, func(row timing) bool { return row.name == name }); i >= 0 {
		t.rows[i].spent += spent
	} else {
		t.rows = append(t.rows, timing{name, spent})
	}
}
