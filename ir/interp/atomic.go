package interp

import "github.com/irwasm/irwasm/ir"

// update runs an atomicrmw or a cmpxchg. The machine has one thread, so nothing comes between the load and the store.
func (m *Machine) update(v *ir.Value) Value {
	p, t, x := m.operand(v, 0), v.Arg(1).Type, m.operand(v, 1)
	old := m.load(p, t, v.Align, nil)
	if v.Op == ir.OpAtomicRMW {
		m.store(p, t, m.evaluate(t, old, x, func(b *ir.Builder, old, x *ir.Value) *ir.Value {
			return b.Updated(ir.Update(v.Imm), old, x)
		}), v.Align, nil)
		return old
	}
	equal := m.evaluate(t, old, x, func(b *ir.Builder, old, x *ir.Value) *ir.Value { return b.ICmp(ir.EQ, old, x) })
	if m.defined(equal, "the comparison of a cmpxchg") != 0 {
		m.store(p, t, m.operand(v, 2), v.Align, nil)
	}
	if v.Type == t {
		return old
	}
	return compound([]Value{old, equal})
}

// evaluate returns the result of the pure instructions that formula makes of two values of type t.
func (m *Machine) evaluate(t *ir.Type, x, y Value, formula func(b *ir.Builder, x, y *ir.Value) *ir.Value) Value {
	f := ir.NewModule(m.module.Sources).NewFunction("", ir.Func(t, nil, false))
	b := ir.AtEnd(f.NewBlock())
	first, second := f.NewParam(t), f.NewParam(t)
	result := formula(&b, first, second)

	values, outer := make([]Value, f.NumValues()), m.frame.values
	values[first.ID], values[second.ID], m.frame.values = x, y, values
	defer func() { m.frame.values = outer }()
	for v := range b.Block().Values() {
		values[v.ID] = m.compute(v)
	}
	return values[result.ID]
}
