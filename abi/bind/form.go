package bind

// This file decides the form of one value, from its type and its own rule.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

// A draft is a value in the making.
type draft struct {
	*Value
	rule   rule
	what   string         // its name in messages
	source *ir.SourceType // of what a Slot holds; nil if it is not known
	// fromC says that the host gets the value from C.
	fromC bool
	// isWord says that expressions can read it.
	isWord bool
}

func (d *draft) describe(c *checker) string {
	form := [...]string{
		"a value", "a boolean", "an address", "a string", "a buffer", "a list", "a copy", "a handle", "a callback",
	}[d.Form]
	if d.fromC {
		form += " from C"
	}
	if d.source == nil {
		return form + " (compile with -g to tell more)"
	}
	return form + " of type " + c.spell(d.source)
}

// spell writes a type much as C does. Pointers that are spelled alike can stand for each other.
func (c *checker) spell(t *ir.SourceType) string {
	stars := ""
	for ; t != nil && t.Kind == ir.SourcePointer && len(stars) < iface.MaxTypeDepth; t = c.Target(t) {
		stars += "*"
	}
	name := "void"
	if c.Function(t) != nil {
		name = cmp.Or(t.Name, "function")
	} else if t != nil {
		name = cmp.Or(c.Tag(t), t.Name, name)
	}
	if stars != "" {
		return name + " " + stars
	}
	return name
}

// target is like Target, but nil for a const void too.
func (c *checker) target(t *ir.SourceType) (target *ir.SourceType, isConst bool) {
	if target = c.Target(t); target == nil {
		return nil, false
	}
	if target.Kind == ir.SourceOpaque && target.Size == 0 && c.Tag(target) == "" && c.Function(target) == nil {
		return nil, target.Const
	}
	return target, target.Const
}

func (c *checker) number(t *ir.SourceType) *iface.Type {
	if t != nil {
		if desc := c.Describe(t); desc != nil && desc.IsWord() {
			return desc
		}
	}
	return nil
}

var forms = []any{"address", "bool", "bytes", "list", "string", "value"}

// wish returns the form that the rule asks for. It is taken once it has proved to fit.
func (c *checker) wish(d *draft) any {
	n := d.rule.word("as")
	if n == nil {
		return nil
	}
	if _, isText := n.Value.(string); !isText || !slices.Contains(forms, n.Value) {
		c.failf(n, `as takes "string", "bytes", "list", "bool", "value" or "address"`)
		return nil
	}
	return n.Value
}

// shape gives d its form as a t.
func (c *checker) shape(d *draft, t *iface.Type) {
	d.Type, d.isWord = t, !t.IsAggregate() && !t.IsRef() && t.Kind != iface.Float && t.Bits <= 64
	switch {
	case t.IsPointer():
		d.Type = nil
		c.shapePointer(d)
		d.Optional = d.Form != Address && d.Form != Function && c.flag(d.rule, "optional")
		if d.Elem != nil {
			d.Elem.Optional, d.Optional = d.Optional, false
		}
	case t.IsInt() && d.isWord && c.wish(d) == "bool":
		c.take(d.rule, "as")
		d.Form = Flag
	}
}

func (c *checker) shapePointer(d *draft) {
	target, isConst := c.target(d.source)
	wish, counted, number := c.wish(d), d.rule.word("length") != nil, c.number(target)
	isChar, isBytes := target != nil && target.Char, target == nil || number != nil && number.Size == 1
	info, isPointers := c.structOf(d.source), target != nil && target.Kind == ir.SourcePointer
	d.Form, d.Pointee, d.Writable = Address, c.spell(target), !isConst
	switch {
	case wish == "address":
	case wish == "string" && isBytes:
		d.Form = Text
	case wish == "bytes" && (counted || !d.fromC):
		d.Form, d.Type = Buffer, iface.NewScalar(iface.Unsigned, 8)
	case wish == "list" && isPointers:
		c.shapePointers(d, target)
	case wish == "value" && info != nil && info.whole != nil:
		c.shapeCopy(d, info.whole, counted)
	default:
		wish = nil
		switch {
		case info != nil && info.whole != nil && (info.isPlain() || counted && info.handle == nil):
			c.shapeCopy(d, info.whole, counted)
		case info != nil:
			d.Form, d.Handle = Object, c.handleOf(info)
		case isChar && (isConst || d.fromC && !counted):
			d.Form = Text
		case isBytes && counted, isBytes && target != nil && !d.fromC:
			d.Form, d.Type = Buffer, iface.NewScalar(iface.Unsigned, 8)
		case number != nil && (counted || !d.fromC):
			d.Form, d.Type = Buffer, number
		case isPointers && counted:
			c.shapePointers(d, target)
		}
	}
	if wish != nil {
		c.take(d.rule, "as")
	}
	d.Writable = d.Writable && (d.Form == Buffer || d.Form == Reference ||
		d.Form == List && (!d.fromC || d.Elem.Form == Plain)) // what a callback stored would have no owner
}

func (c *checker) shapePointers(d *draft, pointer *ir.SourceType) {
	elem := &draft{Value: &Value{}, source: pointer, fromC: true}
	c.shapePointer(elem)
	d.Form, d.Elem, d.Size = List, elem.Value, c.PointerSize
}

func (c *checker) shapeCopy(d *draft, whole *ir.SourceType, counted bool) {
	switch t := c.Describe(whole); {
	case t == nil:
	case counted:
		d.Form, d.Elem, d.Size = List, &Value{Type: t}, t.Size
	default:
		d.Form, d.Type = Reference, t
	}
}

// shapeOut makes an output of a pointer that the host passes, if it can be one.
func (c *checker) shapeOut(d *draft) bool {
	target, isConst := c.target(d.source)
	info, counted := c.structOf(d.source), d.rule.word("length") != nil
	switch {
	case isConst:
		return false
	case target != nil && target.Kind == ir.SourcePointer && len(d.rule.word("length").list()) < 2:
		d.source, d.fromC, d.Origin, d.Slot = target, true, Zero, true
		c.shape(d, iface.NewScalar(iface.Pointer, 32))
	case counted:
		if c.shapePointer(d); d.Form != Text && d.Form != Buffer && d.Form != List {
			return false
		}
		d.fromC, d.isWord, d.Origin, d.Writable = true, true, Room, false
	case info != nil && info.whole != nil && !info.isPlain() && c.wish(d) != "value":
		d.Form, d.Handle, d.Size = Object, c.handleOf(info), info.whole.Size
		d.fromC, d.isWord, d.Origin = true, true, Room
	case target == nil || target.Size == 0 || target.Char || c.Describe(target) == nil:
		return false // it would have room for one byte, or none
	default:
		if info != nil && c.wish(d) == "value" {
			c.take(d.rule, "as")
		}
		d.source, d.fromC, d.Origin, d.Slot = target, true, Zero, true
		c.shape(d, c.Describe(target))
	}
	d.Returned = true
	return true
}

// shapeCounter makes an integer of an argument that is one, or points to one.
func (c *checker) shapeCounter(d *draft) bool {
	if d.Form == Plain {
		return d.Type.IsInt() && d.isWord
	}
	target, _ := c.target(d.source)
	if t := c.number(target); t != nil && t.IsInt() && !d.Slot && d.rule.word("length") == nil {
		d.source, d.Form, d.Type, d.Slot, d.Writable = target, Plain, t, true, false
		return true
	}
	return false
}
