package legalize

import "github.com/irwasm/irwasm/ir"

// A vector that is not packed is a bundle of its lanes.

func addVectorRules(t *ruleTable) {
	for op := range ir.NumOps {
		if op.IsPure() {
			t.set((*lowering).lanewise, op)
		}
	}
	t.set((*lowering).extractElement, ir.OpExtractElement)
	t.set((*lowering).insertElement, ir.OpInsertElement)
	t.set((*lowering).shuffle, ir.OpShuffle)
	t.set((*lowering).needsSIMD, ir.OpWasm)
	t.setRange((*lowering).reduce, ir.OpReduceAdd, ir.OpReduceFMaximum)
}

// lanewise applies v to each lane. A scalar operand serves them all.
func (l *lowering) lanewise(v *ir.Value) *ir.Value {
	args := make([]*ir.Value, v.NumArgs())
	lane := func(i int, t *ir.Type) *ir.Value {
		for j, x := range v.Args() {
			if args[j] = x; x.Type.IsVector() {
				args[j] = l.part(x, i)
			}
		}
		return l.like(v, t, args...)
	}
	if v.Type.IsVector() {
		return l.build(v.Type, lane)
	}
	// A pair of vectors is computed as a pair for each lane.
	pairType := l.module.Layout.Struct([]*ir.Type{v.Type.Part(0).Elem, v.Type.Part(1).Elem}, false)
	pairs := make([]*ir.Value, numParts(v.Type.Part(0)))
	for i := range pairs {
		pairs[i] = lane(i, pairType)
	}
	return l.build(v.Type, func(field int, t *ir.Type) *ir.Value {
		return l.build(t, func(i int, _ *ir.Type) *ir.Value { return l.part(pairs[i], field) })
	})
}

// constantLane reads an index that is a constant. It returns -1 for one that is out of range.
func constantLane(t *ir.Type, index *ir.Value) (lane int, ok bool) {
	switch {
	case index.IsUndefined():
		return -1, true
	case index.Op != ir.OpConst:
		return 0, false
	case !index.Big().IsUint64() || index.Imm >= uint64(t.Len):
		return -1, true
	}
	return int(index.Imm), true
}

// maxSelectedLanes is how many lanes cost less to choose among than to store and index.
const maxSelectedLanes = 4

func (l *lowering) extractElement(v *ir.Value) *ir.Value {
	whole := v.Arg(0)
	if i, ok := constantLane(whole.Type, v.Arg(1)); ok {
		if i < 0 {
			return l.f.Poison(v.Type)
		}
		return l.part(whole, i)
	}
	if whole.Type.Len > maxSelectedLanes {
		return l.extractFromScratch(v, func() { l.storeInScratch(l.parts(whole)) })
	}
	index, result := l.zext(v.Arg(1), ir.I32), l.part(whole, 0)
	for i := 1; i < int(whole.Type.Len); i++ {
		result = l.choose(l.cmpInt(ir.EQ, index, i), l.part(whole, i), result)
	}
	return result
}

// extractFromScratch loads the lane that v asks for. It first calls store, unless the vector is still in the slot.
func (l *lowering) extractFromScratch(v *ir.Value, store func()) *ir.Value {
	whole := v.Arg(0)
	if l.scratch.holds != whole || l.scratch.block != l.b.Block() {
		store()
		l.scratch.holds, l.scratch.block = whole, l.b.Block()
	}
	element, align := l.scratchElement(v.Type, l.zext(v.Arg(1), ir.I32), int(whole.Type.Len))
	return l.load(v.Type, element, align, 0)
}

func (l *lowering) insertElement(v *ir.Value) *ir.Value {
	if i, ok := constantLane(v.Type, v.Arg(2)); ok {
		if i < 0 {
			return l.f.Poison(v.Type)
		}
		return l.withPart(v, i)
	}
	index := l.zext(v.Arg(2), ir.I32)
	return l.build(v.Type, func(i int, _ *ir.Type) *ir.Value {
		return l.choose(l.cmpInt(ir.EQ, index, i), v.Arg(1), l.part(v.Arg(0), i))
	})
}

func (l *lowering) shuffle(v *ir.Value) *ir.Value {
	mask, n := v.Aux.([]int32), int(v.Arg(0).Type.Len)
	return l.build(v.Type, func(i int, t *ir.Type) *ir.Value {
		from := int(mask[i])
		if from < 0 {
			return l.f.Poison(t)
		}
		return l.part(v.Arg(from/n), from%n)
	})
}

var reductionSteps = map[ir.Op]ir.Op{
	ir.OpReduceAdd: ir.OpAdd, ir.OpReduceMul: ir.OpMul,
	ir.OpReduceAnd: ir.OpAnd, ir.OpReduceOr: ir.OpOr, ir.OpReduceXor: ir.OpXor,
	ir.OpReduceSMin: ir.OpSMin, ir.OpReduceSMax: ir.OpSMax,
	ir.OpReduceUMin: ir.OpUMin, ir.OpReduceUMax: ir.OpUMax,
	ir.OpReduceFAdd: ir.OpFAdd, ir.OpReduceFMul: ir.OpFMul,
	ir.OpReduceFMin: ir.OpMinNum, ir.OpReduceFMax: ir.OpMaxNum,
	ir.OpReduceFMinimum: ir.OpMinimum, ir.OpReduceFMaximum: ir.OpMaximum,
}

// reduce goes from the first lane to the last, as floats require.
func (l *lowering) reduce(v *ir.Value) *ir.Value {
	result, lanes := v.Arg(0), l.parts(v.Arg(v.NumArgs()-1))
	if v.NumArgs() == 1 {
		result, lanes = lanes[0], lanes[1:]
	}
	for _, lane := range lanes {
		result = l.bin(reductionSteps[v.Op], result, lane)
	}
	return result
}
