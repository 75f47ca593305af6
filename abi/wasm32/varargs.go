package wasm32

// The caller packs variadic arguments into a buffer in its frame, and passes
// the address last. This file fills that buffer and reads it.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/ir"
)

// A varargStyle is what the rules for laying out variadic arguments differ in, among 32-bit targets.
type varargStyle struct {
	x86       bool     // slots are aligned to four bytes, and byval arguments are in place
	quadAlign ir.Align // of an fp128; Emscripten's is 8 bytes
}

// libraryStyle is that of the C libraries that irwasm links.
var libraryStyle = varargStyle{quadAlign: ir.Wasm32.AlignOf(ir.F128)}

var x86Triple = lazy.Regexp(`^i[3-6]86-`)

// styleOf returns the style that clang has spelled out in the va_args of m.
func styleOf(m *ir.Module) varargStyle {
	if strings.HasPrefix(m.Triple, "wasm") && !m.Layout.IsWide() {
		return varargStyle{quadAlign: m.Layout.AlignOf(ir.F128)}
	}
	return varargStyle{x86Triple().MatchString(m.Triple), libraryStyle.quadAlign}
}

// styleFor returns the style for a call. Where the module and the library may both read, theirs must agree.
func (w *worker) styleFor(call ir.Call, target *ir.Function) varargStyle {
	switch w.readers[target] {
	case byLibrary:
		return libraryStyle
	case byLibrary | byModule:
		if !slices.Equal(w.offsetsIn(w.style, call), w.offsetsIn(libraryStyle, call)) {
			w.failf(call.Value.Pos, "these variadic arguments may be read both by va_arg for %s and by the C library, "+
				"which expect different layouts: compile the source for wasm32-wasi", w.module.Triple)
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

// A varargBuffer is the layout of one call's variadic arguments.
type varargBuffer struct {
	slots []varargSlot
	size  int64
	align ir.Align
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
	buffer, style := varargBuffer{}, w.styleFor(call, target)
	for i := fixed; i < call.NumArgs() && w.fitsVarargs(b.Pos, call.Arg(i).Type); i++ {
		if w.module.Layout.IsWide() {
			w.addWideVararg(b, &buffer, call.Arg(i), call.ArgAttrs(i))
		} else {
			w.addVararg(b, &buffer, call.Arg(i), call.ArgAttrs(i), style)
		}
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
	return address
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

// addWideVararg lays out an argument as a 64-bit host does once its registers are used up.
func (w *worker) addWideVararg(b *ir.Builder, buffer *varargBuffer, arg *ir.Value, attrs ir.ParamAttrs) {
	layout, slot := w.module.Layout, ir.WideSlotAlign(0)
	if attrs.Has(ir.ByVal) {
		if w.noteRead(arg); attrs.Size > 0 {
			buffer.add(varargSlot{value: arg, copied: attrs.Size}, slot.Up(attrs.Size), ir.WideSlotAlign(attrs.Align))
		}
		return
	}
	if t := arg.Type; t.IsInt() && t.Bits < 64 {
		arg = b.Resize(cmp.Or(attrs.Extension(), ir.OpZExt), arg, ir.I64)
	}
	align := layout.AlignOf(arg.Type)
	if attrs.Has(ir.AlignedSlot) {
		align = stackAlign
	}
	buffer.add(varargSlot{value: arg}, slot.Up(layout.SizeOf(arg.Type)), ir.WideSlotAlign(align))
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
