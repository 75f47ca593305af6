package interp

import (
	"fmt"

	"github.com/irwasm/irwasm/ir"
)

// A HostCall is a call of a function that [Config.Host] serves. Its methods are held to the same
// rules as instructions are. One that finds a rule broken does not return: it ends the run.
type HostCall struct {
	Args   []Value // the variadic ones too
	Types  []*ir.Type
	Result *ir.Type // a word is cut to this type
	m      *Machine
}

func (m *Machine) callHost(c *call, args []Value) (result Value, thrown bool) {
	if c.callee.Name == ir.ThrowIntrinsic && len(args) == 2 {
		return args[1], true
	}
	var body func(*HostCall) Value
	if m.Host != nil {
		body = m.Host(c.callee)
	}
	if body == nil {
		m.stop(Unsupported, 0, "@%s has no definition to interpret", c.callee.Name)
	}
	call := &HostCall{Args: args, Types: make([]*ir.Type, len(args)), Result: c.site.Sig.Result(), m: m}
	for i := range args {
		call.Types[i] = c.typeOf(i)
	}
	m.clock++ // the host may have a state of its own
	m.progress++
	if result = body(call); call.Result.IsWord() {
		result.bits &= call.Result.Mask()
	} else if !slotType(call.Result).IsScalar() && call.Result != ir.Void && result.parts() == nil {
		m.undefined("@%s is called for a result of type %s", c.callee.Name, call.Result)
	}
	return result, false
}

// Stop ends the run.
func (c *HostCall) Stop(reason Reason, format string, args ...any) {
	c.m.stop(reason, 0, format, args...)
}

// Exit ends the run with a status.
func (c *HostCall) Exit(status int) {
	s := c.m.newStop(Exited, 0, "the program exits with status %d", status)
	s.Status = status
	panic(s)
}

// Defined returns the bits of a word that must be neither poison nor undef. The role is for the message.
func (c *HostCall) Defined(v Value, role string) uint64 { return c.m.defined(v, role) }

// Arg returns the bits of an argument that must be defined.
func (c *HostCall) Arg(i int) uint64 {
	if c.Args[i].firstUndefined() != nil {
		c.m.requireDefined(c.Args[i], fmt.Sprintf("argument %d of @%s", i+1, c.m.frame.f.Name))
	}
	return c.Args[i].bits
}

// Load reads memory.
func (c *HostCall) Load(p Value, t *ir.Type) Value { return c.m.load(p, t, 0, nil) }

// Store writes memory.
func (c *HostCall) Store(p Value, t *ir.Type, v Value) { c.m.store(p, t, v, 0, nil) }

// Copy is memmove or, if the places may not overlap, memcpy.
func (c *HostCall) Copy(to, from Value, size int64, mayOverlap bool) {
	c.m.move(to, 0, from, 0, size, mayOverlap)
}

// Fill is memset.
func (c *HostCall) Fill(to Value, x byte, size int64) { c.m.fill(to, 0, Word(uint64(x)), size) }

// NextVararg reads the argument that a va_list points at, and returns the list after it.
func (c *HostCall) NextVararg(list Value, t *ir.Type) (arg, rest Value) {
	return c.m.nextVararg(list, t)
}

// Allocate returns a pointer to uninitialized memory on the heap.
func (c *HostCall) Allocate(size int64, align ir.Align) Value {
	return c.m.allocate(heapObject, size, align).pointer()
}

// SizeOf returns the size of what Allocate has returned, and has not been freed.
func (c *HostCall) SizeOf(p Value) int64 { return int64(c.allocation(p).size) }

// Free ends the life of what Allocate has returned.
func (c *HostCall) Free(p Value) { c.m.release(c.allocation(p)) }

func (c *HostCall) allocation(p Value) *object {
	address, o, name := c.m.defined(p, "the address"), c.m.objectOf(p), c.m.frame.f.Name
	switch {
	case o == nil:
		c.m.undefined("@%s is given address %#x, where no object is", name, address)
	case o.kind != heapObject || uint64(o.address) != address:
		c.m.stop(Undefined, o.origin, "@%s is given offset %d in %v, not the start of an allocation",
			name, o.offsetOf(p), o)
	case o.released:
		c.m.stop(Undefined, o.origin, "@%s is given %v that has been freed", name, o)
	}
	return o
}

// Call calls back through a function pointer, as a function of type sig.
func (c *HostCall) Call(target Value, sig *ir.Type, args ...Value) Value {
	result, thrown := c.m.call(plainCall(c.m.functionAt(target), sig, args))
	if thrown {
		c.m.stop(Uncaught, 0, "an exception is not caught")
	}
	return result
}
