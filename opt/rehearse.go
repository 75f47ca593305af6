package opt

import (
	"slices"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
)

// A rehearsal runs the iterations of a loop on what is constant in them, and counts what would be left of the rest.
type rehearsal struct {
	*loopNest
	loop   *ir.Loop
	blocks []*ir.Block
	entry  []fixedValue // for the phis of the header
	stamp  int          // of this iteration

	// taken holds, for each iteration so far, the successor of each block whose branch was decided.
	taken []map[*ir.Block]int

	size         int
	decidesExit  bool // constants have decided a branch that can leave the loop
	indexesLocal bool // they have given an address in a small local array
}

// A fixedValue is a number, or a pointer plus a number. If the number is nil, nothing is known.
type fixedValue struct{ base, number *ir.Value }

// A stage holds what the latest iteration of any rehearsal has found. Entries with another stamp are void.
type stage struct {
	stamp    int
	known    table[stampedValue]
	arrivals []arrivals // by block ID
}

type stampedValue struct {
	stamp int
	fixedValue
}

// arrivals lists the indexes of the predecessors that an iteration may come from.
type arrivals struct {
	stamp int
	from  []int
}

// clear returns the stamp of a new iteration in f.
func (s *stage) clear(f *ir.Function) int {
	s.arrivals = append(s.arrivals, make([]arrivals, max(0, f.NumBlocks()-len(s.arrivals)))...)
	s.stamp++
	return s.stamp
}

func (r *rehearsal) learn(v *ir.Value, x fixedValue) {
	r.scratch.stage.known.set(v, stampedValue{r.stamp, x})
}

func (r *rehearsal) arrivals(b *ir.Block) []int {
	a := &r.scratch.stage.arrivals[b.ID]
	if a.stamp != r.stamp {
		return a.from[:0]
	}
	return a.from
}

// rehearse returns nil if no phi starts from something fixed.
func (n *loopNest) rehearse(l *ir.Loop, pre *ir.Block) *rehearsal {
	r := rehearsal{loopNest: n, loop: l}
	for phi := range l.Header.Phis() {
		r.entry = append(r.entry, r.of(phi.Arg(pre.Succs[0].Index)))
	}
	if !slices.ContainsFunc(r.entry, func(x fixedValue) bool { return x.number != nil }) {
		return nil
	}
	return &r
}

func (r *rehearsal) of(x *ir.Value) fixedValue {
	switch {
	case !r.isInvariant(r.loop, x):
		if known := r.scratch.stage.known.get(x); known.stamp == r.stamp {
			return known.fixedValue
		}
	case x.Type == ir.Ptr:
		base, offset := splitOffset(r.f, x)
		return fixedValue{base, r.f.Int(ir.I32, offset)}
	case x.Op == ir.OpConst && x.Type.IsScalar():
		return fixedValue{number: x}
	}
	return fixedValue{}
}

// iterate reports whether another iteration may follow.
func (r *rehearsal) iterate() bool {
	if r.blocks == nil {
		r.blocks = r.sortedBlocks(r.loop)
	}
	header := r.loop.Header
	r.taken = append(r.taken, map[*ir.Block]int{})
	r.stamp = r.scratch.stage.clear(r.f)
	for i, phi := 0, header.First(); phi.Op == ir.OpPhi; i, phi = i+1, phi.Next() {
		r.learn(phi, r.entry[i])
	}
	for _, b := range r.blocks {
		// What a cycle inside the iteration brings round comes too late to be seen.
		if repeats := b != header && isLoopHeader(b); b == header || repeats || len(r.arrivals(b)) > 0 {
			r.visit(b, repeats)
		}
	}
	for i, phi := 0, header.First(); phi.Op == ir.OpPhi; i, phi = i+1, phi.Next() {
		r.entry[i] = r.join(phi)
	}
	return len(r.arrivals(header)) > 0
}

func (r *rehearsal) visit(b *ir.Block, repeats bool) {
	for v := range b.Values() {
		var x fixedValue
		switch {
		case v == b.Last():
			r.branch(b)
			return
		case v.Op != ir.OpPhi:
			x = r.evaluate(v)
		case b == r.loop.Header:
			continue
		case !repeats:
			x = r.join(v)
		}
		if x.number != nil {
			r.learn(v, x)
		} else if v.Op != ir.OpPhi || repeats || len(r.arrivals(b)) > 1 {
			r.size += codeSize(v)
		}
	}
}

func (r *rehearsal) join(phi *ir.Value) (only fixedValue) {
	for i, pred := range r.arrivals(phi.Block) {
		x := r.of(phi.Arg(pred))
		if i > 0 && x != only {
			return fixedValue{}
		}
		only = x
	}
	return only
}

func (r *rehearsal) branch(b *ir.Block) {
	taken, branch := -1, b.Last()
	if branch.Op == ir.OpCondBr || branch.Op == ir.OpSwitch {
		if x := r.of(branch.Arg(0)).number; x != nil {
			taken = arith.TakenEdge(branch, x.Imm)
		}
	}
	if taken < 0 {
		r.size += codeSize(branch)
	} else {
		r.taken[len(r.taken)-1][b] = taken
	}
	for i, e := range b.Succs {
		if !r.Contains(r.loop, e.Block) {
			r.decidesExit = r.decidesExit || taken >= 0
		} else if taken < 0 || taken == i {
			r.scratch.stage.arrivals[e.Block.ID] = arrivals{r.stamp, append(r.arrivals(e.Block), e.Index)}
		} else { // an exit that depends on a constant may be behind it
			r.decidesExit = r.decidesExit || r.canLeave(e.Block)
		}
	}
}

func (r *rehearsal) canLeave(b *ir.Block) bool {
	return slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return !r.Contains(r.loop, e.Block) })
}

func (r *rehearsal) evaluate(v *ir.Value) fixedValue {
	if v.NumArgs() == 0 {
		return fixedValue{}
	}
	x, y := r.of(v.Arg(0)), r.of(v.Arg(v.NumArgs()-1))
	switch {
	case isPlainAccess(v) && x.number != nil && !r.isInvariant(r.loop, v.Arg(0)):
		r.indexesLocal = r.indexesLocal || x.base.Op == ir.OpAlloca && x.base.Imm <= smallLocalBytes
		if v.Op == ir.OpLoad && !isVolatile(v) && x.base.Op == ir.OpGlobal {
			if c := loadConstant(r.f, v.Type, x.base.Global(), x.number.Int()); c != nil {
				return r.of(c)
			}
		}
	case x.number == nil || !v.Op.IsPure():
	case v.Op == ir.OpSelect:
		return r.of(v.Arg(2 - int(x.number.Imm)))
	case y.number == nil:
	case v.Op == ir.OpPtrAdd:
		return fixedValue{x.base, r.f.Int(ir.I32, x.number.Int()+y.number.Int())}
	case v.Op == ir.OpICmp && x.base != nil && x.base == y.base && v.Pred.IsEquality():
		return fixedValue{number: r.f.Bool((x.number == y.number) == (v.Pred == ir.EQ))}
	case x.base == nil && y.base == nil && v.NumArgs() <= 2:
		if c := foldWith(r.f, v, []*ir.Value{x.number, y.number}[:v.NumArgs()]); c != nil {
			return r.of(c)
		}
	}
	return fixedValue{}
}
