// Package parallel runs independent pieces of a compilation on several
// goroutines, with an outcome that does not depend on their number.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Pool says how many goroutines to use and when to give up.
// The zero value uses every processor and never gives up.
type Pool struct {
	Context context.Context
	Workers int
	// Finished, if not nil, is called on a worker after each of the total pieces of an Each.
	Finished func(total int)
}

// mostWorkers is more than any machine gains from. Each worker has tables of its own.
const mostWorkers = 1024

// Size returns the number of workers.
func (p Pool) Size() int {
	if p.Workers > 0 {
		return min(p.Workers, mostWorkers)
	}
	return runtime.GOMAXPROCS(0)
}

// Err returns the context's error, if it has ended.
func (p Pool) Err() error {
	if p.Context == nil {
		return nil
	}
	return p.Context.Err()
}

// Interrupt does not return if the context has ended: the nearest [Guard] or [Pool.Each] returns its
// error instead. It takes nanoseconds, so that a long pass can call it at each step.
func (p Pool) Interrupt() {
	if err := p.Err(); err != nil {
		panic(interruption{err})
	}
}

type interruption struct{ err error }

// Each calls do for every i below n, starting them in order. The worker number,
// which is below Size, lets do keep scratch space. Each returns the error of the
// lowest i that failed; a panic counts as a [*Fault].
func (p Pool) Each(n int, do func(worker, i int) error) error {
	var (
		next   atomic.Int64
		mu     sync.Mutex
		lowest = n
		first  error
	)
	work := func(worker int) {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			err := p.Err()
			if err == nil {
				err = Guard(func() error {
					err := do(worker, i)
					if p.Finished != nil {
						p.Finished(n)
					}
					return err
				})
			}
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < lowest {
					lowest, first = i, err
				}
				mu.Unlock()
			}
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(p.Size(), n); worker++ {
		wg.Go(func() { work(worker) })
	}
	work(0)
	wg.Wait()
	return first
}

// A Fault is a panic inside the compiler: always a bug in it.
type Fault struct {
	Where string // the pass and function, if known
	Value any
	Stack []byte
}

func (f *Fault) Error() string {
	if f.Where == "" {
		return fmt.Sprintf("internal error: %v", f.Value)
	}
	return fmt.Sprintf("internal error in %s: %v", f.Where, f.Value)
}

// Guard calls do and turns a panic into a [*Fault].
func Guard(do func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			fault := asFault(value)
			if stop, ok := fault.Value.(interruption); ok {
				err = stop.err
			} else {
				err = fault
			}
		}
	}()
	return do()
}

// Blame is deferred, to name the pass and function in a panic that passes by.
// It reads *pass only then, so one Blame can cover a series of passes.
func Blame(pass *string, function string) {
	if value := recover(); value != nil {
		fault := asFault(value)
		if fault.Where == "" {
			if fault.Where = "pass " + *pass; function != "" {
				fault.Where += " on function @" + function
			}
		}
		panic(fault)
	}
}

func asFault(value any) *Fault {
	if fault, ok := value.(*Fault); ok {
		return fault
	}
	return &Fault{Value: value, Stack: debug.Stack()}
}
