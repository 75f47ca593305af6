package wasm32

import (
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/remarks"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// Config says how to lower a module.
type Config struct {
	Pool parallel.Pool
	// Optimize lets closed functions leave the Basic C ABI.
	Optimize bool
	// Origin may be nil if the module is the only input.
	*Origin
	// InCLibrary, if not nil, reports whether the link binds a declaration to a C library for WASI.
	InCLibrary func(*ir.Function) bool
	// Cleanup, if not nil, is called in parallel, once all signatures are
	// final, on the functions in which lowering left something to simplify.
	Cleanup func(*ir.Function)
	// Remarks, if not nil, is told what is decided.
	Remarks *remarks.Log
}

// Lower rewrites a verified module so that every function and call takes and
// returns only wasm values: i32, i64, ptr, float, double and, with SIMD,
// 128-bit vectors. A closed function may return a struct of those. No variadic
// type or operation, destructor, or attribute that affects passing is left.
// A direct call whose wasm type is not its callee's becomes a trap.
//
//	%r = call signext i8 @f(ptr byval(%T) %p)
//
// becomes
//
//	memcpy(%slot, %p, sizeof %T)
//	%wide = call range(i32 -128, 128) i32 @f(ptr %slot)
//	%r = trunc i32 %wide to i8
//
// It takes one pass over the instructions, and time linear in what it rewrites.
func Lower(m *ir.Module, cfg Config) error {
	return lower(m, cfg, basicC(m.Features.Has(feature.SIMD128)))
}

// A lowering is what the workers share. Each changes only its function's body and plan.
type lowering struct {
	Config
	module *ir.Module
	plans  []plan // by Global.Index

	readers map[*ir.Function]readers // nil if the C library has that style too
}

// A plan is what is decided about one function.
type plan struct {
	plain      bool // its signature and attributes stay as they are
	defined    bool // other workers may not look at its blocks
	closed     bool
	multiValue bool
	untidy     bool // worth a Cleanup
	// overwrites says that a musttail call in it may write its byval parameters, though no instruction shows it.
	overwrites bool
	// readers are it or its callees, if they read a byval argument and their attributes may deny that.
	readers []*ir.Function

	// The new signature waits here, while callers consult the old one.
	sig    *ir.Type
	attrs  *ir.Attrs
	params []*ir.Value
}

func lower(m *ir.Module, cfg Config, conv convention) (err error) {
	if cfg.Origin == nil {
		if cfg.Origin, err = OriginOf([]*ir.Module{m}, func(string) bool { return false }); err != nil {
			return err
		}
	}
	registerDestructors(m)
	settlePrototypes(m)
	cloneThunks(m)

	l := &lowering{Config: cfg, module: m, plans: make([]plan, len(m.Globals))}
	if l.style != libraryStyle {
		l.readers = findReaders(m, l.outsideReaders)
	}
	workers := make([]*worker, cfg.Pool.Size())
	for i := range workers {
		both := newClassifiers(conv, m.Layout)
		workers[i] = &worker{lowering: l, classifiers: both, sites: map[siteKey]*callPlan{}}
	}
	if cfg.Optimize {
		workers[0].choosePrivateConventions()
	}
	var functions []*ir.Function
	for _, g := range m.Globals {
		if f := g.Func; f != nil {
			functions = append(functions, f)
			p := &l.plans[f.Index]
			p.plain, p.defined = isPlain(f.Sig, f.Attrs), f.IsDefined()
			p.overwrites = !p.plain && f.MakesMustTailCall()
		}
	}
	err = cfg.Pool.Each(len(functions), func(worker, i int) error {
		pass := "lower-abi"
		defer parallel.Blame(&pass, functions[i].Name)
		return workers[worker].lowerFunction(functions[i])
	})
	if err != nil {
		return err
	}
	return l.finish(functions)
}

// finish installs the new signatures and cleans up.
func (l *lowering) finish(functions []*ir.Function) error {
	var readers, untidy []*ir.Function
	for _, f := range functions {
		p := &l.plans[f.Index]
		if !p.plain {
			f.SetSignature(p.sig, p.attrs, p.params)
		}
		readers = append(readers, p.readers...)
		if p.untidy && l.Cleanup != nil {
			untidy = append(untidy, f)
		}
	}
	admitReads(l.module, readers)
	size := func(i int) int { return untidy[i].NumValues() }
	return l.Pool.EachBySize(len(untidy), size, func(_, i int) error {
		l.Cleanup(untidy[i])
		return nil
	})
}
