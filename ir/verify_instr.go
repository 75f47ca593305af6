package ir

import "strings"

// instruction checks the types of v, whose operands are known to exist.
func (c *verifier) instruction(v *Value) bool {
	switch {
	case v.IsCall():
		return c.call(v) && (v.Op == OpCall || c.terminator(v))
	case v.Op.IsTerminator():
		return c.terminator(v)
	case v.Op == OpLandingPad:
		if c.f.Personality == nil {
			return c.fail(v.Pos, "a function with a landingpad needs a personality")
		}
		for _, e := range v.Block.Preds {
			if e.Block.last.Op != OpInvoke || e.Index != 1 {
				return c.fail(v.Pos, "a landingpad can only be reached by unwinding from an invoke")
			}
		}
		return v.Type.Sized() || c.illTyped(v)
	}
	return wellTyped(v) || c.illTyped(v)
}

func (c *verifier) illTyped(v *Value) bool {
	types := make([]string, len(v.args))
	for i, arg := range v.Args() {
		types[i] = arg.Type.String()
	}
	return c.fail(v.Pos, "invalid %s with operands (%s) and result %s", v.Op, strings.Join(types, ", "), v.Type)
}

// takes reports whether v has exactly these operands. A nil type stands for any.
func (v *Value) takes(types ...*Type) bool {
	if len(v.args) != len(types) {
		return false
	}
	for i, t := range types {
		if t != nil && v.args[i].value.Type != t {
			return false
		}
	}
	return true
}

func wellTyped(v *Value) bool {
	t := v.Type
	switch op := v.Op; {
	case op == OpLoad:
		return v.takes(Ptr) && t.Sized() && hasTagOrNone(v)
	case op == OpStore:
		return v.takes(Ptr, nil) && t == Void && v.Arg(1).Type.Sized() && hasTagOrNone(v)
	case op == OpPtrAdd:
		return v.takes(Ptr, I32) && t == Ptr
	case op == OpAlloca:
		return t == Ptr && (v.takes() || v.takes(I32))
	case op.IsIntBinary():
		return v.takes(t, t) && t.Lane().IsInt()
	case op.IsFloatBinary():
		return v.takes(t, t) && t.Lane().IsFloat()
	case op.IsCast():
		return v.takes(nil) && CanCast(op, v.Arg(0).Type, t)
	case op == OpLifetimeStart || op == OpLifetimeEnd:
		// Removing an alloca leaves poison in its markers.
		return v.takes(Ptr) && t == Void && (v.Arg(0).Op == OpAlloca || v.Arg(0).IsUndefined())
	case op == OpBswap:
		return op.Signature().fits(v) && t.Lane().Bits%16 == 0
	case op == OpSCmp || op == OpUCmp:
		return op.Signature().fits(v) && t.Lane().Bits > 1
	case OpSMulFix <= op && op <= OpUDivFixSat:
		return op.Signature().fits(v) && v.Imm <= uint64(t.Lane().Bits)
	case op.IsAtomic():
		return wellTypedAtomic(v)
	case op >= OpAbs:
		return op.Signature().fits(v)
	case OpExtractValue <= op && op <= OpShuffle:
		return len(v.args) > 0 && wellTypedPart(v, v.Arg(0).Type)
	}
	return wellTypedOther(v)
}

func hasTagOrNone(v *Value) bool {
	_, tagged := v.Aux.(*AccessTag)
	return tagged || v.Aux == nil
}

// wellTypedPart checks the operations on parts of whole, which is their first operand's type.
func wellTypedPart(v *Value, whole *Type) bool {
	hasPart := whole.IsAggregate() && v.Imm < uint64(whole.NumParts())
	switch v.Op {
	case OpExtractValue:
		return hasPart && v.takes(whole) && v.Type == whole.Part(int64(v.Imm))
	case OpInsertValue:
		return hasPart && v.takes(v.Type, whole.Part(int64(v.Imm)))
	case OpExtractElement:
		return whole.IsVector() && v.takes(whole, nil) && v.Arg(1).Type.IsInt() && v.Type == whole.Elem
	case OpInsertElement:
		return whole.IsVector() && v.takes(v.Type, whole.Elem, nil) && v.Arg(2).Type.IsInt()
	}
	mask, _ := v.Aux.([]int32)
	for _, lane := range mask {
		if lane < -1 || int64(lane) >= 2*whole.Len {
			return false
		}
	}
	return whole.IsVector() && v.takes(whole, whole) && v.Type.IsVector() && v.Type.Elem == whole.Elem &&
		v.Type.Len == int64(len(mask))
}

func wellTypedOther(v *Value) bool {
	t := v.Type
	switch v.Op {
	case OpICmp, OpFCmp:
		if len(v.args) != 2 {
			return false
		}
		x := v.Arg(0).Type
		return v.takes(x, x) && x.Lane().IsScalar() && x.Lane().IsFloat() == (v.Op == OpFCmp) &&
			t.Lane() == I1 && sameShape(t, x) && v.Pred.Name(v.Op) != ""
	case OpPhi:
		for _, arg := range v.Args() {
			if arg.Type != t {
				return false
			}
		}
		return t.Sized()
	case OpSelect:
		return v.takes(nil, t, t) && t.Sized() &&
			(v.Arg(0).Type == I1 || v.Arg(0).Type.Lane() == I1 && sameShape(v.Arg(0).Type, t))
	case OpFNeg:
		return v.takes(t) && t.Lane().IsFloat()
	case OpFreeze:
		return v.takes(t) && t.Sized()
	case OpWasm:
		_, named := v.Aux.(WasmOp)
		return named && len(v.args) > 0 && t.Sized()
	case OpGlobalGet:
		return v.takes(Ptr) && t.Sized()
	case OpGlobalSet:
		return v.takes(Ptr, nil) && t == Void
	case OpRefFunc:
		return v.takes(Ptr) && t == FuncRef
	case OpVAArg:
		return v.takes(Ptr) && t.Sized()
	}
	return v.Op == OpBarrier && t == Void
}

// CanCast reports whether the cast op converts from one type to the other.
// Pointers convert to and from i32 only.
func CanCast(op Op, from, to *Type) bool {
	x, y := from.Lane(), to.Lane()
	if op == OpBitcast && x != Ptr && y != Ptr {
		return x.IsScalar() && from.TotalBits() == to.TotalBits()
	}
	if !sameShape(from, to) {
		return false
	}
	switch op {
	case OpTrunc:
		return x.IsInt() && y.IsInt() && x.Bits > y.Bits
	case OpZExt, OpSExt:
		return x.IsInt() && y.IsInt() && x.Bits < y.Bits
	case OpFPTrunc:
		return x.IsFloat() && y.IsFloat() && x.Bits > y.Bits
	case OpFPExt:
		return x.IsFloat() && y.IsFloat() && x.Bits < y.Bits
	case OpFPToUI, OpFPToSI:
		return x.IsFloat() && y.IsInt()
	case OpUIToFP, OpSIToFP:
		return x.IsInt() && y.IsFloat()
	case OpPtrToInt:
		return x == Ptr && y == I32
	case OpIntToPtr:
		return x == I32 && y == Ptr
	}
	return op == OpBitcast && x == y
}

func (c *verifier) terminator(v *Value) bool {
	succs, typed := 0, v.Type == Void
	switch v.Op {
	case OpBr:
		succs, typed = 1, typed && v.takes()
	case OpCondBr:
		succs, typed = 2, typed && v.takes(I1)
	case OpSwitch:
		return c.cases(v)
	case OpRet:
		got := Void
		if len(v.args) > 0 {
			got = v.Arg(0).Type
		}
		if want := c.f.Sig.Result(); got != want || len(v.args) > 1 {
			return c.fail(v.Pos, "ret gives %s, but the function returns %s", got, want)
		}
	case OpInvoke:
		succs, typed = 2, true
		if len(v.Block.Succs) == succs && v.Block.Succ(1).FirstNonPhi().Op != OpLandingPad {
			return c.fail(v.Pos, "an invoke must unwind to a landingpad")
		}
	case OpResume:
		typed = typed && v.takes(nil)
	}
	if len(v.Block.Succs) != succs {
		return c.fail(v.Pos, "%s has %d successors instead of %d", v.Op, len(v.Block.Succs), succs)
	}
	return typed || c.illTyped(v)
}

func (c *verifier) cases(v *Value) bool {
	cases, ok := v.Aux.([]Case)
	if !ok || !v.takes(nil) || !v.Arg(0).Type.IsInt() || !v.Arg(0).Type.IsWord() || len(v.Block.Succs) == 0 {
		return c.illTyped(v)
	}
	for i, k := range cases {
		if k.Value > v.Arg(0).Type.Mask() || i > 0 && cases[i-1].Value >= k.Value ||
			uint(k.Succ) >= uint(len(v.Block.Succs)) {
			return c.fail(v.Pos, "switch case %d is repeated, out of order or out of range", k.Value)
		}
	}
	return true
}

func (c *verifier) call(v *Value) bool {
	site, _ := v.Aux.(*CallSite)
	if site == nil || site.Sig == nil || site.Attrs == nil || site.Sig.Kind != KindFunc ||
		len(v.args) == 0 || v.Arg(0).Type != Ptr && v.Arg(0).Type != FuncRef || v.Type != site.Sig.Result() ||
		v.Type == Token && !v.takesTokens() {
		return c.illTyped(v)
	}
	params, n := site.Sig.Params(), len(v.args)-1
	if n < len(params) || n > len(params) && !site.Sig.Variadic {
		return c.fail(v.Pos, "a call of type %s has %d arguments", site.Sig, n)
	}
	for i, t := range params {
		if got := v.Arg(i + 1).Type; got != t {
			return c.fail(v.Pos, "argument %d has type %s, but the call's type is %s", i+1, got, site.Sig)
		}
	}
	if site != c.lastSite || site.Sig.Variadic {
		argument := func(i int) *Type { return v.Arg(i + 1).Type }
		if problem := attrsProblem(site.Attrs, v.Type, n, argument); problem != "" {
			return c.fail(v.Pos, "%s", problem)
		}
		c.lastSite = site
	}
	if site.Tail == TailMust {
		ret := v.next
		if ret == nil || ret.Op != OpRet ||
			len(ret.args) > 0 && ret.Arg(0) != v && (ret.Arg(0) == nil || !ret.Arg(0).IsUndefined()) {
			return c.fail(v.Pos, "a musttail call must be followed by a ret of its result")
		}
		if want := c.f.Sig.Result(); v.Type != want {
			return c.fail(v.Pos, "a musttail call gives %s, but the function returns %s", v.Type, want)
		}
	}
	return true
}
