package llir

import (
	"reflect"
	"sync"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"

	"github.com/irwasm/irwasm/ir"
)

// A debugReader is an [ir.DebugReader] that numbers nodes as it hands them out.
type debugReader struct {
	places []place

	mu    sync.Mutex
	nodes []any // by their DebugRef, less 1
	refs  map[any]ir.DebugRef
}

// debugAttachment returns the !dbg node of a function or instruction, or nil.
func debugAttachment(owner any) any {
	if owner, ok := owner.(interface{ MDAttachments() []*metadata.Attachment }); ok && !isNil(owner) {
		for _, a := range owner.MDAttachments() {
			if a != nil && a.Name == "dbg" {
				return a.Node
			}
		}
	}
	return nil
}

func (r *debugReader) ref(node any) ir.DebugRef {
	if _, null := node.(*metadata.NullLit); null || isNil(node) || !isLLIR(reflect.ValueOf(node)) {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.refs[node] == 0 {
		r.nodes = append(r.nodes, node)
		r.refs[node] = ir.DebugRef(len(r.nodes))
	}
	return r.refs[node]
}

func (r *debugReader) node(ref ir.DebugRef) any {
	if ref == 0 {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.nodes[ref-1]
}

func (r *debugReader) Subprogram(offset int) ir.DebugRef {
	return r.ref(debugAttachment(r.places[offset].function))
}

func (r *debugReader) Location(offset int) ir.DebugRef {
	return r.ref(debugAttachment(r.places[offset].instruction))
}

// Global finds nothing, and Records no operands: a debugger is told of the lines and types of such a module.
func (r *debugReader) Global(int) ir.DebugRef { return 0 }

func (r *debugReader) Records(offset int) (records []ir.DebugRecord) {
	f := r.places[offset].function
	if f == nil {
		return nil
	}
	for _, block := range f.Blocks {
		for _, inst := range block.Insts {
			if call, ok := inst.(*ll.InstCall); ok {
				for _, node := range metadataArguments(call.Args) {
					records = append(records, ir.DebugRecord{Variable: r.ref(node)})
				}
			}
		}
	}
	return records
}

func (r *debugReader) Node(ref ir.DebugRef) ir.DebugNode {
	switch n := r.node(ref).(type) {
	case *metadata.Tuple:
		operands := make([]ir.DebugRef, len(n.Fields))
		for i, field := range n.Fields {
			operands[i] = r.ref(field)
		}
		return ir.DebugNode{Kind: ir.DebugTuple, Operands: operands}
	case *metadata.DIFile:
		return ir.DebugNode{Kind: ir.DebugFile, Name: n.Filename, Directory: n.Directory}
	case *metadata.DILocation:
		return ir.DebugNode{
			Kind: ir.DebugLocation, Line: int(n.Line), Column: int(n.Column), Scope: r.ref(n.Scope),
			InlinedAt: r.ref(n.InlinedAt),
		}
	case *metadata.DILexicalBlock:
		return ir.DebugNode{Kind: ir.DebugBlock, Scope: r.ref(n.Scope), File: r.ref(n.File)}
	case *metadata.DILexicalBlockFile:
		return ir.DebugNode{Kind: ir.DebugBlockFile, Scope: r.ref(n.Scope), File: r.ref(n.File)}
	case *metadata.DISubprogram:
		return ir.DebugNode{
			Kind: ir.DebugSubprogram, Name: n.Name, File: r.ref(n.File), Line: int(n.Line),
			Type: r.ref(n.Type), Elements: r.ref(n.RetainedNodes),
		}
	case *metadata.DILocalVariable:
		return ir.DebugNode{
			Kind: ir.DebugVariable, Name: n.Name, Scope: r.ref(n.Scope), Type: r.ref(n.Type), Arg: int(count(n.Arg)),
		}
	default:
		return r.typeNode(n)
	}
}

func (r *debugReader) typeNode(node any) ir.DebugNode {
	switch n := node.(type) {
	case *metadata.DISubroutineType:
		return ir.DebugNode{Kind: ir.DebugSubroutineType, Elements: r.ref(n.Types)}
	case *metadata.DIBasicType:
		return ir.DebugNode{Kind: ir.DebugBasicType, Name: n.Name, Size: count(n.Size), Encoding: uint16(n.Encoding)}
	case *metadata.DIDerivedType:
		return ir.DebugNode{
			Kind: ir.DebugDerivedType, Tag: uint16(n.Tag), Name: n.Name, Type: r.ref(n.BaseType),
			Size: count(n.Size), Offset: count(n.Offset), Flags: uint32(n.Flags),
		}
	case *metadata.DICompositeType:
		return ir.DebugNode{
			Kind: ir.DebugCompositeType, Tag: uint16(n.Tag), Name: n.Name, Type: r.ref(n.BaseType),
			Size: count(n.Size), Flags: uint32(n.Flags), Elements: r.ref(n.Elements),
		}
	case *metadata.DISubrange:
		if length, ok := n.Count.(metadata.IntLit); ok {
			return ir.DebugNode{Kind: ir.DebugSubrange, Value: int64(length)}
		}
		return ir.DebugNode{Kind: ir.DebugSubrange, Value: -1}
	case *metadata.DIEnumerator:
		return ir.DebugNode{Kind: ir.DebugEnumerator, Name: n.Name, Value: n.Value}
	}
	return ir.DebugNode{}
}
