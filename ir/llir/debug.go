package llir

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"

	"github.com/irwasm/irwasm/ir"
)

// A debugReader is an [ir.DebugReader] that numbers nodes as it hands them out.
type debugReader struct {
	places  []place
	once    sync.Once
	offsets map[any]int // of the instructions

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

func (r *debugReader) Global(offset int) ir.DebugRef {
	return r.ref(debugAttachment(r.places[offset].variable))
}

// offsetOf returns the place of an instruction, or 0.
func (r *debugReader) offsetOf(instruction any) int {
	r.once.Do(func() {
		r.offsets = map[any]int{}
		for i, p := range r.places {
			if p.instruction != nil {
				r.offsets[p.instruction] = i
			}
		}
	})
	return r.offsets[instruction]
}

func (r *debugReader) Records(offset int) (records []ir.DebugRecord) {
	f := r.places[offset].function
	if f == nil {
		return nil
	}
	for _, block := range f.Blocks {
		for _, inst := range block.Insts {
			call, ok := inst.(*ll.InstCall)
			if !ok {
				continue
			}
			callee, ok := call.Callee.(*ll.Func)
			if args := metadataArguments(call.Args); ok && len(args) >= 3 &&
				strings.HasPrefix(callee.GlobalName, "llvm.dbg.") {
				record := ir.DebugRecord{
					Offset: r.offsetOf(call), Declares: callee.GlobalName == "llvm.dbg.declare",
					Variable: r.ref(args[1]), Expression: r.ref(args[2]), Location: r.ref(debugAttachment(call)),
				}
				if callee.GlobalName != "llvm.dbg.addr" {
					record.Operand = r.operand(f, args[0])
				}
				records = append(records, record)
			}
		}
	}
	return records
}

func (r *debugReader) operand(f *ll.Func, x any) ir.DebugOperand {
	if n, ok := integer(x); ok {
		return ir.DebugOperand{Kind: ir.DebugInteger, Number: n}
	} else if param, ok := x.(*ll.Param); ok && slices.Contains(f.Params, param) {
		return ir.DebugOperand{Kind: ir.DebugParam, Number: int64(slices.Index(f.Params, param))}
	} else if isLLIR(reflect.ValueOf(x)) && r.offsetOf(x) != 0 {
		return ir.DebugOperand{Kind: ir.DebugResult, Number: int64(r.offsetOf(x))}
	}
	return ir.DebugOperand{}
}

func integer(x any) (int64, bool) {
	if c, ok := x.(*constant.Int); ok && c != nil && c.X != nil && c.X.IsInt64() {
		return c.X.Int64(), true
	}
	return 0, false
}

// declared returns a node with a name and a place.
func (r *debugReader) declared(kind ir.DebugKind, name string, scope, file any, line int64) ir.DebugNode {
	return ir.DebugNode{Kind: kind, Name: name, Scope: r.ref(scope), File: r.ref(file), Line: int(line)}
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
	case *metadata.DICompileUnit:
		return ir.DebugNode{Kind: ir.DebugUnit, File: r.ref(n.File), Encoding: uint16(n.Language)}
	case *metadata.DINamespace:
		return r.declared(ir.DebugNamespace, n.Name, n.Scope, nil, 0)
	case *metadata.DISubprogram:
		d := r.declared(ir.DebugSubprogram, n.Name, n.Scope, n.File, n.Line)
		d.LinkageName, d.Flags = n.LinkageName, uint32(n.Flags)
		d.Local = n.IsLocal || n.SPFlags&enum.DISPFlagLocalToUnit != 0
		d.Type, d.Elements = r.ref(n.Type), r.ref(n.RetainedNodes)
		d.Unit, d.Declaration = r.ref(n.Unit), r.ref(n.Declaration)
		return d
	case *metadata.DILocalVariable:
		d := r.declared(ir.DebugVariable, n.Name, n.Scope, n.File, n.Line)
		d.Type, d.Arg, d.Flags = r.ref(n.Type), int(count(n.Arg)), uint32(n.Flags)
		return d
	case *metadata.DIGlobalVariable:
		d := r.declared(ir.DebugGlobal, n.Name, n.Scope, n.File, n.Line)
		d.LinkageName, d.Local, d.Type, d.Declaration = n.LinkageName, n.IsLocal, r.ref(n.Type), r.ref(n.Declaration)
		return d
	case *metadata.DIGlobalVariableExpression:
		return ir.DebugNode{Kind: ir.DebugGlobalPlace, Declaration: r.ref(n.Var), Extra: r.ref(n.Expr)}
	case *metadata.DIExpression:
		d := ir.DebugNode{Kind: ir.DebugExpression}
		for _, field := range n.Fields { // each is an operation or a number
			op, _ := field.(enum.DwarfOp)
			number, _ := field.(metadata.UintLit)
			d.Numbers = append(d.Numbers, int64(op)+int64(number))
		}
		return d
	default:
		return r.typeNode(n)
	}
}

func (r *debugReader) typeNode(node any) ir.DebugNode {
	switch n := node.(type) {
	case *metadata.DISubroutineType:
		return ir.DebugNode{Kind: ir.DebugSubroutineType, Elements: r.ref(n.Types)}
	case *metadata.DIBasicType:
		return ir.DebugNode{
			Kind: ir.DebugBasicType, Tag: uint16(n.Tag), Name: n.Name, Size: count(n.Size),
			Encoding: uint16(n.Encoding),
		}
	case *metadata.DIDerivedType:
		d := r.declared(ir.DebugDerivedType, n.Name, n.Scope, n.File, n.Line)
		d.Tag, d.Type, d.Flags = uint16(n.Tag), r.ref(n.BaseType), uint32(n.Flags)
		d.Size, d.Offset, d.Extra = count(n.Size), count(n.Offset), r.ref(n.ExtraData)
		d.Value, d.HasValue = integer(n.ExtraData)
		return d
	case *metadata.DICompositeType:
		d := r.declared(ir.DebugCompositeType, n.Name, n.Scope, n.File, n.Line)
		d.Tag, d.Type, d.Flags, d.Size = uint16(n.Tag), r.ref(n.BaseType), uint32(n.Flags), count(n.Size)
		d.Elements, d.Templates, d.Extra = r.ref(n.Elements), r.ref(n.TemplateParams), r.ref(n.Discriminator)
		return d
	case *metadata.DITemplateTypeParameter:
		return ir.DebugNode{Kind: ir.DebugTemplateType, Name: n.Name, Type: r.ref(n.Type)}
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
