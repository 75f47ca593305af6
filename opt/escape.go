package opt

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// pointerUse sums up what a function does with a pointer and all that it derives from it.
type pointerUse struct {
	access   ir.Access
	merged   bool // a derived pointer comes out of a phi, select or call
	compared bool // its address matters
	returned bool
	escapes  bool // it may be used in ways that are not listed
}

// captured reports whether anything but the function's own accesses can depend on the address.
func (u pointerUse) captured() bool { return u.escapes || u.compared || u.returned }

// A useWalker follows pointers forwards.
type useWalker struct {
	start        *ir.Value
	work, merges []*ir.Value
	seen         map[*ir.Value]bool // only merges can be reached twice

	// visit, if set, sees each use that accesses memory or takes the pointer
	// elsewhere, and may return false to have it left out.
	visit func(*ir.Use) bool
}

// mostMergedUses bounds the walk beyond merges, where the pointers of many objects may all lead.
const mostMergedUses = 500

// walk takes time linear in the uses of p and the offsets from it. It stops at the first escape.
func (w *useWalker) walk(p *ir.Value) (use pointerUse) {
	clear(w.seen)
	w.start = p
	w.work, w.merges = append(w.work[:0], p), w.merges[:0]
	for budget, pastMerge := mostMergedUses, false; len(w.work)+len(w.merges) > 0; {
		if len(w.work) == 0 {
			w.work, pastMerge = append(w.work, slicex.Pop(&w.merges)), true
		}
		for u := range slicex.Pop(&w.work).Uses() {
			if pastMerge {
				budget--
			}
			if w.classify(u, &use); use.escapes || budget < 0 {
				use.access, use.escapes = ir.ReadsWrites, true
				return use
			}
		}
	}
	return use
}

func (w *useWalker) merge(v *ir.Value, use *pointerUse) {
	if w.seen == nil {
		w.seen = map[*ir.Value]bool{}
	}
	if v.IsUsed() && !w.seen[v] {
		w.seen[v], use.merged = true, true
		w.merges = append(w.merges, v)
	}
}

func (w *useWalker) classify(u *ir.Use, use *pointerUse) {
	v := u.User()
	switch {
	case v.Op == ir.OpPtrAdd:
		w.work = append(w.work, v)
	case v.Op == ir.OpPhi || v.Op == ir.OpSelect:
		w.merge(v, use)
	case isLifetimeMarker(v), v.Op == ir.OpObjectSize, w.visit != nil && !w.visit(u):
	case isVolatile(v):
		use.escapes = true
	case v.Op == ir.OpLoad, isCopy(v) && u.Index() == 1:
		use.access |= ir.Reads
	case (v.Op == ir.OpStore || isMemIntrinsic(v)) && u.Index() == 0:
		use.access |= ir.Writes
	case v.Op == ir.OpICmp:
		use.compared, use.escapes = true, w.revealsAddress(v)
	case v.Op == ir.OpRet:
		use.returned = true
	case v.IsCall() && u.Index() > 0:
		call, i := v.Call(), u.Index()-1
		use.access |= call.ArgAccess(i)
		capture := call.ArgCapture(i)
		if use.escapes = capture == ir.Captured; capture == ir.CapturedInResult || call.ReturnedArg() == i {
			use.escapes = use.escapes || v.Type != ir.Ptr && v.IsUsed()
			w.merge(v, use)
		}
	default:
		use.escapes = true
	}
}

// revealsAddress reports whether a comparison may tell the program where a variable lies. It can
// then reach the variable through an integer that it has made of the other pointer.
func (w *useWalker) revealsAddress(comparison *ir.Value) bool {
	f, x, y := comparison.Block.Func, comparison.Arg(0), comparison.Arg(1)
	return (w.start.Op == ir.OpAlloca || w.start.Op == ir.OpGlobal) && comparison.Pred.IsEquality() &&
		!y.IsZero() && rootOf(f, x) != rootOf(f, y)
}
