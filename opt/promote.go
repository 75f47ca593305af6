package opt

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// promote turns slots into SSA values. A slot is an alloca whose only uses are
// lifetime markers and plain loads and stores of the whole of it, all of one type.
//
// This is the optimizer's one way to build SSA form: a pass that duplicates or
// moves definitions routes them through a slot and calls promote. Phis go on the
// iterated dominance frontier, but only those that a load needs are made. The time
// is linear in the function and the frontiers, plus a logarithm for each load.
//
// A slot stays in memory if it would make SSA form quadratic, as n variables do that
// meet in a block with n predecessors. It reports whether it changed anything.
func (c *body) promote(slots []*ir.Value) (changed bool) {
	if len(slots) == 0 {
		return false
	}
	p := &c.scratch.promoter
	p.f, p.dom, p.frontiers, p.forwarded = c.f, c.dominators(), p.frontiers[:0], false
	p.slotIndex.reset(c.f)
	p.slots = slices.Grow(p.slots[:0], len(slots))[:len(slots)]
	for i, slot := range slots {
		p.slotIndex.set(slot, int32(i+1))
		p.slots[i] = slotState{defs: p.slots[i].defs[:0], exposed: p.slots[i].exposed[:0]}
	}
	p.order, p.mark = slicex.Zeroed(p.order, c.f.NumBlocks()), slicex.Zeroed(p.mark, c.f.NumBlocks())
	p.limit, p.operands = leastPhiBudget, 0
	for i, b := range p.dom.Preorder {
		p.order[b.ID] = int32(i)
		p.limit += phiBudgetPerEdge * len(b.Preds)
		p.scan(b)
	}
	budget := max(p.limit-p.operands, 0) // or each run would spend it again
	for i := range p.slots {
		c.Pool.Interrupt()
		slot := &p.slots[i]
		p.budget = budget + phiAllowancePerAccess*(len(slot.defs)+len(slot.exposed))
		if len(slot.exposed) > 0 && slot.exposed[0].Type.IsRef() { // it cannot stay in memory
			p.budget = math.MaxInt32
		}
		slot.resolved = p.resolve(slot, int32(i+1))
		budget = max(min(budget, p.budget), 0)
	}
	for i, slot := range slots {
		if !p.slots[i].resolved {
			continue
		}
		for p.users = slot.AppendUsers(p.users); len(p.users) > 0; {
			slicex.Pop(&p.users).Remove()
		}
		slot.Remove()
		changed = true
	}
	return changed || p.forwarded
}

// These count phi operands, and steps along frontiers. Each slot has its own allowance, by its accesses,
// and what it needs beyond that comes from the function's budget. No benchmark program exhausts that.
const (
	phiAllowancePerAccess = 8
	phiBudgetPerEdge      = 16
	leastPhiBudget        = 16000
)

type promoter struct {
	f         *ir.Function
	dom       *ir.DomTree
	slotIndex table[int32] // 1 + the index in slots
	slots     []slotState
	order     []int32 // by block ID, the place in dom.Preorder
	mark      []int32 // by block ID, the last slot that got a phi site there
	frontiers [][]*ir.Block
	users     []*ir.Value
	unfilled  []*ir.Value
	budget    int  // what the current slot may still cost
	limit     int  // of the function's phi operands, and of its frontiers
	operands  int  // of the phis that it had before
	crowded   bool // the frontiers are past the limit, and incomplete
	forwarded bool // a load has been replaced within its block
}

type slotState struct {
	defs     []definition // in dominator order
	exposed  []*ir.Value  // the loads with no store before them in their block, in dominator order
	resolved bool
}

// A definition is a block that gives a slot a new value.
type definition struct {
	block *ir.Block
	// last is the block's last store, lifetime marker or alloca. It stays in place until
	// the end, so that its operand follows any replacement.
	last   *ir.Value
	merges bool
	phi    *ir.Value // made on demand, if merges
	outer  int       // the nearest definition that dominates this one, or -1
}

func (p *promoter) scan(b *ir.Block) {
	for v := range b.Values() {
		if v.Op == ir.OpPhi {
			p.operands += len(b.Preds)
		}
		var index int32
		if v.Op == ir.OpLoad || v.Op == ir.OpStore || v.Op == ir.OpLifetimeStart {
			index = p.slotIndex.get(v.Arg(0))
		} else if v.Op == ir.OpAlloca && len(b.Preds) > 0 { // in a loop it is fresh each time
			index = p.slotIndex.get(v)
		}
		if index == 0 {
			continue
		}
		slot := &p.slots[index-1]
		n := len(slot.defs)
		switch here := n > 0 && slot.defs[n-1].block == b; {
		case v.Op == ir.OpLoad && here:
			v.Replace(p.stored(slot.defs[n-1].last, v.Type))
			p.forwarded = true
		case v.Op == ir.OpLoad:
			slot.exposed = append(slot.exposed, v)
		case here:
			slot.defs[n-1].last = v
		default:
			slot.defs = append(slot.defs, definition{block: b, last: v})
		}
	}
}

func (p *promoter) stored(last *ir.Value, t *ir.Type) *ir.Value {
	if last.Op == ir.OpStore {
		return last.Arg(1)
	}
	return p.f.Undef(t)
}

// resolve replaces the exposed loads, unless that may cost more than the budget.
func (p *promoter) resolve(slot *slotState, stamp int32) bool {
	if len(slot.exposed) == 0 {
		return true
	}
	if scope := p.scopeOf(slot); (scope == nil || len(slot.defs) > 1) && !p.addMerges(slot, scope, stamp) {
		return false
	}
	for i := range slot.defs {
		slot.defs[i].outer = p.dominating(slot, i-1, slot.defs[i].block)
	}
	t := slot.exposed[0].Type
	for _, load := range slot.exposed {
		i := p.nearest(slot, load.Block)
		if i >= 0 && slot.defs[i].block == load.Block {
			if slot.defs[i].merges {
				load.Replace(p.phiOf(&slot.defs[i], t))
				continue
			}
			i = slot.defs[i].outer
		}
		load.Replace(p.valueAfter(slot, i, t))
	}
	for len(p.unfilled) > 0 {
		phi := slicex.Pop(&p.unfilled)
		p.budget -= len(phi.Block.Preds)
		for _, e := range phi.Block.Preds {
			phi.AddArg(p.valueAfter(slot, p.nearest(slot, e.Block), t))
		}
	}
	return true
}

// scopeOf returns the deepest definition's block that comes before every exposed load, or nil.
// No load can see a merge that it does not dominate.
func (p *promoter) scopeOf(slot *slotState) *ir.Block {
	first, last := slot.exposed[0].Block, slot.exposed[len(slot.exposed)-1].Block
	for _, d := range slices.Backward(slot.defs) {
		if d.block != first && p.dom.Dominates(d.block, first) && p.dom.Dominates(d.block, last) {
			return d.block
		}
	}
	return nil
}

// nearest returns the definition in b, or else the closest one that dominates b, or -1.
func (p *promoter) nearest(slot *slotState, b *ir.Block) int {
	after := sort.Search(len(slot.defs), func(i int) bool { return p.order[slot.defs[i].block.ID] > p.order[b.ID] })
	return p.dominating(slot, after-1, b)
}

func (p *promoter) dominating(slot *slotState, i int, b *ir.Block) int {
	for i >= 0 && !p.dom.Dominates(slot.defs[i].block, b) {
		i = slot.defs[i].outer
	}
	return i
}

func (p *promoter) valueAfter(slot *slotState, i int, t *ir.Type) *ir.Value {
	switch {
	case i < 0:
		return p.f.Undef(t)
	case slot.defs[i].last != nil:
		return p.stored(slot.defs[i].last, t)
	}
	return p.phiOf(&slot.defs[i], t)
}

func (p *promoter) phiOf(d *definition, t *ir.Type) *ir.Value {
	if d.phi == nil {
		d.phi = d.block.NewPhi(t)
		p.unfilled = append(p.unfilled, d.phi)
	}
	return d.phi
}

// addMerges adds the iterated dominance frontier of the definitions to them, as far as it lies below scope.
// It gives up if a phi at each would exceed the budget.
func (p *promoter) addMerges(slot *slotState, scope *ir.Block, stamp int32) bool {
	if len(p.frontiers) == 0 {
		p.crowded = !p.findFrontiers()
	}
	if p.crowded {
		return false
	}
	for i, operands := 0, 0; i < len(slot.defs); i++ {
		for _, b := range p.frontiers[slot.defs[i].block.ID] {
			if p.mark[b.ID] != stamp && (scope == nil || b != scope && p.dom.Dominates(scope, b)) {
				p.mark[b.ID] = stamp
				slot.defs = append(slot.defs, definition{block: b})
				operands += len(b.Preds)
			}
			if p.budget--; operands > p.budget {
				return false
			}
		}
	}
	slices.SortFunc(slot.defs, func(a, b definition) int {
		return cmp.Compare(p.order[a.block.ID], p.order[b.block.ID])
	})
	merged := slot.defs[:0]
	for _, d := range slot.defs {
		if n := len(merged); n > 0 && merged[n-1].block == d.block {
			merged[n-1].last = cmp.Or(merged[n-1].last, d.last)
			continue
		}
		d.merges = p.mark[d.block.ID] == stamp
		merged = append(merged, d)
	}
	slot.defs = merged
	return true
}

// findFrontiers gives up past the limit: n loops, one within another, have frontiers of n² blocks.
func (p *promoter) findFrontiers() bool {
	p.frontiers = slices.Grow(p.frontiers, p.f.NumBlocks())[:p.f.NumBlocks()]
	for i := range p.frontiers {
		p.frontiers[i] = p.frontiers[i][:0]
	}
	room := p.limit
	for _, join := range p.dom.Preorder {
		for _, e := range join.Preds {
			for b := e.Block; b != p.dom.Parent(join); b = p.dom.Parent(b) {
				frontier := &p.frontiers[b.ID]
				if n := len(*frontier); n > 0 && (*frontier)[n-1] == join {
					break
				}
				if room--; room < 0 {
					return false
				}
				*frontier = append(*frontier, join)
			}
		}
	}
	return true
}

// newSlot returns an alloca to pass values of type t through until promote removes it.
func newSlot(f *ir.Function, t *ir.Type) *ir.Value {
	b := ir.AtStart(f.Entry())
	return b.Alloca(t.StoreSize(), 0)
}
