package wasmgen

import (
	"math"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

var (
	intComparisons = [...]wasm.Opcode{
		ir.EQ: wasm.I32Eq, ir.NE: wasm.I32Ne,
		ir.SLT: wasm.I32LtS, ir.ULT: wasm.I32LtU, ir.SGT: wasm.I32GtS, ir.UGT: wasm.I32GtU,
		ir.SLE: wasm.I32LeS, ir.ULE: wasm.I32LeU, ir.SGE: wasm.I32GeS, ir.UGE: wasm.I32GeU,
	}
	floatComparisons = [ir.PredSigned]wasm.Opcode{
		ir.EQ: wasm.F32Eq, ir.NE | ir.PredUnordered: wasm.F32Ne,
		ir.ULT: wasm.F32Lt, ir.UGT: wasm.F32Gt, ir.ULE: wasm.F32Le, ir.UGE: wasm.F32Ge,
	}
)

// comparisonOpcode returns the instruction that tests pred on operands of type t, or 0.
func comparisonOpcode(pred ir.Pred, t wasm.ValType) wasm.Opcode {
	switch {
	case t == wasm.I32:
		return intComparisons[pred]
	case t == wasm.I64:
		return intComparisons[pred] + (wasm.I64Eq - wasm.I32Eq)
	case t == wasm.F32 || floatComparisons[pred] == 0:
		return floatComparisons[pred]
	}
	return floatComparisons[pred] + (wasm.F64Eq - wasm.F32Eq)
}

// twins holds for some instructions the one that gives the same result for
// swapped operands, and the one that gives the opposite.
var twins = func() (table [wasm.F64Copysign + 1]struct{ swapped, inverse wasm.Opcode }) {
	relate := func(op ir.Op, opcodes []wasm.Opcode, types ...wasm.ValType) {
		for i, opcode := range opcodes {
			for _, t := range types {
				if pred := ir.Pred(i); opcode != 0 {
					entry := &table[comparisonOpcode(pred, t)]
					entry.swapped, entry.inverse = comparisonOpcode(pred.Swapped(), t),
						comparisonOpcode(pred.Inverse(op), t)
				}
			}
		}
	}
	relate(ir.OpICmp, intComparisons[:], wasm.I32, wasm.I64)
	relate(ir.OpFCmp, floatComparisons[:], wasm.F32, wasm.F64)
	for _, op := range [...]wasm.Opcode{
		wasm.I32Add, wasm.I32Mul, wasm.I32And, wasm.I32Or, wasm.I32Xor, wasm.F32Add, wasm.F32Mul,
		wasm.I64Add, wasm.I64Mul, wasm.I64And, wasm.I64Or, wasm.I64Xor, wasm.F64Add, wasm.F64Mul,
	} {
		table[op].swapped = op
	}
	return table
}()

// swappedOpcode returns what op becomes when its two operands change places, or 0.
func swappedOpcode(op wasm.Opcode) wasm.Opcode {
	if int(op) >= len(twins) {
		return 0
	}
	return twins[op].swapped
}

// inverseOpcode returns the opposite of a comparison, or 0.
func inverseOpcode(op wasm.Opcode) wasm.Opcode {
	if int(op) >= len(twins) {
		return 0
	}
	return twins[op].inverse
}

func isComparison(op wasm.Opcode) bool { return wasm.I32Eqz <= op && op <= wasm.F64Ge }

// truth describes the result of a comparison.
func (g *generator) truth(r ref) operand { return g.unknown(r).inForm(zeroForm, 1) }

// comparable extends two integers alike. Either form keeps the unsigned order.
func (g *generator) comparable(pred ir.Pred, x, y *ir.Value) (operand, operand) {
	f := zeroForm
	reusesExtension := y.IsConstant() && g.value(x).extended[signForm] != 0 && !g.hasForm(x, zeroForm)
	if pred.IsSigned() || g.commonForm(x, y) == signForm || reusesExtension {
		f = signForm
	}
	return g.as(x, f), g.as(y, f)
}

func (g *generator) compare(pred ir.Pred, x, y ref) ref {
	if g.nodes[x].isConstant() && !g.nodes[y].isConstant() {
		pred, x, y = pred.Swapped(), y, x
	}
	// On arm64, wazero 1.12 gets an unsigned ordering of an and with zero wrong.
	if t := g.nodes[y].typ; (t == wasm.I32 || t == wasm.I64) && g.isInt(y, 0) {
		switch pred {
		case ir.UGT:
			pred = ir.NE
		case ir.ULE:
			pred = ir.EQ
		case ir.ULT:
			pred, x = ir.NE, y
		case ir.UGE:
			pred, x = ir.EQ, y
		}
	}
	return g.node(comparisonOpcode(pred, g.nodes[x].typ), wasm.I32, x, y)
}

func (g *generator) selectICmp(v *ir.Value) {
	x, y := g.comparable(v.Pred, v.Arg(0), v.Arg(1))
	g.selection.values[v.ID].operand = g.truth(g.compare(v.Pred, x.node, y.node))
}

// not returns whether x is zero. If x has no other use, a comparison is inverted instead.
func (g *generator) not(x ref, onlyUse bool) ref {
	if inverse := inverseOpcode(g.nodes[x].op); inverse != 0 && onlyUse {
		return g.node(inverse, wasm.I32, g.args(x)...)
	}
	return g.node(wasm.I32Eqz, wasm.I32, x)
}

func (g *generator) selectFCmp(v *ir.Value) {
	pred := v.Pred
	if v.Has(ir.FlagNoNaN) {
		if pred &^= ir.PredUnordered; pred == ir.NE {
			pred |= ir.PredUnordered
		}
	}
	var r ref
	if floatComparisons[pred] == 0 && pred&ir.PredUnordered != 0 {
		r = g.not(g.compareFloats(pred.Inverse(ir.OpFCmp), v.Arg(0), v.Arg(1)), true)
	} else {
		r = g.compareFloats(pred, v.Arg(0), v.Arg(1))
	}
	g.selection.values[v.ID].operand = g.truth(r)
}

// compareFloats takes an ordered predicate, or one that wasm has.
func (g *generator) compareFloats(pred ir.Pred, left, right *ir.Value) ref {
	x, y := g.use(left), g.use(right)
	switch pred {
	case 0:
		return g.selection.zero
	case ir.NE:
		if right.Op == ir.OpConst && math.IsInf(right.Float(), 1) {
			return g.compare(ir.ULT, x, y)
		}
		return g.binary(wasm.I32Or, g.compare(ir.ULT, x, y), g.compare(ir.UGT, x, y))
	case ir.NE | ir.EQ:
		if left == right || right.IsZero() {
			return g.compare(ir.EQ, x, x)
		}
		return g.binary(wasm.I32And, g.compare(ir.EQ, x, x), g.compare(ir.EQ, y, y))
	}
	return g.compare(pred, x, y)
}

// condition returns an i32 that is nonzero when the i1 v is true, or if negated, when it is false.
func (g *generator) condition(v *ir.Value) (r ref, negated bool) {
	// Chains of negations are short; the bound keeps a contrived one from costing quadratic time.
	const maxNegations = 4
	r = g.as(v, zeroForm).node
	for range maxNegations {
		op, args := g.nodes[r].op, g.args(r)
		if op != wasm.I32Eqz && (op != wasm.I32Eq && op != wasm.I32Ne || !g.isInt(args[1], 0)) {
			break
		}
		r, negated = args[0], negated != (op != wasm.I32Ne)
	}
	// Engines fuse a comparison with its user only if it has no other.
	here := g.selection.current.Block
	if n := &g.nodes[r]; isComparison(n.op) && !v.HasOneUse() && g.isHot(here) &&
		g.loops.Of(g.f.Blocks[n.block]) == g.loops.Of(here) {
		r = g.node(n.op, wasm.I32, g.args(r)...)
	}
	return r, negated
}

func (g *generator) choose(cond ref, x, y operand) operand {
	r := g.node(wasm.Select, g.nodes[x.node].typ, x.node, y.node, cond)
	return g.derived(r, x, y, int(max(x.unsigned, y.unsigned)), int(max(x.signed, y.signed)))
}

func (g *generator) selectSelect(v *ir.Value) {
	s, then, otherwise := &g.selection.values[v.ID], v.Arg(1), v.Arg(2)
	if v.Type == ir.I1 && (then.IsWordConst() || otherwise.IsWordConst()) {
		s.operand = g.logical(v.Arg(0), then, otherwise)
		return
	}
	f := g.commonForm(then, otherwise)
	x, y := g.as(then, f), g.as(otherwise, f)
	cond, negated := g.condition(v.Arg(0))
	if negated {
		x, y = y, x
	}
	s.operand = g.choose(cond, x, y)
}

// logical selects between i1 values of which one is constant. The other may be poison when it is not chosen.
func (g *generator) logical(cond, then, otherwise *ir.Value) operand {
	c := g.as(cond, zeroForm)
	fixed, other, fixedWhen := then, otherwise, uint64(1)
	if !then.IsWordConst() {
		fixed, other, fixedWhen = otherwise, then, 0
	}
	if fixed.Imm != fixedWhen {
		c = g.truth(g.not(c.node, cond.HasOneUse()))
	}
	if fixed.Imm == 0 {
		return g.derived(g.binary(wasm.I32And, c.node, g.use(other)), c, c, 1, unbounded)
	}
	return g.derived(g.binary(wasm.I32Or, c.node, g.boolean(other)), c, c, 1, unbounded)
}
