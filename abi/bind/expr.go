package bind

// This file reads the expressions in rules.
//
//	expr = name {"." field} | constant | function "(" [expr {"," expr}] ")" | "sizeof(" name ")"
//
// In a function's rule a name is that of a parameter, its position, or "return". In a field's it is another field.

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/ir"
)

const sizeOf = "sizeof"

// A scope gives names their meaning.
type scope interface {
	// lookUp returns the start of a dotted name, the pointer type that it has, and the fields that follow.
	lookUp(name string) (start *Expr, t *ir.SourceType, fields string, err error)
}

func (f *function) lookUp(name string) (*Expr, *ir.SourceType, string, error) {
	first, fields, _ := strings.Cut(name, ".")
	switch d := f.find(first); {
	case d == nil:
		return nil, nil, "", errors.New(f.lacks(first))
	case d.Slot && d.Origin == Zero && !f.incoming && fields != "" && len(d.source.Members) > 0:
		return &Expr{Op: Place, Value: d.Value}, d.source, fields, nil
	case !d.isWord:
		return nil, nil, "", fmt.Errorf("%s is no integer or pointer", d.what)
	default:
		return &Expr{Op: Read, Value: d.Value}, d.source, fields, nil
	}
}

func literal(value any) (int64, bool) {
	if value == true {
		return 1, true
	}
	number, ok := value.(int64)
	return number, ok || value == false
}

var token = lazy.Regexp(`[\w$.]+|\S`)

type exprParser struct {
	*checker
	scope
	at     *Node
	tokens []string
	depth  int
}

// expr reads a string, or a position. After an error it returns a number.
func (c *checker) expr(at *Node, value any, s scope) *Expr {
	text, ok := value.(string)
	if position, isPosition := value.(int64); isPosition {
		text = strconv.FormatInt(position, 10)
	} else if !ok {
		c.failf(at, "%s takes a name, a position or a call", at.Key)
		return &Expr{}
	}
	p := &exprParser{checker: c, scope: s, at: at, tokens: token().FindAllString(text, -1)}
	e, err := p.parse()
	if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf("unexpected %q in %q", p.tokens[0], text)
	}
	if err != nil {
		c.failf(at, "%v", err)
		return &Expr{}
	}
	return e
}

func (p *exprParser) next() (word string) {
	if len(p.tokens) > 0 {
		word, p.tokens = p.tokens[0], p.tokens[1:]
	}
	return word
}

func (p *exprParser) skip(word string) bool {
	return len(p.tokens) > 0 && p.tokens[0] == word && p.next() != ""
}

func (p *exprParser) parse() (*Expr, error) {
	name := p.next()
	if p.depth++; name == "" || p.depth > iface.MaxTypeDepth {
		return nil, fmt.Errorf("the expression is cut short, or has over %d parts", iface.MaxTypeDepth)
	}
	if !p.skip("(") {
		return p.name(name)
	}
	if name == sizeOf {
		_, t, fields, err := p.lookUp(p.next())
		if target := p.Target(t); err == nil && fields == "" && target != nil && target.Size > 0 && p.skip(")") {
			return &Expr{Number: target.Size}, nil
		}
		return nil, fmt.Errorf("%s takes a parameter that points to a complete type", sizeOf)
	}
	e := &Expr{Op: Invoke}
	for !p.skip(")") {
		if len(e.Args) > 0 && !p.skip(",") {
			return nil, fmt.Errorf("the call of %s lacks a comma or its end", name)
		}
		arg, err := p.parse()
		if err != nil {
			return nil, err
		}
		e.Args = append(e.Args, arg)
	}
	e.Helper = p.helper(name, p.at, len(e.Args), true)
	return e, nil
}

func (p *exprParser) name(name string) (*Expr, error) {
	e, t, fields, err := p.lookUp(name)
	if err == nil && fields != "" {
		whole := t
		if e.Op != Place {
			whole = p.wholeOf(t)
		}
		found := p.members(whole, fields)
		if len(found) != 1 || !found[0].isWord() && (found[0].Type.Kind != iface.Array || p.at.Key == "length") {
			e, err = nil, fmt.Errorf("%s points to no integer or pointer %s", p.spell(t), fields)
		} else {
			e = &Expr{Op: Load, At: found[0].Field, Args: []*Expr{e}}
		}
	}
	if err != nil { // a parameter or field hides a constant
		switch constant := p.constants[name].(type) {
		case int64:
			return &Expr{Number: constant}, nil
		case string:
			return &Expr{Op: String, Text: constant}, nil
		}
	}
	return e, err
}
