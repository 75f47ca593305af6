package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	largestVectorized = 150 // in codeSize
	// largestDoubled is the codeSize up to which a loop does two registers at a time, to share its counting.
	largestDoubled = 24
	// widestStream is in registers. Beyond it, an engine runs out of them.
	widestStream      = 4
	mostOverlapChecks = 8
)

// vectorizeLoops gives a counted loop a frontLoop that does its iterations in the lanes of vectors.
// Branches inside it become masks. Where arrays may overlap, that is checked first. It is linear.
//
//	do { a[i] += b[i]; } while (++i != n)   =>   if (a - b >= 16) for (; i != m; i += 4) a[i:4] += b[i:4]; do ...
func vectorizeLoops(c *body) bool {
	if !c.hasVectors() || !c.hasLoops() {
		return false
	}
	tidied := removeDeadCode(c) // a dead phi would need a vector too
	nest := c.loopNest()
	nest.changed = nest.changed || tidied
	a := c.aliases()
	c.scratch.simplifier.facts.bits.reset(c.f)
	for s := range nest.simpleLoops() {
		asked := hints(s.Loop)
		if asked&ir.FlagNoVectorize != 0 || asked&ir.FlagVectorize == 0 && c.forSize() || s.seldomRepeats() ||
			!s.alwaysContinues() || nest.copySize(s.Loop, largestVectorized) > largestVectorized ||
			hasTooManyPhis(s.Header) {
			continue
		}
		z := vectorizer{frontLoop: frontLoop{simpleLoop: s, loopCount: s.count()}, f: c.f}
		if z.plan(a) && z.build() && (asked&ir.FlagVectorize != 0 || z.pays()) {
			z.connect()
		}
	}
	return nest.changed
}

type vectorizer struct {
	frontLoop
	widener
	f       *ir.Function
	streams []*stream
	unknown []dependence

	bundles  map[*ir.Value]*bundle // nil for a value that has none
	masks    map[*ir.Block]*bundle
	counters map[*ir.Value]*ir.Value // for the old loop's, those of the first lane
	carried  []*carried
	// afterwards inserts after the front loop, where ends has the values for the old loop's phis.
	afterwards *ir.Builder
	ends       []*ir.Value
}

// A carried value goes round the front loop.
type carried struct{ phi, start, next *ir.Value }

func (z *vectorizer) carry(start *ir.Value) *carried {
	z.carried = append(z.carried, &carried{phi: z.inside.Block().NewPhi(start.Type), start: start})
	return z.carried[len(z.carried)-1]
}

// plan chooses the width, and reports whether memory allows one.
func (z *vectorizer) plan(a *aliases) (ok bool) {
	if z.streams, ok = z.simpleLoop.streams(); !ok || z.uncounted {
		return false
	}
	for v := range z.values() {
		if v.HasEffect() && v.Op != ir.OpStore && v.Op != ir.OpBr && v.Op != ir.OpCondBr && v.Op != ir.OpAssume {
			return false
		}
	}
	var sizes []int64
	for _, s := range z.streams {
		if !z.canStream(s) {
			return false
		}
		if s.stride() != 0 {
			sizes = append(sizes, s.lane.StoreSize())
		}
	}
	if len(sizes) == 0 {
		sizes = []int64{4}
	}
	smallest, largest := slices.Min(sizes), slices.Max(sizes)
	z.width = min(vectorBytes/smallest, widestStream*vectorBytes/largest)
	if smallest == largest && smallest >= 2 && z.nest.copySize(z.Loop, largestDoubled) <= largestDoubled {
		z.width *= 2
	}
	for z.width > z.mostTrips() {
		z.width /= 2
	}
	for _, d := range dependences(a, z.streams) {
		for d.isKnown() && z.width > 1 && !d.allows(z.width) {
			z.width /= 2
		}
		if !d.isKnown() {
			z.unknown = append(z.unknown, d)
		}
	}
	return z.width > 1 && z.width*largest >= vectorBytes/2 && len(z.unknown) <= mostOverlapChecks
}

// build makes the front loop in blocks that nothing reaches yet.
func (z *vectorizer) build() bool {
	outside, inside, afterwards := ir.AtEnd(z.f.NewBlock()), ir.AtEnd(z.f.NewBlock()), ir.AtEnd(z.f.NewBlock())
	outside.Pos, inside.Pos, afterwards.Pos = z.latch.Last().Pos, z.latch.Last().Pos, z.latch.Last().Pos
	z.widener, z.afterwards, z.nest.reshaped = z.nest.widener(z.width, &inside, &outside), &afterwards, true
	z.bundles, z.masks, z.counters = map[*ir.Value]*bundle{}, map[*ir.Block]*bundle{}, map[*ir.Value]*ir.Value{}
	var rest []func() *ir.Value
	for phi := range z.Header.Phis() {
		rest = append(rest, z.classify(phi))
	}
	for _, s := range z.streams {
		if !s.writes {
			z.load(s)
		} else if !z.store(s) {
			return false
		}
	}
	for _, finish := range rest {
		z.ends = append(z.ends, finish())
	}
	return !slices.Contains(z.ends, nil)
}

// classify returns what finishes a phi of the header, and gives its value after the front loop or nil.
func (z *vectorizer) classify(phi *ir.Value) func() *ir.Value {
	if c, ok := z.counterOf(phi); ok {
		own := z.carry(c.start)
		z.counters[phi] = own.phi
		return func() *ir.Value {
			by := z.outside.BinaryInt(ir.OpMul, c.by, z.width)
			if c.by.IsWordConst() {
				by = z.f.Int(by.Type, c.by.Int()*z.width)
			}
			own.next = z.inside.Emit(c.next.Op, phi.Type, own.phi, by)
			return own.next
		}
	}
	if r := z.reductionOf(phi); r != nil {
		if z.bundles[phi] = nil; z.flagOf(phi) != nil {
			return z.flagOf(phi)
		}
		return r.accumulate
	}
	return func() *ir.Value {
		b := z.bundleOf(phi.Arg(z.back))
		if b == nil {
			return nil
		}
		return z.afterwards.Emit(ir.OpExtractElement, phi.Type, z.whole(b), z.f.Int(ir.I32, z.lanes-1))
	}
}

// bundleOf returns what v is in each of the iterations at hand, or nil.
func (z *vectorizer) bundleOf(v *ir.Value) *bundle {
	b, known := z.bundles[v]
	if known || !isLane(v.Type) {
		return b
	}
	switch z.bundles[v] = nil; { // which ends cycles
	case z.isInvariant(v):
		b = z.scalarBundle(true, v)
	case z.counters[v] != nil:
		b = z.counted(v)
	case v.Op == ir.OpPhi && v.Block == z.Header:
		b = z.previous(v)
	case v.Op == ir.OpPhi:
		b = z.choice(v, z.bundleOf)
	case v.Op.IsPure():
		args := make([]*bundle, v.NumArgs())
		for i, x := range v.Args() {
			args[i] = z.bundleOf(x)
		}
		b = z.like(v, args...)
	}
	z.bundles[v] = b
	return b
}

func (z *vectorizer) counted(phi *ir.Value) *bundle {
	c, _ := z.counterOf(phi)
	if phi.Type == ir.Ptr || phi.Type == ir.I1 {
		return nil
	}
	numbers := make([]*ir.Value, z.lanes)
	for i := range numbers {
		numbers[i] = z.f.Int(phi.Type, int64(i))
	}
	first := (&bundle{t: phi.Type, scalars: []*ir.Value{z.counters[phi]}}).unbounded()
	step := z.scalarBundle(true, c.definedStep(z.outside))
	ahead := combine(ir.OpMul, phi.Type, z.scalarBundle(true, numbers...), step)
	return combine(c.next.Op, phi.Type, first, ahead)
}

// previous is for a phi that only holds something of the iteration before.
func (z *vectorizer) previous(phi *ir.Value) *bundle {
	b := z.bundleOf(phi.Arg(z.back))
	if b == nil {
		return nil
	}
	last := z.carry(z.whole(z.scalarBundle(true, phi.Arg(z.entry))))
	last.next = z.whole(b)
	return vectorBundle(shuffle(z.inside, last.phi, last.next, z.lanes, func(i int64) int64 { return z.lanes - 1 + i }))
}

// choice selects among the operands of a phi inside the loop, by the way that each lane came.
func (z *vectorizer) choice(phi *ir.Value, of func(*ir.Value) *bundle) *bundle {
	b := of(phi.Arg(0))
	for i := 1; i < phi.NumArgs(); i++ {
		mask, x := z.edgeMask(phi.Block.Preds[i]), of(phi.Arg(i))
		if b == nil || mask == nil || x == nil {
			return nil
		}
		b = combine(ir.OpSelect, phi.Type, mask, x, b)
	}
	return b
}

// edgeMask returns the lanes that leave a block by an edge. A condition may be poison in those that do not reach it.
func (z *vectorizer) edgeMask(from ir.Edge) *bundle {
	reached, branch := z.blockMask(from.Block), from.Block.Last()
	if branch.Op == ir.OpBr || z.passedExit(from.Block) >= 0 || reached == nil {
		return reached
	}
	cond := z.bundleOf(branch.Arg(0))
	if cond != nil && from.Index == 1 {
		cond = combine(ir.OpXor, ir.I1, cond, z.constant(ir.I1, 1))
	}
	if cond == nil || z.runsEachIteration(from.Block) {
		return cond
	}
	return combine(ir.OpSelect, ir.I1, reached, cond, z.constant(ir.I1, 0))
}

func (z *vectorizer) blockMask(b *ir.Block) *bundle {
	if z.runsEachIteration(b) {
		return z.constant(ir.I1, 1)
	}
	mask, known := z.masks[b]
	for i := 0; !known && i < len(b.Preds); i++ {
		if edge := z.edgeMask(b.Preds[i]); edge == nil {
			mask, known = nil, true
		} else if i == 0 {
			mask = edge
		} else {
			mask = combine(ir.OpOr, ir.I1, mask, edge)
		}
	}
	z.masks[b] = mask
	return mask
}

// pays leaves a margin of a fifth, for the remainder and the checks. Counting and
// addressing cost little on either side, once the loop is unrolled and has its pointers.
func (z *vectorizer) pays() bool {
	scalar, vector := 1, 2
	for v := range z.values() {
		if z.bundles[v] != nil || v.Op == ir.OpStore || v.Op == ir.OpSelect ||
			reducesBy(v) != ir.OpInvalid && !z.isCounting(v) {
			scalar += scalarCost(v)
		} else if v.Op == ir.OpCondBr && z.passedExit(v.Block) < 0 {
			scalar += 3 // it is mispredicted now and then
		}
	}
	for v := range z.inside.Block().Values() {
		if v.Type.IsVector() || v.Access() != 0 {
			vector += vectorCost(v)
		}
	}
	return 5*vector <= 4*scalar*int(z.width)
}

func (z *vectorizer) isCounting(v *ir.Value) bool {
	_, ok := z.progressionOf(v)
	return ok
}

// connect puts the front loop in its place.
func (z *vectorizer) connect() {
	at, skipsRest := ir.Before(z.pre.Last()), z.skipsRest()
	n, all := z.iterations(&at, skipsRest)
	enters, ending := at.ICmp(ir.NE, n, z.f.Zero(ir.I32)), z.newCounter(z.outside, n)
	for _, d := range z.unknown {
		enters = at.Select(enters, d.check(&at, z.simpleLoop, z.width, n), z.f.Bool(false))
	}
	at.Emit(ir.OpCondBr, ir.Void, at.Not(enters))
	z.pre.Last().Remove()
	z.pre.AddEdge(z.outside.Block())

	header, end := z.inside.Block(), loopEntry{block: z.inside.Block()}
	z.outside.Br(header)
	for _, c := range slices.Backward(z.carried) {
		c.phi.AddArg(c.start)
		end.values = append(end.values, c.next)
	}
	if ending.phi >= 0 {
		ending.phi = slices.Index(end.values, z.ends[ending.phi])
	}
	z.close(ending, header, end, z.afterwards.Block())

	rest := loopEntry{z.afterwards.Block(), z.ends}
	if skipsRest {
		join := z.joinResults()
		z.afterwards.CondBr(z.afterwards.ICmp(ir.NE, n, all), z.Header, join.block)
		join.supply(rest)
		rest.supply(z.Header)
	} else {
		rest.jumpTo(z.Header)
	}
	z.retire()
	z.nest.changed = true
}
