package runtime

import (
	"context"
	"errors"
	"math"
	"reflect"

	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime/libc"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An Instance is a module with its own memory, globals and open files.
// Only one goroutine may use it at a time.
type Instance struct {
	module  *Module
	wasm    api.Module
	imports []hostFunc // parallel to module.imports
	stack   shadowStack
	// stackPointer is nil unless the module exports it.
	stackPointer api.MutableGlobal
	spare        []block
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
	in.stackPointer, _ = in.wasm.ExportedGlobal(wasm.StackPointerName).(api.MutableGlobal)
	if m.HasFunction(bindings.ReactorEntry) {
		if _, err := in.call(bindings.ReactorEntry, nil); err != nil {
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
	bytes, _ := memory.Read(0, uint32(min(uint64(pages)*wasm.PageSize, math.MaxUint32)))
	return bytes
}

// hasEnded reports whether the instance has ended for a reason that its context does not give.
func (in *Instance) hasEnded() bool { return in.wasm.IsClosed() && in.ctx.Err() == nil }

// call calls an export with wasm values, as wazero encodes them.
func (in *Instance) call(name string, params []uint64) (results []uint64, err error) {
	err = in.enter(func(ctx context.Context) (err error) {
		// Each lookup has its own native stack, so an import may call back in.
		results, err = in.wasm.ExportedFunction(name).Call(ctx, params...)
		return err
	})
	trap := (*Trap)(nil)
	if !errors.As(err, &trap) {
		return results, err
	}
	// From here on, the trap is the error to report.
	if in.module.HasFunction(libc.FlushExport) && name != libc.FlushExport {
		_, _ = in.call(libc.FlushExport, nil)
	}
	if trap.Reason == StackOverflow {
		_ = in.Close() // frames that overflowed may have written anywhere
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
