package text

import (
	"cmp"
	"slices"
	"sync"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// metadata knows where each node is. A node is read only when something needs it,
// and one that is not as expected is ignored.
type metadata struct {
	nodes    nodePlaces
	sections []int // where the lists named wasm.custom_sections start

	mu   sync.Mutex
	tbaa *normal.AccessTags
}

type nodePlace struct {
	number int64
	start  int
}

// nodePlaces is sorted by number once the input is skimmed.
type nodePlaces []nodePlace

// start returns where the node with the given number is, or 0.
func (nodes nodePlaces) start(number int64) int {
	if uint64(number) < uint64(len(nodes)) && nodes[number].number == number &&
		(number == 0 || nodes[number-1].number != number) { // as LLVM numbers them
		return nodes[number].start
	}
	i, found := slices.BinarySearchFunc(nodes, number, func(n nodePlace, number int64) int {
		return cmp.Compare(n.number, number)
	})
	if !found {
		return 0
	}
	return nodes[i].start
}

func (m *metadata) add(name *lexer, start int) {
	if name.number != notNumber {
		m.nodes = append(m.nodes, nodePlace{name.number, start})
	} else if name.text == "wasm.custom_sections" {
		m.sections = append(m.sections, start)
	}
}

func (m *metadata) sort() {
	byNumber := func(a, b nodePlace) int { return cmp.Compare(a.number, b.number) }
	if !slices.IsSortedFunc(m.nodes, byNumber) {
		slices.SortStableFunc(m.nodes, byNumber)
	}
}

// tuple returns the operands of the node with the given number, or nil if it is no plain list.
func (f *file) tuple(number int64) []normal.Operand {
	start := f.metadata.nodes.start(number)
	if start == 0 {
		return nil
	}
	return f.tupleAt(start)
}

func (f *file) tupleAt(start int) (operands []normal.Operand) {
	l := f.lexerAt(start, len(f.source))
	if l.acceptWord("distinct"); !l.accept('!') || !l.accept('{') {
		return nil
	}
	for more := true; more; more = l.accept(',') {
		switch {
		case l.kind == tokMeta && l.number != notNumber:
			operands = append(operands, normal.Operand{Kind: normal.NodeOperand, Number: uint64(l.number)})
		case l.accept('!') && l.kind == tokString:
			operands = append(operands, normal.Operand{Kind: normal.StringOperand, String: unescape(l.text)})
		case l.kind != tokWord || !isIntType(l.text) || !l.accept(tokWord):
			return nil
		case l.kind == tokInt:
			operands = append(operands, normal.Operand{Kind: normal.IntOperand, Number: l.lowBits()})
		case l.text == "false":
			operands = append(operands, normal.Operand{Kind: normal.IntOperand})
		case l.text == "true":
			operands = append(operands, normal.Operand{Kind: normal.IntOperand, Number: 1})
		default:
			return nil
		}
		l.next()
	}
	return operands
}

// skipMetadata passes a reference to a node, or a node written in place.
func (p *parser) skipMetadata() {
	switch {
	case p.kind == tokMeta && p.number != notNumber:
		p.next()
	case p.accept(tokMeta), p.accept('!'):
		p.skip()
	default:
		p.expected("metadata")
	}
}

// attachment reads the node of "!name !node" after an instruction whose value is v.
func (p *parser) attachment(v *ir.Value, name string) {
	node, start := p.number, p.start
	p.skipMetadata()
	if v == nil || !normal.TakesAttachments(v) || v.Pos != p.b.Pos {
		return
	}
	operands := func() []normal.Operand {
		if node == notNumber {
			return p.tupleAt(start)
		}
		return p.tuple(node)
	}
	switch {
	case v.Op == ir.OpAlloca:
		if name == normal.OutsideFrame {
			v.Flags |= ir.FlagOutsideFrame
		}
	case v.Op.IsTerminator():
		if name == "prof" && v.Op == ir.OpCondBr {
			normal.SetWeights(v, operands())
		} else if name == "llvm.loop" {
			normal.SetLoopHints(v, operands(), func(number uint64) []normal.Operand { return p.tuple(int64(number)) })
		}
	case name == "tbaa" && node != notNumber:
		if tag := p.accessTag(node); tag != nil {
			v.Aux = tag
		}
	case name == "nonnull" && v.Type == ir.Ptr:
		v.Flags |= ir.FlagNonNull
	case name == "range":
		normal.SetRange(v, operands())
	}
}

func (p *parser) accessTag(node int64) *ir.AccessTag {
	tag, known := p.tags[node]
	if !known {
		p.metadata.mu.Lock()
		defer p.metadata.mu.Unlock()
		if p.metadata.tbaa == nil {
			p.metadata.tbaa = normal.NewAccessTags(p.tuple)
		}
		tag = p.metadata.tbaa.Tag(node)
		p.tags[node] = tag
	}
	return tag
}

func (p *parser) customSections() {
	for _, start := range p.metadata.sections {
		for _, entry := range p.tupleAt(start) {
			p.module.AddSection(p.tuple(int64(entry.Number)), p.base+ir.Pos(start))
		}
	}
}
