package text

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

// bodyNames are the names in the function that is being printed.
type bodyNames struct {
	values []valueName // by ID
	blocks map[*ir.Block]*printedBlock
	taken  uniqueNames
	next   int
}

type valueName struct {
	of   *ir.Value
	name string
}

type printedBlock struct {
	name  string
	place int
	edges []printedEdge // by index in Succs
}

// A printedEdge says how LLVM sees an edge. There a phi has an entry for each mention
// of its block in a terminator, and all the entries for one predecessor must agree.
type printedEdge struct {
	mentions   int
	trampoline string // the name of a block on the edge, if it needs one
}

func (n *bodyNames) claim(name string) string {
	if name != "" {
		return spellName(n.taken.claim(name))
	}
	n.next++
	return strconv.Itoa(n.next - 1)
}

func (p *printer) nameBody(f *ir.Function) {
	n := &p.body
	*n = bodyNames{
		values: make([]valueName, f.NumValues()), blocks: make(map[*ir.Block]*printedBlock, len(f.Blocks)),
		taken: uniqueNames{},
	}
	name := func(v *ir.Value) {
		if v.Type != ir.Void && uint(v.ID) < uint(len(n.values)) {
			n.values[v.ID] = valueName{v, n.claim(f.NameOf(v))}
		}
	}
	for _, v := range f.Params {
		name(v)
	}
	for i, b := range f.Blocks {
		printed := &printedBlock{name: n.claim(b.Name), place: i, edges: make([]printedEdge, len(b.Succs))}
		n.blocks[b] = printed
		for v := range b.Values() {
			name(v)
		}
		p.tolerate(func() { n.planEdges(b, printed.edges) })
	}
}

func (n *bodyNames) planEdges(b *ir.Block, edges []printedEdge) {
	isSwitch := b.Last() != nil && b.Last().Op == ir.OpSwitch
	for i := range edges {
		if i == 0 || !isSwitch {
			edges[i].mentions = 1
		}
	}
	if isSwitch {
		for _, c := range b.Last().Cases() {
			edges[c.Succ].mentions++
		}
	}
	direct := map[*ir.Block]int{}
	for i, e := range b.Succs {
		if edges[i].mentions == 0 || !e.Block.HasPhis() {
			continue
		}
		first, repeated := direct[e.Block]
		if !repeated {
			direct[e.Block] = e.Index
			continue
		}
		for phi := range e.Block.Phis() {
			if phi.Arg(first) != phi.Arg(e.Index) {
				edges[i].trampoline = n.claim("")
				break
			}
		}
	}
}

func (p *printer) function(f *ir.Function) {
	p.nameBody(f)
	p.writeIf(f.IsDefined(), "define ")
	p.writeIf(!f.IsDefined(), "declare ")
	p.linkage(&f.Global)
	p.out = p.out[:len(p.out)-1] // the signature starts with its own space
	p.tolerate(func() { p.signature(f) })
	if !f.IsDefined() {
		p.write("\n")
		return
	}
	if f.Personality != nil {
		p.write(" personality ptr ")
		p.symbol(f.Personality)
	}
	p.write(" {")
	for _, b := range f.Blocks {
		p.block(b)
	}
	p.write("}\n")
}

func (p *printer) signature(f *ir.Function) {
	p.result(f.Conv, f.Attrs.Result, f.Sig.Result())
	p.typ(f.Sig.Result())
	p.write(" ")
	p.symbol(&f.Global)
	p.write("(")
	for i, t := range f.Sig.Params() {
		p.writeIf(i > 0, ", ")
		p.typ(t)
		if p.paramAttrs(f.Attrs.Param(i), t); f.IsDefined() {
			p.write(" ")
			p.value(f.Params[i])
		}
	}
	p.endParams(f.Sig.Variadic, len(f.Sig.Params()))
	p.writeIf(f.UnnamedAddr, " unnamed_addr")
	p.funcAttrs(f.Attrs.Func&^ir.Builtin, p.capture(func() {
		if h := f.Hooks; h != nil {
			p.writeIf(h.Entry != "", ` "instrument-function-entry"=`, quote(h.Entry))
			p.writeIf(h.InlinedEntry != "", ` "instrument-function-entry-inlined"=`, quote(h.InlinedEntry))
			p.writeIf(h.Exit != "", ` "instrument-function-exit"=`, quote(h.Exit))
			p.writeIf(h.InlinedExit != "", ` "instrument-function-exit-inlined"=`, quote(h.InlinedExit))
		}
		_, isSpecial := feature.OfCPU(f.CPU)
		p.writeIf(isSpecial, ` "target-cpu"=`, quote(f.CPU))
		p.writeIf(f.Features != "", ` "target-features"=`, quote(f.Features))
		p.writeIf(f.ExportName != "", ` "wasm-export-name"=`, quote(f.ExportName))
		p.writeIf(f.ImportModule != "", ` "wasm-import-module"=`, quote(f.ImportModule))
		p.writeIf(f.ImportName != "", ` "wasm-import-name"=`, quote(f.ImportName))
	}))
	p.placement(&f.Global, " ")
}

func (p *printer) block(b *ir.Block) {
	printed := p.body.blocks[b]
	p.writeIf(printed.place > 0 || b.Name != "", "\n", printed.name, ":")
	p.write("\n")
	var entries []phiEntry
	if b.HasPhis() {
		p.tolerate(func() { entries = p.phiEntries(b) })
	}
	for v := range b.Values() {
		p.write("  ")
		p.tolerate(func() {
			if v.Type != ir.Void {
				p.value(v)
				p.write(" = ")
			}
			if v.Op == ir.OpPhi {
				p.phi(v, entries)
			} else {
				p.instruction(v)
			}
		})
		p.write("\n")
	}
	for i, e := range printed.edges {
		if e.trampoline != "" {
			p.write("\n", e.trampoline, ":\n  br label %", p.blockName(b.Succ(i)), "\n")
		}
	}
}

func (p *printer) blockName(b *ir.Block) string {
	if printed := p.body.blocks[b]; printed != nil {
		return printed.name
	}
	return "<not in the function>"
}

// successor writes where the i-th edge of b leads.
func (p *printer) successor(b *ir.Block, i int) {
	p.write("label %", cmp.Or(p.body.blocks[b].edges[i].trampoline, p.blockName(b.Succ(i))))
}

type phiEntry struct {
	operand int
	from    string
	place   int
}

// phiEntries lists the entries in the order of their blocks, which reading the text back keeps.
func (p *printer) phiEntries(b *ir.Block) (entries []phiEntry) {
	for i, e := range b.Preds {
		from := p.body.blocks[e.Block]
		edge := from.edges[e.Index]
		if edge.trampoline != "" {
			entries = append(entries, phiEntry{i, edge.trampoline, from.place})
			continue
		}
		for range edge.mentions {
			entries = append(entries, phiEntry{i, from.name, from.place})
		}
	}
	slices.SortStableFunc(entries, func(x, y phiEntry) int { return x.place - y.place })
	return entries
}

func (p *printer) phi(v *ir.Value, entries []phiEntry) {
	p.opcode(v)
	p.typ(v.Type)
	for i, entry := range entries {
		p.writeIf(i > 0, ",")
		p.write(" [ ")
		p.value(v.Arg(entry.operand))
		p.write(", %", entry.from, " ]")
	}
}
