package wasm32

// This file takes values apart into the parts that classify.go names, and puts
// them together again, with ordinary instructions.

import "github.com/irwasm/irwasm/ir"

const (
	extensions = ir.SignExt | ir.ZeroExt
	// bfloatShift moves a bfloat to where it is the float of the same value.
	bfloatShift = 16
	// maxNarrowDepth bounds the walks through narrow arithmetic. C computes in
	// int, so deeper expressions of a narrow type are rare.
	maxNarrowDepth = 3
)

func extendOp(ext ir.Attr) ir.Op {
	if ext&ir.SignExt != 0 {
		return ir.OpSExt
	}
	return ir.OpZExt
}

// split appends the parts of v. An integer is extended as ext says.
func (c *classifier) split(b *ir.Builder, parts []*ir.Value, v *ir.Value, ext ir.Attr) []*ir.Value {
	switch t := v.Type; {
	case isWasmScalar(t):
		return append(parts, v)
	case t.IsScalar():
		return c.splitScalar(b, parts, v, ext)
	case t.IsVector():
		return c.splitVector(b, parts, v)
	case c.countParts(t) == 0:
		return parts
	}
	for _, field := range fieldsOf(b, v) {
		parts = c.split(b, parts, field, 0)
	}
	return parts
}

// fieldsOf returns the fields of an aggregate, looking through the insertions that built it.
func fieldsOf(b *ir.Builder, v *ir.Value) []*ir.Value {
	fields := make([]*ir.Value, v.Type.NumParts())
	for steps := len(fields); steps > 0 && v.Op == ir.OpInsertValue; steps, v = steps-1, v.Arg(0) {
		if fields[v.Imm] == nil {
			fields[v.Imm] = v.Arg(1)
		}
	}
	for i, field := range fields {
		switch {
		case field != nil:
		case v.IsConstant():
			fields[i] = b.Func.ConstPart(v, int64(i))
		default:
			fields[i] = b.Extract(v, int64(i))
		}
	}
	return fields
}

func (c *classifier) splitScalar(b *ir.Builder, parts []*ir.Value, v *ir.Value, ext ir.Attr) []*ir.Value {
	t := v.Type
	part, n := scalarParts(t)
	v = b.Cast(ir.OpBitcast, v, ir.Int(t.Bits))
	if t == ir.BF16 {
		return append(parts, b.Cast(ir.OpBitcast,
			b.BinaryInt(ir.OpShl, b.Cast(ir.OpZExt, v, ir.I32), bfloatShift), part))
	}
	if ext&extensions != 0 {
		v = b.Resize(extendOp(ext), v, ir.Int(c.extendedBits(t)))
	}
	if n == 1 {
		return append(parts, widen(b, v, part))
	}
	return splitWords(b, parts, b.Cast(ir.OpZExt, v, ir.Int(64*int(n))))
}

// widen converts an integer to t with anything in the upper bits. Where
// that takes no more instructions, it computes the wider value instead.
func widen(b *ir.Builder, v *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case v.Type.Bits >= t.Bits:
		return b.Cast(ir.OpTrunc, v, t)
	case v.Op == ir.OpTrunc && widensFreely(v, t, maxNarrowDepth):
		return widen(b, v.Arg(0), t)
	case keepsLowBits(v.Op) && widensFreely(v, t, maxNarrowDepth):
		return b.Binary(v.Op, widen(b, v.Arg(0), t), widen(b, v.Arg(1), t))
	}
	return b.Resize(ir.OpZExt, v, t)
}

func widensFreely(v *ir.Value, t *ir.Type, depth int) bool {
	switch {
	case v.Type.Bits >= t.Bits || v.IsConstant() || v.Op == ir.OpLoad:
		return true
	case depth == 0:
		return false
	case v.Op == ir.OpTrunc:
		return widensFreely(v.Arg(0), t, depth-1)
	}
	return keepsLowBits(v.Op) && v.HasOneUse() && widensFreely(v.Arg(0), t, depth-1) &&
		widensFreely(v.Arg(1), t, depth-1)
}

// keepsLowBits reports whether no bit of the result of op depends on a higher bit of its operands.
func keepsLowBits(op ir.Op) bool {
	return op == ir.OpAdd || op == ir.OpSub || op == ir.OpMul || op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor
}

// splitWords appends the i64 words of v, the lowest first. It halves v, because
// a shift of the whole for each word would be quadratic once legalized.
func splitWords(b *ir.Builder, words []*ir.Value, v *ir.Value) []*ir.Value {
	if v.Type == ir.I64 {
		return append(words, v)
	}
	low := v.Type.Bits / 128 * 64
	words = splitWords(b, words, b.Cast(ir.OpTrunc, v, ir.Int(low)))
	return splitWords(b, words, b.Cast(ir.OpTrunc, b.BinaryInt(ir.OpLShr, v, int64(low)), ir.Int(v.Type.Bits-low)))
}

func joinWords(b *ir.Builder, words []*ir.Value) *ir.Value {
	if len(words) == 1 {
		return words[0]
	}
	t, half := ir.Int(64*len(words)), len(words)/2
	low := b.Cast(ir.OpZExt, joinWords(b, words[:half]), t)
	high := b.Cast(ir.OpZExt, joinWords(b, words[half:]), t)
	return b.Binary(ir.OpOr, low, b.BinaryInt(ir.OpShl, high, int64(64*half)))
}

func (c *classifier) splitVector(b *ir.Builder, parts []*ir.Value, v *ir.Value) []*ir.Value {
	part, n := c.vectorParts(v.Type)
	switch {
	case n == 0:
		for i := range v.Type.Len {
			parts = c.split(b, parts, b.Emit(ir.OpExtractElement, v.Type.Elem, v, b.Func.Int(ir.I32, i)), 0)
		}
	case part.Len == v.Type.Len:
		parts = append(parts, b.Cast(ir.OpZExt, v, part))
	default:
		for i := range n {
			parts = append(parts, takeLanes(b, v, b.Func.Poison(v.Type), i*part.Len, part.Len))
		}
	}
	return parts
}

// takeLanes returns n lanes of x followed by y, starting at first. Any beyond them are poison.
func takeLanes(b *ir.Builder, x, y *ir.Value, first, n int64) *ir.Value {
	mask := make([]int32, n)
	for i := range mask {
		if mask[i] = int32(first) + int32(i); int64(mask[i]) >= 2*x.Type.Len {
			mask[i] = -1
		}
	}
	v := b.Emit(ir.OpShuffle, ir.Vector(x.Type.Elem, n), x, y)
	v.Aux = mask
	return v
}

// join rebuilds a t from exactly its parts.
func (c *classifier) join(b *ir.Builder, t *ir.Type, parts []*ir.Value) *ir.Value {
	switch {
	case len(parts) == 0:
		return b.Func.Poison(t)
	case t.IsScalar(), t.IsRef():
		return joinScalar(b, t, parts)
	case t.IsVector():
		if _, n := c.vectorParts(t); n > 0 {
			return joinVectors(b, t, parts)
		}
	}
	v := b.Func.Poison(t)
	for i := range t.NumParts() {
		n := c.countParts(t.Part(i))
		if n == 0 {
			continue
		}
		if field := c.join(b, t.Part(i), parts[:n]); t.IsVector() {
			v = b.Emit(ir.OpInsertElement, t, v, field, b.Func.Int(ir.I32, i))
		} else {
			v = b.Insert(v, field, i)
		}
		parts = parts[n:]
	}
	return v
}

func joinScalar(b *ir.Builder, t *ir.Type, parts []*ir.Value) *ir.Value {
	v := joinWords(b, parts)
	if v.Type == t {
		return v
	}
	if t == ir.BF16 {
		v = b.BinaryInt(ir.OpLShr, b.Cast(ir.OpBitcast, v, ir.I32), bfloatShift)
	}
	return b.Cast(ir.OpBitcast, b.Cast(ir.OpTrunc, v, ir.Int(t.Bits)), t)
}

// joinVectors rebuilds a vector from v128 parts, whose number is a power of two.
func joinVectors(b *ir.Builder, t *ir.Type, parts []*ir.Value) *ir.Value {
	if half := len(parts) / 2; half > 0 {
		halfType := ir.Vector(t.Elem, t.Len/2)
		return takeLanes(b, joinVectors(b, halfType, parts[:half]), joinVectors(b, halfType, parts[half:]), 0, t.Len)
	}
	v := parts[0]
	if v.Type.Len == t.Len {
		return b.Cast(ir.OpTrunc, v, t)
	}
	return takeLanes(b, v, b.Func.Poison(v.Type), 0, t.Len)
}

// extendedRange returns the values that part can have when it holds a narrow
// integer of type t with the given attributes.
func (c convention) extendedRange(t, part *ir.Type, attrs ir.ParamAttrs) ir.Range {
	if !attrs.Has(extensions) || c.extendedBits(t) != part.Bits {
		return ir.Range{}
	}
	// Adding bias makes signed order unsigned order, in which both kinds are alike.
	var bias uint64
	if attrs.Has(ir.SignExt) {
		bias = 1 << (t.Bits - 1)
	}
	least, most := (attrs.Range.Lo+bias)&t.Mask(), (attrs.Range.Hi-1+bias)&t.Mask()
	if least > most || attrs.Range.Lo == attrs.Range.Hi {
		least, most = 0, t.Mask()
	}
	return ir.Range{Lo: (least - bias) & part.Mask(), Hi: (most + 1 - bias) & part.Mask()}
}
