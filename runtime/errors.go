package runtime

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tetratelabs/wazero/sys"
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

// An importError carries the error of an imported Go function out through the program.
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
	// Frames holds up to 30 calls, innermost first. It is empty when the engine's own stack ran out.
	Frames []Frame
	// Truncated is set if there may have been more calls than Frames holds.
	Truncated bool
}

// A Frame is one call in a backtrace.
type Frame struct {
	// Function is the name from the name section, or else "$" and the function's index.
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
	if failed := (*importError)(nil); errors.As(err, &failed) {
		return failed
	}
	if exit := (*sys.ExitError)(nil); errors.As(err, &exit) {
		return &ExitError{int(int32(exit.ExitCode()))}
	}
	trap := parseTrap(err.Error(), in.module.name)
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
//		module.function(i32,i32) i32
//			0x1a2: /src/file.c:7:3
var (
	trapText      = regexp.MustCompile(`(?s)wasm error: ([^\n]*)\nwasm stack trace:\n\t(.*)`)
	signatureText = regexp.MustCompile(`\([\w,]*\)( \w+| \([\w,]*\))?$`)
	positionText  = regexp.MustCompile(`^\t0x[0-9a-f]+: (.*?)( \(inlined\))?$`)
)

// parseTrap returns nil if text does not describe a trap.
func parseTrap(text, moduleName string) *Trap {
	match := trapText.FindStringSubmatch(text)
	if match == nil {
		if strings.HasSuffix(text, StackOverflow) { // the engine's: it does not unwind that
			return &Trap{Reason: StackOverflow}
		}
		return nil
	}
	trap := &Trap{Reason: match[1]}
	for line := range strings.SplitSeq(match[2], "\n\t") {
		if position := positionText.FindStringSubmatch(line); position != nil && len(trap.Frames) > 0 {
			trap.Frames[len(trap.Frames)-1].Position = position[1]
		} else if strings.HasPrefix(line, "... ") {
			trap.Truncated = true
		} else if function, ok := strings.CutPrefix(line, moduleName+"."); ok {
			trap.Frames = append(trap.Frames, Frame{Function: signatureText.ReplaceAllString(function, "")})
		}
	}
	return trap
}
