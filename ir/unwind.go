package ir

// This file edits the edges that exceptions take.

// InvokeToCall replaces an invoke by a call and a branch, and returns the call.
func (v *Value) InvokeToCall() *Value {
	b := Before(v)
	call := b.Clone(v, v.AppendArgs(nil)...)
	call.Op = OpCall
	v.ReplaceUses(call)
	v.Block.JumpTo(0)
	return call
}
