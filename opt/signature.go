package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A parameter is one of those that a closed function is about to have.
type parameter struct {
	value *ir.Value
	old   int // its present index, or -1 for a new one
	// argument computes a new one's argument, just before a call.
	argument func(b *ir.Builder, call ir.Call) *ir.Value
}

func keptParameter(f *ir.Function, i int) parameter { return parameter{value: f.Params[i], old: i} }

// changeSignature gives a closed function other parameters and another result type,
// and adapts the arguments of its calls. A call whose type changes must be unused.
// The function keeps its name.
func (o *optimizer) changeSignature(f *ir.Function, calls []*ir.Value, params []parameter, result *ir.Type) {
	types, values := make([]*ir.Type, len(params)), make([]*ir.Value, len(params))
	for i, p := range params {
		types[i], values[i] = p.value.Type, p.value
	}
	if o.Remarks != nil {
		o.Remarks.Renumber(f, sources(params))
	}
	sig := ir.Func(result, types, false)
	gainsPointer := slices.ContainsFunc(params, func(p parameter) bool { return p.old < 0 && p.value.Type == ir.Ptr })
	adapt := func(old *ir.Attrs) *ir.Attrs {
		attrs := &ir.Attrs{Func: old.Func, Params: make([]ir.ParamAttrs, len(params))}
		// What it reached through a pointer that it loaded, it now reaches through an argument.
		if gainsPointer && !old.Has(ir.NoOtherRead) {
			attrs.Func &^= ir.NoArgRead
		}
		if gainsPointer && !old.Has(ir.NoOtherWrite) {
			attrs.Func &^= ir.NoArgWrite
		}
		for i, p := range params {
			if p.old >= 0 {
				attrs.Params[i] = old.Param(p.old)
			}
			if result != f.Sig.Result() {
				attrs.Params[i].Set &^= ir.Returned
			}
			if result != ir.Void || i > 1 { // where LLVM allows no sret
				attrs.Params[i] = attrs.Params[i].WithoutSRet()
			}
		}
		if result == f.Sig.Result() {
			attrs.Result = old.Result
		}
		return attrs
	}
	for _, v := range calls {
		call, b := v.Call(), ir.Before(v)
		args := append(make([]*ir.Value, 0, 1+len(params)), v.Arg(0))
		for _, p := range params {
			if p.old >= 0 {
				args = append(args, call.Arg(p.old))
			} else {
				args = append(args, p.argument(&b, call))
			}
		}
		v.SetArgs(args...)
		v.Type, v.Aux = result, &ir.CallSite{Sig: sig, Attrs: adapt(call.Attrs), Conv: call.Conv}
		o.touch(v.Block.Func)
	}
	f.SetSignature(sig, adapt(f.Attrs), values)
	o.touch(f)
}

// closedFunctions returns those whose signatures may change, callees first.
func (o *optimizer) closedFunctions(callers *ir.Callers) []*ir.Function {
	if o.lastOrder == nil {
		o.bottomUpOrder()
	}
	return o.filter(o.lastOrder, func(f *ir.Function) bool {
		return callers.IsClosed(f) && !f.Sig.Variadic && !f.Attrs.Has(ir.OptNone) && agreeOnPassing(f, callers.Of(f))
	})
}

// agreeOnPassing reports whether no call passes an argument in a way that f does not declare.
func agreeOnPassing(f *ir.Function, calls []*ir.Value) bool {
	for _, v := range calls {
		call := v.Call()
		for i, param := range f.Params {
			if param.Type != ir.Ptr {
				continue
			}
			switch passing := f.ParamPassing(i); {
			case call.ArgPassing(i) != passing:
				return false
			case passing != ir.ByPointer:
				if size, _ := call.ArgBlock(i); size != f.ObjectOf(param).Size {
					return false
				}
			}
		}
	}
	return true
}

// sources returns the present index of each parameter, or of the one that it is a part of.
func sources(params []parameter) []int {
	from, replaced := make([]int, len(params)), 0
	for i, p := range params {
		if from[i] = replaced; p.old >= 0 {
			from[i], replaced = p.old, p.old+1
		}
	}
	return from
}
