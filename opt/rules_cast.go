package opt

import "github.com/irwasm/irwasm/ir"

func simplifyTrunc(s *simplifier, v *ir.Value) *ir.Value {
	t, x := v.Type, v.Arg(0)
	switch {
	case !t.IsInt():
		return nil
	case x.Op == ir.OpTrunc:
		return s.b.Cast(ir.OpTrunc, x.Arg(0), t)
	case x.Op == ir.OpZExt && x.Arg(0).Op == ir.OpFreeze && x.Arg(0).Has(ir.FlagCopy) && x.Arg(0).Type == t:
		return x.Arg(0).Arg(0) // a field that is alone again needs no shield
	case isExtension(x):
		return s.b.Resize(x.Op, x.Arg(0), t)
	case !t.IsWord():
		return nil
	}
	if simpler := s.withoutUndemanded(x, t.Mask(), demandDepth); simpler != nil {
		return s.b.Cast(ir.OpTrunc, simpler, t)
	}
	if t == ir.I1 && x.Type.IsWord() && (v.Has(ir.FlagNUW) || s.known(x).max(x.Type) == 1) {
		return s.compare(ir.NE, x, 0)
	}
	if field := s.packedField(x, t); field != nil {
		return field
	}
	// Narrowing within one register gains nothing.
	if x.Type.Bits > 32 && (t.Bits <= 32 || x.Type.Bits > 64) && x.HasOneUse() && narrowsFreely(x, t, demandDepth) {
		return s.b.Binary(x.Op, s.b.Resize(ir.OpZExt, x.Arg(0), t), s.b.Resize(ir.OpZExt, x.Arg(1), t))
	}
	return s.regroupFields(v)
}

// narrowsFreely reports whether x is arithmetic that can be done in t with no more truncations than one.
func narrowsFreely(x *ir.Value, t *ir.Type, depth int) bool {
	switch x.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
	case ir.OpShl:
		return x.Arg(1).IsWordConst() && x.Arg(1).Imm < uint64(t.Bits)
	default:
		return false
	}
	for _, a := range x.Args() {
		if a.Op == ir.OpConst || isExtension(a) || depth > 0 && a.HasOneUse() && narrowsFreely(a, t, depth-1) {
			return true
		}
	}
	return false
}

func simplifyExtension(s *simplifier, v *ir.Value) *ir.Value {
	t, x := v.Type, v.Arg(0)
	switch {
	case !t.IsInt():
		return nil
	case x.Op == ir.OpZExt || x.Op == v.Op:
		return s.b.Cast(x.Op, x.Arg(0), t)
	case !t.IsWord():
		return nil
	case v.Op == ir.OpSExt && s.known(x).nonNegative(x.Type):
		return s.b.Cast(ir.OpZExt, x, t)
	case x.Op == ir.OpTrunc && x.Arg(0).Type.IsWord():
		return s.extendTruncated(v, x)
	case x.Op == ir.OpPhi || x.Op == ir.OpSelect:
		return s.extendChoice(v, x)
	}
	if a, c := withConst(x, ir.OpICmp); a != nil && v.Op == ir.OpZExt && c == 0 && a.Type.IsInt() &&
		x.Pred == ir.NE && s.known(a).max(a.Type) == 1 {
		return s.b.Resize(ir.OpZExt, a, t)
	}
	return nil
}

// isExtended reports whether wide already is the extension of its truncation.
func (s *simplifier) isExtended(extend ir.Op, truncated *ir.Value) bool {
	wide := truncated.Arg(0)
	k := s.known(wide)
	if extend == ir.OpZExt {
		return truncated.Has(ir.FlagNUW) || wide.Type.IsWord() && k.max(wide.Type) <= truncated.Type.Mask()
	}
	return truncated.Has(ir.FlagNSW) || k.sign > wide.Type.Bits-truncated.Type.Bits
}

func (s *simplifier) extendTruncated(v, x *ir.Value) *ir.Value {
	wide := x.Arg(0)
	switch {
	case s.isExtended(v.Op, x):
		return s.b.Resize(v.Op, wide, v.Type)
	case v.Op == ir.OpZExt && wide.Type == v.Type && x.Type.Bits != 32:
		return s.binary(ir.OpAnd, wide, x.Type.Mask())
	}
	return nil
}

// extendChoice widens a phi or select whose inputs are all constants or already extended.
func (s *simplifier) extendChoice(v, choice *ir.Value) *ir.Value {
	if !choice.HasOneUse() || choice.Type == ir.I1 && choice.Op == ir.OpSelect || choice.NumArgs() > widestAnalysedPhi {
		return nil
	}
	inputs := choice.AppendArgs(nil)
	for i := firstChoice(choice); i < len(inputs); i++ {
		switch x := inputs[i]; {
		case x.IsWordConst():
			inputs[i] = s.b.Resize(v.Op, x, v.Type)
		case x.Op == ir.OpTrunc && x.Arg(0).Type == v.Type && s.isExtended(v.Op, x):
			inputs[i] = x.Arg(0)
		default:
			return nil
		}
	}
	return s.rebuildChoice(choice, v.Type, inputs)
}

func simplifyBitcast(s *simplifier, v *ir.Value) *ir.Value {
	x := v.Arg(0)
	switch {
	case x.Type == v.Type:
		return x
	case x.Op == ir.OpBitcast:
		return s.b.Cast(ir.OpBitcast, x.Arg(0), v.Type)
	case x.IsZero():
		return s.f.Zero(v.Type)
	}
	return s.loadAs(v)
}

// loadAs folds a cast that keeps the bits into the load that only it uses.
func (s *simplifier) loadAs(v *ir.Value) *ir.Value {
	x := v.Arg(0)
	if x.Op != ir.OpLoad || !x.HasOneUse() || isVolatile(x) || !v.Type.IsScalar() || v.Type.Bits != x.Type.Bits {
		return nil
	}
	at := ir.Before(x)
	load := at.Load(v.Type, x.Arg(0), x.Align)
	load.Aux = x.Aux
	return load
}

func simplifyPtrToInt(s *simplifier, v *ir.Value) *ir.Value {
	x := v.Arg(0)
	switch {
	case !v.Type.IsInt():
		return nil
	case v.Type != ir.I32:
		return s.b.Resize(ir.OpZExt, s.b.Cast(ir.OpPtrToInt, x, ir.I32), v.Type)
	case x.Op == ir.OpIntToPtr && x.Arg(0).Type == ir.I32:
		return x.Arg(0)
	}
	return nil
}

func simplifyIntToPtr(s *simplifier, v *ir.Value) *ir.Value {
	x := v.Arg(0)
	switch {
	case v.Type != ir.Ptr:
		return nil
	case x.Type != ir.I32:
		return s.b.Cast(ir.OpIntToPtr, s.b.Resize(ir.OpZExt, x, ir.I32), ir.Ptr)
	case x.Op == ir.OpPtrToInt && x.Arg(0).Op == ir.OpGlobal && x.Arg(0).Global().Func != nil:
		return x.Arg(0) // a pointer to a member function
	case !v.Has(ir.FlagCopy): // an address just past one object may be that of the next
		return nil
	case x.Op == ir.OpPtrToInt && x.Has(ir.FlagCopy):
		return x.Arg(0)
	}
	return s.loadAs(v)
}
