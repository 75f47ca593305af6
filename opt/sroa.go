package opt

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// replaceScalars turns allocas into SSA values. One that is accessed at several
// constant offsets, by copies and fills too, is first cut into pieces. It is
// linear in the accesses and the pieces that each covers.
//
//	%s = alloca [8 x i8]
//	memcpy(%s, %p, 8)          =>   %y = load i32, ptr (%p + 4)
//	%y = load i32, ptr (%s + 4)
func replaceScalars(c *body) bool {
	s := &c.scratch.splitter
	s.f, s.changed = c.f, false
	// Promoting a slot that held the address of an alloca may free that one.
	for range deepestPointerNesting {
		s.slots, s.escaped = s.slots[:0], false
		s.splitAll()
		promoted := c.promote(s.slots)
		if s.changed = s.changed || promoted; !promoted || !s.escaped {
			break
		}
	}
	for _, b := range c.f.Blocks {
		for phi := range b.Phis() {
			s.changed = phi.Type == ir.I64 && unpack(phi) || s.changed
		}
	}
	return s.changed
}

const (
	deepestPointerNesting = 4
	// longestScalarGap is the most bytes that only copies touch and that still go in registers.
	longestScalarGap = 32
	// mostPiecesCopied bounds the code that the copies and fills of one alloca can turn into,
	// beyond piecesPerAccess for each access that it has.
	mostPiecesCopied, piecesPerAccess = 1024, 4
)

type splitter struct {
	f        *ir.Function
	queue    []*ir.Value
	done     table[bool]
	slots    []*ir.Value
	changed  bool
	escaped  bool // some alloca's address is stored
	accesses []access
	derived  []access // the alloca and the offsets from it
	markers  []*ir.Value
	cuts     []int64
	pieces   []piece
}

// An access is an instruction that touches the bytes from start to end of the alloca.
type access struct {
	v          *ir.Value
	start, end int64
	reads      bool
}

// A piece is a range that every store covers whole or not at all, but for a patch.
type piece struct {
	start, end int64
	t          *ir.Type // nil if it stays in memory
	scalar     bool     // some load or store touches it
	touched    bool
	slot       *ir.Value
}

func (s *splitter) splitAll() {
	s.done.reset(s.f)
	var untyped []*ir.Value
	for _, b := range s.f.Blocks {
		for v := range b.Values() {
			if v.Op == ir.OpAlloca && v.NumArgs() == 0 {
				s.queue = append(s.queue, v)
			}
		}
	}
	// An alloca that is only copied waits: splitting the other side of a copy shows its fields.
	for len(s.queue) > 0 {
		if alloca := slicex.Pop(&s.queue); !s.done.get(alloca) && !s.split(alloca, false) {
			untyped = append(untyped, alloca)
		}
	}
	for s.queue = append(s.queue, untyped...); len(s.queue) > 0; {
		if alloca := slicex.Pop(&s.queue); !s.done.get(alloca) {
			s.split(alloca, true)
		}
	}
}

// split reports whether it has dealt with the alloca, by replacing it or by giving up.
func (s *splitter) split(alloca *ir.Value, evenUntyped bool) bool {
	if isSlot(alloca) {
		s.slots = append(s.slots, alloca)
	} else if s.collect(alloca, int64(alloca.Imm)) {
		typed := slices.ContainsFunc(s.accesses, func(a access) bool { return accessedType(a.v) != nil })
		if !typed && !evenUntyped {
			return false
		}
		if (typed || alloca.Imm <= longestScalarGap/2) && s.cut() {
			s.rewrite(ir.Before(alloca), alloca.Align)
			for i := 0; alloca.Aux != nil && i < len(s.pieces); i++ {
				s.pieces[i].slot.Aux = alloca.Aux // remarks follow it
			}
			alloca.Remove()
			s.changed = true
		}
	}
	s.done.set(alloca, true)
	return true
}

func isSlot(alloca *ir.Value) bool {
	var t *ir.Type
	for u := range alloca.Uses() {
		v := u.User()
		if isLifetimeMarker(v) {
			continue
		}
		own := accessedType(v)
		if own == nil || t != nil && own != t || u.Index() != 0 || isVolatile(v) {
			return false
		}
		t = own
	}
	return t == nil || t.StoreSize() <= largestSplitAggregate || !t.IsAggregate()
}

// collect lists the accesses, and reports whether those are all the uses and all within bounds.
func (s *splitter) collect(alloca *ir.Value, size int64) bool {
	s.accesses, s.markers, s.derived = s.accesses[:0], s.markers[:0], append(s.derived[:0], access{v: alloca})
	for i := 0; i < len(s.derived); i++ {
		start := s.derived[i].start
		for u := range s.derived[i].v.Uses() {
			v := u.User()
			a := access{v: v, start: start, reads: v.Op == ir.OpLoad || u.Index() == 1}
			switch {
			case v.Op == ir.OpPtrAdd && v.Arg(1).IsWordConst():
				s.derived = append(s.derived, access{v: v, start: start + v.Arg(1).Int()})
				continue
			case isLifetimeMarker(v):
				s.markers = append(s.markers, v)
				continue
			case v.Op == ir.OpStore && a.reads:
				s.escaped = true
				return false
			case isMemIntrinsic(v):
				if isCopy(v) && stripOffsets(s.f, v.Arg(1-u.Index())) == alloca {
					return false
				}
			case accessedType(a.v) == nil || accessedType(a.v).IsAggregate():
				return false
			}
			if a.end = start + accessSize(v); isVolatile(v) || start < 0 || a.end > size {
				return false
			}
			s.accesses = append(s.accesses, a)
		}
	}
	return true
}

// cut chooses the pieces, and reports whether there are few enough.
func (s *splitter) cut() bool {
	slices.SortStableFunc(s.accesses, func(a, b access) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
	})
	s.cuts, s.pieces = s.cuts[:0], s.pieces[:0]
	var storedTo int64
	var word access // the store that reaches there
	for _, a := range s.accesses {
		if a.v.Op == ir.OpStore && a.end > storedTo {
			storedTo, word = a.end, a
		} else if a.v.Op == ir.OpStore && isPatch(a, word) {
			continue
		}
		// A load from within one store takes its bits from that: a union stays one register.
		if a.v.Op != ir.OpLoad || a.end > storedTo {
			s.cuts = append(s.cuts, a.start, a.end)
		}
	}
	slices.Sort(s.cuts)
	s.cuts = slices.Compact(s.cuts)
	for i := 1; i < len(s.cuts); i++ {
		s.pieces = append(s.pieces, piece{start: s.cuts[i-1], end: s.cuts[i]})
	}
	copied := 0
	for _, a := range s.accesses {
		t, covered := accessedType(a.v), s.covered(a)
		if t == nil {
			copied += len(covered)
		}
		if copied > mostPiecesCopied+piecesPerAccess*len(s.accesses) {
			return false
		}
		for i := range covered {
			p := &covered[i]
			p.touched, p.scalar = true, p.scalar || t != nil
			if t != nil && p.start == a.start && t.TotalBits() == 8*(p.end-p.start) && (p.t == nil || p.t.IsInt()) {
				p.t = t
			}
		}
	}
	s.typeRemainingPieces()
	return true
}

// isPatch reports whether a is the store of a constant byte into a word that is also stored as a whole, as
// when the union in an empty std::optional is cleared. That is no reason to keep the word in two registers.
func isPatch(a, word access) bool {
	return a.v.Arg(1).IsWordConst() && accessedType(a.v) == ir.I8 && accessedType(word.v).IsScalar() &&
		accessedType(word.v).Bits == 8*int(word.end-word.start) && word.end-word.start <= 8
}

// patched returns the scalar old with the byte at offset replaced by a constant.
func patched(b *ir.Builder, old *ir.Value, offset int64, c *ir.Value) *ir.Value {
	x := shield(b, asInteger(b, old))
	x = b.Binary(ir.OpAnd, x, b.Func.Const(x.Type, ^(0xff<<(8*offset))))
	return b.Reinterpret(b.Binary(ir.OpOr, x, b.Func.Const(x.Type, c.Imm<<(8*offset))), old.Type)
}

func (s *splitter) typeRemainingPieces() {
	var typed []piece
	for _, p := range s.pieces {
		switch {
		case !p.touched:
		case p.scalar && p.t == nil:
			p.t = ir.Int(8 * int(p.end-p.start))
			typed = append(typed, p)
		case p.scalar || p.end-p.start > longestScalarGap:
			typed = append(typed, p)
		default:
			for at := p.start; at < p.end; {
				size := int64(8)
				for size > p.end-at || at%min(size, 4) != 0 {
					size /= 2
				}
				typed = append(typed, piece{start: at, end: at + size, t: ir.Int(8 * int(size))})
				at += size
			}
		}
	}
	s.pieces = typed
}

// covered returns the pieces that an access overlaps.
func (s *splitter) covered(a access) []piece {
	first := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].end > a.start })
	last := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].start >= a.end })
	return s.pieces[first:max(first, last)]
}

// rewrite makes an alloca for each piece, at the given place, and moves the accesses to those.
func (s *splitter) rewrite(at ir.Builder, align ir.Align) {
	for i := range s.pieces {
		p := &s.pieces[i]
		p.slot = at.Alloca(p.end-p.start, align.At(p.start))
		if s.done.set(p.slot, true); p.t != nil {
			s.slots = append(s.slots, p.slot)
		}
		for _, marker := range s.markers {
			if p.t == nil || marker.Op == ir.OpLifetimeStart {
				b := ir.Before(marker)
				b.Clone(marker, p.slot)
			}
		}
	}
	for _, a := range s.accesses {
		b := ir.Before(a.v)
		switch a.v.Op {
		case ir.OpLoad:
			a.v.ReplaceUses(loadPieces(&b, a, s.covered(a)))
		case ir.OpStore:
			for _, p := range s.covered(a) {
				if p.start < a.start || a.end < p.end {
					b.Store(p.slot, patched(&b, b.Load(p.t, p.slot, 0), a.start-p.start, a.v.Arg(1)), 0)
				} else {
					b.Store(p.slot, bytesOf(&b, a.v.Arg(1), p.start-a.start, p.t), 0)
				}
			}
		case ir.OpMemSet:
			fillPieces(&b, a.v.Arg(1), s.covered(a))
		default:
			s.copyPieces(&b, a)
		}
		a.v.Remove()
	}
	for _, marker := range s.markers {
		marker.Remove()
	}
	for _, d := range slices.Backward(s.derived[1:]) {
		d.v.Remove()
	}
}

func loadPieces(b *ir.Builder, a access, pieces []piece) *ir.Value {
	if p := pieces[0]; len(pieces) == 1 {
		return bytesOf(b, b.Load(p.t, p.slot, 0), a.start-p.start, a.v.Type)
	}
	start := pieces[0].start
	t := ir.Int(8 * int(pieces[len(pieces)-1].end-start))
	whole := b.Func.Zero(t)
	for _, p := range pieces {
		part := b.Cast(ir.OpZExt, shield(b, asInteger(b, b.Load(p.t, p.slot, 0))), t)
		whole = b.Binary(ir.OpOr, b.BinaryInt(ir.OpShl, part, 8*(p.start-start)), whole)
	}
	return bytesOf(b, whole, a.start-start, a.v.Type)
}

func asInteger(b *ir.Builder, x *ir.Value) *ir.Value {
	return b.Reinterpret(x, ir.Int(int(x.Type.TotalBits())))
}

// bytesOf returns what a load of t would give, offset bytes into where x was stored.
// An aggregate can only be loaded as it was stored.
func bytesOf(b *ir.Builder, x *ir.Value, offset int64, t *ir.Type) *ir.Value {
	if x.Type == t || offset == 0 && x.Type.TotalBits() == t.TotalBits() {
		return b.Reinterpret(x, t)
	}
	if x = asInteger(b, x); offset > 0 {
		x = b.BinaryInt(ir.OpLShr, x, 8*offset)
	}
	return b.Reinterpret(b.Resize(ir.OpZExt, x, ir.Int(int(t.TotalBits()))), t)
}

// filledWith returns what a load of t, which is no aggregate, gives after a fill.
func filledWith(b *ir.Builder, fill *ir.Value, t *ir.Type) *ir.Value {
	if fill.IsZero() {
		return b.Func.Zero(t)
	}
	return bytesOf(b, repeatByte(b, fill, ir.Int(8*int(t.StoreSize()))), 0, t)
}

func fillPieces(b *ir.Builder, fill *ir.Value, pieces []piece) {
	for _, p := range pieces {
		if p.t == nil {
			b.MemSet(p.slot, p.slot.Align, fill, p.end-p.start)
		} else {
			b.Store(p.slot, filledWith(b, fill, p.t), 0)
		}
	}
}

func (s *splitter) copyPieces(b *ir.Builder, a access) {
	other, align := a.v.Arg(1), ir.Align(a.v.Imm)
	if a.reads {
		other, align = a.v.Arg(0), a.v.Align
	}
	for _, p := range s.covered(a) {
		dst, src := p.slot, b.Field(other, p.start-a.start)
		dstAlign, srcAlign := p.slot.Align, align.At(p.start-a.start)
		if a.reads {
			dst, src, dstAlign, srcAlign = src, dst, srcAlign, dstAlign
		}
		if p.t == nil {
			b.MemCopy(dst, dstAlign, src, srcAlign, p.end-p.start)
		} else {
			b.Store(dst, b.Load(p.t, src, srcAlign), dstAlign)
		}
	}
	if peer := stripOffsets(s.f, other); peer.Op == ir.OpAlloca && peer.NumArgs() == 0 {
		s.queue = append(s.queue, peer)
	}
}
