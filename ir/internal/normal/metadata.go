package normal

import (
	"encoding/binary"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// An Operand is one element of a metadata node.
type Operand struct {
	Kind   OperandKind
	Number uint64 // of a node, or the low bits of an integer
	String string
}

// OperandKind says what an [Operand] is.
type OperandKind uint8

// The kinds of operand.
const (
	NodeOperand OperandKind = iota
	StringOperand
	IntOperand
)

// TakesAttachments reports whether any metadata on an instruction like v is read.
func TakesAttachments(v *ir.Value) bool {
	return v.Op == ir.OpAlloca || v.Op == ir.OpLoad || v.Op == ir.OpStore || v.Op == ir.OpCondBr || v.Op == ir.OpBr
}

// SetRange gives a load the unsigned bound that its !range node implies, if any.
func SetRange(load *ir.Value, pairs []Operand) {
	if !load.Type.IsInt() || !load.Type.IsWord() || len(pairs)%2 != 0 {
		return
	}
	var bound uint64
	for i := 0; i < len(pairs); i += 2 {
		low, high := pairs[i].Number&load.Type.Mask(), pairs[i+1].Number&load.Type.Mask()
		if pairs[i].Kind != IntOperand || pairs[i+1].Kind != IntOperand || low >= high {
			return
		}
		bound = max(bound, high)
	}
	load.Imm = bound
}

// AddSection adds an entry of !wasm.custom_sections.
func (m *Module) AddSection(entry []Operand, pos ir.Pos) {
	if len(entry) != 2 || entry[0].Kind != StringOperand || entry[1].Kind != StringOperand {
		m.FailAt(pos, "an entry of !wasm.custom_sections must be a name and the contents")
	}
	m.Sections = append(m.Sections, ir.CustomSection{Name: entry[0].String, Data: []byte(entry[1].String)})
}

// AccessTags turns the !tbaa nodes of one input into tags. It is not safe for concurrent use.
type AccessTags struct {
	node  func(number int64) []Operand
	tags  map[int64]*ir.AccessTag
	types map[uint64]accessType
	// unique has the types by their contents. To LLVM, two nodes that say the same are one.
	unique map[string]accessType
}

type accessType struct {
	*ir.AccessType
	height, number int
}

// NewAccessTags returns a converter that gets the operands of nodes from node.
func NewAccessTags(node func(number int64) []Operand) *AccessTags {
	return &AccessTags{node, map[int64]*ir.AccessTag{}, map[uint64]accessType{}, map[string]accessType{}}
}

// Tag returns the tag that a node describes, or nil if it is not of the usual form.
func (a *AccessTags) Tag(number int64) *ir.AccessTag {
	tag, known := a.tags[number]
	if known {
		return tag
	}
	if node := a.node(number); len(node) >= 3 && node[2].Kind == IntOperand {
		base, access := a.typeOf(node[0]), a.typeOf(node[1])
		if base.AccessType != nil && access.AccessType != nil {
			tag = &ir.AccessTag{Base: base.AccessType, Access: access.AccessType, Offset: int64(node[2].Number)}
		}
	}
	a.tags[number] = tag
	return tag
}

// typeOf converts a type after its fields, and each node once. It does not recurse, since a chain
// of types may be as long as the input. A type counts as bad while it waits, so a cycle is bad.
func (a *AccessTags) typeOf(ref Operand) accessType {
	type waiting struct {
		number uint64
		node   []Operand
		field  int // the next operand to visit
	}
	var stack []waiting
	visit := func(ref Operand) {
		if _, known := a.types[ref.Number]; ref.Kind == NodeOperand && !known {
			a.types[ref.Number] = accessType{}
			stack = append(stack, waiting{ref.Number, a.node(int64(ref.Number)), 1})
		}
	}
	for visit(ref); len(stack) > 0; {
		if top := &stack[len(stack)-1]; top.field < len(top.node) {
			top.field += 2
			visit(top.node[top.field-2])
		} else {
			done := slicex.Pop(&stack)
			a.types[done.number] = a.convert(done.node)
		}
	}
	return a.converted(ref)
}

func (a *AccessTags) converted(ref Operand) accessType {
	if ref.Kind != NodeOperand {
		return accessType{}
	}
	return a.types[ref.Number]
}

// convert fails on a type of an unusual form, or higher than MaxNesting.
func (a *AccessTags) convert(node []Operand) accessType {
	if len(node) == 0 || node[0].Kind != StringOperand {
		return accessType{}
	}
	t := accessType{&ir.AccessType{Name: node[0].String}, 1, len(a.unique)}
	key := append(binary.AppendUvarint(nil, uint64(len(t.Name))), t.Name...)
	var offset int64
	for i := 1; i < len(node); i += 2 {
		field := a.converted(node[i])
		if field.AccessType == nil || field.height == MaxNesting ||
			i+1 < len(node) && (node[i+1].Kind != IntOperand || int64(node[i+1].Number) < offset) {
			return accessType{}
		}
		if i+1 < len(node) {
			offset = int64(node[i+1].Number)
		}
		t.Fields = append(t.Fields, ir.AccessField{Type: field.AccessType, Offset: offset})
		t.height = max(t.height, field.height+1)
		key = binary.AppendVarint(binary.AppendVarint(key, int64(field.number)), offset)
	}
	if first, known := a.unique[string(key)]; known {
		return first
	}
	a.unique[string(key)] = t
	return t
}

// OutsideFrame is the one attachment of an alloca that is read.
const OutsideFrame = "coro.outside.frame"
