package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// cleanCFG joins blocks, skips empty ones, drops paths that end in undefined
// behaviour, and makes selects of short branches. Each round is linear.
//
//	br %c, %a, %join
//	a: br %join               =>   %r = select %c, 1, %x
//	join: %r = phi [1, %a], [%x, ...]
func cleanCFG(c *body) (changed bool) {
	for range mostCFGRounds {
		again := false
		// Edges are moved from the end backwards, and instructions from the start
		// forwards, so that nothing moves twice in a round.
		for _, b := range slices.Backward(c.f.Blocks) {
			again = isLive(b) && (trimUnreachable(b) || bypass(b)) || again
		}
		for _, b := range c.f.Blocks {
			for isLive(b) && simplifyTerminator(c, b) {
				again = true
			}
		}
		if !again {
			break
		}
		changed, c.reshaped = true, true
		c.settle()
	}
	return changed
}

// mostCFGRounds is about how deeply nested the branches are that one run can flatten.
const mostCFGRounds = 4

func isLive(b *ir.Block) bool { return len(b.Preds) > 0 || b == b.Func.Entry() }

func simplifyTerminator(c *body, b *ir.Block) bool {
	switch b.Last().Op {
	case ir.OpBr:
		return absorbSuccessor(b) || sinkCommonStores(b)
	case ir.OpCondBr:
		return skipDeadEnd(b) || hoistCommonCode(b) || makeSelects(c, b) || mergeRangeTests(b)
	case ir.OpSwitch:
		return tidySwitch(b) || splitSwitch(c, b)
	}
	return false
}

func absorbSuccessor(b *ir.Block) bool {
	next := b.Succ(0)
	if len(next.Preds) != 1 || next == b {
		return false
	}
	for phi := range next.Phis() {
		phi.Replace(phi.Arg(0))
	}
	passHints(b, next)
	b.KeepSuccs()
	b.Last().Remove()
	for v := range next.Values() {
		v.MoveToEnd(b)
	}
	b.TakeSuccs(next)
	return true
}

// trimUnreachable removes the instructions that are sure to be followed by undefined behaviour.
func trimUnreachable(b *ir.Block) (changed bool) {
	end := b.Last()
	if end.Op != ir.OpUnreachable {
		return false
	}
	for v := end.Prev(); v != nil && v.AlwaysContinues() && v.Op != ir.OpLandingPad; v = end.Prev() {
		v.Remove()
		changed = true
	}
	return changed
}

func isDeadEnd(b *ir.Block) bool { return b.First().Op == ir.OpUnreachable }

func skipDeadEnd(b *ir.Block) bool {
	for i := range 2 {
		if isDeadEnd(b.Succ(i)) {
			b.JumpTo(1 - i)
			return true
		}
	}
	return false
}

// widestFlattenedPhi keeps the flattening of nested joins from being quadratic.
const widestFlattenedPhi = 32

// bypass sends the predecessors of a block that does nothing straight to its successor.
func bypass(b *ir.Block) bool {
	if b.FirstNonPhi().Op != ir.OpBr || b.Succ(0) == b || len(b.Preds) == 0 {
		return false
	}
	to := b.Succs[0]
	own, theirs, threads := 0, 0, false
	for phi := range b.Phis() {
		if u := phi.OnlyUser(); u == nil || u.Op != ir.OpPhi || u.Block != to.Block || u.Arg(to.Index) != phi {
			return false
		}
		own++
		if decidesBranch(phi.OnlyUser()) { // threading may then do away with the copies
			threads = threads || slices.ContainsFunc(phi.AppendArgs(nil), (*ir.Value).IsZero)
		}
	}
	for range to.Block.Phis() {
		theirs++
	}
	// Each predecessor would need its own copies for the other phis, which they now share.
	if len(b.Preds) > 1 && theirs > own && !threads || own > 0 && len(b.Preds) > widestFlattenedPhi {
		return false
	}
	for i := len(b.Preds) - 1; i >= 0; i-- {
		passHints(b, b.Pred(i))
		redirectPast(b, i, 0, func(x *ir.Value) *ir.Value {
			if x.Block == b {
				return x.Arg(i)
			}
			return x
		})
	}
	b.MakeUnreachable()
	return true
}

// redirectPast sends incoming edge pred of b to where its outgoing edge succ
// leads. The phis there get the translation of what they have for b.
func redirectPast(b *ir.Block, pred, succ int, translate func(*ir.Value) *ir.Value) {
	from, to := b.Preds[pred], b.Succs[succ]
	var small [8]*ir.Value
	args := small[:0]
	for phi := range to.Block.Phis() {
		args = append(args, translate(phi.Arg(to.Index)))
	}
	from.Block.Redirect(from.Index, to.Block)
	for phi := range to.Block.Phis() {
		phi.AddArg(args[0])
		args = args[1:]
	}
}

// sameEdge reports whether two edges lead to one block with the same values for its phis.
func sameEdge(a, b ir.Edge) bool {
	if a.Block != b.Block {
		return false
	}
	for phi := range a.Block.Phis() {
		if phi.Arg(a.Index) != phi.Arg(b.Index) {
			return false
		}
	}
	return true
}

// hoistCommonCode moves an instruction that both arms of a branch start with in front of it.
func hoistCommonCode(b *ir.Block) bool {
	left, right := b.Succ(0), b.Succ(1)
	if len(left.Preds) != 1 || len(right.Preds) != 1 {
		return false
	}
	x, y := left.First(), right.First()
	if x.Op == ir.OpPhi || x.Op.IsTerminator() || x.Op == ir.OpAlloca || !sameOperation(x, y) || !sameOperands(x, y) ||
		x.IsCall() && (x.Call().Tail == ir.TailMust || x.Call().Has(ir.NoDuplicate)) {
		return false
	}
	x.MoveBefore(b.Last())
	mergeInto(x, y)
	return true
}

// sinkCommonStores makes one store of each like pair with which b and the other way into its successor end.
//
//	a: store 1, %p; br %join    b: store 2, %p; br %join   =>   join: store (phi 1, 2), %p
func sinkCommonStores(b *ir.Block) bool {
	join := b.Succ(0)
	if len(join.Preds) != 2 || isLoopHeader(join) || join.Pred(0) == join.Pred(1) {
		return false
	}
	var sunk *ir.Value
	for {
		x, y := lastStore(join.Pred(0)), lastStore(join.Pred(1))
		if x == nil || y == nil || x.Arg(0) != y.Arg(0) || x.Arg(1).Type != y.Arg(1).Type || !x.Arg(1).Type.IsScalar() {
			return sunk != nil
		}
		if sunk == nil {
			sunk = join.FirstNonPhi()
		}
		x.SetArg(1, join.NewPhi(x.Arg(1).Type, x.Arg(1), y.Arg(1)))
		x.MoveBefore(sunk)
		mergeInto(x, y)
		sunk = x
	}
}

// lastStore returns the store after which b only computes a little and jumps, or nil.
func lastStore(b *ir.Block) *ir.Value {
	v := b.Last()
	if v.Op != ir.OpBr {
		return nil
	}
	for range nearby {
		if v = v.Prev(); v == nil || !v.Op.IsPure() {
			break
		}
	}
	if v == nil || v.Op != ir.OpStore || isVolatile(v) {
		return nil
	}
	return v
}

// mergeInto replaces w by v, which does the same, and keeps only what both assume.
func mergeInto(v, w *ir.Value) {
	v.KeepCommonAssumptions(w)
	v.Pos = v.Block.Func.Trail.Twin(v.Pos)
	v.Align = min(v.Align, w.Align)
	if (v.Op == ir.OpLoad || v.Op == ir.OpStore) && v.Aux != w.Aux {
		v.Aux = nil
	}
	if v.IsCall() && v.Call().Tail != w.Call().Tail {
		editCall(v)
	}
	w.Replace(v)
}

// mergeRangeTests makes one branch of two that test one value against constants, as in 'a' <= c && c <= 'z'.
func mergeRangeTests(b *ir.Block) bool {
	for inner := range 2 {
		next := b.Succ(inner)
		test := next.First()
		if len(next.Preds) != 1 || next.Last().Op != ir.OpCondBr || test.Next() != next.Last() ||
			test.OnlyUser() != next.Last() {
			continue
		}
		x, first, ok := asArc(b.Last().Arg(0))
		y, second, alsoOK := asArc(test)
		onward := slices.IndexFunc(next.Succs, func(e ir.Edge) bool { return sameEdge(e, b.Succs[1-inner]) })
		if !ok || !alsoOK || x != y || onward < 0 {
			continue
		}
		if onward = 1 - onward; inner == 1 {
			first = first.complement(x.Type)
		}
		if onward == 1 {
			second = second.complement(x.Type)
		}
		if both, empty, ok := first.intersect(x.Type, second); ok && !empty {
			at := ir.Before(b.Last())
			b.Last().SetArg(0, testArc(&at, x, both))
			b.KeepSuccs(inner, 1-inner)
			next.JumpTo(onward)
			test.Remove()
			return true
		}
	}
	return false
}
