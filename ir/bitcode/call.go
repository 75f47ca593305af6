package bitcode

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// The markers of a call. The bits between the first two are its convention.
const (
	callMayTail  = 1 << 0
	callMustTail = 1 << 14
	callNoTail   = 1 << 16
	callHasFlags = 1 << 17
)

// A siteKey is what decides the site of a call that has no variadic arguments.
type siteKey struct{ attrs, signature, markers uint64 }

func (key siteKey) tail() ir.Tail {
	switch {
	case key.markers&callNoTail != 0:
		return ir.TailNever
	case key.markers&callMustTail != 0:
		return ir.TailMust
	case key.markers&callMayTail != 0:
		return ir.TailMay
	}
	return ir.TailNone
}

// takeCall takes what a call has before its callee.
func takeCall(rec *record) (key siteKey, flags uint64) {
	if key.attrs, key.markers = rec.take(), rec.take(); key.markers&callHasFlags != 0 {
		flags = rec.take()
	}
	key.signature = rec.take()
	return key, flags
}

// takeInvoke takes what an invoke has before its callee.
func takeInvoke(rec *record) (key siteKey, next, unwind uint64) {
	const conventionMask = 1<<10 - 1
	key.attrs, key.markers = rec.take(), rec.take()&conventionMask<<1
	next, unwind, key.signature = rec.take(), rec.take(), rec.take()
	return key, next, unwind
}

func (r *reader) callInstruction() *ir.Value {
	key, flags := takeCall(&r.record)
	callee := r.takeOperand()
	if r.isBuiltIn(callee.id) {
		if r.isRethrow(callee.id) {
			return r.rethrow(nil, nil)
		}
		return r.callBuiltIn(callee.id, key, flags)
	}
	v, bundles := r.emitCall(ir.OpCall, key, callee)
	r.b.ApplyBundles(v, bundles)
	return withFlags(v, ir.OpCall, flags)
}

func (r *reader) invoke() *ir.Value {
	key, next, unwind := takeInvoke(&r.record)
	callee := r.takeOperand()
	if r.isRethrow(callee.id) {
		return r.rethrow(r.block(next), r.block(unwind))
	}
	if r.isBuiltIn(callee.id) {
		r.b.Fail("unsupported invoke of an intrinsic or of inline asm")
	}
	v, bundles := r.emitCall(ir.OpInvoke, key, callee)
	v.Block.AddEdge(r.block(next))
	v.Block.AddEdge(r.block(unwind))
	r.b.ApplyBundles(v, bundles)
	return v
}

// isBuiltIn reports whether a callee is an intrinsic or inline assembly.
func (r *reader) isBuiltIn(id uint64) bool {
	if id < uint64(len(r.symbols)) {
		return r.symbols[id].global == nil
	}
	c := r.constantAt(id)
	return c != nil && c.code == constAsm
}

// pushArguments pushes the arguments on r.values. It leaves out metadata.
func (r *reader) pushArguments(signature uint64) (sig *ir.Type) {
	sig, r.option = r.signature(signature), noNode
	for _, param := range r.paramTypes(signature) {
		if id, t := r.takeID(), r.types[param].t; t != nil {
			v := r.valueOf(id, t)
			r.values = append(r.values, v)
		} else if r.option == noNode {
			r.option = id
		}
	}
	r.pushValues()
	return sig
}

func (r *reader) emitCall(op ir.Op, key siteKey, callee operand) (*ir.Value, []normal.Bundle) {
	target := r.value(callee)
	r.values = append(r.values[:0], target)
	sig := r.pushArguments(key.signature)
	bundles := r.takeBundles()
	extra := r.values[1+len(sig.Params()):]
	site := r.sites[key]
	if site == nil || len(extra) > 0 {
		site = r.b.Site(sig, r.applyAttrs(r.attrList(key.attrs), sig, extra), r.convention(key.markers>>1), key.tail())
		if len(extra) == 0 {
			r.sites[key] = site
		}
	}
	v := r.b.Emit(op, sig.Result(), r.values...)
	v.Aux, r.values = site, r.values[:0]
	return v, bundles
}

func (r *reader) callBuiltIn(callee uint64, key siteKey, flags uint64) *ir.Value {
	r.values = r.values[:0]
	sig, list := r.pushArguments(key.signature), r.attrList(key.attrs)
	r.takeBundles()
	args := r.values
	r.values = r.values[:0]
	if c := r.constantAt(callee); c != nil {
		asm := record{ops: c.ops}
		r.spend(len(asm.ops))
		asm.takeMany(2) // the type and the keywords
		return r.b.Asm(stringOf(asm.takeMany(asm.take())), stringOf(asm.takeMany(asm.take())), sig.Result(), args)
	}
	r.call = normal.Call{
		Name: r.globals[callee].name, Result: sig.Result(), Args: args, Flags: decodeFlags(flags, fastMathFlags),
		Attrs: r.applyAttrs(list, sig, args[len(sig.Params()):]), Group: &list.function, Option: r.call.Option,
	}
	return r.b.CallIntrinsic(r.symbols[callee].intrinsic, &r.call)
}

func (r *reader) optionText() (s string) {
	if m := r.detailsOf(int(r.locals.function)).metadata; m != nil {
		s, _ = m.text(r.option)
	}
	return s
}

// takeBundles reads the records that came before the call, once its own is used up.
func (r *reader) takeBundles() (bundles []normal.Bundle) {
	const metadataMarker = 1 << 31
	for _, r.record = range r.locals.bundles {
		b := normal.Bundle{Tag: *element(r.bundleTags, r.take(), "operand bundle tag")}
		for len(r.ops) > 0 {
			if r.op(0) == metadataMarker {
				r.takeMany(2)
			} else {
				b.Args = append(b.Args, r.takeValue())
			}
		}
		bundles = append(bundles, b)
	}
	r.locals.bundles = r.locals.bundles[:0]
	return bundles
}
