package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

const noWrap = ir.FlagNSW | ir.FlagNUW

func simplifyAdd(s *simplifier, v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	if v.Type == ir.I1 {
		return s.b.Binary(ir.OpXor, x, y)
	}
	if y.IsWordConst() {
		return s.addConstant(v, x, y.Imm)
	}
	for range 2 {
		if a := asNeg(y); a != nil {
			return s.b.Binary(ir.OpSub, x, a)
		}
		if x.Op == ir.OpSub && x.Arg(1) == y { // (a - y) + y
			return x.Arg(0)
		}
		if a, c := withConst(x, ir.OpAdd); a != nil && x.HasOneUse() && x.Block == v.Block && y.Op != ir.OpPhi {
			// Constants move outwards, where they meet others or become memory offsets.
			flags := v.Flags & x.Flags & ir.FlagNUW
			return flagged(s.binary(ir.OpAdd, flagged(s.b.Binary(ir.OpAdd, a, y), flags), c), flags)
		}
		x, y = y, x
	}
	if w := s.roundDown(v); w != nil {
		return w
	}
	if w := s.combineLoads(v); w != nil {
		return w
	}
	if w := s.regroupFields(v); w != nil {
		return w
	}
	return s.collectTerms(v)
}

func (s *simplifier) addConstant(v, x *ir.Value, c uint64) *ir.Value {
	t := v.Type
	if c == 0 {
		return x
	}
	if a, inner := withConst(x, ir.OpAdd); a != nil &&
		(x.HasOneUse() || a.Op != ir.OpPhi || (inner+c)&t.Mask() == 0 || a.Arg(0) == v || a.Arg(a.NumArgs()-1) == v) {
		flags := v.Flags & x.Flags & noWrap
		if sum := inner + c; (sum^inner)&(sum^c)&signBit(t) != 0 {
			flags &^= ir.FlagNSW
		}
		return flagged(s.binary(ir.OpAdd, a, inner+c), flags)
	}
	if x.Op == ir.OpSub && x.Arg(0).IsWordConst() {
		return s.b.Binary(ir.OpSub, s.f.Const(t, x.Arg(0).Imm+c), x.Arg(1))
	}
	if a := asNot(x); a != nil {
		return s.b.Binary(ir.OpSub, s.f.Const(t, c-1), a)
	}
	return nil
}

// asMultiple reads v as a value times a constant.
func asMultiple(v *ir.Value) (*ir.Value, uint64) {
	if x, c := withConst(v, ir.OpMul); x != nil {
		return x, c
	}
	if x, n := withConst(v, ir.OpShl); x != nil {
		return x, 1 << n
	}
	return v, 1
}

func simplifySub(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	switch {
	case x == y:
		return s.f.Zero(t)
	case t == ir.I1:
		return s.b.Binary(ir.OpXor, x, y)
	case y.IsWordConst() && y.Imm == signBit(t):
		return s.b.Binary(ir.OpAdd, x, y)
	case y.IsWordConst():
		return flagged(s.binary(ir.OpAdd, x, -y.Imm), v.Flags&ir.FlagNSW)
	case x.Op == ir.OpAdd && otherOperand(x, y) != nil:
		return otherOperand(x, y)
	case y.Op == ir.OpAdd && otherOperand(y, x) != nil:
		return s.b.Binary(ir.OpSub, s.f.Zero(t), otherOperand(y, x))
	case y.Op == ir.OpSub && y.Arg(0) == x:
		return y.Arg(1)
	case y.Op == ir.OpSub && (y.Arg(0).IsZero() || y.HasOneUse() && x.IsWordConst() && y.Arg(0).IsWordConst()):
		return s.b.Binary(ir.OpAdd, y.Arg(1), s.b.Binary(ir.OpSub, x, y.Arg(0)))
	case y.Op == ir.OpSub && y.HasOneUse() && x.IsZero():
		return s.b.Binary(ir.OpSub, y.Arg(1), y.Arg(0))
	case x.Op == ir.OpPtrToInt && y.Op == ir.OpPtrToInt && t == ir.I32:
		return s.pointerDifference(x.Arg(0), y.Arg(0))
	}
	if a, c := withConst(y, ir.OpAdd); a != nil && x.IsWordConst() {
		return s.b.Binary(ir.OpSub, s.f.Const(t, x.Imm-c), a)
	}
	if x.Op == ir.OpAdd && y.Op == ir.OpAdd && x.Arg(0) == y.Arg(0) {
		return s.b.Binary(ir.OpSub, x.Arg(1), y.Arg(1))
	}
	if w := s.byTruthTable(v); w != nil {
		return w
	}
	return s.collectTerms(v)
}

func (s *simplifier) pointerDifference(p, q *ir.Value) *ir.Value {
	pBase, pOffset := splitOffset(s.f, p)
	qBase, qOffset := splitOffset(s.f, q)
	switch {
	case pBase == qBase:
		return s.f.Int(ir.I32, pOffset-qOffset)
	case pBase.Op == ir.OpPtrAdd && pBase.Arg(0) == qBase:
		return s.b.BinaryInt(ir.OpAdd, pBase.Arg(1), pOffset-qOffset)
	case pBase.Op == ir.OpPtrAdd && qBase.Op == ir.OpPtrAdd && pBase.Arg(0) == qBase.Arg(0):
		return s.b.BinaryInt(ir.OpAdd, s.b.Binary(ir.OpSub, pBase.Arg(1), qBase.Arg(1)), pOffset-qOffset)
	}
	return nil
}

func simplifyMul(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	if t == ir.I1 {
		return s.b.Binary(ir.OpAnd, x, y)
	}
	if !y.IsWordConst() {
		return nil
	}
	c := y.Imm
	switch {
	case c == 0:
		return y
	case c == t.Mask():
		return flagged(s.b.Binary(ir.OpSub, s.f.Zero(t), x), v.Flags&ir.FlagNSW)
	case c == signBit(t):
		return s.binary(ir.OpShl, x, uint64(t.Bits-1))
	case isPowerOfTwo(c):
		return flagged(s.binary(ir.OpShl, x, uint64(bits.TrailingZeros64(c))), v.Flags&noWrap)
	}
	return s.scale(x, c)
}

// scale simplifies x times the constant c by looking into x.
func (s *simplifier) scale(x *ir.Value, c uint64) *ir.Value {
	if !x.Op.IsIntBinary() {
		return nil
	}
	if a, inner := asMultiple(x); a != x && x.HasOneUse() {
		return s.binary(ir.OpMul, a, inner*c)
	}
	if a, addend := withConst(x, ir.OpAdd); a != nil && x.HasOneUse() && x.Arg(1).Int() > 0 {
		return s.binary(ir.OpAdd, s.binary(ir.OpMul, a, c), addend*c)
	}
	if (x.Op == ir.OpSDiv || x.Op == ir.OpUDiv) && x.Has(ir.FlagExact) && x.Arg(1).IsInt(int64(c)) {
		return x.Arg(0)
	}
	return nil
}

func simplifyUnsignedDivision(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	quotient := v.Op == ir.OpUDiv
	switch {
	case s.facts.possible(ir.ULT, x, y) == ir.PredLess || x.IsZero():
		if quotient {
			return s.f.Zero(t)
		}
		return x
	case y.IsWordConst() && isPowerOfTwo(y.Imm), y.Op == ir.OpShl && y.Arg(0).IsInt(1):
		if !quotient {
			return s.b.Binary(ir.OpAnd, x, s.b.BinaryInt(ir.OpAdd, y, -1))
		}
		shift := s.f.Const(t, uint64(bits.TrailingZeros64(y.Imm)))
		if y.Op == ir.OpShl {
			shift = y.Arg(1)
		}
		return flagged(s.b.Binary(ir.OpLShr, x, shift), v.Flags&ir.FlagExact)
	case quotient && x.Op == ir.OpMul && x.Has(ir.FlagNUW) && x.Arg(1) == y:
		return x.Arg(0)
	case quotient && x.Op == ir.OpUDiv && x.HasOneUse() && y.IsWordConst() && x.Arg(1).IsWordConst() &&
		s.facts.cannotWrap(ir.OpMul, ir.FlagNUW, x.Arg(1), y):
		return s.binary(ir.OpUDiv, x.Arg(0), x.Arg(1).Imm*y.Imm)
	case t == ir.I64 && (s.known(x).max(t)|s.known(y).max(t))>>32 == 0:
		narrow := s.b.Binary(v.Op, s.b.Cast(ir.OpTrunc, x, ir.I32), s.b.Cast(ir.OpTrunc, y, ir.I32))
		return s.b.Cast(ir.OpZExt, narrow, t)
	case !quotient:
		return s.remainderFromQuotient(v, ir.OpUDiv)
	}
	return nil
}

// remainderFromQuotient saves a second division by a variable, where the block has the first.
func (s *simplifier) remainderFromQuotient(v *ir.Value, divide ir.Op) *ir.Value {
	x, y, budget := v.Arg(0), v.Arg(1), 2*nearby
	if !s.late || y.IsConstant() || s.forSize() {
		return nil
	}
	for u := range y.Uses() {
		if w := u.User(); w.Op == divide && w.Arg(0) == x && w.Arg(1) == y && w.Block == v.Block {
			return s.b.Binary(ir.OpSub, x, s.b.Binary(ir.OpMul, s.b.Binary(divide, x, y), y))
		}
		if budget--; budget == 0 {
			break
		}
	}
	return nil
}

func simplifySignedDivision(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	quotient := v.Op == ir.OpSDiv
	switch {
	case quotient && (y.IsInt(1) || y.IsInt(-1)):
		return s.b.Binary(ir.OpMul, x, y)
	case y.IsInt(1) || y.IsInt(-1):
		return s.f.Zero(t)
	case s.facts.nonNegative(y) && s.facts.nonNegative(x):
		if quotient {
			return flagged(s.b.Binary(ir.OpUDiv, x, y), v.Flags)
		}
		return s.b.Binary(ir.OpURem, x, y)
	case quotient && x.Op == ir.OpMul && x.Has(ir.FlagNSW) && x.Arg(1) == y:
		return x.Arg(0)
	case !quotient:
		return s.remainderFromQuotient(v, ir.OpSDiv)
	case !y.IsWordConst() || !isPowerOfTwo(y.Imm) || y.Int() < 0:
		return nil
	}
	n := bits.TrailingZeros64(y.Imm)
	if v.Has(ir.FlagExact) || s.known(x).trailingZeros() >= n {
		return flagged(s.binary(ir.OpAShr, x, uint64(n)), ir.FlagExact)
	}
	return nil
}

func simplifyMinMax(s *simplifier, v *ir.Value) *ir.Value {
	x, y, p := v.Arg(0), v.Arg(1), minMaxPred(v.Op)
	possible := s.facts.possible(p, x, y)
	switch {
	case possible&^(p|ir.EQ) == 0, x.Op == v.Op && otherOperand(x, y) != nil:
		return x
	case possible&p == 0:
		return y
	}
	return nil
}

func simplifyAbs(s *simplifier, v *ir.Value) *ir.Value {
	if s.facts.nonNegative(v.Arg(0)) {
		return v.Arg(0)
	}
	return nil
}
