package main

import (
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// blockStatement reads: "{" { statement } "}". Like statement, it reports whether every path returns.
func (c *compiler) blockStatement() (returns bool) {
	c.scopes = append(c.scopes, map[string]*ir.InstAlloca{})
	for c.expect("{"); !c.accept("}"); {
		returns = c.statement() || returns
	}
	c.scopes = c.scopes[:len(c.scopes)-1]
	return returns
}

func (c *compiler) statement() (returns bool) {
	switch {
	case c.accept("if"):
		return c.ifStatement()
	case c.accept("while"):
		c.whileStatement()
		return false
	case c.accept("let"): // "let" name "=" expression ";"
		name := c.name()
		c.expect("=")
		c.declareVariable(name, c.operand(0))
	case c.accept("return"): // "return" [ expression ] ";"
		var result value.Value
		if t := c.function.Sig.RetType; t != types.Void {
			result = c.expressionOf(t)
		}
		c.block.NewRet(result)
		c.block, returns = c.function.NewBlock(""), true
	case c.variable(c.text) != nil:
		c.assignment()
	default: // call ";"
		c.primary()
	}
	c.expect(";")
	return returns
}

// declareVariable gives a variable memory in the entry block. The optimizer turns that into registers.
func (c *compiler) declareVariable(name string, initial value.Value) {
	slot := c.function.Blocks[0].NewAlloca(initial.Type())
	c.block.NewStore(initial, slot)
	c.scopes[len(c.scopes)-1][name] = slot
}

func (c *compiler) variable(name string) *ir.InstAlloca {
	for _, scope := range slices.Backward(c.scopes) {
		if slot := scope[name]; slot != nil {
			return slot
		}
	}
	return nil
}

// assignment reads: name { "." name } "=" expression.
func (c *compiler) assignment() {
	slot := c.variable(c.name())
	address, t := value.Value(slot), slot.ElemType
	for c.accept(".") {
		i := c.field(t)
		address = c.block.NewGetElementPtr(t, address, constant.NewInt(types.I32, 0),
			constant.NewInt(types.I32, int64(i)))
		t = t.(*types.StructType).Fields[i]
	}
	c.expect("=")
	v := c.expressionOf(t) // first, since it may move on to another block
	c.block.NewStore(v, address)
}

// field reads the name of a field of t, and returns its index.
func (c *compiler) field(t types.Type) int {
	pos, name := c.pos(), c.name()
	i := slices.Index(c.fields[t], name)
	if i < 0 {
		fail(pos, "%s has no field %s", typeName(t), name)
	}
	return i
}

// ifStatement reads: expression block [ "else" ( block | "if" ... ) ].
func (c *compiler) ifStatement() (returns bool) {
	condition := c.expressionOf(boolType)
	then, otherwise, end := c.function.NewBlock(""), c.function.NewBlock(""), c.function.NewBlock("")
	c.block.NewCondBr(condition, then, otherwise)
	c.block = then
	returns = c.blockStatement()
	c.block.NewBr(end)
	switch c.block = otherwise; {
	case !c.accept("else"):
		returns = false
	case c.accept("if"):
		returns = c.ifStatement() && returns
	default:
		returns = c.blockStatement() && returns
	}
	c.block.NewBr(end)
	c.block = end
	return returns
}

// whileStatement reads: expression block.
func (c *compiler) whileStatement() {
	test, body, end := c.function.NewBlock(""), c.function.NewBlock(""), c.function.NewBlock("")
	c.block.NewBr(test)
	c.block = test
	condition := c.expressionOf(boolType)
	c.block.NewCondBr(condition, body, end)
	c.block = body
	c.blockStatement()
	c.block.NewBr(test)
	c.block = end
}
