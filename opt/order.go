package opt

import "github.com/irwasm/irwasm/ir"

// orderDepth is the most steps from one word to another: enough for i - 1 < i < n <= length.
const orderDepth = 3

// chained returns the outcomes that comparing x with y can have, by the chains of facts
// and definitions that lead from x to y. Each step of a chain keeps to one direction.
func (k *facts) chained(x, y *ir.Value, signed, allowed ir.Pred, depth int) ir.Pred {
	possible := anyOutcome
	follow := func(p ir.Pred, z *ir.Value) {
		if p&ir.PredSigned != signed && p != ir.EQ || z.IsConstant() {
			return
		}
		if p &= anyOutcome; p&^allowed != 0 {
			return
		}
		rest := ir.EQ
		if z != y {
			if depth == 1 {
				return
			}
			rest = k.chained(z, y, signed, allowed, depth-1)
		}
		if rest&^allowed == 0 {
			possible &= allowed&^ir.EQ | p&rest&ir.EQ
		}
	}
	for f := range k.about(x) {
		follow(f.pred, f.y)
	}
	switch x.Op {
	case ir.OpURem:
		follow(ir.ULT, x.Arg(1))
		follow(ir.ULE, x.Arg(0))
	case ir.OpLShr, ir.OpUDiv:
		follow(ir.ULE, x.Arg(0))
	case ir.OpAnd:
		follow(ir.ULE, x.Arg(0))
		follow(ir.ULE, x.Arg(1))
	case ir.OpUMin, ir.OpUMax, ir.OpSMin, ir.OpSMax:
		follow(minMaxPred(x.Op)|ir.EQ, x.Arg(0))
		follow(minMaxPred(x.Op)|ir.EQ, x.Arg(1))
	case ir.OpPhi:
		if x.NumArgs() == 2 {
			follow(k.fromStart(x))
			possible &= k.onEachEdge(x, y, signed)
		}
	case ir.OpSub:
		if x.Has(ir.FlagNUW) {
			follow(ir.ULE, x.Arg(0))
		}
	case ir.OpAdd:
		if a, c := withConst(x, ir.OpAdd); a != nil {
			follow(k.direction(x, signed)|signed, a)
			if signed == 0 && allowed == ir.ULE {
				if further := k.checkedBeyond(a, c); further != nil {
					follow(ir.ULT, further)
				}
			}
			// One more than what is less is not greater.
			if c == 1 && allowed == ir.ULE && depth > 1 && k.chained(a, y, signed, allowed, depth-1) == ir.ULT {
				possible &= ir.ULE
			}
		}
	}
	return possible
}

// fromStart returns how a counter compares with the value that it starts from.
func (k *facts) fromStart(phi *ir.Value) (ir.Pred, *ir.Value) {
	for back := range 2 {
		next, start := phi.Arg(back), phi.Arg(1-back)
		if a, _ := withConst(next, ir.OpAdd); a != phi || !k.isAbove(start, phi.Block) {
			continue
		}
		switch step := next.Arg(1).Int(); {
		case next.Has(ir.FlagNUW):
			return ir.UGE, start
		case step < 0 && min(k.boundsOnEdge(phi, 0, 0).umin, k.boundsOnEdge(phi, 1, 0).umin) >= uint64(-step):
			return ir.ULE, start
		case next.Has(ir.FlagNSW):
			return outcomesOf(step, step, 0, 0) | ir.EQ | ir.PredSigned, start
		}
	}
	return anyOutcome, phi
}

// onEachEdge returns how a phi can compare with y, by the branches that bring its operands.
func (k *facts) onEachEdge(phi, y *ir.Value, signed ir.Pred) (possible ir.Pred) {
	if !k.isAbove(y, phi.Block) {
		return anyOutcome
	}
	for i, x := range phi.Args() {
		here := anyOutcome
		for cond, holds := range conditionsAbove(phi.Block.Preds[i]) {
			switch {
			case cond.Op != ir.OpICmp:
			case cond.Arg(0) == x && cond.Arg(1) == y:
				here &= outcomesGiven(predicateIf(cond, holds), ir.ULT|signed)
			case cond.Arg(0) == y && cond.Arg(1) == x:
				here &= outcomesGiven(predicateIf(cond, holds).Swapped(), ir.ULT|signed)
			}
		}
		if possible |= here; possible == anyOutcome {
			break
		}
	}
	return possible
}

// isAbove reports whether x is defined before b, and so stays the same in a loop that b heads.
func (k *facts) isAbove(x *ir.Value, b *ir.Block) bool {
	return x.Block == nil || x.Block != b && k.dom.Dominates(x.Block, b)
}

// checkedBeyond returns a sum of x and more than c that has not wrapped and that something is known of, or nil.
func (k *facts) checkedBeyond(x *ir.Value, c uint64) *ir.Value {
	budget := nearby
	for u := range x.Uses() {
		v := u.User()
		if _, d := withConst(v, ir.OpAdd); d > c && v.Has(ir.FlagNUW) && k.newest.get(v) != 0 {
			return v
		}
		if budget--; budget == 0 {
			break
		}
	}
	return nil
}

// direction returns how a word plus a constant can compare with the word.
func (k *facts) direction(sum *ir.Value, signed ir.Pred) ir.Pred {
	t, x, c := sum.Type, sum.Arg(0), sum.Arg(1)
	switch {
	case c.IsZero():
	case signed != 0:
		if sum.Has(ir.FlagNSW) || k.cannotWrap(ir.OpAdd, ir.FlagNSW, x, c) {
			return outcomesOf(c.Int(), c.Int(), 0, 0)
		}
	case sum.Has(ir.FlagNUW), k.bounds(x).umax <= t.Mask()-c.Imm:
		return ir.UGT
	case k.bounds(x).umin > t.Mask()-c.Imm:
		return ir.ULT
	}
	return anyOutcome
}

// ordered returns the outcomes that comparing two integers by p can have, by the chains between them.
func (k *facts) ordered(p ir.Pred, x, y *ir.Value) ir.Pred {
	possible, signed := anyOutcome, p&ir.PredSigned
	for _, allowed := range [...]ir.Pred{ir.ULE, ir.UGE} {
		possible &= k.chained(x, y, signed, allowed, orderDepth)
		possible &= k.chained(y, x, signed, allowed, orderDepth).Swapped()
	}
	return possible
}
