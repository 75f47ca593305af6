// Package runtime runs WebAssembly modules in wazero, with WASI preview 1.
//
// [Compile] a module once. Then [Module.Run] it, if it is a command with a
// main function, or [Module.Instantiate] it and [Instance.Call] its exports.
// A program reaches only what its [Config] gives it, and uses no more than its [Limits].
package runtime

import (
	"context"
	"errors"
	"fmt"
	goruntime "runtime"
	"slices"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/internal/cache"
	"github.com/irwasm/irwasm/runtime/internal/meter"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	features = api.CoreFeaturesV2 | experimental.CoreFeaturesTailCall | experimental.CoreFeaturesThreads |
		experimental.CoreFeaturesExceptionHandling | experimental.CoreFeaturesExtendedConst

	// maxPages is all of the 32-bit address space.
	maxPages = 1 << 16
	// elementSize is what the engine takes for an element of a table.
	elementSize = 8
)

// A Module is a wasm module compiled to machine code.
// It is safe for concurrent use, and its instances share no state.
type Module struct {
	limits      Limits
	metered     *meter.Module
	engine      wazero.Runtime
	files       wazero.CompilationCache // if not nil, it owns the machine code
	code        wazero.CompiledModule
	memoryOwner wazero.CompiledModule // nil unless the memory is shared
	exports     map[string]wasm.FuncType
	functions   map[string]*iface.Func // the exports that Go can call
	imports     []importedFunc         // those that Config.Imports must supply
	lacking     []string               // imports that nothing can supply
	spawns      bool                   // it imports the function that starts threads

	mu        sync.Mutex
	instances map[*Instance]bool // those that are open; nil once the module is closed
}

// Compile validates a wasm binary and compiles it to machine code.
// If it imports its memory, each instance gets a new one.
func Compile(ctx context.Context, binary []byte, limits Limits) (*Module, error) {
	return compile(ctx, binary, limits, nil)
}

// smallestCached is the size of a module that compiles in about the time that storing it takes.
const smallestCached = 16 << 10

// CompileCached is [Compile], but keeps the machine code for later processes, in up to 512 MiB of the user's cache
// folder. The environment variable IRWASM_CACHE names another folder, or is "off". A cache that is damaged,
// cannot be written, or can be written by other users only makes it as slow as Compile.
func CompileCached(ctx context.Context, binary []byte, limits Limits) (m *Module, err error) {
	if len(binary) < smallestCached {
		return Compile(ctx, binary, limits)
	}
	// Another irwasm may meter the module differently. wazero then adds a file, and the entry is made anew.
	err = cache.Open().Use(binary, []any{limits.Memory, limits.Unchecked}, func(folder string, _ bool) (err error) {
		var files wazero.CompilationCache
		if folder != "" {
			files, err = wazero.NewCompilationCacheWithDir(folder)
		}
		if err == nil {
			m, err = compile(ctx, binary, limits, files)
		}
		return err
	})
	if err != nil { // perhaps the disk is full
		return Compile(ctx, binary, limits)
	}
	return m, nil
}

func compile(ctx context.Context, binary []byte, limits Limits, files wazero.CompilationCache) (*Module, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if limits.Unchecked && (limits.Memory > 0 || limits.Time > 0) {
		return nil, errors.New("a module that runs unchecked cannot be held to a limit")
	}
	config := wazero.NewRuntimeConfig().WithCoreFeatures(features).WithCompilationCache(files)
	if limits.Memory > 0 {
		config = config.WithMemoryLimitPages(uint32(min(limits.Memory/wasm.PageSize, maxPages)))
	}
	m := &Module{
		limits: limits, engine: wazero.NewRuntimeWithConfig(ctx, config), files: files, instances: map[*Instance]bool{},
	}
	if err := m.load(ctx, slices.Clone(binary)); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot load the module: %w", err), m.Close())
	}
	return m, nil
}

func (m *Module) load(ctx context.Context, binary []byte) (err error) {
	options := meter.Options{MaxElements: m.limits.allowance() / elementSize, Unchecked: m.limits.Unchecked}
	if m.metered, err = meter.Instrument(binary, options); err != nil {
		return err
	}
	parallel := experimental.WithCompilationWorkers(ctx, goruntime.GOMAXPROCS(0))
	if m.code, err = m.engine.CompileModule(parallel, m.metered.Binary); err != nil {
		return err
	}
	if m.metered.Memory.Shared {
		if m.memoryOwner, err = m.engine.CompileModule(ctx, m.metered.MemoryOwner()); err != nil {
			return err
		}
	}
	outside, err := bindings.Read(binary)
	if err != nil {
		return err
	}
	outside.Imports, outside.Exports = withoutReferences(outside.Imports), withoutReferences(outside.Exports)
	if err := m.limits.checkValues(slices.Concat(outside.Imports, outside.Exports)); err != nil {
		return err
	}
	m.exports, m.functions = map[string]wasm.FuncType{}, map[string]*iface.Func{}
	for _, e := range outside.Outline.Exports {
		if e.Kind == wasm.ExternFunc {
			m.exports[e.Name] = e.Type
		}
	}
	for _, f := range outside.Exports {
		m.functions[f.Name] = f
	}
	return m.defineImports(ctx, outside)
}

// Close frees the module's code and ends its instances. None of them may be running.
func (m *Module) Close() (err error) {
	m.mu.Lock()
	open := m.instances
	m.instances = nil
	m.mu.Unlock()
	for in := range open {
		err = errors.Join(err, in.Close())
	}
	if err = errors.Join(err, m.engine.Close(context.Background())); m.files != nil {
		err = errors.Join(err, m.files.Close(context.Background()))
	}
	return err
}

// track notes whether an instance is open. It reports whether the module is.
func (m *Module) track(in *Instance, open bool) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if open && m.instances != nil {
		m.instances[in] = true
	} else {
		delete(m.instances, in)
	}
	return m.instances != nil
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
	in, err := m.instantiate(ctx, config, true)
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
