package text

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// Print writes a verified module as IR for LLVM 22. [Parse] reads it back.
func Print(w io.Writer, m *ir.Module) error {
	p := &printer{module: m}
	for _, g := range m.Globals {
		if g.Func == nil {
			p.global(g)
		}
	}
	p.reservedArrays()
	for _, g := range m.Globals {
		if g.Func != nil {
			p.write("\n")
			p.function(g.Func)
		}
	}
	p.trailer()
	// LLVM wants types before their uses, and only now are the used ones known.
	rest := p.out
	p.out = nil
	p.header()
	if _, err := w.Write(p.out); err != nil {
		return err
	}
	_, err := w.Write(rest)
	return err
}

// FormatFunction returns the text of f with its attributes in place. It is meant for
// messages and debugging, and shows what it can of a function that is not valid.
func FormatFunction(f *ir.Function) string {
	p := &printer{}
	p.tolerate(func() { p.function(f) })
	return string(p.out)
}

type printer struct {
	out    []byte
	module *ir.Module // nil for a function on its own
	body   bodyNames

	intrinsics, groups, nodes, comdats numbering
	typeNames                          map[*ir.Type]string
	typeOrder                          []*ir.Type
	usedTypeNames                      uniqueNames
	accessTypes                        map[*ir.AccessType]int
}

// A numbering lists distinct strings in the order of their first use.
type numbering struct {
	list  []string
	index map[string]int
}

func (n *numbering) number(s string) int {
	i, known := n.index[s]
	if !known {
		if n.index == nil {
			n.index = map[string]int{}
		}
		i = len(n.list)
		n.index[s], n.list = i, append(n.list, s)
	}
	return i
}

// uniqueNames maps each name that is taken to the last suffix tried for it.
type uniqueNames map[string]int

func (taken uniqueNames) claim(name string) string {
	unique := name
	for taken[unique] != 0 {
		unique = name + "." + strconv.Itoa(taken[name])
		taken[name]++
	}
	taken[unique] = 1
	return unique
}

func (p *printer) write(parts ...string) {
	for _, s := range parts {
		p.out = append(p.out, s...)
	}
}

func (p *printer) writeIf(condition bool, parts ...string) {
	if condition {
		p.write(parts...)
	}
}

func (p *printer) int(n int64) { p.out = strconv.AppendInt(p.out, n, 10) }

func (p *printer) printf(format string, args ...any) { p.out = fmt.Appendf(p.out, format, args...) }

// capture returns what print writes, instead of keeping it.
func (p *printer) capture(print func()) string {
	start := len(p.out)
	print()
	s := string(p.out[start:])
	p.out = p.out[:start]
	return s
}

// tolerate lets print fail on broken IR, when that is a function on its own.
func (p *printer) tolerate(print func()) {
	if p.module == nil {
		defer func() { p.writeIf(recover() != nil, " <broken>") }()
	}
	print()
}

func appendQuoted[S string | []byte](out []byte, s S) []byte {
	const hex = "0123456789ABCDEF"
	out = append(out, '"')
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			out = append(out, '\\', hex[c>>4], hex[c&15])
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}

func quote(s string) string { return string(appendQuoted(nil, s)) }

// spellName quotes a name if it needs that.
func spellName(name string) string {
	if l := (lexer{src: name}); name == "" || isDigit(name[0]) || name[0] == '-' || l.nameEnd(0) < len(name) {
		return quote(name)
	}
	return name
}

func (p *printer) header() {
	m := p.module
	p.writeIf(m.SourceName != "", "source_filename = ", quote(m.SourceName), "\n")
	p.write("target datalayout = ", quote(m.Layout.Spec), "\ntarget triple = ",
		quote(cmp.Or(m.Triple, normal.DefaultTriple)), "\n\n")
	for i := 0; i < len(p.typeOrder); i++ { // the list grows meanwhile
		p.write(p.typeNames[p.typeOrder[i]], " = type ")
		p.spellType(p.typeOrder[i], p.namedType)
		p.write("\n")
	}
	for _, line := range p.comdats.list {
		p.write(line, "\n")
	}
	p.writeIf(len(p.typeOrder)+len(p.comdats.list) > 0, "\n")
}

func (p *printer) trailer() {
	for _, declaration := range p.intrinsics.list {
		p.write("\ndeclare ", declaration, "\n")
	}
	p.writeIf(len(p.groups.list) > 0, "\n")
	for i, group := range p.groups.list {
		p.printf("attributes #%d = {%s }\n", i, group)
	}
	var sections []string
	for _, s := range p.module.Sections {
		sections = append(sections, "!"+strconv.Itoa(p.nodes.number("!"+quote(s.Name)+", !"+quote(string(s.Data)))))
	}
	p.writeIf(len(p.nodes.list) > 0, "\n")
	p.writeIf(len(sections) > 0, "!wasm.custom_sections = !{", strings.Join(sections, ", "), "}\n")
	for i, node := range p.nodes.list {
		p.printf("!%d = !{%s}\n", i, node)
	}
}

func (p *printer) symbol(g *ir.Global) { p.write("@", spellName(g.Name)) }

func (p *printer) linkage(g *ir.Global) {
	linkage := g.Linkage
	if g.IsDeclaration() && linkage != ir.ExternWeak {
		linkage = ir.External
	}
	p.writeIf(linkage != ir.External || g.Var != nil && g.IsDeclaration(), normal.Linkages[linkage], " ")
	p.writeIf(g.Hidden && !linkage.IsLocal(), "hidden ")
}

// placement writes the section and the comdat, each after the separator.
func (p *printer) placement(g *ir.Global, separator string) {
	p.writeIf(g.Section != "", separator, "section ", quote(g.Section))
	if c := g.Comdat; c != nil && !g.IsDeclaration() && g.Linkage != ir.AvailableExternally {
		p.comdats.number("$" + spellName(c.Name) + " = comdat " + c.Selection)
		p.write(separator, "comdat")
		p.writeIf(c.Name != g.Name, "($", spellName(c.Name), ")")
	}
}

func (p *printer) global(g *ir.Global) {
	p.symbol(g)
	p.write(" = ")
	p.linkage(g)
	base := g
	for base.Alias != nil {
		base = base.Alias.Global
	}
	p.writeIf(base.Var != nil && base.Var.ThreadLocal, "thread_local ")
	p.writeIf(g.UnnamedAddr, "unnamed_addr ")
	if g.Var != nil {
		p.variable(g.Var)
	} else {
		t := ir.I8
		if base.Func != nil {
			t = base.Func.Sig
		}
		p.write("alias ")
		p.typ(t)
		p.write(", ")
		p.writeIf(g.Alias.Offset == 0, "ptr ")
		p.address(*g.Alias)
	}
	p.write("\n")
}

func (p *printer) variable(v *ir.Variable) {
	p.writeIf(v.IsCell(), "addrspace(1) ")
	p.writeIf(v.Volatile, "externally_initialized ")
	p.writeIf(v.Constant, "constant ")
	p.writeIf(!v.Constant, "global ")
	if v.IsCell() {
		p.cell(v)
	} else if v.Init == nil {
		p.printf("[%d x i8]", v.Size)
	} else if pieces := cut(v); len(pieces) == 1 {
		p.piece(pieces[0], true)
	} else {
		for _, withValue := range []bool{false, true} {
			p.writeIf(withValue, " ")
			p.write("<{ ")
			for i, piece := range pieces {
				p.writeIf(i > 0, ", ")
				p.piece(piece, withValue)
			}
			p.write(" }>")
		}
	}
	p.placement(&v.Global, ", ")
	p.printf(", align %d", v.Align.Bytes())
}

// A piece of an initializer is an address, or size bytes that are zero beyond those given.
type piece struct {
	address ir.Address
	from    ir.Address // subtracted from a relative address
	bytes   []byte
	size    int64
}

// longZeros is a run of zeros that is easier to read as a piece of its own.
var longZeros [64]byte

func cut(v *ir.Variable) (pieces []piece) {
	run, later, at := ir.Run{Bytes: v.Init.Bytes}, v.Init.Distant, int64(0)
	bytesUpTo := func(end int64) {
		for at < end {
			for len(later) > 0 && later[0].At <= at {
				run = slicex.Shift(&later)
			}
			stored, next := int64(len(run.Bytes)), piece{size: end - at}
			rest := run.Bytes[min(at-run.At, stored):min(end-run.At, stored)]
			if len(later) > 0 {
				next.size = min(next.size, later[0].At-at)
			}
			if nonzero := len(bytes.TrimLeft(rest, "\x00")); nonzero > 0 && len(rest)-nonzero >= len(longZeros) {
				next.size = int64(len(rest) - nonzero)
			} else if nonzero > 0 {
				before, _, _ := bytes.Cut(rest, longZeros[:])
				if next.bytes = bytes.TrimRight(before, "\x00"); next.size-int64(len(next.bytes)) >=
					int64(len(longZeros)) {
					next.size = int64(len(next.bytes))
				}
			}
			pieces, at = append(pieces, next), at+next.size
		}
	}
	for _, r := range v.Init.Relocs {
		bytesUpTo(r.At)
		next := piece{address: r.Address}
		if r.Relative {
			next.from = ir.Address{Global: &v.Global, Offset: r.At}
		}
		pieces, at = append(pieces, next), at+ir.Ptr.StoreSize()
	}
	if bytesUpTo(v.Size); pieces == nil {
		return []piece{{}}
	}
	return pieces
}

func (p *printer) piece(x piece, withValue bool) {
	if x.from.Global != nil {
		p.distancePiece(x, withValue)
		return
	}
	if x.address.Global != nil {
		p.addressPiece(x.address, withValue)
		return
	}
	switch p.printf("[%d x i8]", x.size); {
	case !withValue:
	case x.bytes == nil:
		p.write(" zeroinitializer")
	default:
		p.write(" c")
		p.out = appendQuoted(p.out, x.bytes)
		p.out = p.out[:len(p.out)-1] // reopens the string
		p.write(strings.Repeat(`\00`, int(x.size)-len(x.bytes)), `"`)
	}
}

func (p *printer) distancePiece(x piece, withValue bool) {
	if p.write("i32"); withValue {
		p.write(" sub (i32 ptrtoint (ptr ")
		p.address(x.address)
		p.write(" to i32), i32 ptrtoint (ptr ")
		p.address(x.from)
		p.write(" to i32))")
	}
}

// addressPiece takes four bytes, which in a 64-bit host's layout a pointer does not.
func (p *printer) addressPiece(a ir.Address, withValue bool) {
	name, before, after := "ptr", " ", ""
	if p.module.Layout.IsWide() {
		name, before, after = "i32", " ptrtoint (ptr ", " to i32)"
	}
	if p.write(name); withValue {
		p.write(before)
		p.address(a)
		p.write(after)
	}
}

func (p *printer) address(a ir.Address) {
	switch {
	case a.Global == nil:
		p.write("null")
	case a.Offset == 0:
		p.symbol(a.Global)
	default:
		p.printf("getelementptr (i8, ptr @%s, i32 %d)", spellName(a.Global.Name), int32(a.Offset))
	}
}

func (p *printer) reservedArrays() {
	array := func(name, elem, suffix string, entries []string) {
		if len(entries) > 0 {
			p.printf("@%s = appending global [%d x %s] [%s %s]%s\n", name, len(entries), elem,
				elem, strings.Join(entries, ", "+elem+" "), suffix)
		}
	}
	spell := func(g *ir.Global) string {
		name := p.capture(func() { p.address(ir.Address{Global: g}) })
		if g.IsCell() {
			return "addrspacecast (" + cellPointer + " " + name + " to ptr)"
		}
		return name
	}
	structors := func(name string, list []ir.Structor) {
		var entries []string
		for _, s := range list {
			entries = append(entries,
				fmt.Sprintf("{ i32 %d, ptr %s, ptr %s }", int32(s.Priority), spell(s.Func), spell(s.Key)))
		}
		array(name, "{ i32, ptr, ptr }", "", entries)
	}
	structors("llvm.global_ctors", p.module.Constructors)
	structors("llvm.global_dtors", p.module.Destructors)
	var used, compilerUsed []string
	for _, g := range p.module.Globals {
		if g.NoStrip {
			used = append(used, spell(g))
		} else if g.Retained {
			compilerUsed = append(compilerUsed, spell(g))
		}
	}
	array("llvm.used", "ptr", `, section "llvm.metadata"`, used)
	array("llvm.compiler.used", "ptr", `, section "llvm.metadata"`, compilerUsed)
}
