package bind

// This file goes through the tables of a bind file. A word of a rule is taken only where it fits
// the type at hand, which lets one pattern cover unlike functions. What nothing has taken is an error.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/ir"
)

// A Program is what a file is checked against. Its exports include the file's Selection and Helpers.
type Program struct {
	*wasm32.Surface
	IR *ir.Module
	// Defines reports whether any input or library defines a symbol.
	Defines func(name string) bool
	// Hidden has the Helpers that nothing else exports.
	Hidden map[string]bool
}

type checker struct {
	Program
	*Library
	errs, warnings []*ir.Error

	taken     map[*Node]bool
	whyNot    map[*Node]string // a node was passed over
	constants map[string]any
	helpers   map[string]*Helper
	frees     map[string]bool // the functions that some rule frees with
	structs   map[string]*structInfo
	aliases   map[string]string // from the name of a type to its key in structs

	firstFreed   map[*Helper]*draft      // the first handle that each function frees
	definitions  map[string]*ir.Function // by the name that an export has
	constructors map[*ir.Function]bool   // what returnsNew has found
}

// Check applies a file to a program, to which it adds the functions that callbacks need.
// The library is ready once the linked module is attached to it.
func Check(file *File, program Program) (lib *Library, warnings []*ir.Error, err error) {
	c := &checker{
		Program: program, Library: &Library{file: file, hidden: program.Hidden, Enums: program.Enums},
		taken: map[*Node]bool{}, whyNot: map[*Node]string{}, constants: map[string]any{},
		helpers: map[string]*Helper{}, frees: map[string]bool{},
		structs: map[string]*structInfo{}, aliases: map[string]string{}, firstFreed: map[*Helper]*draft{},
		definitions: map[string]*ir.Function{}, constructors: map[*ir.Function]bool{},
	}
	for _, f := range program.IR.Definitions() {
		c.definitions[cmp.Or(f.ExportName, f.Name)] = f
	}
	funcs := slices.DeleteFunc(slices.Concat(program.Exports, program.Imports), func(f *iface.Func) bool {
		return f.Module == "" && program.Hidden[f.Name]
	})
	c.readSettings(funcs)
	for _, f := range funcs {
		c.survey(c.Sources[f])
	}
	c.readTypes()
	tables := c.tablesOf(funcs)
	for _, f := range funcs {
		if call := c.function(f, f.Name, tables[f], f.Module != "").Call; f.Module == "" {
			c.Exports = append(c.Exports, call)
		} else {
			c.Imports = append(c.Imports, call)
		}
	}
	c.reportUndecided()
	c.reportUntaken(&file.Root)
	return c.Library, c.warnings, join(c.errs)
}

// mostShown keeps a file for another library from filling the screen.
const mostShown = 20

// join gives the first error at each place, in the order of the file.
func join(list []*ir.Error) error {
	byPlace := func(a, b *ir.Error) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
	slices.SortStableFunc(list, byPlace)
	list = slices.CompactFunc(list, func(a, b *ir.Error) bool { return byPlace(a, b) == 0 })
	var errs []error
	for _, e := range list[:min(len(list), mostShown)] {
		errs = append(errs, e)
	}
	return errors.Join(errs...)
}

func (c *checker) failf(n *Node, format string, args ...any) {
	c.errs = append(c.errs, c.file.Errorf(n, format, args...))
}

func (c *checker) warnf(format string, args ...any) {
	c.warnings = append(c.warnings, c.file.Errorf(&c.file.Root, format, args...))
}

// passOver notes why a node does not apply, in case it applies nowhere else.
func (c *checker) passOver(n *Node, format string, args ...any) {
	if c.whyNot[n] == "" {
		c.whyNot[n] = fmt.Sprintf(format, args...)
	}
}

func (c *checker) reportUntaken(table *Node) {
	for _, n := range table.Children {
		switch {
		case c.taken[n]:
			c.reportUntaken(n)
		case c.whyNot[n] != "":
			c.failf(n, "%s", c.whyNot[n])
		case table == &c.file.Root:
			c.failf(n, "unknown key %q; a bind file has export, prefix, constants, types and functions", n.Key)
		default:
			c.failf(n, "unknown key %q", n.Key)
		}
	}
}

// table takes a node that must be a table, or may be nil, and returns its keys.
func (c *checker) table(n *Node) []*Node {
	if c.taken[n] = true; n != nil && n.Value != nil {
		c.failf(n, "%s must be a table", n.Key)
	}
	return n.children()
}

func (c *checker) strings(n *Node) []string {
	if c.taken[n] = true; len(n.strings()) != len(n.list()) {
		c.failf(n, "%s takes a string or a list of strings", n.Key)
	}
	return n.strings()
}

func (c *checker) readSettings(funcs []*iface.Func) {
	root := &c.file.Root
	c.prefixes = c.strings(root.Child("prefix"))
	for _, text := range c.strings(root.Child("export")) {
		for _, pattern := range expand(text) {
			if hasStar(pattern) && !slices.ContainsFunc(funcs, func(f *iface.Func) bool {
				return matches(pattern, f.Name)
			}) || !hasStar(pattern) && !c.Defines(pattern) {
				c.failf(root.Child("export"), "no input defines a function %s", pattern)
			}
		}
	}
	for _, m := range c.file.mentions() {
		if c.frees[m.name] = c.frees[m.name] || m.Key == "free"; !c.Defines(m.name) {
			c.failf(m.Node, "no input defines a function %s", m.name)
		}
	}
	for _, n := range c.table(root.Child("constants")) {
		switch c.taken[n] = true; n.Value.(type) {
		case int64, float64, string:
			c.constants[n.Key], c.Constants = n.Value, append(c.Constants, Constant{n.Key, n.Value})
		default:
			c.failf(n, "a constant is a number or a string")
		}
	}
	for _, t := range c.Enums {
		for _, e := range t.Enumerators {
			if c.constants[e.Name] == nil {
				c.constants[e.Name] = e.Value
			}
		}
	}
}

// tablesOf returns the tables that apply to each function, in the order of the file.
func (c *checker) tablesOf(funcs []*iface.Func) map[*iface.Func][]*Node {
	tables := map[*iface.Func][]*Node{}
	for _, table := range c.table(c.file.Root.Child("functions")) {
		for _, pattern := range expand(table.Key) {
			found := false
			for _, f := range funcs {
				if matches(pattern, f.Name) {
					c.table(table)
					found, tables[f] = true, append(tables[f], table)
				}
			}
			if !found && !hasStar(pattern) && c.Defines(pattern) {
				c.failf(table, "%s can have no rules: it is not defined in IR, or passes a vector", pattern)
			} else if !found {
				c.failf(table, "the module has no exported or imported function %s", pattern)
			}
		}
	}
	return tables
}

// A rule is the tables that speak of one value. A later one overrides the words of an earlier one.
type rule []*Node

// word returns the node for a word, or nil.
func (r rule) word(key string) *Node {
	for _, table := range slices.Backward(r) {
		if n := table.Child(key); n != nil {
			return n
		}
	}
	return nil
}

// take is like word, for a word that fits.
func (c *checker) take(r rule, key string) *Node {
	for _, table := range r {
		c.taken[table.Child(key)] = true
	}
	return r.word(key)
}

func (c *checker) flag(r rule, key string) bool {
	n := c.take(r, key)
	if n != nil && n.Value != true && n.Value != false {
		c.failf(n, "%s takes true or false", key)
	}
	return n != nil && n.Value == true
}

var words = []string{
	"as", "borrowed", "consumed", "data", "free", "invalidates", "kept", "length", "message", "ok", "optional", "out",
	"survives", "value",
}

// passOverRest explains the words of d's rule that are not taken.
func (c *checker) passOverRest(d *draft) {
	for _, table := range d.rule {
		for _, n := range table.Children {
			if slices.Contains(words, n.Key) || n.Value == nil {
				c.passOver(n, "%s does not apply to %s, which is %s", n.Key, d.what, d.describe(c))
			} else {
				c.passOver(n, "unknown key %q; a rule has %s", n.Key, strings.Join(words, ", "))
			}
		}
	}
}

// A helperUse is a call of a helper, which is checked once every function's type is known.
type helperUse struct {
	*Helper
	at          *Node
	args        int
	needsResult bool
}

func (c *checker) helper(name string, at *Node, args int, needsResult bool) *Helper {
	if c.helpers[name] == nil {
		c.helpers[name] = &Helper{&iface.Func{Name: name}}
	}
	c.uses = append(c.uses, helperUse{c.helpers[name], at, args, needsResult})
	return c.helpers[name]
}

func (c *checker) freeHelper(r rule) *Helper {
	n := c.take(r, "free")
	if n == nil {
		return nil
	}
	name, ok := n.Value.(string)
	if !ok {
		c.failf(n, "free takes the name of a function")
	}
	return c.helper(name, n, 1, false)
}

// Attach completes the library with its linked module. A function that was not in IR gets no rules.
func (l *Library) Attach(module []byte) error {
	m, err := bindings.Read(module)
	if err != nil {
		return err
	}
	l.Module = module
	exported := map[string]*iface.Func{}
	for _, f := range m.Exports {
		exported[f.Name] = f
	}
	var errs []*ir.Error
	for _, use := range l.uses {
		if why := use.link(exported[use.Name]); why != "" {
			errs = append(errs, l.file.Errorf(use.at, "%s %s", use.Name, why))
		}
	}
	maps.DeleteFunc(exported, func(name string, _ *iface.Func) bool {
		return l.hidden[name] || bindings.IsInternal(name)
	})
	l.Exports = callsOf(l.Exports, m.Exports, func(f *iface.Func) bool { return exported[f.Name] != nil })
	l.Imports = callsOf(l.Imports, m.Imports, func(f *iface.Func) bool {
		return f.Module != iface.WASIModule && f.Module != iface.CallbackModule
	})
	return join(errs)
}

func (use helperUse) link(f *iface.Func) (whyNot string) {
	switch {
	case f == nil:
		return "is not a function"
	case slices.ContainsFunc(f.Values(), func(v iface.Value) bool { return !isWord(v) }):
		return "must take and return only integers and pointers"
	case len(f.Params) != use.args:
		return "takes " + strconv.Itoa(len(f.Params)) + " arguments, but gets " + strconv.Itoa(use.args)
	case use.needsResult && f.Result.Type == nil:
		return "returns nothing"
	}
	use.Func = f
	return ""
}

// isWord reports whether v is an integer or a pointer in one wasm value.
func isWord(v iface.Value) bool {
	return len(v.Parts) == 1 && !v.Type.IsAggregate() && !v.Type.IsRef() && v.Type.Kind != iface.Float
}

func callsOf(known []*Call, funcs []*iface.Func, isWanted func(*iface.Func) bool) (calls []*Call) {
	byName, done := map[[2]string]*Call{}, map[[2]string]bool{}
	for _, call := range known {
		byName[[2]string{call.Module, call.Name}] = call
	}
	for _, f := range funcs {
		name := [2]string{f.Module, f.Name}
		if done[name] || !isWanted(f) {
			continue
		}
		call := byName[name]
		if done[name] = true; call == nil {
			call = &Call{Func: f}
			for _, p := range f.Params {
				call.Args = append(call.Args, &Value{Type: p.Type})
			}
			if call.Order = call.Args; f.Result.Type != nil {
				call.Return = &Value{Type: f.Result.Type, Returned: true}
			}
		}
		calls = append(calls, call)
	}
	return calls
}
