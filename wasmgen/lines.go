package wasmgen

// Source lines. A node has the position of the IR instruction that it was selected for, and
// its instr names it. No stage decides anything by a position, so asking for lines changes no code.

import (
	"math"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/debuginfo"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// severalPlaces is the position of an instruction that stands for several. No input reaches that far.
const severalPlaces ir.Pos = math.MaxUint32

type lineTracker struct {
	*debuginfo.Worker // nil unless lines are wanted
	rows              []debuginfo.Row
	offsets           []uint32        // by instr
	slots             map[int32]int64 // by the ID of an alloca
	positions         []ir.Pos        // by node, and then for instructions that stand for several
	last              ir.Pos
	// pending is one more than the offset at which the operands of the next positioned instruction start, or 0.
	pending uint32
}

// positionNodes gives a position to all nodes that have been made since the last call.
func (g *generator) positionNodes(pos ir.Pos) {
	for t := &g.lines; t.Worker != nil && len(t.positions) < len(g.nodes); {
		t.positions = append(t.positions, pos)
	}
}

// instrOf returns the instruction of a node that is computed once.
func (g *generator) instrOf(r ref) instr {
	in := g.nodes[r].instr()
	if int(r) < len(g.lines.positions) && !g.nodes[r].isConstant() {
		in.node = r
	}
	return in
}

// sameAs reports whether two instructions differ at most in their positions.
func (in instr) sameAs(other instr) bool {
	in.node = other.node
	return in == other
}

// mergePositions makes shared stand for the equal end of other too. No line is better than a wrong one.
func (g *generator) mergePositions(shared, other []instr) {
	other = other[len(other)-len(shared):]
	for i := range shared {
		if in, t := &shared[i], &g.lines; in.node != other[i].node {
			g.positionNodes(0)
			pos, otherPos := t.positions[in.node], t.positions[other[i].node]
			if pos != otherPos && pos != severalPlaces && t.onOneLine(pos, otherPos) {
				pos = g.f.Trail.Twin(pos)
			} else if pos != otherPos {
				pos = severalPlaces
			}
			in.node, t.positions = ref(len(t.positions)), append(t.positions, pos)
		}
	}
}

func (t *lineTracker) locate(pos ir.Pos) (at ir.SourceLocation) {
	if pos != severalPlaces {
		at = t.Locate(pos)
	}
	return at
}

func (t *lineTracker) onOneLine(a, b ir.Pos) bool {
	x, y := t.locate(a), t.locate(b)
	x.Column = y.Column
	return x == y
}

// noteLine is told of each instruction as it is encoded.
func (g *generator) noteLine(in *instr, offset int) {
	t := &g.lines
	if len(t.rows) == 0 {
		t.rows, t.last, t.pending = append(t.rows, debuginfo.Row{SourceLocation: t.LocateFunction()}), 0, 0
	}
	t.offsets = append(t.offsets, uint32(offset))
	if in.flags&statement != 0 {
		t.pending = uint32(offset) + 1
	}
	pos := t.positions[in.node]
	if pos == 0 {
		return
	}
	if t.pending != 0 {
		offset, t.pending = int(t.pending-1), 0
	}
	if pos == t.last {
		return
	}
	// What a front end adds without a line, such as the stores of parameters, goes with the code before it.
	if at := t.locate(pos); at.Line > 0 || pos == severalPlaces || len(t.rows) > 1 && mayTrap(in.op) {
		row := debuginfo.Row{Offset: uint32(offset), SourceLocation: at}
		if pos != severalPlaces {
			row.Pos = pos
		}
		t.rows, t.last = append(t.rows, row), pos
	}
}

// mayTrap reports whether op can be the place of a frame in a backtrace.
func mayTrap(op wasm.Opcode) bool {
	switch op.Imm() {
	case wasm.ImmMemArg, wasm.ImmFunc, wasm.ImmTypeTable, wasm.ImmMemory, wasm.ImmTwoMemories:
		return true
	}
	return op == wasm.Unreachable || wasm.I32DivS <= op && op <= wasm.I32RemU ||
		wasm.I64DivS <= op && op <= wasm.I64RemU
}

// noteSlots runs once the frame is laid out.
func (g *generator) noteSlots() {
	slots, shared := g.frame.slots, map[int]bool{}
	for i, s := range slots {
		shared[s.host] = shared[s.host] || s.host != i
	}
	g.lines.slots = map[int32]int64{}
	for _, s := range slots {
		if !shared[s.host] && s.alloca.IsUsed() {
			g.lines.slots[s.alloca.ID] = s.offset
		}
	}
}

// describe runs once the function is encoded.
func (g *generator) describe() {
	if t, size := &g.lines, uint32(len(g.out.code)); t.Worker != nil {
		t.offsets = append(t.offsets, size-1, size) // the last end
		g.out.debug = t.End(g.out.index, size, t.rows, &holdings{generator: g})
	}
}

// debugInfo runs once the symbols are numbered.
func (o *objectBuilder) debugInfo(survey *debuginfo.Survey, bodies []body) *dwarf.Info {
	functions, globals := make([]*debuginfo.Function, len(bodies)), make([]debuginfo.Global, len(o.variables))
	for i := range bodies {
		functions[i] = bodies[i].debug
	}
	for i, v := range o.variables {
		globals[i] = debuginfo.Global{Variable: v, Symbol: o.symbol(&v.Global)}
	}
	return survey.Info(functions, globals)
}
