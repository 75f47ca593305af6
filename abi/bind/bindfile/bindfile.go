// Package bindfile reads a bind file, which is TOML, for the compiler's option Bind.
package bindfile

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/irwasm/irwasm/abi/bind"
)

// largest is the size of the largest file, which keeps the search for a key short. SQLite's takes 4 kB.
const largest = 256 << 10

// Parse reads the text of the file called name. Its rules are checked when it is compiled with a module.
func Parse(name string, text []byte) (*bind.File, error) {
	f := &bind.File{Name: name}
	if len(text) > largest {
		return nil, f.Errorf(&f.Root, "a bind file may have at most %d bytes", largest)
	}
	text = []byte(strings.TrimPrefix(string(text), "\ufeff"))
	f.Lines = strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	r := reader{file: f}

	// The decoder checks the text and gives the values. Only the parser knows the order and the places of keys.
	var values map[string]any
	if err := toml.Unmarshal(text, &values); err != nil {
		at := &bind.Node{}
		if bad := (*toml.DecodeError)(nil); errors.As(err, &bad) {
			at = r.place(bad.Position())
		}
		return nil, f.Errorf(at, "%s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	r.Reset(text)
	for table := &f.Root; r.NextExpression(); {
		if e := r.Expression(); e.Kind == unstable.KeyValue {
			r.keyValue(table, e)
		} else {
			table = r.key(&f.Root, e)
		}
	}
	fill(&f.Root, values)
	return f, nil
}

type reader struct {
	unstable.Parser
	file *bind.File
}

// place returns a node at a column that is counted in bytes.
func (r *reader) place(line, column int) *bind.Node {
	if 0 < line && line <= len(r.file.Lines) && 0 < column && column <= len(r.file.Lines[line-1])+1 {
		column = utf8.RuneCountInString(r.file.Lines[line-1][:column-1]) + 1
	}
	return &bind.Node{Line: line, Column: column}
}

// key returns the node for the dotted key of e, which it adds if need be.
func (r *reader) key(n *bind.Node, e *unstable.Node) *bind.Node {
	for parts := e.Key(); parts.Next(); {
		key := string(parts.Node().Data)
		child := n.Child(key)
		if child == nil {
			start := r.Shape(parts.Node().Raw).Start
			child = r.place(start.Line, start.Column)
			child.Key, n.Children = key, append(n.Children, child)
		}
		n = child
	}
	return n
}

func (r *reader) keyValue(table *bind.Node, e *unstable.Node) {
	n := r.key(table, e)
	for inner := e.Value().Children(); e.Value().Kind == unstable.InlineTable && inner.Next(); {
		r.keyValue(n, inner.Node())
	}
}

func fill(n *bind.Node, value any) {
	table, ok := value.(map[string]any)
	if !ok {
		n.Value, n.Children = value, nil
	}
	for _, child := range n.Children {
		fill(child, table[child.Key])
	}
}
