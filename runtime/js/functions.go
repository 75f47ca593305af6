package js

// This file writes the wrapper of each export and import.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
)

// locals are the names that the code around and inside a wrapper uses.
const locals = "m wasm mark result replying"

// A wrapper is the text of one function in the making.
type wrapper struct {
	*generator
	names iface.Names
	lines []string
	catch []string // what to do with an error
}

func (g *generator) newWrapper() *wrapper {
	return &wrapper{generator: g, names: namesBut(reservedWords, locals)}
}

func (w *wrapper) addf(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

// Let returns a new constant with the given value.
func (w *wrapper) Let(name, value string) string {
	name = w.names.Unique(name, "_")
	w.addf("const %s = %s;", name, value)
	return name
}

// paramNames returns an identifier for each parameter.
func paramNames(f *iface.Func, names iface.Names) []string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = names.Unique(identifier(p.Name, "arg"+strconv.Itoa(i+1)), "_")
	}
	return params
}

// signature spells the parameters and the result in TypeScript.
func (g *generator) signature(f *iface.Func, in, out direction) string {
	params := paramNames(f, namesBut(reservedWords))
	for i, p := range f.Params {
		params[i] += ": " + g.spell(p.Type, in)
	}
	result := "void"
	if f.Result.Type != nil {
		result = g.spell(f.Result.Type, out)
	}
	return "(" + strings.Join(params, ", ") + "): " + result
}

func offset(address string, by int64) string {
	if by == 0 {
		return address
	}
	return fmt.Sprintf("%s + %d", address, by)
}

// alignment spells the last argument of a reservation, which is aligned as the stack is anyway.
func alignment(v iface.Value) string {
	const stackAlignment = 16
	if v.Align <= stackAlignment {
		return ""
	}
	return fmt.Sprintf(", %d", v.Align)
}

// lower returns the wasm values of the scalar v, or of the direct value that it first stores through machine.
func (w *wrapper) lower(v iface.Value, value, what, machine string) []string {
	if v.Type.IsRef() { // the engine checks that a funcref is one
		return []string{value}
	}
	converter := w.converter(v.Type)
	if v.IsScalar() && v.Type.IsPointer() {
		return []string{fmt.Sprintf("%s.lower(%s, %s, %s)", converter, value, quote(what), machine)}
	} else if v.IsScalar() {
		return []string{fmt.Sprintf("%s.lower(%s, %s)", converter, value, quote(what))}
	}
	image := w.Let("image", fmt.Sprintf("m.reserve(%d)", v.Type.Size))
	w.addf("%s.store(%s, %s, %s, %s);", converter, machine, image, value, quote(what))
	var parts []string
	for _, p := range v.Parts {
		parts = append(parts, fmt.Sprintf("%s.load(m, %s)", w.converter(p.Type), offset(image, p.Offset)))
	}
	return parts
}

// lift returns the JavaScript value of v, given its wasm values.
func (w *wrapper) lift(v iface.Value, parts []string) string {
	if v.Type.IsRef() {
		return parts[0]
	}
	converter := w.converter(v.Type)
	switch {
	case v.IsIndirect():
		return fmt.Sprintf("%s.load(m, %s >>> 0)", converter, parts[0])
	case v.IsScalar() && v.Type.IsPointer():
		return fmt.Sprintf("%s.lift(%s, m)", converter, parts[0])
	case v.IsScalar():
		return fmt.Sprintf("%s.lift(%s)", converter, parts[0])
	}
	image := w.Let("image", fmt.Sprintf("m.reserve(%d)", v.Type.Size))
	for i, p := range v.Parts {
		w.addf(`%s.store(m, %s, %s, "");`, w.converter(p.Type), offset(image, p.Offset), parts[i])
	}
	return fmt.Sprintf("%s.load(m, %s)", converter, image)
}

// text returns the function. If framed, whatever the body or a trap leaves on the stack is freed.
func (w *wrapper) text(head string, framed bool) string {
	lines := w.lines
	if framed {
		lines = append([]string{"const mark = m.enter();", "try {"}, indent(lines...)...)
		if w.catch != nil {
			lines = append(append(lines, "} catch (error) {"), indent(w.catch...)...)
		}
		lines = append(lines, "} finally {", "  m.leave(mark);", "}")
	}
	return head + " {\n" + strings.Join(indent(lines...), "\n") + "\n}"
}

func indent(lines ...string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = "  " + strings.ReplaceAll(line, "\n", "\n  ")
	}
	return indented
}

// longestCall is the most characters that a call takes on one line.
const longestCall = 90

func call(function string, args []string) string {
	if line := function + "(" + strings.Join(args, ", ") + ")"; len(line) <= longestCall {
		return line
	}
	return function + "(\n" + strings.Join(indent(args...), ",\n") + ",\n)"
}

func usesMemory(f *iface.Func) bool {
	return f.Result.Type != nil && !f.Result.IsScalar() ||
		slices.ContainsFunc(f.Params, func(v iface.Value) bool { return !v.IsScalar() || v.Type.IsPointer() })
}

// takesViews reports whether a typed array can be, or be in, a t.
func takesViews(t *iface.Type) bool {
	return t.Contains(func(t *iface.Type) bool {
		return t.IsPointer() || t.IsAggregate() && !t.HasNames()
	})
}

// exportMethod returns the method through which JavaScript calls f.
func (g *generator) exportMethod(name string, f *iface.Func) string {
	w := g.newWrapper()
	params, shown := paramNames(f, w.names), paramNames(f, namesBut())
	for i, p := range f.Params {
		if takesViews(p.Type) && (len(params) > 1 || !p.IsScalar() || f.Result.IsIndirect()) {
			w.addf("%s = %s.pin(%[1]s, m);", params[i], w.converter(p.Type))
		}
	}
	args := make([][]string, len(f.Params))
	for i, p := range f.Params {
		if what := name + ": " + shown[i]; p.IsIndirect() {
			args[i] = []string{fmt.Sprintf("m.copy(%s, %s, %s%s)", w.converter(p.Type), params[i],
				quote(what), alignment(p))}
		} else {
			args[i] = w.lower(p, params[i], what, "m")
		}
	}
	if f.Result.IsIndirect() {
		w.addf("const result = m.reserve(%d%s);", f.Result.Type.Size, alignment(f.Result))
		args = slices.Insert(args, f.ResultAt, []string{"result"})
	}
	if invocation := call(wasmExport(f.Symbol()), slices.Concat(args...)); f.Result.Type == nil {
		w.addf("%s;", invocation)
	} else {
		w.addf("return %s;", w.resultOf(f.Result, invocation))
	}
	return w.text(key(name)+"("+strings.Join(params, ", ")+")", g.hasStack || usesMemory(f))
}

// resultOf returns the JavaScript value of a call's result. An indirect one lies at "result".
func (w *wrapper) resultOf(result iface.Value, call string) string {
	switch {
	case result.IsIndirect():
		w.addf("%s;", call)
		return w.converter(result.Type) + ".load(m, result)"
	case result.IsScalar():
		return w.lift(result, []string{call})
	}
	w.addf("const result = %s;", call)
	parts := []string{"result"}
	if len(result.Parts) > 1 {
		parts = parts[:0]
		for i := range result.Parts {
			parts = append(parts, fmt.Sprintf("result[%d]", i))
		}
	}
	return w.lift(result, parts)
}

// receive names the wasm values of each parameter of an import, and returns its JavaScript value too.
func (w *wrapper) receive(f *iface.Func) (params [][]string, args []string) {
	params, args = make([][]string, len(f.Params)), paramNames(f, w.names)
	for i, p := range f.Params {
		if params[i] = []string{args[i]}; !p.IsIndirect() {
			params[i] = params[i][:min(len(p.Parts), 1)]
		}
		for len(params[i]) < len(p.Parts) {
			params[i] = append(params[i], w.names.Unique(args[i], "_"))
		}
		args[i] = w.lift(p, params[i])
	}
	return params, args
}

// reply returns what an import gives wasm for a value. It stores an indirect one at "result".
func (w *wrapper) reply(result iface.Value, value, what string) string {
	machine := "m"
	if t := result.Type; t.IsPointer() || t.IsAggregate() {
		machine = w.invoke("replying", "m")
	}
	if result.IsIndirect() {
		w.addf("%s.store(%s, result >>> 0, %s, %s);", w.converter(result.Type), machine, value, quote(what))
		return ""
	}
	return tuple(w.lower(result, value, what, machine))
}

// importMethod returns the method through which wasm calls the user's function.
func (g *generator) importMethod(f *iface.Func, function string) string {
	w := g.newWrapper()
	params, args := w.receive(f)
	if f.Result.IsIndirect() {
		params = slices.Insert(params, f.ResultAt, []string{"result"})
	}
	if value := call(function, args); f.Result.Type == nil {
		w.addf("%s;", value)
	} else if value = w.reply(f.Result, value, "the result of "+f.Module+"."+f.Name); value != "" {
		w.addf("return %s;", value)
	}
	return w.text(key(f.Name)+"("+strings.Join(slices.Concat(params...), ", ")+")", usesMemory(f))
}
