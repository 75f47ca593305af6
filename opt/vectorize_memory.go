package opt

import "github.com/irwasm/irwasm/ir"

// mostFields is how many lanes an element may have. More would take too many shuffles to sort out.
const mostFields = 4

// stepsOver returns how many lanes an iteration moves on.
func (s *stream) stepsOver() int64 { return s.length() / s.lane.StoreSize() }

// canStream reports whether vectors can access what a stream does in several iterations, and write nothing else.
func (z *vectorizer) canStream(s *stream) bool {
	k, size := s.stepsOver(), s.lane.StoreSize()
	if s.length()%size != 0 || k > mostFields || s.stride() < -size {
		return false
	}
	if s.lowest = z.sureAccess(s, 0); s.writes {
		for i, f := range s.fields {
			if f.offset != int64(i)*size || !z.runsEachIteration(f.v.Block) {
				return false
			}
		}
		return int64(len(s.fields)) == k && (k == 1 || s.length() != vectorBytes) // which is for pack-lanes
	}
	// What lies between two bytes that the loop is sure to touch can be read.
	return s.lowest != nil && z.sureAccess(s, s.span()-size) != nil
}

// sureAccess returns a load or store that each iteration makes of the lane at an offset in s, or nil.
func (z *vectorizer) sureAccess(s *stream, offset int64) *ir.Value {
	for _, other := range z.streams {
		distance, ok := other.distanceFrom(&s.progression)
		for _, f := range other.fields {
			if ok && other.lane == s.lane && distance+f.offset == offset && z.runsEachIteration(f.v.Block) {
				return f.v
			}
		}
	}
	return nil
}

// address inserts the lowest address of a stream in the iterations at hand, and returns its alignment too.
func (z *vectorizer) address(s *stream) (*ir.Value, ir.Align) {
	z.inside.Pos = s.fields[0].v.Pos
	address := z.recompute(z.inside, s.lowest.Arg(0), func(phi *ir.Value) *ir.Value { return z.counters[phi] })
	return z.inside.PtrAdd(address, z.f.Int(ir.I32, min(s.stride(), 0)*(z.lanes-1)), 0), s.lowest.Align.At(s.stride())
}

func (z *vectorizer) reversed(x *ir.Value) *ir.Value {
	return shuffle(z.inside, x, x, z.lanes, func(i int64) int64 { return z.lanes - 1 - i })
}

func (z *vectorizer) load(s *stream) {
	at, k, size := z.inside, s.stepsOver(), s.lane.StoreSize()
	address, align := z.address(s)
	var all *ir.Value
	if k > 0 {
		all = z.loadLanes(s.lane, address, align, z.lanes*k, k-s.span()/size)
	}
	var words *bundle
	if s.lane.IsInt() && k > 1 && (k*size == 2 || k*size == 4) { // shifts take words apart faster than shuffles
		word := ir.Int(int(8 * k * size))
		words = vectorBundle(at.Cast(ir.OpBitcast, at.Emit(ir.OpFreeze, all.Type, all), z.vectorOf(word)))
	}
	for i, f := range s.fields {
		var b *bundle
		switch {
		case i > 0 && f.offset == s.fields[i-1].offset:
			b = z.bundles[s.fields[i-1].v]
		case k == 0:
			b = z.scalarBundle(false, at.Load(s.lane, address, align))
		case s.stride() < 0:
			b = vectorBundle(z.reversed(all))
		case k == 1:
			b = vectorBundle(all)
		case words != nil:
			b = z.cut(words, f.offset, s.lane)
		default:
			b = vectorBundle(shuffle(at, all, all, z.lanes, func(i int64) int64 { return i*k + f.offset/size }))
		}
		z.bundles[f.v] = b
	}
}

// loadLanes loads a vector, but for some lanes at its end, which may be past the end of the object.
func (z *vectorizer) loadLanes(lane *ir.Type, address *ir.Value, align ir.Align, lanes, unread int64) *ir.Value {
	at, size := z.inside, lane.StoreSize()
	if each := vectorBytes / size; unread > 0 && lanes > each && lanes%each == 0 && each > unread {
		// The last register is loaded from a little lower, and first, so that wazero checks the bounds once.
		start := lanes - unread - each
		last := at.Load(ir.Vector(lane, each), at.Field(address, start*size), align.At(start*size))
		rest := at.Load(ir.Vector(lane, lanes-each), address, align)
		last = padded(at, last, lanes-each)
		return shuffle(at, rest, last, lanes, func(i int64) int64 {
			switch {
			case i >= lanes-unread:
				return -1
			case i >= lanes-each:
				return i + unread
			}
			return i
		})
	}
	return padded(at, at.Load(ir.Vector(lane, lanes-unread), address, align), lanes)
}

// padded inserts x followed by poison.
func padded(b *ir.Builder, x *ir.Value, lanes int64) *ir.Value {
	if x.Type.Len == lanes {
		return x
	}
	return shuffle(b, x, x, lanes, func(i int64) int64 {
		if i >= x.Type.Len {
			return -1
		}
		return i
	})
}

// cut returns the field at an offset in each word.
func (z *vectorizer) cut(words *bundle, offset int64, lane *ir.Type) *bundle {
	if offset > 0 {
		words = combine(ir.OpLShr, words.t, words, z.constant(words.t, 8*offset))
	}
	if !words.fits(lane.Bits, false) {
		words = combine(ir.OpAnd, words.t, words, z.constant(words.t, int64(lane.Mask())))
	}
	b := combine(ir.OpTrunc, lane, words)
	b.flags = ir.FlagNUW
	return b
}

// store reports whether the values have vectors.
func (z *vectorizer) store(s *stream) bool {
	var fields []*ir.Value
	for _, f := range s.fields {
		b := z.bundleOf(f.v.Arg(1))
		if b == nil {
			return false
		}
		fields = append(fields, z.whole(b))
	}
	at, all := z.inside, fields[0]
	zip := func(x, y *ir.Value) *ir.Value {
		return shuffle(at, x, y, 2*x.Type.Len, func(i int64) int64 { return i%2*x.Type.Len + i/2 })
	}
	switch len(fields) {
	case 2:
		all = zip(all, fields[1])
	case 3:
		pair := shuffle(at, all, fields[1], 2*z.lanes, func(i int64) int64 { return i })
		third := padded(at, fields[2], 2*z.lanes)
		all = shuffle(at, pair, third, 3*z.lanes, func(i int64) int64 { return i%3*z.lanes + i/3 })
	case 4:
		all = zip(zip(all, fields[2]), zip(fields[1], fields[3]))
	}
	if s.stride() < 0 {
		all = z.reversed(all)
	}
	address, align := z.address(s)
	at.Store(address, all, align)
	return true
}
