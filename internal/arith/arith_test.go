package arith

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/irwasm/irwasm/ir"
)

// wordOperations returns all that the fast path does for operands of type t, with each flag.
func wordOperations(t *ir.Type) (all []Operation) {
	add := func(op ir.Op, to *ir.Type, p ir.Pred, flags ...ir.Flags) {
		for _, flag := range append(flags, 0) {
			all = append(all, Operation{Op: op, Pred: p, Flags: flag, From: t, To: to})
		}
	}
	for _, op := range []ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl} {
		add(op, t, 0, ir.FlagNSW, ir.FlagNUW)
	}
	for _, op := range []ir.Op{ir.OpUDiv, ir.OpSDiv, ir.OpLShr, ir.OpAShr} {
		add(op, t, 0, ir.FlagExact)
	}
	for _, op := range []ir.Op{ir.OpURem, ir.OpSRem, ir.OpAnd, ir.OpXor} {
		add(op, t, 0)
	}
	for _, p := range []ir.Pred{ir.EQ, ir.NE, ir.ULT, ir.UGE, ir.SLE, ir.SGT} {
		add(ir.OpICmp, ir.I1, p, ir.FlagSameSign)
	}
	add(ir.OpOr, t, 0, ir.FlagDisjoint)
	add(ir.OpTrunc, ir.Int(max(t.Bits/2, 1)), 0, ir.FlagNSW, ir.FlagNUW)
	add(ir.OpZExt, ir.I64, 0, ir.FlagNonNeg)
	add(ir.OpSExt, ir.I64, 0)
	return all
}

func TestFastPathAgreesWithExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{1, 2, 4, 32, 33, 63, 64} {
		typ, top := ir.Int(width), uint64(1)<<(width-1)
		samples := []uint64{top, top - 1, top + 1, 1 << (width / 2), ^uint64(0), uint64(width), r.Uint64(), -r.Uint64N(99)}
		for n := range uint64(16) {
			samples = append(samples, n)
		}
		for _, o := range wordOperations(typ) {
			for _, x := range samples {
				for _, y := range samples {
					x, y := Number{Word: x & typ.Mask()}, Number{Word: y & typ.Mask()}
					got, gotStatus := o.Apply(x, y, Number{})
					if want, status := o.onIntegers(x, y, Number{}); got != want || gotStatus != status {
						t.Fatalf("%+v of %d and %d is %d (%d), want %d (%d)",
							o, x.Word, y.Word, got.Word, gotStatus, want.Word, status)
					}
				}
			}
		}
	}
}

func TestEdges(t *testing.T) {
	double := math.Float64bits
	float := func(x float32) uint64 { return uint64(math.Float32bits(x)) }
	with := func(o Operation, flags ir.Flags, imm uint64) Operation {
		o.Flags, o.Imm = flags, imm
		return o
	}
	for _, c := range []struct {
		o             Operation
		x, y, z, want uint64
		status        Status
	}{
		{o: On(ir.OpSRem, ir.I8), x: 0x80, y: 0xff, status: Undefined},
		{o: On(ir.OpShl, ir.I8), x: 1, y: 8, status: Poison},
		{o: with(On(ir.OpAbs, ir.I8), ir.FlagEdgePoison, 0), x: 0x80, want: 0x80, status: Poison},
		{o: with(On(ir.OpCttz, ir.I8), ir.FlagEdgePoison, 0), want: 8, status: Poison},
		{o: with(On(ir.OpPtrAdd, ir.Ptr), ir.FlagNSW, 0), x: 4, y: 0xfffffffc},
		{o: with(On(ir.OpPtrAdd, ir.Ptr), ir.FlagNUW, 0), x: 4, y: 0xfffffffc, status: Poison},
		{o: On(ir.OpSShlSat, ir.I8), x: 0xc0, y: 2, want: 0x80},
		{o: with(On(ir.OpSDivFix, ir.I8), 0, 1), x: 0xfd, y: 4, want: 0xfe},
		{o: On(ir.OpFshr, ir.I8), x: 1, y: 0, z: 9, want: 0x80},
		{o: Operation{Op: ir.OpFPToUI, From: ir.F64, To: ir.I8}, x: double(-0.9)},
		{o: Operation{Op: ir.OpFPToSI, From: ir.F64, To: ir.I8}, x: double(128), want: 127, status: Poison},
		{o: Operation{Op: ir.OpFPToSISat, From: ir.F64, To: ir.I8}, x: double(math.Inf(-1)), want: 0x80},
		{o: Operation{Op: ir.OpUIToFP, From: ir.I64, To: ir.F32}, x: 1<<63 + 1<<39 + 1, want: float(1<<63 + 1<<40)},
		{o: Operation{Op: ir.OpIsFPClass, Imm: 1 << 4, From: ir.F32, To: ir.I1}, x: 1<<31 | 1, want: 1},
		{o: On(ir.OpFMA, ir.F32), x: float(1 + 1.0/4096), y: float(1 + 1.0/4096), z: float(1e-30), want: 0x3f801001},
		{o: On(ir.OpMinimum, ir.F64), y: 1 << 63, want: 1 << 63},
		{o: with(On(ir.OpFDiv, ir.F64), ir.FlagNoInf, 0), x: double(1), want: double(math.Inf(1)), status: Poison},
		{o: On(ir.OpFAdd, ir.F128), status: Unknown},
	} {
		got, status := c.o.Apply(Number{Word: c.x}, Number{Word: c.y}, Number{Word: c.z})
		if got.Big().Cmp(new(big.Int).SetUint64(c.want)) != 0 || status != c.status {
			t.Errorf("%s of %#x, %#x is %#x (%d), want %#x (%d)", c.o.Op, c.x, c.y, got.Word, status, c.want, c.status)
		}
	}
}
