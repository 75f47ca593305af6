package coro

// A symmetric transfer must take no stack. With tail calls it is one. Without, the first coroutine of a chain
// calls a loop, the driver, and each later one leaves its successor for that and returns:
//
//	driver(next):  do { @called = next.resume; next.resume(next); next = take(@successor) } while next
//	NAME.resume:   driven = take(@called) == NAME.resume; ...
//	               if driven { @successor = next } else { driver(next) }
//
// Only a function that transfers looks at @called, and it does so at once. So neither a nested
// resumption, nor an exception, nor a coroutine that clang has split, can mislead it.

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// stateName is a variable that all objects of a program share.
const stateName = "__irwasm_transfer"

// The offsets in that.
const (
	calledOffset = iota * 4
	successorOffset
	stateSize
)

func (l *lowering) hasTailCalls() bool { return l.m.Features.Has(feature.TailCall) }

func (l *lowering) state(at *ir.Builder, offset int64) *ir.Value {
	g := l.m.Lookup(stateName)
	if g == nil {
		v := l.m.NewVariable(stateName, stateSize, wordAlign)
		v.ThreadLocal = l.m.SharedMemory
		v.Linkage, v.Hidden, v.Init, g = ir.LinkOnceODR, true, &ir.Data{}, &v.Global
	}
	return at.Func.Address(g, offset)
}

// take reads a part of the state and clears it.
func (l *lowering) take(at *ir.Builder, offset int64) *ir.Value {
	v := at.Load(ir.Ptr, l.state(at, offset), wordAlign)
	at.Store(l.state(at, offset), at.Func.Zero(ir.Ptr), wordAlign)
	return v
}

func (w *copier) noteIfDriven(entry *ir.Builder) {
	if w.driven = w.f.Bool(false); len(w.c.transfers) > 0 && w.outcome == resumed && !w.c.hasTailCalls() {
		w.driven = entry.ICmp(ir.EQ, w.c.take(entry, calledOffset), w.f.Address(&w.f.Global, 0))
	}
}

// transfer rewrites the call of a resume function, which a return follows.
func (w *copier) transfer(call *ir.Value) {
	if w.c.hasTailCalls() {
		call.Aux = &ir.CallSite{Sig: partType(), Attrs: ir.NoAttrs, Tail: ir.TailMust}
		return
	}
	at, leave, next := ir.AtEnd(call.Block), ir.AtEnd(w.f.NewBlock()), call.Arg(1)
	at.Pos, leave.Pos = call.Pos, call.Pos
	drive := ir.SplitBefore(call)
	at.CondBr(w.driven, leave.Block(), drive)
	call.SetArg(0, w.f.Address(&w.c.theDriver().Global, 0))
	leave.Store(w.c.state(&leave, successorOffset), next, wordAlign)
	leave.Ret()
}

func (l *lowering) theDriver() *ir.Function {
	if l.driver != nil {
		return l.driver
	}
	f := l.m.NewFunction("coro.drive", partType())
	f.Linkage, f.Attrs, l.driver = ir.Internal, &ir.Attrs{Func: ir.NoInline}, f
	entry, loop, exit := ir.AtEnd(f.NewBlock()), ir.AtEnd(f.NewBlock()), ir.AtEnd(f.NewBlock())
	entry.Br(loop.Block())
	handle := loop.Block().NewPhi(ir.Ptr, f.Params[0])
	resume := l.loadEntry(&loop, handle, resumeEntry)
	loop.Store(l.state(&loop, calledOffset), resume, wordAlign)
	callPart(&loop, resume, handle)
	next := l.take(&loop, successorOffset)
	loop.CondBr(loop.ICmp(ir.NE, next, f.Zero(ir.Ptr)), loop.Block(), exit.Block())
	handle.AddArg(next)
	exit.Ret()
	return f
}
