package bitcode

import "github.com/irwasm/irwasm/ir"

// This file makes an image an [ir.DebugReader]. A reference is the position of a node's record.
// The location of an instruction is no node, and goes by the instruction's offset and ofInstruction.
const ofInstruction = 1 << 63

func (m *metadata) ref(number uint64) ir.DebugRef {
	if m == nil {
		return 0
	}
	return ir.DebugRef(m.position(number))
}

func (im *image) Subprogram(offset int) ir.DebugRef {
	function := im.globalAt(offset)
	if function < 0 {
		return 0
	}
	if im.globals[function].body != (block{}) {
		d := im.detailsOf(function)
		return d.metadata.ref(d.subprogram)
	}
	return im.Global(offset)
}

func (im *image) Global(offset int) ir.DebugRef {
	if m, err := im.metadata(); err == nil {
		if number, ok := m.declarations[uint64(im.globalAt(offset))]; ok {
			return m.ref(number)
		}
	}
	return 0
}

func (im *image) Records(offset int) (records []ir.DebugRecord) {
	if function := im.globalAt(offset); function >= 0 && im.detailsOf(function).metadata != nil {
		_ = attempt(func() { // metadata that is malformed gives none
			var b body
			b.split(&im.stream, im.globals[function].body, true)
			records = im.recordsOf(&im.globals[function], &b, im.detailsOf(function).metadata)
		})
	}
	return records
}

func (im *image) Location(offset int) ir.DebugRef { return ofInstruction | ir.DebugRef(offset) }

func (im *image) location(offset int) ir.DebugNode {
	if function := im.bodyAt(offset); function >= 0 {
		d := im.detailsOf(function)
		if i, ok := d.instructionAt(offset); ok && d.instructions[i].scope != 0 {
			p := d.instructions[i]
			return ir.DebugNode{
				Kind: ir.DebugLocation, Line: int(p.line), Column: int(p.column), Scope: d.metadata.ref(p.scope - 1),
				InlinedAt: d.metadata.ref(p.inlinedAt - 1),
			}
		}
	}
	return ir.DebugNode{}
}

func (im *image) Node(ref ir.DebugRef) ir.DebugNode {
	if ref&ofInstruction != 0 {
		return im.location(int(ref &^ ofInstruction))
	}
	m, _ := im.metadata()
	if function := im.bodyAt(offsetOf(uint64(ref))); function >= 0 {
		m = im.detailsOf(function).metadata
	}
	if m == nil {
		return ir.DebugNode{}
	}
	rec, m := m.node(uint64(ref))
	return debugRecord{rec, m}.node()
}

// The records of debug nodes.
const (
	debugLocation       = 7
	debugSubrange       = 13
	debugEnumerator     = 14
	debugBasicType      = 15
	debugFile           = 16
	debugDerivedType    = 17
	debugCompositeType  = 18
	debugSubroutineType = 19
	debugUnit           = 20
	debugSubprogram     = 21
	debugBlock          = 22
	debugBlockFile      = 23
	debugNamespace      = 24
	debugTemplateType   = 25
	debugGlobal         = 27
	debugVariable       = 28
	debugExpression     = 29
	debugGlobalPlace    = 37
)

// A debugRecord is a node whose first operand has bits that tell its versions apart.
type debugRecord struct {
	record
	m *metadata
}

func (d debugRecord) ref(i int) ir.DebugRef { return d.m.ref(d.op(i) - 1) }

func (d debugRecord) text(i int) string {
	s, _ := d.m.text(d.op(i) - 1)
	return s
}

// size returns a size or an offset, which since LLVM 21 is a constant node, as a bit of the version says.
func (d debugRecord) size(i int, isNode uint64) int64 {
	if d.op(0)&isNode == 0 {
		return int64(d.op(i))
	}
	n, _ := d.m.integer(d.op(i) - 1)
	return int64(n)
}

func (d debugRecord) node() ir.DebugNode {
	switch d.code {
	case metadataTuple, metadataDistinctTuple:
		n := ir.DebugNode{Kind: ir.DebugTuple}
		for i := range d.ops {
			n.Operands = append(n.Operands, d.ref(i))
		}
		return n
	case debugFile:
		return ir.DebugNode{Kind: ir.DebugFile, Name: d.text(1), Directory: d.text(2)}
	case debugLocation:
		return ir.DebugNode{
			Kind: ir.DebugLocation, Line: int(d.op(1)), Column: int(d.op(2)),
			Scope: d.m.ref(d.op(3)), InlinedAt: d.ref(4),
		}
	case debugBlock:
		return ir.DebugNode{Kind: ir.DebugBlock, Scope: d.ref(1), File: d.ref(2)}
	case debugBlockFile:
		return ir.DebugNode{Kind: ir.DebugBlockFile, Scope: d.ref(1), File: d.ref(2)}
	case debugUnit:
		return ir.DebugNode{Kind: ir.DebugUnit, Encoding: uint16(d.op(1)), File: d.ref(2)}
	case debugNamespace:
		return ir.DebugNode{Kind: ir.DebugNamespace, Scope: d.ref(1), Name: d.text(2)}
	case debugSubprogram:
		const localToUnit = 1 << 2
		n := d.symbol(ir.DebugSubprogram)
		n.Local, n.Flags = d.op(9)&localToUnit != 0, uint32(d.op(11))
		n.Unit, n.Declaration, n.Elements = d.ref(12), d.ref(14), d.ref(15)
		return n
	case debugGlobal:
		n := d.symbol(ir.DebugGlobal)
		n.Local, n.Declaration = d.op(7) != 0, d.ref(9)
		return n
	case debugGlobalPlace:
		return ir.DebugNode{Kind: ir.DebugGlobalPlace, Declaration: d.ref(1), Extra: d.ref(2)}
	case debugVariable:
		return ir.DebugNode{
			Kind: ir.DebugVariable, Scope: d.ref(1), Name: d.text(2), File: d.ref(3), Line: int(d.op(4)),
			Type: d.ref(5), Arg: int(d.op(6)), Flags: uint32(d.op(7)),
		}
	case debugExpression:
		n := ir.DebugNode{Kind: ir.DebugExpression}
		for i := 1; i < len(d.ops); i++ {
			n.Numbers = append(n.Numbers, int64(d.ops[i]))
		}
		return n
	}
	return d.typeNode()
}

func (d debugRecord) symbol(kind ir.DebugKind) ir.DebugNode {
	return ir.DebugNode{
		Kind: kind, Scope: d.ref(1), Name: d.text(2), LinkageName: d.text(3), File: d.ref(4), Line: int(d.op(5)),
		Type: d.ref(6),
	}
}

func (d debugRecord) typeNode() ir.DebugNode {
	switch d.code {
	case debugTemplateType:
		return ir.DebugNode{Kind: ir.DebugTemplateType, Name: d.text(1), Type: d.ref(2)}
	case debugSubroutineType:
		return ir.DebugNode{Kind: ir.DebugSubroutineType, Elements: d.ref(2)}
	case debugBasicType:
		return ir.DebugNode{
			Kind: ir.DebugBasicType, Tag: uint16(d.op(1)), Name: d.text(2), Size: d.size(3, 2),
			Encoding: uint16(d.op(5)),
		}
	case debugDerivedType:
		n := d.memberOrAggregate(ir.DebugDerivedType, 2)
		value, t := d.m.integer(d.op(11) - 1)
		if n.Value, n.HasValue = int64(value), t != nil; t == nil {
			n.Extra = d.ref(11)
		}
		return n
	case debugCompositeType:
		n := d.memberOrAggregate(ir.DebugCompositeType, 4)
		n.Elements, n.Templates, n.Extra = d.ref(11), d.ref(14), d.ref(16)
		return n
	case debugSubrange:
		return ir.DebugNode{Kind: ir.DebugSubrange, Value: d.count()}
	case debugEnumerator:
		return ir.DebugNode{Kind: ir.DebugEnumerator, Name: d.text(2), Value: d.enumerated()}
	}
	return ir.DebugNode{}
}

func (d debugRecord) memberOrAggregate(kind ir.DebugKind, sizeIsNode uint64) ir.DebugNode {
	return ir.DebugNode{
		Kind: kind, Tag: uint16(d.op(1)), Name: d.text(2), File: d.ref(3), Line: int(d.op(4)), Scope: d.ref(5),
		Type: d.ref(6), Size: d.size(7, sizeIsNode), Offset: d.size(9, sizeIsNode), Flags: uint32(d.op(10)),
	}
}

func (d debugRecord) count() int64 {
	if n, t := d.m.integer(d.op(1) - 1); t != nil {
		return int64(n)
	}
	return -1
}

func (d debugRecord) enumerated() int64 {
	const unsigned = 2
	n, bits := signed(d.op(3)), d.op(1)
	if d.op(0)&unsigned == 0 && 0 < bits && bits < 64 {
		return ir.Int(int(bits)).Signed(n)
	}
	return int64(n)
}
