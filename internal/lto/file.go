package lto

// Files, and adding those that are objects.

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/adopt"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A file is an object or a module of IR.
type file struct {
	name   string
	member *member // nil unless it comes from an archive
	loaded bool
	// foreseen says that generated code may have this member loaded late, and that the table is ready for that.
	foreseen   bool
	catchesAll bool // it had handlers for any tag, before it was adopted

	object  *link.Input
	symbols []*symbol // by index in the object; nil for local ones

	module      *ir.Module
	mentions    []mention
	lostComdats map[*ir.Comdat]bool
	helpers     wasmgen.Helpers           // those that its code may need
	mayCall     []string                  // what else lowering may add
	replaced    map[*ir.Global]ir.Address // while merging
}

func (f *file) isBuiltIn() bool { return f.member != nil && f.member.archive.builtIn }

func objectFile(object *wasm.Object) *file {
	object, catchesAll := adopt.Object(object)
	return &file{name: object.Name, object: &link.Input{Object: object}, catchesAll: catchesAll}
}

// checkTags refuses a link in which cleanups would miss an exception, since adopting has left them one tag to catch.
func (t *Table) checkTags() error {
	if i := slices.IndexFunc(t.files, func(f *file) bool { return f.catchesAll }); i >= 0 {
		for _, f := range t.files {
			if f.object != nil && adopt.HasOwnTag(f.object.Object) {
				return fmt.Errorf("%s: what it throws with a tag of its own would skip the cleanups of %s",
					f.name, t.files[i].name)
			}
		}
	}
	return nil
}

// AddObject adds an object that has passed Verify, as those from wasm.ReadObject have.
func (t *Table) AddObject(object *wasm.Object) { t.add(objectFile(object)) }

// AddIR adds a module, which the table uses up. Its positions belong to the table's Sources.
func (t *Table) AddIR(name string, m *ir.Module) { t.add(&file{name: name, module: m}) }

func (t *Table) add(f *file) {
	f.loaded = true
	if f.module != nil {
		t.addModule(f)
	} else {
		t.addObject(f)
	}
	t.files = append(t.files, f)
	if f.object != nil {
		f.object.Place = uint32(len(t.files))
	}
}

func (t *Table) addObject(f *file) {
	in, object := f.object, f.object.Object
	in.Member, in.Lost = f.member != nil, make([]bool, 1+len(object.Comdats))
	for i, name := range object.Comdats {
		_, in.Lost[i+1] = t.comdats[name]
		if !in.Lost[i+1] {
			t.comdats[name] = comdat{file: f}
		}
	}
	f.symbols = make([]*symbol, len(object.Symbols))
	for i := range object.Symbols {
		s := &object.Symbols[i]
		if s.Is(wasm.Local) {
			continue
		}
		sym := t.intern(s.Name)
		// A definition exposes the symbol too: if it loses, the object's own uses go to the winner.
		f.symbols[i], sym.exposed = sym, true
		if !s.Is(wasm.Undefined) && !in.IsLost(s) {
			t.define(sym, objectDefinition(f, uint32(i)))
			continue
		}
		sym.usedByObject = sym.usedByObject || !f.isBuiltIn()
		if !s.Is(wasm.Weak) {
			t.refer(reference{file: f, index: uint32(i)})
		}
	}
}

func objectDefinition(f *file, index uint32) definition {
	def, s := definition{file: f, index: index, rank: strong}, &f.object.Object.Symbols[index]
	if !s.Is(wasm.Weak) {
		return def
	}
	def.rank = weak
	if s.Kind == wasm.DataSymbol && !s.Is(wasm.Absolute) {
		if segment := &f.object.Object.Segments[s.Index]; segment.IsCommon(s.Name) {
			def.rank, def.size, def.align = common, segment.Size, segment.Align
		}
	}
	return def
}

// alignCommon gives a common symbol of an object the alignment that a smaller one has asked for.
func alignCommon(sym *symbol) {
	in := sym.file.object
	if index := in.Object.Symbols[sym.index].Index; in.Object.Segments[index].Align < sym.align {
		own := *in.Object // others may share it
		own.Segments = slices.Clone(own.Segments)
		own.Segments[index].Align, in.Object = sym.align, &own
	}
}
