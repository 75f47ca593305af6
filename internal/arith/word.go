package arith

// The common operations on integers of at most 64 bits, as a fast path. A test holds it to integer.go.

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Compare returns the outcome of comparing two words of type t in the way that p does.
func Compare(t *ir.Type, p ir.Pred, x, y uint64) ir.Pred {
	switch {
	case x == y:
		return ir.PredEqual
	case p.IsSigned() && t.Signed(x) < t.Signed(y), !p.IsSigned() && x < y:
		return ir.PredLess
	}
	return ir.PredGreater
}

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// wraps returns the status of a result that has wrapped as a signed or as an unsigned number.
func (o *Operation) wraps(signed, unsigned bool) Status {
	return poisonIf(signed && o.Flags&ir.FlagNSW != 0 || unsigned && o.Flags&ir.FlagNUW != 0)
}

// onWords may leave excess bits in its result.
func (o *Operation) onWords(x, y uint64) (uint64, Status) {
	t := o.From
	mask, sx, sy := t.Mask(), t.Signed(x), t.Signed(y)
	switch o.Op {
	case ir.OpAdd:
		r := x + y
		return r, o.wraps(t.Signed((x^r)&(y^r)) < 0, r&mask < x)
	case ir.OpPtrAdd:
		sum := int64(x) + sy
		return uint64(sum), o.wraps(uint64(sum) > mask, x+y > mask)
	case ir.OpSub:
		r := x - y
		return r, o.wraps(t.Signed((x^y)&(x^r)) < 0, x < y)
	case ir.OpMul:
		high, r := bits.Mul64(x, y)
		excess, size := bits.Mul64(uint64(max(sx, -sx)), uint64(max(sy, -sy)))
		return r, o.wraps(excess != 0 || size > mask>>1+truth(sx^sy < 0), high != 0 || r > mask)
	case ir.OpUDiv, ir.OpURem, ir.OpSDiv, ir.OpSRem:
		return o.divideWords(x, y)
	case ir.OpAnd, ir.OpPtrMask:
		return x & y, Defined
	case ir.OpOr:
		return x | y, poisonIf(o.Flags&ir.FlagDisjoint != 0 && x&y != 0)
	case ir.OpXor:
		return x ^ y, Defined
	case ir.OpShl:
		r := x << y & mask
		return r, max(poisonIf(y >= uint64(t.Bits)), o.wraps(t.Signed(r)>>y != sx, r>>y != x))
	case ir.OpLShr, ir.OpAShr:
		r := x >> y
		status := poisonIf(y >= uint64(t.Bits) || o.Flags&ir.FlagExact != 0 && r<<y != x)
		if o.Op == ir.OpAShr {
			r = uint64(sx >> y)
		}
		return r, status
	case ir.OpTrunc:
		return x, o.wraps(o.To.Signed(x) != sx, x > o.To.Mask())
	case ir.OpZExt, ir.OpPtrToInt, ir.OpIntToPtr:
		return x, poisonIf(o.Flags&ir.FlagNonNeg != 0 && sx < 0)
	case ir.OpSExt:
		return uint64(sx), Defined
	case ir.OpICmp:
		return truth(o.Pred&Compare(t, o.Pred, x, y) != 0), poisonIf(o.Flags&ir.FlagSameSign != 0 && sx^sy < 0)
	}
	return 0, Unknown
}

func (o *Operation) divideWords(x, y uint64) (uint64, Status) {
	t, signed := o.From, o.Op == ir.OpSDiv || o.Op == ir.OpSRem
	if y == 0 || signed && y == t.Mask() && x == t.Mask()>>1+1 {
		return 0, Undefined
	}
	quotient, remainder := x/y, x%y
	if signed {
		quotient, remainder = uint64(t.Signed(x)/t.Signed(y)), uint64(t.Signed(x)%t.Signed(y))
	}
	if o.Op == ir.OpURem || o.Op == ir.OpSRem {
		return remainder, Defined
	}
	return quotient, poisonIf(o.Flags&ir.FlagExact != 0 && remainder != 0)
}

// TakenEdge returns the index of the successor that a conditional branch or a switch takes for x.
func TakenEdge(branch *ir.Value, x uint64) int {
	if branch.Op == ir.OpCondBr {
		return 1 - int(x)
	}
	cases := branch.Cases()
	i, found := slices.BinarySearchFunc(cases, x, func(c ir.Case, x uint64) int { return cmp.Compare(c.Value, x) })
	if !found {
		return 0
	}
	return cases[i].Succ
}
