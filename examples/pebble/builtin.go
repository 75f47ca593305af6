package main

import (
	"strings"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// A library holds the functions that programs need from C. irwasm has them built in, and links those that are used.
type library struct{ printf, malloc, strlen, strcmp, strcpy, strcat, sqrt *ir.Func }

func declareLibrary(m *ir.Module) library {
	declare := func(name string, result types.Type, paramTypes ...types.Type) *ir.Func {
		var params []*ir.Param
		for _, t := range paramTypes {
			params = append(params, ir.NewParam("", t))
		}
		return m.NewFunc(name, result, params...)
	}
	size := types.I32 // on wasm32
	l := library{
		printf: declare("printf", types.I32, stringType),
		malloc: declare("malloc", stringType, size),
		strlen: declare("strlen", size, stringType),
		strcmp: declare("strcmp", types.I32, stringType, stringType),
		strcpy: declare("strcpy", stringType, stringType, stringType),
		strcat: declare("strcat", stringType, stringType, stringType),
		sqrt:   declare("llvm.sqrt.f64", floatType, floatType),
	}
	l.printf.Sig.Variadic = true
	return l
}

// builtin reads the arguments of a built-in function. It gives nil if there is none of that name.
func (c *compiler) builtin(name string) value.Value {
	argument := func(t types.Type) value.Value { return c.arguments("(", ")", t)[0] }
	switch name {
	case "print":
		return c.print()
	case "len":
		s := argument(stringType)
		return c.block.NewZExt(c.block.NewCall(c.libc.strlen, s), intType)
	case "sqrt":
		x := argument(floatType)
		return c.block.NewCall(c.libc.sqrt, x)
	case "float":
		n := argument(intType)
		return c.block.NewSIToFP(n, floatType)
	case "int":
		x := argument(floatType)
		return c.block.NewFPToSI(x, intType)
	}
	return nil
}

// print writes any values on one line, with spaces between them.
func (c *compiler) print() value.Value {
	var formats []string
	var args []value.Value
	c.list("(", ")", func() { formats = append(formats, c.format(c.operand(0), &args)) })
	format := c.stringConstant(strings.Join(formats, " ") + "\n")
	printed := c.block.NewCall(c.libc.printf, append([]value.Value{format}, args...)...)
	return c.block.NewSExt(printed, intType)
}

// format returns printf's format for x, and appends the arguments that go with it.
func (c *compiler) format(x value.Value, args *[]value.Value) string {
	switch t := x.Type(); t {
	case intType, floatType, stringType:
		*args = append(*args, x)
		return map[types.Type]string{intType: "%lld", floatType: "%g", stringType: "%s"}[t]
	case boolType:
		return c.format(c.block.NewSelect(x, c.stringConstant("true"), c.stringConstant("false")), args)
	default:
		var fields []string
		for i, name := range c.fields[t] {
			fields = append(fields, name+": "+c.format(c.block.NewExtractValue(x, uint64(i)), args))
		}
		return t.Name() + "{" + strings.Join(fields, ", ") + "}"
	}
}

func (c *compiler) stringConstant(s string) value.Value {
	g := c.module.NewGlobalDef("", constant.NewCharArrayFromString(s+"\x00"))
	g.Immutable, g.Linkage = true, enum.LinkagePrivate
	return constant.NewBitCast(g, stringType)
}

func (c *compiler) concatenate(x, y value.Value) value.Value {
	b := c.block
	length := b.NewAdd(b.NewCall(c.libc.strlen, x), b.NewCall(c.libc.strlen, y))
	joined := b.NewCall(c.libc.malloc, b.NewAdd(length, constant.NewInt(types.I32, 1)))
	return b.NewCall(c.libc.strcat, b.NewCall(c.libc.strcpy, joined, x), y)
}
