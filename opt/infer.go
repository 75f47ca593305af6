package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// inferAttributes works out what callers may assume of a function whose body is
// final: its effects on memory, whether it returns, what it does with each pointer
// parameter, and whether it returns one. It is linear in the function.
// Callers see the result when the bottom-up stage has finished this function.
func inferAttributes(c *body) bool {
	f := c.f
	if !f.Linkage.IsFinal() {
		return false
	}
	attrs := c.summaries[f.Index].attrs.Clone(len(f.Params))
	attrs.Func |= inferEffects(f, c.mustProgress())
	for i, param := range f.Params {
		if param.Type == ir.Ptr {
			attrs.Params[i].Set |= inferPointerUse(&c.scratch.walker, f, i)
		}
	}
	results := returnedValues(f)
	if len(results) > 0 && !slices.ContainsFunc(attrs.Params, func(p ir.ParamAttrs) bool {
		return p.Has(ir.Returned)
	}) {
		if x := commonValue(results); x != nil && x.Op == ir.OpParam && f.ParamPassing(int(x.Imm)) == ir.ByPointer {
			attrs.Params[x.Imm].Set |= ir.Returned
		}
	}
	if len(results) > 0 && f.Sig.Result() == ir.Ptr && returnsFreshMemory(f, results) {
		attrs.Result.Set |= ir.NoAlias
	}
	isNew := attrs.Func != f.Attrs.Func || attrs.Result != f.Attrs.Result
	for i := 0; !isNew && i < len(attrs.Params); i++ {
		isNew = attrs.Params[i] != f.Attrs.Param(i)
	}
	if isNew {
		c.summaries[f.Index].attrs = attrs
	}
	return false
}

// returnedValues returns the operand of each ret.
func returnedValues(f *ir.Function) (results []*ir.Value) {
	for _, b := range f.Blocks {
		if end := b.Last(); end.Op == ir.OpRet && end.NumArgs() > 0 {
			results = append(results, end.Arg(0))
		}
	}
	return results
}

// commonValue returns the one value in a list that is not empty, or nil if there are several.
func commonValue(values []*ir.Value) *ir.Value {
	if slices.ContainsFunc(values, func(x *ir.Value) bool { return x != values[0] }) {
		return nil
	}
	return values[0]
}

// effects is what a function does to each kind of memory.
type effects struct {
	f                  *ir.Function
	arg, hidden, other ir.Access
}

func (e *effects) touch(p *ir.Value, access ir.Access) {
	root := rootOf(e.f, p)
	switch o := e.f.ObjectOf(root); {
	case root.Op == ir.OpParam: // a byval too: LLVM does not count the call's read
		e.arg |= access
	case o.Private:
	case o.Constant:
		e.other |= access &^ ir.Reads
	case o.Identified:
		e.other |= access
	default:
		e.arg, e.other = e.arg|access, e.other|access
	}
}

func (e *effects) add(v *ir.Value) {
	if isVolatile(v) {
		e.hidden = ir.ReadsWrites
	}
	switch {
	case v.Op == ir.OpLoad:
		e.touch(v.Arg(0), ir.Reads)
	case isPlainAccess(v):
		if e.touch(v.Arg(0), ir.Writes); isCopy(v) {
			e.touch(v.Arg(1), ir.Reads)
		}
	case isLifetimeMarker(v), v.Op == ir.OpStackRestore:
	case v.IsCall():
		call := v.Call()
		if call.Callee != e.f {
			// Memory that has escaped may be what a parameter points at.
			e.arg, e.other, e.hidden = e.arg|call.OtherAccess(), e.other|call.OtherAccess(),
				e.hidden|call.HiddenAccess()
		}
		for i := range call.NumArgs() {
			if access := call.ArgAccess(i); access != 0 && !isPassedOn(call, i) {
				e.touch(call.Arg(i), access)
			}
		}
	case v.Op == ir.OpTrap: // its caller must not take it for a function without effects
		e.arg, e.other, e.hidden = e.arg|v.Access(), e.other|v.Access(), ir.ReadsWrites
	case v.Op == ir.OpMemorySize:
		e.hidden |= ir.Reads
	default:
		e.arg, e.other, e.hidden = e.arg|v.Access(), e.other|v.Access(), e.hidden|v.Access()
	}
}

// isPassedOn reports whether argument i of a recursive call is the caller's own parameter i, unchanged.
func isPassedOn(call ir.Call, i int) bool {
	f := call.Value.Block.Func
	return call.Callee == f && i < len(f.Params) && call.Arg(i) == f.Params[i] && call.ArgPassing(i) == ir.ByPointer
}

func inferEffects(f *ir.Function, mustProgress bool) ir.Attr {
	e, inferred := effects{f: f}, ir.NoUnwind|ir.WillReturn|ir.NoReturn
	repeats := false
	for _, b := range f.Blocks {
		repeats = repeats || isLoopHeader(b)
		for v := range b.Values() {
			e.add(v)
			switch {
			case v.IsCall():
				call := v.Call()
				if !call.Has(ir.NoUnwind) && call.Callee != f {
					inferred &^= ir.NoUnwind
				}
				if call.Callee == f {
					repeats = true
				} else if !call.Has(ir.WillReturn) {
					inferred &^= ir.WillReturn
				}
			case v.Op == ir.OpRet:
				inferred &^= ir.NoReturn
			case v.Op == ir.OpResume:
				inferred &^= ir.NoUnwind
			case !v.AlwaysContinues():
				inferred &^= ir.WillReturn
			}
		}
	}
	// Reaching `unreachable` should trap, not vanish. A loop must end only if it can make no other progress.
	if inferred&ir.NoReturn != 0 || repeats && (!mustProgress || (e.arg|e.hidden|e.other)&ir.Writes != 0) {
		inferred &^= ir.WillReturn
	}
	return inferred | absent(e.arg, ir.NoArgRead, ir.NoArgWrite) | absent(e.hidden, ir.NoHiddenRead, ir.NoHiddenWrite) |
		absent(e.other, ir.NoOtherRead, ir.NoOtherWrite)
}

// absent returns the attributes that hold when there are no effects but the given ones.
func absent(access ir.Access, noRead, noWrite ir.Attr) (set ir.Attr) {
	if access&ir.Reads == 0 {
		set |= noRead
	}
	if access&ir.Writes == 0 {
		set |= noWrite
	}
	return set
}

func inferPointerUse(walker *useWalker, f *ir.Function, i int) (set ir.Attr) {
	walker.visit = func(u *ir.Use) bool {
		return !u.User().IsCall() || u.Index() != i+1 || !isPassedOn(u.User().Call(), i) ||
			u.User().IsUsed() && u.User().Type == ir.Ptr
	}
	use := walker.walk(f.Params[i])
	if f.ParamPassing(i) != ir.InPlace { // a call always clobbers an inalloca block
		set = absent(use.access, ir.NoRead, ir.NoWrite)
	}
	switch {
	case !use.captured():
		set |= ir.NoCapture
	case !use.escapes && !use.compared:
		set |= ir.CapturedByRetOnly
	}
	return set
}

// returnsFreshMemory reports whether every result is null or an allocation that nothing else points to.
func returnsFreshMemory(f *ir.Function, results []*ir.Value) bool {
	if phi := results[0]; len(results) == 1 && phi.Op == ir.OpPhi {
		results = phi.AppendArgs(nil)
	}
	var walker useWalker
	return len(results) <= widestAnalysedPhi && !slices.ContainsFunc(results, func(x *ir.Value) bool {
		return !x.IsZero() && (!x.IsCall() || !f.ObjectOf(x).Fresh || walker.walk(x).escapes)
	})
}
