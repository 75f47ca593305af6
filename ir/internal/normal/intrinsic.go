package normal

import (
	"math"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// An Intrinsic is the meaning of a function whose name starts with "llvm.".
type Intrinsic struct {
	op   ir.Op
	args int // the least number of arguments that read needs
	read func(b *Builder, c *Call) *ir.Value
}

// A Call is a call of an intrinsic. Metadata arguments are left out.
type Call struct {
	Name   string
	Result *ir.Type
	Args   []*ir.Value // may be changed
	Attrs  *ir.Attrs
	Group  *Group
	Flags  ir.Flags
	// Option returns the first metadata argument, if it is a string. Few intrinsics ask.
	Option func() string

	op ir.Op
}

// wholeObject is the size that a lifetime marker states for all of an object.
const wholeObject = math.MaxUint64

// An intrinsicAdder registers a way to read the intrinsics of some names, which are separated by spaces.
type intrinsicAdder func(op ir.Op, args int, read func(*Builder, *Call) *ir.Value, names string)

var intrinsics = func() map[string]*Intrinsic {
	const room = 512
	table := make(map[string]*Intrinsic, room)
	add := func(op ir.Op, args int, read func(*Builder, *Call) *ir.Value, names string) {
		in := &Intrinsic{op, args, read}
		for name := range strings.FieldsSeq(names) {
			table[name] = in
		}
	}
	for op := ir.OpAbs; op < ir.NumOps; op++ {
		name := strings.TrimPrefix(op.String(), "llvm.")
		add(op, 0, (*Builder).operation, name)
		if kind, ok := strings.CutPrefix(name, "vector.reduce."); ok {
			add(op, 0, (*Builder).operation, "experimental."+name+" experimental.vector.reduce.v2."+kind)
		}
	}
	add(ir.OpRoundEven, 0, (*Builder).operation, "rint nearbyint wasm.nearest")
	add(ir.OpLRound, 0, (*Builder).operation, "llround")
	add(ir.OpLRint, 0, (*Builder).operation, "llrint")
	add(ir.OpFPToSISat, 0, (*Builder).operation, "wasm.trunc.saturate.signed")
	add(ir.OpFPToUISat, 0, (*Builder).operation, "wasm.trunc.saturate.unsigned")
	add(ir.OpMemCopy, 4, (*Builder).memory, "memcpy memcpy.inline")
	add(ir.OpMemMove, 4, (*Builder).memory, "memmove")
	add(ir.OpMemSet, 4, (*Builder).memory, "memset memset.inline")
	add(ir.OpLifetimeStart, 1, (*Builder).lifetime, "lifetime.start")
	add(ir.OpLifetimeEnd, 1, (*Builder).lifetime, "lifetime.end")
	add(ir.OpFrameAddress, 1, (*Builder).frameAddress, "frameaddress")
	add(ir.OpPtrMask, 2, (*Builder).pointerMask, "ptrmask")
	add(ir.OpTrap, 0, (*Builder).trap, "debugtrap ubsantrap")
	add(0, 0, func(b *Builder, _ *Call) *ir.Value { return b.Emit(ir.OpBarrier, ir.Void) }, "sideeffect")
	add(0, 3, (*Builder).multiplyAdd, "fmuladd")
	add(0, 1, (*Builder).sinCos, "sincos")
	add(ir.OpCanonicalize, 0, (*Builder).operation, "arithmetic.fence") // no rule regroups across that
	add(ir.OpReduceFAdd, 2, (*Builder).oldReduction, "experimental.vector.reduce.fadd")
	add(ir.OpReduceFMul, 2, (*Builder).oldReduction, "experimental.vector.reduce.fmul")
	add(0, 1, (*Builder).toHalf, "convert.to.fp16")
	add(0, 1, (*Builder).fromHalf, "convert.from.fp16")
	add(0, 2, (*Builder).expectation, "expect expect.with.probability")
	add(0, 1, (*Builder).firstArgument, `launder.invariant.group strip.invariant.group
		invariant.group.barrier threadlocal.address annotation ptr.annotation ssa.copy`)
	add(0, 0, (*Builder).nothing,
		`dbg.declare dbg.value dbg.label dbg.addr dbg.assign prefetch invariant.start invariant.end
		experimental.noalias.scope.decl var.annotation codeview.annotation
		donothing va_end eh.unwind.init fake.use pseudoprobe
		pcmarker returnaddress addressofreturnaddress readcyclecounter readsteadycounter get.dynamic.area.offset`)
	add(0, 0, (*Builder).one, "allow.runtime.check allow.ubsan.check "+
		"experimental.widenable.condition get.rounding flt.rounds")
	add(0, 0, (*Builder).preallocatedSetup, "call.preallocated.setup")
	add(0, 2, (*Builder).preallocatedArg, "call.preallocated.arg")
	add(0, 1, (*Builder).preallocatedTeardown, "call.preallocated.teardown")
	add(0, 1, (*Builder).exceptionOf, "wasm.get.exception")
	add(0, 1, (*Builder).selectorOf, "wasm.get.ehselector")
	addWasmIntrinsics(add)
	addReferenceIntrinsics(add)
	addThreadIntrinsics(add)
	addVectorIntrinsics(add)
	addOtherIntrinsics(add)
	addTypeTests(add)
	addConstrainedIntrinsics(add, table)
	return table
}()

// FindIntrinsic returns the intrinsic with the given full name, or nil if it is unsupported.
func FindIntrinsic(name string) *Intrinsic {
	name = strings.TrimPrefix(name, "llvm.")
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if in := intrinsics[name[:end]]; in != nil {
			// What follows must be types: llvm.memcpy.element.unordered.atomic is no llvm.memcpy.
			suffix, _, _ := strings.Cut(strings.TrimPrefix(name[end:], "."), ".")
			if suffix == "" || strings.ContainsAny(suffix, "0123456789_") {
				return in
			}
			break
		}
	}
	return nil
}

// CallIntrinsic inserts a call of in, which is what [FindIntrinsic] gave. A void call gives nil.
func (b *Builder) CallIntrinsic(in *Intrinsic, c *Call) *ir.Value {
	if in == nil {
		b.Fail("unsupported intrinsic @%s", c.Name)
		return nil
	}
	if len(c.Args) < in.args {
		b.wrongCall(c)
	}
	c.op = in.op
	v := in.read(b, c)
	if v == nil || v.Type == ir.Void {
		v = nil
	}
	if (v == nil) != (c.Result == ir.Void) || v != nil && !HasType(v, c.Result) {
		b.wrongCall(c)
	}
	return v
}

// HasType reports whether v can be what the input calls a value of type t.
// The token of llvm.call.preallocated.setup is a saved stack pointer.
func HasType(v *ir.Value, t *ir.Type) bool {
	return v.Type == t || t == ir.Token && v.Op == ir.OpStackSave
}

func (b *Builder) wrongCall(c *Call) {
	b.Fail("wrong arguments or result type for @%s", c.Name)
}

// operation reads an intrinsic that is its Op, as the signature describes.
func (b *Builder) operation(c *Call) *ir.Value {
	params := c.op.Signature().Params
	if c.op == ir.OpObjectSize && len(c.Args) == len(params)-1 { // before LLVM 9
		params = params[:len(c.Args)]
	}
	if len(c.Args) != len(params) {
		b.wrongCall(c)
	}
	operands := c.Args[:0]
	flags, imm := c.Flags&AllowedFlags(c.op, c.Result), uint64(0)
	for i, arg := range c.Args {
		if !ir.IsImmediate(params[i]) {
			operands = append(operands, arg)
			continue
		}
		if !arg.IsWordConst() || params[i] == ir.ImmZero && arg.Imm != 0 {
			b.Fail("argument %d of @%s must be a constant, and 0 if it selects a memory", i+1, c.Name)
		}
		switch set := arg.Imm & 1; params[i] {
		case ir.ImmEdgePoison:
			flags |= ir.FlagEdgePoison * ir.Flags(set)
		case ir.ImmVolatile:
			flags |= ir.FlagVolatile * ir.Flags(set)
		case ir.ImmMin:
			imm |= ir.ObjectSizeMin * set
		case ir.ImmNullUnknown:
			imm |= ir.ObjectSizeNullUnknown * set
		case ir.ImmNumber:
			imm = arg.Imm
		}
	}
	v := b.Emit(c.op, c.Result, operands...)
	v.Flags, v.Imm = flags, imm
	return v
}

func (b *Builder) toI32(c *Call, i int) {
	if !c.Args[i].Type.IsInt() {
		b.wrongCall(c)
	}
	c.Args[i] = b.Resize(ir.OpZExt, c.Args[i], ir.I32)
}

func (b *Builder) memory(c *Call) *ir.Value {
	b.toI32(c, 2)
	v := b.operation(c)
	v.Align, v.Imm = c.Attrs.Param(0).Align, uint64(c.Attrs.Param(1).Align)
	return v
}

func (b *Builder) pointerMask(c *Call) *ir.Value {
	if p, mask := c.Args[0], c.Args[1]; p.Type.IsVector() {
		address := b.Convert(ir.OpPtrToInt, p, mask.Type)
		return b.Convert(ir.OpIntToPtr, b.Binary(ir.OpAnd, address, mask), p.Type)
	}
	b.toI32(c, 1)
	return b.operation(c)
}

// lifetime reads a marker with the size that LLVM wrote first until version 22, or without.
func (b *Builder) lifetime(c *Call) *ir.Value {
	marker := b.Emit(c.op, ir.Void, c.Args[len(c.Args)-1])
	if marker.Imm = wholeObject; len(c.Args) > 1 {
		marker.Imm = c.Args[0].Imm
	}
	b.lifetimes = append(b.lifetimes, marker)
	return nil
}

func (b *Builder) frameAddress(c *Call) *ir.Value {
	if c.Args[0].IsZero() {
		return b.operation(c)
	}
	return b.nothing(c)
}

func (b *Builder) trap(*Call) *ir.Value { return b.Emit(ir.OpTrap, ir.Void) }

func (b *Builder) multiplyAdd(c *Call) *ir.Value {
	product := b.Binary(ir.OpFMul, c.Args[0], c.Args[1])
	sum := b.Binary(ir.OpFAdd, product, c.Args[2])
	product.Flags, sum.Flags = c.Flags&ir.FastMathFlags, c.Flags&ir.FastMathFlags
	return sum
}

func (b *Builder) sinCos(c *Call) *ir.Value {
	x := c.Args[0]
	pair := b.InsertValue(b.Func.Poison(c.Result), b.Emit(ir.OpSin, x.Type, x), []int64{0})
	return b.InsertValue(pair, b.Emit(ir.OpCos, x.Type, x), []int64{1})
}

func (b *Builder) toHalf(c *Call) *ir.Value {
	return b.Convert(ir.OpBitcast, b.Convert(ir.OpFPTrunc, c.Args[0], ir.F16), ir.I16)
}

func (b *Builder) fromHalf(c *Call) *ir.Value {
	return b.Convert(ir.OpFPExt, b.Convert(ir.OpBitcast, c.Args[0], ir.F16), c.Result)
}

func (b *Builder) firstArgument(c *Call) *ir.Value { return c.Args[0] }

func (b *Builder) nothing(c *Call) *ir.Value {
	if c.Result == ir.Void {
		return nil
	}
	return b.Func.Zero(c.Result)
}

// one answers that checks are on, and that rounding is to nearest.
func (b *Builder) one(c *Call) *ir.Value {
	if !c.Result.IsInt() {
		b.wrongCall(c)
	}
	return b.Func.Int(c.Result, 1)
}

type preallocatedArg struct {
	setup *ir.Value
	index uint64
}

func (b *Builder) preallocatedSetup(*Call) *ir.Value { return b.Emit(ir.OpStackSave, ir.Ptr) }

func (b *Builder) checkSetup(token *ir.Value) *ir.Value {
	if token.Op != ir.OpStackSave {
		b.Fail("a preallocated token must come from an earlier call of @llvm.call.preallocated.setup")
	}
	return token
}

// preallocatedArg allocates right after the setup, since every request for one argument gives the same memory.
func (b *Builder) preallocatedArg(c *Call) *ir.Value {
	key := preallocatedArg{b.checkSetup(c.Args[0]), c.Args[1].Imm}
	if c.Group.Preallocated == nil {
		b.Fail("a call of @%s needs the attribute preallocated", c.Name)
	}
	if b.preallocated == nil {
		b.preallocated = map[preallocatedArg]*ir.Value{}
	}
	if b.preallocated[key] == nil {
		block := b.Allocate(c.Group.Preallocated, nil, 0)
		block.Flags = ir.FlagInAlloca
		block.MoveBefore(key.setup.Next())
		b.preallocated[key] = block
	}
	return b.preallocated[key]
}

func (b *Builder) preallocatedTeardown(c *Call) *ir.Value {
	return b.Emit(ir.OpStackRestore, ir.Void, b.checkSetup(c.Args[0]))
}

// A Bundle is an operand bundle.
type Bundle struct {
	Tag  string
	Args []*ir.Value
}

// ApplyBundles applies its operand bundles to the call or invoke that was just inserted.
// The bundles of an intrinsic are only hints, and readers drop them.
func (b *Builder) ApplyBundles(call *ir.Value, bundles []Bundle) {
	for _, bundle := range bundles {
		switch tag, args := bundle.Tag, bundle.Args; {
		case tag == "kcfi" || tag == "cfguardtarget": // wasm checks indirect calls itself
		case tag == "funclet": // only a rethrow needs to know its funclet
		case tag != "preallocated" || len(args) != 1:
			b.Fail("unsupported operand bundle %q", tag)
		case call.Op == ir.OpInvoke:
			b.releases = append(b.releases, [2]*ir.Value{call, b.checkSetup(args[0])})
		default:
			b.Emit(ir.OpStackRestore, ir.Void, b.checkSetup(args[0]))
		}
	}
}
