package text

import (
	"strconv"
	"strings"
)

// A kind is the class of a token. Punctuation is its own character.
type kind byte

const (
	tokEnd     kind = iota
	tokInvalid      // a stray character, or a string that never ends
	tokWord         // a keyword, a type or "..."
	tokLabel        // a name or number and its colon
	tokInt          // in decimal
	tokFloat        // with a point, or in hexadecimal
	tokString
	tokLocal  // %name
	tokGlobal // @name
	tokComdat // $name
	tokMeta   // !name; a ! that no name follows is punctuation
	tokHash   // #0 or #dbg_value
)

// A lexer is a place in the input and the token there. A copy of it is a bookmark.
type lexer struct {
	src        string
	start, end int // of the token
	prevEnd    int
	kind       kind
	// text is the token without its sigil, quotes or colon. A name is unescaped, and a string is not.
	text string
	// number is the magnitude of a tokInt or the number of a numbered name. Otherwise, or if too long, it is notNumber.
	number int64
}

const (
	notNumber = -1
	// maxDigits decimal digits always fit in an int64.
	maxDigits = 18
)

var isNameChar = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-" {
		table[c] = true
	}
	return table
}()

var sigils = [256]kind{'%': tokLocal, '@': tokGlobal, '$': tokComdat, '!': tokMeta, '#': tokHash}

func isDigit(c byte) bool { return c-'0' < 10 }

// indexFrom returns the first c at or after i, or the length of s.
func indexFrom(s string, i int, c byte) int {
	if n := strings.IndexByte(s[i:], c); n >= 0 {
		return i + n
	}
	return len(s)
}

// seek moves to the first token at or after offset.
func (l *lexer) seek(offset int) {
	l.end = offset
	l.next()
}

func (l *lexer) next() {
	src, i := l.src, l.end
	l.prevEnd, l.number = i, notNumber
	if i < len(src) && src[i] == ',' { // one token in five
		l.start, l.end, l.kind = i, i+1, ','
		return
	}
	for ; i < len(src); i++ {
		c := src[i]
		switch {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0: // as in LLVM, for the end of a C string
			continue
		case c-'a' < 26:
			l.start = i
			l.word(i)
		case sigils[c] != 0:
			l.start = i
			l.name(sigils[c], i+1)
		case c == ';':
			i = indexFrom(src, i, '\n')
			continue
		case c == '/' && l.at(i+1, '*'):
			i = commentEnd(src, i) - 1
			continue
		default:
			l.start = i
			l.other(c, i)
		}
		return
	}
	l.start, l.end, l.kind, l.text = len(src), len(src), tokEnd, ""
}

// commentEnd returns the offset after the /* comment */ that starts at i, or the length of src.
func commentEnd(src string, i int) int {
	_, rest, _ := strings.Cut(src[i+len("/*"):], "*/")
	return len(src) - len(rest)
}

func (l *lexer) nameEnd(i int) int {
	src := l.src
	for i < len(src) && isNameChar[src[i]] {
		i++
	}
	return i
}

func (l *lexer) at(i int, c byte) bool { return i < len(l.src) && l.src[i] == c }

func (l *lexer) isDigitAt(i int) bool { return i < len(l.src) && isDigit(l.src[i]) }

func (l *lexer) word(i int) {
	end := l.nameEnd(i + 1)
	l.kind, l.text, l.end = tokWord, l.src[i:end], end
	if l.at(end, ':') {
		l.kind = tokLabel
		l.end++
	}
}

// digits reads the number at i, if any, and returns where it ends.
func (l *lexer) digits(i int) int {
	src, start, n := l.src, i, int64(0)
	for ; i < len(src) && isDigit(src[i]); i++ {
		n = n*10 + int64(src[i]-'0')
	}
	if i > start && i-start <= maxDigits {
		l.number = n
	}
	return i
}

func (l *lexer) name(k kind, i int) {
	if k != tokMeta && l.at(i, '"') {
		if l.quoted(i); l.kind == tokString {
			l.kind, l.text = k, unescape(l.text)
		}
		return
	}
	digitsEnd := l.digits(i)
	if l.number != notNumber && (l.at(digitsEnd, ',') || l.at(digitsEnd, ' ')) { // most names
		l.kind, l.text, l.end = k, l.src[i:digitsEnd], digitsEnd
		return
	}
	end := l.nameEnd(digitsEnd)
	for k == tokMeta && l.at(end, '\\') {
		end = l.nameEnd(end + 1)
	}
	l.kind, l.text, l.end = k, l.src[i:end], end
	switch {
	case end == i:
		l.kind = kind(l.src[i-1])
	case k == tokComdat && l.at(end, ':'):
		l.number = notNumber
		l.word(i - 1)
	case end != digitsEnd:
		l.number = notNumber
	}
}

func (l *lexer) quoted(i int) {
	end := indexFrom(l.src, i+1, '"')
	if end == len(l.src) {
		l.kind, l.text, l.end = tokInvalid, "", end
		return
	}
	l.kind, l.text, l.end = tokString, l.src[i+1:end], end+1
}

func (l *lexer) other(c byte, i int) {
	switch {
	case c == '"':
		if l.quoted(i); l.kind == tokString && l.at(l.end, ':') {
			l.kind, l.text = tokLabel, unescape(l.text)
			l.end++
		}
	case isDigit(c):
		l.numeral(i, i)
	case (c == '-' || c == '+') && l.isDigitAt(i+1):
		l.numeral(i, i+1)
	case isNameChar[c]:
		l.word(i)
	case c > ' ' && c < 0x7f:
		l.kind, l.end = kind(c), i+1
	default:
		l.kind, l.end = tokInvalid, i+1
	}
}

func (l *lexer) numeral(start, digits int) {
	end := l.digits(digits)
	l.kind = tokInt
	if rest := l.nameEnd(end); rest > end {
		l.kind, l.number, end = tokFloat, notNumber, rest
		if l.at(end, '+') && l.src[end-1]|0x20 == 'e' {
			end = l.nameEnd(end + 1)
		}
	}
	l.text, l.end = l.src[start:end], end
	if l.at(end, ':') {
		l.kind = tokLabel
		l.end++
		if start != digits {
			l.number = notNumber
		}
	}
}

// is reports whether the token is the given keyword.
func (l *lexer) is(word string) bool { return l.kind == tokWord && l.text == word }

func (l *lexer) accept(k kind) bool {
	if l.kind != k {
		return false
	}
	l.next()
	return true
}

func (l *lexer) acceptWord(word string) bool {
	if !l.is(word) {
		return false
	}
	l.next()
	return true
}

// acceptText passes several tokens at once, if they are spelled as LLVM prints them. The text ends with a space.
func (l *lexer) acceptText(text string) bool {
	if !strings.HasPrefix(l.src[l.start:], text) {
		return false
	}
	l.seek(l.start + len(text) - 1)
	return true
}

func (l *lexer) peek() lexer {
	ahead := *l
	ahead.next()
	return ahead
}

func (l *lexer) startsLine() bool { return strings.Contains(l.src[l.prevEnd:l.start], "\n") }

// closers gives the bracket that matches an opening one.
var closers = [256]byte{'(': ')', '[': ']', '{': '}', '<': '>'}

// skip passes one token or, from an opening bracket, the whole group.
func (l *lexer) skip() {
	if closers[l.kind] == 0 {
		l.next()
		return
	}
	l.seek(groupEnd(l.src, l.start))
}

// groupEnd returns the offset after the bracket that closes the one at i, or the length of src.
// It searches for each character that matters with IndexByte, which is far faster than looking at all.
// Comments are too many to search for, so it looks back for one only where it has found something.
func groupEnd(src string, i int) int {
	opener, closer := src[i], closers[src[i]]
	sought := [...]byte{closer, opener, '"', '/'}
	next := [len(sought)]int{-1, -1, -1, -1}
	for depth := 0; i < len(src); {
		if next[0] < i {
			next[0] = indexFrom(src, i, closer)
		}
		at := next[0]
		for k := 1; k < len(sought); k++ {
			if next[k] < i { // nothing beyond the closer is searched, which keeps the time linear
				next[k] = indexFrom(src[:next[0]], i, sought[k])
			}
			at = min(at, next[k])
		}
		if at == len(src) {
			break
		}
		line := src[i+strings.LastIndexByte(src[i:at], '\n')+1 : at]
		switch i = at + 1; {
		case strings.IndexByte(line, ';') >= 0:
			i = indexFrom(src, at, '\n')
		case src[at] == opener:
			depth++
		case src[at] == '"':
			i = indexFrom(src, i, '"') + 1
		case src[at] == closer:
			if depth--; depth == 0 {
				return i
			}
		case strings.HasPrefix(src[at:], "/*"):
			i = commentEnd(src, at)
		}
	}
	return len(src)
}

func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	return string(appendUnescaped(make([]byte, 0, len(s)), s))
}

// appendUnescaped decodes \\ and \XX. Any other backslash stands for itself.
func appendUnescaped(out []byte, s string) []byte {
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) && s[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		out = append(out, c)
	}
	return out
}
