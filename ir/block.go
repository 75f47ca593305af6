package ir

import (
	"iter"
	"slices"
)

// A Block is phis, then other instructions, then one terminator.
type Block struct {
	// ID is unique in the function and below [Function.NumBlocks].
	ID   int32
	Pos  Pos
	Name string // optional, and not always unique
	Func *Function
	// Succs are ordered as the terminator says, and Preds as the operands of
	// the phis. Two blocks may be joined by several edges, and unlike in LLVM a
	// phi may have a different value on each. Only methods change these lists.
	Succs, Preds []Edge

	first, last *Value
	edgeStore   [4]Edge
}

// An Edge is one end of a control-flow edge. If b.Succs[i] is {c, j}, then
// c.Preds[j] is {b, i}, so that edges change in constant time.
type Edge struct {
	Block *Block
	Index int
}

// First returns the first instruction, or nil.
func (b *Block) First() *Value { return b.first }

// Last returns the last instruction, which in a finished block is the terminator.
func (b *Block) Last() *Value { return b.last }

// FirstNonPhi returns the first instruction that is not a phi, or nil.
func (b *Block) FirstNonPhi() *Value {
	v := b.first
	for v != nil && v.Op == OpPhi {
		v = v.next
	}
	return v
}

// HasPhis reports whether b starts with a phi.
func (b *Block) HasPhis() bool { return b.first != nil && b.first.Op == OpPhi }

// Values iterates over the instructions. The loop may remove or move the current
// one, but not the next, and does not see what it inserts between those two.
func (b *Block) Values() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for v := b.first; v != nil; {
			next := v.next
			if !yield(v) {
				return
			}
			v = next
		}
	}
}

// Phis iterates over the phis, as Values does.
func (b *Block) Phis() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for v := b.first; v != nil && v.Op == OpPhi; {
			next := v.next
			if !yield(v) {
				return
			}
			v = next
		}
	}
}

// Succ returns the i-th successor.
func (b *Block) Succ(i int) *Block { return b.Succs[i].Block }

// Pred returns the i-th predecessor.
func (b *Block) Pred(i int) *Block { return b.Preds[i].Block }

func (b *Block) insert(v, before *Value) {
	v.Block, v.next = b, before
	if before != nil {
		v.prev, before.prev = before.prev, v
	} else {
		v.prev, b.last = b.last, v
	}
	if v.prev != nil {
		v.prev.next = v
	} else {
		b.first = v
	}
}

// AddEdge appends a successor. The caller then adds an operand to each phi of to.
func (b *Block) AddEdge(to *Block) {
	b.Succs = append(b.Succs, Edge{to, len(to.Preds)})
	to.Preds = append(to.Preds, Edge{b, len(b.Succs) - 1})
}

// Redirect points successor i at another block. The phis of the old successor
// lose their operand; the caller then adds one to each phi of to.
func (b *Block) Redirect(i int, to *Block) {
	b.Succs[i].Block.removePred(b.Succs[i].Index)
	b.Succs[i] = Edge{to, len(to.Preds)}
	to.Preds = append(to.Preds, Edge{b, i})
}

// removePred fills the gap with the last predecessor.
func (b *Block) removePred(i int) {
	last := len(b.Preds) - 1
	if moved := b.Preds[last]; i != last {
		b.Preds[i] = moved
		moved.Block.Succs[moved.Index].Index = i
	}
	b.Preds = b.Preds[:last]
	for phi := range b.Phis() {
		phi.SetArg(i, phi.Arg(last))
		phi.truncateArgs(last)
	}
}

// KeepSuccs keeps the successors with the given distinct indexes, in that
// order, and removes the other edges. The caller adapts the terminator.
func (b *Block) KeepSuccs(indexes ...int) {
	var small [8]bool
	keep := append(small[:0], make([]bool, len(b.Succs))...)
	for _, i := range indexes {
		keep[i] = true
	}
	for i := range b.Succs {
		if !keep[i] {
			b.Succs[i].Block.removePred(b.Succs[i].Index)
		}
	}
	var smallEdges [8]Edge
	old := append(smallEdges[:0], b.Succs...)
	b.Succs = b.Succs[:len(indexes)]
	for to, from := range indexes {
		e := old[from]
		b.Succs[to], e.Block.Preds[e.Index].Index = e, to
	}
	if branch := b.last; len(indexes) == 2 && branch != nil && branch.Op == OpCondBr && branch.Imm != 0 {
		b.MarkRareEdge(slices.Index(indexes, int(branch.Imm)-1))
	}
}

// IsRareEdge reports whether b ends in a conditional branch that is hinted seldom to take its i-th edge.
func (b *Block) IsRareEdge(i int) bool { return b.last.Op == OpCondBr && b.last.Imm == uint64(i)+1 }

// MarkRareEdge gives that hint to the conditional branch that ends b. It follows the edge through [Block.KeepSuccs].
func (b *Block) MarkRareEdge(i int) { b.last.Imm = uint64(i) + 1 }

// JumpTo replaces the terminator by a branch along its i-th edge.
func (b *Block) JumpTo(i int) {
	b.KeepSuccs(i)
	b.resetTerminator(OpBr)
}

// MakeUnreachable replaces the terminator by unreachable and removes its edges.
func (b *Block) MakeUnreachable() {
	b.KeepSuccs()
	b.resetTerminator(OpUnreachable)
}

func (b *Block) resetTerminator(op Op) {
	at := Before(b.last)
	at.Emit(op, Void)
	b.last.Remove()
}

// TakeSuccs gives b, which has no successors, those of from. Phis need no change.
func (b *Block) TakeSuccs(from *Block) {
	b.Succs = append(b.Succs, from.Succs...)
	from.Succs = from.Succs[:0]
	for _, e := range b.Succs {
		e.Block.Preds[e.Index].Block = b
	}
}

// SplitBefore moves v, which is no phi, and all that follows it to a new block
// that takes over the successors. It leaves the old block without a terminator.
func SplitBefore(v *Value) *Block {
	b := v.Block
	rest := b.Func.NewBlock()
	rest.TakeSuccs(b)
	for v != nil {
		next := v.next
		v.MoveToEnd(rest)
		v = next
	}
	return rest
}

// SplitEdge puts a new block on the i-th outgoing edge and returns it. Phis need no change.
func (b *Block) SplitEdge(i int) *Block {
	mid, e := b.Func.NewBlock(), b.Succs[i]
	at := AtEnd(mid)
	at.Pos = b.last.Pos
	at.Emit(OpBr, Void)
	mid.Preds, mid.Succs = append(mid.Preds, Edge{b, i}), append(mid.Succs, e)
	b.Succs[i], e.Block.Preds[e.Index] = Edge{mid, 0}, Edge{mid, 0}
	return mid
}
