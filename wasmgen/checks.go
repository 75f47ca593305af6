package wasmgen

// Helping wazero to remember its bounds checks. It skips the check of an access if one through the same
// value has reached as far, but it forgets that in two places, where a byte or two remind it:
//
//   - An if without an else forgets everything at its end. One with an empty else does not.
//   - After paths have joined, only the first read of a local gives the old value, and later
//     reads give a new name for it. A tee after that first read keeps the old one.
//
// One pass over the structured code follows the latest few pointers as wazero would, and notes the reminders
// that each would need. Those are added when an access gains from them. None changes what the code means.
//
//	load p+8; if; x; end; load p+4; load p+0   =>   load p+8; if; x; else; end; load (tee p)+4; load p+0

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	// followedPointers keeps the pass linear.
	followedPointers = 6
	// checkPrice is the most bytes to spend on one check. An interpreter then has 1% more code and 8% fewer checks.
	checkPrice = 3
)

// A checkedLocal says that wazero would know reach bytes after the value of a local to be in memory.
type checkedLocal struct {
	local int32
	setAt int32 // where it got that value
	// joinAt is where paths have joined, if the local has not been read since.
	joinAt int32
	needs  int32 // an index into checkKeeper.reminders
	cost   int32 // of that, in bytes
	reach  uint16
}

// A checkedSet is what is known at some place, the latest first.
type checkedSet struct {
	locals [followedPointers]checkedLocal
	count  int
	paths  int // that lead there
}

// A reminder is an instruction to follow the one at some position. It helps only together with those that it needs.
type reminder struct {
	at, local int32
	op        wasm.Opcode // a nop just joins two others
	needs     [2]int32
	added     bool
}

type checkedScope struct {
	op          wasm.Opcode
	entry, exit checkedSet
}

type checkKeeper struct {
	now       checkedSet
	open      []checkedScope // the first is the function
	depths    []int32        // by label: its index in open
	setAt     []int32        // by local
	reminders []reminder     // by position; the first stands for none
	pending   []int32
}

func (g *generator) keepChecks() {
	if !g.Optimize || g.small || len(g.structurer.scopes) == 1 {
		return
	}
	k := &g.checks
	k.now, k.open = checkedSet{paths: 1}, append(k.open[:0], checkedScope{})
	k.depths, k.setAt = slicex.Zeroed(k.depths, len(g.structurer.scopes)), slicex.Zeroed(k.setAt, len(g.locals))
	k.reminders = append(k.reminders[:0], reminder{op: wasm.Nop, added: true})
	for at := range g.code {
		in := &g.code[at]
		switch in.op {
		case wasm.LocalGet, wasm.LocalSet, wasm.LocalTee:
			k.useLocal(in, int32(at))
		case wasm.Block, wasm.Loop, wasm.If, wasm.TryTable:
			k.depths[in.x], k.open = int32(len(k.open)), append(k.open, checkedScope{op: in.op, entry: k.now})
			if in.op == wasm.Loop {
				k.now.count = 0 // wazero has a new name for every local here
			}
		case wasm.Else:
			scope := &k.open[len(k.open)-1]
			k.merge(&scope.exit, &k.now)
			k.now, scope.op = scope.entry, wasm.Else
		case wasm.End:
			k.endScope(int32(at))
		case wasm.Br, wasm.BrIf:
			k.merge(&k.open[k.depths[in.x]].exit, &k.now)
		case wasm.BrTable: // nothing is remembered across one
			for _, label := range g.targets[in.x:][:in.imm] {
				k.merge(&k.open[k.depths[label]].exit, &checkedSet{paths: 1})
			}
		}
		if leaves(in.op) {
			k.now.count, k.now.paths = 0, 0
		}
	}
	g.insertReminders()
}

func (k *checkKeeper) useLocal(in *instr, at int32) {
	if in.op != wasm.LocalGet {
		k.setAt[in.x] = at
	}
	s, first := &k.now, checkedLocal{local: in.x, setAt: k.setAt[in.x], reach: in.reach}
	c := s.find(in.x)
	switch {
	case c == nil && in.reach != 0:
		copy(s.locals[1:], s.locals[:])
		s.locals[0], s.count = first, min(s.count+1, followedPointers)
		return
	case c == nil:
		return
	case in.op != wasm.LocalGet:
		*c = first
	case in.reach > c.reach || in.reach != 0 && c.cost > checkPrice: // it is checked anew
		c.needs, c.cost, c.reach = 0, 0, in.reach
	case in.reach != 0:
		k.add(c.needs)
		c.needs, c.cost = 0, 0
	}
	if c.joinAt != 0 {
		c.needs = k.note(reminder{at: at, local: in.x, op: wasm.LocalTee, needs: [2]int32{c.needs}})
		c.cost, c.joinAt = c.cost+localAccessBytes, 0
	}
}

func (s *checkedSet) find(local int32) *checkedLocal {
	for i := range s.count {
		if s.locals[i].local == local {
			return &s.locals[i]
		}
	}
	return nil
}

func (k *checkKeeper) endScope(at int32) {
	scope := &k.open[len(k.open)-1]
	k.open = k.open[:len(k.open)-1]
	if scope.op == wasm.Loop {
		return
	}
	if skipping := &scope.entry; scope.op == wasm.If {
		emptyElse := k.note(reminder{at: at - 1, op: wasm.Else})
		for i := range skipping.count {
			c := &skipping.locals[i]
			c.needs, c.cost = k.both(c.needs, emptyElse), c.cost+1
		}
		k.merge(&scope.exit, skipping)
	}
	k.merge(&scope.exit, &k.now)
	if k.now = scope.exit; k.now.paths > 1 {
		for i := range k.now.count {
			k.now.locals[i].joinAt = at
		}
	}
}

// merge adds a path to those that lead to a place.
func (k *checkKeeper) merge(into, from *checkedSet) {
	if from.paths == 0 {
		return
	}
	if into.paths++; into.paths == 1 {
		into.locals, into.count = from.locals, from.count
		return
	}
	kept := into.locals[:0]
	for _, c := range into.locals[:into.count] {
		other := from.find(c.local)
		// If both paths come from one join without a read, only one of them gets the old value.
		if other == nil || other.setAt != c.setAt || c.joinAt != 0 && c.joinAt == other.joinAt {
			continue
		}
		if c.cost, c.reach = max(c.cost, other.cost), min(c.reach, other.reach); c.cost <= checkPrice {
			c.needs = k.both(c.needs, other.needs)
			kept = append(kept, c)
		}
	}
	into.count = len(kept)
}

func (k *checkKeeper) note(r reminder) int32 {
	k.reminders = append(k.reminders, r)
	return int32(len(k.reminders) - 1)
}

func (k *checkKeeper) both(a, b int32) int32 {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	return k.note(reminder{op: wasm.Nop, needs: [2]int32{a, b}})
}

// add decides for a reminder, and all that it needs.
func (k *checkKeeper) add(first int32) {
	for k.pending = append(k.pending, first); len(k.pending) > 0; {
		if r := &k.reminders[slicex.Pop(&k.pending)]; !r.added {
			r.added, k.pending = true, append(k.pending, r.needs[:]...)
		}
	}
}

func (g *generator) insertReminders() {
	added := slices.DeleteFunc(g.checks.reminders, func(r reminder) bool { return !r.added || r.op == wasm.Nop })
	if len(added) == 0 {
		return
	}
	out, done := g.newCode(), int32(0)
	for _, r := range added {
		out, done = append(append(out, g.code[done:r.at+1]...), instr{op: r.op, x: r.local}), r.at+1
	}
	g.replaceCode(append(out, g.code[done:]...))
}
