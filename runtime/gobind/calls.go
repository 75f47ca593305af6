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
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// name gives each value of a call its name in Go, and returns the declarations of the inputs and outputs.
func (w *wrapper) name(c *bind.Call) (inputs, outputs []string) {
	for i, v := range c.Args {
		name := local(v.Name, "arg"+strconv.Itoa(i+1))
		w.vars[v] = &variables{what: strconv.Quote(c.Name + ": " + name), given: w.locals.Unique(name, "")}
		if v.Origin == bind.Caller {
			inputs = append(inputs, w.vars[v].given+" "+w.spellValue(v))
		}
	}
	if c.Return != nil {
		w.vars[c.Return] = &variables{given: w.locals.Unique("result", "")}
	}
	for _, v := range c.Outputs() {
		outputs = append(outputs, w.vars[v].given+" "+w.spellValue(v))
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
	w.addf("m := %s\nif err = m.enter(%s); err != nil {\nreturn\n}\ndefer m.leave(&err)", machine, ctx)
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
		results = []string{"uint64(" + w.let("image", reserve(c.Result)) + ")"}
		args = slices.Insert(args, c.ResultAt, results)
	}
	for _, v := range c.Args {
		if v.IsFreed() {
			w.addf("%s.finish()", w.vars[v].life)
		}
	}
	index := strconv.Itoa(g.export(c.Symbol()))
	w.invoke(c, "m.call("+strings.Join(append([]string{index}, slices.Concat(args...)...), ", ")+")", results)
	w.acquire(c)
	w.checkStatus(c)
	w.commit(c)
	var values []string
	for _, v := range c.Outputs() {
		values = append(values, w.output(v))
	}
	w.addf("m.done()\nreturn %s", strings.Join(append(values, "nil"), ", "))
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
		return w.vars[o.Value].given
	}
	for _, v := range append(slices.Clip(c.Args), c.Return) {
		switch x := w.vars[v]; {
		case v == nil:
		case v.Form == bind.Object && v.Borrowed != nil:
			say("The handle %s is borrowed from %s.", x.given, owner(v.Borrowed))
		case v.Form == bind.Object && v.Returned:
			say("The caller must close %s.", x.given)
		case v.IsFreed():
			say("It frees %s.", x.given)
		case v.Consumed != nil:
			say("It gives %s to %s.", x.given, owner(v.Consumed))
		case v.Kept != nil:
			say("C keeps %s until %s is closed.", x.given, owner(v.Kept))
		case v.Invalidates:
			say("It ends the other handles that are borrowed from the owner of %s.", x.given)
		case v.Writable:
			say("It may change %s.", x.given)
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
	const pointerRoom = 8 // in any layout
	x, value := w.vars[v], ""
	switch {
	case v.Origin == bind.Zero && v.Form > bind.Flag:
		x.slot = w.let("slot", fmt.Sprintf("m.reserve(%d)", pointerRoom))
		return
	case v.Origin == bind.Zero:
		x.slot = w.let("slot", fmt.Sprintf("m.reserve(%d)", v.Type.Size))
		return
	case v.Origin == bind.Key:
		value = "m.key()"
	case v.Origin == bind.Count:
		value = w.counted(w.vars[v.From.Value].count, v.Type, w.vars[v.From.Value].what)
	case v.Origin == bind.Fixed && v.Form <= bind.Flag:
		value = w.fromInt64(w.expr(v.From), v.Type)
	case v.Origin == bind.Fixed:
		value = "uint32(" + w.expr(v.From) + ")"
	case v.Origin == bind.Room && v.Form == bind.Object:
		x.life = w.let("object", fmt.Sprintf("m.make(%d)", v.Size))
		value = x.life + ".at()"
	case v.Origin == bind.Room:
		value = fmt.Sprintf("m.room(%s, %d)", w.expr(v.Length), v.ElementSize())
	case v.Form <= bind.Flag:
		value = w.plain(v, x.given)
	case v.Form == bind.Object:
		x.life = w.let("object", w.hold(v, x.given, x.what))
		value = x.life + ".at()"
	case v.Kept != nil:
		x.raw, x.loans = w.locals.Unique("raw", ""), w.locals.Unique("kept", "")
		w.addf("%s, %s := m.keep(func() uint32 { return %s })", x.raw, x.loans, w.address(v, x.given, x.what))
	default:
		value = w.address(v, x.given, x.what)
		for _, twin := range c.Twins(v) {
			switch y := w.vars[twin]; {
			case w.spellValue(twin) != w.spellValue(v):
			case v.Form == bind.Buffer:
				value = fmt.Sprintf("share(m, %s, %s, %s, %s, func() uint32 { return %s })", x.given, y.given, y.raw,
					x.what, value)
			default:
				value = fmt.Sprintf("func() uint32 {\nif %s != 0 && %s == %s {\nreturn %[1]s\n}\nreturn %[4]s\n}()",
					y.raw, y.given, x.given, value)
			}
		}
	}
	if value == x.given {
		x.raw = value
	} else if value != "" {
		x.raw = w.let("raw", value)
	}
	if v.Length != nil {
		x.count = w.let("count", "m.count")
	}
	if v.Form == bind.List && v.Writable {
		x.update = w.let("update", fmt.Sprintf("watch(m, %s, %s, %d, %t)", x.given, x.raw, v.Size,
			v.Elem.Form != bind.Plain))
	}
	if v.Slot {
		x.slot = w.let("slot", fmt.Sprintf("m.reserve(%d)", v.Type.Size))
		w.addf("%s", w.store(iface.Field{Type: v.Type}, x.slot, x.raw))
	}
}

// pass makes the last checks of an argument, and returns its wasm values.
func (w *wrapper) pass(v *bind.Value, p iface.Value) []string {
	x := w.vars[v]
	if v.MustMatch() {
		length := w.let("length", w.expr(v.Length))
		w.addf("if %s != 0 {\nm.counted(%s, %s, %[3]s, %s)\n}", x.raw, x.count, length, x.what)
	}
	if v.Invalidates {
		w.addf("%s.root().checkIdle(nil)", x.life)
	}
	if v.Consumed != nil {
		owner := "nil"
		if v.Consumed.Value != nil && w.vars[v.Consumed.Value].life != "" {
			owner = w.ownerOf(v.Consumed)
		}
		w.addf("%s.checkOwned(%s, %s)", x.life, owner, x.what)
	}
	switch {
	case v.Slot:
		return []string{"uint64(" + x.slot + ")"}
	case v.Form > bind.Flag:
		return []string{"uint64(" + x.raw + ")"}
	}
	return w.lower(p, x.raw)
}

// invoke makes the call. An indirect result has its address in results.
func (w *wrapper) invoke(c *bind.Call, call string, results []string) {
	switch len(c.Result.Parts) {
	case 0:
		w.addf("%s", call)
	case 1:
		results = []string{call + "[0]"}
	default:
		all := w.let("results", call)
		for i := range c.Result.Parts {
			results = append(results, fmt.Sprintf("%s[%d]", all, i))
		}
	}
	if c.Return != nil && c.Return.Form > bind.Flag {
		w.vars[c.Return].raw = w.let("returned", "uint32("+results[0]+")")
	} else if c.Return != nil {
		w.vars[c.Return].raw = w.let("returned", w.lift(c.Result, results))
	}
}

// acquire takes charge of what the call has made, whether or not it has succeeded.
func (w *wrapper) acquire(c *bind.Call) {
	for _, v := range c.Args {
		switch x := w.vars[v]; {
		case v.Slot:
			x.raw = w.let("stored", w.loadRaw(v, x.slot))
		case v.Invalidates:
			w.addf("%s.invalidate()", x.life)
		case v.Writable && v.Form == bind.Buffer:
			w.addf("fillArray(m, %s, %s, %d)", x.raw, x.given, v.Type.Size)
		}
	}
	for _, v := range append(slices.Clip(c.Args), c.Return) {
		if v == nil || v != c.Return && !v.Slot {
			continue
		}
		switch x := w.vars[v]; {
		case v.Form == bind.Object && v.Free != nil:
			life := fmt.Sprintf("m.own(%s, %d)", x.raw, w.export(v.Free.Symbol()))
			if y := w.vars[v.Unless]; y != nil {
				life = fmt.Sprintf("m.ownUnless(%s, %d, %s)", x.raw, w.export(v.Free.Symbol()), y.life)
			}
			x.life = w.let("object", life)
			if source := c.Source(v); source != nil {
				w.addf("%s.splitFrom(%s)", x.life, w.vars[source].life)
			}
		case v.Form == bind.Object:
			x.life = w.let("object", fmt.Sprintf("m.borrow(%s, %s)", x.raw, w.ownerOf(v.Borrowed)))
		case v.Free != nil:
			w.addf("if %s != 0 {\nm.later(func() { m.call(%d, uint64(%[1]s)) })\n}", x.raw, w.export(v.Free.Symbol()))
		}
	}
}

func (w *wrapper) checkStatus(c *bind.Call) {
	s := c.Status
	if s == nil {
		return
	}
	code, message := w.let("status", w.expr(&bind.Expr{Op: bind.Read, Value: c.Return})), "0"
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
	w.addf("if !(%s) {\nm.fail(%q, %s, %s)\n}", strings.Join(tests, " || "), c.Name, code, message)
}

// commit notes what a call that has succeeded now owns, and copies back what it has changed.
func (w *wrapper) commit(c *bind.Call) {
	for _, v := range c.Args {
		switch x := w.vars[v]; {
		case v.Origin == bind.Room && v.Free != nil:
			w.addf("%s.free = %d", x.life, w.export(v.Free.Symbol()))
		case v.Consumed != nil && v.Consumed.Value != nil:
			w.addf("%s.joins(%s)", x.life, w.ownerOf(v.Consumed))
		case v.Kept != nil && v.Form == bind.Object:
			w.addf("%s.keptBy(%s)", x.life, w.ownerOf(v.Kept))
		case v.Kept != nil:
			w.addf("m.give(%s, %s)", x.loans, w.ownerOf(v.Kept))
		}
		if x := w.vars[v]; v.Form == bind.Reference && v.Writable {
			w.addf("if %s != nil {\n*%[1]s = %s\n}", x.given, w.load(iface.Field{Type: v.Type}, x.raw))
		} else if x.update != "" {
			w.addf("%s(%s)", x.update, w.elementReader(v, w.ownerOf(v.Borrowed)))
		}
	}
}

func (w *wrapper) output(v *bind.Value) string {
	switch x := w.vars[v]; {
	case v.Form == bind.Object:
		return fmt.Sprintf("wrap_%s(%s)", w.handles[v.Handle], x.life)
	case v.Used != nil:
		return w.read(v, x.raw, fmt.Sprintf("max(0, min(%s, %s))", x.count, w.expr(v.Used)), w.ownerOf(v.Borrowed))
	case v.Origin == bind.Room && v.Form == bind.Text:
		return w.read(&bind.Value{Form: bind.Text, Optional: v.Optional}, x.raw, "", "")
	default:
		return w.read(v, x.raw, x.count, w.ownerOf(v.Borrowed))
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
		if parts := take(max(len(p.Parts), min(int(p.Align), 1))); v.Form > bind.Flag || v.Slot {
			w.vars[v].raw = w.let("raw", "uint32("+parts[0]+")")
		} else {
			w.vars[v].raw = w.let("raw", w.lift(p, parts))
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
		w.addf(failure, "nil")
	}
	for _, v := range c.Inputs() {
		if scope == "" && (v.Form == bind.Object || v.Form == bind.List && v.Elem.Form == bind.Object) {
			scope = w.let("scope", "m.callbackScope()")
		}
		w.addf("%s := %s", w.vars[v].given, w.read(v, w.vars[v].raw, "", scope))
		args = append(args, w.vars[v].given)
	}
	for _, v := range c.Outputs() {
		w.addf("var %s %s", w.vars[v].given, w.spellValue(v))
		outputs = append(outputs, w.vars[v].given)
	}
	if c.Status != nil {
		w.addf("var err error")
		outputs = append(outputs, "err")
	}
	assignment := strings.TrimPrefix(strings.Join(outputs, ", ")+" = ", " = ")
	w.addf("m.outside(func() { %s%s(%s) })", assignment, w.let("function", function), strings.Join(args, ", "))
	if c.Status != nil {
		w.addf(failure+"\nstack[0] = uint64(word(%d))", "err", c.Status.Codes[0])
	}
	for _, v := range c.Args {
		switch x, at := w.vars[v], (iface.Field{Type: v.Type}); {
		case v.Writable && v.Form == bind.Buffer:
			w.addf("writeArray(m, %s, %s, %d)", x.raw, x.given, v.Type.Size)
		case v.Writable && v.Form == bind.List:
			w.addf("for at, item := range %s {\n%s\n}", x.given,
				w.store(iface.Field{Type: v.Elem.Type}, fmt.Sprintf("%s+%d*uint32(at)", x.raw, v.Size), "item"))
		case v.Writable:
			w.addf("if %s != 0 {\n%s\n}", x.raw, w.store(at, x.raw, "*"+x.given))
		case v.Returned:
			w.addf("if %s != 0 {\n%s\n}", x.raw, w.store(at, x.raw, w.plain(v, x.given)))
		}
	}
	switch v := c.Return; {
	case v == nil || !v.Returned:
	case v.Form > bind.Flag:
		w.addf("stack[0] = uint64(%s)", w.address(v, w.vars[v].given, strconv.Quote("the result of "+c.Name)))
	case c.Result.IsIndirect():
		w.addf("clear(m.bytes(%s, %d))", resultAt, v.Type.Size)
		w.addf("%s", w.store(iface.Field{Type: v.Type}, resultAt, w.vars[v].given))
	default:
		for i, part := range w.lower(c.Result, w.plain(v, w.vars[v].given)) {
			w.addf("stack[%d] = %s", i, part)
		}
	}
}

// accessor starts the getter or setter of a field.
func (g *generator) accessor(h *bind.Handle, name string) (w *wrapper, self *variables) {
	w, self = g.newWrapper(), &variables{what: strconv.Quote(g.handles[h] + "." + name)}
	w.enter("h.state().machine()", "context.Background()")
	self.life = w.let("object", "m.hold(h.life, "+self.what+")")
	self.raw, w.vars[h.Self] = self.life+".at()", self
	return w, self
}

func (g *generator) getter(h *bind.Handle, f *bind.Field, name string) string {
	w, self := g.accessor(h, name)
	value, does := "", "returns the field %s"
	switch {
	case f.Origin == bind.Room:
		value = fmt.Sprintf("written[%s](%s, %d, %d)", g.spell(f.Type), self.life, f.At.Offset, f.Type.Size)
		does = "returns what has been written through the field %s since it was given room"
	case f.Form <= bind.Flag:
		value = w.read(f.Value, g.load(f.At, self.raw), "", "")
	default:
		value = w.read(f.Value, w.let("raw", w.loadRaw(f.Value, offset(self.raw, f.At.Offset))), "", self.life)
	}
	w.addf("return %s, nil", value)
	return fmt.Sprintf("\n// %s %s.\nfunc (h *%s) %[1]s() (value %[4]s, err error) {\n%[5]s}\n", name,
		fmt.Sprintf(does, shown(f.Name)), g.handles[h], g.spellValue(f.Value), w.body())
}

func (g *generator) setter(h *bind.Handle, f *bind.Field, name string) string {
	w, self := g.accessor(h, name)
	does := "sets the field " + shown(f.Name)
	switch {
	case f.Reserves != nil:
		w.addf("%s.setField(%d, func() uint32 { return m.room(int64(value), %d) })", self.life, f.Reserves.At.Offset,
			f.Reserves.ElementSize())
		w.addf("%s", g.store(f.At, self.raw, "value"))
		does += ", and gives " + shown(f.Reserves.Name) + " that much room"
	case f.Form <= bind.Flag:
		w.addf("%s", g.store(f.At, self.raw, w.plain(f.Value, "value")))
	default:
		w.addf("%s.setField(%d, func() uint32 { return %s })", self.life, f.At.Offset,
			w.address(f.Value, "value", self.what))
		if does += " to a copy of value"; f.Length != nil {
			w.addf("%s", g.store(f.Length.At, self.raw, w.counted("m.count", f.Length.At.Type, self.what)))
		}
	}
	w.addf("return nil")
	return fmt.Sprintf("\n// %s %s.\nfunc (h *%s) %[1]s(value %[4]s) (err error) {\n%[5]s}\n", name, does, g.handles[h],
		g.spellValue(f.Value), w.body())
}
