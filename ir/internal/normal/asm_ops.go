package normal

// The instructions of assembly that compute or access memory. They trap where wasm says so.

import (
	"math"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

const unknownInstruction = "this is no instruction that irwasm can translate"

// compute goes by the name, which is a type and an operation.
func (c *code) compute() {
	prefix, operation, _ := strings.Cut(c.name, ".")
	operation, isAtomic := strings.CutPrefix(operation, "atomic.")
	switch t := valueTypes[prefix]; {
	case c.name == "atomic.fence":
		c.Fence(ir.SequentiallyConsistent, false)
		c.fenceIf(true)
	case prefix == "memory":
		c.wholeMemory(operation)
	case t == nil:
		c.refuse(unknownInstruction)
	case operation == "const":
		c.push(c.constant(t))
	case isAtomic, strings.HasPrefix(operation, "load"), strings.HasPrefix(operation, "store"):
		c.access(t, operation, isAtomic)
	case t.IsInt():
		c.push(c.integerOp(t, operation))
	default:
		c.push(c.floatOp(t, operation))
	}
}

func (c *code) constant(t *ir.Type) *ir.Value {
	if t.IsInt() {
		return c.valueOf(t, strings.ReplaceAll(c.operands, " ", ""))
	}
	x, err := strconv.ParseFloat(c.operands, t.Bits)
	if err != nil {
		c.refuse("expected a number")
	}
	if math.IsNaN(x) {
		const quietNaN = 0x7ff8 << 48 // Go's own has a payload
		x = math.Float64frombits(quietNaN)
	}
	return c.Func.Float(t, x)
}

func (c *code) valueOf(t *ir.Type, expression string) *ir.Value {
	x := c.expression(expression)
	if x.Global == nil {
		return c.Func.Int(t, x.Offset)
	}
	return c.Convert(ir.OpPtrToInt, c.Func.Address(x.Global, x.Offset), t)
}

// popAddress adds the offset of an operand such as "8:p2align=0".
func (c *code) popAddress() *ir.Value {
	offset, _, _ := strings.Cut(strings.ReplaceAll(c.operands, " ", ""), ":")
	return c.Emit(ir.OpIntToPtr, ir.Ptr, c.Binary(ir.OpAdd, c.pop(ir.I32), c.valueOf(ir.I32, offset)))
}

// accessWidths has what may follow load, store or rmw.
var accessWidths = map[string]*ir.Type{"8": ir.I8, "16": ir.I16, "32": ir.I32}

func (c *code) access(t *ir.Type, operation string, isAtomic bool) {
	operation, extend := signOfOp(operation)
	operation, change, _ := strings.Cut(operation, ".")
	verb, stored := strings.TrimRight(operation, "0123456789"), t
	if width := operation[len(verb):]; width != "" {
		if stored = accessWidths[width]; stored == nil || !t.IsInt() || stored.Bits >= t.Bits {
			c.refuse(unknownInstruction)
		}
	}
	operand := func() *ir.Value { return c.Resize(ir.OpZExt, c.pop(t), stored) }
	a, align := Access{Flags: ir.FlagVolatile}, ir.Align(0)
	if isAtomic {
		a.Order, a.Align, align = ir.SequentiallyConsistent, stored.StoreSize(), ir.AlignOf(stored.StoreSize())
	}
	switch {
	case verb == "load":
		v := c.Order(c.Load(stored, c.popAddress(), align), a.Order)
		v.Flags = ir.FlagVolatile
		c.push(c.Resize(extend, v, t))
	case verb == "store":
		x := operand()
		c.Order(c.Store(c.popAddress(), x, align), a.Order).Flags = ir.FlagVolatile
	case verb != "rmw" || !t.IsInt():
		c.refuse(unknownInstruction)
	case change == "cmpxchg":
		desired, expected := operand(), operand()
		c.push(c.Resize(extend, c.Extract(c.CmpXchg(c.popAddress(), expected, desired, a), 0), t))
	default:
		x := operand()
		c.push(c.Resize(extend, c.AtomicRMW(change, c.popAddress(), x, a), t))
	}
}

// signOfOp takes _s or _u off an operation, and returns the extension that it stands for.
func signOfOp(operation string) (string, ir.Op) {
	if rest, signed := strings.CutSuffix(operation, "_s"); signed {
		return rest, ir.OpSExt
	}
	return strings.TrimSuffix(operation, "_u"), ir.OpZExt
}

func (c *code) wholeMemory(operation string) {
	pointer := func(x *ir.Value) *ir.Value { return c.Emit(ir.OpIntToPtr, ir.Ptr, x) }
	if !strings.Contains(c.name, "atomic") && strings.Trim(c.operands, "0, ") != "" {
		c.refuse("there is only the memory 0")
	}
	switch operation {
	case "size":
		c.push(c.Emit(ir.OpMemorySize, ir.I32))
	case "grow":
		c.push(c.Emit(ir.OpMemoryGrow, ir.I32, c.pop(ir.I32)))
	case "copy":
		args := c.popAll(ir.I32, ir.I32, ir.I32)
		c.Emit(ir.OpMemMove, ir.Void, pointer(args[0]), pointer(args[1]), args[2]).Flags = ir.FlagVolatile
	case "fill":
		args := c.popAll(ir.I32, ir.I32, ir.I32)
		fill := c.Resize(ir.OpZExt, args[1], ir.I8)
		c.Emit(ir.OpMemSet, ir.Void, pointer(args[0]), fill, args[2]).Flags = ir.FlagVolatile
	case "notify":
		count := c.pop(ir.I32)
		c.push(c.forThreads(c.Emit(ir.OpNotify, ir.I32, c.popAddress(), count)))
	case "wait32", "wait64":
		args := c.popAll(valueTypes["i"+operation[len("wait"):]], ir.I64)
		op := map[string]ir.Op{"wait32": ir.OpWait32, "wait64": ir.OpWait64}[operation]
		c.push(c.forThreads(c.Emit(op, ir.I32, c.popAddress(), args[0], args[1])))
	default:
		c.refuse(unknownInstruction)
	}
}

var (
	asmIntegerOps = map[string]ir.Op{
		"add": ir.OpAdd, "sub": ir.OpSub, "mul": ir.OpMul, "and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor,
		"div_s": ir.OpSDiv, "div_u": ir.OpUDiv, "rem_s": ir.OpSRem, "rem_u": ir.OpURem,
		"shl": ir.OpShl, "shr_s": ir.OpAShr, "shr_u": ir.OpLShr, "rotl": ir.OpFshl, "rotr": ir.OpFshr,
		"clz": ir.OpCtlz, "ctz": ir.OpCttz, "popcnt": ir.OpCtpop,
	}
	asmFloatOps = map[string]ir.Op{
		"add": ir.OpFAdd, "sub": ir.OpFSub, "mul": ir.OpFMul, "div": ir.OpFDiv, "min": ir.OpMinimum,
		"max": ir.OpMaximum, "copysign": ir.OpCopySign, "neg": ir.OpFNeg, "abs": ir.OpFAbs, "sqrt": ir.OpSqrt,
		"ceil": ir.OpCeil, "floor": ir.OpFloor, "trunc": ir.OpFTrunc, "nearest": ir.OpRoundEven,
	}
	asmPredicates = map[string]ir.Pred{"eq": ir.EQ, "ne": ir.NE, "lt": ir.ULT, "le": ir.ULE, "gt": ir.UGT, "ge": ir.UGE}
	// asmConversions has the unsigned and the signed form.
	asmConversions = map[string][2]ir.Op{
		"wrap": {ir.OpTrunc, ir.OpTrunc}, "extend": {ir.OpZExt, ir.OpSExt}, "reinterpret": {ir.OpBitcast, ir.OpBitcast},
		"demote": {ir.OpFPTrunc, ir.OpFPTrunc}, "promote": {ir.OpFPExt, ir.OpFPExt},
		"convert": {ir.OpUIToFP, ir.OpSIToFP}, "trunc": {ir.OpFPToUI, ir.OpFPToSI},
		"trunc_sat": {ir.OpFPToUISat, ir.OpFPToSISat},
	}
)

func (c *code) integerOp(t *ir.Type, operation string) *ir.Value {
	verb, extend := signOfOp(operation)
	if p, compares := asmPredicates[verb]; compares || verb == "eqz" {
		if verb == "eqz" {
			p, c.stack = ir.EQ, append(c.stack, c.Func.Zero(t))
		} else if extend == ir.OpSExt && !p.IsEquality() {
			p |= ir.PredSigned
		}
		args := c.popAll(t, t)
		return c.Cast(ir.OpZExt, c.ICmp(p, args[0], args[1]), ir.I32)
	}
	if narrow := accessWidths[strings.TrimPrefix(verb, "extend")]; narrow != nil {
		return c.Resize(ir.OpSExt, c.Resize(ir.OpSExt, c.pop(t), narrow), t)
	}
	op := asmIntegerOps[operation]
	switch op {
	case ir.OpInvalid:
		return c.conversion(t, operation)
	case ir.OpCtlz, ir.OpCttz, ir.OpCtpop:
		return c.Emit(op, t, c.pop(t))
	}
	y, x := c.pop(t), c.pop(t)
	is := func(v *ir.Value, n int64) *ir.Value { return c.ICmp(ir.EQ, v, c.Func.Int(t, n)) }
	switch op {
	case ir.OpFshl, ir.OpFshr:
		return c.Emit(op, t, x, x, y)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		y = c.BinaryInt(ir.OpAnd, y, int64(t.Bits-1))
	case ir.OpSDiv:
		c.trapWhen(c.Binary(ir.OpOr, is(y, 0), c.Binary(ir.OpAnd, is(y, -1), is(x, -1<<(t.Bits-1)))))
	case ir.OpSRem:
		c.trapWhen(is(y, 0))
		y = c.Select(is(y, -1), c.Func.Int(t, 1), y) // which cannot overflow
	case ir.OpUDiv, ir.OpURem:
		c.trapWhen(is(y, 0))
	}
	return c.Binary(op, x, y)
}

func (c *code) floatOp(t *ir.Type, operation string) *ir.Value {
	if p, compares := asmPredicates[operation]; compares {
		if p == ir.NE {
			p |= ir.PredUnordered
		}
		args := c.popAll(t, t)
		return c.Cast(ir.OpZExt, c.FCmp(p, args[0], args[1]), ir.I32)
	}
	switch op := asmFloatOps[operation]; {
	case op == ir.OpInvalid:
		return c.conversion(t, operation)
	case op == ir.OpFNeg || len(op.Signature().Params) == 1:
		return c.Emit(op, t, c.pop(t))
	default:
		return c.Emit(op, t, c.popAll(t, t)...)
	}
}

func (c *code) conversion(t *ir.Type, operation string) *ir.Value {
	operation, extend := signOfOp(operation)
	end := strings.LastIndexByte(operation, '_')
	ops, from := asmConversions[operation[:max(end, 0)]], valueTypes[operation[end+1:]]
	op := ops[0]
	if extend == ir.OpSExt {
		op = ops[1]
	}
	switch {
	case op == ir.OpInvalid || from == nil:
		c.refuse(unknownInstruction)
	case op == ir.OpFPToUI, op == ir.OpFPToSI:
		return c.truncateOrTrap(&Call{Name: c.name, Result: t, Args: []*ir.Value{c.pop(from)}, op: op})
	}
	return c.Emit(op, t, c.pop(from))
}
