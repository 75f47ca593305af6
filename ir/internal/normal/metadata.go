package normal

import "github.com/irwasm/irwasm/ir"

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
	return v.Op == ir.OpLoad || v.Op == ir.OpStore || v.Op == ir.OpCondBr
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
}

type accessType struct {
	*ir.AccessType
	height int
}

// NewAccessTags returns a converter that gets the operands of nodes from node.
func NewAccessTags(node func(number int64) []Operand) *AccessTags {
	return &AccessTags{node, map[int64]*ir.AccessTag{}, map[uint64]accessType{}}
}

// Tag returns the tag that a node describes, or nil if it is not of the usual form.
func (a *AccessTags) Tag(number int64) *ir.AccessTag {
	tag, known := a.tags[number]
	if known {
		return tag
	}
	if node := a.node(number); len(node) >= 3 && node[2].Kind == IntOperand {
		base, access := a.typeOf(node[0], MaxNesting), a.typeOf(node[1], MaxNesting)
		if base.AccessType != nil && access.AccessType != nil {
			tag = &ir.AccessTag{Base: base.AccessType, Access: access.AccessType, Offset: int64(node[2].Number)}
		}
	}
	a.tags[number] = tag
	return tag
}

// typeOf fails on a type higher than limit, and so on a cycle, whatever was asked for before.
func (a *AccessTags) typeOf(ref Operand, limit int) accessType {
	if ref.Kind != NodeOperand || limit == 0 {
		return accessType{}
	}
	if t, known := a.types[ref.Number]; known {
		if t.height > limit {
			return accessType{}
		}
		return t
	}
	node := a.node(int64(ref.Number))
	if len(node) == 0 || node[0].Kind != StringOperand {
		return accessType{}
	}
	t := accessType{&ir.AccessType{Name: node[0].String}, 1}
	var offset int64
	for i := 1; i < len(node); i += 2 {
		field := a.typeOf(node[i], limit-1)
		if field.AccessType == nil ||
			i+1 < len(node) && (node[i+1].Kind != IntOperand || int64(node[i+1].Number) < offset) {
			return accessType{}
		}
		if i+1 < len(node) {
			offset = int64(node[i+1].Number)
		}
		t.Fields, t.height = append(t.Fields, ir.AccessField{Type: field.AccessType, Offset: offset}),
			max(t.height, field.height+1)
	}
	a.types[ref.Number] = t
	return t
}
