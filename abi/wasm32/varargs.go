package wasm32

// The caller packs variadic arguments into a buffer in its frame, and passes
// the address last. This file fills that buffer and reads it.

import "github.com/irwasm/irwasm/ir"

// A varargBuffer is the layout of one call's variadic arguments.
type varargBuffer struct {
	slots []varargSlot
	// The arguments lie from start to size.
	start, size int64
	align       ir.Align
}

type varargSlot struct {
	value  *ir.Value
	offset int64
	copied int64 // if not zero, the slot holds so many bytes from behind value
}

func (v *varargBuffer) add(slot varargSlot, size int64, align ir.Align) {
	slot.offset = align.Up(v.size)
	v.slots, v.size, v.align = append(v.slots, slot), slot.offset+size, max(v.align, align)
}

// packVarargs returns the address of the variadic arguments of a call.
func (w *worker) packVarargs(b *ir.Builder, call ir.Call, target *ir.Function) *ir.Value {
	fixed := len(call.Sig.Params())
	if call.Tail == ir.TailMust && w.varargs != nil && call.NumArgs() == fixed {
		return w.varargs
	}
	var buffer varargBuffer
	style, add := w.styleFor(call, target), w.addVararg
	if w.module.Layout.IsWide() {
		buffer, add = w.placeWideVarargs(call), w.addWideVararg
	}
	for i := fixed; i < call.NumArgs() && w.fitsVarargs(b.Pos, call.Arg(i).Type); i++ {
		w.checkForeignVararg(call, i, style)
		add(b, &buffer, call.Arg(i), call.ArgAttrs(i), style)
	}
	if buffer.size == 0 {
		return w.f.Zero(ir.Ptr)
	}
	address := w.temporary(b, buffer.size, buffer.align)
	for _, slot := range buffer.slots {
		at, align := b.Field(address, slot.offset), buffer.align.At(slot.offset)
		if slot.copied > 0 {
			b.MemCopy(at, align, slot.value, 0, slot.copied)
		} else {
			b.Store(at, slot.value, align)
		}
	}
	return b.Field(address, buffer.start)
}

func (w *worker) addVararg(b *ir.Builder, buffer *varargBuffer, arg *ir.Value, attrs ir.ParamAttrs, style varargStyle) {
	if style.x86 && attrs.Has(ir.ByVal) {
		if w.noteRead(arg); attrs.Size > 0 {
			buffer.add(varargSlot{value: arg, copied: attrs.Size}, attrs.Size, wordAlign)
		}
		return
	}
	if arg.Type.IsInt() {
		attrs.Set |= ir.ZeroExt // unless it is signext: the callee reads a whole slot
	}
	parts := w.split(b, nil, w.copyIfByVal(b, arg, attrs), attrs.Set)
	w.eachVarargSlot(arg.Type, style, func(part *ir.Type, align ir.Align) {
		buffer.add(varargSlot{value: parts[0]}, part.StoreSize(), align)
		parts = parts[1:]
	})
	w.plan.untidy = w.plan.untidy || !isWasmScalar(arg.Type)
}

// lowerListOp rewrites an operation on a va_list, which is a pointer to the next slot.
func (w *worker) lowerListOp(v *ir.Value) {
	b, list := ir.Before(v), v.Arg(0)
	switch {
	case v.Op == ir.OpVAArg:
		v.ReplaceUses(w.nextVararg(&b, list, v.Type))
	case v.Op == ir.OpVACopy:
		b.Store(list, b.Load(ir.Ptr, v.Arg(1), wordAlign), wordAlign)
	case w.varargs == nil:
		w.failf(v.Pos, "llvm.va_start in @%s, which is not variadic", w.f.Name)
	default:
		b.Store(list, w.varargs, wordAlign)
	}
	v.Remove()
	w.plan.untidy = true
}

func (w *worker) nextVararg(b *ir.Builder, list *ir.Value, t *ir.Type) *ir.Value {
	if !w.fitsVarargs(b.Pos, t) {
		return w.f.Poison(t)
	}
	var parts []*ir.Value
	at, known := b.Load(ir.Ptr, list, wordAlign), wordAlign
	w.eachVarargSlot(t, w.style, func(part *ir.Type, align ir.Align) {
		if align > known {
			past := b.PtrAdd(at, w.f.Int(ir.I32, align.Bytes()-1), 0)
			at, known = b.Emit(ir.OpPtrMask, ir.Ptr, past, w.f.Int(ir.I32, -align.Bytes())), align
		}
		parts = append(parts, b.Load(part, at, known))
		at, known = b.Field(at, part.StoreSize()), known.At(part.StoreSize())
	})
	b.Store(list, at, wordAlign)
	return w.join(b, t, parts)
}

// maxVarargParts bounds the stores that one argument asks for. C passes no more than two parts.
const maxVarargParts = 1 << 8

func (w *worker) fitsVarargs(pos ir.Pos, t *ir.Type) bool {
	fits := w.countParts(t) < maxVarargParts
	if !fits {
		w.failf(pos, "a variadic argument of type %s is too large: it must hold fewer than %d scalars",
			t, maxVarargParts)
	}
	return fits
}
