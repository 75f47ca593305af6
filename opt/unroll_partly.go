package opt

import (
	"cmp"
	"math"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	unrollFactor = 4
	// largestPartlyUnrolled is the codeSize up to which counting and bounds checks are much of an iteration.
	// A loop of twice that size is unrolled half as far, if it has no branches.
	largestPartlyUnrolled = 13
	// largestBareLoop is that up to which the counting alone is.
	largestBareLoop = 7
	// shortestUnrolled: a loop that is known to be shorter would spend its time in the remainder.
	shortestUnrolled = 24
	// sizePerRangeCheck is the codeSize that may be copied for each range check that the copy lacks.
	sizePerRangeCheck = 16
)

// unrollPartly gives a counted loop a frontLoop, where that saves a good part of it. Several iterations
// at once share the counting and the engine's bounds checks, and none needs the program's own range checks.
// It is linear.
//
//	do { s += a[i]; } while (++i != n)   =>   for (; i != m; i += 4) s += a[i] + ... + a[i + 3]; do ...
func unrollPartly(c *body) bool {
	if c.forSize() {
		return false
	}
	nest := c.loopNest()
	if nest == nil {
		return false
	}
	copier := nest.copier()
	for s := range nest.simpleLoops() {
		if s.isPlain() && !s.seldomRepeats() && hints(s.Loop)&ir.FlagNoUnroll == 0 {
			if l := (frontLoop{simpleLoop: s, loopCount: s.count()}); l.chooseWidth() {
				copier.addFrontLoop(l)
			}
		}
	}
	changed := copier.finish()
	if copier.twins != nil { // the copies of the tests would keep the counters alive
		removeDeadCode(c)
		c.settle()
		cleanCFG(c)
	}
	return changed
}

func (l *frontLoop) chooseWidth() bool {
	if l.mostTrips() <= shortestUnrolled || !slices.ContainsFunc(l.tests, func(t exitTest) bool {
		return t.exit.Block == l.latch
	}) {
		return false
	}
	const checkSize = 2 // a comparison and a branch
	checks, size := len(l.tests)-1, l.nest.copySize(l.Loop, largestUnrolled)
	switch l.width = unrollFactor; {
	case size > largestUnrolled:
		return false
	case hints(l.Loop)&ir.FlagUnroll != 0,
		size-checks*checkSize <= largestPartlyUnrolled && !l.uncounted && l.gainsByUnrolling(size):
		return true
	case size <= 2*largestPartlyUnrolled && len(l.Blocks) == 1 && l.sole() != nil && l.gainsByUnrolling(size):
		l.width = unrollFactor / 2
		return true
	}
	l.width = 1
	return size <= checks*sizePerRangeCheck && l.alwaysContinues()
}

// gainsByUnrolling reports whether a short loop walks an array, or does next to nothing but count.
func (s simpleLoop) gainsByUnrolling(size int) bool {
	walks, wide := false, 0
	for v := range s.values() {
		if v.IsCall() || isMemIntrinsic(v) || isVolatile(v) && v.Op != ir.OpLoad || v.Op.IsLibraryCall() {
			return false
		}
		if (v.Op == ir.OpLoad || v.Op == ir.OpStore) && s.runsEachIteration(v.Block) {
			p, ok := s.progressionOf(v.Arg(0))
			walks = walks || ok && p.stride() != 0 && p.length() < foldableOffset/unrollFactor
			wide += btoi(ok && p.length() >= unrollFactor*accessSize(v))
		}
	}
	// With as many accesses to each step, the source or another optimizer has unrolled it already.
	return wide < unrollFactor && (walks || size <= largestBareLoop && len(s.Blocks) == 1)
}

func (c *loopCopier) addFrontLoop(l frontLoop) {
	at := ir.Before(l.pre.Last())
	whole := l.width > 1 && l.leavesNoRest()
	n, _ := l.iterations(&at, whole)
	ending := l.newCounter(&at, n)
	var counters []counter
	for phi := range l.Header.Phis() {
		counter, _ := l.counterOf(phi)
		counters = append(counters, counter)
	}
	// The old loop does not get its counters from the front loop, which may then do without them.
	resumed := make([]*ir.Value, len(counters))
	for k, counter := range counters {
		if counter.stride() != 0 && counter.phi.Type != ir.Ptr {
			resumed[k] = counter.after(&at, n)
		}
	}
	var join resultJoin
	if whole {
		join = l.joinResults()
	} else if l.uncounted {
		c.routeResults(l.Loop)
	}
	entry, header := c.detach(l.Loop, l.pre), newHeader(l.Loop)
	at = ir.AtEnd(l.pre)
	at.CondBr(at.ICmp(ir.EQ, n, c.f.Zero(ir.I32)), l.Header, header.block)
	entry.supply(header.block)
	entry.preferring(resumed).supply(l.Header)

	end := header
	for i := range l.width {
		end = c.iterate(l.Loop, end, l.passedExit)
		for k, counter := range counters {
			// Counting from the phi keeps the iterations from waiting for each other.
			if next, stride := end.values[k], counter.stride(); stride != 0 {
				next.SetArgs(header.values[k], c.f.Int(counter.by.Type, (i+1)*stride))
				if stride != int64(int8(stride)) || next.Arg(1).Int() != (i+1)*stride {
					next.DropAssumptions()
				}
			}
		}
	}
	if whole {
		l.close(ending, header.block, end, join.block)
		join.supply(end.preferring(resumed))
	} else {
		l.close(ending, header.block, end, l.Header)
		end.preferring(resumed).supply(l.Header)
	}
	l.retire()
}

// preferring returns e with those of the values that are not nil.
func (e loopEntry) preferring(values []*ir.Value) loopEntry {
	e.values = slices.Clone(e.values)
	for i, v := range values {
		e.values[i] = cmp.Or(v, e.values[i])
	}
	return e
}

// leavesNoRest reports whether the number of iterations is a constant multiple of the width.
func (l *frontLoop) leavesNoRest() bool {
	t := l.sole()
	if t == nil || t.pred != ir.NE || !t.room.isConstant() || !l.skipsRest() || !l.alwaysContinues() {
		return false
	}
	distance := t.distance()
	trips := uint64(uint32(distance.constant))/uint64(t.length()) + 1
	return trips%uint64(l.width) == 0 && trips <= math.MaxInt32
}
