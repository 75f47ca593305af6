package opt

import "github.com/irwasm/irwasm/ir"

// settleCounters draws conclusions from how a loop counts. It merges equal counters, marks those that cannot
// wrap, computes those that only matter afterwards, and asks only once a range check that the loop's own test
// implies from then on. It is linear.
//
//	do { if (i >= n) fail(); ... } while (++i < n)   =>   c = i >= n; do { if (c) fail(); ... } while (++i < n)
func settleCounters(c *body) bool {
	nest := c.loopNest()
	if nest == nil {
		return false
	}
	for s := range nest.simpleLoops() {
		s.mergeCounters()
		count := s.count()
		for i := range count.tests {
			count.tests[i].markNoWrap()
			count.tests[i].markShortRun()
		}
		if !count.dropImpliedTests() {
			count.finishIdleCounters()
		}
	}
	return nest.changed
}

func (s simpleLoop) mergeCounters() {
	type key struct {
		op        ir.Op
		start, by *ir.Value
	}
	seen := map[key]counter{}
	for phi := range s.Header.Phis() {
		c, ok := s.counterOf(phi)
		if !ok {
			continue
		}
		if first, found := seen[key{c.next.Op, c.start, c.by}]; found {
			first.next.KeepCommonAssumptions(c.next)
			phi.Replace(first.phi)
			s.nest.changed = true
		} else {
			seen[key{c.next.Op, c.start, c.by}] = c
		}
	}
}

// markNoWrap knows that a number that is less than another has a successor.
func (t *exitTest) markNoWrap() {
	if t.phi == nil || t.next.Op != ir.OpAdd || t.stride != 1 || t.pred&^ir.PredSigned != ir.ULT {
		return
	}
	checked := t.tested == t.phi && t.next.Block != t.exit.Block && t.nest.dom.Dominates(t.exit.Block, t.next.Block)
	if !checked && (t.tested != t.next || !t.startsBelowExtreme()) {
		return
	}
	flags := ir.FlagNUW
	if t.pred.IsSigned() {
		flags = ir.FlagNSW
	}
	if !t.next.Has(flags) {
		t.next.Flags, t.nest.changed = t.next.Flags|flags, true
	}
}

// markShortRun marks a narrow counter that constants keep from wrapping, so that it can be extended.
func (t *exitTest) markShortRun() {
	if t.phi == nil || t.tested != t.next || t.exit.Block != t.latch || t.phi.Type.Bits >= 32 ||
		t.next.Op != ir.OpAdd || t.stride != 1 || t.pred != ir.NE || t.next.Has(ir.FlagNUW) {
		return
	}
	if t.start.IsWordConst() && t.bound.IsWordConst() && t.start.Imm < t.bound.Imm {
		t.next.Flags, t.nest.changed = t.next.Flags|ir.FlagNUW, true
	}
}

func (t *exitTest) startsBelowExtreme() bool {
	if t.start.IsWordConst() {
		return !t.start.IsInt(t.extreme())
	}
	for cond, holds := range conditionsAbove(t.Header.Preds[t.entry]) {
		if cond.Op == ir.OpICmp && (cond.Arg(0) == t.start && predicateIf(cond, holds) == t.pred ||
			cond.Arg(1) == t.start && predicateIf(cond, holds) == t.pred.Swapped()) {
			return true
		}
	}
	return false
}

func (c loopCount) dropImpliedTests() (dropped bool) {
	for i := range c.tests {
		for j := range c.tests {
			check, last := &c.tests[i], &c.tests[j]
			if check.exit.Block != check.latch && last.exit.Block == last.latch && check.outlasts(last) {
				at := ir.Before(check.pre.Last())
				check.cond.ReplaceUses(at.ICmp(check.cond.Pred,
					check.first(&at, check.cond.Arg(0)), check.first(&at, check.cond.Arg(1))))
				dropped, check.nest.changed = true, true
				break
			}
		}
	}
	return dropped
}

// outlasts reports whether t, if it passes in the first iteration, does so in all that the last test allows.
func (t *exitTest) outlasts(last *exitTest) bool {
	if t.pred == ir.NE || !last.exact {
		return false
	}
	if mask := t.room.t.Mask(); t.room.isConstant() && last.room.isConstant() && t.room.t == last.room.t {
		return uint64(t.room.constant)&mask/uint64(t.length()) > uint64(last.room.constant)&mask/uint64(last.length())
	}
	lead, ok := t.room.minus(&last.room)
	// With a lead of two the room of the last test may be -2, which is none if its counter cannot wrap.
	return ok && t.length() == 1 && last.length() == 1 &&
		(lead == 1 || lead == 2 && last.pred != ir.NE && last.tested == last.next && last.keepsOrder())
}

// finishIdleCounters computes the last value of each counter that the loop itself does not use.
func (c loopCount) finishIdleCounters() {
	t := c.sole()
	if t == nil {
		return
	}
	var passes *ir.Value
	for phi := range t.Header.Phis() {
		idle, ok := t.counterOf(phi)
		if !ok || !t.isIdle(idle) {
			continue
		}
		at := ir.Before(t.pre.Last())
		if passes == nil {
			passes = t.passes(&at)
		}
		last := idle.after(&at, passes)
		next := at.Emit(idle.next.Op, phi.Type, last, idle.by)
		idle.next.Replace(next)
		phi.Replace(last)
		t.nest.changed = true
	}
}

func (s simpleLoop) isIdle(c counter) bool {
	for _, v := range [...]*ir.Value{c.phi, c.next} {
		for u := range v.Uses() {
			if user := u.User(); user != c.phi && user != c.next && !s.isInvariant(user) {
				return false
			}
		}
	}
	return s.isUsedAfter(c.phi) || s.isUsedAfter(c.next)
}
