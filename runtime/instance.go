package runtime

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/tetratelabs/wazero/api"
)

// An Instance is a module with its own memory, globals and open files.
// Only one goroutine may use it at a time.
type Instance struct {
	module  *Module
	wasm    api.Module
	imports []hostFunc // parallel to module.imports
	stack   shadowStack
	// ctx is the context of the innermost running call, or between calls that of the instance.
	ctx context.Context
}

// instanceKey finds the calling Instance in the context of an imported function.
type instanceKey struct{}

// Instantiate makes an instance and, for a reactor, runs its constructors.
// Once ctx is done the instance ends, and any call in progress with it.
func (m *Module) Instantiate(ctx context.Context, config Config) (*Instance, error) {
	e, err := m.engineFor(ctx)
	if err != nil {
		return nil, err
	}
	in := &Instance{module: m}
	in.ctx = context.WithValue(ctx, instanceKey{}, in)
	if in.imports, err = m.bindImports(config.Imports); err != nil {
		return nil, err
	}
	moduleConfig, err := in.moduleConfig(config)
	if err != nil {
		return nil, err
	}
	err = in.enter(func(ctx context.Context) (err error) { // a start section runs here
		in.wasm, err = e.runtime.InstantiateModule(ctx, e.code, moduleConfig)
		return err
	})
	if err != nil {
		return nil, err
	}
	in.stack = findShadowStack(in.wasm, len(in.Memory()))
	if _, ok := m.exports[reactorEntry]; ok {
		if _, err := in.call(reactorEntry, nil); err != nil {
			return nil, errors.Join(err, in.Close())
		}
	}
	return in, nil
}

// Close frees the instance's memory and closes its files.
func (in *Instance) Close() error {
	return in.wasm.Close(context.Background())
}

// Memory returns the instance's linear memory, not a copy, or nil if it has none.
// The slice is valid until the program next runs, since memory moves when it grows.
func (in *Instance) Memory() []byte {
	memory := in.wasm.Memory()
	if memory == nil || reflect.ValueOf(memory).IsNil() { // wazero wraps a nil pointer
		return nil
	}
	pages, _ := memory.Grow(0) // Size overflows at 4 GiB
	bytes, _ := memory.Read(0, uint32(min(uint64(pages)*pageSize, math.MaxUint32)))
	return bytes
}

// Call calls the exported function name.
//
// An integer parameter takes a bool, or any Go integer that fits it as a signed
// or an unsigned number. A float parameter takes any float or integer.
// The result is an int32, int64, float32 or float64; nil if the function has
// none; and a []any if it has several.
//
// The error is a [*Trap] if the program trapped, an [*ExitError] if it called
// exit, and wraps the cause if the context was done, time ran out or an import
// failed. An instance ends when it exits, is interrupted or overflows its stack;
// after any other failure it keeps the state that the failure left.
func (in *Instance) Call(name string, args ...any) (any, error) {
	sig, ok := in.module.exports[name]
	if !ok {
		return nil, fmt.Errorf("the module exports no function %q", name)
	}
	if name == reactorEntry {
		return nil, fmt.Errorf("%s has already run", name)
	}
	params, err := sig.encodeArgs(args)
	if err != nil {
		return nil, fmt.Errorf("calling %s%v: %w", name, sig, err)
	}
	results, err := in.call(name, params)
	if err != nil {
		return nil, err
	}
	return sig.decodeResults(results), nil
}

// call calls an export with wasm values, as wazero encodes them.
func (in *Instance) call(name string, params []uint64) (results []uint64, err error) {
	if in.wasm.IsClosed() && in.ctx.Err() == nil {
		return nil, fmt.Errorf("calling %s: the instance has ended", name)
	}
	err = in.enter(func(ctx context.Context) (err error) {
		// Each lookup has its own native stack, so an import may call back in.
		results, err = in.wasm.ExportedFunction(name).Call(ctx, params...)
		return err
	})
	if trap := (*Trap)(nil); errors.As(err, &trap) && trap.Reason == StackOverflow {
		_ = in.Close() // no stack is left for later calls; the trap is the error to report
	}
	return results, err
}

// enter runs wasm code under the time limit, and explains its failure.
func (in *Instance) enter(run func(context.Context) error) error {
	if limit := in.module.limits.Time; limit > 0 {
		outer := in.ctx
		ctx, cancel := context.WithTimeoutCause(outer, limit, timeoutError(limit))
		in.ctx = ctx
		defer func() {
			cancel()
			in.ctx = outer
		}()
	}
	err := run(in.ctx)
	switch {
	case err == nil:
		return nil
	case in.ctx.Err() != nil:
		if in.wasm != nil {
			_ = in.Close() // the interruption is the error to report
		}
		return context.Cause(in.ctx)
	}
	return in.explain(err)
}
