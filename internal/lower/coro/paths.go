package coro

// Which code can run after a suspension. Clang sends every way out of a scope through the same cleanups, and
// tells them apart afterwards by a phi of constants. Following those keeps the body out of NAME.destroy.

import (
	"math/bits"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A choice is the values that an integer may have: bit n stands for n-1.
type choice uint64

const anything = ^choice(0)

func choiceOf(constant *ir.Value) choice {
	if n := constant.Int() + 1; 0 <= n && n < 63 {
		return 1 << n
	}
	return anything
}

// A region is what one outcome of the suspensions leads to.
type region struct {
	c       *coroutine
	isRamp  bool
	entries []*suspension // by the ID of a block: the one whose outcome it is
	reached []bool        // by the ID of a block
	taken   map[ir.Edge]bool
	choices map[*ir.Value]choice // of phis
	work    []*ir.Value          // the phis that have changed, and the branches to look at
}

func (c *coroutine) explore(outcome int) *region {
	r := &region{
		c: c, isRamp: outcome == suspended, entries: make([]*suspension, c.f.NumBlocks()),
		reached: make([]bool, c.f.NumBlocks()), taken: map[ir.Edge]bool{}, choices: map[*ir.Value]choice{},
	}
	for _, p := range c.points {
		if !p.final || outcome != resumed {
			r.entries[p.outcomes[outcome].ID] = p
			r.reach(p.outcomes[outcome])
		}
	}
	for len(r.work) > 0 {
		v := slicex.Pop(&r.work)
		if v.Op != ir.OpPhi {
			r.branch(v)
			continue
		}
		for u := range v.Uses() {
			if user := u.User(); user.Op == ir.OpPhi && r.needs(u) {
				r.widen(user, v)
			} else if user == user.Block.Last() && r.needs(u) {
				r.work = append(r.work, user)
			}
		}
	}
	return r
}

// needs reports whether an operand is read in the region.
func (r *region) needs(u *ir.Use) bool {
	if user := u.User(); user.Op == ir.OpPhi {
		return r.taken[ir.Edge{Block: user.Block, Index: u.Index()}]
	}
	return r.reached[u.User().Block.ID]
}

func (r *region) reach(b *ir.Block) {
	if !r.reached[b.ID] {
		r.reached[b.ID], r.work = true, append(r.work, b.Last())
	}
}

// answer returns the constant that one of inRamp is here.
func (r *region) answer(v *ir.Value, f *ir.Function) *ir.Value {
	return f.Bool(v.Arg(0).IsZero() != r.isRamp)
}

func (r *region) choice(v *ir.Value) choice {
	switch {
	case v.Op == ir.OpPhi:
		return r.choices[v]
	case v.IsWordConst():
		return choiceOf(v)
	case r.c.inRamp[v]:
		return choiceOf(r.answer(v, r.c.f))
	}
	return anything
}

func (r *region) widen(phi, operand *ir.Value) {
	if old := r.choices[phi]; r.choice(operand)&^old != 0 {
		r.choices[phi], r.work = old|r.choice(operand), append(r.work, phi)
	}
}

func (r *region) branch(v *ir.Value) {
	b, possible := v.Block, anything
	if r.c.stops[b] && !r.isRamp {
		return
	}
	if v.Op == ir.OpCondBr || v.Op == ir.OpSwitch {
		possible = r.choice(v.Arg(0))
	}
	if possible == anything {
		for _, e := range b.Succs {
			r.take(e)
		}
		return
	}
	for ; possible != 0; possible &= possible - 1 {
		value := uint64(bits.TrailingZeros64(uint64(possible))-1) & v.Arg(0).Type.Mask()
		r.take(b.Succs[arith.TakenEdge(v, value)])
	}
}

func (r *region) take(e ir.Edge) {
	if r.taken[e] {
		return
	}
	r.taken[e] = true
	r.reach(e.Block)
	for phi := range e.Block.Phis() {
		r.widen(phi, phi.Arg(e.Index))
	}
}

// A search visits blocks, each at most once until it starts anew.
type search struct {
	stamps []int // by the ID of a block
	stamp  int
	work   []*ir.Block
}

func (s *search) start() { s.stamp, s.work = s.stamp+1, s.work[:0] }

// bar keeps the search out of b, and reports whether that is news.
func (s *search) bar(b *ir.Block) bool {
	isNew := s.stamps[b.ID] != s.stamp
	s.stamps[b.ID] = s.stamp
	return isNew
}

func (s *search) add(b *ir.Block) {
	if s.bar(b) {
		s.work = append(s.work, b)
	}
}

// backToEntries goes on against the edges of r, and returns the suspensions that it comes to.
func (s *search) backToEntries(r *region) (found []*suspension) {
	for len(s.work) > 0 {
		b := slicex.Pop(&s.work)
		if p := r.entries[b.ID]; p != nil {
			found = append(found, p)
		}
		for i, e := range b.Preds {
			if r.taken[ir.Edge{Block: b, Index: i}] {
				s.add(e.Block)
			}
		}
	}
	return found
}
