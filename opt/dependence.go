package opt

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A stream is the loads, or the stores, that a loop makes of the fields of one element of an array.
type stream struct {
	progression // of the lowest
	fields      []field
	lane        *ir.Type
	writes      bool
	// lowest is an access that each iteration makes of the lowest address. A field's own
	// address may be poison where it is not used. The vectorizer finds it.
	lowest *ir.Value
}

type field struct {
	v      *ir.Value
	offset int64 // from the lowest
	order  int   // in an iteration
}

// span returns the bytes from the first field's start to the last one's end.
func (s *stream) span() int64 { return s.fields[len(s.fields)-1].offset + s.lane.StoreSize() }

// mostStreamed is the number of accesses up to which each can be compared with each.
const mostStreamed = 32

// streams returns all that the loop does to memory, loads first, if each address moves by a constant or not at all.
func (s simpleLoop) streams() (all []*stream, ok bool) {
	var singles []*stream
	for v := range s.values() {
		if v.Access() == 0 {
			continue
		}
		lane := accessedType(v)
		if lane == nil || !isLane(lane) || lane == ir.I1 {
			return nil, false
		}
		p, ok := s.progressionOf(v.Arg(0))
		if !ok || !p.step.isConstant() || isVolatile(v) || len(singles) == mostStreamed {
			return nil, false
		}
		singles = append(singles, &stream{p, []field{{v, 0, len(singles)}}, lane, v.Op == ir.OpStore, nil})
	}
	slices.SortStableFunc(singles, func(a, b *stream) int { return cmp.Compare(a.start.constant, b.start.constant) })
	for _, writes := range [...]bool{false, true} {
		for _, single := range singles {
			if single.writes == writes && !slices.ContainsFunc(all, single.join) {
				all = append(all, single)
			}
		}
	}
	return all, true
}

// join adds the one field of s to a stream that it belongs to.
func (s *stream) join(to *stream) bool {
	distance, ok := s.distanceFrom(&to.progression)
	if !ok || s.lane != to.lane || s.writes != to.writes || distance < 0 || distance%s.lane.StoreSize() != 0 ||
		distance >= max(s.length(), 1) {
		return false
	}
	to.fields = append(to.fields, field{s.fields[0].v, distance, s.fields[0].order})
	return true
}

// A dependence is between a stream of stores and one that would go before it, each for several iterations at once.
// That changes nothing unless the stores touch what the other would only have come to later.
type dependence struct{ stores, other *stream }

// dependences lists the pairs of streams that may be in the same object.
func dependences(a *aliases, streams []*stream) (all []dependence) {
	for i, stores := range streams {
		for _, other := range streams[:i] {
			if x, y := a.around(stores.base), a.around(other.base); stores.writes && a.overlap(x, y) &&
				(other.writes || stores.mayFeed(other)) {
				all = append(all, dependence{stores, other})
			}
		}
	}
	return all
}

// mayFeed reports whether the types let the loads read what the stores wrote.
func (s *stream) mayFeed(loads *stream) bool {
	for _, store := range s.fields {
		for _, load := range loads.fields {
			x, _ := store.v.Aux.(*ir.AccessTag)
			y, _ := load.v.Aux.(*ir.AccessTag)
			if x == nil || y == nil || x.MayAlias(y) {
				return true
			}
		}
	}
	return false
}

// isKnown reports whether the streams keep a constant distance.
func (d dependence) isKnown() bool {
	_, ok := d.stores.distanceFrom(&d.other.progression)
	return ok
}

// allows reports whether a known dependence lets so many iterations run at once.
func (d dependence) allows(width int64) bool {
	distance, _ := d.stores.distanceFrom(&d.other.progression)
	for _, store := range d.stores.fields {
		for _, other := range d.other.fields {
			for later := range width {
				apart := distance + store.offset - other.offset - later*d.other.stride()
				if (later > 0 || store.order < other.order) &&
					-d.stores.lane.StoreSize() < apart && apart < d.other.lane.StoreSize() {
					return false
				}
			}
		}
	}
	return true
}

// check inserts the test of whether the first n iterations, at least one, can run so many at once.
func (d dependence) check(b *ir.Builder, s simpleLoop, width int64, n *ir.Value) *ir.Value {
	first := func(of *stream) *ir.Value { return asNumber(b, s.first(b, of.lowest.Arg(0))) }
	if stride := d.stores.stride(); stride == d.other.stride() {
		nearest := stride
		byOrder := func(a, b field) int { return cmp.Compare(a.order, b.order) }
		if slices.MinFunc(d.stores.fields, byOrder).order < slices.MaxFunc(d.other.fields, byOrder).order {
			nearest = 0
		}
		lo := min(nearest, (width-1)*stride) - d.stores.span() + 1
		hi := max(nearest, (width-1)*stride) + d.other.span()
		distance := b.Binary(ir.OpSub, first(d.stores), first(d.other))
		return b.ICmp(ir.UGE, b.BinaryInt(ir.OpAdd, distance, -lo), b.Func.Int(ir.I32, hi-lo))
	}
	extent := func(of *stream) (start, size *ir.Value) {
		start, size = first(of), b.BinaryInt(ir.OpMul, b.BinaryInt(ir.OpAdd, n, -1), of.length())
		if of.stride() < 0 {
			start = b.Binary(ir.OpSub, start, size)
		}
		return start, b.BinaryInt(ir.OpAdd, size, of.span())
	}
	x, xSize := extent(d.stores)
	y, ySize := extent(d.other)
	isPast := func(x, y, size *ir.Value) *ir.Value { return b.ICmp(ir.UGE, b.Binary(ir.OpSub, x, y), size) }
	return b.Binary(ir.OpAnd, isPast(y, x, xSize), isPast(x, y, ySize))
}
