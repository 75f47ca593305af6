package link

// Handing the live code to package rewrite, and taking back what it has made of it.

import (
	"errors"
	"slices"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/rewrite"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A rewriting is the module as package rewrite sees it.
type rewriting struct {
	rewrite.Program
	funcs   []*function  // parallel to Funcs
	targets []target     // parallel to Symbols
	types   []*signature // parallel to Types
	first   map[*Input]firstIndices
}

// firstIndices says where the symbols and types of one input start among those of all.
type firstIndices struct{ symbols, types uint32 }

// rewriteCode runs between marking what is live and laying it out.
func (m *module) rewriteCode() error {
	m.numberSlots()
	m.indexFuncs()
	r := &rewriting{funcs: slices.Concat(m.imports, m.funcs), first: map[*Input]firstIndices{}}
	r.addInputs(append([]*Input{m.own}, m.Inputs...))
	m.describeFuncs(r)
	r.describeSymbols(m.funcTable)
	usesExceptions := m.features.Has(feature.ExceptionHandling) || len(m.tags) > 0
	err := rewrite.Run(&r.Program, rewrite.Config{
		Optimize: m.config.Goal != AsItIs, Size: m.config.Goal == Size, Inline: m.config.Strip,
		Follow:         m.config.Debug,
		UnusedLowBytes: m.config.UnusedLowBytes, Pool: m.config.Pool, SharedMemory: m.config.SharedMemory,
		LowerExceptions: usesExceptions && !m.config.NativeExceptions && m.hasOnlyPrivateTag(),
	})
	switch {
	case err != nil:
		return err
	case r.Lowered:
		m.tags, m.features = nil, m.features&^feature.ExceptionHandling
	case usesExceptions && m.config.Forbidden.Has(feature.ExceptionHandling):
		return m.needsNativeExceptions(r)
	}
	m.adoptAdditions(r)
	m.adoptChanges(r)
	return nil
}

// findEscaped keeps the runtime's way to std::terminate, if C++ may throw. Rewriting drops it if no export does.
func (m *module) findEscaped() {
	def := m.Definition("__irwasm_escaped")
	if def.Input != nil && def.Input.live && def.symbol().Kind == wasm.FuncSymbol && len(m.tags) > 0 {
		if f := m.define(def).fn; f.sig.Equal(wasm.FuncType{}) {
			m.escaped = f
		}
		m.drain()
	}
}

// hasOnlyPrivateTag reports whether a flag in the module can stand for all its tags.
func (m *module) hasOnlyPrivateTag() bool {
	return len(m.tags) == 0 || len(m.tags) == 1 && !m.tags[0].imported() && len(m.tags[0].sig.Params) == 0 &&
		!m.exportsAny(wasm.ExternTag)
}

func (m *module) exportsAny(kind wasm.ExternKind) bool {
	return slices.ContainsFunc(m.exports, func(e export) bool { return e.kind == kind })
}

// needsNativeExceptions says why the feature cannot be turned off.
func (m *module) needsNativeExceptions(r *rewriting) error {
	const needs = "needs features that are turned off: exception-handling"
	for _, in := range m.Inputs {
		if in.live && in.Object.Features.Has(feature.ExceptionHandling) && !hasPlainTag(in.Object) {
			return errors.New(in.Object.Name + ": " + needs)
		}
	}
	if r.SharesTable {
		return errors.New("throwing from a function in an exported table, or from a funcref, " + needs)
	}
	return errors.New("throwing through code with instructions that irwasm does not know " + needs)
}

// hasPlainTag reports whether obj names a tag without parameters, as our own objects and runtime do.
func hasPlainTag(obj *wasm.Object) bool {
	return slices.ContainsFunc(obj.Symbols, func(s wasm.Symbol) bool {
		if s.Kind == wasm.TagSymbol && !s.Is(wasm.Undefined) {
			s.Type = obj.Tags[s.Index].Type
		}
		return s.Kind == wasm.TagSymbol && len(obj.Types[s.Type].Params) == 0
	})
}

func (r *rewriting) addInputs(inputs []*Input) {
	symbols, types := 0, 0
	for _, in := range inputs {
		r.first[in] = firstIndices{uint32(symbols), uint32(types)}
		symbols, types = symbols+len(in.targets), types+len(in.types)
	}
	r.targets, r.types = make([]target, 0, symbols), make([]*signature, 0, types)
	for _, in := range inputs {
		r.targets, r.types = append(r.targets, in.targets...), append(r.types, in.types...)
	}
}

func (m *module) describeFuncs(r *rewriting) {
	funcs := make([]rewrite.Func, len(r.funcs))
	r.Funcs = make([]*rewrite.Func, len(funcs))
	for i, f := range r.funcs {
		g := &funcs[i]
		r.Funcs[i], *g = g, rewrite.Func{Type: &f.sig.FuncType, Slot: f.slot, Indexed: f.indexed}
		if f.def == nil || m.isWrittenLate(f) {
			continue
		}
		g.Def, g.Origin, g.Features = f.def, f.origin, f.in.Object.Features
		g.FirstSymbol, g.FirstType = r.first[f.in].symbols, r.first[f.in].types
		if f.in.Generated {
			g.Source = rewrite.Generated
		} else if f.in.Member {
			g.Source = rewrite.Library
		}
	}
	for _, e := range m.exports {
		if e.fn != nil {
			funcs[e.fn.index].Exported = true
		}
	}
	if r.SharesTable = m.sharesFunctions(); m.escaped != nil {
		r.Escaped = r.Funcs[m.escaped.index]
	}
}

func (r *rewriting) describeSymbols(funcTable *entity) {
	r.Symbols, r.Types = make([]rewrite.Symbol, len(r.targets)), make([]*wasm.FuncType, len(r.types))
	for i := range r.targets {
		t, s := &r.targets[i], &r.Symbols[i]
		if t.callee != nil {
			s.Callee = r.Funcs[t.callee.index]
		}
		if t.entity != nil {
			s.Global, s.FuncTable = t.entity.global.Type, t.entity == funcTable
		}
	}
	for i, sig := range r.types {
		if sig != nil {
			r.Types[i] = &sig.FuncType
		}
	}
}

// adoptAdditions makes the functions and globals that rewriting has added.
func (m *module) adoptAdditions(r *rewriting) {
	for _, g := range r.Funcs[len(r.funcs):] {
		name := g.Name
		if g.Parent != nil {
			name = r.funcs[g.Parent.Index()].user().Name + name
		}
		f := m.newFunc(name, m.signature(*g.Type)).function
		f.index = uint32(len(r.funcs))
		r.funcs, m.funcs = append(r.funcs, f), append(m.funcs, f)
	}
	for _, s := range r.Symbols[len(r.targets):] {
		var t target
		if s.Callee == nil {
			t.entity = &entity{
				name: s.Name, global: wasm.GlobalType{Type: s.Global, Mutable: true}, init: zeroExpr(s.Global),
			}
			m.globals = append(m.globals, t.entity)
		}
		r.targets = append(r.targets, t)
	}
}

func zeroExpr(t wasm.ValType) []byte {
	op, size := wasm.RefNull, 1
	switch t {
	case wasm.I32:
		op = wasm.I32Const
	case wasm.I64:
		op = wasm.I64Const
	case wasm.F32:
		op, size = wasm.F32Const, 4
	case wasm.F64:
		op, size = wasm.F64Const, 8
	case wasm.V128:
		op, size = wasm.V128Const, 16
	default:
		return []byte{byte(op), byte(t), byte(wasm.End)}
	}
	return wasm.End.Append(append(op.Append(nil), make([]byte, size)...))
}

// adoptChanges takes over the new callees, bodies, exports and counts of uses.
func (m *module) adoptChanges(r *rewriting) {
	for i, s := range r.Symbols {
		if s.Callee != nil {
			r.targets[i].callee = r.funcs[s.Callee.Index()]
		}
	}
	for in, first := range r.first {
		copy(in.targets, r.targets[first.symbols:])
	}
	for i, f := range r.funcs {
		g := r.Funcs[i]
		if f.uses = g.Calls + min(f.slot, 1); g.Def != nil && g.Def != f.def && !g.Dead {
			f.def, f.moves, f.locals = g.Def, g.Moves, g.Locals
			r.localize(f)
		}
	}
	for i := range m.exports {
		if e := &m.exports[i]; e.fn != nil && r.Funcs[e.fn.index].Entry != nil {
			e.fn = r.funcs[r.Funcs[e.fn.index].Entry.Index()]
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
			reloc.Index = localIndex(&in.types, s.types, len(in.Object.Types), r.types, reloc.Index)
		} else {
			reloc.Index = localIndex(&in.targets, s.symbols, len(in.Object.Symbols), r.targets, reloc.Index)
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
