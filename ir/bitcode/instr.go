package bitcode

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// An instructionKind is what the code of a record in a body means.
type instructionKind struct {
	name   string
	result bool // of a call, whether its type has one counts instead
	// read returns the result, and may return nil if there is none. It is nil if the instruction is unsupported.
	read func(*reader) *ir.Value
}

const (
	codeInvoke = 13
	codeCall   = 34
)

var instructionKinds = [...]instructionKind{
	2:          {"arithmetic", true, (*reader).binaryInstruction},
	3:          {"cast", true, (*reader).castInstruction},
	6:          {"extractelement", true, (*reader).extractElement},
	7:          {"insertelement", true, (*reader).insertElement},
	8:          {"shufflevector", true, (*reader).shuffle},
	10:         {"ret", false, (*reader).ret},
	11:         {"br", false, (*reader).br},
	12:         {"switch", false, (*reader).switchInstruction},
	codeInvoke: {"invoke", true, (*reader).invoke},
	15:         {"unreachable", false, (*reader).unreachable},
	16:         {"phi", true, (*reader).phi},
	19:         {"alloca", true, (*reader).alloca},
	20:         {"load", true, (*reader).load},
	23:         {"va_arg", true, (*reader).vaArg},
	26:         {"extractvalue", true, (*reader).extractValue},
	27:         {"insertvalue", true, (*reader).insertValue},
	28:         {"comparison", true, (*reader).compareInstruction},
	29:         {"select", true, (*reader).selectInstruction},
	31:         {"indirectbr", false, (*reader).indirectBr},
	codeCall:   {"call", true, (*reader).callInstruction},
	36:         {"fence", false, (*reader).fence},
	39:         {"resume", false, (*reader).resume},
	41:         {"load atomic", true, atomically((*reader).load)},
	43:         {"getelementptr", true, (*reader).gepInstruction},
	44:         {"store", false, (*reader).store},
	45:         {"store atomic", false, atomically((*reader).store)},
	46:         {"cmpxchg", true, (*reader).cmpXchg},
	47:         {"landingpad", true, (*reader).landingPad},
	48:         {"cleanupret", false, (*reader).cleanupRet},
	49:         {"catchret", false, (*reader).catchRet},
	50:         {"catchpad", true, (*reader).catchPad},
	51:         {"cleanuppad", true, (*reader).cleanupPad},
	52:         {"catchswitch", true, (*reader).catchSwitch},
	56:         {"fneg", true, (*reader).negate},
	57:         {"callbr", true, nil},
	58:         {"freeze", true, (*reader).freeze},
	59:         {"atomicrmw", true, (*reader).atomicRMW},
}

// instructionKindOf gives a kind without a name for an unknown code.
func instructionKindOf(code uint64) *instructionKind {
	if code >= uint64(len(instructionKinds)) {
		code = 0
	}
	return &instructionKinds[code]
}

// Go makes the calls in a list of arguments from left to right,
// so those below take operands in the order of the record.

func (r *reader) binaryInstruction() *ir.Value {
	x := r.takeValue()
	return r.binary(x, r.takeValueOf(x.Type), r.take(), r.op(0))
}

func (r *reader) castInstruction() *ir.Value {
	return r.cast(r.takeValue(), r.valueType(r.take()), r.take(), r.op(0))
}

func (r *reader) compareInstruction() *ir.Value {
	x := r.takeValue()
	return r.compare(x, r.takeValueOf(x.Type), r.take(), r.op(0))
}

func (r *reader) negate() *ir.Value {
	x := r.takeValue()
	if op := r.take(); op != 0 {
		r.unknown("unary operation", op)
	}
	return withFlags(r.b.Emit(ir.OpFNeg, x.Type, x), ir.OpFNeg, r.op(0))
}

func (r *reader) freeze() *ir.Value {
	x := r.takeValue()
	return r.b.Emit(ir.OpFreeze, x.Type, x)
}

func (r *reader) selectInstruction() *ir.Value {
	then, otherwise, condition := r.takeOperand(), r.takeID(), r.takeValue()
	x := r.value(then)
	return withFlags(r.b.Select(condition, x, r.valueOf(otherwise, x.Type)), ir.OpSelect, r.op(0))
}

// pushValues pushes the remaining operands on r.values.
func (r *reader) pushValues() {
	for len(r.ops) > 0 {
		v := r.takeValue()
		r.values = append(r.values, v)
	}
}

func (r *reader) gepInstruction() *ir.Value {
	flags, t, base := r.take(), r.take(), len(r.values)
	r.pushValues()
	return r.gep(t, base, flags)
}

func (r *reader) takePath() []int64 {
	r.path = append(r.path[:0], count(r.take()))
	for _, index := range r.ops {
		r.path = append(r.path, count(index))
	}
	return r.path
}

func (r *reader) extractValue() *ir.Value { return r.b.ExtractValue(r.takeValue(), r.takePath()) }

func (r *reader) insertValue() *ir.Value {
	return r.b.InsertValue(r.takeValue(), r.takeValue(), r.takePath())
}

func (r *reader) extractElement() *ir.Value {
	x := r.takeValue()
	return r.b.Emit(ir.OpExtractElement, x.Type.Lane(), x, r.takeValue())
}

func (r *reader) insertElement() *ir.Value {
	x := r.takeValue()
	return r.b.Emit(ir.OpInsertElement, x.Type, x, r.takeValueOf(x.Type.Lane()), r.takeValue())
}

func (r *reader) shuffle() *ir.Value {
	x := r.takeValue()
	return r.b.Shuffle(x, r.takeValueOf(x.Type), r.takeValue())
}

func (r *reader) phi() *ir.Value {
	t := r.valueType(r.take())
	phi := r.b.Phi(t)
	here := r.b.Hoist()
	for len(r.ops) > 1 {
		r.b.Incoming(r.valueOf(r.locals.next-signed(r.take()), t), r.takeBlock())
	}
	r.b.Builder = here
	return withFlags(phi, ir.OpPhi, r.op(0))
}

func (r *reader) alloca() *ir.Value {
	// The logarithm of the alignment is split around the flags.
	const lowAlign, inAlloca, highAlignShift = 1<<5 - 1, 1 << 5, 8
	t, countType, countID, flags := r.typeAt(r.take()), r.valueType(r.take()), r.take(), r.take()
	r.b.PointerType(count(r.op(0)))
	var n *ir.Value
	// text leaves out a count of one
	if known, _ := r.constantAt(countID).integer(); known != 1 || countType != ir.I32 {
		n = r.valueOf(countID, countType)
	}
	v := r.b.Allocate(t, n, alignment(flags&lowAlign|flags>>highAlignShift*(lowAlign+1)))
	if flags&inAlloca != 0 {
		v.Flags = ir.FlagInAlloca
	}
	return v
}

func (r *reader) takeVolatile() ir.Flags {
	if r.take() != 0 {
		return ir.FlagVolatile
	}
	return 0
}

// atomically reads the atomic form of a load or store.
func atomically(read func(*reader) *ir.Value) func(*reader) *ir.Value {
	return func(r *reader) *ir.Value {
		return r.b.Order(read(r), r.takeOrdering())
	}
}

func (r *reader) takeOrdering() ir.Ordering {
	order := r.take()
	if order > uint64(ir.SequentiallyConsistent) {
		r.b.Fail("unknown ordering %d", order)
	}
	return ir.Ordering(order)
}

func (r *reader) fence() *ir.Value {
	const singleThread = 0
	r.b.Fence(r.takeOrdering(), r.take() == singleThread)
	return nil
}

func (r *reader) load() *ir.Value {
	pointer, t := r.takeValue(), r.valueType(r.take())
	v := r.b.Load(t, pointer, r.b.Alignment(alignment(r.take()), t))
	v.Flags = r.takeVolatile()
	return v
}

func (r *reader) store() *ir.Value {
	pointer, x := r.takeOperand(), r.takeValue()
	v := r.b.Store(r.value(pointer), x, r.b.Alignment(alignment(r.take()), x.Type))
	v.Flags = r.takeVolatile()
	return v
}

func (r *reader) cmpXchg() *ir.Value {
	const alignAt = 1 // after whether it is weak
	pointer, expected := r.takeValue(), r.takeValue()
	desired, a := r.takeValueOf(expected.Type), normal.Access{Flags: r.takeVolatile(), Order: r.takeOrdering()}
	r.take() // the scope
	a.Order = a.Order.With(r.takeOrdering())
	a.Align = alignment(r.op(alignAt))
	return r.b.CmpXchg(pointer, expected, desired, a)
}

func (r *reader) atomicRMW() *ir.Value {
	const alignAt = 1 // after the scope
	pointer, x, update := r.takeValue(), r.takeValue(), ir.Update(r.take())
	if update >= ir.NumUpdates {
		r.b.Fail("unknown atomic operation %d", uint64(update))
	}
	a := normal.Access{Flags: r.takeVolatile(), Order: r.takeOrdering()}
	a.Align = alignment(r.op(alignAt))
	return r.b.AtomicRMW(update.String(), pointer, x, a)
}

func (r *reader) vaArg() *ir.Value {
	list := r.takeValueOf(r.valueType(r.take()))
	return r.b.Emit(ir.OpVAArg, r.valueType(r.take()), list)
}

func (r *reader) ret() *ir.Value {
	if len(r.ops) == 0 {
		return r.b.Ret()
	}
	return r.b.Ret(r.takeValue())
}

func (r *reader) unreachable() *ir.Value { return r.b.Emit(ir.OpUnreachable, ir.Void) }

func (r *reader) br() *ir.Value {
	then := r.takeBlock()
	if len(r.ops) == 0 {
		return r.b.Br(then)
	}
	otherwise := r.takeBlock()
	return r.b.CondBr(r.takeValueOf(ir.I1), then, otherwise)
}

func (r *reader) switchInstruction() *ir.Value {
	x, otherwise := r.takeValueOf(r.valueType(r.take())), r.takeBlock()
	for r.arms = r.arms[:0]; len(r.ops) > 0; {
		r.arms = append(r.arms, normal.Arm{Value: r.constant(r.take()), To: r.takeBlock()})
	}
	r.b.Switch(x, otherwise, r.arms)
	return nil
}

func (r *reader) indirectBr() *ir.Value {
	address, taken := r.takeValueOf(r.valueType(r.take())), r.takenBlocks(r.locals.function)
	targets, numbers := make([]*ir.Block, len(r.ops)), make([]int, len(r.ops))
	for i, index := range r.ops {
		targets[i], numbers[i] = r.block(index), taken[index]
	}
	r.b.IndirectBr(address, targets, numbers, len(taken))
	return nil
}
