package wasmgen

// A load or store adds an unsigned offset to its operand, and traps where a
// pointer addition would wrap around. This file finds the sums that cannot.

import (
	"math"
	"math/bits"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An address is a pointer taken apart: base + sym + offset, modulo 2^32.
type address struct {
	base   ref
	sym    symbolRef
	offset int32
	exact  bool // the sum does not wrap
}

// isFoldable reports whether a load or store may add the parts up.
func (g *generator) isFoldable(a address) bool {
	return a.base != 0 && a.offset >= 0 && (a.exact || a.sym == 0 && a.offset < max(int32(g.UnusedLowBytes), 1))
}

// plus adds a constant. The result has no base if the offset overflows.
func (a address) plus(n int32, exact bool) address {
	sum := int64(a.offset) + int64(n)
	if sum != int64(int32(sum)) {
		return address{}
	}
	a.offset, a.exact = int32(sum), a.exact && (n == 0 || exact && n > 0)
	return a
}

// addressOf returns foldable parts of the pointer p.
func (g *generator) addressOf(p *ir.Value) address {
	s := g.value(p)
	if g.isFoldable(s.address) {
		return s.address
	}
	switch n := g.nodes[s.node]; {
	case n.imm < 0 || n.imm > math.MaxInt32:
	case n.op == opFrameAddr:
		return address{base: g.frame.pointer, offset: int32(n.imm), exact: true}
	case n.op == opAddress || n.op == wasm.I32Const:
		return address{base: g.selection.origin, sym: n.sym, offset: int32(n.imm), exact: true}
	}
	return address{base: s.node, exact: true}
}

// splitConstant returns the i32 v as rest + n, and whether that sum is known not to wrap.
func (g *generator) splitConstant(v *ir.Value) (rest *ir.Value, n int32, exact bool) {
	if (v.Op == ir.OpAdd || v.Op == ir.OpOr && v.Has(ir.FlagDisjoint)) && v.Arg(1).IsWordConst() && v.Arg(1).Int() > 0 {
		return v.Arg(0), int32(v.Arg(1).Imm),
			v.Op == ir.OpOr || v.Has(ir.FlagNUW) || g.value(v.Arg(0)).has(zeroForm, 31)
	}
	return v, 0, true
}

func (g *generator) selectPtrAdd(v *ir.Value) {
	p, index, s := v.Arg(0), v.Arg(1), &g.selection.values[v.ID]
	base := g.use(p)
	if !index.IsWordConst() {
		g.define(v, g.shared(wasm.I32Add, base, g.use(index)))
		if g.Optimize && isOnlyAccessed(v, maxAddressChain) {
			s.address = g.indexedAddress(v)
		}
		return
	}
	n := int32(index.Imm)
	if g.nodes[base].op == opFrameAddr {
		g.define(v, g.frameAddress(g.nodes[base].imm+int64(n)))
		return
	}
	if n < 0 && g.Optimize {
		g.define(v, g.shared(wasm.I32Add, base, g.use(index)))
		if lowest := g.lowestNeighbour(v); lowest != v {
			s.address = address{
				base: g.shared(wasm.I32Add, base, g.use(lowest.Arg(1))), offset: n - int32(lowest.Arg(1).Imm),
			}
			return
		}
	} else {
		g.define(v, g.add(base, g.use(index)))
	}
	exact := v.Flags&(ir.FlagNUW|ir.FlagNSW) != 0
	if s.address = g.addressOf(p).plus(n, exact); !g.isFoldable(s.address) {
		s.address = address{base: base, exact: true}.plus(n, exact)
	}
}

// maxNeighbours keeps a pointer with many uses from costing quadratic time.
const maxNeighbours = 16

// lowestNeighbour returns the sum that v, a pointer less a constant, can be an offset from. That may be v itself.
//
//	load (p - 2); load (p - 8)   =>   q = p - 8; load offset=6 q; load q
func (g *generator) lowestNeighbour(v *ir.Value) *ir.Value {
	lowest, uses := v, 0
	if !isOnlyAccessed(v, 0) {
		return v
	}
	for use := range v.Arg(0).Uses() {
		if uses++; uses > maxNeighbours {
			break
		}
		if w := use.User(); w.Op == ir.OpPtrAdd && w.Arg(1).IsWordConst() && w.Arg(1).Int() < lowest.Arg(1).Int() &&
			v.Arg(1).Int()-w.Arg(1).Int() < int64(g.UnusedLowBytes) {
			lowest = w
		}
	}
	return lowest
}

// maxAddressChain is how many additions may lie between a pointer and its accesses: a row, a column and a field.
const maxAddressChain = 2

// isOnlyAccessed reports whether nothing needs the sum p itself.
func isOnlyAccessed(p *ir.Value, depth int) bool {
	for use := range p.Uses() {
		user := use.User()
		if use.Index() != 0 || user.Op != ir.OpLoad && user.Op != ir.OpStore &&
			(user.Op != ir.OpPtrAdd || depth == 0 || !isOnlyAccessed(user, depth-1)) {
			return false
		}
	}
	return true
}

// indexedAddress moves the constant parts of a pointer and its index to the offset.
//
//	(p + 8) + (i + 4)   =>   (p + i) + 12
func (g *generator) indexedAddress(v *ir.Value) address {
	p, index := v.Arg(0), v.Arg(1)
	a := g.addressOf(p)
	forward := v.Has(ir.FlagNUW) || v.Has(ir.FlagNSW) && g.value(index).has(zeroForm, 31) ||
		v.Has(ir.FlagInBounds) && startsObject(p)
	if a.exact = a.exact && forward; !g.isFoldable(a) {
		a = address{base: g.use(p), exact: forward}
	}
	isAbsolute := a.base == g.selection.origin
	variable := g.use(index)
	if rest, n, exact := g.splitIndex(index); n > 0 && g.isFoldable(a.plus(n, exact)) {
		a, variable = a.plus(n, exact), rest
	}
	switch {
	case isAbsolute:
		a.base = variable
	case a.offset == 0 && a.sym == 0:
		return address{}
	default:
		a.base = g.shared(wasm.I32Add, a.base, variable)
	}
	return a
}

// splitIndex is splitConstant for a sum that may be scaled. It leaves alone a sum that is needed anyway.
//
//	(i + 1) << 3   =>   (i << 3) + 8
func (g *generator) splitIndex(index *ir.Value) (rest ref, n int32, exact bool) {
	sum, scale := index, uint64(1)
	if (index.Op == ir.OpShl || index.Op == ir.OpMul) && index.Arg(1).IsWordConst() {
		if sum, scale = index.Arg(0), index.Arg(1).Imm; index.Op == ir.OpShl {
			scale = 1 << scale
		}
	}
	term, n, exact := g.splitConstant(sum)
	if n == 0 || scale > math.MaxInt32/uint64(n) || !isOnlyIndex(sum) || sum != index && !isOnlyIndex(index) {
		return 0, 0, false
	}
	if sum == index {
		return g.use(term), n, exact
	}
	exact = exact && (index.Has(ir.FlagNUW) || int(g.value(sum).unsigned)+bits.Len64(scale) <= 32)
	return g.shared(intOpcodes[index.Op], g.use(term), g.use(index.Arg(1))), n * int32(scale), exact
}

// isOnlyIndex reports whether v seems to serve addresses alone. It gives up on a value with many uses.
func isOnlyIndex(v *ir.Value) bool {
	const maxUses = 8
	uses := 0
	for use := range v.Uses() {
		op := use.User().Op
		if uses++; uses > maxUses || op != ir.OpPtrAdd && op != ir.OpShl && op != ir.OpMul {
			return false
		}
	}
	return true
}

// shared is binary on i32, but reuses a recent equal node. Accesses through one base need one bounds check.
func (g *generator) shared(op wasm.Opcode, x, y ref) ref {
	s := &g.selection
	recent := &s.recent[(uint(x)*31+uint(y)+uint(op))%uint(len(s.recent))]
	if n := &g.nodes[*recent]; n.op != op || g.args(*recent)[0] != x || g.args(*recent)[1] != y ||
		n.block != s.block && (g.dom == nil || !g.dom.Dominates(g.f.Blocks[n.block], g.f.Blocks[s.block])) {
		*recent = g.node(op, wasm.I32, x, y)
	}
	return *recent
}

// startsObject reports whether no address below p is in bounds.
func startsObject(p *ir.Value) bool {
	if p.Op == ir.OpGlobal {
		v := p.Global().Var
		return p.Imm == 0 && v != nil && v.Init != nil && v.Section == ""
	}
	return p.Op == ir.OpAlloca
}
