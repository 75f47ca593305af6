package text

import "github.com/irwasm/irwasm/ir"

// blameComma returns err, which stopped the reading of d, unless a comma ends a line that needs no more.
// Line ends mean nothing in IR, so the parser stumbles only on the next line, and for any of many reasons.
func (p *parser) blameComma(d *definition, err error) error {
	parentheses := 0
	for l := p.lexerAt(d.start, len(p.source)); l.kind != tokEnd && l.start <= p.start; {
		comma, isComma := l.start, l.kind == ','
		switch l.kind {
		case '(':
			parentheses++
		case ')':
			parentheses--
		}
		if l.next(); isComma && indexFrom(p.source[:l.start], comma, '\n') < l.start && l.followsNoComma(parentheses) {
			return p.module.Sources.Errorf(p.base+ir.Pos(comma), "nothing follows this comma")
		}
	}
	return err
}

// followsNoComma reports whether the token ends a list or starts a statement.
func (l *lexer) followsNoComma(parentheses int) bool {
	switch l.kind {
	case tokEnd, '}', ']', ')', '>':
		return true
	case tokLabel: // or a field of metadata
		return parentheses == 0
	case tokWord:
		if form := opcodes[l.text].form; form != formUnknown && !form.isExpression() {
			return true
		}
	}
	return l.startsEntity()
}
