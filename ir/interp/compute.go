package interp

// The pure instructions: how poison, undef and provenance pass through them. Package arith has their arithmetic.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

func (m *Machine) compute(v *ir.Value) Value {
	if v.Op == ir.OpWasm {
		m.unsupported(v)
	}
	var x [3]Value
	for i := range v.NumArgs() {
		x[i] = m.operand(v, i)
	}
	switch v.Op {
	case ir.OpSelect:
		return m.screen(v, m.choose(x[0], x[1], x[2], v.Type))
	case ir.OpFreeze:
		return m.freeze(x[0], v.Type)
	case ir.OpBitcast:
		return m.bitcast(x[0], v.Arg(0).Type, v.Type)
	case ir.OpExtractValue:
		return x[0].parts()[v.Imm]
	case ir.OpInsertValue:
		return withPart(x[0], v.Imm, x[1])
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffle:
		return m.moveLanes(v, &x)
	case ir.OpIsConstant, ir.OpObjectSize:
		return m.ask(v)
	case ir.OpTypeID:
		return m.typeID(x[0].bits)
	}
	o := arith.OperationOf(v)
	switch t := v.Arg(0).Type; {
	case ir.OpReduceAdd <= v.Op && v.Op <= ir.OpReduceFMaximum:
		return m.reduce(v, &x)
	case v.Type.IsAggregate():
		return m.computePair(v, &x)
	case t.IsVector():
		return m.eachLane(t, &x, func(x *[3]Value) Value { return m.apply(v, &o, x) })
	}
	return m.apply(v, &o, &x)
}

// eachLane gives do the lanes of the operands in turn, if t is a vector. A scalar operand goes with each.
func (m *Machine) eachLane(t *ir.Type, x *[3]Value, do func(*[3]Value) Value) Value {
	if !t.IsVector() {
		lane := *x
		return do(&lane)
	}
	lanes := m.newParts(t)
	for i := range lanes {
		lane := *x
		for k := range lane {
			if parts := lane[k].parts(); parts != nil {
				lane[k] = parts[i]
			}
		}
		lanes[i] = do(&lane)
	}
	return compound(lanes)
}

// apply computes one lane of v.
func (m *Machine) apply(v *ir.Value, o *arith.Operation, x *[3]Value) Value {
	origin := cmp.Or(x[0].poison, x[1].poison, x[2].poison)
	open := x[0].hasUndef() || x[1].hasUndef() || x[2].hasUndef()
	if (origin != 0 || open) && isDivision(o.Op) {
		m.checkDivision(o, x)
	}
	if origin != 0 {
		return Value{poison: origin}
	}
	second := x[1].number()
	if o.TakesExponent() {
		second = arith.Exponent(v.Arg(1).Type.Lane(), second)
	}
	n, status := o.Apply(x[0].number(), second, x[2].number())
	switch {
	case status == arith.Unknown:
		m.unsupported(v)
	case status == arith.Undefined && isDivision(o.Op) && x[1].number().IsZero():
		m.undefined("%s by zero", o.Op)
	case status == arith.Undefined && !open:
		m.undefined("%s overflows", o.Op)
	case open && m.Mode == AllChoices && mayBePoison(o, x):
		return Value{poison: m.here()}
	case status == arith.Poison && !open || o.Flags&ir.FlagInBounds != 0 && !open && !m.inBounds(x[0], n.Word):
		if v.Op != o.Op || m.staysBroken(v) {
			return Value{poison: m.here()}
		}
		o.Flags = v.Flags
		return m.apply(v, o, x)
	}
	result := scalar(n, arith.Number{})
	if open {
		result = scalar(n, undefBitsOf(o, x))
	}
	return m.annotate(o, x, result)
}

func isDivision(op ir.Op) bool {
	return ir.OpUDiv <= op && op <= ir.OpSRem || ir.OpSDivFix <= op && op <= ir.OpUDivFixSat
}

// checkDivision stops unless a division is defined whatever its poison and undef operands are.
func (m *Machine) checkDivision(o *arith.Operation, x *[3]Value) {
	if x[1].poison != 0 || m.Mode == AllChoices || bitsOf(o.From, x[1].number()).andNot(x[1].undefBits()).IsZero() {
		m.requireDefined(x[1], "the divisor")
	}
	if (o.Op == ir.OpSDiv || o.Op == ir.OpSRem) && bitsOf(o.From, x[1].number()).not().IsZero() && x[0].poison != 0 {
		m.requireDefined(x[0], "a number that is divided by -1")
	} else if m.Mode == AllChoices && o.Op != ir.OpUDiv && o.Op != ir.OpURem {
		m.requireDefined(x[0], "the dividend")
	}
}

// inBounds reports whether p and the address that an offset leads to are both in its object or just past it.
func (m *Machine) inBounds(p Value, address uint64) bool {
	o := m.objectAt(min(p.bits, address))
	if p.from != nil {
		o = p.from.object
	}
	if o == nil && p.bits != 0 && m.Mode == Diagnose { // it may be a label, or memory that the host knows of
		return true
	}
	return address == p.bits ||
		o != nil && (o.spans(p.bits) && o.spans(address) || o.global != nil && o.global.IsDeclaration())
}

// annotate gives a result its provenance, and makes undef what another execution could give differently.
func (m *Machine) annotate(o *arith.Operation, x *[3]Value, result Value) Value {
	switch o.Op {
	case ir.OpPtrToInt, ir.OpIntToPtr:
		if x[0].from != nil {
			x[0].from.object.exposed = true
		}
		if o.Flags&ir.FlagCopy != 0 {
			result.from = x[0].from
		} else if m.Mode == AllChoices && x[0].from.hidesAddress() {
			result.undef = ir.Ptr.Mask()
		}
	case ir.OpPtrAdd, ir.OpPtrMask:
		result.from = x[0].from
	case ir.OpICmp:
		if m.Mode == AllChoices && o.From == ir.Ptr && dependsOnLayout(o.Pred, x[0], x[1]) {
			result.undef = 1
		}
	}
	if m.Mode == AllChoices && o.ChoosesNaN() {
		return openFloat(o, x, result)
	}
	return result
}

// dependsOnLayout reports whether comparing two pointers could give another result if local objects lay elsewhere.
func dependsOnLayout(p ir.Pred, x, y Value) bool {
	isLocal := func(v Value) bool { return v.from != nil && v.from.object.isLocal() }
	isInside := func(v Value) bool {
		if v.from == nil {
			return v.bits == 0
		}
		o := v.from.object
		return !o.released && !o.dormant && uint32(v.bits)-o.address < max(o.size, 1)
	}
	switch {
	case x.from != y.from && (x.from.hidesAddress() && y.from != nil || y.from.hidesAddress() && x.from != nil):
		return true
	case !isLocal(x) && !isLocal(y):
		return false
	case x.from != nil && y.from != nil && x.from.object == y.from.object:
		return !p.IsEquality() && (!x.from.object.spans(x.bits) || !x.from.object.spans(y.bits))
	}
	return !p.IsEquality() || !isInside(x) || !isInside(y)
}

// screen applies the fast-math flags of a phi or select.
func (m *Machine) screen(v *ir.Value, x Value) Value {
	if v.Flags&(ir.FlagNoNaN|ir.FlagNoInf) == 0 {
		return x
	}
	o := arith.Operation{Flags: v.Flags}
	return m.eachLane(v.Type, &[3]Value{x}, func(x *[3]Value) Value {
		if x[0].hasUndef() && m.Mode == AllChoices || !x[0].hasUndef() && o.Excludes(v.Type.Lane(), x[0].number()) {
			x[0].poison = cmp.Or(x[0].poison, m.here())
		}
		return x[0]
	})
}

func (m *Machine) choose(cond, x, y Value, t *ir.Type) Value {
	switch {
	case cond.poison != 0:
		return m.poison(t, cond.poison)
	case cond.more == nil && cond.undef == 0 && cond.bits == 1:
		return x
	case cond.more == nil && cond.undef == 0:
		return y
	case slotType(t).IsScalar():
		return m.either(slotType(t), x, y)
	}
	parts := m.newParts(t)
	for i := range parts {
		own := cond
		if cond.more != nil {
			own = cond.parts()[i]
		}
		parts[i] = m.choose(own, x.parts()[i], y.parts()[i], t.Part(int64(i)))
	}
	return compound(parts)
}

func (m *Machine) freeze(x Value, t *ir.Type) Value {
	switch t = slotType(t); {
	case !t.IsScalar():
		parts := m.newParts(t)
		for i, part := range x.parts() {
			parts[i] = m.freeze(part, t.Part(int64(i)))
		}
		return compound(parts)
	case x.poison != 0:
		x = m.undef(t)
	}
	if m.Mode != AllChoices && x.hasUndef() {
		return scalar(x.number(), arith.Number{})
	}
	return x
}

// bitcast is a store and a load.
func (m *Machine) bitcast(x Value, from, to *ir.Type) Value {
	if from.IsScalar() && to.IsScalar() {
		return x
	}
	c := newContents(from.StoreSize())
	m.encode(&c, 0, from, x)
	return m.decode(&c, 0, to)
}

func withPart(whole Value, i uint64, part Value) Value {
	parts := slices.Clone(whole.parts())
	parts[i] = part
	return compound(parts)
}

func (m *Machine) moveLanes(v *ir.Value, x *[3]Value) Value {
	if v.Op == ir.OpShuffle {
		both, lanes := slices.Concat([]Value{{poison: m.here()}}, x[0].parts(), x[1].parts()), m.newParts(v.Type)
		for i, from := range v.Aux.([]int32) {
			lanes[i] = both[from+1]
		}
		return compound(lanes)
	}
	switch i := x[v.NumArgs()-1]; {
	case i.firstUndefined() != nil || i.more != nil || i.bits >= uint64(len(x[0].parts())):
		return m.poison(v.Type, cmp.Or(i.poison, m.here()))
	case v.Op == ir.OpExtractElement:
		return x[0].parts()[i.bits]
	default:
		return withPart(x[0], i.bits, x[1])
	}
}

// ask answers llvm.is.constant and llvm.objectsize as a compiler that knows nothing does.
func (m *Machine) ask(v *ir.Value) Value {
	switch {
	case m.Mode == AllChoices:
		return m.undef(v.Type)
	case v.Op == ir.OpObjectSize && v.Imm&ir.ObjectSizeMin == 0:
		return scalar(allOnes(v.Type), arith.Number{})
	}
	return Word(0)
}

var reducedBy = [...]ir.Op{
	ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax,
	ir.OpFAdd, ir.OpFMul, ir.OpMinNum, ir.OpMaxNum, ir.OpMinimum, ir.OpMaximum,
}

func (m *Machine) reduce(v *ir.Value, x *[3]Value) Value {
	o, lanes := arith.On(reducedBy[v.Op-ir.OpReduceAdd], v.Type), x[0].parts()
	if o.Flags = v.Flags; v.NumArgs() == 2 {
		lanes = slices.Concat(x[:1], x[1].parts())
	}
	total := lanes[0]
	for _, lane := range lanes[1:] {
		total = m.apply(v, &o, &[3]Value{total, lane})
	}
	return total
}

// computePair computes an intrinsic that has two results.
func (m *Machine) computePair(v *ir.Value, x *[3]Value) Value {
	o, parts := arith.OperationOf(v), make([]Value, 2)
	for i := range parts {
		t := v.Type.Fields[i].Lane()
		parts[i] = m.eachLane(v.Arg(0).Type, x, func(x *[3]Value) Value {
			both, status := o.ApplyPair(x[0].number(), x[1].number())
			switch origin := cmp.Or(x[0].poison, x[1].poison); {
			case status == arith.Unknown:
				m.unsupported(v)
			case origin != 0:
				return Value{poison: origin}
			case x[0].hasUndef() || x[1].hasUndef():
				return m.undef(t)
			}
			return scalar(both[i], arith.Number{})
		})
	}
	return compound(parts)
}
