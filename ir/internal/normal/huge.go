package normal

// An array or struct that is too large to be a value may still be copied or cleared as one.
//
//	%all = load [16777216 x i16], %from;  store %all, %to   =>   memmove(%to, %from, 32 MiB)

import "github.com/irwasm/irwasm/ir"

func isHuge(t *ir.Type) bool {
	return t.IsAggregate() && (t.Weight() > maxValueWeight || t.StoreSize() > maxValueWeight*ir.I128.StoreSize())
}

func (b *Builder) refuseHuge(t *ir.Type) {
	b.Fail("a value of type %s is too large: the limit is %d parts and 16 MiB, unless it is only copied", t,
		maxValueWeight)
}

// copyHugeValues rewrites the stores of huge values, and refuses any other use of one.
func (b *Builder) copyHugeValues() {
	for _, block := range b.Func.Blocks {
		fresh := map[*ir.Value]bool{} // the loads that nothing may have written over since
		for v := range block.Values() {
			switch {
			case v.Op == ir.OpLoad && isHuge(v.Type):
				fresh[v] = true
			case v.Op == ir.OpStore && isHuge(v.Arg(1).Type):
				b.storeHuge(v, fresh[v.Arg(1)])
				clear(fresh)
			case v.IsCall() || v.HasEffect():
				clear(fresh)
			}
		}
	}
	for _, block := range b.Func.Blocks {
		for v := range block.Values() {
			b.Pos = v.Pos
			for _, x := range v.Args() {
				if isHuge(x.Type) {
					b.refuseHuge(x.Type)
				}
			}
			if isHuge(v.Type) && v.Op == ir.OpLoad && !v.IsUsed() {
				v.Remove()
			} else if isHuge(v.Type) && v.Op != ir.OpLoad {
				b.refuseHuge(v.Type)
			}
		}
	}
}

func (b *Builder) storeHuge(store *ir.Value, isFresh bool) {
	at, to, x := ir.Before(store), store.Arg(0), store.Arg(1)
	switch size := x.Type.StoreSize(); {
	case size > maxAlloca:
		return
	case isFresh:
		move := at.MemCopy(to, store.Align, x.Arg(0), x.Align, size)
		move.Op, move.Flags = ir.OpMemMove, (store.Flags|x.Flags)&ir.FlagVolatile
	case x.IsZero():
		at.MemSet(to, store.Align, b.Func.Zero(ir.I8), size).Flags = store.Flags & ir.FlagVolatile
	case !x.IsUndefined():
		return
	}
	store.Remove()
}
