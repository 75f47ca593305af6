package legalize

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// A class says how a type is taken apart. An instruction has the greatest
// class among its result and operands, so the outermost structure goes first.
type class uint8

const (
	native    class = iota // stays whole
	wide                   // an integer of more than 64 bits: i64 limbs, the lowest first
	soft                   // half, bfloat or fp128: one integer that holds the bits
	packed                 // a vector with simd128: v128 pieces
	vector                 // any other vector: lanes
	aggregate              // fields or elements
	numClasses
)

// A rule writes the replacement of v and returns its result, or nil if it has
// none. A rule that returns v itself keeps the instruction.
type rule func(l *lowering, v *ir.Value) *ir.Value

type ruleTable [ir.NumOps]rule

func (t *ruleTable) set(r rule, ops ...ir.Op) {
	for _, op := range ops {
		t[op] = r
	}
}

func (t *ruleTable) setRange(r rule, first, last ir.Op) {
	for op := first; op <= last; op++ {
		t[op] = r
	}
}

// newRules builds the tables. An expansion in terms of other operations holds
// at every scalar type, unless the type's class has a rule of its own.
func newRules() (rules [numClasses]ruleTable) {
	addIntegerExpansions(&rules[native])
	addBitExpansions(&rules[native])
	addFloatExpansions(&rules[native])
	addLibraryRules(&rules[native])
	rules[wide], rules[soft] = rules[native], rules[native]
	addWideRules(&rules[wide])
	addSoftFloatRules(&rules[soft])
	addVectorRules(&rules[vector])
	addAggregateRules(&rules[aggregate])
	for c := wide; c < numClasses; c++ {
		addPartwiseRules(&rules[c])
	}
	for c := range rules {
		addMemoryRules(&rules[c])
	}
	rules[packed] = rules[vector]
	addPackedRules(&rules[packed])
	return rules
}

func (lz *Legalizer) classOf(t *ir.Type) class {
	switch t.Kind {
	case ir.KindInt:
		if t.Bits > limbBits {
			return wide
		}
	case ir.KindFloat:
		if t != ir.F32 && t != ir.F64 {
			return soft
		}
	case ir.KindVector:
		if !lz.isPacked(t) {
			return vector
		}
		if t.TotalBits() != pieceBits || isMask(t) {
			return packed
		}
	case ir.KindArray, ir.KindStruct:
		return aggregate
	}
	return native
}

// classGiven returns the class that t gives to an instruction whose result or operand it is.
func (lz *Legalizer) classGiven(t *ir.Type) class {
	if lz.isPacked(t) {
		return packed
	}
	return lz.classOf(t)
}

// ruleFor returns the rule that rewrites v, or nil if v is legal.
func (lz *Legalizer) ruleFor(v *ir.Value) rule {
	result := v.Type
	if result.IsAggregate() && v.Op.IsIntrinsic() {
		result = result.Part(0) // a pair of results, as from frexp
	}
	c := lz.classGiven(result)
	for i := range v.NumArgs() {
		if t := v.Arg(i).Type; !t.IsWord() { // nearly all are, and this loop is most of a scan
			c = max(c, lz.classGiven(t))
		}
	}
	r := lz.rules[c][v.Op]
	switch {
	case c == native && (r == nil || lz.hasInstruction(v)), c == aggregate && isLegalStructUse(v),
		c == packed && lz.isLegalVectorUse(v):
		return nil
	case r == nil:
		return (*lowering).unsupported
	}
	return r
}

// hasInstruction reports whether wasm has v, whose types are native, although
// its operation needs a rule in other cases.
func (lz *Legalizer) hasInstruction(v *ir.Value) bool {
	switch v.Op {
	case ir.OpLoad:
		return isAccessible(v.Type)
	case ir.OpStore:
		return isAccessible(v.Arg(1).Type)
	case ir.OpCtlz, ir.OpCttz, ir.OpCtpop:
		return isRegister(v.Type)
	case ir.OpFshl, ir.OpFshr:
		return isRegister(v.Type) && v.Arg(0) == v.Arg(1)
	case ir.OpFPToSISat, ir.OpFPToUISat:
		return isRegister(v.Type) && lz.module.Features.Has(feature.NontrappingFPToInt)
	}
	return false
}

func isRegister(t *ir.Type) bool { return t == ir.I32 || t == ir.I64 }

// registerFor returns the narrowest type of whole registers that has at least the given width.
func registerFor(bits int) *ir.Type {
	if bits <= 32 {
		return ir.I32
	}
	return ir.Int(limbCount(bits) * limbBits)
}
