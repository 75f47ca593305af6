package wasm32

// This file lowers the receiving side: parameters and returns.

import "github.com/irwasm/irwasm/ir"

// A worker lowers one function after another.
type worker struct {
	*lowering
	*classifier // of the function or the call that is being lowered
	classifiers classifiers
	sites       map[siteKey]*callPlan
	body

	pending []*ir.Value // scratch: the instructions to rewrite
	args    []*ir.Value // scratch: the operands of a lowered call
}

// A body is the state of the function being lowered.
type body struct {
	f    *ir.Function
	plan *plan
	sig  *signature // nil if f is plain
	err  error

	resultAddress, overflow, varargs *ir.Value // the hidden parameters

	// The k-th temporary of every call is slots[k]: none outlives its call.
	slots     []*ir.Value
	liveSlots int
}

func (w *worker) failf(pos ir.Pos, format string, args ...any) {
	if w.err == nil {
		w.err = w.module.Sources.Errorf(pos, format, args...)
	}
}

func (w *worker) lowerFunction(f *ir.Function) error {
	w.body, w.classifier = body{f: f, plan: &w.plans[f.Index]}, w.classifiers.of(f.Attrs)
	if !w.plan.plain {
		w.sig = w.classify(f.Sig, w.plan.multiValue)
		w.plan.sig, w.plan.attrs = w.sig.lowered, w.lowerAttrs(w.sig, f.Attrs)
	}
	if !f.IsDefined() {
		return nil
	}
	if w.findPending() {
		placeArgumentBlocks(f)
		w.plan.untidy = true
	}
	if w.sig != nil {
		w.receiveParams()
	}
	for _, v := range w.pending {
		if v.IsCall() {
			w.lowerCall(v)
		} else {
			w.lowerListOp(v)
		}
	}
	if w.sig != nil && w.sig.lowered.Result() != f.Sig.Result() {
		w.plan.untidy = true
		for _, b := range f.Blocks {
			if b.Last().Op == ir.OpRet && b.MustTailCall() == nil {
				w.lowerReturn(b.Last())
			}
		}
	}
	return w.err
}

// findPending lists the instructions to rewrite, and reports whether there is an inalloca block.
func (w *worker) findPending() (hasBlocks bool) {
	w.pending = w.pending[:0]
	for _, b := range w.f.Blocks {
		for v := b.First(); v != nil; v = v.Next() {
			switch v.Op {
			case ir.OpCall, ir.OpInvoke:
				if !w.isPlainCall(v) {
					w.pending = append(w.pending, v)
				}
			case ir.OpVAStart, ir.OpVACopy, ir.OpVAArg:
				w.pending = append(w.pending, v)
			case ir.OpAlloca:
				hasBlocks = hasBlocks || v.Has(ir.FlagInAlloca)
			}
		}
	}
	return hasBlocks
}

// receiveParams makes the new parameters and rebuilds the old ones from them.
func (w *worker) receiveParams() {
	f, s := w.f, w.sig
	params := make([]*ir.Value, 0, len(s.lowered.Params()))
	add := func(t *ir.Type, name string) *ir.Value {
		p := f.NewParam(t)
		if p.Pos = f.Pos; name != "" {
			f.SetName(p, name)
		}
		params = append(params, p)
		return p
	}
	b := ir.AtStart(f.Entry())
	if s.result.inMemory {
		w.resultAddress = add(ir.Ptr, "result")
	}
	for i, old := range f.Params {
		parts := s.params[i].parts
		if len(parts) == 1 && parts[0] == old.Type {
			params = append(params, old)
			continue
		}
		for _, part := range parts {
			add(part, f.NameOf(old))
		}
		if old.IsUsed() && !s.params[i].inMemory {
			old.ReplaceUses(w.join(&b, old.Type, params[len(params)-len(parts):]))
			w.plan.untidy = true
		}
	}
	if s.overflows() {
		w.overflow = add(ir.Ptr, "overflow")
		for i, old := range f.Params {
			if p := s.params[i]; p.inMemory && old.IsUsed() {
				old.ReplaceUses(b.Load(old.Type, b.Field(w.overflow, p.offset), memoryAlign(old.Type)))
			}
		}
		w.plan.untidy = true
	}
	if s.source.Variadic {
		w.varargs = add(ir.Ptr, "varargs")
	}
	w.plan.params = params
}

// incoming returns the value of the pointer parameter i, wherever it arrived.
func (w *worker) incoming(b *ir.Builder, i int) *ir.Value {
	if p := w.sig.params[i]; p.inMemory {
		return b.Load(ir.Ptr, b.Field(w.overflow, p.offset), wordAlign)
	}
	return w.f.Params[i]
}

func (w *worker) lowerReturn(ret *ir.Value) {
	b, v := ir.Before(ret), ret.Arg(0)
	if w.sig.result.inMemory {
		b.Store(w.resultAddress, v, memoryAlign(v.Type))
		ret.SetArgs()
		return
	}
	parts := w.split(&b, w.args[:0], v, w.f.Attrs.Result.Set)
	if len(parts) > 1 {
		tuple := w.f.Poison(w.sig.lowered.Result())
		for i, part := range parts {
			tuple = b.Insert(tuple, part, int64(i))
		}
		parts = append(parts[:0], tuple)
	}
	ret.SetArgs(parts...)
}

// temporary returns frame memory that lives until endTemporaries.
func (w *worker) temporary(b *ir.Builder, size int64, align ir.Align) *ir.Value {
	if w.liveSlots == len(w.slots) {
		w.slots = append(w.slots, b.Slot(1, 0))
	}
	slot := w.slots[w.liveSlots]
	w.liveSlots++
	slot.Imm, slot.Align = max(slot.Imm, uint64(size)), max(slot.Align, align)
	b.Emit(ir.OpLifetimeStart, ir.Void, slot)
	return slot
}

func (w *worker) endTemporaries(b *ir.Builder) {
	for _, slot := range w.slots[:w.liveSlots] {
		b.Emit(ir.OpLifetimeEnd, ir.Void, slot)
	}
	w.liveSlots = 0
}
