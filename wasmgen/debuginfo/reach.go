package debuginfo

// Which assignment of a variable reaches which instructions. Where several do, the variable has no known value.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// stepsPerInstruction bounds the blocks visited for all variables together. Past it, a value ends with its block.
const stepsPerInstruction = 256

// A write gives a variable a value, which may be unknown, before the instruction with a number.
type write struct {
	number   int32
	value    *ir.Value
	constant *value
}

// A reach is a write that holds before some instructions.
type reach struct {
	from, to int32
	write
}

type flow struct {
	// By block ID, one more than the index of a write: the one that holds on entry, and the block's last.
	entering, last []int32
	work           []*ir.Block
	budget         int
}

const conflict = -1

// storesInto returns nil unless the optimizer may turn the memory at an address into values.
func (y *surveyor) storesInto(address *ir.Value) []reach {
	reaches, known := y.slots[address]
	if known || address.Op != ir.OpAlloca || !y.optimized {
		return reaches
	}
	y.slots[address] = nil
	var writes []write
	var t *ir.Type
	for use := range address.Uses() {
		v := use.User()
		own := v.Type
		switch {
		case v.Op == ir.OpLifetimeStart, v.Op == ir.OpLifetimeEnd:
			continue
		case v.Op == ir.OpStore && use.Index() == 0:
			own, writes = v.Arg(1).Type, append(writes, write{number: y.numbers[v.ID] + 1, value: v.Arg(1)})
		case v.Op != ir.OpLoad:
			return nil
		}
		if t = cmp.Or(t, own); own != t || own.StoreSize() != int64(address.Imm) || v.Has(ir.FlagVolatile) {
			return nil
		}
	}
	y.slots[address] = y.spread(writes)
	return y.slots[address]
}

// spread returns where each write holds, in the order of the instructions.
func (y *surveyor) spread(writes []write) (reaches []reach) {
	slices.SortStableFunc(writes, func(a, b write) int { return cmp.Compare(a.number, b.number) })
	add := func(from, to int32, w write) {
		if n := len(reaches); n > 0 && reaches[n-1].to == from && reaches[n-1].write == w {
			reaches[n-1].to = to
		} else if from < to {
			reaches = append(reaches, reach{from, to, w})
		}
	}
	blockOf := func(w write) *ir.Block { return y.instructions[w.number].Block }
	next := 0
	addOwn := func() {
		w := writes[next]
		end := y.numbers[blockOf(w).Last().ID] + 1
		if next++; next < len(writes) {
			end = min(end, writes[next].number)
		}
		add(w.number, end, w)
	}
	if y.budget -= y.f.NumBlocks(); y.budget >= 0 {
		y.propagate(writes)
		for _, b := range y.f.Blocks {
			end := y.numbers[b.Last().ID] + 1
			if next < len(writes) {
				end = min(end, writes[next].number)
			}
			if i := y.entering[b.ID]; i > 0 {
				add(y.numbers[b.First().ID], end, writes[i-1])
			}
			for next < len(writes) && blockOf(writes[next]) == b {
				addOwn()
			}
		}
	}
	for next < len(writes) {
		addOwn()
	}
	return reaches
}

// propagate fills y.entering. It visits each block at most twice.
func (y *surveyor) propagate(writes []write) {
	y.entering, y.last = slicex.Zeroed(y.entering, y.f.NumBlocks()), slicex.Zeroed(y.last, y.f.NumBlocks())
	for i, w := range writes {
		y.last[y.instructions[w.number].Block.ID] = int32(i + 1)
	}
	y.entering[y.f.Entry().ID], y.work = conflict, append(y.work[:0], y.f.Entry())
	for len(y.work) > 0 {
		b := slicex.Pop(&y.work)
		leaving := cmp.Or(y.last[b.ID], y.entering[b.ID])
		for _, e := range b.Succs {
			switch state := &y.entering[e.Block.ID]; *state {
			case leaving, conflict:
			case 0:
				*state, y.work = leaving, append(y.work, e.Block)
			default:
				*state, y.work = conflict, append(y.work, e.Block)
			}
		}
	}
}

func valueAt(reaches []reach, number int32) *ir.Value {
	i := sort.Search(len(reaches), func(i int) bool { return reaches[i].to > number })
	if i < len(reaches) && reaches[i].from <= number {
		return reaches[i].value
	}
	return nil
}
