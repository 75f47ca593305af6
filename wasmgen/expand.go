package wasmgen

import "github.com/irwasm/irwasm/ir"

// expandControl gives blocks of their own to the operations that need branches,
// so that selection can leave the graph as it is. Afterwards the blocks are
// reachable and in reverse postorder. It takes linear time.
//
//	memcpy(d, s, n)   =>   if n != 0 { memcpy(d, s, n) }
func (g *generator) expandControl() {
	f := g.f
	hoistStaticAllocas(f.Entry())
	for _, b := range f.Blocks { // not those that are added meanwhile
		if b.Last().Op == ir.OpSwitch {
			g.expandSwitch(b)
		} else if g.Optimize && !g.small {
			splitCondition(b, maxSplitDepth)
		}
		// Going backwards, no instruction changes its block twice.
		for v := b.Last(); v != nil; {
			previous := v.Prev()
			switch {
			case v.Op == ir.OpSelect && !v.Type.IsWord():
				previous = expandSelect(v)
			case isBlockOp(v.Op) && g.usesBulkMemory(v) && needsLengthGuard(v):
				guardLength(v)
			}
			v = previous
		}
	}
	f.SortBlocks()
	g.dom, g.loops = nil, nil
	if g.Optimize && len(f.Blocks) > 1 {
		g.dom = g.tree.Compute(f)
		g.loops = f.FindLoops(g.dom)
		g.frequency.Compute(f, g.dom, g.loops)
	}
}

// hoistStaticAllocas keeps them in the entry block, should that be split.
func hoistStaticAllocas(entry *ir.Block) {
	var firstOther *ir.Value
	for v := range entry.Values() {
		switch static := v.IsStaticAlloca(); {
		case static && firstOther != nil:
			v.MoveBefore(firstOther)
		case !static && firstOther == nil:
			firstOther = v
		}
	}
}

// expandSelect turns v and the like selects just before it into one diamond, and
// returns the instruction in front of them. wazero 1.12 miscompiles a select of
// floats or vectors, and engines compile one to a branch anyway.
func expandSelect(v *ir.Value) *ir.Value {
	b, cond, first := v.Block, v.Arg(0), v
	for p := v.Prev(); p != nil && p.Op == ir.OpSelect && !p.Type.IsWord() && p.Arg(0) == cond &&
		!isUsedBySelect(p); p = p.Prev() {
		first = p
	}
	previous, end := first.Prev(), v.Next()
	join, arms := ir.SplitBefore(first), [2]*ir.Block{b.Func.NewBlock(), b.Func.NewBlock()}
	at := ir.AtEnd(b)
	at.CondBr(cond, arms[0], arms[1])
	for _, arm := range arms {
		at = ir.AtEnd(arm)
		at.Br(join)
	}
	for s := first; s != end; {
		next := s.Next()
		s.Replace(join.NewPhi(s.Type, s.Arg(1), s.Arg(2)))
		s = next
	}
	return previous
}

func isUsedBySelect(v *ir.Value) bool {
	for use := range v.Uses() {
		if use.User().Op == ir.OpSelect {
			return true
		}
	}
	return false
}

// maxSplitDepth bounds the recursion of splitCondition.
const maxSplitDepth = 8

// splitCondition branches on each side of an and or an or in turn. Engines then
// fuse each comparison with its branch, and the second often need not be computed.
//
//	br a < b | c < d, yes, no   =>   br a < b, yes, next    next: br c < d, yes, no
func splitCondition(b *ir.Block, depth int) {
	branch := b.Last()
	if branch.Op != ir.OpCondBr || depth == 0 || b.Succ(0) == b.Succ(1) {
		return
	}
	cond := branch.Arg(0)
	first, second, decided := logicalParts(cond)
	if first == nil || cond.Block != b && depth == maxSplitDepth || !isTest(first) && !isTest(second) {
		return
	}
	early, late, next := b.Succs[decided], 1-decided, b.SplitEdge(1-decided)
	at := ir.Before(next.Last())
	at.Emit(ir.OpCondBr, ir.Void, second)
	next.Last().Remove()
	next.AddEdge(early.Block)
	for phi := range early.Block.Phis() {
		phi.AddArg(phi.Arg(early.Index))
	}
	if late == 1 {
		next.KeepSuccs(1, 0)
	}
	branch.SetArg(0, first)
	cond.Remove()
	splitCondition(b, depth-1)
	splitCondition(next, depth-1)
}

// logicalParts takes apart an and or an or that has one use. If first decides it, the branch takes successor decided.
func logicalParts(v *ir.Value) (first, second *ir.Value, decided int) {
	switch {
	case !v.HasOneUse():
	case v.Op == ir.OpOr:
		return v.Arg(0), v.Arg(1), 0
	case v.Op == ir.OpAnd:
		return v.Arg(0), v.Arg(1), 1
	case v.Op == ir.OpSelect && v.Arg(1).IsInt(1):
		return v.Arg(0), v.Arg(2), 0
	case v.Op == ir.OpSelect && v.Arg(2).IsZero():
		return v.Arg(0), v.Arg(1), 1
	}
	return nil, nil, 0
}

// isTest reports whether a branch on v can do without its value.
func isTest(v *ir.Value) bool {
	first, _, _ := logicalParts(v)
	return first != nil || (v.Op == ir.OpICmp || v.Op == ir.OpFCmp) && v.HasOneUse()
}

func isBlockOp(op ir.Op) bool { return op == ir.OpMemCopy || op == ir.OpMemMove || op == ir.OpMemSet }

// needsLengthGuard reports whether v may pair a zero length with a pointer
// outside memory. The IR allows that, but memory.copy and memory.fill trap.
func needsLengthGuard(v *ir.Value) bool {
	if v.Arg(2).IsWordConst() {
		return false
	}
	return !isInMemory(v.Arg(0)) || v.Op != ir.OpMemSet && !isInMemory(v.Arg(1))
}

func isInMemory(p *ir.Value) bool {
	if p.Op == ir.OpGlobal {
		v := p.Global().Var
		return v != nil && p.Imm <= uint64(v.Size)
	}
	return p.Op == ir.OpAlloca
}

func guardLength(v *ir.Value) {
	b, length := v.Block, v.Arg(2)
	rest, guarded := ir.SplitBefore(v.Next()), b.Func.NewBlock()
	v.MoveToEnd(guarded)
	at := ir.AtEnd(b)
	at.CondBr(at.ICmp(ir.NE, length, b.Func.Zero(length.Type)), guarded, rest)
	at = ir.AtEnd(guarded)
	at.Br(rest)
}
