package interp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A frame is one call of a function.
type frame struct {
	f       *ir.Function
	caller  *frame
	depth   int
	at      *ir.Value // the instruction that is running; nil in a function of the host
	values  []Value   // by ID
	objects []*object // that last until it returns
	grown   []*object // the allocas that llvm.stackrestore can release, the latest last
	varargs Value
	repeats repeatFinder

	attrs      ir.Attr // of the call and the function together
	start      uint64  // by the machine's clock
	ended      bool
	isTail     bool
	restricts  bool   // its attributes restrict accesses
	restricted *frame // the nearest frame that restricts: this one, or a caller
	unaliased  []*provenance
}

// deepestCall keeps the interpreter within Go's own stack.
const deepestCall = 100_000

// A call is one that is about to be made.
type call struct {
	callee *ir.Function
	site   *ir.CallSite
	args   []Value
	types  []*ir.Type // of the variadic arguments
	attrs  []ir.Attr  // of each argument, once it is passed
	copies []*object  // that the callee will own
}

func plainCall(callee *ir.Function, sig *ir.Type, args []Value) call {
	return call{callee: callee, site: &ir.CallSite{Sig: sig, Attrs: ir.NoAttrs}, args: slices.Clone(args)}
}

func (c *call) typeOf(i int) *ir.Type {
	if fixed := c.site.Sig.Params(); i >= len(fixed) {
		return c.types[i-len(fixed)]
	}
	return c.site.Sig.Params()[i]
}

// receivedAs returns the type that the callee takes argument i for.
func (c *call) receivedAs(i int) *ir.Type {
	if i < len(c.callee.Params) {
		return c.callee.Params[i].Type
	}
	return c.typeOf(i)
}

// attrsOf returns what the call and the callee say of argument i, as it is received.
func (c *call) attrsOf(i int) ir.ParamAttrs {
	switch declared := c.callee.Attrs.Param(i); {
	case c.receivedAs(i) != c.typeOf(i):
		declared.Set &^= ir.ArgumentMemoryKind | ir.Returned
		return declared
	case i >= len(c.callee.Attrs.Params) || c.callee.Sig.Params()[i] != c.typeOf(i):
		return c.site.Attrs.Param(i)
	default:
		return c.site.Attrs.Param(i).With(declared)
	}
}

func (m *Machine) functionAt(target Value) *ir.Function {
	address, o := m.defined(target, "the callee"), m.objectOf(target)
	if o == nil || o.global == nil || o.global.Func == nil || uint64(o.address) != address {
		m.undefined("a call of address %#x, which is no function", address)
	}
	return o.global.Func
}

// prepare evaluates the operands of a call or invoke.
func (m *Machine) prepare(v *ir.Value) call {
	c := call{callee: m.functionAt(m.operand(v, 0)), site: v.Aux.(*ir.CallSite), args: make([]Value, v.NumArgs()-1)}
	for i := range c.args {
		if c.args[i] = m.operand(v, i+1); i >= len(c.site.Sig.Params()) {
			c.types = append(c.types, v.Arg(i+1).Type)
		}
	}
	return c
}

// pass applies the attributes of the arguments, and makes the byval copies while the caller is still running.
func (m *Machine) pass(c *call) {
	if n := len(c.callee.Params); len(c.args) < n || len(c.args) > n && c.callee.IsDefined() && !c.callee.Sig.Variadic {
		m.mismatch(c)
	}
	c.attrs = make([]ir.Attr, len(c.args))
	for i, arg := range c.args {
		attrs, role := c.attrsOf(i), func() string { return fmt.Sprintf("argument %d of @%s", i+1, c.callee.Name) }
		own, declared := c.site.Attrs.Param(i).Extension(), c.callee.Attrs.Param(i).Extension()
		if own != declared && own != ir.OpInvalid && declared != ir.OpInvalid {
			m.undefined("%s is extended in one way by the call and in the other by the callee", role())
		}
		arg = m.convert(c, arg, c.typeOf(i), own, c.receivedAs(i))
		c.attrs[i] = attrs.Set
		c.args[i] = m.admit(arg, c.receivedAs(i), &attrs, c.callee.Attrs.Has(ir.NullIsValid), role)
		if attrs.Has(ir.ByVal) {
			o := m.allocate(stackObject, attrs.Size, attrs.Align)
			m.move(o.pointer(), 0, arg, 0, attrs.Size, false)
			c.args[i], c.copies = o.pointer(), append(c.copies, o)
		}
	}
}

// call returns the result of a call, or the exception that it throws. A chain of musttail calls takes no stack.
func (m *Machine) call(first call) (result Value, thrown bool) {
	m.pass(&first)
	for next := &first; next != nil; {
		result, thrown, next = m.activate(next)
	}
	attrs, name := first.site.Attrs.Func|first.callee.Attrs.Func, first.callee.Name
	switch {
	case thrown && attrs&ir.NoUnwind != 0:
		m.undefined("an exception leaves @%s, which is nounwind", name)
	case !thrown && attrs&ir.NoReturn != 0:
		m.undefined("@%s returns, though it is noreturn", name)
	case !thrown:
		result = m.receive(&first, result)
	}
	for i, arg := range first.args {
		if first.attrs[i]&(ir.InAlloca|ir.Preallocated) != 0 && arg.from != nil && !arg.from.object.released {
			m.forget(&arg.from.object.contents, int(arg.from.object.offsetOf(arg)), int(first.attrsOf(i).Size))
		}
	}
	return result, thrown
}

// activate runs one frame. If that ends in a musttail call, it returns the call instead of making it.
func (m *Machine) activate(c *call) (result Value, thrown bool, next *call) {
	f := &frame{
		f: c.callee, caller: m.frame, attrs: c.site.Attrs.Func | c.callee.Attrs.Func, start: m.clock,
		objects: c.copies, isTail: c.site.Tail == ir.TailMay,
	}
	if f.caller != nil {
		if f.depth = f.caller.depth + 1; f.depth > deepestCall {
			m.stop(Exhausted, 0, "calls are nested more than %d deep", deepestCall)
		}
	}
	for _, o := range c.copies {
		o.born = f.start + 1
	}
	base, count := len(m.values), max(c.callee.NumValues(), len(c.args))
	m.values = slices.Grow(m.values, count)[:base+count] // older frames keep the old array
	f.values = m.values[base:]
	m.bind(f, c)
	if f.restricted = f.outer(); f.restricts || f.isTail || f.attrs&visibleAttrs != 0 {
		f.restricted = f
	}
	if m.frame = f; c.callee.IsDefined() {
		result, thrown, next = m.run(f)
	} else {
		result, thrown = m.callHost(c, f.values[:len(c.args)])
	}
	m.releaseDownTo(&f.grown, 0)
	m.releaseDownTo(&f.objects, 0)
	if f.restricts {
		result = giveBack(f, result)
		for i := 0; next != nil && i < len(next.args); i++ {
			if p := next.args[i].from; p != nil && p.call == f {
				next.args[i].from = p.parent
			}
		}
	}
	m.frame, m.values, f.ended, f.values, f.unaliased = f.caller, m.values[:base], true, nil, nil
	return result, thrown, next
}

func (m *Machine) releaseDownTo(stack *[]*object, n int) {
	for _, o := range slices.Backward((*stack)[n:]) {
		m.release(o)
	}
	*stack = (*stack)[:n]
}

// bind gives a frame its parameters and variadic arguments. Those of a function of the host are its values.
func (m *Machine) bind(f *frame, c *call) {
	var extra []Value
	for i, arg := range c.args {
		if c.receivedAs(i) == ir.Ptr && c.attrs[i]&ir.ByVal == 0 {
			arg = m.lend(f, arg, c.attrs[i])
		}
		switch {
		case !c.callee.IsDefined():
			f.values[i] = arg
		case i < len(c.callee.Params):
			f.values[c.callee.Params[i].ID] = arg
		default:
			extra = append(extra, arg)
		}
	}
	if c.callee.IsDefined() && c.callee.Sig.Variadic {
		f.varargs = m.packVarargs(f, c, extra)
	}
}

func (m *Machine) mismatch(c *call) {
	m.undefined("a call of type %s reaches @%s, which has type %s", c.site.Sig, c.callee.Name, c.callee.Sig)
}

// convert returns what the receiver makes of a value that was sent as another type that travels alike.
func (m *Machine) convert(c *call, v Value, sent *ir.Type, extension ir.Op, received *ir.Type) Value {
	switch {
	case sent == received, received == ir.Void:
		return v
	case !sent.IsWord() || !received.IsWord() || sent.Bits > ir.I32.Bits || received.Bits > ir.I32.Bits:
		m.mismatch(c)
	case extension == ir.OpSExt:
		v.bits, v.undef = uint64(sent.Signed(v.bits)), uint64(sent.Signed(v.undef))
	case extension != ir.OpZExt:
		rest := m.undef(received)
		v.bits, v.undef = v.bits|rest.bits&^sent.Mask(), v.undef|rest.undef&^sent.Mask()
	}
	v.bits, v.undef = v.bits&received.Mask(), v.undef&received.Mask()
	return v
}

// receive applies the attributes of the result.
func (m *Machine) receive(c *call, result Value) Value {
	t, role := c.site.Sig.Result(), func() string { return "the result of @" + c.callee.Name }
	nullIsValid := c.callee.Attrs.Has(ir.NullIsValid) || m.frame != nil && m.frame.attrs&ir.NullIsValid != 0
	if sent := c.callee.Sig.Result(); c.callee.IsDefined() || sent == t {
		result = m.admit(result, sent, &c.callee.Attrs.Result, nullIsValid, role)
		result = m.convert(c, result, sent, c.callee.Attrs.Result.Extension(), t)
	}
	for i, arg := range c.args {
		if c.attrs[i]&(ir.Returned|ir.ArgumentMemoryKind) != ir.Returned || c.typeOf(i) != t {
			continue
		}
		if result.firstUndefined() == nil && arg.firstUndefined() == nil && !result.Refines(arg) {
			m.undefined("@%s returns %v, not its `returned` argument, which is %v", c.callee.Name, result, arg)
		}
	}
	return m.admit(result, t, &c.site.Attrs.Result, nullIsValid, role)
}

// varargSlot returns the type in which a variadic argument lies in wasm32's buffer, and its alignment.
func varargSlot(t *ir.Type) (*ir.Type, ir.Align) {
	if t.IsInt() && t.Bits < ir.I32.Bits {
		t = ir.I32
	}
	return t, max(ir.Wasm32.AlignOf(t), ir.Wasm32.AlignOf(ir.I32))
}

func (m *Machine) packVarargs(f *frame, c *call, args []Value) Value {
	const bufferAlign = 4
	var offsets []int64
	size, first := int64(0), len(c.callee.Params)
	for k := range args {
		t, align := varargSlot(c.typeOf(first + k))
		offsets, size = append(offsets, align.Up(size)), align.Up(size)+t.StoreSize()
	}
	o := m.allocate(stackObject, size, bufferAlign)
	for k, at := range offsets {
		t, _ := varargSlot(c.typeOf(first + k))
		extension := cmp.Or(c.site.Attrs.Param(first+k).Extension(), ir.OpZExt)
		m.encode(&o.contents, int(at), t, m.convert(c, args[k], c.typeOf(first+k), extension, t))
	}
	f.objects = append(f.objects, o)
	return o.pointer()
}

// nextVararg reads an argument at the cursor, and returns where the next one is.
func (m *Machine) nextVararg(cursor Value, t *ir.Type) (arg, rest Value) {
	slot, align := varargSlot(t)
	cursor.bits = uint64(align.Up(int64(cursor.bits)))
	return m.load(cursor, t, 0, nil), cursor.Plus(slot.StoreSize())
}
