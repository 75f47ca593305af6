package bind

// This file decides which structs stay in the module, behind handles, and reads their tables.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/ir"
)

// A structInfo is what the signatures tell of a struct that they point to.
type structInfo struct {
	name    string
	pointer *ir.SourceType
	whole   *ir.SourceType // nil if it is incomplete
	// stays says that its address matters: C gives it out, or it holds pointers.
	stays  bool
	handle *Handle
}

func (s *structInfo) isPlain() bool { return s.whole != nil && !s.stays && s.handle == nil }

// structOf returns what a pointer points to, or nil unless that is a struct or the file names it.
func (c *checker) structOf(pointer *ir.SourceType) *structInfo {
	target := c.Target(pointer)
	tag := c.Tag(target)
	if tag == "" {
		if pointer == nil || pointer.Kind != ir.SourcePointer || pointer.Name == "" ||
			c.file.Root.Child("types").Child(pointer.Name) == nil {
			return nil
		}
		tag, target = pointer.Name, &ir.SourceType{} // as in "typedef void *handle"
	}
	info := c.structs[tag]
	if info == nil {
		info = &structInfo{name: cmp.Or(target.Name, tag), pointer: pointer}
		c.structs[tag] = info
	}
	c.aliases[tag], c.aliases[target.Name], c.aliases[pointer.Name] = tag, tag, tag
	if info.whole == nil && len(target.Members) > 0 && c.Describe(target) != nil {
		info.whole, info.pointer = target, pointer
		info.stays = info.stays || target.ByReference || c.Describe(target).Contains(func(t *iface.Type) bool {
			return t.IsPointer() && t.Kind != iface.String
		})
	}
	return info
}

func (c *checker) wholeOf(pointer *ir.SourceType) *ir.SourceType {
	if info := c.structOf(pointer); info != nil {
		return info.whole
	}
	return nil
}

func (c *checker) survey(sig *ir.SourceSignature) {
	note := func(t *ir.SourceType, given bool) {
		for _, pointer := range []*ir.SourceType{t, c.Target(t)} {
			if info := c.structOf(pointer); info != nil && (given || pointer != t) {
				info.stays = true
			}
		}
	}
	note(sig.Result, true)
	for _, p := range sig.Params {
		note(p.Type, false)
		if callback := c.Function(c.Target(p.Type)); callback != nil {
			for _, inner := range callback.Params {
				note(inner.Type, false)
			}
		}
	}
}

func (c *checker) handleOf(info *structInfo) *Handle {
	if info.handle == nil {
		info.handle = &Handle{Name: info.name}
		info.handle.Self = &Value{Form: Object, Handle: info.handle}
		c.Handles = append(c.Handles, info.handle)
	}
	return info.handle
}

func (c *checker) readTypes() {
	tables := c.table(c.file.Root.Child("types"))
	for _, table := range tables {
		if info := c.structs[c.aliases[table.Key]]; info != nil && table.Key != "" {
			c.handleOf(info).Name = table.Key
		}
	}
	for _, table := range tables { // the fields of one may have brought in the next
		info := c.structs[c.aliases[table.Key]]
		if info == nil || table.Key == "" {
			c.failf(table, "no function takes or returns a pointer to a struct %s; was the IR made with -g?", table.Key)
			continue
		}
		h := c.handleOf(info)
		if h.table != nil {
			c.failf(table, "%s has a table already, under another name", table.Key)
		}
		for _, n := range c.table(table) {
			c.passOver(n, "unknown key %q; a type has free and fields", n.Key)
		}
		h.Name, h.table, h.free = table.Key, table, c.freeHelper(rule{table})
		c.readFields(info, table.Child("fields"))
	}
}

// A member is a field at any depth of a struct. Its name is the path to it.
type member struct {
	iface.Field
	source *ir.SourceType
}

func (m member) isWord() bool {
	return !m.Type.IsAggregate() && m.Type.Kind != iface.Float && m.Type.Bits <= 64
}

// members returns those of t that match a dotted path, which may have stars.
func (c *checker) members(t *ir.SourceType, path string) (found []member) {
	if t == nil {
		return nil
	}
	first, rest, deeper := strings.Cut(path, ".")
	for _, m := range t.Members {
		var inner []member
		switch desc := c.Describe(m.Type); {
		case desc == nil || desc.Size == 0:
		case m.Name == "":
			inner = c.members(m.Type, path)
		case !matches(first, m.Name):
		case deeper:
			for _, deep := range c.members(m.Type, rest) {
				deep.Name = m.Name + "." + deep.Name
				inner = append(inner, deep)
			}
		default:
			field := iface.Field{Name: m.Name, Type: desc}
			if m.Bits != 0 {
				field.Shift, field.Bits = int(m.BitOffset%8), int(min(m.Bits, int64(desc.Bits)))
			}
			inner = []member{{field, m.Type}}
		}
		for _, each := range inner[:min(len(inner), mostNames-len(found))] {
			each.Offset += m.BitOffset / 8
			found = append(found, each)
		}
	}
	return found
}

func (s *structInfo) lookUp(name string) (*Expr, *ir.SourceType, string, error) {
	return &Expr{Op: Read, Value: s.handle.Self}, s.pointer, name, nil
}

func (c *checker) readFields(info *structInfo, tables *Node) {
	h, drafts := info.handle, map[*Field]*draft{}
	add := func(m member) *Field {
		if i := slices.IndexFunc(h.Fields, func(f *Field) bool { return f.Name == m.Name }); i >= 0 {
			return h.Fields[i]
		}
		f := &Field{Value: &Value{Name: m.Name}, At: m.Field}
		h.Fields = append(h.Fields, f)
		drafts[f] = &draft{Value: f.Value, source: m.source, fromC: true, what: "the field " + m.Name + " of " + h.Name}
		return f
	}
	for _, table := range c.table(tables) {
		c.table(table)
		for _, path := range expand(table.Key) {
			found := c.members(info.whole, path)
			if len(found) == 0 {
				c.failf(table, "%s has no field %s", h.Name, path)
			}
			for _, m := range found {
				d := drafts[add(m)]
				d.rule = append(d.rule, table)
			}
		}
	}
	for _, f := range h.Fields {
		c.readField(info, f, drafts[f])
	}
	// A length changes only with what it measures.
	for _, f := range h.Fields {
		if f.Length == nil || f.Length.Op != Load {
			continue
		}
		i := slices.IndexFunc(h.Fields, func(other *Field) bool { return other.Name == f.Length.At.Name })
		if i < 0 && f.Origin == Room {
			at := f.Length.At
			i, h.Fields = len(h.Fields), append(h.Fields, &Field{Value: &Value{Name: at.Name, Type: at.Type}, At: at})
		}
		if i >= 0 && f.Origin == Room {
			h.Fields[i].Settable, h.Fields[i].Reserves = true, f
		} else if i >= 0 && h.Fields[i].Reserves == nil {
			h.Fields[i].Settable = false
		}
	}
}

func (c *checker) readField(info *structInfo, f *Field, d *draft) {
	c.shape(d, f.At.Type)
	f.Settable, f.Writable = f.Form <= Flag && !f.Type.Contains((*iface.Type).IsPointer), false
	if f.Form == Object || f.Form == List {
		f.Borrowed = &Owner{info.handle.Self}
	}
	if f.Form == Text || f.Form == Buffer || f.Form == List {
		n := c.take(d.rule, "length")
		if n != nil {
			f.Length = c.expr(n, n.Value, info)
		}
		isStored := n != nil && f.Length.Op == Load && f.Length.At.Type.IsInt()
		if f.Form == Buffer && isStored && c.flag(d.rule, "out") {
			f.Origin = Room
		} else if f.Form != List && (n == nil || isStored) && c.flag(d.rule, "kept") {
			f.Settable, f.Kept = true, &Owner{info.handle.Self}
		}
	}
	c.passOverRest(d)
}
