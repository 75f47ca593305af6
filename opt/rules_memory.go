package opt

import (
	"math/big"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/ir"
)

// foldableOffset is the bound below which any constant becomes the offset of a wasm load or store.
const foldableOffset = 1024

// simplifyPtrAdd moves constant offsets outwards, so that neighbouring accesses share a base.
func simplifyPtrAdd(s *simplifier, v *ir.Value) *ir.Value {
	p, offset := v.Arg(0), v.Arg(1)
	inner, c := withConst(p, ir.OpPtrAdd)
	switch {
	case offset.IsZero(), offset.IsWordConst() && p.Op == ir.OpGlobal:
		return s.b.PtrAdd(p, offset, 0)
	case offset.IsWordConst() && inner != nil:
		flags := v.Flags & p.Flags
		if !v.Has(ir.FlagInBounds) || !p.Has(ir.FlagInBounds) {
			flags &= ir.FlagNUW
		}
		return s.b.PtrAdd(inner, s.f.Const(ir.I32, c+offset.Imm), flags)
	case v.Has(ir.FlagInBounds) && !v.Has(ir.FlagNUW) && (s.isObjectStart(p) || s.facts.nonNegative(offset)):
		v.Flags |= ir.FlagNUW
		return v
	case inner != nil && c < foldableOffset && (p.HasOneUse() || onlyAddresses(v)):
		var flags ir.Flags
		if v.Has(ir.FlagNUW) && p.Has(ir.FlagNUW) {
			flags = v.Flags & p.Flags
		}
		return s.b.PtrAdd(s.b.PtrAdd(inner, offset, flags), p.Arg(1), flags)
	}
	if index, c := withConst(offset, ir.OpAdd); index != nil && offset.HasOneUse() && offset.Arg(1).Int() > 0 {
		switch {
		case s.facts.nonNegative(index) && v.Has(ir.InBounds|ir.FlagNUW):
			return s.b.PtrAdd(s.b.PtrAdd(p, index, v.Flags), offset.Arg(1), v.Flags)
		case c < foldableOffset && p.Op != ir.OpGlobal: // a global is itself the better offset
			return s.b.PtrAdd(s.b.PtrAdd(p, index, 0), offset.Arg(1), 0)
		}
	}
	return nil
}

func (s *simplifier) isObjectStart(p *ir.Value) bool {
	o := s.f.ObjectOf(p)
	return o.Whole && o.Identified && (p.Op != ir.OpGlobal || p.Imm == 0)
}

// onlyAddresses reports whether each use of p can take a constant offset for free.
func onlyAddresses(p *ir.Value) bool {
	for u := range p.Uses() {
		v := u.User()
		if u.Index() != 0 || v.Op != ir.OpLoad && v.Op != ir.OpStore &&
			(v.Op != ir.OpPtrAdd || !v.Arg(1).IsWordConst()) {
			return false
		}
	}
	return true
}

func simplifyAlloca(_ *simplifier, v *ir.Value) *ir.Value {
	if v.NumArgs() == 0 || !v.Arg(0).IsWordConst() || v.Arg(0).Int() < 0 {
		return nil
	}
	v.Imm = v.Arg(0).Imm
	v.SetArgs()
	return v
}

// largestSplitAggregate is the size in bytes up to which aggregates are loaded and stored part by part.
const largestSplitAggregate = 128

func splitsIntoParts(t *ir.Type) bool {
	return t.IsAggregate() && t.StoreSize() <= largestSplitAggregate && t.NumParts() <= largestSplitAggregate
}

func simplifyLoad(s *simplifier, v *ir.Value) *ir.Value {
	p := v.Arg(0)
	switch {
	case isVolatile(v):
		return nil
	case splitsIntoParts(v.Type):
		whole := s.f.Poison(v.Type)
		for i := range v.Type.NumParts() {
			offset := v.Type.Offset(i)
			whole = s.b.Insert(whole, s.b.Load(v.Type.Part(i), s.b.Field(p, offset), v.Align.At(offset)), i)
		}
		return whole
	case p.Op == ir.OpGlobal:
		return loadConstant(s.f, v.Type, p.Global(), int64(p.Imm))
	}
	return s.loadFromChoice(v)
}

// constantData returns the initializer that g is sure to hold whenever it is read, or nil.
func constantData(g *ir.Global) *ir.Data {
	if g.Var == nil || !g.Var.Constant || g.Var.Volatile || g.Linkage.IsInterposable() {
		return nil
	}
	if data := g.Var.Init; data != nil && len(data.Distant) == 0 { // those who ask look only at Bytes
		return data
	}
	return nil
}

// constantBytes returns size bytes of a constant, or nil if they hold part of an address or are not known.
func constantBytes(g *ir.Global, offset, size int64) []byte {
	data := constantData(g)
	if data == nil || offset < 0 || offset+size > g.Var.Size {
		return nil
	}
	if r := firstReloc(data, offset); r != nil && r.At < offset+size {
		return nil
	}
	bytes := make([]byte, size)
	copy(bytes, data.Bytes[min(offset, int64(len(data.Bytes))):])
	return bytes
}

// firstReloc returns the first relocation that ends after offset, or nil.
func firstReloc(data *ir.Data, offset int64) *ir.Reloc {
	i := sort.Search(len(data.Relocs), func(i int) bool { return data.Relocs[i].At+ir.Ptr.StoreSize() > offset })
	if i == len(data.Relocs) {
		return nil
	}
	return &data.Relocs[i]
}

func loadConstant(f *ir.Function, t *ir.Type, g *ir.Global, offset int64) *ir.Value {
	data := constantData(g)
	if data == nil || !t.IsScalar() {
		return nil
	}
	if r := firstReloc(data, offset); r != nil && r.At == offset && t == ir.Ptr && !r.Relative {
		return f.Address(r.Global, r.Offset)
	}
	bytes := constantBytes(g, offset, t.StoreSize())
	if bytes == nil {
		return nil
	}
	slices.Reverse(bytes)
	return f.BigConst(t, new(big.Int).SetBytes(bytes))
}

// loadFromChoice loads from each alternative of a phi or select, so that the
// allocas among them can become registers. C++'s std::min makes such code.
func (s *simplifier) loadFromChoice(v *ir.Value) *ir.Value {
	choice, offset := splitOffset(s.f, v.Arg(0))
	if choice.Op != ir.OpSelect && (choice.Op != ir.OpPhi || !followsWithoutWrites(v, choice)) ||
		choice.NumArgs() > widestFollowedChoice {
		return nil
	}
	args, first, useful := choice.AppendArgs(nil), firstChoice(choice), false
	for i, p := range args[first:] {
		base, _ := splitOffset(s.f, p)
		useful = useful || mayBeLocal(s.f, base, nestedChoices)
		if choice.Op == ir.OpPhi && choice.Block.Pred(i).Last().Op == ir.OpInvoke {
			return nil // the load would come before the call
		}
		certain := choice.Op == ir.OpPhi && len(choice.Block.Pred(i).Succs) == 1
		if base == choice || offset < 0 || !certain && !s.canLoadInstead(v, p, offset, nestedChoices) {
			return nil
		}
	}
	if !useful {
		return nil
	}
	for i := first; i < len(args); i++ {
		at := s.b
		if choice.Op == ir.OpPhi {
			at = ir.Before(choice.Block.Pred(i).Last())
		}
		args[i] = s.loadInstead(&at, v, args[i], offset, nestedChoices)
	}
	return s.rebuildChoice(choice, v.Type, args)
}

// loadInstead inserts the load v of p + offset. It takes a select apart if it can, since its condition may be poison.
func (s *simplifier) loadInstead(at *ir.Builder, v, p *ir.Value, offset int64, depth int) *ir.Value {
	if p.Op == ir.OpSelect && depth > 0 &&
		s.canLoadInstead(v, p.Arg(1), offset, depth-1) && s.canLoadInstead(v, p.Arg(2), offset, depth-1) {
		yes := s.loadInstead(at, v, p.Arg(1), offset, depth-1)
		return at.Select(p.Arg(0), yes, s.loadInstead(at, v, p.Arg(2), offset, depth-1))
	}
	p = at.PtrAdd(p, s.f.Int(ir.I32, offset), 0)
	return at.Load(v.Type, p, min(v.Align, alignmentOf(s.f, p)))
}

// nestedChoices is the depth of selects within selects that a load goes through, as for std::clamp.
const nestedChoices = 2

func mayBeLocal(f *ir.Function, p *ir.Value, depth int) bool {
	if p, _ = splitOffset(f, p); p.Op == ir.OpSelect && depth > 0 {
		return mayBeLocal(f, p.Arg(1), depth-1) || mayBeLocal(f, p.Arg(2), depth-1)
	}
	return p.Op == ir.OpAlloca
}

// canLoadInstead reports whether the load v could read p + offset.
func (s *simplifier) canLoadInstead(v, p *ir.Value, offset int64, depth int) bool {
	return isDereferenceable(s.f, p, offset+v.Type.StoreSize()) || s.isLoadedJustBefore(v, p, offset) ||
		p.Op == ir.OpSelect && depth > 0 &&
			s.canLoadInstead(v, p.Arg(1), offset, depth-1) && s.canLoadInstead(v, p.Arg(2), offset, depth-1)
}

func followsWithoutWrites(v, phi *ir.Value) bool {
	for range nearby {
		if v = v.Prev(); v == nil || v.Access()&ir.Writes != 0 || !v.AlwaysContinues() {
			return false
		} else if v.Op == ir.OpPhi {
			return v.Block == phi.Block
		}
	}
	return false
}

// isLoadedJustBefore reports whether an earlier load shows that v could read p + offset.
func (s *simplifier) isLoadedJustBefore(v, p *ir.Value, offset int64) bool {
	w := v.Prev()
	for n := 0; n < 2*nearby && w != nil && !w.IsCall() && offset == 0; n, w = n+1, w.Prev() {
		if w.Op == ir.OpLoad && w.Arg(0) == p && w.Type == v.Type {
			return v.Arg(0).Op == ir.OpSelect
		}
	}
	return false
}

func simplifyStore(s *simplifier, v *ir.Value) *ir.Value {
	p, x := v.Arg(0), v.Arg(1)
	switch {
	case isVolatile(v):
		return nil
	case x.Op == ir.OpPoison: // a store of undef stays for the back end to drop: the memory may hold poison
		return s.gone()
	case x.Type.IsAggregate() && x.IsZero() && x.Type.StoreSize() > 8:
		return s.b.MemSet(p, v.Align, s.f.Zero(ir.I8), x.Type.StoreSize())
	case splitsIntoParts(x.Type):
		for i := range x.Type.NumParts() {
			offset := x.Type.Offset(i)
			s.b.Store(s.b.Field(p, offset), s.b.Extract(x, i), v.Align.At(offset))
		}
		return s.gone()
	case x.Op == ir.OpBitcast && x.Arg(0).Type.IsScalar() && x.Type.IsScalar():
		return s.setArg(v, 1, x.Arg(0))
	case x.Op == ir.OpOr && x.Type == ir.I64 && x.HasOneUse():
		return s.storeHalves(v)
	}
	return nil
}

// storeHalves stores two words each by itself, instead of packing them first.
func (s *simplifier) storeHalves(v *ir.Value) *ir.Value {
	p, x := v.Arg(0), v.Arg(1)
	isWidened := func(x *ir.Value) bool { return x != nil && x.Op == ir.OpZExt && x.Arg(0).Type.Bits <= 32 }
	for i := range 2 {
		low := x.Arg(i)
		if high, n := withConst(x.Arg(1-i), ir.OpShl); n == 32 && isWidened(low) && isWidened(high) && v.Aux == nil {
			s.b.Store(p, s.b.Cast(ir.OpTrunc, low, ir.I32), v.Align)
			s.b.Store(s.b.Field(p, 4), s.b.Cast(ir.OpTrunc, high, ir.I32), v.Align.At(4))
			return s.gone()
		}
	}
	return nil
}

// asOneAccess returns the integer type that a copy or fill can be done in, or nil.
// Eight bytes may be two fields, which scalar replacement should get to see first.
func (s *simplifier) asOneAccess(v *ir.Value) *ir.Type {
	if size := accessSize(v); size == 1 || size == 2 || size == 4 || size == 8 && s.late {
		return ir.Int(8 * int(size))
	}
	return nil
}

// longestScannedConstant bounds the search for a constant that is one byte over and over.
const longestScannedConstant = 4096

func simplifyCopy(s *simplifier, v *ir.Value) *ir.Value {
	dst, src, size := v.Arg(0), v.Arg(1), accessSize(v)
	switch t := s.asOneAccess(v); {
	case isVolatile(v):
		return nil
	case size == 0, dst == src && s.untyped:
		return s.gone()
	case t != nil:
		return s.b.Store(dst, s.b.Load(t, src, ir.Align(v.Imm)), v.Align)
	case src.Op == ir.OpGlobal && size <= longestScannedConstant:
		if bytes := constantBytes(src.Global(), int64(src.Imm), size); len(slices.Compact(bytes)) == 1 {
			return s.b.MemSet(dst, v.Align, s.f.Const(ir.I8, uint64(bytes[0])), size)
		}
	}
	return nil
}

func simplifyFill(s *simplifier, v *ir.Value) *ir.Value {
	switch t := s.asOneAccess(v); {
	case isVolatile(v):
		return nil
	case accessSize(v) == 0, v.Arg(1).Op == ir.OpPoison:
		return s.gone()
	case t != nil:
		return s.b.Store(v.Arg(0), repeatByte(&s.b, v.Arg(1), t), v.Align)
	}
	return nil
}

// repeatByte returns the integer of type t that has the i8 fill in every byte.
func repeatByte(b *ir.Builder, fill *ir.Value, t *ir.Type) *ir.Value {
	ones := new(big.Int).SetBytes(slices.Repeat([]byte{1}, t.Bits/8))
	if fill.IsWordConst() {
		return b.Func.BigConst(t, ones.Mul(ones, fill.Big()))
	}
	return b.Binary(ir.OpMul, b.Cast(ir.OpZExt, fill, t), b.Func.BigConst(t, ones))
}

func simplifyObjectSize(s *simplifier, v *ir.Value) *ir.Value {
	base, offset := splitOffset(s.f, v.Arg(0))
	switch o := s.f.ObjectOf(base); {
	case o.Whole && offset >= 0 && offset <= o.Size:
		return s.f.Int(v.Type, o.Size-offset)
	case o.Whole, base.IsZero() && v.Imm&ir.ObjectSizeNullUnknown == 0, s.late && v.Imm&ir.ObjectSizeMin != 0:
		return s.f.Zero(v.Type)
	case s.late:
		return s.f.Int(v.Type, -1)
	}
	return nil
}
