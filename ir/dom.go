package ir

import "github.com/irwasm/irwasm/internal/slicex"

// A DomTree holds the dominators of a function's reachable blocks. It is valid
// until an edge or a block ID changes.
type DomTree struct {
	// Preorder lists the reachable blocks, each before those it dominates.
	// Siblings keep the order of Function.Blocks.
	Preorder []*Block
	nodes    []domNode // by block ID

	number []int32 // scratch space for Compute
	search []searchNode
}

type domNode struct {
	parent, child, sibling *Block
	enter, exit            int32 // this subtree is Preorder[enter-1:exit]; 0 if unreachable
	depth                  int32
}

// Dominators returns a new dominator tree.
func (f *Function) Dominators() *DomTree { return new(DomTree).Compute(f) }

// Compute makes d the dominator tree of f, reusing its memory, and returns it.
// It takes nearly linear time, and does not recurse.
func (d *DomTree) Compute(f *Function) *DomTree {
	d.nodes, d.Preorder = slicex.Zeroed(d.nodes, f.NumBlocks()), slicex.WithRoom(d.Preorder, len(f.Blocks))
	if len(f.Blocks) > 1 && !d.findParentsInOrder(f) {
		d.findParents(f)
	}
	for i := len(f.Blocks) - 1; i > 0; i-- {
		b := f.Blocks[i]
		if n := &d.nodes[b.ID]; n.parent != nil {
			parent := &d.nodes[n.parent.ID]
			n.sibling, parent.child = parent.child, b
		}
	}
	for b, depth := f.Entry(), int32(0); b != nil; {
		d.Preorder = append(d.Preorder, b)
		n := &d.nodes[b.ID]
		n.enter, n.depth = int32(len(d.Preorder)), depth
		if n.child != nil {
			b, depth = n.child, depth+1
			continue
		}
		for n.exit = int32(len(d.Preorder)); n.sibling == nil && n.parent != nil; n.exit = int32(len(d.Preorder)) {
			n, depth = &d.nodes[n.parent.ID], depth-1
		}
		b = n.sibling
	}
	return d
}

// findParentsInOrder takes one pass over sorted blocks: a block's parent is the nearest common ancestor of its
// earlier predecessors. It gives up on any other order, on a cycle with several entries, or if that grows slow.
func (d *DomTree) findParentsInOrder(f *Function) bool {
	const stepsPerBlock = 16
	d.number = slicex.Zeroed(d.number, len(f.Blocks))
	parents, budget, loops := d.number, stepsPerBlock*len(f.Blocks), false
	for i, b := range f.Blocks {
		if int(b.ID) != i {
			return false
		}
		parent := int32(-1)
		for _, e := range b.Preds {
			switch other := e.Block.ID; {
			case other >= b.ID:
				loops = true
			case parent < 0:
				parent = other
			default:
				for ; parent != other; budget-- {
					parent, other = min(parent, other), parents[max(parent, other)]
				}
			}
			if budget < 0 {
				return false
			}
		}
		if i > 0 && parent < 0 {
			return false
		}
		parents[i] = parent
	}
	if loops && !backEdgesGoToAncestors(f, parents, budget) {
		return false
	}
	for i := 1; i < len(parents); i++ {
		d.nodes[i].parent = f.Blocks[parents[i]]
	}
	return true
}

func backEdgesGoToAncestors(f *Function, parents []int32, budget int) bool {
	for _, b := range f.Blocks {
		for _, e := range b.Preds {
			from := e.Block.ID
			for ; from > b.ID; budget-- {
				from = parents[from]
			}
			if e.Block.ID > b.ID && (from != b.ID || budget < 0) {
				return false
			}
		}
	}
	return true
}

// A searchNode is a block during the dominator search. Its links are depth-first numbers.
type searchNode struct {
	block                       *Block
	idom, ancestor, semi, label int32
	nextSucc                    int32
}

// findParents is the Semi-NCA algorithm.
func (d *DomTree) findParents(f *Function) {
	d.number, d.search = slicex.Zeroed(d.number, f.NumBlocks()), slicex.WithRoom(d.search, len(f.Blocks)+1)
	number, nodes := d.number, d.search[:2]
	nodes[1], number[f.Entry().ID] = searchNode{block: f.Entry(), semi: 1, label: 1}, 1
	for at := int32(1); at != 0; {
		n := &nodes[at]
		if int(n.nextSucc) == len(n.block.Succs) {
			at = n.idom
			continue
		}
		next := n.block.Succ(int(n.nextSucc))
		n.nextSucc++
		if number[next.ID] == 0 {
			k := int32(len(nodes))
			nodes = append(nodes, searchNode{block: next, idom: at, ancestor: at, semi: k, label: k})
			number[next.ID], at = k, k
		}
	}
	var path []int32
	for w := int32(len(nodes)) - 1; w > 1; w-- {
		for _, e := range nodes[w].block.Preds {
			v := number[e.Block.ID]
			if v == 0 {
				continue
			}
			for path = path[:0]; v > w && nodes[v].ancestor > w; v = nodes[v].ancestor {
				path = append(path, v)
			}
			for i := len(path) - 1; i >= 0; i-- {
				n := &nodes[path[i]]
				n.label, n.ancestor, v = min(n.label, nodes[v].label), nodes[v].ancestor, path[i]
			}
			if v > w {
				v = nodes[v].label
			}
			nodes[w].semi = min(nodes[w].semi, v)
		}
		nodes[w].label = nodes[w].semi
	}
	for w := 2; w < len(nodes); w++ {
		n := &nodes[w]
		for n.idom > n.semi {
			n.idom = nodes[n.idom].idom
		}
		d.nodes[n.block.ID].parent = nodes[n.idom].block
	}
}

// Parent returns the immediate dominator of b, or nil for the entry.
func (d *DomTree) Parent(b *Block) *Block { return d.nodes[b.ID].parent }

// FirstChild returns the first block that b immediately dominates, or nil.
func (d *DomTree) FirstChild(b *Block) *Block { return d.nodes[b.ID].child }

// NextSibling returns the next block with the same immediate dominator, or nil.
func (d *DomTree) NextSibling(b *Block) *Block { return d.nodes[b.ID].sibling }

// Depth returns how many blocks strictly dominate b.
func (d *DomTree) Depth(b *Block) int { return int(d.nodes[b.ID].depth) }

// Reachable reports whether a path leads from the entry to b.
func (d *DomTree) Reachable(b *Block) bool { return d.nodes[b.ID].enter != 0 }

// Dominates reports whether b is reachable and every path to it passes a. A block dominates itself.
func (d *DomTree) Dominates(a, b *Block) bool {
	outer, inner := &d.nodes[a.ID], d.nodes[b.ID].enter
	return inner != 0 && outer.enter <= inner && inner <= outer.exit
}
