package ir

import "strings"

type opTraits uint16

const (
	constant    opTraits = 1 << iota
	pure                 // the result depends on the operands alone, and there is no effect
	commutative          // in its two operands
	divides              // pure, but undefined for some operands
	libcall              // pure, but costs a call
	reads                // memory
	writes               // memory
	acts                 // has an effect besides those on memory
	terminator

	// Across such an operation, other threads may read and write all memory that has escaped.
	// That is what the strongest ordering asks, and wasm has no instructions for a weaker one.
	synchronizes = reads | writes | acts
)

// ops is the one table of spellings and effects.
var ops = [NumOps]struct {
	name   string
	traits opTraits
}{
	OpInvalid:        {"invalid", 0},
	OpConst:          {"const", constant},
	OpConstParts:     {"constparts", constant},
	OpUndef:          {"undef", constant},
	OpPoison:         {"poison", constant},
	OpGlobal:         {"global", constant},
	OpParam:          {"param", 0},
	OpAdd:            {"add", pure | commutative},
	OpSub:            {"sub", pure},
	OpMul:            {"mul", pure | commutative},
	OpUDiv:           {"udiv", pure | divides},
	OpSDiv:           {"sdiv", pure | divides},
	OpURem:           {"urem", pure | divides},
	OpSRem:           {"srem", pure | divides},
	OpShl:            {"shl", pure},
	OpLShr:           {"lshr", pure},
	OpAShr:           {"ashr", pure},
	OpAnd:            {"and", pure | commutative},
	OpOr:             {"or", pure | commutative},
	OpXor:            {"xor", pure | commutative},
	OpFAdd:           {"fadd", pure | commutative},
	OpFSub:           {"fsub", pure},
	OpFMul:           {"fmul", pure | commutative},
	OpFDiv:           {"fdiv", pure},
	OpFRem:           {"frem", pure | libcall},
	OpFNeg:           {"fneg", pure},
	OpTrunc:          {"trunc", pure},
	OpZExt:           {"zext", pure},
	OpSExt:           {"sext", pure},
	OpFPTrunc:        {"fptrunc", pure},
	OpFPExt:          {"fpext", pure},
	OpFPToUI:         {"fptoui", pure},
	OpFPToSI:         {"fptosi", pure},
	OpUIToFP:         {"uitofp", pure},
	OpSIToFP:         {"sitofp", pure},
	OpPtrToInt:       {"ptrtoint", pure},
	OpIntToPtr:       {"inttoptr", pure},
	OpBitcast:        {"bitcast", pure},
	OpICmp:           {"icmp", pure},
	OpFCmp:           {"fcmp", pure},
	OpSelect:         {"select", pure},
	OpFreeze:         {"freeze", pure},
	OpPhi:            {"phi", 0},
	OpExtractValue:   {"extractvalue", pure},
	OpInsertValue:    {"insertvalue", pure},
	OpExtractElement: {"extractelement", pure},
	OpInsertElement:  {"insertelement", pure},
	OpShuffle:        {"shufflevector", pure},
	OpPtrAdd:         {"getelementptr", pure},
	OpAlloca:         {"alloca", 0},
	OpLoad:           {"load", reads},
	OpStore:          {"store", writes},
	OpCall:           {"call", 0},
	OpVAArg:          {"va_arg", reads | writes},
	OpWasm:           {"wasm", pure},
	OpBarrier:        {"asm", reads | writes},
	OpLandingPad:     {"landingpad", acts},
	OpGlobalGet:      {"load", reads},
	OpGlobalSet:      {"store", writes},
	OpRefFunc:        {"addrspacecast", 0},
	OpAtomicLoad:     {"load atomic", synchronizes},
	OpAtomicStore:    {"store atomic", synchronizes},
	OpAtomicRMW:      {"atomicrmw", synchronizes},
	OpCmpXchg:        {"cmpxchg", synchronizes},
	OpFence:          {"fence", synchronizes},
	OpBr:             {"br", terminator},
	OpCondBr:         {"br", terminator},
	OpSwitch:         {"switch", terminator},
	OpRet:            {"ret", terminator},
	OpUnreachable:    {"unreachable", terminator},
	OpInvoke:         {"invoke", terminator},
	OpResume:         {"resume", terminator},
	OpAbs:            {"llvm.abs", pure},
	OpCtlz:           {"llvm.ctlz", pure},
	OpCttz:           {"llvm.cttz", pure},
	OpCtpop:          {"llvm.ctpop", pure},
	OpBswap:          {"llvm.bswap", pure},
	OpBitReverse:     {"llvm.bitreverse", pure},
	OpFshl:           {"llvm.fshl", pure},
	OpFshr:           {"llvm.fshr", pure},
	OpSMin:           {"llvm.smin", pure | commutative},
	OpSMax:           {"llvm.smax", pure | commutative},
	OpUMin:           {"llvm.umin", pure | commutative},
	OpUMax:           {"llvm.umax", pure | commutative},
	OpSCmp:           {"llvm.scmp", pure},
	OpUCmp:           {"llvm.ucmp", pure},
	OpSAddOverflow:   {"llvm.sadd.with.overflow", pure | commutative},
	OpUAddOverflow:   {"llvm.uadd.with.overflow", pure | commutative},
	OpSSubOverflow:   {"llvm.ssub.with.overflow", pure},
	OpUSubOverflow:   {"llvm.usub.with.overflow", pure},
	OpSMulOverflow:   {"llvm.smul.with.overflow", pure | commutative},
	OpUMulOverflow:   {"llvm.umul.with.overflow", pure | commutative},
	OpSAddSat:        {"llvm.sadd.sat", pure | commutative},
	OpUAddSat:        {"llvm.uadd.sat", pure | commutative},
	OpSSubSat:        {"llvm.ssub.sat", pure},
	OpUSubSat:        {"llvm.usub.sat", pure},
	OpSShlSat:        {"llvm.sshl.sat", pure},
	OpUShlSat:        {"llvm.ushl.sat", pure},
	OpSMulFix:        {"llvm.smul.fix", pure | commutative},
	OpUMulFix:        {"llvm.umul.fix", pure | commutative},
	OpSMulFixSat:     {"llvm.smul.fix.sat", pure | commutative},
	OpUMulFixSat:     {"llvm.umul.fix.sat", pure | commutative},
	OpSDivFix:        {"llvm.sdiv.fix", pure | divides},
	OpUDivFix:        {"llvm.udiv.fix", pure | divides},
	OpSDivFixSat:     {"llvm.sdiv.fix.sat", pure | divides},
	OpUDivFixSat:     {"llvm.udiv.fix.sat", pure | divides},
	OpFAbs:           {"llvm.fabs", pure},
	OpCopySign:       {"llvm.copysign", pure},
	OpSqrt:           {"llvm.sqrt", pure},
	OpFloor:          {"llvm.floor", pure},
	OpCeil:           {"llvm.ceil", pure},
	OpFTrunc:         {"llvm.trunc", pure},
	OpRoundEven:      {"llvm.roundeven", pure},
	OpRound:          {"llvm.round", pure | libcall},
	OpLRound:         {"llvm.lround", pure | libcall},
	OpLRint:          {"llvm.lrint", pure | libcall},
	OpMinNum:         {"llvm.minnum", pure},
	OpMaxNum:         {"llvm.maxnum", pure},
	OpMinimum:        {"llvm.minimum", pure},
	OpMaximum:        {"llvm.maximum", pure},
	OpMinimumNum:     {"llvm.minimumnum", pure},
	OpMaximumNum:     {"llvm.maximumnum", pure},
	OpFMA:            {"llvm.fma", pure | libcall},
	OpCanonicalize:   {"llvm.canonicalize", pure},
	OpIsFPClass:      {"llvm.is.fpclass", pure},
	OpFPToSISat:      {"llvm.fptosi.sat", pure},
	OpFPToUISat:      {"llvm.fptoui.sat", pure},
	OpSin:            {"llvm.sin", pure | libcall},
	OpCos:            {"llvm.cos", pure | libcall},
	OpTan:            {"llvm.tan", pure | libcall},
	OpAsin:           {"llvm.asin", pure | libcall},
	OpAcos:           {"llvm.acos", pure | libcall},
	OpAtan:           {"llvm.atan", pure | libcall},
	OpAtan2:          {"llvm.atan2", pure | libcall},
	OpSinh:           {"llvm.sinh", pure | libcall},
	OpCosh:           {"llvm.cosh", pure | libcall},
	OpTanh:           {"llvm.tanh", pure | libcall},
	OpExp:            {"llvm.exp", pure | libcall},
	OpExp2:           {"llvm.exp2", pure | libcall},
	OpExp10:          {"llvm.exp10", pure | libcall},
	OpLog:            {"llvm.log", pure | libcall},
	OpLog2:           {"llvm.log2", pure | libcall},
	OpLog10:          {"llvm.log10", pure | libcall},
	OpPow:            {"llvm.pow", pure | libcall},
	OpPowi:           {"llvm.powi", pure | libcall},
	OpLdexp:          {"llvm.ldexp", pure | libcall},
	OpFrexp:          {"llvm.frexp", pure | libcall},
	OpModf:           {"llvm.modf", pure | libcall},
	OpReduceAdd:      {"llvm.vector.reduce.add", pure},
	OpReduceMul:      {"llvm.vector.reduce.mul", pure},
	OpReduceAnd:      {"llvm.vector.reduce.and", pure},
	OpReduceOr:       {"llvm.vector.reduce.or", pure},
	OpReduceXor:      {"llvm.vector.reduce.xor", pure},
	OpReduceSMin:     {"llvm.vector.reduce.smin", pure},
	OpReduceSMax:     {"llvm.vector.reduce.smax", pure},
	OpReduceUMin:     {"llvm.vector.reduce.umin", pure},
	OpReduceUMax:     {"llvm.vector.reduce.umax", pure},
	OpReduceFAdd:     {"llvm.vector.reduce.fadd", pure},
	OpReduceFMul:     {"llvm.vector.reduce.fmul", pure},
	OpReduceFMin:     {"llvm.vector.reduce.fmin", pure},
	OpReduceFMax:     {"llvm.vector.reduce.fmax", pure},
	OpReduceFMinimum: {"llvm.vector.reduce.fminimum", pure},
	OpReduceFMaximum: {"llvm.vector.reduce.fmaximum", pure},
	OpMemCopy:        {"llvm.memcpy", reads | writes},
	OpMemMove:        {"llvm.memmove", reads | writes},
	OpMemSet:         {"llvm.memset", writes},
	OpLifetimeStart:  {"llvm.lifetime.start", writes},
	OpLifetimeEnd:    {"llvm.lifetime.end", writes},
	OpStackSave:      {"llvm.stacksave", 0},
	OpStackRestore:   {"llvm.stackrestore", writes},
	OpFrameAddress:   {"llvm.frameaddress", 0},
	OpVAStart:        {"llvm.va_start", writes},
	OpVACopy:         {"llvm.va_copy", reads | writes},
	OpPtrMask:        {"llvm.ptrmask", pure},
	OpObjectSize:     {"llvm.objectsize", pure},
	OpIsConstant:     {"llvm.is.constant", pure},
	OpAssume:         {"llvm.assume", acts},
	OpTrap:           {"llvm.trap", reads | acts},
	OpTypeID:         {"llvm.eh.typeid.for", pure},
	OpMemorySize:     {"llvm.wasm.memory.size", 0},
	OpMemoryGrow:     {"llvm.wasm.memory.grow", reads | writes},
	OpRefIsNull:      {"llvm.wasm.ref.is_null", pure},
	OpTableGet:       {"llvm.wasm.table.get", reads},
	OpTableSet:       {"llvm.wasm.table.set", writes},
	OpTableSize:      {"llvm.wasm.table.size", reads},
	OpTableGrow:      {"llvm.wasm.table.grow", reads | writes},
	OpTableFill:      {"llvm.wasm.table.fill", writes},
	OpTableCopy:      {"llvm.wasm.table.copy", reads | writes},
	OpWait32:         {"llvm.wasm.memory.atomic.wait32", synchronizes},
	OpWait64:         {"llvm.wasm.memory.atomic.wait64", synchronizes},
	OpNotify:         {"llvm.wasm.memory.atomic.notify", synchronizes},
	OpTLSBase:        {"llvm.wasm.tls.base", 0},
	OpTLSSize:        {"llvm.wasm.tls.size", 0},
	OpTLSAlign:       {"llvm.wasm.tls.align", 0},
}

// String returns LLVM's name for the instruction, or for the intrinsic without its type suffixes.
func (op Op) String() string { return ops[op].name }

// IsIntrinsic reports whether LLVM spells op as a call.
func (op Op) IsIntrinsic() bool { return strings.HasPrefix(ops[op].name, "llvm.") }

// IsConstant reports whether op is a number, an address, undef, poison or an aggregate of those.
func (op Op) IsConstant() bool { return ops[op].traits&constant != 0 }

// IsPure reports whether op has no effect and depends on its operands alone.
func (op Op) IsPure() bool { return ops[op].traits&pure != 0 }

// IsCommutative reports whether the two operands of op may change places.
func (op Op) IsCommutative() bool { return ops[op].traits&commutative != 0 }

// IsLibraryCall reports whether a pure op is computed by a function of the C library.
func (op Op) IsLibraryCall() bool { return ops[op].traits&libcall != 0 }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return ops[op].traits&terminator != 0 }

// IsAtomic reports whether op is an atomic access or a fence.
func (op Op) IsAtomic() bool { return OpAtomicLoad <= op && op <= OpFence }

// IsIntBinary reports whether op is one of add to xor.
func (op Op) IsIntBinary() bool { return OpAdd <= op && op <= OpXor }

// IsFloatBinary reports whether op is one of fadd to frem.
func (op Op) IsFloatBinary() bool { return OpFAdd <= op && op <= OpFRem }

// IsCast reports whether op is one of trunc to bitcast.
func (op Op) IsCast() bool { return OpTrunc <= op && op <= OpBitcast }
