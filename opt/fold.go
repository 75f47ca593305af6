package opt

import (
	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// fold returns the constant that a pure instruction gives for scalar operands that are all numbers, or nil.
func fold(f *ir.Function, v *ir.Value) *ir.Value {
	var small [3]*ir.Value
	return foldWith(f, v, v.AppendArgs(small[:0]))
}

// foldWith is fold with other operands. The result is a constant of f, whatever function v is in.
func foldWith(f *ir.Function, v *ir.Value, args []*ir.Value) *ir.Value {
	if args[0] == nil || args[0].Op != ir.OpConst || v.Type.IsVector() {
		return nil
	}
	if v.Op == ir.OpRefIsNull {
		return f.Int(ir.I32, 1)
	}
	o := arith.OperationOf(v)
	return o.Fold(f, args...)
}
