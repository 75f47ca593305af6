package wasmgen

// Source lines. A node has the position of the IR instruction that it was selected for, and
// passes it to its instr. No stage decides anything by a position, so asking for lines changes no code.

import (
	"math"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// severalPlaces is the position of an instruction that stands for several. No input reaches that far.
const severalPlaces ir.Pos = math.MaxUint32

// A locatedCode is the code from an offset on. Its line is 0 if it has none.
type locatedCode struct {
	offset uint32
	ir.SourceLocation
}

type lineTracker struct {
	locator   *ir.Locator // nil unless lines are wanted
	positions []ir.Pos    // by node; it may be shorter than the nodes
	last      ir.Pos
	// pending is one more than the offset at which the operands of the next positioned instruction start, or 0.
	pending uint32
}

// positionNodes gives a position to all nodes that have been made since the last call.
func (g *generator) positionNodes(pos ir.Pos) {
	for t := &g.lines; t.locator != nil && len(t.positions) < len(g.nodes); {
		t.positions = append(t.positions, pos)
	}
}

// instrOf returns the instruction of a node that is computed once.
func (g *generator) instrOf(r ref) instr {
	in := g.nodes[r].instr()
	if int(r) < len(g.lines.positions) && !g.nodes[r].isConstant() {
		in.pos = g.lines.positions[r]
	}
	return in
}

// sameAs reports whether two instructions differ at most in their positions.
func (in instr) sameAs(other instr) bool {
	in.pos = other.pos
	return in == other
}

// mergePositions makes shared stand for the equal end of other too. No line is better than a wrong one.
func (g *generator) mergePositions(shared, other []instr) {
	other = other[len(other)-len(shared):]
	for i := range shared {
		if in := &shared[i]; in.pos != other[i].pos && !g.lines.onOneLine(in.pos, other[i].pos) {
			in.pos = severalPlaces
		}
	}
}

func (t *lineTracker) locate(pos ir.Pos) (at ir.SourceLocation) {
	if pos != severalPlaces {
		at, _ = t.locator.Instruction(pos)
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
	if len(g.out.lines) == 0 {
		start, _ := t.locator.Function(g.f.Pos)
		g.out.lines, t.last, t.pending = append(g.out.lines, locatedCode{0, start}), 0, 0
	}
	if in.flags&statement != 0 {
		t.pending = uint32(offset) + 1
	}
	if in.pos == 0 {
		return
	}
	if t.pending != 0 {
		offset, t.pending = int(t.pending-1), 0
	}
	if in.pos == t.last {
		return
	}
	// What a front end adds without a line, such as the stores of parameters, goes with the code before it.
	if at := t.locate(in.pos); at.Line > 0 || in.pos == severalPlaces || len(g.out.lines) > 1 && mayTrap(in.op) {
		g.out.lines, t.last = append(g.out.lines, locatedCode{uint32(offset), at}), in.pos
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

// lineTable numbers the files in the order of the functions.
func lineTable(bodies []body) *wasm.LineTable {
	table := &wasm.LineTable{Funcs: make([][]wasm.Line, len(bodies))}
	for i := range bodies {
		var lines []wasm.Line
		for _, code := range bodies[i].lines {
			switch {
			case code.Line > 0:
				file := table.File(wasm.SourceFile{Directory: code.Directory, Name: code.File})
				lines = wasm.AppendLine(lines, wasm.Line{
					Offset: code.offset, File: file, Line: uint32(code.Line), Column: uint32(code.Column),
				})
			case len(lines) > 0:
				lines = wasm.AppendLine(lines, wasm.Line{Offset: code.offset, File: lines[len(lines)-1].File})
			}
		}
		table.Funcs[i] = lines
	}
	return table
}
