package arith

// Integer operations at any width: exact arithmetic, followed by wrapping or clamping.

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// read returns the integer that n stands for.
func (n Number) read(width int, signed bool) *big.Int {
	x := n.Big()
	if signed && x.Bit(width-1) == 1 {
		return new(big.Int).Sub(x, powerOfTwo(width))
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

func fits(x *big.Int, width int, signed bool) bool { return clamp(x, width, signed) == x }

func (o *Operation) isSigned() bool {
	switch o.Op {
	case ir.OpSDiv, ir.OpSRem, ir.OpAShr, ir.OpSExt, ir.OpAbs, ir.OpSMin, ir.OpSMax, ir.OpSCmp,
		ir.OpSAddSat, ir.OpSSubSat, ir.OpSShlSat, ir.OpSMulFix, ir.OpSMulFixSat, ir.OpSDivFix, ir.OpSDivFixSat:
		return true
	}
	return o.Pred.IsSigned()
}

func (o *Operation) onIntegers(x, y, z Number) (Number, Status) {
	width, signed := o.From.Bits, o.isSigned()
	exact := func(signed bool) (*big.Int, Status) {
		return o.exactly(x.read(width, signed), y.read(width, signed), z.Big())
	}
	r, status := exact(signed)
	if r == nil {
		return Number{}, status
	}
	switch o.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpTrunc:
		asSigned, _ := exact(true)
		status = max(status, o.wraps(!fits(asSigned, o.To.Bits, true), !fits(r, o.To.Bits, false)))
	case ir.OpSAddSat, ir.OpUAddSat, ir.OpSSubSat, ir.OpUSubSat, ir.OpSShlSat, ir.OpUShlSat,
		ir.OpSMulFixSat, ir.OpUMulFixSat, ir.OpSDivFixSat, ir.OpUDivFixSat:
		r = clamp(r, width, signed)
	case ir.OpSMulFix, ir.OpUMulFix, ir.OpSDivFix, ir.OpUDivFix:
		if !fits(r, width, signed) {
			status = Undefined
		}
	}
	return Wrap(r, o.To.Bits), status
}

// exactly computes with unbounded integers.
func (o *Operation) exactly(x, y, z *big.Int) (*big.Int, Status) {
	r, width := new(big.Int), o.From.Bits
	has := func(flag ir.Flags) bool { return o.Flags&flag != 0 }
	switch o.Op {
	case ir.OpAdd, ir.OpSAddSat, ir.OpUAddSat:
		return r.Add(x, y), Defined
	case ir.OpSub, ir.OpSSubSat, ir.OpUSubSat:
		return r.Sub(x, y), Defined
	case ir.OpMul, ir.OpSMulFix, ir.OpUMulFix, ir.OpSMulFixSat, ir.OpUMulFixSat:
		return r.Rsh(r.Mul(x, y), uint(o.Imm)), Defined
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem,
		ir.OpSDivFix, ir.OpUDivFix, ir.OpSDivFixSat, ir.OpUDivFixSat:
		return o.divide(x, y)
	case ir.OpAnd:
		return r.And(x, y), Defined
	case ir.OpOr:
		return r.Or(x, y), poisonIf(has(ir.FlagDisjoint) && new(big.Int).And(x, y).Sign() != 0)
	case ir.OpXor:
		return r.Xor(x, y), Defined
	case ir.OpShl, ir.OpSShlSat, ir.OpUShlSat:
		n := shiftAmount(y, width)
		return r.Lsh(x, n), poisonIf(n == uint(width))
	case ir.OpLShr, ir.OpAShr:
		n := shiftAmount(y, width)
		return r.Rsh(x, n), poisonIf(n == uint(width) || has(ir.FlagExact) && x.Sign() != 0 && x.TrailingZeroBits() < n)
	case ir.OpFshl, ir.OpFshr:
		n := uint(r.Mod(z, big.NewInt(int64(width))).Uint64())
		if o.Op == ir.OpFshl {
			n = uint(width) - n
		}
		return r.Rsh(r.Or(r.Lsh(x, uint(width)), y), n), Defined
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return x, poisonIf(has(ir.FlagNonNeg) && x.Bit(width-1) == 1)
	case ir.OpICmp:
		outcome := [...]ir.Pred{ir.PredLess, ir.PredEqual, ir.PredGreater}[x.Cmp(y)+1]
		return r.SetUint64(truth(o.Pred&outcome != 0)),
			poisonIf(has(ir.FlagSameSign) && x.Bit(width-1) != y.Bit(width-1))
	case ir.OpSCmp, ir.OpUCmp:
		return r.SetInt64(int64(x.Cmp(y))), Defined
	case ir.OpSMin, ir.OpUMin:
		return slices.MinFunc([]*big.Int{x, y}, (*big.Int).Cmp), Defined
	case ir.OpSMax, ir.OpUMax:
		return slices.MaxFunc([]*big.Int{x, y}, (*big.Int).Cmp), Defined
	case ir.OpAbs:
		return r, poisonIf(!fits(r.Abs(x), width, true) && has(ir.FlagEdgePoison))
	}
	if r = reorderBits(o.Op, x, width); r == nil {
		return nil, Unknown
	}
	return r, poisonIf(has(ir.FlagEdgePoison) && x.Sign() == 0)
}

// shiftAmount returns the width for any amount that is too large.
func shiftAmount(n *big.Int, width int) uint {
	if !n.IsUint64() {
		return uint(width)
	}
	return uint(min(n.Uint64(), uint64(width)))
}

// divide rounds a fixed-point quotient down, as LLVM's code generator does, and any other towards zero.
func (o *Operation) divide(x, y *big.Int) (*big.Int, Status) {
	if y.Sign() == 0 {
		return nil, Undefined
	}
	quotient, remainder := new(big.Int).QuoRem(new(big.Int).Lsh(x, uint(o.Imm)), y, new(big.Int))
	switch {
	case !o.Op.IsIntBinary() && remainder.Sign()*y.Sign() < 0:
		return quotient.Sub(quotient, big.NewInt(1)), Defined
	case o.Op.IsIntBinary() && !fits(quotient, o.From.Bits, o.isSigned()):
		return nil, Undefined
	case o.Op == ir.OpURem || o.Op == ir.OpSRem:
		return remainder, Defined
	}
	return quotient, poisonIf(o.Flags&ir.FlagExact != 0 && remainder.Sign() != 0)
}

// reorderBits computes the operations that count or reorder bits, and gives nil for any other.
func reorderBits(op ir.Op, x *big.Int, width int) *big.Int {
	r := new(big.Int)
	switch op {
	case ir.OpCtlz:
		return r.SetInt64(int64(width - x.BitLen()))
	case ir.OpCttz:
		return r.SetUint64(uint64(r.SetBit(x, width, 1).TrailingZeroBits()))
	case ir.OpCtpop:
		count := 0
		for _, word := range x.Bits() {
			count += bits.OnesCount(uint(word))
		}
		return r.SetInt64(int64(count))
	case ir.OpBswap:
		bytes := x.FillBytes(make([]byte, width/8))
		slices.Reverse(bytes)
		return r.SetBytes(bytes)
	case ir.OpBitReverse:
		for i := range width {
			r.SetBit(r, width-1-i, x.Bit(i))
		}
		return r
	}
	return nil
}
