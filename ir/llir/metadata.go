package llir

import (
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// Metadata only adds assumptions, so a node that is not as expected is ignored.

// access completes a load or store.
func (c *converter) access(v *ir.Value, volatile bool, order ir.Ordering, attachments ll.Metadata) *ir.Value {
	c.b.Order(v, order).Flags = flagIf(volatile, ir.FlagVolatile)
	for _, a := range attachments {
		if a == nil {
			continue
		}
		node, _ := a.Node.(*metadata.Tuple)
		switch {
		case a.Name == "tbaa":
			if tag := c.tags.Tag(c.nodeNumber(node)); tag != nil {
				v.Aux = tag
			}
		case a.Name == "nonnull" && v.Type == ir.Ptr:
			v.Flags |= ir.FlagNonNull
		case a.Name == "range":
			normal.SetRange(v, c.operands(node))
		}
	}
	return v
}

// hint gives a branch what its metadata says.
func (c *converter) hint(branch *ir.Value, attachments ll.Metadata) {
	for _, a := range attachments {
		if a == nil {
			continue
		}
		switch node, _ := a.Node.(*metadata.Tuple); {
		case a.Name == "prof" && branch.Op == ir.OpCondBr:
			normal.SetWeights(branch, c.operands(node))
		case a.Name == "llvm.loop":
			tuple := func(number uint64) []normal.Operand { return c.node(int64(number)) }
			normal.SetLoopHints(branch, c.operands(node), tuple)
		}
	}
}

// nodeNumber numbers nodes as they are met: llir's own numbers are set only by printing.
func (c *converter) nodeNumber(node *metadata.Tuple) int64 {
	number, known := c.nodeNumbers[node]
	if !known {
		number = int64(len(c.nodes))
		c.nodes, c.nodeNumbers[node] = append(c.nodes, node), number
	}
	return number
}

func (c *converter) node(number int64) []normal.Operand { return c.operands(c.nodes[number]) }

// operands returns nil unless the node is a plain list.
func (c *converter) operands(node *metadata.Tuple) (operands []normal.Operand) {
	if node == nil {
		return nil
	}
	for _, field := range node.Fields {
		if isNil(field) {
			return nil
		}
		switch field := field.(type) {
		case *metadata.Tuple:
			operands = append(operands, normal.Operand{Kind: normal.NodeOperand, Number: uint64(c.nodeNumber(field))})
		case *metadata.String:
			operands = append(operands, normal.Operand{Kind: normal.StringOperand, String: field.Value})
		case *constant.Int:
			if field.X == nil || !field.X.IsInt64() {
				return nil
			}
			operands = append(operands, normal.Operand{Kind: normal.IntOperand, Number: uint64(field.X.Int64())})
		default:
			return nil
		}
	}
	return operands
}

func (c *converter) customSections() {
	if def := c.source.NamedMetadataDefs["wasm.custom_sections"]; def != nil {
		for _, entry := range def.Nodes {
			node, _ := entry.(*metadata.Tuple)
			c.b.AddSection(c.operands(node), c.base)
		}
	}
}
