package gobind

// This file converts one value of a call.

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/runtime/internal/ledger"
)

// A wrapper is the body of one function in the making.
type wrapper struct {
	*generator
	locals iface.Names
	vars   ledger.Ledger
	lines  []string
	lets   map[int]string // the variable that a line declares
}

func (g *generator) newWrapper() *wrapper {
	return &wrapper{generator: g, locals: namesBut(locals), vars: ledger.Ledger{}, lets: map[int]string{}}
}

// Helper spells an export.
func (w *wrapper) Helper(h *bind.Helper) string { return strconv.Itoa(w.export(h.Symbol())) }

// Do adds a statement.
func (w *wrapper) Do(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

// Let returns a new variable with the given value.
func (w *wrapper) Let(name, value string) string { return w.define(w.locals.Unique(name, ""), value) }

func (w *wrapper) define(name, value string) string {
	w.lets[len(w.lines)] = name
	w.Do("%s := %s", name, value)
	return name
}

// body returns the lines, without the variables that nothing reads, which Go forbids.
func (w *wrapper) body() string {
	read := map[string]bool{}
	for i := len(w.lines) - 1; i >= 0; i-- {
		if name := w.lets[i]; name != "" && !read[name] {
			if w.lines[i] = "_ =" + strings.TrimPrefix(w.lines[i], name+" :="); !strings.Contains(w.lines[i], "(") {
				w.lines[i] = ""
			}
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(w.lines[i])), []byte(w.lines[i]), nil, 0)
		for last, kind, text := token.ILLEGAL, token.ILLEGAL, ""; kind != token.EOF; last = kind {
			if _, kind, text = s.Scan(); kind == token.IDENT && last != token.PERIOD {
				read[text] = true
			}
		}
	}
	return strings.Join(slices.DeleteFunc(w.lines, func(line string) bool { return line == "" }), "\n") + "\n"
}

func toInt64(value string, t *iface.Type) string {
	if t != nil && t.Kind == iface.Bool {
		value = "bit(" + value + ")"
	}
	return "int64(" + value + ")"
}

func (w *wrapper) fromInt64(value string, t *iface.Type) string {
	if t.Kind == iface.Bool {
		return value + " != 0"
	}
	return w.spell(t) + "(" + value + ")"
}

// expr returns an int64.
func (w *wrapper) expr(e *bind.Expr) string {
	switch e.Op {
	case bind.Number:
		return fmt.Sprintf("word(%d)", e.Number)
	case bind.String:
		return fmt.Sprintf(`int64(m.text(%q, "", true))`, e.Text)
	case bind.Read:
		if e.Value.Form > bind.Flag {
			return toInt64(w.vars[e.Value].Raw, nil)
		}
		return toInt64(w.vars[e.Value].Raw, e.Value.Type)
	case bind.Place:
		return toInt64(w.vars[e.Value].Slot, nil)
	case bind.Load:
		base := "uint32(" + w.expr(e.Args[0]) + ")"
		if e.At.Type.Kind == iface.Array {
			return toInt64(offset(base, e.At.Offset), nil)
		} else if e.At.Type.IsPointer() {
			return "int64(m.loadAddress(" + offset(base, e.At.Offset) + "))"
		}
		return toInt64(w.load(e.At, base), e.At.Type)
	}
	args := []string{w.Helper(e.Helper)}
	for _, arg := range e.Args {
		args = append(args, "uint64("+w.expr(arg)+")")
	}
	value, t := "m.call("+strings.Join(args, ", ")+")[0]", e.Helper.Result.Type
	if t.IsPointer() {
		return "int64(uint32(" + value + "))"
	}
	return toInt64(w.fromBits(t, value), t)
}

// address returns the uint32 that C gets for a value of the host's that is not plain.
func (w *wrapper) address(v *bind.Value, value, what string) (text string) {
	nullable := v.Optional
	switch v.Form {
	case bind.Address:
		return "uint32(" + value + ")"
	case bind.Object:
		return w.hold(v, value, what) + ".at()"
	case bind.Function:
		data := "0"
		if nullable = true; v.Data != nil {
			data = w.vars[v.Data].Raw
		}
		text = fmt.Sprintf("lib.%s.add(m, %d, %d, %s, %s, %s)", w.registries[v.Callback], w.export(v.Callback.Name),
			v.Callback.Slots, data, value, what)
	case bind.Text:
		text = fmt.Sprintf("m.text(%s%s, %s, %t)", textIf(v.Optional, "*"), value, what, v.Length != nil)
	case bind.Buffer:
		if text = "m.lendBytes(" + value + ")"; w.spell(v.Type) != "byte" {
			text = fmt.Sprintf("lend(m, %s, %d)", value, v.Type.Size)
		}
	case bind.Reference:
		check := textIf(!v.Optional, fmt.Sprintf("if %s == nil {\nfailf(\"%%s is nil\", %s)\n}\n", value, what))
		text = fmt.Sprintf("func() uint32 {\n%sat := m.reserve(%d)\n%s\nreturn at\n}()", check, v.Type.Size,
			w.store(iface.Field{Type: v.Type}, "at", "*"+value))
	case bind.List:
		store := ""
		if v.Elem.Form == bind.Plain {
			store = w.store(iface.Field{Type: v.Elem.Type}, "at", "item")
		} else {
			store = "m.store(at, 4, uint64(" + w.address(v.Elem, "item", what) + "))"
		}
		text = fmt.Sprintf("lendList(m, %s, %d, func(at uint32, item %s) { %s })", value, v.Size, w.spellValue(v.Elem),
			store)
	}
	if nullable {
		return fmt.Sprintf("m.unless(%s == nil, func() uint32 { return %s })", value, text)
	}
	return text
}

func (w *wrapper) hold(v *bind.Value, value, what string) string {
	return fmt.Sprintf("m.hold%s(%s.state(), %s)", textIf(v.Optional, "Optional"), value, what)
}

// read returns the host's value for what C has. A handle in it is borrowed from owner.
func (w *wrapper) read(v *bind.Value, raw, count, owner string) (text string) {
	if count == "" && v.Length != nil {
		count = w.expr(v.Length)
	}
	switch v.Form {
	case bind.Plain:
		return raw
	case bind.Flag:
		return raw + " != 0"
	case bind.Address:
		return "Address(" + raw + ")"
	case bind.Object:
		return fmt.Sprintf("wrap_%s(m.borrow(%s, %s))", w.handles[v.Handle], raw, owner)
	case bind.Text:
		if text = "m.readText(" + raw + ")"; count != "" {
			text = fmt.Sprintf("string(m.bytes(%s, %s))", raw, count)
		} else if !v.Optional {
			return text
		}
		if v.Optional {
			text = "pointerTo(" + text + ")"
		}
	case bind.Buffer:
		text = fmt.Sprintf("readArray[%s](m, %s, %s, %d)", w.spell(v.Type), raw, count, v.Type.Size)
	case bind.Reference:
		text = "pointerTo(" + w.load(iface.Field{Type: v.Type}, raw) + ")"
	case bind.List:
		if count == "" {
			count = fmt.Sprintf("m.upToNull(%s, %d)", raw, v.Size)
		}
		text = fmt.Sprintf("readList(m, %s, %s, %d, %s)", raw, count, v.Size, w.elementReader(v, owner))
	}
	return fmt.Sprintf("ifAny(%s, func() %s { return %s })", raw, w.spellValue(v), text)
}

func (w *wrapper) elementReader(list *bind.Value, owner string) string {
	return fmt.Sprintf("func(at uint32) %s { return %s }", w.spellValue(list.Elem),
		w.read(list.Elem, w.loadRaw(list.Elem, "at"), "", owner))
}

// loadRaw returns what C has for a v at an address.
func (w *wrapper) loadRaw(v *bind.Value, at string) string {
	if v.Form > bind.Flag {
		return "m.loadAddress(" + at + ")"
	}
	return w.load(iface.Field{Type: v.Type}, at)
}

// plain returns the value for C's type of a plain value or a flag.
func (w *wrapper) plain(v *bind.Value, value string) string {
	if v.Form == bind.Flag {
		return w.spell(v.Type) + "(bit(" + value + "))"
	}
	return value
}

func (w *wrapper) counted(count string, t *iface.Type, what string) string {
	return w.fromInt64(ledger.Counted(count, t, what), t)
}

// lower returns the wasm values of a plain value.
func (w *wrapper) lower(v iface.Value, value string) (parts []string) {
	if v.IsScalar() {
		return []string{toBits(v.Type, value)}
	}
	image := w.Let("image", reserve(v))
	if w.Do("%s", w.store(iface.Field{Type: v.Type}, image, value)); v.IsIndirect() {
		return []string{"uint64(" + image + ")"}
	}
	for _, p := range v.Parts {
		bits := fmt.Sprintf("m.load(%s, %d)", offset(image, p.Offset), p.Type.Size)
		parts = append(parts, resize(p.Type, bits, p.Type.Bits, 64))
	}
	return parts
}

// lift returns a plain value, given its wasm values.
func (w *wrapper) lift(v iface.Value, parts []string) string {
	switch {
	case v.IsScalar():
		return w.fromBits(v.Type, parts[0])
	case v.IsIndirect():
		return w.load(iface.Field{Type: v.Type}, "uint32("+parts[0]+")")
	}
	for i, part := range parts { // to reserve may take a call, which overwrites the results of the last
		parts[i] = w.Let("part", part)
	}
	image := w.Let("image", reserve(v))
	for i, p := range v.Parts {
		w.Do("m.store(%s, %d, narrow(%s, %d))", offset(image, p.Offset), p.Type.Size, parts[i], p.Type.Bits)
	}
	return w.load(iface.Field{Type: v.Type}, image)
}

func reserve(v iface.Value) string {
	const usualAlignment = 16
	if v.Align > usualAlignment {
		return fmt.Sprintf("m.reserveAligned(%d, %d)", v.Type.Size, v.Align)
	}
	return fmt.Sprintf("m.reserve(%d)", v.Type.Size)
}
