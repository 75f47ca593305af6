// Package engines runs a module in wazero or in Node, for tests and benchmarks.
package engines

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime"
)

// An Engine is a way to run wasm.
type Engine string

const (
	// Wazero is wazero's compiler, in this process.
	Wazero Engine = "wazero"
	// Node is the node on PATH, with everything compiled ahead by V8's optimizing tier.
	Node Engine = "node"
	// NodeBaseline keeps to V8's baseline tier, which loads huge functions quickly. The optimizing tier
	// would take minutes and gigabytes for them in the background, and Node waits for it before it exits.
	NodeBaseline Engine = "node-baseline"
)

// ErrTimeout reports that a program did not end in time.
var ErrTimeout = errors.New("timed out")

// A Result is what a program did.
type Result struct {
	Stdout, Stderr string
	Status         int           // the exit status
	Value          int32         // what test() returned
	Time           time.Duration // without the engine's start-up and compilation
}

const testEntry = "test"

// Run runs a WASI command with no input. A trap is an error; an exit status is not.
// A timeout of 0 means none. Any other adds checks to the code in wazero, so measure time without one.
func (e Engine) Run(module []byte, timeout time.Duration) (Result, error) {
	return e.call(module, bindings.CommandEntry, timeout)
}

// Test initializes a reactor and calls its export "i32 test()". It is otherwise like [Engine.Run].
func (e Engine) Test(module []byte, timeout time.Duration) (Result, error) {
	return e.call(module, testEntry, timeout)
}

func (e Engine) call(module []byte, entry string, timeout time.Duration) (Result, error) {
	switch e {
	case Wazero:
		return callInWazero(module, entry, timeout)
	case Node:
		return callInNode(module, entry, timeout, "--no-liftoff")
	case NodeBaseline:
		return callInNode(module, entry, timeout, "--liftoff", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering")
	}
	return Result{}, fmt.Errorf("unknown engine %q", e)
}

func callInWazero(binary []byte, entry string, timeout time.Duration) (Result, error) {
	ctx := context.Background()
	module, err := runtime.Compile(ctx, binary, runtime.Limits{Time: timeout, Unchecked: timeout == 0})
	if err != nil {
		return Result{}, err
	}
	defer module.Close()
	var stdout, stderr strings.Builder
	instance, err := module.Instantiate(ctx, runtime.Config{
		Args: []string{"program"}, Stdout: &stdout, Stderr: &stderr,
	})
	if err != nil {
		return Result{}, err
	}

	start := time.Now()
	value, err := instance.Call(entry)
	result := Result{Time: time.Since(start), Stdout: stdout.String(), Stderr: stderr.String()}

	var exit *runtime.ExitError
	switch {
	case errors.As(err, &exit) && entry == bindings.CommandEntry:
		result.Status, err = exit.Status, nil
	case errors.Is(err, context.DeadlineExceeded):
		err = ErrTimeout
	case err == nil && entry == testEntry:
		var ok bool
		if unsigned, is := value.(uint32); is { // as debug metadata may say
			value = int32(unsigned)
		}
		if result.Value, ok = value.(int32); !ok {
			err = fmt.Errorf("%s returned %v, not an i32", entry, value)
		}
	}
	return result, err
}
