package wasm32

// This file lowers the sending side: calls and invokes.

import "github.com/irwasm/irwasm/ir"

// A callPlan is what all calls with one description and one target share.
type callPlan struct {
	sig     *signature
	attrs   *ir.Attrs // of the fixed arguments and the result, from both call and callee
	lowered *ir.CallSite
	// framed is lowered without its tail marker, for a callee that gets memory of this frame.
	framed *ir.CallSite
	traps  bool
}

type siteKey struct {
	ir.CallSite
	target  *ir.Function
	byAlias bool // which hides the target's attributes
}

// maxAliasChain bounds the search through aliases of aliases, which may form a cycle.
const maxAliasChain = 64

// functionAt returns the function that a global is, or is an alias of, or nil.
func functionAt(g *ir.Global) *ir.Function {
	for i := 0; i < maxAliasChain && g.Alias != nil && g.Alias.Offset == 0; i++ {
		g = g.Alias.Global
	}
	return g.Func
}

// targetOf returns the function that a call names, perhaps by an alias, or nil.
func targetOf(call *ir.Value) *ir.Function {
	if callee := call.Arg(0); callee.Op == ir.OpGlobal && callee.Imm == 0 {
		return functionAt(callee.Global())
	}
	return nil
}

// argAttrs returns what counts for argument i of a call of target, which may be nil.
func argAttrs(call ir.Call, target *ir.Function, i int) ir.ParamAttrs {
	attrs := call.ArgAttrs(i)
	if target == nil || i >= len(target.Sig.Params()) || target.Sig.Params()[i] != call.Arg(i).Type {
		return attrs
	}
	declared := target.Attrs.Param(i)
	if declared.Has(extensions) { // the callee relies on its own
		attrs.Set = attrs.Set&^extensions | declared.Set&extensions
	}
	if declared.Has(ir.ArgumentMemoryKind) {
		attrs = attrs.With(passingOf(declared))
	}
	return attrs
}

// passingOf returns the attributes that say how a value is passed, without any promise about it.
func passingOf(attrs ir.ParamAttrs) ir.ParamAttrs {
	passing := ir.ParamAttrs{Set: attrs.Set & (extensions | ir.ArgumentMemoryKind)}
	if attrs.Has(ir.ArgumentMemoryKind) {
		passing.Pointee, passing.Size, passing.Align = attrs.Pointee, attrs.Size, attrs.Align
	}
	return passing
}

// resultAttrs returns what the caller may assume of the result. A definition
// extends as it says itself, whatever the call hopes for.
func (w *worker) resultAttrs(call ir.Call, target *ir.Function) ir.ParamAttrs {
	attrs := call.ResultAttrs()
	if target != nil && (w.plans[target.Index].defined || target.Attrs.Result.Has(extensions)) {
		attrs.Set &^= extensions
		if target.Sig.Result() == call.Sig.Result() {
			attrs.Set |= target.Attrs.Result.Set & extensions
		}
	}
	return attrs
}

func (w *worker) isPlainCall(v *ir.Value) bool {
	site, target := v.Aux.(*ir.CallSite), targetOf(v)
	if target != nil && (target.Sig != site.Sig || !w.plans[target.Index].plain) {
		return false
	}
	return isPlain(site.Sig, site.Attrs)
}

func (w *worker) planCall(call ir.Call, target *ir.Function) *callPlan {
	key := siteKey{*call.CallSite, target, call.Target() != target}
	if p := w.sites[key]; p != nil {
		return p
	}
	multiValue := target != nil && w.plans[target.Index].multiValue
	p := &callPlan{sig: w.classify(call.Sig, multiValue)}
	p.traps = target != nil && !sameWasmType(p.sig.lowered, w.classify(target.Sig, multiValue).lowered)
	p.attrs = &ir.Attrs{
		Func: call.Attrs.Func, Result: w.resultAttrs(call, target), Params: make([]ir.ParamAttrs, len(p.sig.params)),
	}
	for i := range p.attrs.Params {
		attrs := argAttrs(call, target, i)
		if target != nil && w.plans[target.Index].overwrites {
			attrs.Set &^= ir.NoCopy
		}
		if target != nil && attrs.Has(ir.ArgumentMemoryKind) && target.ParamPassing(i) == ir.ByPointer {
			w.plan.readers = append(w.plan.readers, target)
		}
		p.attrs.Params[i] = attrs
	}
	p.lowered = &ir.CallSite{Sig: p.sig.lowered, Attrs: w.lowerAttrs(p.sig, p.attrs), Conv: call.Conv, Tail: call.Tail}
	p.framed = p.lowered
	if call.Tail == ir.TailMay || call.Tail == ir.TailMust {
		p.framed = &ir.CallSite{Sig: p.sig.lowered, Attrs: p.lowered.Attrs, Conv: call.Conv}
	}
	w.sites[key] = p
	return p
}

func (w *worker) lowerCall(v *ir.Value) {
	call, target := v.Call(), targetOf(v)
	caller := w.classifier
	if w.classifier = w.classifiers.of(call.Attrs); target != nil { // a known callee has the last word
		w.classifier = w.classifiers.of(target.Attrs)
	}
	defer func() { w.classifier = caller }()
	p := w.planCall(call, target)
	jumps := call.Tail == ir.TailMust && caller.classify(call.Sig, false).lowered == p.sig.lowered && w.canJump(v, p)
	if w.Remarks != nil {
		w.remarkCopies(call, target, p, jumps)
	}
	if p.traps {
		replaceByTrap(v)
		w.plan.untidy = true
		return
	}
	if w.Remarks != nil && (target == nil || !w.plans[target.Index].closed) {
		w.remarkPublicExtensions(v, p)
	}
	if jumps {
		w.lowerJump(v, p)
		return
	}

	b, site := ir.Before(v), p.lowered
	var result, overflow *ir.Value
	w.args = append(w.args[:0], v.Arg(0))
	if p.sig.result.inMemory {
		result = w.temporary(&b, v.Type.StoreSize(), memoryAlign(v.Type))
		w.args = append(w.args, result)
	}
	if p.sig.overflows() {
		overflow = w.temporary(&b, p.sig.overflowSize, stackAlign)
	}
	for i, attrs := range p.attrs.Params {
		if attrs.Has(ir.ArgumentMemoryKind) {
			site = p.framed
		}
		w.send(&b, p, i, w.copyIfByVal(&b, call.Arg(i), attrs), overflow)
	}
	if overflow != nil {
		w.args = append(w.args, overflow)
	}
	if call.Sig.Variadic {
		w.args = append(w.args, w.packVarargs(&b, call, target))
	}
	if w.liveSlots > 0 || call.Tail == ir.TailMust {
		site = p.framed // the copy is in this frame, so the call is no tail call
	}
	w.receiveResult(v, p, site, result)
}

// send passes the fixed argument i.
func (w *worker) send(b *ir.Builder, p *callPlan, i int, arg, overflow *ir.Value) {
	if way := p.sig.params[i]; way.inMemory {
		b.Store(b.Field(overflow, way.offset), arg, memoryAlign(arg.Type))
	} else {
		w.args = w.split(b, w.args, arg, p.attrs.Params[i].Set)
	}
	if !isWasmScalar(arg.Type) && !arg.IsWordConst() {
		w.plan.untidy = true
	}
}

// copyIfByVal returns the pointer that the callee gets for arg.
func (w *worker) copyIfByVal(b *ir.Builder, arg *ir.Value, attrs ir.ParamAttrs) *ir.Value {
	if !attrs.Has(ir.ByVal) {
		return arg
	}
	w.noteRead(arg)
	if attrs.Has(ir.NoCopy) {
		return arg
	}
	slot := w.temporary(b, attrs.Size, attrs.Align)
	b.MemCopy(slot, attrs.Align, arg, attrs.Align, attrs.Size)
	w.plan.untidy = true
	return slot
}

func (w *worker) noteRead(p *ir.Value) {
	if deniesRead(w.f, p) {
		w.plan.readers = append(w.plan.readers, w.f)
	}
}

// receiveResult gives the call v its new operands and description, and rebuilds its result.
func (w *worker) receiveResult(v *ir.Value, p *callPlan, site *ir.CallSite, memory *ir.Value) {
	lowered := v
	if t := site.Sig.Result(); t == v.Type || !v.IsUsed() {
		v.SetArgs(w.args...)
		v.Type = t
	} else {
		before := ir.Before(v)
		lowered = before.Emit(v.Op, t, w.args...)
	}
	lowered.Aux = site
	if lowered == v && w.liveSlots == 0 {
		return
	}
	b := ir.After(v)
	if lowered != v {
		w.plan.untidy = true
		if memory != nil {
			v.Replace(b.Load(v.Type, memory, memoryAlign(v.Type)))
		} else {
			v.Replace(w.join(&b, v.Type, resultParts(&b, lowered, len(p.sig.result.parts))))
		}
	}
	w.endTemporaries(&b)
}

func resultParts(b *ir.Builder, call *ir.Value, n int) []*ir.Value {
	switch n {
	case 0:
		return nil
	case 1:
		return []*ir.Value{call}
	}
	return fieldsOf(b, call)
}

// replaceByTrap replaces a call or invoke that cannot be made.
func replaceByTrap(call *ir.Value) {
	b := ir.Before(call)
	b.Emit(ir.OpTrap, ir.Void)
	if call.Op == ir.OpInvoke {
		call.Block.JumpTo(0)
	} else {
		call.Remove()
	}
}
