package ir

// A Builder inserts instructions at one place. It checks nothing: see [Verify].
type Builder struct {
	Func *Function
	Pos  Pos // given to each new instruction

	block  *Block
	before *Value // nil for the end of the block
}

// AtEnd returns a builder that appends to b.
func AtEnd(b *Block) Builder { return Builder{Func: b.Func, block: b} }

// AtStart returns a builder that inserts after the phis of b, and after its landing pad.
func AtStart(b *Block) Builder {
	v := b.FirstNonPhi()
	if v != nil && v.Op == OpLandingPad {
		v = v.next
	}
	if v == nil {
		return AtEnd(b)
	}
	return Before(v)
}

// Before returns a builder that inserts in front of the instruction v, with its position.
func Before(v *Value) Builder {
	return Builder{Func: v.Block.Func, Pos: v.Pos, block: v.Block, before: v}
}

// After returns a builder that inserts at the first place where the result of
// the instruction v can be used. For an invoke it splits the normal edge.
func After(v *Value) Builder {
	b := Builder{Func: v.Block.Func, block: v.Block, before: v.next}
	switch v.Op {
	case OpPhi:
		b = AtStart(v.Block)
	case OpInvoke:
		b = AtStart(v.Block.SplitEdge(0))
	}
	b.Pos = v.Pos
	return b
}

// Block returns the block that b inserts into.
func (b *Builder) Block() *Block { return b.block }

// Emit inserts any instruction. The caller sets its flags, Imm and Aux.
func (b *Builder) Emit(op Op, t *Type, args ...*Value) *Value {
	v := b.Func.newValue(op, t)
	v.Pos = b.Pos
	b.Func.setArgs(v, args)
	b.block.insert(v, b.before)
	return v
}

// Clone inserts a copy of v, an instruction of any function, with the given operands.
// It copies no edges.
func (b *Builder) Clone(v *Value, args ...*Value) *Value {
	c := b.Emit(v.Op, v.Type, args...)
	c.Pred, c.Align, c.Flags, c.Pos, c.Imm, c.Aux = v.Pred, v.Align, v.Flags, v.Pos, v.Imm, v.Aux
	return c
}

// Binary inserts an operation whose result has the type of its operands.
func (b *Builder) Binary(op Op, x, y *Value) *Value { return b.Emit(op, x.Type, x, y) }

// BinaryInt is Binary with a constant on the right.
func (b *Builder) BinaryInt(op Op, x *Value, y int64) *Value {
	return b.Binary(op, x, b.Func.Int(x.Type, y))
}

// Not inserts the bitwise complement.
func (b *Builder) Not(x *Value) *Value { return b.BinaryInt(OpXor, x, -1) }

// ICmp inserts a comparison of integers or pointers.
func (b *Builder) ICmp(p Pred, x, y *Value) *Value { return b.compare(OpICmp, p, x, y) }

// FCmp inserts a comparison of floats.
func (b *Builder) FCmp(p Pred, x, y *Value) *Value { return b.compare(OpFCmp, p, x, y) }

func (b *Builder) compare(op Op, p Pred, x, y *Value) *Value {
	v := b.Emit(op, x.Type.WithLane(I1), x, y)
	v.Pred = p
	return v
}

// Select inserts a choice between two values.
func (b *Builder) Select(cond, x, y *Value) *Value { return b.Emit(OpSelect, x.Type, cond, x, y) }

// Cast inserts a conversion, unless x has the type already.
func (b *Builder) Cast(op Op, x *Value, t *Type) *Value {
	if x.Type == t {
		return x
	}
	return b.Emit(op, t, x)
}

// Resize truncates an integer to t, or widens it with extend, which is OpZExt or OpSExt.
func (b *Builder) Resize(extend Op, x *Value, t *Type) *Value {
	switch {
	case x.Type == t:
	case x.IsWordConst() && extend == OpSExt:
		return b.Func.Int(t, x.Int())
	case x.IsWordConst():
		return b.Func.Const(t, x.Imm)
	case t.Lane().Bits < x.Type.Lane().Bits:
		extend = OpTrunc
	}
	return b.Cast(extend, x, t)
}

// Reinterpret converts between scalars or vectors of one width, keeping the bits as a store and a load would.
func (b *Builder) Reinterpret(x *Value, t *Type) *Value {
	if x.Type == t {
		return x
	}
	if x.Type.Lane() == Ptr {
		x = b.Emit(OpPtrToInt, x.Type.WithLane(I32), x)
		x.Flags = FlagCopy
	}
	if t.Lane() == Ptr {
		x = b.Emit(OpIntToPtr, t, b.Cast(OpBitcast, x, t.WithLane(I32)))
		x.Flags = FlagCopy
		return x
	}
	return b.Cast(OpBitcast, x, t)
}

// InBounds is the flags of an offset that stays within its object.
const InBounds = FlagInBounds | FlagNSW

// PtrAdd inserts the sum of a pointer and an i32. Adding a constant to a
// constant address, or adding zero, inserts nothing.
func (b *Builder) PtrAdd(p, offset *Value, flags Flags) *Value {
	if offset.IsWordConst() {
		switch {
		case offset.Imm == 0:
			return p
		case p.Op == OpGlobal:
			return b.Func.Address(p.Global(), int64(p.Imm)+offset.Int())
		case p.IsWordConst():
			return b.Func.Const(Ptr, p.Imm+offset.Imm)
		}
	}
	v := b.Emit(OpPtrAdd, p.Type, p, offset)
	v.Flags = flags
	return v
}

// Field returns the address that lies offset bytes after p, in the same object.
func (b *Builder) Field(p *Value, offset int64) *Value {
	flags := InBounds
	if offset >= 0 {
		flags |= FlagNUW
	}
	return b.PtrAdd(p, b.Func.Int(I32, offset), flags)
}

// Alloca inserts an allocation of size bytes.
func (b *Builder) Alloca(size int64, align Align) *Value {
	v := b.Emit(OpAlloca, Ptr)
	v.Imm, v.Align = uint64(size), align
	return v
}

// Slot adds a static alloca to the entry block, wherever b inserts.
func (b *Builder) Slot(size int64, align Align) *Value {
	entry := AtStart(b.Func.Entry())
	entry.Pos = b.Pos
	return entry.Alloca(size, align)
}

// Load inserts a load.
func (b *Builder) Load(t *Type, p *Value, align Align) *Value {
	v := b.Emit(OpLoad, t, p)
	v.Align = align
	return v
}

// Store inserts a store of x at p.
func (b *Builder) Store(p, x *Value, align Align) *Value {
	v := b.Emit(OpStore, Void, p, x)
	v.Align = align
	return v
}

// MemCopy inserts a copy of size bytes between places that are the same or do not overlap.
func (b *Builder) MemCopy(dst *Value, dstAlign Align, src *Value, srcAlign Align, size int64) *Value {
	v := b.Emit(OpMemCopy, Void, dst, src, b.Func.Int(I32, size))
	v.Align, v.Imm = dstAlign, uint64(srcAlign)
	return v
}

// MemSet inserts a fill of size bytes with an i8.
func (b *Builder) MemSet(dst *Value, align Align, fill *Value, size int64) *Value {
	v := b.Emit(OpMemSet, Void, dst, fill, b.Func.Int(I32, size))
	v.Align = align
	return v
}

// Extract inserts the reading of part i of an aggregate.
func (b *Builder) Extract(aggregate *Value, i int64) *Value {
	v := b.Emit(OpExtractValue, aggregate.Type.Part(i), aggregate)
	v.Imm = uint64(i)
	return v
}

// Insert inserts a copy of an aggregate with part i replaced.
func (b *Builder) Insert(aggregate, part *Value, i int64) *Value {
	v := b.Emit(OpInsertValue, aggregate.Type, aggregate, part)
	v.Imm = uint64(i)
	return v
}

// Call inserts a call.
func (b *Builder) Call(site *CallSite, callee *Value, args ...*Value) *Value {
	var small [8]*Value
	v := b.Emit(OpCall, site.Sig.Result(), append(append(small[:0], callee), args...)...)
	v.Aux = site
	return v
}

// CallFunc inserts a direct call with the callee's own type and no further attributes.
func (b *Builder) CallFunc(callee *Function, args ...*Value) *Value {
	site := &CallSite{Sig: callee.Sig, Attrs: NoAttrs, Conv: callee.Conv}
	return b.Call(site, b.Func.Address(&callee.Global, 0), args...)
}

// NewPhi puts a phi with the given operands at the start of b. Others are added with AddArg.
func (b *Block) NewPhi(t *Type, args ...*Value) *Value {
	at := Builder{Func: b.Func, Pos: b.Pos, block: b, before: b.first}
	phi := at.Emit(OpPhi, t)
	if n := max(len(b.Preds), len(args)); cap(phi.args) < n {
		phi.args = b.Func.newUses(n)[:0]
	}
	b.Func.setArgs(phi, args)
	return phi
}

// Br ends the block with a jump. Like the other terminators, it leaves adding phi operands to the caller.
func (b *Builder) Br(to *Block) *Value {
	b.block.AddEdge(to)
	return b.Emit(OpBr, Void)
}

// CondBr ends the block with a two-way branch.
func (b *Builder) CondBr(cond *Value, then, otherwise *Block) *Value {
	b.block.AddEdge(then)
	b.block.AddEdge(otherwise)
	return b.Emit(OpCondBr, Void, cond)
}

// Switch ends the block with a switch whose sorted cases index targets. The default is targets[0].
func (b *Builder) Switch(x *Value, cases []Case, targets []*Block) *Value {
	for _, to := range targets {
		b.block.AddEdge(to)
	}
	v := b.Emit(OpSwitch, Void, x)
	v.Aux = cases
	return v
}

// Ret ends the block by returning no value or one.
func (b *Builder) Ret(result ...*Value) *Value { return b.Emit(OpRet, Void, result...) }
