package opt

import "github.com/irwasm/irwasm/ir"

// matchCalls gives a direct call the type of the function that it names, where that
// changes no value: an integer for a pointer, an ignored result, an extended result
// read as i32, or variadic for fixed arguments. The other passes then see the
// callee. Calls through function pointers that turn out constant need this. It is linear.
//
//	call void @f(i32 %a)   =>   call i32 @f(ptr (inttoptr %a))
func matchCalls(o *optimizer) error {
	for _, f := range o.filter(o.m.Definitions(), func(f *ir.Function) bool { return mismatchedCalls(f) != nil }) {
		changed := false
		for _, v := range mismatchedCalls(f) {
			if call := v.Call(); canMatch(call, call.Target()) {
				retypeCall(call, call.Target())
				changed = true
			}
		}
		if changed {
			f.SortBlocks() // the edge of an invoke may have been split
			o.touch(f)
		}
	}
	return nil
}

func mismatchedCalls(f *ir.Function) (calls []*ir.Value) {
	for address := range f.Addresses() {
		if address.Global().Func == nil || address.Imm != 0 {
			continue
		}
		for u := range address.Uses() {
			if v := u.User(); v.IsCall() && u.Index() == 0 && v.Call().Callee == nil {
				calls = append(calls, v)
			}
		}
	}
	return calls
}

func sameBits(a, b *ir.Type) bool {
	return a == b || a == ir.Ptr && b == ir.I32 || a == ir.I32 && b == ir.Ptr
}

// travelsAs reports whether a value of type t, with the given attributes, is passed just as one of type seen.
func travelsAs(t *ir.Type, attrs ir.ParamAttrs, seen *ir.Type) bool {
	return sameBits(t, seen) || seen == ir.I32 && t.IsInt() && t.Bits < seen.Bits && attrs.Extension() != ir.OpInvalid
}

func canMatch(call ir.Call, target *ir.Function) bool {
	sig, params := target.Sig, target.Sig.Params()
	switch {
	case call.Tail == ir.TailMust, target.Attrs.Has(ir.Thunk | ir.NoPrototype),
		sig.Variadic && target.MakesMustTailCall(): // a thunk, which forwards what it is given
		return false
	case call.NumArgs() < len(params), call.NumArgs() > len(params) && !sig.Variadic:
		return false
	// A declaration may be as loose as the call, so only what the linker cannot tell apart may change.
	case !target.IsDefined() && (sig.Variadic != call.Sig.Variadic || len(params) != len(call.Sig.Params())):
		return false
	case !travelsAs(sig.Result(), target.Attrs.Result, call.Value.Type) && (call.Value.IsUsed() || !target.IsDefined()):
		return false
	}
	for i := range call.NumArgs() {
		if !canMatchArgument(call, target, i) {
			return false
		}
	}
	return true
}

func canMatchArgument(call ir.Call, target *ir.Function, i int) bool {
	t, params := call.Arg(i).Type, target.Sig.Params()
	own, declared := call.ArgPassing(i), target.ParamPassing(i)
	switch {
	case own == ir.InPlace || declared == ir.InPlace: // an inalloca block cannot be converted
		return false
	case i >= len(params): // C would have promoted a float or a narrow integer
		return i >= len(call.Sig.Params()) || t == ir.Ptr && own == ir.ByPointer || t == ir.I32 ||
			t == ir.I64 || t == ir.F64
	case own == ir.ByCopy || declared == ir.ByCopy: // a byval must keep its size
		size, _ := call.ArgBlock(i)
		return own == declared && size == target.Attrs.Param(i).Size
	}
	return travelsAs(params[i], target.Attrs.Param(i), t)
}

func retypeCall(call ir.Call, target *ir.Function) {
	v, sig, b := call.Value, target.Sig, ir.Before(call.Value)
	// What the call said of memory may not hold once an integer is a pointer.
	attrs := &ir.Attrs{Func: call.Attrs.Func &^ ir.NoMemory, Params: make([]ir.ParamAttrs, call.NumArgs())}
	operands := v.AppendArgs(nil)
	for i := range call.NumArgs() {
		if arg := call.Arg(i); i < len(sig.Params()) && arg.Type != sig.Params()[i] {
			operands[i+1] = convertWord(&b, ir.OpZExt, arg, sig.Params()[i])
		} else {
			attrs.Params[i] = call.Attrs.Param(i).WithoutSRet()
			attrs.Params[i].Set &^= ir.Returned
		}
	}
	matched := b.Emit(v.Op, sig.Result(), operands...)
	matched.Aux = &ir.CallSite{Sig: sig, Attrs: attrs, Conv: target.Conv}
	if v.IsUsed() {
		after := ir.After(v)
		v.ReplaceUses(convertWord(&after, target.Attrs.Result.Extension(), matched, v.Type))
	}
	v.Remove()
}

func convertWord(b *ir.Builder, extend ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	if sameBits(x.Type, t) {
		return b.Reinterpret(x, t)
	}
	return b.Resize(extend, x, t)
}
