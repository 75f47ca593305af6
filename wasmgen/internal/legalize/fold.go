package legalize

import (
	"math/bits"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// These folds are those that splitting needs: with them, zero limbs, constant
// shifts and the ABI's packing and unpacking leave no code, even at -O0.
// Each returns nil if it does not apply.

func (l *lowering) foldBinary(op ir.Op, x, y *ir.Value) *ir.Value {
	t := x.Type
	if !op.IsIntBinary() || !t.IsWord() {
		return nil
	}
	if !y.IsWordConst() {
		if x.IsZero() && (op == ir.OpShl || op == ir.OpLShr || op == ir.OpAShr) {
			return x
		}
		return nil
	}
	if x.IsWordConst() {
		o := arith.On(op, t)
		return o.Fold(l.f, x, y)
	}
	return l.foldWithConstant(op, x, y)
}

func (l *lowering) foldWithConstant(op ir.Op, x, c *ir.Value) *ir.Value {
	switch op {
	case ir.OpMul:
		if c.Imm <= 1 {
			return pick(c.Imm == 0, c, x)
		}
	case ir.OpAnd:
		switch possible := possibleBits(x); possible & c.Imm {
		case 0:
			return l.f.Zero(x.Type)
		case possible:
			return x
		}
	case ir.OpLShr, ir.OpAShr:
		if c.Imm == 0 {
			return x
		}
		if possibleBits(x)>>c.Imm == 0 {
			return l.f.Zero(x.Type)
		}
	case ir.OpAdd, ir.OpSub, ir.OpOr, ir.OpXor, ir.OpShl:
		if c.Imm == 0 {
			return x
		}
	}
	return nil
}

func (l *lowering) foldCompare(p ir.Pred, x, y *ir.Value) *ir.Value {
	var outcomes ir.Pred
	switch {
	case x.Type.IsVector():
		return nil
	case x == y:
		outcomes = ir.PredEqual
	case !y.IsWordConst():
		return nil
	case x.IsWordConst():
		outcomes = arith.Compare(x.Type, p, x.Imm, y.Imm)
	case p.IsSigned():
		return nil
	case y.IsZero():
		outcomes = ir.UGE
	case y.IsInt(-1):
		outcomes = ir.ULE
	default:
		return nil
	}
	if p&outcomes != 0 && p&outcomes != outcomes {
		return nil
	}
	return l.f.Bool(p&outcomes != 0)
}

func (l *lowering) foldCast(op ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	if !t.IsScalar() || !x.Type.IsScalar() {
		return nil
	}
	resizes := op == ir.OpTrunc || op == ir.OpZExt || op == ir.OpSExt
	switch {
	case op == ir.OpBitcast && x.Op == ir.OpConst:
		return l.f.BigConst(t, x.Big())
	case op == ir.OpBitcast && x.Op == ir.OpBitcast && x.Arg(0).Type == t:
		return x.Arg(0)
	case resizes && x.IsWordConst():
		return l.b.Resize(op, x, t)
	case resizes && (x.Op == ir.OpZExt || x.Op == ir.OpSExt) && (op == ir.OpTrunc || op == x.Op):
		return l.resize(x.Op, x.Arg(0), t)
	case op == ir.OpTrunc && x.Op == ir.OpTrunc:
		return l.cast(op, x.Arg(0), t)
	case op == ir.OpZExt && x.Op == ir.OpTrunc && x.Arg(0).Type == t:
		return l.and(x.Arg(0), l.f.Const(t, x.Type.Mask()))
	}
	return nil
}

// possibleBitsDepth sees through a limb that was extended, shifted and combined.
const possibleBitsDepth = 3

// possibleBits returns the bits of x, an integer of at most 64, that are not known to be zero.
func possibleBits(x *ir.Value) uint64 { return possibleBitsWithin(x, possibleBitsDepth) }

func possibleBitsWithin(x *ir.Value, depth int) uint64 {
	if x.Op == ir.OpConst {
		return x.Imm
	}
	if depth == 0 {
		return x.Type.Mask()
	}
	operand := func(i int) uint64 { return possibleBitsWithin(x.Arg(i), depth-1) }
	switch {
	case x.Op == ir.OpZExt:
		return operand(0)
	case x.Op == ir.OpAnd:
		return operand(0) & operand(1)
	case x.Op == ir.OpOr || x.Op == ir.OpXor:
		return operand(0) | operand(1)
	case x.Op == ir.OpLShr && x.Arg(1).IsWordConst():
		return operand(0) >> x.Arg(1).Imm
	}
	return x.Type.Mask()
}

// significantBits returns a width in which the wide integer x fits as an unsigned number.
func (l *lowering) significantBits(x *ir.Value) int {
	limbs := l.parts(x)
	for i := len(limbs) - 1; i >= 0; i-- {
		if possible := possibleBits(limbs[i]); possible != 0 {
			return min(i*limbBits+bits.Len64(possible), x.Type.Bits)
		}
	}
	return 0
}
