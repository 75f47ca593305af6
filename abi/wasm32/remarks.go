package wasm32

// This file says what lowering decides. None of it is called unless remarks are wanted.

import (
	"fmt"

	"github.com/irwasm/irwasm/ir"
)

// remarkCopies tells of the copies for which lowering has the last word. The optimizer has judged the others.
func (w *worker) remarkCopies(call ir.Call, target *ir.Function, p *callPlan, jumps bool) {
	for i := range call.NumArgs() {
		attrs, isFixed := argAttrs(call, target, i), i < len(p.attrs.Params)
		if !attrs.Has(ir.ByVal) {
			continue
		}
		stays, why := true, ""
		switch {
		case p.traps:
			stays, why = false, "the call has the wrong type, and traps"
		case jumps && i < len(w.f.Params) && call.Arg(i) == w.f.Params[i]:
			stays, why = false, "a musttail call hands on the caller's own argument"
		case jumps:
			why = "a musttail call passes it in the caller's own argument memory"
		case !isFixed && (w.module.Layout.IsWide() || w.styleFor(call, target).x86):
			why = "this target has it among the variadic arguments"
		case !w.Optimize:
			why = "nothing is optimized at -O0"
		case isFixed && attrs.Has(ir.NoCopy) && !p.attrs.Params[i].Has(ir.NoCopy):
			why = "a musttail call in the callee may overwrite it"
		case call.ArgPassing(i) != ir.ByCopy:
			why = "the callee is called through an alias"
		default:
			continue
		}
		w.Remarks.Decide(call, i, stays, why)
	}
}

// placeName names argument i of a call of f, which may be nil, as the input has it.
func (w *worker) placeName(f *ir.Function, i int) string {
	if i == theResult {
		return "the result"
	}
	return fmt.Sprintf("argument %d", w.Remarks.Number(f, i))
}

// remarkPrivateExtension says at each call of a closed function what became of an extension.
func (w *worker) remarkPrivateExtension(f *ir.Function, calls []*ir.Value, i int, needed bool, reason string) {
	verdict := "stays: " + reason
	if !needed {
		verdict = "is dropped: no receiver needs it"
		w.Remarks.DropExtension(f, i)
	}
	for _, call := range calls {
		w.Remarks.Printf(call.Pos, "the extension of %s of @%s %s", w.placeName(f, i), f.Name, verdict)
	}
}

// remarkPublicExtensions says why a call that follows the Basic C ABI keeps its extensions.
func (w *worker) remarkPublicExtensions(call *ir.Value, p *callPlan) {
	target, callee, reason := targetOf(call), "an indirect call", "its callee is unknown"
	if target != nil {
		callee, reason = "@"+target.Name, "it follows the C ABI"
	}
	remark := func(i int, t *ir.Type, attrs ir.ParamAttrs) {
		if isExtended(t, attrs) {
			w.Remarks.Printf(call.Pos, "the extension of %s of %s stays: %s", w.placeName(target, i), callee, reason)
		}
	}
	for i, attrs := range p.attrs.Params {
		remark(i, call.Arg(i+1).Type, attrs)
	}
	remark(theResult, call.Type, p.attrs.Result)
}
