package llir

import (
	"cmp"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// instruction returns nil for some that have no result.
func (c *converter) instruction(source ll.Instruction) *ir.Value {
	switch inst := source.(type) {
	case *ll.InstLoad:
		t := c.valueType(inst.ElemType)
		return c.access(c.b.Load(t, c.value(inst.Src), c.b.Alignment(int64(inst.Align), t)),
			inst.Volatile, orderingIf(inst.Atomic, inst.Ordering), inst.Metadata)
	case *ll.InstStore:
		x := c.value(inst.Src)
		return c.access(c.b.Store(c.value(inst.Dst), x, c.b.Alignment(int64(inst.Align), x.Type)),
			inst.Volatile, orderingIf(inst.Atomic, inst.Ordering), inst.Metadata)
	case *ll.InstAlloca:
		return c.alloca(inst)
	case *ll.InstCall:
		return c.call(ir.OpCall, inst)
	case *ll.InstPhi:
		return c.phi(inst)
	case *ll.InstFreeze:
		return c.likeFirst(ir.OpFreeze, inst.X)
	case *ll.InstVAArg:
		return c.b.Emit(ir.OpVAArg, c.valueType(inst.ArgType), c.value(inst.ArgList))
	case *ll.InstLandingPad:
		return c.landingPad(inst)
	case *ll.InstCatchPad:
		return c.b.CatchPad(c.valueOfType(inst.CatchSwitch, ir.Token), c.values(inst.Args...))
	case *ll.InstCleanupPad:
		return c.b.CleanupPad()
	case *ll.InstFence:
		c.b.Fence(orderingIf(true, inst.Ordering), inst.SyncScope == "singlethread")
		return nil
	case *ll.InstCmpXchg:
		return c.b.CmpXchg(c.value(inst.Ptr), c.value(inst.Cmp), c.value(inst.New), normal.Access{
			Order: orderingIf(true, inst.SuccessOrdering).With(orderingIf(true, inst.FailureOrdering)),
			Flags: flagIf(inst.Volatile, ir.FlagVolatile),
		})
	case *ll.InstAtomicRMW:
		return c.b.AtomicRMW(inst.Op.String(), c.value(inst.Dst), c.value(inst.X),
			normal.Access{Order: orderingIf(true, inst.Ordering), Flags: flagIf(inst.Volatile, ir.FlagVolatile)})
	}
	v := c.expression(source)
	if v == nil {
		c.b.Fail("unsupported instruction %s", kindOf(source))
	}
	return v
}

func (c *converter) alloca(inst *ll.InstAlloca) *ir.Value {
	var count *ir.Value
	if inst.NElems != nil {
		count = c.value(inst.NElems)
	}
	c.b.PointerType(int64(inst.AddrSpace))
	v := c.b.Allocate(c.convertType(inst.ElemType), count, int64(inst.Align))
	v.Flags = flagIf(inst.InAlloca, ir.FlagInAlloca)
	for _, a := range inst.Metadata {
		v.Flags |= flagIf(a != nil && a.Name == normal.OutsideFrame, ir.FlagOutsideFrame)
	}
	return v
}

func (c *converter) phi(inst *ll.InstPhi) *ir.Value {
	t := c.valueType(c.typeOf(inst))
	phi := withFlags(c.b.Phi(t), flagsOf(inst.FastMathFlags))
	here := c.b.Hoist()
	for _, in := range inst.Incs {
		c.require(in, "an incoming value")
		c.b.Incoming(c.valueOfType(in.X, t), c.target(in.Pred))
	}
	c.b.Builder = here
	return phi
}

func (c *converter) landingPad(inst *ll.InstLandingPad) *ir.Value {
	v := c.b.Emit(ir.OpLandingPad, c.valueType(inst.ResultType))
	v.Flags = flagIf(inst.Cleanup, ir.FlagCleanup)
	for _, clause := range inst.Clauses {
		c.require(clause, "a clause")
		c.b.AddClause(v, c.value(clause.X))
	}
	return v
}

// terminator returns the result of an invoke or catchswitch, and otherwise nil.
func (c *converter) terminator(source ll.Terminator) *ir.Value {
	switch term := source.(type) {
	case *ll.TermRet:
		if term.X == nil {
			c.b.Emit(ir.OpRet, ir.Void)
		} else {
			c.b.Emit(ir.OpRet, ir.Void, c.value(term.X))
		}
	case *ll.TermBr:
		c.hint(c.b.Br(c.target(term.Target)), term.Metadata)
	case *ll.TermCondBr:
		c.hint(c.b.CondBr(c.value(term.Cond), c.target(term.TargetTrue), c.target(term.TargetFalse)), term.Metadata)
	case *ll.TermSwitch:
		c.switchOn(term)
	case *ll.TermIndirectBr:
		c.indirectBr(term)
	case *ll.TermInvoke:
		return c.invoke(term)
	case *ll.TermResume:
		c.b.Emit(ir.OpResume, ir.Void, c.value(term.X))
	case *ll.TermCatchSwitch:
		return c.b.CatchSwitch(c.targets(term.Handlers), c.unwindTarget(term.DefaultUnwindTarget))
	case *ll.TermCatchRet:
		c.hint(c.b.Br(c.target(term.Target)), term.Metadata)
	case *ll.TermCleanupRet:
		c.b.CleanupRet(c.valueOfType(term.CleanupPad, ir.Token), c.unwindTarget(term.UnwindTarget))
	case *ll.TermUnreachable:
		c.b.Emit(ir.OpUnreachable, ir.Void)
	default:
		c.b.Fail("unsupported instruction %s", kindOf(source))
	}
	return nil
}

func (c *converter) switchOn(term *ll.TermSwitch) {
	arms := make([]normal.Arm, len(term.Cases))
	for i, arm := range term.Cases {
		c.require(arm, "a case")
		arms[i] = normal.Arm{Value: c.value(arm.X), To: c.target(arm.Target)}
	}
	c.b.Switch(c.value(term.X), c.target(term.TargetDefault), arms)
}

func (c *converter) indirectBr(term *ll.TermIndirectBr) {
	var numbers []int
	for _, target := range term.ValidTargets {
		numbers = append(numbers, c.blockNumber(c.locals.function, c.sourceBlock(target)))
	}
	c.b.IndirectBr(c.valueOfType(term.Addr, ir.Ptr), c.targets(term.ValidTargets), numbers, len(c.locals.blocks))
}

// orderingIf takes an atomic operation that states no ordering for one with the strongest.
func orderingIf(atomic bool, order enum.AtomicOrdering) ir.Ordering {
	if !atomic {
		return ir.NotAtomic
	}
	return cmp.Or(normal.OrderingNamed(order.String()), ir.SequentiallyConsistent)
}
