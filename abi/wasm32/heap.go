package wasm32

// This file gives bindings their memory: from the program's malloc and free if it has both.
// Otherwise they get an allocator of their own, since a malloc that is linked just for
// them would take the memory after __heap_base, which the program may be using.
//
// That allocator keeps a list of free blocks for each power of two. A block starts with
// the address of its list. New ones are cut from pages that malloc or memory.grow gives.

import "github.com/irwasm/irwasm/ir"

const (
	blockHeader  = 16
	largestBlock = 1 << 31
	pageBits     = 16
)

type heap struct {
	module             *ir.Module
	hasMalloc, hasFree bool // hasFree implies hasMalloc
	take, give         *ir.Function
}

// allocate returns a block, or null.
func (h *heap) allocate(b *ir.Builder, size *ir.Value) *ir.Value {
	if h.hasFree {
		return callLibrary(h.module, b, "malloc", ir.Ptr, size)
	}
	if h.take == nil {
		h.writeTake()
	}
	return b.CallFunc(h.take, size)
}

// free takes back a block, or null.
func (h *heap) free(b *ir.Builder, block *ir.Value) {
	if h.hasFree {
		callLibrary(h.module, b, "free", ir.Void, block)
		return
	}
	if h.give == nil {
		h.writeGive()
	}
	b.CallFunc(h.give, block)
}

// branchIf returns a builder for where cond holds, and moves b to where it does not.
func branchIf(b *ir.Builder, cond *ir.Value) ir.Builder {
	then, otherwise := ir.AtEnd(b.Func.NewBlock()), ir.AtEnd(b.Func.NewBlock())
	b.CondBr(cond, then.Block(), otherwise.Block())
	then.Pos, otherwise.Pos = b.Pos, b.Pos
	*b = otherwise
	return then
}

func (h *heap) writeTake() {
	const lists = 32
	f, b := define(h.module, "__irwasm.take", ir.Ptr, ir.I32)
	h.take = f
	state := h.module.NewVariable("__irwasm.heap", 4*(lists+2), wordAlign)
	state.Linkage, state.Init = ir.Internal, &ir.Data{}
	next, left := f.Address(&state.Global, 4*lists), f.Address(&state.Global, 4*lists+4)
	failIf := func(b *ir.Builder, cond *ir.Value) {
		failed := branchIf(b, cond)
		failed.Ret(f.Zero(ir.Ptr))
	}

	failIf(&b, b.ICmp(ir.UGT, f.Params[0], f.Int(ir.I32, largestBlock-blockHeader)))
	last := b.BinaryInt(ir.OpOr, b.BinaryInt(ir.OpAdd, f.Params[0], blockHeader-1), 2*blockHeader-1)
	power := b.Binary(ir.OpSub, f.Int(ir.I32, 32), b.Emit(ir.OpCtlz, ir.I32, last))
	size := b.Binary(ir.OpShl, f.Int(ir.I32, 1), power)
	list := b.PtrAdd(f.Address(&state.Global, 0), b.BinaryInt(ir.OpShl, power, 2), 0)
	first := b.Load(ir.Ptr, list, wordAlign)
	reuse := branchIf(&b, b.Not(isZero(&b, first)))
	reuse.Store(list, reuse.Load(ir.Ptr, first, wordAlign), wordAlign)
	reuse.Ret(first)

	refill := branchIf(&b, b.ICmp(ir.UGT, size, b.Load(ir.I32, left, wordAlign)))
	more := refill.Binary(ir.OpUMax, size, f.Int(ir.I32, 1<<pageBits))
	var start *ir.Value
	if h.hasMalloc {
		start = callLibrary(h.module, &refill, "malloc", ir.Ptr, more)
		failIf(&refill, isZero(&refill, start))
	} else {
		page := refill.Emit(ir.OpMemoryGrow, ir.I32, refill.BinaryInt(ir.OpLShr, more, pageBits))
		failIf(&refill, refill.ICmp(ir.EQ, page, f.Int(ir.I32, -1)))
		start = refill.Cast(ir.OpIntToPtr, refill.BinaryInt(ir.OpShl, page, pageBits), ir.Ptr)
	}
	refill.Store(next, start, wordAlign)
	refill.Store(left, more, wordAlign)
	refill.Br(b.Block())

	block := b.Load(ir.Ptr, next, wordAlign)
	b.Store(next, b.PtrAdd(block, size, 0), wordAlign)
	b.Store(left, b.Binary(ir.OpSub, b.Load(ir.I32, left, wordAlign), size), wordAlign)
	b.Store(block, list, wordAlign)
	b.Ret(b.Field(block, blockHeader))
}

func (h *heap) writeGive() {
	f, b := define(h.module, "__irwasm.give", ir.Void, ir.Ptr)
	h.give = f
	block := f.Params[0]
	none := branchIf(&b, isZero(&b, block))
	none.Ret()
	list := b.Load(ir.Ptr, b.PtrAdd(block, f.Int(ir.I32, -blockHeader), 0), wordAlign)
	b.Store(block, b.Load(ir.Ptr, list, wordAlign), wordAlign)
	b.Store(list, block, wordAlign)
	b.Ret()
}
