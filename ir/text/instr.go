package text

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// A form is the syntax that a group of instructions shares.
type form uint8

const (
	formUnknown form = iota
	formBinary
	formCast
	formCompare
	formGEP
	formPart     // extractvalue and insertvalue
	formOperands // a fixed number of typed operands
	formLoad     // from here on, none can be a constant expression
	formStore
	formAlloca
	formCall
	formPhi
	formTerminator
	formRare
	formFunclet
	formUnsupported
)

func (f form) isExpression() bool { return formBinary <= f && f <= formOperands }

type opcode struct {
	form form
	op   ir.Op
}

var opcodes = func() *wordTable[opcode] {
	table := map[string]opcode{}
	add := func(f form, ops ...ir.Op) {
		for _, op := range ops {
			table[op.String()] = opcode{f, op}
		}
	}
	name := func(f form, op ir.Op, names ...string) {
		for _, name := range names {
			table[name] = opcode{f, op}
		}
	}
	for op := range ir.NumOps {
		if op.IsIntBinary() || op.IsFloatBinary() {
			add(formBinary, op)
		} else if op.IsCast() {
			add(formCast, op)
		}
	}
	name(formCast, ir.OpBitcast, "addrspacecast")
	name(formCast, ir.OpPtrToInt, "ptrtoaddr")
	add(formCompare, ir.OpICmp, ir.OpFCmp)
	add(formGEP, ir.OpPtrAdd)
	add(formPart, ir.OpExtractValue, ir.OpInsertValue)
	add(formOperands, ir.OpFNeg, ir.OpFreeze, ir.OpSelect, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffle)
	add(formLoad, ir.OpLoad)
	add(formStore, ir.OpStore)
	add(formAlloca, ir.OpAlloca)
	add(formCall, ir.OpCall, ir.OpInvoke)
	name(formCall, ir.OpCall, tailNames[ir.TailMay:]...)
	add(formPhi, ir.OpPhi)
	add(formTerminator, ir.OpBr, ir.OpSwitch, ir.OpRet, ir.OpUnreachable, ir.OpResume)
	name(formRare, 0, "va_arg", "landingpad", "indirectbr", "fence", "cmpxchg", "atomicrmw")
	name(formUnsupported, 0, "callbr")
	name(formFunclet, 0, "catchswitch", "catchpad", "cleanuppad", "catchret", "cleanupret")
	return newWordTable(table)
}()

var (
	tailNames = [...]string{ir.TailMay: "tail", ir.TailMust: "musttail", ir.TailNever: "notail"}

	flagsByName = func() *wordTable[ir.Flags] {
		table := map[string]ir.Flags{}
		for _, flag := range normal.FlagNames {
			table[flag.Name] = flag.Flags
		}
		return newWordTable(table)
	}()

	predicates = func() map[ir.Op]map[string]ir.Pred {
		table := map[ir.Op]map[string]ir.Pred{ir.OpICmp: {}, ir.OpFCmp: {}}
		for op, byName := range table {
			for pred := range 2 * ir.PredSigned {
				byName[pred.Name(op)] = pred
			}
		}
		return table
	}()
)

// instruction reads an instruction from its opcode on. It returns nil for some that have no result.
func (p *parser) instruction() *ir.Value {
	word, code := p.text, opcodes.get(p.text)
	if p.kind != tokWord || code.form == formUnknown {
		p.expected("an instruction")
	}
	p.next()
	switch code.form {
	case formLoad:
		return p.load()
	case formStore:
		return p.store()
	case formAlloca:
		return p.alloca()
	case formCall:
		return p.callInstruction(code.op, word)
	case formPhi:
		return p.phi()
	case formTerminator:
		p.terminator(code.op)
		return p.b.Block().Last()
	case formRare:
		return p.rareInstruction(word)
	case formFunclet:
		return p.funcletInstruction(word)
	case formUnsupported:
		p.b.Fail("unsupported instruction %s", word)
	}
	return p.expression(code, false)
}

func (p *parser) flags() (flags ir.Flags) {
	for p.kind == tokWord && commonType(p.text) == nil && flagsByName.get(p.text) != 0 {
		flags |= flagsByName.get(p.text)
		p.next()
	}
	return flags
}

// comma passes a comma and reports whether more than attachments follows it.
func (p *parser) comma() bool { return p.accept(',') && p.kind != tokMeta }

// expression reads what can be an instruction or, with its operands in parentheses, a constant.
func (p *parser) expression(code opcode, constant bool) *ir.Value {
	if code.form == formGEP && !constant && strings.HasPrefix(p.src[p.start:], "inbounds nuw %") { // a field in C
		p.seek(p.start + len("inbounds nuw"))
		return p.gep(ir.InBounds | ir.FlagNUW)
	}
	op, flags, pred := code.op, p.flags(), ir.Pred(0)
	switch code.form {
	case formCompare:
		var known bool
		if pred, known = predicates[op][p.text]; !known || !p.accept(tokWord) {
			p.expected("a predicate")
		}
	case formGEP:
		flags |= p.gepFlags()
	}
	if constant {
		p.expect('(')
	}
	var v *ir.Value
	switch code.form {
	case formBinary, formCompare:
		v = p.binary(op, pred, constant)
	case formCast:
		x := p.operand()
		p.expectWord("to")
		v = p.b.Convert(op, x, p.valueType())
	case formGEP:
		v = p.gep(flags)
	case formPart:
		v = p.part(op)
	default:
		v = p.fixedOperands(op)
	}
	if flags != 0 && code.form != formGEP {
		v.Flags |= flags & normal.AllowedFlags(op, v.Type)
	}
	if constant {
		p.expect(')')
	}
	return v
}

func (p *parser) binary(op ir.Op, pred ir.Pred, typedTwice bool) *ir.Value {
	x := p.operand()
	if p.expect(','); typedTwice {
		p.expectType(x.Type)
	}
	switch y := p.value(x.Type); op {
	case ir.OpICmp:
		return p.b.ICmp(pred, x, y)
	case ir.OpFCmp:
		return p.b.FCmp(pred, x, y)
	default:
		return p.b.Binary(op, x, y)
	}
}

func (p *parser) gepFlags() (flags ir.Flags) {
	for {
		switch {
		case p.acceptWord("inbounds"):
			flags |= ir.InBounds
		case p.acceptWord("nuw"):
			flags |= ir.FlagNUW
		case p.acceptWord("nusw"):
			flags |= ir.FlagNSW
		case p.acceptWord("inrange"):
			p.skip()
		default:
			return flags
		}
	}
}

func (p *parser) gep(flags ir.Flags) *ir.Value {
	start := p.start
	t := p.parseType()
	name := p.src[start:p.prevEnd]
	pointer, base := p.nextOperand(), len(p.values)
	for strings.HasPrefix(p.src[p.start:], ", i32 ") && p.isDigitAt(p.start+len(", i32 ")) { // a path of fields
		p.seek(p.start + len(", i32"))
		p.values = append(p.values, p.value(ir.I32))
	}
	for p.comma() {
		p.acceptWord("inrange")
		index := p.operand()
		p.values = append(p.values, index)
	}
	v := p.b.GEP(t, name, pointer, p.values[base:], flags)
	p.values = p.values[:base]
	return v
}

func (p *parser) part(op ir.Op) *ir.Value {
	whole := p.operand()
	var part *ir.Value
	if op == ir.OpInsertValue {
		part = p.nextOperand()
	}
	p.expect(',')
	for p.path = append(p.path[:0], p.count()); p.comma(); {
		p.path = append(p.path, p.count())
	}
	if op == ir.OpInsertValue {
		return p.b.InsertValue(whole, part, p.path)
	}
	return p.b.ExtractValue(whole, p.path)
}

func (p *parser) fixedOperands(op ir.Op) *ir.Value {
	x := p.operand()
	if op == ir.OpFNeg || op == ir.OpFreeze {
		return p.b.Emit(op, x.Type, x)
	}
	y := p.nextOperand()
	if op == ir.OpExtractElement {
		return p.b.Emit(op, x.Type.Lane(), x, y)
	}
	switch z := p.nextOperand(); op {
	case ir.OpSelect:
		return p.b.Select(x, y, z)
	case ir.OpShuffle:
		return p.b.Shuffle(x, y, z)
	default:
		return p.b.Emit(op, x.Type, x, y, z)
	}
}

// accessFlags passes the keywords before the operands of a memory access.
func (p *parser) accessFlags() (flags ir.Flags) {
	for p.kind == tokWord && (p.text == "volatile" || p.text == "atomic" || p.text == "weak") {
		if p.text == "volatile" {
			flags = ir.FlagVolatile
		}
		p.next()
	}
	return flags
}

// ordering reads what makes an access atomic. Of two orderings, it returns what is as strong as both.
func (p *parser) ordering() (order ir.Ordering, singleThread bool) {
	for p.kind == tokWord {
		if p.acceptWord("syncscope") {
			p.expect('(')
			singleThread = p.text == "singlethread"
			p.next()
			p.expect(')')
		} else if named := normal.OrderingNamed(p.text); named != ir.NotAtomic {
			order = order.With(named)
			p.next()
		} else {
			break
		}
	}
	return order, singleThread
}

// accessEnd reads the end of a memory access.
func (p *parser) accessEnd(flags ir.Flags) normal.Access {
	if p.acceptText(", align ") {
		return normal.Access{Align: p.count(), Flags: flags}
	}
	a := normal.Access{Flags: flags}
	if a.Order, _ = p.ordering(); p.comma() {
		p.expectWord("align")
		a.Align = p.count()
	}
	return a
}

func (p *parser) load() *ir.Value {
	flags := p.accessFlags()
	t := p.valueType()
	pointer := p.nextOperand()
	a := p.accessEnd(flags)
	v := p.b.Load(t, pointer, p.b.Alignment(a.Align, t))
	v.Flags = flags
	return p.b.Order(v, a.Order)
}

func (p *parser) store() *ir.Value {
	flags := p.accessFlags()
	x := p.operand()
	pointer := p.nextOperand()
	a := p.accessEnd(flags)
	v := p.b.Store(pointer, x, p.b.Alignment(a.Align, x.Type))
	v.Flags = flags
	return p.b.Order(v, a.Order)
}

func (p *parser) alloca() *ir.Value {
	var flags ir.Flags
	if p.acceptWord("inalloca") {
		flags = ir.FlagInAlloca
	}
	p.acceptWord("swifterror")
	t := p.parseType()
	var count *ir.Value
	var align int64
	for p.comma() {
		switch {
		case p.acceptWord("align"):
			align = p.count()
		case p.is("addrspace"):
			p.addressSpace()
		default:
			count = p.operand()
		}
	}
	v := p.b.Allocate(t, count, align)
	v.Flags = flags
	return v
}

func (p *parser) phi() *ir.Value {
	flags := p.flags()
	t := p.valueType()
	phi := p.b.Phi(t)
	phi.Flags = flags & normal.AllowedFlags(ir.OpPhi, t)
	here := p.b.Hoist()
	for more := p.kind == '['; more; more = p.comma() {
		p.expect('[')
		v := p.value(t)
		p.expect(',')
		p.b.Incoming(v, p.blockName())
		p.expect(']')
	}
	p.b.Builder = here
	return phi
}

func (p *parser) terminator(op ir.Op) {
	switch {
	case op == ir.OpBr && p.is("label"):
		p.b.Br(p.successor())
	case op == ir.OpBr:
		condition := p.operand()
		p.expect(',')
		then := p.successor()
		p.expect(',')
		p.b.CondBr(condition, then, p.successor())
	case op == ir.OpSwitch:
		p.switchInstruction()
	case op == ir.OpUnreachable:
		p.b.Emit(op, ir.Void)
	default:
		if t := p.parseType(); t == ir.Void {
			p.b.Emit(op, ir.Void)
		} else {
			p.b.CheckValueType(t)
			p.b.Emit(op, ir.Void, p.value(t))
		}
	}
}

func (p *parser) switchInstruction() {
	x := p.operand()
	p.expect(',')
	otherwise := p.successor()
	p.expect('[')
	for p.arms = p.arms[:0]; !p.accept(']'); {
		value := p.operand()
		p.expect(',')
		p.arms = append(p.arms, normal.Arm{Value: value, To: p.successor()})
	}
	p.b.Switch(x, otherwise, p.arms)
}

func (p *parser) rareInstruction(word string) *ir.Value {
	switch word {
	case "va_arg":
		list := p.operand()
		p.expect(',')
		return p.b.Emit(ir.OpVAArg, p.valueType(), list)
	case "landingpad":
		return p.landingPad()
	case "indirectbr":
		p.indirectBr()
	case "fence":
		p.b.Fence(p.ordering())
	case "cmpxchg":
		flags := p.accessFlags()
		return p.b.CmpXchg(p.operand(), p.nextOperand(), p.nextOperand(), p.accessEnd(flags))
	case "atomicrmw":
		flags := p.accessFlags()
		operation := p.text
		if !p.accept(tokWord) {
			p.expected("an operation")
		}
		return p.b.AtomicRMW(operation, p.operand(), p.nextOperand(), p.accessEnd(flags))
	}
	return nil
}

func (p *parser) landingPad() *ir.Value {
	v := p.b.Emit(ir.OpLandingPad, p.valueType())
	if p.acceptWord("cleanup") {
		v.Flags = ir.FlagCleanup
	}
	for p.acceptWord("catch") || p.acceptWord("filter") {
		p.b.AddClause(v, p.operand())
	}
	return v
}

func (p *parser) indirectBr() {
	address := p.operand()
	p.expect(',')
	taken := p.blockAddresses()[&p.b.Func.Global]
	var targets []*ir.Block
	var numbers []int
	for p.expect('['); p.more(']', len(targets) == 0); {
		p.expectWord("label")
		numbers = append(numbers, taken[p.symbol()])
		targets = append(targets, p.blockName())
	}
	p.b.IndirectBr(address, targets, numbers, len(taken))
}
