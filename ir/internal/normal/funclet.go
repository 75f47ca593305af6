package normal

// This file reads the funclets of -fwasm-exceptions as landing pads. Until the body
// ends, each instruction is a stand-in of type token with the edges of the original,
// so that phis and forward references work as usual.
//
//	a: %s = catchswitch [label %b]             a: %p = landingpad cleanup catch @T; br %b
//	b: %p = catchpad within %s [ptr @T]   =>   b: %e = extractvalue %p, 0
//	   %e = get.exception(%p)                     resume %p
//	   rethrow() [funclet(%p)]
//
// Where one funclet unwinds to the next there is a branch, and the first pad gets the clauses of both.

import "github.com/irwasm/irwasm/ir"

// RethrowIntrinsic is the one name for which [IsReserved] holds that can be invoked.
// Readers pass it to [Builder.Rethrow].
const RethrowIntrinsic = "llvm.wasm.rethrow"

// funclets are the stand-ins of one body.
type funclets struct {
	pads      []*ir.Value // for catchswitch and cleanuppad
	catchPads []*ir.Value // the catchswitch, then the clauses
	readers   []*ir.Value // parts of a pad
	exits     []*ir.Value // the pad whose exception goes on
}

// CleanupPad appends a cleanuppad.
func (b *Builder) CleanupPad() *ir.Value {
	pad := b.Emit(ir.OpLandingPad, ir.Token)
	pad.Flags = ir.FlagCleanup
	b.funclets.pads = append(b.funclets.pads, pad)
	return pad
}

// CatchSwitch ends the block with a catchswitch. Like others here, unwind is nil for the caller.
func (b *Builder) CatchSwitch(handlers []*ir.Block, unwind *ir.Block) *ir.Value {
	if len(handlers) != 1 {
		b.Fail("unsupported catchswitch with %d handlers; for WebAssembly it has one", len(handlers))
	}
	pad := b.CleanupPad()
	if unwind == nil {
		b.Br(handlers[0])
	} else { // the handler takes every exception, so the edge goes once the phis are complete
		b.funclets.exits = append(b.funclets.exits, b.CondBr(b.Func.Bool(true), handlers[0], unwind))
	}
	return pad
}

// CatchPad appends a catchpad. A catchret is a plain branch.
func (b *Builder) CatchPad(catchSwitch *ir.Value, clauses []*ir.Value) *ir.Value {
	v := b.Emit(ir.OpBarrier, ir.Token, catchSwitch)
	for _, clause := range clauses {
		if !clause.IsConstant() || clause.Type != ir.Ptr {
			b.Fail("unsupported catchpad; for WebAssembly it lists only the addresses of types")
		}
		v.AddArg(clause)
	}
	b.funclets.catchPads = append(b.funclets.catchPads, v)
	return v
}

// CleanupRet ends the block with a cleanupret.
func (b *Builder) CleanupRet(pad *ir.Value, unwind *ir.Block) {
	b.funclets.exits = append(b.funclets.exits, b.Emit(ir.OpResume, ir.Void, pad))
	if unwind != nil {
		b.Block().AddEdge(unwind)
	}
}

// Rethrow appends an invoke of [RethrowIntrinsic] or, if the blocks are nil, a call. Its bundle names the funclet.
func (b *Builder) Rethrow(bundles []Bundle, normal, unwind *ir.Block) {
	if len(bundles) != 1 || bundles[0].Tag != "funclet" || len(bundles[0].Args) != 1 {
		b.Fail("@%s needs a funclet bundle", RethrowIntrinsic)
	}
	pad := bundles[0].Args[0]
	if unwind == nil {
		b.funclets.exits = append(b.funclets.exits, b.Emit(ir.OpBarrier, ir.Void, pad))
		return
	}
	b.CleanupRet(pad, unwind)
	b.Block().AddEdge(normal)
}

func (b *Builder) exceptionOf(c *Call) *ir.Value { return b.partOfPad(c, 0, ir.Ptr) }
func (b *Builder) selectorOf(c *Call) *ir.Value  { return b.partOfPad(c, 1, ir.I32) }

func (b *Builder) partOfPad(c *Call, index uint64, t *ir.Type) *ir.Value {
	v := b.Emit(ir.OpExtractValue, t, c.Args[0])
	v.Imm, b.funclets.readers = index, append(b.funclets.readers, v)
	return v
}

// padOf returns the first operand of a stand-in, which must be a funclet.
func (b *Builder) padOf(v *ir.Value) *ir.Value {
	pad := v.Arg(0)
	if pad.Op != ir.OpLandingPad || pad.Type != ir.Token {
		b.FailAt(v.Pos, "expected the token of a catchswitch, catchpad or cleanuppad")
	}
	return pad
}

// completeFunclets replaces the stand-ins, once all values are known.
func (b *Builder) completeFunclets() {
	all := b.funclets
	b.funclets = funclets{}
	for _, v := range all.catchPads {
		pad := b.padOf(v)
		for _, clause := range v.AppendArgs(nil)[1:] {
			pad.AddArg(clause)
		}
		v.Replace(pad)
	}
	for _, v := range all.readers {
		b.padOf(v)
	}
	resumes := map[*ir.Value][]*ir.Value{} // by the pad that they go on to
	for _, v := range all.exits {
		if next := b.completeExit(v); next != nil {
			resumes[next] = append(resumes[next], v)
		}
	}
	inheritClauses(all.pads, resumes)
	for _, pad := range all.pads {
		pad.Type = ir.ExceptionType()
	}
	for _, pad := range all.pads {
		pad.Block.JoinResumes(resumes[pad])
	}
}

// completeExit returns the pad of this function that v unwinds to, if any.
func (b *Builder) completeExit(v *ir.Value) *ir.Value {
	block := v.Block
	if v.Op == ir.OpCondBr {
		block.JumpTo(0)
		return nil
	}
	if b.padOf(v); v.Op == ir.OpBarrier {
		ir.SplitBefore(v.Next())
		v.Op = ir.OpResume
	}
	if len(block.Succs) == 0 {
		return nil
	}
	block.KeepSuccs(0)
	next := block.Succ(0).FirstNonPhi()
	if next.Op != ir.OpLandingPad || next.Type != ir.Token {
		b.FailAt(v.Pos, "a funclet must unwind to a catchswitch or cleanuppad")
	}
	return next
}

// inheritClauses passes clauses from each pad to those that unwind to it, the outermost first.
func inheritClauses(pads []*ir.Value, resumes map[*ir.Value][]*ir.Value) {
	inner := map[*ir.Value]bool{}
	for _, list := range resumes {
		for _, resume := range list {
			inner[resume.Arg(0)] = true
		}
	}
	var work []*ir.Value
	for _, pad := range pads {
		if !inner[pad] {
			work = append(work, pad)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, resume := range resumes[work[0]] {
			if pad := resume.Arg(0); inner[pad] {
				pad.AddClauses(work[0])
				inner[pad], work = false, append(work, pad)
			}
		}
	}
}
