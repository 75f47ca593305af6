package runtime

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/runtime/internal/meter"
	"github.com/irwasm/irwasm/runtime/internal/wasi"
)

// An ExitError reports that the program called exit.
type ExitError struct {
	Status int
}

func (e *ExitError) Error() string { return fmt.Sprintf("exit status %d", e.Status) }

// A timeoutError reports that a call took longer than this limit.
type timeoutError time.Duration

func (e timeoutError) Error() string { return "timed out after " + time.Duration(e).String() }
func (e timeoutError) Unwrap() error { return context.DeadlineExceeded }

var errEnded = errors.New("the instance has ended")

// An unwinding carries the error of a host function out through the program.
type unwinding struct{ error }

// An importError is the error of an imported Go function.
type importError struct {
	name string
	err  error
}

func (e *importError) Error() string { return "import " + e.name + ": " + e.err.Error() }
func (e *importError) Unwrap() error { return e.err }

// Some values of [Trap.Reason].
const (
	// StackOverflow means that the stack in linear memory, or the engine's own, ran out.
	StackOverflow = "stack overflow"
	// OutOfBounds means a load or store outside linear memory.
	OutOfBounds = "out of bounds memory access"
	// Unreachable is how abort and failed assertions end.
	Unreachable = "unreachable"
)

// A Trap reports that the program did something that wasm forbids.
type Trap struct {
	// Reason says what: "unreachable", "integer divide by zero" and so on.
	Reason string
	// Frames holds up to 30 calls, innermost first, and with DWARF those inlined into them.
	// It is empty when the engine's own stack ran out.
	Frames []Frame
	// Truncated is set if there may have been more calls than Frames holds.
	Truncated bool
}

// A Frame is one call in a backtrace.
type Frame struct {
	// Function is the demangled name, or else "$" and the function's index.
	Function string
	// Position is "file:line:column" if the module has DWARF line tables.
	Position string
}

// Error returns the reason and the backtrace, with each run of equal frames on one line.
func (t *Trap) Error() string {
	var b strings.Builder
	b.WriteString("trap: " + t.Reason)
	for rest := t.Frames; len(rest) > 0; {
		frame, n := rest[0], 1
		for n < len(rest) && rest[n] == frame {
			n++
		}
		rest = rest[n:]
		b.WriteString("\n    at " + frame.Function)
		if frame.Position != "" {
			b.WriteString(" (" + frame.Position + ")")
		}
		if n > 1 {
			fmt.Fprintf(&b, " (%d times)", n)
		}
	}
	if t.Truncated {
		b.WriteString("\n    ...")
	}
	return b.String()
}

// explain turns an error of wazero's into one of this package's.
func (in *Instance) explain(err error) error {
	if host := (unwinding{}); errors.As(err, &host) {
		if status, ok := host.error.(wasi.Exit); ok {
			return &ExitError{int(status)}
		}
		return host.error
	}
	trap := parseTrap(err.Error(), in.module.metered)
	if trap == nil {
		return err
	}
	if trap.Reason == OutOfBounds && in.stack.overflowed() {
		trap.Reason = StackOverflow
	}
	return trap
}

// wazero gives a trap only as text:
//
//	wasm error: unreachable
//	wasm stack trace:
//		.$12(i32,i32) i32
//			0x1a2: metered:1
var (
	trapText  = lazy.Regexp(`(?s)wasm error: ([^\n]*)\nwasm stack trace:\n\t(.*)`)
	frameText = lazy.Regexp(`\.\$(\d+)\(.*(?:\n\t\t0x([0-9a-f]+))?`)
)

// parseTrap returns nil if text does not describe a trap.
func parseTrap(text string, m *meter.Module) *Trap {
	match := trapText().FindStringSubmatch(text)
	if match == nil {
		if strings.HasSuffix(text, StackOverflow) { // the engine's: it does not unwind that
			return &Trap{Reason: StackOverflow}
		}
		return nil
	}
	trap := &Trap{Reason: match[1], Truncated: strings.Contains(match[2], "\n\t... ")}
	known := map[string][]Frame{} // a recursion repeats its frames, and the look-ups are slow
	for _, frame := range frameText().FindAllStringSubmatch(match[2], -1) {
		if _, ok := known[frame[0]]; !ok {
			index, _ := strconv.ParseUint(frame[1], 10, 32)
			offset, _ := strconv.ParseUint(frame[2], 16, 32) // 0 has no position
			for _, f := range m.Frames(uint32(index), uint32(offset)) {
				known[frame[0]] = append(known[frame[0]], Frame(f))
			}
		}
		trap.Frames = append(trap.Frames, known[frame[0]]...)
	}
	return trap
}
