package wasm32

// Native linkers do not check types, so front ends get away with loose
// declarations; wasm would trap. This file rewrites such calls to the type of
// the definition, in time linear in the direct calls.
//
//	%p = call ptr @malloc(i64 %n)
//
// becomes
//
//	%low = trunc i64 %n to i32
//	%p = call ptr @malloc(i32 %low)

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
)

// An Outside is the definition, in an object or archive, of a function that a module declares.
type Outside struct {
	Sig       *ir.Type // its wasm signature; nil if there is no such definition
	InLibrary bool     // a C library has it, so that its name says what it is
}

// AdaptCalls makes each direct call agree with the definition that it reaches, or else trap.
// Each function whose calls had to change gets one warning, as does each printf or
// scanf format that disagrees with its arguments. No address changes.
func AdaptCalls(m *ir.Module, pool parallel.Pool, outside func(*ir.Function) Outside, warn func(ir.Pos, string)) {
	a := newAdapter(m, warn)
	calls := findCalls(m, pool, func(callee *ir.Function, v *ir.Value) bool {
		return !callee.IsDefined() || v.Aux.(*ir.CallSite).Sig != callee.Sig
	})
	for _, g := range m.Globals {
		f := g.Func
		if f == nil || isThunk(f) {
			continue
		}
		sig, known := f.Sig, f.IsDefined()
		if !known {
			def := outside(f)
			if known = def.Sig != nil; known {
				sig = a.definitionType(f, calls[f.Index], def)
				extendNarrowArgs(f, calls[f.Index])
			} else if lacksPrototype(f) {
				sig = prototypeFrom(f, calls[f.Index])
			}
			if (!known || def.InLibrary) && !m.Layout.IsWide() {
				checkFormats(f, calls[f.Index], warn)
			}
		}
		a.adaptFunction(f, sig, calls[f.Index], known)
	}
}

// CanReach reports whether f, which m declares, is called in a way that [AdaptCalls] can make agree with def.
func CanReach(m *ir.Module, f *ir.Function, def Outside) bool {
	a := newAdapter(m, nil)
	if !lacksPrototype(f) && a.lowersTo(f.Sig, def.Sig) {
		return true
	}
	calls := directCalls(m, func(callee *ir.Function) bool { return callee == f })[f.Index]
	sig := a.definitionType(f, calls, def)
	fails := func(v *ir.Value) bool { return !a.agree(v.Call().Sig, sig) && !canAdapt(v.Call(), f, sig) }
	return (len(calls) > 0 || lacksPrototype(f)) && !slices.ContainsFunc(calls, fails)
}

type adapter struct {
	warn         func(pos ir.Pos, text string)
	scalar, simd *classifier // features are not settled yet
}

func newAdapter(m *ir.Module, warn func(pos ir.Pos, text string)) *adapter {
	return &adapter{warn, newClassifier(basicC(false), m.Layout), newClassifier(basicC(true), m.Layout)}
}

// directCalls lists the calls, of any type, of the wanted functions by Global.Index.
func directCalls(m *ir.Module, wanted func(*ir.Function) bool) [][]*ir.Value {
	return findCalls(m, parallel.Pool{Workers: 1}, func(f *ir.Function, _ *ir.Value) bool { return wanted(f) })
}

// findCalls is directCalls for a choice that looks at each call.
func findCalls(m *ir.Module, pool parallel.Pool, wanted func(*ir.Function, *ir.Value) bool) [][]*ir.Value {
	type site struct {
		callee int
		call   *ir.Value
	}
	callers := m.Definitions()
	found := make([][]site, parallel.Spans(len(callers)))
	pool.EachSpan(len(callers), func(span, first, end int) {
		var sites []site
		for _, caller := range callers[first:end] {
			for address := range caller.Addresses() {
				f, earlier := functionAt(address.Global()), len(sites)
				if f == nil || address.Imm != 0 {
					continue
				}
				for u := range address.Uses() {
					if v := u.User(); v.IsCall() && u.Index() == 0 && wanted(f, v) {
						sites = append(sites, site{f.Index, v})
					}
				}
				slices.Reverse(sites[earlier:]) // the latest use comes first
			}
		}
		found[span] = sites
	})
	calls := make([][]*ir.Value, len(m.Globals))
	for _, s := range slices.Concat(found...) {
		calls[s.callee] = append(calls[s.callee], s.call)
	}
	return calls
}

func lacksPrototype(f *ir.Function) bool {
	return f.Attrs.Has(ir.NoPrototype) && f.Sig.Variadic && !f.IsDefined()
}

// prototypeFrom guesses the type of a function declared without one: that of its first call.
func prototypeFrom(f *ir.Function, calls []*ir.Value) *ir.Type {
	if len(calls) == 0 {
		return ir.Func(f.Sig.Result(), f.Sig.Params(), false)
	}
	if sig := calls[0].Call().Sig; sig != f.Sig {
		return sig
	}
	return ir.Func(f.Sig.Result(), argTypes(calls[0]), false)
}

// settlePrototypes gives a type to each function that is still declared without one.
func settlePrototypes(m *ir.Module) {
	var calls [][]*ir.Value
	for _, g := range m.Globals {
		if f := g.Func; f != nil && lacksPrototype(f) {
			if calls == nil {
				calls = directCalls(m, lacksPrototype)
			}
			newAdapter(m, func(ir.Pos, string) {}).adaptFunction(f, prototypeFrom(f, calls[f.Index]),
				calls[f.Index], false)
		}
	}
}

// lowersTo reports whether the function type t is passed as the wasm signature.
func (a *adapter) lowersTo(t, wasm *ir.Type) bool {
	return sameWasmType(a.scalar.classify(t, false).lowered, wasm) ||
		sameWasmType(a.simd.classify(t, false).lowered, wasm)
}

// agree reports whether a call of one type can reach a function of the other as it is.
func (a *adapter) agree(call, callee *ir.Type) bool {
	return call.Variadic == callee.Variadic &&
		(a.lowersTo(call, a.scalar.classify(callee, false).lowered) ||
			a.lowersTo(call, a.simd.classify(callee, false).lowered))
}

// definitionType returns the IR type that is nearest to the declaration of f
// among those that are passed as its definition's wasm signature.
func (a *adapter) definitionType(f *ir.Function, calls []*ir.Value, def Outside) *ir.Type {
	declared, wasm := f.Sig, def.Sig
	if lacksPrototype(f) {
		declared = prototypeFrom(f, calls)
	}
	params := slices.Clone(wasm.Params())
	// A wasm signature does not show whether its last i32 is a vararg buffer.
	fits := a.lowersTo(declared, wasm)
	variadic := declared.Variadic && (!def.InLibrary || !isFixedLibraryFunction(f.Name)) &&
		(fits || len(params) == len(declared.Params())+1)
	if library, ok := variadicLibraryFunction(f.Name); ok && def.InLibrary && len(params) == library.fixed+1 {
		variadic = true
	}
	if fits && declared.Variadic == variadic {
		return declared
	}
	if variadic = variadic && params[len(params)-1] == ir.I32; variadic {
		params = params[:len(params)-1]
	}
	for i, t := range declared.Params()[:min(len(params), len(declared.Params()))] {
		if sameWasmValue(t, params[i]) {
			params[i] = t
		}
	}
	result := wasm.Result()
	if sameWasmValue(declared.Result(), result) {
		result = declared.Result()
	}
	return ir.Func(result, params, variadic)
}

// adaptFunction gives f the type sig, and adapts its calls.
func (a *adapter) adaptFunction(f *ir.Function, sig *ir.Type, calls []*ir.Value, defined bool) {
	var warnedOfAdapting, warnedOfTrap bool
	warnOnce := func(warned *bool, call ir.Call, outcome string) {
		if *warned {
			return
		}
		*warned = true
		how := "declared"
		if defined {
			how = "defined"
		}
		a.warn(call.Value.Pos, fmt.Sprintf("@%s is called as %s but %s as %s; %s", f.Name, call.Sig, how, sig, outcome))
	}
	for _, v := range calls {
		switch call := v.Call(); {
		case call.Sig == sig || forwards(v.Block) && v == v.Block.MustTailCall():
		case a.agree(call.Sig, sig):
			// Where values pair up, spelling out the conversion defines their upper bits.
			pairUp := len(call.Sig.Params()) == len(sig.Params()) && (v.Type == ir.Void) == (sig.Result() == ir.Void)
			if pairUp && call.Tail != ir.TailMust && canAdapt(call, f, sig) {
				adaptCall(v, f, sig)
			}
		case canAdapt(call, f, sig):
			warnOnce(&warnedOfAdapting, call, "the call is adapted")
			adaptCall(v, f, sig)
		default:
			warnOnce(&warnedOfTrap, call, "the call cannot be adapted, and traps if it is reached")
			replaceByTrap(v)
		}
	}
	if sig != f.Sig {
		redeclare(f, sig)
	}
}

// extendNarrowArgs makes the calls of f zero-extend where nothing says how to.
// Its definition may well take an int, as putchar does.
func extendNarrowArgs(f *ir.Function, calls []*ir.Value) {
	for i, t := range f.Sig.Params() {
		if !t.IsInt() || t.Bits >= 32 || f.Attrs.Param(i).Has(extensions) {
			continue
		}
		for _, v := range calls {
			if call := v.Call(); call.Callee == f && !call.Attrs.Param(i).Has(extensions) {
				editSite(v, func(site *ir.CallSite) {
					site.Attrs = site.Attrs.Clone(i + 1)
					site.Attrs.Params[i].Set |= ir.ZeroExt
				})
			}
		}
	}
}

// redeclare changes the type of a declaration, keeping what is said of the parts that stay.
func redeclare(f *ir.Function, sig *ir.Type) {
	attrs := &ir.Attrs{
		Func: f.Attrs.Func &^ (ir.NoPrototype | ir.NoMemory), Params: make([]ir.ParamAttrs, len(sig.Params())),
	}
	for i, t := range f.Sig.Params() {
		if i < len(sig.Params()) && sig.Params()[i] == t {
			attrs.Params[i] = f.Attrs.Param(i)
			attrs.Params[i].Set &^= ir.Returned
		}
	}
	if sig.Result() == f.Sig.Result() {
		attrs.Result = f.Attrs.Result
	}
	f.Sig, f.Attrs = sig, attrs
}

func convertible(from, to *ir.Type) bool {
	return from == to || (from.IsInt() || from == ir.Ptr) && (to.IsInt() || to == ir.Ptr)
}

// canAdapt reports whether a call can be rewritten to sig, the true type of f.
func canAdapt(call ir.Call, f *ir.Function, sig *ir.Type) bool {
	params, want, got := sig.Params(), call.Sig.Result(), sig.Result()
	if want != ir.Void && got != ir.Void && !convertible(got, want) || call.NumArgs() < len(params) {
		return false
	}
	for i := range call.NumArgs() {
		own, declared := call.Attrs.Param(i), f.Attrs.Param(i)
		if own.Has(ir.InAlloca|ir.Preallocated) || declared.Has(ir.InAlloca|ir.Preallocated) ||
			own.Has(ir.ByVal) && declared.Has(ir.ByVal) && own.Size != declared.Size {
			return false // an inalloca block cannot be converted, nor a byval resized
		}
		if i < len(params) && call.Arg(i).Type != params[i] &&
			(!convertible(call.Arg(i).Type, params[i]) || own.Has(ir.ByVal) || declared.Has(ir.ByVal)) {
			return false
		}
	}
	return true
}

// adaptCall rewrites a call for which canAdapt holds.
func adaptCall(v *ir.Value, f *ir.Function, sig *ir.Type) {
	call, b := v.Call(), ir.Before(v)
	site := &ir.CallSite{Sig: sig, Attrs: &ir.Attrs{Func: call.Attrs.Func}, Conv: f.Conv}
	// What the call said of memory may not hold once pointers travel differently.
	site.Attrs.Func &^= ir.NoMemory
	operands := []*ir.Value{v.Arg(0)}
	for i := range call.NumArgs() {
		arg, attrs := call.Arg(i), passingOf(argAttrs(call, f, i))
		switch {
		case i < len(sig.Params()) && arg.Type != sig.Params()[i]:
			arg, attrs = convert(&b, arg, sig.Params()[i], attrs.Set), ir.ParamAttrs{}
		case i < len(sig.Params()):
		case !sig.Variadic:
			continue
		case arg.Type == ir.F32 && i < len(call.Sig.Params()):
			arg = b.Cast(ir.OpFPExt, arg, ir.F64) // as C promotes it
		}
		operands, site.Attrs.Params = append(operands, arg), append(site.Attrs.Params, attrs)
	}
	adapted := b.Emit(v.Op, sig.Result(), operands...)
	adapted.Aux = site
	if v.IsUsed() {
		after := ir.After(v)
		v.ReplaceUses(convert(&after, adapted, v.Type, f.Attrs.Result.Set))
	}
	v.Remove()
}

// convert changes an integer or pointer to another such type, as C would: it
// is signed unless it is a pointer, a bool or marked zeroext. A missing value is zero.
func convert(b *ir.Builder, v *ir.Value, t *ir.Type, attrs ir.Attr) *ir.Value {
	switch v.Type {
	case t:
		return v
	case ir.Void:
		return b.Func.Zero(t)
	}
	op := ir.OpSExt
	if v.Type == ir.Ptr || attrs&ir.ZeroExt != 0 || v.Type == ir.I1 && attrs&ir.SignExt == 0 {
		op = ir.OpZExt
	}
	return b.Reinterpret(b.Resize(op, b.Reinterpret(v, ir.Int(v.Type.Bits)), ir.Int(t.Bits)), t)
}
