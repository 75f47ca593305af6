package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A closedForm computes what the phis of a loop's header are after any number of iterations, where they are
// counters, shifts by a constant, or sums of polynomials in those counters. A polynomial is known by its
// first few values, from which Newton's forward differences give any other.
type closedForm struct {
	simpleLoop
	degrees map[*ir.Value]int
	samples map[sample]*ir.Value
	at      ir.Builder
}

type sample struct {
	value     *ir.Value
	iteration int
}

const (
	// highestDegree is that of a sum of cubes. Its binomial is right in only 62 bits.
	highestDegree = 4
	noPolynomial  = highestDegree + 1
	// largestPolynomial is in instructions, each of which is copied for every sample.
	largestPolynomial = 40
)

func (s simpleLoop) closedForm() *closedForm {
	return &closedForm{simpleLoop: s, degrees: map[*ir.Value]int{}, samples: map[sample]*ir.Value{}}
}

// hasAll reports whether each of the phis has a closed form.
func (c *closedForm) hasAll(phis []*ir.Value) bool {
	return !slices.ContainsFunc(phis, func(phi *ir.Value) bool {
		if _, counts := c.counterOf(phi); counts || c.shiftOf(phi) != nil {
			return false
		}
		degree := c.degree(phi)
		return degree > highestDegree || degree == highestDegree && phi.Type.Bits > 62
	})
}

// shiftOf returns the next value of a phi, if that is the phi shifted by a constant.
func (s simpleLoop) shiftOf(phi *ir.Value) *ir.Value {
	next := phi.Arg(s.back)
	if (next.Op == ir.OpShl || next.Op == ir.OpLShr) && next.Arg(0) == phi && next.Arg(1).IsWordConst() &&
		0 < next.Arg(1).Imm && next.Arg(1).Imm < uint64(phi.Type.Bits) {
		return next
	}
	return nil
}

func (c *closedForm) degree(v *ir.Value) int {
	if degree, known := c.degrees[v]; known || c.isInvariant(v) {
		return degree
	}
	if !v.Type.IsInt() || !v.Type.IsWord() || len(c.degrees) > largestPolynomial {
		return noPolynomial
	}
	c.degrees[v] = noPolynomial // ends cycles
	degree := noPolynomial
	switch v.Op {
	case ir.OpPhi:
		if v.Block == c.Header {
			degree = c.degreeAdded(v.Arg(c.back), v, progressionDepth) + 1
		}
	case ir.OpAdd, ir.OpSub:
		degree = max(c.degree(v.Arg(0)), c.degree(v.Arg(1)))
	case ir.OpMul:
		degree = c.degree(v.Arg(0)) + c.degree(v.Arg(1))
	case ir.OpShl:
		if v.Arg(1).IsWordConst() && v.Arg(1).Imm < uint64(v.Type.Bits) {
			degree = c.degree(v.Arg(0))
		}
	case ir.OpTrunc:
		degree = c.degree(v.Arg(0))
	default:
		if _, ok := c.progressionOf(v); ok {
			degree = 1
		}
	}
	c.degrees[v] = min(degree, noPolynomial)
	return c.degrees[v]
}

// degreeAdded returns the degree of v - phi.
func (c *closedForm) degreeAdded(v, phi *ir.Value, depth int) int {
	if v == phi {
		return 0
	}
	if depth == 0 || v.Op != ir.OpAdd && v.Op != ir.OpSub || c.isInvariant(v) {
		return noPolynomial
	}
	rest, added := v.Arg(0), v.Arg(1)
	if v.Op == ir.OpAdd && (added == phi || rest != phi && c.degree(added) == noPolynomial) {
		rest, added = added, rest
	}
	return max(c.degreeAdded(rest, phi, depth-1), c.degree(added))
}

// after inserts, in the preheader, what a phi is once n iterations are over.
func (c *closedForm) after(phi, n *ir.Value) *ir.Value {
	c.at = ir.Before(c.pre.Last())
	b, t := &c.at, phi.Type
	if counter, ok := c.counterOf(phi); ok {
		return counter.after(b, n)
	}
	if shift := c.shiftOf(phi); shift != nil {
		by := int64(shift.Arg(1).Imm)
		fits := b.ICmp(ir.ULE, b.Resize(ir.OpZExt, n, ir.I64), c.f.Int(ir.I64, int64(t.Bits-1)/by))
		shifted := b.Binary(shift.Op, phi.Arg(c.entry), b.BinaryInt(ir.OpMul, b.Resize(ir.OpZExt, n, t), by))
		return b.Select(fits, shifted, c.f.Zero(t))
	}
	differences := make([]*ir.Value, c.degree(phi)+1)
	for i := range differences {
		differences[i] = c.sample(phi, i)
	}
	n = b.Resize(ir.OpZExt, n, ir.I64)
	total, binomial := differences[0], n
	for k := 1; k < len(differences); k++ {
		for i := len(differences) - 1; i >= k; i-- {
			differences[i] = b.Binary(ir.OpSub, differences[i], differences[i-1])
		}
		binomial = nextBinomial(b, binomial, n, k)
		total = b.Binary(ir.OpAdd, total, b.Binary(ir.OpMul, differences[k], b.Resize(ir.OpZExt, binomial, t)))
	}
	return total
}

// nextBinomial inserts n choose k, given n choose k-1. It divides without losing bits, but for k = 4.
func nextBinomial(b *ir.Builder, previous, n *ir.Value, k int) *ir.Value {
	const inverseOfThree = -0x5555555555555555
	factor := b.BinaryInt(ir.OpAdd, n, int64(1-k))
	switch k {
	case 1:
		return n
	case 2:
		return b.Binary(ir.OpMul, b.BinaryInt(ir.OpLShr, n, 1), b.BinaryInt(ir.OpOr, factor, 1))
	case 3:
		return b.BinaryInt(ir.OpMul, b.Binary(ir.OpMul, previous, factor), inverseOfThree)
	}
	return b.BinaryInt(ir.OpLShr, b.Binary(ir.OpMul, previous, factor), 2)
}

// sample inserts what v is in an iteration, as if the loop ran that long and nothing were poison.
func (c *closedForm) sample(v *ir.Value, iteration int) (x *ir.Value) {
	if c.isInvariant(v) {
		iteration = 0
	}
	key := sample{v, iteration}
	if x = c.samples[key]; x != nil {
		return x
	}
	switch {
	case c.isInvariant(v): // what cancels out in the differences must be the same each time
		x = c.at.Emit(ir.OpFreeze, v.Type, v)
	case v.Op == ir.OpPhi && iteration == 0:
		x = c.sample(v.Arg(c.entry), 0)
	case v.Op == ir.OpPhi:
		x = c.sample(v.Arg(c.back), iteration-1)
	case v.Op == ir.OpAdd, v.Op == ir.OpSub, v.Op == ir.OpMul, v.Op == ir.OpShl, v.Op == ir.OpTrunc:
		x = flagged(cloneWith(&c.at, v, func(x *ir.Value) *ir.Value { return c.sample(x, iteration) }), 0)
	default:
		p, _ := c.progressionOf(v)
		x = c.at.Binary(ir.OpAdd, c.frozen(p.start), c.at.BinaryInt(ir.OpMul, c.frozen(p.step), int64(iteration)))
	}
	c.samples[key] = x
	return x
}

func (c *closedForm) frozen(s sum) *ir.Value {
	for i, t := range s.terms {
		if t.value != nil {
			s.terms[i].value = c.sample(t.value, 0)
		}
	}
	return s.emit(&c.at)
}
