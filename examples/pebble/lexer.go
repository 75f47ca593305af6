package main

import (
	"fmt"
	"slices"
	"strings"
	"text/scanner"
)

// A lexer has one token of lookahead. Tokens and comments are those of Go.
type lexer struct {
	scanner scanner.Scanner
	kind    rune
	text    string
	at      scanner.Position
}

// A sourceError ends the translation as a panic, which translate recovers.
type sourceError struct{ error }

func fail(pos scanner.Position, format string, args ...any) {
	panic(sourceError{fmt.Errorf("%s: %s", pos, fmt.Sprintf(format, args...))})
}

func (l *lexer) start(name, source string) {
	l.scanner.Init(strings.NewReader(source)).Filename = name
	l.scanner.Error = func(s *scanner.Scanner, message string) { fail(s.Pos(), "%s", message) }
	l.next()
}

// pos is a method so that `pos, name := l.pos(), l.name()` is evaluated in that order.
func (l *lexer) pos() scanner.Position { return l.at }

var longOperators = []string{"==", "!=", "<=", ">=", "&&", "||"}

// next passes a token, and returns its text.
func (l *lexer) next() string {
	passed := l.text
	l.kind = l.scanner.Scan()
	l.text, l.at = l.scanner.TokenText(), l.scanner.Position
	if pair := l.text + string(l.scanner.Peek()); slices.Contains(longOperators, pair) {
		l.text = pair
		l.scanner.Next()
	}
	return passed
}

func (l *lexer) accept(text string) bool {
	if l.text != text {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(text string) {
	if !l.accept(text) {
		fail(l.pos(), "expected %q, found %q", text, l.text)
	}
}

func (l *lexer) name() string {
	if l.kind != scanner.Ident {
		fail(l.pos(), "expected a name, found %q", l.text)
	}
	return l.next()
}

// list reads items that are separated by commas, and their brackets.
func (l *lexer) list(open, end string, item func()) {
	for l.expect(open); !l.accept(end); {
		if item(); l.text != end {
			l.expect(",")
		}
	}
}
