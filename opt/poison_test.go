package opt_test

// A promise is a poison flag on an instruction. Engines compute the same bits
// whether or not it holds, so these edits make a broken one observable.

import "github.com/irwasm/irwasm/ir"

const probeName = "promise"

var promiseFlags = [...]ir.Flags{
	ir.FlagNSW, ir.FlagNUW, ir.FlagExact, ir.FlagDisjoint, ir.FlagNonNeg, ir.FlagSameSign, ir.FlagEdgePoison,
}

// eachPromise numbers the promises that isBroken can test, in a fixed order.
func eachPromise(m *ir.Module, visit func(number int, v *ir.Value, flag ir.Flags)) {
	var values []*ir.Value
	for _, f := range m.Definitions() {
		for _, b := range f.Blocks {
			for v := range b.Values() {
				if v.Type.IsWord() && v.Op.IsPure() {
					values = append(values, v)
				}
			}
		}
	}
	for i, v := range values {
		for k, flag := range promiseFlags {
			if v.Has(flag) && (v.Op != ir.OpPtrAdd || flag == ir.FlagNUW) {
				visit(i*len(promiseFlags)+k, v, flag)
			}
		}
	}
}

var overflowOps = map[ir.Flags]map[ir.Op]ir.Op{
	ir.FlagNSW: {ir.OpAdd: ir.OpSAddOverflow, ir.OpSub: ir.OpSSubOverflow, ir.OpMul: ir.OpSMulOverflow},
	ir.FlagNUW: {ir.OpAdd: ir.OpUAddOverflow, ir.OpSub: ir.OpUSubOverflow, ir.OpMul: ir.OpUMulOverflow},
}

// isBroken inserts a test of one promise of v.
func isBroken(m *ir.Module, b *ir.Builder, v *ir.Value, flag ir.Flags) *ir.Value {
	x, y := v.Arg(0), v.Arg(v.NumArgs()-1)
	zero, extend, undoShift := b.Func.Zero(x.Type), ir.OpZExt, ir.OpLShr
	if flag == ir.FlagNSW {
		extend, undoShift = ir.OpSExt, ir.OpAShr
	}
	if op, ok := overflowOps[flag][v.Op]; ok {
		return b.Extract(b.Emit(op, m.Layout.Struct([]*ir.Type{v.Type, ir.I1}, false), x, y), 1)
	}
	switch v.Op {
	case ir.OpShl:
		return b.ICmp(ir.NE, b.Binary(undoShift, v, y), x)
	case ir.OpLShr, ir.OpAShr:
		return b.ICmp(ir.NE, b.Binary(ir.OpShl, v, y), x)
	case ir.OpUDiv, ir.OpSDiv:
		return b.ICmp(ir.NE, b.Binary(ir.OpMul, v, y), x)
	case ir.OpOr:
		return b.ICmp(ir.NE, b.Binary(ir.OpAnd, x, y), zero)
	case ir.OpTrunc:
		return b.ICmp(ir.NE, b.Cast(extend, v, x.Type), x)
	case ir.OpZExt:
		return b.ICmp(ir.SLT, x, zero)
	case ir.OpICmp:
		return b.Binary(ir.OpXor, b.ICmp(ir.SLT, x, zero), b.ICmp(ir.SLT, y, zero))
	case ir.OpPtrAdd:
		return b.ICmp(ir.ULT, v, x)
	case ir.OpAbs:
		return b.ICmp(ir.SLT, v, zero)
	}
	return b.ICmp(ir.EQ, x, zero) // a count of leading or trailing zeros
}

// probePromises makes the module report each broken promise to its machine.
func probePromises(m *ir.Module) error {
	report := m.NewFunction(probeName, ir.Func(ir.Void, []*ir.Type{ir.I32, ir.I1}, false))
	eachPromise(m, func(number int, v *ir.Value, flag ir.Flags) {
		b := ir.After(v)
		b.CallFunc(report, b.Func.Int(ir.I32, int64(number)), isBroken(m, &b, v, flag))
		v.Flags &^= flag
	})
	return nil
}

func withoutPromises(broken map[int]bool) edit {
	return func(m *ir.Module) error {
		eachPromise(m, func(number int, v *ir.Value, flag ir.Flags) {
			if broken[number] {
				v.Flags &^= flag
			}
		})
		return nil
	}
}

// punishPromises gives an instruction a wrong result whenever it is poison, which may be any value.
func punishPromises(m *ir.Module) error {
	eachPromise(m, func(_ int, v *ir.Value, flag ir.Flags) {
		var uses []*ir.Use
		for u := range v.Uses() {
			uses = append(uses, u)
		}
		b, wrong := ir.After(v), v.Block.Func.Zero(v.Type)
		if v.Type.IsInt() {
			wrong = b.Not(v)
		}
		result := b.Select(isBroken(m, &b, v, flag), wrong, v)
		for _, u := range uses {
			u.Set(result)
		}
		v.Flags &^= flag
	})
	return nil
}
