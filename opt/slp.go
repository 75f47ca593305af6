package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

const (
	// packWindow is how many instructions may lie between the first that goes into a vector and the last.
	packWindow = 400
	packDepth  = 12
	// mostOpenRuns is how many arrays are watched at once for neighbouring stores.
	mostOpenRuns = 8

	fewestSummed, mostSummed = 4, 64
)

// packLanes does the like operations of straight-line code in the lanes of vectors. It starts from
// stores to neighbouring addresses and from long sums, and follows their operands. Its bounds make it linear.
//
//	a.x = b.x + c.x; ... a.w = b.w + c.w   =>   a = b + c
func packLanes(c *body) (changed bool) {
	if !c.hasVectors() || c.forSize() {
		return false
	}
	p := packer{aliases: c.aliases(), addresses: simpleLoop{f: c.f}}
	c.scratch.simplifier.facts.bits.reset(c.f)
	for _, b := range c.f.Blocks {
		p.runs = p.runs[:0]
		for v := range b.Values() {
			if v.Op == ir.OpStore {
				changed = p.addStore(v) || changed
			} else if op := reducesBy(v); op == v.Op && !isSummand(v) {
				changed = p.packSum(v) || changed
			}
		}
	}
	return changed
}

type packer struct {
	*aliases
	widener
	addresses simpleLoop // no loop, so that it only takes sums apart
	runs      []*stream  // the stores so far, by array

	root     *ir.Value // the vector code goes in front of it
	replaced []*ir.Value
	loads    []*ir.Value
	bundles  map[*ir.Value]packed // by the first lane
}

type packed struct {
	scalars []*ir.Value
	*bundle
}

// addStore packs the store with earlier ones, once they fill a register.
func (p *packer) addStore(v *ir.Value) bool {
	lane := v.Arg(1).Type
	address, ok := p.addresses.progressionOf(v.Arg(0))
	if !ok || isVolatile(v) || !isLane(lane) || lane == ir.I1 {
		return false
	}
	i := slices.IndexFunc(p.runs, func(s *stream) bool {
		_, ok := address.distanceFrom(&s.progression)
		return ok && s.lane == lane
	})
	if i < 0 {
		p.runs = append(p.runs[max(len(p.runs)+1-mostOpenRuns, 0):], &stream{progression: address, lane: lane})
		i = len(p.runs) - 1
	}
	run, size := p.runs[i], lane.StoreSize()
	offset, _ := address.distanceFrom(&run.progression)
	run.fields = slices.DeleteFunc(run.fields, func(f field) bool {
		return f.v.Block == nil || f.offset == offset || magnitude(f.offset-offset) >= 4*vectorBytes
	})
	at, _ := slices.BinarySearchFunc(run.fields, offset, func(f field, n int64) int { return cmp.Compare(f.offset, n) })
	run.fields = slices.Insert(run.fields, at, field{v: v, offset: offset})
	lanes := int(vectorBytes / size)
	for first := max(at+1-lanes, 0); first <= at && first+lanes <= len(run.fields); first++ {
		var stores []*ir.Value
		for k, f := range run.fields[first : first+lanes] {
			if f.offset == run.fields[first].offset+int64(k)*size {
				stores = append(stores, f.v)
			}
		}
		if len(stores) == lanes {
			return p.packStores(stores, v)
		}
	}
	return false
}

func operands(values []*ir.Value, i int) []*ir.Value {
	column := make([]*ir.Value, len(values))
	for lane, v := range values {
		column[lane] = v.Arg(i)
	}
	return column
}

func (p *packer) packStores(stores []*ir.Value, last *ir.Value) bool {
	values := operands(stores, 1)
	if !slices.ContainsFunc(values, func(x *ir.Value) bool { return !x.IsConstant() }) { // merge-stores does as well
		return false
	}
	mark := p.begin(last, stores, len(stores))
	p.inside.Store(stores[0].Arg(0), p.whole(p.bundleOf(values, packDepth)), stores[0].Align)
	return p.commit(mark, stores)
}

// isSummand reports whether v only goes on into the same operation.
func isSummand(v *ir.Value) bool {
	user := v.OnlyUser()
	return user != nil && user.Op == v.Op && user.Block == v.Block && reducesBy(user) == v.Op
}

// packSum packs the operands of a tree of one operation, as many of the commonest kind as fill registers.
func (p *packer) packSum(root *ir.Value) bool {
	var steps, leaves []*ir.Value
	for work := []*ir.Value{root}; len(work) > 0; {
		v := slicex.Pop(&work)
		if v == root || v.Op == root.Op && reducesBy(v) == v.Op && isSummand(v) && len(steps) < mostSummed {
			steps, work = append(steps, v), append(work, v.Arg(1), v.Arg(0))
		} else {
			leaves = append(leaves, v)
		}
	}
	if len(leaves) < fewestSummed || root.Type == ir.I1 {
		return false
	}
	slices.SortStableFunc(leaves, func(a, b *ir.Value) int { return cmp.Compare(a.ID, b.ID) })
	kind := leaves[len(leaves)/2].Op
	alike := slices.DeleteFunc(slices.Clone(leaves), func(v *ir.Value) bool { return v.Op != kind })
	lanes := fewestSummed
	for 2*lanes <= min(len(alike), vectorBytes) {
		lanes *= 2
	}
	if len(alike) < lanes {
		return false
	}
	others := slices.DeleteFunc(leaves, func(v *ir.Value) bool { return v.Op == kind })
	mark := p.begin(root, steps, lanes)
	var total *ir.Value
	for ; len(alike) >= lanes; alike = alike[lanes:] {
		others = append(others, p.partial(root.Op, p.bundleOf(alike[:lanes], packDepth)).total(p.inside, root.Type))
	}
	for i, x := range append(others, alike...) {
		if i > 0 {
			x = flagged(p.inside.Binary(root.Op, total, x), root.Flags&ir.FlagReassoc)
		}
		total = x
	}
	if !p.commit(mark, nil) {
		return false
	}
	root.ReplaceUses(total)
	return true
}

// begin returns the instruction after which the vector code will start, or nil.
func (p *packer) begin(root *ir.Value, replaced []*ir.Value, lanes int) *ir.Value {
	at := ir.Before(root)
	p.root, p.replaced, p.loads, p.bundles = root, slices.Clone(replaced), nil, map[*ir.Value]packed{}
	p.widener = p.body.widener(int64(lanes), &at, &at)
	return root.Prev()
}

func (p *packer) bundleOf(scalars []*ir.Value, depth int) *bundle {
	first := scalars[0]
	if known := p.bundles[first]; slices.Equal(known.scalars, scalars) {
		return known.bundle
	}
	var b *bundle
	differs := func(v *ir.Value) bool {
		return v.Block != p.root.Block || !sameOperation(v, first) || v.NumArgs() == 0 ||
			v.Arg(0).Type != first.Arg(0).Type
	}
	if depth > 0 && len(p.bundles) < packWindow/4 && scalars[1] != first && !slices.ContainsFunc(scalars, differs) {
		b = p.pack(scalars, depth-1)
	}
	if b == nil {
		b = p.scalarBundle(false, scalars...)
	}
	p.bundles[first] = packed{scalars, b}
	return b
}

// pack returns nil if the operations are better left as they are.
func (p *packer) pack(scalars []*ir.Value, depth int) (b *bundle) {
	first := scalars[0]
	if first.Op == ir.OpLoad {
		return p.packLoads(scalars)
	}
	if first.Op == ir.OpFreeze && slices.ContainsFunc(scalars, func(v *ir.Value) bool { return !v.HasOneUse() }) {
		return nil // all its users must see one value
	}
	columns, args := make([][]*ir.Value, first.NumArgs()), make([]*bundle, first.NumArgs())
	for i := range columns {
		if columns[i] = operands(scalars, i); !first.Op.IsPure() || !isLane(first.Arg(i).Type) {
			return nil
		}
	}
	for lane := 1; first.Op.IsCommutative() && lane < len(scalars); lane++ {
		x, y := columns[0], columns[1]
		if p.likeness(x[lane-1], y[lane])+p.likeness(y[lane-1], x[lane]) >
			p.likeness(x[lane-1], x[lane])+p.likeness(y[lane-1], y[lane]) {
			x[lane], y[lane] = y[lane], x[lane]
		}
	}
	for i, column := range columns {
		args[i] = p.bundleOf(column, depth)
	}
	if b = p.like(first, args...); b != nil {
		p.replaced = append(p.replaced, scalars...)
	}
	return b
}

// likeness scores how well y would go in the lane after x.
func (p *packer) likeness(x, y *ir.Value) int {
	for x != y && x.Op == y.Op && x.Op.IsCast() {
		x, y = x.Arg(0), y.Arg(0)
	}
	switch {
	case x == y || x.Op == ir.OpLoad && y.Op == ir.OpLoad && p.distance(x, y) == x.Type.StoreSize():
		return 2
	case x.Op == y.Op:
		return 1
	}
	return 0
}

// distance returns how far one load's address is past another's, or unknownSize.
func (p *packer) distance(from, to *ir.Value) int64 {
	x, ok := p.addresses.progressionOf(from.Arg(0))
	y, alsoOK := p.addresses.progressionOf(to.Arg(0))
	if !ok || !alsoOK {
		return unknownSize
	}
	if distance, ok := y.distanceFrom(&x); ok {
		return distance
	}
	return unknownSize
}

// packLoads takes neighbours in any order.
func (p *packer) packLoads(loads []*ir.Value) *bundle {
	size, offsets := loads[0].Type.StoreSize(), make([]int64, len(loads))
	for i, v := range loads {
		offsets[i] = p.distance(loads[0], v)
	}
	sorted := slices.Sorted(slices.Values(offsets))
	for i, offset := range sorted {
		if offset != sorted[0]+int64(i)*size || isVolatile(loads[0]) || loads[0].Type == ir.I1 {
			return nil
		}
	}
	p.replaced, p.loads = append(p.replaced, loads...), append(p.loads, loads...)
	lowest := loads[slices.Index(offsets, sorted[0])]
	v := p.inside.Load(p.vectorOf(lowest.Type), lowest.Arg(0), lowest.Align)
	if !slices.IsSorted(offsets) {
		v = shuffle(p.inside, v, v, p.lanes, func(i int64) int64 { return (offsets[i] - sorted[0]) / size })
	}
	return vectorBundle(v)
}

// commit keeps the vector code that follows mark, instead of the stores, or else removes it.
func (p *packer) commit(mark *ir.Value, stores []*ir.Value) bool {
	var made []*ir.Value
	cost := 0
	for v := p.root.Prev(); v != mark; v = v.Prev() {
		made, cost = append(made, v), cost+vectorCost(v)
	}
	keep := cost < p.savings(stores) && p.canMove(mark, stores)
	if !keep {
		stores = made
	}
	for _, v := range stores {
		v.Remove()
	}
	return keep
}

// savings adds up the scalars that nothing will use any more.
func (p *packer) savings(stores []*ir.Value) (saved int) {
	unused := map[*ir.Value]bool{}
	for _, v := range p.replaced {
		unused[v] = true
	}
	for changed := true; changed; {
		changed = false
		for _, v := range slices.Backward(p.replaced) {
			if unused[v] && v != p.root && !slices.Contains(stores, v) && !isOnlyUsedBy(v, unused) {
				unused[v], changed = false, true
			}
		}
	}
	for v, gone := range unused {
		if gone {
			saved += scalarCost(v)
		}
	}
	return saved
}

func isOnlyUsedBy(v *ir.Value, users map[*ir.Value]bool) bool {
	for u := range v.Uses() {
		if !users[u.User()] {
			return false
		}
	}
	return true
}

// canMove reports whether the loads and then the stores can all happen at the root. It goes up from mark.
func (p *packer) canMove(mark *ir.Value, stores []*ir.Value) bool {
	loads := slices.Clone(p.loads)
	waiting := slices.DeleteFunc(slices.Clone(stores), func(v *ir.Value) bool { return v == p.root })
	for v, budget := mark, packWindow; len(loads)+len(waiting) > 0; v, budget = v.Prev(), budget-1 {
		if v == nil || budget == 0 {
			return false
		}
		isOwn := func(x *ir.Value) bool { return x == v }
		loads, waiting = slices.DeleteFunc(loads, isOwn), slices.DeleteFunc(waiting, isOwn)
		if len(waiting) > 0 && !v.AlwaysContinues() {
			return false
		}
		overtakes := func(load *ir.Value) bool { return !slices.Contains(loads, load) && p.meets(load, v, ir.Reads) }
		if isPacked := slices.Contains(stores, v); isPacked && slices.ContainsFunc(p.loads, overtakes) {
			return false
		} else if isPacked || v.Access() == 0 || slices.Contains(p.loads, v) {
			continue
		}
		// Two accesses that change places: those that are left come before v, and will come after it.
		if slices.ContainsFunc(loads, func(load *ir.Value) bool { return p.meets(v, load, ir.Writes) }) ||
			slices.ContainsFunc(waiting, func(store *ir.Value) bool { return p.meets(v, store, ir.ReadsWrites) }) {
			return false
		}
	}
	return true
}

// meets reports whether v may do any of some things to the memory of a load or store.
func (p *packer) meets(v, other *ir.Value, asked ir.Access) bool {
	if (v.Op == ir.OpLoad || v.Op == ir.OpStore) && !isVolatile(v) {
		if distance := p.distance(v, other); distance != unknownSize {
			return v.Access()&asked != 0 && -accessSize(other) < distance && distance < accessSize(v)
		}
	}
	l := p.accessed(other)
	if v.Op != ir.OpLoad { // a store may give the memory another type
		l = l.untyped()
	}
	return isVolatile(v) || p.effect(v, l, asked) != 0
}
