package opt

import "github.com/irwasm/irwasm/ir"

// eliminateTailRecursion turns a function's calls of itself that are followed only by
// the return into jumps back to its start. It leaves alone a function with memory
// of its own, which each level needs afresh. It is linear.
//
//	%r = call @f(%y)      =>   br %start
//	ret %r
func eliminateTailRecursion(c *body) bool {
	f := c.f
	var calls []*ir.Value
	for _, b := range f.Blocks {
		if v := b.Last().Prev(); v != nil && v.Op == ir.OpCall && v.Arg(0).Global() == &f.Global && v.Call().Callee == f && isReturned(v) {
			calls = append(calls, v)
		}
	}
	if len(calls) == 0 || f.Sig.Variadic || f.Linkage.IsInterposable() || hasOwnMemory(f) || !agreeOnPassing(f, calls) {
		return false
	}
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
	for _, v := range calls {
		b := v.Block
		b.KeepSuccs()
		b.Last().Remove()
		at = ir.AtEnd(b)
		at.Br(start)
		for i, phi := range phis {
			phi.AddArg(v.Arg(i + 1))
		}
		v.Remove()
	}
	c.reshaped = true
	return true
}

// isReturned reports whether the function returns the result of a call, or nothing, straight after it.
func isReturned(call *ir.Value) bool {
	end, edge := call.Next(), -1
	if end.Op == ir.OpBr {
		end, edge = call.Block.Succ(0).FirstNonPhi(), call.Block.Succs[0].Index
	}
	if end.Op != ir.OpRet || end.NumArgs() == 0 {
		return end.Op == ir.OpRet
	}
	result := end.Arg(0)
	if edge >= 0 && result.Op == ir.OpPhi && result.Block == end.Block {
		result = result.Arg(edge)
	}
	return result == call
}

func hasOwnMemory(f *ir.Function) bool {
	for i, param := range f.Params {
		// A promise that nothing aliases a parameter holds for one level only.
		if f.ParamPassing(i) != ir.ByPointer || f.ObjectOf(param).Fresh {
			return true
		}
	}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Op == ir.OpAlloca {
				return true
			}
		}
	}
	return false
}
