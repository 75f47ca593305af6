package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// removeDeadArguments removes the parameters that a closed function does not use,
// and a result that no caller uses, unless it is a live parameter. Other
// functions' operands stay as they are. It is linear.
func removeDeadArguments(o *optimizer) error {
	callers := o.m.FindCallers(o.Pool)
	for _, f := range o.closedFunctions(callers) {
		calls, result := callers.Of(f), f.Sig.Result()
		if result != ir.Void && !slices.ContainsFunc(calls, (*ir.Value).IsUsed) && !returnsLiveParameter(f) {
			result = ir.Void
			for _, b := range f.Blocks {
				if b.Last().Op == ir.OpRet {
					b.Last().SetArgs()
				}
			}
		}
		var params []parameter
		for i := range f.Params {
			if isParameterUsed(f, i, ir.OpInvalid) {
				params = append(params, keptParameter(f, i))
			} else if o.Remarks != nil && f.ParamPassing(i) != ir.ByPointer {
				o.Remarks.Unpass(calls, i, "is not passed: the callee does not use it, so no copy is made")
			}
		}
		if len(params) < len(f.Params) || result != f.Sig.Result() {
			o.changeSignature(f, calls, params, result)
		}
	}
	return nil
}

func returnsLiveParameter(f *ir.Function) bool {
	i := f.ReturnedParam()
	return i >= 0 && isParameterUsed(f, i, ir.OpRet)
}

// isParameterUsed leaves out the uses by one operation, and handing the parameter on to the function itself.
func isParameterUsed(f *ir.Function, i int, ignored ir.Op) bool {
	for u := range f.Params[i].Uses() {
		if v := u.User(); v.Op != ignored && (!v.IsCall() || u.Index() != i+1 || v.Call().Callee != f) {
			return true
		}
	}
	return false
}
