// Package runtime runs WebAssembly modules in wazero, with WASI preview 1.
//
// [Compile] a module once. Then [Module.Run] it, if it is a command with a
// main function, or [Module.Instantiate] it and [Instance.Call] its exports.
// A program reaches only what its [Config] gives it.
package runtime

import (
	"context"
	"errors"
	"fmt"
	goruntime "runtime"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	features = api.CoreFeaturesV2 | experimental.CoreFeaturesTailCall |
		experimental.CoreFeaturesExceptionHandling | experimental.CoreFeaturesExtendedConst

	// maxPages is all of the 32-bit address space.
	maxPages = 1 << 16
)

// Limits caps what each instance of a module may use. A zero field sets no cap.
type Limits struct {
	// Memory is the most linear memory in bytes, rounded down to pages of 64 KiB.
	// Beyond it, the program's allocations fail.
	Memory uint64
	// Time is the longest that one run or call may take. Beyond it, the program
	// ends with an error that wraps [context.DeadlineExceeded]. wazero looks only
	// at loops: code that recurses or makes tail calls without any is not stopped.
	Time time.Duration
}

// A Module is a wasm module compiled to machine code.
// It is safe for concurrent use, and its instances share no state.
type Module struct {
	binary    []byte
	limits    Limits
	name      string // from the name section; wazero puts it before every function's name
	exports   map[string]wasm.FuncType
	functions map[string]*iface.Func // the exports that Go can call
	imports   []importedFunc         // those that Config.Imports must supply
	lacking   []string               // imports that nothing can supply

	mu sync.Mutex
	// Code that can be interrupted polls in every loop, which makes tight loops
	// several times slower. So there are two forms, each compiled when first needed.
	engines map[bool]*engine // by whether it can be interrupted; nil once closed
}

// An engine holds one compiled form of a module, and the host modules it imports.
type engine struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// Compile validates a wasm binary and compiles it to machine code.
// If it imports its memory, each instance gets a new one.
//
// Programs run fastest with no time limit and a context that is never done,
// such as [context.Background]. Otherwise each of their loops checks whether to stop.
// Compile prepares the form that suits ctx; the other is compiled if it is ever needed.
func Compile(ctx context.Context, binary []byte, limits Limits) (*Module, error) {
	m := &Module{binary: wasm.DefineMemory(binary), limits: limits, engines: map[bool]*engine{}}
	e, err := m.engineFor(ctx)
	if err != nil {
		return nil, err
	}
	m.name = e.code.Name()
	m.exports = map[string]wasm.FuncType{}
	for name, def := range e.code.ExportedFunctions() {
		m.exports[name] = signatureOf(def)
	}
	m.imports, m.lacking = hostImports(e.code), lackingImports(e)
	outside, err := bindings.Read(m.binary)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot load the module: %w", err), m.Close())
	}
	m.functions = map[string]*iface.Func{}
	for _, f := range outside.Exports {
		m.functions[f.Name] = f
	}
	describeImports(m.imports, outside.Imports)
	return m, nil
}

func signatureOf(def api.FunctionDefinition) wasm.FuncType {
	return wasm.FuncType{
		Params: convertTypes[wasm.ValType](def.ParamTypes()), Results: convertTypes[wasm.ValType](def.ResultTypes()),
	}
}

func convertTypes[To, From ~byte](from []From) []To {
	var to []To
	for _, t := range from {
		to = append(to, To(t))
	}
	return to
}

// Close frees the module's code and ends its instances. None of them may be running.
func (m *Module) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	var err error
	for _, e := range m.engines {
		err = errors.Join(err, e.runtime.Close(context.Background()))
	}
	m.engines = nil
	return err
}

// HasFunction reports whether the module exports a function of that name.
func (m *Module) HasFunction(name string) bool {
	_, exported := m.exports[name]
	return exported || m.functions[name] != nil
}

// Run runs a command in a new instance, until it ends or ctx is done.
// It returns nil if the exit status is 0; otherwise see [Instance.Call] for its errors.
func (m *Module) Run(ctx context.Context, config Config) error {
	if !m.HasFunction(bindings.CommandEntry) {
		return fmt.Errorf("the module is not a command: it does not export %s", bindings.CommandEntry)
	}
	in, err := m.Instantiate(ctx, config)
	if err == nil {
		_, err = in.Call(bindings.CommandEntry)
		if closeErr := in.Close(); err == nil {
			err = closeErr
		}
	}
	if exit := (*ExitError)(nil); errors.As(err, &exit) && exit.Status == 0 {
		return nil
	}
	return err
}

// interruptible reports whether a program that runs under ctx may have to be stopped.
func (m *Module) interruptible(ctx context.Context) bool {
	return m.limits.Time > 0 || ctx.Done() != nil
}

func (m *Module) engineFor(ctx context.Context) (*engine, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.engines == nil {
		return nil, errors.New("the module is closed")
	}
	interruptible := m.interruptible(ctx)
	if e := m.engines[interruptible]; e != nil {
		return e, nil
	}
	config := wazero.NewRuntimeConfig().WithCoreFeatures(features).WithCloseOnContextDone(interruptible)
	if m.limits.Memory > 0 {
		config = config.WithMemoryLimitPages(uint32(min(m.limits.Memory/wasm.PageSize, maxPages)))
	}
	e := &engine{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	if err := e.load(ctx, m.binary); err != nil {
		return nil, errors.Join(err, e.runtime.Close(ctx))
	}
	m.engines[interruptible] = e
	return e, nil
}

func (e *engine) load(ctx context.Context, binary []byte) (err error) {
	parallel := experimental.WithCompilationWorkers(ctx, goruntime.GOMAXPROCS(0))
	if e.code, err = e.runtime.CompileModule(parallel, binary); err != nil {
		return fmt.Errorf("cannot load the module: %w", err)
	}
	if _, err := wasi.Instantiate(ctx, e.runtime); err != nil {
		return err
	}
	return defineImports(ctx, e.runtime, hostImports(e.code))
}
