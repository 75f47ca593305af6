package opt

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/ir"
)

// libraryOps lists the library functions that are one operation.
var libraryOps = map[string]ir.Op{
	"memcpy": ir.OpMemCopy, "memmove": ir.OpMemMove, "memset": ir.OpMemSet,
	"abs": ir.OpAbs, "labs": ir.OpAbs, "llabs": ir.OpAbs, "fabs": ir.OpFAbs, "fabsf": ir.OpFAbs,
	"floor": ir.OpFloor, "floorf": ir.OpFloor, "ceil": ir.OpCeil, "ceilf": ir.OpCeil,
	"trunc": ir.OpFTrunc, "truncf": ir.OpFTrunc,
}

func (s *simplifier) simplifyLibraryCall(call ir.Call) *ir.Value {
	v, name := call.Value, call.Callee.Name
	if !s.library[call.Callee] || v.Op != ir.OpCall || call.Has(ir.NoBuiltin) {
		return nil
	}
	switch op := libraryOps[name]; {
	case op == ir.OpMemSet:
		s.b.Emit(op, ir.Void, call.Arg(0), s.b.Cast(ir.OpTrunc, call.Arg(1), ir.I8), call.Arg(2))
		return call.Arg(0)
	case op == ir.OpMemCopy || op == ir.OpMemMove:
		s.b.Emit(op, ir.Void, call.Arg(0), call.Arg(1), call.Arg(2))
		return call.Arg(0)
	case op != ir.OpInvalid:
		return s.b.Emit(op, v.Type, call.Arg(0))
	}
	switch name {
	case "free":
		if call.Arg(0).IsZero() {
			return s.gone()
		}
	case "isdigit":
		return s.b.Cast(ir.OpZExt, testArc(&s.b, call.Arg(0), arc{'0', '9'}), ir.I32)
	case "memcmp", "bcmp":
		return s.simplifyMemcmp(call)
	case "strlen":
		return s.simplifyStrlen(call)
	case "strcmp", "strncmp":
		return s.simplifyStrcmp(call)
	case "strchr", "memchr":
		return s.simplifySearch(call)
	case "atoi":
		if text, ok := cString(call.Arg(0)); ok {
			if n, err := strconv.ParseInt(string(text), 10, 32); err == nil {
				return s.f.Int(ir.I32, n)
			}
		}
	case "strncpy":
		return s.simplifyStrncpy(call)
	case "strcpy":
		if text, ok := cString(call.Arg(1)); ok {
			s.b.MemCopy(call.Arg(0), 0, call.Arg(1), 0, int64(len(text))+1)
			return call.Arg(0)
		}
	}
	return nil
}

// isOnlyTested reports whether all that matters of v is whether it is zero.
func isOnlyTested(v *ir.Value) bool {
	for u := range v.Uses() {
		if test := u.User(); test.Op != ir.OpICmp || !test.Pred.IsEquality() || !test.Arg(1).IsZero() {
			return false
		}
	}
	return true
}

func (s *simplifier) firstByte(p *ir.Value) *ir.Value {
	return s.b.Cast(ir.OpZExt, s.b.Load(ir.I8, p, 0), ir.I32)
}

func (s *simplifier) simplifyStrlen(call ir.Call) *ir.Value {
	if text, ok := cString(call.Arg(0)); ok {
		return s.f.Int(ir.I32, int64(len(text)))
	}
	if isOnlyTested(call.Value) {
		return s.firstByte(call.Arg(0))
	}
	return nil
}

func (s *simplifier) simplifyStrcmp(call ir.Call) *ir.Value {
	limit := ^uint64(0)
	if call.NumArgs() > 2 {
		if !call.Arg(2).IsWordConst() {
			return nil
		}
		limit = call.Arg(2).Imm
	}
	x, xKnown := cString(call.Arg(0))
	y, yKnown := cString(call.Arg(1))
	switch {
	case limit == 0, xKnown && yKnown:
		return s.f.Int(ir.I32, int64(bytes.Compare(x[:min(uint64(len(x)), limit)], y[:min(uint64(len(y)), limit)])))
	case limit == 1, xKnown && len(x) == 0, yKnown && len(y) == 0:
		return s.b.Binary(ir.OpSub, s.firstByte(call.Arg(0)), s.firstByte(call.Arg(1)))
	case yKnown && (limit == 2 || len(y) == 1) && !s.forSize():
		// Two bytes decide. The second is read only if the first is equal, and so is not the end.
		p, y := call.Arg(0), append(bytes.Clone(y), 0)
		first := s.b.BinaryInt(ir.OpAdd, s.firstByte(p), -int64(y[0]))
		equal := s.compare(ir.EQ, first, 0)
		second := s.firstByte(s.b.PtrAdd(p, s.b.Cast(ir.OpZExt, equal, ir.I32), 0))
		return s.b.Select(equal, s.b.BinaryInt(ir.OpAdd, second, -int64(y[1])), first)
	}
	return nil
}

// longestSearched bounds the constant that a search for a character is looked up in.
const longestSearched = 64

// simplifySearch looks for a character in a constant, or asks a mask whether it is there.
func (s *simplifier) simplifySearch(call ir.Call) *ir.Value {
	p, c := call.Arg(0), call.Arg(1)
	var text []byte
	if call.NumArgs() == 2 {
		if known, ok := cString(p); ok && len(known) < longestSearched {
			text = append(bytes.Clone(known), 0)
		}
	} else if size := call.Arg(2); p.Op == ir.OpGlobal && size.IsWordConst() && size.Imm <= longestSearched {
		text = constantBytes(p.Global(), int64(p.Imm), int64(size.Imm))
	}
	switch {
	case len(text) == 0:
		return nil
	case c.IsWordConst():
		if i := bytes.IndexByte(text, byte(c.Imm)); i >= 0 {
			return s.b.Field(p, int64(i))
		}
		return s.f.Zero(ir.Ptr)
	case len(text) <= 2:
		found := s.f.Zero(ir.Ptr)
		for i, member := range slices.Backward(text) {
			matches := s.compare(ir.EQ, s.binary(ir.OpAnd, c, 0xff), uint64(member))
			found = s.b.Select(matches, s.b.Field(p, int64(i)), found)
		}
		return found
	case !isOnlyTested(call.Value) || s.forSize():
		return nil
	}
	var masks [256 / 64]uint64
	for _, member := range text {
		masks[member/64] |= 1 << (member % 64)
	}
	found, index := s.f.Bool(false), s.binary(ir.OpAnd, c, 0xff)
	for i, mask := range masks {
		if mask != 0 {
			found = s.b.Binary(ir.OpOr, found, testMask(&s.b, s.b.BinaryInt(ir.OpAdd, index, -64*int64(i)), mask))
		}
	}
	return s.b.Select(found, p, s.f.Zero(ir.Ptr))
}

// longestCompared is the number of bytes that two pairs of loads cover.
const longestCompared = 16

// simplifyMemcmp compares a word at once where only equality matters. Two words may overlap.
func (s *simplifier) simplifyMemcmp(call ir.Call) *ir.Value {
	p, q, size := call.Arg(0), call.Arg(1), call.Arg(2)
	switch {
	case size.IsZero():
		return size
	case size.IsInt(1):
		return s.b.Binary(ir.OpSub, s.firstByte(p), s.firstByte(q))
	case !size.IsWordConst() || size.Imm > longestCompared || !isOnlyTested(call.Value):
		return nil
	}
	width := min(int64(1)<<(bits.Len64(size.Imm)-1), 8)
	if width != size.Int() && s.forSize() {
		return nil
	}
	differs := func(offset int64) *ir.Value {
		t := ir.Int(8 * int(width))
		return s.b.ICmp(ir.NE, s.b.Load(t, s.b.Field(p, offset), 0), s.b.Load(t, s.b.Field(q, offset), 0))
	}
	result := differs(0)
	if width != size.Int() {
		result = s.b.Select(result, s.f.Bool(true), differs(size.Int()-width))
	}
	return s.b.Cast(ir.OpZExt, result, ir.I32)
}

// simplifyStrncpy writes a constant string and its padding.
func (s *simplifier) simplifyStrncpy(call ir.Call) *ir.Value {
	to, limit := call.Arg(0), call.Arg(2)
	text, ok := cString(call.Arg(1))
	if !ok || !limit.IsWordConst() || limit.Int() < 0 {
		return nil
	}
	size := limit.Int()
	copied := min(size, int64(len(text)))
	if size == 4 || size == 8 {
		padded := binary.LittleEndian.Uint64(append(bytes.Clone(text[:copied]), make([]byte, 8)...))
		s.b.Store(to, s.f.Const(ir.Int(8*int(size)), padded), 0)
	} else {
		s.b.MemCopy(to, 0, call.Arg(1), 0, copied)
		s.b.MemSet(s.b.Field(to, copied), 0, s.f.Zero(ir.I8), size-copied)
	}
	return to
}
