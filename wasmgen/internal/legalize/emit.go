package legalize

import (
	"math/big"

	"github.com/irwasm/irwasm/ir"
)

// This file is the language in which rules are written. Each function takes
// operands of any type, folds what it can and legalizes the rest. None sets a
// poison flag.

func (l *lowering) emit(op ir.Op, t *ir.Type, args ...*ir.Value) *ir.Value {
	return l.rewrite(l.b.Emit(op, t, args...))
}

// like emits the operation of v, with its flags, at another type.
func (l *lowering) like(v *ir.Value, t *ir.Type, args ...*ir.Value) *ir.Value {
	switch {
	case v.Op == ir.OpSelect:
		return l.choose(args[0], args[1], args[2])
	case v.Op == ir.OpICmp:
		return l.cmp(v.Pred, args[0], args[1])
	case v.Op.IsCast():
		return l.cast(v.Op, args[0], t)
	case v.Op.IsIntBinary():
		if folded := l.foldBinary(v.Op, args[0], args[1]); folded != nil {
			return folded
		}
	}
	c := l.b.Clone(v, args...)
	c.Type = t
	return l.rewrite(c)
}

// defined makes undef and poison zero. An expansion reads its operands several
// times, and each read of undef could otherwise see another value.
func (l *lowering) defined(x *ir.Value) *ir.Value {
	if x.IsUndefined() {
		return l.f.Zero(x.Type)
	}
	return x
}

func (l *lowering) i32(n int) *ir.Value { return l.f.Int(ir.I32, int64(n)) }

// bit returns the integer of type t that has only bit n set.
func (l *lowering) bit(t *ir.Type, n int) *ir.Value { return l.f.BigConst(t, powerOfTwo(n)) }

// ones returns the integer of type t that has its low n bits set.
func (l *lowering) ones(t *ir.Type, n int) *ir.Value {
	mask := powerOfTwo(n)
	return l.f.BigConst(t, mask.Sub(mask, big.NewInt(1)))
}

func powerOfTwo(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }

func (l *lowering) unary(op ir.Op, x *ir.Value) *ir.Value { return l.emit(op, x.Type, l.defined(x)) }

func (l *lowering) freeze(x *ir.Value) *ir.Value {
	if x = l.defined(x); x.Op == ir.OpConst {
		return x
	}
	return l.unary(ir.OpFreeze, x)
}

func (l *lowering) bin(op ir.Op, x, y *ir.Value) *ir.Value {
	x, y = l.defined(x), l.defined(y)
	if op.IsCommutative() && x.Op == ir.OpConst {
		x, y = y, x
	}
	if folded := l.foldBinary(op, x, y); folded != nil {
		return folded
	}
	return l.emit(op, x.Type, x, y)
}

func (l *lowering) binInt(op ir.Op, x *ir.Value, n int) *ir.Value {
	return l.bin(op, x, l.f.Int(x.Type, int64(n)))
}

func (l *lowering) add(x, y *ir.Value) *ir.Value { return l.bin(ir.OpAdd, x, y) }
func (l *lowering) sub(x, y *ir.Value) *ir.Value { return l.bin(ir.OpSub, x, y) }
func (l *lowering) mul(x, y *ir.Value) *ir.Value { return l.bin(ir.OpMul, x, y) }
func (l *lowering) and(x, y *ir.Value) *ir.Value { return l.bin(ir.OpAnd, x, y) }
func (l *lowering) or(x, y *ir.Value) *ir.Value  { return l.bin(ir.OpOr, x, y) }
func (l *lowering) xor(x, y *ir.Value) *ir.Value { return l.bin(ir.OpXor, x, y) }

func (l *lowering) shl(x *ir.Value, n int) *ir.Value  { return l.binInt(ir.OpShl, x, n) }
func (l *lowering) lshr(x *ir.Value, n int) *ir.Value { return l.binInt(ir.OpLShr, x, n) }

// signMask returns -1 if x is negative, and otherwise 0.
func (l *lowering) signMask(x *ir.Value) *ir.Value { return l.binInt(ir.OpAShr, x, x.Type.Bits-1) }

// negateIf returns -x if mask is -1, and x if it is 0.
func (l *lowering) negateIf(mask, x *ir.Value) *ir.Value { return l.sub(l.xor(x, mask), mask) }

func (l *lowering) cmp(p ir.Pred, x, y *ir.Value) *ir.Value {
	x, y = l.defined(x), l.defined(y)
	if x.Op == ir.OpConst {
		p, x, y = p.Swapped(), y, x
	}
	if folded := l.foldCompare(p, x, y); folded != nil {
		return folded
	}
	return l.rewrite(l.b.ICmp(p, x, y))
}

func (l *lowering) cmpInt(p ir.Pred, x *ir.Value, n int) *ir.Value {
	return l.cmp(p, x, l.f.Int(x.Type, int64(n)))
}

func (l *lowering) fcmp(p ir.Pred, x, y *ir.Value) *ir.Value {
	return l.rewrite(l.b.FCmp(p, l.defined(x), l.defined(y)))
}

func (l *lowering) choose(cond, x, y *ir.Value) *ir.Value {
	cond = l.defined(cond)
	switch {
	case x == y || cond.IsInt(1) || y.Op == ir.OpPoison:
		return x
	case cond.IsZero() || x.Op == ir.OpPoison:
		return y
	}
	return l.emit(ir.OpSelect, x.Type, cond, l.defined(x), l.defined(y))
}

func (l *lowering) cast(op ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	if x = l.defined(x); x.Type == t {
		return x
	}
	if folded := l.foldCast(op, x, t); folded != nil {
		return folded
	}
	return l.emit(op, t, x)
}

// resize truncates x to t, or widens it with extend.
func (l *lowering) resize(extend ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	if t.Bits < x.Type.Bits {
		extend = ir.OpTrunc
	}
	return l.cast(extend, x, t)
}

// zext resizes an unsigned number.
func (l *lowering) zext(x *ir.Value, t *ir.Type) *ir.Value { return l.resize(ir.OpZExt, x, t) }

// bitsOf returns the bits of a float as an integer.
func (l *lowering) bitsOf(x *ir.Value) *ir.Value { return l.cast(ir.OpBitcast, x, ir.Int(x.Type.Bits)) }

// pick returns the first of two things if cond holds, and otherwise the second.
func pick[T any](cond bool, then, otherwise T) T {
	if cond {
		return then
	}
	return otherwise
}

func extension(signed bool) ir.Op { return pick(signed, ir.OpSExt, ir.OpZExt) }

func rightShift(signed bool) ir.Op { return pick(signed, ir.OpAShr, ir.OpLShr) }
