package runtime

import (
	"math"
	"reflect"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/runtime/internal/meter"
)

const (
	// stackAlignment is the alignment of the stack pointer in the Basic C ABI.
	stackAlignment = 16
	// A function that calls no other may use its frame without moving the stack pointer.
	// So a stack of which less than one part in exhaustedFraction is left counts as used up.
	exhaustedFraction = 256
	// So does one with less than the largest such frame in irwasm's own code.
	largestLeafFrame = 2048
)

// A shadowStack is the stack that compiled C keeps in linear memory. It lies at the
// bottom and grows down, so an overflow wraps past address 0 and the next access traps.
// The zero value stands for a module that has none.
type shadowStack struct {
	pointer api.Global
	top     uint32
}

// findShadowStack inspects an instance that has not yet run. Linkers make the stack
// pointer the first global and do not export it, so it is known by its place and value.
func findShadowStack(wasm api.Module, memorySize int) shadowStack {
	internal, ok := wasm.(experimental.InternalModule)
	if !ok || internal.NumGlobal() == meter.AddedGlobals {
		return shadowStack{}
	}
	pointer := internal.Global(0)
	top := uint32(pointer.Get())
	if pointer.Type() != api.ValueTypeI32 || top == 0 || top%stackAlignment != 0 || uint64(top) > uint64(memorySize) {
		return shadowStack{}
	}
	return shadowStack{pointer, top}
}

// overflowed reports whether the stack pointer has wrapped, or all but reached 0.
func (s shadowStack) overflowed() bool {
	if s.pointer == nil {
		return false
	}
	now := uint32(s.pointer.Get())
	wrapped := now > max(s.top, math.MaxInt32)
	return wrapped || now < max(s.top/exhaustedFraction, min(s.top, largestLeafFrame))
}

// An engineStack is a function with the stack that wazero runs it on, so it serves one call at a time.
type engineStack struct {
	api.Function
	// wazero has no setting for these and does not tell, so they are its own fields.
	// The interpreter has neither, and allows only 2,000 frames.
	bytes, handlers reflect.Value
}

func newEngineStack(f api.Function) *engineStack {
	engine := reflect.ValueOf(f).Elem()
	return &engineStack{f, engine.FieldByName("stack"), engine.FieldByName("tryHandlers")}
}

// size returns how many bytes wazero holds: the stack, and a copy of it for each try_table that has been entered.
func (s *engineStack) size() uint64 {
	if s.bytes.Kind() != reflect.Slice || s.handlers.Kind() != reflect.Slice {
		return 0
	}
	return uint64(s.bytes.Len()) * uint64(1+s.handlers.Len())
}
