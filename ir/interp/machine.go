// Package interp runs IR by its definition, and stops at undefined behaviour.
//
// It tracks what an engine cannot see: poison by lane and byte, undef by bit, the object that each
// pointer belongs to, lifetimes, type tags, and what attributes guarantee. docs/checking.md has the rules.
// It shares the arithmetic with the compiler, but none of its analyses, so that it can judge them.
package interp

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/irwasm/irwasm/ir"
)

// A Mode says how a run treats the choices that the IR leaves open, such as the bits of undef.
type Mode uint8

// The modes. A rewrite is right if a OneChoice run of its output refines an AllChoices run of its input.
const (
	// Diagnose stops only at behaviour that is sure to be undefined.
	Diagnose Mode = iota
	// AllChoices stands for every execution at once. A bit is defined only if all agree on it,
	// and the run stops if any of them might be undefined.
	AllChoices
	// OneChoice gives undef arbitrary bits. A load that breaks a rule but could not trap
	// is poison, since the optimizer may have moved it to where its result is not used.
	OneChoice
)

// Config says how to run a module.
type Config struct {
	Mode Mode
	// Seed varies the addresses of local objects, and what OneChoice chooses.
	Seed uint64
	// Steps, if not zero, limits the instructions that a machine runs.
	Steps int
	// Host returns the body of a function that the module only declares, or nil.
	Host func(f *ir.Function) func(*HostCall) Value
	// Addresses, if not nil, says where globals lie. New fills it if it is empty.
	// Machines for two versions of a module share it, so that their results can be compared.
	Addresses map[string]uint32
	// Broken, if not nil, is told of each instruction that its flags make poison, and may drop them.
	Broken func(v *ir.Value)
}

// A Reason is why a run has stopped.
type Reason uint8

// The reasons to stop.
const (
	Undefined   Reason = iota // undefined behaviour
	Trapped                   // llvm.trap or abort
	Exited                    // the host's exit
	Uncaught                  // an exception left the outermost call
	Endless                   // a loop came back to the very same state
	Unsupported               // the interpreter lacks an operation or a definition
	Exhausted                 // steps, time, stack or memory
)

// A Stop is the error of a call that did not return.
type Stop struct {
	Reason  Reason
	Message string
	Status  int // if Exited
	// Stack has the instruction that each active function was at, the innermost first.
	Stack []*ir.Value
	// Origin, if not zero, is where the poison, or the object, that the message speaks of was made.
	Origin ir.Pos
}

func (s *Stop) Error() string { return s.Message }

// A Machine is the memory of one module. After a [Stop] it can be inspected, but not called.
type Machine struct {
	Config
	heap
	ctx     context.Context
	module  *ir.Module
	globals []Value // by Global.Index
	tables  map[*ir.Global][]Value
	low     *object // the addresses from null on, for null_pointer_is_valid
	frame   *frame
	values  []Value // of all the frames
	random  uint64
	steps   int
	typeIDs []uint64 // the addresses that llvm.eh.typeid.for has numbered
	// clock ticks at every change to memory, and progress at whatever counts as such for mustprogress.
	clock, progress uint64
}

// New lays out and initializes the globals of a valid module, which must not change while the machine is in use.
func New(module *ir.Module, cfg Config) (m *Machine, err error) {
	m = &Machine{Config: cfg, module: module, random: cfg.Seed}
	defer catchStop(&err)
	m.placeGlobals()
	return m, nil
}

// Address returns a pointer to a global.
func (m *Machine) Address(g *ir.Global) Value { return m.globals[g.Index] }

// stacks saves a checker, which makes many short runs, most of its allocations.
var stacks = sync.Pool{New: func() any { return new([]Value) }}

// Do runs host code that uses the machine, such as a program's start. Any error is a *[Stop].
func (m *Machine) Do(ctx context.Context, do func(*HostCall)) (err error) {
	defer catchStop(&err)
	stack := stacks.Get().(*[]Value)
	m.ctx, m.values = ctx, (*stack)[:0]
	defer func() {
		*stack = m.values
		stacks.Put(stack)
	}()
	do(&HostCall{m: m})
	return nil
}

// Call runs a function, with an argument for each parameter. Any error is a *[Stop].
func (m *Machine) Call(ctx context.Context, f *ir.Function, args ...Value) (result Value, err error) {
	err = m.Do(ctx, func(c *HostCall) { result = c.Call(m.Address(&f.Global), f.Sig, args...) })
	return result, err
}

func catchStop(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Stop:
		*err = r
	default:
		panic(r)
	}
}

func (m *Machine) newStop(reason Reason, origin ir.Pos, format string, args ...any) *Stop {
	s := &Stop{Reason: reason, Message: fmt.Sprintf(format, args...), Origin: origin}
	for f := m.frame; f != nil; f = f.caller {
		if f.at != nil {
			s.Stack = append(s.Stack, f.at)
		}
	}
	if origin == nowhere {
		s.Origin = 0
	}
	return s
}

func (m *Machine) stop(reason Reason, origin ir.Pos, format string, args ...any) {
	panic(m.newStop(reason, origin, format, args...))
}

func (m *Machine) undefined(format string, args ...any) { m.stop(Undefined, 0, format, args...) }

// here returns the position of the instruction that is running, and never zero.
func (m *Machine) here() ir.Pos {
	for f := m.frame; f != nil; f = f.caller {
		if f.at != nil {
			return cmp.Or(f.at.Pos, nowhere)
		}
	}
	return nowhere
}

// arbitrary returns the next bits of a splitmix64 sequence.
func (m *Machine) arbitrary() uint64 {
	m.random += 0x9e3779b97f4a7c15
	x := (m.random ^ m.random>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
