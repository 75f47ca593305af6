package opt

import (
	"encoding/binary"
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A switch becomes a table if it has enough cases to pay for the bounds check, and they fill enough of it.
const (
	fewestTableCases = 4
	sparsestTable    = 3 // entries for each case
	mostTables       = 3 // one for each phi
)

// makeSwitchTables turns a switch that only chooses between constants into arithmetic,
// a shift of a constant or a load from a table. It is linear.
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
	t, around := x.Type, spanOf(x.Type, cases)
	span := (around.last - around.first) & t.Mask()
	sparse := span >= uint64(sparsestTable*len(cases))
	if sparse && span >= 63 {
		return false
	}
	edges := make([]ir.Edge, span+1)
	for i := range edges {
		edges[i] = pastEmptyBlock(b.Succs[arith.TakenEdge(b.Last(), (around.first+uint64(i))&t.Mask())])
	}
	join := edges[0].Block
	phis := slices.Collect(join.Phis())
	areTabular := func(edges ...ir.Edge) bool {
		return !slices.ContainsFunc(phis, func(phi *ir.Value) bool {
			return !o.isTabular(phi, edges) || sparse && !isYesOrNo(phi, edges)
		})
	}
	if len(phis) == 0 || len(phis) > mostTables || join == b || decidesBranch(phis[0]) || !areTabular(edges...) {
		return false
	}

	at, lookup := ir.Before(b.Last()), b.Func.NewBlock()
	index := at.BinaryInt(ir.OpAdd, x, -int64(around.first))
	outside := at.ICmp(ir.UGT, index, b.Func.Const(t, span))
	// A default that is one more entry needs no branch, which might be mispredicted.
	if otherwise := pastEmptyBlock(b.Succs[0]); span < t.Mask() && areTabular(otherwise) {
		edges, outside = append(edges, otherwise), b.Func.Bool(false)
		index = at.Binary(ir.OpUMin, index, b.Func.Const(t, span+1))
	}
	at.Emit(ir.OpCondBr, ir.Void, outside)
	pos := at.Pos
	at = ir.AtEnd(lookup)
	at.Pos = pos
	index = at.Resize(ir.OpZExt, index, ir.I32)
	for _, phi := range phis {
		entries := make([]*ir.Value, len(edges))
		for i, e := range edges {
			entries[i] = phi.Arg(e.Index)
		}
		phi.AddArg(o.lookUp(&at, entries, index))
	}
	at.Br(join)
	b.KeepSuccs(0)
	b.AddEdge(lookup)
	b.Last().Remove()
	return true
}

// isTabular reports whether phi has a constant on each of the edges.
func (o *optimizer) isTabular(phi *ir.Value, edges []ir.Edge) bool {
	for _, e := range edges {
		if e.Block != phi.Block || !isSimpleConstant(phi.Arg(e.Index)) || o.m.IsPerThread(phi.Arg(e.Index).Global()) {
			return false
		}
	}
	return phi.Type.IsScalar() && phi.Type.Bits <= 64
}

// isYesOrNo reports whether phi has 0 or 1 on each of the edges, so that even a sparse table is one word.
func isYesOrNo(phi *ir.Value, edges []ir.Edge) bool {
	return phi.Type.IsInt() && !slices.ContainsFunc(edges, func(e ir.Edge) bool { return phi.Arg(e.Index).Imm > 1 })
}

// lookUp inserts the choice of one of some constants.
func (o *optimizer) lookUp(b *ir.Builder, entries []*ir.Value, index *ir.Value) *ir.Value {
	f, t := b.Func, entries[0].Type
	if !t.IsInt() {
		return o.loadEntry(b, t, entries, index)
	}
	step, linear, all := entries[1].Imm-entries[0].Imm, true, uint64(1)
	for i, entry := range entries {
		linear, all = linear && entry.Imm == (entries[0].Imm+uint64(i)*step)&t.Mask(), all|entry.Imm
	}
	if linear {
		return b.Binary(ir.OpAdd, b.Binary(ir.OpMul, b.Resize(ir.OpZExt, index, t), f.Const(t, step)), entries[0])
	}
	width := 1
	for all > ir.Int(width).Mask() {
		width *= 2
	}
	if width*len(entries) > 64 {
		return b.Resize(ir.OpZExt, o.loadEntry(b, ir.Int(max(width, 8)), entries, index), t)
	}
	word, packed := ir.I32, uint64(0)
	if width*len(entries) > 32 {
		word = ir.I64
	}
	for i, entry := range entries {
		packed |= entry.Imm << (i * width)
	}
	shift := b.Resize(ir.OpZExt, b.BinaryInt(ir.OpMul, index, int64(width)), word)
	field := b.Binary(ir.OpAnd, b.Binary(ir.OpLShr, f.Const(word, packed), shift), f.Const(word, ir.Int(width).Mask()))
	return b.Resize(ir.OpZExt, field, t)
}

// loadEntry makes a table of type t, and inserts the load.
func (o *optimizer) loadEntry(b *ir.Builder, t *ir.Type, entries []*ir.Value, index *ir.Value) *ir.Value {
	size, data := t.StoreSize(), &ir.Data{}
	for _, entry := range entries {
		bits, at := entry.Imm, len(data.Bytes)
		if g := entry.Global(); g != nil {
			data.Relocs, bits = append(data.Relocs, ir.Reloc{
				At: int64(at), Address: ir.Address{Global: g, Offset: int64(bits)},
			}), 0
			delete(o.unaddressed, g) // its address can now be loaded
		}
		data.Bytes = binary.LittleEndian.AppendUint64(data.Bytes, bits)[:at+int(size)]
	}
	table := b.Func.Address(o.newConstant("switch.table", int64(len(data.Bytes)), ir.AlignOf(size), data), 0)
	return b.Load(t, b.PtrAdd(table, b.BinaryInt(ir.OpMul, index, size), ir.InBounds|ir.FlagNUW), ir.AlignOf(size))
}
