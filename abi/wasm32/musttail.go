package wasm32

// A musttail call frees the caller's frame before the callee starts, so all
// the memory that it passes must be memory that the caller was given.

import "github.com/irwasm/irwasm/ir"

// canJump reports whether the result of a musttail call can be returned as it
// arrives. If it is not extended as the caller declares, the call must come back.
func (w *worker) canJump(call *ir.Value, p *callPlan) bool {
	declared := w.f.Attrs.Result.Set & extensions
	return call.Block.MustTailCall() == call && (isWasmScalar(call.Type) || p.attrs.Result.Set&declared == declared)
}

func (w *worker) lowerJump(v *ir.Value, p *callPlan) {
	call, b := v.Call(), ir.Before(v)
	if reason := w.jumpObstacle(call, p); reason != "" {
		w.failf(v.Pos, "this musttail call cannot be compiled: %s", reason)
		return
	}
	args := v.AppendArgs(nil)[1:]
	w.moveByValArgs(&b, p, args)

	w.args = append(w.args[:0], v.Arg(0))
	if p.sig.result.inMemory {
		w.args = append(w.args, w.resultAddress)
	}
	for i, arg := range args {
		w.send(&b, p, i, arg, w.overflow)
	}
	if p.sig.overflows() {
		w.args = append(w.args, w.overflow)
	}
	if call.Sig.Variadic {
		w.args = append(w.args, w.varargs)
	}
	v.SetArgs(w.args...)
	v.Type, v.Aux = p.sig.lowered.Result(), p.lowered
	if v.Type == ir.Void {
		v.Next().SetArgs()
	} else {
		v.Next().SetArgs(v)
	}
}

// jumpObstacle says what memory the call needs that the caller was not given, if any.
func (w *worker) jumpObstacle(call ir.Call, p *callPlan) string {
	switch {
	case call.Sig.Result() != w.f.Sig.Result():
		return "its result is not the caller's"
	case call.NumArgs() > len(p.sig.params) || call.Sig.Variadic && w.varargs == nil:
		return "it can only forward the caller's own variadic arguments"
	case p.sig.overflows() && call.Sig != w.f.Sig:
		return "so many arguments fit only where the caller has the same parameters"
	}
	for i, attrs := range p.attrs.Params {
		if own := w.f.Attrs.Param(i); attrs.Has(ir.ByVal) &&
			(!own.Has(ir.ByVal) || own.Size < attrs.Size || own.Align < attrs.Align) {
			return "a byval argument needs a byval parameter of the caller in the same place, as large and as aligned"
		}
	}
	return ""
}

// moveByValArgs copies each byval argument into the caller's own parameter in
// the same place, and puts that in args. The copies happen as if at once.
func (w *worker) moveByValArgs(b *ir.Builder, p *callPlan, args []*ir.Value) {
	var moving []int
	for i, attrs := range p.attrs.Params {
		if attrs.Has(ir.ByVal) && args[i] != w.f.Params[i] {
			moving = append(moving, i)
			w.noteRead(args[i])
			w.plan.untidy = true
		}
	}
	// The first to move reads before anything is overwritten. A later one may
	// lie in a parameter, unless it is known to be some other object.
	for _, i := range moving[min(1, len(moving)):] {
		if base := baseOf(args[i]); base.Op != ir.OpAlloca && base.Op != ir.OpGlobal {
			args[i] = w.copyIfByVal(b, args[i], passingOf(p.attrs.Params[i]))
		}
	}
	for k, i := range moving {
		attrs, own := p.attrs.Params[i], w.incoming(b, i)
		if move := b.MemCopy(own, attrs.Align, args[i], attrs.Align, attrs.Size); k == 0 {
			move.Op = ir.OpMemMove
		}
		args[i] = own
	}
	w.endTemporaries(b)
}
