package opt

import (
	"math"

	"github.com/irwasm/irwasm/ir"
)

func isHardFloat(t *ir.Type) bool { return t == ir.F32 || t == ir.F64 }

// simplifyFloat has the rules that are exact for every operand, up to the bits of a NaN.
func simplifyFloat(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(v.NumArgs()-1)
	if !isHardFloat(t) {
		return nil
	}
	isMinusZero := func(c *ir.Value) bool { return isFloat(c, 0) && c.Imm != 0 }
	switch op := v.Op; {
	case op == ir.OpFNeg && x.Op == ir.OpFNeg:
		return x.Arg(0)
	case op == ir.OpFNeg && x.Op == ir.OpFMul && x.HasOneUse() && x.Arg(1).Op == ir.OpConst:
		return s.b.Binary(ir.OpFMul, x.Arg(0), s.b.Emit(op, t, x.Arg(1)))
	case op == ir.OpFMul && x.Op == ir.OpFNeg && y.Op == ir.OpConst:
		return flagged(s.b.Binary(op, x.Arg(0), s.b.Emit(ir.OpFNeg, t, y)), v.Flags)
	case op == ir.OpFAbs && (x.Op == ir.OpFNeg || x.Op == ir.OpFAbs):
		return s.b.Emit(op, t, x.Arg(0))
	case op == ir.OpFAdd && isMinusZero(y), op == ir.OpFSub && y.IsZero(),
		(op == ir.OpFMul || op == ir.OpFDiv) && isFloat(y, 1):
		return x
	case op == ir.OpFSub && isMinusZero(x):
		return s.b.Emit(ir.OpFNeg, t, y)
	case op == ir.OpFMul && isFloat(y, -1):
		return s.b.Emit(ir.OpFNeg, t, x)
	case op == ir.OpFMul && isFloat(y, 2):
		return flagged(s.b.Binary(ir.OpFAdd, x, x), v.Flags)
	case op == ir.OpFAdd && y.Op == ir.OpFNeg:
		return flagged(s.b.Binary(ir.OpFSub, x, y.Arg(0)), v.Flags)
	case op == ir.OpFAdd && x.Op == ir.OpFNeg:
		return flagged(s.b.Binary(ir.OpFSub, y, x.Arg(0)), v.Flags)
	case op == ir.OpFSub && y.Op == ir.OpFNeg:
		return flagged(s.b.Binary(ir.OpFAdd, x, y.Arg(0)), v.Flags)
	case op == ir.OpFDiv && y.Op == ir.OpConst && hasExactReciprocal(y.Float()):
		return flagged(s.b.Binary(ir.OpFMul, x, s.f.Float(t, 1/y.Float())), v.Flags)
	case op == ir.OpFRem && y.Op == ir.OpConst && hasExactReciprocal(y.Float()) && y.Float() >= 1:
		multiple := s.b.Binary(ir.OpFMul, s.b.Emit(ir.OpFTrunc, t, s.b.Binary(ir.OpFDiv, x, y)), y)
		return s.b.Binary(ir.OpCopySign, s.b.Binary(ir.OpFSub, x, multiple), x)
	case v.Flags != 0 && op.IsFloatBinary():
		return s.simplifyFastMath(v)
	}
	return nil
}

// simplifyFastMath has the rules that need the permission of a flag.
// To be regrouped, each instruction that takes part must have reassoc.
func (s *simplifier) simplifyFastMath(v *ir.Value) *ir.Value {
	const anyZero, regroups = ir.FlagNoSignedZero, ir.FlagReassoc | ir.FlagNoSignedZero
	t, x, y := v.Type, v.Arg(0), v.Arg(1)
	switch op := v.Op; {
	case op == ir.OpFSub && x == y && v.Has(ir.FlagNoNaN),
		op == ir.OpFMul && isFloat(y, 0) && v.Has(ir.FlagNoNaN|anyZero):
		return s.f.Zero(t)
	case op == ir.OpFDiv && x == y && v.Has(ir.FlagNoNaN):
		return s.f.Float(t, 1)
	case (op == ir.OpFAdd || op == ir.OpFSub) && isFloat(y, 0) && v.Has(anyZero):
		return x
	case op == ir.OpFSub && isFloat(x, 0) && v.Has(anyZero):
		return s.b.Emit(ir.OpFNeg, t, y)
	case op == ir.OpFMul && x == y && x.Op == ir.OpSqrt && v.Has(regroups|ir.FlagNoNaN) && x.Has(ir.FlagReassoc):
		return x.Arg(0)
	case y.Op != ir.OpConst:
	case op == ir.OpFDiv && v.Has(ir.FlagReciprocal) && isModerate(y.Float()):
		return flagged(s.b.Binary(ir.OpFMul, x, s.f.Float(t, 1/y.Float())), v.Flags)
	case op.IsCommutative() && x.Op == op && v.Has(regroups) && x.Has(regroups) && x.Arg(1).Op == ir.OpConst:
		if both := foldWith(s.f, v, []*ir.Value{x.Arg(1), y}); both != nil && both.Op == ir.OpConst &&
			isModerate(both.Float()) {
			return flagged(s.b.Binary(op, x.Arg(0), both), v.Flags&x.Flags)
		}
	}
	return nil
}

// simplifyFPToSI undoes the conversion of an integer that a double holds exactly.
func simplifyFPToSI(_ *simplifier, v *ir.Value) *ir.Value {
	if x := v.Arg(0); x.Op == ir.OpSIToFP && x.Type == ir.F64 && x.Arg(0).Type == v.Type && v.Type.Bits <= 32 {
		return x.Arg(0)
	}
	return nil
}

// simplifyClassTest makes comparisons of isnan, isinf and isfinite, which need not look at the bits.
func simplifyClassTest(s *simplifier, v *ir.Value) *ir.Value {
	const nan, infinite, finite = 0x003, 0x204, 0x1f8
	x, p := v.Arg(0), ir.PredEqual
	switch {
	case !isHardFloat(x.Type):
		return nil
	case v.Imm == nan:
		return s.b.FCmp(ir.PredUnordered, x, s.f.Zero(x.Type))
	case v.Imm == finite:
		p = ir.PredLess
	case v.Imm != infinite:
		return nil
	}
	return s.b.FCmp(p, s.b.Emit(ir.OpFAbs, x.Type, x), s.f.Float(x.Type, math.Inf(1)))
}

func isFloat(c *ir.Value, n float64) bool { return c.Op == ir.OpConst && c.Float() == n }

// isModerate reports whether x and its reciprocal are normal numbers even as floats.
func isModerate(x float64) bool { return 0x1p-100 <= math.Abs(x) && math.Abs(x) < 0x1p99 }

// hasExactReciprocal reports whether x is a power of two whose reciprocal is normal even as a float.
func hasExactReciprocal(x float64) bool {
	fraction, _ := math.Frexp(x)
	return math.Abs(fraction) == 0.5 && isModerate(x)
}

// longestPower bounds the constant exponents that become multiplications.
const longestPower = 64

// simplifyPower replaces a call of the library by a few operations. They round
// correctly, but for repeated multiplication, which powi and a flag allow.
func simplifyPower(s *simplifier, v *ir.Value) *ir.Value {
	t, x, y := v.Type, v.Arg(0), v.Arg(v.NumArgs()-1)
	switch {
	case !isHardFloat(t):
		return nil
	case v.Op == ir.OpExp2, v.Op == ir.OpPow && isFloat(x, 2):
		return s.powerOfTwo(y)
	case y.Op != ir.OpConst:
		return nil
	case v.Op == ir.OpPowi:
		if y.IsWordConst() && -longestPower <= y.Int() && y.Int() <= longestPower {
			return s.multiplyOut(x, y.Int())
		}
		return nil
	}
	switch n := y.Float(); {
	case n == 0.5: // unlike a root, it is never negative
		root := s.b.Emit(ir.OpFAbs, t, s.b.Emit(ir.OpSqrt, t, x))
		return s.b.Select(s.b.FCmp(ir.EQ, x, s.f.Float(t, math.Inf(-1))), s.f.Float(t, math.Inf(1)), root)
	case n != math.Trunc(n):
	case -1 <= n && n <= 2, math.Abs(n) <= longestPower && v.Has(ir.FlagApprox):
		return s.multiplyOut(x, int64(n))
	}
	return nil
}

// multiplyOut squares and multiplies in the order of the powi helpers.
func (s *simplifier) multiplyOut(x *ir.Value, n int64) *ir.Value {
	one := s.f.Float(x.Type, 1)
	power := one
	for rest := max(n, -n); rest > 0; rest /= 2 {
		if rest%2 == 1 {
			power = s.b.Binary(ir.OpFMul, x, power)
		}
		x = s.b.Binary(ir.OpFMul, x, x)
	}
	if n < 0 {
		return s.b.Binary(ir.OpFDiv, one, power)
	}
	return power
}

// powerOfTwo builds the float whose exponent is y, if that was an integer. It multiplies two
// halves where one might not be normal, so that the result underflows and overflows as it should.
func (s *simplifier) powerOfTwo(y *ir.Value) *ir.Value {
	if y.Op != ir.OpSIToFP && y.Op != ir.OpUIToFP || !y.Arg(0).Type.IsWord() || y.Arg(0).Type.Bits > 32 {
		return nil
	}
	t, fraction, bias := y.Type, int64(52), int64(1023)
	if t == ir.F32 {
		fraction, bias = 23, 127
	}
	build := func(n *ir.Value) *ir.Value {
		biased := s.b.Resize(ir.OpZExt, s.b.BinaryInt(ir.OpAdd, n, bias), ir.Int(t.Bits))
		return s.b.Cast(ir.OpBitcast, s.b.BinaryInt(ir.OpShl, biased, fraction), t)
	}
	n, limit := y.Arg(0), 2*(bias-1)
	r := s.facts.bounds(n)
	if y.Op == ir.OpUIToFP {
		if n = s.b.Resize(ir.OpZExt, n, ir.I32); r.umax <= uint64(bias) {
			return build(n)
		}
		n = s.b.BinaryInt(ir.OpUMin, n, limit)
	} else if n = s.b.Resize(ir.OpSExt, n, ir.I32); -bias < r.smin && r.smax <= bias {
		return build(n)
	}
	n = s.b.BinaryInt(ir.OpSMax, s.b.BinaryInt(ir.OpSMin, s.b.Emit(ir.OpFreeze, ir.I32, n), limit), -limit)
	half := s.b.BinaryInt(ir.OpAShr, n, 1)
	return s.b.Binary(ir.OpFMul, build(half), build(s.b.Binary(ir.OpSub, n, half)))
}

func simplifyFCmp(s *simplifier, v *ir.Value) *ir.Value {
	p, x, y := v.Pred, v.Arg(0), v.Arg(1)
	if x.IsConstant() && !y.IsConstant() {
		return flagged(s.b.FCmp(p.Swapped(), y, x), v.Flags)
	}
	if v.Type != ir.I1 {
		return nil
	}
	possible := anyOutcome | ir.PredUnordered
	switch {
	case x == y:
		possible &^= ir.NE
	case x.Op == ir.OpFAbs && y.IsZero():
		possible &^= ir.PredLess
	case y.Op == ir.OpConst && isHardFloat(y.Type) && math.IsNaN(y.Float()):
		possible = ir.PredUnordered
	}
	if result, ok := decide(p, possible); ok {
		return s.f.Bool(result)
	}
	if x.Type == ir.F64 && x.Op == ir.OpFPExt {
		if floats := s.asFloats(v); floats != nil {
			return s.b.FCmp(p, floats[0], floats[1])
		}
	}
	return nil
}

// simplifyFPTrunc does in float what C's promotions did in double, where the result is the same.
func simplifyFPTrunc(s *simplifier, v *ir.Value) *ir.Value {
	x := v.Arg(0)
	if x.Op == ir.OpFPExt && x.Arg(0).Type == v.Type {
		return x.Arg(0)
	}
	if v.Type != ir.F32 || x.Type != ir.F64 || !x.HasOneUse() {
		return nil
	}
	switch x.Op {
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpSqrt, ir.OpFNeg, ir.OpFAbs, ir.OpFloor,
		ir.OpCeil, ir.OpFTrunc:
		if args := s.asFloats(x); args != nil {
			return s.b.Emit(x.Op, ir.F32, args...)
		}
	}
	return nil
}

// asFloats returns the operands of v, which are doubles, as floats, or nil if one is not exactly a float.
func (s *simplifier) asFloats(v *ir.Value) []*ir.Value {
	var floats []*ir.Value
	for _, x := range v.Args() {
		switch {
		case x.Op == ir.OpFPExt && x.Arg(0).Type == ir.F32:
			floats = append(floats, x.Arg(0))
		case x.Op == ir.OpConst && float64(float32(x.Float())) == x.Float():
			floats = append(floats, s.f.Float(ir.F32, x.Float()))
		default:
			return nil
		}
	}
	return floats
}
