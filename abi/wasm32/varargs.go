package wasm32

// The caller packs variadic arguments into a buffer in its frame, and passes
// the address last. This file fills that buffer and reads it.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

var (
	x86Triple        = regexp.MustCompile(`^i[3-6]86-`)
	libraryListTaker = regexp.MustCompile(`^v[a-z]*(printf|scanf)$`)
)

// usesX86Varargs reports whether the module's own variadic functions expect the
// layout of the x86 stack, which clang spells out in their IR: slots aligned to
// four bytes, and byval arguments in place. That is unless it hands a va_list
// to the C library, which knows only wasm32's layout.
func usesX86Varargs(m *ir.Module) bool {
	return x86Triple.MatchString(m.Triple) && !slices.ContainsFunc(m.Globals, func(g *ir.Global) bool {
		return g.IsDeclaration() && libraryListTaker.MatchString(g.Name)
	})
}

// wasiQuadAlign is the alignment of fp128 in the C libraries that irwasm links. Emscripten's is 8 bytes.
var wasiQuadAlign = ir.Wasm32.AlignOf(ir.F128)

// quadAlign returns the alignment at which the va_arg in m expects an fp128.
func quadAlign(m *ir.Module) ir.Align {
	if strings.HasPrefix(m.Triple, "wasm") {
		return m.Layout.AlignOf(ir.F128)
	}
	return wasiQuadAlign
}

// findLibraryReaders returns the functions whose variadic arguments the C library reads: its own,
// and those that hand their va_list to vprintf or its kin, perhaps through other functions.
func findLibraryReaders(m *ir.Module, inLibrary func(*ir.Function) bool) map[*ir.Function]bool {
	readers, callers := map[*ir.Function]bool{}, m.Callers()
	var takers []*ir.Function
	for _, g := range m.Globals {
		if f := g.Func; f != nil && !f.IsDefined() && inLibrary(f) {
			if readers[f] = true; libraryListTaker.MatchString(f.Name) {
				takers = append(takers, f)
			}
		}
	}
	for len(takers) > 0 {
		for _, call := range callers.Of(slicex.Pop(&takers)) {
			if f := call.Block.Func; !readers[f] {
				if readers[f] = true; !f.Sig.Variadic {
					takers = append(takers, f)
				}
			}
		}
	}
	return readers
}

// quadAlignFor returns the alignment of an fp128 among the variadic arguments of f, which may be nil.
func (l *lowering) quadAlignFor(f *ir.Function) ir.Align {
	if l.libraryReaders[f] {
		return wasiQuadAlign
	}
	return l.quadAlign
}

// A varargBuffer is the layout of one call's variadic arguments.
type varargBuffer struct {
	slots     []varargSlot
	size      int64
	align     ir.Align
	quadAlign ir.Align // of an fp128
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
	buffer := varargBuffer{quadAlign: w.quadAlignFor(target)}
	x86 := w.x86Varargs && (target == nil || w.plans[target.Index].defined)
	for i := fixed; i < call.NumArgs() && w.fitsVarargs(b.Pos, call.Arg(i).Type); i++ {
		w.addVararg(b, &buffer, call.Arg(i), call.ArgAttrs(i), x86)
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

func (w *worker) addVararg(b *ir.Builder, buffer *varargBuffer, arg *ir.Value, attrs ir.ParamAttrs, x86 bool) {
	if x86 && attrs.Has(ir.ByVal) {
		if w.noteRead(arg); attrs.Size > 0 {
			buffer.add(varargSlot{value: arg, copied: attrs.Size}, attrs.Size, wordAlign)
		}
		return
	}
	if arg.Type.IsInt() {
		attrs.Set |= ir.ZeroExt // unless it is signext: the callee reads a whole slot
	}
	parts := w.split(b, nil, w.copyIfByVal(b, arg, attrs), attrs.Set)
	w.eachVarargSlot(arg.Type, buffer.quadAlign, func(part *ir.Type, align ir.Align) {
		if x86 {
			align = wordAlign
		}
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
	w.eachVarargSlot(t, w.quadAlignFor(w.f), func(part *ir.Type, align ir.Align) {
		if align > known && !w.x86Varargs {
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
