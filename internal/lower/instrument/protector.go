package instrument

// Stack protectors. A copy of the guard lies above all else in the frame, where an overflow of a buffer
// reaches it before it reaches the caller's frame.
//
//	%copy = alloca; store @guard, %copy; ...; if load %copy != @guard { fail }; ret

import "github.com/irwasm/irwasm/ir"

const (
	guardName = "__stack_chk_guard"
	failName  = "__stack_chk_fail"

	guardSize  = 4
	guardAlign = ir.Align(2)
)

// needsProtector errs on the side of protecting. Allocas have no types to tell arrays by,
// but the optimizer leaves few other than those and the variables whose address is taken.
func needsProtector(f *ir.Function) bool {
	switch {
	case !f.Attrs.Has(ir.StackProtected):
		return false
	case f.Attrs.Has(ir.StackProtectReq):
		return true
	}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Op == ir.OpAlloca {
				return true
			}
		}
	}
	return false
}

func protect(m *ir.Module, f *ir.Function) {
	exits := exitsOf(f)
	if len(exits) == 0 {
		return
	}
	guard := m.Lookup(guardName)
	if guard == nil {
		guard = &m.NewVariable(guardName, guardSize, guardAlign).Global
	}
	load := func(at *ir.Builder, p *ir.Value) *ir.Value { return volatile(at.Load(ir.I32, p, guardAlign)) }

	for v := range f.Entry().Values() { // out of the way of splitting
		if v.IsStaticAlloca() && v != f.Entry().First() {
			v.MoveBefore(f.Entry().First())
		}
	}
	entry := atEntry(f)
	slot := entry.Alloca(guardSize, guardAlign)
	slot.Flags = ir.FlagGuard
	volatile(entry.Store(slot, load(&entry, f.Address(guard, 0)), guardAlign))

	failure := ir.AtEnd(f.NewBlock())
	failure.Pos = f.Pos
	call(m, &failure, failName)
	failure.Emit(ir.OpUnreachable, ir.Void)
	for _, exit := range exits {
		check := ir.AtEnd(exit.Block)
		rest := ir.SplitBefore(exit)
		check.Pos = exit.Pos
		check.CondBr(check.ICmp(ir.EQ, load(&check, slot), load(&check, f.Address(guard, 0))), rest, failure.Block())
	}
	f.SortBlocks()
}

func volatile(v *ir.Value) *ir.Value {
	v.Flags |= ir.FlagVolatile
	return v
}
