// Package llir lets irwasm compile a module that was built with github.com/llir/llvm.
//
//	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.IR(llir.Module(m)))
//
// A module means what its printed text means, and is only read. Most are converted directly, in one
// pass, without llir's own Type, Succs and String methods, which fill caches and number values.
// For the rest, a copy is printed and its text is read.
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
	"github.com/irwasm/irwasm/ir/text"
)

// Module returns a reader of m, for irwasm.IR. Any number of compilations may read m
// at once, but nothing may change or print it meanwhile. A module that is ill-typed
// or half built gives an [*ir.Error] that names the function, block and instruction.
func Module(m *ll.Module) ir.Reader {
	return func(sources *ir.Sources, retarget bool) (*ir.Module, error) {
		if m == nil {
			return nil, &ir.Error{File: unnamed, Message: "the module is nil"}
		}
		c := &converter{
			source: m, globals: map[constant.Constant]*ir.Global{}, intrinsics: map[*ll.Func]*normal.Intrinsic{},
			types: map[types.Type]*ir.Type{}, comdats: map[string]*ir.Comdat{},
			blockNumbers: map[*ll.Func]map[*ll.Block]int{},
			nodeNumbers:  map[*metadata.Tuple]int64{}, typeDefs: map[string]types.Type{},
		}
		converted, err := c.convert(sources, retarget)
		if err == nil || c.unprintable {
			return converted, err
		}
		printed, ok := printCopy(m)
		if !ok {
			return nil, err
		}
		name := cmp.Or(m.SourceFilename, unnamed)
		converted, textErr := text.Parse(sources, name, printed, text.Options{Retarget: retarget})
		if textErr != nil && c.loose {
			return nil, textErr
		} else if textErr != nil {
			return nil, err // which says where the fault is in the terms of the caller's program
		}
		return converted, nil
	}
}

const unnamed = "module"

func (c *converter) convert(sources *ir.Sources, retarget bool) (_ *ir.Module, err error) {
	m := c.source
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

// leaveToText gives up on something that is no fault, but that only its text can explain.
func (c *converter) leaveToText(format string, args ...any) {
	c.loose = true
	c.b.Fail(format, args...)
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
	typeDefs     map[string]types.Type
	comdats      map[string]*ir.Comdat
	blockNumbers map[*ll.Func]map[*ll.Block]int // for the functions that have a block's address taken

	nodes       []*metadata.Tuple
	nodeNumbers map[*metadata.Tuple]int64
	tags        *normal.AccessTags

	depth     int // of types and constants
	constants int // converted for the current operand
	locals    locals

	loose       bool // the conversion has stopped at something that may be no fault
	unprintable bool // it has stopped at something that llir would print wrongly, or for ever
}

func (c *converter) module(retarget bool) *ir.Module {
	m := c.source
	c.at(place{})
	c.b.SourceName = m.SourceFilename
	c.b.SetTarget(normal.Target{Triple: m.TargetTriple, Layout: m.DataLayout, TriplePos: c.base, LayoutPos: c.base},
		retarget)
	c.b.AddAsm(strings.Join(m.ModuleAsms, "\n"), c.base)
	if len(m.IFuncs) > 0 {
		c.b.Fail("unsupported ifunc: wasm has no dynamic loader to resolve it")
	}
	for _, t := range m.TypeDefs {
		c.require(t, "a type definition")
		c.typeDefs[t.Name()] = t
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
		c.unprintable = true
		c.b.Fail("a type or constant contains itself, or nests more than %d deep", normal.MaxNesting)
	}
}
