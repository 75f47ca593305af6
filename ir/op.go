package ir

// Op says what a [Value] is or does. Operands are listed in order; where none
// are listed they are those of LLVM's instruction or intrinsic of that name.
type Op uint16

// Values that stand in no block.
const (
	OpInvalid Op = iota // a removed value

	// OpConst is a number. Imm holds its low 64 bits, zero-extended, and for a
	// type wider than that Aux is the unsigned *big.Int. Of an aggregate, vector
	// or token type it is all zeros.
	OpConst
	OpConstParts // a constant aggregate or vector with an operand per part
	OpUndef
	OpPoison
	OpGlobal // the address of Aux, a *Global, plus the signed offset Imm
	OpParam  // parameter number Imm

	// Integer arithmetic, on scalars and vectors.

	OpAdd
	OpSub
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor

	// Floating-point arithmetic.

	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFRem
	OpFNeg

	// Casts.

	OpTrunc
	OpZExt
	OpSExt
	OpFPTrunc
	OpFPExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpPtrToInt
	OpIntToPtr
	OpBitcast

	// Other instructions.

	OpICmp           // x, y, with Pred
	OpFCmp           // x, y, with Pred
	OpSelect         // condition, then, else
	OpFreeze         // x
	OpPhi            // an operand per entry of Block.Preds
	OpExtractValue   // aggregate; one level down, at index Imm
	OpInsertValue    // aggregate, part; one level down, at index Imm
	OpExtractElement // vector, index
	OpInsertElement  // vector, lane, index
	OpShuffle        // x, y; Aux is the []int32 mask, with -1 for a poison lane
	OpPtrAdd         // pointer, i32 offset in bytes
	OpAlloca         // Imm bytes, or as many as its one i32 operand says, at Align; remarks may mark its Aux
	// pointer, at Align; Aux is an optional *AccessTag; a nonzero Imm is a bound that the result is below
	OpLoad
	OpStore // pointer, value (the reverse of LLVM), at Align; Aux is an optional *AccessTag
	OpCall  // callee, which may be a FuncRef, arguments; Aux is the *CallSite
	OpVAArg // pointer to the va_list
	// a pure instruction of simd128: Aux is the WasmOp, and Imm is 0 until the back end sets its opcode
	OpWasm
	OpBarrier    // any operands: empty inline asm, which captures them and may touch any memory
	OpLandingPad // an operand per catch clause; FlagCleanup
	OpGlobalGet  // a wasm global; FlagVolatile
	OpGlobalSet  // a wasm global, value; FlagVolatile
	OpRefFunc    // a pointer to a function, or null; gives its FuncRef

	// Atomic operations, each with an [Ordering]. Those with a pointer have an Align, and may have FlagVolatile.

	OpAtomicLoad  // as OpLoad
	OpAtomicStore // as OpStore
	OpAtomicRMW   // pointer, operand; Imm is the [Update]
	OpCmpXchg     // pointer, expected, desired; gives the old value and whether it was equal, or once lowered the first
	OpFence       // Imm is 1 if it only orders a thread with its own signal handlers

	// Terminators.

	OpBr          // to Succs[0]
	OpCondBr      // condition; to Succs[0] if true, else Succs[1]. Imm: see [Block.IsRareEdge]
	OpSwitch      // integer of at most 64 bits; Aux is the []Case; the default is Succs[0]
	OpRet         // the result, if any
	OpUnreachable // undefined behaviour
	OpInvoke      // as OpCall; returns to Succs[0], unwinds to Succs[1]
	OpResume      // the exception

	// Integer intrinsics.

	OpAbs  // x; FlagEdgePoison
	OpCtlz // x; FlagEdgePoison
	OpCttz // x; FlagEdgePoison
	OpCtpop
	OpBswap
	OpBitReverse
	OpFshl
	OpFshr
	OpSMin
	OpSMax
	OpUMin
	OpUMax
	OpSCmp
	OpUCmp
	OpSAddOverflow
	OpUAddOverflow
	OpSSubOverflow
	OpUSubOverflow
	OpSMulOverflow
	OpUMulOverflow
	OpSAddSat
	OpUAddSat
	OpSSubSat
	OpUSubSat
	OpSShlSat
	OpUShlSat
	OpSMulFix    // x, y; the scale is Imm
	OpUMulFix    // x, y; the scale is Imm
	OpSMulFixSat // x, y; the scale is Imm
	OpUMulFixSat // x, y; the scale is Imm
	OpSDivFix    // x, y; the scale is Imm
	OpUDivFix    // x, y; the scale is Imm
	OpSDivFixSat // x, y; the scale is Imm
	OpUDivFixSat // x, y; the scale is Imm

	// Floating-point intrinsics. llvm.fmuladd is read as a multiply and an add.

	OpFAbs
	OpCopySign
	OpSqrt
	OpFloor
	OpCeil
	OpFTrunc
	OpRoundEven // also rint and nearbyint
	OpRound
	OpLRound // also llround
	OpLRint  // also llrint
	OpMinNum
	OpMaxNum
	OpMinimum
	OpMaximum
	OpMinimumNum
	OpMaximumNum
	OpFMA
	OpCanonicalize
	OpIsFPClass // x; the class mask is Imm
	OpFPToSISat
	OpFPToUISat
	OpSin
	OpCos
	OpTan
	OpAsin
	OpAcos
	OpAtan
	OpAtan2
	OpSinh
	OpCosh
	OpTanh
	OpExp
	OpExp2
	OpExp10
	OpLog
	OpLog2
	OpLog10
	OpPow
	OpPowi
	OpLdexp
	OpFrexp
	OpModf

	// Vector reductions.

	OpReduceAdd
	OpReduceMul
	OpReduceAnd
	OpReduceOr
	OpReduceXor
	OpReduceSMin
	OpReduceSMax
	OpReduceUMin
	OpReduceUMax
	OpReduceFAdd // start, vector
	OpReduceFMul // start, vector
	OpReduceFMin
	OpReduceFMax
	OpReduceFMinimum
	OpReduceFMaximum

	// Memory and marker intrinsics.

	OpMemCopy       // destination at Align, source at Align(Imm), i32 length; FlagVolatile
	OpMemMove       // as OpMemCopy, but the two may partly overlap
	OpMemSet        // destination at Align, i8 value, i32 length; FlagVolatile
	OpLifetimeStart // an alloca, the whole of it
	OpLifetimeEnd   // an alloca, the whole of it
	OpStackSave
	OpStackRestore
	OpFrameAddress // no operands: the current frame
	OpVAStart
	OpVACopy // destination, source; va_end is read as nothing
	OpPtrMask
	OpObjectSize // pointer; Imm is a set of ObjectSizeMin and ObjectSizeNullUnknown
	OpIsConstant
	OpAssume
	OpTrap       // also debugtrap and ubsantrap
	OpTypeID     // llvm.eh.typeid.for
	OpMemorySize // no operands
	OpMemoryGrow // pages

	// References and tables.

	OpRefIsNull
	OpTableGet  // table, index
	OpTableSet  // table, index, reference
	OpTableSize // table
	OpTableGrow // table, reference, count
	OpTableFill // table, index, reference, count
	OpTableCopy // destination table, source table, destination index, source index, count

	// Intrinsics for threads.

	OpWait32
	OpWait64
	OpNotify
	OpTLSBase
	OpTLSSize
	OpTLSAlign

	// NumOps is one more than the last Op.
	NumOps
)

// The options of [OpObjectSize].
const (
	ObjectSizeMin         = 1 << iota // an unknown size is 0, not -1
	ObjectSizeNullUnknown             // null has an unknown size, not 0
)

// Flags refine an operation.
type Flags uint32

// The flags, named as in LLVM.
const (
	FlagNSW Flags = 1 << iota // on OpPtrAdd, nusw
	FlagNUW
	FlagExact
	FlagDisjoint
	FlagNonNeg
	FlagSameSign
	FlagInBounds   // always comes with FlagNSW
	FlagEdgePoison // abs of the least integer, or a bit count of zero, is poison
	FlagNonNull    // on a load
	// FlagCopy says that bytes are only being moved as an integer. LLVM has no name for it. Through such a
	// ptrtoint and inttoptr a pointer keeps its object, where any other may reach whatever lies at its address.
	// Such a freeze only keeps poison from the neighbouring bytes, and need not last once they are apart again.
	FlagCopy
	FlagNoNaN
	FlagNoInf
	FlagNoSignedZero
	FlagReciprocal
	FlagContract
	FlagApprox
	FlagReassoc
	FlagVolatile
	FlagInAlloca // on an alloca that holds a call's arguments
	FlagCleanup
	FlagGuard        // on an alloca that must lie above all others, for a stack protector
	FlagOutsideFrame // on an alloca of a coroutine: it stays on the stack
	// What !llvm.loop asks of the innermost loop around a branch. No result depends on it.
	FlagNoUnroll
	FlagUnroll
	FlagUnrollFully
	FlagNoVectorize
	FlagVectorize

	// LoopHints are the flags of a branch.
	LoopHints = FlagNoUnroll | FlagUnroll | FlagUnrollFully | FlagNoVectorize | FlagVectorize
	// FastMathFlags is LLVM's `fast`.
	FastMathFlags = FlagNoNaN | FlagNoInf | FlagNoSignedZero | FlagReciprocal | FlagContract | FlagApprox | FlagReassoc
	// PoisonFlags are assumptions and permissions: dropping one is always right.
	PoisonFlags = FlagVolatile - 1
)

// Pred is the predicate of a comparison: the set of outcomes for which it is true.
type Pred uint8

// The outcomes of a comparison, and how an integer one reads its operands.
const (
	PredEqual Pred = 1 << iota
	PredGreater
	PredLess
	PredUnordered // OpFCmp only; with it, a Pred is LLVM's own number for the predicate
	PredSigned    // OpICmp only, and never with EQ or NE
)

// The predicates of OpICmp. For OpFCmp, EQ to ULE are the ordered ones.
const (
	EQ  = PredEqual
	NE  = PredGreater | PredLess
	UGT = PredGreater
	UGE = PredGreater | PredEqual
	ULT = PredLess
	ULE = PredLess | PredEqual
	SGT = UGT | PredSigned
	SGE = UGE | PredSigned
	SLT = ULT | PredSigned
	SLE = ULE | PredSigned
)

// Swapped returns the predicate that gives the same result for swapped operands.
func (p Pred) Swapped() Pred { return p&^NE | p&PredGreater<<1 | p&PredLess>>1 }

// Inverse returns the opposite predicate of op, which is OpICmp or OpFCmp.
func (p Pred) Inverse(op Op) Pred {
	if op == OpFCmp {
		p ^= PredUnordered
	}
	return p ^ (EQ | NE)
}

// IsEquality reports whether p is EQ or NE.
func (p Pred) IsEquality() bool { return p == EQ || p == NE }

// IsSigned reports whether p orders integers as signed.
func (p Pred) IsSigned() bool { return p&PredSigned != 0 }

// Name spells p as a predicate of op. It is empty if op has no such predicate.
func (p Pred) Name(op Op) string {
	if op == OpFCmp && int(p) < len(floatPredNames) {
		return floatPredNames[p]
	}
	if op == OpICmp && int(p) < len(intPredNames) {
		return intPredNames[p]
	}
	return ""
}

var (
	floatPredNames = [...]string{
		"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge",
		"ult", "ule", "une", "true",
	}
	intPredNames = [...]string{
		EQ: "eq", NE: "ne", UGT: "ugt", UGE: "uge", ULT: "ult", ULE: "ule", SGT: "sgt", SGE: "sge",
		SLT: "slt", SLE: "sle",
	}
)
