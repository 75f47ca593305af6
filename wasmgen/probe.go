package wasmgen

// Probes. wazero checks an access unless one through the same value has reached as far, so a run
// of rising offsets is checked every time, and only once if its farthest access goes first. Where
// that one cannot, a load of its last byte does. Each block is rewritten once, in linear time.
//
//	load p+0; load p+4; load p+8           =>   x = load p+8; load p+0; load p+4; x
//	store p+0; store q; store p+4, a + b   =>   drop(load8 p+7); store p+0; store q; store p+4, a + b

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// minProbedChecks is how many checks a probe must replace in a loop; elsewhere it takes one more, unless
	// it is free. It is up to six bytes and one check, and a check in wazero is five instructions and a taken jump.
	minProbedChecks = 2
	// minBusyFrameUses is about where the accesses to a frame make several checks.
	minBusyFrameUses = 12
	// longestMove bounds the instructions that an access is moved past.
	longestMove = 100
)

type prober struct {
	emitted []emittedNode // the block's nodes that have an effect
	bases   []checkedBase // by node
	runs    []accessRun
}

type emittedNode struct {
	node ref
	at   int32 // in machine.code
}

// A checkedBase says that wazero knows so many bytes after a pointer to be in memory, from a block on.
type checkedBase struct {
	bytes int64
	sym   symbolRef // whose address is added to those; only the linker knows how far apart two are
	block int32
	run   int32 // one more than the index of the run that it has in this block
}

// An accessRun is the accesses through one pointer with nothing but other accesses between them.
type accessRun struct {
	first, farthest int // in prober.emitted
	checks          int
}

// isAccess reports whether n is a plain load or store, whose first operand is its base.
func (n *node) isAccess() bool {
	return n.op < opParam && n.op.Imm() == wasm.ImmMemArg && !n.op.IsAtomic()
}

// reach returns how many bytes after its base an access ends.
func (n *node) reach() int64 { return n.imm + 1<<n.op.NaturalAlign() }

// reaching marks in as the base of an access that ends so many bytes after it.
func (in instr) reaching(bytes int64) instr {
	in.reach = uint16(min(bytes, math.MaxUint16))
	return in
}

// startProbing has the prologue probe a busy frame. All of a frame exists, whatever path is taken.
func (g *generator) startProbing() {
	p, fr := &g.prober, &g.frame
	p.bases = slicex.Zeroed(p.bases, len(g.nodes))
	if fr.busy = fr.size > 0 && g.nodes[fr.pointer].uses >= minBusyFrameUses; fr.busy {
		p.bases[fr.pointer].bytes = fr.size
	}
}

// addProbes speeds up b, whose code is the end of g.code and has just been reversed.
func (g *generator) addProbes(b *ir.Block) {
	p, mb := &g.prober, &g.blocks[b.ID]
	p.runs = p.runs[:0]
	firstOpen := 0
	slices.Reverse(p.emitted)
	for i, e := range p.emitted {
		p.emitted[i].at = mb.code.from + mb.code.to - 1 - e.at
		n := &g.nodes[e.node]
		if !n.isAccess() {
			firstOpen = len(p.runs) // what follows may never run, or may need the memory that it or a thread adds
			continue
		}
		known := &p.bases[g.args(e.node)[0]]
		if known.block != b.ID {
			if from := g.f.Blocks[known.block]; !g.dom.Dominates(from, b) || g.loops.Of(from) != g.loops.Of(b) {
				known.bytes = 0
			}
			known.run = 0
		}
		if n.sym != known.sym {
			*known = checkedBase{sym: n.sym}
		}
		if n.reach() <= known.bytes {
			continue
		}
		if int(known.run) <= firstOpen {
			p.runs = append(p.runs, accessRun{first: i})
			known.run = int32(len(p.runs))
		}
		run := &p.runs[known.run-1]
		run.checks, run.farthest, known.bytes, known.block = run.checks+1, i, n.reach(), b.ID
	}
	if !g.isCold(b) {
		g.insertProbes(mb)
	}
}

func (g *generator) insertProbes(mb *block) {
	out, from := g.spare, mb.code.from
	for _, run := range g.prober.runs {
		var room [3]instr
		if probe := g.appendProbe(room[:0], run, mb.hot); len(probe) > 0 {
			at := g.prober.emitted[run.first].at
			out, from = append(append(out, g.code[from:at]...), probe...), at
		}
	}
	if len(out) > 0 {
		out = slices.DeleteFunc(append(out, g.code[from:]...), func(in instr) bool { return in.op == wasm.Nop })
		g.code, g.spare = append(g.code[:mb.code.from], out...), out[:0]
		mb.code.to = int32(len(g.code))
	}
}

// appendProbe appends what is to precede the first access of a run. What it moves there leaves nops behind.
func (g *generator) appendProbe(out []instr, run accessRun, hot bool) []instr {
	if run.checks < minProbedChecks {
		return out
	}
	first, e := g.prober.emitted[run.first], g.prober.emitted[run.farthest]
	n, code := &g.nodes[e.node], g.code
	pays, moves := hot || run.checks > minProbedChecks, g.canGoFirst(run)
	switch {
	case moves && n.typ == 0:
		out = append(out, g.baseOf(e.node), code[e.at-1], code[e.at])
		blank(code[e.at-2 : e.at+1])
	case moves && n.variable != 0:
		out = append(out, g.baseOf(e.node), code[e.at], localSet(n.variable-1))
		get := code[e.at+1]
		get.flags = code[e.at-1].flags
		if blank(code[e.at-1 : e.at+2]); get.op == wasm.LocalTee {
			code[e.at-1] = get
			code[e.at-1].op = wasm.LocalGet
		}
	case moves && pays:
		out = append(out, g.baseOf(e.node), code[e.at], localSet(g.variableOf(e.node)))
		blank(code[e.at : e.at+1])
		code[e.at-1] = instr{op: wasm.LocalGet, x: n.variable - 1, details: details{flags: code[e.at-1].flags}}
	case pays && (n.sym == 0 || hot):
		last := instr{op: wasm.I32Load8U, x: int32(n.sym), imm: n.reach() - 1}
		last.node = code[first.at].node
		out = append(out, g.baseOf(e.node), last, instr{op: wasm.Drop})
	}
	return out
}

func blank(code []instr) {
	for i := range code {
		code[i] = instr{op: wasm.Nop}
	}
}

// baseOf returns the instruction that gives the base of an access once more.
func (g *generator) baseOf(access ref) instr {
	base, reach := g.args(access)[0], g.nodes[access].reach()
	if g.nodes[base].remat {
		return g.nodes[base].instr().reaching(reach)
	}
	return localGet(g.variableOf(base)).reaching(reach)
}

// canGoFirst reports whether the farthest access of a run may precede the first, as a statement of three instructions.
func (g *generator) canGoFirst(run accessRun) bool {
	passed, e := g.prober.emitted[run.first:run.farthest], g.prober.emitted[run.farthest]
	n, args := &g.nodes[e.node], g.args(e.node)
	conflicts := func(e emittedNode) bool {
		other := &g.nodes[e.node]
		apart := g.args(e.node)[0] == args[0] && other.sym == n.sym && other.reach() <= n.imm
		return other.effects == volatile || !apart && (other.effects|n.effects)&writes != 0
	}
	if e.at-passed[0].at > longestMove || n.effects == volatile || slices.ContainsFunc(passed, conflicts) {
		return false
	}
	if n.typ != 0 { // the operands of phis are stored later, all together
		return n.variable == 0 || g.code[e.at+1].sets(n.variable-1)
	}
	stored := g.code[e.at-1]
	return g.nodes[args[1]].remat || stored.op == wasm.LocalGet &&
		!slices.ContainsFunc(g.code[passed[0].at:e.at], func(in instr) bool { return in.sets(stored.x) })
}
