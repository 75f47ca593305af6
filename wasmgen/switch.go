package wasmgen

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

const (
	// minTableRanges: up to three comparisons are no slower than an indirect jump, and about as short.
	minTableRanges = 4
	// A table entry takes one byte and a comparison about eight.
	tableEntriesPerRange = 10
	// maxTableEntries leaves room for the default within the 65,520 labels that engines take.
	maxTableEntries = 65519
	// maxTablePadding is how many unused first entries are no longer than the subtraction that removes them.
	maxTablePadding = 3
	// maxChain is the most clusters that are tried in turn, not halved.
	maxChain = 3
	// minBitTestRanges: a bit test is as long as three comparisons, but branches less.
	minBitTestRanges = 3
)

// A caseRange sends the keys from lo to hi to one block. A key is the case's
// value less switchBuilder.bias, so that keys are ordered as unsigned numbers.
type caseRange struct {
	lo, hi uint64
	to     *ir.Block
}

type switchBuilder struct {
	f         *ir.Function
	pos       ir.Pos
	x         *ir.Value // i32 or i64
	bias      uint64    // the least signed number if cases are compared as signed, or else 0
	otherwise *ir.Block // nil if one of the cases is sure to match
}

// expandSwitch replaces the switch that ends b by a search tree over clusters
// of cases. A cluster is a range, a bit test or a table; the last is again a
// switch, on an i32 and with cases from about zero. It takes O(n log n) time.
//
//	switch x {1, 2, 3, 4, 900}   =>   br_table x {1, 2, 3, 4} else if x == 900
func (g *generator) expandSwitch(b *ir.Block) {
	v := b.Last()
	x, cases, targets := v.Arg(0), v.Cases(), landingBlocks(b)
	s := switchBuilder{f: g.f, pos: v.Pos, otherwise: targets[0]}
	if len(cases) > 0 && b.Succ(0).First().Op == ir.OpUnreachable {
		s.otherwise = nil
	}
	b.KeepSuccs()
	v.Remove()

	wide, extend := ir.I32, ir.OpZExt
	if x.Type.Bits > 32 {
		wide = ir.I64
	}
	if isNarrowerSigned(x.Type, cases) {
		extend, s.bias = ir.OpSExt, 1<<(wide.Bits-1)
	}
	at := s.at(b)
	s.x = at.Resize(extend, x, wide)
	ranges := make([]caseRange, 0, len(cases))
	for _, c := range cases {
		key := c.Value
		if s.bias != 0 {
			key = (uint64(x.Type.Signed(key)) + s.bias) & wide.Mask()
		}
		if targets[c.Succ] != s.otherwise {
			ranges = append(ranges, caseRange{key, key, targets[c.Succ]})
		}
	}
	s.search(b, clusters(mergeRanges(ranges)))
}

// landingBlocks returns for each successor of b a block without phis that leads to it.
// Edges that do the same get the same block.
func landingBlocks(b *ir.Block) []*ir.Block {
	edges, blocks := slices.Clone(b.Succs), make([]*ir.Block, len(b.Succs))
	var first map[*ir.Block]int
	for i, e := range edges {
		if blocks[i] = e.Block; !e.Block.HasPhis() {
			continue
		}
		if first == nil {
			first = map[*ir.Block]int{}
		}
		if j, ok := first[e.Block]; ok && samePhiOperands(e.Block, e.Index, edges[j].Index) {
			blocks[i] = blocks[j]
		} else {
			blocks[i], first[e.Block] = b.SplitEdge(i), i
		}
	}
	// Only now may edges go: removing one renumbers the others.
	return blocks
}

func samePhiOperands(b *ir.Block, i, j int) bool {
	for phi := range b.Phis() {
		if phi.Arg(i) != phi.Arg(j) {
			return false
		}
	}
	return true
}

// isNarrowerSigned reports whether the cases lie closer together when read as signed.
func isNarrowerSigned(t *ir.Type, cases []ir.Case) bool {
	negative := slices.IndexFunc(cases, func(c ir.Case) bool { return t.Signed(c.Value) < 0 })
	if negative <= 0 {
		return false
	}
	return (cases[negative-1].Value-cases[negative].Value)&t.Mask() < (cases[len(cases)-1].Value-cases[0].Value)/2
}

func mergeRanges(ranges []caseRange) []caseRange {
	slices.SortFunc(ranges, func(a, b caseRange) int { return cmp.Compare(a.lo, b.lo) })
	merged := ranges[:0]
	for _, r := range ranges {
		if last := len(merged) - 1; last >= 0 && merged[last].to == r.to && merged[last].hi+1 == r.lo {
			merged[last].hi = r.hi
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// clusters divides sorted ranges into runs that one test can serve.
func clusters(ranges []caseRange) [][]caseRange {
	list := make([][]caseRange, 0, len(ranges))
	for len(ranges) > 0 {
		n := max(tableLength(ranges), bitTestLength(ranges), 1)
		list, ranges = append(list, ranges[:n]), ranges[n:]
	}
	return list
}

// tableLength returns how many of the first ranges make a good table, or 0.
func tableLength(ranges []caseRange) int {
	// Looking only this far past the last dense prefix keeps the whole search linear.
	const lookahead = 32
	best := 0
	for n := 1; n <= len(ranges) && n <= best+lookahead; n++ {
		width := ranges[n-1].hi - ranges[0].lo
		if width >= maxTableEntries-maxTablePadding {
			break
		}
		if n >= minTableRanges && width < uint64(n)*tableEntriesPerRange {
			best = n
		}
	}
	return best
}

// bitTestLength returns how many of the first ranges share a target and fit a 64-bit mask, or 0.
func bitTestLength(ranges []caseRange) int {
	n := 0
	for n < len(ranges) && ranges[n].to == ranges[0].to && ranges[n].hi-ranges[0].lo < 64 {
		n++
	}
	if n < minBitTestRanges {
		return 0
	}
	return n
}

func (s *switchBuilder) at(b *ir.Block) ir.Builder {
	at := ir.AtEnd(b)
	at.Pos = s.pos
	return at
}

func (s *switchBuilder) value(key uint64) *ir.Value { return s.f.Const(s.x.Type, key-s.bias) }

// search ends b with the tests for the clusters. It recurses to a logarithmic depth.
func (s *switchBuilder) search(b *ir.Block, list [][]caseRange) {
	at := s.at(b)
	if len(list) == 0 {
		at.Br(s.otherwise)
		return
	}
	if len(list) > maxChain {
		half, less, low, high := len(list)/2, ir.ULT, s.f.NewBlock(), s.f.NewBlock()
		if s.bias != 0 {
			less = ir.SLT
		}
		at.CondBr(at.ICmp(less, s.x, s.value(list[half][0].lo)), low, high)
		s.search(low, list[:half])
		s.search(high, list[half:])
		return
	}
	// The cluster with the most cases is the likeliest.
	slices.SortStableFunc(list, func(a, b []caseRange) int { return len(b) - len(a) })
	for i, cluster := range list {
		miss := s.otherwise
		if i < len(list)-1 {
			miss = s.f.NewBlock()
		}
		s.test(b, cluster, miss)
		b = miss
	}
}

// test ends b with a branch to the cluster's targets, or to miss, which is nil if that cannot happen.
func (s *switchBuilder) test(b *ir.Block, cluster []caseRange, miss *ir.Block) {
	at, first := s.at(b), cluster[0]
	isSet := bitTestLength(cluster) == len(cluster)
	switch {
	case miss == nil && (len(cluster) == 1 || isSet):
		at.Br(first.to)
	case isSet:
		s.testBits(b, cluster, miss)
	case len(cluster) > 1:
		s.jumpThroughTable(b, cluster, miss)
	case first.lo == first.hi:
		at.CondBr(at.ICmp(ir.EQ, s.x, s.value(first.lo)), first.to, miss)
	default:
		at.CondBr(s.isAtMost(&at, s.index(&at, first.lo), first.hi-first.lo), first.to, miss)
	}
}

// index returns how far the operand's key is above lo.
func (s *switchBuilder) index(at *ir.Builder, lo uint64) *ir.Value {
	if lo == s.bias {
		return s.x
	}
	return at.Binary(ir.OpSub, s.x, s.value(lo))
}

func (s *switchBuilder) isAtMost(at *ir.Builder, index *ir.Value, limit uint64) *ir.Value {
	return at.ICmp(ir.ULE, index, s.f.Const(index.Type, limit))
}

// checkedIndex branches to miss unless the key is from lo to hi. It returns the index and where to go on.
func (s *switchBuilder) checkedIndex(b *ir.Block, lo, hi uint64, miss *ir.Block) (*ir.Value, ir.Builder) {
	at, within := s.at(b), s.f.NewBlock()
	index := s.index(&at, lo)
	at.CondBr(s.isAtMost(&at, index, hi-lo), within, miss)
	return index, s.at(within)
}

func (s *switchBuilder) testBits(b *ir.Block, cluster []caseRange, miss *ir.Block) {
	lo, hi, t := cluster[0].lo, cluster[len(cluster)-1].hi, ir.I32
	if lo >= s.bias && hi-s.bias < 32 {
		lo = s.bias
	}
	if hi-lo >= 32 {
		t = ir.I64
	}
	var mask uint64
	for _, r := range cluster {
		mask |= ^uint64(0) >> (63 - (r.hi - r.lo)) << (r.lo - lo)
	}
	index, at := s.checkedIndex(b, lo, hi, miss)
	shifted := at.Binary(ir.OpLShr, s.f.Const(t, mask), at.Resize(ir.OpZExt, index, t))
	at.CondBr(at.Cast(ir.OpTrunc, shifted, ir.I1), cluster[0].to, miss)
}

func (s *switchBuilder) jumpThroughTable(b *ir.Block, cluster []caseRange, miss *ir.Block) {
	last := cluster[len(cluster)-1]
	lo := cluster[0].lo
	if lo >= s.bias && lo-s.bias <= maxTablePadding {
		lo = s.bias
	}
	var index *ir.Value
	at := s.at(b)
	if s.x.Type == ir.I64 && miss != nil {
		index, at = s.checkedIndex(b, lo, last.hi, miss)
	} else {
		index = s.index(&at, lo)
	}
	if miss == nil {
		miss, cluster = last.to, cluster[:len(cluster)-1]
	}
	var cases []ir.Case
	targets, succ := []*ir.Block{miss}, map[*ir.Block]int{miss: 0}
	for _, r := range cluster {
		if _, ok := succ[r.to]; !ok {
			succ[r.to], targets = len(targets), append(targets, r.to)
		}
		for key := r.lo - lo; key <= r.hi-lo; key++ {
			cases = append(cases, ir.Case{Value: key, Succ: succ[r.to]})
		}
	}
	at.Switch(at.Resize(ir.OpZExt, index, ir.I32), cases, targets)
}
