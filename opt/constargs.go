package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// propagateConstants replaces a parameter of a closed function by the constant that
// every call passes, and the result of a call by the constant that the callee always
// returns. It goes from the callers down, so that constants travel along chains. It is linear.
func propagateConstants(o *optimizer) error {
	callers := o.m.FindCallers(o.Pool)
	for _, f := range slices.Backward(o.closedFunctions(callers)) {
		for i, param := range f.Params {
			if c := commonArgument(f, callers.Of(f), i); c != nil && param.IsUsed() &&
				mayStandFor(f, callers.Of(f), i, c) {
				if param.ReplaceUses(c); o.Remarks != nil && f.ParamPassing(i) == ir.ByCopy {
					o.Remarks.Unpass(callers.Of(f), i, "is not copied: the callee reads the constant itself")
				}
				if o.touch(f); param.Type == ir.Ptr {
					allowOtherMemory(f, callers.Of(f))
				}
			}
		}
	}
	for _, f := range o.filter(o.m.Definitions(), mayReturnConstant) {
		results := returnedValues(f)
		if commonValue(results) == nil || !isSimpleConstant(results[0]) {
			continue
		}
		for _, v := range callers.Of(f) {
			if caller := v.Block.Func; v.IsUsed() && v.Call().Tail != ir.TailMust {
				v.ReplaceUses(caller.Import(results[0]))
				o.touch(caller)
			}
		}
	}
	return nil
}

// mayReturnConstant allows for the result of a call becoming one.
func mayReturnConstant(f *ir.Function) bool {
	results := returnedValues(f)
	return len(results) > 0 && f.Linkage.IsFinal() && (isSimpleConstant(results[0]) || results[0].IsCall())
}

func isSimpleConstant(v *ir.Value) bool { return v.Op == ir.OpConst || v.Op == ir.OpGlobal }

// commonArgument returns, as a constant of f, what all its calls pass for parameter i, or nil.
func commonArgument(f *ir.Function, calls []*ir.Value, i int) (common *ir.Value) {
	for _, v := range calls {
		arg := v.Arg(i + 1)
		if arg == f.Params[i] || arg.IsUndefined() {
			continue
		}
		if !isSimpleConstant(arg) {
			return nil
		}
		if arg = f.Import(arg); common != nil && arg != common {
			return nil
		}
		common = arg
	}
	return common
}

// mayStandFor reports whether the callee can use the caller's constant instead of parameter i.
func mayStandFor(f *ir.Function, calls []*ir.Value, i int, c *ir.Value) bool {
	switch f.ParamPassing(i) {
	case ir.ByPointer:
		return true
	case ir.ByCopy: // only if no one could tell the original from the copy
		_, align := calls[0].Call().ArgBlock(i)
		return f.OnlyReadsParam(i) && isConstantAddress(c) && alignmentOf(f, c) >= align
	}
	return false // an inalloca block belongs to the callee
}

// allowOtherMemory corrects the attributes of a function that now reaches by name what it reached through a parameter.
func allowOtherMemory(f *ir.Function, calls []*ir.Value) {
	widen := func(attrs *ir.Attrs) {
		if !attrs.Has(ir.NoArgRead) || slices.ContainsFunc(f.Params, func(p *ir.Value) bool {
			return f.ParamPassing(int(p.Imm)) == ir.ByCopy
		}) {
			attrs.Func &^= ir.NoOtherRead
		}
		if !attrs.Has(ir.NoArgWrite) {
			attrs.Func &^= ir.NoOtherWrite
		}
	}
	f.Attrs = f.Attrs.Clone(0)
	widen(f.Attrs)
	for _, v := range calls {
		if v.Call().Attrs.Has(ir.NoOtherRead | ir.NoOtherWrite) {
			widen(editCall(v).Attrs)
		}
	}
}
