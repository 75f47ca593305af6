package llir

import (
	"math/big"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
)

// maxConstants bounds the size of one operand. Constants that share their
// parts can stand for a tree that is exponentially larger than they are.
const maxConstants = 1 << 21

func (c *converter) constant(source constant.Constant) *ir.Value {
	if c.constants++; c.depth == 0 {
		c.constants = 0
	} else if c.constants > maxConstants {
		c.unprintable = true
		c.b.Fail("a constant has more than %d parts", maxConstants)
	}
	c.descend()
	v := c.simpleConstant(source)
	if v == nil {
		v = c.compoundConstant(source)
	}
	c.depth--
	return v
}

func (c *converter) simpleConstant(source constant.Constant) *ir.Value {
	f := c.b.Func
	switch k := source.(type) {
	case *constant.Int:
		c.require(k.X, "the value of an integer")
		t := c.convertType(k.Typ)
		if t.IsWord() && k.X.IsInt64() {
			return f.Int(t, k.X.Int64())
		}
		return f.BigConst(t, new(big.Int).Set(k.X))
	case *constant.Float:
		t := c.convertType(k.Typ)
		return f.BigConst(t, c.floatBits(k, t))
	case *constant.Null:
		return f.Zero(c.convertType(k.Typ))
	case *constant.NoneToken:
		return f.Zero(ir.Token)
	case *constant.ZeroInitializer:
		return f.Zero(c.valueType(k.Typ))
	case *constant.Undef:
		return f.Undef(c.valueType(k.Typ))
	case *constant.Poison:
		return f.Poison(c.valueType(k.Typ))
	case *ll.Func:
		return c.address(k, k.GlobalName)
	case *ll.Global:
		return c.address(k, k.GlobalName)
	case *ll.Alias:
		return c.address(k, k.GlobalName)
	}
	return nil
}

func (c *converter) compoundConstant(source constant.Constant) *ir.Value {
	switch k := source.(type) {
	case *constant.CharArray:
		t := c.stringType(k)
		c.b.CheckValueType(t)
		parts := make([]*ir.Value, len(k.X))
		for i, char := range k.X {
			parts[i] = c.b.Func.Const(ir.I8, uint64(char))
		}
		return c.b.Func.ConstParts(t, parts)
	case *constant.Index:
		return c.value(k.Constant)
	case *constant.DSOLocalEquivalent:
		return c.value(k.Func)
	case *constant.NoCFI:
		return c.value(k.Func)
	case *constant.BlockAddress:
		return c.blockAddress(k)
	}
	if t, elements := c.elements(source); t != nil {
		c.b.CheckValueType(t)
		parts := make([]*ir.Value, len(elements))
		for i, element := range elements {
			parts[i] = c.valueOfType(element, t.Part(int64(i)))
		}
		return c.b.Compound(t, parts)
	}
	v := c.expression(source)
	if v == nil {
		c.b.Fail("unsupported constant of the Go type %T", source)
	}
	return v
}

func (c *converter) blockAddress(k *constant.BlockAddress) *ir.Value {
	f, ok := unwrap[value.Value](c, k.Func, "the function of a blockaddress").(*ll.Func)
	if !ok || c.globals[f] == nil || c.blockNumber(f, c.sourceBlock(k.Block)) == 0 {
		c.b.Fail("blockaddress must name a function of the module and one of its blocks")
	}
	return c.b.BlockAddress(c.blockNumber(f, c.sourceBlock(k.Block)))
}

func (c *converter) stringType(k *constant.CharArray) *ir.Type {
	t := c.b.ArrayType(ir.I8, int64(len(k.X)))
	if k.Typ != nil && c.convertType(k.Typ) != t {
		c.b.Fail("a string of type %s has %d bytes", c.convertType(k.Typ), len(k.X))
	}
	return t
}

// elements returns the type and parts of a constant struct, array or vector, and otherwise nil.
func (c *converter) elements(source constant.Constant) (*ir.Type, []constant.Constant) {
	var stated types.Type
	var elements []constant.Constant
	switch k := source.(type) {
	case *constant.Struct:
		stated, elements = k.Typ, k.Fields
	case *constant.Array:
		stated, elements = k.Typ, k.Elems
	case *constant.Vector:
		stated, elements = k.Typ, k.Elems
	default:
		return nil, nil
	}
	t := c.convertType(stated)
	if t == ir.Opaque || t.NumParts() != int64(len(elements)) {
		c.b.Fail("a constant of type %s has %d elements", t, len(elements))
	}
	return t, elements
}

// initializer writes a constant of type t straight into d, so that it costs no more memory than its bytes.
func (c *converter) initializer(d *ir.Data, at int64, t *ir.Type, source constant.Constant) {
	expect := func(found *ir.Type) {
		if found != t {
			c.b.Fail("the initializer has a value of type %s where %s is expected", found, t)
		}
	}
	source = unwrap(c, source, "a value in the initializer")
	switch k := source.(type) {
	case *constant.ZeroInitializer, *constant.Undef, *constant.Poison:
		expect(c.convertType(c.typeOf(k)))
	case *constant.CharArray:
		expect(c.stringType(k))
		copy(c.b.Reserve(d, at, t.Len), k.X)
	case *constant.Struct, *constant.Array:
		found, elements := c.elements(k)
		expect(found) // so t bounds the recursion
		for i, element := range elements {
			if part := t.Part(int64(i)); part.StoreSize() > 0 {
				c.initializer(d, at+t.Offset(int64(i)), part, element)
			}
		}
	default:
		c.b.BeginConstants()
		v := c.value(source)
		expect(v.Type)
		c.b.Put(d, at, v)
	}
}
