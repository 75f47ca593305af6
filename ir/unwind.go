package ir

// This file edits the edges that exceptions take.

import "slices"

// InvokeToCall replaces an invoke by a call and a branch, and returns the call.
func (v *Value) InvokeToCall() *Value {
	b := Before(v)
	call := b.Clone(v, v.AppendArgs(nil)...)
	call.Op = OpCall
	v.ReplaceUses(call)
	v.Block.JumpTo(0)
	return call
}

// CallToInvoke replaces a call by an invoke that unwinds to pad, and returns it. What followed
// the call moves to a new block. The caller adds an operand to each phi of pad.
func (v *Value) CallToInvoke(pad *Block) *Value {
	b, rest := v.Block, SplitBefore(v.next)
	b.AddEdge(rest)
	b.AddEdge(pad)
	if site := *v.Aux.(*CallSite); site.Tail != TailNone {
		site.Tail = TailNone
		v.Aux = &site
	}
	v.Op = OpInvoke
	return v
}

// JoinResumes turns resumes into branches to the code after the landing pad of b. Each has been given
// b as its one successor for the occasion, with operands for the phis, and has the type of the pad.
//
//	b: %p = landingpad; code      =>   b: %q = landingpad; br join     a: br join
//	a: resume %x                       join: %p = phi [%q, b], [%x, a]; code
func (b *Block) JoinResumes(resumes []*Value) {
	if len(resumes) == 0 {
		return
	}
	pad := b.FirstNonPhi()
	join, at := SplitBefore(pad.next), AtEnd(b)
	at.Pos = pad.Pos
	at.Br(join)
	for v := pad; v != nil; v = v.prev {
		phi := join.NewPhi(v.Type)
		v.ReplaceUses(phi)
		phi.AddArg(v)
	}
	for _, resume := range resumes {
		from, phi := resume.Block, join.first
		for own := range b.Phis() {
			phi.AddArg(own.Arg(from.Succs[0].Index))
			phi = phi.next
		}
		phi.AddArg(resume.Arg(0))
		from.Redirect(0, join)
		from.resetTerminator(OpBr)
	}
}

// AddClauses makes the landing pad v also stop at what outer stops at, a pad that its exceptions go on to.
func (v *Value) AddClauses(outer *Value) {
	v.Flags |= outer.Flags & FlagCleanup
	for _, clause := range outer.Args() {
		if !slices.ContainsFunc(v.args, func(own Use) bool { return own.value == clause }) {
			v.AddArg(clause)
		}
	}
}

// ExceptionType returns the type of a landing pad in C++: the exception, and which clause it matched.
func ExceptionType() *Type { return Wasm32.Struct([]*Type{Ptr, I32}, false) }
