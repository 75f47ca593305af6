// Package support is what generated packages are made of: each gets all that follows the imports of these files.
package support

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// System is what the library can reach through WASI. It always has the clocks and randomness.
type System struct {
	// Stdin is empty if it is nil. Stdout and Stderr are then those of the process.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Env has entries of the form "key=value".
	Env []string
	// FS has the library's files. If it is nil there are none.
	FS wazero.FSConfig
	// Runtime, if not nil, may change the engine's settings, as to limit memory or to end a call with its context.
	Runtime func(wazero.RuntimeConfig) wazero.RuntimeConfig
}

// A StatusError says that the result of a function means failure.
type StatusError struct {
	Function string
	Code     int64
	Message  string // may be empty
}

func (e *StatusError) Error() string {
	if e.Message == "" {
		return fmt.Sprintf("%s: status %d", e.Function, e.Code)
	}
	return e.Function + ": " + e.Message
}

// ErrClosed is in the error for a use of a closed library, or of a handle that is freed or no longer lent.
var ErrClosed = errors.New("used after being closed")

// ErrBusy is the error of a call that comes while the library is at work for another goroutine.
var ErrBusy = errors.New("the library is in use: it is for one goroutine at a time")

// An Address is a place in the library's memory. Zero is null.
type Address uint32

// A level has what one depth of calls into the module needs, since a function of wazero's cannot be entered twice.
type level struct {
	funcs  []api.Function
	values []uint64
}

// A machine is an instance. Arguments go in an arena, or if they are large or kept in blocks from its allocator.
type machine struct {
	turn sync.Mutex // guards all else; it is held throughout a call, except in the user's functions

	runtime  wazero.Runtime
	module   api.Module
	memory   api.Memory
	stack    api.MutableGlobal // may be nil
	stackTop uint64
	closed   bool
	names    []string // of the exports that are called; the first two are the allocator's
	levels   []level
	depth    int

	frames   []frame
	top, end uint32
	count    int64     // how many elements the latest argument has
	keeping  *[]func() // while an argument that C keeps is made
	held     []*life   // the objects that the calls in progress were given
	forever  *life
	lastKey  uint32
}

type hostFunc struct {
	module, name    string
	params, results []api.ValueType
	call            func(stack []uint64)
}

// compiled lets instances share their machine code.
var compiled = sync.OnceValue(wazero.NewCompilationCache)

func (m *machine) start(ctx context.Context, code []byte, system System, hosts []hostFunc) (err error) {
	settings := wazero.NewRuntimeConfig().WithCompilationCache(compiled()).WithCoreFeatures(api.CoreFeaturesV2 |
		experimental.CoreFeaturesTailCall | experimental.CoreFeaturesExceptionHandling |
		experimental.CoreFeaturesExtendedConst)
	if system.Runtime != nil {
		settings = system.Runtime(settings)
	}
	m.runtime, m.forever = wazero.NewRuntimeWithConfig(ctx, settings), &life{m: m, foreign: true}
	defer func() {
		if err != nil {
			err = errors.Join(err, m.runtime.Close(ctx))
		}
	}()
	builders := map[string]wazero.HostModuleBuilder{}
	for _, host := range hosts {
		if builders[host.module] == nil {
			builders[host.module] = m.runtime.NewHostModuleBuilder(host.module)
		}
		builders[host.module].NewFunctionBuilder().WithGoFunction(api.GoFunc(func(ctx context.Context, stack []uint64) {
			m.push(ctx).fromC = true
			defer m.leave(nil)
			host.call(stack)
		}), host.params, host.results).Export(host.name)
	}
	for _, builder := range builders {
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, m.runtime); err != nil {
		return err
	}
	// This is never closed, which would drop the machine code that the next instance needs.
	module, err := m.runtime.CompileModule(ctx, code)
	if err != nil {
		return err
	}
	if m.module, err = m.runtime.InstantiateModule(ctx, module, system.config()); err != nil {
		return err
	}
	m.memory = m.module.Memory()
	if m.stack, _ = m.module.ExportedGlobal("__stack_pointer").(api.MutableGlobal); m.stack != nil {
		m.stackTop = m.stack.Get()
	}
	if err := m.enter(ctx); err != nil {
		return err
	}
	defer m.leave(&err)
	if i := slices.Index(m.names, "_initialize"); i >= 0 {
		m.call(i)
	}
	const arena = 16 << 10
	top := m.take(arena)
	m.frames[0].top, m.end = top, top+arena
	return nil
}

func (s System) config() wazero.ModuleConfig {
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().WithRandSource(rand.Reader).
		WithSysWalltime().WithSysNanotime().WithSysNanosleep().WithStdout(os.Stdout).WithStderr(os.Stderr)
	if s.Stdin != nil {
		config = config.WithStdin(s.Stdin)
	}
	if s.Stdout != nil {
		config = config.WithStdout(s.Stdout)
	}
	if s.Stderr != nil {
		config = config.WithStderr(s.Stderr)
	}
	if s.FS != nil {
		config = config.WithFSConfig(s.FS)
	}
	for _, entry := range s.Env {
		key, value, _ := strings.Cut(entry, "=")
		config = config.WithEnv(key, value)
	}
	return config
}

func (m *machine) stop() error {
	if !m.turn.TryLock() {
		return ErrBusy
	}
	defer m.turn.Unlock()
	if len(m.frames) > 0 {
		return errors.New("the library cannot be closed during a call")
	}
	m.closed = true
	return m.runtime.Close(context.Background())
}

// call returns the results of an export. They last until the next call.
func (m *machine) call(index int, args ...uint64) []uint64 {
	if m.depth == len(m.levels) {
		m.levels = append(m.levels, level{make([]api.Function, len(m.names)), make([]uint64, mostValues)})
	}
	level, ctx := m.levels[m.depth], context.Background()
	if level.funcs[index] == nil {
		level.funcs[index] = m.module.ExportedFunction(m.names[index])
	}
	if len(m.frames) > 0 {
		ctx = m.frame().ctx
	}
	copy(level.values, args)
	m.depth++
	defer func() { m.depth-- }() // also if a callback ends its goroutine
	if err := level.funcs[index].CallWithStack(ctx, level.values); err != nil {
		failf("%s: %w", m.names[index], err)
	}
	return level.values
}
