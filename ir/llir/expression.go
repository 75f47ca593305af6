package llir

import (
	"fmt"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// expression converts what can be an instruction or a constant expression, and gives nil for all else.
func (c *converter) expression(source any) *ir.Value {
	if e, ok := asBinary(source); ok {
		x := c.value(e.x)
		return withFlags(c.b.Binary(e.op, x, c.valueOfType(e.y, x.Type)), e.flags)
	}
	if op, from, to, ok := asCast(source); ok {
		return c.b.Convert(op, c.value(from), c.valueType(to))
	}
	switch v := source.(type) {
	case *ll.InstICmp:
		return c.compare(ir.OpICmp, v.Pred, v.X, v.Y)
	case *constant.ExprICmp:
		return c.compare(ir.OpICmp, v.Pred, v.X, v.Y)
	case *ll.InstFCmp:
		return withFlags(c.compare(ir.OpFCmp, v.Pred, v.X, v.Y), flagsOf(v.FastMathFlags))
	case *constant.ExprFCmp:
		return c.compare(ir.OpFCmp, v.Pred, v.X, v.Y)
	case *ll.InstGetElementPtr:
		return gep(c, v.ElemType, v.Src, v.Indices, v.InBounds)
	case *constant.ExprGetElementPtr:
		return gep(c, v.ElemType, v.Src, v.Indices, v.InBounds)
	case *ll.InstSelect:
		return withFlags(c.b.Select(c.value(v.Cond), c.value(v.ValueTrue), c.value(v.ValueFalse)),
			flagsOf(v.FastMathFlags))
	case *constant.ExprSelect:
		return c.b.Select(c.value(v.Cond), c.value(v.X), c.value(v.Y))
	case *ll.InstFNeg:
		return withFlags(c.likeFirst(ir.OpFNeg, v.X), flagsOf(v.FastMathFlags))
	case *constant.ExprFNeg:
		return c.likeFirst(ir.OpFNeg, v.X)
	}
	return c.partExpression(source)
}

// partExpression converts what takes aggregates and vectors apart, or puts them together.
func (c *converter) partExpression(source any) *ir.Value {
	switch v := source.(type) {
	case *ll.InstExtractValue:
		return c.b.ExtractValue(c.value(v.X), c.path(v.Indices))
	case *constant.ExprExtractValue:
		return c.b.ExtractValue(c.value(v.X), c.path(v.Indices))
	case *ll.InstInsertValue:
		return c.b.InsertValue(c.value(v.X), c.value(v.Elem), c.path(v.Indices))
	case *constant.ExprInsertValue:
		return c.b.InsertValue(c.value(v.X), c.value(v.Elem), c.path(v.Indices))
	case *ll.InstExtractElement:
		return c.extractElement(v.X, v.Index)
	case *constant.ExprExtractElement:
		return c.extractElement(v.X, v.Index)
	case *ll.InstInsertElement:
		return c.likeFirst(ir.OpInsertElement, v.X, v.Elem, v.Index)
	case *constant.ExprInsertElement:
		return c.likeFirst(ir.OpInsertElement, v.X, v.Elem, v.Index)
	case *ll.InstShuffleVector:
		return c.b.Shuffle(c.value(v.X), c.value(v.Y), c.value(v.Mask))
	case *constant.ExprShuffleVector:
		return c.b.Shuffle(c.value(v.X), c.value(v.Y), c.value(v.Mask))
	}
	return nil
}

func withFlags(v *ir.Value, flags ir.Flags) *ir.Value {
	if flags != 0 {
		v.Flags |= flags & normal.AllowedFlags(v.Op, v.Type)
	}
	return v
}

// likeFirst inserts an instruction whose result has the type of its first operand.
func (c *converter) likeFirst(op ir.Op, operands ...value.Value) *ir.Value {
	args := c.values(operands...)
	return c.b.Emit(op, args[0].Type, args...)
}

func (c *converter) extractElement(vector, index value.Value) *ir.Value {
	x := c.value(vector)
	return c.b.Emit(ir.OpExtractElement, x.Type.Lane(), x, c.value(index))
}

func (c *converter) compare(op ir.Op, predicate fmt.Stringer, left, right value.Value) *ir.Value {
	x := c.value(left)
	y, name := c.valueOfType(right, x.Type), predicate.String()
	for pred := range 2 * ir.PredSigned {
		switch {
		case pred.Name(op) != name:
		case op == ir.OpICmp:
			return c.b.ICmp(pred, x, y)
		default:
			return c.b.FCmp(pred, x, y)
		}
	}
	c.b.Fail("unknown predicate %s", name)
	return nil
}

func gep[T value.Value](c *converter, elem types.Type, pointer value.Value, indexes []T, inBounds bool) *ir.Value {
	t, p, converted := c.convertType(elem), c.value(pointer), make([]*ir.Value, len(indexes))
	for i, index := range indexes {
		converted[i] = c.value(index)
	}
	return c.b.GEP(t, typeName(elem, t), p, converted, flagIf(inBounds, ir.InBounds))
}

func (c *converter) path(indexes []uint64) []int64 {
	if len(indexes) == 0 {
		c.b.Fail("it needs at least one index")
	}
	path := make([]int64, len(indexes))
	for i, index := range indexes {
		path[i] = count(index)
	}
	return path
}
