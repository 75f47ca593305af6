package runtime

// Threads, by the convention of wasi-threads: each is one more instance of the module, on a goroutine,
// with the same memory. An exit, a trap or a limit in any of them ends all.

import (
	"cmp"
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm/runtime/internal/meter"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// defaultThreads is what a [Limits] without Threads allows.
	defaultThreads = 128
	// maxThreadID is that of wasi-threads. The first is 1.
	maxThreadID = 1<<29 - 1
	// seatPatience is how long a spawn at the limit waits: a thread that has just been joined has yet to return.
	seatPatience = 250 * time.Millisecond
)

var (
	spawnType       = wasm.FuncType{Params: []wasm.ValType{wasm.I32}, Results: []wasm.ValType{wasm.I32}}
	threadStartType = wasm.FuncType{Params: []wasm.ValType{wasm.I32, wasm.I32}}
)

// A process is what the threads of one instance with a shared memory have in common.
type process struct {
	ctx    context.Context // done once all must stop; the cause says why
	stop   context.CancelCauseFunc
	owner  api.Module   // of the memory
	stacks atomic.Int64 // the bytes that the engine holds for the calls of all threads
	waits  waitQueues

	seats   chan struct{} // one element for each thread beside the first, up to the limit
	running sync.WaitGroup
	mu      sync.Mutex
	lastID  uint32
}

// mostThreads returns how many threads may run beside the first. Each has tables of its own.
func (m *Module) mostThreads() int {
	most := cmp.Or(m.limits.Threads, defaultThreads)
	if allowed := m.limits.allowance() / elementSize; allowed > 0 && m.metered.Elements > 0 {
		most = min(most, int(min(allowed/m.metered.Elements, math.MaxInt32))-1)
	}
	return max(most, 0)
}

// shareMemory makes the memory that all threads import.
//
// wazero drops the allocator of a memory when any instance that imports it closes, as each thread's does. From then
// on it grows the memory within its capacity, so [Instance.allocator] makes all of that usable. Closing one instance
// before there are threads keeps that change from racing with them.
func (in *Instance) shareMemory(ctx context.Context) error {
	owner, err := in.module.engine.InstantiateModule(ctx, in.module.memoryOwner, nameless())
	if err != nil {
		return err
	}
	if in.process.owner = owner; !in.module.spawns {
		return nil
	}
	if err := in.instantiateCode(ctx); err != nil {
		return err
	}
	return in.wasm.Close(ctx)
}

// spawn is the import that starts a thread. It gives the thread's ID, or a negative number.
func (in *Instance) spawn(stack []uint64) error {
	p, argument := in.process, stack[0]
	stack[0] = api.EncodeI32(-1)
	if p == nil || !in.module.exports[wasm.ThreadStartName].Equal(threadStartType) {
		return nil
	}
	select {
	case p.seats <- struct{}{}:
	case <-time.After(seatPatience):
		return nil
	case <-in.ctx.Done():
		return in.ctx.Err()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ctx.Err() != nil {
		return nil
	}
	thread := &Instance{
		module: in.module, process: p, isThread: true, system: in.system.Thread(), imports: in.imports,
		exports: map[string]*export{},
	}
	// A thread has until the call that started it must end. Otherwise it would be a way round the limit.
	ctx, cancel := p.ctx, func() {}
	if deadline, ok := in.ctx.Deadline(); ok && in.module.limits.Time > 0 {
		ctx, cancel = context.WithDeadlineCause(ctx, deadline, timeoutError(in.module.limits.Time))
	}
	thread.ctx = context.WithValue(ctx, instanceKey{}, thread)
	p.lastID = p.lastID%maxThreadID + 1
	id := uint64(p.lastID)
	p.running.Go(func() {
		defer cancel()
		if err := thread.live(id, argument); err != nil {
			p.stop(err)
		}
		<-p.seats
	})
	stack[0] = id
	return nil
}

// live runs a thread to its end.
func (in *Instance) live(id, argument uint64) (err error) {
	if err = in.instantiateCode(in.ctx); err != nil {
		return err
	}
	if in.wasm.ExportedFunction(meter.StartExport) != nil {
		err = in.run(in.export(meter.StartExport), nil)
	}
	if err == nil {
		err = in.run(in.export(wasm.ThreadStartName), []uint64{id, argument})
	}
	in.countStack(0)
	return cmp.Or(err, in.wasm.Close(context.Background()))
}

// countStack is told how many bytes the engine holds for this thread, and returns how many for all.
func (in *Instance) countStack(size uint64) uint64 {
	if in.process == nil {
		return size
	}
	change := int64(size) - in.countedStack
	if in.countedStack = int64(size); change == 0 { // as at most ticks; a write would slow the other threads
		return uint64(in.process.stacks.Load())
	}
	return uint64(in.process.stacks.Add(change))
}

// end stops the threads beside the first, and waits until they have.
func (p *process) end(cause error) {
	p.mu.Lock() // a thread is either counted by now, or will not start
	p.stop(cause)
	p.mu.Unlock()
	p.running.Wait()
}
