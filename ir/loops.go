package ir

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
)

// A Loop is a natural loop: the blocks that reach a back edge to the header without passing it.
type Loop struct {
	Header *Block
	Parent *Loop
	Depth  int      // 1 for an outermost loop
	Blocks []*Block // those in no inner loop, in dominator order, the header first

	enter, exit int   // this loop and those inside it are Loops.All[enter:exit]
	size        int   // of Blocks, before it is filled
	outermost   *Loop // union-find link while the nest is built
}

// Loops is the loop nest of a function. Cycles with several entries are not in it.
type Loops struct {
	All     []*Loop // each loop is followed by those inside it
	byBlock []*Loop
}

// FindLoops computes the loop nest in nearly linear time.
func (f *Function) FindLoops(dom *DomTree) *Loops {
	nest := new(Loops)
	const usual = 32
	found, work := make([]*Loop, 0, usual), make([]*Block, 0, usual) // inner loops are found first
	for _, header := range slices.Backward(dom.Preorder) {
		for _, e := range header.Preds {
			if dom.Dominates(header, e.Block) {
				work = append(work, e.Block)
			}
		}
		if len(work) > 0 {
			if len(found) == 0 {
				nest.byBlock = make([]*Loop, f.NumBlocks())
			}
			found = append(found, &Loop{Header: header})
			work = nest.collect(found[len(found)-1], work, dom)
		}
	}
	if len(found) == 0 {
		return nest
	}
	nest.All = make([]*Loop, len(found))
	top, blocks := 0, 0
	for _, l := range slices.Backward(found) {
		// Until now exit has held the number of loops inside l. From here it is the next free place.
		size, next := l.exit+1, &top
		if l.Depth = 1; l.Parent != nil {
			l.Depth, next = l.Parent.Depth+1, &l.Parent.exit
		}
		l.enter, l.exit = *next, *next+1
		*next += size
		nest.All[l.enter] = l
		blocks += l.size
	}
	room := make([]*Block, blocks)
	for _, l := range found {
		l.Blocks, room = room[:0:l.size], room[l.size:]
	}
	for _, b := range dom.Preorder {
		if l := nest.byBlock[b.ID]; l != nil {
			l.Blocks = append(l.Blocks, b)
		}
	}
	return nest
}

// collect walks back from the latches in work, stepping over inner loops. It returns the emptied list.
func (nest *Loops) collect(l *Loop, work []*Block, dom *DomTree) []*Block {
	nest.byBlock[l.Header.ID], l.size = l, 1
	for len(work) > 0 {
		b := slicex.Pop(&work)
		if inner := nest.byBlock[b.ID]; inner == nil {
			nest.byBlock[b.ID] = l
			l.size++
		} else if inner = inner.root(); inner != l {
			inner.Parent, inner.outermost, b = l, l, inner.Header
			l.exit += inner.exit + 1
		} else {
			continue
		}
		for _, e := range b.Preds {
			if dom.Reachable(e.Block) {
				work = append(work, e.Block)
			}
		}
	}
	return work
}

func (l *Loop) root() *Loop {
	root := l
	for root.outermost != nil {
		root = root.outermost
	}
	for l != root {
		l.outermost, l = root, l.outermost
	}
	return root
}

// Of returns the innermost loop around b, or nil. A block newer than the nest is in none.
func (nest *Loops) Of(b *Block) *Loop {
	if int(b.ID) < len(nest.byBlock) {
		return nest.byBlock[b.ID]
	}
	return nil
}

// Depth returns the number of loops around b.
func (nest *Loops) Depth(b *Block) int {
	if l := nest.Of(b); l != nil {
		return l.Depth
	}
	return 0
}

// Contains reports whether b is in l or in a loop inside it.
func (nest *Loops) Contains(l *Loop, b *Block) bool {
	inner := nest.Of(b)
	return inner != nil && l.enter <= inner.enter && inner.enter < l.exit
}

// Within returns l and all the loops inside it.
func (nest *Loops) Within(l *Loop) []*Loop { return nest.All[l.enter:l.exit] }
