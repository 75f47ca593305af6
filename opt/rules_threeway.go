package opt

import (
	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A threeWay reads an expression as a function of how x compares with y, as C++'s <=> and
// the comparators of qsort compute it.
type threeWay struct {
	x, y            *ir.Value
	ordered, signed bool // some test tells less from greater, and how
}

var threeOutcomes = [...]ir.Pred{ir.PredLess, ir.PredEqual, ir.PredGreater}

// threeWayDepth reaches the comparisons of a choice within a choice that has been extended.
const threeWayDepth = 4

// compareThreeWay makes one comparison of a test of a three-way result.
//
//	(a < b ? -1 : a > b) <= 0   =>   a <= b
func (s *simplifier) compareThreeWay(p ir.Pred, v *ir.Value, c uint64) *ir.Value {
	if v.Op != ir.OpSelect && v.Op != ir.OpSub && v.Op != ir.OpSCmp && v.Op != ir.OpUCmp && !isExtension(v) {
		return nil
	}
	var w threeWay
	var accepted ir.Pred
	for _, outcome := range threeOutcomes {
		result, ok := w.evaluate(v, outcome, threeWayDepth)
		if !ok {
			return nil
		}
		if p&arith.Compare(v.Type, p, result, c) != 0 {
			accepted |= outcome
		}
	}
	if result, ok := decide(accepted, anyOutcome); ok {
		return s.f.Bool(result)
	}
	if w.signed && !accepted.IsEquality() {
		accepted |= ir.PredSigned
	}
	return s.b.ICmp(accepted, w.x, w.y)
}

// evaluate returns the value of v for one outcome.
func (w *threeWay) evaluate(v *ir.Value, outcome ir.Pred, depth int) (result uint64, ok bool) {
	if depth == 0 || !v.Type.IsWord() {
		return 0, false
	}
	operand := func(i int) (uint64, bool) { return w.evaluate(v.Arg(i), outcome, depth-1) }
	switch v.Op {
	case ir.OpConst:
		return v.Imm, true
	case ir.OpICmp:
		if outcome, ok = w.outcomeFor(v, outcome, v.Pred); v.Pred&outcome != 0 {
			result = 1
		}
	case ir.OpSCmp, ir.OpUCmp:
		order := ir.ULT
		if v.Op == ir.OpSCmp {
			order = ir.SLT
		}
		if outcome, ok = w.outcomeFor(v, outcome, order); outcome == ir.PredLess {
			result = v.Type.Mask()
		} else if outcome == ir.PredGreater {
			result = 1
		}
	case ir.OpZExt:
		return operand(0)
	case ir.OpSExt:
		result, ok = operand(0)
		result = uint64(v.Arg(0).Type.Signed(result))
	case ir.OpSelect:
		if result, ok = operand(0); ok {
			return operand(2 - int(result))
		}
	case ir.OpSub:
		var subtrahend uint64
		if result, ok = operand(0); ok {
			subtrahend, ok = operand(1)
		}
		result -= subtrahend
	}
	return result & v.Type.Mask(), ok
}

// outcomeFor returns the outcome for the operands of a comparison by p, if those are x and y.
func (w *threeWay) outcomeFor(comparison *ir.Value, outcome, p ir.Pred) (_ ir.Pred, ok bool) {
	x, y := comparison.Arg(0), comparison.Arg(1)
	if w.x == nil {
		w.x, w.y = x, y
	}
	if !p.IsEquality() {
		if w.ordered && w.signed != p.IsSigned() {
			return 0, false
		}
		w.ordered, w.signed = true, p.IsSigned()
	}
	if x == w.x && y == w.y {
		return outcome, true
	}
	return outcome.Swapped(), x == w.y && y == w.x
}
