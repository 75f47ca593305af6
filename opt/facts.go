package opt

import (
	"iter"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// facts holds what the branches and assumptions above a point say about words.
// The blocks must be entered in dominator order.
type facts struct {
	f      *ir.Function
	dom    *ir.DomTree
	bits   bitAnalysis
	stack  []fact
	newest table[int32] // for each value, 1 + the index of its latest fact
}

// A fact is that x pred y holds from some point of a block on, and in all that it dominates.
type fact struct {
	x, y  *ir.Value
	block *ir.Block
	older int32
	pred  ir.Pred
}

const (
	factsConsulted = 6 // for one value; older ones rarely decide anything
	conditionDepth = 4 // of and, or and not in a branch condition
	intervalDepth  = 2 // of arithmetic between a fact and a question
)

func (k *facts) reset(f *ir.Function, dom *ir.DomTree) {
	k.f, k.dom, k.stack = f, dom, k.stack[:0]
	k.bits.reset(f)
	k.newest.reset(f)
}

// enter drops the facts that do not reach b, and adds those of the edge into it.
func (k *facts) enter(b *ir.Block) {
	for len(k.stack) > 0 && !k.dom.Dominates(k.stack[len(k.stack)-1].block, b) {
		k.dropNewest()
	}
	if len(b.Preds) == 1 {
		k.learnEdge(b.Preds[0], b)
	}
}

func (k *facts) dropNewest() {
	old := &k.stack[len(k.stack)-1]
	k.newest.set(old.x, old.older)
	k.stack = k.stack[:len(k.stack)-1]
}

// longestScannedSwitch keeps looking for the case of an edge from being quadratic.
const longestScannedSwitch = 64

func (k *facts) learnEdge(from ir.Edge, b *ir.Block) {
	switch branch := from.Block.Last(); branch.Op {
	case ir.OpCondBr:
		k.learn(branch.Arg(0), from.Index == 0, b, conditionDepth)
	case ir.OpSwitch:
		if from.Index == 0 || len(branch.Cases()) > longestScannedSwitch {
			return
		}
		x, least, greatest := branch.Arg(0), ^uint64(0), uint64(0)
		for _, c := range branch.Cases() {
			if c.Succ == from.Index {
				least, greatest = min(least, c.Value), c.Value
			}
		}
		if least == greatest {
			k.add(x, ir.EQ, k.f.Const(x.Type, least), b)
		} else {
			k.add(x, ir.UGE, k.f.Const(x.Type, least), b)
			k.add(x, ir.ULE, k.f.Const(x.Type, greatest), b)
		}
	}
}

func (k *facts) learn(cond *ir.Value, holds bool, b *ir.Block, depth int) {
	k.add(cond, ir.EQ, k.f.Bool(holds), b)
	if depth == 0 {
		return
	}
	if op, x, y := asLogic(cond); op == ir.OpAnd && holds || op == ir.OpOr && !holds {
		k.learn(x, holds, b, depth-1)
		k.learn(y, holds, b, depth-1)
	} else if x := asNot(cond); x != nil {
		k.learn(x, !holds, b, depth-1)
	} else if cond.Op == ir.OpICmp && cond.Arg(0).Type.IsWord() {
		p := predicateIf(cond, holds)
		k.add(cond.Arg(0), p, cond.Arg(1), b)
		k.add(cond.Arg(1), p.Swapped(), cond.Arg(0), b)
	}
}

func (k *facts) add(x *ir.Value, p ir.Pred, y *ir.Value, b *ir.Block) {
	if !x.IsConstant() && !y.IsUndefined() {
		k.stack = slicex.Extended(k.stack)
		f := &k.stack[len(k.stack)-1]
		f.x, f.y, f.block, f.older, f.pred = x, y, b, k.newest.get(x), p
		k.newest.set(x, int32(len(k.stack)))
	}
}

// about iterates over the latest facts on x.
func (k *facts) about(x *ir.Value) iter.Seq[*fact] {
	return func(yield func(*fact) bool) {
		for i, n := k.newest.get(x), 0; i != 0 && n < factsConsulted; i, n = k.stack[i-1].older, n+1 {
			if !yield(&k.stack[i-1]) {
				return
			}
		}
	}
}

// constant returns the number that x is known to equal, or nil. Of pointers only
// null counts: equal addresses may still belong to different objects.
func (k *facts) constant(x *ir.Value) *ir.Value {
	if i := k.newest.get(x); i != 0 {
		if f := &k.stack[i-1]; f.pred == ir.EQ && f.y.Op == ir.OpConst && (x.Type != ir.Ptr || f.y.Imm == 0) {
			return f.y
		}
	}
	return nil
}

// substitute returns what can stand for x here: its constant, or the arm that a select takes. Otherwise it is nil.
func (k *facts) substitute(x *ir.Value) *ir.Value {
	if x.Op == ir.OpSelect {
		if cond := k.constant(x.Arg(0)); cond != nil {
			return x.Arg(2 - int(cond.Imm))
		}
	}
	return k.constant(x)
}

// bounds returns the interval of a word.
func (k *facts) bounds(x *ir.Value) interval { return k.boundsWithin(x, intervalDepth) }

func (k *facts) boundsWithin(x *ir.Value, depth int) interval {
	t := x.Type
	r := intervalOfBits(t, k.bits.of(x))
	if x.Op == ir.OpConst {
		return r
	}
	if depth > 0 {
		r = k.boundsByOperands(x, r, depth-1)
	}
	for f := range k.about(x) {
		r = r.given(t, f.pred, intervalOfBits(t, k.bits.of(f.y)))
	}
	return r
}

func (k *facts) boundsByOperands(x *ir.Value, r interval, depth int) interval {
	t := x.Type
	within := func(p ir.Pred, operand int) { r = r.given(t, p, k.boundsWithin(x.Arg(operand), depth)) }
	switch x.Op {
	case ir.OpURem:
		within(ir.ULT, 1)
	case ir.OpSRem:
		if d := x.Arg(1); d.IsWordConst() && d.Int() > 0 {
			r.smin, r.smax = max(r.smin, 1-d.Int()), min(r.smax, d.Int()-1)
		}
	case ir.OpAnd, ir.OpLShr, ir.OpUDiv:
		within(ir.ULE, 0)
	case ir.OpUMin, ir.OpUMax, ir.OpSMin, ir.OpSMax:
		within(minMaxPred(x.Op)|ir.EQ, 0)
		within(minMaxPred(x.Op)|ir.EQ, 1)
	case ir.OpZExt:
		inner := k.boundsWithin(x.Arg(0), depth)
		r.umin, r.umax = max(r.umin, inner.umin), min(r.umax, inner.umax)
	case ir.OpAdd:
		if c := x.Arg(1); c.IsWordConst() {
			inner := k.boundsWithin(x.Arg(0), depth)
			if sum := (arc{inner.umin, inner.umax}).plus(t, c.Imm); sum.first <= sum.last {
				r.umin, r.umax = max(r.umin, sum.first), min(r.umax, sum.last)
			}
			if lo, hi := t.Signed(uint64(inner.smin)+c.Imm), t.Signed(uint64(inner.smax)+c.Imm); lo <= hi {
				r.smin, r.smax = max(r.smin, lo), min(r.smax, hi)
			} else if x.Has(ir.FlagNSW) && c.Int() > 0 {
				r.smin = max(r.smin, lo)
			}
		}
	case ir.OpPhi:
		if x.NumArgs() == 2 {
			r = r.within(k.boundsOnEdge(x, 0, depth).joined(k.boundsOnEdge(x, 1, depth)))
			r.umin = max(r.umin, risesFrom(x))
		}
	case ir.OpLoad, ir.OpParam, ir.OpCall:
		if stated := k.f.RangeOf(x); stated.Lo < stated.Hi {
			r.umin, r.umax = max(r.umin, stated.Lo), min(r.umax, stated.Hi-1)
		}
	}
	return r.reconcile(t)
}

// boundsOnEdge returns the interval of operand i of a phi, given the branches that lead to it.
func (k *facts) boundsOnEdge(phi *ir.Value, i, depth int) interval {
	t, x := phi.Type, phi.Arg(i)
	r := intervalOfBits(t, k.bits.of(x))
	r.umin = max(r.umin, risesFrom(x))
	if depth > 0 && x.Op == ir.OpPhi && x.NumArgs() == 2 {
		r = r.within(k.boundsOnEdge(x, 0, 0).joined(k.boundsOnEdge(x, 1, 0)))
	}
	for cond, holds := range conditionsAbove(phi.Block.Preds[i]) {
		if cond.Op == ir.OpICmp && cond.Arg(0) == x {
			r = r.given(t, predicateIf(cond, holds), intervalOfBits(t, k.bits.of(cond.Arg(1))))
		}
	}
	return r
}

// risingCounter returns the constant that x counts up from without wrapping, and its next value, or nil.
func risingCounter(x *ir.Value) (start, next *ir.Value) {
	for i := 0; i < 2 && x.Op == ir.OpPhi && x.NumArgs() == 2; i++ {
		start, next = x.Arg(i), x.Arg(1-i)
		if start.IsWordConst() && next.Op == ir.OpAdd && next.Arg(0) == x &&
			(next.Has(ir.FlagNUW) || next.Has(ir.FlagNSW) && start.Int() >= 0 && next.Arg(1).IsInt(1)) {
			return start, next
		}
	}
	return nil, nil
}

// risesFrom returns the least that x can be as such a counter, or 0.
func risesFrom(x *ir.Value) uint64 {
	if start, _ := risingCounter(x); start != nil {
		return start.Imm
	}
	return 0
}

func (k *facts) nonNegative(x *ir.Value) bool { return x.Type.IsWord() && k.bounds(x).smin >= 0 }

// possible returns the outcomes that comparing two words by p can have.
func (k *facts) possible(p ir.Pred, x, y *ir.Value) ir.Pred {
	if x == y {
		return ir.EQ
	}
	possible := k.bounds(x).outcomes(k.bounds(y), p.IsSigned())
	if a, b := k.bits.of(x), k.bits.of(y); a.one&b.zero != 0 || a.zero&b.one != 0 ||
		y.IsZero() && k.nonNull(x, addressDepth) {
		possible &^= ir.EQ
	}
	for f := range k.about(x) {
		if f.y == y {
			possible &= outcomesGiven(f.pred, p)
		}
	}
	if _, ok := decide(p, possible); !ok && x.Type != ir.Ptr && !y.IsConstant() {
		possible &= k.ordered(p, x, y)
	}
	return possible
}

func (k *facts) nonNull(p *ir.Value, depth int) bool {
	if p.Type != ir.Ptr || k.f.Attrs.Has(ir.NullIsValid) || depth == 0 {
		return false
	}
	for f := range k.about(p) {
		if f.pred == ir.NE && f.y.IsZero() {
			return true
		}
	}
	switch p.Op {
	case ir.OpPtrAdd:
		return p.Has(ir.FlagInBounds) && k.nonNull(p.Arg(0), depth-1)
	case ir.OpSelect:
		return k.nonNull(p.Arg(1), depth/2) && k.nonNull(p.Arg(2), depth/2)
	case ir.OpPhi:
		return k.phiNonNull(p, depth/2)
	case ir.OpGlobal:
		return k.f.ObjectOf(p).NonNull && int64(p.Imm) >= 0
	}
	return k.f.ObjectOf(p).NonNull
}

// phiNonNull follows the steps and the other phis that lead to a phi. It asks about a pointer only
// if that comes from above them all: a fact may speak of a later iteration than the one that they have.
func (k *facts) phiNonNull(phi *ir.Value, depth int) bool {
	var small [mostChoices]*ir.Value
	phis, top := append(small[:0], phi), phi.Block
	for i := 0; i < len(phis); i++ {
		for _, x := range phis[i].Args() {
			for n := 0; n < depth && x.Op == ir.OpPtrAdd && x.Has(ir.FlagInBounds); n++ {
				x = x.Arg(0)
			}
			switch {
			case phis[i].NumArgs() > widestFollowedChoice:
				return false
			case slices.Contains(phis, x), x.Block != nil && k.f.ObjectOf(x).NonNull:
			case k.isAbove(x, top):
				if !k.nonNull(x, depth/2) {
					return false
				}
			case x.Op == ir.OpPhi && len(phis) < len(small) && k.dom.Dominates(top, x.Block):
				phis = append(phis, x)
			default:
				return false
			}
		}
	}
	return true
}

// conditionsAbove iterates over the nearest branch conditions that are known on an edge, each with its value.
func conditionsAbove(from ir.Edge) iter.Seq2[*ir.Value, bool] {
	const farthest = 3
	return func(yield func(*ir.Value, bool) bool) {
		for range farthest {
			branch := from.Block.Last()
			if branch.Op == ir.OpCondBr && !yield(branch.Arg(0), from.Index == 0) || len(from.Block.Preds) != 1 {
				return
			}
			from = from.Block.Preds[0]
		}
	}
}
