package wasmgen

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type structurer struct {
	order  []*ir.Block
	places []place // by block ID
	// scopes are the labels of the structured code; scopes[0] is unused.
	scopes   []scope
	outer    []int32 // the finished scopes that are in no other yet
	open     []int32
	loops    []*ir.Block
	children []*ir.Block
}

// A place is what the structurer knows of a block.
type place struct {
	index int32 // in order
	// escape is the ID of the block that its dominator subtree would like to fall into.
	escape    int32
	swapped   bool  // its two children are laid out in the reverse of their order
	loopEnd   int32 // one more than the index of the last block that branches back to it
	firstJump int32 // one more than the index of the first block that needs a label to reach it
	jumps     int32 // how many edges do
	label     int32 // the scope that ends before it
	loop      int32 // the scope that it heads
	opens     int32 // the outermost scope that starts before it
	ifScope   int32 // the scope that its branch opens
	fallsInto *ir.Block
}

// A scope is a block, loop or if around the basic blocks from start up to end.
// An if opens after the code of its start.
type scope struct {
	op         wasm.Opcode
	start, end int32
	elseAt     int32 // the index of the first block of the else arm, or 0
	inner      int32 // the next scope that opens at the same place
	handler    int32 // the scope that a try_table branches to
}

// structure lays the blocks of a reducible graph out in dominator order, as in
// Ramsey's "Beyond Relooper", and wraps them in the fewest and shortest scopes that
// give each branch a label. It takes linear time and does not recurse.
//
//	br c, a, b    a: br j    b: br j    j:   =>   c; if; a; else; b; end; j
func (g *generator) structure() {
	s := &g.structurer
	s.places, s.scopes = slicex.Zeroed(s.places, len(g.blocks)), append(s.scopes[:0], scope{})
	g.orderBlocks()
	g.findJumps()
	g.buildScopes()
	out := g.newCode()
	s.open = s.open[:0]
	for _, b := range s.order {
		p := &s.places[b.ID]
		out = s.closeScopes(out, p.index)
		for label := p.opens; label != 0; label = s.scopes[label].inner {
			out = s.openScope(out, label)
		}
		if g.blocks[b.ID].catches {
			out = g.appendTry(out, b)
		} else {
			out = g.appendBranch(append(out, g.codeOf(b)...), b)
		}
	}
	g.replaceCode(s.closeScopes(out, int32(len(s.order))))
}

// orderBlocks lists the dominator tree in preorder. Siblings stay in reverse postorder, so
// that only loops branch backward, except that the two arms of a branch may change places.
func (g *generator) orderBlocks() {
	s := &g.structurer
	s.order = s.order[:0]
	if g.dom == nil {
		s.order = append(s.order, g.f.Entry())
		return
	}
	for _, b := range slices.Backward(g.f.Blocks) {
		g.chooseLastChild(b)
	}
	stack := append(s.loops[:0], g.f.Entry())
	for len(stack) > 0 {
		b := slicex.Pop(&stack)
		s.places[b.ID].index, s.order = int32(len(s.order)), append(s.order, b)
		children := g.childrenOf(b)
		slices.Reverse(children)
		stack = append(stack, children...)
	}
	s.loops = stack
}

func (g *generator) childrenOf(b *ir.Block) []*ir.Block {
	s := &g.structurer
	s.children = s.children[:0]
	for child := g.dom.FirstChild(b); child != nil; child = g.dom.NextSibling(child) {
		s.children = append(s.children, child)
	}
	if s.places[b.ID].swapped {
		s.children[0], s.children[1] = s.children[1], s.children[0]
	}
	return s.children
}

// chooseLastChild puts the arm that can fall into the nearest block second.
func (g *generator) chooseLastChild(b *ir.Block) {
	s := &g.structurer
	p, children := &s.places[b.ID], g.childrenOf(b)
	if g.branches(b) && len(children) >= 2 && isOnlyEntry(b, children[0]) && isOnlyEntry(b, children[1]) {
		first, second := s.places[children[0].ID].escape, s.places[children[1].ID].escape
		p.swapped = first < second || first == second && children[0] != g.whenNonzero(b) && !g.canInvert(b)
		children = g.childrenOf(b)
	}
	if len(children) > 0 {
		p.escape = s.places[children[len(children)-1].ID].escape
		return
	}
	p.escape = math.MaxInt32
	for _, e := range b.Succs {
		if e.Block.ID > b.ID && g.blocks[b.ID].table.len() == 0 {
			p.escape = min(p.escape, e.Block.ID)
		}
	}
}

// isOnlyEntry reports whether all forward edges to child come from b.
func isOnlyEntry(b, child *ir.Block) bool {
	return !slices.ContainsFunc(child.Preds, func(e ir.Edge) bool { return e.Block != b && e.Block.ID < child.ID })
}

// whenNonzero and whenZero return the successors of a two-way branch.
func (g *generator) whenNonzero(b *ir.Block) *ir.Block {
	if g.blocks[b.ID].negated {
		return b.Succ(1)
	}
	return b.Succ(0)
}

func (g *generator) whenZero(b *ir.Block) *ir.Block {
	if g.blocks[b.ID].negated {
		return b.Succ(0)
	}
	return b.Succ(1)
}

// conditionOf returns the instruction that yields the condition of b.
func (g *generator) conditionOf(b *ir.Block) instr {
	mb := &g.blocks[b.ID]
	return g.code[mb.code.to-mb.hoisted-1]
}

// canInvert reports whether the opposite condition needs no further instruction.
func (g *generator) canInvert(b *ir.Block) bool { return inverseOpcode(g.conditionOf(b).op) != 0 }

func (g *generator) findJumps() {
	s := &g.structurer
	for i, b := range s.order {
		if i+1 < len(s.order) {
			s.places[b.ID].fallsInto = s.order[i+1]
		}
		for _, e := range b.Succs {
			switch to := &s.places[e.Block.ID]; {
			case to.index <= int32(i):
				to.loopEnd = int32(i + 1)
			case to.index > int32(i+1) || g.blocks[b.ID].table.len() > 0 && !g.returnsTo(b, e.Block):
				if to.jumps++; to.firstJump == 0 {
					to.firstJump = int32(i + 1)
				}
			}
		}
	}
}

// buildScopes makes each scope when it reaches its end, so inner ones come first.
func (g *generator) buildScopes() {
	s := &g.structurer
	s.outer, s.loops = s.outer[:0], s.loops[:0]
	for i, b := range s.order {
		p := &s.places[b.ID]
		if p.firstJump != 0 {
			// Loops that end here go outside the new scope if they can: it may then be an if.
			s.endLoops(int32(i), p.firstJump)
			g.endScopeBefore(b)
		}
		s.endLoops(int32(i), 0)
		if p.loopEnd != 0 {
			s.loops = append(s.loops, b)
		}
	}
	s.endLoops(int32(len(s.order)), 0)
}

// endLoops ends the loops that have seen their last back edge and start at index from or later.
func (s *structurer) endLoops(end, from int32) {
	for len(s.loops) > 0 {
		header := &s.places[s.loops[len(s.loops)-1].ID]
		if header.loopEnd > end || header.index < from {
			return
		}
		slicex.Pop(&s.loops)
		for len(s.outer) > 0 && s.scopes[s.outer[len(s.outer)-1]].end > header.index {
			slicex.Pop(&s.outer)
		}
		header.loop = s.addScope(scope{op: wasm.Loop, start: header.index, end: end})
	}
}

func (s *structurer) addScope(sc scope) int32 {
	label, first := int32(len(s.scopes)), &s.places[s.order[sc.start].ID]
	if sc.op == wasm.If {
		first.ifScope = label
	} else {
		sc.inner, first.opens = first.opens, label
	}
	s.scopes, s.outer = append(s.scopes, sc), append(s.outer, label)
	return label
}

// endScopeBefore gives a label to the forward branches to b.
func (g *generator) endScopeBefore(b *ir.Block) {
	s := &g.structurer
	p := &s.places[b.ID]
	source := p.firstJump - 1
	var around int32 // the outermost scope that holds the first branch
	for len(s.outer) > 0 && s.scopes[s.outer[len(s.outer)-1]].end > source {
		label := slicex.Pop(&s.outer)
		g.addElse(label, b)
		if s.scopes[label].start <= source {
			around = label
		}
	}
	switch sc := s.scopes[around]; {
	case around == 0 && g.canOpenIf(s.order[source], b):
		p.label = s.addScope(scope{op: wasm.If, start: source, end: p.index})
	case around == 0:
		p.label = s.addScope(scope{op: wasm.Block, start: source, end: p.index})
	case sc.op == wasm.If && sc.end == p.index:
		p.label, s.outer = around, append(s.outer, around)
	default:
		p.label = s.addScope(scope{op: wasm.Block, start: sc.start, end: p.index})
	}
}

// canOpenIf reports whether the branch from b to skip should be an if around the blocks between them.
func (g *generator) canOpenIf(b, skip *ir.Block) bool {
	next := g.structurer.places[b.ID].fallsInto
	if !g.branches(b) || b.Succ(0) != next && b.Succ(1) != next {
		return false
	}
	// An eqz would keep wazero from fusing a comparison of floats with the branch.
	return g.whenZero(b) == skip || g.canInvert(b) || !isComparison(g.conditionOf(b).op) || !g.blocks[b.ID].hot
}

// addElse extends an if whose arm ends by branching to join, so that the blocks up to join are its else arm.
func (g *generator) addElse(label int32, join *ir.Block) {
	s := &g.structurer
	sc := &s.scopes[label]
	if sc.op != wasm.If || sc.elseAt != 0 {
		return
	}
	last, second := s.order[sc.end-1], s.order[sc.end]
	if s.places[second.ID].jumps != 1 || !g.jumps(last) && !g.branches(last) {
		return
	}
	leadsTo := func(b *ir.Block) bool { return last.Succ(0) == b || last.Succ(len(last.Succs)-1) == b }
	if leadsTo(join) && !leadsTo(second) && s.places[last.ID].fallsInto == second {
		sc.elseAt, sc.end, s.places[last.ID].fallsInto = sc.end, s.places[join.ID].index, join
	}
}

func (s *structurer) openScope(out []instr, label int32) []instr {
	s.open = append(s.open, label)
	return append(out, instr{op: s.scopes[label].op, x: label})
}

func (s *structurer) closeScopes(out []instr, index int32) []instr {
	for len(s.open) > 0 {
		label := s.open[len(s.open)-1]
		if sc := &s.scopes[label]; sc.elseAt == index {
			return append(out, instr{op: wasm.Else, x: label})
		} else if sc.end != index {
			break
		}
		out = append(out, instr{op: wasm.End, x: slicex.Pop(&s.open)})
	}
	return out
}

// labelFor returns the scope that a branch from one block to another names.
func (s *structurer) labelFor(from, to *ir.Block) int32 {
	p := &s.places[to.ID]
	if p.index <= s.places[from.ID].index {
		return p.loop
	}
	return p.label
}

// appendBranch ends the code of b, which out ends with.
func (g *generator) appendBranch(out []instr, b *ir.Block) []instr {
	s, mb := &g.structurer, &g.blocks[b.ID]
	p := &s.places[b.ID]
	if len(b.Succs) == 0 {
		return out
	}
	if mb.table.len() > 0 {
		for i := mb.table.from; i < mb.table.to; i++ {
			g.targets[i] = s.labelFor(b, b.Succ(int(g.targets[i])))
		}
		return append(out, instr{op: wasm.BrTable, x: mb.table.from, imm: int64(mb.table.len())})
	}
	rest := b.Succ(0)
	if g.branches(b) {
		taken := g.whenNonzero(b)
		rest = g.whenZero(b)
		if (taken == p.fallsInto) != (p.ifScope != 0) {
			taken, rest = rest, taken
			if condition := &out[len(out)-1-int(mb.hoisted)]; g.canInvert(b) {
				condition.op = inverseOpcode(condition.op)
			} else {
				out = append(out, instr{op: wasm.I32Eqz})
			}
		}
		if p.ifScope != 0 {
			return s.openScope(out, p.ifScope)
		}
		out = g.appendBranchIf(out, b, taken)
	}
	if rest != p.fallsInto {
		out = append(out, instr{op: wasm.Br, x: s.labelFor(b, rest)})
	}
	return out
}

// appendBranchIf follows the condition of b. On a back edge, wazero would turn the comparison before
// a br_if into a number, test that, and jump twice. It does neither for a br inside an if.
func (g *generator) appendBranchIf(out []instr, b, taken *ir.Block) []instr {
	s := &g.structurer
	target := s.labelFor(b, taken)
	if !g.blocks[b.ID].hot || s.scopes[target].op != wasm.Loop {
		return append(out, instr{op: wasm.BrIf, x: target})
	}
	label := int32(len(s.scopes))
	s.scopes = append(s.scopes, scope{op: wasm.If})
	return append(out, instr{op: wasm.If, x: label}, instr{op: wasm.Br, x: target}, instr{op: wasm.End, x: label})
}
