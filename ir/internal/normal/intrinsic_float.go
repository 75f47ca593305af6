package normal

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// Wasm always rounds to nearest and has no exception flags, so a constrained operation is the plain one.

// addConstrainedIntrinsics comes last, as it gives second names to what is in the table.
func addConstrainedIntrinsics(add intrinsicAdder, table map[string]*Intrinsic) {
	const prefix = "experimental.constrained."
	for name := range strings.FieldsSeq(`fma fmuladd sqrt pow powi ldexp sin cos tan asin acos atan atan2 sinh cosh tanh
		exp exp2 log log10 log2 rint nearbyint lrint llrint maxnum minnum maximum minimum
		ceil floor round roundeven lround llround trunc`) {
		table[prefix+name] = table[name]
	}
	for op := ir.OpFAdd; op <= ir.OpFRem; op++ {
		add(op, 2, func(b *Builder, c *Call) *ir.Value { return b.Binary(op, c.Args[0], c.Args[1]) },
			prefix+op.String())
	}
	for op := ir.OpFPTrunc; op <= ir.OpSIToFP; op++ {
		add(op, 1, func(b *Builder, c *Call) *ir.Value { return b.Convert(op, c.Args[0], c.Result) },
			prefix+op.String())
	}
	add(0, 2, (*Builder).constrainedCompare, prefix+"fcmp "+prefix+"fcmps")
	add(0, 1, (*Builder).truncateRounding, "fptrunc.round")
}

func (b *Builder) constrainedCompare(c *Call) *ir.Value {
	name := c.Option()
	for p := range 2 * ir.PredUnordered {
		if p.Name(ir.OpFCmp) == name && c.Args[0].Type.Lane().IsFloat() {
			return b.FCmp(p, c.Args[0], c.Args[1])
		}
	}
	b.wrongCall(c)
	return nil
}

// truncateRounding rounds to nearest, and steps to the neighbouring number if that was the wrong way.
func (b *Builder) truncateRounding(c *Call) *ir.Value {
	x, mode := c.Args[0], c.Option()
	nearest := b.Convert(ir.OpFPTrunc, x, c.Result)
	if mode == "round.tonearest" {
		return nearest
	}
	bits := b.Cast(ir.OpBitcast, nearest, b.withLane(c.Result, ir.Int(c.Result.Lane().Bits)))
	back := b.Cast(ir.OpFPExt, nearest, x.Type)
	tooFar := b.FCmp(ir.UGT, b.Emit(ir.OpFAbs, x.Type, back), b.Emit(ir.OpFAbs, x.Type, x))
	var wrong *ir.Value
	switch mode {
	case "round.towardzero":
		wrong = tooFar
	case "round.upward":
		wrong = b.FCmp(ir.ULT, back, x)
	case "round.downward":
		wrong = b.FCmp(ir.UGT, back, x)
	default:
		b.Fail("unsupported rounding mode %q in @%s", mode, c.Name)
	}
	step := b.Select(tooFar, b.Func.Int(bits.Type, -1), b.Func.Int(bits.Type, 1))
	return b.Cast(ir.OpBitcast, b.Select(wrong, b.Binary(ir.OpAdd, bits, step), bits), c.Result)
}
