package text

import (
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

type namedType struct {
	name     string
	start    int // of its body
	t        *ir.Type
	defining bool
}

func (p *parser) declareType(name *lexer) {
	named := &namedType{name: name.text}
	if !p.namedTypes.add(name.symbol(), named) {
		p.b.FailAt(p.base+ir.Pos(name.start), "type %s is defined twice", name.spelling())
	}
	p.expectWord("type")
	named.start, p.typeOrder = p.start, append(p.typeOrder, named)
	p.skipType()
}

// defineTypes makes all named types, after which they are only read.
func (p *parser) defineTypes() {
	p.inTypeBody = true
	for _, named := range p.typeOrder {
		p.module.NameType(p.resolve(named), named.name)
	}
	p.inTypeBody = false
}

func (p *parser) resolve(named *namedType) *ir.Type {
	if named.t != nil {
		return named.t
	}
	if named.defining {
		p.fail("type %s contains itself", p.spelling())
	}
	back := p.lexer
	named.defining = true
	p.seek(named.start)
	if p.b.Pos = p.pos(); p.is("opaque") {
		named.t = ir.Opaque
	} else {
		named.t = p.parseType()
	}
	p.lexer = back
	return named.t
}

// skipType passes a type without looking up names, and reports whether it is a typed pointer.
func (l *lexer) skipType() (isPointer bool) {
	for l.skip(); l.kind == '*' || l.kind == '(' || l.is("addrspace"); l.skip() {
		isPointer = l.kind == '*'
	}
	return isPointer
}

// pointerSpace returns the address space of the typed pointer that text spells.
func pointerSpace(text string) int64 {
	const open = "addrspace("
	head, ok := strings.CutSuffix(strings.TrimSpace(text[:strings.LastIndexByte(text, '*')]), ")")
	at := strings.LastIndex(head, open)
	if !ok || at < 0 {
		return 0
	}
	space, _ := strconv.ParseInt(head[at+len(open):], 10, 32)
	return space
}

var keywordTypes = map[string]*ir.Type{
	"half": ir.F16, "bfloat": ir.BF16, "float": ir.F32, "double": ir.F64, "fp128": ir.F128, "token": ir.Token,
	"x86_fp80": nil, "ppc_fp128": nil, "x86_mmx": nil, "x86_amx": nil, "target": nil, "label": nil, "metadata": nil,
}

// commonType recognizes nine types in ten.
func commonType(word string) *ir.Type {
	switch word {
	case "ptr":
		return ir.Ptr
	case "i32":
		return ir.I32
	case "i8":
		return ir.I8
	case "i1":
		return ir.I1
	case "i64":
		return ir.I64
	case "void":
		return ir.Void
	}
	return nil
}

func isIntType(word string) bool { return len(word) > 1 && word[0] == 'i' && isDigit(word[1]) }

func isTypeWord(word string) bool {
	if commonType(word) != nil || isIntType(word) {
		return true
	}
	_, ok := keywordTypes[word]
	return ok
}

// valueType reads the type of an operand or result.
func (p *parser) valueType() *ir.Type {
	t := p.parseType()
	p.b.CheckValueType(t)
	return t
}

func (p *parser) parseType() *ir.Type {
	if p.inTypeBody {
		// Types may be recursive through typed pointers, so what those point to is not read.
		if ahead := p.lexer; ahead.skipType() {
			space := pointerSpace(p.src[p.start:ahead.start])
			p.lexer = ahead
			return p.b.PointerType(space)
		}
	}
	start := p.start
	var t *ir.Type
	if p.kind == tokWord {
		t = commonType(p.text)
	}
	if t != nil {
		p.next()
	} else {
		p.descend()
		t = p.baseType()
		p.depth--
	}
	p.pointee = span{}
	if p.kind == '*' || p.kind == '(' || p.is("addrspace") {
		return p.typeSuffixes(t, start)
	}
	return t
}

func (p *parser) typeSuffixes(t *ir.Type, start int) *ir.Type {
	for {
		switch end := p.start; {
		case p.accept('*'):
			t, p.pointee = ir.Ptr, span{start, end}
		case p.kind == '(':
			t, p.pointee = p.funcType(t), span{}
		case p.is("addrspace"):
			pointer := p.b.PointerType(p.addressSpace())
			if p.accept('*') {
				p.pointee = span{start, end}
			} else if t != ir.Ptr {
				p.expected("'*'")
			}
			t = pointer
		default:
			return t
		}
	}
}

// addressSpace reads addrspace(N), if it is there.
func (p *parser) addressSpace() int64 {
	if !p.acceptWord("addrspace") {
		return 0
	}
	if p.peek().kind == tokString { // a class of the data layout
		p.skip()
		return 0
	}
	space := p.parenthesizedCount()
	p.b.PointerType(space)
	return space
}

func (p *parser) baseType() *ir.Type {
	var t *ir.Type
	switch p.kind {
	case tokWord:
		t = p.wordType()
	case tokLocal:
		named := p.namedTypes.get(p.symbol())
		if named == nil {
			p.fail("undefined type %s", p.spelling())
		}
		t = p.resolve(named)
	case '{':
		return p.structType(false)
	case '[':
		p.next()
		n := p.count()
		p.expectWord("x")
		t = p.b.ArrayType(p.parseType(), n)
		p.expect(']')
		return t
	case '<':
		return p.angledType()
	default:
		p.expected("a type")
	}
	p.next()
	return t
}

func (p *parser) wordType() *ir.Type {
	if isIntType(p.text) {
		bits, _ := strconv.ParseInt(p.text[1:], 10, 64)
		return p.b.IntType(bits)
	}
	t, known := keywordTypes[p.text]
	if !known {
		p.expected("a type")
	}
	if t == nil {
		p.fail("unsupported type %s", p.text)
	}
	return t
}

func (p *parser) angledType() (t *ir.Type) {
	if p.next(); p.kind == '{' {
		t = p.structType(true)
	} else {
		if p.is("vscale") {
			p.fail("unsupported type: a scalable vector")
		}
		n := p.count()
		p.expectWord("x")
		t = p.b.VectorType(p.parseType(), n)
	}
	p.expect('>')
	return t
}

func (p *parser) structType(packed bool) *ir.Type {
	base := len(p.types)
	for p.next(); p.more('}', len(p.types) == base); {
		t := p.parseType()
		p.types = append(p.types, t)
	}
	t := p.b.StructType(p.types[base:], packed)
	p.types = p.types[:base]
	return t
}

func (p *parser) funcType(result *ir.Type) *ir.Type {
	p.descend()
	base, variadic := len(p.types), false
	p.next()
	for first := true; p.more(')', first); first = false {
		if variadic = p.acceptWord("..."); variadic {
			p.expect(')')
			break
		}
		if !p.acceptWord("metadata") {
			t := p.parseType()
			p.types = append(p.types, t)
		}
	}
	t := ir.Opaque // only pointed to, so its parameters may be of any type
	if p.kind != '*' {
		t = p.b.FuncType(result, p.types[base:], variadic)
	}
	p.types = p.types[:base]
	p.depth--
	return t
}

// typeAt reads the type that is all of s.
func (p *parser) typeAt(s span) *ir.Type {
	back := p.lexer
	p.lexer = p.lexerAt(s.start, s.end)
	t := p.parseType()
	p.lexer = back
	return t
}
