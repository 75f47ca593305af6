package wasm32

// This file writes, as ordinary IR, the functions through which a component calls the exports.
// An adapter stores its arguments into images, calls the function with those, and reads the
// result from its image. The optimizer then removes most of the memory traffic.
//
//	shift(x f64, tag i32, d i32) ptr:
//		p = {x, tag}; shift(sret r, byval p, d); area = {r.x, r.tag}; return &area

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

func addAdapters(h *heap, exports []export, warn func(ir.Pos, string)) {
	// The module has an export "memory" already, and JavaScript would take a component with a "then" for a promise.
	names, taken, allocates := iface.WITNames{"memory": 1, "then": 1}, map[string]bool{"then": true}, false
	var realloc *export
	for _, e := range exports {
		if e.name == iface.ReallocExport {
			realloc = &e
		}
		if e.desc == nil {
			names.Reserve(e.name) // it cannot make way
		}
	}
	for _, e := range exports {
		why, pos := "it is not defined in IR", ir.Pos(0)
		if e.symbol != nil {
			why, pos = "its signature has no counterpart there", e.symbol.Pos
		}
		if e.desc != nil {
			why = e.desc.WhyNotWIT()
		}
		switch {
		case iface.IsAdapterSupport(e.name):
		case why != "":
			warn(pos, fmt.Sprintf("the export %q is left out of the WIT world: %s", e.name, why))
		default:
			e.desc.WIT = names.Unique(iface.KebabName(e.name, "f"))
			taken[e.desc.WIT] = true
			allocates = writeAdapter(h, e, realloc) || allocates
		}
	}
	for _, e := range exports {
		if e.desc != nil {
			e.desc.Moved = taken[e.name]
		}
	}
	if allocates && realloc == nil {
		writeRealloc(h)
	}
}

// writeRealloc defines the allocator of the canonical ABI. Each block has a spare byte, for the NUL
// of a string. Nothing is allocated for a size of 0, since some hosts do not ask then.
func writeRealloc(h *heap) {
	f, b := defineExport(h.module, iface.ReallocExport, ir.Ptr, ir.Ptr, ir.I32, ir.I32, ir.I32)
	old, oldSize, align, size := f.Params[0], f.Params[1], f.Params[2], f.Params[3]
	old = b.Select(isZero(&b, oldSize), f.Zero(ir.Ptr), old)
	empty := branchIf(&b, isZero(&b, size))
	h.free(&empty, old)
	empty.Ret(empty.Cast(ir.OpIntToPtr, align, ir.Ptr))
	block := allocateText(h, &b, size)
	b.Emit(ir.OpMemCopy, ir.Void, block, old, b.Binary(ir.OpUMin, size, oldSize))
	h.free(&b, old)
	b.Ret(block)
}

// allocateText returns a block of one byte more than size, or traps.
func allocateText(h *heap, b *ir.Builder, size *ir.Value) *ir.Value {
	block := h.allocate(b, b.Binary(ir.OpUAddSat, size, b.Func.Int(ir.I32, 1)))
	failed := branchIf(b, isZero(b, block))
	failed.Emit(ir.OpTrap, ir.Void)
	failed.Emit(ir.OpUnreachable, ir.Void)
	return block
}

// passesToMalloc reports whether a program's own cabi_realloc gets its blocks from the C library.
// The canonical ABI has no way to give back any others.
func passesToMalloc(realloc *export) bool {
	if realloc.symbol != nil {
		for v := range functionAt(realloc.symbol).Addresses() {
			if name := v.Global().Name; name == "realloc" || name == "malloc" {
				return true
			}
		}
	}
	return false
}

func isZero(b *ir.Builder, v *ir.Value) *ir.Value { return b.ICmp(ir.EQ, v, b.Func.Zero(v.Type)) }

type adapterWriter struct {
	*heap
	realloc *export // the program's own, or nil
	desc    *iface.Func
	b       ir.Builder
	// owned is what the host allocated for the arguments. The result may point into it,
	// so it is freed after the return.
	owned []*ir.Value
}

// writeAdapter reports whether the host allocates memory to call the adapter.
func writeAdapter(h *heap, e export, realloc *export) (allocates bool) {
	params, results := flatten(e.desc.Params...), flatten(e.desc.Values()[len(e.desc.Params):]...)
	paramTypes, resultType := params.flat, ir.Void
	if len(paramTypes) > maxFlatParams {
		paramTypes = []*ir.Type{ir.Ptr}
	}
	if len(results.flat) > maxFlatResults {
		resultType = ir.Ptr
	} else if len(results.flat) > 0 {
		resultType = results.flat[0]
	}
	a := &adapterWriter{heap: h, realloc: realloc, desc: e.desc}
	var f *ir.Function
	f, a.b = defineExport(h.module, iface.AdapterPrefix+e.desc.WIT, resultType, paramTypes...)
	f.Pos, a.b.Pos = e.symbol.Pos, e.symbol.Pos
	result := a.call(e.symbol, a.receive(params))
	if len(a.owned) > 0 {
		a.writePostReturn(resultType)
	}
	a.send(results, result)
	return len(a.owned) > 0
}

func (a *adapterWriter) newImage(v iface.Value) *ir.Value {
	align := max(ir.AlignOf(max(v.Align, 1)), stackAlign)
	image := a.b.Slot(max(v.Type.Size, 1), align)
	a.b.MemSet(image, align, a.b.Func.Zero(ir.I8), v.Type.Size)
	return image
}

func (a *adapterWriter) newStatic(suffix string, size int64) *ir.Global {
	v := a.module.NewVariable(a.b.Func.Name+suffix, size, ir.AlignOf(8))
	v.ThreadLocal = a.module.SharedMemory
	v.Linkage, v.Init = ir.Internal, &ir.Data{}
	return &v.Global
}

// receive returns the image of each parameter.
func (a *adapterWriter) receive(params *flattening) (images []*ir.Value) {
	b, flat := &a.b, a.b.Func.Params
	for _, v := range a.desc.Params {
		images = append(images, a.newImage(v))
	}
	next := func(t *ir.Type, _ int64) *ir.Value {
		v := b.Cast(ir.OpTrunc, flat[0], t)
		flat = flat[1:]
		return v
	}
	if len(params.flat) > maxFlatParams {
		a.own(flat[0])
		next = func(t *ir.Type, at int64) *ir.Value {
			return b.Load(t, b.Field(flat[0], at), ir.AlignOf(t.StoreSize()))
		}
	}
	for _, l := range params.leaves {
		place := b.Field(images[l.value], l.Offset)
		if l.Type.Kind == iface.String {
			b.Store(place, a.terminate(next(ir.Ptr, l.at), next(ir.I32, l.at+l.Type.Size)), 0)
		} else {
			a.storeNumber(place, l.Field, next(storedType(l.Type), l.at))
		}
	}
	return images
}

// own notes a block that the host has allocated.
func (a *adapterWriter) own(block *ir.Value) {
	if a.realloc == nil || a.hasFree && passesToMalloc(a.realloc) {
		a.owned = append(a.owned, block)
	}
}

// terminate makes a C string of the host's.
func (a *adapterWriter) terminate(text, length *ir.Value) *ir.Value {
	b := &a.b
	empty := isZero(b, length)
	if a.own(b.Select(empty, b.Func.Zero(ir.Ptr), text)); a.realloc == nil {
		text = b.Select(empty, b.Slot(1, 0), text)
	} else { // its blocks have no spare byte
		copied := allocateText(a.heap, b, length)
		b.Emit(ir.OpMemCopy, ir.Void, copied, text, length)
		text, a.owned = copied, append(a.owned, copied)
	}
	b.Store(b.PtrAdd(text, length, ir.InBounds), b.Func.Zero(ir.I8), 0)
	return text
}

// bitsOf returns the width of an integer field, and the type of the bytes that it touches.
func bitsOf(f iface.Field) (bits int, bytes *ir.Type) {
	if bytes = ir.Int(8 * int(f.Size())); f.Bits != 0 {
		return f.Bits, bytes
	}
	return f.Type.Bits, bytes
}

func (a *adapterWriter) storeNumber(place *ir.Value, f iface.Field, v *ir.Value) {
	b := &a.b
	if f.Type.Kind != iface.Float {
		bits, bytes := bitsOf(f)
		v = b.Resize(ir.OpZExt, b.Cast(ir.OpTrunc, v, ir.Int(bits)), bytes)
		if f.Bits != 0 { // the image started as zeros
			v = b.Binary(ir.OpOr, b.Load(bytes, place, 0), b.BinaryInt(ir.OpShl, v, int64(f.Shift)))
		}
	}
	b.Store(place, v, 0)
}

// loadNumber returns a field extended to t.
func (a *adapterWriter) loadNumber(place *ir.Value, f iface.Field, t *ir.Type) *ir.Value {
	b := &a.b
	if f.Type.Kind == iface.Float {
		return b.Load(t, place, 0)
	}
	bits, bytes := bitsOf(f)
	v := b.Cast(ir.OpTrunc, b.BinaryInt(ir.OpLShr, b.Load(bytes, place, 0), int64(f.Shift)), ir.Int(bits))
	if f.Type.Kind == iface.Signed {
		return b.Resize(ir.OpSExt, v, t)
	}
	return b.Resize(ir.OpZExt, v, t)
}

// call returns the image of the result, or nil.
func (a *adapterWriter) call(symbol *ir.Global, images []*ir.Value) (result *ir.Value) {
	b, callee, args := &a.b, functionAt(symbol), slices.Clone(images)
	if a.desc.Result.Type != nil {
		result = a.newImage(a.desc.Result)
	}
	sret, values := resultParam(callee), a.desc.Params
	if sret >= 0 {
		args, values = slices.Insert(args, sret, result), slices.Insert(slices.Clone(values), sret, a.desc.Result)
	}
	for i, t := range callee.Sig.Params() {
		if !values[i].IsIndirect() {
			args[i] = b.Load(t, args[i], 0)
		}
	}
	site := &ir.CallSite{
		Sig: callee.Sig, Attrs: &ir.Attrs{Result: callee.Attrs.Result, Params: callee.Attrs.Params}, Conv: callee.Conv,
	}
	for i, p := range callee.Attrs.Params {
		if p.Has(ir.InAlloca) {
			args[i].Flags |= ir.FlagInAlloca
		}
	}
	if v := b.Call(site, b.Func.Address(symbol, 0), args...); result != nil && sret < 0 {
		b.Store(result, v, 0)
	}
	return result
}

// send returns the result that image holds.
func (a *adapterWriter) send(results *flattening, image *ir.Value) {
	b := &a.b
	if len(results.flat) == 0 {
		b.Ret()
		return
	}
	if l := results.leaves[0]; len(results.flat) <= maxFlatResults {
		b.Ret(a.loadNumber(b.Field(image, l.Offset), l.Field, results.flat[0]))
		return
	}
	area := b.Func.Address(a.newStatic(".result", results.size), 0)
	for _, l := range results.leaves {
		place, align := b.Field(image, l.Offset), ir.AlignOf(l.Type.Size)
		if l.Type.Kind != iface.String {
			b.Store(b.Field(area, l.at), a.loadNumber(place, l.Field, storedType(l.Type)), align)
			continue
		}
		text := b.Load(ir.Ptr, place, 0)
		text = b.Select(isZero(b, text), b.Func.Address(a.newStatic(".empty", 1), 0), text)
		b.Store(b.Field(area, l.at), text, align)
		b.Store(b.Field(area, l.at+l.Type.Size), callLibrary(a.module, b, "strlen", ir.I32, text), align)
	}
	b.Ret(area)
}

// writePostReturn defines what the host calls once it has read the result.
func (a *adapterWriter) writePostReturn(result *ir.Type) {
	var params []*ir.Type
	if result != ir.Void {
		params = append(params, result)
	}
	size := ir.Ptr.StoreSize()
	held := a.newStatic(".owned", size*int64(len(a.owned)))
	f, b := defineExport(a.module, iface.PostReturnPrefix+a.desc.WIT, ir.Void, params...)
	for i, block := range a.owned {
		a.b.Store(a.b.Func.Address(held, int64(i)*size), block, wordAlign)
		a.free(&b, b.Load(ir.Ptr, f.Address(held, int64(i)*size), wordAlign))
	}
	b.Ret()
}
