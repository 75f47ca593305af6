package opt

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A summary is what callers may know of a function once a bottom-up stage has finished it.
type summary struct {
	attrs *ir.Attrs
	shape shape
	// forcedDepth is how many alwaysinline calls of large functions, one within another, this stage has put in it.
	forcedDepth int

	rank  int         // in the stage's order; 0 for a declaration
	ready atomic.Bool // the queue knows too, but this is in cache
}

// largestWrapper is the number of values up to which a function is likely to be inlined.
const largestWrapper = 50

// bottomUpOrder returns the defined functions, each after those that it names
// unless they form a cycle. Functions of equal height stand together.
func (o *optimizer) bottomUpOrder() []*ir.Function { return o.orderBy(o.namedFunctions()) }

// namedFunctions lists, by Global.Index, the other definitions that each function names.
func (o *optimizer) namedFunctions() [][]*ir.Function {
	named := make([][]*ir.Function, len(o.m.Globals))
	o.Pool.EachSpan(len(named), func(_, first, end int) {
		list := make([]*ir.Function, 0, 2*(end-first))
		for _, from := range o.m.Globals[first:end] {
			if from.Func == nil {
				continue
			}
			start := len(list)
			for address := range from.Func.Addresses() {
				if g := address.Global().Func; g != nil && g != from.Func && g.IsDefined() {
					list = append(list, g)
				}
			}
			named[from.Index] = list[start:]
		}
	})
	return named
}

func (o *optimizer) orderBy(named [][]*ir.Function) []*ir.Function {
	type frame struct {
		f       *ir.Function
		callees int // where its unvisited callees start in pending
	}
	const onStack, postponed = -1, -2
	height := make([]int, len(o.m.Globals))
	var stack []frame
	var pending []*ir.Function
	roots := o.m.Definitions()
	order := make([]*ir.Function, 0, len(roots))
	isOpen := func(f *ir.Function) bool { return height[f.Index] == 0 || height[f.Index] == postponed }
	visit := func(f *ir.Function) {
		// A cycle that comes back to a small function goes through it again, so that it finishes before the large ones.
		if stack = append(stack, frame{f, len(pending)}); height[f.Index] == 0 && f.NumValues() <= largestWrapper {
			height[f.Index] = postponed
		} else {
			height[f.Index] = onStack
		}
		for _, g := range named[f.Index] {
			if isOpen(g) {
				pending = append(pending, g)
			}
		}
	}
	for _, root := range roots {
		if height[root.Index] == 0 {
			visit(root)
		}
		for len(stack) > 0 {
			if len(pending) > stack[len(stack)-1].callees {
				if g := slicex.Pop(&pending); isOpen(g) {
					visit(g)
				}
				continue
			}
			f, below := slicex.Pop(&stack).f, 0
			if height[f.Index] > 0 {
				continue
			}
			for _, g := range named[f.Index] {
				below = max(below, height[g.Index])
			}
			height[f.Index], order = below+1, append(order, f)
		}
	}
	slices.SortStableFunc(order, func(a, b *ir.Function) int { return cmp.Compare(height[a.Index], height[b.Index]) })
	o.lastOrder = order
	return order
}

// runBottomUp runs steps on every function. A function sees the results for exactly
// those before it in the order, waiting if it must, so timing changes nothing.
func (o *optimizer) runBottomUp(steps []passID) error {
	named := o.namedFunctions()
	order := o.orderBy(named)
	if o.usualLevel == 0 && o.Level == O2 && len(o.Passes) == 0 {
		if err := o.estimateHeat(order); err != nil {
			return err
		}
	}
	o.summaries = make([]summary, len(o.m.Globals))
	for i, f := range order {
		s := &o.summaries[f.Index]
		s.attrs, s.rank = f.Attrs, i+1
		f.CalleeAttrs = func(callee *ir.Function) *ir.Attrs {
			if finished := o.await(f, callee); finished != nil {
				return finished.attrs
			}
			return callee.Attrs
		}
	}
	o.queue = parallel.NewQueue(len(order), func(i int) {
		f := order[i]
		o.Pool.Interrupt()
		o.noticeNewFacts(f, named[f.Index])
		o.runOn(f, steps)
		o.summaries[f.Index].shape = shapeOf(f)
		o.summaries[f.Index].ready.Store(true)
	})
	if o.Pool.Size() > 1 {
		o.queue.Plan(func(i int) int { return order[i].NumValues() }, func(i int, needs func(int)) {
			for _, g := range named[order[i].Index] {
				needs(o.summaries[g.Index].rank - 1)
			}
		})
	}
	err := o.Pool.Each(len(order), func(_, _ int) error {
		o.queue.RunNext()
		return nil
	})
	for _, f := range order {
		f.Attrs, f.CalleeAttrs = o.summaries[f.Index].attrs, nil
	}
	o.summaries, o.queue = nil, nil
	return err
}

// noticeNewFacts makes the passes look at f again if more is now known of a callee.
func (o *optimizer) noticeNewFacts(f *ir.Function, callees []*ir.Function) {
	for _, g := range callees {
		if s := o.await(f, g); s != nil && s.attrs != g.Attrs {
			o.touch(f)
			return
		}
	}
}

// await returns the summary of callee if it comes before caller in the order, and otherwise nil.
func (o *optimizer) await(caller, callee *ir.Function) *summary {
	s := &o.summaries[callee.Index]
	if s.rank == 0 || s.rank >= o.summaries[caller.Index].rank {
		return nil
	}
	if !s.ready.Load() {
		o.queue.Await(s.rank - 1)
		o.Pool.Interrupt() // or the callee may have been left half changed
	}
	return s
}

// finished returns the summary of a callee that this function may consult, or nil.
func (c *body) finished(callee *ir.Function) *summary { return c.await(c.f, callee) }

// mustProgress reports whether a loop of the function that has no effects is sure to end.
func (c *body) mustProgress() bool {
	attrs := c.f.Attrs
	if c.summaries != nil { // inlining may have taken the attribute away in this very round
		attrs = c.summaries[c.f.Index].attrs
	}
	// An atomic load is progress too, and once it has been made plain it cannot be told from another.
	return attrs.Has(ir.MustProgress) && !c.m.OneThread
}
