package js

// This file writes the wrappers that follow a bind file. Each value has a variable with what C sees:
// an address, or for a plain value that value.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
)

// boundLocals are the names that such a wrapper uses beside locals.
const boundLocals = `at item error Array BigInt Boolean Math Number Object Handle Int8Array Uint8Array Int16Array
	Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float32Array Float64Array`

// variables are those of one value. Only raw is always there.
type variables struct {
	what                                 string // its name in messages, quoted
	given, raw, count, slot, life, loans string
	update                               string // a function that copies a list back
}

type binder struct {
	*wrapper
	vars map[*bind.Value]*variables
}

func (g *generator) newBinder() *binder {
	return &binder{
		&wrapper{generator: g, names: namesBut(reservedWords, locals, boundLocals)}, map[*bind.Value]*variables{},
	}
}

func isWide(t *iface.Type) bool { return t != nil && t.IsInt() && t.Bits > 32 }

// toNumber makes a number of an integer, a bool or an address of type t.
func toNumber(value string, t *iface.Type) string {
	if isWide(t) || t != nil && t.Kind == iface.Bool {
		return "Number(" + value + ")"
	}
	return value
}

func fromNumber(value string, t *iface.Type) string {
	if isWide(t) {
		return "BigInt(" + value + ")"
	} else if t.Kind == iface.Bool {
		return "Boolean(" + value + ")"
	}
	return value
}

func (b *binder) field(f iface.Field) string {
	if f.Bits != 0 {
		signed := f.Type.Kind == iface.Signed
		return b.constant("bits", b.invoke("bitField", b.converter(f.Type), f.Shift, f.Bits, signed))
	}
	return b.converter(f.Type)
}

// expr returns a number.
func (b *binder) expr(e *bind.Expr) string {
	switch e.Op {
	case bind.Number:
		return strconv.FormatInt(e.Number, 10)
	case bind.String:
		return "m.text(" + quote(e.Text) + `, "", true)`
	case bind.Read:
		if e.Value.Form > bind.Flag {
			return b.vars[e.Value].raw
		}
		return toNumber(b.vars[e.Value].raw, e.Value.Type)
	case bind.Place:
		return b.vars[e.Value].slot
	case bind.Load:
		at := offset(b.expr(e.Args[0]), e.At.Offset)
		if e.At.Type.Kind == iface.Array {
			return "(" + at + ")"
		} else if e.At.Type.IsPointer() {
			return "m.loadAddress(" + at + ")"
		}
		return toNumber(b.field(e.At)+".load(m, "+at+")", e.At.Type)
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = b.expr(arg); isWide(e.Helper.Params[i].Type) {
			args[i] = "BigInt(" + args[i] + ")"
		}
	}
	value, t := wasmExport(e.Helper.Symbol())+"("+strings.Join(args, ", ")+")", e.Helper.Result.Type
	if t.IsPointer() {
		return "(" + value + " >>> 0)"
	}
	return toNumber(b.converter(t)+".lift("+value+")", t)
}

// address returns what C gets for a value of the host's that is neither plain nor a handle.
func (b *binder) address(v *bind.Value, value, what string) (text string) {
	switch v.Form {
	case bind.Address:
		return fmt.Sprintf("m.address(%s, %s)", value, what)
	case bind.Function:
		if v.Data != nil {
			what += ", " + b.vars[v.Data].raw
		}
		return fmt.Sprintf("%s.add(%s, %s)", b.registries[v.Callback], value, what)
	case bind.Text:
		text = fmt.Sprintf("m.text(%s, %s, %t)", value, what, v.Length != nil)
	case bind.Buffer:
		kinds := b.constant("arrays", `["`+strings.Join(arraysFor(v.Type), `", "`)+`"]`)
		text = fmt.Sprintf("m.numbers(%s, %s, %t, %s)", value, kinds, v.Writable, what)
	case bind.Reference:
		text = fmt.Sprintf("m.copy(%s, %s, %s)", b.converter(v.Type), value, what)
	case bind.Object:
		text = fmt.Sprintf("m.hold(%s, %s, %s).address", value, b.classes[v.Handle].constant, what)
	case bind.List:
		store := ""
		if v.Elem.Form == bind.Plain {
			store = fmt.Sprintf("%s.store(m, at, item, %s)", b.converter(v.Elem.Type), what)
		} else {
			store = "m.storeAddress(at, " + b.address(v.Elem, "item", what) + ")"
		}
		text = fmt.Sprintf("m.list(%s, %d, %s, (at, item) => %s)", value, v.Size, what, store)
	}
	if v.Optional {
		return fmt.Sprintf("%s === null ? m.nothing() : %s", value, text)
	}
	return text
}

// read returns the host's value for what C has. A handle in it is borrowed from owner.
func (b *binder) read(v *bind.Value, raw, count, owner string) string {
	if count == "" && v.Length != nil {
		count = fmt.Sprintf("%s && %s", raw, b.expr(v.Length))
	}
	switch v.Form {
	case bind.Plain:
		return raw
	case bind.Flag:
		return "Boolean(" + raw + ")"
	case bind.Address:
		return raw + " || null"
	case bind.Text:
		return "m.readText(" + strings.TrimSuffix(raw+", "+count, ", ") + ")"
	case bind.Buffer:
		return fmt.Sprintf("m.readArray(%s, %s, %s)", arrayClass(v.Type), raw, count)
	case bind.Reference:
		return fmt.Sprintf("%s ? %s.load(m, %[1]s) : null", raw, b.converter(v.Type))
	case bind.Object:
		return fmt.Sprintf("m.handle(%s, m.borrow(%s, %s))", b.classes[v.Handle].constant, raw, owner)
	}
	return fmt.Sprintf("m.readList(%s, %s, %d, %s)", raw, cmp.Or(count, "null"), v.Size, b.elementReader(v, owner))
}

func (b *binder) elementReader(list *bind.Value, owner string) string {
	return "(at) => " + b.read(list.Elem, b.load(list.Elem, "at"), "", owner)
}

// load returns what C has for a v at an address.
func (b *binder) load(v *bind.Value, at string) string {
	if v.Form > bind.Flag {
		return "m.loadAddress(" + at + ")"
	}
	return b.converter(v.Type) + ".load(m, " + at + ")"
}

// plain returns the value for C's type of a plain value or a flag.
func (b *binder) plain(v *bind.Value, value, what string) string {
	if v.Form == bind.Flag {
		return fromNumber(b.converter(iface.NewScalar(iface.Bool, 1))+".lower("+value+", "+what+")", v.Type)
	}
	return value
}

func (b *binder) ownerOf(owner *bind.Owner) string {
	if owner == nil || owner.Value == nil {
		return "m.forever"
	}
	return b.vars[owner.Value].life
}

// counted checks that a length fits its type.
func counted(count string, t *iface.Type, what string) string {
	if bits := t.Bits - map[bool]int{true: 1}[t.Kind == iface.Signed]; bits < 31 {
		count = fmt.Sprintf("m.counted(%s, 0, %d, %s)", count, 1<<bits-1, what)
	}
	return fromNumber(count, t)
}

// prepare gives an argument its variables.
func (b *binder) prepare(c *bind.Call, v *bind.Value) {
	x, value := b.vars[v], ""
	switch {
	case v.Origin == bind.Zero:
		x.slot = b.let("slot", fmt.Sprintf("m.reserve(%d)", slotSize(v)))
		return
	case v.Origin == bind.Key:
		value = "m.key()"
	case v.Origin == bind.Count:
		value = counted(b.vars[v.From.Value].count, v.Type, b.vars[v.From.Value].what)
	case v.Origin == bind.Fixed && v.From.Op == bind.Number && isWide(v.Type):
		value = b.expr(v.From) + "n"
	case v.Origin == bind.Fixed && v.Form <= bind.Flag:
		value = fromNumber(b.expr(v.From), v.Type)
	case v.Origin == bind.Fixed:
		value = b.expr(v.From)
	case v.Origin == bind.Room && v.Form == bind.Object:
		x.life = b.let("life", fmt.Sprintf("m.make(%d)", v.Size))
		value = x.life + ".address"
	case v.Origin == bind.Room:
		x.count = b.let("count", b.expr(v.Length))
		value = fmt.Sprintf("m.reserve(%s < 0 ? %[1]s : (%[1]s + 1) * %d)", x.count, v.ElementSize())
	case v.Form <= bind.Flag:
		value = b.plain(v, x.given, x.what)
	case v.Form == bind.Object && v.Optional:
		x.life = b.let("life", fmt.Sprintf("%s === null ? null : m.hold(%[1]s, %s, %s)", x.given,
			b.classes[v.Handle].constant, x.what))
		value = x.life + "?.address ?? 0"
	case v.Form == bind.Object:
		x.life = b.let("life", fmt.Sprintf("m.hold(%s, %s, %s)", x.given, b.classes[v.Handle].constant, x.what))
		value = x.life + ".address"
	case v.Kept != nil:
		kept := b.let("kept", "m.keep(() => "+b.address(v, x.given, x.what)+")")
		value, x.loans = kept+"[0]", kept+"[1]"
	default:
		value = b.address(v, x.given, x.what)
		for _, twin := range c.Twins(v) {
			if y := b.vars[twin]; v.Form == bind.Reference && b.converter(v.Type) == b.converter(twin.Type) {
				value = fmt.Sprintf("%s && %s === %s ? %[1]s : %[4]s", y.raw, y.given, x.given, value)
			}
		}
	}
	if x.raw = value; value != x.given {
		x.raw = b.let("raw", value)
	}
	if v.Origin == bind.Caller && v.Length != nil {
		x.count = b.let("count", "m.count")
	}
	if v.Form == bind.List && v.Writable {
		x.update = b.let("update", fmt.Sprintf("m.watch(%s, %s, %d, %t)", x.given, x.raw, v.Size,
			v.Elem.Form != bind.Plain))
	}
	if v.Slot {
		x.slot = b.let("slot", fmt.Sprintf("m.copy(%s, %s, %s)", b.converter(v.Type), x.raw, x.what))
	}
}

// slotSize leaves room for a pointer in any layout.
func slotSize(v *bind.Value) int64 {
	if v.Form > bind.Flag {
		return 8
	}
	return v.Type.Size
}

// pin deals with the views of the module's memory in an argument, before anything can grow that.
func (b *binder) pin(v *bind.Value) {
	switch name := b.vars[v].given; {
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
		b.vars[v] = &variables{what: quote(name + ": " + shown[i]), given: given[i]}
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
	for _, v := range c.Args {
		if v.IsFreed() {
			b.addf("m.finish(%s);", b.vars[v].life)
		}
	}
	b.invokeExport(c, call(wasmExport(c.Symbol()), slices.Concat(args...)))
	b.acquire(c)
	b.checkStatus(name, c.Status, c.Return)
	b.commit(c)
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
		length := b.let("length", b.expr(v.Length))
		b.addf("if (%s) m.counted(%s, %s, %[3]s, %s);", x.raw, x.count, length, x.what)
	}
	if v.Invalidates {
		b.addf("m.checkIdle(%s?.root);", x.life)
	}
	if v.Consumed != nil {
		owner := "null"
		if v.Consumed.Value != nil && b.vars[v.Consumed.Value] != nil && b.vars[v.Consumed.Value].life != "" {
			owner = b.ownerOf(v.Consumed)
		}
		b.addf("m.checkOwned(%s, %s, %s);", x.life, owner, x.what)
	}
	switch {
	case v.Slot:
		return []string{x.slot}
	case v.Form > bind.Flag:
		return []string{x.raw}
	case p.IsIndirect():
		return []string{b.let("image", fmt.Sprintf("m.copy(%s, %s, %s%s)", b.converter(p.Type), x.raw, x.what,
			alignment(p)))}
	case p.IsScalar():
		return []string{b.let("word", b.lower(p, x.raw, what, "m")[0])}
	}
	return b.lower(p, x.raw, what, "m")
}

func (b *binder) invokeExport(c *bind.Call, call string) {
	value := ""
	switch {
	case c.Return == nil:
		b.addf("%s;", call)
		return
	case c.Return.Form > bind.Flag:
		value = call + " >>> 0"
	default:
		value = b.resultOf(c.Result, call)
	}
	b.vars[c.Return] = &variables{raw: b.let("returned", value)}
}

// acquire takes charge of what the call has made, whether or not it has succeeded.
func (b *binder) acquire(c *bind.Call) {
	for _, v := range c.Args {
		x := b.vars[v]
		if v.Slot && (v.Returned || v.Form != bind.Plain || !v.Type.IsAggregate()) {
			x.raw = b.let("stored", b.load(v, x.slot))
		}
		if v.Invalidates {
			b.addf("m.invalidate(%s);", x.life)
		}
	}
	for _, v := range append(slices.Clip(c.Args), c.Return) {
		if v == nil || v != c.Return && !v.Slot {
			continue
		}
		switch x := b.vars[v]; {
		case v.Form == bind.Object && v.Free != nil:
			life := fmt.Sprintf("m.own(%s, %s)", x.raw, wasmExport(v.Free.Symbol()))
			if y := b.vars[v.Unless]; y != nil {
				life = fmt.Sprintf("%s === %s ? m.borrow(%[1]s, %[3]s) : %[4]s", x.raw, y.raw, y.life, life)
			}
			x.life = b.let("life", life)
			if source := c.Source(v); source != nil {
				b.addf("m.split(%s, %s);", x.life, b.vars[source].life)
			}
		case v.Form == bind.Object:
			x.life = b.let("life", fmt.Sprintf("m.borrow(%s, %s)", x.raw, b.ownerOf(v.Borrowed)))
		case v.Free != nil:
			b.addf("if (%s) m.later(() => %s(%[1]s));", x.raw, wasmExport(v.Free.Symbol()))
		}
	}
}

func (b *binder) checkStatus(name string, s *bind.Status, result *bind.Value) {
	if s == nil {
		return
	}
	code, message, relation := b.expr(&bind.Expr{Op: bind.Read, Value: result}), "0", s.Relation
	if relation == "==" || relation == "!=" {
		relation += "="
	}
	var tests []string
	for _, ok := range s.Codes {
		if isWide(result.Type) {
			tests = append(tests, fmt.Sprintf("%s %s %sn", b.vars[result].raw, relation, s.Spell(ok, result.Type)))
		} else {
			tests = append(tests, fmt.Sprintf("%s %s %d", code, relation, ok))
		}
	}
	if s.Message != nil {
		message = b.expr(s.Message)
	}
	b.addf("if (!(%s)) throw m.failure(%s, %s, %s);", strings.Join(tests, " || "), quote(name), code, message)
}

// commit notes what a call that has succeeded now owns, and copies back what it has changed.
func (b *binder) commit(c *bind.Call) {
	for _, v := range c.Args {
		switch x := b.vars[v]; {
		case v.Origin == bind.Room && v.Free != nil:
			b.addf("%s.free = %s;", x.life, wasmExport(v.Free.Symbol()))
		case v.Consumed != nil && v.Consumed.Value != nil:
			b.addf("m.adopt(%s, %s);", x.life, b.ownerOf(v.Consumed))
		case v.Kept != nil && v.Form == bind.Object:
			b.addf("m.depend(%s, %s);", x.life, b.ownerOf(v.Kept))
		case v.Kept != nil:
			b.addf("m.give(%s, %s);", x.loans, b.ownerOf(v.Kept))
		}
		if x := b.vars[v]; v.Form == bind.Reference && v.Writable {
			b.addf("if (%s) Object.assign(%s, %s.load(m, %[1]s));", x.raw, x.given, b.converter(v.Type))
		} else if x.update != "" {
			b.addf("%s(%s);", x.update, b.elementReader(v, b.ownerOf(v.Borrowed)))
		}
	}
}

func (b *binder) output(v *bind.Value) string {
	switch x := b.vars[v]; {
	case v.Form == bind.Object:
		return fmt.Sprintf("m.handle(%s, %s)", b.classes[v.Handle].constant, x.life)
	case v.Used != nil:
		return b.read(v, x.raw, fmt.Sprintf("Math.max(0, Math.min(%s, %s))", x.count, b.expr(v.Used)),
			b.ownerOf(v.Borrowed))
	case v.Origin == bind.Room && v.Form == bind.Text:
		return "m.readText(" + x.raw + ")"
	default:
		return b.read(v, x.raw, x.count, b.ownerOf(v.Borrowed))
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
		if b.vars[v] = (&variables{raw: lifted[i]}); v.Origin == bind.Caller || v.Slot {
			b.vars[v].raw = b.let("raw", lifted[i])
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
			scope = b.let("scope", "m.callbackScope()")
		}
		value := b.read(v, b.vars[v].raw, "", scope)
		if !v.Optional && v.Length != nil || v.Form == bind.List { // C may pass null for nothing
			empty := map[bind.Form]string{bind.Text: `""`, bind.List: "[]"}[v.Form]
			if v.Form == bind.Buffer {
				empty = "new " + arrayClass(v.Type) + "()"
			}
			value += " ?? " + empty
		}
		if v.Writable && v.Form == bind.List {
			value = b.let("copy", "Object.seal("+value+")")
		} else if v.Writable {
			value = b.let("copy", value)
		}
		b.vars[v].given, args = value, append(args, value)
	}
	outputs, answer, result := c.Outputs(), call(function, args), ""
	if len(outputs) == 0 {
		b.addf("%s;", answer)
	} else {
		answer = b.let("answer", answer)
	}
	for _, v := range c.Inputs() {
		if x := b.vars[v]; v.Writable && v.Form == bind.Buffer {
			b.addf("m.writeArray(%s, %s);", x.raw, x.given)
		} else if v.Writable && v.Form == bind.List {
			b.addf("for (const [at, item] of %s.entries()) %s.store(%s, %s + at * %d, item, %s);", x.given,
				b.converter(v.Elem.Type), b.invoke("replying", "m"), x.raw, v.Size, what)
		} else if v.Writable {
			b.addf("if (%s) %s.store(%s, %[1]s, %[4]s, %[5]s);", x.raw, b.converter(v.Type), b.invoke("replying", "m"),
				x.given, what)
		}
	}
	for i, v := range outputs {
		value := answer
		if len(outputs) > 1 {
			value += "[" + strconv.Itoa(i) + "]"
		}
		switch {
		case v != c.Return:
			b.addf("if (%s) %s.store(m, %[1]s, %[3]s, %[4]s);", b.vars[v].raw, b.converter(v.Type),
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
func (g *generator) accessor(h *bind.Handle, name string) (b *binder, self *variables) {
	b, self = g.newBinder(), &variables{what: quote(g.classes[h].name + "." + name)}
	b.names["value"] = 1
	self.life = b.let("life", fmt.Sprintf("m.hold(this, %s, %s)", g.classes[h].constant, self.what))
	self.raw, b.vars[h.Self] = self.life+".address", self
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
	at, value := offset(self.raw, f.At.Offset), ""
	switch {
	case f.Origin == bind.Room:
		value = fmt.Sprintf("m.written(%s, %s, %d)", arrayClass(f.Type), self.life, f.At.Offset)
	case f.Form <= bind.Flag:
		value = b.read(f.Value, b.field(f.At)+".load(m, "+at+")", "", "")
	default:
		value = b.read(f.Value, b.let("raw", b.load(f.Value, at)), "", self.life)
	}
	b.addf("return m.done(%s);", value)
	return b.accessorText("get " + name + "()")
}

func (g *generator) setter(h *bind.Handle, f *bind.Field, name string) string {
	b, self := g.accessor(h, name)
	store := func(at iface.Field, value string) {
		b.addf("%s.store(m, %s, %s, %s);", b.field(at), offset(self.raw, at.Offset), value, self.what)
	}
	switch {
	case f.Reserves != nil:
		count := b.let("count", fmt.Sprintf("%s.lower(value, %s)", b.converter(f.Type), self.what))
		b.addf("m.setField(%s, %d, () => m.reserve(%s * %d));", self.life, f.Reserves.At.Offset,
			toNumber(count, f.Type), f.Reserves.ElementSize())
		store(f.At, count)
	case f.Form <= bind.Flag:
		store(f.At, b.plain(f.Value, "value", self.what))
	default:
		b.addf("m.setField(%s, %d, () => %s);", self.life, f.At.Offset, b.address(f.Value, "value", self.what))
		if f.Length != nil {
			store(f.Length.At, counted("m.count", f.Length.At.Type, self.what))
		}
	}
	b.addf("m.done();")
	return b.accessorText("set " + name + "(value)")
}
