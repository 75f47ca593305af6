package main

import (
	"strconv"
	"text/scanner"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

var precedence = map[string]int{
	"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3, "+": 4, "-": 4, "*": 5, "/": 5, "%": 5,
}

const unaryPrecedence = 6

var comparisons = map[string]struct {
	ints   enum.IPred
	floats enum.FPred
}{
	"==": {enum.IPredEQ, enum.FPredOEQ}, "!=": {enum.IPredNE, enum.FPredUNE},
	"<": {enum.IPredSLT, enum.FPredOLT}, "<=": {enum.IPredSLE, enum.FPredOLE},
	">": {enum.IPredSGT, enum.FPredOGT}, ">=": {enum.IPredSGE, enum.FPredOGE},
}

func (c *compiler) expressionOf(t types.Type) value.Value { return c.operandOf(t, 0) }

func (c *compiler) operandOf(t types.Type, above int) value.Value {
	pos, v := c.pos(), c.operand(above)
	if v.Type() != t {
		fail(pos, "expected %s, found %s", typeName(t), typeName(v.Type()))
	}
	return v
}

// operand reads an expression whose operators have more than the given precedence.
func (c *compiler) operand(above int) value.Value {
	x := c.unary()
	for precedence[c.text] > above {
		pos, operator := c.pos(), c.next()
		left := x.Type()
		if operator == "&&" || operator == "||" {
			x = c.shortCircuit(operator, x)
		} else {
			x = c.binary(operator, x, c.operandOf(left, precedence[operator]))
		}
		if x == nil {
			fail(pos, "%s does not work on %s", operator, typeName(left))
		}
	}
	return x
}

// shortCircuit reads the right operand of && or ||. Like binary, it gives nil if x has the wrong type.
func (c *compiler) shortCircuit(operator string, x value.Value) value.Value {
	if x.Type() != boolType {
		return nil
	}
	left, right, end := c.block, c.function.NewBlock(""), c.function.NewBlock("")
	if operator == "&&" {
		left.NewCondBr(x, right, end)
	} else {
		left.NewCondBr(x, end, right)
	}
	c.block = right
	y := c.operandOf(boolType, precedence[operator])
	right, c.block = c.block, end
	right.NewBr(end)
	return end.NewPhi(ir.NewIncoming(x, left), ir.NewIncoming(y, right))
}

func (c *compiler) binary(operator string, x, y value.Value) value.Value {
	b := c.block
	if predicate, ok := comparisons[operator]; ok {
		switch x.Type() {
		case intType:
			return b.NewICmp(predicate.ints, x, y)
		case floatType:
			return b.NewFCmp(predicate.floats, x, y)
		case stringType:
			return b.NewICmp(predicate.ints, b.NewCall(c.libc.strcmp, x, y), constant.NewInt(types.I32, 0))
		}
	}
	switch typeName(x.Type()) + operator {
	case "int+":
		return b.NewAdd(x, y)
	case "int-":
		return b.NewSub(x, y)
	case "int*":
		return b.NewMul(x, y)
	case "int/":
		return b.NewSDiv(x, y)
	case "int%":
		return b.NewSRem(x, y)
	case "float+":
		return b.NewFAdd(x, y)
	case "float-":
		return b.NewFSub(x, y)
	case "float*":
		return b.NewFMul(x, y)
	case "float/":
		return b.NewFDiv(x, y)
	case "string+":
		return c.concatenate(x, y)
	}
	return nil
}

// unary reads: ( "-" | "!" ) unary | primary { "." name }.
func (c *compiler) unary() value.Value {
	pos := c.pos()
	if c.accept("!") {
		x := c.operandOf(boolType, unaryPrecedence)
		return c.block.NewXor(x, constant.True)
	}
	if c.accept("-") {
		switch x := c.unary(); x.Type() {
		case intType:
			return c.block.NewSub(constant.NewInt(types.I64, 0), x)
		case floatType:
			return c.block.NewFNeg(x)
		}
		fail(pos, "only numbers can be negated")
	}
	x := c.primary()
	if x.Type() == types.Void {
		fail(pos, "this call has no result")
	}
	for c.accept(".") {
		x = c.block.NewExtractValue(x, uint64(c.field(x.Type())))
	}
	return x
}

// primary reads: literal | "(" expression ")" | name | name "(" arguments ")" | name "{" fields "}".
func (c *compiler) primary() value.Value {
	pos := c.pos()
	if c.kind == scanner.Int || c.kind == scanner.Float || c.kind == scanner.String {
		return c.literal()
	}
	if c.accept("(") {
		x := c.operand(0)
		c.expect(")")
		return x
	}
	name := c.name()
	switch slot, f, t := c.variable(name), c.functions[name], c.structs[name]; {
	case name == "true" || name == "false":
		return constant.NewBool(name == "true")
	case slot != nil:
		return c.block.NewLoad(slot.ElemType, slot)
	case f != nil:
		args := c.arguments("(", ")", f.Sig.Params...)
		return c.block.NewCall(f, args...)
	case t != nil:
		var whole value.Value = constant.NewUndef(t)
		for i, field := range c.arguments("{", "}", t.(*types.StructType).Fields...) {
			whole = c.block.NewInsertValue(whole, field, uint64(i))
		}
		return whole
	}
	x := c.builtin(name)
	if x == nil {
		fail(pos, "unknown name %s", name)
	}
	return x
}

func (c *compiler) literal() value.Value {
	kind := c.kind
	pos, text := c.pos(), c.next()
	if n, err := strconv.ParseInt(text, 0, 64); kind == scanner.Int && err == nil {
		return constant.NewInt(types.I64, n)
	}
	if x, err := strconv.ParseFloat(text, 64); kind == scanner.Float && err == nil {
		return constant.NewFloat(types.Double, x)
	}
	s, err := strconv.Unquote(text)
	if err != nil {
		fail(pos, "%s is out of range", text)
	}
	return c.stringConstant(s)
}

// arguments reads a list of one expression for each type.
func (c *compiler) arguments(open, end string, wanted ...types.Type) (args []value.Value) {
	pos := c.pos()
	c.list(open, end, func() {
		if len(args) == len(wanted) {
			fail(c.pos(), "too many values: expected %d", len(wanted))
		}
		args = append(args, c.expressionOf(wanted[len(args)]))
	})
	if len(args) < len(wanted) {
		fail(pos, "too few values: expected %d", len(wanted))
	}
	return args
}
