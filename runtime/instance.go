package runtime

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime/internal/meter"
	"github.com/irwasm/irwasm/runtime/internal/wasi"
	"github.com/irwasm/irwasm/runtime/libc"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// maxNesting is how deeply imports may call back into the program. Go's own stack must not run out.
const maxNesting = 10_000

// An Instance is a module with its own memory, globals and open files.
// Only one goroutine may use it at a time.
type Instance struct {
	module  *Module
	wasm    api.Module
	mapping *mappedMemory // nil if the memory is Go's
	system  *wasi.System
	imports []hostFunc // parallel to module.imports
	stack   shadowStack
	// stackPointer is nil unless the module exports it.
	stackPointer api.MutableGlobal
	spare        []block
	exports      map[string]*export // those that have been called

	process      *process // nil unless the memory is shared
	isThread     bool     // it is not the first of its process
	countedStack int64    // its part of process.stacks

	// ctx is the context of the running calls, or between calls that of the instance.
	ctx     context.Context
	running activation
	// ended is why no more code may run.
	ended error
}

// An activation is the innermost call in progress. The zero value stands for none.
type activation struct {
	stack       *engineStack
	depth       int
	outerStacks uint64 // what the engine holds for the calls around it, in bytes
}

// An export keeps a function ready, since looking it up takes as long as a hundred calls.
type export struct {
	name string
	idle *engineStack // nil while it is in use
}

// largestIdleStack keeps what one deep recursion has taken from staying outside the memory limit.
const largestIdleStack = 64 << 10

func (in *Instance) export(name string) *export {
	if in.exports[name] == nil {
		in.exports[name] = &export{name: name}
	}
	return in.exports[name]
}

// instanceKey finds the calling Instance in the context of an imported function.
type instanceKey struct{}

// Instantiate makes an instance and, for a reactor, runs its constructors.
// Once ctx is done the instance ends, and any call in progress with it.
func (m *Module) Instantiate(ctx context.Context, config Config) (*Instance, error) {
	return m.instantiate(ctx, config, false)
}

// instantiate is told whether the caller keeps the instance to itself.
func (m *Module) instantiate(ctx context.Context, config Config, private bool) (_ *Instance, err error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	in := &Instance{module: m, exports: map[string]*export{}}
	if in.imports, err = m.bindImports(config.Imports); err != nil {
		return nil, err
	}
	if in.system, err = config.open(); err != nil {
		return nil, err
	}
	if m.metered.Memory.Shared {
		in.process = &process{seats: make(chan struct{}, m.mostThreads())}
		in.process.ctx, in.process.stop = context.WithCancelCause(ctx)
		ctx = in.process.ctx
	}
	in.ctx = context.WithValue(ctx, instanceKey{}, in)
	private = private && !slices.ContainsFunc(in.imports, func(h hostFunc) bool { return h.takesInstance })
	if err := in.start(private); err != nil {
		if closeErr := in.Close(); closeErr != nil {
			err = errors.Join(err, closeErr)
		}
		return nil, err
	}
	return in, nil
}

func (in *Instance) start(private bool) (err error) {
	if !in.module.track(in, true) {
		return errors.New("the module is closed")
	}
	ctx := experimental.WithMemoryAllocator(in.ctx, in.allocator(private))
	if in.process != nil {
		err = in.shareMemory(ctx)
	}
	if err == nil {
		err = in.instantiateCode(ctx)
	}
	for _, name := range []string{meter.StartExport, bindings.ReactorEntry} {
		if err == nil && in.wasm.ExportedFunction(name) != nil {
			err = in.call(in.export(name), nil)
		}
	}
	return err
}

// nameless lets several instances exist at once, and has wazero run none of their code.
func nameless() wazero.ModuleConfig {
	return wazero.NewModuleConfig().WithName("").WithStartFunctions()
}

// instantiateCode makes the engine's instance, for the first thread or another.
func (in *Instance) instantiateCode(ctx context.Context) error {
	if in.process != nil {
		ctx = experimental.WithImportResolver(ctx, func(name string) api.Module {
			if name == meter.MemoryModule {
				return in.process.owner
			}
			return nil
		})
	}
	made, err := in.module.engine.InstantiateModule(ctx, in.module.code, nameless())
	if err != nil {
		return err
	}
	in.wasm = made
	in.stack = findShadowStack(made, len(in.Memory()))
	in.stackPointer, _ = made.ExportedGlobal(wasm.StackPointerName).(api.MutableGlobal)
	return nil
}

// Close frees the instance's memory and closes its files. If an import calls it, the calls in progress fail.
func (in *Instance) Close() error {
	if in.ended == nil {
		in.ended = errEnded
	}
	if in.running.depth > 0 || in.isThread {
		return nil // the outermost call closes it
	}
	var err error
	if p := in.process; p != nil {
		if p.end(in.ended); p.owner != nil {
			err = p.owner.Close(context.Background())
		}
	}
	in.module.track(in, false)
	err = errors.Join(err, in.system.Close())
	if in.wasm != nil {
		err = errors.Join(err, in.wasm.Close(context.Background()))
	}
	return errors.Join(err, in.mapping.unmap())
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

// call calls an export with wasm values, as wazero encodes them. The results replace them, and must have room.
func (in *Instance) call(e *export, words []uint64) error {
	if in.running.depth > 0 {
		err := in.run(e, words)
		in.endIfFatal(err)
		return err
	}
	if limit := in.module.limits.Time; limit > 0 {
		outer := in.ctx
		limited, cancel := context.WithTimeoutCause(outer, limit, timeoutError(limit))
		in.ctx = limited
		defer func() { in.ctx = outer; cancel() }()
	}
	err := in.run(e, words)
	if err == nil {
		return nil
	}
	if in.module.spawns && in.process != nil { // the call may have held a lock
		in.process.end(err)
	}
	// From here on, this is the error to report.
	if in.endIfFatal(err); !errors.As(err, new(*ExitError)) {
		in.flush()
	}
	if in.ended != nil {
		_ = in.Close()
	}
	return err
}

// run runs an export, and explains its failure.
func (in *Instance) run(e *export, words []uint64) error {
	outer, stack := in.running, e.idle
	defer func() { in.running = outer }()
	if e.idle = nil; stack == nil {
		stack = newEngineStack(in.wasm.ExportedFunction(e.name))
	}
	in.running = activation{stack: stack, depth: outer.depth + 1}
	if outer.depth > 0 {
		in.running.outerStacks = outer.outerStacks + outer.stack.size()
	}
	if err := in.tick(nil); err != nil {
		return err
	}
	switch err := stack.CallWithStack(in.ctx, words); {
	case in.ctx.Err() != nil: // even if the program ended before it next looked
		return context.Cause(in.ctx)
	case err != nil:
		return in.explain(err)
	case stack.size() <= largestIdleStack:
		e.idle = stack
	}
	return nil
}

// tick is what the metered code calls every so often. That it has left the machine code is enough for Go
// to schedule and collect. An error stops the program.
func (in *Instance) tick([]uint64) error {
	call, allowance := &in.running, in.module.limits.allowance()
	if call.depth > maxNesting || allowance > 0 && in.countStack(call.outerStacks+call.stack.size()) > allowance {
		return &Trap{Reason: StackOverflow}
	}
	if in.ctx.Err() != nil { // quicker than Cause
		return context.Cause(in.ctx)
	}
	return nil
}

// endIfFatal ends the instance after an error that it cannot go on from. Frames that overflowed may have
// written anywhere. An import's own error is never fatal, though it may wrap that of another instance.
func (in *Instance) endIfFatal(err error) {
	trap, _ := err.(*Trap)
	_, exited := err.(*ExitError)
	if in.ended == nil && err != nil && (exited || trap != nil && trap.Reason == StackOverflow || in.ctx.Err() != nil) {
		in.ended = err
	}
}

// flush has the built-in C library write what it holds back. A program that was stopped gets a moment for that.
func (in *Instance) flush() {
	if sig, ok := in.module.exports[libc.FlushExport]; !ok || len(sig.Params)+len(sig.Results) > 0 {
		return
	}
	ctx, ended := in.ctx, in.ended
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		in.ctx, cancel = context.WithDeadline(context.WithoutCancel(ctx), in.system.GraceEnd())
		defer cancel()
	}
	in.ended = nil
	err := in.run(in.export(libc.FlushExport), nil)
	in.ctx, in.ended = ctx, ended
	in.endIfFatal(err)
}
