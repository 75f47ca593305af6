package gobind

// This file writes the wrapper of each export, import, callback and field.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime/internal/ledger"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// name gives each value of a call its name in Go, and returns the declarations of the inputs and outputs.
func (w *wrapper) name(c *bind.Call) (inputs, outputs []string) {
	for i, v := range c.Args {
		name := local(v.Name, "arg"+strconv.Itoa(i+1))
		w.vars[v] = &ledger.Variables{What: strconv.Quote(c.Name + ": " + name), Given: w.locals.Unique(name, "")}
		if v.Origin == bind.Caller {
			inputs = append(inputs, w.vars[v].Given+" "+w.spellValue(v))
		}
	}
	if c.Return != nil {
		w.vars[c.Return] = &ledger.Variables{Given: w.locals.Unique("result", "")}
	}
	for _, v := range c.Outputs() {
		outputs = append(outputs, w.vars[v].Given+" "+w.spellValue(v))
	}
	return inputs, outputs
}

// funcType spells the type of a function of the host's.
func (g *generator) funcType(c *bind.Call) string {
	inputs, outputs := g.newWrapper().name(c)
	if c.Status != nil {
		outputs = append(outputs, "err error")
	}
	if len(outputs) == 1 {
		_, result, _ := strings.Cut(outputs[0], " ")
		return "func(" + strings.Join(inputs, ", ") + ") " + result
	}
	return strings.TrimSuffix("func("+strings.Join(inputs, ", ")+") ("+strings.Join(outputs, ", ")+")", " ()")
}

func (w *wrapper) enter(machine, ctx string) {
	w.Do("m := %s\nif err = m.enter(%s); err != nil {\nreturn\n}\ndefer m.leave(&err)", machine, ctx)
}

// method returns the method through which Go makes a call.
func (g *generator) method(name string, c *bind.Call) string {
	w := g.newWrapper()
	inputs, outputs := w.name(c)
	w.enter("lib.m", "ctx")
	for _, v := range c.Order {
		w.prepare(c, v)
	}
	args := make([][]string, len(c.Args))
	for i, v := range c.Args {
		args[i] = w.pass(v, c.Params[i])
	}
	var results []string
	if c.Result.IsIndirect() {
		results = []string{"uint64(" + w.Let("image", reserve(c.Result)) + ")"}
		args = slices.Insert(args, c.ResultAt, results)
	}
	w.vars.Release(w, c)
	index := strconv.Itoa(g.export(c.Symbol()))
	w.invoke(c, "m.call("+strings.Join(append([]string{index}, slices.Concat(args...)...), ", ")+")", results)
	w.vars.Settle(w, c, func(first []string) { w.checkStatus(c, first) })
	w.copyBack(c)
	var values []string
	for _, v := range c.Outputs() {
		values = append(values, w.output(v))
	}
	w.Do("m.done()\nreturn %s", strings.Join(append(values, "nil"), ", "))
	return fmt.Sprintf("\n%sfunc (lib *Library) %s(%s) (%s) {\n%s}\n", w.comment(name, c), name,
		strings.Join(append([]string{"ctx context.Context"}, inputs...), ", "),
		strings.Join(append(outputs, "err error"), ", "), w.body())
}

// comment says what the signature does not.
func (w *wrapper) comment(name string, c *bind.Call) string {
	lines := []string{name + " calls " + shown(c.Name) + "."}
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	owner := func(o *bind.Owner) string {
		if o.Value == nil {
			return "the library"
		}
		return w.vars[o.Value].Given
	}
	for _, v := range append(slices.Clip(c.Args), c.Return) {
		switch x := w.vars[v]; {
		case v == nil:
		case v.Form == bind.Object && v.Borrowed != nil:
			say("The handle %s is borrowed from %s.", x.Given, owner(v.Borrowed))
		case v.Form == bind.Object && v.Returned:
			say("The caller must close %s.", x.Given)
		case v.IsFreed():
			say("It frees %s.", x.Given)
		case v.Consumed != nil:
			say("It gives %s to %s.", x.Given, owner(v.Consumed))
		case v.Kept != nil:
			say("C keeps %s until %s is closed.", x.Given, owner(v.Kept))
		case v.Invalidates:
			say("It ends the other handles that are borrowed from the owner of %s.", x.Given)
		case v.Writable:
			say("It may change %s.", x.Given)
		}
	}
	if s := c.Status; s != nil {
		say("Unless its result %s %s, the error is a [*StatusError].", s.Relation,
			strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Codes), "[]"), " ", " or "))
	}
	return "// " + strings.Join(lines, "\n// ") + "\n"
}

// prepare gives an argument its variables.
func (w *wrapper) prepare(c *bind.Call, v *bind.Value) {
	x, value := w.vars[v], ""
	switch {
	case v.Origin == bind.Zero:
		x.Slot = w.Let("slot", fmt.Sprintf("m.reserve(%d)", ledger.SlotSize(v)))
		return
	case v.Origin == bind.Key:
		value = "m.key()"
	case v.Origin == bind.Count:
		value = w.counted(w.vars[v.From.Value].Count, v.Type, w.vars[v.From.Value].What)
	case v.Origin == bind.Fixed && v.Form <= bind.Flag:
		value = w.fromInt64(w.expr(v.From), v.Type)
	case v.Origin == bind.Fixed:
		value = "uint32(" + w.expr(v.From) + ")"
	case v.Origin == bind.Room && v.Form == bind.Object:
		x.Life = w.Let("life", fmt.Sprintf("m.make(%d)", v.Size))
		value = x.Life + ".at()"
	case v.Origin == bind.Room:
		value = fmt.Sprintf("m.room(%s, %d)", w.expr(v.Length), v.ElementSize())
	case v.Form <= bind.Flag:
		value = w.plain(v, x.Given)
	case v.Form == bind.Object:
		x.Life = w.Let("life", w.hold(v, x.Given, x.What))
		value = x.Life + ".at()"
	case v.Kept != nil:
		x.Raw, x.Loans = w.locals.Unique("raw", ""), w.locals.Unique("kept", "")
		w.Do("%s, %s := m.keep(func() uint32 { return %s })", x.Raw, x.Loans, w.address(v, x.Given, x.What))
	default:
		value = w.address(v, x.Given, x.What)
		for _, twin := range c.Twins(v) {
			switch y := w.vars[twin]; {
			case w.spellValue(twin) != w.spellValue(v):
			case v.Form == bind.Buffer:
				value = fmt.Sprintf("share(m, %s, %s, %s, %s, func() uint32 { return %s })", x.Given, y.Given, y.Raw,
					x.What, value)
			default:
				value = fmt.Sprintf("func() uint32 {\nif %s != 0 && %s == %s {\nreturn %[1]s\n}\nreturn %[4]s\n}()",
					y.Raw, y.Given, x.Given, value)
			}
		}
	}
	if value == x.Given {
		x.Raw = value
	} else if value != "" {
		x.Raw = w.Let("raw", value)
	}
	if v.Length != nil {
		x.Count = w.Let("count", "m.count")
	}
	if v.Form == bind.List && v.Writable {
		x.Update = w.Let("update", fmt.Sprintf("watch(m, %s, %s, %d, %t)", x.Given, x.Raw, v.Size,
			v.Elem.Form != bind.Plain))
	}
	if v.Slot {
		x.Slot = w.Let("slot", fmt.Sprintf("m.reserve(%d)", v.Type.Size))
		w.Do("%s", w.store(iface.Field{Type: v.Type}, x.Slot, x.Raw))
	}
}

// pass makes the last checks of an argument, and returns its wasm values.
func (w *wrapper) pass(v *bind.Value, p iface.Value) []string {
	x := w.vars[v]
	if v.MustMatch() {
		length := w.Let("length", w.expr(v.Length))
		w.Do("if %s != 0 {\nm.counted(%s, %s, %[3]s, %s)\n}", x.Raw, x.Count, length, x.What)
	}
	switch {
	case v.Slot:
		return []string{"uint64(" + x.Slot + ")"}
	case v.Form > bind.Flag:
		return []string{"uint64(" + x.Raw + ")"}
	}
	return w.lower(p, x.Raw)
}

// invoke makes the call, and reads what it has returned and stored. An indirect result has its address in results.
func (w *wrapper) invoke(c *bind.Call, call string, results []string) {
	switch len(c.Result.Parts) {
	case 0:
		w.Do("%s", call)
	case 1:
		results = []string{call + "[0]"}
	default:
		all := w.Let("results", call)
		for i := range c.Result.Parts {
			results = append(results, fmt.Sprintf("%s[%d]", all, i))
		}
	}
	if c.Return != nil && c.Return.Form > bind.Flag {
		w.vars[c.Return].Raw = w.Let("returned", "uint32("+results[0]+")")
	} else if c.Return != nil {
		w.vars[c.Return].Raw = w.Let("returned", w.lift(c.Result, results))
	}
	for _, v := range c.Args {
		if x := w.vars[v]; v.Slot {
			x.Raw = w.Let("stored", w.loadRaw(v, x.Slot))
		} else if v.Writable && v.Form == bind.Buffer {
			w.Do("fillArray(m, %s, %s, %d)", x.Raw, x.Given, v.Type.Size)
		}
	}
}

func (w *wrapper) checkStatus(c *bind.Call, first []string) {
	s := c.Status
	code, message := w.Let("status", w.expr(&bind.Expr{Op: bind.Read, Value: c.Return})), "0"
	tested, tests := code, []string{}
	if t := c.Return.Type; t != nil && t.Kind == iface.Unsigned {
		tested = "uint64(" + code + ")"
	}
	for _, ok := range slices.Compact(slices.Sorted(slices.Values(s.Codes))) {
		tests = append(tests, tested+" "+s.Relation+" "+s.Spell(ok, c.Return.Type))
	}
	if s.Message != nil {
		message = "uint32(" + w.expr(s.Message) + ")"
	}
	failure := fmt.Sprintf("m.fail(%q, %s, %s)", c.Name, code, message)
	w.Do("if !(%s) {\n%s\n}", strings.Join(tests, " || "), strings.Join(append(first, failure), "\n"))
}

// copyBack gives the caller's arguments what a call that has succeeded has changed.
func (w *wrapper) copyBack(c *bind.Call) {
	for _, v := range c.Args {
		if x := w.vars[v]; v.Form == bind.Reference && v.Writable {
			w.Do("if %s != nil {\n*%[1]s = %s\n}", x.Given, w.load(iface.Field{Type: v.Type}, x.Raw))
		} else if x.Update != "" {
			w.Do("%s(%s)", x.Update, w.elementReader(v, w.vars.Owner(v.Borrowed)))
		}
	}
}

func (w *wrapper) output(v *bind.Value) string {
	switch x := w.vars[v]; {
	case v.Form == bind.Object:
		return fmt.Sprintf("wrap_%s(%s)", w.handles[v.Handle], x.Life)
	case v.Used != nil:
		return w.read(v, x.Raw, fmt.Sprintf("max(0, min(%s, %s))", x.Count, w.expr(v.Used)), w.vars.Owner(v.Borrowed))
	case v.Origin == bind.Room && v.Form == bind.Text:
		return w.read(&bind.Value{Form: bind.Text, Optional: v.Optional}, x.Raw, "", "")
	default:
		return w.read(v, x.Raw, x.Count, w.vars.Owner(v.Borrowed))
	}
}

// hostFunc returns the entry through which C calls the user's function. For a callback, function is empty.
func (g *generator) hostFunc(c *bind.Call, function string) string {
	w, sig, next := g.newWrapper(), bindings.WasmType(c.Func), 0
	take := func(count int) (parts []string) {
		for range count {
			parts, next = append(parts, fmt.Sprintf("stack[%d]", next)), next+1
		}
		return parts
	}
	w.name(c)
	w.define("m", "lib.m")
	key, result := "", ""
	if function == "" {
		key, sig.Params = "uint32("+take(1)[0]+")", slices.Insert(sig.Params, 0, wasm.I32)
	}
	for i := 0; i <= len(c.Args); i++ {
		if c.Result.IsIndirect() && i == c.ResultAt {
			result = "uint32(" + take(1)[0] + ")"
		}
		if i == len(c.Args) {
			break
		}
		v, p := c.Args[i], c.Params[i]
		count := len(p.Parts)
		if p.IsIndirect() {
			count = 1
		}
		if parts := take(count); v.Form > bind.Flag || v.Slot {
			w.vars[v].Raw = w.Let("raw", "uint32("+parts[0]+")")
		} else {
			w.vars[v].Raw = w.Let("raw", w.lift(p, parts))
		}
	}
	if c.Key != nil {
		key = "uint32(" + w.expr(c.Key) + ")"
	}
	if function == "" {
		function = "lib." + g.registries[c] + ".find(" + key + ")"
	}
	w.answer(c, function, result)
	return fmt.Sprintf("{%q, %q, %s, %s, func(stack []uint64) {\n%s}},\n", c.Module, c.Name, valueTypes(sig.Params),
		valueTypes(sig.Results), w.body())
}

func valueTypes(types []wasm.ValType) string {
	var names []string
	for _, t := range types {
		names = append(names, "api.ValueType"+strings.ToUpper(t.String()))
	}
	return "[]api.ValueType{" + strings.Join(names, ", ") + "}"
}

// answer calls the user's function, and gives C what that returns. An indirect result goes to resultAt.
func (w *wrapper) answer(c *bind.Call, function, resultAt string) {
	var args, outputs []string
	scope, failure := "", ""
	if c.Status != nil {
		failure = fmt.Sprintf("if m.postpone(%%s) {\nstack[0] = %d\nreturn\n}", c.Status.Failure())
		w.Do(failure, "nil")
	}
	for _, v := range c.Inputs() {
		if scope == "" && (v.Form == bind.Object || v.Form == bind.List && v.Elem.Form == bind.Object) {
			scope = w.Let("scope", "m.callbackScope()")
		}
		w.Do("%s := %s", w.vars[v].Given, w.read(v, w.vars[v].Raw, "", scope))
		args = append(args, w.vars[v].Given)
	}
	for _, v := range c.Outputs() {
		w.Do("var %s %s", w.vars[v].Given, w.spellValue(v))
		outputs = append(outputs, w.vars[v].Given)
	}
	if c.Status != nil {
		w.Do("var err error")
		outputs = append(outputs, "err")
	}
	assignment := strings.TrimPrefix(strings.Join(outputs, ", ")+" = ", " = ")
	w.Do("m.outside(func() { %s%s(%s) })", assignment, w.Let("function", function), strings.Join(args, ", "))
	if c.Status != nil {
		w.Do(failure+"\nstack[0] = uint64(word(%d))", "err", c.Status.Codes[0])
	}
	for _, v := range c.Args {
		switch x, at := w.vars[v], (iface.Field{Type: v.Type}); {
		case v.Writable && v.Form == bind.Buffer:
			w.Do("writeArray(m, %s, %s, %d)", x.Raw, x.Given, v.Type.Size)
		case v.Writable && v.Form == bind.List:
			w.Do("for at, item := range %s {\n%s\n}", x.Given,
				w.store(iface.Field{Type: v.Elem.Type}, fmt.Sprintf("%s+%d*uint32(at)", x.Raw, v.Size), "item"))
		case v.Writable:
			w.Do("if %s != 0 {\n%s\n}", x.Raw, w.store(at, x.Raw, "*"+x.Given))
		case v.Returned:
			w.Do("if %s != 0 {\n%s\n}", x.Raw, w.store(at, x.Raw, w.plain(v, x.Given)))
		}
	}
	switch v := c.Return; {
	case v == nil || !v.Returned:
	case v.Form > bind.Flag:
		w.Do("stack[0] = uint64(%s)", w.address(v, w.vars[v].Given, strconv.Quote("the result of "+c.Name)))
	case c.Result.IsIndirect():
		w.Do("clear(m.bytes(%s, %d))", resultAt, v.Type.Size)
		w.Do("%s", w.store(iface.Field{Type: v.Type}, resultAt, w.vars[v].Given))
	default:
		for i, part := range w.lower(c.Result, w.plain(v, w.vars[v].Given)) {
			w.Do("stack[%d] = %s", i, part)
		}
	}
}

// accessor starts the getter or setter of a field.
func (g *generator) accessor(h *bind.Handle, name string) (w *wrapper, self *ledger.Variables) {
	w, self = g.newWrapper(), &ledger.Variables{What: strconv.Quote(g.handles[h] + "." + name)}
	w.enter("h.state().machine()", "context.Background()")
	self.Life = w.Let("life", "m.hold(h.life, "+self.What+")")
	self.Raw, w.vars[h.Self] = self.Life+".at()", self
	return w, self
}

func (g *generator) getter(h *bind.Handle, f *bind.Field, name string) string {
	w, self := g.accessor(h, name)
	value, does := "", "returns the field %s"
	switch {
	case f.Origin == bind.Room:
		value = fmt.Sprintf("written[%s](%s, %d, %d)", g.spell(f.Type), self.Life, f.At.Offset, f.Type.Size)
		does = "returns what has been written through the field %s since it was given room"
	case f.Form <= bind.Flag:
		value = w.read(f.Value, g.load(f.At, self.Raw), "", "")
	default:
		value = w.read(f.Value, w.Let("raw", w.loadRaw(f.Value, offset(self.Raw, f.At.Offset))), "", self.Life)
	}
	w.Do("return %s, nil", value)
	return fmt.Sprintf("\n// %s %s.\nfunc (h *%s) %[1]s() (value %[4]s, err error) {\n%[5]s}\n", name,
		fmt.Sprintf(does, shown(f.Name)), g.handles[h], g.spellValue(f.Value), w.body())
}

func (g *generator) setter(h *bind.Handle, f *bind.Field, name string) string {
	w, self := g.accessor(h, name)
	does := "sets the field " + shown(f.Name)
	switch {
	case f.Reserves != nil:
		w.Do("%s.setField(%d, func() uint32 { return m.room(int64(value), %d) })", self.Life, f.Reserves.At.Offset,
			f.Reserves.ElementSize())
		w.Do("%s", g.store(f.At, self.Raw, "value"))
		does += ", and gives " + shown(f.Reserves.Name) + " that much room"
	case f.Form <= bind.Flag:
		w.Do("%s", g.store(f.At, self.Raw, w.plain(f.Value, "value")))
	default:
		w.Do("%s.setField(%d, func() uint32 { return %s })", self.Life, f.At.Offset,
			w.address(f.Value, "value", self.What))
		if does += " to a copy of value"; f.Length != nil {
			w.Do("%s", g.store(f.Length.At, self.Raw, w.counted("m.count", f.Length.At.Type, self.What)))
		}
	}
	w.Do("return nil")
	return fmt.Sprintf("\n// %s %s.\nfunc (h *%s) %[1]s(value %[4]s) (err error) {\n%[5]s}\n", name, does, g.handles[h],
		g.spellValue(f.Value), w.body())
}
