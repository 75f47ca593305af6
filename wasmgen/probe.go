package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// minProbedChecks is how many checks a probe must replace in a loop; elsewhere it takes one more.
	// It is six bytes and one check, and a check in wazero is five instructions and a taken jump.
	minProbedChecks = 2
	// minBusyFrameUses is about where the accesses to a frame make several checks.
	minBusyFrameUses = 12
)

type prober struct {
	emitted []emittedNode // the block's accesses and calls, the last first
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
	block int32
	run   int32 // one more than the index of the run that it has in this block
}

// An accessRun is the accesses through one pointer with no call between them.
type accessRun struct {
	base       ref
	at, checks int32
	bytes      int64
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
// wazero checks an access unless one through the same value has reached as far, so
// a run of rising offsets is checked every time, and only once after a probe of its last byte.
//
//	load p+0; load p+4; load p+8   =>   drop(load8 p+11); load p+0; load p+4; load p+8
func (g *generator) addProbes(b *ir.Block) {
	p, mb := &g.prober, &g.blocks[b.ID]
	p.runs = p.runs[:0]
	firstOpen := 0
	for _, e := range slices.Backward(p.emitted) {
		n := &g.nodes[e.node]
		if n.op.Imm() != wasm.ImmMemArg || n.op.IsAtomic() {
			firstOpen = len(p.runs) // what follows may never run, or may need the memory that it or a thread adds
			continue
		}
		base, bytes := g.args(e.node)[0], n.imm+1<<n.op.NaturalAlign()
		known := &p.bases[base]
		if known.block != b.ID {
			if from := g.f.Blocks[known.block]; !g.dom.Dominates(from, b) || g.loops.Of(from) != g.loops.Of(b) {
				known.bytes = 0
			}
			known.run = 0
		}
		if n.sym != 0 || bytes <= known.bytes {
			continue
		}
		if int(known.run) <= firstOpen {
			p.runs = append(p.runs, accessRun{base: base, at: mb.code.from + mb.code.to - 1 - e.at})
			known.run = int32(len(p.runs))
		}
		run := &p.runs[known.run-1]
		run.checks, run.bytes, known.bytes, known.block = run.checks+1, bytes, bytes, b.ID
	}
	if !g.isCold(b) {
		g.insertProbes(mb)
	}
}

func (g *generator) insertProbes(mb *block) {
	out, from := g.spare, mb.code.from
	for _, run := range g.prober.runs {
		if run.checks < minProbedChecks || run.checks == minProbedChecks && !mb.hot {
			continue
		}
		base := g.nodes[run.base].instr()
		if !g.nodes[run.base].remat {
			base = localGet(g.variableOf(run.base))
		}
		out = append(append(out, g.code[from:run.at]...), base,
			instr{op: wasm.I32Load8U, imm: run.bytes - 1, details: details{node: g.code[run.at].node}},
			instr{op: wasm.Drop})
		from = run.at
	}
	if len(out) > 0 {
		out = append(out, g.code[from:]...)
		g.code, g.spare = append(g.code[:mb.code.from], out...), out[:0]
		mb.code.to = int32(len(g.code))
	}
}

// affectsProbes reports whether addProbes must see op.
func affectsProbes(op wasm.Opcode) bool {
	accessesVector := wasm.V128Load <= op && op <= wasm.V128Store || op == wasm.V128Load32Zero ||
		op == wasm.V128Load64Zero
	return wasm.I32Load <= op && op <= wasm.MemoryGrow || accessesVector || op == wasm.Call ||
		op == wasm.CallIndirect || op == wasm.Unreachable || op.IsAtomic()
}
