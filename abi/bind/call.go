package bind

// This file relates the values of one function to each other: lengths, callbacks and the status.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/lazy"
)

// A function is a call in the making.
type function struct {
	*checker
	*Call
	title    string
	incoming bool // C makes the call
	args     []*draft
	result   *draft // may be nil
}

// function applies tables, whose keys are the names or positions of parameters, and "return".
func (c *checker) function(desc *iface.Func, title string, tables []*Node, incoming bool) *function {
	f, source := &function{checker: c, Call: &Call{Func: desc}, title: title, incoming: incoming}, c.Sources[desc]
	for i, p := range desc.Params {
		f.args = append(f.args, &draft{
			Value: &Value{Name: p.Name}, source: source.Params[i].Type, fromC: incoming,
			what: "parameter " + cmp.Or(p.Name, strconv.Itoa(i)) + " of " + title,
		})
		f.Args = append(f.Args, f.args[i].Value)
	}
	values := f.args
	if desc.Result.Type != nil {
		f.result = &draft{
			Value: &Value{Returned: true}, source: source.Result, fromC: !incoming, what: "the result of " + title,
		}
		f.Return, values = f.result.Value, append(slices.Clip(values), f.result)
	}
	for _, table := range tables {
		for _, n := range table.Children {
			if d := f.find(n.Key); d != nil {
				c.table(n)
				d.rule = append(d.rule, n)
			} else if n.Value == nil || desc.Module != iface.CallbackModule { // else a word of the callback's own rule
				c.passOver(n, "%s", f.lacks(n.Key))
			}
		}
	}
	for i, d := range values {
		f.shapeValue(d, desc.Values()[i])
	}
	for _, step := range []func(*draft){f.readLength, f.readFixed, f.readCallback, f.readOwners} {
		for _, d := range values {
			step(d)
		}
	}
	f.readStatus()
	f.order()
	for _, d := range values {
		c.passOverRest(d)
	}
	return f
}

func (f *function) find(key string) *draft {
	if key == "return" {
		return f.result
	}
	for i, d := range f.args {
		if key == d.Name && key != "" || key == strconv.Itoa(i) {
			return d
		}
	}
	return nil
}

func (f *function) lacks(key string) string {
	if key == "return" {
		return f.title + " returns nothing"
	}
	var names []string
	for i, d := range f.args {
		names = append(names, cmp.Or(d.Name, strconv.Itoa(i)))
	}
	return f.title + " has no parameter " + key + "; it takes (" + strings.Join(names, ", ") + ")"
}

func (f *function) draftOf(v *Value) *draft {
	if i := slices.Index(f.Args, v); i >= 0 {
		return f.args[i]
	}
	return f.result
}

func (f *function) shapeValue(d *draft, desc iface.Value) {
	if out := d.rule.word("out"); out != nil && d != f.result && desc.Type.IsPointer() {
		fits := out.Value != true || f.incoming && f.shapeReply(d) || !f.incoming && f.shapeOut(d)
		if fits && f.flag(d.rule, "out") {
			return
		}
	}
	f.shape(d, desc.Type)
	d.isWord = d.isWord && isWord(desc)
	isReply := f.incoming && d == f.result // a copy would have no owner
	isFreed := !f.incoming && d != f.result && len(f.args) == 1 && f.frees[f.Name]
	if desc.Type.IsPointer() && d.Form != Object && (isReply || isFreed) {
		d.Form, d.Writable = Address, false
	} else if isFreed && d.Form == Object {
		d.Consumed = &Owner{}
	}
}

// shapeReply makes a result of the host's of a pointer that C passes.
func (f *function) shapeReply(d *draft) bool {
	target, isConst := f.target(d.source)
	if target == nil || isConst || target.Size == 0 || d.rule.word("length") != nil {
		return false
	}
	t := f.Describe(target)
	if t == nil || t.Contains((*iface.Type).IsPointer) {
		return false
	}
	f.shape(d, t)
	d.source, d.fromC, d.isWord, d.Origin, d.Slot, d.Returned = target, false, false, Zero, true, true
	return true
}

func (f *function) readLength(d *draft) {
	if d.Form != Text && d.Form != Buffer && d.Form != List || f.isFixed(d) {
		return
	}
	n := f.take(d.rule, "length")
	list := n.list()
	if n == nil {
		return
	} else if len(list) != 1 && (len(list) != 2 || d.Origin != Room) {
		f.failf(n, "length takes an expression, or for an output two: of its room, and of how much is used")
		return
	}
	if d.Length = f.expr(n, list[0], f); len(list) == 2 {
		d.Used = f.expr(n, list[1], f)
		f.useAsLength(d, d.Used, n, true)
	}
	f.useAsLength(d, d.Length, n, d.fromC && d.Origin != Room)
}

// useAsLength gives the argument that e names its part. If C tells the length, the host does not see it.
func (f *function) useAsLength(d *draft, e *Expr, n *Node, toldByC bool) {
	if e.Op != Read {
		return
	}
	counter := f.draftOf(e.Value)
	switch {
	case (f.incoming || counter == f.result) && counter.Form != Plain, !f.shapeCounter(counter),
		f.incoming && (counter.Slot || counter == f.result):
		f.failf(n, "%s is no length: it is %s", counter.what, counter.describe(f.checker))
	case counter == f.result:
	case f.incoming:
		counter.Origin = Count
	case toldByC && counter.Slot && (d.Origin != Room || d.Length.Value != counter.Value):
		counter.Origin, counter.Returned = Zero, false
	case toldByC:
	case d.Origin == Room && counter.Slot:
		counter.Origin, counter.Returned, d.Used = Caller, false, cmp.Or(d.Used, e)
	case d.Origin == Room:
	case counter.Origin != Count && counter.rule.word("value") == nil:
		counter.Origin, counter.From, counter.Returned = Count, &Expr{Op: Read, Value: d.Value}, counter.Slot
	}
}

func (f *function) isFixed(d *draft) bool {
	return !f.incoming && d != f.result && d.isWord && d.Origin == Caller && d.rule.word("value") != nil
}

func (f *function) readFixed(d *draft) {
	if !f.isFixed(d) {
		return
	}
	n := f.take(d.rule, "value")
	if d.Type == nil || d.Form > Flag {
		d.Form, d.Writable, d.Consumed = Address, false, nil
	}
	if number, ok := literal(n.Value); ok {
		d.From = &Expr{Number: number}
	} else {
		d.From = f.expr(n, n.Value, f)
	}
	d.Origin = Fixed
}

// keptSlots is how many callbacks without user data C can keep at once, for each parameter.
// Each is a function in the module.
const keptSlots = 32

func (f *function) readCallback(d *draft) {
	sig := f.Function(f.Target(d.source))
	if d.fromC || f.incoming || d.Origin != Caller || sig == nil || !f.CanCallBack(sig) || f.wish(d) == "address" {
		return
	}
	isVoid := func(d *draft) bool {
		_, isConst := f.target(d.source)
		return d.Form == Address && d.Pointee == "void" && !isConst && !d.Slot && d.source != nil &&
			(d.Origin == Caller || d.Origin == Key) && len(d.rule) == 0
	}
	var ours, theirs []int // the parameters that could be user data
	for i, other := range f.args {
		if isVoid(other) {
			ours = append(ours, i)
		}
	}
	for i, p := range sig.Params {
		_, isConst := f.target(p.Type)
		if f.spell(p.Type) == "void *" && !isConst && d.rule.word(strconv.Itoa(i)) == nil {
			theirs = append(theirs, i)
		}
	}
	n := f.take(d.rule, "data")
	data := n.list()
	if n == nil && len(ours) == 1 && len(theirs) == 1 {
		n, data = &f.file.Root, []any{int64(ours[0])}
	}
	if len(data) == 1 && len(theirs) > 0 {
		data = []any{data[0], int64(theirs[0])}
	}
	slots := 1
	if n == nil && d.rule.word("kept") != nil {
		slots = keptSlots
	}
	callback := f.function(f.AddCallback(sig, slots), "the callback in "+d.what, d.rule, true)
	d.Form, d.Callback, callback.Slots = Function, callback.Call, slots
	f.Callbacks = append(f.Callbacks, callback.Call)
	if n == nil {
		return
	} else if len(data) != 2 {
		f.failf(n, "data takes a parameter, and how the callback finds it unless that has a void * parameter")
		return
	}
	carrier := f.expr(n, data[0], f)
	if v := carrier.Value; v == nil || v == f.Return || v.Form != Address || v.Origin != Caller && v.Origin != Key {
		f.failf(n, "data must name a void * parameter of %s", f.title)
		return
	}
	d.Data, carrier.Value.Origin, callback.Key = carrier.Value, Key, f.expr(n, data[1], callback)
	if slices.Contains(callback.Key.reads(), callback.Return) {
		f.failf(n, "a callback must find its data in its parameters")
	} else if callback.Key.Op == Read {
		callback.Key.Value.Origin, callback.Key.Value.Writable = Key, false
	}
}

var comparison = lazy.Regexp(`^\s*(==|!=|<=|>=|<|>)?\s*(\S+)\s*$`)

func (f *function) readStatus() {
	if f.result == nil || !f.result.isWord || f.result.rule.word("ok") == nil {
		return
	}
	n, status := f.result.rule.word("ok"), &Status{Relation: "=="}
	t := cmp.Or(f.Return.Type, iface.NewScalar(iface.Unsigned, 32))
	for _, item := range n.list() {
		if text, ok := item.(string); ok {
			if match := comparison().FindStringSubmatch(text); match != nil && (match[1] == "" || len(n.list()) == 1) {
				status.Relation, item = cmp.Or(match[1], "=="), f.constants[match[2]]
				if number, err := strconv.ParseInt(match[2], 0, 64); err == nil {
					item = number
				}
			}
		}
		if code, ok := literal(item); ok {
			status.Codes = append(status.Codes, convert(code, t))
		}
	}
	if t.Kind != iface.Signed && status.Relation == ">=" && slices.Equal(status.Codes, []int64{0}) {
		f.passOver(n, "%s is never negative: it is %s", f.result.what, f.result.describe(f.checker))
		return
	}
	f.take(f.result.rule, "ok")
	isOne := status.Relation == "==" && len(status.Codes) == 1
	switch {
	case len(status.Codes) == 0 || len(status.Codes) != len(n.list()):
		f.failf(n, `ok takes an integer or a constant, a list of those, or a comparison such as ">= 0"`)
		return
	case f.incoming && (!isOne || f.Return.Form > Flag):
		f.failf(n, "ok takes one integer for a function of the host's")
	}
	f.Status, f.Return.Returned = status, !isOne
	if f.Return.Form == Object && isOne {
		f.failf(n, "ok = %d would lose the handle that %s returns", status.Codes[0], f.title)
	}
	if n = f.result.rule.word("message"); n == nil || f.incoming {
		return
	} else if n.Value == false {
		f.take(f.result.rule, "message")
		return
	}
	message := f.expr(n, n.Value, f)
	f.Return.Survives = slices.Contains(message.reads(), f.Return)
	if slices.ContainsFunc(message.reads(), (*Value).EndsOnFailure) {
		f.passOver(n, "the message needs what %s frees when it fails", f.title)
		return
	}
	f.take(f.result.rule, "message")
	if status.Message = message; message.Op == Read && message.Value.Slot && message.Value.Form == Text {
		message.Value.Returned = false
	} else if message.Op == Load && message.Args[0].Op == Place {
		message.Args[0].Value.Returned = false
	}
}

// convert gives a number the type t, as C does: as a size_t, -1 is the largest.
func convert(n int64, t *iface.Type) int64 {
	if t.Kind == iface.Signed {
		return n << (64 - t.Bits) >> (64 - t.Bits)
	}
	return int64(uint64(n) << (64 - t.Bits) >> (64 - t.Bits))
}

// order sorts the arguments so that each comes after those that it is made from.
func (f *function) order() {
	const visiting, done = 1, 2
	state, comesLater := map[*Value]int{}, func(v *Value) bool { return v == f.Return || v.Origin == Zero }
	var visit func(d *draft)
	visit = func(d *draft) {
		if state[d.Value] != 0 {
			return
		}
		state[d.Value] = visiting
		needs := d.From.reads()
		if d.Data != nil {
			needs = []*Value{d.Data}
		} else if d.Origin == Room {
			needs = d.Length.reads()
		}
		for _, v := range needs {
			if comesLater(v) || state[v] == visiting {
				f.failf(cmp.Or(d.rule.word("value"), d.rule.word("length"), &f.file.Root),
					"%s needs %s, which is not known before it", d.what, f.draftOf(v).what)
			} else {
				visit(f.draftOf(v))
			}
		}
		state[d.Value], f.Order = done, append(f.Order, d.Value)
	}
	for _, d := range f.args {
		visit(d)
	}
	for _, d := range f.args {
		if (f.incoming || d.MustMatch()) && slices.ContainsFunc(d.Length.reads(), comesLater) {
			f.failf(d.rule.word("length"), "the length of %s is not known before the call", d.what)
		}
	}
}
