package main

import (
	"slices"
	"text/scanner"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
)

// Each type of the language is one type of llir's, so == compares them.
var (
	intType    types.Type = types.I64
	floatType  types.Type = types.Double
	boolType   types.Type = types.I1
	stringType types.Type = types.I8Ptr // ends with a zero, never changes, and is never freed

	basicTypes = map[string]types.Type{"int": intType, "float": floatType, "bool": boolType, "string": stringType}
)

func typeName(t types.Type) string {
	for name, basic := range basicTypes {
		if t == basic {
			return name
		}
	}
	if t == types.Void {
		return "nothing"
	}
	return t.Name()
}

// A compiler translates one program.
type compiler struct {
	lexer
	module    *ir.Module
	libc      library
	structs   map[string]types.Type
	fields    map[types.Type][]string
	functions map[string]*ir.Func

	function *ir.Func
	block    *ir.Block // where instructions go
	scopes   []map[string]*ir.InstAlloca
}

// translate reads: { struct | function }. Everything is declared before it is used.
func translate(name, source string) (m *ir.Module, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case sourceError:
			err = problem
		default:
			panic(problem)
		}
	}()
	m = ir.NewModule()
	m.SourceFilename = name
	c := &compiler{
		module: m, libc: declareLibrary(m),
		structs: map[string]types.Type{}, fields: map[types.Type][]string{}, functions: map[string]*ir.Func{},
	}
	for c.start(name, source); c.kind != scanner.EOF; {
		if c.accept("struct") {
			c.structDeclaration()
		} else {
			c.functionDeclaration()
		}
	}
	return m, nil
}

func (c *compiler) newName() string {
	if c.structs[c.text] != nil || c.functions[c.text] != nil || basicTypes[c.text] != nil {
		fail(c.pos(), "%s is declared twice", c.text)
	}
	return c.name()
}

// typedNames reads a list of: name ":" type.
func (c *compiler) typedNames(open, end string) (names []string, list []types.Type) {
	c.list(open, end, func() {
		if slices.Contains(names, c.text) {
			fail(c.pos(), "%s is declared twice", c.text)
		}
		names = append(names, c.name())
		c.expect(":")
		list = append(list, c.namedType())
	})
	return names, list
}

func (c *compiler) namedType() types.Type {
	pos, name := c.pos(), c.name()
	if t := basicTypes[name]; t != nil {
		return t
	}
	if c.structs[name] == nil {
		fail(pos, "unknown type %s", name)
	}
	return c.structs[name]
}

// structDeclaration reads: name "{" fields "}".
func (c *compiler) structDeclaration() {
	name := c.newName()
	names, fields := c.typedNames("{", "}")
	t := c.module.NewTypeDef(name, types.NewStruct(fields...))
	c.structs[name], c.fields[t] = t, names
}

// functionDeclaration reads: "fn" name "(" parameters ")" [ ":" type ] block.
// Structs are passed and returned as they are: irwasm works out how.
func (c *compiler) functionDeclaration() {
	c.expect("fn")
	pos, name := c.pos(), c.newName()
	names, paramTypes := c.typedNames("(", ")")
	var result types.Type = types.Void
	if c.accept(":") {
		result = c.namedType()
	}
	var params []*ir.Param
	for i, t := range paramTypes {
		params = append(params, ir.NewParam(names[i], t))
	}
	c.function = c.module.NewFunc(name, result, params...)
	if name != "main" { // so that a program may call its own function "strlen"
		c.function.SetName("pebble." + name)
		c.function.Linkage = enum.LinkageInternal
	} else if len(params) > 0 || result != types.Void {
		fail(pos, "main takes and returns nothing")
	}
	c.functions[name], c.block = c.function, c.function.NewBlock("")
	c.scopes = []map[string]*ir.InstAlloca{{}}
	for i, param := range params {
		c.declareVariable(names[i], param)
	}
	if returns := c.blockStatement(); result == types.Void {
		c.block.NewRet(nil)
	} else if returns {
		c.block.NewUnreachable()
	} else {
		fail(pos, "%s can end without returning %s", name, typeName(result))
	}
}
