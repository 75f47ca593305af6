package opt

// This file holds what inlining and simplifying need to know of landing pads.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// mostNewInvokes is how many calls inlining may turn into invokes in place of the
// one that it removes. Each takes more bytes than a call, and as a try_table in wazero far more time.
const mostNewInvokes = 2

// unwinding is the part of a shape that matters when the call is an invoke.
type unwinding struct {
	calls   int      // that may unwind and then return; in a loop, one is too many
	padType *ir.Type // of its landing pads and resumes, or void if they differ
}

func (u *unwinding) add(v *ir.Value, mayRepeat bool) {
	switch v.Op {
	case ir.OpCall:
		if !v.Call().Has(ir.NoUnwind | ir.NoReturn) {
			if u.calls++; mayRepeat {
				u.calls += mostNewInvokes
			}
		}
	case ir.OpLandingPad:
		u.noteType(v.Type)
	case ir.OpResume:
		u.noteType(v.Arg(0).Type)
	}
}

func (u *unwinding) noteType(t *ir.Type) {
	if u.padType != nil && u.padType != t {
		t = ir.Void
	}
	u.padType = t
}

// mayInlineInvoke reports whether a callee of the given shape can, and should, unwind to the pad of v.
func mayInlineInvoke(v *ir.Value, s shape) bool {
	u := s.unwinding
	return !s.growsStack && (u.padType == nil || u.padType == v.Block.Succ(1).FirstNonPhi().Type) &&
		(u.calls <= mostNewInvokes || v.Call().Has(ir.AlwaysInline))
}

// inlineInvoke inlines the callee as if for a call, and then sends all that may unwind in the copy to the invoke's pad.
func (n *inliner) inlineInvoke(v *ir.Value, s shape) {
	n.reshaped = true
	head, unwind := v.Block, v.Block.Succs[1]
	outer := unwind.Block.FirstNonPhi()
	var operands []*ir.Value
	for phi := range unwind.Block.Phis() {
		operands = append(operands, phi.Arg(unwind.Index))
	}
	addOperands := func() {
		i := 0
		for phi := range unwind.Block.Phis() {
			phi.AddArg(operands[i])
			i++
		}
	}
	firstCall, firstBlock := len(n.calls), len(n.f.Blocks)
	n.inline(v.InvokeToCall().Call(), s)
	var resumes []*ir.Value
	for _, b := range n.f.Blocks[firstBlock:] {
		if pad := b.FirstNonPhi(); pad.Op == ir.OpLandingPad {
			pad.AddClauses(outer)
		}
	}
	for _, b := range append([]*ir.Block{head}, n.f.Blocks[firstBlock:]...) {
		if b.Last().Op == ir.OpResume {
			b.AddEdge(unwind.Block)
			addOperands()
			resumes = append(resumes, b.Last())
		}
	}
	for _, call := range slices.Backward(n.calls[firstCall:]) {
		if call.Op == ir.OpCall && !call.Call().Has(ir.NoUnwind) {
			call.CallToInvoke(unwind.Block)
			addOperands()
		}
	}
	unwind.Block.JoinResumes(resumes)
}

// longestIdlePad bounds the instructions that onlyResumes looks at.
const longestIdlePad = 24

// onlyResumes reports whether the landing pad of an invoke does nothing but pass the exception on.
func onlyResumes(invoke *ir.Value) bool {
	budget := longestIdlePad
	var room [longestIdlePad]*ir.Value
	return passesOn(invoke.Block.Succs[1], room[:0], &budget)
}

// passesOn follows an edge. The holders are the exception, and the pairs that start with it.
func passesOn(e ir.Edge, holders []*ir.Value, budget *int) bool {
	holds := func(v *ir.Value) bool { return slices.Contains(holders, v) }
	for v := range e.Block.Values() {
		if *budget--; *budget < 0 {
			return false
		}
		switch {
		case v.Op == ir.OpResume:
			return holds(v.Arg(0))
		case v.Op == ir.OpLandingPad,
			v.Op == ir.OpPhi && holds(v.Arg(e.Index)),
			v.Op == ir.OpExtractValue && v.Imm == 0 && v.Type == ir.Ptr && holds(v.Arg(0)),
			v.Op == ir.OpInsertValue && v.Imm == 0 && holds(v.Arg(1)),
			v.Op == ir.OpInsertValue && v.Imm != 0 && holds(v.Arg(0)):
			holders = append(holders, v)
		case v.Op == ir.OpBr, v.Op == ir.OpCondBr:
			return !slices.ContainsFunc(e.Block.Succs, func(next ir.Edge) bool {
				return !passesOn(next, holders, budget)
			})
		case v.HasEffect() && !isLifetimeMarker(v):
			return false
		}
	}
	return false
}
