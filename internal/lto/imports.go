package lto

// Imports. A declaration that is to be imported gets a symbol apart from the one of its name. So the
// built-in library keeps its own function of that name, and two files can name different modules.

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type importKey struct{ symbol, module, field string }

// bindToImport makes an import of a reference that no input has a definition for, if it asks for that,
// or if that is allowed and the built-in function of its name is of no use to it.
func (t *Table) bindToImport(r reference) bool {
	var module, field string
	sym := r.symbol()
	if r.mention == nil {
		s := &r.file.object.Object.Symbols[r.index]
		module, field = s.ImportModule, s.ImportName
	} else if g := r.mention.own; g != nil && g.Func != nil {
		module, field = g.Func.ImportModule, g.Func.ImportName
	}
	isOurs := r.file.isBuiltIn() || r.file == t.generated
	if module == "" && field == "" && (!t.AllowUndefined || isOurs || !t.misfitsBuiltIn(r)) {
		return false
	}
	key := importKey{sym.Name, cmp.Or(module, wasm.DefaultImportModule), cmp.Or(field, sym.Name)}
	if t.imports[key] == nil {
		t.imports[key] = &symbol{Symbol: link.Symbol{
			Name: sym.Name, Required: true, ImportModule: key.module, ImportName: key.field,
		}}
	}
	sym.asImport = cmp.Or(sym.asImport, t.imports[key])
	if r.mention != nil {
		r.mention.symbol = t.imports[key]
	} else {
		r.file.symbols[r.index] = t.imports[key]
	}
	return true
}

// bound returns the symbol that a plain reference to sym stands for: without a definition, an import of its name.
func (sym *symbol) bound() *symbol {
	if sym.rank == undefined && sym.asImport != nil {
		return sym.asImport
	}
	return sym
}

// misfitsBuiltIn reports whether r declares a function that cannot call the built-in one of its name.
func (t *Table) misfitsBuiltIn(r reference) bool {
	name := r.symbol().Name
	m := t.builtInMember(name)
	if m == nil {
		return false
	}
	def := t.definitionIn(m, name)
	if r.mention != nil {
		g, sig := r.mention.own, def.signature()
		return g != nil && g.Func != nil && sig != nil &&
			!wasm32.CanReach(r.file.module, g.Func, wasm32.Outside{Sig: sig, InLibrary: true})
	}
	// An object that only takes the address need not know the type.
	isCall := func(at wasm.Reloc) bool { return at.Type == wasm.RelocFuncIndexLEB && at.Index == r.index }
	use := definition{file: r.file, index: r.index}
	return def.isFunction() && use.isFunction() && !def.ref().Type().Equal(use.ref().Type()) &&
		slices.ContainsFunc(r.file.object.Object.Funcs, func(f wasm.Func) bool {
			return slices.ContainsFunc(f.Relocs, isCall)
		})
}

// definitionIn returns the definition of a name in a member, loaded or not. It has no file unless that is an object.
func (t *Table) definitionIn(m *member, name string) definition {
	if f := t.peek(m); f != nil && f.object != nil {
		defines := func(s wasm.Symbol) bool { return s.Name == name && !s.Is(wasm.Undefined|wasm.Local) }
		if i := slices.IndexFunc(f.object.Object.Symbols, defines); i >= 0 {
			return definition{file: f, index: uint32(i)}
		}
	}
	return definition{}
}

// ref returns d if it is in an object, and else the zero Ref.
func (d definition) ref() link.Ref {
	if d.file == nil || d.file.object == nil {
		return link.Ref{}
	}
	return link.Ref{Input: d.file.object, Index: d.index}
}

func (d definition) isFunction() bool {
	return d.ref().Input != nil && d.file.object.Object.Symbols[d.index].Kind == wasm.FuncSymbol
}

var irTypes = map[wasm.ValType]*ir.Type{
	wasm.I32: ir.I32, wasm.I64: ir.I64, wasm.F32: ir.F32, wasm.F64: ir.F64,
	wasm.ExternRef: ir.ExternRef, wasm.FuncRef: ir.FuncRef,
}

// signature returns the type of a function that an object defines, if IR can spell it, and else nil.
func (d definition) signature() *ir.Type {
	if !d.isFunction() {
		return nil
	}
	sig := d.ref().Type()
	types := make([]*ir.Type, 0, len(sig.Params)+1)
	for _, t := range slices.Concat(sig.Params, sig.Results) {
		types = append(types, irTypes[t])
	}
	types = append(types, ir.Void)
	if len(sig.Results) > 1 || slices.Contains(types, nil) {
		return nil
	}
	return ir.Func(types[len(sig.Params)], types[:len(sig.Params)], false)
}
