package ir

// Where the values, operands and blocks of a body are kept.

import (
	"slices"
	"sync"
)

// A recycler holds the memory that the bodies of a module have given up, for others to use.
type recycler struct {
	values pile[Value]
	uses   pile[Use]
	blocks pile[Block]
}

// A pile is pieces of memory. The latest is on top, as it is the likeliest to be in cache.
type pile[T any] struct {
	mu     sync.Mutex
	pieces [][]T
}

// take returns from least to most items, or nil.
func (p *pile[T]) take(least, most int) []T {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.pieces) - 1
	for last >= 0 && len(p.pieces[last]) < min(least, minSlab) { // a crumb
		p.pieces, last = p.pieces[:last], last-1
	}
	if last < 0 || len(p.pieces[last]) < least {
		return nil
	}
	piece := p.pieces[last]
	if len(piece) > most {
		piece, p.pieces[last] = piece[:most], piece[most:]
	} else {
		p.pieces = p.pieces[:last]
	}
	return piece
}

// A slab hands out the items of one kind for one body.
type slab[T any] struct {
	room  []T
	owned [][]T
}

// refill makes room for least to most items.
func (s *slab[T]) refill(from *pile[T], least, most int) {
	if s.room = from.take(least, most); s.room != nil {
		clear(s.room)
		s.owned = append(s.owned, s.room)
	} else {
		s.allocate(most)
	}
}

// allocate makes room for n items, and for what the allocator rounds that up to.
func (s *slab[T]) allocate(n int) {
	s.room = slices.Grow([]T(nil), n)
	s.room = s.room[:cap(s.room)]
	s.owned = append(s.owned, s.room)
}

// next returns n items for which there is room.
func (s *slab[T]) next(n int) []T {
	items := s.room[:n:n]
	s.room = s.room[n:]
	return items
}

// handOver moves the first n pieces to a pile.
func (s *slab[T]) handOver(n int, to *pile[T]) {
	to.mu.Lock()
	to.pieces = append(to.pieces, s.owned[:n]...)
	to.mu.Unlock()
	s.owned = slices.Delete(s.owned, 0, n)
}

// storage is the memory of a body.
type storage struct {
	values        slab[Value]
	uses          slab[Use]
	blocks        slab[Block]
	removed, free *Value // linked through next
	taken, live   int    // how many values have come from the slab, and how many of them are in use
}

// Slabs grow with the function, so that neither small nor large ones waste much.
const (
	minSlab = 8
	maxSlab = 256
)

func slabSize(soFar int32) int { return min(max(int(soFar)/2, minSlab), maxSlab) }

// Reserve allocates room for about n instructions at once.
func (f *Function) Reserve(n int) {
	f.values.allocate(n)
	f.uses.allocate(n + n/2)
}

// ReserveBlocks allocates room for about n blocks at once, in a function that has none.
func (f *Function) ReserveBlocks(n int) {
	f.blocks.allocate(n)
	f.Blocks = make([]*Block, 0, n)
}

// piles returns the recycler. A function that no module has made gets one of its own.
func (f *Function) piles() *recycler {
	if f.recycler == nil {
		f.recycler = new(recycler)
	}
	return f.recycler
}

func (f *Function) newValue(op Op, t *Type) *Value {
	v := f.free
	if v != nil {
		f.free = v.next
		*v = Value{args: v.args}
	} else {
		v = f.freshValue(slabSize(f.numValues))
	}
	v.Op, v.Type, v.ID = op, t, f.numValues
	f.numValues++
	f.live++
	return v
}

// freshValue, freshUses and freshBlock are told how many items to make room for if there is none.
func (f *Function) freshValue(expected int) *Value {
	if f.taken++; len(f.values.room) == 0 {
		f.values.refill(&f.piles().values, 1, expected)
	}
	return &f.values.next(1)[0]
}

func (f *Function) freshUses(n, expected int) []Use {
	if n > len(f.uses.room) {
		f.uses.refill(&f.piles().uses, n, max(n, expected))
	}
	return f.uses.next(n)
}

func (f *Function) freshBlock(expected int) *Block {
	if len(f.blocks.room) == 0 {
		f.blocks.refill(&f.piles().blocks, 1, expected)
	}
	return &f.blocks.next(1)[0]
}

func (f *Function) newUses(n int) []Use {
	size := slabSize(f.numValues)
	if n > len(f.uses.room) && n > size { // the room that is left is still good for others
		return make([]Use, n)
	}
	return f.freshUses(n, 2*size)
}

// RecycleBody is [Function.DropBody], and lets other functions of the module use the memory.
// No pointer to a value or block of f may be kept across it.
func (f *Function) RecycleBody() {
	f.handOver(f.storage)
	f.DropBody()
}

// handOver gives up what the body owned at an earlier time.
func (f *Function) handOver(earlier storage) {
	f.values.handOver(len(earlier.values.owned), &f.piles().values)
	f.uses.handOver(len(earlier.uses.owned), &f.piles().uses)
	f.blocks.handOver(len(earlier.blocks.owned), &f.piles().blocks)
}

// Repack moves a body that has shrunk by a third into just the memory that it needs, in the order in which passes
// walk it, and lets other functions of the module use the rest. Its blocks must be sorted. Every ID and order
// stays as it is, but no pointer to a value or block of f may be kept across it.
func (f *Function) Repack() {
	if 3*f.live > 2*f.taken {
		return
	}
	values, uses := 0, 0
	f.eachValue(func(v *Value) { values, uses = values+1, uses+len(v.args) })
	earlier := f.storage
	f.values.room, f.uses.room, f.blocks.room, f.removed, f.free = nil, nil, nil, nil, nil
	f.taken, f.live = 0, values

	// From here on, the prev of an old value is its copy.
	f.eachValue(func(v *Value) {
		moved := f.freshValue(values)
		*moved = *v
		moved.args, moved.prev, moved.next = f.freshUses(len(v.args), uses), nil, nil
		v.prev, values, uses = moved, values-1, uses-len(v.args)
	})
	f.eachValue(func(v *Value) {
		moved := v.prev
		link := &moved.firstUse
		for old := v.firstUse; old != nil; old = old.next {
			user := old.user.prev
			u := &user.args[old.Index()]
			u.value, u.user, u.prev, *link = moved, user, link, u
			link = &u.next
		}
	})
	for _, list := range [...][]*Value{f.Params, f.consts.all, f.consts.slots} {
		for i, v := range list {
			if v != nil {
				list[i] = v.prev
			}
		}
	}
	f.moveBlocks()
	f.handOver(earlier)
}

// moveBlocks copies the blocks, and fills them with the copies of their instructions.
func (f *Function) moveBlocks() {
	for i, old := range f.Blocks {
		b := f.freshBlock(len(f.Blocks) - i)
		*b = *old
		b.first, b.last, f.Blocks[i] = nil, nil, b
		for v := old.first; v != nil; v = v.next {
			b.insert(v.prev, nil)
		}
	}
	move := func(edges, store []Edge) []Edge {
		if len(edges) <= cap(store) {
			edges = append(store, edges...)
		}
		for i := range edges {
			edges[i].Block = f.Blocks[edges[i].Block.ID]
		}
		return edges
	}
	for _, b := range f.Blocks {
		succs, preds := b.ownEdges()
		b.Succs, b.Preds = move(b.Succs, succs), move(b.Preds, preds)
	}
}

// ownEdges returns the room that a block has in itself for successors and predecessors.
func (b *Block) ownEdges() (succs, preds []Edge) { return b.edgeStore[:0:2], b.edgeStore[2:2:4] }

// eachValue visits the parameters, the constants and the instructions, in that order.
func (f *Function) eachValue(visit func(*Value)) {
	for _, v := range f.Params {
		visit(v)
	}
	for _, v := range f.consts.all {
		visit(v)
	}
	for _, b := range f.Blocks {
		for v := b.first; v != nil; v = v.next {
			visit(v)
		}
	}
}
