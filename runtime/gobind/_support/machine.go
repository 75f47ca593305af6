// Package support is what generated packages are made of: each gets all that follows the imports of these files.
// The JavaScript bindings keep the same accounts, in ../../js/library.js.
package support

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"runtime"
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

// A failure is the panic that carries an error to the end of the call in progress.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// A frame is a call in progress. What is in later runs when it ends; what is in undo, only if it fails.
type frame struct {
	ctx         context.Context
	top         uint32
	stack       uint64
	held        int
	fromC       bool
	hasTurn     bool // the call is the user's
	thrown      error
	later, undo []func()
}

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

func (m *machine) frame() *frame { return &m.frames[len(m.frames)-1] }

func (m *machine) push(ctx context.Context) *frame {
	stack := m.stackTop
	if m.depth > 0 && m.stack != nil {
		stack = m.stack.Get()
	}
	m.frames = append(m.frames, frame{ctx: ctx, top: m.top, stack: stack, held: len(m.held)})
	return m.frame()
}

// enter starts a call. Unless it fails, leave must be deferred.
func (m *machine) enter(ctx context.Context) error {
	if m == nil {
		return errors.New("the handle is nil")
	} else if err := ctx.Err(); err != nil {
		return err
	} else if !m.turn.TryLock() {
		return ErrBusy
	} else if m.closed {
		m.turn.Unlock()
		return fmt.Errorf("the library is %w", ErrClosed)
	}
	m.push(ctx).hasTurn = true
	return nil
}

// outside runs the user's function, which may call the library. Another goroutine's call cannot
// be told from such a one, so it must end before this returns to C.
func (m *machine) outside(function func()) {
	depth := m.depth
	m.turn.Unlock()
	defer func() {
		for m.turn.Lock(); m.depth != depth; m.turn.Lock() {
			m.turn.Unlock()
			runtime.Gosched()
		}
	}()
	function()
}

// leave ends a call, and turns a failure into its error. Without a place for that, the failure goes on.
func (m *machine) leave(err *error) {
	problem, f := recover(), *m.frame()
	clear(m.held[f.held:])
	*m.frame() = frame{}
	m.frames, m.held, m.top, m.keeping = m.frames[:len(m.frames)-1], m.held[:f.held], f.top, nil
	if problem != nil {
		if m.stack != nil {
			m.stack.Set(f.stack)
		}
		f.later = append(f.later, f.undo...)
	}
	for len(f.later) > 0 {
		if next := try(&f.later); problem == nil {
			problem = next
		}
	}
	if f.hasTurn {
		m.turn.Unlock()
	}
	if failed, ok := problem.(failure); ok && err != nil {
		*err = failed.error
	} else if problem != nil {
		panic(problem)
	}
}

func try(cleanups *[]func()) (problem any) {
	defer func() { problem = recover() }()
	runAll(cleanups)
	return nil
}

func runAll(cleanups *[]func()) {
	for len(*cleanups) > 0 {
		last := (*cleanups)[len(*cleanups)-1]
		*cleanups = (*cleanups)[:len(*cleanups)-1]
		last()
	}
}

func (m *machine) later(cleanup func()) {
	list := m.keeping
	if list == nil {
		list = &m.frame().later
	}
	*list = append(*list, cleanup)
}

func (m *machine) onFailure(cleanup func()) { m.frame().undo = append(m.frame().undo, cleanup) }

// done fails if one of the call's callbacks has.
func (m *machine) done() {
	if err := m.frame().thrown; err != nil {
		panic(failure{err})
	}
}

func (m *machine) fail(function string, code int64, message uint32) {
	m.done()
	panic(failure{&StatusError{function, code, m.readText(message)}})
}

// postpone saves a callback's error, which may be nil, until C has returned and so has put
// its own state in order. It reports whether there is one, from this callback or an earlier one.
func (m *machine) postpone(err error) bool {
	if len(m.frames) < 2 {
		return err != nil
	}
	outer := &m.frames[len(m.frames)-2]
	if outer.thrown == nil {
		outer.thrown = err
	}
	return outer.thrown != nil
}

func (m *machine) bytes(at uint32, size int64) []byte {
	view, ok := m.memory.Read(at, uint32(size))
	if !ok || size < 0 || size > math.MaxUint32 {
		failf("%d bytes at %#x are outside the memory", size, at)
	}
	return view
}

func (m *machine) load(at uint32, size int64) uint64 {
	var word [8]byte
	copy(word[:], m.bytes(at, size))
	return binary.LittleEndian.Uint64(word[:])
}

func (m *machine) store(at uint32, size int64, n uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], n)
	copy(m.bytes(at, size), word[:])
}

func (m *machine) loadAddress(at uint32) uint32 { return uint32(m.load(at, 4)) }

func (m *machine) loadBits(at uint32, shift, bits int) (n uint64) {
	view := m.bytes(at, int64(shift+bits+7)/8)
	for i := range bits {
		n |= uint64(view[(shift+i)/8]>>((shift+i)%8)&1) << i
	}
	return n
}

func (m *machine) storeBits(at uint32, shift, bits int, n uint64) {
	view := m.bytes(at, int64(shift+bits+7)/8)
	for i := range bits {
		index, place := (shift+i)/8, (shift+i)%8
		view[index] = view[index]&^(1<<place) | byte(n>>i&1)<<place
	}
}

func extend(n uint64, bits int) uint64 { return uint64(int64(n<<(64-bits)) >> (64 - bits)) }
func narrow(n uint64, bits int) uint64 { return n << (64 - bits) >> (64 - bits) }

// word makes a constant wrap like any other number.
func word(n int64) int64 { return n }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// take returns a zeroed block.
func (m *machine) take(size int64) (at uint32) {
	if 0 <= size && size <= math.MaxUint32 {
		at = uint32(m.call(0, uint64(max(size, 1)))[0])
	}
	if at == 0 {
		failf("the memory has no room for %d bytes", size)
	}
	clear(m.bytes(at, size))
	return at
}

func (m *machine) release(at uint32) { m.call(1, uint64(at)) }

// reserve returns zeroed memory that lasts until the call ends.
func (m *machine) reserve(size int64) uint32 { return m.reserveAligned(size, 16) }

func (m *machine) reserveAligned(size, align int64) uint32 {
	if at := (int64(m.top) + align - 1) &^ (align - 1); 0 <= size && size < int64(m.end)-at && m.keeping == nil {
		m.top = uint32(at + size)
		clear(m.bytes(uint32(at), size))
		return uint32(at)
	}
	if size >= 0 {
		size += align - 1
	}
	block := m.take(size)
	m.later(func() { m.release(block) })
	return uint32((int64(block) + align - 1) &^ (align - 1))
}

// room has one element to spare, which ends a string.
func (m *machine) room(count, size int64) uint32 {
	m.count = m.counted(count, 0, math.MaxUint32/size-1, "the output")
	return m.reserve((count + 1) * size)
}

func (m *machine) counted(count, least, most int64, what string) int64 {
	if count < least || count > most {
		failf("%s must have from %d to %d elements, not %d", what, least, most, count)
	}
	return count
}

func (m *machine) text(text, what string, counted bool) uint32 {
	if !counted && strings.IndexByte(text, 0) >= 0 {
		failf("%s has a NUL, which would end it", what)
	}
	at := m.room(int64(len(text)), 1)
	copy(m.bytes(at, m.count), text)
	return at
}

// member is for a string in a struct. In one that is given to C as a result, it would have no owner.
func (m *machine) member(text string) uint32 {
	if !m.frame().fromC {
		return m.text(text, "a string in a struct", false)
	} else if text != "" {
		failf("a struct that is returned to C cannot have a string")
	}
	return 0
}

// storeMember lets a callback hand back a struct's string as it has got it.
func (m *machine) storeMember(at uint32, text string) {
	if !m.frame().fromC || text != m.readText(m.loadAddress(at)) {
		m.store(at, 4, uint64(m.member(text)))
	}
}

// unless returns what lower makes, or null.
func (m *machine) unless(null bool, lower func() uint32) uint32 {
	if m.count = 0; null {
		return 0
	}
	return lower()
}

func (m *machine) readText(at uint32) string {
	if at == 0 {
		return ""
	}
	text, _, _ := bytes.Cut(m.bytes(at, min(m.size()-int64(at), math.MaxUint32)), []byte{0})
	return string(text)
}

func (m *machine) size() int64 {
	pages, _ := m.memory.Grow(0) // Size is 0 for a full memory
	return int64(pages) << 16
}

// ifAny returns what read makes, or if at is null a zero value.
func ifAny[T any](at uint32, read func() T) (value T) {
	if at != 0 {
		value = read()
	}
	return value
}

func pointerTo[T any](value T) *T { return &value }

func (m *machine) lendBytes(data []byte) uint32 {
	at := m.room(int64(len(data)), 1)
	copy(m.bytes(at, m.count), data)
	return at
}

// lend copies numbers of the given size.
func lend[T any](m *machine, numbers []T, size int64) uint32 {
	at := m.room(int64(len(numbers)), size)
	writeArray(m, at, numbers, size)
	return at
}

// share returns the place of part in the copy of whole, or if the two lie apart what lower makes.
func share[T any](m *machine, part, whole []T, at uint32, what string, lower func() uint32) uint32 {
	size := int64(reflect.TypeFor[T]().Size())
	start := int64(reflect.ValueOf(part).Pointer()) - int64(reflect.ValueOf(whole).Pointer())
	end, limit := start+int64(len(part))*size, int64(len(whole))*size
	if max(start, 0) >= min(end, limit) {
		return lower()
	} else if start < 0 || end > limit {
		failf("%s overlaps an earlier slice without being a part of it", what)
	}
	m.count = int64(len(part))
	return at + uint32(start)
}

func writeArray[T any](m *machine, at uint32, numbers []T, size int64) {
	if _, err := binary.Encode(m.bytes(at, int64(len(numbers))*size), binary.LittleEndian, numbers); err != nil {
		panic(failure{err})
	}
}

func fillArray[T any](m *machine, at uint32, numbers []T, size int64) []T {
	if _, err := binary.Decode(m.bytes(at, int64(len(numbers))*size), binary.LittleEndian, numbers); err != nil {
		panic(failure{err})
	}
	return numbers
}

// checked returns a count that C has given, if the memory has that many elements.
func (m *machine) checked(at uint32, count, size int64) int64 {
	m.bytes(at, size*m.counted(count, 0, math.MaxUint32/size, "a result"))
	return count
}

func readArray[T any](m *machine, at uint32, count, size int64) []T {
	return fillArray(m, at, make([]T, m.checked(at, count, size)), size)
}

// lendList ends the list with a zeroed element, as argv does.
func lendList[T any](m *machine, items []T, size int64, store func(at uint32, item T)) uint32 {
	at := m.room(int64(len(items)), size)
	for i, item := range items {
		store(at+uint32(int64(i)*size), item)
	}
	m.count = int64(len(items))
	return at
}

// watch returns what copies back the elements that C has since changed. A pointer that it has moved keeps its item.
func watch[T any](m *machine, items []T, at uint32, size int64, pointers bool) func(load func(at uint32) T) {
	before := slices.Clone(m.bytes(at, int64(len(items))*size))
	return func(load func(at uint32) T) {
		var moved map[uint32]T
		for i := range int64(len(items)) {
			place := at + uint32(i*size)
			if bytes.Equal(m.bytes(place, size), before[i*size:][:size]) {
				continue
			} else if pointers && moved == nil {
				moved = map[uint32]T{}
				for k, item := range items {
					moved[binary.LittleEndian.Uint32(before[int64(k)*size:])] = item
				}
			}
			if item, found := moved[m.loadAddress(place)]; found {
				items[i] = item
			} else {
				items[i] = load(place)
			}
		}
	}
}

func (m *machine) upToNull(at uint32, size int64) (count int64) {
	for m.loadAddress(at+uint32(count*size)) != 0 {
		count++
	}
	return count
}

func readList[T any](m *machine, at uint32, count, size int64, load func(at uint32) T) []T {
	items := make([]T, m.checked(at, count, size))
	for i := range items {
		items[i] = load(at + uint32(int64(i)*size))
	}
	return items
}

// keep makes an argument that outlasts the call, and returns it with what frees it.
func (m *machine) keep(lower func() uint32) (uint32, *[]func()) {
	cleanups := new([]func())
	m.onFailure(func() { runAll(cleanups) })
	m.keeping = cleanups
	at := lower()
	m.keeping = nil
	return at, cleanups
}

func (m *machine) give(cleanups *[]func(), owner *life) {
	list := &m.frame().later
	if owner != nil {
		list = &owner.root().cleanups
	}
	*list, *cleanups = append(*list, *cleanups...), nil
}

func (m *machine) key() uint32 {
	m.lastKey = m.lastKey%math.MaxInt32 + 1
	return m.lastKey
}

// callbacks are the functions that C can call through one parameter, by their user data or else their slot.
type callbacks[F any] map[uint32]F

// add returns the pointer that an export makes of a slot. A function that is not kept hides that of an outer call.
func (c callbacks[F]) add(m *machine, export int, slots, data uint32, f F, what string) uint32 {
	slot := uint32(0)
	for _, taken := c[slot]; taken && slots > 1; _, taken = c[slot] {
		slot++
	}
	if slot == slots {
		failf("%s: C keeps %d such callbacks already", what, slots)
	}
	key := data + slot
	hidden, hides := c[key]
	c[key] = f
	m.later(func() {
		if delete(c, key); hides {
			c[key] = hidden
		}
	})
	return uint32(m.call(export, uint64(slot))[0])
}

func (c callbacks[F]) find(key uint32) F {
	f, ok := c[key]
	if !ok {
		failf("C has called a callback that it was only lent: its rule needs kept")
	}
	return f
}

// Raw gives unchecked access to the library's memory, for where no rule fits.
type Raw struct{ m *machine }

func (r Raw) do(action func()) (err error) {
	if err = r.m.enter(context.Background()); err == nil {
		defer r.m.leave(&err)
		action()
	}
	return err
}

// Allocate returns zeroed memory.
func (r Raw) Allocate(size int) (at Address, err error) {
	err = r.do(func() { at = Address(r.m.take(int64(size))) })
	return at, err
}

// NewString returns a copy of text that ends with a NUL.
func (r Raw) NewString(text string) (at Address, err error) {
	err = r.do(func() {
		at = Address(r.m.take(int64(len(text)) + 1))
		r.m.memory.WriteString(uint32(at), text)
	})
	return at, err
}

// Free frees what Allocate or NewString has returned.
func (r Raw) Free(at Address) error { return r.do(func() { r.m.release(uint32(at)) }) }

// ReadString reads up to a NUL.
func (r Raw) ReadString(at Address) (text string, err error) {
	err = r.do(func() { text = r.m.readText(uint32(at)) })
	return text, err
}

// AddressOf returns where the object of a handle lies.
func (r Raw) AddressOf(handle interface{ state() *life }) (at Address, err error) {
	err = r.do(func() { at = Address(r.m.hold(handle.state(), "the handle").address) })
	return at, err
}

// Memory returns the library's memory.
func (r Raw) Memory() api.Memory { return r.m.memory }
