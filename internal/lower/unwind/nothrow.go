package unwind

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// nothrowTag ends the name of each nothrow form of operator new.
const nothrowTag = "RKSt9nothrow_t"

// newOperators has the throwing forms of operator new: for an array, and then the one that it defers to.
var newOperators = [][]string{
	{"_Znam", "_Znwm"}, {"_ZnamSt11align_val_t", "_ZnwmSt11align_val_t"},
	{"_Znaj", "_Znwj"}, {"_ZnajSt11align_val_t", "_ZnwjSt11align_val_t"},
}

func isOperatorNew(name string) bool {
	return strings.HasPrefix(name, "_Znw") || strings.HasPrefix(name, "_Zna")
}

// AddNothrowForms gives a module that replaces operator new by one that may throw the nothrow forms that go with it.
// They must catch, and the C++ libraries are built without exceptions. It comes before symbols are resolved.
// It returns the forms, which are weak, but should beat a library's weak ones wherever those stand.
func AddNothrowForms(modules []*ir.Module) (added []*ir.Global) {
	// Code that throws nothing should not come to need the runtime.
	if !slices.ContainsFunc(modules, func(m *ir.Module) bool {
		return slices.ContainsFunc(throwers, func(name string) bool { return m.Lookup(name) != nil })
	}) {
		return nil
	}
	definer := func(name string) int {
		return slices.IndexFunc(modules, func(m *ir.Module) bool { return m.Definition(name) != nil })
	}
	for _, forms := range newOperators {
		for i, form := range forms {
			for _, replaced := range forms[i:] {
				if n := definer(replaced); n >= 0 && definer(form+nothrowTag) < 0 {
					(&lowering{m: modules[n]}).defineNothrow(form, modules[n].Definition(replaced).Func)
					if g := modules[n].Definition(form + nothrowTag); g != nil {
						added = append(added, g)
					}
				}
			}
		}
	}
	return added
}

// defineNothrow writes `try { return form(...); } catch (...) { return null; }`.
func (l *lowering) defineNothrow(form string, throwing *ir.Function) {
	if throwing == nil || throwing.Attrs.Has(ir.NoUnwind) || throwing.Sig.Result() != ir.Ptr {
		return
	}
	sig := ir.Func(ir.Ptr, append(slices.Clone(throwing.Sig.Params()), ir.Ptr), false)
	f, callee := l.function(form+nothrowTag, sig).Func, l.function(form, throwing.Sig).Func
	if f == nil || f.IsDefined() || f.Sig != sig || callee == nil || callee.Sig != throwing.Sig {
		return
	}
	f.Linkage, f.Attrs, f.Pos = ir.Weak, ir.NoAttrs, throwing.Pos
	at := ir.AtEnd(f.NewBlock())
	at.Pos = f.Pos
	call := at.CallFunc(callee, f.Params[:len(f.Params)-1]...)
	at.Ret(call)

	pad, at := l.newPad(f)
	pad.Flags = 0
	pad.SetArgs(f.Zero(ir.Ptr))
	l.call(&at, "__cxa_begin_catch", ir.Ptr, ir.NoUnwind, at.Extract(pad, 0))
	l.call(&at, "__cxa_end_catch", ir.Void, 0)
	at.Ret(f.Zero(ir.Ptr))
	call.CallToInvoke(pad.Block)
	f.SortBlocks()
}
