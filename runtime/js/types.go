package js

// This file spells the types of an interface: as constants that convert values, and in TypeScript.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
)

// constant returns the name of a constant with the given value. Only these names have a dollar sign.
func (g *generator) constant(name, value string) string {
	if g.constantOf[value] == "" {
		g.constantOf[value] = g.constantNames.Unique("$"+name, "_")
		fmt.Fprintf(&g.constants, "const %s = %s;\n", g.constantOf[value], value)
	}
	return g.constantOf[value]
}

func (g *generator) invoke(function string, args ...any) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = fmt.Sprint(arg)
	}
	return g.use(function) + "(" + strings.Join(texts, ", ") + ")"
}

// converter returns the constant that converts a t.
func (g *generator) converter(t *iface.Type) string {
	if g.converters[t] == "" {
		g.converters[t] = g.constant(identifier(t.String(), "type"), g.converterValue(t))
	}
	return g.converters[t]
}

func (g *generator) converterValue(t *iface.Type) string {
	switch {
	case t.Kind == iface.Bool:
		return g.invoke("boolean")
	case t.Kind == iface.Float:
		return g.invoke("float", t.Bits)
	case t.IsInt() && t.Bits <= 32:
		return g.invoke("integer", t.Bits, t.Kind == iface.Signed)
	case t.IsInt():
		return g.invoke("bigInteger", t.Bits, t.Kind == iface.Signed)
	case t.IsPointer():
		return g.invoke("pointer", pointerOptions(t))
	case t.Kind == iface.Array:
		return g.invoke("array", g.converter(t.Elem), t.Len())
	}
	fields, function := "[\n", "tuple"
	for _, f := range t.Fields {
		name, converter := "", g.converter(f.Type)
		if f.Name != "" {
			name, function = quote(f.Name)+", ", "struct"
		}
		if f.Bits != 0 {
			converter = g.invoke("bitField", converter, f.Shift, f.Bits, f.Type.Kind == iface.Signed)
		}
		fields += fmt.Sprintf("  [%s%d, %s],\n", name, f.Offset, converter)
	}
	if t.Kind == iface.Union {
		function = "union"
	}
	return g.invoke(function, t.Size, fields+"]")
}

func pointerOptions(t *iface.Type) string {
	var options []string
	if t.Elem != nil {
		options = append(options, `arrays: ["`+strings.Join(typedArrays(t.Elem), `", "`)+`"]`)
	}
	if t.Kind != iface.Pointer {
		options = append(options, "text: true")
	}
	if !t.Const {
		options = append(options, "written: true")
	}
	if t.Kind == iface.String {
		options = append(options, "decoded: true")
	}
	return "{ " + strings.Join(options, ", ") + " }"
}

// typedArrays returns the classes whose elements are laid out as elem. Signedness does not matter for that.
func typedArrays(elem *iface.Type) []string {
	suffix := strconv.Itoa(8*int(elem.Size)) + "Array"
	switch {
	case elem.Kind == iface.Float:
		return []string{"Float" + suffix}
	case elem.Size == 8:
		return []string{"BigInt" + suffix, "BigUint" + suffix}
	}
	return []string{"Int" + suffix, "Uint" + suffix}
}

// A direction is the way that a value goes. It decides what a pointer may be.
type direction uint8

const (
	fromWasm  direction = iota
	arguments           // of an export
	reply               // the result of an import
)

type spellingKey struct {
	*iface.Type
	direction
}

// spell returns the TypeScript for a t.
func (g *generator) spell(t *iface.Type, d direction) string {
	k := spellingKey{t, d}
	if g.spellings[k] == "" {
		g.spellings[k] = g.spellAnew(t, d)
	}
	return g.spellings[k]
}

func (g *generator) spellAnew(t *iface.Type, d direction) string {
	switch {
	case t.Kind == iface.Bool:
		return "boolean"
	case t.Kind == iface.ExternRef:
		return "unknown"
	case t.Kind == iface.FuncRef:
		return "Function | null"
	case t.IsPointer():
		return spellPointer(t, d)
	case t.Kind == iface.Array:
		return g.spellArray(t, d)
	case t.IsAggregate():
		return g.spellRecord(t, d)
	}
	number := "number"
	if t.IsInt() && t.Bits > 32 {
		number = "bigint"
	}
	if len(t.Enumerators) > 0 && t.Name != "" {
		return g.declareEnum(t, number)
	}
	return number
}

func spellPointer(t *iface.Type, d direction) string {
	switch {
	case d == reply:
		return "number | null"
	case d == fromWasm && t.Kind == iface.String:
		return "string | null"
	case d == fromWasm:
		return "number"
	case t.Elem != nil:
		return strings.Join(typedArrays(t.Elem), " | ") + " | number | null"
	case t.Kind == iface.Pointer:
		return "ArrayBufferView | number | null"
	}
	return "string | ArrayBufferView | number | null"
}

// longestTuple is the longest array whose length TypeScript is told; longer ones would be unreadable.
const longestTuple = 4

func (g *generator) spellArray(t *iface.Type, d direction) string {
	elem := g.spell(t.Elem, d)
	if t.Len() <= longestTuple && identifierText().MatchString(elem) {
		return "[" + strings.TrimSuffix(strings.Repeat(elem+", ", t.Len()), ", ") + "]"
	}
	return "Array<" + elem + ">"
}

// spellRecord declares a name for a struct or union. It has one for each direction in which its members differ.
func (g *generator) spellRecord(t *iface.Type, d direction) string {
	members := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		if members[i] = g.spell(f.Type, d); f.Name != "" {
			members[i] = typeKey(f.Name) + ": " + members[i]
		}
	}
	var text string
	switch {
	case !t.HasNames():
		text = "[" + strings.Join(members, ", ") + "]"
	case t.Kind != iface.Union:
		text = "{\n  " + strings.Join(members, ";\n  ") + ";\n}"
	case d == fromWasm:
		text = "{\n  readonly " + strings.Join(members, ";\n  readonly ") + ";\n}"
	default:
		text = "{ " + strings.Join(members, " } | { ") + " }"
	}
	name, anonymous := identifier(t.Name, "Struct"), t.Name == "" && !t.HasNames()
	if anonymous && len(text) <= longestInline {
		return text
	}
	if d != fromWasm && g.spell(t, fromWasm) != g.declared[name+text] {
		name += map[direction]string{arguments: "Argument", reply: "Reply"}[d]
	}
	return g.declare(name, text, func(name string) string { return fmt.Sprintf("export type %s = %s;\n", name, text) })
}

// longestInline is the longest nameless type that is spelled where it is used.
// It keeps nested ones from growing exponentially.
const longestInline = 80

// declare returns the name of a type, which is declared the first time that it has this content.
func (g *generator) declare(name, content string, declaration func(name string) string) string {
	if g.declared[name+content] == "" {
		g.declared[name+content] = g.typeNames.Unique(name, "_")
		g.typeText.WriteString("\n" + declaration(g.declared[name+content]))
	}
	return g.declared[name+content]
}

// declareEnum exports an enum's values. Its type is any number, as in C.
func (g *generator) declareEnum(t *iface.Type, number string) string {
	var values, types []string
	seen := map[string]bool{}
	for _, e := range t.Enumerators {
		value := strconv.FormatInt(e.Value, 10)
		if t.Kind == iface.Unsigned {
			value = strconv.FormatUint(uint64(e.Value)<<(64-min(t.Bits, 64))>>(64-min(t.Bits, 64)), 10)
		}
		if number == "bigint" {
			value += "n"
		}
		if !seen[e.Name] {
			seen[e.Name] = true
			values = append(values, key(e.Name)+": "+value)
			types = append(types, "readonly "+typeKey(e.Name)+": "+value)
		}
	}
	object := "Object.freeze({ " + strings.Join(values, ", ") + " })"
	return g.declare(identifier(t.Name, "Enum"), object, func(name string) string {
		constant := g.constant(name, object)
		fmt.Fprintf(&g.constants, "export { %s as %s };\n", constant, name)
		return fmt.Sprintf("export type %s = %s;\nexport declare const %[1]s: { %[3]s };\n", name,
			number, strings.Join(types, "; "))
	})
}
