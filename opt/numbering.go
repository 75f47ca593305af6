package opt

import (
	"math/bits"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// numbering finds the instructions that recompute an earlier one. It must see
// them in dominator order: an entry that fails to dominate is then never needed again.
type numbering struct {
	dom   *ir.DomTree
	slots []numbered // open addressing; the length is a power of two
	count int
}

type numbered struct {
	value *ir.Value
	hash  uint64
}

func (n *numbering) reset(f *ir.Function, dom *ir.DomTree) {
	n.dom, n.count = dom, 0
	n.slots = slicex.Zeroed(n.slots, 1<<bits.Len(uint(f.NumValues()+4)))
}

func isNumbered(v *ir.Value) bool {
	if v.Op == ir.OpCall {
		c := v.Call()
		return v.Type != ir.Void && c.Access() == 0 && c.Tail != ir.TailMust && !v.Block.Func.ObjectOf(v).Fresh
	}
	return v.Op.IsPure() || v.Op == ir.OpPhi
}

func hashOf(v *ir.Value) uint64 {
	const mix = 0x9e3779b97f4a7c15
	h := uint64(v.Op)<<8 | uint64(v.Pred) | v.Imm<<24
	if v.Op == ir.OpPhi {
		h += uint64(v.Block.ID) << 24
	}
	for _, x := range v.Args() {
		if id := uint64(x.ID + 1); v.Op.IsCommutative() {
			h += id * id * mix
		} else {
			h = (h + id) * mix
		}
	}
	return (h ^ h>>29) * mix >> 32
}

// find returns an equal instruction that dominates v, or else records v.
func (n *numbering) find(v *ir.Value) *ir.Value {
	if !isNumbered(v) {
		return nil
	}
	if 4*n.count >= 3*len(n.slots) {
		n.grow()
	}
	hash := hashOf(v)
	for i := hash; ; i++ {
		slot := &n.slots[i&uint64(len(n.slots)-1)]
		old := slot.value
		switch {
		case old == nil:
			n.count++
		case slot.hash != hash:
			continue
		case old != v && old.Block != nil && n.dom.Dominates(old.Block, v.Block):
			if sameOperation(old, v) && sameOperands(old, v) && (v.Op != ir.OpPhi || old.Block == v.Block) {
				return old
			}
			continue
		}
		*slot = numbered{v, hash}
		return nil
	}
}

func (n *numbering) grow() {
	old := n.slots
	n.slots = make([]numbered, 2*len(old))
	for _, entry := range old {
		for i := entry.hash; entry.value != nil; i++ {
			if slot := &n.slots[i&uint64(len(n.slots)-1)]; slot.value == nil {
				*slot = entry
				break
			}
		}
	}
}
