package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A sum is a constant plus multiples of values, wrapping at the width of an integer type. A pointer counts as
// its address and a wider value as its low bits. Equal sums compare equal.
type sum struct {
	t        *ir.Type
	terms    [mostTerms]term // sorted by ID; the rest are zero
	constant int64
}

type term struct {
	value  *ir.Value
	factor int64
	signed bool // a narrower value is extended with its sign
}

const (
	mostTerms        = 6
	progressionDepth = 8 // of the arithmetic between a value and its terms
)

func (s *sum) addConstant(n int64) { s.constant = s.t.Signed(uint64(s.constant + n)) }

// addTerm reports whether there was room.
func (s *sum) addTerm(t term) bool {
	i := slices.IndexFunc(s.terms[:], func(x term) bool {
		return x.value == nil || x.value.ID > t.value.ID || x.value == t.value && x.signed == t.signed
	})
	if i < 0 || s.terms[i].value != t.value {
		if s.terms[mostTerms-1].value != nil {
			return false
		}
		copy(s.terms[i+1:], s.terms[i:])
		s.terms[i] = term{value: t.value, signed: t.signed}
	}
	if s.terms[i].factor = s.t.Signed(uint64(s.terms[i].factor + t.factor)); s.terms[i].factor == 0 {
		copy(s.terms[i:], s.terms[i+1:])
		s.terms[mostTerms-1] = term{}
	}
	return true
}

// add adds a multiple of another sum, and reports whether there was room.
func (s *sum) add(other *sum, factor int64) bool {
	s.addConstant(other.constant * factor)
	for _, t := range other.terms {
		if t.value != nil && !s.addTerm(term{t.value, t.factor * factor, t.signed}) {
			return false
		}
	}
	return true
}

func (s *sum) isConstant() bool { return s.terms[0].value == nil }

// minus returns s - other, if that is a constant.
func (s *sum) minus(other *sum) (difference int64, ok bool) {
	return s.t.Signed(uint64(s.constant - other.constant)), s.t == other.t && s.terms == other.terms
}

// isMultipleOf takes a power of two.
func (s *sum) isMultipleOf(n int64) bool {
	for _, t := range s.terms {
		if t.factor%n == 0 {
			continue
		}
		if rounded, mask := withConst(t.value, ir.OpAnd); rounded == nil || t.factor*int64(mask)%n != 0 {
			return false
		}
	}
	return s.constant%n == 0
}

func (s *sum) emit(b *ir.Builder) *ir.Value {
	if s.isConstant() {
		return b.Func.Int(s.t, s.constant)
	}
	total := b.Func.Zero(s.t)
	for _, op := range [...]ir.Op{ir.OpAdd, ir.OpSub} {
		for _, t := range s.terms {
			if t.value != nil && (t.factor < 0) == (op == ir.OpSub) {
				x := b.Resize(extension(t.signed), asNumber(b, t.value), s.t)
				total = b.Binary(op, total, b.BinaryInt(ir.OpMul, x, max(t.factor, -t.factor)))
			}
		}
	}
	return b.BinaryInt(ir.OpAdd, total, s.constant)
}

func extension(signed bool) ir.Op {
	if signed {
		return ir.OpSExt
	}
	return ir.OpZExt
}

// asNumber inserts the address of a pointer, and leaves an integer.
func asNumber(b *ir.Builder, x *ir.Value) *ir.Value {
	return b.Cast(ir.OpPtrToInt, x, ir.Int(x.Type.Bits))
}

// advance inserts x, an integer or a pointer, plus an integer as wide.
func advance(b *ir.Builder, x, by *ir.Value) *ir.Value {
	if x.Type == ir.Ptr {
		return b.PtrAdd(x, by, 0)
	}
	return b.Binary(ir.OpAdd, x, by)
}

// A counter is a phi of a loop's header to which each iteration adds the same, or from which it takes it.
type counter struct{ phi, start, next, by *ir.Value }

// counterOf returns the counter that v is, or is the next value of.
func (s simpleLoop) counterOf(v *ir.Value) (c counter, ok bool) {
	if c.phi = v; v.Op == ir.OpAdd || v.Op == ir.OpSub || v.Op == ir.OpPtrAdd {
		if c.phi = v.Arg(0); s.isInvariant(c.phi) {
			c.phi = v.Arg(1)
		}
	}
	if c.phi.Op != ir.OpPhi || s.isInvariant(c.phi) || c.phi.Block != s.Header || !v.Type.IsWord() {
		return counter{}, false
	}
	c.start, c.next = c.phi.Arg(s.entry), c.phi.Arg(s.back)
	switch op := c.next.Op; {
	case op == ir.OpAdd:
		c.by = otherOperand(c.next, c.phi)
	case (op == ir.OpSub || op == ir.OpPtrAdd) && c.next.Arg(0) == c.phi:
		c.by = c.next.Arg(1)
	}
	if c.by == nil || !s.isInvariant(c.by) || v != c.phi && v != c.next {
		return counter{}, false
	}
	return c, true
}

// stride returns what an iteration adds, or 0 if that is no constant.
func (c counter) stride() int64 {
	if c.phi == nil || !c.by.IsWordConst() || c.next.Op == ir.OpSub {
		return 0
	}
	return c.by.Int()
}

// definedStep is for multiplying by what may be zero: a step that is poison has then not been taken.
func (c counter) definedStep(b *ir.Builder) *ir.Value {
	if c.by.IsWordConst() {
		return c.by
	}
	return b.Emit(ir.OpFreeze, c.by.Type, c.by)
}

// after inserts the value of the phi once n iterations are over.
func (c counter) after(b *ir.Builder, n *ir.Value) *ir.Value {
	by := c.definedStep(b)
	moved := b.Binary(ir.OpMul, b.Resize(ir.OpZExt, n, by.Type), by)
	if c.next.Op == ir.OpSub {
		return b.Binary(ir.OpSub, c.start, moved)
	}
	return advance(b, c.start, moved)
}

// A progression is a word that is start + i*step in iteration i of a loop, unless it is poison there.
type progression struct {
	start, step sum
	base        *ir.Value // of an address: the pointer from before the loop that it is an offset from
}

// length returns how far it moves in either direction, or 0.
func (p *progression) length() int64 { return magnitude(p.stride()) }

func magnitude(n int64) int64 { return max(n, -n) }

// stride returns the step, or 0 if that is no constant.
func (p *progression) stride() int64 {
	if !p.step.isConstant() {
		return 0
	}
	return p.step.constant
}

func (p *progression) standsStill() bool { return p.step.isConstant() && p.step.constant == 0 }

// distanceFrom returns how far p is ahead of another address, if that is the same constant in each iteration.
func (p *progression) distanceFrom(other *progression) (distance int64, ok bool) {
	distance, ok = p.start.minus(&other.start)
	return distance, ok && p.base == other.base && p.step == other.step
}

// offsetFromBase returns how far an address starts from its base, and reports whether a sum has room for that.
func (p *progression) offsetFromBase() (offset sum, ok bool) {
	offset = p.start
	ok = offset.addTerm(term{value: p.base, factor: -1})
	return offset, ok
}

// progressionOf describes a value in the loop. With no loop, it takes apart a value as a sum.
func (s simpleLoop) progressionOf(v *ir.Value) (p progression, ok bool) {
	if !v.Type.IsWord() {
		return p, false
	}
	p.start.t, p.step.t = ir.Int(v.Type.Bits), ir.Int(v.Type.Bits)
	w := summer{simpleLoop: s, progression: &p}
	return p, w.add(&p.start, term{value: v, factor: 1}, progressionDepth, v.Type == ir.Ptr)
}

type summer struct {
	simpleLoop
	*progression
}

// add adds a term to the start or the step. The term leads to the base, if isAddress.
func (w summer) add(to *sum, t term, depth int, isAddress bool) bool {
	v, narrow := t.value, t.value.Type.Bits < to.t.Bits
	t.signed = t.signed && narrow
	operand := func(x *ir.Value, factor int64) bool {
		return w.add(to, term{x, t.factor * factor, t.signed}, depth-1, isAddress && x.Type == ir.Ptr)
	}
	c, counts := counter{}, false
	if v.Op == ir.OpPhi && !w.isInvariant(v) {
		c, counts = w.counterOf(v)
	}
	switch {
	case v.IsWordConst() && !isAddress:
		to.addConstant(t.factor * t.number(v))
		return true
	case counts && (!narrow || t.extendsThrough(c.next)):
		by := term{c.by, t.factor, t.signed}
		if c.next.Op == ir.OpSub {
			by.factor = -by.factor
		}
		return operand(c.start, 1) && w.add(&w.step, by, depth-1, false)
	case depth <= 0 || narrow && !t.extendsThrough(v):
	case v.Op == ir.OpAdd, v.Op == ir.OpPtrAdd, v.Op == ir.OpOr && v.Has(ir.FlagDisjoint):
		return operand(v.Arg(0), 1) && operand(v.Arg(1), 1)
	case v.Op == ir.OpSub:
		return operand(v.Arg(0), 1) && operand(v.Arg(1), -1)
	case v.Op == ir.OpMul && v.Arg(1).IsWordConst():
		return operand(v.Arg(0), t.number(v.Arg(1)))
	case v.Op == ir.OpShl && v.Arg(1).IsWordConst():
		return operand(v.Arg(0), 1<<v.Arg(1).Imm)
	case v.Op == ir.OpMul && !w.isInvariant(v) && !narrow:
		return w.addProduct(t, depth-1)
	case asNot(v) != nil:
		to.addConstant(-t.factor)
		return operand(v.Arg(0), -1)
	case v.Op == ir.OpPtrToInt, v.Op == ir.OpTrunc && v.Arg(0).Type.IsWord():
		return operand(v.Arg(0), 1)
	case isExtension(v):
		x := v.Arg(0)
		if c, counts := w.counterOf(x); counts {
			x = c.next
		}
		t.signed = v.Op == ir.OpSExt || v.Has(ir.FlagNonNeg) && x.Flags&noWrap == ir.FlagNSW
		return operand(v.Arg(0), 1)
	}
	if v.Op == ir.OpGlobal && !narrow {
		to.addConstant(t.factor * int64(v.Imm))
		t.value = w.f.Address(v.Global(), 0)
	}
	if isAddress {
		w.base = t.value
	}
	return w.isInvariant(v) && to.addTerm(t)
}

// number returns a constant operand of the term's value, extended like it.
func (t term) number(c *ir.Value) int64 {
	if t.signed {
		return c.Int()
	}
	return int64(c.Imm)
}

// extendsThrough reports whether extending the result of v as the term does is the same as extending its operands.
func (t term) extendsThrough(v *ir.Value) bool {
	switch v.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl:
		return t.signed && v.Has(ir.FlagNSW) || !t.signed && v.Has(ir.FlagNUW)
	case ir.OpSExt:
		return t.signed
	}
	return v.Op == ir.OpZExt || v.Op == ir.OpOr
}

// addProduct adds an invariant times a progression of constants, as in a walk down a column.
func (w summer) addProduct(t term, depth int) bool {
	invariant, varying := t.value.Arg(0), t.value.Arg(1)
	if !w.isInvariant(invariant) {
		invariant, varying = varying, invariant
	}
	p := progression{start: sum{t: w.start.t}, step: sum{t: w.start.t}}
	inner := summer{w.simpleLoop, &p}
	return w.isInvariant(invariant) && inner.add(&p.start, term{varying, 1, false}, depth, false) &&
		p.start.isConstant() && p.step.isConstant() &&
		w.start.addTerm(term{invariant, t.factor * p.start.constant, false}) &&
		w.step.addTerm(term{invariant, t.factor * p.step.constant, false})
}

// first inserts what a progression is in the first iteration. If v is poison there, it may give any value.
func (s simpleLoop) first(b *ir.Builder, v *ir.Value) *ir.Value {
	return s.recompute(b, v, func(phi *ir.Value) *ir.Value { return phi.Arg(s.entry) })
}

// recompute inserts what a progression is for other values of the counters.
func (s simpleLoop) recompute(b *ir.Builder, v *ir.Value, counter func(phi *ir.Value) *ir.Value) *ir.Value {
	switch {
	case s.isInvariant(v):
		return v
	case v.Op == ir.OpPhi:
		return counter(v)
	}
	copied := cloneWith(b, v, func(x *ir.Value) *ir.Value { return s.recompute(b, x, counter) })
	return flagged(copied, 0)
}
