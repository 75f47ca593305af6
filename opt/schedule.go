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

	rank  int // in the stage's order; 0 for a declaration
	ready atomic.Bool
	done  chan struct{}
}

// largestWrapper is the number of values up to which a function is likely to be inlined.
const largestWrapper = 50

// bottomUpOrder returns the defined functions, each after those that it names
// unless they form a cycle. Functions of equal height, which cannot need each
// other, stand together so that workers seldom wait.
func (o *optimizer) bottomUpOrder() []*ir.Function {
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
		for address := range f.Addresses() {
			if g := address.Global().Func; g != nil && g != f && g.IsDefined() && isOpen(g) {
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
			for address := range f.Addresses() {
				below = max(below, height[address.Global().Index])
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
	order := o.bottomUpOrder()
	o.summaries = make([]summary, len(o.m.Globals))
	for i, f := range order {
		s := &o.summaries[f.Index]
		s.attrs, s.rank, s.done = f.Attrs, i+1, make(chan struct{})
		f.CalleeAttrs = func(callee *ir.Function) *ir.Attrs {
			if finished := o.await(f, callee); finished != nil {
				return finished.attrs
			}
			return callee.Attrs
		}
	}
	// Every function that is started must also end, or its callers would wait for ever.
	err := parallel.Pool{Workers: o.Pool.Workers, Finished: o.Pool.Finished}.Each(len(order), func(_, i int) error {
		f := order[i]
		s := &o.summaries[f.Index]
		defer close(s.done)
		if err := o.Pool.Err(); err != nil {
			return err
		}
		o.noticeNewFacts(f)
		o.runOn(f, steps)
		s.shape = shapeOf(f)
		s.ready.Store(true)
		return nil
	})
	for _, f := range order {
		f.Attrs, f.CalleeAttrs = o.summaries[f.Index].attrs, nil
	}
	o.summaries = nil
	return err
}

// noticeNewFacts makes the passes look at f again if more is now known of a callee.
func (o *optimizer) noticeNewFacts(f *ir.Function) {
	for address := range f.Addresses() {
		if g := address.Global().Func; g != nil {
			if s := o.await(f, g); s != nil && s.attrs != g.Attrs {
				o.touch(f)
				return
			}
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
		<-s.done
		o.Pool.Interrupt() // or the callee may have been left half changed
	}
	return s
}

// finished returns the summary of a callee that this function may consult, or nil.
func (c *body) finished(callee *ir.Function) *summary { return c.await(c.f, callee) }
