package normal

// LLVM spells wasm's references, globals and tables with address spaces.
//
//	load i32, ptr addrspace(1) @g                 =>   OpGlobalGet @g
//	icmp eq ptr addrspace(10) %r, null            =>   OpRefIsNull %r != 0
//	addrspacecast ptr @f to ptr addrspace(20)     =>   OpRefFunc @f

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// The address spaces that mean something to wasm.
const (
	CellSpace      = 1
	externRefSpace = 10
	funcRefSpace   = 20
)

// wasmPointerType is PointerType for those.
func (b *Builder) wasmPointerType(space int64) *ir.Type {
	if b.host != nil || b.Triple != "" && !strings.HasPrefix(b.Triple, "wasm32") {
		b.Fail("unsupported address space %d in IR that is not for wasm32", space)
	}
	b.hasReferences.Store(true)
	switch space {
	case externRefSpace:
		return ir.ExternRef
	case funcRefSpace:
		return ir.FuncRef
	}
	return ir.Ptr
}

// setCell makes v a wasm global or table if its address space says so, or if it holds references.
func (b *Builder) setCell(v *ir.Variable, t *ir.Type, space int64) {
	switch b.PointerType(space); {
	case t.Kind == ir.KindArray && t.Elem.IsRef():
		v.Cell = ir.Cell{Type: t.Elem, Table: true}
	case t.IsRef(), space == CellSpace && (t.IsWord() || t == ir.F32 || t == ir.F64):
		v.Cell.Type = t
	case space == CellSpace:
		b.FailAt(v.Pos, "@%s has type %s, which a wasm global cannot have", v.Name, t)
	}
}

func addReferenceIntrinsics(add intrinsicAdder) {
	add(0, 0, (*Builder).nullReference, "wasm.ref.null.extern wasm.ref.null.func")
	add(ir.OpRefIsNull, 1, (*Builder).operation, "wasm.ref.is_null.extern wasm.ref.is_null.func")
	for _, op := range []ir.Op{ir.OpTableGet, ir.OpTableSet, ir.OpTableGrow, ir.OpTableFill} {
		name := strings.TrimPrefix(op.String(), "llvm.")
		add(op, 1, (*Builder).operation, name+".externref "+name+".funcref")
	}
}

func (b *Builder) nullReference(c *Call) *ir.Value {
	b.expect(c, c.Result.IsRef())
	return b.Func.Zero(c.Result)
}

// convertReference is Convert to or from a reference.
func (b *Builder) convertReference(op ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case op == ir.OpBitcast && x.Type == t:
		return x
	case t.IsRef() && x.IsWordConst() && x.IsZero():
		return b.Func.Zero(t)
	case op != ir.OpBitcast || x.Type != ir.Ptr || t != ir.FuncRef:
		b.Fail("%s cannot be converted to %s: a reference has no bits", x.Type, t)
	}
	return b.Emit(ir.OpRefFunc, t, x)
}

// testReferences rewrites the comparisons of references with null, and refuses any others.
func (b *Builder) testReferences() {
	for _, block := range b.Func.Blocks {
		for v := range block.Values() {
			if v.Op != ir.OpICmp || !v.Arg(0).Type.IsRef() {
				continue
			}
			x, y := v.Arg(0), v.Arg(1)
			if x.IsZero() {
				x, y = y, x
			}
			if !y.IsZero() || !v.Pred.IsEquality() {
				b.FailAt(v.Pos, "a reference can only be compared with null, for equality")
			}
			at := ir.Before(v)
			v.Replace(at.ICmp(v.Pred.Inverse(ir.OpICmp), at.Emit(ir.OpRefIsNull, ir.I32, x), b.Func.Zero(ir.I32)))
		}
	}
}

// accessCells rewrites the loads and stores of wasm globals. Only now is it known which variables those are.
func (m *Module) accessCells() {
	for _, g := range m.Globals {
		if g.IsCell() && g.Var.Init != nil && len(g.Var.Init.Relocs) > 0 {
			m.FailAt(g.Pos, "unsupported initializer: a wasm global cannot start as an address")
		}
	}
	for _, f := range m.Definitions() {
		for _, b := range f.Blocks {
			for v := range b.Values() {
				if v.Op != ir.OpLoad && v.Op != ir.OpStore || !v.Arg(0).Global().IsCell() {
					continue
				}
				if v.Op == ir.OpLoad {
					v.Op = ir.OpGlobalGet
				} else {
					v.Op = ir.OpGlobalSet
				}
				v.Flags, v.Align, v.Imm, v.Aux = v.Flags&ir.FlagVolatile, 0, 0, nil
			}
		}
	}
}
