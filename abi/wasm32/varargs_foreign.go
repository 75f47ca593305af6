package wasm32

// clang spells va_arg out, so IR for another target steps through a va_list by that target's rules.
// This file lays out the arguments to suit, and refuses a call where it cannot tell how they will be read.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// styleFor returns the style for a call. Where the module and the library may both read, theirs must agree.
func (w *worker) styleFor(call ir.Call, target *ir.Function) varargStyle {
	switch readers := w.readers[target]; {
	case readers == byLibrary:
		return libraryStyle
	case readers == byLibrary|byModule, readers == byModule && w.mixed:
		if !slices.Equal(w.offsetsIn(w.style, call), w.offsetsIn(libraryStyle, call)) {
			w.failf(call.Value.Pos, "these variadic arguments may be read both by va_arg for %s and by the C library "+
				"or other code for wasm32, which expect different layouts: compile the source for wasm32-wasi",
				w.triple)
		}
	}
	return w.style
}

// offsetsIn returns where the slots of a call's variadic arguments would end.
func (w *worker) offsetsIn(style varargStyle, call ir.Call) (ends []int64) {
	var buffer varargBuffer
	for i := len(call.Sig.Params()); i < call.NumArgs() && w.countParts(call.Arg(i).Type) < maxVarargParts; i++ {
		if style.x86 && call.ArgAttrs(i).Has(ir.ByVal) {
			return nil
		}
		w.eachVarargSlot(call.Arg(i).Type, style, func(part *ir.Type, align ir.Align) {
			buffer.add(varargSlot{}, part.StoreSize(), align)
			ends = append(ends, buffer.size)
		})
	}
	return ends
}

// checkForeignVararg refuses an argument that the target's own back end would pass by its address, or align otherwise.
func (w *worker) checkForeignVararg(call ir.Call, i int, style varargStyle) {
	t := call.Arg(i).Type
	if w.windows && t.IsVector() && t.TotalBits() > 64 ||
		style.foreign && (t.IsVector() || !style.x86 && (t.Bits > 64 || call.ArgAttrs(i).Has(ir.ByVal))) {
		w.failf(call.Value.Pos, "unsupported variadic argument %d: it is not known where this target's va_arg "+
			"looks for it; compile the source for wasm32-wasi", i+1)
	}
}

// A wideSlot is the room of an argument of a 64-bit host, once its registers are used up.
// The call does not always show how va_arg will align it, but only that it is from least to most.
type wideSlot struct {
	size        int64
	least, most ir.Align
}

func (w *worker) wideSlotOf(t *ir.Type, attrs ir.ParamAttrs) wideSlot {
	layout, word := w.module.Layout, ir.WideSlotAlign(0)
	if attrs.Has(ir.ByVal) {
		return wideSlot{word.Up(attrs.Size), ir.WideSlotAlign(attrs.Align), ir.WideSlotAlign(attrs.Align)}
	}
	align := ir.WideSlotAlign(layout.AlignOf(t))
	if attrs.Has(ir.AlignedSlot) {
		align = stackAlign
	}
	slot := wideSlot{word.Up(layout.SizeOf(t)), align, align}
	switch {
	case w.windows:
		slot.least, slot.most = word, word
	case w.sysV && t.IsInt(): // an i128 may stand for a packed struct
		slot.least = word
	case t.Kind == ir.KindArray && (t.Elem.IsFloat() || t.Elem.IsVector()):
		// It stands for a struct, which may be aligned to as much as its size. Only Linux shows if that is over 8.
		if w.appleArm || align > word {
			slot.most = max(align, min(ir.AlignOf(slot.size), mostWideAlign))
		}
	}
	return slot
}

// mostWideAlign is the size of the largest struct that AArch64 passes as an array: four vectors.
const mostWideAlign ir.Align = 6

// placeWideVarargs returns an empty buffer that starts where every argument will lie
// the same however it is aligned. There is always such a place if only one is in doubt.
func (w *worker) placeWideVarargs(call ir.Call) varargBuffer {
	var slots []wideSlot
	for i := len(call.Sig.Params()); i < call.NumArgs(); i++ {
		slots = append(slots, w.wideSlotOf(call.Arg(i).Type, call.ArgAttrs(i)))
	}
	for start := int64(0); start < mostWideAlign.Bytes(); start += ir.WideSlotAlign(0).Bytes() {
		end := start
		if !slices.ContainsFunc(slots, func(s wideSlot) bool {
			inDoubt := s.least.Up(end) != s.most.Up(end)
			end = s.most.Up(end) + s.size
			return inDoubt
		}) {
			return varargBuffer{start: start, size: start}
		}
	}
	w.failf(call.Value.Pos, "unsupported with --retarget: this call does not show whether its variadic arguments "+
		"of 16 bytes or more are aligned to that, and no layout suits both")
	return varargBuffer{}
}

func (w *worker) addWideVararg(b *ir.Builder, buffer *varargBuffer, arg *ir.Value, attrs ir.ParamAttrs, _ varargStyle) {
	slot := w.wideSlotOf(arg.Type, attrs)
	if attrs.Has(ir.ByVal) {
		if w.noteRead(arg); attrs.Size > 0 {
			buffer.add(varargSlot{value: arg, copied: attrs.Size}, slot.size, slot.most)
		}
		return
	}
	if t := arg.Type; t.IsInt() && t.Bits < 64 {
		arg = b.Resize(cmp.Or(attrs.Extension(), ir.OpZExt), arg, ir.I64)
	}
	buffer.add(varargSlot{value: arg}, slot.size, slot.most)
	buffer.widenPointers(b, arg, buffer.slots[len(buffer.slots)-1].offset)
	w.plan.untidy = true
}

// widenPointers adds the upper half of each pointer in x, which is at offset.
func (v *varargBuffer) widenPointers(b *ir.Builder, x *ir.Value, offset int64) {
	if x.Type == ir.Ptr {
		sign := b.BinaryInt(ir.OpAShr, b.Reinterpret(x, ir.I32), 31)
		v.slots = append(v.slots, varargSlot{value: sign, offset: offset + ir.Ptr.StoreSize()})
	}
	for i := int64(0); x.Type.IsAggregate() && i < x.Type.NumParts(); i++ {
		v.widenPointers(b, b.Extract(x, i), offset+x.Type.Offset(i))
	}
}
