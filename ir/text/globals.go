package text

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

func (p *parser) begin(d *definition) {
	p.seek(d.start)
	p.limit, p.depth, p.types, p.values = d.end, 0, p.types[:0], p.values[:0]
	p.locals.open = false
	p.b.BeginConstants()
	p.b.Pos = p.pos()
}

// define reads all of one global.
func (p *parser) define(d *definition) {
	p.begin(d)
	switch g := d.global; {
	case g.Func != nil:
		p.function(g.Func, d)
	case g.Var != nil:
		p.variable(g.Var)
	default:
		p.alias(g)
	}
	if p.start != d.end {
		p.expected("a definition or declaration")
	}
}

// qualifiers reads the linkage and the keywords that follow it.
// It reports whether the linkage makes a variable a declaration.
func (p *parser) qualifiers(g *ir.Global) (declared bool) {
	if p.is("appending") {
		p.fail("unsupported linkage: only LLVM's own arrays can be appending")
	}
	if i := slices.Index(normal.Linkages[:], p.text); i >= 0 && p.accept(tokWord) {
		g.Linkage = ir.Linkage(i)
		declared = g.Linkage == ir.External || g.Linkage == ir.ExternWeak
	}
	for p.qualifier(g) {
	}
	return declared
}

func (p *parser) qualifier(g *ir.Global) bool {
	if p.kind != tokWord {
		return false
	}
	switch p.text {
	case "dso_local", "dso_preemptable", "default", "protected", "dllimport", "dllexport":
	case "hidden":
		g.Hidden = !g.Linkage.IsLocal()
	case "unnamed_addr":
		g.UnnamedAddr = true
	case "local_unnamed_addr":
		g.UnnamedAddr = g.Linkage.IsLocal()
	case "externally_initialized", "thread_local":
		if g.Var != nil {
			g.Var.Volatile = g.Var.Volatile || p.text == "externally_initialized"
			g.Var.ThreadLocal = g.Var.ThreadLocal || p.text == "thread_local"
		}
		if p.peek().kind == '(' {
			p.next()
		}
	case "addrspace":
		p.space = p.addressSpace()
		return true
	default:
		return false
	}
	p.skip()
	return true
}

// property reads what both functions and variables may have at their end, and reports whether one was there.
func (p *parser) property(g *ir.Global, name symbol) bool {
	switch {
	case p.kind == tokMeta:
		p.next()
		p.skipMetadata()
	case p.acceptWord("section"):
		g.Section = p.stringLiteral()
	case p.acceptWord("partition"), p.acceptWord("code_model"):
		p.stringLiteral()
	case p.acceptWord("comdat"):
		if p.accept('(') {
			if name.name = p.text; !p.accept(tokComdat) {
				p.expected("the name of a comdat")
			}
			p.expect(')')
		}
		if g.Comdat = p.comdats[name.name]; g.Comdat == nil {
			p.b.Fail("undefined comdat $%s", name.name)
		}
	default:
		return false
	}
	return true
}

// ownName returns the name of g as the input has it.
func (p *parser) ownName(g *ir.Global) symbol {
	l := p.lexerAt(int(g.Pos-p.base), len(p.src))
	return l.symbol()
}

func (p *parser) variable(v *ir.Variable) {
	p.space = 0
	declared := p.qualifiers(&v.Global)
	if v.Constant = p.acceptWord("constant"); !v.Constant {
		p.expectWord("global")
	}
	t := p.parseType()
	if p.b.SetType(v, t, p.space, !declared); !declared {
		p.initializer(v.Init, 0, t)
	}
	for p.accept(',') {
		switch {
		case p.acceptWord("align"):
			v.Align = p.b.Alignment(p.count(), t)
		case p.property(&v.Global, p.ownName(&v.Global)), p.accept(tokWord):
		default:
			p.expected("a property of the variable")
		}
	}
	for (p.kind == tokHash || p.kind == tokString) && p.funcAttr(&p.group) {
	}
}

func (p *parser) alias(g *ir.Global) {
	p.qualifiers(g)
	p.expectWord("alias")
	p.parseType()
	p.expect(',')
	if p.kind == tokWord && isConstantWord(p.text) { // LLVM leaves out the type of an expression
		*g.Alias = p.b.Address(p.value(ir.Ptr))
	} else {
		*g.Alias = p.b.Address(p.operand())
	}
	for p.accept(',') && p.property(g, symbol{}) {
	}
}

func (p *parser) reservedArray(d *definition) {
	p.begin(d)
	if !p.acceptWord("appending") {
		return
	}
	p.qualifiers(&ir.Global{})
	p.next()
	p.b.ReservedArray(d.name, p.operand())
}

func (p *parser) function(f *ir.Function, d *definition) {
	defined := p.is("define")
	for p.next(); p.accept(tokMeta); {
		p.skipMetadata()
	}
	p.b.Pos = f.Pos
	p.qualifiers(&f.Global)
	if !defined && f.Linkage != ir.External && f.Linkage != ir.ExternWeak {
		p.b.Fail("the declaration of @%s cannot be %s", f.Name, normal.Linkages[f.Linkage])
	}
	conv := p.convention()
	result := p.result()
	name := p.symbol()
	if !p.accept(tokGlobal) {
		p.expected("the name of the function")
	}
	sig := p.parameters(result)
	p.group = normal.Group{}
	for p.start < p.limit && p.functionProperty(f, name) {
	}
	p.attrs.Params = p.params
	p.b.Describe(f, sig, &p.attrs, conv, &p.group)
	if defined {
		p.body(f, p.src[d.body:d.end])
	} else {
		normal.Check(ir.VerifyFunction(p.module.Module, f))
	}
}

func (p *parser) parameters(result *ir.Type) *ir.Type {
	p.params, p.locals.params = p.params[:0], p.locals.params[:0]
	variadic := false
	for p.expect('('); p.more(')', len(p.params) == 0); {
		if variadic = p.acceptWord("..."); variadic {
			p.expect(')')
			break
		}
		p.parameter()
		name := localName{}
		if p.kind == tokLocal {
			name = p.localName()
		}
		p.locals.params = append(p.locals.params, name)
	}
	return p.b.FuncType(result, p.types, variadic)
}

func (p *parser) functionProperty(f *ir.Function, name symbol) bool {
	switch {
	case p.qualifier(&f.Global), p.property(&f.Global, name):
	case p.acceptWord("personality"):
		f.Personality = p.operand().Global()
	case p.is("gc"), p.is("prefix"), p.is("prologue"):
		p.fail("unsupported %s on a function", strings.Replace(p.text, "gc", "garbage collector (gc)", 1))
	default:
		return p.funcAttr(&p.group)
	}
	return true
}
