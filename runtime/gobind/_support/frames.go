package support

// The calls in progress, in both directions, and what must happen when each ends.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
)

// A failure is the panic that carries an error to the end of the call in progress.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// A frame is a call in progress. What is in later runs when it ends; what is in undo, only if it fails.
type frame struct {
	ctx         context.Context
	top         uint32
	stack       uint64
	held        int
	fromC       bool
	hasTurn     bool // the call is the user's
	thrown      error
	later, undo []func()
}

func (m *machine) frame() *frame { return &m.frames[len(m.frames)-1] }

func (m *machine) push(ctx context.Context) *frame {
	stack := m.stackTop
	if m.depth > 0 && m.stack != nil {
		stack = m.stack.Get()
	}
	m.frames = append(m.frames, frame{ctx: ctx, top: m.top, stack: stack, held: len(m.held)})
	return m.frame()
}

// enter starts a call. Unless it fails, leave must be deferred.
func (m *machine) enter(ctx context.Context) error {
	if m == nil {
		return errors.New("the handle is nil")
	} else if err := ctx.Err(); err != nil {
		return err
	} else if !m.turn.TryLock() {
		return ErrBusy
	} else if m.closed {
		m.turn.Unlock()
		return fmt.Errorf("the library is %w", ErrClosed)
	}
	m.push(ctx).hasTurn = true
	return nil
}

// outside runs the user's function, which may call the library. Another goroutine's call cannot
// be told from such a one, so it must end before this returns to C.
func (m *machine) outside(function func()) {
	depth := m.depth
	m.turn.Unlock()
	defer func() {
		for m.turn.Lock(); m.depth != depth; m.turn.Lock() {
			m.turn.Unlock()
			runtime.Gosched()
		}
	}()
	function()
}

// leave ends a call, and turns a failure into its error. Without a place for that, the failure goes on.
func (m *machine) leave(err *error) {
	problem, f := recover(), *m.frame()
	clear(m.held[f.held:])
	*m.frame() = frame{}
	m.frames, m.held, m.top, m.keeping = m.frames[:len(m.frames)-1], m.held[:f.held], f.top, nil
	if problem != nil {
		if m.stack != nil {
			m.stack.Set(f.stack)
		}
		f.later = append(f.later, f.undo...)
	}
	for len(f.later) > 0 {
		if next := try(&f.later); problem == nil {
			problem = next
		}
	}
	if f.hasTurn {
		m.turn.Unlock()
	}
	if failed, ok := problem.(failure); ok && err != nil {
		*err = failed.error
	} else if problem != nil {
		panic(problem)
	}
}

func try(cleanups *[]func()) (problem any) {
	defer func() { problem = recover() }()
	runAll(cleanups)
	return nil
}

func runAll(cleanups *[]func()) {
	for len(*cleanups) > 0 {
		last := (*cleanups)[len(*cleanups)-1]
		*cleanups = (*cleanups)[:len(*cleanups)-1]
		last()
	}
}

func (m *machine) later(cleanup func()) {
	list := m.keeping
	if list == nil {
		list = &m.frame().later
	}
	*list = append(*list, cleanup)
}

func (m *machine) freeLater(at uint32, free int) {
	if at != 0 {
		m.later(func() { m.call(free, uint64(at)) })
	}
}

func (m *machine) onFailure(cleanup func()) { m.frame().undo = append(m.frame().undo, cleanup) }

// done fails if one of the call's callbacks has.
func (m *machine) done() {
	if err := m.frame().thrown; err != nil {
		panic(failure{err})
	}
}

func (m *machine) fail(function string, code int64, message uint32) {
	m.done()
	panic(failure{&StatusError{function, code, m.readText(message)}})
}

// postpone saves a callback's error, which may be nil, until C has returned and so has put
// its own state in order. It reports whether there is one, from this callback or an earlier one.
func (m *machine) postpone(err error) bool {
	if len(m.frames) < 2 {
		return err != nil
	}
	outer := &m.frames[len(m.frames)-2]
	if outer.thrown == nil {
		outer.thrown = err
	}
	return outer.thrown != nil
}

func (m *machine) key() uint32 {
	m.lastKey = m.lastKey%math.MaxInt32 + 1
	return m.lastKey
}

// callbacks are the functions that C can call through one parameter, by their user data or else their slot.
type callbacks[F any] map[uint32]F

// add returns the pointer that an export makes of a slot. A function that is not kept hides that of an outer call.
func (c callbacks[F]) add(m *machine, export int, slots, data uint32, f F, what string) uint32 {
	slot := uint32(0)
	for _, taken := c[slot]; taken && slots > 1; _, taken = c[slot] {
		slot++
	}
	if slot == slots {
		failf("%s: C keeps %d such callbacks already", what, slots)
	}
	key := data + slot
	hidden, hides := c[key]
	c[key] = f
	m.later(func() {
		if delete(c, key); hides {
			c[key] = hidden
		}
	})
	return uint32(m.call(export, uint64(slot))[0])
}

func (c callbacks[F]) find(key uint32) F {
	f, ok := c[key]
	if !ok {
		failf("C has called a callback that it was only lent: its rule needs kept")
	}
	return f
}
