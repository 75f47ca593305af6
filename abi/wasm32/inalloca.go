package wasm32

// An inalloca block is filled in place and passed by its address. This
// file decides where it lives. One that is always released before it is
// allocated again becomes a slot of the frame, which costs nothing. Any other
// stays a dynamic alloca, and the stack is restored after the call that takes it.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// maxLiveBlocks bounds the search for a block's release. Argument expressions
// are small, and a block whose search fails is only slower.
const maxLiveBlocks = 256

// An argumentBlock is an inalloca alloca and the stacksave, if any, that it follows in its basic block.
type argumentBlock struct{ alloca, save *ir.Value }

func placeArgumentBlocks(f *ir.Function) {
	var (
		blocks          []argumentBlock
		calls, restores []*ir.Value
		dynamic         bool
	)
	for _, b := range f.Blocks {
		var save *ir.Value
		for v := range b.Values() {
			switch {
			case v.Op == ir.OpStackSave:
				save = v
			case v.Op == ir.OpStackRestore:
				save, restores = nil, append(restores, v)
			case v.Op == ir.OpAlloca && v.Has(ir.FlagInAlloca):
				blocks, save = append(blocks, argumentBlock{v, save}), nil
			case v.Op == ir.OpAlloca:
				dynamic = dynamic || !v.IsStaticAlloca()
			case v.IsCall():
				calls = append(calls, v)
			}
		}
	}
	var dynamicBlocks []*ir.Value
	for _, block := range blocks {
		block.alloca.Flags &^= ir.FlagInAlloca
		if block.alloca.NumArgs() == 0 && !block.mayBeLiveTwice() {
			block.makeStatic()
		} else {
			dynamicBlocks = append(dynamicBlocks, block.alloca)
		}
	}
	if dynamic || len(dynamicBlocks) > 0 {
		releaseAfterCalls(calls, dynamicBlocks)
		return
	}
	// The stack pointer no longer moves.
	for _, restore := range restores {
		save := restore.Arg(0)
		if restore.Remove(); save.Op == ir.OpStackSave && !save.IsUsed() {
			save.Remove()
		}
	}
}

func takesInPlace(call *ir.Value, operand int) bool {
	return operand > 0 && argAttrs(call.Call(), targetOf(call), operand-1).Has(ir.InAlloca|ir.Preallocated)
}

func (a argumentBlock) restores() []*ir.Value {
	if a.save == nil {
		return nil
	}
	return slices.DeleteFunc(a.save.AppendUsers(nil), func(v *ir.Value) bool { return v.Op != ir.OpStackRestore })
}

// mayBeLiveTwice looks for a way from the alloca back to it that does not release it.
func (a argumentBlock) mayBeLiveTwice() bool {
	home := a.alloca.Block
	done := map[*ir.Block]bool{} // searched, or releases the block
	for u := range a.alloca.Uses() {
		if v := u.User(); v.IsCall() && takesInPlace(v, u.Index()) {
			done[v.Block] = true
		}
	}
	for _, restore := range a.restores() {
		done[restore.Block] = true
	}
	if done[home] || len(home.Preds) == 0 {
		return false
	}
	for live, i := []*ir.Block{home}, 0; i < len(live); i++ {
		for _, e := range live[i].Succs {
			if e.Block == home || len(live) > maxLiveBlocks {
				return true
			}
			if !done[e.Block] {
				done[e.Block], live = true, append(live, e.Block)
			}
		}
	}
	return false
}

// makeStatic moves the alloca to the entry, with markers that let it share its place in the frame.
func (a argumentBlock) makeStatic() {
	b := ir.After(a.alloca)
	b.Emit(ir.OpLifetimeStart, ir.Void, a.alloca)
	for _, restore := range a.restores() {
		b = ir.Before(restore)
		b.Emit(ir.OpLifetimeEnd, ir.Void, a.alloca)
	}
	a.alloca.MoveBefore(a.alloca.Block.Func.Entry().First())
}

// releaseAfterCalls restores the stack after each call that takes a dynamic
// block. LLVM requires that block to be the latest allocation that is live.
func releaseAfterCalls(calls, blocks []*ir.Value) {
	marks := markStack(blocks)
	for _, call := range calls {
		for i, arg := range call.Args() {
			if mark := marks[arg]; mark != nil && takesInPlace(call, i) && call.Call().Tail != ir.TailMust {
				b := ir.After(call)
				b.Emit(ir.OpStackRestore, ir.Void, mark)
				break
			}
		}
	}
}

// markStack returns the stack pointer from before each block was allocated,
// for the blocks and for the phis that they flow into.
func markStack(blocks []*ir.Value) map[*ir.Value]*ir.Value {
	marks := map[*ir.Value]*ir.Value{}
	saveBefore := func(v *ir.Value) *ir.Value {
		b := ir.Before(v)
		return b.Emit(ir.OpStackSave, ir.Ptr)
	}
	for _, block := range blocks {
		marks[block] = saveBefore(block)
	}
	reached := slices.Clone(blocks)
	for i := 0; i < len(reached); i++ {
		for u := range reached[i].Uses() {
			if phi := u.User(); phi.Op == ir.OpPhi && marks[phi] == nil {
				marks[phi], reached = phi.Block.NewPhi(ir.Ptr), append(reached, phi)
			}
		}
	}
	for _, phi := range reached[len(blocks):] {
		for i, arg := range phi.Args() {
			mark := marks[arg]
			if mark == nil { // nothing to release on this edge
				mark = saveBefore(phi.Block.Pred(i).Last())
			}
			marks[phi].AddArg(mark)
		}
	}
	return marks
}
