package bitcode

import (
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// The records of a block of metadata, but for debug nodes.
const (
	metadataValue         = 2
	metadataTuple         = 3
	metadataName          = 4
	metadataDistinctTuple = 5
	metadataKind          = 6
	metadataNamedList     = 10
	metadataStrings       = 35
	metadataOfDeclaration = 36
	metadataIndexOffset   = 38
	metadataIndex         = 39
)

// metadata knows where the nodes of one block are. A node is read only when something needs it,
// and one that is not as expected is ignored. Strings are numbered first, and a function's block
// numbers on from the module's. Outside this file a node goes by its position, which is unique in the input.
type metadata struct {
	*image
	outer  *metadata // of a function's block, the module's
	reader cursor    // at the end of the block, with all its abbreviations
	first  uint64
	chars  []byte
	ends   []uint32 // of each string in chars
	nodes  []uint64 // positions

	sections     []uint64          // the entries of !wasm.custom_sections
	declarations map[uint64]uint64 // the !dbg of variables, and of functions without bodies
}

func (im *image) indexMetadata(b block, outer *metadata) *metadata {
	m := &metadata{image: im, outer: outer}
	if outer != nil {
		m.first = outer.limit()
	}
	c, name := &m.reader, ""
	for c.open(&im.stream, b); c.nextRecord(); {
		switch c.code {
		case metadataStrings:
			m.indexStrings(c)
		case metadataIndexOffset:
			m.readIndex(c)
		case metadataName:
			name = stringOf(c.ops)
		case metadataNamedList:
			if name == "wasm.custom_sections" {
				m.sections = append(m.sections, c.ops...)
			}
		case metadataOfDeclaration:
			if m.declarations == nil {
				m.declarations = map[uint64]uint64{}
			}
			if global := c.take(); global < uint64(len(im.globals)) {
				m.declarations[global] = attached(c.ops, im.kinds.debug)
			}
		case metadataKind:
		default:
			m.nodes = append(m.nodes, c.pos)
		}
	}
	c.buffer = nil
	return m
}

func (m *metadata) limit() uint64 { return m.first + uint64(len(m.ends)+len(m.nodes)) }

// indexStrings reads the lengths that the blob has before the characters.
func (m *metadata) indexStrings(c *cursor) {
	n, split := c.take(), c.take()
	if m.limit() != m.first || split > uint64(len(c.blob)) {
		panic(malformed("the strings of the metadata are misplaced"))
	}
	start := c.at - 32*((uint64(len(c.blob))+3)/4)
	lengths := m.open(block{start: start, end: start + 8*split})
	m.chars, m.ends = c.blob[split:], make([]uint32, lengths.room(n, 6))
	var end uint64
	for i := range m.ends {
		if end += min(lengths.variable(6), math.MaxUint32); end > uint64(len(m.chars)) {
			panic(malformed("a string of the metadata is cut short"))
		}
		m.ends[i] = uint32(end)
	}
}

// readIndex skips to the list of all the nodes' positions, which LLVM writes for a large block.
func (m *metadata) readIndex(c *cursor) {
	at, distance := c.at, c.take()|c.take()<<32
	if c.at += c.room(distance, 1); !c.nextRecord() || c.code != metadataIndex {
		panic(malformed("the index of the metadata is missing"))
	}
	m.nodes = slices.Grow(m.nodes, len(c.ops))
	for _, step := range c.ops {
		at += step
		m.nodes = append(m.nodes, at)
	}
}

// noNode is the number of a node that is absent: most operands are one more than a number, or 0.
const noNode = math.MaxUint64

// attached finds a kind among pairs of a kind and a node.
func attached(pairs []uint64, kind uint64) uint64 {
	for ; len(pairs) > 1; pairs = pairs[2:] {
		if pairs[0] == kind {
			return pairs[1]
		}
	}
	return noNode
}

// text returns the string with a number, if it is one.
func (m *metadata) text(number uint64) (s string, ok bool) {
	if number < m.first {
		return m.outer.text(number)
	}
	i, start := number-m.first, uint32(0)
	if i >= uint64(len(m.ends)) {
		return "", false
	} else if i > 0 {
		start = m.ends[i-1]
	}
	// Any number of nodes may name one long string, so it is not copied.
	return unsafe.String(unsafe.SliceData(m.chars), len(m.chars))[start:m.ends[i]], true
}

// position returns where the node with a number is, or 0.
func (m *metadata) position(number uint64) uint64 {
	if number < m.first {
		return m.outer.position(number)
	}
	if i := number - m.first - uint64(len(m.ends)); i < uint64(len(m.nodes)) && m.reader.holds(m.nodes[i]) {
		return m.nodes[i]
	}
	return 0
}

// node returns the record at a position, or none, and the block by whose numbers it goes.
func (m *metadata) node(position uint64) (record, *metadata) {
	return m.nodeWithin(position, math.MaxUint32)
}

// nodeWithin is node for a record of at most so many bits.
func (m *metadata) nodeWithin(position, bits uint64) (record, *metadata) {
	if !m.reader.holds(position) {
		if m.outer == nil {
			return record{}, m
		}
		return m.outer.nodeWithin(position, bits)
	}
	c, found := m.reader, false
	c.at, c.end, c.own = position, min(c.end, position+bits), slices.Clip(c.own)
	if attempt(func() { found = c.next() && !c.isBlock }) != nil || !found {
		return record{}, m
	}
	return c.record, m
}

// integer returns the low bits of the integer constant with a number, if it is one.
func (m *metadata) integer(number uint64) (n uint64, t *ir.Type) {
	const longestValue = 256 // bits; reading no further keeps a list of long nodes from taking quadratic time
	rec, _ := m.nodeWithin(m.position(number), longestValue)
	if rec.code != metadataValue || len(rec.ops) < 2 || rec.ops[0] >= uint64(len(m.types)) {
		return 0, nil
	}
	n, ok := m.moduleConstant(rec.ops[1]).integer()
	if t = m.types[rec.ops[0]].t; !ok || t == nil || !t.IsInt() {
		return 0, nil
	}
	return n, t
}

// tuple returns the operands of the node at a position, or nil if it is no plain list.
func (m *metadata) tuple(position uint64) []normal.Operand {
	rec, m := m.node(position)
	if rec.code != metadataTuple && rec.code != metadataDistinctTuple {
		return nil
	}
	operands := make([]normal.Operand, len(rec.ops))
	for i, number := range rec.ops {
		if s, ok := m.text(number - 1); ok {
			operands[i] = normal.Operand{Kind: normal.StringOperand, String: s}
		} else if n, t := m.integer(number - 1); t != nil {
			operands[i] = normal.Operand{Kind: normal.IntOperand, Number: n}
		} else {
			operands[i] = normal.Operand{Kind: normal.NodeOperand, Number: m.position(number - 1)}
		}
	}
	return operands
}

// tuple counts the work of reading a node, since any number of others may refer to it.
func (r *reader) tuple(position uint64, m *metadata) []normal.Operand {
	operands, cost := m.tuple(position), 0
	for _, operand := range operands {
		cost += costOfOperand + len(operand.String)
	}
	r.spend(cost)
	return operands
}

func (r *reader) moduleMetadata() *metadata {
	m, err := r.metadata()
	normal.Check(err)
	return m
}

func (r *reader) customSections() {
	m := r.moduleMetadata()
	for _, number := range m.sections {
		r.module.AddSection(r.tuple(m.position(number), m), 0)
	}
}

// attachmentKinds are the numbers that the input gives to the attachments that are read.
type attachmentKinds struct{ debug, tbaa, bounds, nonNull, weights, loop, outsideFrame uint64 }

func (im *image) readAttachmentKinds() attachmentKinds {
	kinds := attachmentKinds{noNode, noNode, noNode, noNode, noNode, noNode, noNode}
	byName := map[string]*uint64{
		"dbg": &kinds.debug, "tbaa": &kinds.tbaa, "range": &kinds.bounds, "nonnull": &kinds.nonNull,
		"prof": &kinds.weights, "llvm.loop": &kinds.loop, normal.OutsideFrame: &kinds.outsideFrame,
	}
	for c := im.open(im.blocks[blockMetadataKinds]); c.nextRecord(); {
		if number, kind := c.take(), byName[stringOf(c.ops)]; kind != nil {
			*kind = number
		}
	}
	return kinds
}

// attachMetadata gives the allocas, loads, stores and branches of the body their attachments.
func (r *reader) attachMetadata() {
	var own *metadata
	// A node that one function alone uses is in that function's block.
	find := func(number uint64) (uint64, *metadata) {
		m := r.moduleMetadata()
		if number >= m.limit() {
			if own == nil {
				own = r.indexMetadata(r.locals.metadata, m)
			}
			m = own
		}
		return m.position(number), m
	}
	c := &r.cursor
	for c.open(&r.stream, r.locals.attachments); c.nextRecord(); {
		if len(c.ops)%2 == 0 { // those of the function itself
			continue
		}
		v := *element(r.locals.annotated, c.take(), "instruction")
		for v != nil && len(c.ops) > 0 {
			switch kind, number := c.take(), c.take(); {
			case v.Op == ir.OpAlloca:
				if kind == r.kinds.outsideFrame {
					v.Flags |= ir.FlagOutsideFrame
				}
			case v.Op.IsTerminator():
				if kind == r.kinds.weights && v.Op == ir.OpCondBr {
					normal.SetWeights(v, r.tuple(find(number)))
				} else if kind == r.kinds.loop {
					position, m := find(number)
					tuple := func(position uint64) []normal.Operand { return r.tuple(position, m) }
					normal.SetLoopHints(v, tuple(position), tuple)
				}
			case kind == r.kinds.tbaa:
				if tag := r.accessTag(find(number)); tag != nil {
					v.Aux = tag
				}
			case kind == r.kinds.nonNull && v.Type == ir.Ptr:
				v.Flags |= ir.FlagNonNull
			case kind == r.kinds.bounds:
				normal.SetRange(v, r.tuple(find(number)))
			}
		}
	}
}

// accessTags is the one converter of an input, with a way into the metadata of whichever function is using it.
type accessTags struct {
	sync.Mutex
	*normal.AccessTags
	tuple func(position uint64) []normal.Operand
}

func (r *reader) accessTag(position uint64, m *metadata) *ir.AccessTag {
	tag, known := r.tags[position]
	if !known {
		shared := &r.tbaa
		shared.Lock()
		defer shared.Unlock()
		shared.tuple = func(position uint64) []normal.Operand { return r.tuple(position, m) }
		if shared.AccessTags == nil {
			shared.AccessTags = normal.NewAccessTags(func(position int64) []normal.Operand {
				return shared.tuple(uint64(position))
			})
		}
		tag = shared.Tag(int64(position))
		r.tags[position] = tag
	}
	return tag
}
