package opt

import "github.com/irwasm/irwasm/ir"

// eliminateTailRecursion turns a function's calls of itself that are followed only by
// the return into jumps back to its start. One sum or product between the two is
// done on the way in instead. It leaves alone a function with memory of its own,
// which each level needs afresh. It is linear.
//
//	%r = call @f(%y)
//	%s = add %r, %x       =>   %sum = add %sum, %x
//	ret %s                     br %start
func eliminateTailRecursion(c *body) bool {
	f := c.f
	calls, op := tailCalls(f)
	if len(calls) == 0 || f.Sig.Variadic || f.Linkage.IsInterposable() || hasOwnMemory(f) || !agreeOnPassing(f, calls) {
		return false
	}
	f.Trail.Doubt(f.Pos)
	entry := f.Entry()
	start := ir.SplitBefore(entry.First())
	at := ir.AtEnd(entry)
	at.Br(start)
	phis := make([]*ir.Value, len(f.Params))
	for i, param := range f.Params {
		phis[i] = start.NewPhi(param.Type)
		param.ReplaceUses(phis[i])
		phis[i].AddArg(param)
	}
	var total *ir.Value
	if neutral, accumulates := neutralOf(op); accumulates {
		total = start.NewPhi(f.Sig.Result(), f.Int(f.Sig.Result(), neutral))
	}
	for _, v := range calls {
		b := v.Block
		if step := v.Next(); step != b.Last() {
			step.SetArgs(total, otherOperand(step, v))
			step.DropAssumptions()
			total.AddArg(step)
		} else if total != nil {
			total.AddArg(total)
		}
		b.KeepSuccs()
		b.Last().Remove()
		at = ir.AtEnd(b)
		at.Br(start)
		for i, phi := range phis {
			phi.AddArg(v.Arg(i + 1))
		}
		v.Remove()
	}
	for _, b := range f.Blocks {
		if ret := b.Last(); ret.Op == ir.OpRet && total != nil {
			at = ir.Before(ret)
			ret.SetArg(0, at.Binary(op, total, ret.Arg(0)))
		}
	}
	c.reshaped = true
	return true
}

// tailCalls returns the calls that can become jumps, and the one operation that follows any of them.
func tailCalls(f *ir.Function) (calls []*ir.Value, op ir.Op) {
	isRecursive := func(v *ir.Value) bool {
		return v != nil && v.Op == ir.OpCall && v.Arg(0).Global() == &f.Global && v.Call().Callee == f
	}
	// Nothing may come between a musttail call and its ret.
	accumulates := f.Sig.Result().IsInt() && !f.MakesMustTailCall()
	for _, b := range f.Blocks {
		switch v := b.Last().Prev(); {
		case isRecursive(v) && isReturned(v):
			calls = append(calls, v)
		case accumulates && v != nil && isRecursive(v.Prev()) && v.Prev().OnlyUser() == v &&
			(op == ir.OpInvalid || op == v.Op):
			if _, hasNeutral := neutralOf(v.Op); hasNeutral && v.Op.IsCommutative() && isReturned(v) {
				calls, op = append(calls, v.Prev()), v.Op
			}
		}
	}
	return calls, op
}

// isReturned reports whether the function returns v, or nothing, straight after it.
func isReturned(v *ir.Value) bool {
	end, edge := v.Next(), -1
	if end.Op == ir.OpBr {
		end, edge = v.Block.Succ(0).FirstNonPhi(), v.Block.Succs[0].Index
	}
	if end.Op != ir.OpRet || end.NumArgs() == 0 {
		return end.Op == ir.OpRet
	}
	result := end.Arg(0)
	if edge >= 0 && result.Op == ir.OpPhi && result.Block == end.Block {
		result = result.Arg(edge)
	}
	return result == v
}

func hasOwnMemory(f *ir.Function) bool {
	for i, param := range f.Params {
		// noalias on a parameter holds for one level only.
		if f.ParamPassing(i) != ir.ByPointer || f.ObjectOf(param).Fresh {
			return true
		}
	}
	return hasInstruction(f, func(v *ir.Value) bool { return v.Op == ir.OpAlloca })
}
