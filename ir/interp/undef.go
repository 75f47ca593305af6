package interp

// Which bits of a result are undef. The answer may have too many, but never too few.

import (
	"cmp"
	"math"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A mask is some bits of an integer type.
type mask struct {
	arith.Number
	t *ir.Type
}

func bitsOf(t *ir.Type, n arith.Number) mask {
	return mask{n, ir.Int(t.Bits)}
}

func (k mask) with(op ir.Op, n arith.Number) mask {
	o := arith.On(op, k.t)
	k.Number, _ = o.Apply(k.Number, n, arith.Number{})
	return k
}

func (k mask) or(n arith.Number) mask     { return k.with(ir.OpOr, n) }
func (k mask) and(n arith.Number) mask    { return k.with(ir.OpAnd, n) }
func (k mask) not() mask                  { return k.with(ir.OpXor, allOnes(k.t)) }
func (k mask) andNot(n arith.Number) mask { return k.and(mask{n, k.t}.not().Number) }

// mayBePoison reports whether some choice of the undef bits of the operands might make o poison.
func mayBePoison(o *arith.Operation, x *[3]Value) bool {
	switch o.Op {
	case ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpSShlSat, ir.OpUShlSat:
		return x[1].hasUndef() || x[1].more != nil || x[1].bits >= uint64(o.From.Bits) || o.Flags != 0
	case ir.OpFPToSI, ir.OpFPToUI, ir.OpLRound, ir.OpLRint:
		return true
	}
	return o.Flags&^ir.FlagCopy != 0
}

func undefBitsOf(o *arith.Operation, x *[3]Value) arith.Number {
	a, b := bitsOf(o.From, x[0].undefBits()), bitsOf(o.From, x[1].undefBits())
	either, plain := a.or(b.Number), *o
	plain.Flags = 0
	moved := func(second, third arith.Number) arith.Number {
		n, _ := plain.Apply(a.Number, second, third)
		return n
	}
	switch o.Op {
	case ir.OpAnd, ir.OpPtrMask: // a defined zero decides
		return either.and(a.or(x[0].number()).Number).and(b.or(x[1].number()).Number).Number
	case ir.OpOr:
		return either.and(a.orNot(x[0].number())).and(b.orNot(x[1].number())).Number
	case ir.OpXor:
		return either.Number
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpPtrAdd: // carries move up
		return mask{t: either.t}.with(ir.OpSub, either.Number).or(either.Number).Number
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBswap, ir.OpBitReverse:
		return moved(arith.Number{}, arith.Number{})
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if b.IsZero() {
			return moved(x[1].number(), arith.Number{})
		}
	case ir.OpFshl, ir.OpFshr:
		if !x[2].hasUndef() {
			return moved(b.Number, x[2].number())
		}
	case ir.OpICmp:
		if isDecided(&plain, x, either) {
			return arith.Number{}
		}
	case ir.OpFNeg:
		return a.Number
	case ir.OpFCmp:
		if isQuietNaN(o.From, x[0]) || isQuietNaN(o.From, x[1]) {
			return arith.Number{}
		}
	}
	return allOnes(o.To)
}

func (k mask) orNot(n arith.Number) arith.Number { return k.or(mask{n, k.t}.not().Number).Number }

// isDecided reports whether the defined bits settle a comparison: some differ, and for an order above all the others.
func isDecided(o *arith.Operation, x *[3]Value, open mask) bool {
	differs := bitsOf(o.From, x[0].number()).with(ir.OpXor, x[1].number()).andNot(open.Number)
	return !differs.IsZero() && (o.Pred.IsEquality() || differs.Big().BitLen() > open.Big().BitLen())
}

// either returns what stands for both of two scalars.
func (m *Machine) either(t *ir.Type, x, y Value) Value {
	switch {
	case x.poison != 0 && y.poison != 0, m.Mode == AllChoices && x.poison|y.poison != 0:
		return Value{poison: cmp.Or(x.poison, y.poison)}
	case x == y:
		return x
	case x.poison|y.poison != 0, t == ir.Ptr:
		return m.undef(t)
	}
	differs := bitsOf(t, x.number()).with(ir.OpXor, y.number())
	return scalar(x.number(), differs.or(x.undefBits()).or(y.undefBits()).Number)
}

// nanBits returns the bits that are set in every quiet NaN of a float or a double.
func nanBits(t *ir.Type) uint64 { return arith.FloatBits(t, math.Inf(1)) | arith.QuietBit(t) }

func isQuietNaN(t *ir.Type, v Value) bool { return v.bits&^v.undef&nanBits(t) == nanBits(t) }

// openFloat leaves open the sign and payload of a NaN. A signalling one may also pass through unchanged.
func openFloat(o *arith.Operation, x *[3]Value, result Value) Value {
	for _, operand := range x {
		if arith.IsNaN(o.From, operand.bits) && !isQuietNaN(o.From, operand) {
			result.undef = o.To.Mask()
		}
	}
	switch {
	case o.IsInexact():
		result.undef = o.To.Mask()
	case arith.IsNaN(o.To, result.bits):
		result.undef |= o.To.Mask() &^ nanBits(o.To)
	}
	return result
}
