package text

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// skim finds the top-level entities and declares the globals. It passes bracketed groups without reading them.
func (p *parser) skim() {
	if len(p.src) > 2 && (p.src[0] == 0) != (p.src[1] == 0) && guessFormat(p.src) == "" {
		p.fail("this looks like UTF-16 without a byte-order mark: save it as UTF-8, or with the mark")
	}
	p.seek(0)
	for first := true; p.kind != tokEnd; first = false {
		if p.startsEntity() {
			p.skimEntity()
			continue
		}
		if format := guessFormat(p.src[p.start:]); first && format != "" {
			p.fail("this is not LLVM IR text: it looks like %s", format)
		} else if first {
			p.fail("this is not LLVM IR text: it starts with %q", p.spelling())
		}
		p.expected("a definition or declaration")
	}
	p.metadata.sort()
}

func (l *lexer) startsEntity() bool {
	switch l.kind {
	case tokLocal, tokGlobal, tokComdat, tokMeta:
		return l.peek().kind == '='
	case tokWord:
		switch l.text {
		case "define", "declare", "attributes", "source_filename", "module", "deplibs", "uselistorder",
			"uselistorder_bb":
			return true
		case "target":
			return l.peek().kind == tokWord
		}
	}
	return l.kind == '^'
}

// skipEntity moves to the next entity.
func (l *lexer) skipEntity() {
	for l.kind != tokEnd && !l.startsEntity() {
		l.skip()
	}
}

func (p *parser) skimEntity() {
	if p.kind == tokWord {
		p.skimKeyword()
		return
	}
	name := p.lexer
	if p.kind == tokMeta && p.number != notNumber && p.skimMetadataLine() {
		return
	}
	p.next()
	p.next()
	switch name.kind {
	case tokLocal:
		p.declareType(&name)
	case tokGlobal:
		p.skimVariable(&name)
	case tokComdat:
		p.expectWord("comdat")
		if p.kind != tokWord {
			p.expected("a selection kind")
		}
		p.comdats[name.text] = &ir.Comdat{Name: strings.TrimPrefix(name.text, "\x01"), Selection: p.text}
		p.next()
	case tokMeta:
		p.metadata.add(&name, p.start)
		p.skipEntity()
	default: // the summary of ThinLTO
		p.skipEntity()
	}
}

// skimMetadataLine passes a numbered node that plainly is one whole line, as nearly all are.
func (p *parser) skimMetadataLine() bool {
	end := indexFrom(p.src[:min(len(p.src), p.end+longestQuickLine)], p.end, '\n')
	node, ok := strings.CutPrefix(p.src[p.end:end], " = ")
	if !ok || !strings.HasPrefix(p.src[end:], "\n!") || strings.IndexByte(node, '=') >= 0 ||
		strings.IndexByte(node, '@') >= 0 || strings.IndexByte(node, '/') >= 0 || strings.Count(node, `"`)%2 != 0 {
		return false
	}
	following := p.lexer
	if following.seek(end); !following.at(following.end, ' ') || !following.at(following.end+1, '=') {
		return false
	}
	p.metadata.add(&p.lexer, end-len(node))
	p.lexer = following
	return true
}

// longestQuickLine keeps a file that is all one line from being searched once for each node.
const longestQuickLine = 1024

func (p *parser) skimKeyword() {
	keyword, start := p.text, p.start
	p.next()
	switch keyword {
	case "define", "declare":
		p.skimFunction(start, keyword == "define")
	case "attributes":
		p.groupStarts = append(p.groupStarts, p.start)
		p.skipEntity()
	case "source_filename":
		p.expect('=')
		p.module.SourceName = p.stringLiteral()
	case "target":
		value, pos := &p.target.Triple, &p.target.TriplePos
		if !p.acceptWord("triple") {
			p.expectWord("datalayout")
			value, pos = &p.target.Layout, &p.target.LayoutPos
		}
		p.expect('=')
		*pos = p.pos()
		*value = p.stringLiteral()
	case "module":
		p.expectWord("asm")
		pos := p.pos()
		p.module.AddAsm(p.stringLiteral(), pos)
	default:
		p.skipEntity()
	}
}

func (p *parser) skimFunction(start int, defined bool) {
	for p.kind != tokGlobal {
		if p.kind == tokEnd || p.startsEntity() {
			p.expected("the name of a function")
		}
		p.skip()
	}
	name := p.lexer
	d := definition{name: name.text, start: start}
	if p.next(); defined {
		for p.kind != '{' && p.kind != tokEnd && !p.startsEntity() {
			p.accept('!') // so that the braces of a metadata node are not taken for the body
			p.skip()
		}
		if d.body = p.start; p.kind == '{' {
			p.skip()
		}
	} else {
		p.skipEntity()
	}
	if d.end = p.start; normal.IsReserved(name.text) {
		if defined {
			p.b.FailAt(p.base+ir.Pos(name.start), "the intrinsic %s cannot be defined", name.spelling())
		}
		p.intrinsics[name.text] = normal.FindIntrinsic(name.text)
		return
	}
	p.declare(normal.Function, &name, d)
}

func (p *parser) skimVariable(name *lexer) {
	d := definition{name: name.text, start: p.start}
	for (p.kind == tokWord || p.kind == '(') && !p.is("global") && !p.is("constant") && !p.is("alias") &&
		!p.is("ifunc") && !p.startsEntity() {
		p.skip()
	}
	k := normal.Variable
	if p.is("ifunc") {
		p.fail("unsupported ifunc %s: wasm has no dynamic loader to resolve it", name.spelling())
	} else if p.is("alias") {
		k = normal.Alias
	}
	p.skipEntity()
	if d.end = p.start; normal.IsReserved(name.text) && k == normal.Variable {
		p.reserved = append(p.reserved, d)
		return
	}
	p.declare(k, name, d)
}

func (p *parser) declare(k normal.Kind, name *lexer, d definition) {
	key, pos := name.symbol(), p.base+ir.Pos(name.start)
	if d.global = p.module.Declare(k, key.name, pos); !p.globals.add(key, d.global) {
		p.b.FailAt(pos, "%s is defined twice", name.spelling())
	}
	p.definitions = append(p.definitions, d)
}

// findBlockAddresses numbers, for each function, the blocks whose address is taken,
// from 1 in the order of mention. A named block that does not exist gets no number.
func (f *file) findBlockAddresses() map[*ir.Global]map[symbol]int {
	numbers, labels := map[*ir.Global]map[symbol]int{}, map[*ir.Global]map[string]bool{}
	for _, d := range f.definitions {
		if !strings.Contains(f.source[d.start:d.end], "blockaddress") {
			continue
		}
		for l := f.lexerAt(d.start, d.end); l.kind != tokEnd; l.next() {
			g, block := f.mentionedBlock(l)
			if g == nil || !f.hasBlock(g, block, labels) {
				continue
			}
			if numbers[g] == nil {
				numbers[g] = map[symbol]int{}
			}
			if numbers[g][block] == 0 {
				numbers[g][block] = len(numbers[g]) + 1
			}
		}
	}
	return numbers
}

func (f *file) lexerAt(start, end int) lexer {
	l := lexer{src: f.source[:end]}
	l.seek(start)
	return l
}

// mentionedBlock reads blockaddress(@function, %block), or returns nil.
func (f *file) mentionedBlock(l lexer) (*ir.Global, symbol) {
	if !l.acceptWord("blockaddress") || !l.accept('(') {
		return nil, symbol{}
	}
	g := f.globals.get(l.symbol())
	if !l.accept(tokGlobal) || !l.accept(',') || l.kind != tokLocal {
		return nil, symbol{}
	}
	return g, l.symbol()
}

// hasBlock cannot tell for a numbered block, which needs no label.
func (f *file) hasBlock(g *ir.Global, block symbol, labels map[*ir.Global]map[string]bool) bool {
	d := f.definitions[g.Index]
	if labels[g] == nil && block.name != "" {
		labels[g] = map[string]bool{}
		for l := f.lexerAt(d.start, d.end); l.kind != tokEnd; l.next() {
			if l.kind == tokLabel {
				labels[g][l.text] = true
			}
		}
	}
	return d.body != 0 && (block.name == "" || labels[g][block.name])
}
