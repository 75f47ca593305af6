package opt

import (
	"math"

	"github.com/irwasm/irwasm/ir"
)

// reductions gives, for each operation whose operands may come in any order, the one that applies it to all lanes.
var reductions = map[ir.Op]ir.Op{
	ir.OpAdd: ir.OpReduceAdd, ir.OpMul: ir.OpReduceMul, ir.OpAnd: ir.OpReduceAnd, ir.OpOr: ir.OpReduceOr,
	ir.OpXor: ir.OpReduceXor, ir.OpSMin: ir.OpReduceSMin, ir.OpSMax: ir.OpReduceSMax, ir.OpUMin: ir.OpReduceUMin,
	ir.OpUMax: ir.OpReduceUMax, ir.OpFAdd: ir.OpReduceFAdd, ir.OpFMul: ir.OpReduceFMul,
	ir.OpMinNum: ir.OpReduceFMin, ir.OpMaxNum: ir.OpReduceFMax,
}

// reducesBy returns the operation of a reduction that v can be a step of, or OpInvalid.
// Floats need the permission of fast-math flags.
func reducesBy(v *ir.Value) ir.Op {
	op := v.Op
	switch op {
	case ir.OpSub:
		op = ir.OpAdd
	case ir.OpFSub:
		op = ir.OpFAdd
	}
	needs := ir.FlagReassoc
	if op == ir.OpMinNum || op == ir.OpMaxNum {
		needs = ir.FlagNoNaN | ir.FlagNoSignedZero
	}
	if reductions[op] == 0 || !isLane(v.Type) || v.Type.IsFloat() && !v.Has(needs) ||
		v.Type == ir.I1 && op != ir.OpAnd && op != ir.OpOr {
		return ir.OpInvalid
	}
	return op
}

// identity returns the scalar that op leaves anything as it is with.
func identity(f *ir.Function, op ir.Op, t *ir.Type) *ir.Value {
	switch op {
	case ir.OpMul:
		return f.Int(t, 1)
	case ir.OpAnd, ir.OpUMin:
		return f.Int(t, -1)
	case ir.OpSMin:
		return f.Const(t, signBit(t)-1)
	case ir.OpSMax:
		return f.Const(t, signBit(t))
	case ir.OpFAdd:
		return f.Float(t, math.Copysign(0, -1))
	case ir.OpFMul:
		return f.Float(t, 1)
	case ir.OpMinNum, ir.OpMaxNum: // an infinity would replace a NaN that no iteration has touched
		return f.Float(t, math.NaN())
	}
	return f.Zero(t)
}

// A partial result is a vector whose lanes, put together by op and extended, give those of a bundle put together.
type partial struct {
	vector *ir.Value
	op     ir.Op
	signed bool
}

// partial makes as small a vector as it can.
func (w *widener) partial(op ir.Op, b *bundle) partial {
	switch {
	case !b.isNumber() || op == ir.OpMul:
		return partial{vector: w.whole(b), op: op}
	case op == ir.OpAdd:
		return partial{vector: w.partialSums(b), op: op}
	case op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor:
		return partial{w.low(b, b.natural()), op, b.lo < 0}
	}
	width, signed := orderedAt(minMaxPred(op), b, b)
	return partial{w.low(b, width), minMaxOp(minMaxPred(op), signed), b.lo < 0}
}

// partialSums returns at most one register. It adds neighbours as it widens them, which wasm does in one instruction.
func (w *widener) partialSums(b *bundle) *ir.Value {
	at, signed := w.inside, b.lo < 0
	if b.op == ir.OpAdd && b.natural() > 16 {
		return at.Binary(ir.OpAdd, w.partialSums(b.args[0]), w.partialSums(b.args[1]))
	}
	lanes := min(w.lanes, vectorBytes/b.t.StoreSize())
	widen := func(x *ir.Value, bits int) *ir.Value {
		return at.Resize(extension(signed), x, x.Type.WithLane(ir.Int(bits)))
	}
	addLanes := func(x *ir.Value, first, second func(int64) int64) *ir.Value {
		return at.Binary(ir.OpAdd, shuffle(at, x, x, x.Type.Len/2, first), shuffle(at, x, x, x.Type.Len/2, second))
	}
	even, odd := func(i int64) int64 { return 2 * i }, func(i int64) int64 { return 2*i + 1 }
	var x *ir.Value
	if b.op == ir.OpMul && b.t == ir.I32 && w.lanes > lanes && narrowest(b.born, true, b.args...) <= 16 {
		signed = true
		x = addLanes(at.Binary(ir.OpMul, widen(w.low(b.args[0], 16), 32), widen(w.low(b.args[1], 16), 32)), even, odd)
	} else {
		x = w.low(b, b.natural())
	}
	for x.Type.Len > lanes && x.Type.Elem.Bits < min(b.t.Bits, 32) {
		x = addLanes(widen(x, 2*x.Type.Elem.Bits), even, odd)
	}
	for x = widen(x, b.t.Bits); x.Type.Len > lanes; {
		half := x.Type.Len / 2
		x = addLanes(x, func(i int64) int64 { return i }, func(i int64) int64 { return half + i })
	}
	return x
}

// total inserts the scalar of type t that all the lanes come to.
func (p partial) total(b *ir.Builder, t *ir.Type) *ir.Value {
	lane := p.vector.Type.Elem
	if p.op == ir.OpFAdd || p.op == ir.OpFMul {
		return flagged(b.Emit(reductions[p.op], t, identity(b.Func, p.op, t), p.vector), ir.FlagReassoc)
	}
	return b.Resize(extension(p.signed), b.Emit(reductions[p.op], lane, p.vector), t)
}

// A reduction is a phi of a loop into which each iteration mixes something by one operation.
type reduction struct {
	*vectorizer
	phi *ir.Value
	op  ir.Op
	// mixed has the values that depend on the phi. Each is the phi op a bundle, which is nil until it is needed.
	mixed map[*ir.Value]*bundle
}

// reductionOf returns nil unless what goes round depends on the phi.
func (z *vectorizer) reductionOf(phi *ir.Value) *reduction {
	r := &reduction{vectorizer: z, phi: phi, mixed: map[*ir.Value]*bundle{phi: nil}}
	for v := range z.values() {
		for _, x := range v.Args() {
			if r.depends(x) && (v.Op != ir.OpPhi || v.Block != z.Header) {
				if r.mixed[v] = nil; r.op == ir.OpInvalid {
					r.op = reducesBy(v)
				}
			}
		}
	}
	if !r.depends(phi.Arg(z.back)) {
		return nil
	}
	return r
}

func (r *reduction) depends(v *ir.Value) bool {
	_, depends := r.mixed[v]
	return depends
}

// share returns what has been mixed into the phi to give v, or nil if v is not like that.
func (r *reduction) share(v *ir.Value) *bundle {
	if r.mixed[v] != nil || !r.depends(v) || r.op == ir.OpInvalid || v.Type != r.phi.Type {
		return r.mixed[v]
	}
	var b *bundle
	switch {
	case v == r.phi:
		b = r.scalarBundle(true, identity(r.f, r.op, v.Type))
	case v.Op == ir.OpPhi:
		b = r.choice(v, r.share)
	case v.Op == ir.OpSelect:
		b = r.like(v, r.bundleOf(v.Arg(0)), r.share(v.Arg(1)), r.share(v.Arg(2)))
	case reducesBy(v) == r.op:
		earlier, added := v.Arg(0), v.Arg(1)
		if v.Op == r.op && r.depends(added) {
			earlier, added = added, earlier
		}
		if b = r.bundleOf(added); earlier != r.phi || v.Op != r.op {
			b = r.like(v, r.share(earlier), b)
		}
	}
	if r.mixed[v] = b; b == nil {
		delete(r.mixed, v) // so as not to try again
	}
	return b
}

// flagOf returns how to finish a phi that some iterations set to an invariant and the others leave, or nil.
func (z *vectorizer) flagOf(phi *ir.Value) func() *ir.Value {
	next := phi.Arg(z.back)
	if next.Op != ir.OpSelect || next.Arg(1) != phi && next.Arg(2) != phi {
		return nil
	}
	set, op := next.Arg(1), ir.OpOr
	if set == phi {
		set, op = next.Arg(2), ir.OpAnd
	}
	if !z.isInvariant(set) {
		return nil
	}
	return func() *ir.Value {
		cond := z.bundleOf(next.Arg(0))
		if cond == nil {
			return nil
		}
		// A condition that is poison does no harm once a later one has set the phi.
		frozen := combine(ir.OpFreeze, ir.I1, cond)
		if op == ir.OpOr {
			return z.afterwards.Select(z.gatherUp(op, frozen), set, phi.Arg(z.entry))
		}
		return z.afterwards.Select(z.gatherUp(op, frozen), phi.Arg(z.entry), set)
	}
}

// gatherUp makes a vector that goes round, and returns what the bundle comes to over all iterations.
func (z *vectorizer) gatherUp(op ir.Op, b *bundle) *ir.Value {
	p := z.partial(op, b)
	t := p.vector.Type
	carried := z.carry(z.f.Splat(t, identity(z.f, p.op, t.Elem)))
	p.vector = z.inside.Binary(p.op, carried.phi, p.vector)
	carried.next = p.vector
	return p.total(z.afterwards, b.t)
}

// accumulate returns what the phi is after the front loop, or nil.
func (r *reduction) accumulate() *ir.Value {
	b := r.share(r.phi.Arg(r.back))
	if b == nil {
		return nil
	}
	return r.afterwards.Binary(r.op, r.phi.Arg(r.entry), r.gatherUp(r.op, b))
}
