// Package unwind lowers C++ exceptions and setjmp to invokes whose landing pads stop
// at everything, and calls of the runtime in runtime/libc. docs/exceptions.md is the tour.
//
// [Prepare] runs before the optimizer, which thus sees every edge that control can take.
// [Finish] runs last before code generation, when it is known which of them are left.
// Both take about linear time, and next to none for a module without landing pads.
package unwind

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A Program says what lies outside a module that holds all the IR of a program.
// For an object, which may be linked with anything, the *Program is nil.
type Program struct {
	// IsExported reports whether the host may call a symbol that the IR does not mark so.
	IsExported func(name string) bool
	// ObjectsUse reports whether a wasm object other than the runtime's refers to a symbol.
	ObjectsUse func(name string) bool
	// ObjectsCatch says that such an object has landing pads.
	ObjectsCatch bool
}

// The symbols of the runtime that lowered code uses.
const (
	raiseName    = "__irwasm_raise"     // void (exception): throws
	flightName   = "__irwasm_exception" // what raise was last given
	catchesName  = "__irwasm_catches"   // i32 (exception, type)
	uncaughtName = "__irwasm_uncaught"  // void (exception): terminates
	jumpName     = "__irwasm_jump"      // what longjmp throws
	foreignName  = "__irwasm_throw"     // for llvm.wasm.throw
)

var (
	// throwers are the functions without which no exception comes to be.
	throwers = []string{
		"__cxa_throw", "__cxa_init_primary_exception", foreignName,
		"__cxa_bad_cast", "__cxa_bad_typeid", "__cxa_throw_bad_array_new_length",
	}
	jumpers = []string{"longjmp", "_longjmp", "siglongjmp", "__wasm_longjmp", "__irwasm_jump_to"}
)

// RuntimeSymbols lists what must come from the built-in runtime even if another library defines it too.
func RuntimeSymbols() []string {
	return slices.Concat(throwers, []string{
		"__cxa_allocate_exception", "__cxa_free_exception", "__cxa_rethrow", "__cxa_call_unexpected",
		"__cxa_begin_catch", "__cxa_end_catch", "__cxa_get_exception_ptr", "__cxa_current_exception_type",
		"__cxa_current_primary_exception", "__cxa_rethrow_primary_exception",
		"__cxa_increment_exception_refcount", "__cxa_decrement_exception_refcount",
		"__cxa_uncaught_exception", "__cxa_uncaught_exceptions",
		"_Unwind_CallPersonality", "__wasm_lpad_context", "__wasm_longjmp", "__wasm_setjmp", "__wasm_setjmp_test",
		"_ZN10__cxxabiv121__isOurExceptionClassEPK17_Unwind_Exception",
		"_ZN10__cxxabiv119__getExceptionClassEPK17_Unwind_Exception",
	})
}

// Calls lists the symbols of the runtime that lowering m may add.
func Calls(m *ir.Module, objectsUse func(name string) bool) []string {
	isUsed := func(name string) bool { return m.Lookup(name) != nil || objectsUse(name) }
	if !slices.ContainsFunc(m.Globals, func(g *ir.Global) bool { return g.Func != nil && g.Func.Personality != nil }) &&
		!slices.ContainsFunc(slices.Concat(throwers, jumpers, setjmpNames, []string{ir.ThrowIntrinsic}), isUsed) {
		return nil
	}
	return []string{raiseName, flightName, catchesName, uncaughtName, jumpName, foreignName}
}

// Thrower returns a function that m declares in order to throw a C++ exception, or nil.
func Thrower(m *ir.Module) *ir.Global {
	for _, name := range throwers {
		if g := m.Lookup(name); g != nil && g.IsDeclaration() {
			return g
		}
	}
	return nil
}

// A lowering holds what is known of one module.
type lowering struct {
	m       *ir.Module
	program *Program
	// throws and jumps say whether an exception, or a longjmp, can ever be under way.
	throws, jumps bool
	typeIDs       map[ir.Address]int64
}

func newLowering(m *ir.Module, program *Program) *lowering {
	l := &lowering{m: m, program: program, typeIDs: map[ir.Address]int64{}}
	l.throws, l.jumps = l.mayCall(throwers), l.mayCall(jumpers)
	return l
}

// Prepare removes the landing pads that no exception needs, spells out what the
// others catch, and makes each setjmp the target of edges. Symbols have been resolved.
func Prepare(m *ir.Module, program *Program) error {
	if g := m.Lookup(ir.ThrowIntrinsic); g != nil {
		m.Rename(g, foreignName)
	}
	l := newLowering(m, program)
	functions := l.withPersonality()
	if l.throws && len(functions) > 0 {
		l.dropUnguardedPads(functions)
		l.markAllocatorsNoUnwind()
	}
	for _, f := range functions {
		if !l.throws {
			dropPads(f, nil)
		}
		if err := l.expandClauses(f); err != nil {
			return err
		}
	}
	l.lowerSetjmps()
	return nil
}

// Finish leaves landing pads unused and resumes gone, and ends the program where
// an exception would leave it.
func Finish(m *ir.Module, program *Program) {
	l, catches := newLowering(m, program), false
	for _, f := range l.withPersonality() {
		if !l.throws && !l.jumps {
			dropPads(f, nil)
		}
		catches = l.useRuntime(f) || catches
	}
	switch {
	case program == nil || !l.throws && !l.jumps:
	case !catches && !program.ObjectsCatch:
		l.terminateAtOnce()
	case l.throws:
		l.guardEntries()
	}
}

func (l *lowering) withPersonality() []*ir.Function {
	return slices.DeleteFunc(l.m.Definitions(), func(f *ir.Function) bool { return f.Personality == nil })
}

// dropPads turns the invokes of f into calls, but for those whose pads keep, if not nil, wants.
func dropPads(f *ir.Function, keep func(pad *ir.Block) bool) {
	for _, b := range f.Blocks {
		if b.Last().Op == ir.OpInvoke && (keep == nil || !keep(b.Succ(1))) {
			b.Last().InvokeToCall()
		}
	}
	f.SortBlocks()
}

// useRuntime reports whether f has a landing pad.
//
//	%p = landingpad; ...; resume %p   =>   landingpad; %e = load @exception; ...; call @raise(%e)
func (l *lowering) useRuntime(f *ir.Function) (lands bool) {
	for _, b := range f.Blocks {
		if pad := padOf(b); pad != nil {
			at := ir.After(pad)
			pad.ReplaceUses(at.Insert(f.Zero(pad.Type), l.inFlight(&at), 0))
			lands = true
		}
		if end := b.Last(); end.Op == ir.OpResume {
			at := ir.Before(end)
			l.call(&at, raiseName, ir.Void, ir.NoReturn, at.Extract(end.Arg(0), 0))
			b.MakeUnreachable()
		}
	}
	return lands
}

// padOf returns the landing pad that b starts with, or nil.
func padOf(b *ir.Block) *ir.Value {
	if v := b.FirstNonPhi(); v.Op == ir.OpLandingPad {
		return v
	}
	return nil
}

// newPad adds a block that every exception and jump stops at, and returns its landing pad.
func (l *lowering) newPad(f *ir.Function) (*ir.Value, ir.Builder) {
	at := ir.AtEnd(f.NewBlock())
	at.Pos, f.Personality = f.Pos, l.personality()
	pad := at.Emit(ir.OpLandingPad, ir.ExceptionType())
	pad.Flags = ir.FlagCleanup
	return pad, at
}

// personality is never called. That all functions have the same lets any be inlined into any other.
func (l *lowering) personality() *ir.Global {
	return l.function("__irwasm_personality", ir.Func(ir.Void, nil, false))
}

func (l *lowering) function(name string, sig *ir.Type) *ir.Global {
	if g := l.m.Lookup(name); g != nil {
		return g
	}
	return &l.m.NewFunction(name, sig).Global
}

// call inserts a call of a function of the runtime.
func (l *lowering) call(at *ir.Builder, name string, result *ir.Type, attrs ir.Attr, args ...*ir.Value) *ir.Value {
	params := make([]*ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type
	}
	site := &ir.CallSite{Sig: ir.Func(result, params, false), Attrs: &ir.Attrs{Func: attrs}}
	return at.Call(site, at.Func.Address(l.function(name, site.Sig), 0), args...)
}

const (
	wordAlign = ir.Align(2)
	wordSize  = 4
)

// variable returns the address of a variable of the runtime.
func (l *lowering) variable(f *ir.Function, name string, size int64) *ir.Value {
	g := l.m.Lookup(name)
	if g == nil {
		g = &l.m.NewVariable(name, size, wordAlign).Global
		g.Var.ThreadLocal = l.m.SharedMemory
	}
	return f.Address(g, 0)
}

// loadFresh reads what the runtime has written, whatever the attributes of the call that threw say.
func loadFresh(at *ir.Builder, t *ir.Type, p *ir.Value) *ir.Value {
	v := at.Load(t, p, wordAlign)
	v.Flags = ir.FlagVolatile
	return v
}

func (l *lowering) inFlight(at *ir.Builder) *ir.Value {
	return loadFresh(at, ir.Ptr, l.variable(at.Func, flightName, wordSize))
}
