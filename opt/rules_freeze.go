package opt

import "github.com/irwasm/irwasm/ir"

// definedDepth bounds how far isDefined looks.
const definedDepth = 4

// isDefined reports whether x is sure to be neither poison nor undef.
func isDefined(f *ir.Function, x *ir.Value, depth int) bool {
	switch x.Op {
	case ir.OpConst, ir.OpGlobal, ir.OpAlloca:
		return true
	case ir.OpFreeze:
		return !x.Has(ir.FlagCopy) // which may yet go
	case ir.OpParam, ir.OpCall, ir.OpInvoke:
		return f.IsNoUndef(x)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if !x.Arg(1).IsWordConst() || x.Arg(1).Imm >= uint64(x.Type.Bits) {
			return false
		}
	case ir.OpConstParts, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpTrunc, ir.OpZExt, ir.OpSExt,
		ir.OpICmp, ir.OpSelect, ir.OpPtrAdd, ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBitcast:
	default:
		return false
	}
	for _, operand := range x.Args() {
		if depth == 0 || !isDefined(f, operand, depth-1) {
			return false
		}
	}
	return x.Flags&^ir.FlagCopy == 0
}

// insteadOf returns x in a form that can also stand for an undefined value, or nil. It may be poison
// where it was not chosen, and unlike undef that would spoil the defined bits of what is made from it.
func (s *simplifier) insteadOf(undefined, x *ir.Value, at ir.Builder) *ir.Value {
	switch {
	case undefined.Op == ir.OpPoison, x.Op == ir.OpUndef, isDefined(s.f, x, definedDepth):
		return x
	case x.Type.IsAggregate(): // a freeze would hide its parts
		return nil
	}
	return at.Emit(ir.OpFreeze, x.Type, x)
}

// shield returns an integer that can be widened and joined with its neighbours in memory. Were
// it poison, it would spoil them all, which a copy does not.
func shield(b *ir.Builder, x *ir.Value) *ir.Value {
	return flagged(b.Emit(ir.OpFreeze, x.Type, x), ir.FlagCopy)
}

func simplifyFreeze(s *simplifier, v *ir.Value) *ir.Value {
	switch x := v.Arg(0); {
	case x.IsUndefined():
		return s.f.Zero(v.Type)
	case isDefined(s.f, x, definedDepth):
		return x
	}
	return s.freezeStart(v)
}
