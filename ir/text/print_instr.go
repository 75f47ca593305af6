package text

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// opcode writes the name of an instruction, its flags and a space.
func (p *printer) opcode(v *ir.Value) {
	p.write(v.Op.String())
	p.flags(v)
	p.writeIf(v.Has(ir.FlagVolatile), " volatile")
	p.write(" ")
}

func (p *printer) flags(v *ir.Value) {
	left := v.Flags & normal.AllowedFlags(v.Op, v.Type)
	for _, flag := range normal.FlagNames {
		if left&flag.Flags == flag.Flags {
			left &^= flag.Flags
			p.write(" ", flag.Name)
		}
	}
}

func (p *printer) operands(v *ir.Value) {
	for i, arg := range v.Args() {
		p.writeIf(i > 0, ", ")
		p.operand(arg)
	}
}

func (p *printer) align(a ir.Align) {
	p.write(", align ")
	p.int(a.Bytes())
}

func (p *printer) instruction(v *ir.Value) {
	switch op := v.Op; {
	case v.IsCall():
		p.call(v)
	case op.IsIntrinsic() || op == ir.OpWasm:
		p.intrinsic(v)
	case op.IsTerminator():
		p.terminator(v)
		p.attachments(v)
	case op == ir.OpBarrier:
		p.write(`call void asm sideeffect "", "`, strings.Repeat("r,", v.NumArgs()), `~{memory}"(`)
		p.operands(v)
		p.write(")")
	case op.IsIntBinary(), op.IsFloatBinary(), op == ir.OpICmp, op == ir.OpFCmp:
		p.opcode(v)
		p.writeIf(op == ir.OpICmp || op == ir.OpFCmp, v.Pred.Name(op), " ")
		p.operand(v.Arg(0))
		p.write(", ")
		p.value(v.Arg(1))
	case op == ir.OpLoad, op == ir.OpStore, op == ir.OpAlloca, op == ir.OpPtrAdd, op == ir.OpGlobalGet,
		op == ir.OpGlobalSet:
		p.opcode(v)
		p.memoryOperands(v)
	case op.IsAtomic():
		p.atomic(v)
	case op == ir.OpLandingPad:
		p.landingPad(v)
	default:
		p.opcode(v)
		p.operands(v)
		p.afterOperands(v)
	}
}

func (p *printer) memoryOperands(v *ir.Value) {
	switch v.Op {
	case ir.OpPtrAdd:
		p.writeIf(v.Has(ir.FlagInBounds), "inbounds ")
		p.writeIf(v.Flags&ir.InBounds == ir.FlagNSW, "nusw ")
		p.writeIf(v.Has(ir.FlagNUW), "nuw ")
		p.write("i8, ")
		p.operands(v)
		return
	case ir.OpAlloca:
		if p.writeIf(v.Has(ir.FlagInAlloca), "inalloca "); v.NumArgs() == 0 {
			p.printf("[%d x i8]", v.Imm)
		} else {
			p.write("i8, ")
			p.operands(v)
		}
		p.align(v.Align)
		p.attachments(v)
		return
	case ir.OpLoad, ir.OpGlobalGet:
		p.typ(v.Type)
	case ir.OpStore, ir.OpGlobalSet:
		p.operand(v.Arg(1))
	}
	p.write(", ")
	p.operand(v.Arg(0))
	p.align(v.Align)
	p.attachments(v)
}

func (p *printer) atomic(v *ir.Value) {
	switch p.opcode(v); v.Op {
	case ir.OpFence:
		p.writeIf(v.Imm != 0, `syncscope("singlethread") `)
		p.write(v.Ordering().String())
		return
	case ir.OpAtomicLoad:
		p.typ(v.Type)
		p.write(", ")
		p.operands(v)
	case ir.OpAtomicStore:
		p.operand(v.Arg(1))
		p.write(", ")
		p.operand(v.Arg(0))
	default:
		p.writeIf(v.Op == ir.OpAtomicRMW, ir.Update(v.Imm).String(), " ")
		p.operands(v)
	}
	p.write(" ", v.Ordering().String())
	p.writeIf(v.Op == ir.OpCmpXchg, " ", v.Ordering().OfLoad().String())
	if p.align(v.Align); v.Op != ir.OpAtomicRMW {
		p.attachments(v)
	}
}

func (p *printer) afterOperands(v *ir.Value) {
	switch {
	case v.Op.IsCast(), v.Op == ir.OpRefFunc:
		p.write(" to ")
		p.typ(v.Type)
	case v.Op == ir.OpVAArg:
		p.write(", ")
		p.typ(v.Type)
	case v.Op == ir.OpExtractValue, v.Op == ir.OpInsertValue:
		p.printf(", %d", v.Imm)
	case v.Op == ir.OpShuffle:
		p.printf(", <%d x i32> <", v.Type.Len)
		for i, lane := range v.Aux.([]int32) {
			p.writeIf(i > 0, ", ")
			p.writeIf(lane < 0, "i32 poison")
			p.writeIf(lane >= 0, "i32 ", strconv.Itoa(int(lane)))
		}
		p.write(">")
	}
}

func (p *printer) landingPad(v *ir.Value) {
	p.opcode(v)
	p.typ(v.Type)
	p.writeIf(v.Has(ir.FlagCleanup), " cleanup")
	for _, clause := range v.Args() {
		p.writeIf(clause.Type.IsAggregate(), " filter ")
		p.writeIf(!clause.Type.IsAggregate(), " catch ")
		p.operand(clause)
	}
}

func (p *printer) terminator(v *ir.Value) {
	p.write(v.Op.String())
	p.writeIf(v.Op != ir.OpUnreachable, " ")
	p.writeIf(v.Op == ir.OpRet && v.NumArgs() == 0, "void")
	p.operands(v)
	for i := range v.Block.Succs {
		if i == 0 || v.Op != ir.OpSwitch {
			p.writeIf(v.NumArgs() > 0, ", ")
			p.successor(v.Block, i)
		}
	}
	if v.Op != ir.OpSwitch {
		return
	}
	p.write(" [\n")
	t := v.Arg(0).Type
	for _, c := range v.Cases() {
		p.printf("    i%d %d, ", t.Bits, t.Signed(c.Value))
		p.successor(v.Block, c.Succ)
		p.write("\n")
	}
	p.write("  ]")
}

func (p *printer) call(v *ir.Value) {
	site := v.Aux.(*ir.CallSite)
	p.writeIf(site.Tail != ir.TailNone && v.Op == ir.OpCall, tailNames[site.Tail], " ")
	p.write(v.Op.String())
	p.flags(v)
	p.result(site.Conv, site.Attrs.Result, v.Type)
	p.writeIf(v.Arg(0) != nil && v.Arg(0).Type == ir.FuncRef, "addrspace(20) ")
	if site.Sig.Variadic {
		p.typ(site.Sig)
	} else {
		p.typ(v.Type)
	}
	p.write(" ")
	p.value(v.Arg(0))
	p.write("(")
	for i := range v.NumArgs() - 1 {
		arg, attrs := v.Arg(i+1), site.Attrs.Param(i)
		p.writeIf(i > 0, ", ")
		p.typ(arg.Type)
		p.paramAttrs(attrs, arg.Type)
		p.write(" ")
		p.value(arg)
	}
	p.endParams(site.Tail == ir.TailMust && v.Block.Func.Sig.Variadic, v.NumArgs()-1)
	if p.funcAttrs(site.Attrs.Func, ""); v.Op == ir.OpInvoke {
		p.write(" to ")
		p.successor(v.Block, 0)
		p.write(" unwind ")
		p.successor(v.Block, 1)
	}
}

// An argument of an intrinsic is an operand or a constant.
type argument struct {
	t        *ir.Type
	operand  *ir.Value
	constant string
}

func (p *printer) argumentType(arg argument) {
	if arg.operand != nil {
		p.operandType(arg.operand)
	} else {
		p.typ(arg.t)
	}
}

func intrinsicArguments(v *ir.Value) (args []argument) {
	operands := v.AppendArgs(nil)
	if v.Op == ir.OpWasm {
		for _, x := range operands {
			args = append(args, argument{t: x.Type, operand: x})
		}
		return args
	}
	flag := func(set bool) argument { return argument{t: ir.I1, constant: strconv.FormatBool(set)} }
	for _, letter := range []byte(v.Op.Signature().Params) {
		var arg argument
		switch letter {
		case ir.ImmEdgePoison:
			arg = flag(v.Has(ir.FlagEdgePoison))
		case ir.ImmVolatile:
			arg = flag(v.Has(ir.FlagVolatile))
		case ir.ImmMin:
			arg = flag(v.Imm&ir.ObjectSizeMin != 0)
		case ir.ImmNullUnknown:
			arg = flag(v.Imm&ir.ObjectSizeNullUnknown != 0)
		case ir.ImmIgnored:
			arg = flag(false)
		case ir.ImmNumber:
			arg = argument{t: ir.I32, constant: strconv.FormatUint(v.Imm, 10)}
		case ir.ImmZero:
			arg = argument{t: ir.I32, constant: "0"}
		default:
			arg, operands = argument{t: operands[0].Type, operand: operands[0]}, operands[1:]
		}
		args = append(args, arg)
	}
	return args
}

func (p *printer) intrinsic(v *ir.Value) {
	args := intrinsicArguments(v)
	p.write("call")
	p.flags(v)
	p.write(" ")
	head := p.capture(func() { p.intrinsicName(v, args) })
	p.intrinsics.number(head + p.capture(func() {
		for i, arg := range args {
			p.writeIf(i > 0, ", ")
			p.argumentType(arg)
		}
		p.write(")")
	}))
	p.write(head)
	var aligns [2]ir.Align
	if ir.OpMemCopy <= v.Op && v.Op <= ir.OpMemSet {
		aligns = [2]ir.Align{v.Align, ir.Align(v.Imm)}
	}
	for i, arg := range args {
		p.writeIf(i > 0, ", ")
		if p.argumentType(arg); i < len(aligns) {
			p.paramAttrs(ir.ParamAttrs{Align: aligns[i]}, arg.t)
		}
		if p.write(" ", arg.constant); arg.operand != nil {
			p.value(arg.operand)
		}
	}
	p.write(")")
}

// intrinsicName writes the result type, the full name and the opening parenthesis.
func (p *printer) intrinsicName(v *ir.Value, args []argument) {
	p.typ(v.Type)
	if op, ok := v.Aux.(ir.WasmOp); ok {
		p.write(" @", cmp.Or(op.Intrinsic, op.Instruction), "(")
		return
	}
	p.write(" @", v.Op.String())
	for _, suffix := range []byte(v.Op.Signature().Suffixes) {
		t := v.Type
		if suffix == 's' {
			t = t.Fields[1]
		} else if suffix != 'r' {
			t = args[suffix-'0'].t
		}
		if p.write("."); t.IsRef() {
			p.write(referenceSuffix(v.Op, t))
		} else {
			p.mangle(t)
		}
	}
	p.write("(")
}

func (p *printer) mangle(t *ir.Type) {
	switch t.Kind {
	case ir.KindPtr:
		p.write("p0")
	case ir.KindFloat:
		p.writeIf(t == ir.BF16, "b")
		p.printf("f%d", t.Bits)
	case ir.KindVector:
		p.printf("v%d", t.Len)
		p.mangle(t.Elem)
	case ir.KindArray:
		p.printf("a%d", t.Len)
		p.mangle(t.Elem)
	case ir.KindStruct:
		p.write("sl_")
		for _, field := range t.Fields {
			p.mangle(field)
		}
		p.write("s")
	default:
		p.typ(t)
	}
}
