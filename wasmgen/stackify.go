package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type stackifier struct {
	nodes  []stackNode
	block  int32
	probes bool
	// The block's nodes that have any effect, and those that write, in order.
	// Emitted ones are dropped when they reach the top.
	accesses, writers []ref
	operands          []waitingOperand // still to emit, the rightmost on top
	late              []ref
}

type waitingOperand struct {
	node  ref
	reach int64 // of the access whose base it is, if any
}

type stackNode struct {
	pending int32 // uses in its own block that are not emitted yet
	// latest is the last node with an effect in its expression, and effects are all of those.
	latest  ref
	effects effects
	emitted bool
}

// stackify turns the nodes of each block into stack code, in linear time. It works
// backwards: at the first use of a node it emits the node itself, unless that would
// carry it past a conflicting effect. Any other use reads a variable.
//
//	a = load p; b = a + 1; store a, b   =>   get p; load; tee a; get a; const 1; add; store
func (g *generator) stackify() {
	s := &g.stack
	s.nodes, g.code = slicex.Zeroed(s.nodes, len(g.nodes)),
		slicex.WithRoom(g.code, len(g.operands)+len(g.nodes)/2+3*len(g.blocks))
	if s.probes = g.Optimize && !g.small; s.probes {
		g.startProbing()
	}
	for _, b := range g.f.Blocks {
		from, nodes, mb := len(g.code), g.nodesOf(b), &g.blocks[b.ID]
		s.block, g.prober.emitted = b.ID, g.prober.emitted[:0]
		g.surveyBlock(nodes)
		if mb.exit != 0 {
			g.emitStatement(mb.exit)
		}
		if g.Optimize {
			g.emitPhiOperands(b)
		}
		for _, r := range slices.Backward(nodes) {
			if !s.nodes[r].emitted {
				g.emitStatement(r)
			}
		}
		slices.Reverse(g.code[from:])
		mb.code = span{int32(from), int32(len(g.code))}
		if s.probes {
			g.addProbes(b)
		}
	}
}

func (g *generator) surveyBlock(nodes []ref) {
	s := &g.stack
	s.accesses, s.writers = s.accesses[:0], s.writers[:0]
	var lastWriter ref
	for _, r := range nodes {
		n, state := &g.nodes[r], &s.nodes[r]
		for _, arg := range g.args(r) {
			a, operand := &g.nodes[arg], &s.nodes[arg]
			if a.block != s.block {
				continue
			}
			operand.pending++
			if a.uses == 1 && operand.latest >= lastWriter {
				state.latest, state.effects = max(state.latest, operand.latest), state.effects|operand.effects
			}
		}
		if n.effects != 0 {
			state.latest, state.effects = r, state.effects|n.effects
			s.accesses = append(s.accesses, r)
		}
		if n.effects&writes != 0 {
			lastWriter, s.writers = r, append(s.writers, r)
		}
	}
}

// lastWaiting returns the last node of a list that is not emitted yet, or 0.
func (s *stackifier) lastWaiting(list *[]ref) ref {
	for len(*list) > 0 {
		if last := (*list)[len(*list)-1]; !s.nodes[last].emitted {
			return last
		}
		slicex.Pop(list)
	}
	return 0
}

// canDelay reports whether effects e at r may happen after all the nodes that are not emitted yet.
func (s *stackifier) canDelay(r ref, e effects) bool {
	switch {
	case e&writes != 0:
		return s.lastWaiting(&s.accesses) <= r
	case e != 0:
		return s.lastWaiting(&s.writers) <= r
	}
	return true
}

// canEmitHere reports whether r, with no use left before this point, should be computed here.
func (g *generator) canEmitHere(r ref) bool {
	s, n := &g.stack, &g.nodes[r]
	state := &s.nodes[r]
	if n.block != s.block || n.remat || n.isPinned() || state.pending > 0 || state.emitted {
		return false
	}
	// An expression moves whole or not at all, except that a comparison follows its user to fuse with it.
	return s.canDelay(r, state.effects) || isComparison(n.op) && n.uses == 1 && g.blocks[s.block].hot
}

// emitStatement emits a node whose results go to variables, or nowhere.
func (g *generator) emitStatement(r ref) {
	if g.nodes[r].typ != 0 {
		g.emitResult(r)
	}
	for result := r + 1; int(result) < len(g.nodes) && g.nodes[result].op == opResult; result++ {
		g.emitResult(result)
	}
	g.emitExpression(r)
	g.code[len(g.code)-1].flags |= statement
}

func (g *generator) emitResult(r ref) {
	if g.nodes[r].uses == 0 {
		g.code = append(g.code, instr{op: wasm.Drop})
	} else {
		g.code = append(g.code, localSet(g.variableOf(r)))
	}
}

// emitPhiOperands computes what only other blocks need as late as possible, and all of it
// before any is stored. A phi's next value can then share the local of its last.
func (g *generator) emitPhiOperands(b *ir.Block) {
	s := &g.stack
	s.late = s.late[:0]
	for _, e := range b.Succs {
		for phi := g.blocks[e.Block.ID].phis.from; phi < g.blocks[e.Block.ID].phis.to; phi++ {
			if arg := g.args(ref(phi))[e.Index]; g.nodes[phi].uses > 0 && arg != 0 && g.canEmitHere(arg) {
				s.late = append(s.late, arg)
			}
		}
	}
	if len(s.late) == 0 {
		return
	}
	slices.Sort(s.late)
	s.late = slices.Compact(s.late)
	for _, r := range s.late {
		g.emitResult(r)
	}
	for _, r := range slices.Backward(s.late) {
		g.emitExpression(r)
	}
	g.code[len(g.code)-1].flags |= statement
}

func (g *generator) emitExpression(root ref) {
	s := &g.stack
	for g.emitNode(root); len(s.operands) > 0; {
		next := slicex.Pop(&s.operands)
		r, reach := next.node, next.reach
		n := &g.nodes[r]
		if n.block == s.block {
			s.nodes[r].pending--
		}
		switch call := g.callReturning(r); {
		case call != 0:
			n.uses--
			g.emitNode(call)
		case n.remat:
			g.code = append(g.code, n.instr().reaching(reach))
		case g.canEmitHere(r):
			if n.uses > 1 {
				g.code = append(g.code, localTee(g.variableOf(r)).reaching(reach))
			}
			g.emitNode(r)
		default:
			g.code = append(g.code, localGet(g.variableOf(r)).reaching(reach))
		}
	}
}

// callReturning returns a call that can be emitted here and yields r as its otherwise unused result, or 0.
func (g *generator) callReturning(r ref) ref {
	call := g.stack.lastWaiting(&g.stack.accesses)
	if n := &g.nodes[call]; (n.op == wasm.Call || n.op == wasm.CallIndirect) && n.imm != 0 &&
		n.uses == 0 && g.args(call)[n.imm-1] == r {
		return call
	}
	return 0
}

// emitNode emits the instruction of r and queues its operands.
func (g *generator) emitNode(r ref) {
	s, n, args := &g.stack, &g.nodes[r], g.args(r)
	if swapped := swappedOpcode(n.op); swapped != 0 && g.shouldSwap(n.op, args[0], args[1]) {
		n.op, args[0], args[1] = swapped, args[1], args[0]
	}
	s.nodes[r].emitted = true
	for _, arg := range args {
		s.operands = append(s.operands, waitingOperand{node: arg})
	}
	if s.probes && n.effects != 0 {
		if n.isAccess() {
			s.operands[len(s.operands)-len(args)].reach = n.reach()
		}
		g.prober.emitted = append(g.prober.emitted, emittedNode{r, int32(len(g.code))})
	}
	switch n.op {
	case opBranch:
	case wasm.Return, wasm.ReturnCall, wasm.ReturnCallIndirect:
		g.code = append(g.code, g.instrOf(r), instr{op: opLeave})
	default:
		g.code = append(g.code, g.instrOf(r))
	}
}

// shouldSwap puts the operand with the later effect on the right, where it does not block the other.
func (g *generator) shouldSwap(op wasm.Opcode, x, y ref) bool {
	left, right := &g.nodes[x], &g.nodes[y]
	if isComparison(op) && (mayTestBackwards(left, right) || mayTestBackwards(right, left)) {
		return mayTestBackwards(left, right)
	}
	s := &g.stack
	if g.isStranded(y) && !g.isStranded(x) && !left.isConstant() {
		return true // on the left, it may yet be carried on the stack
	}
	if left.block != s.block || right.block != s.block {
		return false
	}
	a, b := &s.nodes[x], &s.nodes[y]
	return a.latest > b.latest && b.latest != 0 && (a.effects|b.effects)&writes != 0
}

// isStranded reports whether r has one use, but cannot be computed there.
func (g *generator) isStranded(r ref) bool {
	s, n := &g.stack, &g.nodes[r]
	return n.uses == 1 && !n.remat && !n.isPinned() && n.block == s.block && !s.canDelay(r, s.nodes[r].effects)
}

// mayTestBackwards recognizes `0 < a & b`, which wazero 1.12 compiles as `a & b < 0`.
// It also sees a zero through a phi whose operands all are.
func mayTestBackwards(left, right *node) bool {
	return (right.op == wasm.I32And || right.op == wasm.I64And) && (left.isConstant() || left.op == opPhi)
}
