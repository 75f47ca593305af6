package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// inferNoAliasArguments marks a pointer parameter of a closed function noalias if every call passes
// an object that nothing else can reach meanwhile. Its fields then stay in registers across other
// stores and calls. It goes from the callers down, so that the mark travels along chains. It is linear.
//
//	struct reader r; parse(&r, out);   =>   parse(ptr noalias %r, ptr %out)
func inferNoAliasArguments(o *optimizer) error {
	callers, private := o.m.FindCallers(o.Pool), privacy{known: map[*ir.Value]bool{}}
	for _, f := range slices.Backward(o.closedFunctions(callers)) {
		calls := callers.Of(f)
		for i, param := range f.Params {
			if attrs := f.Attrs.Param(i); len(f.Params) > mostUnaliasedParams || !param.IsUsed() ||
				!attrs.Has(ir.NoCapture) || attrs.Has(ir.NoAlias) || f.ParamPassing(i) != ir.ByPointer {
				continue
			}
			if !slices.ContainsFunc(calls, func(v *ir.Value) bool { return !private.isOnlyWay(v.Call(), i) }) {
				f.Attrs = f.Attrs.Clone(len(f.Params))
				f.Attrs.Params[i].Set |= ir.NoAlias
				o.touch(f)
			}
		}
	}
	return nil
}

// mostUnaliasedParams bounds the comparison of each argument with every other.
const mostUnaliasedParams = 16

// privacy remembers for each object whether all the pointers into it are plain offsets from its start.
type privacy struct {
	known  map[*ir.Value]bool
	walker useWalker
}

// isOnlyWay reports whether the callee can reach the object of argument i through that argument alone.
func (p *privacy) isOnlyWay(call ir.Call, i int) bool {
	f := call.Value.Block.Func
	root := stripOffsets(f, call.Arg(i))
	if !f.ObjectOf(root).Fresh && !isPassedOn(call, i) {
		return false
	}
	for k := range call.NumArgs() {
		// A chain of offsets that is too long to follow might start at the same object.
		if other := stripOffsets(f, call.Arg(k)); k != i && (other == root || other.Op == ir.OpPtrAdd) {
			return false
		}
	}
	private, known := p.known[root]
	if !known {
		use := p.walker.walk(root)
		private = !use.escapes && !use.merged
		p.known[root] = private
	}
	return private
}
