package bitcode

import "github.com/irwasm/irwasm/ir"

// This file reads the instructions that handle exceptions.

func (r *reader) resume() *ir.Value { return r.b.Emit(ir.OpResume, ir.Void, r.takeValue()) }

func (r *reader) landingPad() *ir.Value {
	v := r.b.Emit(ir.OpLandingPad, r.valueType(r.take()))
	if r.take() != 0 {
		v.Flags = ir.FlagCleanup
	}
	for n := r.take(); n > 0; n-- {
		r.take() // catch or filter, which the type tells too
		clause := r.takeValue()
		if !clause.IsConstant() {
			r.b.Fail("a clause of a landingpad must be a constant")
		}
		v.AddArg(clause)
	}
	return v
}
