package lto

// Adding a module of IR. Which member of an archive is loaded can depend on the order of a file's
// symbols, so they are taken as an object would list them: as its functions, and then its
// variables, first name them. A library call that an instruction stands for counts as well.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen"
)

// A mention is a symbol in a module of IR.
type mention struct {
	*symbol
	own  *ir.Global // nil for a library call that the module only implies
	call string     // the name of that
	pos  ir.Pos
	used bool // unset for a declaration that nothing refers to
}

// eachUse visits the globals that the definition of g names, and the library calls that it implies,
// in order and perhaps more than once. It returns the helpers that g may need beside those.
func eachUse(g *ir.Global, visit func(mention)) (helpers wasmgen.Helpers) {
	if g.Func != nil {
		for _, b := range g.Func.Blocks {
			for v := b.First(); v != nil; v = v.Next() {
				for i := v.NumArgs() - 1; i >= 0; i-- { // a callee comes after its arguments
					if arg := v.Arg(i); arg.Op == ir.OpGlobal {
						visit(mention{own: arg.Global()})
					}
				}
				name, others := wasmgen.LibraryCall(v)
				helpers |= others
				if name != "" {
					visit(mention{call: name, pos: v.Pos})
				}
			}
		}
	}
	g.References(func(target *ir.Global) { visit(mention{own: target}) })
	return helpers
}

// findUses lists what each global of f uses, by Index. Within one list, no global comes twice.
func (t *Table) findUses(f *file) [][]mention {
	globals := f.module.Globals
	uses, helpers := make([][]mention, len(globals)), make([]wasmgen.Helpers, len(globals))
	// A worker takes globals in order, so it can leave out what an earlier function of its own has named.
	named := make([][]bool, t.Pool.Size())
	pool := t.Pool
	pool.Finished = nil // too quick to be worth a report
	t.fail(pool.Each(len(globals), func(worker, i int) error {
		if named[worker] == nil {
			named[worker] = make([]bool, len(globals))
		}
		helpers[i] = eachUse(globals[i], func(use mention) {
			if g := use.own; g == nil {
				uses[i] = append(uses[i], use)
			} else if !g.Linkage.IsLocal() && !named[worker][g.Index] {
				uses[i], named[worker][g.Index] = append(uses[i], use), globals[i].Func != nil
			}
		})
		return nil
	}))
	for _, some := range helpers {
		f.helpers |= some
	}
	return uses
}

func (t *Table) listMentions(f *file) {
	m, uses := f.module, t.findUses(f)
	listed, called := make([]bool, len(m.Globals)), map[string]bool{}
	add := func(g *ir.Global, used bool) {
		if !g.Linkage.IsLocal() && !listed[g.Index] {
			listed[g.Index] = true
			f.mentions = append(f.mentions, mention{symbol: t.intern(g.Name), own: g, pos: g.Pos, used: used})
		}
	}
	addCall := func(use mention) {
		use.symbol, use.used = t.intern(use.call), true
		use.called, use.exposed = true, true
		if m.Definition(use.call) != nil {
			add(m.Definition(use.call), true)
		} else if !called[use.call] {
			f.mentions, called[use.call] = append(f.mentions, use), true
		}
	}
	for _, functions := range []bool{true, false} {
		for i, g := range m.Globals {
			if (g.Func != nil) != functions {
				continue
			}
			if g.Comdat != nil && m.Definition(g.Comdat.Name) != nil { // a group is named before its first member
				add(m.Definition(g.Comdat.Name), true)
			}
			if g.DefinesSymbol() || g.Retained {
				add(g, true)
			}
			for _, use := range uses[i] {
				if use.own != nil {
					add(use.own, true)
				} else {
					addCall(use)
				}
			}
		}
	}
	for _, list := range [][]ir.Structor{m.Constructors, m.Destructors} {
		for _, s := range list {
			add(s.Func, true)
		}
	}
	for _, g := range m.Globals {
		add(g, false)
	}
}

func (t *Table) addModule(f *file) {
	f.module.FlattenAliases()
	t.claimComdats(f)
	t.listMentions(f)
	for i := range f.mentions {
		m := &f.mentions[i]
		switch g := m.own; {
		case g == nil:
			t.refer(reference{file: f, mention: m})
		case g.DefinesSymbol() && !f.hasLost(g):
			t.define(m.symbol, t.irDefinition(f, g))
		case m.used && !g.Linkage.IsWeak():
			t.refer(reference{file: f, mention: m})
		case m.used:
			m.weaklyUsed = true
		}
	}
}

func (t *Table) irDefinition(f *file, g *ir.Global) definition {
	def := definition{file: f, global: g, rank: strong}
	switch {
	case g.Linkage == ir.Common:
		def.rank, def.size, def.align = common, uint32(g.Var.Size), uint8(g.Var.Align)
	case slices.Contains(t.Preferred, g):
		def.rank = preferred
	case g.Linkage.IsWeak():
		def.rank = weak
	}
	return def
}

// A comdat is the group of a name that has won so far.
type comdat struct {
	file  *file
	group *ir.Comdat // nil in an object
	size  int64      // of the variable that it is named after
}

// claimComdats decides which groups of f have lost: those whose name is taken, unless they are larger and ask for that.
func (t *Table) claimComdats(f *file) {
	f.lostComdats = map[*ir.Comdat]bool{}
	for _, g := range f.module.Globals {
		group := g.Comdat
		if group == nil || g.IsDeclaration() {
			continue
		}
		claim, key := comdat{file: f, group: group}, f.module.Lookup(group.Name)
		if key != nil && key.Var != nil {
			claim.size = key.Var.Size
		}
		switch old, taken := t.comdats[group.Name]; {
		// A group that is named after a local global is its module's own.
		case group.Selection == "nodeduplicate", group.Selection == "noduplicates", key != nil && key.Linkage.IsLocal():
			g.Comdat = nil
		case !taken:
			t.comdats[group.Name] = claim
		case group.Selection == "largest" && old.group != nil && claim.size > old.size:
			t.comdats[group.Name] = claim
			old.giveUp()
		case old.group != group:
			f.lostComdats[group] = true
		}
	}
}

// giveUp withdraws the definitions of a group.
func (c comdat) giveUp() {
	c.file.lostComdats[c.group] = true
	for _, m := range c.file.mentions {
		if m.own != nil && m.global == m.own && c.file.hasLost(m.own) {
			m.definition = definition{}
		}
	}
}

// hasLost reports whether g is in a group that has lost. An alias is in the group of what it names.
func (f *file) hasLost(g *ir.Global) bool {
	if g.Alias != nil {
		g = g.Alias.Global
	}
	return g.Comdat != nil && f.lostComdats[g.Comdat]
}
