package opt

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

const (
	// largestMerged is the codeSize beyond which a function takes in no more of the
	// callees that only it calls. Engines allocate registers badly in huge functions.
	largestMerged = 4000
	// alwaysMerged is the codeSize of a callee that is hardly more than a function's own overhead.
	alwaysMerged = 30
)

// inlineOnce moves each closed function that has one call into its caller, which
// makes the module smaller whatever their sizes. It works from the callers down,
// so that no body is copied twice.
func inlineOnce(o *optimizer) error {
	order := o.bottomUpOrder()
	p := mergePlan{optimizer: o, callers: o.m.FindCallers(o.Pool), functions: make([]mergedFunction, len(o.m.Globals))}
	if err := o.Pool.Each(len(order), func(_, i int) error {
		p.of(order[i]).shape = shapeOf(order[i])
		return nil
	}); err != nil {
		return err
	}
	for _, g := range o.m.Globals {
		if g.Alias != nil {
			g.References(func(target *ir.Global) { p.functions[target.Index].aliased = true })
		}
	}
	for _, f := range order {
		own := p.of(f)
		own.iterates = own.iterates || own.shape.loops && own.shape.size > alwaysMerged
		if calls := p.callers.Of(f); own.iterates && len(calls) == 1 {
			p.of(calls[0].Block.Func).iterates = true
		}
	}
	for _, f := range slices.Backward(order) {
		p.place(f)
	}
	err := o.each(p.hosts, "inline-once", func(c *body) bool {
		n := c.newInliner()
		for n.calls = directCalls(c.f); len(n.calls) > 0; {
			call := slicex.Pop(&n.calls).Call()
			// A call may have become an invoke since it was chosen.
			if g := call.Callee; g != nil && g != c.f && p.of(g).host == c.f && mayInline(call, p.of(g).shape) {
				n.inline(call, p.of(g).shape)
			}
		}
		return true
	})
	if err != nil {
		return err
	}
	return removeDeadGlobals(o)
}

// A mergePlan says in which function the code of each ends up.
type mergePlan struct {
	*optimizer
	callers   *ir.Callers
	functions []mergedFunction // by Global.Index
	hosts     []*ir.Function   // those that take in others
}

type mergedFunction struct {
	shape shape // for a host, the size includes what it takes in
	host  *ir.Function
	loops *ir.Loops // once needed

	aliased   bool // as main is, which is called from outside and not through a pointer
	reentered bool // it may be on the stack many times
	iterates  bool // it has a loop, or a callee that only it calls iterates
	grows     bool
}

func (p *mergePlan) of(f *ir.Function) *mergedFunction { return &p.functions[f.Index] }

// place chooses the host of f. Its callers have been placed, but for those in a cycle with it.
func (p *mergePlan) place(f *ir.Function) {
	own, calls := p.of(f), p.callers.Of(f)
	own.reentered = f.Linkage.IsLocal() && !p.callers.IsClosed(f) && !own.aliased ||
		slices.ContainsFunc(calls, func(v *ir.Value) bool {
			caller := p.of(v.Block.Func)
			return caller.host == nil || caller.reentered
		})
	own.host = f
	if len(calls) != 1 || !p.callers.IsClosed(f) || !mayInline(calls[0].Call(), own.shape) {
		return
	}
	host := p.of(calls[0].Block.Func).host
	if host == nil || host == f || !p.fitsInto(host, f) {
		return
	}
	// V8 optimizes a function only for its next call, so loops that are moved into an entry point stay slow.
	isEntryPoint := len(p.callers.Of(host)) == 0 && !p.of(host).reentered
	if p.Level != Os && isEntryPoint && own.iterates && p.isInLoop(calls[0]) {
		return
	}
	p.history[host].heat = max(p.history[host].heat, p.history[f].heat)
	own.host, host.Attrs = host, afterInlining(host.Attrs, f.Attrs, own.shape)
	if p.of(host).shape.size += own.shape.size; !p.of(host).grows {
		p.of(host).grows, p.hosts = true, append(p.hosts, host)
	}
}

func (p *mergePlan) fitsInto(host, callee *ir.Function) bool {
	total, own := p.of(host).shape.size, p.of(callee).shape
	switch {
	case host.Attrs.Has(ir.OptNone), callee.Personality != nil && callee.Personality != host.Personality,
		callee.Attrs.Has(ir.NullIsValid) && !host.Attrs.Has(ir.NullIsValid),
		own.frame > largestInlinedFrame && p.of(host).reentered:
		return false
	}
	return total+own.size <= largestMerged || own.size <= alwaysMerged && total <= largestCaller
}

func (p *mergePlan) isInLoop(call *ir.Value) bool {
	f := call.Block.Func
	caller := p.of(f)
	if caller.loops == nil && caller.shape.loops {
		caller.loops = f.FindLoops(f.Dominators())
	}
	return caller.loops != nil && caller.loops.Depth(call.Block) > 0
}
