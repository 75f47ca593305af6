package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// simplifyWide has the identities of integers wider than a word, and computes in
// a word what fits in one. The rest waits until they are split.
func (s *simplifier) simplifyWide(v *ir.Value) *ir.Value {
	if v.Type.Bits <= 64 || !v.Op.IsIntBinary() {
		return nil
	}
	if v.Arg(1).IsZero() {
		switch v.Op {
		case ir.OpAdd, ir.OpSub, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr:
			return v.Arg(0)
		case ir.OpAnd, ir.OpMul:
			return v.Arg(1)
		}
	}
	if y := v.Arg(1); y.Op == ir.OpConst && int(y.Big().TrailingZeroBits()) == y.Big().BitLen()-1 {
		switch v.Op {
		case ir.OpUDiv:
			return s.b.BinaryInt(ir.OpLShr, v.Arg(0), int64(y.Big().TrailingZeroBits()))
		case ir.OpURem:
			return s.b.Binary(ir.OpAnd, v.Arg(0), s.b.BinaryInt(ir.OpAdd, y, -1))
		}
	}
	x, xFits := s.facts.bits.greatest(v.Arg(0), knownBitsDepth)
	y, yFits := s.facts.bits.greatest(v.Arg(1), knownBitsDepth)
	if !xFits || !yFits {
		return nil
	}
	op, excess := v.Op, uint64(0)
	switch op {
	case ir.OpAdd:
		_, excess = bits.Add64(x, y, 0)
	case ir.OpMul:
		excess, _ = bits.Mul64(x, y)
	case ir.OpSDiv:
		op = ir.OpUDiv
	case ir.OpSRem:
		op = ir.OpURem
	case ir.OpLShr:
		excess = y / 64
	case ir.OpSub, ir.OpShl, ir.OpAShr:
		return nil
	}
	if excess != 0 {
		return nil
	}
	narrow := s.b.Binary(op, s.b.Cast(ir.OpTrunc, v.Arg(0), ir.I64), s.b.Cast(ir.OpTrunc, v.Arg(1), ir.I64))
	return s.b.Cast(ir.OpZExt, narrow, v.Type)
}

// greatest returns a bound on an integer that is wider than a word, if it fits in one.
func (a *bitAnalysis) greatest(x *ir.Value, depth int) (limit uint64, fits bool) {
	switch x.Op {
	case ir.OpConst:
		return x.Imm, x.Big().IsUint64()
	case ir.OpZExt:
		if inner := x.Arg(0); inner.Type.IsWord() {
			return a.search(inner, depth).max(inner.Type), true
		}
	case ir.OpURem, ir.OpAnd:
		if depth > 0 {
			return a.greatest(x.Arg(1), depth-1)
		}
	}
	return 0, false
}
