package ir

import "slices"

// Attr is a set of attributes. Every one is a guarantee or a request, so the
// empty set is always safe to assume and two sets combine with |.
//
// Readers, printers and the ABI look at these bits. Passes do not: they ask the
// questions of effects.go and object.go.
type Attr uint64

// Attributes of parameters and results, named as in LLVM.
const (
	SignExt Attr = 1 << iota
	ZeroExt
	ByVal
	InAlloca
	Preallocated
	SRet
	Nest
	InReg
	Returned
	NoAlias
	NonNull
	NoUndef
	NoRead            // through this pointer: writeonly, or with NoWrite readnone
	NoWrite           // through this pointer: readonly
	NoCapture         // captures(none)
	CapturedByRetOnly // captures(ret: ...) and in no other way
	// NoCopy, on a byval argument of a call, tells the ABI to pass the operand
	// itself. Only the last pass before lowering sets it, and LLVM has no name for it.
	NoCopy

	// Attributes of functions and calls. The first six spell memory(...):
	// Arg is argmem, Hidden is inaccessiblemem, and Other is all the rest.

	NoArgRead
	NoArgWrite
	NoHiddenRead
	NoHiddenWrite
	NoOtherRead
	NoOtherWrite
	NoUnwind
	NoReturn
	WillReturn
	MustProgress
	NoRecurse
	NoFree
	ReturnsTwice
	NoInline
	AlwaysInline
	InlineHint
	OptNone
	OptSize
	MinSize
	Cold
	NoBuiltin      // on a call or callee: it is not the library function of that name
	Builtin        // on a call: overrides NoBuiltin
	NoBuiltinCalls // "no-builtins" or any "no-builtin-X": no call in this body is a library function
	NoDuplicate    // also convergent
	NullIsValid    // null_pointer_is_valid
	NoPrototype    // "no-prototype": a C declaration whose parameters are unknown
	Thunk          // "thunk": forwards whatever it is given in a musttail call
	// VectorsAsLanes marks the functions and calls of a file without SIMD, in a module that has it:
	// they still pass each lane of a vector by itself. Only merging sets it, and LLVM has no name for it.
	VectorsAsLanes
	StackProtect       // ssp
	StackProtectStrong // sspstrong
	StackProtectReq    // sspreq
	// AlignedSlot is alignstack(16) on an argument, which only a variadic one of a 64-bit host heeds.
	AlignedSlot
	StackProtected     = StackProtect | StackProtectStrong | StackProtectReq
	NoMemory           = NoArgRead | NoArgWrite | NoHiddenRead | NoHiddenWrite | NoOtherRead | NoOtherWrite
	ArgumentMemoryKind = ByVal | InAlloca | Preallocated // the parameter points at the argument's own memory
)

// A Range is the integers from Lo up to but excluding Hi, wrapping around,
// both zero-extended. If they are equal it says nothing.
type Range struct{ Lo, Hi uint64 }

// ParamAttrs describe a parameter, an argument or a result.
type ParamAttrs struct {
	Set Attr
	// Pointee is the type named by byval, inalloca, preallocated or sret, and
	// Size its size in memory.
	Pointee         *Type
	Size            int64
	Dereferenceable int64
	Range           Range // only for integers of at most 64 bits
	// Align is the stated alignment. A byval that states none has its type's.
	Align Align
}

// Has reports whether any of the attributes is present.
func (p ParamAttrs) Has(set Attr) bool { return p.Set&set != 0 }

// Extension returns how the sender widens a narrow integer: OpSExt, OpZExt, or OpInvalid if it need not.
func (p ParamAttrs) Extension() Op {
	switch {
	case p.Has(SignExt):
		return OpSExt
	case p.Has(ZeroExt):
		return OpZExt
	}
	return OpInvalid
}

// With returns what holds when both p and q do. Where they disagree, p counts.
func (p ParamAttrs) With(q ParamAttrs) ParamAttrs {
	if p.Has(SignExt | ZeroExt) {
		q.Set &^= SignExt | ZeroExt
	}
	if p.Has(ArgumentMemoryKind) {
		q.Set &^= ArgumentMemoryKind
	}
	p.Set |= q.Set
	if p.Pointee == nil {
		p.Pointee, p.Size = q.Pointee, q.Size
	}
	if p.Range.Lo == p.Range.Hi {
		p.Range = q.Range
	}
	p.Align, p.Dereferenceable = max(p.Align, q.Align), max(p.Dereferenceable, q.Dereferenceable)
	return p
}

// WithoutSRet returns p for a parameter that is now an ordinary pointer to as much memory.
func (p ParamAttrs) WithoutSRet() ParamAttrs {
	if p.Has(SRet) {
		p.Set, p.Dereferenceable, p.Pointee, p.Size = p.Set&^SRet, max(p.Dereferenceable, p.Size), nil, 0
	}
	return p
}

// Attrs are all the attributes of a function or call. They are immutable once
// attached, so that many may share them.
type Attrs struct {
	Func   Attr
	Result ParamAttrs
	Params []ParamAttrs // may be shorter than the parameters
}

// NoAttrs is the empty set of attributes.
var NoAttrs = &Attrs{}

// Has reports whether any of the function attributes is present.
func (a *Attrs) Has(set Attr) bool { return a.Func&set != 0 }

// Param returns the attributes of parameter i.
func (a *Attrs) Param(i int) ParamAttrs {
	if i < len(a.Params) {
		return a.Params[i]
	}
	return ParamAttrs{}
}

// Clone returns a copy to change, with entries for at least n parameters.
func (a *Attrs) Clone(n int) *Attrs {
	c := *a
	c.Params = append(slices.Clone(a.Params), make([]ParamAttrs, max(n-len(a.Params), 0))...)
	return &c
}

// Tail is the tail-call marker of a call.
type Tail uint8

// The tail-call markers, as in LLVM.
const (
	TailNone Tail = iota
	TailMay       // the callee touches none of the caller's allocas
	TailMust
	TailNever
)

// A CallSite describes an [OpCall] or [OpInvoke]. It is immutable once attached.
type CallSite struct {
	Sig   *Type  // may differ from the callee's
	Attrs *Attrs // never nil
	Conv  string
	Tail  Tail
}

// An AccessTag is the !tbaa tag of a load or store: a field of type Access at
// Offset in an object of type Base.
type AccessTag struct {
	Base, Access *AccessType
	Offset       int64
}

// An AccessType is a node of a !tbaa type graph, unique within its input.
// A scalar has its parent as its one field, and a root has none.
type AccessType struct {
	Name   string
	Fields []AccessField // sorted by Offset
}

// An AccessField is a member of an [AccessType].
type AccessField struct {
	Type   *AccessType
	Offset int64
}
