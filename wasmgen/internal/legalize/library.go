package legalize

import "github.com/irwasm/irwasm/ir"

// Calls of the C library and of the compiler helpers, with clang's wasm32 signatures.

func addLibraryRules(t *ruleTable) {
	t.set((*lowering).callMath, ir.OpFRem, ir.OpFMA)
	t.setRange((*lowering).callMath, ir.OpSin, ir.OpPow)
	t.set((*lowering).powi, ir.OpPowi)
	t.set((*lowering).ldexp, ir.OpLdexp)
	t.set((*lowering).frexp, ir.OpFrexp)
}

// mathName returns the function that computes op on floats of type t.
func mathName(op ir.Op, t *ir.Type) string {
	switch {
	case op == ir.OpFRem:
		return "fmod" + formats[t].suffix
	case op == ir.OpRoundEven:
		return "rint" + formats[t].suffix // wasm has one rounding mode
	case op.IsFloatBinary():
		return "__" + op.String()[len("f"):] + formats[t].mode + "3"
	}
	return op.String()[len("llvm."):] + formats[t].suffix
}

func (l *lowering) callMath(v *ir.Value) *ir.Value {
	return l.callLibrary(mathName(v.Op, v.Type), v.Type, v.AppendArgs(nil)...)
}

func (l *lowering) powi(v *ir.Value) *ir.Value {
	x, n := v.Arg(0), v.Arg(1)
	if n.Type.Bits > 32 {
		return l.powiInLoop(x, n)
	}
	return l.callLibrary(powiHelper(v.Type), v.Type, x, l.cast(ir.OpSExt, n, ir.I32))
}

// powiInLoop squares x once for each bit of an exponent that the helpers' int cannot hold.
func (l *lowering) powiInLoop(x, n *ir.Value) *ir.Value {
	one := l.one(x.Type)
	state := []*ir.Value{one, x, l.unary(ir.OpAbs, n)}
	l.repeat(l.i32(n.Type.Bits), state, func(*ir.Value) {
		power, square, rest := state[0], state[1], state[2]
		state[0] = l.choose(l.zext(rest, ir.I1), l.bin(ir.OpFMul, power, square), power)
		state[1], state[2] = l.bin(ir.OpFMul, square, square), l.lshr(rest, 1)
	})
	return l.choose(l.cmpInt(ir.SLT, n, 0), l.bin(ir.OpFDiv, one, state[0]), state[0])
}

// ldexp clamps its exponent to an int, long before whose limits every result is zero or infinite.
func (l *lowering) ldexp(v *ir.Value) *ir.Value {
	n := v.Arg(1)
	if n.Type.Bits > 32 {
		n = l.clamp(n, ir.I32, true)
	}
	return l.callLibrary(mathName(v.Op, v.Type), v.Type, v.Arg(0), l.cast(ir.OpSExt, n, ir.I32))
}

// resultBytes is the size of a result that comes back through memory, at the start of the scratch slot.
const resultBytes = 16

func (l *lowering) frexp(v *ir.Value) *ir.Value {
	x := v.Arg(0)
	exponent := l.b.Field(l.takeScratch(resultBytes+ir.I32.StoreSize()), resultBytes)
	fraction := l.callLibrary(mathName(v.Op, x.Type), x.Type, x, exponent)
	return l.join(v.Type, fraction, l.resize(ir.OpSExt, l.load(ir.I32, exponent, scratchAlign, 0), v.Type.Part(1)))
}

// isCurrentFunction reports whether the library function of that name is the one being legalized.
func (l *lowering) isCurrentFunction(name string) bool {
	return l.f.Name == name && !l.f.Linkage.IsLocal()
}

// callLibrary calls a function that has no effect but to write through its pointer arguments.
func (l *lowering) callLibrary(name string, result *ir.Type, args ...*ir.Value) *ir.Value {
	if l.isCurrentFunction(name) {
		l.fail("wasm has no instruction for this operation, and it is part of @%s, the function that would compute it",
			name)
	}
	var words []*ir.Value
	returned := result
	switch {
	case result.Bits > limbBits:
		words, returned = append(words, l.takeScratch(resultBytes)), ir.Void
	case isShortFloat(result):
		returned = ir.I32
	}
	for _, x := range args {
		if isShortFloat(x.Type) {
			x = l.zext(l.bitsOf(x), ir.I32)
		}
		words = l.appendLeaves(words, l.defined(x))
	}
	site := librarySite(returned, words)
	call := l.b.Call(site, l.f.Address(l.libraryFunction(name, site), 0), words...)
	switch {
	case returned == ir.Void:
		return l.load(result, words[0], scratchAlign, 0)
	case isShortFloat(result):
		return l.join(result, l.zext(call, ir.I16))
	}
	return call
}

// libraryAttrs has NoBuiltin so that no later cleanup turns the call back into the operation.
const libraryAttrs = ir.NoMemory | ir.NoUnwind | ir.WillReturn | ir.NoFree | ir.NoBuiltin

func librarySite(result *ir.Type, args []*ir.Value) *ir.CallSite {
	attrs := &ir.Attrs{Func: libraryAttrs}
	params := make([]*ir.Type, len(args))
	for i, x := range args {
		if params[i] = x.Type; x.Type == ir.Ptr {
			attrs = attrs.Clone(i + 1)
			attrs.Func &^= ir.NoArgRead | ir.NoArgWrite
			attrs.Params[i].Set = ir.NoCapture
		}
	}
	return &ir.CallSite{Sig: ir.Func(result, params, false), Attrs: attrs}
}

// libraryFunction prefers the module's own. A local function only shares the name.
func (lz *Legalizer) libraryFunction(name string, site *ir.CallSite) *ir.Global {
	if g := lz.module.Lookup(name); g != nil && g.Func != nil && g.Func.Sig == site.Sig && !g.Linkage.IsLocal() {
		return g
	}
	declared, ok := lz.declarations.Load(name)
	if !ok {
		f := &ir.Function{Sig: site.Sig, Attrs: site.Attrs}
		f.Name, f.Index, f.Func = name, -1, f
		declared, _ = lz.declarations.LoadOrStore(name, f)
	}
	return &declared.(*ir.Function).Global
}
