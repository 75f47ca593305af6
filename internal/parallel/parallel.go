// Package parallel runs independent pieces of a compilation on several
// goroutines, with an outcome that does not depend on their number.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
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
func (p Pool) Each(n int, do func(worker, i int) error) error { return p.each(n, nil, do) }

// EachBySize is Each for pieces of unequal sizes. It starts the large ones
// first, so that no worker is left with one when the others are done.
func (p Pool) EachBySize(n int, size func(i int) int, do func(worker, i int) error) error {
	if p.Size() == 1 {
		return p.Each(n, do)
	}
	const largeShare = 32 // of a worker's part
	sizes, total := make([]int, n), 0
	for i := range sizes {
		sizes[i] = size(i)
		total += sizes[i]
	}
	order, rest := make([]int, 0, n), make([]int, 0, n)
	for i, size := range sizes {
		if size > total/p.Size()/largeShare {
			order = append(order, i)
		} else {
			rest = append(rest, i)
		}
	}
	slices.SortFunc(order, func(i, k int) int { return sizes[k] - sizes[i] })
	return p.each(n, append(order, rest...), do)
}

// spanLength is how many short pieces outweigh the cost of handing them to a worker.
const spanLength = 64

// Spans returns how many spans [Pool.EachSpan] makes of n pieces.
func Spans(n int) int { return (n + spanLength - 1) / spanLength }

// EachSpan is for pieces too short to be interrupted or reported. It calls do with each
// numbered span of them, from first up to end. A panic is passed on to the caller.
func (p Pool) EachSpan(n int, do func(span, first, end int)) {
	err := Pool{Workers: p.Workers}.Each(Spans(n), func(_, span int) error {
		do(span, span*spanLength, min(n, (span+1)*spanLength))
		return nil
	})
	if err != nil {
		panic(err)
	}
}

// A job is one call of each.
type job struct {
	next   atomic.Int64 // the place in the order
	failed atomic.Int64 // the lowest piece that has, or else their number

	mu      sync.Mutex
	err     error // of that piece
	closed  bool  // to helpers
	helpers sync.WaitGroup
}

// each starts the pieces in the given order, if there is one.
func (p Pool) each(n int, order []int, do func(worker, i int) error) error {
	var j job
	j.failed.Store(int64(n))
	work := func(worker int) {
		for i := int(j.next.Add(1) - 1); i < n; i = int(j.next.Add(1) - 1) {
			if order != nil {
				i = order[i]
			}
			if int64(i) < j.failed.Load() {
				j.note(i, p.attempt(n, func() error { return do(worker, i) }))
			}
		}
	}
	for worker := 1; worker < min(p.Size(), n); worker++ {
		go func() {
			if j.enlist() {
				defer j.helpers.Done()
				growStack(worker)
				work(worker)
			}
		}()
	}
	work(0)
	// A short job is over before a sleeping thread has woken, and does not wait for it.
	j.mu.Lock()
	j.closed = true
	j.mu.Unlock()
	j.helpers.Wait()
	return j.err
}

// growStack gives a new goroutine the stack that passes need in one step, while there is nothing on it to move.
//
//go:noinline
func growStack(i int) byte {
	var room [12 << 10]byte
	return room[i%len(room)]
}

func (p Pool) attempt(total int, do func() error) error {
	if err := p.Err(); err != nil {
		return err
	}
	return Guard(func() error {
		err := do()
		if p.Finished != nil {
			p.Finished(total)
		}
		return err
	})
}

// enlist reports whether a helper has come in time.
func (j *job) enlist() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.closed {
		j.helpers.Add(1)
	}
	return !j.closed
}

func (j *job) note(i int, err error) {
	if err == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if int64(i) < j.failed.Load() {
		j.failed.Store(int64(i))
		j.err = err
	}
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
