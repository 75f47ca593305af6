package text

import "github.com/irwasm/irwasm/ir"

// cellPointer is LLVM's type for the name of a wasm global or table.
const cellPointer = "ptr addrspace(1)"

// operandType writes the type of v.
func (p *printer) operandType(v *ir.Value) {
	if v.Op == ir.OpGlobal && v.Global().IsCell() {
		p.write(cellPointer)
	} else {
		p.typ(v.Type)
	}
}

// cell writes the type and the initializer of a wasm global or table.
func (p *printer) cell(v *ir.Variable) {
	t := v.Cell.Type
	p.writeIf(v.Cell.Table, "[0 x ")
	p.typ(t)
	p.writeIf(v.Cell.Table, "]")
	switch {
	case v.Init == nil:
	case t.IsRef():
		p.write(" zeroinitializer")
	default:
		p.write(" ")
		p.number(&ir.Value{Op: ir.OpConst, Type: t, Imm: v.Init.Word()})
	}
}

// referenceSuffix returns how the name of the intrinsic op ends for a reference of type t.
func referenceSuffix(op ir.Op, t *ir.Type) string {
	name := "extern"
	if t == ir.FuncRef {
		name = "func"
	}
	if op == ir.OpRefIsNull {
		return name
	}
	return name + "ref"
}
