package llir

import (
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
)

var floatTypes = map[string]*ir.Type{
	"half": ir.F16, "bfloat": ir.BF16, "float": ir.F32, "double": ir.F64, "fp128": ir.F128,
}

func (c *converter) convertType(source types.Type) *ir.Type {
	source = unwrap(c, source, "a type")
	if name := source.Name(); name != "" && c.typeDefs[name] != nil { // the text has only the name
		source = unwrap(c, c.typeDefs[name], "a type")
	}
	switch t := source.(type) {
	case *types.IntType:
		return c.b.IntType(count(t.BitSize))
	case *types.PointerType:
		return c.b.PointerType(int64(t.AddrSpace))
	case *types.VoidType:
		return ir.Void
	case *types.TokenType:
		return ir.Token
	case *types.FloatType:
		if floatTypes[t.Kind.String()] == nil {
			c.b.Fail("unsupported type %s", t.Kind)
		}
		return floatTypes[t.Kind.String()]
	}
	t := c.types[source]
	if t == nil {
		c.descend()
		t = c.compoundType(source)
		c.types[source] = t
		c.depth--
	}
	return t
}

func (c *converter) compoundType(source types.Type) *ir.Type {
	switch t := source.(type) {
	case *types.ArrayType:
		return c.b.ArrayType(c.convertType(t.ElemType), count(t.Len))
	case *types.VectorType:
		if t.Scalable {
			c.b.Fail("unsupported scalable vector")
		}
		return c.b.VectorType(c.convertType(t.ElemType), count(t.Len))
	case *types.FuncType:
		return c.b.FuncType(c.convertType(t.RetType), c.convertTypes(t.Params), t.Variadic)
	case *types.StructType:
		if t.Opaque {
			return ir.Opaque
		}
		result := c.b.StructType(c.convertTypes(t.Fields), t.Packed)
		if t.TypeName != "" {
			c.b.NameType(result, t.TypeName)
		}
		return result
	}
	c.b.Fail("unsupported type %s", source.LLString())
	return nil
}

func (c *converter) convertTypes(list []types.Type) []*ir.Type {
	converted := make([]*ir.Type, len(list))
	for i, t := range list {
		converted[i] = c.convertType(t)
	}
	return converted
}

func (c *converter) valueType(source types.Type) *ir.Type {
	t := c.convertType(source)
	c.b.CheckValueType(t)
	return t
}

// count keeps a number that is too large from turning negative.
func count(n uint64) int64 { return int64(min(n, ir.HugeSize)) }

// signature returns the type of f. Where Params and Sig disagree Params count, as they do when llir prints.
func (c *converter) signature(f *ll.Func) *types.FuncType {
	c.require(f.Sig, "the signature of @"+f.GlobalName)
	same := len(f.Params) == len(f.Sig.Params)
	for i, param := range f.Params {
		c.require(param, "a parameter of @"+f.GlobalName)
		same = same && isIdentical(param.Typ, f.Sig.Params[i])
	}
	if same || len(f.Params) == 0 {
		return f.Sig
	}
	sig := &types.FuncType{RetType: f.Sig.RetType, Variadic: f.Sig.Variadic}
	for _, param := range f.Params {
		sig.Params = append(sig.Params, param.Typ)
	}
	return sig
}

// pointee returns the type that v points at, or nil.
func (c *converter) pointee(v value.Value) types.Type {
	if pointer, ok := c.typeOf(v).(*types.PointerType); ok {
		return unwrap(c, pointer.ElemType, "the element type of a pointer")
	}
	return nil
}

// calleeType returns the type of the function that v points at.
func (c *converter) calleeType(v value.Value) *types.FuncType {
	c.require(v, "the callee")
	sig, ok := c.pointee(v).(*types.FuncType)
	if !ok {
		c.b.Fail("the callee is no pointer to a function")
	}
	return sig
}

// typeOf is v.Type() without its writes. It is needed only for callees, for byval without a
// type, and for values that are used before their definition: other types come from operands.
func (c *converter) typeOf(v value.Value) types.Type {
	c.descend()
	t := unwrap(c, c.statedType(unwrap(c, v, "an operand")), "the type of an operand")
	c.depth--
	return t
}

func (c *converter) statedType(v value.Value) types.Type {
	switch v := v.(type) {
	case *ll.Func:
		return types.NewPointer(c.signature(v))
	case *ll.Global:
		return types.NewPointer(v.ContentType)
	case *ll.InstAlloca:
		return types.NewPointer(v.ElemType)
	case *ll.InstCall:
		return c.calleeType(v.Callee).RetType
	case *ll.TermInvoke:
		return c.calleeType(v.Invokee).RetType
	case *ll.InstLoad:
		return v.ElemType
	case *ll.InstVAArg:
		return v.ArgType
	case *ll.InstLandingPad:
		return v.ResultType
	case *ll.InstCatchPad, *ll.InstCleanupPad, *ll.TermCatchSwitch:
		return types.Token
	case *ll.Alias:
		return c.typeOf(v.Aliasee)
	case *constant.DSOLocalEquivalent:
		return c.typeOf(v.Func)
	case *constant.NoCFI:
		return c.typeOf(v.Func)
	}
	if _, _, to, ok := asCast(v); ok {
		return to
	}
	if t := cachedType(v); t != nil {
		return t
	}
	return c.derivedType(v)
}

// derivedType serves the values that were written as struct literals, without their Typ.
func (c *converter) derivedType(v value.Value) types.Type {
	switch v := v.(type) {
	case *ll.InstPhi:
		if len(v.Incs) > 0 && v.Incs[0] != nil {
			return c.typeOf(v.Incs[0].X)
		}
	case *ll.InstSelect:
		return c.typeOf(v.ValueTrue)
	case *ll.InstFreeze:
		return c.typeOf(v.X)
	case *ll.InstICmp:
		return c.comparisonType(v.X)
	case *ll.InstFCmp:
		return c.comparisonType(v.X)
	}
	if e, ok := asBinary(v); ok {
		return c.typeOf(e.x)
	}
	c.b.Fail("the type of %s is unknown: set its Typ, or make it with a constructor", summary(v))
	return nil
}

func (c *converter) comparisonType(operand value.Value) types.Type {
	if vector, ok := c.typeOf(operand).(*types.VectorType); ok {
		return types.NewVector(vector.Len, types.I1)
	}
	return types.I1
}

// typeName returns how messages spell t, which came from source.
func typeName(source types.Type, t *ir.Type) string {
	if s, ok := source.(*types.StructType); ok && s.TypeName != "" {
		return "%" + s.TypeName
	}
	return t.String()
}
