package text

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// A localName is a mention of a value or block. The zero value is the absence of a name.
type localName struct {
	symbol
	pos ir.Pos
}

func (n localName) String() string {
	if n.number == notNumber {
		return "%" + n.name
	}
	return "%" + strconv.FormatInt(n.number, 10)
}

func (p *parser) localName() localName {
	name := localName{p.symbol(), p.pos()}
	p.next()
	return name
}

// A slot is what a local name stands for: values and blocks share their names.
type slot struct {
	value   *ir.Value
	block   *ir.Block
	pending bool // used, but not yet defined
}

// locals are the names of the body that is being read.
type locals struct {
	open     bool
	numbered []slot
	dense    int64          // numbers below this are in numbered; LLVM lets them skip, so others are treated as names
	index    map[string]int // in named
	named    []slot
	size     int
	next     int64       // the number of the next value or block without a name
	early    []localName // the names that were used before their definition
	params   []localName
}

// fewNames is how many names a map may hold and still be cheap to clear for the next body.
const fewNames = 128

// reset prepares for a body of about size names.
func (l *locals) reset(size, bytes int) {
	if l.size = size; l.index == nil || len(l.index) > fewNames {
		l.index = map[string]int{}
	}
	clear(l.index)
	l.open, l.numbered, l.named, l.early, l.next, l.dense = true, l.numbered[:0], l.named[:0],
		l.early[:0], 0, int64(bytes)
}

// slot returns the slot of a name, which is valid until the next call.
func (l *locals) slot(s symbol) *slot {
	if uint64(s.number) < uint64(len(l.numbered)) {
		return &l.numbered[s.number]
	}
	if s.number != notNumber && s.number < l.dense {
		for int64(len(l.numbered)) <= s.number {
			l.numbered = append(l.numbered, slot{})
		}
		return &l.numbered[s.number]
	}
	if s.number != notNumber {
		s.name = "\x00" + strconv.FormatInt(s.number, 10) // no name holds a zero byte
	}
	i, ok := l.index[s.name]
	if !ok {
		if i = len(l.named); i == fewNames { // this body has names, so make room for all at once
			few := l.index
			l.index, l.named = make(map[string]int, l.size), slices.Grow(l.named, l.size)
			maps.Copy(l.index, few)
		}
		l.index[s.name], l.named = i, append(l.named, slot{})
	}
	return &l.named[i]
}

func (p *parser) local(t *ir.Type) *ir.Value {
	if !p.locals.open || p.depth > 0 {
		p.fail("a constant cannot use the local value %s", p.spelling())
	}
	s := p.locals.slot(p.symbol())
	if s.value == nil {
		if s.block != nil {
			p.fail("%s is a block, not a value", p.spelling())
		}
		s.value, s.pending = p.b.Forward(t), true
		p.locals.early = append(p.locals.early, localName{p.symbol(), p.pos()})
	}
	v := s.value
	if !normal.HasType(v, t) {
		p.fail("%s has type %s, but is used as %s", p.spelling(), v.Type, t)
	}
	p.next()
	return v
}

// successor reads "label %name".
func (p *parser) successor() *ir.Block {
	p.expectWord("label")
	return p.blockName()
}

func (p *parser) blockName() *ir.Block {
	if p.kind != tokLocal {
		p.expected("the name of a block")
	}
	name := p.localName()
	s := p.locals.slot(name.symbol)
	if s.value != nil {
		p.b.FailAt(name.pos, "%s is a value, not a block", name)
	}
	if s.block == nil {
		s.block, s.pending = p.b.Func.NewBlock(), true
		s.block.Name, p.locals.early = name.name, append(p.locals.early, name)
	}
	return s.block
}

// claim returns the slot for a definition, numbering it if it has no name.
func (p *parser) claim(name *localName) *slot {
	if name.pos == 0 {
		*name = localName{symbol{number: p.locals.next}, p.b.Pos}
	}
	if name.number != notNumber {
		if name.number < p.locals.next {
			p.b.FailAt(name.pos, "%s is defined twice or out of order: the next number is %d", *name, p.locals.next)
		}
		p.locals.next = name.number + 1
	}
	return p.locals.slot(name.symbol)
}

func (p *parser) defineValue(name localName, v *ir.Value) {
	s := p.claim(&name)
	if s.block != nil || s.value != nil && !s.pending {
		p.b.FailAt(name.pos, "%s is defined twice", name)
	}
	if early := s.value; early != nil {
		if early.Type != v.Type {
			p.b.FailAt(early.Pos, "%s has type %s, but is used as %s", name, v.Type, early.Type)
		}
		p.b.Resolve(early, v)
	}
	s.value, s.pending = v, false
	// An instruction that is read as its operand does not rename it.
	if name.name != "" && v.Pos == p.b.Pos && !normal.IsForward(v) {
		p.b.Func.SetName(v, name.name)
	}
}

// defineBlock reads the label, if any, and enters its block. The entry block is made beforehand.
func (p *parser) defineBlock(entry *ir.Block) {
	var name localName
	if p.b.Pos = p.pos(); p.kind == tokLabel {
		name = p.localName()
	}
	s := p.claim(&name)
	if s.value != nil || s.block != nil && !s.pending {
		p.b.FailAt(name.pos, "%s is defined twice", name)
	}
	if entry != nil {
		s.block = entry
	} else if s.block == nil {
		s.block = p.b.Func.NewBlock()
	}
	s.block.Name, s.block.Pos, s.pending = name.name, name.pos, false
	p.b.Enter(s.block)
}

// estimate guesses the size of a body from the way that LLVM lays it out.
func estimate(body string) (instructions, blocks int) {
	const shortestInstruction = len("br label %0")
	lines := min(strings.Count(body, "\n"), len(body)/shortestInstruction)
	// Each comes with a blank line, a comment and a terminator. Names of C++ types have colons too.
	labels := min(strings.Count(body, ":"), strings.Count(body, ";"), lines/3)
	return max(lines-2*labels-strings.Count(body, "#dbg"), 0), labels + 1
}

func (p *parser) body(f *ir.Function, text string) {
	instructions, blocks := estimate(text)
	p.locals.reset(instructions+blocks, len(text))
	p.b.BeginBody(f, instructions, blocks)
	p.b.Pos = f.Pos
	for i, name := range p.locals.params {
		p.defineValue(name, f.Params[i])
	}
	p.expect('{')
	for entry := f.Entry(); ; entry = nil {
		p.defineBlock(entry)
		for block := p.b.Block(); block.Last() == nil || !block.Last().Op.IsTerminator(); {
			p.pool.Interrupt()
			p.statement()
		}
		for p.acceptWord("uselistorder") {
			for p.kind != tokEnd && !p.accept('}') {
				p.next()
			}
		}
		if p.accept('}') {
			break
		}
	}
	for _, name := range p.locals.early {
		if s := p.locals.slot(name.symbol); s.pending && s.block != nil {
			p.b.FailAt(name.pos, "undefined block %s", name)
		} else if s.pending {
			p.b.FailAt(name.pos, "undefined value %s", name)
		}
	}
	p.b.EndBody()
}

// statement reads an instruction with its name and attachments, or a debug record.
func (p *parser) statement() {
	var name localName
	p.b.Pos = p.pos()
	switch p.kind {
	case tokHash:
		if p.next(); p.kind != '(' {
			p.b.Fail("expected an instruction or a debug record")
		}
		p.skip()
		return
	case tokLabel, '}':
		p.fail("the block ends without a terminator such as br or ret")
	case tokLocal:
		name = localName{p.symbol(), p.pos()}
		if strings.HasPrefix(p.src[p.end:], " = ") {
			p.seek(p.end + len(" ="))
		} else {
			p.next()
			p.expect('=')
		}
	}
	v := p.instruction()
	if p.acceptText(", !tbaa ") {
		p.attachment(v, "tbaa")
	}
	for p.accept(',') || p.kind == tokMeta && p.src[p.prevEnd-1] == ',' {
		kind := p.text
		if !p.accept(tokMeta) {
			p.expected("metadata")
		}
		p.attachment(v, kind)
	}
	if v != nil && v.Type != ir.Void {
		p.defineValue(name, v)
	} else if name.pos != 0 {
		p.b.Fail("%s names an instruction that has no result", name)
	}
}
