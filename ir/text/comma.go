package text

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
)

const strandedComma = "nothing follows this comma"

// blameComma returns err, which stopped the reading of d, unless a comma ends a line that needs no more.
// Line ends mean nothing in IR, so the parser stumbles only on the next line, and for any of many reasons.
func (p *parser) blameComma(d *definition, err error) error {
	parentheses := 0
	for l := p.lexerAt(d.start, len(p.source)); l.kind != tokEnd && l.start <= p.start; {
		comma := l.start
		switch l.kind {
		case '(':
			parentheses++
		case ')':
			parentheses--
		}
		if l.next(); l.strandsComma(parentheses > 0) {
			return p.module.Sources.Errorf(p.base+ir.Pos(comma), strandedComma)
		}
	}
	return err
}

// strandsComma reports whether the token ends a list or starts a statement, though an earlier line ended with a comma.
func (l *lexer) strandsComma(inParentheses bool) bool {
	if l.prevEnd == 0 || l.prevEnd > l.start || l.src[l.prevEnd-1] != ',' ||
		!strings.Contains(l.src[l.prevEnd:l.start], "\n") {
		return false
	}
	switch l.kind {
	case '}', ']', ')', '>':
		return true
	case tokLabel: // or a field of metadata
		return !inParentheses
	case tokWord:
		if form := opcodes.get(l.text).form; form != formUnknown && !form.isExpression() {
			return true
		}
	}
	return l.startsEntity()
}
