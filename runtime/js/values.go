package js

// This file converts one value of a call that follows a bind file.

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/runtime/internal/ledger"
)

// boundLocals are the names that such a wrapper uses beside locals.
const boundLocals = `at item error Array BigInt Boolean Math Number Object Handle Int8Array Uint8Array Int16Array
	Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float32Array Float64Array`

type binder struct {
	*wrapper
	vars ledger.Ledger
}

func (g *generator) newBinder() *binder {
	return &binder{&wrapper{generator: g, names: namesBut(reservedWords, locals, boundLocals)}, ledger.Ledger{}}
}

// Do adds a statement.
func (b *binder) Do(format string, args ...any) { b.addf(format+";", args...) }

// Helper spells an export.
func (b *binder) Helper(h *bind.Helper) string { return wasmExport(h.Symbol()) }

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
			return b.vars[e.Value].Raw
		}
		return toNumber(b.vars[e.Value].Raw, e.Value.Type)
	case bind.Place:
		return b.vars[e.Value].Slot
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
	value, t := b.Helper(e.Helper)+"("+strings.Join(args, ", ")+")", e.Helper.Result.Type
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
			what += ", " + b.vars[v.Data].Raw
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
