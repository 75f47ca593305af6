package ir

import (
	"cmp"
	"slices"
)

// A SourceSignature is a function's type as its source language has it. It need not
// correspond to the function's type in IR, where the front end has applied an ABI.
type SourceSignature struct {
	Params   []SourceParam
	Result   *SourceType // nil for none
	Variadic bool
}

// A SourceParam is a parameter. Its name may be empty.
type SourceParam struct {
	Name string
	Type *SourceType
}

// SourceKind is the class of a [SourceType].
type SourceKind uint8

// The classes of source type.
const (
	SourceOpaque SourceKind = iota // anything else, and what is too deep or malformed
	SourceBool
	SourceSigned
	SourceUnsigned
	SourceFloat
	SourcePointer // or reference
	SourceArray
	SourceStruct
	SourceUnion
)

// A SourceType is a type with its typedefs and qualifiers resolved. Types are shared and have no cycles.
type SourceType struct {
	Kind  SourceKind
	Name  string // of the outermost typedef, or else its own; may be empty
	Size  int64  // in bytes; 0 if unknown
	Const bool
	Char  bool // it is C's plain char
	// ByReference says that a C++ class is passed by address, as its copies are not plain.
	ByReference bool
	// Elem is an array's element, or what a pointer points to: nil for void, and
	// without an Elem or Members of its own.
	Elem        *SourceType
	Count       int64 // of an array; 0 if it has no fixed length
	Members     []SourceMember
	Enumerators []SourceEnumerator // of an integer type that is an enum
}

// A SourceMember is a member of a struct or union. A base class has no name.
type SourceMember struct {
	Name      string
	Type      *SourceType
	BitOffset int64
	Bits      int64 // the width of a bit-field, and otherwise 0
}

// A SourceEnumerator is a named value of an enum.
type SourceEnumerator struct {
	Name  string
	Value int64
}

// maxSourceDepth bounds the recursion, and so cuts cycles. Real types are a tenth as deep.
const maxSourceDepth = 200

// Signatures reads source signatures from debug metadata, each type once. It is not safe for concurrent use.
type Signatures struct {
	sources *Sources
	reader  DebugReader // of the latest function
	types   map[sourceTypeKey]*SourceType
	origins map[*SourceType]sourceTypeKey
	depth   int
}

type sourceTypeKey struct {
	reader  DebugReader
	ref     DebugRef
	shallow bool // as the target of a pointer
}

// NewSignatures returns a reader for the functions whose positions belong to sources.
func NewSignatures(sources *Sources) *Signatures {
	return &Signatures{
		sources: sources, types: map[sourceTypeKey]*SourceType{}, origins: map[*SourceType]sourceTypeKey{},
	}
}

// Of returns the signature of the function at pos, or nil if its input does not say.
func (s *Signatures) Of(pos Pos) *SourceSignature {
	reader, offset := s.sources.DebugAt(pos)
	if s.reader = reader; reader == nil {
		return nil
	}
	self := reader.Subprogram(offset)
	subprogram := reader.Node(self)
	if subprogram.Kind != DebugSubprogram {
		return nil
	}
	sig := s.signature(reader.Node(subprogram.Type))
	if sig == nil {
		return nil
	}
	// Only optimized code lists its variables in the subprogram.
	s.nameParams(sig, self, s.elements(subprogram))
	if slices.ContainsFunc(sig.Params, func(p SourceParam) bool { return p.Name == "" }) {
		for _, r := range reader.Records(offset) {
			s.nameParams(sig, self, []DebugRef{r.Variable})
		}
	}
	return sig
}

func (s *Signatures) signature(n DebugNode) *SourceSignature {
	types := s.elements(n)
	if len(types) == 0 {
		return nil
	}
	sig := &SourceSignature{}
	if types[0] != 0 {
		sig.Result = s.typeOf(types[0], false)
	}
	for _, ref := range types[1:] {
		if sig.Variadic = ref == 0; sig.Variadic {
			break
		}
		sig.Params = append(sig.Params, SourceParam{Type: s.typeOf(ref, false)})
	}
	return sig
}

// Target returns the whole of the type that t points to. It is nil for void, and if t is no pointer.
func (s *Signatures) Target(t *SourceType) *SourceType {
	if n, _ := s.bare(t); t != nil && t.Kind == SourcePointer && n.Type != 0 {
		return s.typeOf(n.Type, false)
	}
	return nil
}

// Function returns the signature of a function type, and nil for any other.
func (s *Signatures) Function(t *SourceType) *SourceSignature {
	if n, _ := s.bare(t); n.Kind == DebugSubroutineType {
		return s.signature(n)
	}
	return nil
}

// Tag returns the name that all spellings of a struct, class or union share: its own, or else
// that of its innermost typedef. It is empty for any other type.
func (s *Signatures) Tag(t *SourceType) string {
	if n, name := s.bare(t); n.Tag == TagStructure || n.Tag == TagClass || n.Tag == TagUnion {
		return name
	}
	return ""
}

// bare returns the node under the typedefs and qualifiers of t, and the last name on the way.
func (s *Signatures) bare(t *SourceType) (n DebugNode, name string) {
	key, known := s.origins[t]
	for i := 0; known && i < maxSourceDepth; i++ {
		s.reader = key.reader
		n = s.reader.Node(key.ref)
		name, key.ref = cmp.Or(n.Name, name), n.Type
		known = slices.Contains([]uint16{TagTypedef, TagConst, TagVolatile, TagRestrict, TagAtomic}, n.Tag)
	}
	return n, name
}

func (s *Signatures) elements(n DebugNode) []DebugRef { return s.reader.Node(n.Elements).Operands }

func (s *Signatures) nameParams(sig *SourceSignature, scope DebugRef, variables []DebugRef) {
	for _, ref := range variables {
		if v := s.reader.Node(ref); v.Kind == DebugVariable && v.Scope == scope && 0 < v.Arg &&
			v.Arg <= len(sig.Params) {
			sig.Params[v.Arg-1].Name = v.Name
		}
	}
}

func (s *Signatures) typeOf(ref DebugRef, shallow bool) *SourceType {
	key := sourceTypeKey{s.reader, ref, shallow}
	if t := s.types[key]; t != nil {
		return t
	}
	s.types[key] = &SourceType{} // what a cycle finds
	if s.depth++; s.depth <= maxSourceDepth {
		t := s.convert(s.reader.Node(ref), shallow)
		s.types[key], s.origins[&t] = &t, key
	}
	s.depth--
	return s.types[key]
}

func (s *Signatures) convert(n DebugNode, shallow bool) SourceType {
	t := SourceType{Name: n.Name, Size: max(n.Size/8, 0)}
	switch {
	case n.Kind == DebugBasicType:
		return basicType(t, n.Encoding)
	case n.Kind == DebugDerivedType:
		return s.derived(t, n, shallow)
	case n.Kind != DebugCompositeType:
	case n.Tag == TagEnumeration:
		return s.enumeration(t, n)
	case shallow || n.Flags&DebugForward != 0:
	case n.Tag == TagArray:
		return s.array(t, n)
	case n.Tag == TagStructure, n.Tag == TagClass, n.Tag == TagUnion:
		return s.record(t, n)
	}
	return t
}

func basicType(t SourceType, encoding uint16) SourceType {
	switch encoding {
	case EncodingBoolean:
		t.Kind = SourceBool
	case EncodingSigned, EncodingSignedChar:
		t.Kind = SourceSigned
	case EncodingUnsigned, EncodingUnsignedChar, EncodingUTF:
		t.Kind = SourceUnsigned
	case EncodingFloat:
		t.Kind = SourceFloat
	case EncodingComplex:
		half := &SourceType{Kind: SourceFloat, Size: t.Size / 2}
		t.Kind, t.Members = SourceStruct, []SourceMember{
			{Name: "re", Type: half}, {Name: "im", Type: half, BitOffset: 8 * half.Size},
		}
	}
	t.Char = t.Size == 1 && (t.Name == "char" || t.Name == "char8_t")
	return t
}

func (s *Signatures) derived(t SourceType, n DebugNode, shallow bool) SourceType {
	switch n.Tag {
	case TagPointer, TagReference, TagRvalueReference:
		t.Kind, t.Size = SourcePointer, 4
		if n.Type != 0 && !shallow {
			t.Elem = s.typeOf(n.Type, true)
		}
	case TagTypedef:
		t = *s.typeOf(n.Type, shallow)
		t.Name = n.Name
	case TagConst, TagVolatile, TagRestrict, TagAtomic:
		t = *s.typeOf(n.Type, shallow)
		t.Const = t.Const || n.Tag == TagConst
	}
	return t
}

func (s *Signatures) enumeration(t SourceType, n DebugNode) SourceType {
	if t.Kind = SourceSigned; s.typeOf(n.Type, true).Kind == SourceUnsigned {
		t.Kind = SourceUnsigned
	}
	for _, ref := range s.elements(n) {
		if e := s.reader.Node(ref); e.Kind == DebugEnumerator {
			t.Enumerators = append(t.Enumerators, SourceEnumerator{e.Name, e.Value})
		}
	}
	return t
}

// array makes nested arrays of one that has several dimensions.
func (s *Signatures) array(opaque SourceType, n DebugNode) SourceType {
	t, dimensions := s.typeOf(n.Type, false), s.elements(n)
	if len(dimensions) == 0 || len(dimensions) > maxSourceDepth-s.depth {
		return opaque
	}
	for _, ref := range slices.Backward(dimensions) {
		count := max(s.reader.Node(ref).Value, 0)
		if t.Size > 0 && count > opaque.Size/t.Size {
			count = 0
		}
		t = &SourceType{Kind: SourceArray, Size: count * t.Size, Elem: t, Count: count}
	}
	if t.Size != opaque.Size {
		return opaque
	}
	return *t
}

func (s *Signatures) record(t SourceType, n DebugNode) SourceType {
	t.ByReference = n.Flags&DebugPassByReference != 0
	var members []SourceMember
	for _, ref := range s.elements(n) {
		switch m := s.reader.Node(ref); {
		case m.Tag == TagVariantPart, m.Tag == TagInheritance && m.Flags&DebugVirtual != 0:
			return t // what lies where is decided at run time
		case m.Kind == DebugDerivedType && (m.Tag == TagMember || m.Tag == TagInheritance) &&
			m.Flags&DebugStaticMember == 0:
			member := SourceMember{Name: m.Name, Type: s.typeOf(m.Type, false), BitOffset: m.Offset}
			if m.Flags&DebugBitField != 0 {
				member.Bits = m.Size
			}
			members = append(members, member)
		}
	}
	if t.Kind, t.Members = SourceStruct, members; n.Tag == TagUnion {
		t.Kind = SourceUnion
	}
	return t
}
