package text

import (
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// paramAttrs reads the attributes of a parameter, argument or result, which end at
// a type or a value. It reports whether they state an alignment.
func (p *parser) paramAttrs(a *ir.ParamAttrs) (aligned bool) {
	for {
		switch {
		case p.kind == tokString:
			p.stringParamAttr(a)
		case p.kind != tokWord || !isCommonAttr(p.text) && (isTypeWord(p.text) || isConstantWord(p.text) ||
			p.text == "addrspace"):
			return aligned
		default:
			aligned = aligned || p.text == "align"
			p.paramAttr(a)
		}
	}
}

func isCommonAttr(word string) bool {
	return word == "noundef" || word == "nonnull" || word == "align" || word == "dereferenceable"
}

// preallocatedKey is the string attribute that the printer writes for preallocated, with a type as its value.
// LLVM allows the real one only with the tokens that reading replaces, and sees a plain pointer instead.
const preallocatedKey = "preallocated"

func (p *parser) stringParamAttr(a *ir.ParamAttrs) {
	if key, value := p.stringAttr(); key == preallocatedKey && value != "" {
		end := p.prevEnd - len(`"`)
		a.Set, a.Pointee = a.Set|ir.Preallocated, p.typeAt(span{end - len(value), end})
	}
}

func (p *parser) paramAttr(a *ir.ParamAttrs) {
	name := p.text
	p.next()
	switch name {
	case "align":
		a.Align = p.b.Alignment(p.alignment(), ir.I8)
	case "dereferenceable":
		a.Dereferenceable = p.parenthesizedCount()
	case "alignstack":
		a.Set |= normal.SlotAttr(uint64(p.parenthesizedCount()))
	case "captures":
		a.Set |= p.captures()
	case "range":
		p.expect('(')
		t := p.valueType()
		a.Range.Lo = p.rangeBound(t)
		p.expect(',')
		a.Range.Hi = p.rangeBound(t)
		p.expect(')')
	default:
		set := p.b.ParamAttr(name)
		if a.Set |= set; p.kind == '(' && set&normal.Pointing != 0 {
			a.Pointee = p.parenthesizedType()
		} else if p.kind == '(' {
			p.skip()
		}
	}
}

func (p *parser) rangeBound(t *ir.Type) uint64 {
	if p.kind != tokInt || !t.IsInt() {
		p.expected("an integer")
	}
	if !t.IsWord() {
		p.next()
		return 0
	}
	return p.word64() & t.Mask()
}

// alignment reads what follows "align".
func (p *parser) alignment() int64 {
	if p.kind == '(' {
		return p.parenthesizedCount()
	}
	return p.count()
}

func (p *parser) parenthesizedType() *ir.Type {
	p.expect('(')
	t := p.parseType()
	p.expect(')')
	return t
}

// parameter reads the type and attributes of a parameter or argument, and pushes them on p.types and p.params.
func (p *parser) parameter() *ir.Type {
	t := p.valueType()
	p.types, p.params = append(p.types, t), append(p.params, ir.ParamAttrs{})
	if p.kind == tokWord || p.kind == tokString {
		a, pointee := &p.params[len(p.params)-1], p.pointee
		aligned := p.paramAttrs(a)
		if a.Has(normal.Pointing) && a.Pointee == nil && pointee != (span{}) {
			a.Pointee = p.typeAt(pointee)
		}
		p.b.CompleteParam(a, t, aligned)
	}
	return t
}

func (p *parser) captures() ir.Attr {
	var byResult, otherwise bool
	captured := &otherwise
	p.expect('(')
	for first := true; p.more(')', first); first = false {
		if p.accept(tokLabel) {
			captured = &byResult
		}
		if p.kind != tokWord {
			p.expected("a kind of capture")
		}
		*captured = *captured || p.text != "none"
		p.next()
	}
	return normal.CaptureAttr(byResult, otherwise)
}

var accessNames = [...]string{0: "none", ir.Reads: "read", ir.Writes: "write", ir.ReadsWrites: "readwrite"}

func (p *parser) access() ir.Access {
	for a, name := range accessNames {
		if p.acceptWord(name) {
			return ir.Access(a)
		}
	}
	p.expected("none, read, write or readwrite")
	return 0
}

func (p *parser) memory() ir.Attr {
	var arg, hidden, other, extraHidden ir.Access
	p.expect('(')
	for first := true; p.more(')', first); first = false {
		location := p.text
		if !p.accept(tokLabel) {
			other = p.access()
			arg, hidden = other, other
			continue
		}
		switch a := p.access(); {
		case location == "argmem":
			arg = a
		case location == "inaccessiblemem":
			hidden = a
		case strings.HasPrefix(location, "target_mem"):
			extraHidden |= a
		default:
			other |= a
		}
	}
	return normal.MemoryAttr(arg, hidden|extraHidden, other)
}

func (p *parser) stringAttr() (key, value string) {
	if key = p.stringLiteral(); p.accept('=') {
		value = p.stringLiteral()
	}
	return key, value
}

// funcAttr reads one function attribute or a reference to a group of them, and reports whether one was there.
func (p *parser) funcAttr(g *normal.Group) bool {
	switch p.kind {
	case tokHash:
		if p.number == notNumber {
			return false
		}
		if group := p.groups[p.number]; group != nil {
			g.Add(group)
		}
		p.next()
	case tokString:
		g.AddString(p.stringAttr())
	case tokWord:
		p.namedFuncAttr(g)
	default:
		return false
	}
	return true
}

func (p *parser) namedFuncAttr(g *normal.Group) {
	name := p.text
	p.next()
	switch {
	case name == "memory":
		g.Set |= p.memory()
	case name == "preallocated":
		g.Preallocated = p.parenthesizedType()
	case p.kind == '(':
		p.skip()
	case p.accept('=') || name == "align":
		p.count()
	default:
		g.Set |= normal.FuncAttr(name)
	}
}

// defineGroups reads each `attributes #N = { ... }`.
func (p *parser) defineGroups() {
	for _, start := range p.groupStarts {
		p.seek(start)
		number, group := p.number, &normal.Group{}
		if p.b.Pos = p.pos(); p.kind != tokHash || number == notNumber {
			p.expected("the number of an attribute group")
		}
		p.next()
		p.expect('=')
		for p.expect('{'); !p.accept('}'); {
			if !p.funcAttr(group) {
				p.expected("an attribute")
			}
		}
		if earlier := p.groups[number]; earlier != nil {
			group.Add(earlier)
		}
		p.groups[number] = group
	}
}

// convention reads a calling convention, if one is there.
func (p *parser) convention() string {
	name := p.text
	if p.kind != tokWord || !strings.HasSuffix(name, "cc") && (!strings.HasPrefix(name, "cc") || !isDigit(name[2])) {
		return ""
	}
	if p.next(); name == "cc" {
		name += strconv.FormatInt(p.count(), 10)
	}
	return p.b.Convention(name)
}

// result reads the attributes and the type that come before the name of a function or callee, into p.attrs.
func (p *parser) result() *ir.Type {
	p.attrs = ir.Attrs{}
	p.paramAttrs(&p.attrs.Result)
	p.space = p.addressSpace()
	t := p.parseType()
	if t.Kind == ir.KindFunc {
		normal.Restrict(&p.attrs.Result, t.Result())
	} else {
		normal.Restrict(&p.attrs.Result, t)
	}
	return t
}
