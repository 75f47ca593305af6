package normal

import (
	"math"
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// A FlagName is LLVM's name for a set of flags.
type FlagName struct {
	Name  string
	Flags ir.Flags
}

// FlagNames are the flags of arithmetic, casts and comparisons, in the order of printing.
var FlagNames = []FlagName{
	{"nuw", ir.FlagNUW}, {"nsw", ir.FlagNSW}, {"exact", ir.FlagExact}, {"disjoint", ir.FlagDisjoint},
	{"nneg", ir.FlagNonNeg}, {"samesign", ir.FlagSameSign}, {"fast", ir.FastMathFlags}, {"reassoc", ir.FlagReassoc},
	{"nnan", ir.FlagNoNaN}, {"ninf", ir.FlagNoInf}, {"nsz", ir.FlagNoSignedZero}, {"arcp", ir.FlagReciprocal},
	{"contract", ir.FlagContract}, {"afn", ir.FlagApprox},
}

// AllowedFlags returns those of [FlagNames] that LLVM allows on op with a result of type t.
func AllowedFlags(op ir.Op, t *ir.Type) ir.Flags {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpTrunc:
		return ir.FlagNSW | ir.FlagNUW
	case ir.OpUDiv, ir.OpSDiv, ir.OpLShr, ir.OpAShr:
		return ir.FlagExact
	case ir.OpOr:
		return ir.FlagDisjoint
	case ir.OpZExt, ir.OpUIToFP:
		return ir.FlagNonNeg
	case ir.OpICmp:
		return ir.FlagSameSign
	case ir.OpFCmp, ir.OpFNeg, ir.OpFPTrunc, ir.OpFPExt:
		return ir.FastMathFlags
	}
	if t.Lane().IsFloat() && (op.IsFloatBinary() || op == ir.OpPhi || op == ir.OpSelect ||
		op == ir.OpCall || op.IsIntrinsic()) {
		return ir.FastMathFlags
	}
	return 0
}

// Convert inserts a cast. For addrspacecast op is OpBitcast, and for ptrtoaddr OpPtrToInt.
// The result may be x or a constant, and so may not take flags, only for those casts that have none.
func (b *Builder) Convert(op ir.Op, x *ir.Value, t *ir.Type) *ir.Value {
	if x.Type.IsRef() || t.IsRef() {
		return b.convertReference(op, x, t)
	}
	from, to := x.Type, t
	if op == ir.OpPtrToInt && t.Lane().IsInt() {
		to = b.withLane(t, ir.I32)
	} else if op == ir.OpIntToPtr && from.Lane().IsInt() {
		from = b.withLane(from, ir.I32)
	}
	if !ir.CanCast(op, from, to) {
		b.Fail("%s cannot convert %s to %s", op, x.Type, t)
	}
	if op != ir.OpPtrToInt && op != ir.OpIntToPtr {
		return b.Cast(op, x, t)
	}
	if b.host != nil {
		return b.convertWide(op, x, t)
	}
	if x = b.Resize(ir.OpZExt, x, from); x.IsWordConst() {
		return b.Resize(ir.OpZExt, b.Func.Const(to, x.Imm), t)
	}
	return b.Resize(ir.OpZExt, b.Emit(op, to, x), t)
}

// GEP inserts a getelementptr as a chain of byte offsets. Only adjacent constants are
// summed: each partial sum of the original is in bounds, but those of another order need not be.
// For messages, name is how the input spells t.
func (b *Builder) GEP(t *ir.Type, name string, p *ir.Value, indexes []*ir.Value, flags ir.Flags) *ir.Value {
	if p.Type.Lane() != ir.Ptr {
		b.Fail("getelementptr needs a pointer, not %s", p.Type)
	}
	shape := p.Type
	for _, index := range indexes {
		if !index.Type.Lane().IsInt() || index.Type.IsVector() && shape.IsVector() && index.Type.Len != shape.Len {
			b.Fail("getelementptr cannot take an index of type %s", index.Type)
		}
		if index.Type.IsVector() {
			shape = index.Type
		}
	}
	p = b.Broadcast(p, shape)
	var constant int64
	for i, index := range indexes {
		switch {
		case i == 0:
		case t.Kind == ir.KindStruct:
			field := b.fieldNumber(t, name, index)
			constant, t = constant+t.Offset(field), t.Fields[field]
			continue
		case t.Elem == nil:
			b.Fail("getelementptr into %s has too many indexes", name)
		default:
			t = t.Elem
		}
		if index.IsZero() && t.Sized() {
			continue
		}
		stride := b.sizeOf(t, "getelementptr")
		if index.IsWordConst() {
			constant += int64(int32(index.Int())) * int64(uint32(stride))
		} else if stride != 0 {
			p, constant = b.addConstant(p, constant, flags), 0
			p = b.addOffset(p, b.scale(b.Broadcast(index, shape), stride, flags), flags)
		}
	}
	return b.addConstant(p, constant, flags)
}

func (b *Builder) fieldNumber(t *ir.Type, name string, index *ir.Value) int64 {
	if index.Type.IsVector() && index.IsConstant() {
		index = b.Func.ConstPart(index, 0)
	}
	if !index.IsWordConst() {
		b.Fail("the index of a field in %s must be a constant", name)
	}
	if index.Imm >= uint64(len(t.Fields)) {
		b.Fail("getelementptr into %s selects field %d of a struct that has %d", name, index.Int(), len(t.Fields))
	}
	return int64(index.Imm)
}

// Broadcast fills a vector with x if shape is a vector and x is not.
func (b *Builder) Broadcast(x *ir.Value, shape *ir.Type) *ir.Value {
	if !shape.IsVector() || x.Type.IsVector() {
		return x
	}
	t := b.withLane(shape, x.Type)
	if x.IsConstant() {
		return b.Func.Splat(t, x)
	}
	first := b.Emit(ir.OpInsertElement, t, b.Func.Poison(t), x, b.Func.Zero(ir.I32))
	all := b.Emit(ir.OpShuffle, t, first, b.Func.Poison(t))
	all.Aux = make([]int32, t.Len)
	return all
}

func (b *Builder) scale(index *ir.Value, stride int64, flags ir.Flags) *ir.Value {
	return b.multiply(b.Resize(ir.OpSExt, index, b.withLane(index.Type, ir.I32)), stride, flags&(ir.FlagNSW|ir.FlagNUW))
}

func (b *Builder) multiply(x *ir.Value, factor int64, flags ir.Flags) *ir.Value {
	switch {
	case factor == 1:
		return x
	case factor > maxAlloca || factor == 0:
		return b.BinaryInt(ir.OpMul, x, factor)
	case factor&(factor-1) == 0:
		x = b.BinaryInt(ir.OpShl, x, int64(bits.TrailingZeros64(uint64(factor))))
	default:
		x = b.BinaryInt(ir.OpMul, x, factor)
	}
	x.Flags = flags
	return x
}

func (b *Builder) addConstant(p *ir.Value, offset int64, flags ir.Flags) *ir.Value {
	switch {
	case int32(offset) == 0:
		return p
	case offset != int64(int32(offset)):
		flags = 0
	case offset > 0 && flags&ir.FlagNSW != 0:
		flags |= ir.FlagNUW
	}
	return b.addOffset(p, b.Func.Int(b.withLane(p.Type, ir.I32), offset), flags)
}

// addOffset adds to vectors of pointers as integers, so that OpPtrAdd is always scalar.
func (b *Builder) addOffset(p, offset *ir.Value, flags ir.Flags) *ir.Value {
	if p.Type.IsVector() {
		return b.Reinterpret(b.Binary(ir.OpAdd, b.Reinterpret(p, offset.Type), offset), p.Type)
	}
	return b.PtrAdd(p, offset, flags)
}

// Allocate inserts an alloca of count elements, or of one if count is nil. As
// everywhere in this package, align is in bytes and zero if none was stated.
func (b *Builder) Allocate(t *ir.Type, count *ir.Value, align int64) *ir.Value {
	size := b.sizeOf(t, "alloca")
	if count != nil && !count.Type.IsInt() {
		b.Fail("the count of an alloca must be an integer, not %s", count.Type)
	}
	if size > maxAlloca {
		b.Fail("an alloca of type %s is too large: the limit is 2 GiB", t)
	}
	if count == nil {
		return b.Alloca(size, b.Alignment(align, t))
	}
	// A count that is too large may stand in code that never runs, after a variable-length array was folded.
	if count.IsWordConst() && count.Imm <= maxAlloca && size*int64(count.Imm) <= maxAlloca {
		return b.Alloca(size*int64(count.Imm), b.Alignment(align, t))
	}
	v := b.Emit(ir.OpAlloca, ir.Ptr, b.saturatedSize(count, size))
	v.Align = b.Alignment(align, t)
	return v
}

// saturatedSize returns count times size. If that does not fit in an i32, it is more than any stack holds.
func (b *Builder) saturatedSize(count *ir.Value, size int64) *ir.Value {
	bytes := b.multiply(b.Resize(ir.OpZExt, count, ir.I32), size, 0)
	most := uint64(math.MaxUint32 / max(size, 1))
	if size == 0 || count.Type.IsWord() && count.Type.Mask() <= most {
		return bytes
	}
	return b.Select(b.ICmp(ir.ULE, count, b.Func.Int(count.Type, int64(most))), bytes, b.Func.Int(ir.I32, -1))
}

func (b *Builder) checkPart(t *ir.Type, index int64) {
	if !t.IsAggregate() || index < 0 || index >= t.NumParts() {
		b.Fail("%s has no part %d", t, index)
	}
}

// ExtractValue inserts an extractvalue with any number of indexes.
func (b *Builder) ExtractValue(x *ir.Value, path []int64) *ir.Value {
	for _, index := range path {
		b.checkPart(x.Type, index)
		x = b.Extract(x, index)
	}
	return x
}

// InsertValue inserts an insertvalue with at least one index.
func (b *Builder) InsertValue(x, part *ir.Value, path []int64) *ir.Value {
	b.checkPart(x.Type, path[0])
	if len(path) > 1 {
		part = b.InsertValue(b.Extract(x, path[0]), part, path[1:])
	}
	return b.Insert(x, part, path[0])
}

// Shuffle inserts a shufflevector.
func (b *Builder) Shuffle(x, y, mask *ir.Value) *ir.Value {
	if !x.Type.IsVector() || !mask.IsConstant() || !mask.Type.IsVector() || mask.Type.Elem != ir.I32 {
		b.Fail("shufflevector needs two vectors and a constant vector of i32")
	}
	lanes := make([]int32, mask.Type.Len)
	for i := range lanes {
		if lane := b.Func.ConstPart(mask, int64(i)); lane.IsUndefined() {
			lanes[i] = -1
		} else {
			lanes[i] = int32(lane.Imm)
		}
	}
	v := b.Emit(ir.OpShuffle, b.VectorType(x.Type.Elem, mask.Type.Len), x, y)
	v.Aux = lanes
	return v
}

// AddClause adds a catch or filter clause to a landingpad.
func (b *Builder) AddClause(pad, clause *ir.Value) {
	if !clause.IsConstant() {
		b.Fail("a clause of a landingpad must be a constant")
	}
	pad.AddArg(clause)
}

// Compound returns the aggregate or vector t made of parts, which have the right
// types. Parts that were constant expressions may be instructions.
func (b *Builder) Compound(t *ir.Type, parts []*ir.Value) *ir.Value {
	var computed []*ir.Value
	for i, part := range parts {
		if !part.IsConstant() {
			if computed == nil {
				computed = make([]*ir.Value, len(parts))
			}
			computed[i], parts[i] = part, b.Func.Zero(part.Type)
		}
	}
	v := b.Func.ConstParts(t, parts)
	for i, part := range computed {
		if part != nil && t.IsVector() {
			v = b.Emit(ir.OpInsertElement, t, v, part, b.Func.Int(ir.I32, int64(i)))
		} else if part != nil {
			v = b.Insert(v, part, int64(i))
		}
	}
	return v
}
