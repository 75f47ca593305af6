package legalize

import "github.com/irwasm/irwasm/ir"

// A bitStream reads the bits of a value from the lowest up. Each part of the
// result is made only from the parts of the source that it overlaps, so poison
// in one lane does not spread to the others.
type bitStream struct {
	*lowering
	pieces []piece
	used   int // bits of pieces[0]
}

// A piece is the low bits of a native scalar, whose other bits are zero.
type piece struct {
	value *ir.Value
	bits  int
}

func (l *lowering) bitcast(v *ir.Value) *ir.Value {
	s := bitStream{lowering: l}
	s.append(v.Arg(0))
	return s.read(v.Type)
}

func (s *bitStream) append(x *ir.Value) {
	switch c := s.classOf(x.Type); {
	case c == wide:
		for i, limb := range s.parts(x) {
			s.pieces = append(s.pieces, piece{limb, limbWidth(x.Type, i)})
		}
	case c == soft || x.Type.IsVector():
		for _, part := range s.parts(x) {
			s.append(part)
		}
	case x.Type.IsFloat():
		s.pieces = append(s.pieces, piece{s.bitsOf(x), x.Type.Bits})
	default:
		s.pieces = append(s.pieces, piece{x, x.Type.Bits})
	}
}

func (s *bitStream) read(t *ir.Type) *ir.Value {
	switch c := s.classOf(t); {
	case c == wide:
		return s.build(t, func(i int, limb *ir.Type) *ir.Value { return s.zext(s.readWord(limbWidth(t, i)), limb) })
	case c == soft || t.IsVector():
		return s.build(t, func(_ int, part *ir.Type) *ir.Value { return s.read(part) })
	case t == ir.Ptr: // only ever cast from a pointer
		p := s.pieces[0].value
		s.pieces = s.pieces[1:]
		return p
	}
	return s.cast(ir.OpBitcast, s.readWord(t.Bits), t)
}

func (s *bitStream) readWord(bits int) *ir.Value {
	t := ir.Int(bits)
	word := s.f.Zero(t)
	for filled := 0; filled < bits; {
		p := s.pieces[0]
		if p.bits-s.used < bits { // the word may be a copy of lanes, of which one that is poison spoils no other
			p.value = s.freeze(p.value)
		}
		word = s.or(word, s.shl(s.zext(s.lshr(p.value, s.used), t), filled))
		n := min(bits-filled, p.bits-s.used)
		if filled, s.used = filled+n, s.used+n; s.used == p.bits {
			s.pieces, s.used = s.pieces[1:], 0
		}
	}
	return word
}
