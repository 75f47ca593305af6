package legalize

import (
	"encoding/binary"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A bundle is the parts, one level down, of a value whose type is not native.
// During the pass such a value is either a constant or a stand-in for a
// bundle: a parameter that is not among the function's, whose Imm indexes
// lowering.bundles. No use of a stand-in survives the pass.
type bundle struct {
	parts    []*ir.Value
	laneBits int  // if the parts are the pieces of a packed vector
	shared   bool // another bundle or an unfinished phi refers to it, which its uses do not show
}

func (l *lowering) bundleOf(v *ir.Value) *bundle {
	if v.Op == ir.OpParam && l.classOf(v.Type) != native {
		return &l.bundles[v.Imm]
	}
	return nil
}

// join returns the value of type t that has the given parts. It keeps the slice.
func (l *lowering) join(t *ir.Type, parts ...*ir.Value) *ir.Value {
	if l.isPacked(t) {
		return l.unpack(t, l.packLanes(parts, laneBits(t)))
	}
	return l.standIn(t, bundle{parts: parts})
}

func (l *lowering) standIn(t *ir.Type, b bundle) *ir.Value {
	v := l.f.NewParam(t)
	v.Imm = uint64(len(l.bundles))
	l.bundles, l.split = append(l.bundles, b), true
	return v
}

// build returns the value of type t whose parts come from part, in order.
func (l *lowering) build(t *ir.Type, part func(i int, t *ir.Type) *ir.Value) *ir.Value {
	parts := make([]*ir.Value, numParts(t))
	for i := range parts {
		parts[i] = part(i, partType(t, i))
	}
	return l.join(t, parts...)
}

func numParts(t *ir.Type) int {
	switch {
	case t.IsInt():
		return limbCount(t.Bits)
	case t.IsFloat():
		return 1
	}
	return int(t.NumParts())
}

func partType(t *ir.Type, i int) *ir.Type {
	switch {
	case t.IsInt():
		return ir.I64
	case t.IsFloat():
		return ir.Int(t.Bits)
	}
	return t.Part(int64(i))
}

// parts returns the parts of v, which the caller must not change.
func (l *lowering) parts(v *ir.Value) []*ir.Value {
	if b := l.bundleOf(v); b != nil && b.laneBits == 0 {
		return b.parts
	}
	if v.Type.IsScalar() {
		return l.scalarConstantParts(l.defined(v))
	}
	parts := make([]*ir.Value, numParts(v.Type))
	for i := range parts {
		parts[i] = l.part(v, i)
	}
	return parts
}

// part returns one field, element or lane.
func (l *lowering) part(v *ir.Value, i int) *ir.Value {
	if b := l.bundleOf(v); b != nil && b.laneBits == 0 {
		return b.parts[i]
	}
	if v.IsConstant() {
		return l.f.ConstPart(v, int64(i))
	}
	return l.packedLane(v, i)
}

func (l *lowering) scalarConstantParts(c *ir.Value) []*ir.Value {
	if c.Type.IsFloat() {
		return []*ir.Value{l.f.BigConst(ir.Int(c.Type.Bits), c.Big())}
	}
	limbs := make([]*ir.Value, limbCount(c.Type.Bits))
	bytes := c.Big().FillBytes(make([]byte, limbBytes*len(limbs)))
	for i := range limbs {
		limbs[i] = l.f.Const(ir.I64, binary.BigEndian.Uint64(bytes[len(bytes)-limbBytes*(i+1):]))
	}
	return limbs
}

// withPart returns operand 0 of v with part i replaced by operand 1. The last
// use of a bundle takes over its list, so that a chain of insertions is linear.
func (l *lowering) withPart(v *ir.Value, i int) *ir.Value {
	whole := v.Arg(0)
	parts := l.parts(whole)
	if b := l.bundleOf(whole); b != nil && (b.shared || !whole.HasOneUse()) {
		parts = slices.Clone(parts)
	}
	parts[i] = l.markShared(v.Arg(1))
	return l.join(v.Type, parts...)
}

func (l *lowering) markShared(part *ir.Value) *ir.Value {
	if b := l.bundleOf(part); b != nil {
		b.shared = true
	}
	return part
}

// appendLeaves appends the native values that x consists of.
func (l *lowering) appendLeaves(list []*ir.Value, x *ir.Value) []*ir.Value {
	if l.classOf(x.Type) == native {
		return append(list, x)
	}
	for _, part := range l.parts(x) {
		list = l.appendLeaves(list, part)
	}
	return list
}

// addPartwiseRules adds the operations that do not care what the parts mean.
func addPartwiseRules(t *ruleTable) {
	t.set((*lowering).selectParts, ir.OpSelect)
	t.set((*lowering).freezeParts, ir.OpFreeze)
	t.set((*lowering).barrierOnLeaves, ir.OpBarrier)
	t.set((*lowering).bitcast, ir.OpBitcast)
	t.set((*lowering).notConstant, ir.OpIsConstant)
}

func (l *lowering) selectParts(v *ir.Value) *ir.Value {
	cond := v.Arg(0)
	if cond.Type.IsVector() {
		return l.lanewise(v)
	}
	x, y := l.parts(v.Arg(1)), l.parts(v.Arg(2))
	return l.build(v.Type, func(i int, _ *ir.Type) *ir.Value { return l.choose(cond, x[i], y[i]) })
}

func (l *lowering) freezeParts(v *ir.Value) *ir.Value {
	frozen := slices.Clone(l.parts(v.Arg(0)))
	for i, part := range frozen {
		frozen[i] = l.freeze(part)
	}
	if v.Type.IsInt() {
		return l.fromLimbs(v.Type, frozen)
	}
	return l.join(v.Type, frozen...)
}

func (l *lowering) barrierOnLeaves(v *ir.Value) *ir.Value {
	var leaves []*ir.Value
	for _, x := range v.Args() {
		leaves = l.appendLeaves(leaves, x)
	}
	return l.b.Clone(v, leaves...)
}
