package bind

// This file has a bind file as a tree, and what can be told of it before there is a module.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// A File is a bind file that has been read. The zero value has no rules. Compilations may share one.
type File struct {
	Name  string
	Lines []string
	Root  Node
}

// A Node is a key, with its value or its own keys in the order of the file.
type Node struct {
	Key          string
	Line, Column int
	Value        any // a bool, int64, float64, string or []any; nil for a table
	Children     []*Node
}

// Child returns the node for a key. It is nil if there is none, or if n is.
func (n *Node) Child(key string) *Node {
	for _, child := range n.children() {
		if child.Key == key {
			return child
		}
	}
	return nil
}

func (n *Node) children() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// list returns the elements of an array, or else the one value.
func (n *Node) list() []any {
	if n == nil {
		return nil
	}
	if list, ok := n.Value.([]any); ok {
		return list
	}
	return []any{n.Value}
}

func (n *Node) strings() (list []string) {
	for _, item := range n.list() {
		if text, ok := item.(string); ok {
			list = append(list, text)
		}
	}
	return list
}

// Errorf returns a message about a node.
func (f *File) Errorf(n *Node, format string, args ...any) *ir.Error {
	e := &ir.Error{File: f.Name, Line: n.Line, Column: n.Column, Message: fmt.Sprintf(format, args...)}
	if 0 < n.Line && n.Line <= len(f.Lines) {
		e.SourceLine = f.Lines[n.Line-1]
	}
	return e
}

// mostNames keeps a row of braces from standing for exponentially many names.
const mostNames = 1000

// expand returns the names that "a{b,c}" stands for. They may still have stars.
func expand(pattern string) []string {
	names := []string{""}
	for {
		before, rest, _ := strings.Cut(pattern, "{")
		inside, after, found := strings.Cut(rest, "}")
		choices := strings.Split(inside, ",")
		if found = found && len(names)*len(choices) <= mostNames; !found {
			before, choices = pattern, []string{""}
		}
		var longer []string
		for _, name := range names {
			for _, choice := range choices {
				longer = append(longer, name+before+strings.TrimSpace(choice))
			}
		}
		if names, pattern = longer, after; !found {
			return names
		}
	}
}

func hasStar(pattern string) bool { return strings.Contains(pattern, "*") }

// matches reports whether name is pattern with some text for each star.
func matches(pattern, name string) bool {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == name
	}
	name, ok := strings.CutPrefix(name, parts[0])
	for i := 1; ok && i < len(parts)-1; i++ {
		_, name, ok = strings.Cut(name, parts[i])
	}
	return ok && strings.HasSuffix(name, parts[len(parts)-1])
}

// Selection returns a test for the functions that the file exports: those that match
// the key "export", and those that have a table of their own. It also lists the
// names in that key that have no star, which may need a library to be searched.
func (f *File) Selection() (selects func(name string) bool, named []string) {
	var patterns []string
	exact := map[string]bool{}
	for _, text := range f.Root.Child("export").strings() {
		for _, pattern := range expand(text) {
			if hasStar(pattern) {
				patterns = append(patterns, pattern)
			} else {
				exact[pattern], named = true, append(named, pattern)
			}
		}
	}
	for _, table := range f.Root.Child("functions").children() {
		for _, pattern := range expand(table.Key) {
			exact[pattern] = true
		}
	}
	return func(name string) bool {
		return exact[name] || slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
	}, named
}

// A mention is a place where a rule names a function.
type mention struct {
	name string
	*Node
}

func (f *File) mentions() (list []mention) {
	calls := regexp.MustCompile(`([A-Za-z_$][\w$]*)\s*\(`)
	var walk func(*Node)
	walk = func(n *Node) {
		for _, text := range n.strings() {
			if n.Key == "free" {
				list = append(list, mention{text, n})
				continue
			}
			for _, match := range calls.FindAllStringSubmatch(text, -1) {
				if match[1] != sizeOf {
					list = append(list, mention{match[1], n})
				}
			}
		}
		for _, child := range n.children() {
			walk(child)
		}
	}
	walk(f.Root.Child("types"))
	walk(f.Root.Child("functions"))
	return list
}

// Helpers lists the functions that the rules call. They must be exported too.
func (f *File) Helpers() (names []string) {
	for _, m := range f.mentions() {
		names = append(names, m.name)
	}
	return names
}
