package opt

import (
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// maxFoldedLanes keeps a chain of insertions into a constant from being quadratic. It is four v128s of bytes.
const maxFoldedLanes = 64

// simplifyVector applies the rules for a pure instruction whose result is a vector.
func (s *simplifier) simplifyVector(v *ir.Value) *ir.Value {
	x := v.Arg(0)
	switch {
	case v.Type.Len > maxFoldedLanes:
		return nil
	case v.Op == ir.OpShuffle:
		return s.simplifyShuffle(v)
	case v.Op == ir.OpInsertElement:
		return s.insertConstantLane(v)
	case v.Op == ir.OpBitcast:
		if bytes, exact := x.VectorBytes(); exact && x.Op == ir.OpConstParts && v.Type.HasByteLanes() {
			return s.f.VectorConst(v.Type, bytes)
		}
		return nil
	case v.Op == ir.OpSelect && isSplatOf(x, 0):
		return v.Arg(2)
	case v.Op == ir.OpSelect && isSplatOf(x, 1):
		return v.Arg(1)
	case v.Op == ir.OpSelect || v.Op == ir.OpFreeze || v.Op == ir.OpWasm || v.Op == ir.OpExtractValue:
		return nil
	}
	if neutral, has := neutralOf(v.Op); has && isSplatOf(v.Arg(1), neutral) {
		return x
	}
	return s.foldLanes(v)
}

// isSplatOf reports whether x is a constant vector with n in every lane.
func isSplatOf(x *ir.Value, n int64) bool {
	if x.Op != ir.OpConstParts {
		return n == 0 && x.IsZero() && x.Type.IsVector()
	}
	for _, lane := range x.Args() {
		if !lane.IsInt(n) {
			return false
		}
	}
	return true
}

// foldLanes folds an operation that treats each lane alike, if it can fold them all.
func (s *simplifier) foldLanes(v *ir.Value) *ir.Value {
	for _, x := range v.Args() {
		if !x.IsConstant() || !x.Type.IsVector() {
			return nil
		}
	}
	scalar := arith.OperationOf(v)
	lanes, args := make([]*ir.Value, v.Type.Len), make([]*ir.Value, v.NumArgs())
	for i := range lanes {
		for j, x := range v.Args() {
			args[j] = s.f.ConstPart(x, int64(i))
		}
		if lanes[i] = scalar.Fold(s.f, args...); lanes[i] == nil {
			return nil
		}
	}
	return s.f.ConstParts(v.Type, lanes)
}

func (s *simplifier) insertConstantLane(v *ir.Value) *ir.Value {
	whole, x, at := v.Arg(0), v.Arg(1), v.Arg(2)
	if !whole.IsConstant() || !x.IsConstant() || !at.IsWordConst() || at.Imm >= uint64(v.Type.Len) {
		return nil
	}
	lanes := make([]*ir.Value, v.Type.Len)
	for i := range lanes {
		lanes[i] = s.f.ConstPart(whole, int64(i))
	}
	lanes[at.Imm] = x
	return s.f.ConstParts(v.Type, lanes)
}

// shuffledLane returns the operand and the lane of it that lane i of a shuffle is. For poison the operand is nil.
func shuffledLane(v *ir.Value, i int) (*ir.Value, int64) {
	from, n := int64(v.Aux.([]int32)[i]), v.Arg(0).Type.Len
	if from < 0 {
		return nil, 0
	}
	return v.Arg(int(from / n)), from % n
}

// simplifyShuffle finds a constant, or a vector that one shuffle leaves in place or two put back.
func (s *simplifier) simplifyShuffle(v *ir.Value) *ir.Value {
	if x := unshuffled(v, false); x != nil {
		return x
	}
	if x := unshuffled(v, true); x != nil {
		return x
	}
	if !v.Arg(0).IsConstant() || !v.Arg(1).IsConstant() {
		return nil
	}
	lanes := slices.Repeat([]*ir.Value{s.f.Poison(v.Type.Elem)}, int(v.Type.Len))
	for i := range lanes {
		if x, lane := shuffledLane(v, i); x != nil {
			lanes[i] = s.f.ConstPart(x, lane)
		}
	}
	return s.f.ConstParts(v.Type, lanes)
}

func unshuffled(v *ir.Value, twice bool) (whole *ir.Value) {
	for i := range v.Type.Len {
		x, lane := shuffledLane(v, int(i))
		if twice && x != nil && x.Op == ir.OpShuffle {
			x, lane = shuffledLane(x, int(lane))
		}
		if x == nil {
			continue
		}
		if x.Type != v.Type || lane != i || whole != nil && x != whole {
			return nil
		}
		whole = x
	}
	return whole
}

func simplifyExtractLane(s *simplifier, v *ir.Value) *ir.Value {
	x, lane := v.Arg(0), v.Arg(1)
	if !lane.IsWordConst() || lane.Imm >= uint64(x.Type.Len) {
		return nil
	}
	for n := 0; x.Op == ir.OpInsertElement && x.Arg(2).IsWordConst() && n < longestInsertChain; n++ {
		if x.Arg(2).Imm == lane.Imm {
			return x.Arg(1)
		}
		x = x.Arg(0)
	}
	if x.IsConstant() {
		return s.f.ConstPart(x, int64(lane.Imm))
	}
	if x.Op == ir.OpShuffle {
		if source, i := shuffledLane(x, int(lane.Imm)); source != nil {
			return s.b.Emit(v.Op, v.Type, source, s.f.Int(ir.I32, i))
		}
	}
	return nil
}
