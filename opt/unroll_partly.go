package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	unrollFactor = 4
	// largestPartlyUnrolled is the codeSize up to which counting and bounds checks are much of an iteration.
	largestPartlyUnrolled = 10
	// shortestUnrolled: a loop that is known to be shorter would spend its time in the remainder.
	shortestUnrolled = 24
)

// unrollPartly puts in front of a short counted loop over arrays another that does
// several iterations at once, so that their accesses share bounds checks. The old loop
// does the last one or more iterations, and so still makes the results. It is linear.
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
	c.scratch.copies.reset(c.f)
	for _, l := range nest.All {
		s, ok := nest.asSimple(l)
		if !ok || s.latch != s.Header || s.seldomRepeats() {
			continue
		}
		test, ok := nest.exitTestOf(s)
		if ok && test.isCountable() && test.constantTripCount(c.f, shortestUnrolled) == 0 && nest.walksArrays(s) {
			nest.addWideLoop(s, test)
		}
	}
	return nest.changed
}

func (n *loopNest) walksArrays(s simpleLoop) (walks bool) {
	if size := bodySize(s); size < 0 || size > largestPartlyUnrolled {
		return false
	}
	for v := range s.Header.Values() {
		if v.IsCall() || isMemIntrinsic(v) || isVolatile(v) || v.Op.IsLibraryCall() {
			return false
		}
		if v.Op == ir.OpLoad || v.Op == ir.OpStore {
			w, ok := n.stridedAddress(s, v.Arg(0), func(*ir.Value) {})
			walks = walks || ok && max(w.stride, -w.stride) < foldableOffset/unrollFactor
		}
	}
	return walks
}

func (n *loopNest) addWideLoop(s simpleLoop, test exitTest) {
	values, header, at := &n.scratch.copies, s.Header, ir.Before(s.pre.Last())
	wideTrips := at.BinaryInt(ir.OpAnd, at.BinaryInt(ir.OpAdd, test.tripCount(&at), -1), -unrollFactor)
	end := advance(&at, test.start, at.BinaryInt(ir.OpMul, wideTrips, test.step))
	at.Emit(ir.OpCondBr, ir.Void, at.ICmp(ir.EQ, wideTrips, n.f.Zero(ir.I32)))
	s.pre.Last().Remove()
	wide := n.f.NewBlock()
	s.pre.AddEdge(wide)

	translate := translationOf(header, values)
	var phis, widePhis []*ir.Value
	at = ir.AtEnd(wide)
	for phi := range header.Phis() {
		phis, widePhis = append(phis, phi), append(widePhis, at.Emit(ir.OpPhi, phi.Type, phi.Arg(s.entry)))
	}
	carried := slices.Clone(widePhis)
	for i := range int64(unrollFactor) {
		for i, phi := range phis {
			values.set(phi, carried[i])
		}
		for v := header.FirstNonPhi(); v != header.Last(); v = v.Next() {
			copied := cloneWith(&at, v, translate)
			// Counting from the phi keeps the iterations from waiting for each other.
			if c, ok := s.counterOf(v); ok {
				copied.SetArgs(widePhis[slices.Index(phis, c.phi)], n.f.Int(v.Arg(1).Type, (i+1)*c.step))
				if c.step != int64(int8(c.step)) || v.Type.Bits < 32 {
					copied.DropAssumptions()
				}
			}
			values.set(v, copied)
		}
		for i, phi := range phis {
			carried[i] = translate(phi.Arg(s.back))
		}
	}
	at.Pos = header.Last().Pos
	at.CondBr(at.ICmp(ir.NE, translate(test.next), end), wide, header)
	for i, phi := range phis {
		widePhis[i].AddArg(carried[i])
		phi.AddArg(carried[i])
	}
	header.MarkRareEdge(1 - s.exit) // too few iterations are left to repay any setting up
	n.reshaped, n.changed = true, true
}
