package ir

import "strings"

// A Signature describes the call that LLVM writes for an intrinsic [Op].
// Result and Params have a letter for each type:
//
//	i, f  the main type: an integer or a float, or a vector of them
//	I, F  the same, but always a vector
//	j     any integers, as many as the main type has lanes
//	b     i1s, as many as the main type has lanes
//	e     one lane of the main type
//	o x m the pairs {i, b}, {f, j} and {f, f}
//	n     any scalar integer
//	a     any type
//	r     any reference
//	p l w c t v  ptr, i64, i32, i8, i1 and void
//
// Parameters that are no operands of the Op come last, and are the Imm constants below.
type Signature struct {
	Result byte
	Params string
	// Suffixes lists the types that are part of the name: a digit for a
	// parameter, r for the result and s for its second field.
	Suffixes string
}

// The letters of constant parameters in a [Signature].
const (
	ImmEdgePoison  = 'E' // an i1 that is FlagEdgePoison
	ImmVolatile    = 'V' // an i1 that is FlagVolatile
	ImmNumber      = 'S' // an i32 that is Value.Imm
	ImmMin         = 'M' // an i1 that is ObjectSizeMin
	ImmNullUnknown = 'N' // an i1 that is ObjectSizeNullUnknown
	ImmIgnored     = 'D' // an i1 that changes nothing here
	ImmZero        = 'Z' // an i32 that is zero; the one that may come first

	immLetters = "EVSMNDZ"
)

// IsImmediate reports whether a letter of a [Signature] stands for a constant that is no operand.
func IsImmediate(letter byte) bool { return strings.IndexByte(immLetters, letter) >= 0 }

// Signature returns the signature of an intrinsic.
func (op Op) Signature() Signature { return signatures[op] }

var signatures = func() (table [NumOps]Signature) {
	add := func(result byte, params, suffixes string, ops ...Op) {
		for _, op := range ops {
			table[op] = Signature{result, params, suffixes}
		}
	}
	add('i', "iE", "r", OpAbs, OpCtlz, OpCttz)
	add('i', "i", "r", OpCtpop, OpBswap, OpBitReverse)
	add('i', "iii", "r", OpFshl, OpFshr)
	add('i', "ii", "r", OpSMin, OpSMax, OpUMin, OpUMax, OpSAddSat, OpUAddSat, OpSSubSat, OpUSubSat,
		OpSShlSat, OpUShlSat)
	add('j', "ii", "r0", OpSCmp, OpUCmp)
	add('o', "ii", "0", OpSAddOverflow, OpUAddOverflow, OpSSubOverflow, OpUSubOverflow, OpSMulOverflow, OpUMulOverflow)
	add('i', "iiS", "r", OpSMulFix, OpUMulFix, OpSMulFixSat, OpUMulFixSat, OpSDivFix, OpUDivFix,
		OpSDivFixSat, OpUDivFixSat)
	add('f', "f", "r", OpFAbs, OpSqrt, OpFloor, OpCeil, OpFTrunc, OpRoundEven, OpRound, OpCanonicalize,
		OpSin, OpCos, OpTan, OpAsin, OpAcos, OpAtan, OpSinh, OpCosh, OpTanh, OpExp, OpExp2, OpExp10,
		OpLog, OpLog2, OpLog10)
	add('f', "ff", "r", OpCopySign, OpMinNum, OpMaxNum, OpMinimum, OpMaximum, OpMinimumNum, OpMaximumNum,
		OpAtan2, OpPow)
	add('f', "fff", "r", OpFMA)
	add('j', "f", "r0", OpLRound, OpLRint, OpFPToSISat, OpFPToUISat)
	add('b', "fS", "0", OpIsFPClass)
	add('f', "fn", "r1", OpPowi)
	add('f', "fj", "r1", OpLdexp)
	add('x', "f", "0s", OpFrexp)
	add('m', "f", "0", OpModf)
	add('e', "I", "0", OpReduceAdd, OpReduceMul, OpReduceAnd, OpReduceOr, OpReduceXor,
		OpReduceSMin, OpReduceSMax, OpReduceUMin, OpReduceUMax)
	add('e', "eF", "1", OpReduceFAdd, OpReduceFMul)
	add('e', "F", "0", OpReduceFMin, OpReduceFMax, OpReduceFMinimum, OpReduceFMaximum)
	add('v', "ppwV", "012", OpMemCopy, OpMemMove)
	add('v', "pcwV", "02", OpMemSet)
	add('v', "p", "0", OpLifetimeStart, OpLifetimeEnd, OpStackRestore, OpVAStart)
	add('p', "", "r", OpStackSave)
	add('p', "Z", "r", OpFrameAddress)
	add('v', "pp", "0", OpVACopy)
	add('p', "pw", "r1", OpPtrMask)
	add('n', "pMND", "r0", OpObjectSize)
	add('t', "a", "0", OpIsConstant)
	add('v', "t", "", OpAssume)
	add('v', "", "", OpTrap)
	add('w', "p", "0", OpTypeID)
	add('w', "Z", "r", OpMemorySize)
	add('w', "Zw", "r", OpMemoryGrow)
	add('w', "r", "0", OpRefIsNull)
	add('r', "pw", "r", OpTableGet)
	add('v', "pwr", "2", OpTableSet)
	add('w', "p", "", OpTableSize)
	add('w', "prw", "1", OpTableGrow)
	add('v', "pwrw", "2", OpTableFill)
	add('v', "ppwww", "", OpTableCopy)
	add('w', "pwl", "", OpWait32)
	add('w', "pll", "", OpWait64)
	add('w', "pw", "", OpNotify)
	add('p', "", "", OpTLSBase)
	add('w', "", "r", OpTLSSize, OpTLSAlign)
	return table
}()

// fits reports whether the operands and the result of v have the types of s.
func (s Signature) fits(v *Value) bool {
	operands := strings.Trim(s.Params, immLetters)
	if len(operands) != len(v.args) {
		return false
	}
	var main *Type
	if i := strings.IndexAny(operands, "ifIF"); i >= 0 {
		main = v.Arg(i).Type
	}
	for i := range len(operands) {
		if !fitsLetter(operands[i], v.Arg(i).Type, main) {
			return false
		}
	}
	return fitsLetter(s.Result, v.Type, main)
}

func fitsLetter(letter byte, t, main *Type) bool {
	pair := func(second byte) bool {
		return t.Kind == KindStruct && len(t.Fields) == 2 && t.Fields[0] == main &&
			fitsLetter(second, t.Fields[1], main)
	}
	switch letter {
	case 'i', 'I':
		return t == main && t.Lane().IsInt() && (letter == 'i' || t.IsVector())
	case 'f', 'F':
		return t == main && t.Lane().IsFloat() && (letter == 'f' || t.IsVector())
	case 'j':
		return t.Lane().IsInt() && sameShape(t, main)
	case 'b':
		return t.Lane() == I1 && sameShape(t, main)
	case 'e':
		return t == main.Lane()
	case 'o':
		return pair('b')
	case 'x':
		return pair('j')
	case 'm':
		return pair('f')
	case 'n':
		return t.IsInt()
	case 'r':
		return t.IsRef()
	case 'a':
		return true
	}
	return t == [...]*Type{Ptr, I64, I32, I8, I1, Void}[strings.IndexByte("plwctv", letter)]
}

// sameShape reports whether neither type is a vector, or both are and have one length.
func sameShape(a, b *Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.Len == b.Len)
}

// The intrinsics that have no [Op]. They are declared, called and invoked
// like any function, and are lowered before the optimizer sees them.
const (
	ThrowIntrinsic  = "llvm.wasm.throw"
	CoroutinePrefix = "llvm.coro."
	ProfilePrefix   = "llvm.instrprof."
)

// IsDeclaredIntrinsic reports whether a name is that of an intrinsic without an [Op].
func IsDeclaredIntrinsic(name string) bool {
	return name == ThrowIntrinsic || strings.HasPrefix(name, CoroutinePrefix) || strings.HasPrefix(name, ProfilePrefix)
}

// takesTokens reports whether v is a call that may take or give a token.
func (v *Value) takesTokens() bool {
	if v.Op != OpCall || len(v.args) == 0 || v.Arg(0) == nil {
		return false
	}
	callee := v.Arg(0).Global()
	return callee != nil && strings.HasPrefix(callee.Name, CoroutinePrefix)
}
