package gobind

// This file spells the types of an interface in Go, and writes what loads and stores them.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
)

// isBytes reports whether Go has t as an array of its bytes.
func isBytes(t *iface.Type) bool { return t.Kind == iface.Union || t.Bits > 64 }

func (g *generator) spell(t *iface.Type) string {
	if g.spelled[t] == "" {
		g.spelled[t] = g.spellAnew(t)
	}
	return g.spelled[t]
}

func (g *generator) spellAnew(t *iface.Type) string {
	number := map[iface.Kind]string{iface.Signed: "int", iface.Unsigned: "uint", iface.Float: "float"}[t.Kind] +
		strconv.FormatInt(8*t.Size, 10)
	switch {
	case t.Kind == iface.Bool:
		return "bool"
	case t.Kind == iface.String:
		return "string"
	case t.IsPointer():
		return "Address"
	case isBytes(t):
		return fmt.Sprintf("[%d]byte", t.Size)
	case t.Kind == iface.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), g.spell(t.Elem))
	case t.Kind == iface.Struct:
		return g.declareStruct(t)
	case len(t.Enumerators) > 0 && t.Name != "":
		return g.declareEnum(t, number)
	case number == "uint8":
		return "byte"
	}
	return number
}

// declare returns the name of a type, which is declared the first time that it has this content.
func (g *generator) declare(t *iface.Type, content string, declaration func(name string) string) string {
	key := t.Name + " " + content
	if g.declared[key] == "" {
		g.declared[key] = g.unique(t.Name, "Struct")
		g.types.WriteString("\n" + declaration(g.declared[key]))
	}
	return g.declared[key]
}

func fieldNames(t *iface.Type) []string {
	list, names := make([]string, len(t.Fields)), iface.Names{}
	for i, f := range t.Fields {
		list[i] = names.Unique(exported(f.Name, "F"+textIf(f.Name == "", strconv.Itoa(i))), "_")
	}
	return list
}

func (g *generator) declareStruct(t *iface.Type) string {
	fields, layout := "", strconv.FormatInt(t.Size, 10)
	for i, name := range fieldNames(t) {
		f := t.Fields[i]
		fields += name + " " + g.spell(f.Type) + "\n"
		layout += fmt.Sprint(" ", f.Offset, f.Shift, f.Bits, f.Type.Bits)
	}
	return g.declare(t, fields+layout, func(name string) string {
		return fmt.Sprintf("// %s is a copy of a %s.\ntype %[1]s struct {\n%[3]s}\n", name, shown(t.String()), fields)
	})
}

func (g *generator) declareEnum(t *iface.Type, number string) string {
	return g.declare(t, fmt.Sprintf("%s %#v", number, t.Enumerators), func(name string) string {
		text := fmt.Sprintf("// %s is the enum %s.\ntype %[1]s %[3]s\n\n// The values of %[1]s.\nconst (\n", name,
			shown(t.Name), number)
		for _, e := range t.Enumerators {
			var value any = e.Value << (64 - t.Bits) >> (64 - t.Bits)
			if t.Kind == iface.Unsigned {
				value = uint64(e.Value) << (64 - t.Bits) >> (64 - t.Bits)
			}
			text += fmt.Sprintf("%s %s = %d\n", g.unique(e.Name, "Value"), name, value)
		}
		return text + ")\n"
	})
}

// spellValue returns the Go type of a v.
func (g *generator) spellValue(v *bind.Value) string {
	switch v.Form {
	case bind.Flag:
		return "bool"
	case bind.Address:
		return "Address"
	case bind.Text:
		return textIf(v.Optional, "*") + "string"
	case bind.Buffer:
		return "[]" + g.spell(v.Type)
	case bind.List:
		return "[]" + g.spellValue(v.Elem)
	case bind.Reference:
		return "*" + g.spell(v.Type)
	case bind.Object:
		return "*" + g.handles[v.Handle]
	case bind.Function:
		return g.funcType(v.Callback)
	}
	return g.spell(v.Type)
}

// toBits returns the uint64 of a scalar, extended as its type says.
func toBits(t *iface.Type, value string) string {
	switch t.Kind {
	case iface.Bool:
		return "bit(" + value + ")"
	case iface.String:
		return "uint64(m.member(" + value + "))"
	case iface.Float:
		return fmt.Sprintf("api.EncodeF%d(%s)", t.Bits, value)
	}
	return resize(t, "uint64("+value+")", t.Bits, 8*int(t.Size))
}

// resize extends the low bits of an integer, unless a Go type of the given width does that.
func resize(t *iface.Type, value string, bits, width int) string {
	switch {
	case bits == width:
		return value
	case t.Kind == iface.Signed:
		return fmt.Sprintf("extend(%s, %d)", value, bits)
	}
	return fmt.Sprintf("narrow(%s, %d)", value, bits)
}

// fromBits returns the scalar in the low bits of a uint64.
func (g *generator) fromBits(t *iface.Type, bits string) string {
	switch t.Kind {
	case iface.Bool:
		return "(" + bits + "&1 != 0)"
	case iface.String:
		return "m.readText(uint32(" + bits + "))"
	case iface.Float:
		return fmt.Sprintf("api.DecodeF%d(%s)", t.Bits, bits)
	}
	return g.spell(t) + "(" + resize(t, bits, t.Bits, 8*int(t.Size)) + ")"
}

func offset(address string, by int64) string {
	if by == 0 {
		return address
	}
	return fmt.Sprintf("%s+%d", address, by)
}

// load returns the field f of what lies at base.
func (g *generator) load(f iface.Field, base string) string {
	at, t := offset(base, f.Offset), f.Type
	switch {
	case f.Bits != 0:
		return g.fromBits(t, resize(t, fmt.Sprintf("m.loadBits(%s, %d, %d)", at, f.Shift, f.Bits), f.Bits, t.Bits))
	case t.IsAggregate() || isBytes(t):
		return fmt.Sprintf("m.load_%s(%s)", g.codec(t), at)
	}
	return g.fromBits(t, fmt.Sprintf("m.load(%s, %d)", at, t.Size))
}

// store is the statement that does the reverse.
func (g *generator) store(f iface.Field, base, value string) string {
	at, t := offset(base, f.Offset), f.Type
	switch {
	case t.Kind == iface.String:
		return fmt.Sprintf("m.storeMember(%s, %s)", at, value)
	case f.Bits != 0:
		return fmt.Sprintf("m.storeBits(%s, %d, %d, %s)", at, f.Shift, f.Bits, toBits(t, value))
	case t.IsAggregate() || isBytes(t):
		return fmt.Sprintf("m.store_%s(%s, %s)", g.codec(t), at, value)
	}
	bits := toBits(t, value)
	if t.Kind == iface.Signed && t.Bits != 8*int(t.Size) { // the rest of an image is zero
		bits = fmt.Sprintf("narrow(%s, %d)", bits, t.Bits)
	}
	return fmt.Sprintf("m.store(%s, %d, %s)", at, t.Size, bits)
}

// codec writes the functions that load and store an aggregate, and returns what their names end with.
func (g *generator) codec(t *iface.Type) string {
	var loads, stores []string
	spelled := g.spell(t)
	key := spelled
	for elem := t; elem.Kind == iface.Array; elem = elem.Elem {
		key += " " + strconv.Itoa(elem.Elem.Bits)
	}
	if g.codecs[key] != "" {
		return g.codecs[key]
	}
	switch {
	case isBytes(t) || spelled == fmt.Sprintf("[%d]byte", t.Size) && t.Elem.Bits == 8:
		loads = []string{fmt.Sprintf("copy(value[:], m.bytes(at, %d))", t.Size)}
		stores = []string{fmt.Sprintf("copy(m.bytes(at, %d), value[:])", t.Size)}
	case t.Kind == iface.Array:
		const loop = "for i := range value {\n%s\n}"
		elem, at := iface.Field{Type: t.Elem}, fmt.Sprintf("at+%d*uint32(i)", t.Elem.Size)
		loads = []string{fmt.Sprintf(loop, "value[i] = "+g.load(elem, at))}
		stores = []string{fmt.Sprintf(loop, g.store(elem, at, "value[i]"))}
	default:
		for i, name := range fieldNames(t) {
			loads = append(loads, "value."+name+" = "+g.load(t.Fields[i], "at"))
			stores = append(stores, g.store(t.Fields[i], "at", "value."+name))
		}
	}
	g.codecs[key] = strings.Join(wordsOf(spelled), "") + "_" + strconv.Itoa(len(g.codecs)+1)
	fmt.Fprintf(&g.helpers, "\nfunc (m *machine) load_%s(at uint32) (value %s) {\n%s\nreturn value\n}\n"+
		"\nfunc (m *machine) store_%[1]s(at uint32, value %[2]s) {\n%[4]s\n}\n", g.codecs[key], spelled,
		strings.Join(loads, "\n"), strings.Join(stores, "\n"))
	return g.codecs[key]
}
