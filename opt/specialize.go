package opt

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

const (
	// largestSpecialized is the codeSize of a function that may be copied, and largestCallback
	// the number of values in one that is likely to be inlined into the copy.
	largestSpecialized, largestCallback = 600, 64
	// specializedBudget is the codeSize of all the copies together.
	specializedBudget = 3000
)

// specializeCallbacks gives a function that calls a parameter in a loop, as a sort calls its comparison,
// a copy for each small function that it is passed. It is linear, since the copies have a budget.
//
//	call @sort(%p, @less)   =>   call @sort.1(%p, @less), in which @less is called directly
func specializeCallbacks(o *optimizer) error {
	if o.Level != O2 {
		return nil
	}
	s := specializer{optimizer: o, budget: specializedBudget, callsBack: map[*ir.Value]bool{},
		copies: map[specialization]*ir.Function{}}
	for _, f := range o.m.Definitions() {
		s.findCallbacks(f)
	}
	for len(s.work) > 0 {
		s.specialize(slicex.Pop(&s.work).Call())
	}
	return nil
}

type specializer struct {
	*optimizer
	budget    int
	work      []*ir.Value        // calls
	callsBack map[*ir.Value]bool // by parameter, once it has been asked about
	copies    map[specialization]*ir.Function
}

type specialization struct {
	param    *ir.Value
	callback *ir.Global
}

// findCallbacks lists the calls in f that pass a small function.
func (s *specializer) findCallbacks(f *ir.Function) {
	for address := range f.Addresses() {
		for u := range address.Uses() {
			if u.Index() > 0 && u.User().IsCall() && isSmallCallback(address) {
				s.work = append(s.work, u.User())
			}
		}
	}
}

func isSmallCallback(x *ir.Value) bool {
	g := x.Global()
	return g != nil && x.Imm == 0 && g.Func != nil && g.Func.IsDefined() && !g.Linkage.IsInterposable() &&
		!g.Func.Attrs.Has(ir.NoInline) && g.Func.NumValues() <= largestCallback
}

func (s *specializer) specialize(call ir.Call) {
	caller, f := call.Value.Block.Func, call.Callee
	if f == nil || caller.Attrs.Has(ir.OptSize|ir.MinSize|ir.Cold|ir.OptNone) {
		return
	}
	for i, param := range f.Params {
		if !isSmallCallback(call.Arg(i)) || !s.isCalledOften(f, param, callbackDepth) {
			continue
		}
		key := specialization{param, call.Arg(i).Global()}
		if s.copies[key] == nil {
			s.copies[key] = s.copyWith(f, i, key.callback)
		}
		if twin := s.copies[key]; twin != nil {
			call.Value.SetArg(0, caller.Address(&twin.Global, 0))
			s.touch(caller)
		}
		return
	}
}

// callbackDepth is how many functions may only pass a callback on.
const callbackDepth = 3

// isCalledOften reports whether f calls a parameter in a loop, or passes it to a function that does.
func (s *specializer) isCalledOften(f *ir.Function, param *ir.Value, depth int) bool {
	if often, asked := s.callsBack[param]; asked || depth == 0 {
		return often
	}
	s.callsBack[param] = false
	if !mayCopy(f) {
		return false
	}
	loops := f.FindLoops(f.Dominators())
	for u := range param.Uses() {
		if v := u.User(); v.IsCall() {
			callee, i := v.Call().Callee, u.Index()-1
			if i < 0 && loops.Depth(v.Block) > 0 || i >= 0 && callee != nil && i < len(callee.Params) &&
				s.isCalledOften(callee, callee.Params[i], depth-1) {
				s.callsBack[param] = true
			}
		}
	}
	return s.callsBack[param]
}

func mayCopy(f *ir.Function) bool {
	if !f.IsDefined() || f.Linkage.IsInterposable() || f.Sig.Variadic || f.Hooks != nil ||
		f.Attrs.Has(ir.OptSize|ir.MinSize|ir.Cold|ir.OptNone|ir.ReturnsTwice) ||
		slices.ContainsFunc(f.Params, func(p *ir.Value) bool { return f.ParamPassing(int(p.Imm)) != ir.ByPointer }) {
		return false
	}
	s := shapeOf(f)
	return !s.uninlinable && s.size <= largestSpecialized
}

// copyWith returns a function that does what f does when parameter i is the callback, or nil if the budget is spent.
func (s *specializer) copyWith(f *ir.Function, i int, callback *ir.Global) *ir.Function {
	shape := shapeOf(f)
	if s.budget -= shape.size; s.budget < 0 {
		return nil
	}
	twin := s.m.NewFunction(f.Name, f.Sig)
	twin.Linkage, twin.Pos, twin.Place, twin.Attrs = ir.Internal, f.Pos, f.Place, f.Attrs
	twin.Conv, twin.CPU, twin.Features = f.Conv, f.CPU, f.Features
	at := ir.AtEnd(twin.NewBlock())
	args := slices.Clone(twin.Params)
	args[i] = twin.Address(callback, 0)
	call := at.CallFunc(f, args...)
	if call.Type == ir.Void {
		at.Ret()
	} else {
		at.Ret(call)
	}
	s.history[twin] = &history{heat: s.history[f].heat}
	s.withBody(twin, func(c *body) { c.newInliner().inline(call.Call(), shape) })
	s.findCallbacks(twin)
	return twin
}
