package text

import (
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// debugReader reads debug metadata from the text when it is asked to.
// A reference is the offset at which a node starts, so one written in place needs no number.
type debugReader struct {
	source string
	nodes  nodePlaces
}

func (d *debugReader) lexerAt(offset int) *lexer {
	l := &lexer{src: d.source}
	l.seek(min(offset, len(d.source)))
	return l
}

// ref returns the node that l is at, without moving.
func (d *debugReader) ref(l *lexer) ir.DebugRef {
	switch {
	case l.kind == tokMeta && l.number != notNumber:
		return ir.DebugRef(d.nodes.start(l.number))
	case l.kind == tokMeta, l.kind == '!':
		return ir.DebugRef(l.start)
	}
	return 0
}

// attached looks for !dbg up to the first token for which stop is true.
func (d *debugReader) attached(l *lexer, stop func() bool) ir.DebugRef {
	for ; l.kind != tokEnd && !stop(); l.skip() {
		if l.kind == tokMeta && l.text == "dbg" {
			l.next()
			return d.ref(l)
		}
	}
	return 0
}

// longestResult bounds the search for the start of a declaration, in a file that is all one line.
const longestResult = 1024

func (d *debugReader) Subprogram(offset int) ir.DebugRef {
	// A declaration has its attachments before the name, and a definition after it.
	before := d.source[max(offset-longestResult, 0):offset]
	before = before[strings.LastIndexAny(before, "\n@")+1:]
	if at := strings.Index(before, "declare "); at >= 0 {
		l := d.lexerAt(offset - len(before) + at)
		return d.attached(l, func() bool { return l.start >= offset })
	}
	l := d.lexerAt(offset)
	return d.attached(l, func() bool { return l.kind == '{' || l.startsEntity() })
}

func (d *debugReader) Global(offset int) ir.DebugRef {
	l := d.lexerAt(offset)
	l.next()
	return d.attached(l, l.startsEntity)
}

func (l *lexer) endsOperand() bool {
	return l.kind == ',' || l.kind == ')' || l.kind == '}' || l.kind == tokEnd
}

// skipOperand passes the rest of an element of a list, and reports whether another follows.
func (l *lexer) skipOperand() bool {
	for !l.endsOperand() {
		l.skip()
	}
	return l.accept(',')
}

func (d *debugReader) Location(offset int) ir.DebugRef {
	l := d.lexerAt(offset)
	l.next()
	return d.attached(l, func() bool {
		continues := l.is("to") || l.is("cleanup") || l.is("catch") || l.is("filter")
		return l.kind == '}' || l.startsLine() && !continues
	})
}

var debugKinds = map[string]ir.DebugKind{
	"DIFile": ir.DebugFile, "DILocation": ir.DebugLocation, "DILexicalBlock": ir.DebugBlock,
	"DILexicalBlockFile": ir.DebugBlockFile, "DICompileUnit": ir.DebugUnit, "DINamespace": ir.DebugNamespace,
	"DIGlobalVariable": ir.DebugGlobal, "DIGlobalVariableExpression": ir.DebugGlobalPlace,
	"DIExpression": ir.DebugExpression, "DITemplateTypeParameter": ir.DebugTemplateType,
	"DISubprogram": ir.DebugSubprogram, "DILocalVariable": ir.DebugVariable,
	"DISubroutineType": ir.DebugSubroutineType,
	"DIBasicType":      ir.DebugBasicType, "DIDerivedType": ir.DebugDerivedType,
	"DICompositeType": ir.DebugCompositeType,
	"DISubrange":      ir.DebugSubrange, "DIEnumerator": ir.DebugEnumerator,
}

var debugConstants = map[string]int64{
	"DW_TAG_array_type": ir.TagArray, "DW_TAG_class_type": ir.TagClass, "DW_TAG_enumeration_type": ir.TagEnumeration,
	"DW_TAG_member": ir.TagMember, "DW_TAG_pointer_type": ir.TagPointer, "DW_TAG_reference_type": ir.TagReference,
	"DW_TAG_structure_type": ir.TagStructure, "DW_TAG_typedef": ir.TagTypedef, "DW_TAG_union_type": ir.TagUnion,
	"DW_TAG_inheritance": ir.TagInheritance, "DW_TAG_const_type": ir.TagConst, "DW_TAG_variant_part": ir.TagVariantPart,
	"DW_TAG_volatile_type": ir.TagVolatile, "DW_TAG_restrict_type": ir.TagRestrict,
	"DW_TAG_rvalue_reference_type": ir.TagRvalueReference, "DW_TAG_atomic_type": ir.TagAtomic,
	"DW_TAG_ptr_to_member_type": ir.TagPointerToMember, "DW_TAG_variable": ir.TagVariable,
	"DW_TAG_unspecified_type": ir.TagUnspecified,

	"DW_LANG_C89": 0x01, "DW_LANG_C": 0x02, "DW_LANG_C_plus_plus": 0x04, "DW_LANG_C99": 0x0c, "DW_LANG_D": 0x13,
	"DW_LANG_Go": 0x16, "DW_LANG_C_plus_plus_03": 0x19, "DW_LANG_C_plus_plus_11": 0x1a, "DW_LANG_Rust": 0x1c,
	"DW_LANG_C11": 0x1d, "DW_LANG_Swift": 0x1e, "DW_LANG_C_plus_plus_14": 0x21, "DW_LANG_Zig": 0x27,
	"DW_LANG_C_plus_plus_17": 0x2a, "DW_LANG_C_plus_plus_20": 0x2b, "DW_LANG_C17": 0x2c,

	"DW_OP_deref": 0x06, "DW_OP_plus_uconst": 0x23, "DISPFlagLocalToUnit": localToUnit, "true": 1,

	"DW_ATE_boolean": ir.EncodingBoolean, "DW_ATE_complex_float": ir.EncodingComplex, "DW_ATE_float": ir.EncodingFloat,
	"DW_ATE_signed": ir.EncodingSigned, "DW_ATE_signed_char": ir.EncodingSignedChar,
	"DW_ATE_unsigned":      ir.EncodingUnsigned,
	"DW_ATE_unsigned_char": ir.EncodingUnsignedChar, "DW_ATE_UTF": ir.EncodingUTF,

	"DIFlagFwdDecl": ir.DebugForward, "DIFlagVirtual": ir.DebugVirtual,
	"DIFlagStaticMember": ir.DebugStaticMember, "DIFlagBitField": ir.DebugBitField,
	"DIFlagTypePassByReference": ir.DebugPassByReference, "DIFlagTypePassByValue": ir.DebugPassByValue,
	"DIFlagArtificial": ir.DebugArtificial, "DIFlagEnumClass": ir.DebugEnumClass,
}

const localToUnit = 1 << 2

func (d *debugReader) Node(ref ir.DebugRef) (n ir.DebugNode) {
	if ref == 0 {
		return n
	}
	l := d.lexerAt(int(ref))
	if l.acceptWord("distinct"); l.accept('!') && l.accept('{') {
		n.Kind = ir.DebugTuple
		for more := l.kind != '}'; more; more = l.skipOperand() {
			n.Operands = append(n.Operands, d.ref(l))
		}
		return n
	}
	if n.Kind = debugKinds[l.text]; n.Kind == ir.DebugOther || !l.accept(tokMeta) || !l.accept('(') {
		return ir.DebugNode{}
	}
	if n.Kind == ir.DebugSubrange {
		n.Value = -1
	}
	for more := n.Kind == ir.DebugExpression && l.kind != ')'; more; more = l.skipOperand() {
		n.Numbers = append(n.Numbers, l.debugNumber())
	}
	for more := true; more && l.kind == tokLabel; more = l.skipOperand() {
		name := l.text
		l.next()
		d.field(&n, name, l)
	}
	return n
}

func (d *debugReader) field(n *ir.DebugNode, name string, l *lexer) {
	switch name {
	case "name", "filename":
		n.Name = l.debugString()
	case "directory":
		n.Directory = l.debugString()
	case "tag":
		n.Tag = uint16(l.debugNumber())
	case "encoding", "language":
		n.Encoding = uint16(l.debugNumber())
	case "flags":
		for more := true; more; more = l.accept('|') {
			n.Flags |= uint32(l.debugNumber())
		}
	case "spFlags":
		for more := true; more; more = l.accept('|') {
			n.Local = l.debugNumber()&localToUnit != 0 || n.Local
		}
	case "isLocal":
		n.Local = l.debugNumber() != 0
	case "linkageName":
		n.LinkageName = l.debugString()
	case "line":
		n.Line = int(l.debugNumber())
	case "column":
		n.Column = int(l.debugNumber())
	case "arg":
		n.Arg = int(l.debugNumber())
	case "size":
		n.Size = l.debugNumber()
	case "offset":
		n.Offset = l.debugNumber()
	case "value", "count":
		if l.kind == tokInt {
			n.Value = l.debugNumber()
		}
	default:
		d.link(n, name, l)
	}
}

// link reads a field that names another node.
func (d *debugReader) link(n *ir.DebugNode, name string, l *lexer) {
	switch name {
	case "extraData", "discriminator", "expr":
		if n.Extra = d.ref(l); l.accept(tokWord) && l.kind == tokInt {
			n.Value, n.HasValue = l.debugNumber(), true
		}
	case "inlinedAt":
		n.InlinedAt = d.ref(l)
	case "unit":
		n.Unit = d.ref(l)
	case "declaration", "var":
		n.Declaration = d.ref(l)
	case "templateParams":
		n.Templates = d.ref(l)
	case "scope":
		n.Scope = d.ref(l)
	case "file":
		n.File = d.ref(l)
	case "type", "baseType":
		n.Type = d.ref(l)
	case "elements", "types", "retainedNodes":
		n.Elements = d.ref(l)
	}
}

func (l *lexer) debugString() string {
	if l.kind != tokString {
		return ""
	}
	return unescape(l.text)
}

// debugNumber reads an integer or a named constant. Anything else is 0.
func (l *lexer) debugNumber() int64 {
	text := l.text
	if l.accept(tokWord) {
		return debugConstants[text]
	}
	if !l.accept(tokInt) {
		return 0
	}
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return int64(n)
	}
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}
