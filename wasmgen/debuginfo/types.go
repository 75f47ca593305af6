package debuginfo

// The entries of types and namespaces. Each is made when it is first named and filled later, so that chains
// and cycles of types need no recursion.

import (
	"cmp"
	std "debug/dwarf"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

type unfilled struct {
	ref
	entry *dwarf.Entry
	unit  *dwarf.Unit
}

func (b *builder) setType(e *dwarf.Entry, r ref) {
	if t := b.entry(r); t != nil && t.Tag != std.TagSubprogram && t.Tag != std.TagNamespace {
		e.Set(std.AttrType, t)
	}
}

// entry returns that of a type, a namespace or a declaration, or nil.
func (b *builder) entry(r ref) *dwarf.Entry { return b.entryWithin(r, 0) }

func (b *builder) entryWithin(r ref, depth int) *dwarf.Entry {
	e, known := b.entries[r]
	if known || r.id == 0 {
		return e
	}
	b.entries[r] = nil // what a cycle of scopes finds
	n := r.node()
	tag := tagOf(&n)
	if tag == 0 {
		return nil
	}
	e = b.container(r.to(n.Scope), depth+1).Add(tag)
	b.entries[r], b.unfilled = e, append(b.unfilled, unfilled{r, e, b.unit})
	return e
}

// container returns the entry for what is declared in a scope. What a function declares is in the unit.
func (b *builder) container(scope ref, depth int) *dwarf.Entry {
	if depth < maxNesting {
		if e := b.entryWithin(scope, depth); e != nil {
			return e
		}
	}
	return &b.unit.Entry
}

func tagOf(n *ir.DebugNode) std.Tag {
	switch {
	case n.Kind == ir.DebugNamespace:
		return std.TagNamespace
	case n.Kind == ir.DebugSubroutineType:
		return std.TagSubroutineType
	case n.Kind == ir.DebugSubprogram && n.Unit == 0 && n.Elements == 0:
		return std.TagSubprogram
	case n.Kind == ir.DebugBasicType:
		return cmp.Or(std.Tag(n.Tag), std.TagBaseType)
	case n.Kind == ir.DebugDerivedType && isField(n), n.Tag == ir.TagVariantPart:
		return 0 // fill makes these, in order
	case n.Kind == ir.DebugDerivedType && n.Tag == ir.TagVariable:
		return std.TagMember // as DWARF 4 has a static one
	case n.Kind == ir.DebugDerivedType, n.Kind == ir.DebugCompositeType:
		return std.Tag(n.Tag)
	}
	return 0
}

func isField(n *ir.DebugNode) bool {
	return (n.Tag == ir.TagMember || n.Tag == ir.TagInheritance) && n.Flags&ir.DebugStaticMember == 0
}

func (b *builder) fill(u unfilled) {
	e, n := u.entry, u.node()
	b.unit = u.unit
	b.describe(e, u.ref, &n)
	switch n.Kind {
	case ir.DebugBasicType:
		if e.Tag == std.TagBaseType {
			e.Set(std.AttrEncoding, int64(n.Encoding))
			e.Set(std.AttrByteSize, (n.Size+7)/8)
		}
	case ir.DebugSubroutineType:
		e.Set(std.AttrPrototyped, true)
		b.addSignature(e, u.ref)
	case ir.DebugSubprogram:
		e.Set(std.AttrDeclaration, true)
		e.Set(std.AttrExternal, !n.Local)
		b.addSignature(e, u.to(n.Type))
	case ir.DebugDerivedType:
		b.fillDerived(e, u.ref, &n)
	case ir.DebugCompositeType:
		b.fillComposite(e, u.ref, &n)
	}
}

func (b *builder) addSignature(e *dwarf.Entry, signature ref) {
	for i, id := range signature.to(signature.node().Elements).node().Operands {
		switch t := signature.to(id); {
		case i == 0:
			b.setType(e, t)
		case id == 0:
			e.Add(std.TagUnspecifiedParameters)
		default:
			param := e.Add(std.TagFormalParameter)
			b.setType(param, t)
			param.Set(std.AttrArtificial, i == 1 && t.node().Flags&ir.DebugArtificial != 0)
		}
	}
}

func (b *builder) fillDerived(e *dwarf.Entry, r ref, n *ir.DebugNode) {
	b.setType(e, r.to(n.Type))
	switch {
	case e.Tag == std.TagMember:
		e.Set(std.AttrExternal, true)
		if e.Set(std.AttrDeclaration, true); n.HasValue {
			e.Set(std.AttrConstValue, n.Value)
		}
	case n.Tag == ir.TagPointerToMember:
		if class := b.entry(r.to(n.Extra)); class != nil {
			e.Set(std.AttrContainingType, class)
		}
	case n.Size > 32: // a pointer of a module that was retargeted
		e.Set(std.AttrByteSize, n.Size/8)
	}
}

func (b *builder) fillComposite(e *dwarf.Entry, r ref, n *ir.DebugNode) {
	const byReference, byValue = 4, 5 // DW_CC_pass_*
	if b.setType(e, r.to(n.Type)); n.Flags&ir.DebugForward != 0 {
		e.Set(std.AttrDeclaration, true)
	} else if n.Tag != ir.TagArray {
		e.Set(std.AttrByteSize, n.Size/8)
	}
	switch {
	case n.Flags&ir.DebugEnumClass != 0:
		e.Set(std.AttrEnumClass, true)
	case n.Flags&ir.DebugPassByReference != 0:
		e.Set(std.AttrCalling, int64(byReference))
	case n.Flags&ir.DebugPassByValue != 0:
		e.Set(std.AttrCalling, int64(byValue))
	}
	for _, id := range r.to(n.Templates).node().Operands {
		if t := r.to(id).node(); t.Kind == ir.DebugTemplateType {
			param := e.Add(std.TagTemplateTypeParameter)
			b.describe(param, r, &t)
			b.setType(param, r.to(t.Type))
		}
	}
	for _, id := range r.to(n.Elements).node().Operands {
		switch m := r.to(id).node(); {
		case m.Kind == ir.DebugSubrange:
			if dimension := e.Add(std.TagSubrangeType); m.Value >= 0 {
				dimension.Set(std.AttrCount, m.Value)
			}
		case m.Kind == ir.DebugEnumerator:
			enumerator := e.Add(std.TagEnumerator)
			enumerator.Set(std.AttrName, m.Name)
			enumerator.Set(std.AttrConstValue, m.Value)
		case m.Tag == ir.TagVariantPart:
			b.addVariants(e.Add(std.TagVariantPart), r, &m)
		case isField(&m):
			b.addField(e, r, &m)
		default:
			b.entry(r.to(id))
		}
	}
}

func (b *builder) addField(to *dwarf.Entry, r ref, n *ir.DebugNode) *dwarf.Entry {
	const virtual = 1 // DW_VIRTUALITY_virtual
	e := to.Add(std.Tag(n.Tag))
	b.describe(e, r, n)
	b.setType(e, r.to(n.Type))
	switch {
	case n.Tag == ir.TagInheritance && n.Flags&ir.DebugVirtual != 0:
		// The offset is then in bytes, and that of the place in the vtable which holds the true one.
		e.Set(std.AttrVirtuality, int64(virtual))
		e.Set(std.AttrDataMemberLoc, dwarf.Expr{
			{Code: dwarf.OpDup}, {Code: dwarf.OpDeref}, dwarf.Unsigned(dwarf.OpConstu, uint64(n.Offset)),
			{Code: dwarf.OpMinus}, {Code: dwarf.OpDeref}, {Code: dwarf.OpPlus},
		})
	case n.Flags&ir.DebugBitField != 0:
		e.Set(std.AttrBitSize, n.Size)
		e.Set(std.AttrDataBitOffset, n.Offset)
	default:
		e.Set(std.AttrDataMemberLoc, n.Offset/8)
	}
	return e
}

// addVariants describes the cases of an enum of Rust's.
func (b *builder) addVariants(part *dwarf.Entry, r ref, n *ir.DebugNode) {
	if tag := r.to(n.Extra).node(); isField(&tag) {
		part.Set(std.AttrDiscr, b.addField(part, r, &tag))
	}
	for _, id := range r.to(n.Elements).node().Operands {
		if m := r.to(id).node(); isField(&m) {
			variant := part.Add(std.TagVariant)
			if b.addField(variant, r, &m); m.HasValue {
				variant.Set(std.AttrDiscrValue, m.Value)
			}
		}
	}
}
