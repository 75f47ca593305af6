package lto

// What the table tells the compiler of the world outside the IR, and how it prepares for
// the calls that the compiler adds.

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// foreseeCalls prepares for the symbols that generated code may name.
func (t *Table) foreseeCalls() {
	for i := 0; i < len(t.files); i++ { // the list may grow
		f := t.files[i]
		if f.module == nil {
			continue
		}
		if t.MayCall != nil {
			f.mayCall = t.MayCall(f.module)
		}
		for _, name := range append(f.helpers.Names(), f.mayCall...) {
			t.intern(name).called = true
			t.foresee(t.symbols[name])
		}
	}
}

// foresee sees to it that a reference to sym can come after the IR is compiled. Objects can
// be loaded then, as long as the IR keeps what they name. IR that they need is loaded now.
func (t *Table) foresee(sym *symbol) {
	sym.exposed = true
	m := t.memberFor(sym)
	if m == nil {
		return
	}
	if !m.isObject() {
		t.load(m, sym.Name)
	}
	f := t.peek(m)
	if f == nil || f.loaded || f.foreseen {
		return
	}
	f.foreseen = true
	for i := range f.object.Object.Symbols {
		if s := &f.object.Object.Symbols[i]; s.Is(wasm.Undefined) && !s.Is(wasm.Weak) {
			t.foresee(t.intern(s.Name))
		} else if !s.Is(wasm.Local) {
			t.intern(s.Name).exposed = true
		}
	}
}

// Defines reports whether a file that is loaded defines a symbol.
func (t *Table) Defines(name string) bool { return t.lookUp(name).rank != undefined }

// IsOwn reports whether such a file defines it, and is no part of a C library.
func (t *Table) IsOwn(name string) bool {
	return t.Defines(name) && !t.lookUp(name).file.isInCLibrary()
}

// FilesByMention sorts the names of the files that are loaded, other than
// built-in ones, by whether they have a symbol, defined or not.
func (t *Table) FilesByMention(name string) (with, without []string) {
	for _, f := range t.files {
		has := slices.ContainsFunc(f.mentions, func(m mention) bool { return m.Name == name }) ||
			slices.Contains(f.symbols, t.lookUp(name))
		if has && !f.isBuiltIn() {
			with = append(with, f.name)
		} else if !f.isBuiltIn() {
			without = append(without, f.name)
		}
	}
	return with, without
}

// HasIR reports whether any IR is loaded.
func (t *Table) HasIR() bool {
	return slices.ContainsFunc(t.files, func(f *file) bool { return f.module != nil })
}

// MayUse reports whether the program that is loaded so far may have values of a type.
// Objects do not tell, except that those from the folder of the C library are known not to care.
// Nor do those that define the symbol __irwasm_plain_types.
func (t *Table) MayUse(typ *ir.Type, libraryDir string) bool {
	return slices.ContainsFunc(t.files, func(f *file) bool {
		if f.module != nil {
			return slices.ContainsFunc(f.module.Definitions(), func(f *ir.Function) bool { return uses(f, typ) })
		}
		if slices.Contains(f.symbols, t.lookUp("__irwasm_plain_types")) {
			return false
		}
		if f.member != nil {
			return filepath.Dir(f.member.archive.name) != libraryDir
		}
		return filepath.Dir(f.name) != libraryDir
	})
}

func uses(f *ir.Function, typ *ir.Type) bool {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Type == typ {
				return true
			}
			for i := range v.NumArgs() {
				if v.Arg(i).Type == typ {
					return true
				}
			}
		}
	}
	return false
}

// ObjectsUse reports whether an object other than a built-in one declares a symbol.
func (t *Table) ObjectsUse(name string) bool { return t.lookUp(name).usedByObject }

// Outside returns the definition in an object that a declaration of the merged IR is bound to.
func (t *Table) Outside(f *ir.Function) wasm32.Outside {
	def := t.lookUp(t.referent(f.Name)).definition
	if t.lookUp(f.Name).called {
		def = t.eventual(f.Name)
	}
	if def.file == nil || f.AsksForImport() {
		return wasm32.Outside{}
	}
	return wasm32.Outside{Sig: def.signature(), InLibrary: def.file.isInCLibrary()}
}

// eventual returns the definition that a name has, or gets once it is needed.
// For a member that is IR and not loaded, it has a rank but no file.
func (t *Table) eventual(name string) definition {
	name = t.referent(name)
	sym := *t.lookUp(name)
	sym.Name, sym.lazy = name, cmp.Or(sym.lazy, t.offers[name])
	m := t.memberFor(&sym)
	if m == nil {
		return sym.definition
	}
	def := t.definitionIn(m, name)
	def.rank = weak
	return def
}

func (f *file) isInCLibrary() bool {
	return f != nil && f.object != nil && f.member != nil && f.member.archive.cLibrary
}

// IsStandard reports whether a name stands for a function of a C library, and so does all that it
// calls. A strdup that reaches the program's own malloc does more than the standard says.
// Calls of it may be added at any time. It must not be called concurrently.
func (t *Table) IsStandard(name string) bool {
	w := newWalk(t.eventual)
	w.standard = t.standard
	if w.reachName(name); t.eventual(name).rank == undefined || t.referent(name) != name ||
		!w.run((*file).isInCLibrary) {
		return false
	}
	maps.Copy(t.standard, w.seen)
	return true
}
