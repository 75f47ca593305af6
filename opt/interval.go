package opt

import (
	"math"

	"github.com/irwasm/irwasm/ir"
)

// An interval bounds a word both as an unsigned and as a signed number, inclusively.
type interval struct {
	umin, umax uint64
	smin, smax int64
}

func intervalOfBits(t *ir.Type, k known) interval {
	open := signBit(t) &^ (k.zero | k.one)
	limit := int64(math.MaxInt64) >> (63 - t.Bits + k.sign)
	return interval{
		umin: k.one, umax: k.max(t),
		smin: max(t.Signed(k.one|open), -limit-1), smax: min(t.Signed(k.max(t)&^open), limit),
	}
}

// reconcile lets each reading of the bounds tighten the other.
func (r interval) reconcile(t *ir.Type) interval {
	if r.smin >= 0 || r.smax < 0 {
		r.umin, r.umax = max(r.umin, uint64(r.smin)&t.Mask()), min(r.umax, uint64(r.smax)&t.Mask())
	}
	if (r.umin^r.umax)&signBit(t) == 0 {
		r.smin, r.smax = max(r.smin, t.Signed(r.umin)), min(r.smax, t.Signed(r.umax))
	}
	return r
}

// joined returns the least interval that holds both.
func (r interval) joined(other interval) interval {
	return interval{min(r.umin, other.umin), max(r.umax, other.umax), min(r.smin, other.smin), max(r.smax, other.smax)}
}

func (r interval) within(other interval) interval {
	return interval{max(r.umin, other.umin), min(r.umax, other.umax), max(r.smin, other.smin), min(r.smax, other.smax)}
}

// given narrows r, the bounds of x, by knowing that x p y holds for some y in other.
func (r interval) given(t *ir.Type, p ir.Pred, other interval) interval {
	switch {
	case p == ir.NE && other.umin == other.umax:
		r.umin, r.umax = excluding(r.umin, r.umax, other.umin)
		r.smin, r.smax = excluding(r.smin, r.smax, other.smin)
	case p.IsSigned():
		r.smin, r.smax = bounded(r.smin, r.smax, p, other.smin, other.smax)
	default:
		r.umin, r.umax = bounded(r.umin, r.umax, p, other.umin, other.umax)
	}
	return r.reconcile(t)
}

func excluding[T int64 | uint64](lo, hi, x T) (T, T) {
	switch {
	case lo < hi && lo == x:
		lo++
	case lo < hi && hi == x:
		hi--
	}
	return lo, hi
}

func bounded[T int64 | uint64](lo, hi T, p ir.Pred, otherLo, otherHi T) (T, T) {
	if p&ir.PredGreater == 0 && otherHi >= lo {
		if hi = min(hi, otherHi); p&ir.PredEqual == 0 {
			lo, hi = excluding(lo, hi, otherHi)
		}
	}
	if p&ir.PredLess == 0 && otherLo <= hi {
		if lo = max(lo, otherLo); p&ir.PredEqual == 0 {
			lo, hi = excluding(lo, hi, otherLo)
		}
	}
	return lo, hi
}

// outcomes returns what comparing a number in r with one in other can give.
func (r interval) outcomes(other interval, signed bool) ir.Pred {
	u, s := outcomesOf(r.umin, r.umax, other.umin, other.umax), outcomesOf(r.smin, r.smax, other.smin, other.smax)
	if signed {
		return s & (u | ir.NE)
	}
	return u & (s | ir.NE)
}

func outcomesOf[T int64 | uint64](xlo, xhi, ylo, yhi T) (possible ir.Pred) {
	if xlo < yhi {
		possible |= ir.PredLess
	}
	if xhi > ylo {
		possible |= ir.PredGreater
	}
	if xlo <= yhi && ylo <= xhi {
		possible |= ir.PredEqual
	}
	return possible
}

const anyOutcome = ir.EQ | ir.NE

// outcomesGiven returns what a comparison by p can give when the same operands satisfy fact.
func outcomesGiven(fact, p ir.Pred) ir.Pred {
	if fact.IsEquality() || fact.IsSigned() == p.IsSigned() {
		return fact & anyOutcome
	}
	return fact&ir.EQ | ir.NE
}

// decide returns the result of p if it is the same for all the possible outcomes.
func decide(p, possible ir.Pred) (result, ok bool) {
	return possible&p != 0, possible&p == 0 || possible&^p == 0
}

// An arc is the words from first to last, wrapping around: what a comparison
// of x plus a constant with a constant accepts of x. It is neither empty nor full.
type arc struct{ first, last uint64 }

func arcOf(t *ir.Type, p ir.Pred, c uint64) (a arc, ok bool) {
	var least uint64
	if p.IsSigned() {
		least = signBit(t)
	}
	greatest := (least - 1) & t.Mask()
	switch p &^ ir.PredSigned {
	case ir.EQ:
		a, ok = arc{c, c}, true
	case ir.NE:
		a, ok = arc{c + 1, c - 1}, true
	case ir.ULT:
		a, ok = arc{least, c - 1}, c != least
	case ir.ULE:
		a, ok = arc{least, c}, c != greatest
	case ir.UGT:
		a, ok = arc{c + 1, greatest}, c != greatest
	case ir.UGE:
		a, ok = arc{c, greatest}, c != least
	}
	return a.plus(t, 0), ok
}

func (a arc) plus(t *ir.Type, n uint64) arc {
	return arc{(a.first + n) & t.Mask(), (a.last + n) & t.Mask()}
}

func (a arc) complement(t *ir.Type) arc { return arc{a.last + 1, a.first - 1}.plus(t, 0) }

// intersect returns the words in both arcs. It reports !ok if they are two
// separate pieces, and empty if there are none.
func (a arc) intersect(t *ir.Type, b arc) (both arc, empty, ok bool) {
	origin := a.first
	a, b = a.plus(t, -origin), b.plus(t, -origin)
	switch {
	case b.first <= b.last:
		both, empty = arc{b.first, min(a.last, b.last)}, b.first > a.last
	case b.first > a.last:
		both = arc{0, min(a.last, b.last)}
	default:
		return arc{}, false, false
	}
	return both.plus(t, origin), empty, true
}
