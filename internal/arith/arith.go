// Package arith is the one definition of the IR's operations on scalar numbers.
// The interpreter runs them, and the optimizer and the back end fold with them.
package arith

import (
	"math"
	"math/big"

	"github.com/irwasm/irwasm/ir"
)

// A Number is the bits of an integer, a float or an address, zero-extended.
// Word has the low 64. For a wider type Wide has them all, or is nil if the others are zero.
type Number struct {
	Word uint64
	Wide *big.Int // never changed in place
}

// Big returns n as an unsigned number, which must not be changed.
func (n Number) Big() *big.Int {
	if n.Wide != nil {
		return n.Wide
	}
	return new(big.Int).SetUint64(n.Word)
}

// IsZero reports whether no bit is set.
func (n Number) IsZero() bool { return n.Word == 0 && (n.Wide == nil || n.Wide.Sign() == 0) }

// Wrap returns the low bits of x in two's complement.
func Wrap(x *big.Int, width int) Number {
	low := powerOfTwo(width)
	low.And(x, low.Sub(low, big.NewInt(1)))
	if low.IsUint64() {
		return Number{Word: low.Uint64()}
	}
	return Number{new(big.Int).And(low, new(big.Int).SetUint64(math.MaxUint64)).Uint64(), low}
}

// NumberOf returns the bits of a scalar [ir.OpConst].
func NumberOf(c *ir.Value) Number {
	wide, _ := c.Aux.(*big.Int)
	return Number{c.Imm, wide}
}

// A Status says what kind of result an operation has.
type Status uint8

// The kinds of result.
const (
	Defined   Status = iota
	Poison           // the number is what the operation gives without its flags, or zero
	Undefined        // undefined behaviour
	Unknown          // this package does not define the operation for these types
)

func poisonIf(broken bool) Status {
	if broken {
		return Poison
	}
	return Defined
}

// An Operation is a pure instruction as it acts on one lane.
type Operation struct {
	Op       ir.Op
	Pred     ir.Pred
	Flags    ir.Flags
	Imm      uint64
	From, To *ir.Type // of the first operand and of the result
}

// OperationOf returns what v, which has an operand, does to each lane.
func OperationOf(v *ir.Value) Operation {
	return Operation{v.Op, v.Pred, v.Flags, v.Imm, v.Arg(0).Type.Lane(), v.Type.Lane()}
}

// On returns op, without flags, for operands and a result of type t.
func On(op ir.Op, t *ir.Type) Operation { return Operation{Op: op, From: t, To: t} }

// Apply computes o. It ignores the operands that o does not have.
// The exponent of powi and ldexp is an i32: see [Exponent].
func (o *Operation) Apply(x, y, z Number) (Number, Status) {
	switch {
	case !o.From.IsScalar() || !o.To.IsScalar():
		return Number{}, Unknown
	case o.Op == ir.OpBitcast:
		return x, Defined
	case o.From.IsFloat() || o.To.IsFloat():
		return o.onFloats(x, y, z)
	case o.From.Bits <= 64 && o.To.Bits <= 64:
		if word, status := o.onWords(x.Word, y.Word); status != Unknown {
			return Number{Word: word & o.To.Mask()}, status
		}
	}
	return o.onIntegers(x, y, z)
}

// ApplyPair computes an intrinsic that has two results, such as llvm.sadd.with.overflow.
func (o *Operation) ApplyPair(x, y Number) (both [2]Number, _ Status) {
	switch {
	case ir.OpSAddOverflow <= o.Op && o.Op <= ir.OpUMulOverflow:
		n := o.Op - ir.OpSAddOverflow
		flagged := On([...]ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul}[n/2], o.From)
		flagged.Flags = [...]ir.Flags{ir.FlagNSW, ir.FlagNUW}[n%2]
		wrapped, status := flagged.Apply(x, y, Number{})
		return [2]Number{wrapped, {Word: truth(status == Poison)}}, Defined
	case (o.Op == ir.OpFrexp || o.Op == ir.OpModf) && isHard(o.From):
		return o.splitFloat(Float(o.From, x.Word)), Defined
	}
	return both, Unknown
}

// Fold returns the constant of f that o gives for operands that are all scalar numbers, or nil.
// Where an integer operation is poison, that is the number that an engine would most likely compute.
// It leaves alone what depends on the host or the C library: NaNs, and inexact functions.
func (o *Operation) Fold(f *ir.Function, args ...*ir.Value) *ir.Value {
	var x [3]Number
	for i, arg := range args {
		if i == len(x) || arg == nil || arg.Op != ir.OpConst || !arg.Type.IsScalar() {
			return nil
		}
		x[i] = NumberOf(arg)
	}
	if o.TakesExponent() {
		x[1] = Exponent(args[1].Type, x[1])
	}
	if both, status := o.ApplyPair(x[0], x[1]); status == Defined && o.From.IsInt() {
		return f.ConstParts(o.To, []*ir.Value{constant(f, o.From, both[0]), constant(f, ir.I1, both[1])})
	}
	n, status := o.Apply(x[0], x[1], x[2])
	if status >= Undefined || status == Poison && o.From.IsFloat() || o.IsInexact() ||
		o.ChoosesNaN() && IsNaN(o.To, n.Word) {
		return nil
	}
	return constant(f, o.To, n)
}

func constant(f *ir.Function, t *ir.Type, n Number) *ir.Value {
	if n.Wide != nil {
		return f.BigConst(t, n.Wide)
	}
	return f.Const(t, n.Word)
}
