package js

// This file writes the wrapper of each export, import, callback and field that follows a bind file.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/runtime/internal/ledger"
)

// prepare gives an argument its variables.
func (b *binder) prepare(c *bind.Call, v *bind.Value) {
	x, value := b.vars[v], ""
	switch {
	case v.Origin == bind.Zero:
		x.Slot = b.Let("slot", fmt.Sprintf("m.reserve(%d)", ledger.SlotSize(v)))
		return
	case v.Origin == bind.Key:
		value = "m.key()"
	case v.Origin == bind.Count:
		value = fromNumber(ledger.Counted(b.vars[v.From.Value].Count, v.Type, b.vars[v.From.Value].What), v.Type)
	case v.Origin == bind.Fixed && v.From.Op == bind.Number && isWide(v.Type):
		value = b.expr(v.From) + "n"
	case v.Origin == bind.Fixed && v.Form <= bind.Flag:
		value = fromNumber(b.expr(v.From), v.Type)
	case v.Origin == bind.Fixed:
		value = b.expr(v.From)
	case v.Origin == bind.Room && v.Form == bind.Object:
		x.Life = b.Let("life", fmt.Sprintf("m.make(%d)", v.Size))
		value = x.Life + ".address"
	case v.Origin == bind.Room:
		x.Count = b.Let("count", b.expr(v.Length))
		value = fmt.Sprintf("m.reserve(%s < 0 ? %[1]s : (%[1]s + 1) * %d)", x.Count, v.ElementSize())
	case v.Form <= bind.Flag:
		value = b.plain(v, x.Given, x.What)
	case v.Form == bind.Object && v.Optional:
		x.Life = b.Let("life", fmt.Sprintf("%s === null ? null : m.hold(%[1]s, %s, %s)", x.Given,
			b.classes[v.Handle].constant, x.What))
		value = x.Life + "?.address ?? 0"
	case v.Form == bind.Object:
		x.Life = b.Let("life", fmt.Sprintf("m.hold(%s, %s, %s)", x.Given, b.classes[v.Handle].constant, x.What))
		value = x.Life + ".address"
	case v.Kept != nil:
		kept := b.Let("kept", "m.keep(() => "+b.address(v, x.Given, x.What)+")")
		value, x.Loans = kept+"[0]", kept+"[1]"
	default:
		value = b.address(v, x.Given, x.What)
		for _, twin := range c.Twins(v) {
			if y := b.vars[twin]; v.Form == bind.Reference && b.converter(v.Type) == b.converter(twin.Type) {
				value = fmt.Sprintf("%s && %s === %s ? %[1]s : %[4]s", y.Raw, y.Given, x.Given, value)
			}
		}
	}
	if x.Raw = value; value != x.Given {
		x.Raw = b.Let("raw", value)
	}
	if v.Origin == bind.Caller && v.Length != nil {
		x.Count = b.Let("count", "m.count")
	}
	if v.Form == bind.List && v.Writable {
		x.Update = b.Let("update", fmt.Sprintf("m.watch(%s, %s, %d, %t)", x.Given, x.Raw, v.Size,
			v.Elem.Form != bind.Plain))
	}
	if v.Slot {
		x.Slot = b.Let("slot", fmt.Sprintf("m.copy(%s, %s, %s)", b.converter(v.Type), x.Raw, x.What))
	}
}

// pin deals with the views of the module's memory in an argument, before anything can grow that.
func (b *binder) pin(v *bind.Value) {
	switch name := b.vars[v].Given; {
	case v.Form == bind.Buffer:
		b.addf("%s = m.pin(%[1]s);", name)
	case (v.Form == bind.Plain || v.Form == bind.Reference && !v.Writable) && takesViews(v.Type):
		b.addf("%s = %s.pin(%[1]s, m);", name, b.converter(v.Type))
	}
}

// boundExport returns the method through which JavaScript makes a call.
func (g *generator) boundExport(name string, c *bind.Call) string {
	b := g.newBinder()
	var params []string
	given, shown := paramNames(c.Func, b.names), paramNames(c.Func, namesBut())
	for i, v := range c.Args {
		b.vars[v] = &ledger.Variables{What: quote(name + ": " + shown[i]), Given: given[i]}
		if v.Origin == bind.Caller {
			params = append(params, given[i])
			b.pin(v)
		}
	}
	for _, v := range c.Order {
		b.prepare(c, v)
	}
	args := make([][]string, len(c.Args))
	for i, v := range c.Args {
		args[i] = b.pass(v, c.Params[i], name+": "+shown[i])
	}
	if c.Result.IsIndirect() {
		b.addf("const result = m.reserve(%d%s);", c.Result.Type.Size, alignment(c.Result))
		args = slices.Insert(args, c.ResultAt, []string{"result"})
	}
	b.vars.Release(b, c)
	b.invokeExport(c, call(wasmExport(c.Symbol()), slices.Concat(args...)))
	b.vars.Settle(b, c, func(first []string) { b.checkStatus(name, c, first) })
	b.copyBack(c)
	var outputs []string
	for _, v := range c.Outputs() {
		outputs = append(outputs, b.output(v))
	}
	b.addf("return m.done(%s);", tuple(outputs))
	return b.text(key(name)+"("+strings.Join(params, ", ")+")", true)
}

// pass makes the last checks of an argument, and returns its wasm values.
func (b *binder) pass(v *bind.Value, p iface.Value, what string) []string {
	x := b.vars[v]
	if v.MustMatch() {
		length := b.Let("length", b.expr(v.Length))
		b.addf("if (%s) m.counted(%s, %s, %[3]s, %s);", x.Raw, x.Count, length, x.What)
	}
	switch {
	case v.Slot:
		return []string{x.Slot}
	case v.Form > bind.Flag:
		return []string{x.Raw}
	case p.IsIndirect():
		return []string{b.Let("image", fmt.Sprintf("m.copy(%s, %s, %s%s)", b.converter(p.Type), x.Raw, x.What,
			alignment(p)))}
	case p.IsScalar():
		return []string{b.Let("word", b.lower(p, x.Raw, what, "m")[0])}
	}
	return b.lower(p, x.Raw, what, "m")
}

// invokeExport makes the call, and reads what it has returned and stored.
func (b *binder) invokeExport(c *bind.Call, call string) {
	switch {
	case c.Return == nil:
		b.addf("%s;", call)
	case c.Return.Form > bind.Flag:
		b.vars[c.Return] = &ledger.Variables{Raw: b.Let("returned", call+" >>> 0")}
	default:
		b.vars[c.Return] = &ledger.Variables{Raw: b.Let("returned", b.resultOf(c.Result, call))}
	}
	for _, v := range c.Args {
		if v.Slot && (v.Returned || v.Form != bind.Plain || !v.Type.IsAggregate()) {
			b.vars[v].Raw = b.Let("stored", b.load(v, b.vars[v].Slot))
		}
	}
}

func (b *binder) checkStatus(name string, c *bind.Call, first []string) {
	s, result := c.Status, c.Return
	code, message, relation := b.expr(&bind.Expr{Op: bind.Read, Value: result}), "0", s.Relation
	if relation == "==" || relation == "!=" {
		relation += "="
	}
	var tests []string
	for _, ok := range s.Codes {
		if isWide(result.Type) {
			tests = append(tests, fmt.Sprintf("%s %s %sn", b.vars[result].Raw, relation, s.Spell(ok, result.Type)))
		} else {
			tests = append(tests, fmt.Sprintf("%s %s %d", code, relation, ok))
		}
	}
	if s.Message != nil {
		message = b.expr(s.Message)
	}
	failure := fmt.Sprintf("throw m.failure(%s, %s, %s)", quote(name), code, message)
	b.addf("if (!(%s)) %s", strings.Join(tests, " || "), braces(append(first, failure), ";"))
}

// copyBack gives the caller's arguments what a call that has succeeded has changed.
func (b *binder) copyBack(c *bind.Call) {
	for _, v := range c.Args {
		if x := b.vars[v]; v.Form == bind.Reference && v.Writable {
			b.addf("if (%s) Object.assign(%s, %s.load(m, %[1]s));", x.Raw, x.Given, b.converter(v.Type))
		} else if x.Update != "" {
			b.addf("%s(%s);", x.Update, b.elementReader(v, b.vars.Owner(v.Borrowed)))
		}
	}
}

func (b *binder) output(v *bind.Value) string {
	switch x := b.vars[v]; {
	case v.Form == bind.Object:
		return fmt.Sprintf("m.handle(%s, %s)", b.classes[v.Handle].constant, x.Life)
	case v.Used != nil:
		return b.read(v, x.Raw, fmt.Sprintf("Math.max(0, Math.min(%s, %s))", x.Count, b.expr(v.Used)),
			b.vars.Owner(v.Borrowed))
	case v.Origin == bind.Room && v.Form == bind.Text:
		return "m.readText(" + x.Raw + ")"
	default:
		return b.read(v, x.Raw, x.Count, b.vars.Owner(v.Borrowed))
	}
}

// boundImport returns the method through which C calls the user's function.
// For a callback, function is empty.
func (g *generator) boundImport(c *bind.Call, function string) string {
	b, isCallback := g.newBinder(), function == ""
	slot, what, plain := b.names.Unique("_slot", "_"), "the result of "+c.Module+"."+c.Name, *c.Func
	plain.Params = slices.Clone(c.Params)
	for i, v := range c.Args {
		if v.Form > bind.Flag || v.Slot {
			word := iface.NewScalar(iface.Unsigned, 32)
			plain.Params[i].Type, plain.Params[i].Parts = word, []iface.Part{{Type: word}}
		}
	}
	params, lifted := b.receive(&plain)
	for i, v := range c.Args {
		if b.vars[v] = (&ledger.Variables{Raw: lifted[i]}); v.Origin == bind.Caller || v.Slot {
			b.vars[v].Raw = b.Let("raw", lifted[i])
		}
	}
	if c.Result.IsIndirect() {
		params = slices.Insert(params, c.ResultAt, []string{"result"})
	}
	if isCallback {
		if params, what = slices.Insert(params, 0, []string{slot}), "the result of a callback"; c.Key != nil {
			slot = b.expr(c.Key)
		}
		function = g.registries[c] + ".find(" + slot + ")"
	}
	b.answer(c, function, what)
	if len(c.Outputs()) == 0 && isCallback || c.Status != nil {
		b.postponeErrors(c)
	}
	return b.text(key(c.Name)+"("+strings.Join(slices.Concat(params...), ", ")+")", true)
}

func (b *binder) answer(c *bind.Call, function, name string) {
	var args []string
	scope, what := "", quote(name)
	for _, v := range c.Inputs() {
		if scope == "" && (v.Form == bind.Object || v.Form == bind.List && v.Elem.Form == bind.Object) {
			scope = b.Let("scope", "m.callbackScope()")
		}
		value := b.read(v, b.vars[v].Raw, "", scope)
		if !v.Optional && v.Length != nil || v.Form == bind.List { // C may pass null for nothing
			empty := map[bind.Form]string{bind.Text: `""`, bind.List: "[]"}[v.Form]
			if v.Form == bind.Buffer {
				empty = "new " + arrayClass(v.Type) + "()"
			}
			value += " ?? " + empty
		}
		if v.Writable && v.Form == bind.List {
			value = b.Let("copy", "Object.seal("+value+")")
		} else if v.Writable {
			value = b.Let("copy", value)
		}
		b.vars[v].Given, args = value, append(args, value)
	}
	outputs, answer, result := c.Outputs(), call(function, args), ""
	if len(outputs) == 0 {
		b.addf("%s;", answer)
	} else {
		answer = b.Let("answer", answer)
	}
	for _, v := range c.Inputs() {
		if x := b.vars[v]; v.Writable && v.Form == bind.Buffer {
			b.addf("m.writeArray(%s, %s);", x.Raw, x.Given)
		} else if v.Writable && v.Form == bind.List {
			b.addf("for (const [at, item] of %s.entries()) %s.store(%s, %s + at * %d, item, %s);", x.Given,
				b.converter(v.Elem.Type), b.invoke("replying", "m"), x.Raw, v.Size, what)
		} else if v.Writable {
			b.addf("if (%s) %s.store(%s, %[1]s, %[4]s, %[5]s);", x.Raw, b.converter(v.Type), b.invoke("replying", "m"),
				x.Given, what)
		}
	}
	for i, v := range outputs {
		value := answer
		if len(outputs) > 1 {
			value += "[" + strconv.Itoa(i) + "]"
		}
		switch {
		case v != c.Return:
			b.addf("if (%s) %s.store(m, %[1]s, %[3]s, %[4]s);", b.vars[v].Raw, b.converter(v.Type),
				b.plain(v, value, what), what)
		case v.Form > bind.Flag:
			result = b.address(v, value, what)
		default:
			result = b.reply(c.Result, b.plain(v, value, what), name)
		}
	}
	if c.Status != nil {
		result = wasmInteger(c.Status.Codes[0], c.Return.Type)
	}
	b.addf("return m.done(%s);", result)
}

func wasmInteger(n int64, t *iface.Type) string {
	if isWide(t) {
		return strconv.FormatInt(n, 10) + "n"
	}
	return strconv.FormatInt(n, 10)
}

// postponeErrors has C return before what the user's function throws goes on.
func (b *binder) postponeErrors(c *bind.Call) {
	failure := ""
	if c.Status != nil {
		failure = " " + wasmInteger(c.Status.Failure(), c.Return.Type)
	}
	b.lines = slices.Concat([]string{"if (mark.outer?.thrown) return" + failure + ";"}, b.lines)
	b.catch = []string{"m.postpone(error);", "return" + failure + ";"}
}

// accessor starts the getter or setter of a field.
func (g *generator) accessor(h *bind.Handle, name string) (b *binder, self *ledger.Variables) {
	b, self = g.newBinder(), &ledger.Variables{What: quote(g.classes[h].name + "." + name)}
	b.names["value"] = 1
	self.Life = b.Let("life", fmt.Sprintf("m.hold(this, %s, %s)", g.classes[h].constant, self.What))
	self.Raw, b.vars[h.Self] = self.Life+".address", self
	return b, self
}

func (b *binder) accessorText(head string) string {
	start := " {\n  const { m } = " + b.use("Handle") + ".lifeOf(this);"
	if strings.Contains(strings.Join(b.lines, ""), "wasm") {
		start += "\n  const wasm = m.exports;"
	}
	return head + start + strings.TrimPrefix(b.text("", true), " {")
}

func (g *generator) getter(h *bind.Handle, f *bind.Field, name string) string {
	b, self := g.accessor(h, name)
	at, value := offset(self.Raw, f.At.Offset), ""
	switch {
	case f.Origin == bind.Room:
		value = fmt.Sprintf("m.written(%s, %s, %d)", arrayClass(f.Type), self.Life, f.At.Offset)
	case f.Form <= bind.Flag:
		value = b.read(f.Value, b.field(f.At)+".load(m, "+at+")", "", "")
	default:
		value = b.read(f.Value, b.Let("raw", b.load(f.Value, at)), "", self.Life)
	}
	b.addf("return m.done(%s);", value)
	return b.accessorText("get " + name + "()")
}

func (g *generator) setter(h *bind.Handle, f *bind.Field, name string) string {
	b, self := g.accessor(h, name)
	store := func(at iface.Field, value string) {
		b.addf("%s.store(m, %s, %s, %s);", b.field(at), offset(self.Raw, at.Offset), value, self.What)
	}
	switch {
	case f.Reserves != nil:
		count := b.Let("count", fmt.Sprintf("%s.lower(value, %s)", b.converter(f.Type), self.What))
		b.addf("m.setField(%s, %d, () => m.reserve(%s * %d));", self.Life, f.Reserves.At.Offset,
			toNumber(count, f.Type), f.Reserves.ElementSize())
		store(f.At, count)
	case f.Form <= bind.Flag:
		store(f.At, b.plain(f.Value, "value", self.What))
	default:
		b.addf("m.setField(%s, %d, () => %s);", self.Life, f.At.Offset, b.address(f.Value, "value", self.What))
		if f.Length != nil {
			store(f.Length.At, fromNumber(ledger.Counted("m.count", f.Length.At.Type, self.What), f.Length.At.Type))
		}
	}
	b.addf("m.done();")
	return b.accessorText("set " + name + "(value)")
}
