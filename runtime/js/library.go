package js

// This file declares what a bind file adds: handles, constants, and the types of its forms.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
)

// GenerateLibrary is like [Generate], for a module that was compiled with a bind file.
func GenerateLibrary(lib *bind.Library, fileName string) (*Bindings, error) {
	return generate(lib.Module, lib, fileName)
}

const (
	libraryTypes = "Pointer Raw StatusError Symbol Handle pointee ArrayBuffer Int8Array Uint8ClampedArray"
	disposable   = `/// <reference lib="esnext.disposable" />` + "\n"

	libraryDeclarations = `
declare const pointee: unique symbol;

/** The address of a T in the module's memory. */
export type Pointer<T extends string = string> = number & { readonly [pointee]: T };

/** An object in the module's memory. */
declare class Handle {
  protected constructor();
  /** Frees the object, unless it is borrowed or freed already. */
  close(): void;
  [Symbol.dispose](): void;
}

/** Thrown by a function whose result says that it has failed. */
export declare class StatusError extends Error {
  readonly code: number;
}

/** Unchecked access to the module's memory, for where no rule fits. */
export interface Raw {
  /** Returns zeroed memory. */
  allocate<T extends string = "void">(size: number): Pointer<T>;
  /** Frees what allocate or newString has returned. */
  free(address: Pointer | null): void;
  newString<T extends string = "char">(text: string): Pointer<T>;
  /** Reads so many bytes of UTF-8, or up to a NUL. */
  readString(address: Pointer | null, size?: number): string | null;
  /** Returns a view, which lasts until the memory grows. */
  bytes(address: Pointer, size: number): Uint8Array;
  addressOf(handle: Handle): Pointer<"void">;
}
`
)

// A class is the names of a kind of handle, in the script and for users.
type class struct{ constant, name string }

func (g *generator) declareLibrary() {
	g.calls, g.classes, g.registries = map[[2]string]*bind.Call{}, map[*bind.Handle]class{}, map[*bind.Call]string{}
	for word := range strings.FieldsSeq(libraryTypes) {
		g.typeNames[word] = 1
	}
	for _, call := range slices.Concat(g.lib.Exports, g.lib.Imports, g.lib.Callbacks) {
		g.calls[[2]string{call.Module, call.Name}] = call
	}
	for i, call := range g.lib.Callbacks {
		g.registries[call] = g.constantNames.Unique("$callbacks"+strconv.Itoa(i+1)+"$", "")
		g.setup = append(g.setup, fmt.Sprintf("const %s = new %s(m, %s, %d);", g.registries[call],
			g.use("Callbacks"), quote(call.Name), call.Slots))
	}
	for _, h := range g.lib.Handles {
		name := g.typeNames.Unique(identifier(h.Name, "Struct"), "_")
		g.classes[h] = class{g.constantNames.Unique("$"+name, "_"), name}
	}
	g.typeText.WriteString(libraryDeclarations)
	g.constants.WriteString("export { " + g.use("StatusError") + " };\n")
	for _, h := range g.lib.Handles {
		g.declareHandle(h)
	}
	for _, c := range g.lib.Constants {
		g.declareConstant(c)
	}
}

func (g *generator) declareConstant(c bind.Constant) {
	const largestExact = 1 << 53
	value, typ := "", ""
	switch v := c.Value.(type) {
	case string:
		value = quote(v)
	case int64:
		if value = strconv.FormatInt(v, 10); v > largestExact || v < -largestExact {
			value += "n"
		}
	case float64:
		value = strings.Replace(strings.TrimPrefix(strconv.FormatFloat(v, 'g', -1, 64), "+"), "Inf", "Infinity", 1)
		if math.IsInf(v, 0) || math.IsNaN(v) {
			typ = "number"
		}
	}
	name := g.typeNames.Unique(identifier(g.lib.Short(c.Name), "constant"), "_")
	constant := g.constantNames.Unique("$"+name, "_")
	fmt.Fprintf(&g.constants, "const %s = %s;\nexport { %[1]s as %[3]s };\n", constant, value, name)
	fmt.Fprintf(&g.typeText, "\nexport declare const %s: %s;\n", name, cmp.Or(typ, value))
}

func (g *generator) declareHandle(h *bind.Handle) {
	c, names := g.classes[h], namesBut("close constructor then __proto__")
	members, types := []string{"static kind = " + quote(c.name) + ";"}, []string{"#kind"}
	for _, f := range h.Fields {
		name := names.Unique(identifier(f.Name, "field"), "_")
		members = append(members, g.getter(h, f, name))
		types = append(types, fmt.Sprintf("get %s(): %s", name, g.spellValue(f.Value, fromWasm, f.Origin != bind.Room)))
		if f.Settable {
			members = append(members, g.setter(h, f, name))
			types = append(types, fmt.Sprintf("set %s(value: %s)", name, g.spellValue(f.Value, arguments, f.Optional)))
		}
	}
	fmt.Fprintf(&g.constants, "class %s extends %s {\n%s\n}\nexport { %[1]s as %[4]s };\n", c.constant, g.use("Handle"),
		strings.Join(indent(members...), "\n"), c.name)
	fmt.Fprintf(&g.typeText, "\nexport declare class %s extends Handle %s\n", c.name, braces(types, ";"))
}

// arrayClass returns the typed array for a buffer's elements.
func arrayClass(elem *iface.Type) string {
	classes := typedArrays(elem)
	if elem.Kind == iface.Unsigned {
		return classes[1]
	}
	return classes[0]
}

// arraysFor returns the typed arrays that a buffer can be made from.
func arraysFor(elem *iface.Type) []string {
	if elem.Size == 1 {
		return []string{"Uint8Array", "Uint8ClampedArray", "Int8Array"}
	}
	return typedArrays(elem)
}

// spellValue returns the TypeScript for v.
func (g *generator) spellValue(v *bind.Value, d direction, nullable bool) (text string) {
	switch v.Form {
	case bind.Plain:
		return g.spell(v.Type, d)
	case bind.Flag:
		return "boolean"
	case bind.Address:
		if text, nullable = "Pointer<"+quote(v.Pointee)+">", true; v.Pointee == "void" && d != fromWasm {
			text = "Pointer"
		}
	case bind.Text:
		text = "string"
	case bind.Buffer:
		if text = arrayClass(v.Type) + "<ArrayBuffer>"; d != fromWasm { // as a Blob or a Response demands
			text = strings.Join(arraysFor(v.Type), " | ")
		}
	case bind.List:
		text = "Array<" + g.spellValue(v.Elem, d, v.Elem.Optional || d == fromWasm && v.Length != nil &&
			v.Elem.Form == bind.Text) + ">"
	case bind.Reference:
		text = g.spell(v.Type, d)
	case bind.Object:
		text = g.classes[v.Handle].name
	case bind.Function:
		params, result := g.boundSignature(v.Callback)
		text, nullable = "("+params+" => "+result+")", true
	}
	if nullable {
		return text + " | null"
	}
	return text
}

// boundSignature spells the parameters and the result of a call.
func (g *generator) boundSignature(c *bind.Call) (params, result string) {
	in, out := arguments, fromWasm
	if c.Module != "" {
		in, out = fromWasm, reply
	}
	var inputs, outputs []string
	for i, name := range paramNames(c.Func, namesBut(reservedWords)) {
		if v := c.Args[i]; v.Origin == bind.Caller {
			nullable := v.Optional || in == fromWasm && v.Form == bind.Text && v.Length == nil
			inputs = append(inputs, name+": "+g.spellValue(v, in, nullable))
		}
	}
	for _, v := range c.Outputs() {
		nullable := v.Origin != bind.Room && (v != c.Return || !excludesNull(c.Status))
		outputs = append(outputs, g.spellValue(v, out, nullable && (out != reply || v.Optional)))
	}
	if result = "void"; len(outputs) > 0 {
		result = tuple(outputs)
	}
	return "(" + strings.Join(inputs, ", ") + ")", result
}

func excludesNull(s *bind.Status) bool {
	return s != nil && s.Codes[0] == 0 && (s.Relation == "!=" || s.Relation == ">")
}

// tuple spells several values as an array, and one as itself.
func tuple(values []string) string {
	if len(values) <= 1 {
		return strings.Join(values, "")
	}
	return "[" + strings.Join(values, ", ") + "]"
}
