package debuginfo

// The entries of units, functions and variables. They are made on one goroutine, in the order of the functions.

import (
	"cmp"
	std "debug/dwarf"
	"math"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// A Global is a variable that an object defines.
type Global struct {
	*ir.Variable
	Symbol uint32
}

type builder struct {
	*Survey
	info  *dwarf.Info
	units map[ref]*dwarf.Unit
	unit  *dwarf.Unit // where new entries go
	files map[ref]any

	entries  map[ref]*dwarf.Entry // of types, namespaces and declarations
	unfilled []unfilled
	abstract map[scopeName]*dwarf.Entry // what inlined calls refer to
	homes    map[ref]*dwarf.Entry       // where the static variables of a function go
	nodes    map[ref]ir.DebugNode       // the variables of inlined calls
}

type scopeName struct {
	ref
	name string
}

// Info joins the descriptions of an object's functions and variables.
func (s *Survey) Info(functions []*Function, globals []Global) *dwarf.Info {
	b := &builder{
		Survey: s, info: &dwarf.Info{}, units: map[ref]*dwarf.Unit{}, files: map[ref]any{},
		entries: map[ref]*dwarf.Entry{}, abstract: map[scopeName]*dwarf.Entry{}, homes: map[ref]*dwarf.Entry{},
		nodes: map[ref]ir.DebugNode{},
	}
	for i, f := range functions {
		lines := b.lines(f.rows)
		if b.info.Funcs = append(b.info.Funcs, lines); len(lines) > 0 {
			b.addFunction(uint32(i), f, b.info.Files[lines[0].File])
		}
	}
	for _, g := range globals {
		if reader, offset := s.sources.DebugAt(g.Pos); reader != nil && s.globals[g.Variable] && !small.Build {
			b.addGlobal(g, ref{reader, reader.Global(offset)})
		}
	}
	for len(b.unfilled) > 0 && !small.Build {
		b.fill(slicex.Shift(&b.unfilled))
	}
	return b.info
}

func (b *builder) lines(rows []Row) (lines []dwarf.Line) {
	for i, row := range rows {
		l := dwarf.Line{Offset: row.Offset, Line: uint32(row.Line), Column: uint32(row.Column)}
		if i == 1 {
			l.Flags = dwarf.PrologueEnd
		}
		if row.Line > 0 {
			l.File = b.info.File(dwarf.SourceFile{Directory: row.Directory, Name: row.File})
		} else if len(lines) > 0 {
			l.File = lines[len(lines)-1].File
		} else {
			continue
		}
		lines = dwarf.AppendLine(lines, l)
	}
	return lines
}

// enterUnit makes a unit the current one. All code without metadata shares one.
func (b *builder) enterUnit(r ref, main dwarf.SourceFile) {
	if r.id == 0 {
		r = ref{}
	}
	if b.unit = b.units[r]; b.unit != nil {
		return
	}
	n := r.node()
	if file, ok := b.file(r.to(n.File)).(dwarf.SourceFile); ok {
		main = file
	}
	if b.unit = dwarf.NewUnit(main); n.Encoding != 0 {
		b.unit.Set(std.AttrLanguage, int64(n.Encoding))
	}
	b.units[r], b.info.Units = b.unit, append(b.info.Units, b.unit)
}

// file returns a dwarf.SourceFile or nil.
func (b *builder) file(r ref) any {
	file, known := b.files[r]
	if !known {
		if n := r.node(); n.Kind == ir.DebugFile {
			file = dwarf.SourceFile{Directory: n.Directory, Name: n.Name}
		}
		b.files[r] = file
	}
	return file
}

func (b *builder) addFunction(index uint32, f *Function, file dwarf.SourceFile) {
	r := f.top.subprogram
	if b.enterUnit(r.to(r.node().Unit), file); r.id == 0 || small.Build {
		b.addScopes(b.unit.AddFunc(index, f.top.name, f.size), f.top)
		return
	}
	e := b.subprogram(r)
	e.Set(std.AttrRanges, f.top.ranges)
	e.Set(std.AttrFrameBase, f.frameBase)
	b.unit.Funcs = append(b.unit.Funcs, index)
	if home := b.homes[r]; home == nil || home == b.abstract[scopeName{ref: r}] {
		b.homes[r] = e
	}
	b.addScopes(e, f.top)
}

// subprogram adds a new entry for the definition of a function.
func (b *builder) subprogram(r ref) *dwarf.Entry {
	n := r.node()
	parent, declaration := &b.unit.Entry, b.entry(r.to(n.Declaration))
	if declaration == nil {
		parent = b.container(r.to(n.Scope), 0)
	}
	e := parent.Add(std.TagSubprogram)
	if b.describe(e, r, &n); declaration != nil {
		e.Set(std.AttrSpecification, declaration)
	}
	if types := r.to(r.to(n.Type).node().Elements).node().Operands; len(types) > 0 {
		b.setType(e, r.to(types[0]))
	}
	e.Set(std.AttrExternal, !n.Local)
	return e
}

// describe gives an entry the names and the place of a node.
func (b *builder) describe(e *dwarf.Entry, r ref, n *ir.DebugNode) {
	if n.Name != "" {
		e.Set(std.AttrName, n.Name)
	}
	if n.LinkageName != "" {
		e.Set(std.AttrLinkageName, n.LinkageName)
	}
	if file := b.file(r.to(n.File)); file != nil && n.Line > 0 {
		e.Set(std.AttrDeclFile, file)
		e.Set(std.AttrDeclLine, int64(n.Line))
	}
	if n.Flags&ir.DebugArtificial != 0 {
		e.Set(std.AttrArtificial, true)
	}
}

func (b *builder) variableNode(r ref) ir.DebugNode {
	n, known := b.nodes[r]
	if !known {
		n = r.node()
		b.nodes[r] = n
	}
	return n
}

// addScopes adds what is in a scope, with the parameters first and in order.
func (b *builder) addScopes(to *dwarf.Entry, s *scope) {
	rank := func(v located) int { return cmp.Or(b.variableNode(v.ref).Arg, math.MaxInt) }
	slices.SortStableFunc(s.variables, func(x, y located) int { return cmp.Compare(rank(x), rank(y)) })
	for _, v := range s.variables {
		e, n := to.Add(std.TagVariable), b.variableNode(v.ref)
		if n.Arg != 0 {
			e.Tag = std.TagFormalParameter
		}
		b.describe(e, v.ref, &n)
		if b.setType(e, v.to(n.Type)); v.everywhere != nil {
			e.Set(std.AttrLocation, v.everywhere)
		} else {
			e.Set(std.AttrLocation, v.locations)
		}
	}
	for _, child := range s.children {
		e := to
		switch {
		case len(child.ranges) == 0:
			continue
		case child.subprogram.id != 0 || child.name != "":
			e = b.addInlined(to, child)
		case len(child.variables) > 0:
			e = to.Add(std.TagLexDwarfBlock)
			e.Set(std.AttrRanges, child.ranges)
		}
		b.addScopes(e, child)
	}
}

func (b *builder) addInlined(to *dwarf.Entry, s *scope) *dwarf.Entry {
	const inlined = 1 // DW_INL_inlined
	key := scopeName{s.subprogram, s.name}
	origin := b.abstract[key]
	if origin == nil {
		if s.subprogram.id != 0 {
			origin = b.subprogram(s.subprogram)
			b.homes[s.subprogram] = cmp.Or(b.homes[s.subprogram], origin)
		} else {
			origin = b.unit.Add(std.TagSubprogram)
			origin.Set(std.AttrName, s.name)
		}
		origin.Set(std.AttrInline, int64(inlined))
		b.abstract[key] = origin
	}
	e := to.Add(std.TagInlinedSubroutine)
	e.Set(std.AttrAbstractOrigin, origin)
	if e.Set(std.AttrRanges, s.ranges); s.call.Line > 0 {
		e.Set(std.AttrCallFile, dwarf.SourceFile{Directory: s.call.Directory, Name: s.call.File})
		e.Set(std.AttrCallLine, int64(s.call.Line))
		e.Set(std.AttrCallColumn, int64(s.call.Column))
	}
	return e
}

func (b *builder) addGlobal(g Global, place ref) {
	both := place.node()
	r := place.to(both.Declaration)
	n := r.node()
	if both.Kind != ir.DebugGlobalPlace || n.Kind != ir.DebugGlobal || n.Name == "" {
		return
	}
	var parent *dwarf.Entry
	for outer, steps := r.to(n.Scope), 0; outer.id != 0 && parent == nil && steps < maxNesting; steps++ {
		around := outer.node()
		if around.Kind == ir.DebugUnit {
			b.enterUnit(outer, dwarf.SourceFile{})
		} else if parent = b.homes[outer]; parent == nil && around.Kind == ir.DebugSubprogram {
			return // its function has no code
		}
		outer = outer.to(around.Scope)
	}
	if b.unit == nil {
		b.enterUnit(ref{}, dwarf.SourceFile{Name: g.Name})
	}
	if parent == nil {
		parent = b.container(r.to(n.Scope), 0)
	}
	e := parent.Add(std.TagVariable)
	if declaration := b.entry(r.to(n.Declaration)); declaration != nil {
		e.Set(std.AttrSpecification, declaration)
	}
	b.describe(e, r, &n)
	b.setType(e, r.to(n.Type))
	e.Set(std.AttrExternal, !n.Local)
	if path, ok := pathOf(place.to(both.Extra)); ok && !b.trail.IsDoubted(g.Pos) {
		e.Set(std.AttrLocation, append(dwarf.Expr{{Code: dwarf.OpAddr, Index: g.Symbol}}, path...))
	}
}
