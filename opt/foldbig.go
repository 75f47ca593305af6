package opt

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// exactOps describes the integer operations that are exact arithmetic followed by wrapping, checking or clamping.
var exactOps = map[ir.Op]struct {
	compute          func(z, x, y *big.Int) *big.Int
	signed           bool
	checks, saturate bool
}{
	ir.OpAdd:          {compute: (*big.Int).Add},
	ir.OpSub:          {compute: (*big.Int).Sub},
	ir.OpMul:          {compute: (*big.Int).Mul},
	ir.OpAnd:          {compute: (*big.Int).And},
	ir.OpOr:           {compute: (*big.Int).Or},
	ir.OpXor:          {compute: (*big.Int).Xor},
	ir.OpUDiv:         {compute: (*big.Int).Quo},
	ir.OpURem:         {compute: (*big.Int).Rem},
	ir.OpSDiv:         {compute: (*big.Int).Quo, signed: true},
	ir.OpSRem:         {compute: (*big.Int).Rem, signed: true},
	ir.OpUAddOverflow: {compute: (*big.Int).Add, checks: true},
	ir.OpUSubOverflow: {compute: (*big.Int).Sub, checks: true},
	ir.OpUMulOverflow: {compute: (*big.Int).Mul, checks: true},
	ir.OpSAddOverflow: {compute: (*big.Int).Add, checks: true, signed: true},
	ir.OpSSubOverflow: {compute: (*big.Int).Sub, checks: true, signed: true},
	ir.OpSMulOverflow: {compute: (*big.Int).Mul, checks: true, signed: true},
	ir.OpUAddSat:      {compute: (*big.Int).Add, saturate: true},
	ir.OpUSubSat:      {compute: (*big.Int).Sub, saturate: true},
	ir.OpSAddSat:      {compute: (*big.Int).Add, saturate: true, signed: true},
	ir.OpSSubSat:      {compute: (*big.Int).Sub, saturate: true, signed: true},
}

// foldBig folds integer operations at any width.
func foldBig(f *ir.Function, v *ir.Value, args []*ir.Value) *ir.Value {
	op, ok := exactOps[v.Op]
	if !ok {
		if result := foldBits(v, args); result != nil {
			return f.BigConst(v.Type, result)
		}
		return nil
	}
	t := args[0].Type
	if v.Op >= ir.OpUDiv && v.Op <= ir.OpSRem && args[1].IsZero() {
		return nil
	}
	result := op.compute(new(big.Int), bigOperand(args[0], op.signed), bigOperand(args[1], op.signed))
	switch {
	case op.checks:
		overflows := clamp(result, t.Bits, op.signed).Cmp(result) != 0
		return f.ConstParts(v.Type, []*ir.Value{f.BigConst(t, result), f.Bool(overflows)})
	case op.saturate:
		result = clamp(result, t.Bits, op.signed)
	}
	return f.BigConst(t, result)
}

func foldBits(v *ir.Value, args []*ir.Value) *big.Int {
	a, b, z := args[0], args[len(args)-1], new(big.Int)
	x, width := a.Big(), a.Type.Bits
	order := func(signed bool) int { return bigOperand(a, signed).Cmp(bigOperand(b, signed)) }
	holds := func(p ir.Pred) bool {
		sign := int64(order(p.IsSigned()))
		return p&outcomesOf(sign, sign, 0, 0) != 0
	}
	switch v.Op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpPtrToInt, ir.OpIntToPtr:
		return bigOperand(a, v.Op == ir.OpSExt)
	case ir.OpShl:
		return z.Lsh(x, uint(min(b.Imm, uint64(width))))
	case ir.OpLShr, ir.OpAShr:
		return z.Rsh(bigOperand(a, v.Op == ir.OpAShr), uint(min(b.Imm, uint64(width))))
	case ir.OpFshl, ir.OpFshr:
		n := uint(z.Mod(b.Big(), big.NewInt(int64(width))).Uint64())
		if v.Op == ir.OpFshl {
			n = uint(width) - n
		}
		return z.Rsh(z.Or(z.Lsh(x, uint(width)), args[1].Big()), n)
	case ir.OpICmp:
		if holds(v.Pred) {
			z.SetInt64(1)
		}
		return z
	case ir.OpSCmp, ir.OpUCmp:
		return z.SetInt64(int64(order(v.Op == ir.OpSCmp)))
	case ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax:
		if holds(minMaxPred(v.Op)) {
			return x
		}
		return b.Big()
	case ir.OpAbs:
		return z.Abs(bigOperand(a, true))
	}
	return foldBitOrder(v.Op, x, width)
}

// foldBitOrder folds the operations that count or reorder bits.
func foldBitOrder(op ir.Op, x *big.Int, width int) *big.Int {
	z := new(big.Int)
	switch op {
	case ir.OpCtlz:
		return z.SetInt64(int64(width - x.BitLen()))
	case ir.OpCttz:
		return z.SetUint64(uint64(z.SetBit(x, width, 1).TrailingZeroBits()))
	case ir.OpCtpop:
		count := 0
		for _, word := range x.Bits() {
			count += bits.OnesCount(uint(word))
		}
		return z.SetInt64(int64(count))
	case ir.OpBswap:
		bytes := x.FillBytes(make([]byte, width/8))
		slices.Reverse(bytes)
		return z.SetBytes(bytes)
	case ir.OpBitReverse:
		for i := range width {
			z.SetBit(z, width-1-i, x.Bit(i))
		}
		return z
	}
	return nil
}

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func bigOperand(c *ir.Value, signed bool) *big.Int {
	x := c.Big()
	if signed && x.Bit(c.Type.Bits-1) == 1 {
		return new(big.Int).Sub(x, powerOfTwo(c.Type.Bits))
	}
	return x
}

// clamp returns the integer of the given width and signedness that is nearest to x.
func clamp(x *big.Int, width int, signed bool) *big.Int {
	least, limit := new(big.Int), powerOfTwo(width)
	if signed {
		least.Neg(limit.Rsh(limit, 1))
	}
	switch {
	case x.Cmp(least) < 0:
		return least
	case x.Cmp(limit) >= 0:
		return limit.Sub(limit, big.NewInt(1))
	}
	return x
}
