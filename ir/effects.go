package ir

// This file is the one definition of what an instruction reads, clobbers,
// captures and returns. docs/attributes.md has the rules for attributes.

// Access is a set of effects on memory.
type Access uint8

// The effects on memory.
const (
	Reads Access = 1 << iota
	Writes
	ReadsWrites = Reads | Writes
)

// allowed returns the effects that the attributes noRead and noWrite leave open.
func (set Attr) allowed(noRead, noWrite Attr) Access {
	var a Access
	if set&noRead == 0 {
		a |= Reads
	}
	if set&noWrite == 0 {
		a |= Writes
	}
	return a
}

// Memory returns what the attributes that spell memory(...) allow on each kind of it.
func (set Attr) Memory() (arg, hidden, other Access) {
	return set.allowed(NoArgRead, NoArgWrite), set.allowed(NoHiddenRead, NoHiddenWrite),
		set.allowed(NoOtherRead, NoOtherWrite)
}

// Capture says where a pointer passed to a call may turn up afterwards.
type Capture uint8

// The ways of capturing. Comparing an address captures it.
const (
	NotCaptured Capture = iota
	CapturedInResult
	Captured
)

// IsCall reports whether v is a call or an invoke.
func (v *Value) IsCall() bool { return v.Op == OpCall || v.Op == OpInvoke }

// A Call answers questions about a call or invoke, from the attributes of both
// the call and the function that it names.
type Call struct {
	*CallSite
	Value *Value
	// Callee is the function that is called directly and with its own type, or nil.
	Callee *Function

	declared *Attrs // of the function that is named, whatever its type
}

// Call returns the description of a call or invoke.
func (v *Value) Call() Call {
	c := Call{CallSite: v.Aux.(*CallSite), Value: v, declared: NoAttrs}
	if target := c.Target(); target != nil {
		c.declared = target.Attrs
		if target.Sig == c.Sig {
			c.Callee = target
			if consult := v.Block.Func.CalleeAttrs; consult != nil {
				c.declared = consult(target)
			}
		}
	}
	return c
}

// Target returns the function that the call names, even if its type differs, or nil.
func (c Call) Target() *Function {
	if callee := c.Value.Arg(0); callee.Op == OpGlobal && callee.Imm == 0 {
		return callee.Global().Func
	}
	return nil
}

// NumArgs returns the number of arguments.
func (c Call) NumArgs() int { return c.Value.NumArgs() - 1 }

// Arg returns argument i, which is operand i+1.
func (c Call) Arg(i int) *Value { return c.Value.Arg(i + 1) }

func (c Call) funcAttrs() Attr {
	if c.Callee == nil {
		return c.Attrs.Func
	}
	return c.Attrs.Func | c.declared.Func
}

// Has reports whether the call or its callee has any of the function attributes.
func (c Call) Has(set Attr) bool { return c.funcAttrs()&set != 0 }

// ArgAttrs returns all that the call and its callee say of argument i.
// From a function of another type, only the way of passing a like parameter counts.
func (c Call) ArgAttrs(i int) ParamAttrs {
	own, declared := c.Attrs.Param(i), c.declared.Param(i)
	if c.Callee == nil && declared.Set != 0 {
		if c.Target().Sig.Params()[i] != c.Arg(i).Type {
			return own
		}
		declared.Set &= ArgumentMemoryKind | SignExt | ZeroExt
		declared.Dereferenceable, declared.Range = 0, Range{}
	}
	return own.With(declared)
}

// argSet is ArgAttrs(i).Set, quickly.
func (c Call) argSet(i int) Attr {
	if c.Callee == nil && c.declared != NoAttrs {
		return c.ArgAttrs(i).Set
	}
	var own, declared Attr
	if i < len(c.Attrs.Params) {
		own = c.Attrs.Params[i].Set
	}
	if i < len(c.declared.Params) {
		declared = c.declared.Params[i].Set
	}
	if own&ArgumentMemoryKind != 0 {
		declared &^= ArgumentMemoryKind
	}
	return own | declared
}

// ResultAttrs returns all that the call and its callee say of the result.
func (c Call) ResultAttrs() ParamAttrs {
	if c.Callee == nil {
		return c.Attrs.Result
	}
	return c.Attrs.Result.With(c.declared.Result)
}

// ArgAccess returns what the call does to the caller's memory through argument i.
func (c Call) ArgAccess(i int) Access {
	if c.Arg(i).Type.Lane() != Ptr {
		return 0
	}
	set := c.argSet(i)
	switch {
	case set&ByVal != 0:
		return Reads // the copy is made on the call edge, and the callee sees only that
	case set&ArgumentMemoryKind != 0:
		return ReadsWrites // the callee owns the block
	}
	return set.allowed(NoRead, NoWrite) & c.funcAttrs().allowed(NoArgRead, NoArgWrite)
}

// OtherAccess returns what the call does to globals and to memory that has escaped.
func (c Call) OtherAccess() Access { return c.funcAttrs().allowed(NoOtherRead, NoOtherWrite) }

// HiddenAccess returns what the call does to state that this module cannot address.
func (c Call) HiddenAccess() Access { return c.funcAttrs().allowed(NoHiddenRead, NoHiddenWrite) }

// Access returns all that the call does to memory.
func (c Call) Access() Access {
	a := c.OtherAccess() | c.HiddenAccess()
	for i := 0; a != ReadsWrites && i < c.NumArgs(); i++ {
		a |= c.ArgAccess(i)
	}
	return a
}

// ArgCapture says whether the call keeps or compares the pointer that is argument i.
func (c Call) ArgCapture(i int) Capture {
	set := c.argSet(i)
	switch {
	case set&(ByVal|NoCapture) != 0:
		return NotCaptured // the callee sees only the copy
	case set&CapturedByRetOnly != 0:
		return CapturedInResult
	}
	return Captured
}

// ReturnedArg returns the index of the argument that the call returns, or -1.
func (c Call) ReturnedArg() int {
	for i := range min(max(len(c.Attrs.Params), len(c.declared.Params)), c.NumArgs()) {
		if set := c.argSet(i); set&Returned != 0 && set&ArgumentMemoryKind == 0 && c.Arg(i).Type == c.Value.Type {
			return i
		}
	}
	return -1
}

// Passing says what a call does with the memory behind a pointer argument.
type Passing uint8

// The ways of passing. With any but ByPointer the operand must stay valid
// memory of its size, even if the callee ignores it.
const (
	ByPointer Passing = iota // only the pointer is passed
	ByCopy                   // the callee gets a copy, made on the call edge
	InPlace                  // the callee takes over that very block
)

func (set Attr) passing() Passing {
	switch {
	case set&ByVal != 0:
		return ByCopy
	case set&ArgumentMemoryKind != 0:
		return InPlace
	}
	return ByPointer
}

// ArgPassing returns how argument i is passed.
func (c Call) ArgPassing(i int) Passing { return c.argSet(i).passing() }

// ArgBlock returns the size and alignment of the memory of an argument that is not passed ByPointer.
func (c Call) ArgBlock(i int) (int64, Align) {
	attrs := c.ArgAttrs(i)
	return attrs.Size, attrs.Align
}

// ParamPassing returns how parameter i is passed.
func (f *Function) ParamPassing(i int) Passing {
	if i >= len(f.Attrs.Params) {
		return ByPointer
	}
	return f.Attrs.Params[i].Set.passing()
}

// OnlyReadsParam reports whether the body of f neither writes through parameter i nor captures it.
// Lowering a musttail call may still overwrite a byval parameter.
func (f *Function) OnlyReadsParam(i int) bool {
	set := f.Attrs.Param(i).Set
	return set&(NoWrite|NoCapture) == NoWrite|NoCapture && set.passing() != InPlace
}

// ReturnedParam returns the index of the parameter that f is marked to return, or -1.
func (f *Function) ReturnedParam() int {
	for i, p := range f.Attrs.Params {
		if p.Has(Returned) && !p.Has(ArgumentMemoryKind) && f.Sig.Params()[i] == f.Sig.Result() {
			return i
		}
	}
	return -1
}

// AlwaysReturns reports whether the call can neither unwind nor run forever or exit.
// mustprogress does not show that: the callee may call a function that need not make progress.
func (c Call) AlwaysReturns() bool { return c.funcAttrs()&(NoUnwind|WillReturn) == NoUnwind|WillReturn }

// Access returns what the instruction v may do to memory. A volatile access
// counts as both, so that it keeps its place among the others. So does an atomic
// operation, which stands for what other threads do to any memory that has escaped.
func (v *Value) Access() Access {
	if v.IsCall() {
		return v.Call().Access()
	}
	if v.Flags&FlagVolatile != 0 {
		return ReadsWrites
	}
	var a Access
	if ops[v.Op].traits&reads != 0 {
		a |= Reads
	}
	if ops[v.Op].traits&writes != 0 {
		a |= Writes
	}
	return a
}

// HasEffect reports whether the instruction v must run even if its result is unused.
func (v *Value) HasEffect() bool {
	if v.Op == OpCall {
		c := v.Call()
		return c.Access()&Writes != 0 || !c.AlwaysReturns() || c.Tail == TailMust
	}
	return ops[v.Op].traits&(writes|acts|terminator) != 0 || v.Flags&FlagVolatile != 0
}

// AlwaysContinues reports whether the next instruction is sure to run after v.
func (v *Value) AlwaysContinues() bool {
	if v.IsCall() {
		return v.Call().AlwaysReturns()
	}
	return v.Op != OpTrap && v.Op != OpWait32 && v.Op != OpWait64 && v.Flags&FlagVolatile == 0
}

// IsSpeculatable reports whether v may run where it would not have: it is pure
// and defined for all its operands. Its result may be poison there.
func (v *Value) IsSpeculatable() bool {
	traits := ops[v.Op].traits
	if traits&divides == 0 {
		return traits&pure != 0
	}
	divisor := v.Arg(1)
	return v.Op.IsIntBinary() && divisor.IsWordConst() && divisor.Imm != 0 &&
		(v.Op == OpUDiv || v.Op == OpURem || !divisor.IsInt(-1))
}
