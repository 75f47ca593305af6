package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// largestMerged is the codeSize beyond which a function takes in no more of the
// callees that only it calls. Engines allocate registers badly in huge functions.
const largestMerged = 4000

// inlineOnce moves each closed function that has one call into its caller, which
// makes the module smaller whatever their sizes. It works from the callers down,
// so that no body is copied twice.
func inlineOnce(o *optimizer) error {
	callers, order := o.m.Callers(), o.bottomUpOrder()
	shapes := make([]shape, len(o.m.Globals))
	if err := o.Pool.Each(len(order), func(_, i int) error {
		shapes[order[i].Index] = shapeOf(order[i])
		return nil
	}); err != nil {
		return err
	}
	host := make([]*ir.Function, len(o.m.Globals)) // where each function's code ends up
	grows := make([]bool, len(o.m.Globals))
	reentered := make([]bool, len(o.m.Globals)) // it may be on the stack many times
	var hosts []*ir.Function
	for i := len(order) - 1; i >= 0; i-- {
		f := order[i]
		calls, s := callers.Of(f), shapes[f.Index]
		reentered[f.Index] = f.Linkage.IsLocal() && !callers.IsClosed(f) || slices.ContainsFunc(calls, func(v *ir.Value) bool {
			return host[v.Block.Func.Index] == nil || reentered[v.Block.Func.Index]
		})
		host[f.Index] = f
		if len(calls) != 1 || !callers.IsClosed(f) || !mayInline(calls[0].Call(), s) {
			continue
		}
		into := host[calls[0].Block.Func.Index]
		if into == nil || into == f || s.frame > largestInlinedFrame && reentered[into.Index] || !fitsInto(into, &shapes[into.Index], f, s) {
			continue
		}
		if host[f.Index] = into; !grows[into.Index] {
			grows[into.Index], hosts = true, append(hosts, into)
		}
	}
	err := o.each(hosts, "inline-once", func(c *body) bool {
		n := c.newInliner()
		for n.calls = directCalls(c.f); len(n.calls) > 0; {
			call := pop(&n.calls).Call()
			// A call may have become an invoke since it was chosen.
			if g := call.Callee; g != nil && g != c.f && host[g.Index] == c.f && mayInline(call, shapes[g.Index]) {
				n.inline(call, shapes[g.Index])
			}
		}
		return true
	})
	if err != nil {
		return err
	}
	return removeDeadGlobals(o)
}

// fitsInto reports whether the host can take in a callee, and if so adds their sizes.
func fitsInto(host *ir.Function, total *shape, callee *ir.Function, s shape) bool {
	const alwaysFits = 50 // hardly more than the function's own overhead
	switch {
	case host.Attrs.Has(ir.OptNone), callee.Personality != nil && callee.Personality != host.Personality,
		callee.Attrs.Has(ir.NullIsValid) && !host.Attrs.Has(ir.NullIsValid),
		total.size+s.size > largestMerged && (s.size > alwaysFits || total.size > largestCaller):
		return false
	}
	total.size += s.size
	return true
}
