package opt

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/irwasm/irwasm/internal/frequency"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
)

// An optimizer is the state that all functions share. Workers only read it.
type optimizer struct {
	Config
	m *ir.Module

	late    bool // the chances of more inlining are over
	untyped bool // no access has a type tag, so that writing back what memory holds changes nothing
	lowered bool // the ABI is explicit

	usualLevel  int // of heat, or 0 until it has been estimated
	history     map[*ir.Function]*history
	summaries   []summary             // by Global.Index, during a bottom-up round
	queue       *parallel.Queue       // during a bottom-up round
	library     map[*ir.Function]bool // the declarations that mean what the C standard says
	unaddressed map[*ir.Global]bool   // the variables that are only ever accessed by name
	// lastOrder is the latest bottomUpOrder, for passes that any order leaves right. It may hold removed functions.
	lastOrder []*ir.Function
	// reusesArguments holds the functions whose musttail calls may overwrite their byval parameters.
	reusesArguments map[*ir.Function]bool

	scratches sync.Pool
}

// A history lets a pass skip a function that has not changed since it last ran there.
type history struct {
	version int32
	seen    [numPasses]int32 // by pass, 1 + the version that it left
	heat    float32
	calls   int // of the function, when its heat was estimated
	compact int // the number of values after the last compaction
	// scaffolded says that there are preheaders, which only cleanCFG needs to look at.
	scaffolded bool
}

// touch records that f, or something that it depends on, has changed.
func (o *optimizer) touch(f *ir.Function) {
	if h := o.history[f]; h != nil {
		h.version++
	}
}

// A body is one function while a worker optimizes it. Between passes, its blocks
// are all reachable and in reverse postorder.
type body struct {
	*optimizer
	f       *ir.Function
	scratch *scratch

	// reshaped must be set by whatever changes an edge or adds a block.
	reshaped bool
	domTree  *ir.DomTree
	loops    *ir.Loops
	// scaffolded is set by a pass that has added preheaders.
	scaffolded bool
	// passCount numbers the passes as they start. The one numbered indexedFor can use the memory index as it is.
	passCount, indexedFor int
}

// scratch is the memory that a worker reuses from one function to the next.
type scratch struct {
	body       body
	dom        ir.DomTree
	frequency  frequency.Estimate
	simplifier simplifier
	promoter   promoter
	splitter   splitter
	aliasing   aliases
	memory     memoryIndex
	stage      stage
	walker     useWalker
	copies     table[*ir.Value]
	marks      table[bool]
	values     []*ir.Value
}

// settle restores the order of the blocks after a change to the graph.
func (c *body) settle() {
	if c.reshaped {
		c.f.SortBlocks()
		c.reshaped, c.domTree = false, nil
	}
}

func (c *body) dominators() *ir.DomTree {
	if c.settle(); c.domTree == nil {
		c.domTree, c.loops = c.scratch.dom.Compute(c.f), nil
	}
	return c.domTree
}

func (o *optimizer) keepsSmall(f *ir.Function) bool {
	return o.Level == Os || f.Attrs.Has(ir.OptSize|ir.MinSize)
}

func (c *body) forSize() bool { return c.keepsSmall(c.f) }

func (o *optimizer) run(rounds []round) error {
	functions := o.m.Definitions()
	histories := make([]history, len(functions))
	o.history = make(map[*ir.Function]*history, len(functions))
	for i, f := range functions {
		histories[i].compact, o.history[f] = f.NumValues(), &histories[i]
	}
	var typed atomic.Bool
	o.Pool.EachSpan(len(functions), func(_, first, end int) {
		for _, f := range functions[first:end] {
			if f.SortBlocks(); !typed.Load() && hasInstruction(f, hasTypeTag) {
				typed.Store(true)
			}
		}
	})
	o.untyped = !typed.Load()
	for _, r := range rounds {
		var err error
		if r.late && !o.late {
			o.late = true
			for f := range o.history {
				o.touch(f)
			}
		}
		switch steps := r.passes; {
		case passes[steps[0]].onModule != nil:
			for i := 0; i < len(steps) && err == nil; i++ {
				err = o.runOnModule(&passes[steps[i]])
			}
		case r.bottomUp:
			err = o.runBottomUp(steps)
		default:
			err = o.eachFunction(o.m.Definitions(), func(f *ir.Function) { o.runOn(f, steps) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *optimizer) runOnModule(p *pass) error {
	if !o.mayRewrite(p.name, "") {
		return nil
	}
	start := time.Now()
	if err := parallel.Guard(func() error {
		defer parallel.Blame(&p.name, "")
		return p.onModule(o)
	}); err != nil {
		return err
	}
	if o.Time != nil {
		o.Time(p.name, time.Since(start))
	}
	if o.VerifyEach {
		if err := ir.Verify(o.m); err != nil {
			return fmt.Errorf("internal error in pass %s: %w", p.name, err)
		}
	}
	o.report(p.name)
	if o.PrintAfter == p.name {
		for _, f := range o.m.Definitions() {
			o.Print(p.name, f)
		}
	}
	return nil
}

// withBody lends do a body for f, and settles it afterwards.
func (o *optimizer) withBody(f *ir.Function, do func(*body)) {
	s, _ := o.scratches.Get().(*scratch)
	if s == nil {
		s = new(scratch)
	}
	s.body = body{optimizer: o, f: f, scratch: s}
	do(&s.body)
	s.body.settle()
	o.scratches.Put(s)
}

func (o *optimizer) eachFunction(functions []*ir.Function, do func(*ir.Function)) error {
	size := func(i int) int { return functions[i].NumValues() }
	return o.Pool.EachBySize(len(functions), size, func(_, i int) error {
		do(functions[i])
		return nil
	})
}

// filter lets a module pass find in parallel the few functions that it has to look at in order.
func (o *optimizer) filter(functions []*ir.Function, keep func(*ir.Function) bool) []*ir.Function {
	kept := make([]*ir.Function, len(functions))
	o.Pool.EachSpan(len(functions), func(_, first, end int) {
		for i := first; i < end; i++ {
			if keep(functions[i]) {
				kept[i] = functions[i]
			}
		}
	})
	return slices.DeleteFunc(kept, func(f *ir.Function) bool { return f == nil })
}

// each lets a module pass work on functions in parallel. The rewrite reports whether it changed one.
func (o *optimizer) each(functions []*ir.Function, name string, rewrite func(*body) bool) error {
	return o.eachFunction(functions, func(f *ir.Function) {
		defer parallel.Blame(&name, f.Name)
		o.withBody(f, func(c *body) {
			if rewrite(c) {
				o.touch(c.f)
			}
		})
	})
}

// runOn runs function passes one after another, while the function is in cache.
func (o *optimizer) runOn(f *ir.Function, steps []passID) {
	var current string
	defer parallel.Blame(&current, f.Name)
	h, inRound := o.history[f]
	if h == nil {
		h = &history{}
	}
	o.withBody(f, func(c *body) {
		for _, id := range steps {
			p := &passes[id]
			if o.Pool.Err() != nil { // whoever called will see it too
				return
			}
			isDue, clears := h.seen[id] != h.version+1 || p.consultsCallees, id == passCFG && h.scaffolded
			if current = p.name; !isDue && !clears || !o.mayRewrite(p.name, f.Name) {
				continue
			}
			if c.runPass(p) && isDue { // taking preheaders away again gives no other pass anything new
				h.version++
			}
			h.seen[id], h.scaffolded = h.version+1, h.scaffolded && !clears || c.scaffolded
			// Tables indexed by ID cost what the IDs span, dead ones included.
			if f.NumValues() > h.compact+h.compact/2 || p.shrinks && f.NumValues() > smallFunction {
				f.Compact()
				h.compact, c.indexedFor = max(f.NumValues(), smallFunction), 0
			}
		}
		if inRound {
			f.Repack()
		}
	})
}

// smallFunction is the number of values below which compaction gains nothing.
const smallFunction = 32

func (c *body) runPass(p *pass) bool {
	var start time.Time
	if c.Time != nil {
		start = time.Now()
	}
	c.passCount, c.scaffolded = c.passCount+1, false
	changed := p.onFunction(c)
	c.settle()
	if c.Time != nil {
		c.Time(p.name, time.Since(start))
	}
	if c.VerifyEach {
		if err := ir.VerifyFunction(c.m, c.f); err != nil {
			panic(err)
		}
	}
	if c.PrintAfter == p.name {
		c.Print(p.name, c.f)
	}
	if changed || c.scaffolded || p.consultsCallees { // inference changes no body
		c.report(p.name)
	}
	return changed
}

// report calls Changed. Meanwhile the functions have the attributes that a bottom-up round is holding back.
func (o *optimizer) report(pass string) {
	if o.Changed == nil {
		return
	}
	swap := func() {
		for i := range o.summaries {
			if s, f := &o.summaries[i], o.m.Globals[i].Func; s.rank != 0 {
				s.attrs, f.Attrs = f.Attrs, s.attrs
			}
		}
	}
	swap()
	o.Changed(pass)
	swap()
}

func (o *optimizer) mayRewrite(pass, function string) bool {
	return o.Allow == nil || o.Allow(pass, function)
}
