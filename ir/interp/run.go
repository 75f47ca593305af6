package interp

// Control flow, and the instructions that have effects.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

func (m *Machine) operand(v *ir.Value, i int) Value {
	switch x := v.Arg(i); {
	case x.Block != nil || x.Op == ir.OpParam:
		return m.frame.values[x.ID]
	case x.IsWordConst():
		return Word(x.Imm)
	default:
		return m.constant(x)
	}
}

// run is as activate, for a body.
func (m *Machine) run(f *frame) (result Value, thrown bool, next *call) {
	var exception Value
	for v := f.f.Entry().First(); ; {
		f.at = v
		m.tick()
		succ := 0
		switch v.Op {
		case ir.OpBr:
		case ir.OpCondBr:
			succ = 1 - int(m.defined(m.operand(v, 0), "the condition of a branch"))
		case ir.OpSwitch:
			succ = arith.TakenEdge(v, m.defined(m.operand(v, 0), "the value of a switch"))
		case ir.OpRet:
			if v.NumArgs() > 0 {
				result = m.operand(v, 0)
			}
			return result, false, nil
		case ir.OpResume:
			if exception = m.operand(v, 0); len(exception.parts()) > 0 {
				exception = exception.parts()[0]
			}
			return exception, true, nil
		case ir.OpUnreachable:
			m.undefined("`unreachable` is reached")
		case ir.OpLandingPad:
			f.values[v.ID] = m.land(v, exception)
		case ir.OpCall, ir.OpInvoke:
			c := m.prepare(v)
			if c.site.Tail == ir.TailMust && !f.f.Sig.Variadic {
				last := c // only this one escapes
				m.pass(&last)
				return Value{}, false, &last
			} else if c.site.Tail == ir.TailMust {
				m.stop(Unsupported, 0, "a musttail call that forwards variadic arguments cannot be interpreted")
			}
			if f.values[v.ID], thrown = m.call(c); thrown {
				if exception, succ = f.values[v.ID], 1; v.Op == ir.OpCall || !stopsAt(v.Block.Succ(1).FirstNonPhi()) {
					return exception, true, nil
				}
			}
		default:
			f.values[v.ID] = m.execute(f, v)
		}
		if v.Next() != nil {
			v = v.Next()
		} else {
			v = m.jump(f, v.Block.Succs[succ])
		}
	}
}

// stepsPerLook is how often a run looks at its context.
const stepsPerLook = 1 << 16

func (m *Machine) tick() {
	if m.steps++; m.steps == m.Steps {
		m.stop(Exhausted, 0, "the program is still running after %d steps", m.Steps)
	}
	if m.steps%stepsPerLook == 0 && m.ctx.Err() != nil {
		m.stop(Exhausted, 0, "%v", m.ctx.Err())
	}
}

// jump assigns all the phis of an edge at once, and returns the instruction after them.
func (m *Machine) jump(f *frame, e ir.Edge) *ir.Value {
	var small [8]Value
	incoming, v := small[:0], e.Block.First()
	for phi := v; phi.Op == ir.OpPhi; phi = phi.Next() {
		incoming = append(incoming, m.screen(phi, m.operand(phi, e.Index)))
	}
	for _, x := range incoming {
		f.values[v.ID], v = x, v.Next()
	}
	if f.repeats.found(m, f, e.Block) {
		m.neverEnds(f)
	}
	return v
}

// A repeatFinder notices that a frame has come back to an earlier state, by Brent's method.
type repeatFinder struct {
	jumps           uint
	block           *ir.Block
	values          []Value
	clock, progress uint64
}

// fewestJumps spares the short calls a copy of their values.
const fewestJumps = 64

func (r *repeatFinder) found(m *Machine, f *frame, b *ir.Block) bool {
	if b == r.block && m.clock == r.clock {
		same := true
		for phi := range b.Phis() {
			same = same && f.values[phi.ID] == r.values[phi.ID]
		}
		if same && slices.Equal(f.values, r.values) {
			return true
		}
	}
	if r.jumps++; r.jumps >= fewestJumps && bits.OnesCount(r.jumps) == 1 {
		r.block, r.values, r.clock, r.progress = b, append(r.values[:0], f.values...), m.clock, m.progress
	}
	return false
}

// neverEnds holds only the function with the loop to mustprogress, not its callers.
// In a module that had atomic operations, any load may have been one.
func (m *Machine) neverEnds(f *frame) {
	if f.attrs&ir.MustProgress != 0 && m.progress == f.repeats.progress && !m.module.OneThread {
		m.undefined("@%s is mustprogress, and loops for ever without an effect", f.f.Name)
	}
	for ; f != nil; f = f.caller {
		if f.attrs&ir.WillReturn != 0 {
			m.undefined("@%s is willreturn, and loops for ever", f.f.Name)
		}
	}
	m.stop(Endless, 0, "the program loops for ever")
}

// stopsAt reports whether an exception enters a landing pad. It has no type, so only `catch ptr null` matches it.
func stopsAt(pad *ir.Value) bool { return pad.Has(ir.FlagCleanup) || catchesAll(pad) }

func catchesAll(pad *ir.Value) bool {
	return slices.ContainsFunc(pad.AppendArgs(nil), func(x *ir.Value) bool { return x.Type == ir.Ptr && x.IsZero() })
}

func (m *Machine) land(pad *ir.Value, exception Value) Value {
	if pad.Type != ir.ExceptionType() {
		m.stop(Unsupported, 0, "a landingpad of type %s cannot be interpreted", pad.Type)
	}
	selector := Word(0)
	if catchesAll(pad) {
		selector = m.typeID(0)
	}
	return compound([]Value{exception, selector})
}

func (m *Machine) typeID(address uint64) Value {
	if !slices.Contains(m.typeIDs, address) {
		m.typeIDs = append(m.typeIDs, address)
	}
	return Word(uint64(slices.Index(m.typeIDs, address) + 1))
}

func (m *Machine) execute(f *frame, v *ir.Value) (result Value) {
	if v.Op == ir.OpRefIsNull {
		return m.isNull(m.operand(v, 0))
	}
	if v.Op.IsPure() {
		return m.compute(v)
	}
	if v.Has(ir.FlagVolatile) || v.Op == ir.OpBarrier || v.Op.IsAtomic() {
		m.progress++
	}
	tag, _ := v.Aux.(*ir.AccessTag)
	length := func() int64 { return int64(m.defined(m.operand(v, 2), "the length")) }
	switch v.Op {
	case ir.OpLoad, ir.OpAtomicLoad:
		result = m.load(m.operand(v, 0), v.Type, v.Align, tag)
		if v.Imm != 0 || v.Has(ir.FlagNonNull) {
			result = m.admitLoaded(v, result)
		}
	case ir.OpStore, ir.OpAtomicStore:
		m.store(m.operand(v, 0), v.Arg(1).Type, m.operand(v, 1), v.Align, tag)
	case ir.OpMemCopy, ir.OpMemMove:
		m.move(m.operand(v, 0), v.Align, m.operand(v, 1), ir.Align(v.Imm), length(), v.Op == ir.OpMemMove)
	case ir.OpMemSet:
		m.fill(m.operand(v, 0), v.Align, m.operand(v, 1), length())
	case ir.OpAlloca, ir.OpLifetimeStart, ir.OpLifetimeEnd, ir.OpStackSave, ir.OpStackRestore:
		result = m.useStack(f, v)
	case ir.OpVAStart:
		if triple := m.module.Triple; triple != "" && !strings.HasPrefix(triple, "wasm32") {
			m.stop(Unsupported, 0, "the va_list of %s cannot be interpreted", triple)
		}
		m.store(m.operand(v, 0), ir.Ptr, f.varargs, 0, nil)
	case ir.OpVACopy:
		m.move(m.operand(v, 0), 0, m.operand(v, 1), 0, pointerBytes, true)
	case ir.OpVAArg:
		var rest Value
		result, rest = m.nextVararg(m.load(m.operand(v, 0), ir.Ptr, 0, nil), v.Type)
		m.store(m.operand(v, 0), ir.Ptr, rest, 0, nil)
	case ir.OpAssume:
		if m.defined(m.operand(v, 0), "the condition of llvm.assume") == 0 {
			m.undefined("the condition of llvm.assume is false")
		}
	case ir.OpTrap:
		m.stop(Trapped, 0, "llvm.trap is reached")
	case ir.OpRefFunc:
		result = m.operand(v, 0)
	case ir.OpAtomicRMW, ir.OpCmpXchg:
		result = m.update(v)
	case ir.OpBarrier, ir.OpFence:
	default:
		if v.Op.NumCells() == 0 {
			m.unsupported(v)
		}
		result = m.useCell(v)
	}
	return result
}

func (m *Machine) unsupported(v *ir.Value) {
	t := v.Type
	if v.NumArgs() > 0 && v.Arg(0).Type.Lane().IsFloat() {
		t = v.Arg(0).Type
	}
	m.stop(Unsupported, 0, "%s of type %s cannot be interpreted", v.Op, t)
}

func (m *Machine) admitLoaded(load *ir.Value, x Value) Value {
	attrs := ir.ParamAttrs{Range: ir.Range{Hi: load.Imm}}
	if load.Has(ir.FlagNonNull) {
		attrs.Set = ir.NonNull
	}
	if x.poison == 0 && m.rulesOut(x, load.Type, &attrs) && m.staysBroken(load) {
		return Value{poison: m.here()}
	}
	return x
}

// staysBroken tells Config.Broken of an instruction, and reports whether that has left it as it was.
func (m *Machine) staysBroken(v *ir.Value) bool {
	flags, imm := v.Flags, v.Imm
	if m.Broken != nil {
		m.Broken(v)
	}
	return v.Flags == flags && v.Imm == imm
}

func (m *Machine) useStack(f *frame, v *ir.Value) (result Value) {
	switch v.Op {
	case ir.OpAlloca:
		size := v.Imm
		if v.NumArgs() > 0 {
			size = m.defined(m.operand(v, 0), "the size of an alloca")
		}
		o := m.allocate(stackObject, int64(size), v.Align)
		if o.owner = f; v.IsStaticAlloca() {
			f.objects = append(f.objects, o)
		} else {
			f.grown = append(f.grown, o)
		}
		for u := range v.Uses() {
			o.dormant = o.dormant || u.User().Op == ir.OpLifetimeStart
		}
		return o.pointer()
	case ir.OpStackSave:
		return Word(uint64(len(f.grown)) + 1)
	case ir.OpStackRestore:
		n := m.defined(m.operand(v, 0), "the saved stack") - 1
		if n > uint64(len(f.grown)) {
			m.undefined("llvm.stackrestore is given a stack that this function has not saved, or has released")
		}
		m.releaseDownTo(&f.grown, int(n))
	default:
		if p := m.operand(v, 0); p.from != nil && !p.from.object.released {
			o := p.from.object
			if o.dormant = v.Op == ir.OpLifetimeEnd; !o.dormant {
				m.forget(&o.contents, 0, int(o.size))
			}
			m.clock++
		}
	}
	return result
}
