package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// simplifyOverflow takes apart an operation that reports overflow, where the report is
// not read, is known, or is one comparison. The other rules can then see both halves.
func simplifyOverflow(s *simplifier, v *ir.Value) *ir.Value {
	x, y := v.Arg(0), v.Arg(1)
	t := x.Type
	if !t.IsWord() {
		return nil
	}
	op, exact := plainOperation(v.Op)
	safe := s.facts.cannotWrap(op, exact, x, y)
	oneTest := exact == ir.FlagNUW && (op != ir.OpMul || y.IsWordConst() && y.Imm != 0)
	if !safe && !oneTest && readsReport(v) {
		return nil
	}
	result, report := s.b.Binary(op, x, y), s.f.Bool(false)
	switch {
	case safe:
		result.Flags = exact
	case !oneTest:
	case op == ir.OpAdd:
		report = s.b.ICmp(ir.ULT, result, x)
	case op == ir.OpSub:
		report = s.b.ICmp(ir.ULT, x, y)
	default:
		report = s.compare(ir.UGT, x, t.Mask()/y.Imm)
	}
	return s.b.Insert(s.b.Insert(s.f.Poison(v.Type), result, 0), report, 1)
}

// plainOperation returns what an operation that reports overflow computes, and the flag that says there is none.
func plainOperation(checked ir.Op) (ir.Op, ir.Flags) {
	switch checked {
	case ir.OpSAddOverflow:
		return ir.OpAdd, ir.FlagNSW
	case ir.OpUAddOverflow:
		return ir.OpAdd, ir.FlagNUW
	case ir.OpSSubOverflow:
		return ir.OpSub, ir.FlagNSW
	case ir.OpUSubOverflow:
		return ir.OpSub, ir.FlagNUW
	case ir.OpSMulOverflow:
		return ir.OpMul, ir.FlagNSW
	}
	return ir.OpMul, ir.FlagNUW
}

func readsReport(pair *ir.Value) bool {
	for u := range pair.Uses() {
		if v := u.User(); v.Op != ir.OpExtractValue || v.Imm != 0 && v.IsUsed() {
			return true
		}
	}
	return false
}

// cannotWrap reports whether a sum, difference or product of two words could carry the flag nuw or nsw.
func (k *facts) cannotWrap(op ir.Op, flag ir.Flags, x, y *ir.Value) bool {
	t, a, b := x.Type, k.bounds(x), k.bounds(y)
	if flag == ir.FlagNUW {
		switch op {
		case ir.OpAdd:
			return a.umax <= t.Mask()-b.umax
		case ir.OpSub:
			return a.umin >= b.umax
		}
		high, low := bits.Mul64(a.umax, b.umax)
		return high == 0 && low <= t.Mask()
	}
	if t.Bits > 32 { // the corners below must fit in 64 bits
		return false
	}
	for _, p := range [...]int64{a.smin, a.smax} {
		for _, q := range [...]int64{b.smin, b.smax} {
			corner := p * q
			switch op {
			case ir.OpAdd:
				corner = p + q
			case ir.OpSub:
				corner = p - q
			}
			if t.Signed(uint64(corner)) != corner {
				return false
			}
		}
	}
	return true
}
