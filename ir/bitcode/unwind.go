package bitcode

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// This file reads the instructions that handle exceptions.

func (r *reader) resume() *ir.Value { return r.b.Emit(ir.OpResume, ir.Void, r.takeValue()) }

func (r *reader) landingPad() *ir.Value {
	v := r.b.Emit(ir.OpLandingPad, r.valueType(r.take()))
	if r.take() != 0 {
		v.Flags = ir.FlagCleanup
	}
	for n := r.take(); n > 0; n-- {
		r.take() // catch or filter, which the type tells too
		r.b.AddClause(v, r.takeValue())
	}
	return v
}

// takeUnwindTarget returns nil for the caller.
func (r *reader) takeUnwindTarget() *ir.Block {
	if len(r.ops) == 0 {
		return nil
	}
	return r.takeBlock()
}

func (r *reader) catchSwitch() *ir.Value {
	r.takeValueOf(ir.Token)
	var handlers []*ir.Block
	for _, index := range r.takeMany(r.take()) {
		handlers = append(handlers, r.block(index))
	}
	return r.b.CatchSwitch(handlers, r.takeUnwindTarget())
}

func (r *reader) takePad() (parent *ir.Value, args []*ir.Value) {
	parent = r.takeValueOf(ir.Token)
	for n := r.take(); n > 0; n-- {
		args = append(args, r.takeValue())
	}
	return parent, args
}

func (r *reader) catchPad() *ir.Value { return r.b.CatchPad(r.takePad()) }

func (r *reader) cleanupPad() *ir.Value {
	r.takePad()
	return r.b.CleanupPad()
}

func (r *reader) catchRet() *ir.Value {
	r.takeValueOf(ir.Token)
	return r.b.Br(r.takeBlock())
}

func (r *reader) cleanupRet() *ir.Value {
	r.b.CleanupRet(r.takeValueOf(ir.Token), r.takeUnwindTarget())
	return nil
}

func (r *reader) isRethrow(callee uint64) bool {
	return callee < uint64(len(r.globals)) && r.globals[callee].name == normal.RethrowIntrinsic
}

// rethrow reads the rest of an invoke of llvm.wasm.rethrow or, if the blocks are nil, of a call.
func (r *reader) rethrow(next, unwind *ir.Block) *ir.Value {
	r.b.Rethrow(r.takeBundles(), next, unwind)
	return nil
}
