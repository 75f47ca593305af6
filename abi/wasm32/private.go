package wasm32

// Nobody else can call a closed function, so it may have the convention that
// suits its callers. This file chooses it, by changing attributes and results
// before they are lowered, in time linear in the calls of closed functions.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

const (
	// The bytes of the instructions that a returned result saves or adds.
	localGetCost, dropCost = 2, 1
	// resultReach is how many instructions after a call may use its result
	// while it is still on the operand stack.
	resultReach = 4
	// maxUsesToInspect bounds the search for a use that needs an extension.
	maxUsesToInspect = 32
)

func (w *worker) choosePrivateConventions() {
	callers := w.module.FindCallers(w.Pool)
	for _, f := range w.module.Definitions() {
		if !callers.IsClosed(f) {
			continue
		}
		p, calls := &w.plans[f.Index], callers.Of(f)
		p.closed, w.classifier = true, w.classifiers.of(f.Attrs)
		w.chooseReturnedResult(f, calls)
		w.dropExtensions(f, calls)
		if !w.module.Features.Has(feature.MultiValue) || w.countParts(f.Sig.Result()) < 2 {
			continue
		}
		if result := w.classify(f.Sig, true).result; !result.inMemory {
			if p.multiValue = true; w.Remarks != nil {
				w.Remarks.Printf(f.Pos, "@%s returns its result as %d values, not through memory",
					f.Name, len(result.parts))
			}
		}
	}
}

// chooseReturnedResult drops a result that is a parameter, or adds one, by cost.
func (w *worker) chooseReturnedResult(f *ir.Function, calls []*ir.Value) {
	if i := f.ReturnedParam(); i >= 0 {
		if !slices.ContainsFunc(calls, func(call *ir.Value) bool { return call.IsUsed() || gainsFromResult(call, i) }) {
			if w.setReturnedParam(f, calls, -1); w.Remarks != nil {
				w.Remarks.Printf(f.Pos, "@%s no longer returns parameter %d: no caller gains from it",
					f.Name, w.Remarks.Number(f, i))
			}
		}
		return
	}
	if f.Sig.Result() != ir.Void {
		return
	}
	returns := 0
	for _, b := range f.Blocks {
		if b.Last().Op == ir.OpRet {
			returns++
		}
	}
	best, bestSaving := -1, 0
	for i, t := range f.Sig.Params() {
		if returns == 0 || !isWasmScalar(t) || f.ParamPassing(i) != ir.ByPointer {
			continue
		}
		saving := -returns * localGetCost
		for _, call := range calls {
			if gainsFromResult(call, i) {
				saving += localGetCost
			} else {
				saving -= dropCost
			}
		}
		if saving > bestSaving {
			best, bestSaving = i, saving
		}
	}
	if best >= 0 {
		if w.setReturnedParam(f, calls, best); w.Remarks != nil {
			w.Remarks.Printf(f.Pos, "@%s now returns parameter %d, which its callers use next",
				f.Name, w.Remarks.Number(f, best))
		}
	}
}

// gainsFromResult reports whether argument i is wanted again right after the call.
func gainsFromResult(call *ir.Value, i int) bool {
	arg := call.Arg(i + 1)
	if arg.IsConstant() || arg.HasOneUse() || arg.Type.IsAggregate() || arg.Type.TotalBits() > 64 ||
		call.Call().ArgPassing(i) != ir.ByPointer {
		return false
	}
	for v, n := call.Next(), 0; v != nil && n < resultReach; v, n = v.Next(), n+1 {
		// Only the first operand can be waiting on the stack. That of a call is its callee.
		first := 0
		if v.IsCall() {
			first = 1
		}
		if v.NumArgs() > first && v.Arg(first) == arg && v.Op != ir.OpLifetimeEnd {
			return true
		}
		if v.HasEffect() {
			break
		}
	}
	return false
}

// setReturnedParam makes f return parameter i, or nothing if i is negative. No call uses the old result.
func (w *worker) setReturnedParam(f *ir.Function, calls []*ir.Value, i int) {
	result, values := ir.Void, []*ir.Value(nil)
	if i >= 0 {
		result, values = f.Params[i].Type, f.Params[i:i+1]
	}
	f.Sig = ir.Func(result, f.Sig.Params(), f.Sig.Variadic)
	editAttrs(f, calls, func(attrs *ir.Attrs) {
		attrs.Result = ir.ParamAttrs{}
		for j := range attrs.Params {
			attrs.Params[j].Set &^= ir.Returned
		}
		if i >= 0 {
			attrs.Params[i].Set = attrs.Params[i].Set&^ir.NoCapture | ir.Returned
		}
	})
	for _, call := range calls {
		call.Type = result
		editSite(call, func(site *ir.CallSite) { site.Sig = f.Sig })
	}
	for _, b := range f.Blocks {
		if b.Last().Op == ir.OpRet {
			b.Last().SetArgs(values...)
		}
	}
	w.plans[f.Index].untidy = i < 0
}

// editAttrs changes the attributes of f and of its calls alike.
func editAttrs(f *ir.Function, calls []*ir.Value, edit func(*ir.Attrs)) {
	edited := map[*ir.Attrs]*ir.Attrs{}
	change := func(old *ir.Attrs) *ir.Attrs {
		if edited[old] == nil {
			edited[old] = old.Clone(len(f.Params))
			edit(edited[old])
		}
		return edited[old]
	}
	f.Attrs = change(f.Attrs)
	for _, call := range calls {
		editSite(call, func(site *ir.CallSite) { site.Attrs = change(site.Attrs) })
	}
}

// theResult stands for the result where a parameter's index is expected.
const theResult = -1

func isExtended(t *ir.Type, attrs ir.ParamAttrs) bool {
	return attrs.Has(extensions) && t.Bits%64 != 0 && t != ir.I32
}

// dropExtensions removes the extensions that no receiver needs.
func (w *worker) dropExtensions(f *ir.Function, calls []*ir.Value) {
	unneeded := func(i int, receivers []*ir.Value, reason string) bool {
		needed := slices.ContainsFunc(receivers, needsUpperBits)
		if w.Remarks != nil {
			w.remarkPrivateExtension(f, calls, i, needed, reason)
		}
		return !needed
	}
	// The result comes first, for a parameter may be extended only for its sake.
	if isExtended(f.Sig.Result(), f.Attrs.Result) && unneeded(theResult, calls, "a caller needs it") {
		editAttrs(f, calls, func(attrs *ir.Attrs) { attrs.Result.Set &^= extensions })
	}
	var dropped []int
	for i, p := range f.Params {
		if isExtended(p.Type, f.Attrs.Param(i)) && unneeded(i, f.Params[i:i+1], "the callee needs it") {
			dropped = append(dropped, i)
		}
	}
	if len(dropped) > 0 {
		editAttrs(f, calls, func(attrs *ir.Attrs) {
			for _, i := range dropped {
				attrs.Params[i].Set &^= extensions
			}
		})
	}
}

// needsUpperBits reports whether some use of a narrow integer may be cheaper if it arrives extended.
func needsUpperBits(v *ir.Value) bool {
	budget := maxUsesToInspect
	for work := []*ir.Value{v}; len(work) > 0; work = work[1:] {
		for u := range work[0].Uses() {
			user := u.User()
			if budget--; budget < 0 {
				return true
			}
			if keepsLowBits(user.Op) || user.Op == ir.OpShl && u.Index() == 0 {
				work = append(work, user)
			} else if !ignoresUpperBits(user) {
				return true
			}
		}
	}
	return false
}

func ignoresUpperBits(user *ir.Value) bool {
	switch user.Op {
	case ir.OpStore:
		return user.Arg(1).Type.Bits%8 == 0
	case ir.OpRet:
		return !user.Block.Func.Attrs.Result.Has(extensions)
	}
	return user.Op == ir.OpTrunc
}
