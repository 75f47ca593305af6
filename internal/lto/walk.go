package lto

// Following references from one definition to the next, through objects and IR alike.

import (
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A part is a definition, or with the index wholeFile, what a file keeps as soon as any of it is live.
type part struct {
	file   *file
	global *ir.Global
	index  uint32
}

const wholeFile = math.MaxUint32

type walk struct {
	find     func(name string) definition
	seen     map[part]bool
	standard map[part]bool // not worth another visit
	work     []part
}

func newWalk(find func(name string) definition) *walk {
	return &walk{find: find, seen: map[part]bool{}}
}

func (w *walk) add(p part) {
	if !w.seen[p] && !w.standard[p] {
		w.seen[p], w.work = true, append(w.work, p)
	}
}

func (w *walk) reachName(name string) {
	if d := w.find(name); d.rank != undefined {
		w.add(part{d.file, d.global, d.index})
	}
}

func (w *walk) reachSymbol(f *file, index uint32) {
	if s := &f.object.Object.Symbols[index]; s.Is(wasm.Local) {
		w.add(part{file: f, index: index})
	} else {
		w.reachName(s.Name)
	}
}

func (w *walk) reachGlobal(f *file, g *ir.Global) {
	if g.Linkage.IsLocal() || g.Linkage == ir.AvailableExternally {
		w.add(part{file: f, global: g})
	}
	if !g.Linkage.IsLocal() {
		w.reachName(g.Name)
	}
}

// run goes on until all is seen, or until it comes to a file that is not allowed. It reports the former.
func (w *walk) run(allowed func(*file) bool) bool {
	for len(w.work) > 0 {
		p := slicex.Pop(&w.work)
		if !allowed(p.file) {
			return false
		}
		if w.add(part{file: p.file, index: wholeFile}); p.file.module != nil {
			w.scanIR(p)
		} else {
			w.scanObject(p)
		}
	}
	return true
}

func (w *walk) scanIR(p part) {
	if p.global != nil && p.global.Alias != nil { // it stays with its own file's body, even if that has lost its name
		w.add(part{file: p.file, global: p.global.Alias.Global})
	}
	if p.global != nil {
		eachUse(p.global, func(use mention) {
			if use.own != nil {
				w.reachGlobal(p.file, use.own)
			} else {
				w.reachName(use.call)
			}
		})
		return
	}
	m := p.file.module
	for _, list := range [][]ir.Structor{m.Constructors, m.Destructors} {
		for _, s := range list {
			if !p.file.dropsStructor(s) {
				w.reachGlobal(p.file, s.Func)
			}
		}
	}
	for _, g := range m.Globals {
		if g.NoStrip && !p.file.hasLost(g) {
			w.reachGlobal(p.file, g)
		}
	}
}

func (w *walk) scanObject(p part) {
	object := p.file.object.Object
	var relocs []wasm.Reloc
	if p.index == wholeFile {
		for _, ctor := range object.InitFuncs {
			if !p.file.object.IsDropped(ctor) {
				w.reachSymbol(p.file, ctor.Symbol)
			}
		}
		for i := range object.Symbols {
			if s := &object.Symbols[i]; s.Is(wasm.NoStrip) && !p.file.object.IsLost(s) {
				w.reachSymbol(p.file, uint32(i))
			}
		}
	} else if s := &object.Symbols[p.index]; s.Kind == wasm.FuncSymbol {
		relocs = object.Funcs[s.Index].Relocs
	} else if s.Kind == wasm.DataSymbol && !s.Is(wasm.Absolute) {
		relocs = object.Segments[s.Index].Relocs
	}
	for _, r := range relocs {
		if r.Type != wasm.RelocTypeIndexLEB {
			w.reachSymbol(p.file, r.Index)
		}
	}
}

// findLiveMembers decides whose constructors run: a member's do if something live refers to it. The linker cannot
// tell the files of the merged IR apart, and would miss a reference that the optimizer has removed.
// A C library is left to the linker, since its constructors serve only its own functions.
func (t *Table) findLiveMembers() {
	var members []*file
	for _, f := range t.files {
		if f.member != nil && !f.isInCLibrary() && f.keepsSomething() {
			members = append(members, f)
		}
	}
	if len(members) == 0 || !t.HasIR() {
		return
	}
	w := newWalk(func(name string) definition { return t.lookUp(t.referent(name)).definition })
	for _, name := range append(t.roots(), link.InitializeName, link.CallDtorsName) {
		w.reachName(name)
	}
	for _, f := range t.files {
		if f.member == nil {
			w.add(part{file: f, index: wholeFile})
		}
		for _, name := range f.mayCall {
			w.reachName(name)
		}
	}
	for _, sym := range t.symbols {
		if sym.isRoot() {
			w.reachName(sym.Name)
		}
	}
	w.run(func(*file) bool { return true })
	for _, f := range members {
		if isLive := w.seen[part{file: f, index: wholeFile}]; f.object != nil {
			f.object.Live = isLive
		} else if !isLive {
			f.module.Constructors, f.module.Destructors = nil, nil
			for _, g := range f.module.Globals {
				g.Retained, g.NoStrip = false, false
			}
		}
	}
}

// keepsSomething reports whether a file has anything that is live only because the file is.
func (f *file) keepsSomething() bool {
	m := f.module
	if m == nil {
		return len(f.object.Object.InitFuncs) > 0
	}
	return len(m.Constructors)+len(m.Destructors) > 0 ||
		slices.ContainsFunc(m.Globals, func(g *ir.Global) bool { return g.NoStrip })
}

// isRoot reports whether a definition is live because it says so.
func (d definition) isRoot() bool {
	if g := d.global; g != nil {
		return g.NoStrip || g.Func != nil && g.Func.ExportName != ""
	}
	return d.file != nil && d.file.object.Object.Symbols[d.index].Is(wasm.Exported|wasm.NoStrip)
}
