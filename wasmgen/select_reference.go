package wasmgen

// References, and the wasm globals and tables of the IR. Null is read from a local that nothing writes.
// Without typed references, wasm can call a funcref only through a table, so it goes through LLVM's:
//
//	call %f(%x)   =>   table.set __funcref_call_table (0, %f); call_indirect __funcref_call_table (%x, 0)

import (
	"encoding/binary"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const callTableName = "__funcref_call_table"

// throughCallTable, as the align of a call_indirect, says that its table is not the function table.
const throughCallTable = 1

// mostTailArguments is what wazero 1.12 gets right in a tail call, where the linker cannot see the callee.
const mostTailArguments = 6

var cellOpcodes = map[ir.Op]wasm.Opcode{
	ir.OpGlobalGet: wasm.GlobalGet, ir.OpGlobalSet: wasm.GlobalSet,
	ir.OpTableGet: wasm.TableGet, ir.OpTableSet: wasm.TableSet, ir.OpTableSize: wasm.TableSize,
	ir.OpTableGrow: wasm.TableGrow, ir.OpTableFill: wasm.TableFill, ir.OpTableCopy: wasm.TableCopy,
}

func isRef(t wasm.ValType) bool { return t == wasm.ExternRef || t == wasm.FuncRef }

// checkReferences reports the first reference of a function that may have none.
func (g *generator) checkReferences() {
	if !g.References || g.Features.Has(feature.ReferenceTypes) {
		return
	}
	check := func(v *ir.Value, pos ir.Pos) {
		if v.Type.IsRef() || v.Op == ir.OpGlobal && v.Global().IsCell() && v.Global().Var.Cell.Table {
			g.failf(pos, "references and tables need the feature reference-types")
		}
	}
	for _, p := range g.f.Params {
		check(p, g.f.Pos)
	}
	for _, b := range g.f.Blocks {
		for v := range b.Values() {
			check(v, v.Pos)
			for _, x := range v.Args() {
				check(x, v.Pos)
			}
		}
	}
}

// selectCell selects an operation on a wasm global or table. The second table of a copy is in imm.
func (g *generator) selectCell(v *ir.Value) {
	s, e := &g.selection, reads
	s.args = s.args[:0]
	for i := v.Op.NumCells(); i < v.NumArgs(); i++ {
		s.args = append(s.args, g.use(v.Arg(i)))
	}
	if v.HasEffect() {
		e = writes
	}
	r := g.effect(e, cellOpcodes[v.Op], valType(v.Type), s.args...)
	if g.nodes[r].sym = g.symbolOf(v.Arg(0).Global()); v.Op == ir.OpTableCopy {
		g.nodes[r].imm = int64(g.symbolOf(v.Arg(1).Global()))
	}
	if v.Arg(0).Global().Name == wasm.StackPointerName {
		g.frame.calls = true // it must be below this function's frame
	}
	g.define(v, r)
}

func (g *generator) selectRefIsNull(v *ir.Value) {
	r := g.node(wasm.RefIsNull, wasm.I32, g.use(v.Arg(0)))
	g.selection.values[v.ID].operand = g.truth(r)
}

// selectRefFunc reads the function table, whose slot 0 is null.
func (g *generator) selectRefFunc(v *ir.Value) {
	r := g.effect(reads, wasm.TableGet, wasm.FuncRef, g.use(v.Arg(0)))
	g.nodes[r].sym = functionTable
	g.define(v, r)
}

// callReference is call for a funcref. The table keeps it until the next such call.
func (g *generator) callReference(callee ref, sig *ir.Type, args []ref) ref {
	zero := g.selection.zero
	set := g.effect(writes, wasm.TableSet, 0, zero, callee)
	r := g.effect(writes, wasm.CallIndirect, valType(sig.Result()), append(args, zero)...)
	g.nodes[set].sym, g.nodes[r].sym, g.nodes[r].align = callTable, g.signatureOf(sig), throughCallTable
	return r
}

// appendCallTable appends the table of a call_indirect. Another linker may give the function table any
// number, and needs a relocation. irwasm's needs none.
func (g *generator) appendCallTable(out []byte, call *instr) []byte {
	switch {
	case call.align == throughCallTable:
		return g.encoder.appendTableSite(out, callTable)
	case g.Relocatable && g.Features.Has(feature.CallIndirectOverlong):
		return g.encoder.appendTableSite(out, functionTable)
	}
	return append(out, 0)
}

func (e *encoder) appendTableSite(out []byte, table symbolRef) []byte {
	return e.appendSite(out, wasm.RelocTableNumberLEB, &instr{x: int32(table)})
}

// callTableSymbol defines the table for calls of a funcref. It is weak, as in LLVM's objects.
func (o *objectBuilder) callTableSymbol() uint32 {
	if _, ok := o.outside[callTableName]; !ok {
		o.outside[callTableName] = uint32(len(o.Symbols))
		o.Symbols = append(o.Symbols, wasm.Symbol{
			Name: callTableName, Kind: wasm.TableSymbol, Flags: wasm.Weak, Index: uint32(len(o.Tables)),
		})
		o.Tables = append(o.Tables, wasm.Table{Elem: wasm.FuncRef, Limits: wasm.Limits{Min: 1}})
	}
	return o.outside[callTableName]
}

// defineCell adds a wasm global or table, and returns how many of its kind there are now.
// As in LLVM's objects, every global is mutable.
func (o *objectBuilder) defineCell(v *ir.Variable) int {
	t := valType(v.Cell.Type)
	if v.Cell.Table {
		o.Tables = append(o.Tables, wasm.Table{Elem: t})
		return len(o.Tables)
	}
	var init []byte
	switch bits := v.Init.Word(); t {
	case wasm.I32:
		init = wasm.AppendSleb(wasm.I32Const.Append(nil), int64(int32(bits)))
	case wasm.I64:
		init = wasm.AppendSleb(wasm.I64Const.Append(nil), int64(bits))
	case wasm.F32:
		init = binary.LittleEndian.AppendUint32(wasm.F32Const.Append(nil), uint32(bits))
	case wasm.F64:
		init = binary.LittleEndian.AppendUint64(wasm.F64Const.Append(nil), bits)
	default:
		init = append(wasm.RefNull.Append(nil), byte(t))
	}
	o.Globals = append(o.Globals, wasm.Global{
		Type: wasm.GlobalType{Type: t, Mutable: true}, Init: wasm.End.Append(init),
	})
	return len(o.Globals)
}

func describeCell(s *wasm.Symbol, cell ir.Cell) {
	if s.Kind = wasm.GlobalSymbol; cell.Table {
		s.Kind = wasm.TableSymbol
	}
	if s.Is(wasm.Undefined) {
		s.GlobalType = wasm.GlobalType{Type: valType(cell.Type), Mutable: !cell.Table}
	}
}
