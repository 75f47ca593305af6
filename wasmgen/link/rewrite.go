package link

// Handing the live code to package rewrite, and taking back what it has made of it.

import (
	"errors"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/rewrite"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A rewriting is the module as package rewrite sees it.
type rewriting struct {
	rewrite.Program
	funcs   []*function  // parallel to Funcs
	targets []target     // parallel to Callees
	types   []*signature // parallel to Types
	first   map[*input]firstIndices
}

// firstIndices says where the symbols and types of one input start among those of all.
type firstIndices struct{ symbols, types uint32 }

// rewriteCode runs between marking what is live and laying it out.
func (m *module) rewriteCode() error {
	if m.features.Has(wasm.ExceptionHandling) && m.config.Forbidden.Has(wasm.ExceptionHandling) {
		return errors.New("an object needs features that are turned off: exception-handling")
	}
	m.numberSlots()
	r, err := m.newRewriting()
	if err != nil {
		return err
	}
	err = rewrite.Run(&r.Program, rewrite.Config{
		Optimize: m.config.Goal != AsItIs, Size: m.config.Goal == Size, Inline: m.config.Strip,
		UnusedLowBytes: wasm.UnusedLowBytes, Pool: m.config.Pool,
	})
	if err != nil {
		return err
	}
	m.adopt(r)
	return nil
}

func (m *module) newRewriting() (*rewriting, error) {
	m.indexFuncs()
	r := &rewriting{funcs: slices.Concat(m.imports, m.funcs), first: map[*input]firstIndices{}}
	funcs := make([]rewrite.Func, len(r.funcs))
	for _, in := range append([]*input{m.own}, m.inputs...) {
		r.first[in] = firstIndices{uint32(len(r.targets)), uint32(len(r.types))}
		r.targets, r.types = append(r.targets, in.targets...), append(r.types, in.types...)
	}
	r.Callees, r.Types = make([]*rewrite.Func, len(r.targets)), make([]*wasm.FuncType, len(r.types))
	for i := range r.targets {
		if callee := r.targets[i].callee; callee != nil {
			r.Callees[i] = &funcs[callee.index]
		}
	}
	for i, sig := range r.types {
		if sig != nil {
			r.Types[i] = &sig.FuncType
		}
	}
	for i, f := range r.funcs {
		if err := m.findLines(f); err != nil {
			return nil, err
		}
		funcs[i] = rewrite.Func{
			Type: &f.sig.FuncType, Source: f.source(), Root: f.indexed || f.slot != 0, Indexed: f.indexed,
			Def: f.def, FirstSymbol: r.first[f.in].symbols, FirstType: r.first[f.in].types, Lines: f.lines,
		}
		r.Funcs = append(r.Funcs, &funcs[i])
	}
	for _, e := range m.exports {
		if e.fn != nil {
			funcs[e.fn.index].Root = true
		}
	}
	if f := m.zeroMemory; f != nil {
		funcs[f.index].Def = nil // it is written after the layout
	}
	return r, nil
}

func (f *function) source() rewrite.Source {
	switch {
	case f.def != nil && f.in.generated:
		return rewrite.Generated
	case f.def != nil && f.in.lazy:
		return rewrite.Library
	}
	return rewrite.Object
}

// adopt takes over the new callees, bodies and counts of uses.
func (m *module) adopt(r *rewriting) {
	for in, s := range r.first {
		for i := range in.targets {
			if callee := r.Callees[s.symbols+uint32(i)]; callee != nil {
				in.targets[i].callee = r.funcs[callee.Index()]
			}
		}
	}
	for i := range r.targets {
		if callee := r.Callees[i]; callee != nil {
			r.targets[i].callee = r.funcs[callee.Index()]
		}
	}
	for i, f := range r.funcs {
		g := r.Funcs[i]
		if f.uses = g.Calls + min(f.slot, 1); g.Def != nil && g.Def != f.def && !g.Dead {
			f.def, f.lines = g.Def, g.Lines
			r.localize(f)
		}
	}
	m.funcs = slices.DeleteFunc(m.funcs, func(f *function) bool { return r.Funcs[f.index].Dead })
}

// localize makes the relocations of a rewritten function count within its input again.
// Those of code that came from another input get new entries there.
func (r *rewriting) localize(f *function) {
	in, s := f.in, r.first[f.in]
	for i := range f.def.Relocs {
		if reloc := &f.def.Relocs[i]; reloc.Type == wasm.RelocTypeIndexLEB {
			reloc.Index = localIndex(&in.types, s.types, len(in.obj.Types), r.types, reloc.Index)
		} else {
			reloc.Index = localIndex(&in.targets, s.symbols, len(in.obj.Symbols), r.targets, reloc.Index)
		}
	}
}

// localIndex returns where all[index] is in own, whose first count items are those of all from start on.
func localIndex[T any](own *[]T, start uint32, count int, all []T, index uint32) uint32 {
	if index-start < uint32(count) {
		return index - start
	}
	*own = append(*own, all[index])
	return uint32(len(*own) - 1)
}
