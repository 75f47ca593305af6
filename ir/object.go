package ir

// An Object is what is known of the memory that a base pointer points into.
type Object struct {
	// Size is the number of bytes from the pointer on that can be read without
	// a trap. If Whole, the pointer is the object's start and that is all of it.
	Size  int64
	Whole bool
	Align Align
	// Identified objects never overlap each other.
	Identified bool
	// Fresh says that nothing else points into the object until this function lets the pointer escape.
	Fresh bool
	// Temporary says that the contents are dead once this function returns.
	Temporary bool
	// Private says that touching the object is no effect that a caller can see.
	Private  bool
	Constant bool
	NonNull  bool
}

// ObjectOf describes the memory behind p, a pointer of f that is no offset from another.
func (f *Function) ObjectOf(p *Value) Object {
	switch p.Op {
	case OpAlloca:
		return Object{
			Size: int64(p.Imm), Whole: p.NumArgs() == 0, Align: p.Align,
			Identified: true, Fresh: true, Temporary: true, Private: true, NonNull: true,
		}
	case OpGlobal:
		return p.Global().Object()
	case OpParam:
		return f.paramObject(int(p.Imm))
	case OpCall, OpInvoke:
		attrs := p.Call().ResultAttrs()
		return Object{
			Size: attrs.Dereferenceable, Align: attrs.Align, Identified: attrs.Has(NoAlias), Fresh: attrs.Has(NoAlias),
			NonNull: f.isNonNull(&attrs),
		}
	case OpLoad:
		return Object{NonNull: p.Has(FlagNonNull)}
	}
	return Object{}
}

func (f *Function) isNonNull(attrs *ParamAttrs) bool {
	return attrs.Set&NonNull != 0 || attrs.Dereferenceable > 0 && !f.Attrs.Has(NullIsValid)
}

// paramObject makes its result in one piece: copying a struct just after setting a field stalls the processor.
func (f *Function) paramObject(i int) Object {
	if i >= len(f.Attrs.Params) {
		return Object{}
	}
	attrs := &f.Attrs.Params[i]
	size, isBlock := attrs.Dereferenceable, attrs.Set&ArgumentMemoryKind != 0
	if isBlock {
		size = attrs.Size
	} else if attrs.Set&SRet != 0 {
		size = max(size, attrs.Size)
	}
	isOwn := attrs.Set&(NoAlias|ByVal) != 0 // a block passed in place may alias other pointers
	return Object{
		Size: size, Whole: isBlock, Align: attrs.Align, Identified: isOwn, Fresh: isOwn,
		Temporary: isBlock, Private: attrs.Set&ByVal != 0, NonNull: isBlock || f.isNonNull(attrs),
	}
}

// Object describes the memory at the start of g.
func (g *Global) Object() Object {
	o := Object{NonNull: g.Linkage != ExternWeak}
	if g.Alias != nil {
		return o
	}
	// The linker may make a declaration another name for some other global.
	o.Identified = !g.IsDeclaration() && !g.Linkage.IsInterposable()
	if v := g.Var; v != nil {
		o.Constant = v.Constant
		if o.NonNull {
			o.Size, o.Align, o.Whole = v.Size, v.Align, o.Identified
		}
	}
	return o
}

// RangeOf returns the bounds that attributes or metadata put on v, a value of f.
func (f *Function) RangeOf(v *Value) Range {
	switch v.Op {
	case OpParam:
		return f.Attrs.Param(int(v.Imm)).Range
	case OpCall, OpInvoke:
		return v.Call().ResultAttrs().Range
	case OpLoad:
		return Range{0, v.Imm}
	}
	return Range{}
}

// IsNoUndef reports whether attributes say that v, a value of f, is neither poison nor undef.
func (f *Function) IsNoUndef(v *Value) bool {
	return v.Op == OpParam && f.Attrs.Param(int(v.Imm)).Has(NoUndef) ||
		v.IsCall() && v.Call().ResultAttrs().Has(NoUndef)
}
