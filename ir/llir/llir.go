// Package llir lets irwasm compile a module that was built with github.com/llir/llvm.
//
//	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.IR(llir.Module(m)))
//
// The module is converted directly, in one pass, and is only read. That rules out
// llir's own Type, Succs and String methods, which fill caches and number values.
package llir

import (
	"cmp"
	"slices"
	"strings"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// Module returns a reader of m, for irwasm.IR. Any number of compilations may read m
// at once, but nothing may change or print it meanwhile. A module that is ill-typed
// or half built gives an [*ir.Error] that names the function, block and instruction.
func Module(m *ll.Module) ir.Reader {
	return func(sources *ir.Sources, retarget bool) (_ *ir.Module, err error) {
		const unnamed = "module"
		if m == nil {
			return nil, &ir.Error{File: unnamed, Message: "the module is nil"}
		}
		c := &converter{
			source: m, globals: map[constant.Constant]*ir.Global{}, intrinsics: map[*ll.Func]*normal.Intrinsic{},
			types: map[types.Type]*ir.Type{}, comdats: map[string]*ir.Comdat{},
			blockNumbers: map[*ll.Func]map[*ll.Block]int{},
			nodeNumbers:  map[*metadata.Tuple]int64{},
		}
		if c.base, err = sources.AddBinary(cmp.Or(m.SourceFilename, unnamed), countPlaces(m), c.describe); err != nil {
			return nil, &ir.Error{Message: err.Error()}
		}
		defer normal.Catch(&err)
		c.b, c.tags = normal.NewModule(sources).NewBuilder(), normal.NewAccessTags(c.node)
		converted := c.module(retarget)
		if slices.ContainsFunc(m.Funcs, func(f *ll.Func) bool { return debugAttachment(f) != nil }) {
			sources.SetDebug(c.base, &debugReader{places: c.places, refs: map[any]ir.DebugRef{}})
		}
		return converted, nil
	}
}

// A converter reads one module.
type converter struct {
	source *ll.Module
	b      *normal.Builder
	base   ir.Pos
	places []place // by position, from base

	globals      map[constant.Constant]*ir.Global
	intrinsics   map[*ll.Func]*normal.Intrinsic // nil for one that is unsupported
	types        map[types.Type]*ir.Type
	comdats      map[string]*ir.Comdat
	blockNumbers map[*ll.Func]map[*ll.Block]int // for the functions that have a block's address taken

	nodes       []*metadata.Tuple
	nodeNumbers map[*metadata.Tuple]int64
	tags        *normal.AccessTags

	depth     int // of types and constants
	constants int // converted for the current operand
	locals    locals
}

func (c *converter) module(retarget bool) *ir.Module {
	m := c.source
	c.at(place{})
	c.b.SourceName = m.SourceFilename
	c.b.SetTarget(normal.Target{Triple: m.TargetTriple, Layout: m.DataLayout, TriplePos: c.base, LayoutPos: c.base},
		retarget)
	if strings.TrimSpace(strings.Join(m.ModuleAsms, "")) != "" {
		c.b.Fail("unsupported module-level asm")
	}
	if len(m.IFuncs) > 0 {
		c.b.Fail("unsupported ifunc: wasm has no dynamic loader to resolve it")
	}
	for _, define := range c.declareGlobals() {
		define()
	}
	c.customSections()
	return c.b.Finish()
}

// descend counts a level of recursion, which the caller takes off c.depth again.
func (c *converter) descend() {
	if c.depth++; c.depth > normal.MaxNesting {
		c.b.Fail("a type or constant contains itself, or nests more than %d deep", normal.MaxNesting)
	}
}
