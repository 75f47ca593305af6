package llir

import (
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// paramAttrs converts the attributes of v, a parameter or argument of type t.
func (c *converter) paramAttrs(list []ll.ParamAttribute, v value.Value, t *ir.Type) (a ir.ParamAttrs) {
	aligned := false
	for _, attr := range list {
		aligned = c.addAttr(&a, attr) || aligned
	}
	if a.Has(normal.Pointing) && a.Pointee == nil && t == ir.Ptr {
		a.Pointee = c.convertType(c.pointee(v))
	}
	c.b.CompleteParam(&a, t, aligned)
	return a
}

func (c *converter) resultAttrs(list []ll.ReturnAttribute, t *ir.Type) (a ir.ParamAttrs) {
	for _, attr := range list {
		c.addAttr(&a, attr)
	}
	normal.Restrict(&a, t)
	return a
}

// addAttr adds an attribute of a parameter or result, and reports whether it is an alignment.
func (c *converter) addAttr(a *ir.ParamAttrs, attr any) (aligned bool) {
	pointing := func(set ir.Attr, t types.Type) {
		if a.Set |= set; t != nil {
			a.Pointee = c.convertType(t)
		}
	}
	switch attr := c.byValue(attr).(type) {
	case enum.ParamAttr:
		a.Set |= c.b.ParamAttr(attr.String())
	case enum.ReturnAttr:
		a.Set |= c.b.ParamAttr(attr.String())
	case ll.Align:
		a.Align = c.b.Alignment(int64(attr), ir.I8)
		return attr != 0
	case ll.AlignStack:
		a.Set |= normal.SlotAttr(uint64(attr))
	case ll.Dereferenceable:
		if !attr.DerefOrNull {
			a.Dereferenceable = count(attr.N)
		}
	case ll.Byval:
		pointing(ir.ByVal, attr.Typ)
	case ll.SRet:
		pointing(ir.SRet, attr.Typ)
	case ll.InAlloca:
		pointing(ir.InAlloca, attr.Typ)
	case ll.Preallocated:
		pointing(ir.Preallocated, attr.Typ)
	}
	return false
}

func (c *converter) funcAttrs(list []ll.FuncAttribute) *normal.Group {
	group := &normal.Group{}
	for _, attr := range list {
		switch attr := c.byValue(attr).(type) {
		case enum.FuncAttr:
			group.Set |= normal.FuncAttr(attr.String())
		case ll.AttrString:
			group.AddString(string(attr), "")
		case ll.AttrPair:
			group.AddString(attr.Key, attr.Value)
		case ll.Preallocated:
			group.Preallocated = c.convertType(attr.Typ)
		case ll.AttrGroupDef:
			c.descend()
			group.Add(c.funcAttrs(attr.FuncAttrs))
			c.depth--
		}
	}
	return group
}

func (c *converter) convention(conv enum.CallingConv) string {
	if conv == enum.CallingConvNone {
		return ""
	}
	return c.b.Convention(conv.String())
}
