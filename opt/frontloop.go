package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A frontLoop stands before a counted loop and does, several at a time and without the counted tests, those
// of its iterations that are sure to pass them. The old loop does the rest, and so still makes the results.
//
//	pre:   n = passes rounded down; if (n == 0) goto old
//	front: width iterations; if (not n yet) goto front
//	old:   ...
type frontLoop struct {
	simpleLoop
	loopCount
	width int64 // a power of two
}

// skipsRest reports whether the front loop can also do the last iteration, and then leave by itself.
// That needs the old loop's results to be those that it would carry round.
func (l frontLoop) skipsRest() bool {
	if t := l.sole(); t == nil || t.room.t != ir.I32 {
		return false
	}
	return !slices.ContainsFunc(l.results(), func(v *ir.Value) bool { return l.phiOf(v) < 0 })
}

// iterations inserts how many the front loop does, and how many it could do if its width were 1.
func (l frontLoop) iterations(b *ir.Builder, skipsRest bool) (n, all *ir.Value) {
	if all = l.surePasses(b); skipsRest {
		all = b.BinaryInt(ir.OpAdd, all, 1)
	}
	return b.BinaryInt(ir.OpAnd, all, -l.width), all
}

// A resultJoin is a block after the old loop that the front loop may leave for too.
type resultJoin struct {
	block *ir.Block
	phis  []int // for each of its phis, the one of the header whose next value it has
}

// joinResults needs skipsRest.
func (l frontLoop) joinResults() resultJoin {
	results := l.results()
	join := resultJoin{block: l.latch.SplitEdge(l.leave)}
	for _, v := range results {
		phi := join.block.NewPhi(v.Type)
		for u := range v.Uses() {
			if l.isInvariant(u.User()) {
				u.Set(phi)
			}
		}
		phi.SetArgs(v)
		join.phis = append(join.phis, l.phiOf(v))
	}
	slices.Reverse(join.phis) // each new phi has gone first
	return join
}

// supply follows an edge to the block from where the front loop would go round.
func (j resultJoin) supply(end loopEntry) {
	var results loopEntry
	for _, i := range j.phis {
		results.values = append(results.values, end.values[i])
	}
	results.supply(j.block)
}

// phiOf returns the index of a phi of the header that v goes round to, or -1.
func (s simpleLoop) phiOf(v *ir.Value) int {
	for i, phi := 0, s.Header.First(); phi.Op == ir.OpPhi; i, phi = i+1, phi.Next() {
		if phi.Arg(s.back) == v {
			return i
		}
	}
	return -1
}

// A frontCounter ends a front loop.
type frontCounter struct {
	phi    int // its index among the header's, or -1 if the front loop has its own
	end    *ir.Value
	rounds *ir.Value
}

// newCounter inserts what ends the front loop after n iterations. A counter that a test watches does not wrap by then.
func (l frontLoop) newCounter(b *ir.Builder, n *ir.Value) frontCounter {
	for i := range l.tests {
		if t := &l.tests[i]; t.tested == t.next && t.phi.Type.Bits == 32 {
			// By the phi, since another may get the same next value.
			return frontCounter{phi: slices.Index(slices.Collect(l.Header.Phis()), t.phi), end: t.after(b, n)}
		}
	}
	return frontCounter{phi: -1, end: l.f.Zero(ir.I32), rounds: n}
}

// close ends the front loop: from end, it goes round to header or on to the block after. The
// header has just one predecessor so far.
func (l frontLoop) close(c frontCounter, header *ir.Block, end loopEntry, after *ir.Block) {
	at := ir.AtEnd(end.block)
	at.Pos = l.latch.Last().Pos
	var next *ir.Value
	if c.phi >= 0 {
		next = end.values[c.phi]
	} else {
		left := header.NewPhi(ir.I32, c.rounds)
		next = at.BinaryInt(ir.OpAdd, left, -l.width)
		end.values = slices.Insert(slices.Clone(end.values), 0, next)
	}
	at.CondBr(at.ICmp(ir.NE, next, c.end), header, after).Flags = ir.FlagNoUnroll | ir.FlagNoVectorize
	end.supply(header)
}

// retire marks the old loop, which has too few iterations left to repay any setting up.
func (l frontLoop) retire() {
	l.latch.MarkRareEdge(1 - l.leave)
	l.latch.Last().Flags |= ir.FlagNoVectorize
}
