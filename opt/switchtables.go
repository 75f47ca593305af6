package opt

import (
	"encoding/binary"

	"github.com/irwasm/irwasm/ir"
)

// A switch becomes a table if it has enough cases to pay for the bounds check, and they fill enough of it.
const (
	fewestTableCases = 4
	sparsestTable    = 3 // entries for each case
	mostTables       = 3 // one for each phi
)

// makeSwitchTables turns a switch that only chooses between constants into a load
// from a table. It is linear.
//
//	switch %x [0 -> 7, 1 -> 9, ...]   =>   load (@table + 4 * %x)
func makeSwitchTables(o *optimizer) error {
	for _, f := range o.m.Definitions() {
		changed := false
		for _, b := range f.Blocks {
			changed = b.Last().Op == ir.OpSwitch && len(b.Last().Cases()) >= fewestTableCases &&
				o.tabulate(b) || changed
		}
		if changed {
			f.SortBlocks()
			o.touch(f)
		}
	}
	return nil
}

// pastEmptyBlock returns the edge by which e reaches a block that does something.
func pastEmptyBlock(e ir.Edge) ir.Edge {
	if e.Block.First().Op == ir.OpBr {
		return e.Block.Succs[0]
	}
	return e
}

func (o *optimizer) tabulate(b *ir.Block) bool {
	x, cases := b.Last().Arg(0), b.Last().Cases()
	first, span := cases[0].Value, cases[len(cases)-1].Value-cases[0].Value
	if span >= uint64(sparsestTable*len(cases)) {
		return false
	}
	edges := make([]ir.Edge, span+1)
	for i := range edges {
		edges[i] = pastEmptyBlock(b.Succs[caseTarget(cases, first+uint64(i))])
	}
	join := edges[0].Block
	var phis []*ir.Value
	for phi := range join.Phis() {
		if phis = append(phis, phi); len(phis) > mostTables || !isTabular(phi, edges) {
			return false
		}
	}
	if len(phis) == 0 || join == b || decidesBranch(phis[0]) {
		return false
	}
	at, lookup := ir.Before(b.Last()), b.Func.NewBlock()
	index := at.BinaryInt(ir.OpAdd, x, -int64(first))
	at.Emit(ir.OpCondBr, ir.Void, at.ICmp(ir.UGT, index, b.Func.Const(x.Type, span)))
	pos := at.Pos
	at = ir.AtEnd(lookup)
	at.Pos = pos
	index = at.Resize(ir.OpZExt, index, ir.I32)
	for _, phi := range phis {
		phi.AddArg(o.lookUp(&at, phi, edges, index))
	}
	at.Br(join)
	b.KeepSuccs(0)
	b.AddEdge(lookup)
	b.Last().Remove()
	return true
}

func isTabular(phi *ir.Value, edges []ir.Edge) bool {
	for _, e := range edges {
		if e.Block != phi.Block || !isSimpleConstant(phi.Arg(e.Index)) {
			return false
		}
	}
	return phi.Type.IsScalar() && phi.Type.Bits <= 64
}

// lookUp makes the table for one phi, in the narrowest type that holds its entries, and inserts the load.
func (o *optimizer) lookUp(b *ir.Builder, phi *ir.Value, edges []ir.Edge, index *ir.Value) *ir.Value {
	t := phi.Type
	if t.IsInt() {
		var all uint64
		for _, e := range edges {
			all |= phi.Arg(e.Index).Imm
		}
		for t = ir.I8; all > t.Mask(); {
			t = ir.Int(2 * t.Bits)
		}
	}
	size, data := t.StoreSize(), &ir.Data{}
	for _, e := range edges {
		entry, at := phi.Arg(e.Index), len(data.Bytes)
		bits := entry.Imm
		if g := entry.Global(); g != nil {
			data.Relocs, bits = append(data.Relocs, ir.Reloc{
				At: int64(at), Address: ir.Address{Global: g, Offset: int64(bits)},
			}), 0
			delete(o.unaddressed, g) // its address can now be loaded
		}
		data.Bytes = binary.LittleEndian.AppendUint64(data.Bytes, bits)[:at+int(size)]
	}
	table := b.Func.Address(o.newConstant("switch.table", int64(len(data.Bytes)), ir.AlignOf(size), data), 0)
	entry := b.Load(t, b.PtrAdd(table, b.BinaryInt(ir.OpMul, index, size), ir.InBounds|ir.FlagNUW), ir.AlignOf(size))
	if t.IsInt() {
		return b.Resize(ir.OpZExt, entry, phi.Type)
	}
	return entry
}
